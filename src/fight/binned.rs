//! A distribution on evenly spaced values, for adding up many like draws by convolution.
//!
//! A sum spreads over ever more values. When they get too many, every other one is shared between its
//! neighbours. That keeps the mean, and widens the distribution by a fraction of one step.

use crate::{error::Result, work};

/// Less than this at either end is dropped.
const UNFELT: f64 = 1e-24;

/// `chances[i]` is the chance of `first + i × step`.
#[derive(Clone)]
pub(super) struct Binned {
    pub first: f64,
    pub step: f64,
    pub chances: Vec<f64>,
}

/// How sums are worked out.
#[derive(Clone, Copy)]
pub(super) struct Convolution {
    /// Whether it can afford two distributions of these lengths.
    pub affords: fn(usize, usize) -> bool,
    pub product: fn(&[f64], &[f64]) -> Result<Vec<f64>>,
}

/// Term by term, so that the smallest chances keep their digits.
pub(super) fn direct_product(a: &[f64], b: &[f64]) -> Result<Vec<f64>> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    work::spend(short.len() as u64 * long.len() as u64 / 2 + 300)?;
    let mut product = vec![0.0; (a.len() + b.len()).saturating_sub(1)];
    for (at, &term) in short.iter().enumerate().filter(|(_, term)| **term > 0.0) {
        product[at..].iter_mut().zip(long).for_each(|(sum, other)| *sum += term * other);
    }
    Ok(product)
}

impl Binned {
    /// Each value with its chance.
    pub fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.chances.iter().enumerate().map(|(at, &chance)| (self.first + at as f64 * self.step, chance))
    }

    /// The sum of a draw of each. One's step must be the other's times a power of 2.
    pub fn plus(&self, other: &Self, by: Convolution) -> Result<Self> {
        let (mut a, mut b) = (self.clone(), other.clone());
        while a.step != b.step || !(by.affords)(a.chances.len(), b.chances.len()) {
            if a.step <= b.step { a.halve() } else { b.halve() }
        }
        let chances = (by.product)(&a.chances, &b.chances)?;
        let end = chances.iter().rposition(|&chance| chance > UNFELT).map_or(0, |last| last + 1);
        let start = chances[..end].iter().position(|&chance| chance > UNFELT).unwrap_or(0);
        Ok(Self {
            first: a.first + b.first + start as f64 * a.step,
            step: a.step,
            chances: chances[start..end].into(),
        })
    }

    /// The sum of `count` draws, by repeated squaring. Its chances add up to 1.
    pub fn times(&self, count: u64, by: Convolution) -> Result<Self> {
        let mut sum = match count {
            0 => Self { first: 0.0, step: self.step, chances: vec![1.0] },
            1 => self.clone(),
            _ if count % 2 == 1 => self.times(count - 1, by)?.plus(self, by)?,
            _ => self.times(count / 2, by).and_then(|half| half.plus(&half, by))?,
        };
        // Each squaring would double the rounding error of the total.
        let total: f64 = sum.chances.iter().sum();
        sum.chances.iter_mut().for_each(|chance| *chance /= total);
        Ok(sum)
    }

    fn halve(&mut self) {
        let mut halved = vec![0.0; self.chances.len() / 2 + 1];
        for (at, chance) in self.chances.iter().enumerate() {
            halved[at / 2] += chance / 2.0;
            halved[at.div_ceil(2)] += chance / 2.0;
        }
        (self.chances, self.step) = (halved, 2.0 * self.step);
    }
}
