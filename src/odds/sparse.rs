//! A few values that lie far apart: keep only the sums that occur, and meet in the middle.
//!
//! The chance that two parts of the draws fall short together takes one pass over their two sorted
//! lists of sums. The parts are either the first and the second half of the draws, or the draws that
//! came from each half of the values. Either way the lists are far shorter than that of all the sums.

use super::{binomial, curve::Table, sum::Sum};
use crate::work::{self, Budget};

const MAX_SUMS: f64 = 2e6;
/// Rough nanoseconds to sort in one sum, and to pass over one.
const SORT_COST: f64 = 35.0;
const PASS_COST: f64 = 4.0;
/// A sum that is less likely than this is dropped.
const MIN_CHANCE: f64 = 1e-17;

/// Rising sums, each with its chance.
type List = Vec<(u128, f64)>;

/// The sums that are short of the goal, for each number of draws from some values.
struct Sums {
    values: List,
    /// The chance that a draw is one of these values.
    chance: f64,
    goal: u128,
    lists: Vec<List>,
}

impl Sums {
    fn new(mut values: List, goal: i128) -> Self {
        let chance = values.iter().map(|value| value.1).sum();
        values.iter_mut().for_each(|value| value.1 /= chance);
        Self { values, chance, goal: goal as u128, lists: vec![vec![(0, 1.0)]] }
    }

    /// Makes the lists up to so many draws.
    fn extend_to(&mut self, draws: usize, budget: Budget) -> Option<()> {
        work::engine_only().ok()?;
        while self.lists.len() <= draws {
            let last = self.lists.last()?;
            let pairs = (last.len() * self.values.len()) as f64;
            (pairs <= MAX_SUMS).then(|| budget.spend(100.0 + pairs * SORT_COST))??;
            let mut moved = Vec::with_capacity(pairs as usize);
            for (value, own) in &self.values {
                let sums = last.iter().map(|(sum, chance)| (sum + value, chance * own));
                moved.extend(sums.take_while(|point| point.0 < self.goal));
            }
            moved.sort_by_key(|point| point.0);
            let merged = moved
                .chunk_by(|a, b| a.0 == b.0)
                .map(|same| (same[0].0, same.iter().map(|point| point.1).sum()));
            self.lists.push(merged.filter(|point| point.1 > MIN_CHANCE).collect());
        }
        Some(())
    }
}

/// The chance that a sum from each list falls short of the goal.
fn meet(first: &List, second: &List, goal: u128, budget: Budget) -> Option<f64> {
    if first.first().zip(second.first()).is_none_or(|(a, b)| a.0 + b.0 >= goal) {
        return Some(0.0);
    }
    budget.spend(PASS_COST * (first.len() + second.len()) as f64)?;
    let (mut short, mut fitting, mut others) = (0.0, 0.0, second.iter().peekable());
    for (sum, chance) in first.iter().rev() {
        while let Some((_, other)) = others.next_if(|other| other.0 + sum < goal) {
            fitting += other;
        }
        short += chance * fitting;
    }
    Some(short)
}

fn values(sum: &Sum) -> List {
    let draw = &sum.draw;
    draw.runs.iter().flat_map(|run| run.values().map(|cell| (draw.value(cell).into(), run.chance))).collect()
}

/// How many ways there are to make so many draws from so many values, in no order.
pub fn multisets(values: f64, draws: f64) -> f64 {
    let (few, many) = (draws.min(values - 1.0), draws.max(values - 1.0));
    (1..=few.min(200.0) as u32).map(f64::from).map(|k| (many + k) / k).product()
}

/// At most: it supposes that no two ways to draw have the same sum.
pub fn cost(sum: &Sum) -> f64 {
    let (size, half) = (sum.draw.size, (sum.last / 2.0).floor());
    let pairs = size * multisets(size, (half - 1.0).max(0.0));
    if pairs > MAX_SUMS || half > 5e3 {
        return f64::INFINITY;
    }
    100.0 * sum.last
        + SORT_COST * size * multisets(size + 1.0, (half - 1.0).max(0.0))
        + 2.0 * PASS_COST * pairs * (sum.last - sum.first)
}

