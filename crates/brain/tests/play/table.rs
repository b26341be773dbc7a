//! A brain wired to a virtual board, with the test as the hands and as the engine.

use adoube_brain::Brain;
use adoube_game::{Command, Deed, Effect, Game, HouseRules, Purpose, Record, Seat, Ticket};
use adoube_sense::trace::Recorder;
use adoube_sim::{Control, Gesture, PieceId, Place, Rig, Sensing, SensorFault, VirtualBoard};
use adoube_words::Words;
use shakmaty::san::{San, SanPlus};
use shakmaty::{Bitboard, Board, ByColor, Chess, Color, Move, Piece, Position, Square};

/// The kinds of sensing that feel the pieces themselves.
pub const SENSORS: [Sensing; 2] = [Sensing::Occupancy, Sensing::Identity];

/// Long enough for any move that the sensors saw to be called, even with care.
const BETWEEN_MOVES_MS: u64 = 2_500;

/// Carries bytes between the brain and a robot's controller, and says when it is next due.
pub type Cable = Box<dyn FnMut(u64, &mut Brain, &mut VirtualBoard) -> Option<u64>>;

/// A game and a board, before anyone sits down.
pub struct Plan {
    pub record: Record,
    pub rig: Rig,
    pub seed: u64,
    placement: Option<Board>,
    machine: Option<adoube_board::Board>,
}

pub fn two_people() -> Plan {
    let seats = ByColor::new_with(|_| Seat::Person);
    Plan::resuming(Record::new(Chess::new(), seats, HouseRules::default()))
}

pub fn engine_as(colour: Color) -> Plan {
    let mut plan = two_people();
    plan.record.seats[colour] = Seat::Engine { level: 1 };
    plan
}

impl Plan {
    pub fn resuming(record: Record) -> Self {
        let rig = Rig {
            bounce: true,
            ..Rig::default()
        };
        Self {
            record,
            rig,
            seed: 1,
            placement: None,
            machine: None,
        }
    }

    pub fn from(self, fen: &str) -> Self {
        self.starting_at(adoube_sense::parse_fen(fen).unwrap())
    }

    pub fn starting_at(mut self, start: Chess) -> Self {
        self.record.start = start;
        self
    }

    pub fn rules(mut self, choose: impl FnOnce(&mut HouseRules)) -> Self {
        choose(&mut self.record.rules);
        self
    }

    pub fn sensing(mut self, sensing: Sensing) -> Self {
        self.rig.sensing = sensing;
        self
    }

    pub fn broken(mut self, squares: impl Into<Bitboard>, fault: SensorFault) -> Self {
        let faults = squares.into().into_iter().map(|square| (square, fault));
        self.rig.faults.extend(faults);
        self
    }

    /// Without this, the pieces stand as the game starts.
    pub fn pieces(mut self, placement: Board) -> Self {
        self.placement = Some(placement);
        self
    }

    /// Plays on a preset's machine, in place of the rig.
    pub fn on(mut self, preset: &str) -> Self {
        let preset = adoube_board::PRESETS.iter().find(|it| it.name == preset);
        self.machine = Some(adoube_board::Board::parse(preset.unwrap().text).unwrap());
        self
    }

    pub fn sit(self) -> Table {
        let start = self.record.start.board().clone();
        let placement = self.placement.unwrap_or(start);
        let board = match self.machine {
            Some(machine) => VirtualBoard::wired(0, &placement, machine, self.seed),
            None => VirtualBoard::new(0, &placement, self.rig, self.seed),
        };
        let mut table = Table {
            brain: Brain::new(Game::new(0, self.record, false), board.description()),
            board,
            search: None,
            searches: 0,
            past_games: Vec::new(),
            stored: None,
            news: Vec::new(),
            deeds: Vec::new(),
            now_ms: 0,
            cable: Box::new(|_, _, _| None),
            cable_due_ms: None,
            held: Vec::new(),
            trace: Default::default(),
        };
        table.wait_ms(500);
        table
    }
}

pub struct Table {
    pub brain: Brain,
    pub board: VirtualBoard,
    /// What the engine is being asked.
    pub search: Option<(Ticket, Purpose)>,
    /// How often it has been asked.
    pub searches: usize,
    /// The games that setting up again has left behind.
    pub past_games: Vec<Record>,
    /// The record as it was when the game last asked for it to be stored.
    pub stored: Option<Record>,
    /// The effects that concern interludes.
    pub news: Vec<Effect>,
    /// What has gone to the server of an online game.
    pub deeds: Vec<Deed>,
    pub now_ms: u64,
    pub cable: Cable,
    cable_due_ms: Option<u64>,
    held: Vec<PieceId>,
    pub trace: (Recorder, String),
}

