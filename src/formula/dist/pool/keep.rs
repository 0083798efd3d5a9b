//! The sum of the best k of n rolls, by order statistics, as in icepool (Liu, 2022).
//!
//! It goes through the faces from the best down, and asks at each whether it is the last one kept. Take
//! `4d6kh3` at the face 4. Then j dice show 5 or 6, for a j of 0, 1 or 2, and at least 3 − j of the
//! other 4 − j show a 4. The total is the sum of those j dice, plus 4 × (3 − j). So all that has to be
//! remembered is, for each j below k, the distribution of the sum of j dice that beat the face.

use super::{
    Keep,
    rows::{LongRow, Row},
    shares::{Chances, Shares, Wholes},
    slots::{self, LONG_OPERATION, MAX_SMALL_BITS, Support},
};
use crate::{
    formula::{
        Precision,
        dist::{Arithmetic, Distribution, Evaluated, Lattice, Weights, weights::natural},
        scalar::Binary,
    },
    number::{Num, Value},
};
use num_bigint::BigUint;
use num_traits::{One, Zero};

/// Slots are used unless fewer than one in this many holds a face.
const MAX_SPARSENESS: u64 = 2_000;
/// Long products for an exact mean, where the weights themselves are floats.
const MAX_MEAN_PRODUCTS: u64 = 20_000;

impl Arithmetic {
    pub(super) fn keep(&mut self, keep: Keep, roll: &Distribution) -> Evaluated {
        if keep.kept >= keep.count || keep.kept == 0 || roll.len() == 1 {
            return self.repeat(&Distribution::One(Num::from(keep.kept.min(keep.count) as i64).into()), roll);
        }
        let is_dense = |lattice: &Lattice| {
            slots::width_of(lattice, lattice.step()) / MAX_SPARSENESS <= roll.len() as u64
        };
        match roll
            .lattice()
            .filter(|lattice| self.precision == Precision::Exact && slots::sums_fit(lattice, keep.kept))
        {
            Some(lattice) if is_dense(&lattice) => self.keep_in_slots(keep, &lattice, roll.weights()),
            _ => self.keep_any(keep, roll),
        }
    }

    fn keep_in_slots(&mut self, keep: Keep, lattice: &Lattice, weights: &Weights) -> Evaluated {
        let (step, k, faces) = (lattice.step(), keep.kept, weights.len() as u64);
        let mut distances = best_first(keep, slots::slots_of(lattice, step));
        let best = distances[0];
        distances.iter_mut().for_each(|slot| *slot = slot.abs_diff(best));
        let all_distances =
            distances.iter().fold(0_u64, |sum, &distance| sum.saturating_add(distance as u64));
        self.charge(k.saturating_mul(slots::width_of(lattice, step)), 10)?;
        let products = all_distances.saturating_mul((k.saturating_pow(3) - k) / 6 + k * (k - 1));
        let shares = faces.saturating_mul(k * (k + 3));

        let total = slots::total_of(weights, keep.count);
        let long_cost = total.as_ref().and_then(|total| {
            let cost = products
                .saturating_mul(LongRow::cost(total, total.bits() / 2))
                .saturating_add(2 * shares * LONG_OPERATION);
            slots::is_affordable(cost, total).then_some(cost)
        });
        let mut sums = match (weights, total, long_cost) {
            (Weights::Small(each, own), Some(total), _) if total.bits() <= MAX_SMALL_BITS => {
                self.charge(1, products.saturating_mul(2).saturating_add(30 * shares))?;
                let each = best_first(keep, each.iter().map(|&weight| weight as u64).collect());
                let sums = kept_sums(keep, &distances, &Wholes::new(keep, each), vec![1]);
                Weights::Small(sums.into_iter().map(|sum| sum as f64).collect(), own.pow(keep.count as u32))
            }
            (_, Some(total), Some(cost)) => {
                self.charge(1, cost)?;
                let each = best_first(keep, weights.wholes().into_owned());
                let one = LongRow::new(&[BigUint::one()], &total);
                Weights::Big(kept_sums(keep, &distances, &Wholes::new(keep, each), one).weights(), total)
            }
            _ => {
                self.charge(1, products.saturating_add(shares.saturating_mul(40)))?;
                let (one, chances) =
                    (Support::of(&distances), best_first(keep, weights.chances().into_owned()));
                let support = (1..k).try_fold(one.clone(), |support, _| {
                    self.charge(1, 20 * support.runs() * one.runs()).map(|()| one.plus(&support))
                })?;
                support.mark(kept_sums(keep, &distances, &Chances::new(keep, chances), vec![1.0]))
            }
        };
        match &mut sums {
            Weights::Small(each, _) | Weights::Float(each) if keep.highest => each.reverse(),
            Weights::Big(each, _) if keep.highest => each.reverse(),
            _ => {}
        }
        let result = slots::from_slots(sums, lattice.numers[0] * k as i64, step, &lattice.unit);
        Ok(result.with_mean(&|| exact_mean(keep, lattice, weights)))
    }

