//! The operations that machine integers can do, on values that lie on a lattice. Each gives `None` where they can't.

use super::{
    Distribution, Lattice, Values, Weights,
    values::{MAX_NUMER, common_unit},
};
use crate::{
    formula::{
        Precision,
        scalar::{Binary, round_float},
    },
    number::{Num, Policy},
};
use num_integer::Integer;

/// Keeps a unit, and so every value, well within both a float and the limit on bits.
const MAX_UNIT_BITS: u64 = 900;

/// Both lattices' factors to their common unit, and that unit.
fn align(a: &Lattice, b: &Lattice) -> Option<(i64, i64, Num)> {
    let unit = common_unit(&a.unit, &b.unit).filter(|unit| unit.bits() <= MAX_UNIT_BITS)?;
    Some((a.factor(&unit)?, b.factor(&unit)?, unit))
}

/// Whether an engine would get the exact result too, as all are whole numbers that it can hold.
pub fn suits(op: Binary, a: &Lattice, b: &Lattice, precision: Precision) -> bool {
    let largest = |lattice: &Lattice| lattice.unit.to_i64()?.checked_mul(lattice.max_numer());
    let result = || match op {
        Binary::Divide => None,
        Binary::Multiply => largest(a)?.max(1).checked_mul(largest(b)?.max(1)),
        _ => largest(a)?.checked_add(largest(b)?),
    };
    precision == Precision::Exact || result().is_some_and(|result| result <= precision.max_exact_whole())
}

/// The result for every pair. Those of one `a` are together, or with `by_b` those of one `b`.
pub fn pairs(op: Binary, a: &Lattice, b: &Lattice, by_b: bool) -> Option<Lattice> {
    let (x, y, unit) = match op {
        Binary::Multiply => {
            a.max_numer().checked_mul(b.max_numer()).filter(|&largest| largest <= MAX_NUMER)?;
            (1, 1, &a.unit * &b.unit)
        }
        Binary::Divide if b.numers.len() == 1 && b.numers[0] != 0 => {
            (b.numers[0].signum(), 0, &a.unit / (&b.unit * Num::from(b.numers[0].abs())))
        }
        Binary::Mod if b.numers.contains(&0) => return None,
        Binary::Divide | Binary::Power | Binary::Round(_) => return None,
        _ => align(a, b)?,
    };
    let mut numers = Vec::with_capacity(a.numers.len() * b.numers.len());
    let (outer, inner) = if by_b { (&b.numers, &a.numers) } else { (&a.numers, &b.numers) };
    for &fixed in outer {
        numers.extend(inner.iter().map(|&other| {
            let (a, b) = if by_b { (other * x, fixed * y) } else { (fixed * x, other * y) };
            match op {
                Binary::Multiply => a * b,
                Binary::Subtract => a - b,
                Binary::Mod => a.mod_floor(&b),
                Binary::Min => a.min(b),
                Binary::Max => a.max(b),
                Binary::Test(test) => test.holds(a.cmp(&b)).into(),
                _ => a + b,
            }
        }));
    }
    let unit = if matches!(op, Binary::Test(_)) { Num::ONE } else { unit };
    (unit.bits() <= MAX_UNIT_BITS && numers.iter().all(|numer| numer.abs() <= MAX_NUMER))
        .then_some(Lattice { numers, unit })
}

/// A constant factor goes into the unit whole, so that many of them never overflow the numerators.
pub fn as_factor(lattice: &Lattice) -> Option<Lattice> {
    let &[numer] = &lattice.numers[..] else { return None };
    (numer != 0)
        .then(|| Lattice { numers: vec![numer.signum()], unit: &lattice.unit * Num::from(numer.abs()) })
}

/// The sum of a distribution and a roll, laid out in slots.
pub struct Slide<'a> {
    base: &'a Distribution,
    slots: Vec<u32>,
    sides: usize,
    stride: usize,
    first: i64,
    step: i64,
    unit: Num,
}

