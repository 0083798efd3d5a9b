//! Picks the cheapest exact method for a sum.

use super::{
    curve::{Curve, MAX_TABLE, Table},
    dense,
    misses::Misses,
    sparse, spectrum, split,
    sum::Sum,
};
use crate::work::Budget;

/// Past this many hits, misses can't be split off: each chance would be a long sum.
pub const MAX_SPLIT_HITS: f64 = 1e6;

/// In rough nanoseconds.
const LONG_SEARCH: f64 = 3e6;

type Method = fn(&Sum, Budget) -> Option<Table>;

/// `None` when no method fits in the budget and in memory.
pub fn curve(sum: &Sum, budget: Budget) -> Option<Box<dyn Curve>> {
    if sum.first >= sum.last || is_beyond_floats(sum) {
        return Some(Box::new(Table::certain(sum.last)));
    }
    if sum.head.is_some() {
        return spectrum::search(sum, f64::INFINITY, budget);
    }
    let Some([(_, miss), (hits, hit)]) = sum.draw.misses_and_hits() else {
        return cheapest(sum, budget);
    };
    let hits = Sum::new(hits, sum.goal, None);
    if hits.last > MAX_SPLIT_HITS {
        return cheapest(sum, budget);
    }
    // With few hits, the chance that all miss keeps every frequency alive.
    if hits.first >= 48.0
        && let Some(curve) = cheapest(sum, budget.at_most(3e4 * hits.last.sqrt()))
    {
        return Some(curve);
    }
    let span = (sum.first, sum.last);
    Some(Box::new(Misses { hits: table(&hits, budget)?, hit: *hit, miss: *miss, span }))
}

pub fn table(sum: &Sum, budget: Budget) -> Option<Table> {
    let length = sum.last - sum.first;
    let curve = (length <= MAX_TABLE).then(|| curve(sum, budget))??;
    budget.spend(100.0 + curve.cost(length))?;
    Some(curve.table())
}

/// Whether the counts are so large and so alike that floats can hardly tell them apart.
pub fn is_beyond_floats(sum: &Sum) -> bool {
    sum.first > 9e15 && sum.last - sum.first < sum.last * 1e-13
}

fn cheapest(sum: &Sum, budget: Budget) -> Option<Box<dyn Curve>> {
    let dense = dense::cost(sum);
    if dense < 3e3 {
        return Some(Box::new(dense::solve(sum, budget)?));
    }
    let mut methods: [(f64, Method); 5] = [
        (dense, dense::solve),
        (sparse::cost(sum), sparse::solve),
        (sparse::cost_by_values(sum), sparse::solve_by_values),
        (spectrum::transform_cost(sum), spectrum::transform),
        (split::cost(sum), split::solve),
    ];
    let least =
        |methods: &[(f64, Method)]| methods.iter().fold(f64::INFINITY, |least, method| method.0.min(least));
    loop {
        // What a search costs shows only as it goes, so it runs until another method looks cheaper.
        let cost = least(&methods);
        // It must leave that method the budget to run.
        let rival = if cost < budget.left() { cost.min((budget.left() - cost) / 2.0) } else { cost };
        // A search that hasn't ended after this long seldom does, and would double a long wait.
        let rival = if cost < budget.left() { rival.min(LONG_SEARCH + cost / 8.0) } else { rival };
        if let Some(curve) = spectrum::search(sum, rival, budget) {
            return Some(curve);
        }
        let Some((guess, run)) = methods.iter_mut().find(|method| method.0 == cost && cost < budget.left())
        else {
            break;
        };
        if let Some(table) = run(sum, budget.at_most(4.0 * cost + 1e4)) {
            return Some(Box::new(table));
        }
        *guess *= 8.0;
    }
    // Its cost above is the worst case, and many sums may prove to be the same.
    let hopeful = sum.last < 1e3 && sum.draw.size < 2e3 && sparse::sums_coincide(sum);
    Some(Box::new(hopeful.then(|| sparse::solve(sum, budget.at_most(1e8)))??))
}
