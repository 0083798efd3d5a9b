//! Powers, roots, logarithms and exponentials of a wide roll, as blurs.
//!
//! Each of these moves one way and bends one way. So over a thin slice of the roll it is close to its
//! chord, and nowhere further from it than twice as far as in the middle.

use super::{blur::Blur, histogram::Jumps, moments::Moments, ops::WideArithmetic, part::Part};
use crate::{
    error::Result,
    formula::{
        Precision,
        dist::{Distribution, Evaluated, Outcomes, Stop},
        scalar::{self, Binary, Unary, to_num},
    },
    number::{Num, Value},
};

const SLICES: usize = 8192;
/// Rough nanoseconds for one slice.
const SLICE_COST: u64 = 150;
/// No slice is narrower than this share of the whole, or its density would drown the others' digits.
const MIN_WIDTH: f64 = 1e-9;

type Function<'a> = &'a dyn Fn(&Value) -> Result<Value>;

impl WideArithmetic<'_> {
    /// One side must be a constant. Each result will be paired with `partners` other values.
    pub(super) fn power(
        &mut self,
        base: &Outcomes,
        exponent: &Outcomes,
        partners: f64,
    ) -> Evaluated<Outcomes> {
        let raise =
            |base: &Value, exponent: &Value| scalar::binary(Binary::Power, base, exponent, Precision::Exact);
        match (base.listed(), exponent.listed()) {
            (_, Some(Distribution::One(exponent))) if !base.mixture().ends().0.is_negative() => {
                let is_irrational = !to_num(exponent).is_whole();
                self.curve(base, partners, is_irrational, &|base| raise(base, exponent))
            }
            (Some(Distribution::One(base)), _) if to_num(base).is_positive() => {
                self.curve(exponent, partners, true, &|exponent| raise(base, exponent))
            }
            _ => Err(Stop::Wide),
        }
    }

    /// `op` is a square root, a logarithm or an exponential.
    pub fn unary(&mut self, op: Unary, operand: &Outcomes) -> Evaluated<Outcomes> {
        self.curve(operand, 1.0, true, &|value| scalar::unary(op, value, Precision::Exact))
    }

    /// [`Stop::Wide`] where the outcomes are few enough to list, or an end has no result. Listing them
    /// is then exact, or explains the error.
    fn curve(
        &mut self,
        operand: &Outcomes,
        partners: f64,
        is_irrational: bool,
        function: Function,
    ) -> Evaluated<Outcomes> {
        if operand.size() * partners <= self.effort.max_one_by_one() {
            return Err(Stop::Wide);
        }
        let mixture = operand.mixture().merge_into_blur();
        self.listed.charge(1, SLICES as u64 * SLICE_COST)?;
        let through = |part: &Part| match part.only_value() {
            Some(value) => Some(Part::constant(to_num(&function(&value.into()).ok()?))),
            None => through(&part.blur(), function).map(Part::Blur),
        };
        let parts = mixture.parts.iter().map(through).collect::<Option<_>>().ok_or(Stop::Wide)?;
        self.listed.inexact |= is_irrational;
        Ok(super::Mixture::new(mixture.weights, parts).into())
    }
}

/// The function of a blur. `None` if it fails at an end, or is the same at both.
fn through(blur: &Blur, function: Function) -> Option<Blur> {
    let end = |value: &Num| function(&value.into()).ok().map(|result| to_num(&result));
    let (first, last) = (end(&blur.low)?, end(&blur.high)?);
    let (low, high) = if first < last { (first, last) } else { (last, first) };
    let (from, width) = (low.to_f64(), (&high - &low).to_f64());
    (width > 0.0 && width < 1e100).then_some(())?;

    let (start, stop) = (blur.low.to_f64(), blur.high.to_f64());
    let place = |share: f64| (start + (stop - start) * share).min(stop);
    // Results count from the lowest, so that their squares keep their digits.
    let result = |share: f64| Some(function(&place(share).into()).ok()?.to_f64() - from);
    // A root or a logarithm bends most at an end, so the slices are thinner there.
    let edge = |slice: usize| {
        let even = slice as f64 / SLICES as f64;
        even * even * (3.0 - 2.0 * even)
    };
    let mut jumps = Jumps::new(0.0, width);
    let (mut before, mut reached) = (result(0.0)?, 0.0);
    let (mut mean, mut square, mut bend, mut bend_squared, mut bend_gap) = (0.0, 0.0, 0.0, 0.0, 0.0_f64);
    for slice in 1..=SLICES {
        // The two outer slices take in what the histogram has beyond the true ends.
        let upto = if slice == SLICES { 1.0 } else { blur.upto(place(edge(slice))) };
        let (after, chance) = (result(edge(slice))?, upto - reached);
        let (middle, length) = (before.midpoint(after), (after - before).abs().max(MIN_WIDTH * width));
        jumps.add(before.min(after), chance / length);
        jumps.add(before.min(after) + length, -chance / length);
        let error = 2.0 * (result(edge(slice - 1).midpoint(edge(slice)))? - middle).abs() + length
            - (after - before).abs();
        mean += chance * middle;
        square += chance * (middle * middle + length * length / 12.0);

        bend += chance * error;
        bend_squared += chance * error * error;
        bend_gap =
            bend_gap.max(if error < length { chance * error / length } else { upto.min(1.0 - reached) });
        (before, reached) = (after, upto);
    }

    // Levelling a slice's chance moves it by no more than the density changes within it.
    let levelling = (stop - start) / SLICES as f64 * blur.steepest_jump() / 2.0;
    let (gap, variance) = (2.0 * blur.gap() + levelling, square - mean * mean);
    // An even roll's steps err to both sides alike, which cancels but for its first step or its last.
    let drift = if blur.histogram.cells() == 1 && blur.carried_gap == 0.0 {
        let step = (2.0 * gap).clamp(edge(1), 1.0);
        2.0 * gap * ((result(step)? - result(0.0)?).abs() + (result(1.0)? - result(1.0 - step)?).abs())
    } else {
        gap * width
    };
    let sd_error = (drift * width / variance.sqrt() + bend_squared.sqrt()).min(width);
    Some(Blur {
        histogram: jumps.finish().into(),
        from,
        width,
        low,
        high,
        moments: Moments { mean: (from + mean).into(), variance, mean_error: drift + bend, sd_error },
        carried_gap: gap + bend_gap,
        carried_shift: gap * width + bend,
        grain: None,
    })
}
