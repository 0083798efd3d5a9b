//! Arithmetic on distributions that may be wide. Each operation takes the most exact way that it can afford.

use super::{MAX_PARTS, Mixture, pair, part::Part, snap, strand::Strand};
use crate::{
    formula::{
        dist::{Arithmetic, Distribution, Evaluated, MAX_PAIRS, Outcomes, SHORT_LIST, Stop, Weights},
        scalar::{self, Binary, to_num},
    },
    number::{Mode, Num, Policy},
    work::Budget,
};
use std::rc::Rc;

/// Rough nanoseconds for one operation on one part, for the moments of a typical part that is rounded
/// several times, and to round one value of a list.
const PART_COST: u64 = 500;
const NESTED_COST: f64 = 15_000.0;
const VISIT_COST: f64 = 4.0;
/// The rounding errors of a list with less roughness than this are known well enough without a visit.
const SMOOTH: f64 = 1e-4;
/// Two mixtures are taken part by part while they have no more parts than this.
const FEW_PARTS: usize = 3;

impl Outcomes {
    pub(super) fn mixture(&self) -> Rc<Mixture> {
        match self {
            Self::Listed(listed) => Mixture::of(listed).into(),
            Self::Wide(mixture) => mixture.clone(),
        }
    }

    /// How many points go into it.
    pub fn size(&self) -> f64 {
        let points = |part: &Part| part.strand().map_or(f64::INFINITY, |strand| strand.points.count() as f64);
        match self {
            Self::Listed(listed) => listed.len() as f64,
            Self::Wide(mixture) => mixture.parts.iter().map(points).sum(),
        }
    }
}

/// How much to spend on staying exact. A mean alone can often do with a blur.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Rough,
    Fine,
}

impl Effort {
    fn max_parts(self) -> usize {
        if self == Self::Rough { 1500 } else { MAX_PARTS }
    }

    /// The most values in each of two lists that are added or compared.
    fn max_list(self) -> usize {
        if self == Self::Rough { 4096 } else { 250_000 }
    }

    /// An operation that would have to go through more outcomes than this, one by one, gives a blur.
    pub fn max_one_by_one(self) -> f64 {
        if self == Self::Rough { 2e5 } else { 2e6 }
    }

    /// The nanoseconds for one operation that goes through every point.
    fn allowance(self) -> f64 {
        if self == Self::Rough { 3e5 } else { 1e8 }
    }
}

pub struct WideArithmetic<'a> {
    /// Does what is listed, and counts the work.
    pub listed: &'a mut Arithmetic,
    pub effort: Effort,
}