/// Whether some pairs of values have the same sum, as they do where the values share a pattern.
pub fn sums_coincide(sum: &Sum) -> bool {
    let mut values = values(sum);
    values.truncate(64);
    let mut sums = Sums::new(values.iter().map(|value| (value.0, 1.0)).collect(), i128::MAX);
    sums.extend_to(2, Budget::new(1e6)).is_some()
        && (sums.lists[2].len() as f64) < 0.8 * multisets(values.len() as f64, 2.0)
}

/// By halves of the draws.
pub fn solve(sum: &Sum, budget: Budget) -> Option<Table> {
    (sum.draw.size <= MAX_SUMS).then_some(())?;
    let mut sums = Sums::new(values(sum), sum.goal);
    Table::follow(sum, &mut |n| {
        if f64::from(n) < sum.first {
            return Some(1.0);
        }
        let (fewer, more) = (n as usize / 2, n.div_ceil(2) as usize);
        sums.extend_to(more, budget)?;
        meet(&sums.lists[fewer], &sums.lists[more], sums.goal, budget)
    })
}

/// Two halves of the values, each with its likeliest first, whose chances are as even as they can be.
fn halves(sum: &Sum) -> Option<[Sums; 2]> {
    work::engine_only().ok()?;
    let mut all = values(sum);
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut halves, room) = ([List::new(), List::new()], all.len().div_ceil(2));
    for value in all {
        let load = |half: &List| if half.len() < room { half.iter().map(|value| value.1).sum() } else { 2.0 };
        halves[usize::from(load(&halves[1]) < load(&halves[0]))].push(value);
    }
    Some(halves.map(|half| Sums::new(half, sum.goal)))
}

/// Whether halving the values is worth a thought. A short fight has cheaper ways.
fn suits_halves(sum: &Sum) -> bool {
    (4.0..=16.0).contains(&sum.draw.size) && sum.last <= 2e3 && sum.draw.width > 1000
}

/// A guess: each value but the likeliest comes up a number of times that is within some deviations.
pub fn cost_by_values(sum: &Sum) -> f64 {
    let Some(halves) = suits_halves(sum).then(|| halves(sum)).flatten() else { return f64::INFINITY };
    let middle = sum.first.midpoint(sum.last);
    let meetings = (sum.last - sum.first) * middle.min(8.0 * middle.sqrt());
    let cost = |half: &Sums| {
        let (size, draws) = (half.values.len() as f64, (middle * half.chance).ceil());
        let likely: f64 = half.values[1..].iter().map(|value| 4.0 + 8.0 * (draws * value.1).sqrt()).product();
        likely.min(multisets(size, draws)) * (SORT_COST * size * (draws + 8.0) + PASS_COST * meetings / 2.0)
    };
    halves.iter().map(cost).sum()
}

/// By halves of the values: how many of n draws come from each half is binomial.
pub fn solve_by_values(sum: &Sum, budget: Budget) -> Option<Table> {
    let [mut first, mut second] = (4.0..=16.0).contains(&sum.draw.size).then(|| halves(sum))??;
    Table::follow(sum, &mut |n| {
        if f64::from(n) < sum.first {
            return Some(1.0);
        }
        let (shares, mut short) = (binomial::successes(n.into(), first.chance, second.chance), 0.0);
        for (chance, count) in
            shares.chances.iter().zip(shares.first as usize..).filter(|share| *share.0 > 1e-14)
        {
            let rest = n as usize - count;
            first.extend_to(count, budget)?;
            second.extend_to(rest, budget)?;
            short += chance * meet(&first.lists[count], &second.lists[rest], first.goal, budget)?;
        }
        Some(short)
    })
}
