//! Values laid out in evenly spaced slots, so that adding rolls is multiplying polynomials.

use crate::{
    formula::dist::{Distribution, Lattice, Values, Weights, values::MAX_NUMER, weights::TRACE},
    number::{MAX_BITS, Num, Value},
};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use std::ops::Range;

/// Whole weights up to here are held as floats.
pub const MAX_SMALL_BITS: u64 = 53;
/// A chance that no figure can feel. Such outcomes are only marked as possible.
pub const UNFELT: f64 = 1e-60;
/// Rough nanoseconds that long exact weights may take, before floats are used instead.
const MAX_EXACT_COST: u64 = 3_000_000;
/// Rough nanoseconds for one operation on a long weight of its own, most of which is allocation.
pub const LONG_OPERATION: u64 = 100;

/// Whether weights over a total are worth keeping exact, at a cost in rough nanoseconds.
pub fn is_affordable(cost: u64, total: &BigUint) -> bool {
    cost <= MAX_EXACT_COST && total.bits() <= MAX_BITS
}

/// The total weight of some rolls, if it is exact and not far past the limit on bits.
pub fn total_of(weights: &Weights, rolls: u64) -> Option<BigUint> {
    let total = weights.total().filter(|total| total.bits().saturating_mul(rolls) <= 2 * MAX_BITS)?;
    Some(total.pow(rolls as u32))
}

pub fn exact_weights(each: Vec<BigUint>, total: BigUint) -> Weights {
    match total.to_u64().filter(|_| total.bits() <= MAX_SMALL_BITS) {
        Some(total) => {
            Weights::Small(each.iter().map(|weight| weight.to_f64().unwrap_or(0.0)).collect(), total)
        }
        None => Weights::Big(each, total),
    }
}

impl Weights {
    /// In proportion to some positive numbers.
    pub fn from_shares(shares: &[Value]) -> Self {
        let exact = || {
            let mut common = Num::ONE;
            for share in shares {
                common = ((share.exact()? * &common).denom() * &common).bounded().ok()?;
            }
            let whole = |share: &Value| Some((share.exact()? * &common).big().numer().magnitude().clone());
            let each: Vec<BigUint> = shares.iter().map(whole).collect::<Option<_>>()?;
            let total = each.iter().sum();
            Some(exact_weights(each, total))
        };
        exact().unwrap_or_else(|| {
            let total: f64 = shares.iter().map(Value::to_f64).sum();
            Self::Float(shares.iter().map(|share| (share.to_f64() / total).max(TRACE)).collect())
        })
    }
}

/// The slot of each of a lattice's values, where the lowest has slot 0.
pub fn slots_of(lattice: &Lattice, step: i64) -> Vec<usize> {
    lattice.numers.iter().map(|numer| ((numer - lattice.numers[0]) / step) as usize).collect()
}

/// How many slots a lattice covers.
pub fn width_of(lattice: &Lattice, step: i64) -> u64 {
    lattice.numers[lattice.numers.len() - 1].abs_diff(lattice.numers[0]) / step as u64 + 1
}

/// Whether sums of so many of a lattice's values stay in machine integers.
pub fn sums_fit(lattice: &Lattice, terms: u64) -> bool {
    (lattice.max_numer() as u64).checked_mul(terms).is_some_and(|largest| largest <= MAX_NUMER as u64)
}

pub fn spread_out<W: Clone + Zero>(each: &[W], slots: &[usize]) -> Vec<W> {
    let mut spread = vec![W::zero(); slots[slots.len() - 1] + 1];
    slots.iter().zip(each).for_each(|(&slot, weight)| spread[slot] = weight.clone());
    spread
}

/// The distribution of weights in slots, of which the first holds `first` units.
pub fn from_slots(mut weights: Weights, first: i64, step: i64, unit: &Num) -> Distribution {
    let numers = weights.compact().into_iter().map(|slot| first + slot as i64 * step).collect();
    Distribution::sorted(Values::Lattice(Lattice { numers, unit: unit.clone() }), weights.into())
}

/// The slots that can come up, as runs. Floats can't tell the impossible from the very rare.
#[derive(Clone)]
pub struct Support(Vec<Range<usize>>);

impl Support {
    pub fn of(slots: &[usize]) -> Self {
        Self::merged(slots.iter().map(|&slot| slot..slot + 1).collect())
    }

    fn merged(mut runs: Vec<Range<usize>>) -> Self {
        runs.sort_by_key(|run| run.start);
        runs.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
        Self(runs)
    }

    pub fn runs(&self) -> u64 {
        self.0.len() as u64
    }

    /// The support of the sum of two rolls.
    pub fn plus(&self, other: &Self) -> Self {
        self.0.iter().fold(Self(Vec::new()), |Self(mut runs), a| {
            runs.extend(other.0.iter().map(|b| a.start + b.start..a.end + b.end - 1));
            Self::merged(runs)
        })
    }

    /// The chances, with what is possible above 0 and the rest at 0.
    pub fn mark(&self, mut chances: Vec<f64>) -> Weights {
        let mut done = 0;
        for run in &self.0 {
            chances[done..run.start].fill(0.0);
            chances[run.clone()].iter_mut().for_each(|chance| *chance = chance.max(TRACE));
            done = run.end;
        }
        Weights::Float(chances)
    }
}
