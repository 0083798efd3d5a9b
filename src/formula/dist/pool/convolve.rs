//! The sum of two independent rolls whose values share a unit, as a product of polynomials.

use super::{
    rows::{LongRow, product},
    slots::{self, MAX_SMALL_BITS, Support, UNFELT},
};
use crate::{
    formula::{
        dist::{Arithmetic, Distribution, Evaluated, Weights},
        scalar::{Binary, to_num},
    },
    odds::{Complex, cis_m1},
};
use num_bigint::BigUint;
use num_integer::Integer;

/// Slots are used unless fewer than one pair of them in this many holds two values.
const MAX_SPARSENESS: u64 = 1_000;
/// Rough nanoseconds up to which floats are multiplied term by term, so that small chances keep their digits.
const MAX_DIRECT_COST: u64 = 5_000_000;
/// Below this share of the largest term, a transform's result is its rounding.
const NOISE: f64 = 1e-15;

impl Arithmetic {
    /// The sum of two independent rolls.
    pub(super) fn convolve(&mut self, a: &Distribution, b: &Distribution) -> Evaluated {
        if matches!(a, Distribution::One(value) if to_num(value).is_zero()) {
            return Ok(b.clone());
        }
        let lattices = a
            .lattice()
            .zip(b.lattice())
            .filter(|(x, y)| x.unit == y.unit && slots::sums_fit(x, 2) && slots::sums_fit(y, 2));
        let Some((x, y)) = lattices.filter(|_| a.len() > 1 && b.len() > 1) else {
            return self.binary(Binary::Add, a, b);
        };
        let step = x.step().gcd(&y.step());
        let (a_width, b_width) = (slots::width_of(&x, step), slots::width_of(&y, step));
        if a_width.saturating_mul(b_width) / MAX_SPARSENESS > a.len() as u64 * b.len() as u64 {
            return self.binary(Binary::Add, a, b);
        }
        self.charge(a_width + b_width, 20)?;
        let (a_slots, b_slots) = (slots::slots_of(&x, step), slots::slots_of(&y, step));
        let mut sides = [(a.weights(), &a_slots[..]), (b.weights(), &b_slots[..])];
        // Long weights are quicker to multiply by short ones than the other way round.
        if bits_of(b.weights()) < bits_of(a.weights()) {
            sides.reverse();
        }
        let weights = self.convolve_weights(sides[0], sides[1])?;
        Ok(slots::from_slots(weights, x.numers[0] + y.numers[0], step, &x.unit))
    }

    fn convolve_weights(
        &mut self,
        (a, a_slots): (&Weights, &[usize]),
        (b, b_slots): (&Weights, &[usize]),
    ) -> Evaluated<Weights> {
        let len = b_slots[b.len() - 1] + 1;
        let products = a.len() as u64 * len as u64;
        let total = a.total().zip(b.total()).map(|(a, b)| a * b);
        let long_cost = |total: &BigUint| products.saturating_mul(LongRow::cost(total, bits_of(a)));
        match (a, b, total) {
            (Weights::Small(a, a_total), Weights::Small(b, b_total), Some(total))
                if total.bits() <= MAX_SMALL_BITS && products <= 20 * MAX_DIRECT_COST =>
            {
                self.charge(1, products)?;
                Ok(Weights::Small(
                    product(a, a_slots, &slots::spread_out(b, b_slots), len),
                    a_total * b_total,
                ))
            }
            (_, _, Some(total)) if slots::is_affordable(long_cost(&total), &total) => {
                self.charge(1, long_cost(&total))?;
                let b = LongRow::new(&slots::spread_out(&b.wholes(), b_slots), &total);
                Ok(slots::exact_weights(product(&a.wholes(), a_slots, &b, len).weights(), total))
            }
            _ => {
                let support = self.support_of_sum(a_slots, b_slots)?;
                let (a_start, a) = felt_band(slots::spread_out(&a.chances(), a_slots));
                let (b_start, b) = felt_band(slots::spread_out(&b.chances(), b_slots));
                let mut chances = vec![0.0; a_start + b_start];
                chances.extend(self.float_product(&a, &b)?);
                chances.resize(a_slots[a_slots.len() - 1] + len, 0.0);
                Ok(support.mark(chances))
            }
        }
    }

