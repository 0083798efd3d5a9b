//! The mean and variance from the waves, as geometric series instead of count by count.
//!
//! The goal's place on the lattice moves by a fraction of a step a draw. Over a stride that makes
//! this nearly whole, it moves evenly for long stretches, and each wave is geometric along them.

use super::{
    phase::{Complex, LANES, digits},
    waves::{self, Steps, Waves, launch, ramp_at},
    window::Window,
};
use crate::odds::{
    curve::{CountMoments, Curve, MAX_TABLE},
    sum::Sum,
};

/// With more stretches than this, the goal's place is so well mixed that the sum is as good as settled.
const MAX_STRETCHES: f64 = 2e4;

/// Roughly the nanoseconds that one wave takes over one stretch.
const STRETCH: f64 = 200.0;

/// Roughly the nanoseconds that the moments take for each wave.
pub fn cost(sum: &Sum, window: &Window) -> f64 {
    let (_, stretches) = best_stride(Steps::per(sum, 1.0).rest, sum.step, window.length);
    (STRETCH * stretches.min(MAX_STRETCHES)).min(waves::cost(window.length))
}

pub fn moments(curve: &Waves) -> CountMoments {
    let Waves { sum, window, waves } = curve;
    let (stride, stretches) = best_stride(Steps::per(sum, 1.0).rest, sum.step, window.length);
    if waves::cost(window.length) < STRETCH * stretches && window.length < MAX_TABLE {
        return (curve as &dyn Curve).table().moments();
    }
    if stretches > MAX_STRETCHES {
        return sum.renewal();
    }
    let pace = Steps::per(sum, stride);
    let falls = pace.rest > sum.step / 2;
    let whole = pace.whole + i128::from(falls);
    let slope = (whole as f64 + stride * sum.draw.drift / sum.step as f64) / window.period as f64;
    // The sums of the curve, and of the curve times the counts that are left after each.
    let (mut area, mut moment) = (0.0, 0.0);
    for offset in (0..stride as u32).map(f64::from) {
        let mut n = sum.first + offset;
        while n < sum.last {
            let lead = Steps::of(sum, sum.lead(n));
            let (room, creep) =
                if falls { (lead.rest, sum.step - pace.rest) } else { (sum.step - 1 - lead.rest, pace.rest) };
            let even = room.checked_div(creep).map_or(f64::INFINITY, |more| more as f64 + 1.0);
            let count = even.max(n * f64::EPSILON).min((sum.last - n) / stride).ceil();

            let (height, pairs) = (ramp_at(sum, window, n, lead.whole), count * (count - 1.0) / 2.0);
            let mut plain = height * count + slope * pairs;
            let mut weighted = pairs * (height + slope * (2.0 * count - 1.0) / 3.0);
            for waves in waves.chunks(LANES) {
                let (terms, factors) = launch(waves, n, lead.whole, stride, whole);
                for lane in 0..waves.len() {
                    let (powers, weighted_powers) = geometric(factors.get(lane), count);
                    plain += (terms.get(lane) * powers).im;
                    weighted += (terms.get(lane) * weighted_powers).im;
                }
            }
            area += plain;
            moment += (sum.last - 1.0 - n) * plain - stride * weighted;
            n += count * stride;
        }
    }
    CountMoments { base: sum.last, more: -area, variance: 2.0 * moment + area - area * area }
}

/// The stride that parts `length` counts into the fewest stretches, and how many those are.
/// The ones worth trying are the denominators of the continued fraction of `rest / step`.
fn best_stride(rest: u64, step: u64, length: f64) -> (f64, f64) {
    let (mut earlier, mut latest) = ((0.0, step), (1.0, rest));
    let mut best = (1.0, f64::INFINITY);
    loop {
        let stretches = latest.0 + length * latest.1 as f64 / step as f64;
        if stretches < best.1 {
            best = (latest.0, stretches);
        }
        let Some(times) = earlier.1.checked_div(latest.1) else { return best };
        (earlier, latest) = (latest, (earlier.0 + times as f64 * latest.0, earlier.1 % latest.1));
    }
}

/// The sums of rⁱ and of i × rⁱ for i below `count`, given r − 1. Doubling needs no division by it.
fn geometric(factor: Complex, count: f64) -> (Complex, Complex) {
    let ([mut power, mut plain, mut weighted], mut length) = ([Complex::ZERO; 3], 0.0);
    digits(count, |set| {
        let top = Complex::ONE + power;
        weighted = weighted + top * (weighted + plain.scale(length));
        (plain, power, length) = (plain + top * plain, power.compose(power), 2.0 * length);
        if set {
            let top = Complex::ONE + power;
            (plain, weighted) = (plain + top, weighted + top.scale(length));
            (power, length) = (power.compose(factor), length + 1.0);
        }
    });
    (plain, weighted)
}
