//! What scrambled and broken wiring looks like from the host.

use adoube_brain::Link;
use adoube_sim::{WiringFault, scrambled};
use adoube_wire::{Pin, Rgb, Sensors};

use crate::boards::{preset, start_but};
use crate::pair::Pair;

/// The closed switches in the latest report, with sensor 0 as the lowest bit.
fn closed(pair: &Pair) -> u64 {
    let Sensors::Switches(switches) = pair.host.report().unwrap().sensors else {
        panic!("this board has switches");
    };
    switches
        .iter()
        .zip(0..)
        .map(|(is_closed, sensor)| u64::from(is_closed) << sensor)
        .sum()
}

#[test]
fn a_scrambled_board_makes_sense_only_to_a_host_that_knows_its_wiring() {
    let usual = preset("pico-matrix");
    assert_eq!(scrambled(&usual, 1), scrambled(&usual, 1));
    assert_ne!(scrambled(&usual, 1), scrambled(&usual, 2));
    let mut pair = Pair::wired(scrambled(&usual, 1));
    let mut colours = [Rgb::BLACK; 64];
    colours[..8].fill(Rgb::new(9, 9, 9));
    for (description, is_right) in [(usual, false), (pair.board.description(), true)] {
        pair.host = Link::new(description);
        pair.host.show(pair.now_ms, &colours);
        pair.wait(100);
        pair.host.poll_event();
        assert_eq!(pair.readings() == [start_but([])], is_right);
        assert_eq!(pair.board.leds() == colours, is_right);
    }
}

#[test]
fn each_fault_in_the_sensors_wiring_has_its_own_look() {
    let cut = |pin| WiringFault::CutWire(Pin(pin));
    for (name, fault, expected) in [
        ("deep-blue-and-gold", cut(22), 0),        // latch
        ("deep-blue-and-gold", cut(23), u64::MAX), // clock: a1 over and over
        ("deep-blue-and-gold", cut(24), 0),        // data
        (
            "deep-blue-and-gold",
            WiringFault::DeadRegister(7),
            0x00ff_0000_0000_ffff,
        ),
        ("deep-blue-and-gold", WiringFault::DeadRegister(1), 0xff),
        ("pico-matrix", cut(1), 0xffff_0000_0000_00ff), // row
        ("pico-matrix", cut(8), 0xfefe_0000_0000_fefe), // column
    ] {
        let mut pair = Pair::wired(preset(name));
        for (faults, expected) in [(&[fault][..], expected), (&[], 0xffff_0000_0000_ffff)] {
            pair.board.set_wiring_faults(pair.now_ms, faults);
            pair.wait(50);
            assert_eq!(closed(&pair), expected, "{faults:?}");
        }
    }
}

#[test]
fn a_break_darkens_the_rest_of_its_own_strip() {
    let mut pair = Pair::wired(preset("deep-blue-and-gold"));
    let faults = [WiringFault::DeadLed(30), WiringFault::CutWire(Pin(37))];
    pair.board.set_wiring_faults(pair.now_ms, &faults);
    pair.host.show_leds(pair.now_ms, &[Rgb::WHITE; 192]);
    pair.wait(50);
    let dark = (0..192).filter(|&led| pair.board.strip()[led] == Rgb::BLACK);
    assert_eq!(
        Vec::from_iter(dark),
        Vec::from_iter((30..48).chain(168..192))
    );
}

#[test]
fn the_scan_rate_is_reported() {
    let mut pair = Pair::wired(preset("pico-matrix"));
    pair.wait(3_000);
    let rate = pair.host.report().unwrap().scan_rate;
    assert_eq!((rate.per_second, rate.longest_gap_ms), (250, 4));
}
