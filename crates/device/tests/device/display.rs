//! The character display, on either bus.

use adoube_wire::*;

use crate::bench::*;
use crate::hd44780::Hd44780;

const BUSES: [DisplayBus; 2] = [
    DisplayBus::Direct {
        rs: Pin(30),
        enable: Pin(31),
        data: [Pin(32), Pin(33), Pin(34), Pin(35)],
    },
    DisplayBus::Backpack {
        sda: Pin(30),
        scl: Pin(31),
        address: 0x27,
    },
];

fn bench(bus: DisplayBus, columns: u8, rows: u8) -> Bench {
    let mut config = Config::new(REGISTERS);
    config.panel.display = Some(Display { bus, columns, rows });
    Bench::new(&config)
}

fn write(bench: &mut Bench, lines: &[&str]) {
    for (row, line) in (0..).zip(lines) {
        bench.order(Command::Display(Text::new(row, line)));
    }
}

fn replay(bench: &Bench, bus: DisplayBus, mut display: Hd44780) -> Hd44780 {
    let edges = &bench.circuit.edges;
    match bus {
        DisplayBus::Direct { rs, enable, data } => display.replay_direct(edges, rs, enable, data),
        DisplayBus::Backpack { sda, scl, address } => {
            display.replay_backpack(edges, sda, scl, address);
        }
    }
    display
}

#[test]
fn it_starts_from_any_state_and_pads_or_cuts_its_lines() {
    for bus in BUSES {
        let mut bench = bench(bus, 16, 2);
        write(&mut bench, &["Café\\", "Put the knight on f3 again"]);
        assert_eq!(bench.quiet_ms(), Some(0));
        bench.wait_ms(350);
        assert_ne!(bench.quiet_ms(), Some(0));
        for display in [Hd44780::just_powered(), Hd44780::interrupted()] {
            let rows = replay(&bench, bus, display).rows(16, 2);
            assert_eq!(rows, ["Caf??           ", "Put the knight o"]);
        }
        bench.expect_refusal(Command::Display(Text::new(2, "")), Refusal::OutOfRange);
    }
}

#[test]
fn text_that_changes_while_it_is_written_ends_up_right() {
    for bus in BUSES {
        let mut bench = bench(bus, 20, 4);
        bench.wait_ms(200);
        write(&mut bench, &["xxxxxxxxxxxxxxxxxxxx"; 4]);
        bench.wait_ms(130);
        write(&mut bench, &["one", "two", "three", "all twenty are used."]);
        bench.wait_ms(420);
        let rows = replay(&bench, bus, Hd44780::just_powered()).rows(20, 4);
        let rows: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
        assert_eq!(rows, ["one", "two", "three", "all twenty are used."]);
    }
}

#[test]
fn writing_delays_no_scan() {
    for bus in BUSES {
        let mut bench = bench(bus, 20, 4);
        write(&mut bench, &["Your move"; 4]);
        bench.wait_ms(600);
        let scans = bench.circuit.pulses_us(LATCH);
        assert!(scans.windows(2).all(|pair| pair[1].0 - pair[0].0 < 4_500));
    }
}
