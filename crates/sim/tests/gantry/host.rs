//! The least that can talk to the chip. It plans nothing, and checks nothing.

use adoube_board::{Board as Description, Gantry};
use adoube_sim::{GantryRig, PieceId, PieceView, Place, Rig, VirtualBoard};
use adoube_wire::{
    Command, Decoder, KEEP_ALIVE_MS, Message, Motion, MotionState, Outcome, Report, Request,
    Response, Sensors,
};
use shakmaty::{Board, Square};

pub type Mm = [f32; 2];

pub struct Host {
    pub board: VirtualBoard,
    pub now_ms: u64,
    /// The squares that have been reported as felt, each time that they changed.
    pub felt: Vec<Vec<Square>>,
    description: Description,
    decoder: Decoder<Response>,
    sequence: u8,
    spoke_ms: u64,
    report: Option<Report>,
}

pub fn rig() -> Rig {
    Rig {
        gantry: Some(GantryRig::default()),
        ..Rig::default()
    }
}

pub fn centre(square: Square) -> Mm {
    [u8::from(square.file()), u8::from(square.rank())].map(|it| 25.0 + 50.0 * f32::from(it))
}

pub fn distance([x, y]: Mm, other: Mm) -> f32 {
    (x - other[0]).hypot(y - other[1])
}

impl Host {
    /// A homed gantry under these pieces.
    pub fn new(fen: &str, rig: Rig) -> Self {
        Self::of(VirtualBoard::new(0, &fen.parse().unwrap(), rig, 1))
    }

    pub fn of(board: VirtualBoard) -> Self {
        let mut host = Self {
            description: board.description(),
            board,
            now_ms: 0,
            felt: Vec::new(),
            decoder: Decoder::new(),
            sequence: 0,
            spoke_ms: 0,
            report: None,
        };
        host.connect();
        host
    }

    pub fn connect(&mut self) {
        self.send(Command::Hello);
        self.send(Command::Configure(self.description.config()));
        self.home();
        self.felt.drain(..self.felt.len() - 1);
    }

    pub fn home(&mut self) {
        self.carry_out(Command::Home(self.gantry().home()));
    }

    pub fn grip(&mut self, grips: bool) {
        self.carry_out(Command::Magnet(grips));
    }

    pub fn set_off(&mut self, to: Mm) {
        let calibration = self.description.robot().unwrap().calibration();
        let [x, y] = calibration.to_gantry(to);
        let (motion, target) = (self.motion(), self.gantry().point(x, y).unwrap());
        let line = self.gantry().line(motion.position, target, motion.magnet);
        self.send(Command::Line(line));
    }

    pub fn go(&mut self, to: Mm) {
        self.set_off(to);
        self.finish();
    }

    pub fn drag(&mut self, path: &[Mm]) {
        self.go(path[0]);
        self.grip(true);
        path[1..].iter().for_each(|&point| self.go(point));
        self.grip(false);
    }

    pub fn finish(&mut self) {
        self.step();
        while self.motion().pending > 0 {
            self.step();
        }
        assert_eq!(self.motion().state, MotionState::Idle);
    }

    pub fn wait(&mut self, ms: u64) {
        let until_ms = self.now_ms + ms;
        while self.now_ms < until_ms {
            self.step();
        }
    }

    pub fn send(&mut self, command: Command) {
        self.sequence = self.sequence.wrapping_add(1);
        let sequence = self.sequence;
        let frame = Request { sequence, command }.to_frame();
        self.board.receive(self.now_ms, &frame);
        self.spoke_ms = self.now_ms;
        self.listen();
    }

    /// Goes on to the board's next deadline.
    pub fn step(&mut self) {
        let speak_ms = self.spoke_ms + u64::from(KEEP_ALIVE_MS);
        self.now_ms = self.board.deadline_ms().unwrap().min(speak_ms);
        self.board.advance(self.now_ms);
        self.listen();
        if self.now_ms == speak_ms {
            self.send(Command::KeepAlive);
        }
    }

    pub fn motion(&self) -> Motion {
        self.report.unwrap().motion.unwrap()
    }

    pub fn on(&self, square: Square) -> PieceId {
        let mut pieces = self.board.pieces();
        let found = pieces.find(|view| view.place == Place::Board(square));
        found.unwrap().id
    }

    pub fn piece(&self, id: PieceId) -> PieceView {
        self.board.pieces().find(|view| view.id == id).unwrap()
    }

    pub fn at(&self, id: PieceId) -> Mm {
        self.piece(id).at_mm.unwrap()
    }

    #[track_caller]
    pub fn assert_shows(&self, fen: &str) {
        assert_eq!(self.board.placement(), fen.parse::<Board>().unwrap());
    }

    fn gantry(&self) -> &Gantry {
        self.description.gantry().unwrap()
    }

    fn carry_out(&mut self, command: Command) {
        self.send(command);
        self.finish();
    }

    fn listen(&mut self) {
        for byte in self.board.take_bytes() {
            match self.decoder.push(byte).map(Result::unwrap) {
                Some(Response::Answer { outcome, .. }) => {
                    assert!(!matches!(outcome, Outcome::Refused(_)), "{outcome:?}");
                }
                Some(Response::Report(report)) => self.note(report),
                None => {}
            }
        }
    }

    fn note(&mut self, report: Report) {
        if self.report.replace(report).map(|it| it.sensors) == Some(report.sensors) {
            return;
        }
        let feels: Vec<_> = match report.sensors {
            Sensors::Switches(switches) => switches.iter().collect(),
            Sensors::Tags(tags) => tags.iter().map(|tag| tag.is_some()).collect(),
        };
        let squares = self.description.sensor_squares().into_iter().zip(feels);
        let felt = squares.filter_map(|(square, feels)| feels.then_some(square));
        self.felt.push(felt.collect());
    }
}