impl<'a> Slide<'a> {
    /// If `roll` is even, and sliding takes fewer steps than pairing. Each comes with its sign.
    pub fn plan(
        (base, base_sign): (&'a Distribution, i64),
        (roll, roll_sign): (&Distribution, i64),
    ) -> Option<Self> {
        let (a, b) = (base.lattice()?, roll.lattice()?);
        let (sides, gap) = (b.numers.len(), b.numers.get(1)? - b.numers[0]);
        if !b.numers.windows(2).all(|pair| pair[1] - pair[0] == gap) || !roll.weights().is_uniform() {
            return None;
        }
        let (x, y, unit) =
            align(&a, &b).filter(|(x, y, _)| a.max_numer() * x + b.max_numer() * y <= MAX_NUMER)?;
        let ends = |lattice: &Lattice, factor: i64| {
            let [from, to] = [0, lattice.numers.len() - 1].map(|at| lattice.numers[at] * factor);
            (from.min(to), (to - from).abs())
        };
        let ((a_low, a_width), (b_low, b_width)) = (ends(&a, x * base_sign), ends(&b, y * roll_sign));
        let step = (a.step() * x).gcd(&(gap * y));
        let length = ((a_width + b_width) / step) as u64;
        (length < (a.numers.len() as u64 * sides as u64).min(super::ops::MAX_PAIRS)).then(|| {
            let slots =
                a.numers.iter().map(|numer| ((numer * x * base_sign - a_low) / step) as u32).collect();
            Self { base, slots, sides, stride: (gap * y / step) as usize, first: a_low + b_low, step, unit }
        })
    }

    fn width(&self) -> usize {
        self.slots[0].max(self.slots[self.slots.len() - 1]) as usize + 1
    }

    pub fn len(&self) -> usize {
        self.width() + (self.sides - 1) * self.stride
    }

    pub fn run(self) -> Distribution {
        let mut weights =
            self.base.weights().gather(&self.slots, self.width()).slide(self.sides, self.stride, 1);
        let numers = weights.compact().into_iter().map(|slot| self.first + slot as i64 * self.step).collect();
        Distribution::sorted(Values::Lattice(Lattice { numers, unit: self.unit }), weights.into())
    }
}

pub fn join(parts: &[Distribution]) -> Option<Lattice> {
    let mut unit = parts[0].lattice()?.unit.clone();
    for part in parts {
        unit = common_unit(&part.lattice()?.unit, &unit).filter(|unit| unit.bits() <= MAX_UNIT_BITS)?;
    }
    let mut numers = Vec::new();
    for part in parts {
        let lattice = part.lattice()?;
        let factor = lattice.factor(&unit)?;
        numers.extend(lattice.numers.iter().map(|numer| numer * factor));
    }
    Some(Lattice { numers, unit })
}

/// For the modes with one result.
pub fn round(policy: Policy, lattice: &Lattice) -> Option<Lattice> {
    let scale = Num::power_of_ten(policy.places);
    let (ratio, mode) = (&lattice.unit * &scale, policy.mode);
    let float = ratio.to_f64();
    if lattice.max_numer() as f64 * float > 2e18 {
        return None;
    }
    let numers = match ratio.small().filter(|(times, _)| times.checked_mul(lattice.max_numer()).is_some()) {
        Some((times, over)) => {
            let rounded = |numer: i64| {
                let (floor, rest) = (numer.div_euclid(over), numer.rem_euclid(over));
                floor
                    + i64::from(rest > 0 && mode.goes_up(rest.cmp(&(over - rest)), numer < 0, floor & 1 == 1))
            };
            lattice.numers.iter().map(|numer| rounded(numer * times)).collect()
        }
        // A float settles all but the values next to a half or a whole.
        None => {
            let rounded = |&numer: &i64| match numer as f64 * float {
                near if ((near * 2.0).round() - near * 2.0).abs() > near.abs() * 4e-15 => {
                    Some(round_float(mode, near))
                }
                _ => Policy::new(mode, 0).apply(&(&ratio * Num::from(numer))).to_i64(),
            };
            lattice.numers.iter().map(rounded).collect::<Option<_>>()?
        }
    };
    Some(Lattice { numers, unit: Num::ONE / scale })
}

/// Rounds each value up with a chance equal to its fraction.
pub fn round_by_chance(places: i32, lattice: &Lattice, weights: &Weights) -> Option<Distribution> {
    let scale = Num::power_of_ten(places);
    let (times, over) = (&lattice.unit * &scale).small()?;
    times.checked_mul(lattice.max_numer()).filter(|&largest| largest < MAX_NUMER)?;
    let (mut numers, mut rests) = (Vec::new(), Vec::new());
    for numer in &lattice.numers {
        let (floor, rest) = (numer * times).div_mod_floor(&over);
        numers.extend([floor, floor + rest.signum()]);
        rests.push(rest);
    }
    let weights = weights.split(&rests, over)?;
    Some(Distribution::collect(Values::Lattice(Lattice { numers, unit: Num::ONE / scale }), weights.into()))
}