/// What people do.
impl Table {
    /// Makes moves as a tidy player does, with a pause after each.
    pub fn play(&mut self, moves: &str) {
        let mut position = self.game().tracker().position().clone();
        for san in moves.split_whitespace() {
            position.play_unchecked(legal(&position, san));
            self.arrange(position.board());
            self.wait_ms(BETWEEN_MOVES_MS);
        }
    }

    /// Carries pieces, legally or not, as in "e2-e4 d7-d4", and pauses after the last.
    pub fn carry(&mut self, ways: &str) {
        for way in ways.split_whitespace() {
            self.lift(&way[..2]);
            self.put(&way[3..]);
        }
        self.wait_ms(BETWEEN_MOVES_MS);
    }

    pub fn lift(&mut self, square: &str) {
        let place = Place::Board(square.parse().unwrap());
        let found = self.board.pieces().find(|view| view.place == place);
        self.take_in_hand(found.expect("no piece stands there").id);
    }

    /// Picks up a piece from beside the board, by its FEN letter.
    pub fn fetch(&mut self, letter: char) {
        let wanted = (Place::Tray, Piece::from_char(letter).unwrap());
        let found = (self.board.pieces()).find(|view| (view.place, view.piece) == wanted);
        self.take_in_hand(found.unwrap().id);
    }

    /// Puts down the piece that was picked up last, on a square or else "aside".
    pub fn put(&mut self, square: &str) {
        self.let_go(square);
        self.wait_for_the_hands();
    }

    /// Slides a piece from square to square, as in "e2 e3 e4", with a rest on each on the way.
    pub fn slide(&mut self, way: &str, rest_ms: u64) {
        let squares = Vec::from_iter(way.split(' ').map(|it| it.parse::<Square>().unwrap()));
        let place = Place::Board(squares[0]);
        let id = self.board.pieces().find(|it| it.place == place).unwrap().id;
        for &square in &squares[1..] {
            let gesture = Gesture::Over(id, Some(square));
            self.board.hand(self.now_ms, gesture).unwrap();
            self.wait_ms(rest_ms);
        }
        let gesture = Gesture::Put(id, squares.last().copied());
        self.board.hand(self.now_ms, gesture).unwrap();
        self.wait_ms(BETWEEN_MOVES_MS);
    }

    /// Puts it down as `put` does, with no time passing.
    pub fn let_go(&mut self, square: &str) {
        let id = self.held.pop().expect("no piece is in hand");
        let gesture = Gesture::Put(id, square.parse().ok());
        self.board.hand(self.now_ms, gesture).unwrap();
    }

    pub fn arrange(&mut self, placement: &Board) {
        self.board.arrange(self.now_ms, placement);
        self.wait_for_the_hands();
    }

    pub fn command(&mut self, id: &str) {
        let mut commands = self.game().commands().into_iter();
        let command = commands.find(|&command| adoube_words::command_id(command) == id);
        let command = command.unwrap_or_else(|| panic!("\"{id}\" is not on offer"));
        self.brain.game.command(self.now_ms, command).unwrap();
        self.wait_ms(50);
    }

    /// Names a move instead of making it.
    pub fn name(&mut self, san: &str) {
        let command = Command::Play(legal(self.game().position(), san));
        self.brain.game.command(self.now_ms, command).unwrap();
        self.wait_ms(50);
    }

    pub fn switch(&mut self, control: Control, is_closed: bool) {
        self.board.set_control(self.now_ms, control, is_closed);
        self.wait_ms(200);
    }

    pub fn push(&mut self, button: Control) {
        self.switch(button, true);
        self.switch(button, false);
    }

    pub fn start(&mut self, plan: Plan) {
        self.brain.game.start(self.now_ms, plan.record);
        self.wait_ms(50);
    }

    pub fn break_sensors(&mut self, squares: impl Into<Bitboard>, fault: SensorFault) {
        let mut rig = self.board.rig().clone();
        rig.faults = squares.into().into_iter().map(|at| (at, fault)).collect();
        self.board.set_rig(self.now_ms, rig);
    }

    pub fn engine_answers(&mut self, san: &str) {
        self.engine_answers_with_score(san, 0);
    }

    pub fn engine_answers_with_score(&mut self, san: &str, score: i32) {
        let (ticket, _) = self.search.take().expect("the engine was not asked");
        let best = legal(self.game().position(), san);
        self.brain.game.answer(self.now_ms, ticket, best, score);
        self.wait_ms(50);
    }

    /// The engine answers, and a hand carries its move out.
    pub fn engine_plays(&mut self, san: &str) {
        self.engine_answers(san);
        self.play(san);
    }

    pub fn wait_s(&mut self, seconds: u64) {
        self.wait_ms(seconds * 1_000);
    }

    pub fn wait_ms(&mut self, ms: u64) {
        self.wait_ms_or_until(ms, |_| false);
    }

