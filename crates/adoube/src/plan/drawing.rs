//! One plan as an SVG: the pieces to scale, the room that each drag sweeps, and a numbered key.

use std::fmt::{self, Display, Formatter};

use adoube_motion::{Errand, Error, Layout, Table, Vec2};
use shakmaty::{File, Piece, Rank, Square};

use super::script::Act;
use super::story::{Beat, Kind, beats, name};

const PIECES: &str = include_str!("../../page/art/pieces.svg");
const STYLE: &str = include_str!("drawing.css");

// Lengths are the drawing's own, so that words have one size whatever the board's.
const SQUARE: f32 = 50.0;
const WIDTH: f32 = 660.0;
const MARGIN: f32 = 30.0;
/// The top left corner of a8.
const CORNER: Vec2 = Vec2::new(130.0, 80.0);
const KEY_TOP: f32 = CORNER.y + 8.0 * SQUARE + 40.0;
const KEY_LINE: f32 = 19.0;
const BADGE_RADIUS: f32 = 7.0;
const ARROW_LENGTH: f32 = 8.0;
/// Pixels to each of those lengths.
const ZOOM: f32 = 1.5;
/// With more drags than this, the room that they sweep would hide the board.
const MOST_SWEPT: usize = 10;

/// A plan, ready to be written.
pub struct Drawing<'a> {
    table: &'a Table,
    layout: &'a Layout,
    act: &'a Act,
    beats: Vec<Beat<'a>>,
}

impl<'a> Drawing<'a> {
    pub fn new(table: &'a Table, act: &'a Act) -> Result<Self, Error> {
        Ok(Self {
            beats: beats(table, &act.plan)?,
            layout: table.layout(),
            table,
            act,
        })
    }

    fn heading(&self, f: &mut Formatter) -> fmt::Result {
        let (sizes, plan) = (self.layout.sizes(), &self.act.plan);
        let title = self.act.name.replacen("the ", "The ", 1);
        let drags = match plan.drags.len() {
            1 => "1 drag".into(),
            count => format!("{count} drags"),
        };
        let widest_mm = sizes.widest_mm();
        writeln!(
            f,
            r#"<title>{title}: {drags}</title>
<rect class="paper" width="100%" height="100%"/>
<text class="title" x="{MARGIN}" y="38">{title}</text>
<text class="quiet" x="{MARGIN}" y="57">{drags} in {:.1} s · bases up to {widest_mm} mm on {} mm squares · dots: the magnet alone</text>"#,
            plan.seconds, sizes.square_mm
        )
    }

