//! First passage to within a proven error, where no exact method is affordable.

use super::{
    binomial,
    curve::{Curve, Table},
    spectrum::{LowPass, Waves},
    stand_in::Truth,
    sum::Sum,
};
use crate::{number::TOLERANCE, work::Budget};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// A fight that is surely longer than this is smooth enough for one window of counts.
const LONG_FIGHT: f64 = 1000.0;
/// In one that can be shorter than this, misses are always split off. That is cheap, and sharpens the proof.
const SHORT_FIGHT: f64 = 48.0;
const MAX_BOUNDED_COUNTS: f64 = 1e5;
/// A way to draw that is rarer than this is only counted as an error.
const NEGLIGIBLE: f64 = 1e-10;

/// How far any chance, the mean and the variance of a count can be off.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    pub chance: f64,
    pub mean: f64,
    pub variance: f64,
}

impl Errors {
    /// The largest, as a share of the tolerance for a count with this mean.
    pub fn excess(&self, mean: f64) -> f64 {
        self.chance.max(self.mean / mean) / TOLERANCE
    }
}

/// A table with the error of each entry.
struct Entries {
    table: Table,
    errors: Vec<f64>,
}

impl Entries {
    fn error_at(&self, n: f64) -> f64 {
        if n < self.table.first {
            0.0
        } else {
            self.errors.get((n - self.table.first) as usize).copied().unwrap_or(0.0)
        }
    }

    /// The true chances never fall, so an entry is known at least as well as its neighbours allow.
    fn tighten(&mut self) {
        let chances = &mut self.table.chances;
        chances.iter_mut().for_each(|chance| *chance = chance.clamp(0.0, 1.0));
        let mut highest = vec![1.0_f64; chances.len() + 1];
        for at in (0..chances.len()).rev() {
            highest[at] = highest[at + 1].min(chances[at] + self.errors[at]);
        }
        let mut lowest = 0.0_f64;
        for ((chance, error), highest) in chances.iter_mut().zip(&mut self.errors).zip(highest) {
            lowest = lowest.max(*chance - *error);
            *chance = chance.max(lowest).min(highest);
            *error = (highest - *chance).max(*chance - lowest);
        }
    }

    fn errors(&self) -> Errors {
        let middle = self.table.moments().more;
        let mean: f64 = self.errors.iter().sum();
        let weighted = self
            .errors
            .iter()
            .enumerate()
            .map(|(at, error)| error * (2.0 * (at as f64 - middle) + 1.0).abs());
        Errors {
            chance: self.errors.iter().copied().fold(0.0, f64::max),
            mean,
            variance: weighted.sum::<f64>() + mean * mean,
        }
    }
}

/// `first_draw` is the chance that one draw reaches the goal and its error, if the caller knows it.
/// A draw with no runs takes frequencies until its error is down to `aim`.
pub fn curve(
    sum: &Sum,
    truth: Truth,
    first_draw: Option<(f64, f64)>,
    aim: f64,
    budget: Budget,
) -> Option<(Box<dyn Curve>, Errors)> {
    let mut low_pass = LowPass::new(sum.draw.clone(), truth, aim);
    if sum.first >= LONG_FIGHT && sum.first < sum.last && heavy_value(sum).is_none() {
        let (window, waves, chance) = low_pass.solve(sum, sum.first, sum.last, budget)?;
        let counts = window.length;
        let errors =
            Errors { chance, mean: chance * counts, variance: chance * counts * (counts / 2.0 + 1.0) };
        return Some((Box::new(Waves { sum: sum.clone(), window, waves }), errors));
    }
    let mut entries = entries(sum, &mut low_pass, budget)?;
    if let Some((chance, error)) = first_draw.filter(|_| sum.first == 1.0 && sum.last > 1.0) {
        (entries.table.chances[0], entries.errors[0]) = (chance, error);
    }
    entries.tighten();
    let errors = entries.errors();
    Some((Box::new(entries.table), errors))
}

