//! A distribution known by a histogram, its exact ends and its moments, with a bound on each error.

use super::{
    histogram::{Histogram, Jumps},
    moments::Moments,
};
use crate::{
    formula::dist::{Weights, values::common_unit},
    number::{Mode, Num, Policy},
};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Blur {
    pub histogram: Rc<Histogram>,
    /// Where the histogram's 0 lies, and how far its 1 lies from there, in either direction.
    pub from: f64,
    pub width: f64,
    /// The true lowest and highest values.
    pub low: Num,
    pub high: Num,
    pub moments: Moments,
    /// What earlier steps add to the histogram's own gap and shift.
    pub carried_gap: f64,
    pub carried_shift: f64,
    pub grain: Option<Grain>,
}

/// Every value is the lowest plus a multiple of `step`.
#[derive(Clone, Debug)]
pub struct Grain {
    pub step: Num,
    /// The multiples, taken modulo any q, are within q × `roughness` / 4 of being even.
    pub roughness: f64,
}

impl Blur {
    /// How far its cumulative chance can be from the true one.
    pub fn gap(&self) -> f64 {
        self.histogram.gap + self.carried_gap
    }

    /// The area between the two: how far a value must move, on average, to turn one into the other.
    pub fn shift(&self) -> f64 {
        self.histogram.shift * self.width.abs() + self.carried_shift
    }

    pub fn peak(&self) -> f64 {
        self.histogram.peak / self.width.abs()
    }

    pub fn variation(&self) -> f64 {
        self.histogram.variation / self.width.abs()
    }

    /// The greatest change in the density between two cells. A single cell has none.
    pub fn steepest_jump(&self) -> f64 {
        let inner = self.jumps().take(self.histogram.cells()).skip(1);
        inner.map(|(_, jump)| jump.abs()).fold(0.0, f64::max)
    }

    /// The histogram's ends, in order.
    pub fn span(&self) -> (f64, f64) {
        (self.from + self.width.min(0.0), self.from + self.width.max(0.0))
    }

    pub fn upto(&self, bound: f64) -> f64 {
        let chance = self.histogram.upto((bound - self.from) / self.width);
        if self.width > 0.0 { chance } else { 1.0 - chance }
    }

    pub fn gap_near(&self, bound: f64) -> f64 {
        self.histogram.gap_near((bound - self.from) / self.width) + self.carried_gap
    }

    /// Each place where the density changes, and by how much it rises from left to right.
    pub fn jumps(&self) -> impl Iterator<Item = (f64, f64)> {
        self.histogram.jumps().map(|(edge, jump)| (self.from + edge * self.width, jump / self.width))
    }

    /// `factor × x + term`, for a factor other than 0.
    pub fn affine(&self, factor: &Num, term: &Num) -> Self {
        let (scale, [a, b]) = (factor.to_f64(), [&self.low, &self.high].map(|end| end * factor + term));
        let (low, high) = if factor.is_negative() { (b, a) } else { (a, b) };
        Self {
            histogram: self.histogram.clone(),
            from: self.from * scale + term.to_f64(),
            width: self.width * scale,
            low,
            high,
            moments: self.moments.affine(factor, term),
            carried_gap: self.carried_gap,
            carried_shift: self.carried_shift * scale.abs(),
            grain: self.grain.as_ref().map(|grain| Grain { step: &grain.step * factor.abs(), ..*grain }),
        }
    }

    /// After a rounding to whole numbers that gave these moments. No value moved by more than `radius`
    /// beyond the change in the mean.
    pub fn rounded(&self, mode: Mode, moments: Moments, radius: f64) -> Self {
        let [low, high] = [(&self.low, Mode::Floor), (&self.high, Mode::Ceil)].map(|(end, outward)| {
            Policy::new(if mode == Mode::Chance { outward } else { mode }, 0).apply(end)
        });
        Self {
            from: self.from + (moments.mean.to_f64() - self.moments.mean.to_f64()),
            low,
            high,
            carried_gap: self.carried_gap + radius * self.peak(),
            carried_shift: self.carried_shift + radius,
            moments,
            grain: Some(Grain { step: Num::ONE, roughness: f64::INFINITY }),
            histogram: self.histogram.clone(),
            width: self.width,
        }
    }

