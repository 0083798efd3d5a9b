//! How far a chance from the low frequencies alone can be from the truth.
//!
//! Vaaler's trigonometric polynomial of degree K follows a step to within Fejér's kernel over 2K + 2. So
//! for any K, the true chance and the one from the first frequencies of a stand-in differ by at most
//!
//! - what the frequencies that were used differ by, which [`Closeness`](crate::odds::Closeness) bounds,
//! - the size of the true φⁿ at the other frequencies up to K, and
//! - the mean of that kernel, which is about the chance of landing within period / 2K of the goal.
//!
//! K is only a device of the proof, so the best one counts. For a whole-numbered draw, the last term
//! vanishes once K reaches half a turn a unit. docs/odds.md has the details.

use super::{Ripple, phase::Complex, window::Window};
use crate::odds::{
    Draw,
    stand_in::{Placed, Truth},
};
use std::f64::consts::{PI, TAU};

/// Each band of the proof ends this many times higher than it starts.
const BAND: f64 = 1.25;
/// An error this small leaves even the deviation of a long fight within the tolerance.
const SMALL_ERROR: f64 = 5e-9;

/// The sums over the frequencies that were used.
#[derive(Default)]
pub struct Used {
    pub count: f64,
    /// Of what each can differ by from the truth's, of |φⁿ|, of |φⁿ| × k, and of |φ|².
    difference: f64,
    pub size: f64,
    moment: f64,
    energy: f64,
}

pub struct Proof<'a> {
    truth: Truth<'a>,
    /// The fewest and the most draws.
    first: f64,
    last: f64,
    /// The first frequency, in radians for a unit of the true draw, and the number of the last.
    radians: f64,
    highest: f64,
    /// The chance of a single value, as opposed to a slab.
    singles: f64,
    /// At least the sum of the stand-in's |φ|² over all frequencies from the first.
    energy: f64,
}

impl<'a> Proof<'a> {
    /// `energy` is that of the stand-in's density, or infinite.
    pub fn new(draw: &Draw, truth: Truth<'a>, window: &Window, step: u64, energy: f64) -> Self {
        let (period, cell) = (window.period as f64, truth.stand_in.map_or(1.0, |placed| placed.cell));
        Self {
            truth,
            first: window.first,
            last: window.first + window.length - 1.0,
            radians: TAU / (period * step as f64 * cell),
            highest: period / 2.0,
            singles: draw.single_chance.min(1.0),
            // The margin is for the rounding of the floats.
            energy: (period * energy * (1.0 + 1e-10) - 1.0) / 2.0,
        }
    }

    /// Takes in a frequency that is used, given φ − 1 there.
    pub fn count(&self, used: &mut Used, frequency: f64, base: Complex) {
        let (square, apart) =
            ((1.0 + base.growth()).max(0.0), self.truth.closeness.difference(frequency * self.radians));
        let level = square.sqrt();
        // Near 1, the level has lost the digits that a high power needs.
        let log = if level > 0.5 {
            base.growth().ln_1p() / 2.0 + (apart / level).ln_1p()
        } else {
            (level + apart).ln()
        };
        let lower_power = (log.min(0.0) * (self.first - 1.0)).exp();
        let size = lower_power * (level + apart).min(1.0);
        used.difference += self.last * apart * lower_power / (PI * frequency);
        used.size += size;
        used.moment += size * frequency;
        used.energy += square;
    }

    /// At least the stand-in's |φ| from this frequency up. A density with a given variation is a mixture
    /// of slabs, and a slab's |sin x / x| is at most 1 / √(1 + x² / 3).
    fn envelope(&self, frequency: f64) -> f64 {
        let (slabs, variation) = (1.0 - self.singles, self.truth.closeness.variation);
        self.singles + slabs / (1.0 + (frequency * self.radians * slabs / variation).powi(2) / 3.0).sqrt()
    }

    /// At least the sum of the stand-in's |φ|² / k over the frequencies that weren't used.
    fn unused_energy(&self, used: &Used) -> f64 {
        (self.energy - used.energy).max(0.0) / used.count
    }

    /// The bands from one frequency to another.
    fn bands(from: f64, to: f64) -> impl Iterator<Item = (f64, f64)> {
        let next = move |start: f64| (start < to).then(|| (start, (start * BAND).ceil().min(to)));
        std::iter::successors(next(from), move |band| next(band.1))
    }

