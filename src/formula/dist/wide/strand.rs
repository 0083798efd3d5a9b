//! One roll, scaled and perhaps rounded: `slope × round(line(k)) + offset`, for each of its points k.
//! The rounded line may be scaled and rounded again, any number of times.

use super::{
    blur::{Blur, Grain},
    moments::Moments,
    nested::{self, Trend},
    points::Points,
    rounding::Rounding,
};
use crate::number::{Mode, Num, Value};
use std::cell::OnceCell;

/// Rounding by chance goes through the points that share a result, so they must be few.
const MIN_CHANCE_SLOPE: f64 = 1e-4;

/// Its *level* is the whole number that the slope multiplies. It never falls as k grows.
#[derive(Clone, Debug)]
pub struct Strand {
    pub points: Points,
    /// In the order that they act. One by chance is always alone.
    pub roundings: Vec<Rounding>,
    /// Never 0.
    pub slope: Num,
    pub offset: Num,
    level_moments: OnceCell<Moments>,
}

impl Strand {
    pub fn new(points: Points, slope: Num, offset: Num) -> Self {
        Self { points, roundings: Vec::new(), slope, offset, level_moments: OnceCell::new() }
    }

    /// `count` values, `step` apart from `first` up.
    pub fn roll(first: &Num, step: Num, count: i64) -> Self {
        // With no offset, a long factor has only the slope to go into.
        let start = (first / &step).to_i64().filter(|start| (0..1 << 32).contains(start)).unwrap_or(0);
        let offset = first - &step * Num::from(start);
        Self::new(Points::even(count).within(start..start + count), step, offset)
    }

    pub fn constant(value: Num) -> Self {
        Self::new(Points::even(1), Num::ONE, value)
    }

    pub fn is_plain_roll(&self) -> bool {
        self.points.is_even() && !self.is_rounded()
    }

    pub fn is_rounded(&self) -> bool {
        !self.roundings.is_empty()
    }

    /// Its rounding, if that is by chance.
    pub fn chance_rounding(&self) -> Option<&Rounding> {
        self.roundings.first().filter(|rounding| rounding.mode == Mode::Chance)
    }

    pub fn rounds_by_chance(&self) -> bool {
        self.chance_rounding().is_some()
    }

    /// `factor × x + term`, for a factor other than 0.
    pub fn affine(&self, factor: &Num, term: &Num) -> Self {
        Self { slope: &self.slope * factor, offset: &self.offset * factor + term, ..self.clone() }
    }

    /// The level of the point k. By chance, that is the lower of the two.
    #[inline]
    pub fn level(&self, k: i64) -> i64 {
        nested::apply(&self.roundings, k)
    }

    pub fn value(&self, level: i64) -> Num {
        &self.slope * Num::from(level) + &self.offset
    }

    /// The level, whole or not, that has this value.
    pub fn level_of(&self, value: &Num) -> Num {
        (value - &self.offset) / &self.slope
    }

    /// The first level and the last.
    pub fn levels(&self) -> (i64, i64) {
        let (first, last) = self.points.ends();
        let may_rise = self.chance_rounding().is_some_and(|line| line.chance_up(last) > 0.0);
        (self.level(first), self.level(last) + i64::from(may_rise))
    }

    /// The lowest value and the highest.
    pub fn ends(&self) -> (Num, Num) {
        let (first, last) = self.levels();
        let (first, last) = (self.value(first), self.value(last));
        if self.slope.is_negative() { (last, first) } else { (first, last) }
    }

    pub fn moments(&self) -> Moments {
        self.level_moments().affine(&self.slope, &self.offset)
    }

    fn level_moments(&self) -> &Moments {
        self.level_moments.get_or_init(|| nested::moments(&self.roundings, &self.points))
    }

    /// Roughly the nanoseconds that [`Self::moments`] takes.
    pub fn moments_cost(&self) -> f64 {
        nested::cost(&self.roundings, &self.points)
    }

    /// The place just past the points whose level is at most this. By chance, the lower level counts.
    #[inline]
    pub fn place_after(&self, level: i64) -> i64 {
        self.points.place_after(nested::last_upto(&self.roundings, level))
    }

    /// The weight, out of the points' total, of this level or less.
    pub fn weight_upto(&self, level: i64) -> f64 {
        let place = self.place_after(level);
        let mut weight = self.points.weight_before(place);
        if let Some(line) = self.chance_rounding() {
            let torn = self.points.within(self.place_after(level - 1)..place);
            torn.for_each(|k, own| weight -= own * line.chance_up(k));
        }
        weight
    }