    fn board(&self, f: &mut Formatter) -> fmt::Result {
        let sizes = self.layout.sizes();
        let [left, right] = (sizes.parking_mm).map(|mm| self.length(mm).min(2.0 * SQUARE));
        let side = 8.0 * SQUARE;
        let reach = Vec2::new(left + side + right, side);
        rectangle(f, "reach", CORNER - Vec2::X * left, reach)?;
        for square in Square::ALL {
            let class = if square.is_light() { "light" } else { "dark" };
            let corner = self.point(self.layout.centre(square)) - SQUARE / 2.0;
            rectangle(f, class, corner, Vec2::splat(SQUARE))?;
        }
        let radius = self.length(sizes.widest_mm()) / 2.0;
        for slot in self.layout.slots_mm() {
            circle(f, "slot", self.point(slot), radius)?;
        }
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let at = self.point(self.layout.centre(Square::from_coords(file, rank)));
            text(f, "axis", at.with_y(CORNER.y + side + 14.0), file)?;
            text(
                f,
                "axis",
                Vec2::new(CORNER.x - left - 10.0, at.y + 3.0),
                rank,
            )?;
        }
        Ok(())
    }

    fn pieces(&self, f: &mut Formatter) -> fmt::Result {
        for man in self.table.men() {
            let Some(at) = man.at.map(|at| self.point(at)) else {
                continue;
            };
            circle(f, "base", at, self.base(man.piece) / 2.0)?;
            // The art is 100 across. Narrow bases are drawn with figures that can still be seen.
            let size = self.base(man.piece).max(0.6 * SQUARE) * 0.92;
            let Vec2 { x, y } = at - size * Vec2::new(0.5, 0.54);
            let id = name(man.piece).to_lowercase().replace(' ', "-");
            let placing = format!("translate({x:.1} {y:.1}) scale({:.3})", size / 100.0);
            writeln!(f, r##"<use href="#{id}" transform="{placing}"/>"##)?;
        }
        Ok(())
    }

    fn swept_room(&self, f: &mut Formatter) -> fmt::Result {
        let beats = self.beats.iter().filter(|beat| beat.kind != Kind::Back);
        for beat in beats.filter(|_| self.beats.len() <= MOST_SWEPT) {
            let (class, points) = (class(beat.kind), self.points(beat.path));
            let width = self.base(beat.piece);
            writeln!(
                f,
                r#"<polyline class="swept {class}" stroke-width="{width:.1}" points="{points}"/>"#
            )?;
        }
        Ok(())
    }

    fn drags(&self, f: &mut Formatter) -> fmt::Result {
        let mut magnet = self.table.magnet();
        circle(f, "magnet", self.point(magnet), 3.0)?;
        for beat in &self.beats {
            let [.., before, end] = beat.path[..] else {
                continue;
            };
            let travel = self.points(&[magnet, beat.path[0]]);
            writeln!(f, r#"<polyline class="travel" points="{travel}"/>"#)?;
            magnet = end;
            if beat.kind == Kind::Back {
                continue;
            }
            let (class, points, tip) = (class(beat.kind), self.points(beat.path), self.point(end));
            circle(f, &format!("end {class}"), tip, self.base(beat.piece) / 2.0)?;
            writeln!(f, r#"<polyline class="drag halo" points="{points}"/>"#)?;
            writeln!(f, r#"<polyline class="drag {class}" points="{points}"/>"#)?;
            let along = (tip - self.point(before)).normalize_or_zero() * ARROW_LENGTH;
            let corners = [
                0.3 * along,
                0.45 * along.perp() - 0.7 * along,
                -0.45 * along.perp() - 0.7 * along,
            ];
            let head = list(corners.map(|corner| tip + corner));
            writeln!(f, r#"<polygon class="head {class}" points="{head}"/>"#)?;
        }
        Ok(())
    }

    /// Numbers each drag on the rim of its piece, as far as can be from paths and other numbers.
    fn badges(&self, f: &mut Formatter) -> fmt::Result {
        let points = self.beats.iter().flat_map(|beat| beat.path);
        let mut taken: Vec<Vec2> = points.map(|&at| self.point(at)).collect();
        for (number, beat) in (1..).zip(&self.beats) {
            let (start, radius) = (self.point(beat.path[0]), self.base(beat.piece) / 2.0);
            let heading = (self.point(beat.path[1]) - start).normalize_or_zero();
            let rim = (2..=6_u8).map(|eighth| {
                let turn = Vec2::from_angle(f32::from(eighth) * std::f32::consts::FRAC_PI_4);
                start + turn.rotate(heading) * radius
            });
            let room = |at: &Vec2| taken.iter().map(|it| it.distance(*at) as u32).min();
            let at = rim.max_by_key(room).unwrap_or(start);
            taken.push(at);
            badge(f, beat.kind, at, number)?;
        }
        Ok(())
    }

    /// The lines of the key, each with its drag's number and kind unless a hand does it.
    fn key(&self) -> Vec<(Option<(usize, Kind)>, String)> {
        let by_hand = |errands: &[Errand], deed: &str| {
            let line = |it: &Errand| format!("By hand: {} {deed} {}", name(it.piece), it.square);
            errands
                .iter()
                .map(|it| (None, line(it)))
                .collect::<Vec<_>>()
        };
        let drags = (1..).zip(&self.beats);
        let drags = drags.map(|(number, beat)| (Some((number, beat.kind)), beat.words.clone()));
        let take_off = by_hand(&self.act.plan.take_off, "off").into_iter();
        (take_off
            .chain(drags)
            .chain(by_hand(&self.act.plan.bring, "onto")))
        .collect()
    }

    fn length(&self, mm: f32) -> f32 {
        mm * SQUARE / self.layout.sizes().square_mm
    }

    fn base(&self, piece: Piece) -> f32 {
        self.length(self.layout.sizes().base_mm[piece.role])
    }

    fn point(&self, at_mm: Vec2) -> Vec2 {
        CORNER + Vec2::new(self.length(at_mm.x), 8.0 * SQUARE - self.length(at_mm.y))
    }

    fn points(&self, path_mm: &[Vec2]) -> String {
        list(path_mm.iter().map(|&at| self.point(at)))
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let key = self.key();
        let rows = key.len().div_ceil(2).max(1);
        let height = KEY_TOP + rows as f32 * KEY_LINE + 6.0;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {WIDTH} {height}" width="{}" height="{}">"#,
            ZOOM * WIDTH,
            ZOOM * height
        )?;
        self.heading(f)?;
        writeln!(f, "<style>\n{STYLE}</style>\n{PIECES}")?;
        self.board(f)?;
        self.swept_room(f)?;
        self.pieces(f)?;
        self.drags(f)?;
        self.badges(f)?;
        for (index, (drag, words)) in key.iter().enumerate() {
            let x = MARGIN + BADGE_RADIUS + (index / rows) as f32 * (WIDTH / 2.0 - MARGIN);
            let at = Vec2::new(x, KEY_TOP + (index % rows) as f32 * KEY_LINE);
            if let Some((number, kind)) = *drag {
                badge(f, kind, at, number)?;
            }
            text(f, "key", at + Vec2::new(13.0, 4.0), words)?;
        }
        writeln!(f, "</svg>")
    }
}

fn class(kind: Kind) -> &'static str {
    match kind {
        Kind::Move => "move",
        Kind::Park => "park",
        Kind::Aside => "aside",
        Kind::Back => "back",
    }
}

fn list(points: impl IntoIterator<Item = Vec2>) -> String {
    let pairs = (points.into_iter()).map(|Vec2 { x, y }| format!("{x:.1},{y:.1}"));
    pairs.collect::<Vec<_>>().join(" ")
}

fn badge(f: &mut Formatter, kind: Kind, at: Vec2, number: usize) -> fmt::Result {
    circle(f, &format!("badge {}", class(kind)), at, BADGE_RADIUS)?;
    text(f, "number", at + 3.0 * Vec2::Y, number)
}

fn rectangle(f: &mut Formatter, class: &str, Vec2 { x, y }: Vec2, size: Vec2) -> fmt::Result {
    let size = format!(r#"width="{:.1}" height="{:.1}""#, size.x, size.y);
    writeln!(f, r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" {size}/>"#)
}

fn circle(f: &mut Formatter, class: &str, Vec2 { x, y }: Vec2, radius: f32) -> fmt::Result {
    writeln!(
        f,
        r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#
    )
}

/// Only the program's own words are drawn, so there is nothing to escape.
fn text(f: &mut Formatter, class: &str, Vec2 { x, y }: Vec2, words: impl Display) -> fmt::Result {
    writeln!(
        f,
        r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{words}</text>"#
    )
}
