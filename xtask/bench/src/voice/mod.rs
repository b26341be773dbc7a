//! How well spoken moves are understood, from a synthesiser's sound to what the dialogue does.

mod cases;
mod outcome;
mod scripts;
mod sound;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use adoube_dialogue::Sayable;
use adoube_voice::{Fit, Meaning, Recogniser};
use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use serde_json::json;

use self::cases::{Case, Kind};
use self::outcome::{Outcome, Table};
use self::scripts::Set;
use self::sound::Talker;

/// Options of `cargo xtask bench voice`.
#[derive(clap::Args)]
pub struct Args {
    /// Which clips. Choose limits and spellings by the tuning set alone
    #[arg(long, value_enum, default_value_t = Set::Test)]
    set: Set,
    /// How many moves to say with each kind of letters
    #[arg(long, default_value_t = 120, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    moves: u16,
    /// Speak with these Piper voices (.onnx) instead of espeak-ng's
    #[arg(long, value_name = "FILE", num_args = 1..)]
    piper: Vec<PathBuf>,
    /// A name on the Hugging Face hub, or a folder
    #[arg(long, default_value = Recogniser::USUAL_MODEL)]
    model: String,
    /// Write each clip's words and scores to this file, as a line of JSON
    #[arg(long, value_name = "FILE")]
    details: Option<PathBuf>,
}

struct Trial {
    kind: Kind,
    voice: String,
    outcome: Outcome,
    wall: Duration,
    processor: Duration,
}

pub fn run(args: &Args) -> Result<()> {
    let script = args.set.script();
    let create = |path: &PathBuf| {
        File::create(path).with_context(|| format!("cannot write {}", path.display()))
    };
    let mut details = args.details.as_ref().map(create).transpose()?;
    if Recogniser::must_fetch(&args.model) {
        eprintln!("Fetching {}...", args.model);
    }
    let recogniser = Recogniser::load(&args.model)?;
    let (model, language) = (&args.model, script.language);
    ensure!(
        recogniser.knows(language),
        "{model} does not know the language {language}"
    );

    let cases = cases::all(script, args.moves.into());
    eprintln!("Listening to {} clips...", cases.len());
    let mut talkers = match &args.piper[..] {
        [] => script.voices.iter().map(|it| Talker::espeak(it)).collect(),
        paths => {
            (paths.iter().map(|it| Talker::piper(it, language))).collect::<Result<Vec<_>>>()?
        }
    };
    let voices = Vec::from_iter(talkers.iter().map(|it| it.name.clone()));
    let trial = |case: &Case| {
        let talker = &mut talkers[case.number % voices.len()];
        trial(&recogniser, language, case, talker, details.as_mut())
    };
    let trials = cases.iter().map(trial).collect::<Result<Vec<_>>>()?;

    println!("## Voice control\n");
    let (count, names) = (trials.len(), voices.join(", "));
    println!("{model}, on {count} synthetic clips in the voices {names}.\n");
    print_outcomes(&trials, &voices);
    print_figures(&trials);
    Ok(())
}

fn trial(
    recogniser: &Recogniser,
    language: &str,
    case: &Case,
    talker: &mut Talker,
    details: Option<&mut File>,
) -> Result<Trial> {
    let table = Table::new(&case.position, language);
    let clip = talker.clip(&table.dialogue().words().spoken(&case.said), case.seed)?;

    let (wall, processor) = (Instant::now(), ProcessTime::now());
    let vocabulary = table.dialogue().vocabulary(&table.game).into_iter();
    let pair = |it: Sayable| {
        let is_jargon = it.is_jargon();
        let Sayable { line, phrases } = it;
        (line, Meaning { phrases, is_jargon })
    };
    let (lines, meanings): (Vec<_>, Vec<_>) = vocabulary.map(pair).unzip();
    let evidence = recogniser.weigh(&clip, language, &meanings);
    let (wall, processor) = (wall.elapsed(), processor.elapsed());

    let outcome = table.outcome(&evidence.verdict(), &lines, case.meant.as_deref());
    if let Some(file) = details {
        let scored = |fit: &Fit| {
            let line = &lines[fit.meaning];
            let is_meant = (case.meant.as_ref()).is_some_and(|meant| table.agree(line, meant));
            json!({"line": line, "score": fit.score, "words": fit.words, "is_meant": is_meant})
        };
        let line = json!({
            "kind": case.kind.name(), "voice": talker.name, "said": case.said,
            "outcome": format!("{outcome:?}"),
            "wording": evidence.wording, "wording_score": evidence.wording_score,
            "meanings": Vec::from_iter(evidence.fits.iter().take(8).map(scored)),
        });
        writeln!(file, "{line}")?;
    }
    Ok(Trial {
        kind: case.kind,
        voice: talker.name.clone(),
        outcome,
        wall,
        processor,
    })
}

fn print_outcomes(trials: &[Trial], voices: &[String]) {
    println!(
        "| Said | Clips | Right at once | Asked, right first | Asked, other | Refused | Wrong without asking |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let row = |name: &str, is_in: &dyn Fn(&Trial) -> bool| {
        let count = |outcome| {
            trials
                .iter()
                .filter(|it| is_in(it) && it.outcome == outcome)
                .count()
        };
        let counts = Outcome::ALL.map(count);
        let (all, each) = (
            counts.iter().sum::<usize>(),
            counts.map(|it| it.to_string()),
        );
        println!("| {name} | {all} | {} |", each.join(" | "));
    };
    for kind in Kind::ALL {
        row(kind.name(), &|it| it.kind == kind);
    }
    for voice in voices {
        row(&format!("Moves in {voice}"), &|it| {
            it.kind.is_a_move() && it.voice == *voice
        });
    }
}

fn print_figures(trials: &[Trial]) {
    use Outcome::{AskedRight, Refused, Right, Wrong};
    let share = |kinds: &[Kind], outcomes: &[Outcome]| {
        let those = trials.iter().filter(|it| kinds.contains(&it.kind));
        let some = those.clone().filter(|it| outcomes.contains(&it.outcome));
        100.0 * some.count() as f64 / those.count() as f64
    };
    println!("\n| Figure | Measured | Aim |\n|---|--:|--:|");
    for (kind, aim) in [(Kind::Nato, 97), (Kind::Plain, 90)] {
        let (name, right) = (kind.name(), share(&[kind], &[Right, AskedRight]));
        println!("| {name}: right at once, or after one yes | {right:.1}% | {aim}% |");
        println!(
            "| {name}: right at once | {:.1}% | |",
            share(&[kind], &[Right])
        );
    }
    let wrong = share(&[Kind::Nato, Kind::Plain, Kind::Command], &[Wrong]);
    println!("| Moves and commands: wrong without asking | {wrong:.1}% | at most 1% |");
    println!(
        "| Chatter: refused | {:.1}% | 95% |",
        share(&[Kind::Chatter], &[Refused])
    );
    let times = |name, time: fn(&Trial) -> Duration| {
        let mut seconds = Vec::from_iter(trials.iter().map(|it| time(it).as_secs_f64()));
        seconds.sort_by(f64::total_cmp);
        let (median, most) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
        println!("| {name} for a clip: median, longest | {median:.2} s, {most:.2} s | 1.5 s |");
    };
    times("Processor time", |it| it.processor);
    times("Wall time", |it| it.wall);
}
