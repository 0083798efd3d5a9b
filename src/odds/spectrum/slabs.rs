//! The smooth part of a stand-in: densities that are straight lines, and their characteristic function.

use super::phase::{Complex, cis_m1, radians};
use crate::odds::Run;

/// Runs of neighbouring cells, each with its [tilt](crate::odds::Slab::tilt).
pub struct Slabs {
    each: Vec<(Run, f64)>,
    chance: f64,
}

impl Slabs {
    pub fn new(each: Vec<(Run, f64)>) -> Self {
        Self { chance: each.iter().map(|(run, _)| run.mass()).sum(), each }
    }

    /// Their share of the stand-in. All other figures are given that a draw is one of them.
    pub fn chance(&self) -> f64 {
        self.chance
    }

    /// Roughly the nanoseconds that a row of `length` frequencies takes.
    pub fn cost(&self, length: f64) -> f64 {
        self.each.len() as f64 * (40.0 + 6.0 * length)
    }

    /// Level runs with the same ends and first four moments. A triangle is a mixture of level runs that
    /// all reach its tall end, and Lobatto's rule picks three of them.
    pub fn level_runs(&self) -> impl Iterator<Item = Run> {
        let lengths = [1.0, 0.5 + 0.05_f64.sqrt(), 0.5 - 0.05_f64.sqrt()];
        self.each.iter().flat_map(move |&(run, tilt)| {
            lengths.into_iter().filter_map(move |length| {
                let share = if length == 1.0 { 1.0 - tilt.abs() / 1.2 } else { tilt.abs() * length / 1.2 };
                let count = (run.count as f64 * length).round() as u64;
                let first = if tilt > 0.0 { run.first + run.count - count } else { run.first };
                (share > 0.0).then(|| Run {
                    first,
                    step: 1,
                    count,
                    chance: run.mass() * share / count as f64,
                })
            })
        })
    }

    /// The chance of this cell or a higher one.
    pub fn chance_from(&self, cell: u64) -> f64 {
        let above = |&(run, tilt): &(Run, f64)| {
            let below = cell.saturating_sub(run.first).min(run.count) as f64 / run.count as f64;
            run.mass() * (1.0 - below) * (1.0 + tilt * below)
        };
        self.each.iter().map(above).sum::<f64>() / self.chance
    }

    /// The integral of the density's square. By Parseval's identity, it limits all frequencies together.
    pub fn energy(&self) -> f64 {
        // Each edge, with the changes there in the density and in its slope.
        let mut edges = Vec::with_capacity(2 * self.each.len());
        for &(run, tilt) in &self.each {
            let slope = 2.0 * tilt * run.chance / run.count as f64;
            edges.push((run.first, run.chance * (1.0 - tilt), slope));
            edges.push((run.first + run.count, -run.chance * (1.0 + tilt), -slope));
        }
        edges.sort_unstable_by_key(|edge| edge.0);
        let (mut density, mut slope, mut energy) = (0.0, 0.0, 0.0);
        for pair in edges.windows(2) {
            let ((_, jump, bend), length) = (pair[0], (pair[1].0 - pair[0].0) as f64);

            slope += bend;
            let start = density + jump;
            density = start + slope * length;
            energy += length * (start * start + start * density + density * density) / 3.0;
        }
        energy / (self.chance * self.chance)
    }

    /// φ − 1 about the cell `origin`, for `length` frequencies from `start`. The first frequency has the
    /// angle `unit`, which is even.
    pub fn row(&self, origin: u64, unit: u64, start: u64, length: usize) -> Vec<Complex> {
        let mut row = vec![Complex::ZERO; length];
        for &(run, tilt) in &self.each {
            // The angles, at the first frequency, of the slab's middle and of half its width.
            let middle = (unit / 2).wrapping_mul((2 * run.first + run.count - 1).wrapping_sub(2 * origin));
            let half = (unit / 2).wrapping_mul(run.count);
            let (mut centre, mut edge) =
                (cis_m1(middle.wrapping_mul(start)), cis_m1(half.wrapping_mul(start)));
            let (centre_turn, edge_turn) = (cis_m1(middle), cis_m1(half));
            let (pace, share) = (radians(unit / 2) * run.count as f64, run.mass() / self.chance);
            for (value, frequency) in row.iter_mut().zip(start..) {
                let Complex { re, im } = shape(frequency as f64 * pace, edge);
                *value = *value + centre.compose(Complex { re, im: tilt * im }).scale(share);
                (centre, edge) = (centre.compose(centre_turn), edge.compose(edge_turn));
            }
        }
        row
    }
}

/// sin x / x − 1 and (sin x − x cos x) / x², given e^(ix) − 1. They are the transforms of a level density
/// and of its tilt.
#[inline]
fn shape(x: f64, turn: Complex) -> Complex {
    if x > 0.25 {
        let inverse = 1.0 / x;
        let level = turn.im * inverse;
        return Complex { re: level - 1.0, im: (level - 1.0 - turn.re) * inverse };
    }
    // Near 0 the differences would lose their digits, so these are the power series.
    let series = |terms: [f64; 5]| terms.iter().rev().fold(0.0, |sum, term| term - x * x * sum);
    Complex {
        re: -x * x * series([6.0, 120.0, 5040.0, 362_880.0, 39_916_800.0].map(f64::recip)),
        im: x * series([3.0, 30.0, 840.0, 45_360.0, 3_991_680.0].map(f64::recip)),
    }
}
