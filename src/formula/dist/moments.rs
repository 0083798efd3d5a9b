//! The mean, the deviation and the quantiles of a distribution.

use super::{Distribution, Values, Weights, weights::natural};
use crate::number::{MAX_BITS, Num, Value, gcd};
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

impl Distribution {
    pub fn mean(&self) -> Value {
        self.exact_mean().map_or_else(|| self.expect(&self.floats()).into(), Value::from)
    }

    pub(super) fn exact_mean(&self) -> Option<Num> {
        match self {
            Self::One(value) => value.exact().cloned(),
            Self::Many(dist) => dist.mean.clone().or_else(|| exact_mean(&dist.values, &dist.weights)),
        }
    }

    /// Summed in blocks, so that millions of terms lose no digits.
    fn expect(&self, values: &[f64]) -> f64 {
        let block =
            |(values, chances): (&[f64], &[f64])| values.iter().zip(chances).map(|(v, p)| v * p).sum::<f64>();
        values.chunks(1024).zip(self.weights().chances().chunks(1024)).map(block).sum()
    }

    pub fn sd(&self) -> Value {
        if self.len() == 1 {
            return 0.into();
        }
        // Measured from the median, so that a large common part costs no digits.
        let middle = self.place_of(0.5);
        let (mut offsets, unit): (Vec<f64>, f64) = match self.lattice() {
            Some(lattice) => (
                lattice.numers.iter().map(|numer| (numer - lattice.numers[middle]) as f64).collect(),
                lattice.unit.to_f64(),
            ),
            None => {
                let from = self.get(middle);
                let offset = |at| self.get(at).combine(&from, |a, b| a - b, |a, b| a - b).to_f64();
                let width = offset(0).abs().max(offset(self.len() - 1)).max(f64::MIN_POSITIVE);
                ((0..self.len()).map(|at| offset(at) / width).collect(), width)
            }
        };
        let mean = self.expect(&offsets);
        offsets.iter_mut().for_each(|offset| *offset = (*offset - mean).powi(2));
        let sd = self.expect(&offsets).sqrt() * unit;
        (if unit.is_finite() { sd } else { unit }).into()
    }

    /// The place of the smallest value with at least this chance at or below it, less 10⁻⁹.
    pub fn place_of(&self, chance: f64) -> usize {
        let (each, total) = match self.weights() {
            Weights::Small(each, total) => (each.into(), *total as f64),
            other => (other.chances(), 1.0),
        };
        let mut left = (chance - 1e-9) * total;
        let reached = |weight: &f64| {
            left -= weight;
            left <= 0.0
        };
        each.iter().position(reached).unwrap_or(self.len() - 1)
    }
}

/// For values in any order. `None` unless they and their weights are exact, and the mean isn't too long.
pub fn exact_mean(values: &Values, weights: &Weights) -> Option<Num> {
    if let (Weights::Small(each, total), Values::Lattice(lattice)) = (weights, values) {
        let term = |(&weight, &numer): (&f64, &i64)| i128::from(weight as i64) * i128::from(numer);
        return Some(
            Num::wide(each.iter().zip(&lattice.numers).map(term).sum(), (*total).into()) * &lattice.unit,
        );
    }
    let total = weights.total()?;
    // Reduced once at the end: reducing a long fraction at every term would be slow.
    let (mut numer, mut denom) = (BigInt::zero(), BigUint::from(1_u32));
    for (value, weight) in values.iter().zip(weights.wholes().iter()) {
        let value = value.exact()?.big();
        let over = value.denom().magnitude();
        let more = over / gcd(over.clone(), &denom % over);
        denom *= &more;
        numer = numer * BigInt::from(more) + value.numer() * BigInt::from(&denom / over * weight);
        if denom.bits() > MAX_BITS {
            return None;
        }
    }
    Some(Num::from(numer) / natural(&(denom * total)))
}
