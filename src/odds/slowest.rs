//! The wait for the last of many independent points to go.

use super::{
    Count,
    count::uncertain,
    curve::{CountMoments, Curve, Table},
};
use crate::error::Result;
use std::{cell::OnceCell, f64::consts::PI};

const EULER: f64 = 0.577_215_664_901_532_9;

/// The tries until all of `points` are lost, when each try takes each one with a set chance.
#[derive(Clone, Debug)]
pub struct Slowest {
    points: f64,
    chance: f64,
    /// −ln(1 − chance).
    rate: f64,
    moments: OnceCell<CountMoments>,
}

impl Slowest {
    pub fn new(points: u64, chance: f64) -> Self {
        Self { points: points as f64, chance, rate: -(-chance).ln_1p(), moments: OnceCell::new() }
    }

    fn by(&self, n: f64) -> f64 {
        (self.points * (-(-self.rate * n).exp()).ln_1p()).exp()
    }

    fn find_moments(&self) -> CountMoments {
        let Self { points, chance, rate, .. } = *self;
        if self.min() == self.max() {
            return Table::certain(self.min()).moments();
        }
        if points == 1.0 {
            return CountMoments {
                base: 1.0 / chance,
                more: 0.0,
                variance: (1.0 - chance) / chance / chance,
            };
        }
        // The wait is the longest of some exponential waits, rounded up. Where that is smooth on
        // the scale of one try, the rounding adds a half to its mean and a twelfth to its variance.
        if rate < 0.005 || (rate < 0.3 && points > 100.0) {
            let (sum, of_squares) = harmonic(points);
            return CountMoments {
                base: sum / rate,
                more: 0.5,
                variance: of_squares / rate / rate + 1.0 / 12.0,
            };
        }
        let last = ((points.ln() + 38.0) / rate) as u32 + 1;
        Table { first: 1.0, chances: (1..=last).map(|n| self.by(n.into())).collect() }.moments()
    }
}

/// The sums of 1/k and of 1/k² up to `n`.
fn harmonic(n: f64) -> (f64, f64) {
    if n <= 1000.0 {
        let terms = (1..=n as u32).map(|k| 1.0 / f64::from(k));
        return terms.fold((0.0, 0.0), |(sum, of_squares), term| (sum + term, of_squares + term * term));
    }
    let x = 1.0 / n;
    (n.ln() + EULER + x / 2.0 - x * x / 12.0, PI * PI / 6.0 - x + x * x / 2.0 - x * x * x / 6.0)
}

impl Count for Slowest {
    fn mean(&self) -> Result<f64> {
        Ok(self.moments.get_or_init(|| self.find_moments()).mean())
    }

    fn sd(&self) -> Result<f64> {
        Ok(self.moments.get_or_init(|| self.find_moments()).sd())
    }

    fn min(&self) -> f64 {
        if self.points == 0.0 || self.chance > 0.0 { 1.0 } else { f64::INFINITY }
    }

    fn max(&self) -> f64 {
        if self.points == 0.0 || self.chance >= 1.0 { 1.0 } else { f64::INFINITY }
    }

    fn cdf(&self, n: f64) -> Result<f64> {
        Ok(match n {
            _ if n < self.min() => 0.0,
            _ if n >= self.max() => 1.0,
            _ => uncertain(self.by(n.floor())),
        })
    }
}
