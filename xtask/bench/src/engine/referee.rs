//! Has two players play one game, and keeps the rules and the clocks.

use std::time::{Duration, Instant};

use anyhow::Result;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{ByColor, Chess, Color, EnPassantMode, Move, Position};

/// A game is won once both sides have seen this lead for three moves each.
const WINNING_LEAD: i32 = 600;
const WINNING_PLIES: usize = 6;
/// A long game is drawn once both sides have seen it this level for six moves each.
const LEVEL_SCORE: i32 = 10;
const LEVEL_PLIES: usize = 12;
const LONG_GAME_PLIES: usize = 60;
const FIFTY_MOVES_IN_PLIES: u32 = 100;

/// One side of a game.
pub trait Player {
    fn name(&self) -> String;

    /// Gets ready for a game, off the clock.
    fn new_game(&mut self) -> Result<()>;

    fn choose(&mut self, game: &Game) -> Result<Reply>;
}

pub struct Reply {
    /// `None` if what it said was not a move.
    pub m: Option<Move>,
    /// Centipawns for the mover, if it says.
    pub score: Option<i32>,
}

/// How long a player thinks.
#[derive(Clone, Copy)]
pub enum Pace {
    /// As it sees fit, by the game's clock.
    Clock,
    EachMove(Duration),
    Nodes(u64),
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub left: ByColor<Duration>,
    pub increment: Duration,
}

#[derive(Clone, Copy)]
pub struct Terms {
    pub clock: Option<Clock>,
    /// Whether a game ends when the players' scores agree on its result.
    pub adjudicates: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Rules,
    Agreement,
    Time,
    IllegalMove,
}

/// A game so far.
pub struct Game {
    pub start: Chess,
    pub moves: Vec<Move>,
    pub position: Chess,
    pub clock: Option<Clock>,
    /// The key of every position so far.
    keys: Vec<Zobrist64>,
    /// What each mover made of White's lead.
    leads: Vec<Option<i32>>,
}

impl Game {
    pub fn new(start: &Chess, clock: Option<Clock>) -> Self {
        let keys = vec![start.zobrist_hash(EnPassantMode::Legal)];
        Self {
            start: start.clone(),
            moves: Vec::new(),
            position: start.clone(),
            clock,
            keys,
            leads: Vec::new(),
        }
    }

    /// Makes the legal move `m`.
    pub fn push(&mut self, m: Move) {
        self.position.play_unchecked(m);
        self.moves.push(m);
        self.keys
            .push(self.position.zobrist_hash(EnPassantMode::Legal));
    }

    /// Plays to the end, and gives the winner. Repetition and the fifty-move rule are claimed.
    pub fn play_out(
        &mut self,
        mut players: ByColor<&mut dyn Player>,
        adjudicates: bool,
    ) -> Result<(Option<Color>, Ending)> {
        players
            .iter_mut()
            .try_for_each(|player| player.new_game())?;
        loop {
            if self.position.is_game_over() || self.can_be_claimed() {
                return Ok((self.position.outcome().winner(), Ending::Rules));
            } else if let Some(winner) = self.agreed_winner().filter(|_| adjudicates) {
                return Ok((winner, Ending::Agreement));
            }
            let (side, started) = (self.position.turn(), Instant::now());
            let reply = players.get_mut(side).choose(self)?;
            if !self.charge(side, started.elapsed()) {
                return Ok((Some(!side), Ending::Time));
            }
            let Some(m) = reply.m.filter(|&m| self.position.is_legal(m)) else {
                return Ok((Some(!side), Ending::IllegalMove));
            };
            self.leads
                .push(reply.score.map(|score| side.fold_wb(score, -score)));
            self.push(m);
        }
    }

    /// Takes a move's time off the clock, and says whether there was enough.
    fn charge(&mut self, side: Color, spent: Duration) -> bool {
        let Some(Clock { left, increment }) = &mut self.clock else {
            return true;
        };
        let left = left.get_mut(side);
        left.checked_sub(spent)
            .map(|rest| *left = rest + *increment)
            .is_some()
    }

    fn can_be_claimed(&self) -> bool {
        let times_seen = self
            .keys
            .iter()
            .filter(|&key| Some(key) == self.keys.last())
            .count();
        times_seen >= 3 || self.position.halfmoves() >= FIFTY_MOVES_IN_PLIES
    }

    fn agreed_winner(&self) -> Option<Option<Color>> {
        let lately = |plies, holds: &dyn Fn(i32) -> bool| {
            self.leads
                .iter()
                .rev()
                .take_while(|lead| lead.is_some_and(holds))
                .count()
                >= plies
        };
        let wins = |side: &Color| {
            lately(WINNING_PLIES, &|lead| {
                side.fold_wb(lead, -lead) >= WINNING_LEAD
            })
        };
        let winner = Color::ALL.into_iter().find(wins);
        let is_drawn = self.moves.len() >= LONG_GAME_PLIES
            && lately(LEVEL_PLIES, &|lead| lead.abs() <= LEVEL_SCORE);
        (winner.is_some() || is_drawn).then_some(winner)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::san::San;

    use super::*;

    /// Plays its moves round and round, and always gives the same score.
    struct Script(&'static str, i32);

    impl Player for Script {
        fn name(&self) -> String {
            self.0.into()
        }

        fn new_game(&mut self) -> Result<()> {
            Ok(())
        }

        fn choose(&mut self, game: &Game) -> Result<Reply> {
            let san: San = self
                .0
                .split(' ')
                .cycle()
                .nth(game.moves.len() / 2)
                .unwrap()
                .parse()?;
            Ok(Reply {
                m: san.to_move(&game.position).ok(),
                score: Some(self.1),
            })
        }
    }

    fn play(mut white: Script, mut black: Script) -> (Option<Color>, Ending, usize) {
        let mut game = Game::new(&Chess::new(), None);
        let (winner, ending) = game
            .play_out(
                ByColor {
                    white: &mut white,
                    black: &mut black,
                },
                true,
            )
            .unwrap();
        (winner, ending, game.moves.len())
    }

    #[test]
    fn games_end_by_mate_repetition_or_an_illegal_move() {
        let black = Some(Color::Black);
        assert_eq!(
            play(Script("f3 g4", 0), Script("e5 Qh4", 0)),
            (black, Ending::Rules, 4)
        );
        assert_eq!(
            play(Script("Nf3 Ng1", 0), Script("Nf6 Ng8", 0)),
            (None, Ending::Rules, 8)
        );
        assert_eq!(
            play(Script("e4", 0), Script("e5", 0)),
            (black, Ending::IllegalMove, 2)
        );
    }

    #[test]
    fn a_game_is_adjudicated_only_if_both_agree() {
        let with_scores = |white, black| play(Script("Nf3 Ng1", white), Script("Nf6 Ng8", black));
        assert_eq!(
            with_scores(700, -700),
            (Some(Color::White), Ending::Agreement, 6)
        );
        assert_eq!(with_scores(700, -500), (None, Ending::Rules, 8));
    }

    #[test]
    fn the_increment_comes_too_late_to_save_a_fallen_flag() {
        let seconds = Duration::from_secs;
        let clock = Clock {
            left: ByColor::new_with(|_| seconds(5)),
            increment: seconds(2),
        };
        let mut game = Game::new(&Chess::new(), Some(clock));
        assert!(game.charge(Color::White, seconds(4)));
        assert!(game.charge(Color::White, seconds(3)));
        assert!(!game.charge(Color::White, seconds(3)));
    }
}
