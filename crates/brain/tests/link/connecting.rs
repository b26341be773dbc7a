//! The link outlasts bad cables, resets and sleep.

use adoube_brain::{Link, LinkEvent, LinkFault};
use adoube_sense::Reading;
use adoube_sim::{Rig, Sensing, VirtualBoard};
use adoube_wire::{ChipKind, Refusal, Rgb};
use shakmaty::Square::*;
use shakmaty::{Board, Chess, Position};

use crate::boards::{SENSINGS, preset, rig, start_but};
use crate::pair::Pair;

#[test]
fn a_pulled_cable_is_noticed_and_everything_catches_up_afterwards() {
    // Pulled altogether, and with only the wire to the chip broken.
    for spoilt_percent in [[100, 100], [100, 0]] {
        let mut pair = Pair::connected(Rig::default(), 1);
        pair.spoilt_percent = spoilt_percent;
        let colours = pair.show_anything();
        pair.wait(3_000);
        assert_eq!(pair.events(), [LinkEvent::Lost]);

        pair.carry_piece(G1, F3);
        pair.wait(10_000);
        pair.spoilt_percent = [0, 0];
        pair.wait(100);
        assert_eq!(pair.host.poll_event(), Some(LinkEvent::Connected));
        assert_eq!(pair.readings(), [start_but([G1, F3])]);
        assert_eq!(pair.board.leds(), colours);
    }
}

#[test]
fn a_restarted_chip_is_set_up_again() {
    let mut pair = Pair::connected(Rig::default(), 1);
    pair.board = VirtualBoard::new(pair.now_ms, &Board::new(), Rig::default(), 1);
    let colours = pair.show_anything();
    pair.wait(0);
    assert_eq!(pair.events()[..2], [LinkEvent::Lost, LinkEvent::Connected]);
    assert_eq!(pair.board.leds(), colours);
}

#[test]
fn a_new_host_takes_over_a_running_chip() {
    let mut pair = Pair::connected(Rig::default(), 1);
    pair.show_anything();
    pair.wait(0);
    pair.host = Link::new(pair.board.description());
    pair.wait(0);
    assert_eq!(pair.events()[0], LinkEvent::Connected);
    assert_eq!(pair.board.leds(), [Rgb::BLACK; 64]);
}

#[test]
fn a_chip_that_cannot_do_the_job_is_explained_until_it_is_replaced() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let with_tags = rig(Sensing::Identity, false);
    pair.host = Link::new(VirtualBoard::new(0, &Board::new(), with_tags.clone(), 1).description());
    pair.wait(5_000);
    assert_eq!(
        pair.host.fault(),
        Some(LinkFault::Refused(Refusal::NoTagReader))
    );
    assert_eq!(pair.events(), []);

    let version_99 = [0, 8, 99, 67, 1, 59, 128, 131, 25, 0];
    pair.host.receive(pair.now_ms, &version_99);
    assert_eq!(pair.host.fault(), Some(LinkFault::Version(99)));

    pair.board.set_rig(pair.now_ms, with_tags);
    pair.wait(1_000);
    assert_eq!(
        (pair.host.poll_event(), pair.host.fault()),
        (Some(LinkEvent::Connected), None)
    );
    assert_eq!(pair.readings(), [Reading::Pieces(Board::new())]);
}

#[test]
fn rest_and_sleep_cost_little() {
    let mut pair = Pair::connected(Rig::default(), 1);
    pair.wait(60_000);
    assert!(pair.wakings < 5 * 60, "{}", pair.wakings);

    pair.carry_piece(E2, E4);
    pair.now_ms += 30 * 24 * 60 * 60 * 1_000;
    pair.board.advance(pair.now_ms);
    let bytes = pair.board.take_bytes();
    assert!(bytes.len() < 4_096, "{}", bytes.len());
    pair.host.receive(pair.now_ms, &bytes);
    pair.wait(5_000);
    assert_eq!(pair.readings(), [start_but([E2]), start_but([E2, E4])]);
}

#[test]
fn games_cross_a_cable_that_spoils_one_byte_in_a_hundred() {
    for (seed, sensing) in (0..9).zip(SENSINGS.into_iter().cycle()) {
        let mut pair = Pair::connected(rig(sensing, true), seed);
        pair.spoilt_percent = [1, 1];
        let mut position = Chess::new();
        for _ in 0..60 {
            let Some(chosen) = pair.rng.choice(position.legal_moves()) else {
                break;
            };
            position.play_unchecked(chosen);
            pair.board.arrange(pair.now_ms, position.board());
            let colours = pair.show_anything();
            pair.wait(5_000);

            assert_eq!(pair.board.leds(), colours, "seed {seed}");
            let readings = pair.readings();
            let expected = match sensing {
                Sensing::Occupancy => vec![Reading::Occupancy(position.board().occupied())],
                Sensing::Identity => vec![Reading::Pieces(position.board().clone())],
                Sensing::Keys if chosen.is_castle() => continue,
                Sensing::Keys => [chosen.from().unwrap(), chosen.to()]
                    .map(Reading::Press)
                    .into(),
            };
            assert!(readings.ends_with(&expected), "seed {seed}: {readings:?}");
        }
    }
}

#[test]
fn a_chip_of_another_kind_is_named() {
    let mut pair = Pair::wired(preset("pico-matrix"));
    pair.host = Link::new(preset("chess-automated"));
    pair.wait(100);
    assert!(matches!(
        pair.host.fault(),
        Some(LinkFault::OtherChip { .. })
    ));
    assert_eq!(pair.host.abilities().unwrap().chip, ChipKind::Pico);
    assert_eq!(pair.host.report(), None);
}

#[test]
fn only_a_silent_mega_is_left_alone_for_its_bootloader_to_end() {
    for (name, expected_ms) in [("deep-blue-and-gold", 8_100), ("pico-matrix", 100)] {
        let mut link = Link::new(preset(name));
        let mut sends_ms = Vec::new();
        while let Some(now_ms) = link.deadline_ms().filter(|&ms| ms < 30_000) {
            link.handle_timeout(now_ms);
            sends_ms.extend(link.take_bytes().first().map(|_| now_ms));
        }
        let gaps_ms = sends_ms
            .array_windows()
            .map(|[from_ms, to_ms]| to_ms - from_ms);
        assert_eq!(gaps_ms.max(), Some(expected_ms), "{name}");
    }
}
