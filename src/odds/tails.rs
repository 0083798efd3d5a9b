//! How far a sum of draws can stray. The tighter these bounds, the less every method has to do.

use super::draw::Shape;

/// A tail is ignored once its chance is below e to the minus this.
const TAIL: f64 = 34.0;
/// Past this many draws, Bernstein's bound is about as good as Chernoff's.
const MAX_CHERNOFF_DRAWS: f64 = 300.0;
const BINS: usize = 32;

#[derive(Clone, Copy)]
pub enum Side {
    Below = -1,
    Above = 1,
}

impl Side {
    fn sign(self) -> f64 {
        f64::from(self as i32)
    }
}

/// How many draws of `value` reach the goal.
pub fn draws_of(value: u64, goal: i128) -> f64 {
    match value {
        _ if goal <= 0 => 0.0,
        0 => f64::INFINITY,
        _ => (goal as u128).div_ceil(value.into()) as f64,
    }
}

/// How far a sum with this variance can stray, when no term strays by more than `furthest`.
pub fn bernstein(furthest: f64, variance: f64) -> f64 {
    let jump = furthest * TAIL / 3.0;
    jump + (jump * jump + 2.0 * TAIL * variance).sqrt()
}

impl Shape {
    /// How far `n` draws can stray from their mean.
    pub(super) fn max_stray(&self, n: f64, side: Side) -> f64 {
        let bernstein = bernstein(self.furthest(side), n * self.variance);
        let chernoff = self.tilts(n, side).iter().map(|(tilt, growth)| (n * growth + TAIL) / tilt.abs());
        chernoff.fold(bernstein.min(n * self.furthest(side)), f64::min)
    }

    /// The first and last draws that are at all likely to be the one that reaches the goal.
    pub(super) fn counts(&self, nearest: i128, furthest: i128) -> (f64, f64) {
        let first = draws_of(self.max, nearest).max(self.crossing(nearest as f64, Side::Above).floor() + 1.0);
        let last = draws_of(self.min, furthest).min(self.crossing(furthest as f64, Side::Below).ceil());
        let last = last.max(draws_of(self.max, furthest));
        (first.min(last), last)
    }

    /// How far one draw can be from the mean.
    fn furthest(&self, side: Side) -> f64 {
        match side {
            Side::Below => (self.anchor - self.min) as f64 + self.drift,
            Side::Above => (self.max - self.anchor) as f64 - self.drift,
        }
    }

    /// The n at which that side of the spread meets the goal.
    fn crossing(&self, goal: f64, side: Side) -> f64 {
        let (mean, sign) = (self.mean(), side.sign());
        let (jump, slope) = (self.furthest(side) * TAIL / 3.0, TAIL * self.variance / mean);
        let rest = goal - sign * jump;
        let bernstein =
            (rest + slope - sign * (slope * slope + 2.0 * slope * rest + jump * jump).sqrt()) / mean;
        let chernoff = self.tilts(goal / mean, side).iter();
        let crossings = chernoff.map(|(tilt, growth)| sign * (tilt * goal - TAIL) / (growth + tilt * mean));
        sign * crossings.fold(sign * bernstein, f64::max) * (1.0 - sign * 2.0 * f64::EPSILON)
    }

    /// Some values of λ, each with at least ln E[e^(λ × (draw − mean))].
    fn tilts(&self, n: f64, side: Side) -> &[(f64, f64)] {
        // They would gain less than they cost on a small sum, or where the misses are split off.
        let small = n * (self.width as f64) < 150.0 || (n < 6.0 && self.min > self.max / 4);
        if small
            || n > MAX_CHERNOFF_DRAWS
            || self.width < 4
            || (self.min == 0 && n < 48.0)
            || self.mean() < 1e-3
        {
            return &[];
        }
        let tilts = self.tilts.get_or_init(|| self.find_tilts());
        tilts.chunks(tilts.len() / 2).nth(usize::from(side as i32 > 0)).unwrap_or_default()
    }

    fn find_tilts(&self) -> Vec<(f64, f64)> {
        // Moving a stretch of a run to its ends, or a value to the bins on either side, keeps the
        // mean and can only widen the tails.
        let count = self.width.min(BINS as u64);
        let (mut bins, per_cell) = ([0.0; BINS + 2], count as f64 / self.width as f64);
        let mut put = |cell: u64, mass: f64| {
            let place = cell as f64 * per_cell;
            let (bin, up) = (place as usize, mass * (place - place.floor()));
            (bins[bin], bins[bin + 1]) = (bins[bin] + (mass - up), bins[bin + 1] + up);
        };
        for run in &self.runs {
            if run.count == 1 {
                put(run.first, run.chance);
                continue;
            }
            let (mut done, stretch) = (0, (self.width / count / run.step).max(1));
            while done < run.count {
                let taken = stretch.min(run.count - done);
                put(run.first + done * run.step, taken as f64 * run.chance / 2.0);
                done += taken;
                put(run.first + (done - 1) * run.step, taken as f64 * run.chance / 2.0);
            }
        }
        let (mut tilts, span) = (Vec::with_capacity(16), (self.max - self.min) as f64);
        for first in [-0.7, 0.7] {
            let (mut tilt, mut ratio) = (first / span, (first / count as f64).exp());
            for _ in 0..8 {
                let from_min =
                    bins[..count as usize + 2].iter().rev().fold(0.0, |sum, mass| sum * ratio + mass);
                tilts.push((tilt, from_min.ln() + 1e-11 - tilt * self.furthest(Side::Below)));
                (tilt, ratio) = (2.0 * tilt, ratio * ratio);
            }
        }
        tilts
    }
}
