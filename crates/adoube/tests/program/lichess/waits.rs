//! The faults that take up to a minute to pass.

use std::thread;
use std::time::Duration;

use super::sitting::Sitting;

#[test]
fn a_429_is_obeyed() {
    let mut sitting = Sitting::after("");
    sitting.order("limit");
    sitting.play("f2f3");
    sitting.hears("Lichess asks for a pause");
    // The pause is as long as the harness's patience, so part of it is slept.
    thread::sleep(Duration::from_secs(50));
    sitting.reaches_the_server("f2f3");
    sitting.exchange("e7e5 g2g4 d8h4");
    sitting.ends_in_fools_mate();
    // The mock turns away every call for a minute.
    let calls = sitting.calls("").into_iter();
    assert_eq!(calls.filter(|it| it.status == Some(429)).count(), 1);
}

#[test]
fn a_silent_stream_is_reopened() {
    let mut sitting = Sitting::after("f2f3");
    sitting.order("silence");
    sitting.order("move e7e5");
    sitting.hears("The server has stopped answering");
    sitting.carry_out("e7e5");
    sitting.exchange("g2g4 d8h4");
    sitting.ends_in_fools_mate();
    assert_eq!(sitting.sent(), "f2f3 g2g4");
}
