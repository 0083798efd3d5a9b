//! The hits until the last target falls, in any fight but the plainest.

use super::counts::MixedCount;
use crate::{
    error::Result,
    number::Value,
    odds::{Count, Series, Stat},
};

/// An estimate is off by more than this many standard errors once in 15,000 times.
pub(super) const STANDARD_ERRORS: f64 = 4.0;

pub struct Kill {
    /// Among the fights in which the last target does fall.
    pub(super) count: MixedCount,
    /// The chance that it does, where that isn't certain.
    pub(super) ever: Option<f64>,
    /// Whether it would fall in the end, but only after more than 10³⁰⁰ hits.
    pub(super) is_hopeless: bool,
    /// The fewest and the most hits, where they are known.
    pub(super) min: Option<f64>,
    pub(super) max: Option<f64>,
    pub(super) uncertainty: Uncertainty,
    /// The mean sum of the damage. `None` where every hit is like the first.
    pub(super) dealt: Option<f64>,
    /// The mean health left after each hit, as far as it was followed.
    pub(super) left: Vec<f64>,
    /// The chance of each number of targets slain within the hits asked about.
    pub(super) slain: Option<Vec<f64>>,
}

/// In what way a result is an estimate.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Uncertainty {
    #[default]
    None,
    /// It comes from this many rolled fights.
    Sampled(usize),
    /// The mean may be off by one amount, and any percentile by another.
    Within { mean: f64, hits: f64 },
}

/// How far a chance that was counted among rolled fights can be off.
pub(super) fn chance_error(chance: f64, samples: usize) -> f64 {
    let samples = samples as f64;
    STANDARD_ERRORS * ((chance * (1.0 - chance)).max(0.0) / samples).sqrt() + 2.0 * STANDARD_ERRORS / samples
}

impl Kill {
    /// For hits that are all like the first.
    pub(super) fn of_like_hits(count: MixedCount) -> Self {
        let (min, max, ever) =
            (Some(count.min()), Some(count.max()), count.min().is_infinite().then_some(0.0));
        Self {
            count,
            ever,
            is_hopeless: false,
            min,
            max,
            uncertainty: Uncertainty::None,
            dealt: None,
            left: Vec::new(),
            slain: None,
        }
    }

    /// `None` for the fewest or the most hits, where the fight was too large to find them.
    pub fn stat(&self, stat: Stat) -> Result<Option<Value>> {
        let is_unknown =
            (stat == Stat::Min && self.min.is_none()) || (stat == Stat::Max && self.max.is_none());
        if is_unknown { Ok(None) } else { stat.measure(self).map(Some) }
    }

    /// The chance that it ever falls, where that is below 1.
    pub(super) fn ever(&self) -> Option<Value> {
        let ever = self.ever.filter(|_| !self.is_hopeless)?;
        Some(if ever == 0.0 { 0.into() } else { Value::chance(ever) })
    }

    pub(super) fn slain(&self, stat: Stat) -> Option<Value> {
        let chances = self.slain.as_ref()?;
        let possible = || (0_u32..).zip(chances).filter(|(_, chance)| **chance > 0.0);
        let expect =
            |value: &dyn Fn(f64) -> f64| possible().map(|(n, chance)| value(n.into()) * chance).sum::<f64>();
        let mean = expect(&|slain| slain);
        let sd = expect(&|slain| (slain - mean).powi(2)).sqrt();
        let mut below = 0.0;
        let value: Value = match (stat, stat.level()) {
            _ if possible().count() == 1 && stat == Stat::Sd => 0.into(),
            (Stat::Mean, _) if possible().count() > 1 => mean.into(),
            (Stat::Sd, _) => sd.into(),
            (Stat::Max, _) => possible().last()?.0.into(),
            (_, level) => {
                let reaches = |(_, chance): &(u32, &f64)| {
                    below += *chance;
                    below >= level.unwrap_or(0.0) - 1e-9
                };
                possible().find(reaches)?.0.into()
            }
        };
        match self.uncertainty {
            Uncertainty::Sampled(_) if matches!(stat, Stat::Min | Stat::Max) => None,
            Uncertainty::Sampled(samples) if stat.level().is_some() => {
                Some(value.give_or_take(1.0 + 2.0 * STANDARD_ERRORS * sd / (samples as f64).sqrt()))
            }
            Uncertainty::Sampled(samples) => {
                Some(value.give_or_take(STANDARD_ERRORS * sd / (samples as f64).sqrt()))
            }
            _ => Some(value),
        }
    }
}

