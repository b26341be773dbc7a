//! Somebody else's engine, spoken to in UCI and trusted with nothing.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use adoube_engine::{Line, Score};
use adoube_protocols::uci::{self, Command, Go, Info, Kind, Offer, OptionError, Reply};
use anyhow::{Context, Result, anyhow};
use shakmaty::{CastlingMode, Chess, Move, Position};

use super::Stop;
use super::process::{Failure, Process, quote};

/// The option that an engine must have to play Chess960.
pub const CHESS960: &str = "UCI_Chess960";
/// The option that asks for several lines.
pub const MULTI_PV: &str = "MultiPV";

/// The least time that it is given to start, which may mean loading a large network.
const STARTING: Duration = Duration::from_secs(30);

/// More lines than this in answer to one command are a flood. A long analysis has a few thousand.
const MAX_LINES: usize = 100_000;

/// No position has more moves, so no search has more lines.
const MAX_RANK: u64 = 218;

/// A UCI engine that is ready to search.
pub struct Guest {
    process: Process,
    name: String,
    offers: Vec<Offer>,
    /// What each option was last set to.
    settings: BTreeMap<String, String>,
    /// How long it may keep us waiting for an answer that is due.
    patience: Duration,
}

/// A search of a position that has a legal move.
pub struct Errand<'a> {
    pub start: &'a Chess,
    pub moves: &'a [Move],
    pub go: Go,
    /// When it is told to stop, if it has not yet.
    pub longest: Duration,
}

/// What a search came to.
pub struct Findings {
    /// Always legal.
    pub best: Move,
    /// Legal, best first, and each with another first move. Empty if it gave no score.
    pub lines: Vec<Line>,
}

impl Guest {
    /// Starts `program`, and learns its name and options.
    pub fn start(program: &Path, patience: Duration) -> Result<Self> {
        let shown = program.display();
        let mut guest = Self {
            process: Process::spawn(program).with_context(|| format!("cannot run {shown}"))?,
            name: shown.to_string(),
            offers: Vec::new(),
            settings: BTreeMap::new(),
            patience,
        };
        let (mut name, mut offers) = (String::new(), Vec::new());
        let greeting = guest.ask(&Command::Uci, patience.max(STARTING), |reply| {
            match reply {
                Reply::Name(given) => name = quote(&given),
                Reply::Offer(offer) => offers.push(offer),
                Reply::UciOk => return true,
                _ => {}
            }
            false
        });
        greeting.map_err(|failure| anyhow!("{shown} does not speak UCI: it {failure}"))?;
        guest.offers = offers;
        if !name.is_empty() {
            guest.name = name;
        }
        Ok(guest)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn can_play(&self, start: &Chess) -> bool {
        start.castles().mode() == CastlingMode::Standard
            || Offer::find(&self.offers, CHESS960).is_ok()
    }

    /// The most lines that one search can give.
    pub fn most_lines(&self) -> usize {
        match Offer::find(&self.offers, MULTI_PV).map(|offer| &offer.kind) {
            Ok(&Kind::Spin { max, .. }) => max.try_into().unwrap_or(1),
            _ => 1,
        }
    }

    /// Sets an option, if the engine offers it and it takes this value.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let offer = Offer::find(&self.offers, name)?;
        let (name, value) = (offer.name.clone(), offer.accept(value)?.to_string());
        if self.settings.insert(name.clone(), value.clone()).as_ref() != Some(&value) {
            self.process.send(&Command::SetOption { name, value });
        }
        Ok(())
    }

    /// Sets an option that the engine may well do without.
    pub fn prefer(&mut self, name: &str, value: impl ToString) {
        let _ = self.set(name, &value.to_string());
    }

