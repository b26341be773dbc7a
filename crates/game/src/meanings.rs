//! What a game has to say, before it is put into words or colours.

use adoube_sense::{Fault, Obligation, Step, Wire};
use shakmaty::{Bitboard, Color, Move, Piece, Role, Square};

use crate::{Activity, Draw, Ending, Evaluation, Grade, Solving, Trouble};

/// The one next thing to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// Wait for the board to answer.
    NoBoard,
    /// Check the cable: the board has stopped answering.
    BoardLost,
    /// Turn the ready switch on.
    SwitchOn,
    /// Do this to bring the pieces to the position. Holds how many squares are still wrong.
    Arrange(Step, usize),
    /// This side is to move.
    Move {
        /// Whose turn it is.
        colour: Color,
        /// Whether they are in check.
        in_check: bool,
    },
    /// Put the lifted piece on one of its squares.
    Place(Piece, Square),
    /// Put the lifted piece back, because it may not move.
    PutBack(Piece, Square),
    /// Choose a piece for the pawn that has reached its last rank.
    ChoosePromotion,
    /// The same where the sensors will read the choice: exchange the pawn on this square.
    SwapPawn(Square),
    /// Say whether this move was made.
    Confirm(Move),
    /// Press this side's clock.
    PressClock(Color),
    /// Take the last move back, or play on. This is what is wrong with it.
    Blunder(crate::Fault),
    /// Solve the puzzle, or go on from it.
    Puzzle(Solving),
    /// End the pause, which the engine is waiting for.
    Paused,
    /// Wait for the engine.
    Thinking,
    /// Wait for this side, which plays elsewhere.
    Awaiting(Color),
    /// Make a move that was named or made elsewhere, for this side.
    CarryOut(Color, Move),
    /// Do this to finish castling, en passant or a promotion.
    Finish(Step),
    /// Do this to put a mistake right.
    Fix(Step),
    /// Leave the board to the robot, or do what it asks.
    Robot(Activity),
    /// Nothing: a game with no result has been acted out.
    ActedOut,
    /// Nothing: the game has ended.
    Over(Ending),
}

/// Something else worth knowing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// The robot is out of action, and hands must do its work.
    Robot(Trouble),
    /// The board restarted or was unplugged, and answers again.
    BoardIsBack,
    /// The server of an online game has yet to answer.
    Connecting,
    /// It has stopped answering.
    ServerLost,
    /// It answers again.
    ServerIsBack,
    /// The last move has been made for a while, and it has not shown it.
    MoveUnconfirmed,
    /// It never got the last move before a restart, so that is to be taken back.
    MoveLost,
    /// It refused the last move, which is to be taken back.
    MoveRefused,
    /// It has another position than the board had, and no takeback was agreed.
    Overruled,
    /// The opponent has lost touch with it.
    OpponentGone,
    /// That has lasted long enough for the game to be claimed.
    MayClaimWin,
    /// This side asks to take a move back.
    TakebackAsked(Color),
    /// The takeback was refused.
    TakebackDeclined,
    /// The clock is paused.
    Paused,
    /// This side is to move, and has little time left.
    LowTime(Color),
    /// The first step of a hint: the piece to move.
    HintPiece(Role, Square),
    /// The second step.
    Hint(Move),
    /// What was wrong with a blunder that play does not wait on.
    Blunder(crate::Fault),
    /// How the position that is being analysed stands, and its best move.
    Best(Evaluation, Move),
    /// A puzzle begins after this side's move.
    LeadIn(Color, Move),
    /// This move does not solve the puzzle, and has been taken back.
    WrongMove(Move),
    /// The solver is on the right track.
    RightMove,
    /// This side has offered a draw.
    DrawOffered(Color),
    /// The draw was declined.
    DrawDeclined,
    /// A draw can be claimed.
    MayClaim(Draw),
    /// Touch-move binds the player.
    Bound(Obligation),
    /// The pawn in hand can choose its piece on the board.
    PromotionSquares,
    /// Part of the board is broken.
    Fault(Fault),
    /// A whole line lacks its pieces, which may be the wire's fault.
    SuspectWire(Wire),
}

/// What a lit square means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// A piece belongs here.
    Missing,
    /// This piece does not belong here.
    Extra,
    /// The piece in hand came from here.
    Lifted,
    /// The piece in hand can go here.
    Target,
    /// The piece in hand can go here, and that is this good.
    Graded(Grade),
    /// A blunder is punished from here, or on this square.
    Danger,
    /// This king's player has little time left.
    LowTime,
    /// A piece can be taken here, or is by the opponent's move.
    Capture,
    /// Move this piece.
    From,
    /// Move it here.
    To,
    /// Part of the move that was hinted.
    Hint,
    /// This king is in check.
    Check,
    /// Resting the pawn here chooses its promotion.
    Choice,
    /// The winner's king.
    Winner,
    /// The loser's king.
    Loser,
    /// A king in a drawn game.
    Drawn,
}

/// The light of each square, in the game's coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lights([Option<Light>; 64]);

impl Lights {
    pub(crate) const DARK: Self = Self([None; 64]);

    /// The lit squares, from a1.
    pub fn lit(&self) -> impl Iterator<Item = (Square, Light)> {
        let squares = Square::ALL.into_iter().zip(self.0);
        squares.filter_map(|(square, light)| Some((square, light?)))
    }

    pub(crate) fn set(&mut self, squares: impl Into<Bitboard>, light: Light) {
        for square in squares.into() {
            self.0[square as usize] = Some(light);
        }
    }
}
