//! A seed picks the mishaps. Nothing is called done that is not, and calm brings recovery.

use adoube_board::Dialect;
use adoube_motion::{DriveState, Step, Vec2};
use adoube_protocols::gcode::mock::Mishap;
use fastrand::Rng;

use crate::bench::{Bench, every_machine};

const SEEDS: u64 = 6;

fn every_seeded_machine() -> impl Iterator<Item = Bench> {
    (0..SEEDS).flat_map(|seed| {
        every_machine().into_iter().map(move |mut bench| {
            println!("seed {seed}");
            bench.rng = Rng::with_seed(seed);
            bench
        })
    })
}

fn any_path(rng: &mut Rng) -> Vec<Vec2> {
    let count = rng.usize(2..6);
    let point = |_| Vec2::new(rng.f32() * 150.0, rng.f32() * 100.0);
    (0..count).map(point).collect()
}

fn strike(bench: &mut Bench) {
    let ms = bench.rng.u64(..9_000);
    match bench.rng.u8(..8) {
        0 => bench.mock.suffer(Mishap::PowerCut),
        1 => bench.mock.suffer(Mishap::LimitSwitch),
        2 => bench.mock.suffer(Mishap::HoldButton),
        3 => bench.mock.suffer(Mishap::Silence { ms }),
        4 => bench.mock.suffer(Mishap::Silence { ms: ms / 50 }),
        5 => bench.drive.stop(bench.now_ms),
        _ => {}
    }
}

/// Left alone it becomes safe, and then it works.
fn assert_calms(mut bench: Bench) {
    bench.finish();
    bench.wait(15_000);
    bench.connect();
    bench.until(Bench::is_safe);
    bench.assert_recovers();
}

#[test]
fn a_drag_that_is_called_done_was_done() {
    let [mut done, mut spoiled] = [0; 2];
    for mut bench in every_seeded_machine() {
        for _ in 0..12 {
            while bench.drive.state() != DriveState::Ready {
                bench.connect();
                bench.drive.home(bench.now_ms);
                let ms = bench.rng.u64(..4_000);
                bench.wait(ms);
                strike(&mut bench);
                bench.finish();
            }
            let (way, ms) = (any_path(&mut bench.rng), bench.rng.u64(..3_000));
            bench.mock.take_trail();
            bench.start(&way);
            let strikes_ms = bench.now_ms + ms;
            bench.until(|it| it.now_ms >= strikes_ms || it.drive.state() != DriveState::Moving);
            if bench.drive.state() == DriveState::Moving {
                strike(&mut bench);
            }
            if bench.finish() == DriveState::Ready {
                bench.assert_dragged(&way);
                done += 1;
            } else {
                spoiled += 1;
            }
        }
        assert_calms(bench);
    }
    assert!(done > 200 && spoiled > 200, "{done} and {spoiled}");
}

#[test]
fn garbled_answers_never_move_a_piece_wrongly() {
    for mut bench in every_seeded_machine() {
        bench.to_drive.garbles_every = bench.rng.u32(300..900);
        for _ in 0..6 {
            while bench.drive.state() != DriveState::Ready {
                bench.try_homing();
            }
            let way = any_path(&mut bench.rng);
            bench.mock.take_trail();
            bench.start(&way);
            if bench.finish() == DriveState::Ready {
                bench.assert_dragged(&way);
            }
        }
        bench.to_drive.garbles_every = 0;
        assert_calms(bench);
    }
}

#[test]
fn rubbish_is_no_controller() {
    for mut bench in every_seeded_machine() {
        for now_ms in (0..20_000).step_by(50) {
            let rubbish: Vec<u8> = (0..200).map(|_| bench.rng.u8(..)).collect();
            bench.drive.advance(now_ms, &rubbish);
            assert_eq!(bench.drive.state(), DriveState::Offline);
        }
        assert!(bench.drive.take_bytes().len() < 250);
    }
}

#[test]
fn answers_in_any_order_never_wedge_it() {
    let grbl =
        "ok,ok,ok,error:9,ALARM:1,Grbl 1.1h,$13=1,<Idle|WPos:NaN;inf>,<Idle|WPos:0;0>,<Run|>";
    let marlin = "ok,ok,ok,start,Resend: 1,Resend: 4294967295,X:0 Y:0 Z:0,X:NaN Y:1e99 ,Error:";
    for mut bench in every_seeded_machine() {
        bench.home();
        let is_grbl = bench.controller.dialect == Dialect::Grbl;
        let answers: Vec<&str> = if is_grbl { grbl } else { marlin }.split(',').collect();
        for _ in 0..200 {
            let line = bench.rng.choice(&answers).unwrap().replace(';', ",") + "\n";
            bench.now_ms += bench.rng.u64(..300);
            bench.drive.advance(bench.now_ms, line.as_bytes());
            bench.drive.home(bench.now_ms);
            // It may well refuse.
            let _ = bench.drive.run(bench.now_ms, &[Step::Release]);
            bench.drive.take_bytes();
        }
        bench.drive.stop(bench.now_ms);
        bench.wait(150_000);
        assert_calms(bench);
    }
}
