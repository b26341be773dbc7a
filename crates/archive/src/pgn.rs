//! Writes a game in PGN's export format.

use adoube_game::spelling::write_position;
use adoube_game::{Draw, Ending, Record, Review, Seat, Timing, Verdict};
use adoube_words::Words;
use chrono::{DateTime, Datelike, Local};
use shakmaty::{ByColor, Chess, Color, Outcome, Position};

use crate::annotation::{notation, remarks};
use crate::{StoredGame, Summary};

/// The standard keeps lines of moves under 80 characters.
const MAX_LINE_BYTES: usize = 79;
/// How many tags every game has, which come first.
const ROSTER_TAGS: usize = 7;
const ROUND_TAG: usize = 3;

/// A game that is not stored, as PGN with no date.
///
/// The text ends with an empty line, so games joined end to end make a valid file.
pub fn pgn(record: &Record) -> String {
    write(&tags(record, None), &movetext(record, &[]))
}

impl StoredGame {
    /// The game as [`pgn`] writes it, dated in the local time zone.
    pub fn pgn(&self) -> String {
        write(
            &tags(&self.record, Some(self)),
            &movetext(&self.record, &[]),
        )
    }

    /// The same for a broadcast, which tells the games of two players apart by their rounds.
    pub fn broadcast_pgn(&self) -> String {
        let mut tags = tags(&self.record, Some(self));
        tags[ROUND_TAG].1 = self.id.to_string();
        write(&tags, &movetext(&self.record, &[]))
    }

    /// The same with the evaluations, glyphs, reasons and better lines of its review.
    pub fn annotated_pgn(&self, review: &Review) -> String {
        let mut tags = tags(&self.record, Some(self));
        tags.push(("Annotator", "Adoube".into()));
        for (side, name) in [
            (Color::White, "WhiteAccuracy"),
            (Color::Black, "BlackAccuracy"),
        ] {
            tags.extend(review.accuracy_percent[side].map(|percent| (name, percent.to_string())));
        }
        tags[ROSTER_TAGS..].sort();
        write(&tags, &movetext(&self.record, &review.verdicts))
    }
}

impl Summary {
    /// What to call one of its players.
    pub fn player(&self, words: &Words, colour: Color) -> String {
        name(
            words,
            self.seats,
            &self.names,
            self.engine.as_deref(),
            colour,
        )
    }
}

/// What to call one of the players, in a game that `engine` played unless ours did.
pub fn player(words: &Words, record: &Record, engine: Option<&str>, colour: Color) -> String {
    name(words, record.seats, &record.names, engine, colour)
}

fn name(
    words: &Words,
    seats: ByColor<Seat>,
    names: &Option<ByColor<String>>,
    engine: Option<&str>,
    colour: Color,
) -> String {
    match (seats[colour], engine, names) {
        (Seat::Engine { .. }, Some(name), _) => name.into(),
        (Seat::Person | Seat::Remote, _, Some(names)) => names[colour].clone(),
        (seat, ..) => words.player(seat, colour),
    }
}

fn write(tags: &[(&str, String)], movetext: &[String]) -> String {
    let tags: String = tags
        .iter()
        .map(|(name, value)| {
            let value = value.replace('\\', r"\\").replace('"', "\\\"");
            format!("[{name} \"{value}\"]\n")
        })
        .collect();
    format!("{tags}\n{}\n\n", wrap(movetext))
}

/// `1-0`, `0-1` or `1/2-1/2`, or `*` for a game that has not ended.
pub fn result(ending: Option<Ending>) -> &'static str {
    ending.map_or(Outcome::Unknown, Ending::outcome).as_str()
}

/// The seven tags that every game has, then any others in the order of their names.
fn tags(record: &Record, stored: Option<&StoredGame>) -> Vec<(&'static str, String)> {
    let engine = stored.and_then(|game| game.engine.as_deref());
    let player = |colour| player(&Words::default(), record, engine, colour);
    let started_at = stored.map(|game| game.started_at);
    let event = match record.is_online() {
        true => "Online game",
        false => "Casual game",
    };
    let mut tags = vec![
        ("Event", event.into()),
        ("Site", record.site.clone().unwrap_or("?".into())),
        (
            "Date",
            started_at.and_then(date).unwrap_or("????.??.??".into()),
        ),
        ("Round", "-".into()),
        ("White", player(Color::White)),
        ("Black", player(Color::Black)),
        ("Result", result(record.ending).into()),
    ];
    let fen = write_position(&record.start);
    let chess960 = record.start.castles().mode().is_chess960();
    // Positions are equal whatever their move counters, so compare the text.
    if chess960 || fen != write_position(&Chess::new()) {
        tags.extend([("FEN", fen), ("SetUp", "1".into())]);
    }
    if chess960 {
        tags.push(("Variant", "Chess960".into()));
    }
    if let Some(timing) = &record.timing {
        tags.extend(clock_tags(timing, record.ending));
    }
    tags[ROSTER_TAGS..].sort();
    tags
}

fn clock_tags(timing: &Timing, ending: Option<Ending>) -> Vec<(&'static str, String)> {
    let control = &timing.control;
    let termination = match ending {
        Some(Ending::Flag(_) | Ending::Draw(Draw::FlagWithoutMate)) => "time forfeit",
        Some(Ending::Abandoned(_) | Ending::Aborted) => "abandoned",
        Some(_) => "normal",
        None => "unterminated",
    };
    let mut tags = vec![
        ("Termination", termination.into()),
        ("TimeControl", control.pgn().to_string()),
    ];
    if control.odds().is_some() {
        tags.push(("WhiteTimeControl", control.of(0).pgn().to_string()));
        tags.push(("BlackTimeControl", control.of(1).pgn().to_string()));
    }
    tags
}

fn date(seconds: i64) -> Option<String> {
    let day = DateTime::from_timestamp(seconds, 0)?.with_timezone(&Local);
    Some(format!(
        "{:04}.{:02}.{:02}",
        day.year(),
        day.month(),
        day.day()
    ))
}

/// The parts of the movetext, between which a line may break.
fn movetext(record: &Record, verdicts: &[Verdict]) -> Vec<String> {
    let mut parts = Vec::new();
    let mut after_break = true;
    for (ply, (before, &played)) in record.positions().zip(&record.moves).enumerate() {
        parts.push(notation(&before, played, after_break));
        let times_ms = record.timing.as_ref().and_then(|it| it.left_ms(ply));
        let left_ms = times_ms.map(|times_ms| times_ms[before.turn()]);
        let remarks = remarks(&before, left_ms, verdicts.get(ply));
        after_break = !remarks.is_empty();
        parts.extend(remarks);
    }
    if let Some(ending) = record.ending {
        parts.push(format!("{{{}}}", Words::default().ending(ending)));
    }
    parts.push(result(record.ending).into());
    parts
}

fn wrap(parts: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for part in parts {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + part.len() <= MAX_LINE_BYTES => {
                line.push(' ');
                line.push_str(part);
            }
            _ => lines.push(part.clone()),
        }
    }
    lines.join("\n")
}