impl WideArithmetic<'_> {
    /// A share of the allowance for one operation.
    pub(super) fn budget(&self, share: f64) -> Budget {
        self.listed.budget.at_most(share * self.effort.allowance())
    }

    fn charge(&mut self, parts: usize) -> Evaluated<()> {
        self.listed.max_outcomes = 2 * MAX_PARTS as u64;
        self.listed.charge(parts as u64, PART_COST)
    }

    /// One of the parts, each as likely as its weight.
    pub fn mix(&mut self, weights: &Weights, parts: &[Outcomes]) -> Evaluated<Outcomes> {
        self.listed.max_outcomes = SHORT_LIST;
        let listed: Option<Vec<_>> = parts.iter().map(|part| part.listed().cloned()).collect();
        match listed.map(|listed| self.listed.mix(weights, &listed)) {
            Some(Err(Stop::Wide)) | None => {}
            Some(result) => return result.map(Outcomes::Listed),
        }
        let mixtures: Vec<_> = parts.iter().map(|part| Rc::unwrap_or_clone(part.mixture())).collect();
        self.charge(mixtures.iter().map(|mixture| mixture.parts.len()).sum())?;
        Ok(Mixture::mix(weights, mixtures).into())
    }

    /// For independent operands. What it can't do is [`Stop::Wide`].
    pub fn binary(&mut self, op: Binary, a: &Outcomes, b: &Outcomes) -> Evaluated<Outcomes> {
        if let Some(listed) = self.as_lists(op, a, b, SHORT_LIST)? {
            return Ok(Outcomes::Listed(listed));
        }
        let constant = |value: i32| Outcomes::constant(value.into());
        match op {
            Binary::Subtract => {
                let negated = self.binary(Binary::Multiply, b, &constant(-1))?;
                self.binary(Binary::Add, a, &negated)
            }
            Binary::Divide => {
                let inverse = match self.list(b, MAX_PARTS).map(Outcomes::Listed) {
                    Some(divisor) => Outcomes::Listed(
                        self.as_lists(op, &constant(1), &divisor, SHORT_LIST)?.ok_or(Stop::Wide)?,
                    ),
                    None => self.power(b, &constant(-1), a.size())?,
                };
                self.binary(Binary::Multiply, a, &inverse)
            }
            Binary::Round(mode) => match b {
                Outcomes::Listed(Distribution::One(places)) => {
                    self.round(Policy::new(mode, scalar::places(places)?), a)
                }
                _ => Err(Stop::Wide),
            },
            Binary::Test(test) => self.compare(test, &a.mixture(), &b.mixture()).map(Outcomes::Listed),
            Binary::Add | Binary::Multiply | Binary::Min | Binary::Max => {
                let is_loose =
                    |side: &Outcomes| side.listed().is_some_and(|listed| listed.lattice().is_none());
                let (wide, narrow) =
                    if is_loose(b) || !is_loose(a) && a.size() >= b.size() { (a, b) } else { (b, a) };
                let is_blurred = |side: &Outcomes| is_loose(side) && side.size() > MAX_PARTS as f64;
                if (is_blurred(a) || is_blurred(b)) && a.size() * b.size() <= self.effort.max_one_by_one() {
                    return Err(Stop::Wide);
                }
                Ok(self.combine(op, wide, narrow)?.into())
            }
            Binary::Power => self.power(a, b, 1.0),
            Binary::Mod => Err(Stop::Wide),
        }
    }

    /// The operation on two lists, where that takes time in proportion to their lengths.
    fn as_lists(
        &mut self,
        op: Binary,
        a: &Outcomes,
        b: &Outcomes,
        max_len: u64,
    ) -> Evaluated<Option<Distribution>> {
        let is_linear = a.size().min(b.size()) == 1.0 || !matches!(op, Binary::Multiply | Binary::Divide);
        let (Some(a), Some(b), true) = (a.listed(), b.listed(), is_linear) else { return Ok(None) };
        self.listed.max_outcomes = max_len;
        match self.listed.binary(op, a, b) {
            Err(Stop::Wide) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Its values as a list of at most so many, if that is cheap.
    fn list(&self, outcomes: &Outcomes, max_len: usize) -> Option<Distribution> {
        let listed = match outcomes {
            Outcomes::Listed(listed) => listed.clone(),
            Outcomes::Wide(mixture) => {
                mixture.listing_cost().filter(|&(_, slots)| slots.min(outcomes.size()) <= max_len as f64)?;
                mixture.listed(self.listed.budget.at_most(50.0 * max_len as f64))?
            }
        };
        (listed.len() <= max_len).then_some(listed)
    }

    /// An operation whose sides can change places.
    fn combine(&mut self, op: Binary, wide: &Outcomes, narrow: &Outcomes) -> Evaluated<Mixture> {
        let mut mixture = wide.mixture();
        if op != Binary::Multiply
            && let ([a], [b]) = (&mixture.parts[..], &narrow.mixture().parts[..])
            && pair::like_rolls(a, b).is_some()
        {
            return Ok(pair::of_parts(op, a, b, 0.0));
        }
        // Lists that add by sliding, or compare by cumulative chances, give one strand instead of many.
        let longest = self.effort.max_list();
        if op != Binary::Multiply
            && narrow.size() > 64.0
            && let Some((a, b)) = self.list(wide, longest).zip(self.list(narrow, longest))
            && let Some(listed) =
                self.as_lists(op, &Outcomes::Listed(a), &Outcomes::Listed(b), 2 * longest as u64)?
        {
            return Ok(Mixture::of(&listed));
        }
        let max_parts = self.effort.max_parts();
        // Values on no lattice can't be a strand, so they are taken one by one however many they are.
        let is_loose = narrow.listed().is_some_and(|listed| listed.lattice().is_none());
        let max_values = if is_loose {
            MAX_PARTS
        } else if op == Binary::Multiply {
            max_parts
        } else {
            256
        };
        let Some(values) = self.list(narrow, max_values) else {
            return self.pair(op, &mixture, &narrow.mixture());
        };
        let constants: Vec<Num> = (0..values.len()).map(|at| to_num(&values.get(at))).collect();
        if op == Binary::Multiply && !constants.iter().all(Num::is_whole) {
            mixture = self.for_another_rounding(&mixture, constants.len()).map_or(mixture, Rc::new);
        }
        // A miss is one part, however many there were.
        let copies =
            constants.iter().filter(|constant| op != Binary::Multiply || !constant.is_zero()).count();
        if mixture.parts.len() > FEW_PARTS && mixture.parts.len() * copies > max_parts {
            let listed = mixture.listed(self.budget(1.0)).map(|listed| Mixture::of(&listed));
            mixture = listed.unwrap_or_else(|| mixture.merge_into_blur()).into();
        }
        self.charge(mixture.parts.len() * copies)?;
        let each = constants.iter().map(|constant| mixture.with_constant(op, constant)).collect();
        Ok(Mixture::mix(values.weights(), each))
    }

    /// An operation on two wide mixtures.
    fn pair(&mut self, op: Binary, a: &Mixture, b: &Mixture) -> Evaluated<Mixture> {
        let [a, b] = [a, b]
            .map(|side| if side.parts.len() <= FEW_PARTS { side.clone() } else { side.merge_into_blur() });
        self.charge(a.parts.len() * b.parts.len())?;
        let varying = |side: &Mixture| side.parts.iter().filter(|part| part.only_value().is_none()).count();
        let each = self.effort.allowance() / 20.0 / (varying(&a) * varying(&b)).max(1) as f64;
        self.listed.charge(1, (self.effort.allowance() / 20.0) as u64)?;
        Ok(a.flat_map(|x| b.flat_map(|y| pair::of_parts(op, x, y, each))))
    }

    /// A rounded mixture is about to be scaled by so many factors, and most likely rounded again. Where
    /// its strands can't afford that, it becomes one list, or else one blur.
    fn for_another_rounding(&self, mixture: &Mixture, factors: usize) -> Option<Mixture> {
        let rounded = || mixture.parts.iter().filter_map(Part::strand).filter(|strand| strand.is_rounded());
        rounded().next()?;
        let (left, factors) = (self.budget(1.0).left(), factors as f64);
        let is_too_slow = NESTED_COST * factors * rounded().count() as f64 > left;
        // A strand that is rounded by chance can't be rounded again.
        (is_too_slow || rounded().any(Strand::rounds_by_chance)).then_some(())?;
        match mixture.listing_cost() {
            Some((cost, values)) if cost + VISIT_COST * factors * values <= left => {
                mixture.listed(self.budget(1.0)).map(|listed| Mixture::of(&listed))
            }
            _ => is_too_slow.then(|| mixture.merge_into_blur()),
        }
    }

    /// The sum of `count` fresh rolls of a list whose sums are too many to list.
    pub fn repeat(&mut self, roll: &Distribution, count: u64) -> Evaluated<Outcomes> {
        self.listed.max_outcomes = MAX_PAIRS;
        let cells = if self.effort == Effort::Rough { 1 << 12 } else { 1 << 17 };
        Ok(Mixture::single(Part::Blur(snap::repeat(self.listed, roll, count, cells)?)).into())
    }

    pub fn round(&mut self, policy: Policy, outcomes: &Outcomes) -> Evaluated<Outcomes> {
        let mixture = match outcomes {
            Outcomes::Listed(listed) => {
                self.listed.max_outcomes = MAX_PAIRS;
                return self.listed.round(policy, listed).map(Outcomes::Listed);
            }
            Outcomes::Wide(_) if policy.mode == Mode::None => return Ok(outcomes.clone()),
            Outcomes::Wide(mixture) => mixture,
        };
        let scale = Num::power_of_ten(policy.places);
        let mut scaled = if policy.places == 0 { mixture.clone() } else { mixture.scaled(&scale).into() };
        if scaled.parts.iter().all(Part::is_whole) {
            return Ok(outcomes.clone());
        }
        if let Some((listed, error)) = scaled.round_to_few(policy.mode) {
            self.listed.chance_error += error;
            return self.binary(Binary::Divide, &Outcomes::Listed(listed), &Outcomes::constant(scale));
        }
        let is_torn = |part: &Part| part.strand().is_some_and(Strand::rounds_by_chance) && !part.is_whole();
        if scaled.parts.iter().any(is_torn) {
            scaled = scaled.listed(self.budget(1.0)).map_or(scaled, |listed| Mixture::of(&listed).into());
        }
        self.charge(scaled.parts.len())?;
        let rounded = self.round_within_budget(&scaled, policy.mode);
        let rounded = if policy.places == 0 { rounded } else { rounded.scaled(&(Num::ONE / scale)) };
        if self.effort == Effort::Fine && self.listed.gain.is_none() {
            self.listed.gain = mixture.digit_gain(policy, &rounded.ends().1);
        }
        Ok(rounded.into())
    }

    /// To whole numbers. The moments of a list, or of several roundings, take a while. Where they would
    /// take too long, or a blur knows them well enough, such strands are rounded as blurs.
    fn round_within_budget(&self, mixture: &Mixture, mode: Mode) -> Mixture {
        let is_slow = |strand: &&Strand| strand.points.is_list() || strand.is_rounded();
        let slow = || mixture.parts.iter().filter_map(Part::strand).filter(is_slow);
        let rounded = mixture.round(mode);
        if slow().next().is_none() {
            return rounded;
        }
        let cost: f64 = rounded.parts.iter().filter_map(Part::strand).map(Strand::moments_cost).sum();
        let is_smooth = |strand: &Strand| {
            !strand.is_rounded() && strand.points.is_whole_source() && strand.points.roughness() < SMOOTH
        };
        let blurs_will_do = cost > self.budget(0.1).left() && slow().all(is_smooth);
        if !blurs_will_do && self.budget(1.0).spend(cost).is_some() {
            return rounded;
        }
        let blurred = |part: &Part| match part.strand().filter(is_slow) {
            Some(strand) if !part.is_whole() => Part::Blur(strand.blur()),
            _ => part.clone(),
        };
        mixture.map(blurred).round(mode)
    }
}