impl Count for Kill {
    fn mean(&self) -> Result<f64> {
        if self.ever.is_some() { Ok(f64::INFINITY) } else { self.count.mean() }
    }

    fn sd(&self) -> Result<f64> {
        if self.ever.is_some() { Ok(f64::INFINITY) } else { self.count.sd() }
    }

    fn min(&self) -> f64 {
        self.min.unwrap_or(1.0)
    }

    fn max(&self) -> f64 {
        self.max.unwrap_or(f64::INFINITY)
    }

    fn cdf(&self, n: f64) -> Result<f64> {
        Ok(self.ever.unwrap_or(1.0) * self.count.cdf(n)?)
    }

    fn cdfs(&self, start: f64, stride: f64, count: usize) -> Result<Vec<f64>> {
        let ever = self.ever.unwrap_or(1.0);
        Ok(self.count.cdfs(start, stride, count)?.into_iter().map(|chance| ever * chance).collect())
    }

    fn quantile(&self, level: f64) -> Result<f64> {
        match self.ever.unwrap_or(1.0) {
            ever if level - 1e-9 > ever || ever == 0.0 => Ok(f64::INFINITY),
            ever => self.count.quantile((level / ever).min(1.0)),
        }
    }

    fn bins(&self) -> Result<f64> {
        self.count.bins()
    }

    fn series(&self) -> Result<Series> {
        let mut series = self.count.series()?;
        series.y.iter_mut().for_each(|chance| *chance *= self.ever.unwrap_or(1.0));
        Ok(series)
    }

    fn sample(&self, size: usize, seed: u64) -> Result<Vec<f64>> {
        self.count.sample(size, seed)
    }

    fn error(&self) -> Result<Option<f64>> {
        Ok(Some(self.stat_error(Stat::Mean)?)
            .filter(|&error| error > 0.0 || matches!(self.uncertainty, Uncertainty::Sampled(_))))
    }

    fn stat_error(&self, stat: Stat) -> Result<f64> {
        Ok(match (self.uncertainty, stat, stat.level()) {
            (Uncertainty::None, ..) => self.count.stat_error(stat)?,
            (_, Stat::Min | Stat::Max, _) => 0.0,
            (Uncertainty::Within { mean, .. }, _, None) => mean,
            (Uncertainty::Within { hits, .. }, ..) => hits,
            (Uncertainty::Sampled(samples), _, None) => {
                (STANDARD_ERRORS * self.count.sd()? + 1.0) / (samples as f64).sqrt()
            }
            (Uncertainty::Sampled(samples), _, Some(level)) => {
                let (error, own) = (chance_error(level, samples), self.count.quantile(level)?);
                let [low, high] =
                    [level - error, level + error].map(|level| self.count.quantile(level.clamp(0.0, 1.0)));
                (own - low?).max(high? - own)
            }
        })
    }

    fn cdf_error(&self, n: f64) -> Result<f64> {
        match self.uncertainty {
            Uncertainty::None => self.count.cdf_error(n),
            Uncertainty::Sampled(samples) => Ok(chance_error(self.cdf(n)?, samples)),
            Uncertainty::Within { .. } if n <= self.left.len() as f64 => Ok(0.0),
            Uncertainty::Within { hits, .. } => Ok(self.cdf(n + hits)? - self.cdf(n - hits)?),
        }
    }
}