fn entries(sum: &Sum, low_pass: &mut LowPass, budget: Budget) -> Option<Entries> {
    if sum.first >= sum.last {
        return Some(Entries { table: Table::certain(sum.last), errors: Vec::new() });
    }
    (sum.last - sum.first <= MAX_BOUNDED_COUNTS).then_some(())?;
    match heavy_value(sum) {
        Some(heavy) => around_heavy_value(sum, heavy, low_pass, budget),
        None => by_windows(sum, low_pass, budget),
    }
}

/// A miss or a cap so likely that all draws but one can be it. That keeps every frequency alive.
fn heavy_value(sum: &Sum) -> Option<(u64, f64)> {
    let draws = sum.first.max(2.0);
    let keeps_frequencies = |&(value, chance): &(u64, f64)| {
        draws * chance.powf(draws - 1.0) > 1e-3
            || chance.powf(draws) > 1e-9
            || value == 0 && draws < SHORT_FIGHT
    };
    sum.draw.heaviest_single().filter(|_| sum.draw.singles < sum.draw.size).filter(keeps_frequencies)
}

/// Fixes how many draws are the heavy value, and solves what that leaves for the others.
fn around_heavy_value(
    sum: &Sum,
    (value, chance): (u64, f64),
    whole: &LowPass,
    budget: Budget,
) -> Option<Entries> {
    let mut rest =
        LowPass::new(sum.draw.without_single((value, chance)), whole.truth.without(chance), whole.aim);
    let mut by_goal: FxHashMap<i128, Entries> = FxHashMap::default();
    let (mut chances, mut errors) = (Vec::new(), Vec::new());
    for n in (0..(sum.last - sum.first) as u32).map(|more| sum.first + f64::from(more)) {
        let heavy = binomial::successes(n, chance, 1.0 - chance);
        budget.spend(50.0 * heavy.chances.len() as f64)?;
        let (mut reached, mut error) = (0.0, 0.0);
        for (weight, count) in
            heavy.chances.iter().zip(0_u32..).map(|(weight, more)| (weight, heavy.first + f64::from(more)))
        {
            let goal = sum.goal - count as i128 * i128::from(value);
            if goal <= 0 || *weight < NEGLIGIBLE {
                *(if goal <= 0 { &mut reached } else { &mut error }) += weight;
                continue;
            }
            let known = match by_goal.entry(goal) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(entries(&Sum::new(&rest.draw, goal, None), &mut rest, budget)?)
                }
            };
            reached += weight * known.table.at(n - count);
            error += weight * known.error_at(n - count);
        }
        chances.push(reached);
        errors.push(error);
    }
    Some(Entries { table: Table { first: sum.first, chances }, errors })
}

/// The fewer the draws, the more frequencies they need. So it goes from the last count down, a window
/// at a time, and stops once the goal is out of reach.
fn by_windows(sum: &Sum, low_pass: &mut LowPass, budget: Budget) -> Option<Entries> {
    let mut table = low_pass.first_draw(sum);
    let (least, length) = (table.span().1, (sum.last - sum.first) as usize);
    let mut errors = vec![low_pass.truth.closeness.gap; table.chances.len()];
    table.chances.resize(length, 0.0);
    errors.resize(length, 1.0);
    let mut end = sum.last;
    while end > least {
        let first = if end < 2.0 * least && least > 16.0 {
            least
        } else {
            (end / 1.5).ceil().min(end - 1.0).max(least)
        };
        let (window, waves, error) = low_pass.solve(sum, first, end, budget.at_most(budget.left() / 2.0))?;
        let range = (first - sum.first) as usize..(end - sum.first) as usize;
        let curve = Waves { sum: sum.clone(), window, waves };
        budget.spend(curve.cost(end - first))?;
        curve.fill(first, 1.0, &mut table.chances[range.clone()]);
        errors[range.clone()].fill(error);
        let lowest = table.chances[range.start].max(0.0);
        if lowest < NEGLIGIBLE || first <= 4.0 && lowest < error / 8.0 {
            errors[(least - sum.first) as usize..range.start].fill(lowest + error);
            break;
        }
        end = first;
    }
    Some(Entries { table, errors })
}
