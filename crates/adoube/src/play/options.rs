//! The options of `adoube play`.

use std::net::{Ipv4Addr, SocketAddr};

use adoube_archive::GameId;
use adoube_engine::Level;
use adoube_game::HouseRules;
use shakmaty::Chess;

use crate::cable::BoardOption;
use crate::data::DataOption;
use crate::engines::EngineOptions;
use crate::server::{self, TlsOptions};
use crate::speech::{ListeningOptions, SpeakingOptions};
use crate::table::{
    Against, ClockWish, CoachWish, Colour, Diversion, RobotWish, Speed, Start, Wishes,
};
use crate::{games, puzzles};

const LAST_CHESS960: u16 = 959;

/// Options of `adoube play`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
#[command(group = clap::ArgGroup::new("diversion").conflicts_with_all(["against", "colour", "fen", "chess960", "new", "clock"]))]
pub struct Args {
    /// Who plays the other side
    #[arg(long, value_name = "WHO", ignore_case = true)]
    against: Option<Against>,
    /// Your side
    #[arg(long, alias = "color", ignore_case = true)]
    colour: Option<Colour>,
    #[arg(
        long,
        value_name = "N",
        value_parser = level,
        allow_negative_numbers = true,
        help = format!("The engine's strength, from 1 to {}", Level::STRONGEST.number()),
    )]
    level: Option<Level>,
    /// Start from this position, given in quotes
    #[arg(long, value_parser = position, conflicts_with = "chess960")]
    fen: Option<Box<Chess>>,
    /// Play Chess960, from a random position or from number 0 to 959
    #[arg(long, value_name = "NUMBER", value_parser = chess960, allow_negative_numbers = true)]
    chess960: Option<Option<u16>>,
    /// Start a new game, even if the last one is unfinished
    #[arg(long)]
    new: bool,
    /// Wait longer before calling a move, and ask about any that had to be guessed
    #[arg(long)]
    careful: bool,
    /// A piece that is lifted must be moved, or taken
    #[arg(long)]
    touch_move: bool,
    /// A move cannot be withdrawn once it is called
    #[arg(long)]
    no_takebacks: bool,
    /// Play with a clock: minutes and seconds a move, such as 5+3; a name such as rapid; or none
    #[arg(long, value_name = "SPEC", allow_negative_numbers = true)]
    clock: Option<ClockWish>,
    /// Press the clock by hand after each move
    #[arg(long, requires = "clock")]
    press: bool,
    /// The coach: all, none, or any of grades,hints,blunders. For one player, as in black=hints
    #[arg(long, value_name = "PARTS", num_args = 0..=1, default_missing_value = "all")]
    coach: Vec<CoachWish>,
    /// Solve puzzles while the game waits: any, those of one theme, or with `own` your mistakes
    #[arg(long, value_name = "THEME", group = "diversion")]
    puzzles: Option<Option<String>>,
    /// How hard the puzzles are [default: your rating]
    #[arg(
        long,
        value_name = "N",
        requires = "puzzles",
        allow_negative_numbers = true
    )]
    rating: Option<u16>,
    /// Try other moves in a game from `adoube games list`, while the unfinished one waits
    #[arg(long, value_name = "GAME", value_parser = games::id, allow_negative_numbers = true, group = "diversion")]
    analyse: Option<GameId>,
    /// Act out a game from `adoube games list`, while the unfinished one waits
    #[arg(
        long,
        value_name = "GAME",
        value_parser = games::id,
        allow_negative_numbers = true,
        group = "diversion",
    )]
    act_out: Option<GameId>,
    /// Leave the robot out, and move every piece by hand
    #[arg(long)]
    no_robot: bool,
    /// Give the virtual board its robot, at 1 to 5 times a real one's speed
    #[arg(
        long,
        value_name = "TIMES",
        allow_negative_numbers = true,
        conflicts_with = "no_robot"
    )]
    pub(super) robot_speed: Option<Speed>,
    /// Where to serve the page; beyond this computer, viewers need the link from `adoube link`
    #[arg(long, value_name = "ADDR:PORT", value_parser = address, default_value_t = server::DEFAULT_ADDRESS)]
    pub(super) bind: SocketAddr,
    #[command(flatten)]
    pub(super) tls: TlsOptions,
    #[command(flatten)]
    pub(super) board: BoardOption,
    #[command(flatten)]
    pub(super) data: DataOption,
    /// Do not open the page in a browser
    #[arg(long)]
    pub(super) no_open: bool,
    #[command(flatten)]
    pub(super) engines: EngineOptions,
    #[command(flatten)]
    pub(super) speaking: SpeakingOptions,
    #[command(flatten)]
    pub(super) listening: ListeningOptions,
    /// Play by touch and ear. This, the board and the other options are remembered
    #[arg(long, help_heading = "Speech")]
    pub(super) blind: bool,
    /// End blind play, and forget its options
    #[arg(long, help_heading = "Speech", conflicts_with = "blind")]
    pub(super) no_blind: bool,
}

impl Args {
    pub(super) fn robot(&self) -> RobotWish {
        match self.robot_speed {
            Some(speed) => RobotWish::At(speed),
            None if self.no_robot => RobotWish::Off,
            None => RobotWish::AsItIs,
        }
    }

    pub(super) fn diversion(&self) -> Option<Diversion> {
        let puzzles = self.puzzles.clone().map(|theme| puzzles::Wish {
            rating: self.rating,
            own: theme
                .as_ref()
                .is_some_and(|it| it.eq_ignore_ascii_case("own")),
            theme,
        });
        let analysis = self.analyse.map(|id| Diversion::Analyse(id, None));
        (puzzles.map(Diversion::Puzzles).or(analysis)).or(self.act_out.map(Diversion::ActOut))
    }

    pub(super) fn wishes(&self) -> Wishes {
        let fen = self.fen.clone().map(|position| Start::Fen(*position));
        Wishes {
            against: self.against,
            colour: self.colour,
            level: self.level,
            usual_level: self.engines.level(),
            start: fen.or(self.chess960.map(Start::Chess960)),
            rules: HouseRules {
                careful: self.careful,
                touch_move: self.touch_move,
                no_takebacks: self.no_takebacks,
                ..HouseRules::default()
            },
            clock: self
                .clock
                .clone()
                .map(|clock| clock.pressed_by_hand(self.press)),
            coach: self.coach.clone(),
            new: self.new,
        }
    }
}

fn level(text: &str) -> Result<Level, String> {
    let level = text.parse().ok().and_then(Level::new);
    level.ok_or_else(|| format!("levels run from 1 to {}", Level::STRONGEST.number()))
}

fn position(text: &str) -> Result<Box<Chess>, adoube_sense::FenError> {
    adoube_sense::parse_fen(text)
        .and_then(adoube_sense::still_playable)
        .map(Box::new)
}

fn chess960(text: &str) -> Result<u16, String> {
    let number = text.parse().ok().filter(|number| *number <= LAST_CHESS960);
    number.ok_or_else(|| format!("Chess960 positions are numbered from 0 to {LAST_CHESS960}"))
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let address = match text.split_once(':') {
        Some((name, port)) if name.eq_ignore_ascii_case("localhost") => port
            .parse()
            .ok()
            .map(|port| (Ipv4Addr::LOCALHOST, port).into()),
        _ => text.parse().ok(),
    };
    address.ok_or_else(|| {
        format!(
            "give an IP address and a port, such as {}",
            server::DEFAULT_ADDRESS
        )
    })
}
