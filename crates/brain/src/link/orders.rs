//! What a link can be told to have the board do.

use adoube_wire::{BEEP_HZ, Beep, Command, Rgb, Text};

use super::gantry::Gantry;
use super::{GantryStatus, Link, MotionError};

/// What the board shows. Only changes are sent, all of it is sent again after a reconnection, and
/// a part that the board lacks is ignored.
impl Link {
    /// Lights the squares, a1 to h8.
    ///
    /// On a chip whose LEDs would disturb its motors, they change once the gantry has finished.
    pub fn show(&mut self, now_ms: u64, colours: &[Rgb; 64]) {
        self.wanted.leds = self.board.strip_colours(colours);
        self.ask_next(now_ms);
    }

    /// Lights the LEDs by number instead, within the current limit. Any not given are dark.
    pub fn show_leds(&mut self, now_ms: u64, colours: &[Rgb]) {
        for (number, led) in self.wanted.leds.iter_mut().enumerate() {
            *led = colours.get(number).copied().unwrap_or(Rgb::BLACK);
        }
        self.board.limit_current(&mut self.wanted.leds);
        self.ask_next(now_ms);
    }

    /// Colours the status light.
    pub fn status_light(&mut self, now_ms: u64, colour: Rgb) {
        self.wanted.status = self.wanted.status.map(|_| colour);
        self.ask_next(now_ms);
    }

    /// Writes as much of these lines on the display as fits, and blanks the rest.
    pub fn display(&mut self, now_ms: u64, lines: &[&str]) {
        for text in &mut self.wanted.rows {
            let line = lines.get(usize::from(text.row)).unwrap_or(&"");
            *text = Text::new(text.row, line);
        }
        self.ask_next(now_ms);
    }

    /// Sounds the buzzer, at the nearest pitch that it has. Unlike the rest, a beep is not kept
    /// for a board that is not connected.
    pub fn beep(&mut self, now_ms: u64, hz: u16, ms: u16) {
        if let (Some(connection), Some(_)) =
            (&mut self.connection, self.board.layout().panel.buzzer)
        {
            let hz = hz.clamp(*BEEP_HZ.start(), *BEEP_HZ.end());
            connection.outputs.beep = Some(Beep { hz, ms });
            self.ask_next(now_ms);
        }
    }
}

/// Motion. It is carried out in the order given and never twice. A halt or a lost link drops all
/// that is unfinished, and the gantry must then be homed again.
impl Link {
    /// How the gantry is getting on, if there is one and it has been heard from.
    pub fn motion(&self) -> Option<GantryStatus> {
        self.report()?.motion?;
        Some(self.connection.as_ref()?.gantry.status())
    }

    /// Lets the magnet go and finds the origin.
    pub fn home(&mut self, now_ms: u64) -> Result<(), MotionError> {
        self.drive(now_ms, |gantry, build| {
            gantry.push(Command::Home(build.home()))
        })
    }

    /// Moves the carriage in a straight line, at the speed for dragging a piece or for travelling.
    pub fn line_to(
        &mut self,
        now_ms: u64,
        x_mm: f32,
        y_mm: f32,
        dragging: bool,
    ) -> Result<(), MotionError> {
        self.drive(now_ms, |gantry, build| {
            let line = build.line(gantry.destination(), build.point(x_mm, y_mm)?, dragging);
            gantry.push(Command::Line(line))
        })
    }

    /// Grips or lets go, once the lines before it are done.
    pub fn magnet(&mut self, now_ms: u64, grip: bool) -> Result<(), MotionError> {
        self.drive(now_ms, |gantry, _| gantry.push(Command::Magnet(grip)))
    }

    /// Halts the gantry, ahead of anything that waits. One that is not connected halts by itself.
    pub fn stop(&mut self, now_ms: u64) {
        self.interrupt(now_ms, Gantry::stop);
    }

    /// Ends the halt that [`motion`](Self::motion) shows, if it shows one.
    pub fn clear(&mut self, now_ms: u64) {
        self.interrupt(now_ms, Gantry::clear);
    }

    fn drive(
        &mut self,
        now_ms: u64,
        order: impl FnOnce(&mut Gantry, &adoube_board::Gantry) -> Result<(), MotionError>,
    ) -> Result<(), MotionError> {
        let build = self.board.gantry().ok_or(MotionError::NoGantry)?;
        let connection = self.connection.as_mut().ok_or(MotionError::NotConnected)?;
        order(&mut connection.gantry, build)?;
        self.ask_next(now_ms);
        Ok(())
    }

    fn interrupt(&mut self, now_ms: u64, order: fn(&mut Gantry)) {
        if let (Some(connection), Some(_)) = (&mut self.connection, self.board.gantry()) {
            order(&mut connection.gantry);
            self.ask_next(now_ms);
        }
    }
}
