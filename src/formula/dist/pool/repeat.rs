//! The sum of n fresh rolls, as a power by squaring: 13 rolls are 8 + 4 + 1, which takes five sums.

use super::slots::{self, LONG_OPERATION, MAX_SMALL_BITS};
use crate::{
    formula::{
        Precision,
        dist::{Arithmetic, Distribution, Evaluated, Lattice, Stop, Weights},
        scalar::Binary,
    },
    number::Num,
    odds::multisets,
};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

/// Up to here an even roll is quicker to slide along, one die at a time.
const MAX_SLIDES: u64 = 30;
/// More sums than this, on no lattice, take longer than a pool may.
const MAX_LOOSE_SUMS: f64 = 3e5;

impl Arithmetic {
    /// The counts are whole, and 0 or more.
    pub(super) fn repeat(&mut self, counts: &Distribution, roll: &Distribution) -> Evaluated {
        let (mut sum, mut done) = (Distribution::One(0.into()), 0);
        let (mut sums, mut outcomes) = (Vec::new(), 0);
        for count in (0..counts.len()).map(|at| counts.get(at).to_f64() as u64) {
            sum = self.add_rolls(sum, count - done, roll)?;
            (done, outcomes) = (count, outcomes + sum.len() as u64);
            self.charge(outcomes, 0)?;
            sums.push(sum.clone());
        }
        let mixed = self.mix(counts.weights(), &sums)?;
        drop((sum, sums));
        let is_exact = self.precision == Precision::Exact;
        Ok(mixed.with_mean(&|| Some(counts.exact_mean().filter(|_| is_exact)? * roll.exact_mean()?)))
    }

    /// `sum` with `count` more rolls.
    pub(in crate::formula::dist) fn add_rolls(
        &mut self,
        sum: Distribution,
        count: u64,
        roll: &Distribution,
    ) -> Evaluated {
        if self.precision != Precision::Exact {
            // An engine's sum depends on the order, so this adds as its loop would.
            return (0..count).try_fold(sum, |sum, _| {
                self.charge(1, 500)?;
                self.binary(Binary::Add, &sum, roll)
            });
        }
        if count == 0 {
            return Ok(sum);
        }
        let power = self.power(roll, count)?;
        self.convolve(&sum, &power)
    }

    fn power(&mut self, roll: &Distribution, count: u64) -> Evaluated {
        if roll.len() == 1 {
            return self.binary(Binary::Multiply, roll, &Distribution::One(Num::from(count as i64).into()));
        }
        if let Some(lattice) = roll.lattice() {
            let width = slots::width_of(&lattice, lattice.step());
            if width == roll.len() as u64 {
                // Every slot fills, so the size is known before the work.
                self.charge((width - 1).saturating_mul(count), 0)?;
                if count <= MAX_SLIDES && roll.weights().is_uniform() {
                    return self.even_rolls(&lattice, count);
                }
            }
        }
        if roll.lattice().is_none() {
            self.refuse_distinct_sums(roll, count)?;
        }
        let mut power = in_lowest_terms(roll);
        let roll = power.clone();
        if let Some(power) = self.by_recurrence(&roll, count)? {
            return Ok(power);
        }
        for bit in (0..count.ilog2()).rev() {
            power = self.convolve(&power, &power)?;
            if count >> bit & 1 == 1 {
                power = self.convolve(&power, &roll)?;
            }
        }
        Ok(power)
    }

    /// Values on no lattice seldom have a sum in common. If two rolls show that, the number of sums is
    /// known before the work.
    fn refuse_distinct_sums(&mut self, roll: &Distribution, count: u64) -> Evaluated<()> {
        let sums = |count: u64| multisets(roll.len() as f64, count as f64);
        let is_too_many = sums(count) > MAX_LOOSE_SUMS
            && (sums(2) > MAX_LOOSE_SUMS || self.convolve(roll, roll)?.len() as f64 > 0.9 * sums(2));
        if is_too_many { Err(Stop::Wide) } else { Ok(()) }
    }

    fn even_rolls(&mut self, lattice: &Lattice, count: u64) -> Evaluated {
        let in_units = |numer: i64| Num::from(numer) * &lattice.unit;
        let dice = self.dice(count, lattice.numers.len() as u64 - 1)?;
        let scaled =
            self.binary(Binary::Multiply, &dice, &Distribution::One(in_units(lattice.step()).into()))?;
        let lowest = in_units(lattice.numers[0]) * Num::from(count as i64);
        self.binary(Binary::Add, &scaled, &Distribution::One(lowest.into()))
    }

    /// With long weights, few faces and many rolls, J. C. P. Miller's recurrence is quicker than squaring.
    /// If c is the nth power of the polynomial a, then m·a₀·cₘ is the sum over i of (i·(n + 1) − m)·aᵢ·cₘ₋ᵢ.
    fn by_recurrence(&mut self, roll: &Distribution, count: u64) -> Evaluated<Option<Distribution>> {
        let total = slots::total_of(roll.weights(), count).filter(|total| total.bits() > MAX_SMALL_BITS);
        let Some((lattice, total)) =
            roll.lattice().filter(|lattice| slots::sums_fit(lattice, count)).zip(total)
        else {
            return Ok(None);
        };
        let last = (slots::width_of(&lattice, lattice.step()) - 1) * count;
        let cost =
            last.saturating_mul(roll.len() as u64 + 2).saturating_mul(LONG_OPERATION + total.bits() / 16);
        if roll.len() as u64 > 4 * count || !slots::is_affordable(cost, &total) {
            return Ok(None);
        }
        self.charge(1, cost)?;
        let (slots, faces) = (slots::slots_of(&lattice, lattice.step()), roll.weights().wholes());
        let mut power = vec![faces[0].pow(count as u32)];
        for m in 1..=last {
            let (mut gains, mut losses) = (BigUint::zero(), BigUint::zero());
            for (&i, face) in slots.iter().zip(faces.iter()).skip(1).take_while(|(i, _)| **i as u64 <= m) {
                let scaled = i as u64 * (count + 1);
                let sum = if scaled > m { &mut gains } else { &mut losses };
                *sum += &power[m as usize - i] * face * scaled.abs_diff(m);
            }
            power.push((gains - losses) / &faces[0] / m);
        }
        let lowest = lattice.numers[0] * count as i64;
        Ok(Some(slots::from_slots(Weights::Big(power, total), lowest, lattice.step(), &lattice.unit)))
    }
}

/// `d6 >= 5` has the weights 4 and 2. Powers of 2 and 1 stay exact for longer.
fn in_lowest_terms(roll: &Distribution) -> Distribution {
    let (Distribution::Many(dist), Weights::Small(each, total)) = (roll, roll.weights()) else {
        return roll.clone();
    };
    let common = each.iter().fold(*total, |common, &weight| common.gcd(&(weight as u64)));
    let weights = Weights::Small(each.iter().map(|weight| weight / common as f64).collect(), total / common);
    Distribution::sorted(dist.values.clone(), weights.into())
}
