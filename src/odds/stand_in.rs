//! A smooth distribution that stands in for a draw with too many values to list.

use super::{
    Draw, Run,
    spectrum::{Ripple, Slabs},
};
use std::cell::OnceCell;

/// A slab of fewer cells than this counts as a single value.
const MIN_CELLS: u64 = 64;

/// A density that is a straight line from `low` to `high`, or all of its chance at one value if those are equal.
#[derive(Clone, Copy, Debug)]
pub struct Slab {
    pub low: f64,
    pub high: f64,
    pub chance: f64,
    /// The density at `high` is 1 + `tilt` times that in the middle.
    pub tilt: f64,
}

impl Slab {
    pub fn level(low: f64, high: f64, chance: f64) -> Self {
        Self { low, high, chance, tilt: 0.0 }
    }

    pub fn mean(&self) -> f64 {
        self.low.midpoint(self.high) + self.tilt * (self.high - self.low) / 6.0
    }

    pub fn variance(&self) -> f64 {
        (self.high - self.low).powi(2) * (1.0 - self.tilt * self.tilt / 3.0) / 12.0
    }
}

/// A part of the true draw: `riser` × ⌊`slope` × k + c⌋ plus a constant, for consecutive k whose chances
/// rise to one peak and fall again.
#[derive(Clone, Copy, Debug)]
pub struct Staircase {
    pub chance: f64,
    /// The total of the rises and falls in the chances of k.
    pub roughness: f64,
    pub slope: f64,
    pub riser: f64,
    /// The slope's denominator.
    pub period: f64,
    /// At least the size of any sum of consecutive rounding errors, about their mean.
    pub discrepancy: f64,
}

#[derive(Default)]
pub struct StandIn {
    pub slabs: Vec<Slab>,
    pub closeness: Closeness,
    /// Whether the true values are all whole numbers.
    pub is_whole: bool,
    /// The parts of the true draw that have this shape.
    pub staircases: Vec<Staircase>,
}

/// Bounds on how a stand-in differs from the true draw. Their single values must be the same.
///
/// With D for the difference of their cumulative chances, their characteristic functions at t differ
/// by at most t × ∫|D|. Each further moment that they share gains a power of t.
#[derive(Clone, Copy, Debug, Default)]
pub struct Closeness {
    /// The greatest |D|.
    pub gap: f64,
    /// ∫|D|.
    pub shift: f64,
    /// The square root of ∫D².
    pub norm: f64,
    /// How far the means and the variances can be apart.
    pub mean_error: f64,
    pub variance_error: f64,
    /// The factors of t² and of t³, beyond those errors.
    pub second_order: f64,
    pub third_order: f64,
    /// The total of the rises and falls in the stand-in's density.
    pub variation: f64,
}

impl Closeness {
    /// Takes in a part of the draw that has this chance.
    pub fn add(&mut self, chance: f64, part: &Self) {
        self.gap += chance * part.gap;
        self.shift += chance * part.shift;
        self.norm += chance * part.norm;
        self.mean_error += chance * part.mean_error;
        self.variance_error += chance * part.variance_error;
        self.second_order += chance * part.second_order;
        self.third_order += chance * part.third_order;
        self.variation += chance * part.variation;
    }

    /// How far the characteristic functions can be apart at `t`.
    pub(super) fn difference(&self, t: f64) -> f64 {
        let beyond_mean = self.second_order.min(self.variance_error / 2.0 + t * self.third_order);
        t * self.shift.min(self.mean_error + t * beyond_mean)
    }
}

/// A stand-in on a lattice so fine that it hardly differs.
pub struct Placed<'a> {
    source: &'a StandIn,
    /// It has the stand-in's single values, ends and first moments, in level runs.
    pub draw: Draw,
    pub goal: u128,
    /// With the move onto the lattice counted in.
    closeness: Closeness,
    /// The length, in the closeness's terms, of 1 in the draw's.
    pub cell: f64,
    /// All but the single values.
    pub slabs: Slabs,
    ripple: OnceCell<Option<Ripple>>,
}

impl StandIn {
    pub(super) fn on_lattice(&self, goal: f64) -> Placed<'_> {
        let top = self.slabs.iter().map(|slab| slab.high).fold(f64::MIN_POSITIVE, f64::max);
        let mean: f64 = self.slabs.iter().map(|slab| slab.chance * slab.mean()).sum();
        // The likely sums must fit one period of the spectrum, which is under 2⁶².
        let extent = top * (64.0 * (goal / mean).sqrt()).max(512.0);
        let scale = ((1_u64 << 61) as f64 / extent).log2().floor().exp2();
        let (mut runs, mut tilted, mut moved) = (Vec::new(), Vec::new(), 0.5);
        for &Slab { low, high, chance, tilt } in self.slabs.iter().filter(|slab| slab.chance > 0.0) {
            // Cell i covers from i − ½ to i + ½.
            let [first, end] = [low, high].map(|edge| (edge * scale + 1.0) as u64);
            let count = end - first;
            if count < MIN_CELLS {
                runs.push(Run::single(((low.midpoint(high) * scale + 0.5) as u64, chance)));
                moved += chance * count as f64;
            } else {
                tilted.push((Run { first, step: 1, count, chance: chance / count as f64 }, tilt));
                moved += chance * tilt.abs() / 2.0;
            }
            moved -= chance * low.min(0.0) * scale;
        }
        let slabs = Slabs::new(tilted);
        runs.extend(slabs.level_runs());
        let mut closeness = self.closeness;
        closeness.shift += moved / scale;
        closeness.mean_error += moved / scale;
        // Halfway between two whole numbers, a smooth curve is closest to a staircase.
        let goal = ((if self.is_whole { goal.ceil() - 0.5 } else { goal }) * scale).ceil() as u128;
        let (draw, cell) = (Draw::from_runs(&runs), 1.0 / scale);
        Placed { source: self, draw, goal, closeness, cell, slabs, ripple: OnceCell::new() }
    }

    /// How far a cumulative chance of [`Placed::draw`] can be from the true one.
    pub fn draw_gap(&self) -> f64 {
        self.closeness.gap + self.slabs.iter().map(|slab| slab.chance * slab.tilt.abs() / 32.0).sum::<f64>()
    }
}

impl Placed<'_> {
    pub fn truth(&self) -> Truth<'_> {
        Truth { closeness: self.closeness, stand_in: Some(self) }
    }

    pub fn is_whole(&self) -> bool {
        self.source.is_whole
    }

    pub fn ripple(&self) -> Option<&Ripple> {
        self.ripple
            .get_or_init(|| Ripple::new(&self.source.staircases, self.slabs.chance(), self.is_whole()))
            .as_ref()
    }
}

/// What is known of the true draw behind a [`Draw`]. By default, it is that draw itself.
#[derive(Clone, Copy, Default)]
pub struct Truth<'a> {
    pub closeness: Closeness,
    pub stand_in: Option<&'a Placed<'a>>,
}

impl Truth<'_> {
    /// For the same draw without a single value that had this chance.
    pub fn without(&self, chance: f64) -> Self {
        let mut closeness = Closeness::default();
        closeness.add(1.0 / (1.0 - chance), &self.closeness);
        Self { closeness, ..*self }
    }
}
