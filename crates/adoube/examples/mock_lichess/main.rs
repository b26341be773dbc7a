//! A stand-in for Lichess on loopback, for `adoube --lichess-url`. Type `help` for its orders.
//!
//! It follows Lichess's published API and shares no code with our client, so the two can disagree.

mod server;
mod site;

use std::io::{self, BufRead};

fn main() -> io::Result<()> {
    let port = std::env::args().nth(1).map_or(Ok(0), |it| it.parse());
    let mock = server::Mock::listen(port.map_err(io::Error::other)?)?;
    println!("{} takes the token {}", mock.url, site::TOKEN);
    for line in io::stdin().lock().lines() {
        match mock.site().obey(&line?) {
            Ok(answer) if answer.is_empty() => println!("ok"),
            Ok(answer) => println!("{answer}"),
            Err(cause) => println!("error: {cause}"),
        }
    }
    Ok(())
}
