//! Runs of equally likely values, which cost the same to work with however long they are.

/// A shorter run is quicker to treat as single values.
pub(super) const MIN_RUN: usize = 16;
const MAX_PERIOD: usize = 1024;

/// `count` equally likely values, `step` apart from `first` up. `chance` is that of each one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub first: u64,
    pub step: u64,
    pub count: u64,
    pub chance: f64,
}

impl Run {
    pub(super) fn single((first, chance): (u64, f64)) -> Self {
        Self { first, step: 0, count: 1, chance }
    }

    pub(super) fn last(&self) -> u64 {
        self.first + (self.count - 1) * self.step
    }

    pub(super) fn mass(&self) -> f64 {
        self.count as f64 * self.chance
    }

    pub(super) fn variance(&self) -> f64 {
        let (count, step) = (self.count as f64, self.step as f64);
        (count * count - 1.0) * step * step / 12.0
    }

    pub(super) fn values(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |i| self.first + i * self.step)
    }
}

/// Finds the runs among rising values. They may interleave: floor(roll × 1.5) is two of step 3.
pub(super) fn find(mut points: &[(u64, f64)]) -> Vec<Run> {
    let mut runs = Vec::with_capacity(points.len().min(256));
    let mut failures = 0_usize;
    while let Some(&point) = points.first() {
        // Looking ever more rarely for longer periods keeps the search linear where there are none.
        let longest = (1 << failures.trailing_zeros().min(MAX_PERIOD.ilog2())).min(points.len() / MIN_RUN);
        let Some((period, length)) =
            (1..=longest).find_map(|period| Some((period, repeats(points, period)?)))
        else {
            if runs.len() == runs.capacity() && runs.len() >= 1 << 14 {
                // Doubling from here on would hold twice the memory.
                runs.reserve_exact(points.len());
            }
            runs.push(Run::single(point));
            (points, failures) = (&points[1..], failures + 1);
            continue;
        };
        let step = points[period].0 - point.0;
        // A roll with a large crit on top is one run and a sparse one, not a run for each phase.
        let (gap, mut under) = (points[1].0 - point.0, 0.0);
        if period > 4 && points[..=period].windows(2).all(|pair| pair[1].0 - pair[0].0 == gap) {
            under = points[..period].iter().fold(point.1, |least, point| point.1.min(least));
            runs.push(Run { first: point.0, step: gap, count: length as u64, chance: under });
        }
        for (i, &(first, chance)) in points[..period].iter().enumerate() {
            runs.push(Run {
                first,
                step,
                count: (length - i).div_ceil(period) as u64,
                chance: chance - under,
            });
        }
        (points, failures) = (&points[length..], 0);
    }
    runs
}

/// How many points follow the pattern of the first `period`, if that is enough to be worth it.
fn repeats(points: &[(u64, f64)], period: usize) -> Option<usize> {
    let step = points[period].0 - points[0].0;
    let alike = |(a, b): &(&(u64, f64), &(u64, f64))| a.1 == b.1 && b.0 - a.0 == step;
    // The far end rules most periods out at once.
    let far = MIN_RUN * period - 1;
    let length = alike(&(&points[far - period], &points[far]))
        .then(|| period + points.iter().zip(&points[period..]).take_while(alike).count())?;
    (length > far).then_some(length)
}
