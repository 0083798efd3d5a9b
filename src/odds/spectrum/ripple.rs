//! Bounds |φ| at high frequencies for a mixture of rounded lines, without listing its values.
//!
//! The values of k × a are a apart, so their φ is close to 0 but for a narrow peak at each multiple of
//! 2π / a. Rounding them down folds the peak at ω back by whole turns, and leaves it the height
//! |sin(ω/2) / (ω/2)|. Each line of a mixture has its peaks in other places. So this adds up their heights
//! in narrow bins of frequency, over a floor for all that lies between the peaks or beyond the last one.
//! Peaks that don't meet add their squares and not their heights, which bounds ∫|φ|² dt / t too.

use crate::odds::Staircase;
use std::f64::consts::{PI, TAU};

/// It covers the frequencies up to this many peaks of a typical line.
const MAX_HARMONIC: f64 = 256.0;
/// It aims for this many peaks in all, and gives up past the second number.
const WANTED_PEAKS: f64 = 1.5e5;
const MAX_PEAKS: f64 = 1e6;

pub struct Ripple {
    /// The width of a bin, in radians a unit.
    bin: f64,
    /// The total height of the peaks within a bin's width of each bin.
    heights: Vec<f64>,
    floor: f64,
    /// The peaks that were left out add at most this, times half of the frequency and the riser.
    rest: f64,
    riser: f64,
    /// The frequency from which [`Self::energy`] counts, clear of the peak at 0.
    start: f64,
    /// For each bin, the sum of ∫|peak|² dt / t over the peaks in it, each divided by its height.
    energies: Vec<f64>,
    /// At least the root of that integral for all else.
    background: f64,
    /// The bound that those two make.
    energy: f64,
}

impl Ripple {
    /// For a draw of which the staircases are a part, and whose chances add up to `total`.
    pub fn new(staircases: &[Staircase], total: f64, is_whole: bool) -> Option<Self> {
        let sum = |of: &dyn Fn(&Staircase) -> f64| staircases.iter().map(of).sum::<f64>();
        let covered = Some(sum(&|stairs| stairs.chance)).filter(|&covered| covered > 0.0)?;
        let spacing = sum(&|stairs| stairs.chance * stairs.riser * stairs.slope.max(1.0)) / covered;
        let top = (TAU * MAX_HARMONIC / spacing).min(if is_whole { PI } else { f64::INFINITY });
        // Wide bins crowd the peaks, and narrow ones get more from the slopes of those outside.
        let roughness = sum(&|stairs| stairs.chance * stairs.roughness / stairs.slope.min(1.0)) / covered;
        let bins = (top * spacing / (2.0 * roughness.sqrt())).clamp(256.0, 16_384.0).ceil();

        let per_fold = |stairs: &Staircase| stairs.slope * (stairs.riser * top / PI).max(1.0);
        let folds = (WANTED_PEAKS / sum(&per_fold)).clamp(8.0, 64.0).floor();
        let peaks = sum(&|stairs| per_fold(stairs) * stairs.period.min(2.0 * folds + 1.0) / 2.0);
        (peaks <= MAX_PEAKS).then_some(())?;
        let mut ripple = Self {
            bin: top / bins,
            heights: vec![0.0; bins as usize + 1],
            floor: 1.0 - covered / total,
            rest: 0.0,
            riser: staircases.iter().map(|stairs| stairs.riser).fold(0.0, f64::max),
            start: (0.15 / spacing).max(2.0 * top / bins),
            energies: vec![0.0; bins as usize + 3],
            background: if covered < total * (1.0 - 1e-12) { f64::INFINITY } else { 0.0 },
            energy: 0.0,
        };
        staircases.iter().for_each(|stairs| ripple.add(stairs, stairs.chance / total, folds));
        // By Cauchy's inequality, a sum of peaks squared is at most their total height times those quotients.
        let around = |at: usize| ripple.heights.iter().take(at + 2).skip(at.saturating_sub(1)).copied();
        let crowded = ripple.energies.iter().enumerate().filter(|(_, energy)| **energy > 0.0);
        let near: f64 = crowded.map(|(at, energy)| energy * around(at).fold(0.0, f64::max)).sum();
        ripple.energy = (near.sqrt() + ripple.background).powi(2);
        Some(ripple)
    }

