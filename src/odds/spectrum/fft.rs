//! Every frequency at once, for a few draws with no pattern to rule any out.
//!
//! A period can be far longer than the draw. So it is taken in passes, each a short FFT that gives
//! every so-many'th frequency, and a few passes run side by side.

use super::{
    phase::{Complex, LANES, Lanes, cis_m1},
    waves,
    window::{Window, faintest},
};
use crate::odds::{
    Draw,
    curve::{Curve, Table},
    sum::Sum,
};
use crate::work::Budget;

/// Past this many draws, their power of the transform's rounding would show.
const MAX_POWER: f64 = 5e3;
const WAVES_AT_ONCE: usize = 256;
const FRESH_EVERY: u64 = 32;

struct Layout {
    window: Window,
    /// Each pass gives 2 to this power of the frequencies.
    bits: u32,
    passes: u64,
}

impl Layout {
    fn new(sum: &Sum) -> Option<Self> {
        let mut window = Window::new(sum, sum.first.max(2.0), sum.last).filter(|_| sum.last <= MAX_POWER)?;
        let bits =
            ((1.5 * sum.draw.size) as u64).ilog2().max(6).min(window.period.ilog2().max(5) - 4).min(19);
        // Half the passes and one more are needed, and this many fills the lanes.
        let pairs = (sum.max_distance(window.first, sum.last - 1.0) as u64 >> (bits + 1)) + 1;
        let passes = 2 * (pairs + 1).next_multiple_of(LANES as u64) - 1;
        window.period = passes << bits;
        Some(Self { window, bits, passes })
    }

    fn pass_cost(&self, draw: &Draw) -> f64 {
        let alive = (5.0 / self.window.first).min(1.0);
        let each = 2.0 + 0.4 * f64::from(self.bits) + alive * waves::cost(8.0);
        3.0 * draw.size + f64::from(1 << self.bits) * each
    }
}

pub fn transform_cost(sum: &Sum) -> f64 {
    Layout::new(sum).map_or(f64::INFINITY, |layout| {
        1e3 + (layout.passes / 2 + 1) as f64 * layout.pass_cost(&sum.draw) + 30.0 * layout.window.length
    })
}

pub fn transform(sum: &Sum, budget: Budget) -> Option<Table> {
    let layout @ Layout { window, bits, passes } = Layout::new(sum)?;
    let mut table = waves::first_draw(sum);
    if table.span().1 >= sum.last {
        return Some(table);
    }
    let chances = waves::extend(&mut table, sum, &window);
    let (turns, faint) = (turns(bits), (2.0 * faintest(1) / window.first).exp());
    let (mut cells, mut found) = (Cells::new(1 << bits), Vec::with_capacity(WAVES_AT_ONCE + LANES));
    let angle_of = |pass: u64| ((u128::from(pass) << 64) / u128::from(window.period)) as u64;
    for first in (0..=passes / 2).step_by(LANES) {
        budget.spend(LANES as f64 * layout.pass_cost(&sum.draw))?;
        let angles: [u64; LANES] = std::array::from_fn(|lane| angle_of(first + lane as u64));
        cells.fold(&sum.draw, angles[0], angle_of(1));
        cells.butterflies(&turns);
        for (i, values) in (0_u64..).zip(cells.iter()) {
            if (0..LANES).all(|lane| values.get(lane).norm() < faint) {
                continue;
            }
            let coarse = i.reverse_bits();
            let frequency = first + passes * (coarse >> (64 - bits));
            let mirrored = frequency.min(window.period - frequency).max(1);
            // Pass 0 holds its own mirror image, and the mean, which is no wave.
            let skipped = first == 0 && (i == 0 || mirrored < frequency);
            for (lane, angle) in angles.iter().enumerate().skip(skipped.into()) {
                let base = values.get(lane) - Complex::ONE;
                if window.keeps(mirrored, base) {
                    found.push(window.wave(coarse + angle, base));
                }
            }
            if found.len() >= WAVES_AT_ONCE {
                waves::add(sum, &found, window.first, 1.0, chances);
                found.clear();
            }
        }
    }
    waves::add(sum, &found, window.first, 1.0, chances);
    Some(table)
}

