//! The options of online play.

use adoube_online::lichess::round_id;
use adoube_online::room::Link;
use adoube_online::text::{MAX_NAME_CHARS, tidy};

use super::Address;

/// Options of `adoube play`.
#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Online")]
pub struct OnlineOptions {
    /// Take the seat that a friend's link gives. Put the link in quotes
    #[arg(long, value_name = "LINK", value_parser = seat, conflicts_with_all = ["against", "diversion", "fen", "chess960", "clock", "colour"])]
    pub join: Option<Link>,
    /// Open rooms on this `adoube serve`, and not on this computer
    #[arg(long, value_name = "URL")]
    pub rooms: Option<Address>,
    /// What you are called in rooms. It is remembered
    #[arg(long, value_parser = name)]
    pub name: Option<String>,
    /// With --against lichess and --clock, seek a rated game
    #[arg(long, requires_all = ["against", "clock"])]
    pub rated: bool,
    /// Push the games on this board to a Lichess broadcast round, by its link or id
    #[arg(long, value_name = "ROUND", value_parser = round)]
    pub broadcast: Option<String>,
    /// Another Lichess server. Plain http is taken only on this computer
    #[arg(long, value_name = "URL", value_parser = lichess, default_value = "https://lichess.org")]
    pub lichess_url: Address,
}

/// Reads a player's name from the command line.
pub fn name(text: &str) -> Result<String, String> {
    let name = tidy(text, MAX_NAME_CHARS + 1);
    match (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        true => Ok(name),
        false => Err(format!("a name has 1 to {MAX_NAME_CHARS} characters")),
    }
}

fn seat(text: &str) -> Result<Link, &'static str> {
    let link = Link::parse(text).filter(|it| it.server.parse::<Address>().is_ok());
    let link = link.ok_or("a link to a room is like https://example.net/room/ID#SEAT")?;
    match link.seat {
        Some(_) => Ok(link),
        None => {
            Err("that link is for watching: one for playing has a # in it, so put it in quotes")
        }
    }
}

fn round(text: &str) -> Result<String, &'static str> {
    (round_id(text).map(String::from)).ok_or("give the link to a round, or its id of 8 characters")
}

fn lichess(text: &str) -> Result<Address, &'static str> {
    let address: Address = text.parse()?;
    match address.is_secure || address.is_loopback() {
        true => Ok(address),
        false => Err("the token would travel unprotected, so use https"),
    }
}
