//! Buttons, the ready switch, the status light, the buzzer and the display.

use adoube_brain::{Button, LinkEvent};
use adoube_sim::{Control, Rig};
use adoube_wire::{Display, DisplayBus, Pin, Rgb};

use crate::boards::{altered, preset};
use crate::pair::Pair;

/// Moves a switch, which chatters for 20 ms.
fn flick(pair: &mut Pair, control: Control, is_closed: bool) {
    for (is_there, wait_ms) in [(true, 5), (false, 5), (true, 5), (false, 5), (true, 100)] {
        pair.board
            .set_control(pair.now_ms, control, is_closed == is_there);
        pair.wait(wait_ms);
    }
}

#[test]
fn a_bouncing_button_is_pressed_once() {
    for (name, control, button) in [
        ("pico-matrix", Control::Hint, Button::Hint),
        ("pico-matrix", Control::Confirm, Button::Confirm),
        ("chess-automated", Control::Stop, Button::Stop),
    ] {
        let mut pair = Pair::wired(preset(name));
        pair.events();
        for is_closed in [true, false, true, false] {
            flick(&mut pair, control, is_closed);
        }
        assert_eq!(pair.events(), [button; 2].map(LinkEvent::Button));
    }
}

#[test]
fn a_button_that_is_down_on_connecting_is_not_a_press() {
    let mut pair = Pair::wired(preset("pico-matrix"));
    flick(&mut pair, Control::Hint, true);
    pair.events();
    pair.board.restart_chip(pair.now_ms);
    pair.wait(3_000);
    let events = pair.events();
    assert_eq!(events[..2], [LinkEvent::Lost, LinkEvent::Connected]);
    assert!(matches!(events[2..], [LinkEvent::Sensed { .. }]));
}

#[test]
fn the_ready_switch_is_told_on_connecting_and_once_it_has_settled() {
    let mut pair = Pair::wired(preset("deep-blue-and-gold"));
    assert_eq!(
        pair.events()[..2],
        [LinkEvent::Connected, LinkEvent::Ready(false)]
    );
    flick(&mut pair, Control::Ready, true);
    assert_eq!(pair.events(), [LinkEvent::Ready(true)]);

    for (is_closed, wait_ms) in [(false, 10), (true, 500)] {
        pair.board
            .set_control(pair.now_ms, Control::Ready, is_closed);
        pair.wait(wait_ms);
    }
    assert_eq!(pair.events(), []);

    pair.board.restart_chip(pair.now_ms);
    pair.wait(3_000);
    assert_eq!(
        pair.events()[1..3],
        [LinkEvent::Connected, LinkEvent::Ready(true)]
    );
}

#[test]
fn text_reaches_either_kind_of_display_and_outlasts_a_reset_at_any_moment() {
    let direct = altered(preset("deep-blue-and-gold"), |layout| {
        let bus = DisplayBus::Direct {
            rs: Pin(3),
            enable: Pin(4),
            data: [5, 6, 7, 8].map(Pin),
        };
        layout.panel.display = Some(Display {
            bus,
            columns: 20,
            rows: 4,
        });
    });
    let lines = ["White to move", "Knight g1 to f3, or else", "échec"];
    for (board, expected) in [
        (
            preset("pico-matrix"),
            &["White to move", "Knight g1 to f3,"][..],
        ),
        (
            direct,
            &["White to move", "Knight g1 to f3, or", "?chec", ""],
        ),
    ] {
        let mut pair = Pair::wired(board);
        for wait_ms in [500, 0, 20, 45] {
            pair.host
                .display(pair.now_ms, &["Something", "else", "was", "here"]);
            pair.wait(wait_ms);
            pair.board.restart_chip(pair.now_ms);
            pair.host.display(pair.now_ms, &lines);
            pair.wait(1_000);
            assert_eq!(pair.board.display(), expected);
        }
        pair.host.display(pair.now_ms, &lines);
        assert_eq!(pair.host.take_bytes(), []);
    }
}

#[test]
fn the_status_light_comes_back_after_a_reset() {
    let magenta = Rgb::new(255, 0, 255);
    let mut pair = Pair::wired(preset("chess-automated"));
    pair.host.status_light(pair.now_ms, magenta);
    pair.wait(20);
    assert_eq!(pair.board.status_light(), Some(magenta));
    pair.board.restart_chip(pair.now_ms);
    assert_eq!(pair.board.status_light(), Some(Rgb::BLACK));
    pair.wait(3_000);
    assert_eq!(pair.board.status_light(), Some(magenta));
}

#[test]
fn a_beep_has_its_pitch_and_length() {
    let mut pair = Pair::wired(preset("pico-matrix"));
    for (asked_hz, hz) in [(440, 440), (u16::MAX, 5_000)] {
        pair.host.beep(pair.now_ms, asked_hz, 200);
        pair.wait(500);
        let beep = pair.board.last_beep().unwrap();
        assert!(
            beep.hz.abs_diff(hz) <= hz / 50 && beep.ms.abs_diff(200) <= 3,
            "{beep:?}"
        );
    }
}

#[test]
fn parts_that_a_board_lacks_are_ignored() {
    let mut pair = Pair::connected(Rig::default(), 1);
    pair.host.beep(pair.now_ms, 440, 200);
    pair.host.status_light(pair.now_ms, Rgb::WHITE);
    pair.host.display(pair.now_ms, &["Hello"]);
    pair.host.stop(pair.now_ms);
    assert_eq!((pair.host.take_bytes(), pair.host.motion()), (vec![], None));
}
