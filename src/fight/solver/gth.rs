//! Solves `x = b + P x` for a chain that leaks, by the elimination of Grassmann, Taksar and Heyman.
//!
//! Plain elimination divides by `1 − P[i][i]`. For a state that comes back to itself all but once in 10²⁰
//! times, that is 1 − 1 = 0 in floats. The same number is also the sum of the chances of going anywhere
//! else, which is 10⁻²⁰ to full precision. So nothing here subtracts.

use crate::work::Budget;

/// The most numbers in the factors.
const MAX_ENTRIES: usize = 12_000_000;
/// A state that leaks less than this takes more steps to leave than a float can count.
const LEAST_LEAK: f64 = 1e-300;

/// Packed, since a chain has millions of them.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Move {
    pub to: u32,
    pub chance: f64,
}

/// One state's moves, and its chance of leaving the chain.
pub struct Transitions {
    pub moves: Box<[Move]>,
    pub exit: f64,
}

struct Row {
    /// What it took from each of the rows just before it.
    lower: Box<[f64]>,
    /// Its chances of going to each of the states just after it, and out, once it has left.
    upper: Box<[f64]>,
    exit: f64,
    /// Its chance of leaving. 0 for a trap: a state that is never left for good.
    leak: f64,
}

pub struct Factors {
    rows: Vec<Row>,
    /// Whether some trap does leak, but by less than [`LEAST_LEAK`].
    pub is_hopeless: bool,
}

impl Factors {
    /// The cost is the number of states times the reach of their moves down and up. `None` if that is too much.
    pub fn new(states: impl ExactSizeIterator<Item = Transitions>, budget: Budget) -> Option<Self> {
        let mut chances = vec![0.0; states.len()];
        let (mut factors, mut cells) =
            (Self { rows: Vec::with_capacity(states.len()), is_hopeless: false }, 0);
        for (own, Transitions { moves, mut exit }) in states.enumerate() {
            let (mut first, mut end, mut cost) = (own, own + 1, 20 + moves.len());
            for &Move { to, chance } in &moves {
                chances[to as usize] += chance;
                (first, end) = (first.min(to as usize), end.max(to as usize + 1));
            }
            for (earlier, row) in factors.rows.iter().enumerate().skip(first) {
                let chance = chances[earlier];
                if chance > 0.0 {
                    chances[earlier + 1..]
                        .iter_mut()
                        .zip(&row.upper)
                        .for_each(|(to, next)| *to += chance * next);
                    // Too small for a float is still not a trap.
                    exit += if row.exit > 0.0 { (chance * row.exit).max(f64::MIN_POSITIVE) } else { 0.0 };
                    (end, cost) = (end.max(earlier + 1 + row.upper.len()), cost + row.upper.len());
                }
            }
            cells += end - first;
            budget.spend((cost / 2 + (end - first) * 3) as f64).filter(|()| cells <= MAX_ENTRIES)?;
            let (lower, upper) = (chances[first..own].into(), &chances[own + 1..end]);
            let leak = exit + upper.iter().sum::<f64>();
            factors.rows.push(if leak < LEAST_LEAK {
                factors.is_hopeless |= leak > 0.0;
                Row { lower, upper: Box::default(), exit: 1.0, leak: 0.0 }
            } else {
                Row {
                    lower,
                    upper: upper.iter().map(|chance| chance / leak).collect(),
                    exit: exit / leak,
                    leak,
                }
            });
            chances[first..end].fill(0.0);
        }
        Some(factors)
    }

    pub fn has_trap(&self) -> bool {
        self.rows.iter().any(|row| row.leak == 0.0)
    }

    /// For each state, the mean sum of `gain` over the states that the chain goes through from there. A
    /// trap ends the sum with `in_trap`.
    pub fn solve(&self, gain: impl Fn(usize) -> f64, in_trap: f64) -> Vec<f64> {
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut sums = Vec::with_capacity(self.rows.len());
        for (own, row) in self.rows.iter().enumerate() {
            let sum = gain(own) + dot(&row.lower, &sums[own - row.lower.len()..]);
            sums.push(if row.leak == 0.0 { in_trap } else { (sum / row.leak).min(f64::MAX) });
        }
        for (own, row) in self.rows.iter().enumerate().rev() {
            sums[own] += dot(&row.upper, &sums[own + 1..]);
        }
        sums
    }
}
