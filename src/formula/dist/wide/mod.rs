//! Distributions with too many outcomes to list.
//!
//! `roll(500000, 1500000) * roll(90, 110) / 100` has 21 million outcomes, but it is a mixture of only 21
//! *strands*: the wide roll times 0.90, times 0.91, and so on. Scaling a strand, rounding it or cutting
//! it off at a cap changes a few numbers, and its moments and cumulative chances come from floor sums.
//! All of that is exact.
//!
//! The sum or the better of two like rolls is still one strand, whose weights rise and fall in *ramps*.
//! Any other two wide rolls would make too many strands. They become a *blur*: a histogram
//! that keeps the exact ends and moments, and a bound on how far it is from the truth.

mod blur;
mod compare;
mod curve;
mod figures;
mod floor_sum;
mod histogram;
mod list;
mod moments;
mod nested;
mod ops;
mod pair;
mod part;
mod points;
mod ramp;
mod rounding;
mod snap;
mod stand_in;
mod strand;
#[cfg(test)]
mod tests;
mod transform;

pub use ops::{Effort, WideArithmetic};

use super::{Distribution, Values, Weights, values::common_unit};
use crate::{
    formula::scalar::to_num,
    number::{Num, Value},
};
use blur::Blur;
use moments::Moments;
use part::Part;
use points::Points;
use std::cell::OnceCell;
use strand::Strand;

const MAX_PARTS: usize = 8192;

/// One of its parts, each as likely as its weight.
#[derive(Clone, Debug)]
pub struct Mixture {
    weights: Weights,
    parts: Vec<Part>,
    moments: OnceCell<Moments>,
    ends: OnceCell<(Num, Num)>,
    unit: OnceCell<Option<Num>>,
}

impl Mixture {
    fn new(weights: Weights, parts: Vec<Part>) -> Self {
        Self { weights, parts, moments: OnceCell::new(), ends: OnceCell::new(), unit: OnceCell::new() }
    }

    fn single(part: Part) -> Self {
        Self::new(Weights::uniform(1), vec![part])
    }

    /// Each whole number from `low` to `high`, if they are few enough to count in a float.
    pub fn roll(low: &Num, high: &Num) -> Option<Self> {
        let count = (high - low + Num::ONE)
            .to_i64()
            .filter(|count| (1..=rounding::MAX_RESULT as i64).contains(count))?;
        low.is_whole().then(|| Self::single(Part::Strand(Strand::roll(low, Num::ONE, count))))
    }

    /// One strand where the values lie on a lattice and are many. Else one for each value or, past too
    /// many, a blur.
    fn of(listed: &Distribution) -> Self {
        const FEW: usize = 8;
        let Some(lattice) = listed
            .lattice()
            .filter(|lattice| listed.len() > FEW && lattice.max_numer() as f64 <= rounding::MAX_RESULT / 2.0)
        else {
            if listed.len() > MAX_PARTS {
                return Self::single(Part::Blur(snap::blur(listed)));
            }
            let parts = (0..listed.len()).map(|at| Part::constant(to_num(&listed.get(at)))).collect();
            return Self::new(listed.weights().clone(), parts);
        };
        let (first, step) = (lattice.numers[0], lattice.step());
        let values: Vec<i64> = lattice.numers.iter().map(|numer| (numer - first) / step).collect();
        let (lowest, step, count) =
            (to_num(&listed.get(0)), &lattice.unit * Num::from(step), values.len() as i64);
        Self::single(Part::Strand(match listed.weights() {
            even if even.is_uniform() && values.last() == Some(&(count - 1)) => {
                Strand::roll(&lowest, step, count)
            }
            Weights::Small(each, _) => Strand::new(Points::listed(values, each.clone(), true), step, lowest),
            other => Strand::new(Points::listed(values, other.chances().into_owned(), false), step, lowest),
        }))
    }

