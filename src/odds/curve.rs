//! What each method gives: the chance of having reached the goal, draw by draw.

use super::sum::Sum;

/// No table of chances is longer than this.
pub const MAX_TABLE: f64 = 4e6;

/// The mean is `base + more`, in two parts so that means can be subtracted without loss.
#[derive(Clone, Copy, Debug)]
pub struct CountMoments {
    pub base: f64,
    pub more: f64,
    pub variance: f64,
}

impl CountMoments {
    pub fn mean(self) -> f64 {
        self.base + self.more
    }

    pub fn sd(self) -> f64 {
        if self.base.is_finite() { self.variance.max(0.0).sqrt() } else { f64::INFINITY }
    }
}

pub trait Curve {
    /// The chance is 0 before the first of these counts, and 1 from the second.
    fn span(&self) -> (f64, f64);

    /// Writes the chances at `start`, `start + stride` and so on, which all lie within the span.
    fn fill(&self, start: f64, stride: f64, chances: &mut [f64]);

    fn moments(&self) -> CountMoments;

    /// Roughly how many nanoseconds [`fill`](Self::fill) takes for `count` chances.
    fn cost(&self, count: f64) -> f64 {
        count
    }

    /// Whether the sum is as likely to land on one value near the goal as on any other.
    fn is_settled(&self) -> bool {
        false
    }

    /// The chance of each count from the span's first, where that is quicker than from the curve.
    fn pmf(&self) -> Option<Vec<f64>> {
        None
    }
}

impl dyn Curve + '_ {
    /// The chances at `count` counts from `start`, within the span or not.
    pub fn sweep(&self, start: f64, stride: f64, count: usize) -> Vec<f64> {
        let (first, last) = self.span();
        let index = |n: f64| (((n - start) / stride).ceil() as usize).min(count);
        let (from, to) = (index(first), index(last));
        let mut chances = vec![0.0; count];
        if from < to {
            self.fill(start + from as f64 * stride, stride, &mut chances[from..to]);
        }
        chances[to..].fill(1.0);
        chances
    }

    pub fn table(&self) -> Table {
        let (first, last) = self.span();
        Table { first, chances: self.sweep(first, 1.0, (last - first) as usize) }
    }
}

/// A curve written out. It is 1 after its last entry.
pub struct Table {
    pub first: f64,
    pub chances: Vec<f64>,
}

impl Table {
    pub fn certain(count: f64) -> Self {
        Self { first: count, chances: vec![] }
    }

    /// Calls `step` for each draw in turn. It gives the chance of still being short of the goal.
    pub fn follow(sum: &Sum, step: &mut dyn FnMut(u32) -> Option<f64>) -> Option<Self> {
        let mut chances = Vec::with_capacity(64);
        for n in 1..sum.last as u32 {
            let short = step(n)?;
            if short < 1e-15 {
                break;
            }
            if f64::from(n) >= sum.first {
                chances.push(1.0 - short);
            }
        }
        Some(Self { first: sum.first, chances })
    }

    #[inline]
    pub fn at(&self, n: f64) -> f64 {
        if n < self.first {
            0.0
        } else {
            self.chances.get((n - self.first) as usize).map_or(1.0, |&chance| chance)
        }
    }

    /// The chance of each count from the first.
    pub fn steps(&self) -> impl Iterator<Item = f64> {
        let mut before = 0.0;
        self.chances.iter().chain(&[1.0]).map(move |&upto| upto - std::mem::replace(&mut before, upto))
    }
}

impl Curve for Table {
    fn span(&self) -> (f64, f64) {
        (self.first, self.first + self.chances.len() as f64)
    }

    fn fill(&self, start: f64, stride: f64, chances: &mut [f64]) {
        for (i, chance) in chances.iter_mut().enumerate() {
            *chance = self.at(start + i as f64 * stride);
        }
    }

    fn moments(&self) -> CountMoments {
        let more: f64 = self.chances.iter().map(|chance| 1.0 - chance).sum();
        let variance = self.steps().enumerate().map(|(i, chance)| chance * (i as f64 - more).powi(2)).sum();
        CountMoments { base: self.first, more, variance }
    }
}
