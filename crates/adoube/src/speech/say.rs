//! `adoube say`: speaks one move, to try a voice or a style.

use std::io::{self, Write};
use std::path::PathBuf;

use adoube_dialogue::{Topic, Utterance, Voice};
use adoube_sense::parse_fen;
use adoube_words::Words;
use anyhow::{Context, Result};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move};

use super::{Mouth, SpeakingOptions, mouth};
use crate::data::DataOption;
use crate::languages::Languages;
use crate::settings::SettingsFile;

/// Options of `adoube say`. Those that are left out are as in the last game.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// The position before the move, in quotes [default: the usual start]
    #[arg(long, value_parser = |text: &str| parse_fen(text).map(Box::new))]
    fen: Option<Box<Chess>>,
    /// The move, such as d2d4 or e7e8q
    #[arg(long = "move", value_name = "UCI")]
    played: String,
    /// Print the words, and say nothing
    #[arg(long)]
    text: bool,
    /// Write the sound to a WAV file, and say nothing
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    wav: Option<PathBuf>,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    speaking: SpeakingOptions,
}

/// Says the move as it would be said to the one who played it. No setting is changed.
pub fn run(args: Args) -> Result<()> {
    let data = args.data.folder()?;
    let languages = Languages::load(&data);
    let mut settings = SettingsFile::open(data.settings()).settings;
    args.speaking.apply(&mut settings, &languages)?;
    let language = languages.get(&settings.language).unwrap_or_default();
    let words = Words::new(language, settings.style);
    let position = args.fen.map(|it| *it).unwrap_or_default();
    let text = words.you_played(&position, legal_move(&args.played, &position)?);
    if args.text {
        return Ok(writeln!(io::stdout(), "{text}")?);
    }

    // Whoever asks to hear a move wants it from this computer, whatever is used in a game.
    settings.blind = true;
    if matches!(settings.voice, Voice::Off | Voice::Browser) {
        settings.voice = Voice::Automatic;
    }
    let mut mouth = Mouth::new(args.speaking, &data);
    if let Some(wav) = args.wav {
        let mut voices = mouth.find(&mouth.voice_for(&settings).unwrap_or_default())?;
        let manner = mouth::manner(&settings, &words);
        return Ok(voices.record(&words.spoken(&text), &manner, &wav)?);
    }
    mouth.follow(&settings, &words)?;
    mouth.say(&Utterance::new(Topic::Move, text), &words);
    mouth.finish();
    mouth.poll_trouble().map_or(Ok(()), |it| Err(it.into()))
}

fn legal_move(text: &str, position: &Chess) -> Result<Move> {
    let uci: UciMove = (text.trim().to_ascii_lowercase().parse().ok())
        .with_context(|| format!("'{text}' is not a move in UCI, such as d2d4 or e7e8q"))?;
    (uci.to_move(position).ok()).with_context(|| format!("{uci} is not legal in that position"))
}