    /// Moved and stretched, so that the histogram has just the mean and the variance on record.
    pub fn matched(&self) -> Self {
        let (mean, variance) = self.histogram.moments();
        let width = (self.moments.variance / variance).sqrt().copysign(self.width);
        let from = self.moments.mean.to_f64() - mean * width;
        let moved = (from - self.from).abs().max((from + width - self.from - self.width).abs());
        let (carried_gap, carried_shift) =
            (self.carried_gap + moved * self.peak(), self.carried_shift + moved);
        Self { from, width, carried_gap, carried_shift, ..self.clone() }
    }

    /// The part from `low` to `high`, which has this chance. It bears all the error of the whole.
    pub fn between(&self, low: Num, high: Num, chance: f64) -> Self {
        let (from, to) = self.span();
        let from = if low > self.low { low.to_f64() } else { from };
        let to = if high < self.high { high.to_f64() } else { to };
        let (from, width) = (from, (to - from).max(from.abs() * f64::EPSILON).max(f64::MIN_POSITIVE));
        let mut jumps = Jumps::new(from, from + width);
        self.jumps().for_each(|(at, jump)| jumps.add(at, jump));
        let histogram = jumps.finish();
        let carried_shift = (self.shift() / chance).min(self.width.abs());
        let moments = Moments::of_histogram(&histogram, from, width, carried_shift);
        let is_on_grain =
            |grain: &&Grain| [&low, &high].iter().all(|&end| ((end - &self.low) / &grain.step).is_whole());
        let grain = self
            .grain
            .as_ref()
            .filter(is_on_grain)
            .map(|grain| Grain { step: grain.step.clone(), roughness: f64::INFINITY });
        let carried_gap = (2.0 * self.gap() / chance).min(1.0);
        Self {
            histogram: histogram.into(),
            from,
            width,
            low,
            high,
            moments,
            carried_gap,
            carried_shift,
            grain,
        }
    }

    /// One of the parts, each as likely as its weight, in a single histogram.
    pub fn mix(weights: &Weights, parts: &[Self]) -> Self {
        if let [only] = parts {
            return only.clone();
        }
        let chances = weights.chances();
        let expect =
            |term: fn(&Self) -> f64| parts.iter().zip(chances.iter()).map(|(part, p)| p * term(part)).sum();
        let from = parts.iter().map(|part| part.span().0).fold(f64::INFINITY, f64::min);
        let to = parts.iter().map(|part| part.span().1).fold(f64::NEG_INFINITY, f64::max);
        let mut jumps = Jumps::new(from, to);
        // Scaled copies of one roll share their histogram, so its jumps are found once for them all.
        let mut chances_left = chances.iter();
        for alike in parts.chunk_by(|a, b| Rc::ptr_eq(&a.histogram, &b.histogram)) {
            let own: Vec<_> = alike[0].histogram.jumps().collect();
            for (part, chance) in alike.iter().zip(&mut chances_left) {
                let share = chance / part.width;
                own.iter().for_each(|(edge, jump)| jumps.add(part.from + edge * part.width, jump * share));
            }
        }
        let moments: Vec<_> = parts.iter().map(|part| part.moments.clone()).collect();
        Self {
            histogram: jumps.finish().into(),
            from,
            width: to - from,
            low: parts.iter().map(|part| &part.low).min().cloned().unwrap_or_default(),
            high: parts.iter().map(|part| &part.high).max().cloned().unwrap_or_default(),
            moments: Moments::mix(weights, &moments),
            carried_gap: expect(Self::gap),
            carried_shift: expect(Self::shift),
            grain: common_grain(parts, &chances),
        }
    }
}

fn common_grain(parts: &[Blur], chances: &[f64]) -> Option<Grain> {
    let mut step = parts[0].grain.as_ref()?.step.clone();
    for part in parts {
        step = common_unit(&part.grain.as_ref()?.step, &step)?;
        step = common_unit(&(&part.low - &parts[0].low), &step)?;
    }
    let own = |part: &Blur| {
        part.grain.as_ref().filter(|grain| grain.step == step).map_or(f64::INFINITY, |grain| grain.roughness)
    };
    let roughness = parts.iter().zip(chances).map(|(part, chance)| chance * own(part)).sum();
    Some(Grain { step, roughness })
}