    fn support_of_sum(&mut self, a_slots: &[usize], b_slots: &[usize]) -> Evaluated<Support> {
        let (a, b) = (Support::of(a_slots), Support::of(b_slots));
        let cost = 20 * a.runs() * b.runs();
        if cost <= MAX_DIRECT_COST {
            return self.charge(1, cost).map(|()| a.plus(&b));
        }
        let [a, b] = [a_slots, b_slots].map(|slots| slots::spread_out(&vec![1.0; slots.len()], slots));
        let ways = self.float_product(&a, &b)?;
        Ok(Support::of(&(0..ways.len()).filter(|&slot| ways[slot] > 0.5).collect::<Vec<_>>()))
    }

    fn float_product(&mut self, a: &[f64], b: &Vec<f64>) -> Evaluated<Vec<f64>> {
        let len = a.len() + b.len() - 1;
        let direct = a.iter().filter(|&&term| term > 0.0).count() as u64 * b.len() as u64;
        let size = len.next_power_of_two();
        let transformed = 5 * size as u64 * u64::from(size.ilog2());
        if direct <= transformed.max(MAX_DIRECT_COST) {
            self.charge(1, direct)?;
            return Ok(product(a, &(0..a.len()).collect::<Vec<_>>(), b, b.len()));
        }
        self.charge(1, transformed)?;
        Ok(transform_product(a, b))
    }
}

fn bits_of(weights: &Weights) -> u64 {
    weights.total().map_or(0, |total| total.bits())
}

/// The slots from the first that can be felt to the last, and where they start.
fn felt_band(mut chances: Vec<f64>) -> (usize, Vec<f64>) {
    chances.iter_mut().filter(|chance| **chance < UNFELT).for_each(|chance| *chance = 0.0);
    let start = chances.iter().position(|&chance| chance > 0.0).unwrap_or(0);
    let end = chances.iter().rposition(|&chance| chance > 0.0).unwrap_or(start);
    (start, chances[start..=end].into())
}

/// By one FFT each way: (a + ib)² has 2ab as its imaginary part. The frequencies stay in bit-reversed order.
pub fn transform_product(a: &[f64], b: &[f64]) -> Vec<f64> {
    let len = a.len() + b.len() - 1;
    let size = len.next_power_of_two();
    let term = |terms: &[f64], at: usize| terms.get(at).copied().unwrap_or(0.0);
    let mut cells: Vec<_> = (0..size).map(|at| Complex { re: term(a, at), im: term(b, at) }).collect();
    let turns: Vec<_> =
        (0..size as u64 / 2).map(|at| Complex::ONE + cis_m1(at.reverse_bits() >> 1)).collect();
    let pass = |cells: &mut [Complex], half: usize, is_forward: bool| {
        for (block, &turn) in cells.chunks_exact_mut(2 * half).zip(&turns) {
            let (low, high) = block.split_at_mut(half);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = if is_forward {
                    (*low + *high * turn, *low - *high * turn)
                } else {
                    (*low + *high, (*low - *high) * Complex { im: -turn.im, ..turn })
                };
            }
        }
    };
    (0..size.ilog2()).rev().for_each(|bit| pass(&mut cells, 1 << bit, true));
    cells.iter_mut().for_each(|cell| *cell = *cell * *cell);
    (0..size.ilog2()).for_each(|bit| pass(&mut cells, 1 << bit, false));
    let noise = NOISE * cells.iter().map(|cell| cell.im.abs().max(cell.re.abs())).fold(0.0, f64::max);
    cells[..len].iter().map(|cell| if cell.im > noise { cell.im / (2 * size) as f64 } else { 0.0 }).collect()
}
