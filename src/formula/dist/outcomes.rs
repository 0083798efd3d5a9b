//! A distribution that is either listed or wide, and its figures.

use super::{Distribution, Mixture};
use crate::{
    number::{Num, Value},
    odds::{MAX_CHART_POINTS, Stat},
    work,
};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub enum Outcomes {
    Listed(Distribution),
    Wide(Rc<Mixture>),
}

impl From<Mixture> for Outcomes {
    fn from(mixture: Mixture) -> Self {
        Self::Wide(mixture.into())
    }
}

impl Outcomes {
    pub fn constant(value: Num) -> Self {
        Self::Listed(Distribution::One(value.into()))
    }

    pub fn listed(&self) -> Option<&Distribution> {
        match self {
            Self::Listed(listed) => Some(listed),
            Self::Wide(_) => None,
        }
    }

    /// Only the engine makes a mixture, so the page's binary can leave out the code for its figures.
    fn figure<T>(&self, listed: impl FnOnce(&Distribution) -> T, wide: impl FnOnce(&Mixture) -> T) -> T {
        match self {
            Self::Listed(own) => listed(own),
            Self::Wide(own) if work::engine_only().is_ok() => wide(own),
            Self::Wide(_) => unreachable!("only the engine makes a mixture"),
        }
    }

    pub fn stat(&self, stat: Stat) -> Value {
        match (stat, stat.level()) {
            (_, Some(level)) => self.percentile(level),
            (Stat::Mean, _) => self.figure(Distribution::mean, Mixture::mean),
            (Stat::Sd, _) => self.figure(Distribution::sd, Mixture::sd),
            (Stat::Min, _) => self.figure(|listed| listed.get(0), |wide| wide.ends().0.into()),
            _ => self.figure(Distribution::last, |wide| wide.ends().1.into()),
        }
    }

    /// The smallest value with at least this chance at or below it, less 10⁻⁹.
    pub fn percentile(&self, level: f64) -> Value {
        self.figure(|listed| listed.get(listed.place_of(level)), |wide| wide.percentile(level))
    }

    /// The chance of 0.
    pub fn zero(&self) -> Value {
        self.figure(|listed| listed.zero().map_or(0.into(), |at| listed.weights().chance(at)), Mixture::zero)
    }

    /// Each value with its chance or, past a chart's worth, the middles of at most so many even bins.
    pub fn chart(&self, bins: usize) -> (Vec<f64>, Vec<f64>) {
        self.figure(|listed| chart(listed, bins), Mixture::chart)
    }
}

fn chart(listed: &Distribution, bins: usize) -> (Vec<f64>, Vec<f64>) {
    let (values, chances) = (listed.floats(), listed.weights().chances());
    if values.len() <= MAX_CHART_POINTS {
        return (values, chances.into_owned());
    }
    let felt = |chance: &f64| *chance > 1e-16;
    let kept = chances.iter().position(felt).unwrap_or(0)..=chances.iter().rposition(felt).unwrap_or(0);
    let (first, last) = (values[*kept.start()], values[*kept.end()]);
    // A bin holds a whole number of the lattice's steps, or neighbours would differ for no reason.
    let step = listed.lattice().map_or(0.0, |lattice| lattice.unit.to_f64() * lattice.step() as f64);
    let width = ((last - first + step) / (bins - 1) as f64).max(f64::MIN_POSITIVE);
    let width = if step > 0.0 { (width / step).ceil() * step } else { width };
    let bin = |value: f64| (((value - first + step / 2.0) / width) as usize).min(bins - 1);
    let mut sums = vec![0.0; bin(last) + 1];
    kept.for_each(|at| sums[bin(values[at])] += chances[at]);
    ((0..sums.len()).map(|bin| first + bin as f64 * width + (width - step) / 2.0).collect(), sums)
}
