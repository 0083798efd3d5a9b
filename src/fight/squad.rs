//! Like hits on a squad. Overkill is lost, so its hits are the sum of as many independent single kills.

use super::binned::{Binned, Convolution, direct_product};
use crate::{
    error::Result,
    formula::transform_product,
    odds::{Count, Stat},
    work,
};
use std::cell::OnceCell;

/// The most values in a distribution. With so many, sharing them out moves a smooth one's chances by under 10⁻⁷.
const MAX_VALUES: usize = 1 << 16;
/// The most products to take one by one.
const MAX_DIRECT: u64 = 2_000_000;
/// What is left out at each end of a single kill.
const TAIL: f64 = 1e-12;
/// [`Count::quantile`] lowers its level by this.
const LEEWAY: f64 = 1e-9;

const BY: Convolution = Convolution { affords: |a, b| a + b <= 2 * MAX_VALUES, product };

fn product(a: &[f64], b: &[f64]) -> Result<Vec<f64>> {
    if a.len() as u64 * b.len() as u64 <= MAX_DIRECT {
        return direct_product(a, b);
    }
    work::spend((a.len() + b.len()) as u64 * 100)?;
    Ok(transform_product(a, b))
}

pub(super) struct Squad<C> {
    /// The hits that one target takes, whose mean is finite.
    single: C,
    size: u32,
    /// Tables ask mostly for the mean, which needs neither of these.
    binned: OnceCell<Binned>,
    total: OnceCell<Cumulative>,
}

/// A distribution of hits, whose `chances` are those of each value or fewer.
struct Cumulative(Binned);

impl Cumulative {
    fn new(mut binned: Binned) -> Self {
        (1..binned.chances.len()).for_each(|at| binned.chances[at] += binned.chances[at - 1]);
        Self(binned)
    }

    /// Each value stands for the whole numbers within half a step of it, which share its chance.
    fn at(&self, hits: f64) -> f64 {
        let Binned { first, step, chances } = &self.0;
        let place = (hits.floor() + 0.5 - first) / step - 0.5;
        let upto =
            |at: f64| if at < 0.0 { 0.0 } else { chances.get(at as usize).map_or(1.0, |it| it.min(1.0)) };
        let (below, share) = (place.floor(), place - place.floor());
        upto(below) * (1.0 - share) + upto(below + 1.0) * share
    }

    /// How far [`Self::at`] may be off, going by how the chances bend there.
    fn error_at(&self, hits: f64) -> f64 {
        let step = self.0.step;
        let bend = |hits: f64| (self.at(hits + step) - 2.0 * self.at(hits) + self.at(hits - step)).abs();
        if step == 1.0 { 0.0 } else { bend(hits - step) + bend(hits) + bend(hits + step) }
    }
}

impl<C: Count> Squad<C> {
    pub fn new(single: C, size: u32) -> Self {
        Self { single, size, binned: OnceCell::new(), total: OnceCell::new() }
    }

    /// The chance of each number of targets slain in so many hits, from none to all.
    pub fn slain(&self, hits: f64) -> Result<Vec<f64>> {
        let (single, mean, sd) = (self.binned()?, self.single.mean()?, self.single.sd()?);
        let has_fallen = |sum: &Binned| Cumulative::new(sum.clone()).at(hits);
        // Starts from a number that all but surely fall, backing off until it has found one.
        let (likely, mut margin) =
            ((hits / mean).min(self.size.into()), 8.0 * (hits / mean).sqrt() * sd / mean);
        let (fewest, mut sum) = loop {
            let count = (likely - margin).max(0.0) as usize;
            let sum = single.times(count as u64, BY)?;
            if count == 0 || has_fallen(&sum) >= 1.0 - TAIL {
                break (count, sum);
            }
            margin = 2.0 * margin + 1.0;
        };
        let (mut chances, mut at_least) = (vec![0.0; self.size as usize + 1], 1.0);
        for (slain, chance) in chances.iter_mut().enumerate().skip(fewest) {
            let mut more = 0.0;
            if slain < self.size as usize && at_least > TAIL {
                sum = sum.plus(single, BY)?;
                more = Some(has_fallen(&sum).min(at_least)).filter(|&more| more > TAIL).unwrap_or(0.0);
            }
            (*chance, at_least) = (Some(at_least - more).filter(|&it| it > TAIL).unwrap_or(0.0), more);
        }
        Ok(chances)
    }

    fn binned(&self) -> Result<&Binned> {
        if let Some(binned) = self.binned.get() {
            return Ok(binned);
        }
        let [low, high] = [TAIL, 1.0 - TAIL].map(|level| self.single.quantile(level + LEEWAY));
        let (first, last) = (low?, high?);
        let step = ((last - first + 1.0) / MAX_VALUES as f64).ceil();
        let count = ((last - first + 1.0) / step).ceil() as usize;
        let (mut chances, mut before) = (self.single.cdfs(first + step - 1.0, step, count)?, 0.0);
        chances[count - 1] = 1.0;
        for chance in &mut chances {
            let upto = chance.clamp(before, 1.0);
            (*chance, before) = (upto - before, upto);
        }
        let mut binned = Binned { first, step, chances };
        if step > 1.0 {
            binned.first +=
                self.single.mean()? - binned.points().map(|(hits, chance)| hits * chance).sum::<f64>();
        }
        Ok(self.binned.get_or_init(|| binned))
    }

    fn total(&self) -> Result<&Cumulative> {
        if let Some(total) = self.total.get() {
            return Ok(total);
        }
        let total = Cumulative::new(self.binned()?.times(self.size.into(), BY)?);
        Ok(self.total.get_or_init(|| total))
    }
}

impl<C: Count> Count for Squad<C> {
    fn mean(&self) -> Result<f64> {
        Ok(self.single.mean()? * f64::from(self.size))
    }

    fn sd(&self) -> Result<f64> {
        Ok(self.single.sd()? * f64::from(self.size).sqrt())
    }

    fn min(&self) -> f64 {
        self.single.min() * f64::from(self.size)
    }

    fn max(&self) -> f64 {
        self.single.max() * f64::from(self.size)
    }

    fn cdf(&self, n: f64) -> Result<f64> {
        Ok(match n {
            _ if n < self.min() => 0.0,
            _ if n >= self.max() => 1.0,
            _ => self.total()?.at(n),
        })
    }

    fn error(&self) -> Result<Option<f64>> {
        Ok(self.single.error()?.map(|error| error * f64::from(self.size)))
    }

    fn cdf_error(&self, n: f64) -> Result<f64> {
        if n < self.min() || n >= self.max() {
            return Ok(0.0);
        }
        let single = self.single.cdf_error(self.single.mean()?.floor())?;
        Ok(single * f64::from(self.size) + self.total()?.error_at(n))
    }

    fn stat_error(&self, stat: Stat) -> Result<f64> {
        Ok(match (stat, stat.level()) {
            (_, Some(level)) => {
                let error = self.cdf_error(self.quantile(level)?)?;
                self.quantile((level + error).min(1.0))? - self.quantile(level - error)?
            }
            (Stat::Sd, _) => self.single.stat_error(stat)? * f64::from(self.size).sqrt(),
            _ => self.single.stat_error(stat)? * f64::from(self.size),
        })
    }
}
