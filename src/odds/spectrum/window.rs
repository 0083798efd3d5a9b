//! A range of counts, with a period long enough to hold every sum that they can have.

use super::phase::{Complex, cis_m1};
use crate::odds::sum::Sum;
use std::f64::consts::LN_2;

/// A term smaller than this is left out.
pub const FAINT: f64 = 1e-15;

/// One frequency's term in the chance of reaching the goal: Im(weight × φⁿ), turned by the goal.
#[derive(Clone, Copy)]
pub struct Wave {
    pub angle: u64,
    /// φ − 1, about the draw's anchor.
    pub base: Complex,
    pub weight: Complex,
}

#[derive(Clone, Copy)]
pub struct Window {
    pub first: f64,
    /// How many counts it holds.
    pub length: f64,
    pub period: u64,
}

impl Window {
    /// For the counts from `first` to before `end`.
    pub fn new(sum: &Sum, first: f64, end: f64) -> Option<Self> {
        let distance = sum.max_distance(first, end - 1.0);
        let period = (distance < 4e18).then(|| (distance as u64 + 1).next_power_of_two().max(8))?;
        Some(Self { first, length: end - first, period })
    }

    /// While the period is a power of 2, which makes this exact.
    pub fn angle(&self, frequency: u64) -> u64 {
        frequency << (64 - self.period.ilog2())
    }

    /// Whether a frequency matters, given φ − 1 there.
    #[inline]
    pub fn keeps(&self, frequency: u64, base: Complex) -> bool {
        let (growth, least) = (base.growth(), 2.0 * faintest(frequency));
        self.first * growth > least && self.first * rough_ln(1.0 + growth) > least
    }

    #[inline]
    pub fn wave(&self, angle: u64, base: Complex) -> Wave {
        // Each wave also stands for its mirror image, but half a turn is its own.
        let (turn, share) = (cis_m1(angle), if angle == 1 << 63 { 0.5 } else { 1.0 } / self.period as f64);
        Wave { angle, base, weight: Complex { re: -turn.im / turn.re, im: 1.0 }.scale(share) }
    }
}

/// The logarithm of the least |φⁿ| that matters. The sawtooth weighs frequency k by at most 1/2k,
/// which counts only up to a point, as a great many terms could add up.
#[inline]
pub fn faintest(frequency: u64) -> f64 {
    (f64::from(frequency.min(1 << 16).ilog2()) - 49.0) * LN_2
}

/// A little over ln x, from the float's exponent and a line through its digits.
#[inline]
fn rough_ln(x: f64) -> f64 {
    (x.abs().to_bits() as i64 as f64 / (1_u64 << 52) as f64 - 1022.91) * LN_2
}
