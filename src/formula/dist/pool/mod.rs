//! Pools: repeats, keeping, rerolls and explosions, from the distribution of one roll.

mod convolve;
mod keep;
mod memo;
mod repeat;
mod reroll;
mod rows;
mod shares;
mod slots;

pub use convolve::transform_product;
pub use memo::PoolMemo;

use super::{Arithmetic, Distribution, Evaluated};
use crate::{formula::Precision, number::Value};

/// What is done with fresh rolls of one distribution.
#[derive(Clone, Debug)]
pub enum PoolRule {
    /// The sum of this many, which may itself be rolled.
    Repeat(Distribution),
    Keep(Keep),
    /// Rolls once more on this value or less.
    Reroll(Value),
    /// Rolls again on the highest value, at most this many times.
    Explode(Option<u64>),
}

/// The sum of the highest or the lowest `kept` of `count` rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keep {
    pub highest: bool,
    pub kept: u64,
    pub count: u64,
}

impl Arithmetic {
    fn pool(&mut self, rule: &PoolRule, roll: &Distribution) -> Evaluated {
        match rule {
            PoolRule::Repeat(counts) => self.repeat(counts, roll),
            PoolRule::Keep(keep) => self.keep(*keep, roll),
            PoolRule::Reroll(upto) => self.reroll(roll, upto),
            PoolRule::Explode(times) => self.explode(roll, *times),
        }
    }
}

impl PoolRule {
    /// How many values it is written with, besides the roll.
    pub fn params(&self) -> usize {
        match self {
            Self::Explode(None) => 0,
            Self::Keep(_) => 2,
            _ => 1,
        }
    }

    /// The most rolls that are added up, where that is bounded.
    fn terms(&self) -> Option<u64> {
        match self {
            Self::Repeat(counts) => Some(counts.last().to_f64() as u64),
            Self::Keep(keep) => Some(keep.kept.min(keep.count)),
            Self::Reroll(_) => Some(1),
            Self::Explode(times) => times.map(|times| times.saturating_add(1)),
        }
    }

    /// The arithmetic that the sums need. An engine adds whole numbers exactly, while it can hold them.
    pub fn precision(&self, roll: &Distribution, engine: Precision) -> Precision {
        let largest = roll
            .lattice()
            .filter(|lattice| lattice.unit.is_whole())
            .map(|lattice| lattice.max_numer() as f64 * lattice.unit.to_f64());
        let terms = self.terms().unwrap_or_else(|| reroll::depth_of(roll)) as f64;
        if largest.is_some_and(|largest| largest * terms <= engine.max_exact_whole() as f64) {
            Precision::Exact
        } else {
            engine
        }
    }
}