    pub fn wait_ms_or_until(&mut self, ms: u64, mut has_happened: impl FnMut(&Self) -> bool) {
        let end_ms = self.now_ms + ms;
        self.exchange();
        while self.now_ms < end_ms && !has_happened(self) {
            let deadlines = [
                self.brain.deadline_ms(),
                self.board.deadline_ms(),
                self.cable_due_ms,
            ];
            let due_ms = deadlines.into_iter().flatten().fold(end_ms, u64::min);
            self.now_ms = due_ms.max(self.now_ms + 1);
            self.exchange();
        }
    }
}

/// What people see.
impl Table {
    pub fn game(&self) -> &Game {
        &self.brain.game
    }

    pub fn moves(&self) -> String {
        moves_of(self.game().record())
    }

    pub fn prompt(&self) -> String {
        Words::default().prompt(self.game())
    }

    pub fn status(&self) -> String {
        Words::default().status(self.game())
    }

    pub fn notes(&self) -> Vec<String> {
        let notes = self.game().notes().into_iter();
        notes.map(|it| Words::default().note(it)).collect()
    }

    /// Such as "Lifted e2, Target e3 e4", in the order of the alphabet.
    pub fn lights(&self) -> String {
        let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (square, light) in self.game().lights().lit() {
            let squares = groups.entry(format!("{light:?}")).or_default();
            squares.push(square.to_string());
            squares.sort();
        }
        let groups = groups.into_iter();
        let groups = groups.map(|(light, squares)| format!("{light} {}", squares.join(" ")));
        groups.collect::<Vec<_>>().join(", ")
    }

    /// The squares whose LEDs shine, by the board's own names.
    pub fn shining(&self) -> Vec<Square> {
        let leds = Square::ALL.into_iter().zip(self.board.leds());
        let lit = leds.filter(|&(_, led)| led != Default::default());
        lit.map(|(square, _)| square).collect()
    }

    pub fn offers(&self, id: &str) -> bool {
        let mut commands = self.game().commands().into_iter();
        commands.any(|command| adoube_words::command_id(command) == id)
    }

    /// Which of the status light's red, green and blue are on.
    pub fn status_light(&self) -> [bool; 3] {
        let light = self.board.status_light().unwrap();
        [light.red, light.green, light.blue].map(|level| level > 0)
    }

    /// Whether the real pieces stand as the game has them, which sensors cannot always tell.
    pub fn stands_right(&self) -> bool {
        self.board.placement() == *self.game().position().board()
    }
}

impl Table {
    pub fn take_in_hand(&mut self, id: PieceId) {
        self.held.push(id);
        self.board.hand(self.now_ms, Gesture::Lift(id)).unwrap();
        self.wait_for_the_hands();
    }

    fn wait_for_the_hands(&mut self) {
        while self.board.busy() {
            self.wait_ms(20);
        }
        self.wait_ms(300);
    }

    /// Carries bytes both ways until both ends are quiet.
    fn exchange(&mut self) {
        self.board.advance(self.now_ms);
        (self.cable)(self.now_ms, &mut self.brain, &mut self.board);
        loop {
            self.brain.advance(self.now_ms, &self.board.take_bytes());
            self.carry_out_effects();
            let bytes = self.brain.show(self.now_ms);
            if bytes.is_empty() {
                break;
            }
            self.board.receive(self.now_ms, &bytes);
        }
        self.cable_due_ms = (self.cable)(self.now_ms, &mut self.brain, &mut self.board);
    }

    fn carry_out_effects(&mut self) {
        while let Some(effect) = self.brain.game.poll_effect() {
            match effect {
                Effect::Changed => self.stored = Some(self.game().kept_record().clone()),
                Effect::SetUpAgain(start) => {
                    let past = self.game().record().clone();
                    let record = Record::new(start, past.seats, past.rules);
                    self.brain.game.start(self.now_ms, record);
                    self.past_games.push(past);
                }
                Effect::Think(ticket, purpose) => {
                    self.search = Some((ticket, purpose));
                    self.searches += 1;
                }
                Effect::StopThinking => self.search = None,
                Effect::Send(deed) => self.deeds.push(deed),
                Effect::Interlude(_) | Effect::Attempted { .. } | Effect::NextPuzzle => {
                    self.news.push(effect);
                }
                Effect::Trace(at_ms, input) => {
                    let (recorder, text) = &mut self.trace;
                    recorder.record(text, at_ms, &input).unwrap();
                }
            }
        }
    }
}

/// A test that fails prints its trace, for `adoube replay`.
impl Drop for Table {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}{} end", self.trace.1, self.now_ms);
        }
    }
}

pub fn legal(position: &Chess, san: &str) -> Move {
    let parsed: SanPlus = san.parse().unwrap();
    let found = parsed.san.to_move(position);
    found.unwrap_or_else(|_| panic!("{san} is not legal"))
}

pub fn moves_of(record: &Record) -> String {
    let moves = record.positions().zip(&record.moves);
    let moves = moves.map(|(before, &m)| San::from_move(&before, m).to_string());
    moves.collect::<Vec<_>>().join(" ")
}
