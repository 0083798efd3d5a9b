//! A distribution as runs of evenly spaced values with one chance. A run moves a whole line at once.
//!
//! Runs may overlap. `roll(1, 4) * if(chance(50%), 2, 1)` has 1, 2, 3, 4, 6 and 8, of which 2 and 4 are
//! twice as likely as the rest. Peeling off the run 1, 2, 3, 4 leaves the run 2, 4, 6, 8.

/// A shorter run costs more than its values do one by one.
const MIN_COUNT: usize = 4;
/// A longer run is cut in several, as its sliding sum would take too much memory.
const MAX_SPAN: i64 = 1_000_000;
/// A run's second value is looked for among this many.
const MAX_SKIP: usize = 12;
/// Chances that are this close, as a share, differ only by rounding.
const SAME: f64 = 1e-13;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub first: i64,
    pub spacing: Spacing,
    /// Of each value.
    pub chance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spacing {
    pub count: usize,
    pub stride: i64,
}

impl Spacing {
    pub const POINT: Self = Self { count: 1, stride: 1 };

    /// From its first value to its last.
    pub fn span(self) -> i64 {
        (self.count as i64 - 1) * self.stride
    }
}

/// The values may be in any order, and may repeat.
pub fn find(mut points: Vec<(i64, f64)>) -> Vec<Run> {
    points.sort_by_key(|point| point.0);
    points.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 += if is_same { later.1 } else { 0.0 };
        is_same
    });
    let mut runs = Vec::new();
    for at in 0..points.len() {
        let (first, chance) = points[at];
        if chance == 0.0 {
            continue;
        }
        let seconds = points[at + 1..].iter().take(MAX_SKIP).filter(|point| point.1 >= chance * (1.0 - SAME));
        let mut best = Spacing::POINT;
        for stride in seconds.map(|second| second.0 - first) {
            let count = members(&points, at, stride).count().min((MAX_SPAN / stride) as usize + 1);
            if count >= MIN_COUNT && count > best.count {
                best = Spacing { count, stride };
            }
        }
        for member in members(&points, at, best.stride).take(best.count).collect::<Vec<_>>() {
            let left = points[member].1 - chance;
            points[member].1 = if left <= chance * SAME { 0.0 } else { left };
        }
        runs.push(Run { first, spacing: best, chance });
    }
    runs
}

/// The places of the run that starts at a point, for as long as each value has that point's chance.
fn members(points: &[(i64, f64)], first: usize, stride: i64) -> impl Iterator<Item = usize> {
    let least = points[first].1 * (1.0 - SAME);
    std::iter::successors(Some(first), move |&at| {
        let wanted = points[at].0 + stride;
        let next = (at + 1..points.len()).take(4 * MAX_SKIP).find(|&next| points[next].0 >= wanted)?;
        (points[next].0 == wanted && points[next].1 >= least).then_some(next)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_and_its_double_are_two_runs_though_they_overlap() {
        let points = (1..=8).flat_map(|roll| [(roll, 0.75), (roll * 2, 0.25)]).collect();
        let run = |first, stride, chance| Run { first, spacing: Spacing { count: 8, stride }, chance };
        assert_eq!(find(points), [run(1, 1, 0.75), run(2, 2, 0.25)]);
    }
}
