//! The LEDs show what is wanted.

use adoube_sim::Rig;
use adoube_wire::Rgb;

use crate::boards::preset;
use crate::pair::Pair;

#[test]
fn lights_reach_their_squares_and_are_sent_only_when_they_change() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let colours = pair.show_anything();
    pair.wait(0);
    assert_eq!(pair.board.leds(), colours);
    pair.host.show(pair.now_ms, &colours);
    assert_eq!(pair.host.take_bytes(), []);
}

#[test]
fn one_colour_leds_are_on_for_anything_but_black() {
    let mut pair = Pair::connected(
        Rig {
            one_colour: true,
            ..Rig::default()
        },
        1,
    );
    let mut colours = [Rgb::BLACK; 64];
    colours[9..11].copy_from_slice(&[Rgb::new(0, 0, 1), Rgb::new(200, 0, 0)]);
    pair.host.show(pair.now_ms, &colours);
    pair.wait(0);
    let leds = pair.board.leds();
    assert_eq!(
        leds.map(|led| led == Rgb::BLACK),
        colours.map(|it| it == Rgb::BLACK)
    );
    assert_eq!(leds[9], leds[10]);
}

#[test]
fn leds_are_lit_by_number_across_strips_and_within_the_current_limit() {
    let mut pair = Pair::wired(preset("deep-blue-and-gold"));
    let mut colours = vec![Rgb::BLACK; 25];
    colours[23..].copy_from_slice(&[Rgb::new(1, 2, 3), Rgb::new(4, 5, 6)]);
    pair.host.show_leds(pair.now_ms, &colours);
    pair.wait(50);
    colours.resize(192, Rgb::BLACK);
    assert_eq!(pair.board.strip(), colours);

    pair.host.show_leds(pair.now_ms, &[Rgb::WHITE; 500]);
    pair.wait(50);
    // 1 mA each, and 60 mA times 66/255, make 3174 of the 3200 mA allowed.
    assert_eq!(pair.board.strip(), [Rgb::new(66, 66, 66); 192]);
}

#[test]
fn a_chip_that_led_frames_make_deaf_misses_no_byte() {
    for latency_ms in [None, Some(1), Some(16)] {
        let mut pair = Pair::wired(preset("deep-blue-and-gold"));
        pair.latency_ms = latency_ms;
        let mut colours = [Rgb::BLACK; 64];
        for _ in 0..200 {
            colours = pair.show_anything();
            let wait_ms = pair.rng.u64(..40);
            pair.wait(wait_ms);
        }
        pair.wait(500);
        assert_eq!(
            pair.board.strip(),
            pair.host.board().strip_colours(&colours)
        );
        assert_eq!(pair.board.unheard_bytes(), 0);
    }
}

#[test]
fn such_a_chip_would_miss_the_bytes_of_a_host_that_did_not_wait() {
    let mut pair = Pair::wired(preset("deep-blue-and-gold"));
    pair.host.show_leds(pair.now_ms, &[Rgb::WHITE]);
    let mut bytes = pair.host.take_bytes();
    bytes.extend([0; 5]);
    pair.board.receive(pair.now_ms, &bytes);
    assert_eq!(pair.board.unheard_bytes(), 5);
}
