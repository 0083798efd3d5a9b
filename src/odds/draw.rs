//! What one hit deals, or one use costs.

use super::{
    runs::{self, Run},
    sample,
};
use std::{cell::OnceCell, collections::BinaryHeap, ops::Deref, rc::Rc};

/// A distribution on the whole numbers from 0 up. Cheap to clone, and good for any number of goals.
///
/// Chances are scaled to add up to 1, so weights will do.
#[derive(Clone, Debug)]
pub struct Draw(Rc<Shape>);

/// What is worked out once for a draw. Every value is `min + step × cell`, for a whole `cell`.
#[derive(Debug, Default)]
pub struct Shape {
    pub(super) min: u64,
    pub(super) max: u64,
    /// 0 when there is only one value.
    pub(super) step: u64,
    /// In cells, by their first.
    pub(super) runs: Vec<Run>,
    /// The last cell.
    pub(super) width: u64,
    /// How many values there are, and how many of them stand alone, outside any run of two or more.
    pub(super) size: f64,
    pub(super) singles: f64,
    /// The chance of such a single value.
    pub(super) single_chance: f64,
    /// At least the total of the changes in chance from cell to cell.
    pub(super) roughness: f64,
    /// The mean of 1 over the gap from a value down to the next.
    pub(super) crowding: f64,
    /// The cell nearest the mean, its value, and what the mean has more.
    /// Sums are taken about it in whole numbers, so that no size costs them precision.
    pub(super) centre: u64,
    pub(super) anchor: u64,
    pub(super) drift: f64,
    pub(super) variance: f64,
    pub(super) third_moment: f64,
    /// The exponents at which the tail bounds are tried: see `tails`.
    pub(super) tilts: OnceCell<Vec<(f64, f64)>>,
    hits: OnceCell<Option<Parts>>,
    clusters: OnceCell<Option<Parts>>,
}

/// A draw as a choice between two others, each with its chance.
pub(super) type Parts = [(Draw, f64); 2];

impl Deref for Draw {
    type Target = Shape;

    fn deref(&self) -> &Shape {
        &self.0
    }
}

impl Draw {
    /// `chances[d]` is the chance of `d`.
    pub fn from_chances(chances: &[f64]) -> Self {
        let mut points = Vec::with_capacity(chances.len().min(1024));
        points.extend((0..).zip(chances.iter().copied()).filter(|point| point.1 > 0.0));
        Self::from_points(&points)
    }

    /// From values in rising order, each with its chance.
    pub fn from_points(points: &[(u64, f64)]) -> Self {
        Self::new(runs::find(points))
    }

    /// From runs in any order, which may overlap. The quickest way for wide rolls.
    pub fn from_runs(runs: &[Run]) -> Self {
        let mut kept = Vec::with_capacity(runs.len());
        for &run in runs {
            if run.count < runs::MIN_RUN as u64 {
                kept.extend(run.values().map(|value| Run::single((value, run.chance))));
            } else {
                kept.push(run);
            }
        }
        Self::new(kept)
    }

    /// `size` single draws, the same for the same seed on every machine.
    pub fn sample(&self, size: usize, seed: u64) -> Vec<u64> {
        let mut total = 0.0;
        let starts: Vec<f64> =
            self.runs.iter().map(|run| (total += run.mass(), total - run.mass()).1).collect();
        let pick = |u: f64| {
            let at = starts.partition_point(|&start| start <= u).max(1) - 1;
            let run = self.runs[at];
            self.value(run.first + run.step * (((u - starts[at]) / run.chance) as u64).min(run.count - 1))
        };
        sample::uniforms(seed).take(size).map(pick).collect()
    }

    fn new(mut runs: Vec<Run>) -> Self {
        runs.retain(|run| run.chance > 0.0);
        if runs.is_empty() {
            runs.push(Run::single((0, 1.0)));
        }
        if !runs.is_sorted_by_key(|run| run.first) {
            runs = sorted(&runs);
        }
        let mut shape = Shape { min: runs[0].first, ..Shape::default() };
        let mut total = 0.0;
        for run in &mut runs {
            if run.step == 0 || run.count == 1 {
                *run = Run::single((run.first, run.mass()));
            }
            shape.max = shape.max.max(run.last());
            shape.step = gcd(gcd(shape.step, run.first - shape.min), run.step);
            total += run.mass();
        }
        for run in &mut runs {
            (run.first, run.chance) = (run.first - shape.min, run.chance / total);
            if shape.step > 1 {
                (run.first, run.step) = (run.first / shape.step, run.step / shape.step);
            }
        }
        shape.width = (shape.max - shape.min) / shape.step.max(1);
        shape.runs = runs;
        shape.count_values();
        shape.find_moments();
        Self(Rc::new(shape))
    }

    /// The draw as a miss or a hit, if it can be both.
    pub(super) fn misses_and_hits(&self) -> Option<&Parts> {
        self.hits.get_or_init(|| (self.min == 0 && self.max > 0).then(|| self.cut(0))).as_ref()
    }

    /// The values below and above the widest gap, if that gap is most of the draw.
    /// Else the least value and the rest, if it stands out of a wide draw as a least hit does.
    pub(super) fn clusters(&self) -> Option<&Parts> {
        let find = || {
            let (mut reached, mut gap, mut below) = (0, 0, 0);
            for run in &self.runs {
                if run.first.saturating_sub(reached) > gap {
                    (gap, below) = (run.first - reached, reached);
                }
                reached = reached.max(run.last());
            }
            let apart = gap > self.width / 3 * 2 || self.size <= 6.0;
            // It must stand out of its neighbours too, or the rest would be cut again, one value at a time.
            let stands_out = self.width > 2000
                && matches!(self.runs[..], [least, next, ..]
                    if least.count == 1 && least.chance * self.size > 20.0 && least.chance > 8.0 * next.chance);
            (self.size > 2.0 && (apart || stands_out)).then(|| self.cut(if apart { below } else { 0 }))
        };
        self.clusters.get_or_init(find).as_ref()
    }

