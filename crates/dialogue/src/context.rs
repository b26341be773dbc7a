//! What the meaning of a line, a key or a phrase depends on.

use alloc::string::String;
use alloc::vec::Vec;

use adoube_game::{Command, Ending, Game, Interlude, Prompt, Seat};
use adoube_words::Words;
use shakmaty::{Board, Move, Position};

use crate::Settings;
use crate::intent::Intent;

/// How the dialogue is set up.
pub struct Setup {
    pub settings: Settings,
    pub words: Words,
    pub languages: Vec<Words>,
    pub can_listen: bool,
}

/// The game and the settings at one moment.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub prompt: Prompt,
    pub commands: Vec<Command>,
    pub settings: &'a Settings,
    pub words: &'a Words,
    pub languages: &'a [Words],
    pub can_listen: bool,
}

/// As much of a game as must stay the same for a question or a menu to keep its meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    /// Left out when no person plays, or the menu could never be used between two moves.
    board: Option<Board>,
    in_doubt: Option<Move>,
    awaits_promotion: bool,
    ending: Option<Ending>,
    interlude: Option<Interlude>,
}

impl Setup {
    /// Brings the words into line with the settings.
    pub fn choose_words(&mut self) {
        let mut languages = self.languages.iter().map(Words::language);
        let language = languages.find(|it| it.code().eq_ignore_ascii_case(&self.settings.language));
        self.words = Words::new(language.cloned().unwrap_or_default(), self.settings.style);
    }

    pub fn scene<'a>(&'a self, game: &'a Game) -> Scene<'a> {
        Scene {
            game,
            prompt: game.prompt(),
            commands: game.commands(),
            settings: &self.settings,
            words: &self.words,
            languages: &self.languages,
            can_listen: self.can_listen,
        }
    }
}

impl Scene<'_> {
    /// Each move that can be named now, with the command that naming it gives. A move that the
    /// board is asking about comes first.
    pub fn nameable(&self) -> Vec<(Move, Command)> {
        let seen = self.commands.iter().filter_map(|&command| match command {
            Command::Confirm => Some((self.game.tracker().unconfirmed()?.0, command)),
            Command::Choose(m) => Some((m, command)),
            _ => None,
        });
        let mut moves: Vec<_> = seen.collect();
        for m in self.game.playable() {
            if moves.iter().all(|&(other, _)| other != m) {
                moves.push((m, Command::Play(m)));
            }
        }
        moves
    }

    /// What naming `m` means.
    pub fn naming(&self, m: Move) -> Intent {
        let named = self.nameable().into_iter().find(|it| it.0 == m);
        Intent::command(named.map_or(Command::Play(m), |(_, command)| command))
    }

    /// A move that can be named now, in words that give no check away.
    pub fn move_text(&self, m: Move) -> String {
        self.words.quiet_move_in(self.game.tracker().position(), m)
    }

    /// Whether starting another game would leave one unfinished.
    pub fn is_game_under_way(&self) -> bool {
        let record = self.game.kept_record();
        record.ending.is_none() && !record.moves.is_empty()
    }
}

impl Moment {
    pub fn of(game: &Game) -> Self {
        let (record, tracker) = (game.record(), game.tracker());
        let is_played = !game.is_acting() && record.seats.iter().any(|&it| it == Seat::Person);
        Self {
            board: is_played.then(|| tracker.position().board().clone()),
            in_doubt: (tracker.unconfirmed()).and_then(|(m, is_asked)| is_asked.then_some(m)),
            awaits_promotion: tracker.awaits_promotion_choice(),
            ending: record.ending,
            interlude: game.interlude(),
        }
    }
}
