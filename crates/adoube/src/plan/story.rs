//! What each drag of a plan is for, in words.

use adoube_motion::{Drag, Error, Layout, Plan, Table, Vec2};
use shakmaty::{Piece, Role};

/// A drag, with the piece that it moves and why.
pub struct Beat<'a> {
    pub path: &'a Drag,
    pub piece: Piece,
    pub kind: Kind,
    pub words: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// To a square.
    Move,
    Park,
    Aside,
    /// To where the piece began.
    Back,
}

/// The plan's drags in order.
pub fn beats<'a>(start: &Table, plan: &'a Plan) -> Result<Vec<Beat<'a>>, Error> {
    let mut table = start.clone();
    let mut beats = Vec::new();
    for path in &plan.drags {
        let held = table.men().iter().position(|man| man.at == Some(path[0]));
        let held = held.ok_or(Error::EmptyDrag)?;
        table.begin(path)?;
        table.finish();
        let (man, end) = (start.men()[held], table.magnet());
        let (kind, deed) = match start.layout().square_at(end) {
            _ if man.at == Some(end) => (Kind::Back, "steps back".into()),
            _ if plan.after.men()[held].at != Some(end) => (Kind::Aside, "steps aside".into()),
            Some(square) => (Kind::Move, format!("goes to {square}")),
            None => (Kind::Park, "is parked".into()),
        };
        let whence = origin(start.layout(), man.at);
        beats.push(Beat {
            words: format!("{} {whence} {deed}", name(man.piece)),
            piece: man.piece,
            path,
            kind,
        });
    }
    Ok(beats)
}

/// As in `White pawn`.
pub fn name(piece: Piece) -> String {
    let role = match piece.role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    };
    format!("{} {role}", piece.color.fold_wb("White", "Black"))
}

fn origin(layout: &Layout, at: Option<Vec2>) -> String {
    let square = at.and_then(|at| layout.square_at(at));
    square.map_or("from the side".into(), |square| format!("from {square}"))
}
