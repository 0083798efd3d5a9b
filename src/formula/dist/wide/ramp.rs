//! Weights that change evenly, as those of the sum or the better of two like rolls do.

use std::ops::Range;

/// Rolls up to this wide keep every sum over their ramps within an `i128`.
pub const MAX_RAMP: i64 = 1 << 35;

/// The whole numbers from `start` to before `end`. The first has `weight`, and each next one `rise` more.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub start: i64,
    pub end: i64,
    pub weight: i64,
    pub rise: i64,
}

impl Ramp {
    pub const EVEN: Self = Self { start: 0, end: i64::MAX, weight: 1, rise: 0 };

    /// The sum of two rolls from 0, with these many sides. 3 and 5 sides give 1, 2, then 3, 3, 3, then 2, 1.
    pub fn of_sum(a: i64, b: i64) -> Vec<Self> {
        let (few, many) = (a.min(b), a.max(b));
        vec![
            Self { start: 0, end: few - 1, weight: 1, rise: 1 },
            Self { start: few - 1, end: many, weight: few, rise: 0 },
            Self { start: many, end: many + few - 1, weight: few - 1, rise: -1 },
        ]
    }

    /// The better of two rolls from 0, with these many sides: 1, 3, 5 and so on.
    pub fn of_maximum(sides: i64) -> Vec<Self> {
        vec![Self { start: 0, end: sides, weight: 1, rise: 2 }]
    }

    pub fn within(&self, range: &Range<i64>) -> Option<Self> {
        let (start, end) = (self.start.max(range.start), self.end.min(range.end));
        (start < end).then(|| Self { start, end, weight: self.weight_of(start), rise: self.rise })
    }

    pub fn count(&self) -> i64 {
        self.end - self.start
    }

    pub fn weight_of(&self, k: i64) -> i64 {
        self.weight + self.rise * (k - self.start)
    }

    pub fn total(&self) -> f64 {
        (self.weight + self.weight_of(self.end - 1)) as f64 / 2.0 * self.count() as f64
    }

    /// The total of its weights, and that of each weight times its number.
    pub fn exact_sums(&self) -> (i128, i128) {
        let [count, weight, rise] = [self.count(), self.weight, self.rise].map(i128::from);
        let pairs = count * (count - 1) / 2;
        let total = weight * count + rise * pairs;
        (total, i128::from(self.start) * total + weight * pairs + rise * pairs * (2 * count - 1) / 3)
    }

    /// How far its weights would rise from its middle to its upper edge, as a share of the middle one.
    pub fn tilt(&self) -> f64 {
        self.rise as f64 * (self.count() as f64).powi(2) / (2.0 * self.total())
    }

    pub fn mean_and_variance(&self) -> (f64, f64) {
        let count = self.count() as f64;
        let even = (count * count - 1.0) / 12.0;
        let lean = self.rise as f64 * even * count / self.total();
        ((self.start + self.end - 1) as f64 / 2.0 + lean, even - lean * lean)
    }
}