    /// One of the mixtures, each as likely as its weight.
    fn mix(weights: &Weights, mixtures: Vec<Self>) -> Self {
        let weights = weights.nest(&mixtures.iter().map(|inner| &inner.weights).collect::<Vec<_>>());
        Self::new(weights, mixtures.into_iter().flat_map(|inner| inner.parts).collect()).merge_constants()
    }

    fn map(&self, change: impl Fn(&Part) -> Part) -> Self {
        Self::new(self.weights.clone(), self.parts.iter().map(change).collect())
    }

    fn flat_map(&self, change: impl Fn(&Part) -> Self) -> Self {
        Self::mix(&self.weights, self.parts.iter().map(change).collect())
    }

    /// A miss or a cap gives the same value in many parts.
    fn merge_constants(self) -> Self {
        let (mut seen, mut parts, mut slots) = (std::collections::BTreeMap::new(), Vec::new(), Vec::new());
        for part in self.parts {
            let next = parts.len() as u32;
            let slot = part.only_value().map_or(next, |value| *seen.entry(value).or_insert(next));
            if slot == next {
                parts.push(part);
            }
            slots.push(slot);
        }
        Self::new(self.weights.gather(&slots, parts.len()), parts)
    }

    /// The same, with all that isn't a constant in a single blur, which comes last.
    fn merge_into_blur(&self) -> Self {
        let is_constant: Vec<bool> = self.parts.iter().map(|part| part.only_value().is_some()).collect();
        let (constants, varying): (Vec<usize>, Vec<usize>) =
            (0..self.parts.len()).partition(|&at| is_constant[at]);
        if varying.is_empty() {
            return self.clone();
        }
        let mut slots = vec![constants.len() as u32; self.parts.len()];
        constants.iter().zip(0..).for_each(|(&at, slot)| slots[at] = slot);
        let blurs: Vec<_> = varying.iter().map(|&at| self.parts[at].blur()).collect();
        let mut parts: Vec<_> = constants.iter().map(|&at| self.parts[at].clone()).collect();
        parts.push(Part::Blur(Blur::mix(&self.weights.among(&varying), &blurs)));
        Self::new(self.weights.gather(&slots, parts.len()), parts)
    }

    /// As a list, if nothing wide is left of it, as when every hit is capped.
    pub fn constants(&self) -> Option<Distribution> {
        let values =
            self.parts.iter().map(|part| part.only_value().map(Value::from)).collect::<Option<_>>()?;
        Some(Distribution::collect(Values::new(values), self.weights.clone().into()))
    }

    fn strands(&self) -> Option<Vec<&Strand>> {
        self.parts.iter().map(Part::strand).collect()
    }

    /// The lowest value and the highest.
    pub fn ends(&self) -> (Num, Num) {
        let widest = |(low, high): (Num, Num), (from, to)| (low.min(from), high.max(to));
        self.ends.get_or_init(|| self.parts.iter().map(Part::ends).reduce(widest).unwrap_or_default()).clone()
    }

    pub fn moments(&self) -> &Moments {
        self.moments.get_or_init(|| {
            Moments::mix(&self.weights, &self.parts.iter().map(Part::moments).collect::<Vec<_>>())
        })
    }

    /// The greatest number that divides every value, unless it is too fine for a float to count.
    fn unit(&self) -> Option<Num> {
        self.unit.get_or_init(|| self.find_unit()).clone()
    }

    fn find_unit(&self) -> Option<Num> {
        let mut unit = Num::ZERO;
        for part in &self.parts {
            let (origin, step) = part.lattice()?;
            for number in [origin.abs(), step] {
                unit = if unit.is_zero() { number } else { common_unit(&number, &unit)? };
            }
        }
        let (low, high) = self.ends();
        let size = low.to_f64().abs().max(high.to_f64().abs());
        (!unit.is_zero() && size / unit.to_f64() <= rounding::MAX_RESULT).then_some(unit)
    }
}
