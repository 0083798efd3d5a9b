//! The last resort: a seeded sample of hits, and how far each of its figures can be off.

use super::{
    BoundFormula, Hit, Rules,
    dist::{Distribution, Outcomes, Stop, Values, Weights},
    eval::{Evaluator, RollMode},
    hit::BUDGET,
};
use crate::{
    error::Result,
    odds::{self, Margins, Stat},
    work,
};

/// An estimate is off by more than this many standard errors once in 15,000 times.
const STANDARD_ERRORS: f64 = 4.0;
const MIN_SAMPLES: usize = 200;
const MAX_SAMPLES: usize = 100_000;
/// Rough nanoseconds for the whole sample. A formula whose fewest samples take longer is refused.
const SAMPLING: f64 = 5e8;
/// How many hits are drawn with each die at one of its ends.
const EXTREMES: usize = 64;

impl BoundFormula {
    /// Seeded, and sized by announced work, so that a link always gives the same figures.
    pub(super) fn sample(&self, rules: &Rules) -> Result<Hit> {
        work::engine_only()?;
        let wanted = (1_500_000 / self.formula.tree.nodes.len()).clamp(MIN_SAMPLES, MAX_SAMPLES);
        let mut evaluator = Evaluator::new(self, rules, seeded(1), BUDGET);
        let (mut raws, mut damages) = (Vec::new(), Vec::new());
        let mut draw = |evaluator: &mut Evaluator| -> Result<f64> {
            let raw = evaluator.result().map_err(|stop| self.explain_drawn(stop, evaluator))?;
            damages.push(evaluator.finish(&raw).map_err(|stop| self.place(stop))?.get(0));
            raws.push(raw.get(0));
            Ok(BUDGET as f64 - evaluator.arithmetic.budget.left())
        };
        let (mut samples, mut spent) = (0, 0.0);
        while samples < wanted && spent < SAMPLING {
            (samples, spent) = (samples + 1, draw(&mut evaluator)?);
        }
        if samples < MIN_SAMPLES {
            return Err(self.place(Stop::Wide));
        }
        for which in 0..EXTREMES {
            evaluator.mode = extremes(which);
            draw(&mut evaluator)?;
        }
        // The extremes can happen, so they count for the lowest and the highest, but for little else.
        let mut chances = vec![1.0 / samples as f64; samples];
        chances.resize(samples + EXTREMES, 1e-18);
        let weights = std::rc::Rc::new(Weights::Float(chances));
        let [raw, damage] = [raws, damages]
            .map(|values| Outcomes::Listed(Distribution::collect(Values::new(values), weights.clone())));
        Ok(Hit { damage, raw, notes: evaluator.arithmetic, highest: None, samples: Some(samples) })
    }
}

/// Dice that fall the same way for the same seed.
pub(super) fn seeded(seed: u64) -> RollMode {
    let mut uniforms = odds::uniforms(seed);
    RollMode::Drawn(Box::new(move || uniforms.next().unwrap_or(0.5)))
}

/// Every die at its lowest, every die at its highest, and then mixtures of the two.
fn extremes(which: usize) -> RollMode {
    let mut uniforms = odds::uniforms(which as u64);
    let is_high = move |uniform: f64| if which < 2 { which == 1 } else { uniform < 0.5 };
    RollMode::Drawn(Box::new(move || {
        if uniforms.next().is_some_and(is_high) { 1.0 - f64::EPSILON / 2.0 } else { 0.0 }
    }))
}

impl Hit {
    fn is_uncertain(&self) -> bool {
        self.samples.is_some() || self.notes.chance_error > 0.0 || self.notes.value_error > 0.0
    }

    /// The chance that may lie elsewhere in the range: that of outcomes too rare for the sample to
    /// have shown, or the error in a comparison of two blurs.
    fn misplaced(&self) -> f64 {
        self.samples.map_or(self.notes.chance_error, |samples| 2.5 * STANDARD_ERRORS / samples as f64)
    }

    /// How far a chance of about this size can be off.
    pub(super) fn chance_error(&self, chance: f64) -> f64 {
        self.samples
            .map_or(0.0, |samples| STANDARD_ERRORS * (chance * (1.0 - chance) / samples as f64).sqrt())
            + self.misplaced()
    }

    /// How far a figure can be off, beyond any error of the distribution's own.
    pub(super) fn error_of(&self, stat: Stat) -> f64 {
        if !self.is_uncertain() {
            return 0.0;
        }
        let value = |stat| self.damage.stat(stat).to_f64();
        let percentile = |level: f64| self.damage.percentile(level.clamp(0.0, 1.0)).to_f64();
        let (range, sd) = (value(Stat::Max) - value(Stat::Min), value(Stat::Sd));
        let noise = self.samples.map_or(0.0, |samples| STANDARD_ERRORS / (samples as f64).sqrt());
        self.notes.value_error
            + match (stat, stat.level()) {
                (_, Some(level)) => {
                    let apart =
                        |sign: f64| (percentile(level + sign * self.chance_error(level)) - value(stat)).abs();
                    apart(-1.0).max(apart(1.0))
                }
                (Stat::Mean, _) => noise * sd + self.misplaced() * range,
                // No squared deviation is over range², which bounds how much the variance's estimate varies.
                (Stat::Sd, _) if sd > 0.0 => {
                    (noise * range / 2.0 + self.misplaced() * range * range / (2.0 * sd)).min(range)
                }
                // The true ends can't be known. They are taken to be as far beyond those seen as a rare hit is within.
                (Stat::Min, _) if self.samples.is_some() => percentile(self.misplaced()) - value(stat),
                (Stat::Max, _) if self.samples.is_some() => value(stat) - percentile(1.0 - self.misplaced()),
                _ => 0.0,
            }
    }

    /// For a sample, the most by which its mean is likely to be off.
    pub fn margin(&self) -> Option<f64> {
        self.samples.map(|_| self.error_of(Stat::Mean))
    }

    /// What the hits to kill inherit, if the hit is uncertain.
    pub(super) fn margins(&self) -> Option<Margins> {
        let share = |stat| self.error_of(stat) / self.damage.stat(stat).to_f64().max(f64::MIN_POSITIVE);
        self.is_uncertain().then(|| Margins {
            mean: share(Stat::Mean),
            sd: share(Stat::Sd),
            chance: self.chance_error(0.5),
        })
    }
}