/// The roots of unity for an FFT of 2 to this power.
fn turns(bits: u32) -> Vec<Complex> {
    (0..1_u64 << (bits - 1)).map(|i| Complex::ONE + cis_m1(i.reverse_bits() >> 1)).collect()
}

/// The cells of a few FFTs, lane by lane. The real and imaginary parts are kept apart, so that the
/// butterflies compile to SIMD.
struct Cells {
    re: Vec<[f64; LANES]>,
    im: Vec<[f64; LANES]>,
}

impl Cells {
    fn new(count: usize) -> Self {
        Self { re: vec![[0.0; LANES]; count], im: vec![[0.0; LANES]; count] }
    }

    fn iter(&self) -> impl Iterator<Item = Lanes> {
        self.re.iter().zip(&self.im).map(|(&re, &im)| Lanes { re, im })
    }

    /// Wraps the draw round the cells, turned by `angle` in the first lane and `step` more in each next one.
    fn fold(&mut self, draw: &Draw, angle: u64, step: u64) {
        let turns_at = |cell: u64| {
            let [mut term, turn] = [angle, step].map(|angle| Complex::ONE + cis_m1(angle.wrapping_mul(cell)));
            let mut lanes = Lanes::default();
            for lane in 0..LANES {
                lanes.set(lane, term);
                term = term * turn;
            }
            lanes
        };
        self.re.fill([0.0; LANES]);
        self.im.fill([0.0; LANES]);
        let (mask, next) = (self.re.len() - 1, turns_at(1));
        let (mut turns, mut expected) = (Lanes::default(), None);
        for run in &draw.runs {
            for cell in run.values().map(|cell| cell.wrapping_sub(draw.centre)) {
                // A neighbour's turns are one product away. Rounding grows along the way, so they start afresh at times.
                if expected == Some(cell) && cell % FRESH_EVERY != 0 {
                    turns.multiply(&next);
                } else {
                    turns = turns_at(cell);
                }
                for (sums, terms) in [(&mut self.re, turns.re), (&mut self.im, turns.im)] {
                    sums[cell as usize & mask]
                        .iter_mut()
                        .zip(terms)
                        .for_each(|(sum, term)| *sum += term * run.chance);
                }
                expected = Some(cell.wrapping_add(1));
            }
        }
    }

    /// An FFT whose results, like its `turns`, are in bit-reversed order.
    fn butterflies(&mut self, turns: &[Complex]) {
        let (re, im) = (self.re.as_flattened_mut(), self.im.as_flattened_mut());
        let mut half = re.len() / 2;
        while half >= LANES {
            for ((re, im), &turn) in
                re.chunks_exact_mut(2 * half).zip(im.chunks_exact_mut(2 * half)).zip(turns)
            {
                let ((low_re, high_re), (low_im, high_im)) = (re.split_at_mut(half), im.split_at_mut(half));
                butterfly(low_re, low_im, high_re, high_im, turn);
            }
            half /= 2;
        }
    }
}

#[inline]
fn butterfly(
    low_re: &mut [f64],
    low_im: &mut [f64],
    high_re: &mut [f64],
    high_im: &mut [f64],
    turn: Complex,
) {
    for ((low_re, low_im), (high_re, high_im)) in
        low_re.iter_mut().zip(low_im).zip(high_re.iter_mut().zip(high_im))
    {
        let (low, turned) =
            (Complex { re: *low_re, im: *low_im }, Complex { re: *high_re, im: *high_im } * turn);
        Complex { re: *low_re, im: *low_im } = low + turned;
        Complex { re: *high_re, im: *high_im } = low - turned;
    }
}
