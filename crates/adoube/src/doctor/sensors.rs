//! The sensors: an empty board, a piece over every square with a live view, and then their order.

use adoube_board::Sensing;
use anyhow::Result;
use shakmaty::{Bitboard, Square};

use super::Verdict;
use super::diagnosis::{Symptoms, diagnose};
use crate::bench::{Awaited, Bench, SPREADS, Seen, closed_sensors, grid, listing};

/// How long the empty board is watched for inputs that float.
const REST_MS: u64 = 1_000;

/// A strong magnet between four squares can close them all. More at once is the wiring's doing.
const MOST_AT_ONCE: u32 = 4;

pub fn test(bench: &mut Bench) -> Result<Verdict> {
    bench.when_ready("Take everything off the board")?;
    let mut symptoms = Symptoms {
        stuck: u64::MAX,
        ..Symptoms::default()
    };
    let mut ever_closed = 0;
    bench.within(REST_MS, |link| {
        let closed = closed_sensors(link)?;
        (symptoms.stuck, ever_closed) = (symptoms.stuck & closed, ever_closed | closed);
        None::<()>
    });
    bench.connect()?;
    symptoms.restless = ever_closed & !symptoms.stuck;
    let mut is_whole = true;
    if ever_closed != u64::MAX {
        sweep(bench, &mut symptoms)?;
        if symptoms.silent != 0
            && !bench.confirm("Did you try every square that is still a dot?")?
        {
            (symptoms.silent, is_whole) = (0, false);
        }
    }
    match Verdict::of(diagnose(bench.board(), &symptoms)) {
        Verdict::Works if is_whole => test_order(bench),
        Verdict::Works => Ok(Verdict::Untested),
        faulty => Ok(faulty),
    }
}

/// Shows the sensors live, until all have answered or the person gives up.
fn sweep(bench: &mut Bench, symptoms: &mut Symptoms) -> Result<()> {
    bench.say(match bench.board().sensing() {
        Sensing::Keys => "Press every square. Press Enter if some will not answer.",
        _ => "Slide one piece over every square. Press Enter if some will not answer.",
    });
    bench.say("In the view, # feels something, o has answered, and a dot has not yet.");
    let faulty = symptoms.stuck | symptoms.restless;
    symptoms.silent = !faulty;
    let mut shown = None;
    let mut picture = String::new();
    let ending = bench.watch(Awaited::Hand, |bench| {
        let closed = closed_sensors(&bench.link)?;
        if shown.replace(closed) == Some(closed) {
            return None;
        }
        symptoms.silent &= !closed;
        if (closed & !faulty).count_ones() > MOST_AT_ONCE {
            symptoms.joined |= closed & !faulty;
        }
        let [felt, silent] = [closed, symptoms.silent].map(|bits| squares(bench, bits));
        picture = grid(
            |square| match (felt.contains(square), silent.contains(square)) {
                (true, _) => '#',
                (_, true) => '.',
                _ => 'o',
            },
        );
        let felt = match felt.count() {
            0 => "nothing".into(),
            1..=4 => listing(felt),
            count => format!("{count} squares"),
        };
        bench.redraw(&format!(
            "  {} to go. Feeling {felt}.\n{picture}",
            silent.count()
        ));
        (symptoms.silent == 0).then_some(())
    })?;
    if let Seen::Typed(_) = ending {
        bench.say(picture);
    }
    Ok(())
}

/// A sweep shows that each sensor works, and this that they lie where the file says.
fn test_order(bench: &mut Bench) -> Result<Verdict> {
    bench.say("Every sensor answers. Clear the board: eight squares will show their order.");
    let mut strays = Vec::new();
    for square in SPREADS[0].map(|place| Square::ALL[place]) {
        bench.say(format!("{} {square}.", bench.touch_words()));
        let Seen::Done(sensor) = bench.touch(Awaited::Piece(square))? else {
            return Ok(Verdict::Untested);
        };
        let felt = bench.board().sensor_squares()[sensor];
        if felt != square {
            strays.push(format!("{square} is taken for {felt}"));
        }
    }
    Ok(Verdict::of((!strays.is_empty()).then(|| {
        format!(
            "{}. Wires are crossed or the board is turned, and `adoube setup` can learn it as it \
             is.",
            listing(strays)
        )
    })))
}

fn squares(bench: &Bench, sensors: u64) -> Bitboard {
    let squares = bench.board().sensor_squares();
    Bitboard(sensors)
        .into_iter()
        .map(|bit| squares[bit.to_usize()])
        .collect()
}
