//! Reading the switches, and reporting them.

use adoube_wire::*;

use crate::bench::*;

fn switches(closed: u64) -> Sensors {
    Sensors::Switches(Switches::from_fn(|sensor| closed >> sensor & 1 == 1))
}

#[test]
fn every_scanner_numbers_its_sensors_as_the_wire_says() {
    for closed in [Level::Low, Level::High] {
        let [latch, clock, data] = [2, 3, 4].map(Pin);
        let chain = |register| Scanner::ShiftRegisters {
            register,
            latch,
            clock,
            data,
            closed,
        };
        let pins = |first| std::array::from_fn(|index| Pin(first + index as u8));
        let matrix = Scanner::Matrix {
            rows: pins(2),
            columns: pins(10),
            closed,
        };
        for scanner in [chain(Register::Cd4021), chain(Register::Hc165), matrix] {
            let mut bench = Bench::new(&Config::new(scanner));
            for pattern in [1, 1 << 63, 0x0123_4567_89ab_cdef, u64::MAX, 0] {
                bench.circuit.closed = pattern;
                bench.wait_ms(5);
                assert_eq!(
                    bench.reports.last().unwrap().sensors,
                    switches(pattern),
                    "{scanner:?}"
                );
            }
        }
    }
}

#[test]
fn a_change_keeps_its_time_through_every_repeat_and_the_wrap_of_the_clock() {
    let mut bench = Bench::new(&Config::new(REGISTERS));
    bench.wait_ms(150);
    bench.reports.clear();
    bench.circuit.closed = 1;
    bench.wait_ms(1_010);
    let changed_ms = bench.reports[0].sent_ms;
    assert!(changed_ms > u32::MAX - 50);
    assert!(
        bench
            .reports
            .iter()
            .all(|it| it.sent_ms.wrapping_sub(it.age_ms) == changed_ms)
    );
    let ages_ms: Vec<_> = bench.reports.iter().map(|report| report.age_ms).collect();
    assert_eq!(
        ages_ms,
        [
            0, 8, 16, 24, 32, 40, 52, 68, 88, 112, 140, 176, 220, 276, 348, 436, 548, 688, 860
        ]
    );
}

#[test]
fn each_control_is_reported_under_its_own_name() {
    let mut config = config_with(gantry());
    let [ready, hint] = [30, 31].map(closed_low);
    let confirm = Switch {
        pin: Pin(32),
        closed: Level::High,
    };
    [config.panel.ready, config.panel.hint, config.panel.confirm] =
        [ready, hint, confirm].map(Some);
    let none = Controls::default();
    for (switch, expected) in [
        (
            ready,
            Controls {
                ready: true,
                ..none
            },
        ),
        (hint, Controls { hint: true, ..none }),
        (
            confirm,
            Controls {
                confirm: true,
                ..none
            },
        ),
        (STOP, Controls { stop: true, ..none }),
        (
            ENDS[0],
            Controls {
                ends: [true, false],
                ..none
            },
        ),
        (
            ENDS[1],
            Controls {
                ends: [false, true],
                ..none
            },
        ),
    ] {
        let mut bench = Bench::new(&config);
        assert_eq!(bench.reports[0].controls, none);
        bench.hold(switch, true);
        bench.wait_ms(5);
        assert_eq!(bench.reports.last().unwrap().controls, expected);
    }
}

#[test]
fn the_scan_rate_tells_of_a_slow_main_loop() {
    let mut bench = Bench::new(&Config::new(REGISTERS));
    let mut rate_after = |stall_ms: u64, ms| {
        bench.circuit.pass_us(1_000 * stall_ms);
        bench.wait_ms(ms);
        let rate = bench.reports.last().unwrap().scan_rate;
        (rate.per_second, rate.longest_gap_ms)
    };
    assert_eq!(rate_after(0, 900), (0, 0));
    assert_eq!(rate_after(0, 400), (250, 4));
    assert!(matches!(rate_after(100, 900), (225..=227, 100..=104)));
}
