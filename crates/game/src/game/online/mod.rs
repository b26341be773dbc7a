//! An online game follows its server, which alone says what has been played and who has won.

mod clock;
mod offers;

use shakmaty::{Move, Position};

use super::{Closing, Connection, Game};
use crate::{Command, Deed, Draw, Effect, Ending, Note, Presence, RobotOrder, Ruling};

/// So many moves that were made elsewhere are carried out one by one. After more, the pieces are
/// led straight to the position.
const MOST_CARRIED_OUT: usize = 2;
/// A takeback undoes a move, and any reply to it.
const MOST_TAKEN_BACK: usize = 2;
/// A server that is well has shown a move by now.
const OVERDUE_MS: u64 = 3_000;

/// What is known of the server.
#[derive(Default)]
pub(super) struct Server {
    line: Connection,
    ruling: Option<Ruling>,
    ruled_ms: u64,
    post: Post,
    /// When a move that the server has not shown is worth a word.
    overdue_ms: u64,
    /// A takeback has been asked for, by either side, and not refused.
    expects_a_takeback: bool,
    /// What came of the player's last deed. It stands until their next move.
    upshot: Option<Note>,
    /// The opponent has gone, and the game can be claimed from this time on, if ever.
    absence: Option<Option<u64>>,
}

/// Where the record's last move is on its way to the server.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Post {
    #[default]
    Nothing,
    Unsent,
    Sent,
}

/// What the record must do to agree with the ruling.
enum Course {
    Stay,
    Send(Move),
    Add(Move),
    /// Take the server's moves, which go on from the record's.
    CatchUp,
    /// Take the server's moves, and so lose some of the record's.
    GiveWay,
}

/// For whatever talks to the server. Each call is about the [kept record](Self::kept_record).
impl Game {
    /// Takes the game as the server has it now.
    pub fn rule(&mut self, now_ms: u64, ruling: Ruling) {
        self.advance(now_ms);
        if !self.kept_record().is_online() {
            return;
        }
        self.note_the_offers(&ruling);
        self.copy_the_times(&ruling);
        self.server.line.come_up();
        let has_lost_a_move =
            self.server.ruling.is_none() && self.is_one_own_move_ahead_of(&ruling);
        (self.server.ruling, self.server.ruled_ms) = (Some(ruling), self.tracker.now_ms());
        if has_lost_a_move {
            self.server.upshot = Some(Note::MoveLost);
            self.take_the_servers_moves();
        }
        self.keep_up();
    }

    /// The server has stopped answering. The next ruling shows that it is back.
    pub fn lose_the_server(&mut self) {
        self.server.line = Connection::Lost;
        // A server tells a newcomer of an absence, but not of a return.
        self.server.absence = None;
    }

    /// The server is no longer listened to, though nothing has failed.
    pub fn leave_the_server(&mut self) {
        (self.server.line, self.server.absence) = (Connection::Awaited, None);
    }

    /// The server will not take the move that was sent after `plies` others.
    pub fn refuse(&mut self, now_ms: u64, plies: usize) {
        self.advance(now_ms);
        if self.server.post == Post::Sent && self.kept_record().moves.len() == plies + 1 {
            (self.server.post, self.server.upshot) = (Post::Nothing, Some(Note::MoveRefused));
            if self.record.is_online() {
                self.take_the_servers_moves();
            }
        }
    }

    /// The opponent has gone, or is back.
    pub fn report_presence(&mut self, now_ms: u64, presence: Presence) {
        self.advance(now_ms);
        self.server.absence = match presence {
            Presence::Here => None,
            Presence::Gone { claim_in_ms } => Some(claim_in_ms.map(|ms| now_ms + u64::from(ms))),
        };
    }

    /// Whether `command` is only asked of the server, which alone carries it out.
    pub fn is_for_the_server(&self, command: Command) -> bool {
        self.deed_for(command).is_some()
    }

    /// Whether a server is running this game's clock, so that leaving it would lose on time.
    pub fn is_pressing(&self) -> bool {
        let record = self.kept_record();
        record.is_live() && record.timing.is_some() && self.server.line.is_up()
    }
}

impl Game {
    /// Has the person's move that was just added go to the server, if there is one.
    pub(super) fn post_the_move(&mut self) {
        if self.record.is_online() {
            (self.server.post, self.server.upshot) = (Post::Unsent, None);
            self.server.overdue_ms = self.tracker.now_ms() + OVERDUE_MS;
            self.server.line.settle();
        }
    }

