//! Finding a game on Lichess.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use adoube_online::{Account, Errand, Lobby, Objection, lichess};
use adoube_words::capitalised;

use super::SWITCH;
use super::online::{errand, on_terms};
use super::settings::number_within;
use crate::context::Context;
use crate::intent::Intent;
use crate::online::{challenge_text, game_text, objection_text, read_terms};
use crate::scene::sentences;
use crate::table::{Choice, Form, Refusal, Row};
use crate::typed::text;

/// The times in the menu. Lichess lets a board seek no faster.
const PACES: [&str; 6] = ["10+0", "10+5", "15+10", "30+0", "30+20", "3 days"];
/// So many of the last opponents are in the menu.
const MOST_OPPONENTS: usize = 5;

/// Looks for any opponent.
pub struct Seek;

/// Challenges a player by name.
pub struct Challenge;

/// Plays Lichess's engine.
pub struct LichessAi;

/// Accepts a challenge, or with false declines it.
pub struct Answer(pub bool);

/// Lists the games under way, or puts one on the board.
pub struct Games;

/// Listens to Lichess, or stops.
pub struct Attend;

/// Pushes the board's games to a round, or stops.
pub struct Broadcast;

impl Form for Seek {
    fn bare(&self, context: &Context) -> Option<Intent> {
        Some(errand(Errand::Seek(read_terms(context, "").ok()?)))
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let kinds = [("", "menu.casual"), (" rated", "menu.rated")].into_iter();
        let choices = kinds.flat_map(|(kind, section)| {
            PACES.into_iter().filter_map(move |pace| {
                let choice = on_terms(context, "", &format!("{pace}{kind}"), Errand::Seek)?;
                Some(choice.within(context.words.text(section)))
            })
        });
        choices.collect()
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        Ok(errand(Errand::Seek(read_terms(context, argument)?)))
    }

    fn hindrance(&self, context: &Context) -> Option<String> {
        no_new_game(context)
    }
}

impl Form for Challenge {
    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let opponents = context.lobby.iter().flat_map(|it| &it.opponents);
        let choices = opponents.take(MOST_OPPONENTS).flat_map(|name| {
            PACES.into_iter().filter_map(move |pace| {
                let challenge = |terms| Errand::Challenge(name.clone(), terms);
                Some(on_terms(context, name, pace, challenge)?.within(name.clone()))
            })
        });
        choices.collect()
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        let (name, terms) = text::first_word(argument);
        let name = name.trim_start_matches('@').into();
        Ok(errand(Errand::Challenge(name, read_terms(context, terms)?)))
    }

    fn hindrance(&self, context: &Context) -> Option<String> {
        no_new_game(context)
    }
}

impl Form for LichessAi {
    fn choices(&self, row: &'static Row, context: &Context) -> Vec<Choice> {
        let choices = (1..=lichess::STRONGEST_AI).filter_map(|level| {
            let label = (context.words).phrase("menu.lichess-level", &[("level", &level)]);
            let word = level.to_string();
            let intent = self.read(row, context, &word).ok()?;
            Some(Choice::new(word, label, intent))
        });
        choices.collect()
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        let level_names = Row::with_id("level").into_iter();
        let argument =
            text::after_any(argument, level_names.flat_map(|it| it.names(context.words)))
                .unwrap_or(argument);
        let (level, terms) = text::first_word(argument);
        let level = number_within(context, level, 1..=lichess::STRONGEST_AI.into())?;
        let terms = read_terms(context, terms)?;
        Ok(errand(Errand::ChallengeAi(level as u8, terms)))
    }

    fn hindrance(&self, context: &Context) -> Option<String> {
        no_new_game(context)
    }
}

impl Answer {
    fn challenges<'a>(&self, context: &Context<'a>) -> Vec<&'a adoube_online::Challenge> {
        let challenges = context.lobby.into_iter().flat_map(|it| &it.challenges);
        let is_free = !context.game.is_pressing();
        (challenges.filter(|it| !self.0 || it.is_playable && is_free)).collect()
    }

    fn answering(&self, challenge: &adoube_online::Challenge) -> Intent {
        errand(Errand::Answer(challenge.id.clone(), self.0))
    }
}

