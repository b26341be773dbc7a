//! `adoube link`: what a phone needs in order to get in.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::data::DataOption;
use crate::server::{self, Links, Token};

/// Cameras want dark on light, whatever the terminal's theme.
const WHITE_ON_BLACK: &str = "\x1b[97;40m";
const PLAIN: &str = "\x1b[0m";

/// Options of `adoube link`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataOption,
}

/// Prints the links that carry the token, and the first as a QR code.
pub fn run(args: &Args) -> Result<()> {
    let data = args.data.folder()?;
    data.create()?;
    let token = Token::load_or_create(&data.token())?;
    let mut out = anstream::stdout().lock();

    let address = match data.served_address() {
        Some(address) if server::needs_token(address) => address,
        served => {
            let port = served.unwrap_or(server::DEFAULT_ADDRESS).port();
            let open = SocketAddr::from((Ipv4Addr::UNSPECIFIED, port));
            let state = match served {
                Some(address) => format!("serves only this computer, at {address}"),
                None => "is not running".into(),
            };
            writeln!(
                out,
                "Adoube {state}. Start it with `--bind {open}` for these to work.\n"
            )?;
            open
        }
    };

    let Links { here, elsewhere } = Links::new(address, Some(&token));
    let best = elsewhere.first().unwrap_or(&here);
    writeln!(out, "{best}\n")?;
    for row in qr_code(best)?.lines() {
        writeln!(out, "{WHITE_ON_BLACK}{row}{PLAIN}")?;
    }
    if let [_, others @ ..] = elsewhere.as_slice()
        && !others.is_empty()
    {
        writeln!(out, "\nIf that does not load, try:\n{}", others.join("\n"))?;
    }
    writeln!(out, "\nAnyone who has the link can work the board.")?;
    Ok(())
}

/// Draws the code's light parts, so that it also reads on a dark terminal without colours.
fn qr_code(text: &str) -> Result<String> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L)?;
    Ok(code
        .render()
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build())
}
