//! What the board is used for besides the game that is kept.

use std::path::Path;

use adoube_archive::{Archive, Error, GameId, Source, StoredGame, StoredPuzzle};
use adoube_game::Puzzle;
use anyhow::{Result, ensure};

use crate::puzzles;

/// Something that is asked for while the game waits.
pub enum Diversion {
    /// Acting this stored game out.
    ActOut(GameId),
    /// Free analysis of this stored game, after so many moves or from its end.
    Analyse(GameId, Option<usize>),
    /// Puzzles of this kind.
    Puzzles(puzzles::Wish),
}

/// A diversion with all that it needs from the store.
pub enum Fetched {
    ActOut(StoredGame),
    Analyse(StoredGame, usize),
    Puzzle(Puzzle, Drill),
}

/// What the table must remember of the present diversion.
#[derive(Default)]
pub struct Programme {
    /// The stored game that is being acted out or analysed.
    pub source: Option<StoredGame>,
    pub drill: Option<Drill>,
    /// When the engine begins its next game against itself.
    pub next_game_ms: Option<u64>,
    /// What went wrong with nobody waiting for a reply.
    pub trouble: Option<String>,
}

/// The puzzle on the board.
pub struct Drill {
    /// What it was chosen by, and the next will be.
    pub wish: puzzles::Wish,
    pub source: Source,
    /// How the attempt went, once that is known.
    pub is_solved: Option<bool>,
    pub solver_rating: u16,
}

impl Diversion {
    /// Looks it up, or says why it cannot be had. `imported` is the file of puzzles.
    pub(super) fn fetch(self, archive: &Archive, imported: &Path) -> Result<Fetched> {
        let stored = |id| archive.game(id)?.ok_or(Error::NoSuchGame(id));
        Ok(match self {
            Self::ActOut(id) => {
                let game = stored(id)?;
                ensure!(!game.record.moves.is_empty(), "game {id} has no moves");
                Fetched::ActOut(game)
            }
            Self::Analyse(id, ply) => {
                let game = stored(id)?;
                ensure!(
                    !game.record.is_live(),
                    "game {id} is still being played online"
                );
                let plies = game.record.moves.len();
                let ply = ply.unwrap_or(plies);
                ensure!(ply <= plies, "game {id} ends at ply {plies}");
                Fetched::Analyse(game, ply)
            }
            Self::Puzzles(wish) => {
                let StoredPuzzle { source, puzzle } = wish.choose(imported, archive)?;
                let drill = Drill {
                    wish,
                    source,
                    is_solved: None,
                    solver_rating: archive.solver()?.rating,
                };
                Fetched::Puzzle(puzzle, drill)
            }
        })
    }
}
