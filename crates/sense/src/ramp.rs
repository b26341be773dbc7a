//! Curves in integer arithmetic.

/// A value that depends on a time: straight lines through points of (milliseconds, value).
pub(crate) struct Ramp(pub &'static [(u32, i32)]);

impl Ramp {
    pub fn at(&self, elapsed_ms: u64) -> i32 {
        let mut before = self.0[0];
        for &(ms, value) in self.0 {
            if elapsed_ms < u64::from(ms) {
                let along = (elapsed_ms as u32).saturating_sub(before.0) as i32;
                return before.1 + (value - before.1) * along / (ms - before.0).max(1) as i32;
            }
            before = (ms, value);
        }
        before.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_is_flat_outside_its_points_and_straight_between() {
        let ramp = Ramp(&[(100, 10), (200, 30), (400, 20)]);
        let values = [0, 100, 150, 200, 300, 400, u64::MAX].map(|ms| ramp.at(ms));
        assert_eq!(values, [10, 10, 20, 30, 25, 20, 20]);
    }
}
