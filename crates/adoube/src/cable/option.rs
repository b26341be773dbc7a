//! The options that name a board and its ports, and the file that they fall back on.

use std::path::Path;

use adoube_board::{Board, PRESETS, Preset};
use anyhow::{Context, Result, bail};

use crate::data::DataFolder;
use crate::toml_file;

/// The options that choose a board, which several commands share.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct BoardOption {
    /// A board.toml, a preset, PRESET:PORT or "virtual" [default: the file from `adoube setup`]
    #[arg(long, value_name = "BOARD")]
    board: Option<String>,
    /// The board's serial port, such as /dev/ttyACM0 or COM3 [default: the file's, or found]
    #[arg(long)]
    port: Option<String>,
    /// The serial port of its GRBL or Marlin controller [default: the file's]
    #[arg(long, value_name = "PORT")]
    controller_port: Option<String>,
}

impl BoardOption {
    /// The real board that is meant, and its port if one is named. `None` is the virtual board.
    pub fn choose(&self, data: &DataFolder) -> Result<Option<(Board, Option<String>)>> {
        let any_port = self.port.as_ref().or(self.controller_port.as_ref());
        let (board, own_port) = match (self.board.as_deref(), any_port) {
            (Some(_), None) if self.is_virtual() => return Ok(None),
            (Some(_), Some(_)) if self.is_virtual() => bail!("the virtual board has no --port"),
            (Some(name), _) => named_board(name)?,
            (None, _) if data.board_file().exists() => (read_board(&data.board_file())?, None),
            (None, Some(_)) => bail!("--port needs a --board, or run `adoube setup` first"),
            (None, None) => return Ok(None),
        };
        let port = self.port.as_deref().or(own_port).or(board.port());
        let port = port.map(String::from);
        Ok(Some((self.with_controller_port(board)?, port)))
    }

    /// The board, with its controller on the port that the command line names, if it names one.
    pub fn with_controller_port(&self, board: Board) -> Result<Board> {
        let mut layout = board.layout().clone();
        match (&mut layout.controller, &self.controller_port) {
            (_, None) => return Ok(board),
            (None, Some(_)) => bail!("--controller-port needs a board with a [controller]"),
            (Some(controller), port) => controller.port.clone_from(port),
        }
        Ok(Board::new(layout)?)
    }

    /// The same, for commands that would mislead if they fell back on the virtual board.
    pub fn choose_for_bench(&self, data: &DataFolder) -> Result<Option<(Board, Option<String>)>> {
        match self.choose(data)? {
            None if !self.is_virtual() => {
                bail!("no board is set up: run `adoube setup`, or practise with --board virtual")
            }
            choice => Ok(choice),
        }
    }

    /// Whether `--board` was given.
    pub fn is_named(&self) -> bool {
        self.board.is_some()
    }

    /// What `--port` says.
    pub fn port(&self) -> Option<String> {
        self.port.clone()
    }

    /// What `--controller-port` says.
    pub fn controller_port(&self) -> Option<String> {
        self.controller_port.clone()
    }

    /// The preset that `--board` names, if it names one.
    pub fn preset(&self) -> Option<Preset> {
        Some(preset_in(self.board.as_deref()?)?.0)
    }

    /// The file that `--board` names, if it is neither a preset nor the virtual board.
    pub fn file(&self) -> Option<&Path> {
        let is_file = |name: &&str| !self.is_virtual() && preset_in(name).is_none();
        self.board.as_deref().filter(is_file).map(Path::new)
    }

    /// Whether the virtual board was asked for by name.
    pub fn is_virtual(&self) -> bool {
        (self.board.as_deref()).is_some_and(|name| name.eq_ignore_ascii_case("virtual"))
    }
}

/// A preset, with the port after its name, or else a file.
pub fn named_board(name: &str) -> Result<(Board, Option<&str>)> {
    if let Some((preset, port)) = preset_in(name) {
        return Ok((preset.board(), port));
    }
    if !Path::new(name).exists() {
        let presets: Vec<_> = PRESETS.iter().map(|preset| preset.name).collect();
        bail!(
            "there is no file or preset '{name}'; the presets are {}, and there is 'virtual'",
            presets.join(", ")
        );
    }
    Ok((read_board(Path::new(name))?, None))
}

fn preset_in(name: &str) -> Option<(Preset, Option<&str>)> {
    let (kind, port) = name.split_once(':').unwrap_or((name, ""));
    Some((Preset::named(kind)?, Some(port).filter(|it| !it.is_empty())))
}

/// Reads and checks a board file.
pub fn read_board(path: &Path) -> Result<Board> {
    Board::parse(&read_board_text(path)?).with_context(|| path.display().to_string())
}

/// The text of a board file, however an editor has saved it.
pub fn read_board_text(path: &Path) -> Result<String> {
    toml_file::read(path, "board")
}
