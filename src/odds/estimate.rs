//! The last resort, for values that share no grid that fits in memory: move them onto one that does.

use super::{Draw, curve::Curve, plan, sum::Sum, tails};
use crate::work::Budget;

/// The nanoseconds to spend on one grid before trying a coarser one.
const PATIENCE: f64 = 1.5e8;

/// A sum on a coarser grid, its curve, and how far it can stray from the true sum.
pub fn coarsen(sum: &Sum) -> Option<(Sum, Box<dyn Curve>, f64)> {
    [1 << 16, 1 << 12, 1 << 8, 1 << 4, 1].into_iter().find_map(|cells| {
        let budget = Budget::new(PATIENCE + 10.0 * sum.draw.size.min(1e8));
        let (draw, cell, variance) = round_by_chance(sum, cells, budget)?;
        let coarse = Sum::new(&draw, sum.goal, None);
        let curve = plan::curve(&coarse, budget)?;
        // The roundings are unbiased, so they mostly cancel.
        let most = cell * max_hits(&coarse);
        let error_bound = tails::bernstein(cell, coarse.last * variance).min(most);
        Some((coarse, curve, error_bound))
    })
}

pub fn max_hits(sum: &Sum) -> f64 {
    sum.draw.misses_and_hits().map_or(sum.last, |[_, (hits, _)]| Sum::new(hits, sum.goal, None).last)
}

/// Shares each value between the grid points on either side, which keeps the mean.
/// Also gives the size of a cell, and the variance that this adds to a draw.
fn round_by_chance(sum: &Sum, cells: u64, budget: Budget) -> Option<(Draw, f64, f64)> {
    let (draw, miss, hit) = match sum.draw.misses_and_hits() {
        Some([(_, miss), (hits, hit)]) if max_hits(sum) <= plan::MAX_SPLIT_HITS / 2.0 => (hits, *miss, *hit),
        _ => (&sum.draw, 0.0, 1.0),
    };
    budget.spend(10.0 * draw.size)?;
    let cell = (draw.max - draw.min).div_ceil(cells).max(1);
    let (mut shares, mut blur) = (vec![0.0; cells as usize + 2], 0.0);
    for run in &draw.runs {
        for above in run.values().map(|at| at * draw.step) {
            let (at, up) = ((above / cell) as usize, (above % cell) as f64 / cell as f64);
            shares[at] += run.chance * (1.0 - up);
            shares[at + 1] += run.chance * up;
            blur += run.chance * up * (1.0 - up);
        }
    }
    let mut points = vec![(0, miss)];
    for (at, share) in (0..).zip(shares).filter(|point| point.1 > 0.0) {
        points.push((cell.checked_mul(at)?.checked_add(draw.min)?, share * hit));
    }
    Some((Draw::from_points(&points), cell as f64, hit * blur * cell as f64 * cell as f64))
}