    pub(super) fn keep_to_the_ruling(&mut self) {
        let Some(ruling) = (self.server.ruling.as_ref()).filter(|_| self.record.is_online()) else {
            return;
        };
        let (course, ending) = (self.course(ruling), ruling.ending);
        let is_awaited = matches!(course, Course::Stay | Course::Send(_))
            && ruling.moves.len() < self.record.moves.len();
        let undone = (self.record.moves.strip_prefix(ruling.moves.as_slice())).map(<[_]>::len);
        let post = self.server.post;
        if !is_awaited {
            self.server.post = Post::Nothing;
        }
        match course {
            Course::Stay => {}
            Course::Send(m) => {
                self.server.post = Post::Sent;
                let deed = Deed::Move(self.record.moves.len() - 1, m);
                self.effects.push_back(Effect::Send(deed));
            }
            Course::Add(m) => self.announce(m),
            Course::CatchUp => self.take_the_servers_moves(),
            Course::GiveWay => {
                // A move that was called as this ruling came belongs to a position that has gone.
                (self.effects).retain(|it| !matches!(it, Effect::Send(Deed::Move(..))));
                let most_undone = match core::mem::take(&mut self.server.expects_a_takeback) {
                    true => MOST_TAKEN_BACK + usize::from(post != Post::Nothing),
                    // A move can come too late for the game.
                    false => usize::from(post != Post::Nothing && ending.is_some()),
                };
                if undone.is_none_or(|plies| plies > most_undone) {
                    // Nobody expects the pieces to move, so no motor may move them unasked.
                    self.order_the_robot(RobotOrder::Stop);
                    self.server.upshot = Some(Note::Overruled);
                }
                self.take_the_servers_moves();
            }
        }
        self.take_the_servers_result();
    }

    /// Such a move was stored before a restart. It is not sent now, as it may have been taken back.
    fn is_one_own_move_ahead_of(&self, ruling: &Ruling) -> bool {
        let before = self.record.moves.split_last().map(|(_, before)| before);
        before == Some(&ruling.moves)
            && self.record.is_live()
            && self.server.post == Post::Nothing
            && self.is_person(!self.position().turn())
    }

    fn course(&self, ruling: &Ruling) -> Course {
        let (ours, theirs) = (&self.record.moves, &ruling.moves);
        if let Some((&last, before)) = ours.split_last()
            && self.server.post != Post::Nothing
            && ruling.ending.is_none()
            && before == theirs.as_slice()
        {
            let is_due = self.server.post == Post::Unsent && self.server.line.is_up();
            return if is_due {
                Course::Send(last)
            } else {
                Course::Stay
            };
        }
        let Some(missing) = theirs.strip_prefix(ours.as_slice()) else {
            return Course::GiveWay;
        };
        // A resignation or a flag is news at once, but a mate is shown before it is called.
        let is_cut_short = ruling.ending.is_some_and(|ending| {
            !matches!(ending, Ending::Checkmate(_) | Ending::Draw(Draw::Stalemate))
        });
        let is_revived = self.record.ending.is_some() && ruling.ending.is_none();
        let is_busy = self.record.awaiting_hand || self.is_arranging() || self.is_held();
        match missing {
            _ if is_revived || missing.len() > MOST_CARRIED_OUT => Course::CatchUp,
            [] if is_cut_short && self.record.awaiting_hand => Course::CatchUp,
            [] => Course::Stay,
            _ if is_cut_short => Course::CatchUp,
            _ if is_busy => Course::Stay,
            &[next, ..] => Course::Add(next),
        }
    }

    fn take_the_servers_moves(&mut self) {
        if let Some(ruling) = &self.server.ruling {
            let moves = ruling.moves.clone();
            self.jump_to(&moves);
        }
    }

    fn take_the_servers_result(&mut self) {
        let ruling = self.server.ruling.as_ref();
        let Some(ending) =
            ruling.and_then(|it| it.ending.filter(|_| it.moves == self.record.moves))
        else {
            return;
        };
        if self.record.ending != Some(ending) {
            self.record.ending = Some(ending);
            self.record_changed();
        }
        if !self.record.awaiting_hand && self.closing == Closing::Open {
            self.closing = Closing::Due;
        }
    }
}
