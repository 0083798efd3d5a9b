//! The distributions that a count of hits is put together from.

use crate::{
    error::Result,
    formula::Hits,
    odds::{Count, Stat},
};

/// Anything that holds a distribution of counts.
pub(super) trait Counted {
    fn count(&self) -> &dyn Count;
}

impl<T: Count> Counted for T {
    fn count(&self) -> &dyn Count {
        self
    }
}

impl Counted for Hits {
    fn count(&self) -> &dyn Count {
        Hits::count(self)
    }
}

/// With some chance, `delay` hits and then as many more as `rest` says.
pub(super) struct Part {
    pub chance: f64,
    pub delay: f64,
    pub rest: Box<dyn Counted>,
}

/// One of several counts, each as likely as its share of their chances.
pub(super) struct MixedCount(Vec<Part>);

impl MixedCount {
    pub fn new(mut parts: Vec<Part>) -> Self {
        parts.retain(|part| part.chance > 0.0);
        let total: f64 = parts.iter().map(|part| part.chance).sum();
        parts.iter_mut().for_each(|part| part.chance /= total);
        Self(parts)
    }

    fn expect(&self, value: impl Fn(f64, &dyn Count) -> Result<f64>) -> Result<f64> {
        self.0.iter().map(|part| Ok(part.chance * value(part.delay, part.rest.count())?)).sum()
    }
}

impl Count for MixedCount {
    fn mean(&self) -> Result<f64> {
        if self.0.is_empty() {
            Ok(f64::INFINITY)
        } else {
            self.expect(|delay, rest| Ok(delay + rest.mean()?))
        }
    }

    fn sd(&self) -> Result<f64> {
        let mean = self.mean()?;
        if mean.is_infinite() {
            return Ok(mean);
        }
        // In units of the mean, whose square may be past what a float holds.
        let spread = |delay: f64, rest: &dyn Count| {
            Ok((rest.sd()? / mean).powi(2) + ((delay + rest.mean()? - mean) / mean).powi(2))
        };
        Ok(self.expect(spread)?.sqrt() * mean)
    }

    fn min(&self) -> f64 {
        self.0.iter().map(|part| part.delay + part.rest.count().min()).fold(f64::INFINITY, f64::min)
    }

    fn max(&self) -> f64 {
        let ends = self.0.iter().map(|part| part.delay + part.rest.count().max());
        ends.reduce(f64::max).unwrap_or(f64::INFINITY)
    }

    fn cdf(&self, n: f64) -> Result<f64> {
        if n >= self.max() { Ok(1.0) } else { self.expect(|delay, rest| rest.cdf(n - delay)) }
    }

    fn cdfs(&self, start: f64, stride: f64, count: usize) -> Result<Vec<f64>> {
        let mut sums = vec![0.0; count];
        for part in &self.0 {
            let chances = part.rest.count().cdfs(start - part.delay, stride, count)?;
            sums.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += part.chance * chance);
        }
        Ok(sums)
    }

    fn error(&self) -> Result<Option<f64>> {
        let error = self.expect(|_, rest| Ok(rest.error()?.unwrap_or(0.0)))?;
        Ok((error > 0.0).then_some(error))
    }

    fn cdf_error(&self, n: f64) -> Result<f64> {
        self.expect(|delay, rest| rest.cdf_error(n - delay))
    }

    fn stat_error(&self, stat: Stat) -> Result<f64> {
        // A percentile of one part costs as much as that of the whole, so only estimates are asked.
        self.expect(|_, rest| if rest.error()?.is_some() { rest.stat_error(stat) } else { Ok(0.0) })
    }

    fn bins(&self) -> Result<f64> {
        const POINTS: f64 = 50_000.0;
        Ok((POINTS / self.0.len() as f64).floor().clamp(32.0, 4096.0))
    }
}

/// A count whose every chance is written out.
pub(super) struct Listed {
    first: f64,
    chances: Vec<f64>,
    cumulative: Vec<f64>,
}

impl Listed {
    /// From the weight of each count from 1. `None` if they are all 0.
    pub fn new(weights: &[f64]) -> Option<Self> {
        let is_possible = |weight: &f64| *weight > 0.0;
        let (first, last) = (weights.iter().position(is_possible)?, weights.iter().rposition(is_possible)?);
        let total: f64 = weights.iter().sum();
        let chances: Vec<f64> = weights[first..=last].iter().map(|weight| weight / total).collect();
        let running = |sum: &mut f64, chance: &f64| {
            *sum += chance;
            Some(sum.min(1.0))
        };
        Some(Self {
            first: first as f64 + 1.0,
            cumulative: chances.iter().scan(0.0, running).collect(),
            chances,
        })
    }

    fn expect(&self, value: impl Fn(f64) -> f64) -> f64 {
        self.chances.iter().enumerate().map(|(at, chance)| chance * value(self.first + at as f64)).sum()
    }
}

impl Count for Listed {
    fn mean(&self) -> Result<f64> {
        Ok(self.expect(|count| count))
    }

    fn sd(&self) -> Result<f64> {
        let mean = self.mean()?;
        Ok(self.expect(|count| (count - mean).powi(2)).sqrt())
    }

    fn min(&self) -> f64 {
        self.first
    }

    fn max(&self) -> f64 {
        self.first + (self.chances.len() - 1) as f64
    }

    fn cdf(&self, n: f64) -> Result<f64> {
        Ok(match n {
            _ if n < self.min() => 0.0,
            _ if n >= self.max() => 1.0,
            _ => self.cumulative[(n - self.first) as usize],
        })
    }
}

/// A count of which only the moments are known. Its chances are those of a wait and then a geometric count.
pub(super) struct Tail {
    mean: f64,
    sd: f64,
    wait: f64,
}

impl Tail {
    pub fn new(mean: f64, sd: f64) -> Self {
        // A geometric count's deviation is half a hit short of its mean, or very nearly.
        let geometric_mean = 0.5 + 0.5_f64.hypot(sd);
        let wait = Some((mean - geometric_mean).round()).filter(|wait| *wait > 1e-9 * mean).unwrap_or(0.0);
        Self { mean, sd, wait }
    }
}

impl Count for Tail {
    fn mean(&self) -> Result<f64> {
        Ok(self.mean)
    }

    fn sd(&self) -> Result<f64> {
        Ok(self.sd)
    }

    fn min(&self) -> f64 {
        1.0
    }

    fn max(&self) -> f64 {
        f64::INFINITY
    }

    fn cdf(&self, n: f64) -> Result<f64> {
        let (tries, chance) = (n.floor() - self.wait, 1.0 / (self.mean - self.wait).max(1.0));
        Ok(if tries < 1.0 { 0.0 } else { -(tries * (-chance).ln_1p()).exp_m1() })
    }
}
