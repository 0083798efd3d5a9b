//! One roll, scaled and perhaps rounded: `slope × round(line(k)) + offset`, for each of its points k.

use super::{
    blur::{Blur, Grain},
    moments::Moments,
    points::Points,
    rounding::{MAX_RESULT, Rounding},
};
use crate::number::{Mode, Num, Value};

/// Rounding by chance goes through the points that share a result, so they must be few.
const MIN_CHANCE_SLOPE: f64 = 1e-4;

/// Its *level* is the whole number that the slope multiplies. It never falls as k grows.
#[derive(Clone, Debug)]
pub struct Strand {
    pub points: Points,
    pub rounding: Option<Rounding>,
    /// Never 0.
    pub slope: Num,
    pub offset: Num,
}

impl Strand {
    pub fn new(points: Points, slope: Num, offset: Num) -> Self {
        Self { points, rounding: None, slope, offset }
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
        self.points.is_even() && self.rounding.is_none()
    }

    pub fn rounds_by_chance(&self) -> bool {
        self.rounding.as_ref().is_some_and(|rounding| rounding.mode == Mode::Chance)
    }

    /// `factor × x + term`, for a factor other than 0.
    pub fn affine(&self, factor: &Num, term: &Num) -> Self {
        let (slope, offset) = (&self.slope * factor, &self.offset * factor + term);
        Self { points: self.points.clone(), rounding: self.rounding.clone(), slope, offset }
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
        match &self.rounding {
            Some(line) => (line.apply(first), line.apply(last) + i64::from(line.chance_up(last) > 0.0)),
            None => (first, last),
        }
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

    fn level_moments(&self) -> Moments {
        self.rounding.as_ref().map_or_else(|| self.points.moments(), |line| line.moments(&self.points))
    }

    /// The place just past the points whose level is at most this. By chance, the lower level counts.
    pub fn place_after(&self, level: i64) -> i64 {
        let last = self.rounding.as_ref().map_or(level, |line| line.last_upto(level, self.points.ends()));
        self.points.place_after(last)
    }

    /// The weight, out of the points' total, of this level or less.
    pub fn weight_upto(&self, level: i64) -> f64 {
        let place = self.place_after(level);
        let mut weight = self.points.weight_before(place);
        if let Some(line) = self.rounding.as_ref().filter(|line| line.mode == Mode::Chance) {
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
        let halves = halves.map(|range| Self { points: self.points.within(range), ..self.clone() });
        (halves, Value::from(1).minus(&self.points.chance_before(place)))
    }

    /// Rounded to whole numbers, by a mode that doesn't depend on the sign. It must not be rounded yet.
    pub fn round(&self, mode: Mode) -> Option<Self> {
        // A falling line is rounded as its mirror image.
        let (sign, mode) =
            if self.slope.is_negative() { (-Num::ONE, mode.mirrored()) } else { (Num::ONE, mode) };
        let (slope, offset) = (&self.slope * &sign, &self.offset * &sign);
        let even = (&offset / Num::whole(2)).floor() * Num::whole(2);
        let line = Rounding::new(&slope, &(offset - &even), mode)?;
        let fits = line.slope * self.points.ends().1 as f64 <= MAX_RESULT && line.slope <= MAX_RESULT;
        (fits && (mode != Mode::Chance || line.slope >= MIN_CHANCE_SLOPE)).then(|| Self {
            points: self.points.clone(),
            rounding: Some(line),
            offset: even * &sign,
            slope: sign,
        })
    }

    /// How many plain rolls [`Self::unwind`] gives, if it can.
    pub fn phases(&self) -> Option<i64> {
        match &self.rounding {
            None => Some(1),
            Some(line) if self.points.is_even() && line.is_exact && line.mode != Mode::Chance => {
                Some(line.period().0.min(self.points.count()))
            }
            Some(_) => None,
        }
    }

    /// The same values with no rounding: ⌊k × 1.5⌋ is 0, 3, 6… for an even k and 1, 4, 7… for an odd one.
    pub fn unwind(&self) -> Vec<Self> {
        let Some(line) = &self.rounding else { return vec![self.clone()] };
        let ((steps, rise), range) = (line.period(), &self.points.range);
        let slope = &self.slope * Num::wide(rise, 1);
        let phase = |k: i64| {
            Self::new(Points::even((range.end - 1 - k) / steps + 1), slope.clone(), self.value(line.apply(k)))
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
        if let Some(line) = &self.rounding {
            let (moments, mean) = (self.level_moments(), line.unrounded(blur.moments.mean.to_f64()));
            let reach = line.mode.radius() + (moments.mean.to_f64() - mean - line.mode.bias()).abs();
            (blur.from, blur.width) = (line.unrounded(blur.from), blur.width * line.slope);
            blur.moments.mean = mean.into();
            let (low, high) = self.levels();
            blur = Blur { low: low.into(), high: high.into(), ..blur.rounded(line.mode, moments, reach) };
        }
        blur.affine(&self.slope, &self.offset)
    }
}

/// A whole number, held within what any level can be.
pub fn saturate(whole: &Num) -> i64 {
    const FAR: i64 = 1 << 62;
    whole.to_i64().map_or(if whole.is_negative() { -FAR } else { FAR }, |whole| whole.clamp(-FAR, FAR))
}
