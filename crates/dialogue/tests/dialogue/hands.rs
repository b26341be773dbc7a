//! What a player's hands do to the pieces and the buttons.

use adoube_sim::{Control, Gesture, PieceId, Place};
use shakmaty::{Piece, Position};

use crate::table::{Table, legal};

/// Long enough for a move to be called with care, or asked about.
const PAUSE_MS: u64 = 2_200;
/// No level of the menu has more items.
const MOST_ITEMS: usize = 24;

impl Table {
    pub fn lift(&mut self, square: &str) -> &mut Self {
        let place = Place::Board(square.parse().unwrap());
        let found = self.board.pieces().find(|view| view.place == place);
        self.gesture(Gesture::Lift(found.expect("no piece stands there").id))
    }

    /// Picks up a piece from beside the board, by its FEN letter.
    pub fn fetch(&mut self, letter: char) -> &mut Self {
        let wanted = (Place::Tray, Piece::from_char(letter).unwrap());
        let found = (self.board.pieces()).find(|view| (view.place, view.piece) == wanted);
        self.gesture(Gesture::Lift(found.unwrap().id))
    }

    /// Puts the piece in hand on a square, or else "aside".
    pub fn put(&mut self, square: &str) -> &mut Self {
        self.gesture(Gesture::Put(self.in_hand(), square.parse().ok()))
    }

    pub fn pause(&mut self) -> &mut Self {
        self.wait_ms(PAUSE_MS)
    }

    /// Carries pieces, legally or not, as in "d5-aside e4-d5", and pauses after the last.
    pub fn carry(&mut self, ways: &str) -> &mut Self {
        for way in ways.split_whitespace() {
            self.lift(&way[..2]).put(&way[3..]);
        }
        self.pause()
    }

    /// Makes moves that a test does not listen to.
    pub fn after(&mut self, moves: &str) -> &mut Self {
        for san in moves.split_whitespace() {
            let position = self.game().tracker().position().clone();
            let m = legal(&position, san);
            if self.game().playable().contains(&m) {
                self.types(san);
            }
            self.board
                .arrange(self.now_ms, position.play(m).unwrap().board());
            self.wait_for_the_hands().pause();
        }
        self.forget()
    }

    pub fn next(&mut self) -> &mut Self {
        self.push(Control::Hint)
    }

    pub fn choose(&mut self) -> &mut Self {
        self.push(Control::Confirm)
    }

    /// Goes by ear down a path such as "This game > Resign": next until a name is heard, and then
    /// choose. Only what the last choice brings is left to hear.
    #[track_caller]
    pub fn pick(&mut self, path: &str) -> &mut Self {
        let mut said = self.listen();
        for name in path.split(" > ") {
            let is_it = |said: &str| said.rsplit(". ").next().unwrap().starts_with(name);
            let is_found = (0..=MOST_ITEMS).any(|_| {
                said = match is_it(&said) {
                    true => return true,
                    false => self.next().listen(),
                };
                false
            });
            assert!(is_found, "the menu never says {name}");
            let texts: Vec<_> = self
                .forget()
                .choose()
                .said
                .iter()
                .map(|it| &*it.text)
                .collect();
            said = texts.join(" ");
        }
        self
    }

    fn push(&mut self, button: Control) -> &mut Self {
        for is_closed in [true, false] {
            self.board.set_control(self.now_ms, button, is_closed);
            self.wait_ms(100);
        }
        self
    }

    fn in_hand(&self) -> PieceId {
        let held = (self.board.pieces()).find(|view| matches!(view.place, Place::Hand(_)));
        held.expect("no piece is in hand").id
    }

    fn gesture(&mut self, gesture: Gesture) -> &mut Self {
        self.board.hand(self.now_ms, gesture).unwrap();
        self.wait_for_the_hands()
    }

    fn wait_for_the_hands(&mut self) -> &mut Self {
        while self.board.busy() {
            self.wait_ms(20);
        }
        self.wait_ms(300)
    }
}
