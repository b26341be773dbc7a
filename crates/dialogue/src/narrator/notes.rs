//! Says each of a game's notes when it appears.

use alloc::vec::Vec;

use adoube_game::Note;

use super::scoresheet::News;
use super::script::Script;
use crate::Topic;
use crate::scene::Scene;

/// A warning that comes and goes is repeated only after it has been gone for this long.
const RESPITE_MS: u64 = 60_000;
/// A hand that knows how to promote has done so by now.
const PROMOTING_MS: u64 = 2_000;
/// A rank is often the last to be set up, and is empty for a while with nothing wrong.
const EMPTY_LINE_MS: u64 = 10_000;
/// A connection that is only being made, or a page that is reloaded, is back by now.
const HICCUP_MS: u64 = 3_000;

#[derive(Default)]
pub(super) struct Noticeboard {
    notices: Vec<Notice>,
    was_clock_stopped: bool,
}

struct Notice {
    note: Note,
    since_ms: u64,
    /// When it was first missed.
    gone_ms: Option<u64>,
    is_said: bool,
}

impl Noticeboard {
    pub fn watch(&mut self, scene: Scene, news: News, script: &mut Script) {
        let notes = scene.game.notes();
        self.forget(&notes, news, script.now_ms);
        for note in notes {
            let notice = self.find_or_add(note, script.now_ms);
            let (topic, wait_ms) = cue(&notice.note);
            let is_news = !notice.is_said && !scene.is_moot(&notice.note);
            if is_news && script.has_reached(notice.since_ms + wait_ms) {
                script.say(topic, scene.note(notice.note.clone()));
                notice.is_said = true;
            }
        }
        let is_stopped = (scene.game.clock()).is_some_and(|it| it.is_paused || !it.is_started);
        let has_moved = news.changes_the_board() || news.is_announced;
        if core::mem::replace(&mut self.was_clock_stopped, is_stopped)
            && !is_stopped
            && !has_moved
            && !scene.game.record().is_online()
        {
            script.say(Topic::Clock, scene.words.text("narrator.clock-runs"));
        }
    }

    fn forget(&mut self, standing: &[Note], news: News, now_ms: u64) {
        self.notices.retain_mut(|notice| {
            let is_standing = standing.contains(&notice.note);
            let gone_ms = now_ms.saturating_sub(*notice.gone_ms.get_or_insert(now_ms));
            notice.gone_ms.take_if(|_| is_standing);
            match notice.note {
                Note::LowTime(_) => !news.has_begun && gone_ms < RESPITE_MS,
                Note::Fault(_) => gone_ms < RESPITE_MS,
                // Each move that the solver finds deserves it.
                Note::RightMove => is_standing && !news.is_announced,
                _ => is_standing,
            }
        });
    }

    fn find_or_add(&mut self, note: Note, now_ms: u64) -> &mut Notice {
        let found = self.notices.iter().position(|it| it.note == note);
        let index = found.unwrap_or_else(|| {
            self.notices.push(Notice {
                note,
                since_ms: now_ms,
                gone_ms: None,
                is_said: false,
            });
            self.notices.len() - 1
        });
        &mut self.notices[index]
    }
}

/// The topic of a note, and for how many milliseconds it must stand before it is said.
fn cue(note: &Note) -> (Topic, u64) {
    match note {
        Note::Robot(_) => (Topic::Robot, 0),
        Note::BoardIsBack => (Topic::Link, 0),
        Note::Paused | Note::LowTime(_) => (Topic::Clock, 0),
        Note::HintPiece(..)
        | Note::Hint(_)
        | Note::Blunder(_)
        | Note::Best(..)
        | Note::LeadIn(..)
        | Note::WrongMove(_)
        | Note::RightMove => (Topic::Advice, 0),
        Note::DrawOffered(_) | Note::DrawDeclined | Note::MayClaim(_) => (Topic::Offer, 0),
        Note::TakebackAsked(_) | Note::TakebackDeclined | Note::MayClaimWin => (Topic::Offer, 0),
        Note::Connecting | Note::OpponentGone => (Topic::Link, HICCUP_MS),
        Note::ServerLost | Note::ServerIsBack => (Topic::Link, 0),
        Note::MoveUnconfirmed | Note::MoveLost | Note::MoveRefused | Note::Overruled => {
            (Topic::Notice, 0)
        }
        Note::Bound(_) => (Topic::Prompt, 0),
        Note::PromotionSquares => (Topic::Prompt, PROMOTING_MS),
        Note::Fault(_) => (Topic::Notice, 0),
        Note::SuspectWire(_) => (Topic::Notice, EMPTY_LINE_MS),
    }
}
