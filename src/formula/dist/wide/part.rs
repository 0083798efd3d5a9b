//! One part of a wide distribution: a strand, which is exact, or a blur.

use super::{
    blur::Blur,
    moments::Moments,
    points::Points,
    strand::{Strand, saturate},
};
use crate::number::{Mode, Num, Value};

/// A rounding that takes longer than this to repeat is taken to have no pattern.
const MAX_PERIOD: i64 = 1 << 30;

#[derive(Clone, Debug)]
pub enum Part {
    Strand(Strand),
    Blur(Blur),
}

impl Part {
    pub fn constant(value: Num) -> Self {
        Self::Strand(Strand::constant(value))
    }

    pub fn strand(&self) -> Option<&Strand> {
        match self {
            Self::Strand(strand) => Some(strand),
            Self::Blur(_) => None,
        }
    }

    /// Its value, if it has just one.
    pub fn only_value(&self) -> Option<Num> {
        let strand = self.strand()?;
        let (first, last) = strand.levels();
        (first == last).then(|| strand.value(first))
    }

    pub fn ends(&self) -> (Num, Num) {
        match self {
            Self::Strand(strand) => strand.ends(),
            Self::Blur(blur) => (blur.low.clone(), blur.high.clone()),
        }
    }

    pub fn moments(&self) -> Moments {
        match self {
            Self::Strand(strand) => strand.moments(),
            Self::Blur(blur) => blur.moments.clone(),
        }
    }

    pub fn blur(&self) -> Blur {
        match self {
            Self::Strand(strand) => strand.blur(),
            Self::Blur(blur) => blur.clone(),
        }
    }

    /// `factor × x + term`.
    pub fn affine(&self, factor: &Num, term: &Num) -> Self {
        match self {
            _ if factor.is_zero() => Self::constant(term.clone()),
            Self::Strand(strand) => Self::Strand(strand.affine(factor, term)),
            Self::Blur(blur) => Self::Blur(blur.affine(factor, term)),
        }
    }

    /// Two numbers such that each value is the first plus a multiple of the second, which may be 0.
    pub fn lattice(&self) -> Option<(Num, Num)> {
        match (self.only_value(), self) {
            (Some(value), _) => Some((value, Num::ZERO)),
            (_, Self::Strand(strand)) => Some((strand.offset.clone(), strand.slope.abs())),
            (_, Self::Blur(blur)) => Some((blur.low.clone(), blur.grain.as_ref()?.step.clone())),
        }
    }

    pub fn is_whole(&self) -> bool {
        self.strand().is_some_and(|strand| strand.slope.is_whole() && strand.offset.is_whole())
            || self.lattice().is_some_and(|(origin, step)| origin.is_whole() && step.is_whole())
    }

    /// The chance of a value below `bound`, or with `or_equal` of one that is at most that, and its error.
    pub fn chance_below(&self, bound: &Num, or_equal: bool) -> (Value, f64) {
        let is_below = |value: &Num| value < bound || or_equal && value == bound;
        match self {
            Self::Strand(strand) => (strand.chance_below(bound, or_equal), 0.0),
            Self::Blur(blur) if is_below(&blur.high) || !is_below(&blur.low) => {
                (i32::from(is_below(&blur.high)).into(), 0.0)
            }
            Self::Blur(blur) => {
                // The histogram is closest to the truth halfway between two values.
                let edge = blur.grain.as_ref().map_or(bound.to_f64(), |grain| {
                    let steps = (bound - &blur.low) / &grain.step;
                    let past = if or_equal { steps.floor() + Num::ONE } else { steps.ceil() };
                    ((past - Num::ratio(1, 2)) * &grain.step + &blur.low).to_f64()
                });
                (Value::chance(blur.upto(edge)), blur.gap_near(edge))
            }
        }
    }

    /// The values below and above a bound, with the chance of those above. The bound lies strictly
    /// between its ends. A value that equals it goes to either side.
    pub fn split(&self, bound: &Num) -> ([Self; 2], Value) {
        match self {
            Self::Strand(strand) => {
                let (level, range) = (strand.level_of(bound), &strand.points.range);
                let place = strand.place_after(saturate(&level.ceil()) - 1);
                if place == range.end || strand.rounds_by_chance() && !level.is_whole() {
                    return Self::Blur(strand.blur()).split(bound);
                }
                let ([first, second], chance) = strand.split_at(place);
                if strand.slope.is_positive() {
                    ([first, second].map(Self::Strand), chance)
                } else {
                    ([second, first].map(Self::Strand), Value::from(1).minus(&chance))
                }
            }
            Self::Blur(blur) => {
                let below = blur.upto(bound.to_f64()).clamp(f64::EPSILON, 1.0 - f64::EPSILON);
                let halves = [
                    blur.between(blur.low.clone(), bound.clone(), below),
                    blur.between(bound.clone(), blur.high.clone(), 1.0 - below),
                ];
                (halves.map(Self::Blur), Value::chance(1.0 - below))
            }
        }
    }

    /// Rounded to whole numbers, by a mode that doesn't depend on the sign.
    pub fn round(&self, mode: Mode) -> Self {
        let exact = self.strand().and_then(|strand| strand.round(mode));
        exact.map_or_else(|| Self::Blur(round_blur(&self.blur(), mode)), Self::Strand)
    }
}

/// With no list of values, the mean of the rounding errors comes from one period of their pattern.
fn round_blur(blur: &Blur, mode: Mode) -> Blur {
    let (mut moments, sd) = (blur.moments.clone(), blur.moments.sd());
    let one_period = || {
        let grain = blur.grain.as_ref()?;
        let period = grain.step.denom().to_i64().filter(|&period| period <= MAX_PERIOD)?;
        let period = if mode == Mode::Even { 2 * period } else { period };
        let roll = Strand::new(Points::even(period), grain.step.clone(), blur.low.clone());
        let bias = roll.round(mode)?.moments().mean.minus(&roll.moments().mean).to_f64();
        let unevenness = period as f64 * grain.roughness / 4.0;
        let covariance = blur.width.abs() * unevenness + grain.step.to_f64() * period as f64 / 4.0;
        (unevenness < 0.5).then_some((bias, unevenness, covariance))
    };
    let (bias, error, covariance) = match mode {
        Mode::Chance => (0.0, 0.0, 0.0),
        _ => one_period().unwrap_or((mode.bias(), 0.5, f64::INFINITY)),
    };
    if mode != Mode::Chance {
        moments.mean = (moments.mean.to_f64() + bias).into();
    }
    moments.mean_error += error;
    moments.sd_error += ((2.0 * covariance + 0.25) / sd).min(0.5);
    blur.rounded(mode, moments, mode.radius() + (bias - mode.bias()).abs())
}