    /// The most that the stand-in's own frequencies that weren't used can add.
    pub fn tail(&self, used: &Used) -> f64 {
        let (mut total, mut from) = (0.0, used.count);
        while from < self.highest {
            let level = self.envelope(from).powf(self.first);
            // From here on it is nearly as low as it gets.
            if level < 1e-16 + 2.0 * self.singles.powf(self.first) {
                total += level * (self.highest / from).ln() / 2.0;
                break;
            }
            (total, from) = (total + level * 1.5_f64.ln() / 2.0, from * 1.5);
        }
        total.min(self.envelope(used.count).powf(self.first - 2.0) * self.unused_energy(used) / 2.0)
    }

    /// A tail that isn't worth more work. It falls slowly for a few draws, whose other errors are larger too.
    pub fn fair_tail(&self) -> f64 {
        if self.first < 5.0 { (self.by_swapping() / 100.0).clamp(3e-8, 1e-7) } else { 1e-9 }
    }

    /// Swapping the true draws for stand-ins, one at a time, moves any chance by the gap each time.
    pub fn by_swapping(&self) -> f64 {
        self.last * self.truth.closeness.gap
    }

    /// The error of a polynomial of this degree, but for the frequencies that weren't used.
    pub fn cut_at(&self, used: &Used, degree: f64) -> f64 {
        used.difference + self.tapering(used, degree) + (0.5 + used.size) / degree
    }

    /// Vaaler's polynomial weighs frequency k by at least 1 − 3.3 × (k / degree)², and we by 1.
    fn tapering(&self, used: &Used, degree: f64) -> f64 {
        3.3 / PI * used.moment / (degree * degree)
    }

    /// The least error over all degrees.
    pub fn by_spectrum(&self, used: &Used) -> f64 {
        let plain = self.over_degrees(used, None);
        let ripple = self.truth.stand_in.filter(|_| plain > SMALL_ERROR).and_then(Placed::ripple);
        if ripple.is_some() { self.over_degrees(used, ripple) } else { plain }
    }

    fn over_degrees(&self, used: &Used, ripple: Option<&Ripple>) -> f64 {
        let (closeness, is_whole) =
            (&self.truth.closeness, self.truth.stand_in.is_some_and(Placed::is_whole));
        let half_turn = if is_whole { (PI / self.radians).round() } else { f64::INFINITY };
        // Two bounds on the sum of |φⁿ| / k. One takes each band at its highest. The other does that for
        // all but two powers. It has those from the stand-in and from what the truth adds to it, and
        // Parseval's identity limits each of these over all bands together.
        let (mut by_height, mut of_stand_in, mut highest_power, mut added) = (0.0, 0.0_f64, 0.0_f64, 0.0_f64);
        // Where the ripple knows the true φ's energy, that gives a third bound, on top of the bands below.
        let (mut below_ripple, mut ripple_power) = (0.0, 0.0_f64);
        let mut best = self.cut_at(used, used.count);
        for (from, to) in Self::bands(used.count, half_turn.min(self.highest)) {
            let (envelope, top) = (self.envelope(from), to * self.radians);
            let rippled = ripple.map_or(1.0, |ripple| ripple.highest(from * self.radians, top));
            let level = (envelope + closeness.difference(top))
                .min(self.singles + (1.0 - self.singles) * rippled)
                .min(1.0);
            let (lower_power, length) = (level.powf(self.first - 2.0), (to / from).ln());
            by_height += lower_power * level * level * length;
            of_stand_in += lower_power * envelope * envelope * length;
            highest_power = highest_power.max(lower_power);
            added = added.max(PI * lower_power * top * closeness.norm * closeness.norm);
            let own = of_stand_in.min(highest_power * self.unused_energy(used));
            let mut unused = f64::min(by_height, (own.sqrt() + added.sqrt()).powi(2));
            match ripple
                .filter(|_| self.singles == 0.0)
                .and_then(|ripple| ripple.energy(from * self.radians, top))
            {
                Some(energy) => {
                    ripple_power = ripple_power.max(lower_power);
                    unused = unused.min(below_ripple + ripple_power * energy);
                }
                None => below_ripple = unused,
            }
            if unused > 2.0 * best {
                break;
            }
            // The polynomial weighs frequency k by at most 1 / πk, and the kernel by at most 1 / 4k.
            best = best.min(if to == half_turn {
                used.difference + self.tapering(used, to) + unused / 2.0
            } else {
                self.cut_at(used, to) + (1.0 / PI + 0.25) * unused
            });
        }
        best
    }
}
