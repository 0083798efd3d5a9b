//! Arithmetic on distributions that may be wide. Each operation takes the most exact way that it can afford.

use super::{Mixture, pair, part::Part, strand::Strand};
use crate::{
    formula::{
        dist::{Arithmetic, Distribution, Evaluated, MAX_PAIRS, Outcomes, Stop, Weights},
        scalar::{self, Binary, to_num},
    },
    number::{Mode, Num, Policy},
    work::Budget,
};
use std::rc::Rc;

/// Rough nanoseconds for one operation on one part.
const PART: u64 = 500;
/// An operation on two short lists may go through this many outcomes.
const SHORT_LIST: u64 = 20_000;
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
        if self == Self::Rough { 1500 } else { 8192 }
    }

    /// The most values in each of two lists that are added or compared.
    fn max_list(self) -> usize {
        if self == Self::Rough { 4096 } else { 250_000 }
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
        self.listed.max_outcomes = 2 * Effort::Fine.max_parts() as u64;
        self.listed.charge(parts as u64, PART)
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
                let divisor = Outcomes::Listed(self.list(b, Effort::Fine.max_parts()).ok_or(Stop::Wide)?);
                let inverse = self.as_lists(op, &constant(1), &divisor, SHORT_LIST)?.ok_or(Stop::Wide)?;
                self.binary(Binary::Multiply, a, &Outcomes::Listed(inverse))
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
                Ok(self.combine(op, wide, narrow)?.into())
            }
            Binary::Power | Binary::Mod => Err(Stop::Wide),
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
        let (mut mixture, max_parts) = (wide.mixture(), self.effort.max_parts());
        // Values on no lattice can't be a strand, so they are taken one by one however many they are.
        let is_loose = narrow.listed().is_some_and(|listed| listed.lattice().is_none());
        let max_values = if is_loose {
            Effort::Fine.max_parts()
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
            // Another rounding is likely to follow, and this is the cheapest place to prepare for it.
            mixture = self.without_rounding(&mixture).map_or(mixture, Rc::new);
        }
        if mixture.parts.len() > FEW_PARTS && mixture.parts.len() * constants.len() > max_parts {
            let listed = mixture.listed(self.budget(1.0)).map(|listed| Mixture::of(&listed));
            mixture = listed.unwrap_or_else(|| mixture.merge_into_blur()).into();
        }
        self.charge(mixture.parts.len() * constants.len())?;
        let each = constants.iter().map(|constant| mixture.with_constant(op, constant)).collect();
        Ok(Mixture::mix(values.weights(), each))
    }

    pub fn at_least(&mut self, outcomes: &Outcomes, least: &Num) -> Evaluated<Outcomes> {
        match outcomes {
            Outcomes::Wide(mixture) if mixture.ends().0 >= *least => Ok(outcomes.clone()),
            _ => self.binary(Binary::Max, outcomes, &Outcomes::constant(least.clone())),
        }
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

    /// The same values exactly, in strands that can be rounded again.
    pub(super) fn without_rounding(&self, mixture: &Mixture) -> Option<Mixture> {
        mixture.parts.iter().find(|part| is_rounded(part))?;
        let listed = |share| mixture.listed(self.budget(share)).map(|listed| Mixture::of(&listed));
        let unwound = |share: usize| mixture.unwound(self.effort.max_parts() / share);
        unwound(64).or_else(|| listed(0.1)).or_else(|| unwound(4)).or_else(|| listed(1.0))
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
        if scaled.parts.iter().all(is_whole) {
            return Ok(outcomes.clone());
        }
        if scaled.parts.iter().any(|part| is_rounded(part) && !is_whole(part)) {
            scaled = self.without_rounding(&scaled).map_or(scaled, Rc::new);
        }
        // The moments of a rounded list take a visit to each of its points.
        let listed = scaled.parts.iter().filter_map(Part::strand).filter(|strand| !strand.points.is_even());
        let visits: f64 = listed.clone().map(|strand| strand.points.count() as f64).sum();
        let is_smooth = || {
            listed
                .clone()
                .all(|strand| strand.points.is_whole_list() && strand.points.histogram().roughness < SMOOTH)
        };
        let share = if 4.0 * visits > self.budget(0.1).left() && is_smooth() { 0.0 } else { 1.0 };
        if self.budget(share).spend(4.0 * visits).is_none() {
            let is_listed = |strand: &&Strand| !strand.points.is_even();
            scaled = scaled
                .map(|part| {
                    part.strand().filter(is_listed).map_or(part.clone(), |strand| Part::Blur(strand.blur()))
                })
                .into();
        }
        self.charge(scaled.parts.len())?;
        let rounded = scaled.round(policy.mode);
        let rounded = if policy.places == 0 { rounded } else { rounded.scaled(&(Num::ONE / scale)) };
        if self.effort == Effort::Fine && self.listed.gain.is_none() {
            self.listed.gain = mixture.digit_gain(policy, &rounded.ends().1);
        }
        Ok(rounded.into())
    }
}

fn is_rounded(part: &Part) -> bool {
    part.strand().is_some_and(|strand| strand.rounding.is_some())
}

fn is_whole(part: &Part) -> bool {
    part.lattice().is_some_and(|(origin, step)| origin.is_whole() && step.is_whole())
}

impl Mixture {
    fn scaled(&self, factor: &Num) -> Self {
        self.map(|part| part.affine(factor, &Num::ZERO))
    }

    /// `op` is a sum, a product, a minimum or a maximum.
    pub(super) fn with_constant(&self, op: Binary, constant: &Num) -> Self {
        match op {
            Binary::Add => self.map(|part| part.affine(&Num::ONE, constant)),
            Binary::Multiply => self.scaled(constant),
            _ => self.split(constant).map(|part| {
                let (low, high) = part.ends();
                let is_kept = if op == Binary::Max { low >= *constant } else { high <= *constant };
                if is_kept { part.clone() } else { Part::constant(constant.clone()) }
            }),
        }
    }

    /// The same, with no part that has values on both sides of the bound.
    pub(super) fn split(&self, bound: &Num) -> Self {
        let straddles = |part: &Part| {
            let (low, high) = part.ends();
            low < *bound && *bound < high
        };
        if !self.parts.iter().any(straddles) {
            return self.clone();
        }
        let blurs = self.parts.iter().filter(|part| part.strand().is_none() && straddles(part)).count();
        let merged = (blurs > 32).then(|| self.merge_into_blur());
        merged.as_ref().unwrap_or(self).flat_map(|part| {
            if !straddles(part) {
                return Self::single(part.clone());
            }
            let (halves, above) = part.split(bound);
            Self::new(Weights::coin(&above), halves.into())
        })
    }

    /// To whole numbers.
    fn round(&self, mode: Mode) -> Self {
        let for_positive = match mode {
            Mode::Round => Mode::HalfUp,
            Mode::Trunc => Mode::Floor,
            _ => return self.map(|part| if is_whole(part) { part.clone() } else { part.round(mode) }),
        };
        self.split(&Num::ZERO).map(|part| match part {
            _ if is_whole(part) => part.clone(),
            _ if part.ends().0.is_negative() => part.round(for_positive.mirrored()),
            _ => part.round(for_positive),
        })
    }
}