    /// For values on no lattice, and for an engine's sums. It goes from the worst face up: `sums[j]` is
    /// what is still to be added once j dice have beaten the face.
    fn keep_any(&mut self, keep: Keep, roll: &Distribution) -> Evaluated {
        let (faces, k) = (best_first(keep, (0..roll.len()).collect()), keep.kept);
        self.charge((faces.len() as u64).saturating_mul(k.saturating_mul(k)), 2_000)?;
        let (zero, whole) =
            (Distribution::One(0.into()), |count: u64| Distribution::One(Num::from(count as i64).into()));
        let (mut sums, mut this_or_worse) = (vec![zero.clone(); k as usize + 1], Value::from(0));
        for &face in faces.iter().rev() {
            let (value, chance) = (Distribution::One(roll.get(face)), roll.weights().chance(face));
            this_or_worse = this_or_worse.combine(&chance, |a, b| a + b, |a, b| a + b);
            let shows = Distribution::either(
                0.into(),
                1.into(),
                &chance.combine(&this_or_worse, |a, b| a / b, |a, b| a / b),
            );
            for j in 0..k {
                let engine = std::mem::replace(&mut self.precision, Precision::Exact);
                let showing = self.add_rolls(zero.clone(), keep.count - j, &shows)?;
                let taken = self.binary(Binary::Min, &showing, &whole(k - j))?;
                self.precision = engine;
                sums[j as usize] = self.then(&taken, &mut |arithmetic, taken| {
                    let taken = taken.to_f64() as u64;
                    arithmetic.add_rolls(sums[(j + taken) as usize].clone(), taken, &value)
                })?;
            }
        }
        Ok(sums.swap_remove(0))
    }
}

fn best_first<T>(keep: Keep, mut rising: Vec<T>) -> Vec<T> {
    if keep.highest {
        rising.reverse();
    }
    rising
}

/// The weight of each total distance from the best face. `one` is a row that holds just a 1.
fn kept_sums<R: Row>(keep: Keep, distances: &[usize], shares: &impl Shares<R>, one: R) -> R {
    let k = keep.kept as usize;
    let mut totals = one.zeros(k * distances[distances.len() - 1] + 1);
    // The sum of j dice that all beat the face.
    let mut better = vec![one];
    better.resize_with(k, || totals.zeros(0));
    for (face, &distance) in distances.iter().enumerate() {
        for (j, share) in shares.last_kept(face).iter().enumerate() {
            totals.add_scaled((k - j) * distance, share, &better[j]);
        }
        for j in (1..k).rev().filter(|_| face + 1 < distances.len()) {
            let mut sums = totals.zeros(j * distance + 1);
            for (showing, share) in shares.showing(face, j).iter().enumerate() {
                sums.add_scaled(showing * distance, share, &better[j - showing]);
            }
            shares.drop_unfelt(&mut sums);
            better[j] = sums;
        }
    }
    totals
}

/// From k times the worst face, each step to a better one adds its gap for every kept die that reaches it.
fn exact_mean(keep: Keep, lattice: &Lattice, weights: &Weights) -> Option<Num> {
    let (k, n) = (keep.kept, keep.count);
    let (total, all_ways) = (weights.total()?, slots::total_of(weights, n)?);
    if k * weights.len() as u64 > MAX_MEAN_PRODUCTS {
        return None;
    }
    let (numers, each) =
        (best_first(keep, lattice.numers.clone()), best_first(keep, weights.wholes().into_owned()));
    // Summed over the gaps: the gap times the kept dice that fall short of it.
    let (mut shortfall, mut reaching) = (BigUint::zero(), BigUint::zero());
    for (pair, weight) in numers.windows(2).zip(&each) {
        reaching += weight;
        let rest = &total - &reaching;
        let (mut short, mut ways) = (BigUint::zero(), BigUint::one());
        for j in 0..k {
            short = short * &rest + &ways * (k - j);
            ways = ways * &reaching * (n - j) / (j + 1);
        }
        shortfall += short * rest.pow((n - k + 1) as u32) * pair[0].abs_diff(pair[1]);
    }
    let shortfall = natural(&shortfall) / natural(&all_ways);
    let best = Num::from(numers[0] * k as i64);
    Some((if keep.highest { best - shortfall } else { best + shortfall }) * &lattice.unit)
}