    /// The chance of a value below `bound`, or with `or_equal` of one that is at most that.
    pub fn chance_below(&self, bound: &Num, or_equal: bool) -> Value {
        let (exact, rises) = (self.level_of(bound), self.slope.is_positive());
        let level = saturate(&if rises == or_equal { exact.floor() } else { exact.ceil() - Num::ONE });
        let (first, last) = self.levels();
        let upto = if level < first || level >= last {
            i32::from(level >= last).into()
        } else if self.rounds_by_chance() {
            Value::chance(self.weight_upto(level) / self.points.total())
        } else {
            self.points.chance_before(self.place_after(level))
        };
        if rises { upto } else { Value::from(1).minus(&upto) }
    }

    /// The points before a place and the rest, with the chance of the rest. Neither may be empty.
    pub fn split_at(&self, place: i64) -> ([Self; 2], Value) {
        let halves = [self.points.range.start..place, place..self.points.range.end];
        let halves = halves.map(|range| Self {
            points: self.points.within(range),
            level_moments: OnceCell::new(),
            ..self.clone()
        });
        (halves, Value::from(1).minus(&self.points.chance_before(place)))
    }

    /// Rounded to whole numbers, by a mode that doesn't depend on the sign.
    pub fn round(&self, mode: Mode) -> Option<Self> {
        if self.rounds_by_chance() || mode == Mode::Chance && self.is_rounded() {
            return None;
        }
        // A falling line is rounded as its mirror image.
        if self.slope.is_negative() {
            let negated = |strand: &Self| strand.affine(&-Num::ONE, &Num::ZERO);
            return negated(self).round(mode.mirrored()).as_ref().map(negated);
        }
        let even = (&self.offset / Num::whole(2)).floor() * Num::whole(2);
        let line = Rounding::new(&self.slope, &(&self.offset - &even), mode, self.levels())?;
        (mode != Mode::Chance || line.slope >= MIN_CHANCE_SLOPE).then(|| Self {
            roundings: self.roundings.iter().cloned().chain([line]).collect(),
            ..Self::new(self.points.clone(), Num::ONE, even)
        })
    }

    /// How many plain rolls [`Self::unwind`] gives, if it can.
    pub fn phases(&self) -> Option<i64> {
        (self.points.is_even() || !self.is_rounded()).then_some(())?;
        Some(nested::period(&self.roundings)?.0.min(self.points.count()))
    }

    /// The same values with no rounding: ⌊k × 1.5⌋ is 0, 3, 6… for an even k and 1, 4, 7… for an odd one.
    pub fn unwind(&self) -> Vec<Self> {
        let Some((steps, rise)) = nested::period(&self.roundings) else { return vec![self.clone()] };
        let (slope, range) = (&self.slope * Num::from(rise), &self.points.range);
        let phase = |k: i64| {
            Self::new(Points::even((range.end - 1 - k) / steps + 1), slope.clone(), self.value(self.level(k)))
        };
        range.clone().take(steps.min(self.points.count()) as usize).map(phase).collect()
    }

    /// The same as a histogram. Its ends and moments stay exact.
    pub fn blur(&self) -> Blur {
        let ((first, last), histogram) = (self.points.ends(), self.points.histogram());
        let mut blur = Blur {
            from: first as f64 - 0.5,
            width: (last - first + 1) as f64,
            low: first.into(),
            high: last.into(),
            moments: self.points.moments(),
            carried_gap: 0.0,
            carried_shift: 0.0,
            grain: Some(Grain { step: Num::ONE, roughness: histogram.roughness }),
            histogram,
        };
        if let Some(last) = self.roundings.last() {
            let (trend, moments) = (Trend::of(&self.roundings), self.level_moments().clone());
            let mean = trend.at(blur.moments.mean.to_f64());
            let radius = trend.radius + (moments.mean.to_f64() - mean).abs();
            (blur.from, blur.width, blur.moments.mean) =
                (trend.at(blur.from), blur.width * trend.slope, mean.into());
            let (low, high) = self.levels();
            blur = Blur { low: low.into(), high: high.into(), ..blur.rounded(last.mode, moments, radius) };
        }
        blur.affine(&self.slope, &self.offset)
    }
}

/// A whole number, held within what any level can be.
pub fn saturate(whole: &Num) -> i64 {
    const FAR: i64 = 1 << 62;
    whole.to_i64().map_or(if whole.is_negative() { -FAR } else { FAR }, |whole| whole.clamp(-FAR, FAR))
}