    /// Has it forget the last game, and waits until it has caught up.
    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.process.send(&Command::NewGame);
        let patience = self.patience.max(STARTING);
        self.ask(&Command::IsReady, patience, |reply| reply == Reply::ReadyOk)
    }

    /// Gives `None` if `stop` ended the search.
    pub fn search(&mut self, errand: Errand, stop: Stop) -> Result<Option<Findings>, Failure> {
        let Errand {
            start,
            moves,
            go,
            longest,
        } = errand;
        self.prefer(CHESS960, start.castles().mode() == CastlingMode::Chess960);
        self.process.send(&Command::position(start, moves));
        // Whatever is left of an earlier search comes before `readyok`, and is thrown away.
        self.ask(&Command::IsReady, self.patience, |reply| {
            reply == Reply::ReadyOk
        })?;
        self.process.send(&Command::Go(go));

        let mut notes = Notes::default();
        let (since, mut heard) = (Instant::now(), 0);
        let mut is_wanted = true;
        while notes.best.is_none() {
            is_wanted = !stop();
            if !is_wanted || since.elapsed() > longest {
                self.ask(&Command::Stop, self.patience, |reply| notes.take(reply))?;
            } else if let Some(reply) = self.listen(&mut heard)? {
                notes.take(reply);
            }
        }
        is_wanted
            .then(|| notes.check(&after(start, moves)))
            .transpose()
    }

    /// Sends `command`, and hands on the replies until one `is_last`.
    fn ask(
        &mut self,
        command: &Command,
        patience: Duration,
        mut is_last: impl FnMut(Reply) -> bool,
    ) -> Result<(), Failure> {
        self.process.send(command);
        let (since, mut heard) = (Instant::now(), 0);
        while !self.listen(&mut heard)?.is_some_and(&mut is_last) {
            if since.elapsed() > patience {
                return Err(Failure::Silent);
            }
        }
        Ok(())
    }

    fn listen(&mut self, lines_heard: &mut usize) -> Result<Option<Reply>, Failure> {
        let line = self.process.listen()?;
        *lines_heard += usize::from(line.is_some());
        match *lines_heard > MAX_LINES {
            true => Err(Failure::Flood),
            false => Ok(line.as_deref().and_then(Reply::parse)),
        }
    }
}

impl Findings {
    /// What it thinks of its move, or else of the position.
    pub fn score(&self) -> Option<Score> {
        let own = self.lines.iter().find(|line| line.moves[0] == self.best);
        own.or(self.lines.first()).map(|line| line.score)
    }
}

/// The position that a game has reached.
pub fn after(start: &Chess, moves: &[Move]) -> Chess {
    let mut position = start.clone();
    moves.iter().for_each(|&m| position.play_unchecked(m));
    position
}

/// What an engine has said during a search, unchecked.
#[derive(Default)]
struct Notes {
    /// The latest line of each rank.
    lines: BTreeMap<u64, Info>,
    best: Option<Option<String>>,
}

impl Notes {
    /// Tells whether the search is over.
    fn take(&mut self, reply: Reply) -> bool {
        match reply {
            Reply::Info(info)
                if info.score.is_some() && !info.moves.is_empty() && !info.is_bound =>
            {
                self.lines
                    .insert(info.rank.unwrap_or(1).min(MAX_RANK), info);
            }
            Reply::BestMove { best, .. } => self.best = Some(best),
            _ => {}
        }
        self.best.is_some()
    }

    fn check(self, position: &Chess) -> Result<Findings, Failure> {
        let word = self.best.flatten().ok_or(Failure::NoMove)?;
        let best = uci::read_move(&word, position).ok_or_else(|| Failure::Illegal(quote(&word)))?;
        let mut lines = Vec::<Line>::new();
        for info in self.lines.into_values() {
            // Engines take the ends of their lines from a hash table, where they can be wrong.
            let moves = uci::read_moves(&info.moves, position);
            let is_new = |first| lines.iter().all(|line| line.moves[0] != first);
            if moves.first().copied().is_some_and(is_new) {
                lines.push(Line {
                    score: info.score.unwrap_or_default(),
                    depth: info.depth.unwrap_or(0).try_into().unwrap_or(u8::MAX),
                    moves: moves.into_iter().take(Line::MAX_MOVES).collect(),
                });
            }
        }
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        Ok(Findings { best, lines })
    }
}
