//! What a report asks of any distribution of whole counts.

use super::{Stat, sample};
use crate::error::Result;

/// The most points in a distribution's chart.
pub const MAX_CHART_POINTS: usize = 4096;
pub(super) const MAX_BINS: f64 = MAX_CHART_POINTS as f64;

const NEARLY: f64 = f64::EPSILON / 2.0;

/// Keeps a chance that is neither 0 nor 1 from rounding to either.
pub(super) fn uncertain(chance: f64) -> f64 {
    chance.clamp(NEARLY, 1.0 - NEARLY)
}

/// A chart's worth of a distribution: `y[i]` is the chance of `x[i]` to `x[i] + width − 1`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    pub width: f64,
}

/// `chances[i]` is the chance of exactly `first + i`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pmf {
    pub first: f64,
    pub chances: Vec<f64>,
}

impl Pmf {
    /// Only the counts from one to another.
    pub(super) fn between(mut self, first: f64, last: f64) -> Self {
        self.chances.truncate((last - self.first) as usize + 1);
        let skipped = ((first - self.first) as usize).min(self.chances.len());
        self.chances.drain(..skipped);
        Self { first: self.first + skipped as f64, chances: self.chances }
    }
}

/// A distribution of whole counts. They are floats because they can pass 2⁶⁴, and "never" is infinity.
pub trait Count {
    fn mean(&self) -> Result<f64>;
    fn sd(&self) -> Result<f64>;
    fn min(&self) -> f64;
    fn max(&self) -> f64;

    /// The chance of `n` or fewer. It is exactly 0 or 1 only where that is certain.
    fn cdf(&self, n: f64) -> Result<f64>;

    /// [`cdf`](Self::cdf) at `count` whole numbers, `stride` apart from `start`, give or take rounding.
    fn cdfs(&self, start: f64, stride: f64, count: usize) -> Result<Vec<f64>> {
        (0..count).map(|i| self.cdf(start + i as f64 * stride)).collect()
    }

    /// `None` when the figures are exact. Else they are estimates, and the mean can be off by this much.
    fn error(&self) -> Result<Option<f64>> {
        Ok(None)
    }

    /// How far a figure can be off. By default only the mean has an error: see [`Self::error`].
    fn stat_error(&self, stat: Stat) -> Result<f64> {
        Ok(if stat == Stat::Mean { self.error()?.unwrap_or(0.0) } else { 0.0 })
    }

    /// How far [`Self::cdf`] can be off at `n`.
    fn cdf_error(&self, _n: f64) -> Result<f64> {
        Ok(0.0)
    }

    /// The smallest n with P(X ≤ n) ≥ q − 10⁻⁹.
    fn quantile(&self, q: f64) -> Result<f64> {
        inverse_cdf(self, q - 1e-9)
    }

    /// How many bins a chart can afford.
    fn bins(&self) -> Result<f64> {
        Ok(MAX_BINS)
    }

    /// At most 4,096 bins. Empty for "never".
    fn series(&self) -> Result<Series> {
        if self.min().is_infinite() {
            return Ok(Series::default());
        }
        let (first, last) = (inverse_cdf(self, 1e-10)?, inverse_cdf(self, 1.0 - 1e-10)?);
        // Once the counts have to share bins, a chart gains nothing from more than it has pixels.
        let (counts, most) = (last - first + 1.0, self.bins()?);
        let most = if counts <= most { most } else { most.min(1024.0) };
        let width = (counts / most).ceil().max((last * f64::EPSILON).ceil());
        let bins = (counts / width).ceil() as usize;
        let (mut y, mut before) = (self.cdfs(first + (width - 1.0), width, bins)?, 0.0);
        for chance in &mut y {
            let upto = chance.clamp(before, 1.0);
            (*chance, before) = (upto - before, upto);
        }
        Ok(Series { x: (0..bins).map(|bin| first + bin as f64 * width).collect(), y, width })
    }

    /// `size` random counts, the same for the same seed on every machine.
    fn sample(&self, size: usize, seed: u64) -> Result<Vec<f64>> {
        let Series { x, y: mut upto, width } = self.series()?;
        for bin in 1..upto.len() {
            upto[bin] += upto[bin - 1];
        }
        let pick = |u: f64| match upto.partition_point(|&chance| chance < u) {
            bin if bin == upto.len() => inverse_cdf(self, u),
            bin => {
                let before = if bin == 0 { 0.0 } else { upto[bin - 1] };
                narrow(self, u, (x[bin] - 1.0, before), (x[bin] + (width - 1.0), upto[bin]))
            }
        };
        sample::uniforms(seed).take(size).map(pick).collect()
    }
}

/// The smallest count whose cdf is at least `chance`.
pub(super) fn inverse_cdf(count: &(impl Count + ?Sized), chance: f64) -> Result<f64> {
    let min = count.min();
    if min == count.max() || chance <= 0.0 {
        return Ok(min);
    }
    // Tukey's lambda distribution is close to the normal, and makes a good first guess.
    let (sd, chance) = (count.sd()?, chance.min(1.0 - NEARLY));
    let deviations = 4.91 * ((0.14 * chance.ln()).exp() - (0.14 * (1.0 - chance).ln()).exp());
    let guess = (count.mean()? + deviations * sd).floor().max(min);
    let mut stride = (sd / 64.0).max(guess * f64::EPSILON).floor().max(1.0);
    let mut low = (guess, count.cdf(guess)?);
    let mut high = low;
    while low.1 >= chance {
        (high, low) = (low, (low.0 - stride, count.cdf(low.0 - stride)?));
        stride *= 2.0;
    }
    while high.1 < chance {
        (low, high) = (high, (high.0 + stride, count.cdf(high.0 + stride)?));
        stride *= 2.0;
    }
    narrow(count, chance, low, high)
}

/// Closes in on `chance` from a count and its cdf on either side.
fn narrow(
    count: &(impl Count + ?Sized),
    chance: f64,
    mut low: (f64, f64),
    mut high: (f64, f64),
) -> Result<f64> {
    // A straight line finds a smooth curve's crossing in a few tries. Halving finds any other's.
    for round in 0.. {
        let share = if round < 6 { (chance - low.1) / (high.1 - low.1) } else { 0.5 };
        let line = (low.0 + share * (high.0 - low.0)).floor().max(low.0 + 1.0).min(high.0 - 1.0);
        let n = if low.0 < line && line < high.0 { line } else { (low.0 / 2.0 + high.0 / 2.0).floor() };
        if !(low.0 < n && n < high.0) {
            break;
        }
        let found = (n, count.cdf(n)?);
        if found.1 < chance { low = found } else { high = found }
    }
    Ok(high.0)
}
