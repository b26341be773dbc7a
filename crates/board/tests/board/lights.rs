//! From the colours of squares to those of LEDs.

use adoube_board::Board;
use adoube_wire::Rgb;
use shakmaty::Square;

use crate::{altered, examples, preset};

fn current_ma(leds: &[Rgb]) -> f64 {
    let lit = |led: &Rgb| f64::from(led.red) + f64::from(led.green) + f64::from(led.blue);
    leds.iter().map(|led| 1.0 + 20.0 * lit(led) / 255.0).sum()
}

#[test]
fn a_square_lights_its_own_leds_and_no_others() {
    let dim = Rgb::new(0, 0, 9);
    let mut colours = [Rgb::BLACK; 64];
    colours[Square::B1.to_usize()] = dim;

    for (has_colour, lit) in [(true, dim), (false, Rgb::WHITE)] {
        let keys = "leds_per_square = 2\nspare_at_start = 4\nspare_between_squares = 1";
        let text = format!("{}{keys}\ncolour = {has_colour}", examples()[0]);
        let mut expected = vec![Rgb::BLACK; 4 + 2 * 64 + 7 * 8];
        expected[7..9].fill(lit);
        assert_eq!(
            Board::parse(&text).unwrap().strip_colours(&colours),
            expected
        );
    }
}

#[test]
fn a_board_without_lights_has_no_picture() {
    let board = preset("chess-automated").board();
    assert_eq!(board.strip_colours(&[Rgb::WHITE; 64]), []);
    assert!(!board.has_colour());
}

#[test]
fn full_white_is_dimmed_to_just_under_the_limit() {
    assert!(current_ma(&[Rgb::WHITE; 192]) > 11_000.0);
    let leds = preset("deep-blue-and-gold")
        .board()
        .strip_colours(&[Rgb::WHITE; 64]);
    assert_eq!(leds, [Rgb::new(66, 66, 66); 192]);
    assert!((3_150.0..=3_200.0).contains(&current_ma(&leds)));
}

#[test]
fn dimming_keeps_the_hue() {
    let leds = preset("pico-matrix")
        .board()
        .strip_colours(&[Rgb::new(240, 120, 0); 64]);
    assert_eq!(leds, [Rgb::new(44, 22, 0); 64]);
}

#[test]
fn no_picture_draws_more_than_the_limit() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let limit_ma = random.u16(250..8_000);
        let board = altered("deep-blue-and-gold", |layout| {
            let lights = layout.lights.as_mut().unwrap();
            (lights.max_current_ma, lights.has_colour) = (limit_ma, random.bool());
        });
        let colours = [(); 64].map(|()| Rgb::new(random.u8(..), random.u8(..), random.u8(..)));
        let drawn_ma = current_ma(&board.unwrap().strip_colours(&colours));
        assert!(
            drawn_ma <= f64::from(limit_ma) + 1e-6,
            "{drawn_ma} of {limit_ma}"
        );
    }
}
