//! From millimetres to steps.

use adoube_board::{Board, Gantry};
use adoube_wire::{Home, MAX_SPEED, Point};

use crate::{examples, preset};

/// 40 steps a millimetre, 480 by 400 mm, at 100 mm/s or 40 with a piece.
fn corexy() -> Gantry {
    *Board::parse(examples()[2]).unwrap().gantry().unwrap()
}

#[test]
fn a_place_becomes_the_nearest_step() {
    assert_eq!(corexy().point(10.0, 0.02), Ok(Point::new(400, 1)));
    assert_eq!(corexy().point(480.0, 400.0), Ok(corexy().travel()));
    assert_eq!(corexy().millimetres(Point::new(400, 20)), [10.0, 0.5]);

    // One turn of the pinion is 400 half steps.
    let racks = *preset("chess-automated").board().gantry().unwrap();
    assert_eq!(racks.point(62.832, 400.0), Ok(Point::new(400, 2_546)));
}

#[test]
fn a_place_beyond_the_travel_is_refused() {
    for (x_mm, y_mm) in [
        (-0.1, 0.0),
        (0.0, 400.1),
        (f32::NAN, 0.0),
        (0.0, f32::INFINITY),
    ] {
        assert!(corexy().point(x_mm, y_mm).is_err(), "{x_mm},{y_mm}");
    }
    assert_eq!(
        corexy().point(500.0, 2.5).unwrap_err().to_string(),
        "500,2.5 is outside the gantry's travel of 480 by 400 mm"
    );
}

#[test]
fn the_carriage_keeps_its_speed_in_every_direction() {
    let from = Point::new(4_000, 4_000);
    let rates = |gantry: Gantry, x, y, dragging| {
        let line = gantry.line(from, Point::new(x, y), dragging);
        (line.speed, line.acceleration)
    };
    assert_eq!(rates(corexy(), 0, 4_000, false), (4_000, 8_000));
    assert_eq!(rates(corexy(), 4_000, 0, true), (1_600, 8_000));
    // On a diagonal one motor does all the work, √2 times as fast.
    assert_eq!(rates(corexy(), 0, 0, false), (5_657, 11_314));

    let mut flat_out = corexy();
    flat_out.speed_mm_s = 200;
    assert_eq!(rates(flat_out, 0, 0, false).0, MAX_SPEED);
    assert_eq!(rates(corexy(), from.x, from.y, false), (1, 1));
}

#[test]
fn homing_has_time_for_the_whole_way() {
    // Both axes and their backing off are 892 mm, or 35.68 s at 25 mm/s.
    let home = Home {
        speed: 1_000,
        timeout_ms: 53_520 + 1_100,
        back_off_steps: 120,
    };
    assert_eq!(corexy().home(), home);
}