impl Form for Answer {
    fn bare(&self, context: &Context) -> Option<Intent> {
        match self.challenges(context)[..] {
            [only] => Some(self.answering(only)),
            _ => None,
        }
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let key = if self.0 {
            "menu.accept"
        } else {
            "menu.decline"
        };
        let choices = self.challenges(context).into_iter().map(|it| {
            let challenge = challenge_text(context.words, it);
            let label = context.words.phrase(key, &[("challenge", &challenge)]);
            Choice::new(&it.id, label, self.answering(it))
        });
        choices.collect()
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        let mut challenges = self.challenges(context).into_iter();
        let named = challenges.find(|it| it.from.eq_ignore_ascii_case(argument));
        Ok(self.answering(named.ok_or(Refusal::Misread)?))
    }

    fn is_available(&self, context: &Context) -> bool {
        !self.challenges(context).is_empty()
    }
}

impl Form for Games {
    fn bare(&self, context: &Context) -> Option<Intent> {
        let (words, lobby) = (context.words, context.lobby?);
        let each = (1..).zip(&lobby.games).map(|(number, game): (usize, _)| {
            let game = game_text(words, game);
            words.phrase("online.numbered", &[("number", &number), ("game", &game)])
        });
        Some(Intent::Tell(match lobby.games.is_empty() {
            true => words.text("online.no-games"),
            false => sentences(each.chain([words.text("online.how-to-switch")])),
        }))
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let games = (1..).zip(context.lobby.iter().flat_map(|it| &it.games));
        let choices = games
            .filter(|(_, it)| it.is_playable && !context.game.is_pressing())
            .map(|(number, it): (usize, _)| {
                let label = capitalised(game_text(context.words, it));
                Choice::new(
                    number.to_string(),
                    label,
                    errand(Errand::Switch(it.id.clone())),
                )
            });
        choices.collect()
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        let mut games = context.lobby.iter().flat_map(|it| &it.games);
        let named =
            games.find(|it| it.id == argument || it.opponent.eq_ignore_ascii_case(argument));
        let id = named.ok_or(Refusal::Misread)?.id.clone();
        Ok(errand(Errand::Switch(id)))
    }

    fn hindrance(&self, context: &Context) -> Option<String> {
        let is_away = context.lobby.is_some_and(|it| it.account == Account::Away);
        (is_away.then(|| context.words.text("online.away"))).or_else(|| signed_out(context))
    }
}

impl Form for Attend {
    fn bare(&self, _: &Context) -> Option<Intent> {
        Some(errand(Errand::Attend(true)))
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let is_attending = context.lobby.is_some_and(|it| it.account != Account::Away);
        let choice = |&(word, is_on)| Choice {
            is_chosen: is_on == is_attending,
            ..Choice::worded(context.words, word, errand(Errand::Attend(is_on)))
        };
        SWITCH.iter().map(choice).collect()
    }

    fn hindrance(&self, context: &Context) -> Option<String> {
        no_new_game(context)
    }
}

impl Form for Broadcast {
    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let round = context.lobby.and_then(|it| it.broadcast.as_ref());
        let off = || Choice::worded(context.words, "off", errand(Errand::Broadcast(None)));
        Vec::from_iter(round.map(|_| off()))
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        let is_off = Choice::names(context.words, "off").any(|it| text::is(argument, it));
        Ok(errand(Errand::Broadcast(
            (!is_off).then(|| argument.into()),
        )))
    }

    fn hindrance(&self, context: &Context) -> Option<String> {
        signed_out(context)
    }
}

pub fn is_signed_in(lobby: &Lobby) -> bool {
    lobby.account != Account::SignedOut
}

fn signed_out(context: &Context) -> Option<String> {
    let is_out = !context.lobby.is_some_and(is_signed_in);
    is_out.then(|| objection_text(context.words, Objection::SignedOut))
}

fn no_new_game(context: &Context) -> Option<String> {
    signed_out(context).or_else(|| super::online::busy(context))
}
