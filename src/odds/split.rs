//! Two clusters far apart, as with a huge crit: fix how many draws come from the rarer one.
//!
//! For most such numbers the outcome is then certain, and the rest have no gap to span.

use super::{
    Draw, binomial,
    curve::{MAX_TABLE, Table},
    plan,
    sum::Sum,
};
use crate::work::{self, Budget};

/// The common cluster, the rare one, and the chance of the rare one and of the common one.
fn clusters(sum: &Sum) -> Option<(&Draw, &Draw, f64, f64)> {
    let [low, high] = sum.draw.clusters()?;
    let (common, rare) = if low.1 < high.1 { (high, low) } else { (low, high) };
    Some((&common.0, &rare.0, rare.1, common.1))
}

/// What is left for the common cluster to do after `count` draws from the rare one.
fn rest(sum: &Sum, common: &Draw, rare: &Draw, count: f64) -> Sum {
    let mut rest = if rare.width == 0 || count == 0.0 {
        Sum::new(common, sum.goal - count as i128 * i128::from(rare.min), None)
    } else {
        Sum::new(common, sum.goal, Some((rare.clone(), count)))
    };
    // Only the counts at which the whole sum is undecided are of any use.
    let within = |n: f64| n.clamp(sum.first - count, sum.last - count).max(0.0);
    (rest.first, rest.last) = (within(rest.first), within(rest.last));
    rest
}

pub fn cost(sum: &Sum) -> f64 {
    let length = sum.last - sum.first;
    let Some((common, rare, chance, _)) =
        clusters(sum).filter(|found| length <= MAX_TABLE && found.0.max > 0)
    else {
        return f64::INFINITY;
    };
    let counts = length * chance + 2.0 + (17.0 * (sum.last * chance).sqrt() + 8.0).min(sum.last);
    let middle = (sum.first + sum.last) / 2.0;
    let blur = (common.variance * (1.0 - chance) + rare.variance * chance) * middle;
    let undecided = (17.0 * blur.sqrt() / common.mean()).min(length);
    let each = 2e3 + 200.0 * sum.draw.runs.len() as f64;
    counts * (200.0 + 3.0 * length + undecided.min(1.0) * each + 20.0 * undecided)
}

pub fn solve(sum: &Sum, budget: Budget) -> Option<Table> {
    work::engine_only().ok()?;
    let (common, rare, chance, otherwise) = clusters(sum)?;
    let start = binomial::successes(sum.first, chance, otherwise);
    let end = binomial::successes(sum.last, chance, otherwise);
    let length = (sum.last - sum.first) as usize;
    let [mut weights, mut reached, mut totals] = [0; 3].map(|_| vec![0.0; length]);
    for j in 0..(end.first - start.first) as usize + end.chances.len() {
        let count = start.first + j as f64;
        let rest = plan::table(&rest(sum, common, rare, count), budget)?;
        budget.spend(3.0 * length as f64)?;
        // Pascal's rule turns the chances of one fewer from the rare cluster into those of this many.
        let (mut weight, mut n) = (start.chances.get(j).map_or(0.0, |&weight| weight), sum.first - count);
        for ((fewer, reached), total) in weights.iter_mut().zip(&mut reached).zip(&mut totals) {
            (*reached, *total) = (*reached + weight * rest.at(n), *total + weight);
            (*fewer, weight) = (weight, weight + chance * (*fewer - weight));
            weight = if weight < 1e-40 { 0.0 } else { weight };
            n += 1.0;
        }
    }
    reached.iter_mut().zip(totals).for_each(|(reached, total)| *reached /= total);
    Some(Table { first: sum.first, chances: reached })
}