    /// Takes in the peaks that are folded back by up to so many turns.
    fn add(&mut self, stairs: &Staircase, share: f64, folds: f64) {
        let &Staircase { slope, period, roughness, .. } = stairs;
        // From here on, frequencies are in turns a riser.
        let (bin, terms) = (self.bin * stairs.riser / TAU, period.min(2.0 * folds + 1.0));
        // A peak's sides fall as 1 over the distance, and the folds' heights add up as a logarithm.
        let side = roughness / (4.0 * (slope * bin).min(0.5));
        self.floor += share * (1.0 + terms.ln()) * side;
        let rest = if terms < period {
            2.0 / (PI * PI * (folds - 0.5)) + 3.0 * stairs.discrepancy * roughness
        } else {
            0.0
        };
        self.rest += share * rest.sqrt();
        let (top, start) = (bin * (self.heights.len() + 1) as f64, self.start * stairs.riser / TAU);

        // The sides of the peaks that aren't folded, of those that are, and the peaks that are left out.
        let (sides, count) = (roughness * roughness / (PI * slope * slope * bin), top * slope + 2.0);
        let unfolded =
            sides * slope / PI * (1.0 + count.ln() / 2.0) + (roughness / (slope * start)).powi(2) / 32.0;
        let folded = (1.0 + terms.ln()) * 2.0 / PI * (sides * count / 2.0).sqrt()
            + (rest * roughness * (1.0 + 2.0 / slope)).sqrt();
        self.background += share
            * match period {
                1.0 => unfolded.sqrt(),
                _ if top < 0.52 => unfolded.sqrt() + folded,
                _ => f64::INFINITY,
            };

        let last = terms / 2.0 + if terms < period { bin } else { 0.0 };
        // The last peak may lie just on the limit.
        for peak in 0..=(last * slope + 1e-6) as u32 {
            let turns = f64::from(peak) / slope;
            let (place, angle) = (turns - turns.floor(), PI * turns / period);
            let height = if peak == 0 {
                1.0
            } else {
                // sin y is at least y − y³/6. Past the tallest peaks, 4x(1 − x) will do for sin πx.
                let sine = if turns < 1.0 { (PI * place).sin() } else { 4.0 * place * (1.0 - place) };
                (sine / (PI * turns * (1.0 - angle * angle / 6.0))).clamp(0.0, 1.0) + roughness / slope
            };
            // Each peak but the first has a mirror image, and all come again after every turn.
            for mut place in [place, 1.0 - place].into_iter().take(if peak == 0 { 1 } else { 2 }) {
                while place < top {
                    let at = (place / bin) as usize;
                    self.heights
                        .iter_mut()
                        .take(at + 2)
                        .skip(at.saturating_sub(1))
                        .for_each(|sum| *sum += share * height);
                    if let Some(energy) = self.energies.get_mut(at).filter(|_| place + bin > start) {
                        let lowest = if place - bin > start { place - bin } else { start };
                        *energy += share * height * roughness / (2.0 * slope * lowest);
                    }
                    place += 1.0;
                }
            }
        }
    }

    /// At least ∫|φ|² dt / t over all bands that it knows, if this band is one of them.
    pub fn energy(&self, from: f64, to: f64) -> Option<f64> {
        (from >= self.start && to < self.bin * self.heights.len() as f64).then_some(self.energy)
    }

    /// At least |φ| from one frequency to another, in radians a unit.
    pub fn highest(&self, from: f64, to: f64) -> f64 {
        let Some(heights) = self.heights.get((from / self.bin) as usize..=(to / self.bin) as usize) else {
            return 1.0;
        };
        // The first bin also has the mirror images of its own peaks, from below 0.
        let peak = if from < self.bin { 1.0 } else { heights.iter().copied().fold(0.0, f64::max) };
        peak + self.floor + self.rest * (to * self.riser / 2.0).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::{Draw, Run, spectrum::exact};

    const COUNT: u64 = 6000;
    const PERIOD: u64 = 1 << 16;

    /// Mixtures of ⌊k × numer / denom⌋ × riser, each with a bound on its discrepancy.
    #[test]
    fn it_holds_the_true_heights_and_energy() {
        let mixtures: [&[(u64, u64, u64, f64)]; 4] = [
            &[(31, 5, 1, 4.0)],
            &[(9, 10, 1, 7.0), (23, 20, 1, 8.0), (47, 20, 1, 6.0), (3, 7, 1, 5.0)],
            &[(233, 144, 1, 13.0), (1, 1, 2, 0.0)],
            &[(1, 1, 7, 0.0), (1, 1, 8, 0.0), (1, 1, 9, 0.0), (1, 1, 10, 0.0)],
        ];
        for lines in mixtures {
            let (mut runs, mut staircases) = (Vec::new(), Vec::new());
            for &(numer, denom, riser, discrepancy) in lines {
                let (chance, slope) = (1.0 / lines.len() as f64, numer as f64 / denom as f64);
                let (roughness, period) = (2.0 / COUNT as f64, denom as f64);
                staircases.push(Staircase {
                    chance,
                    roughness,
                    slope,
                    riser: riser as f64,
                    period,
                    discrepancy,
                });
                runs.extend((0..denom).map(|k| Run {
                    first: k * numer / denom * riser,
                    step: numer * riser,
                    count: (COUNT - k).div_ceil(denom),
                    chance: chance / COUNT as f64,
                }));
            }
            let (ripple, unit) = (Ripple::new(&staircases, 1.0, true).unwrap(), u64::MAX / PERIOD + 1);
            let (mut energy, mut bound) = (0.0, None);
            for (base, k) in
                exact::row(&Draw::from_runs(&runs), unit, unit, PERIOD as usize / 2).into_iter().zip(1..)
            {
                let (t, square) = (TAU * f64::from(k) / PERIOD as f64, 1.0 + base.growth());
                assert!(square <= ripple.highest(t, t).powi(2), "{lines:?} at {t}");
                bound = ripple.energy(t, t);
                energy += bound.map_or(0.0, |_| square / f64::from(k));
            }
            let bound = bound.unwrap();
            assert!(energy <= bound && bound < 0.01, "{lines:?}: {energy} against {bound}");
        }
    }
}