    /// The same draw, but that every value from `most` up counts as the first such.
    pub(super) fn capped(&self, most: i128) -> Self {
        if i128::from(self.max - self.step) < most || i128::from(self.min) >= most {
            return self.clone();
        }
        let top = (most as u64 - self.min).div_ceil(self.step);
        let [mut runs, beyond] = self.sides(top - 1);
        runs.push(Run::single((self.value(top), mass(&beyond))));
        Self::new(runs)
    }

    /// The likeliest value that stands alone, with its chance.
    pub(super) fn heaviest_single(&self) -> Option<(u64, f64)> {
        let heaviest = self.single_runs().max_by(|a, b| a.chance.total_cmp(&b.chance));
        heaviest.map(|run| (self.value(run.first), run.chance))
    }

    /// The same draw, given that it isn't the single value that [`Self::heaviest_single`] found.
    pub(super) fn without_single(&self, (value, chance): (u64, f64)) -> Self {
        let [mut runs, _] = self.sides(self.width);
        let at = runs.iter().position(|run| (run.first, run.count, run.chance) == (value, 1, chance));
        if let Some(at) = at {
            runs.remove(at);
        }
        Self::new(runs)
    }

    fn cut(&self, last: u64) -> Parts {
        self.sides(last).map(|runs| {
            let mass = mass(&runs);
            (Self::new(runs), mass)
        })
    }

    /// The runs of values up to the cell `last`, and those after it.
    fn sides(&self, last: u64) -> [Vec<Run>; 2] {
        let mut sides = [vec![], Vec::with_capacity(if last == 0 { self.runs.len() } else { 0 })];
        for run in &self.runs {
            let below =
                last.checked_sub(run.first).map_or(0, |room| (room / run.step.max(1) + 1).min(run.count));
            for (side, (skipped, count)) in sides.iter_mut().zip([(0, below), (below, run.count - below)]) {
                if count > 0 {
                    let first = self.value(run.first + skipped * run.step);
                    side.push(Run { first, step: run.step * self.step, count, chance: run.chance });
                }
            }
        }
        sides
    }
}

impl Shape {
    pub(super) fn value(&self, cell: u64) -> u64 {
        self.min + cell * self.step
    }

    pub(super) fn single_runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.count == 1).take(self.singles as usize)
    }

    pub(super) fn mean(&self) -> f64 {
        self.anchor as f64 + self.drift
    }

    /// The greatest number that divides every value.
    pub(super) fn unit(&self) -> u64 {
        gcd(self.min, self.step)
    }

    fn count_values(&mut self) {
        let (mut next_cell, mut before, mut previous) = (0, 0.0_f64, 0);
        for run in &self.runs {
            self.size += run.count as f64;
            let gap = if run.count > 1 { run.step } else { run.first - previous };
            // The first value has none below it, so it counts as far from all.
            self.crowding += run.mass() / if run.first + gap == 0 { self.width } else { gap }.max(1) as f64;
            previous = run.first;
            if run.count == 1 {
                (self.singles, self.single_chance) = (self.singles + 1.0, self.single_chance + run.chance);
            }
            if run.step > 1 {
                self.roughness += 2.0 * run.mass();
            } else {
                let shared = if run.first == next_cell { before.min(run.chance) } else { 0.0 };
                self.roughness += 2.0 * (run.chance - shared);
                (next_cell, before) = (run.last().wrapping_add(1), run.chance);
            }
        }
    }

    fn find_moments(&mut self) {
        let middle = |run: &Run, from: u64| {
            let apart =
                if run.first < from { -((from - run.first) as f64) } else { (run.first - from) as f64 };
            apart + (run.last() - run.first) as f64 / 2.0
        };
        // Adding up in blocks keeps the rounding of a million terms small.
        let mean_from = |from: u64| -> f64 {
            let block = |runs: &[Run]| runs.iter().map(|run| run.mass() * middle(run, from)).sum::<f64>();
            self.runs.chunks(1024).map(block).sum()
        };
        let centre = ((mean_from(0) + 0.5) as u64).min(self.width);
        let (drift, step) = (mean_from(centre), self.step as f64);
        for run in &self.runs {
            let (off, within) = ((middle(run, centre) - drift) * step, run.variance() * step * step);
            self.variance += run.mass() * (off * off + within);
            self.third_moment += run.mass() * off * (off * off + 3.0 * within);
        }
        (self.centre, self.anchor, self.drift) = (centre, self.value(centre), drift * step);
    }
}

fn mass(runs: &[Run]) -> f64 {
    runs.iter().map(Run::mass).sum()
}

fn sorted(runs: &[Run]) -> Vec<Run> {
    let mut order = BinaryHeap::with_capacity(runs.len());
    for (run, i) in runs.iter().zip(0_u64..) {
        order.push((u128::from(run.first), i));
    }
    order.into_sorted_vec().iter().map(|&(_, i)| runs[i as usize]).collect()
}

/// Euclid's method stops at once on the small steps that are usual here.
pub(super) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while a > 1 {
        (a, b) = (b % a, a);
    }
    if a == 0 { b } else { 1 }
}
