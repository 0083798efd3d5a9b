//! The chance that one wide roll is less than another.

use super::{Mixture, ops::WideArithmetic, pair, part::Part, points::Points, strand::Strand};
use crate::{
    formula::{
        dist::{Distribution, Evaluated, Stop},
        scalar::{Binary, Test},
    },
    number::{Mode, Num, Value},
};
use std::cmp::Ordering::{Equal, Greater, Less};

/// Rough nanoseconds for a pair of plain rolls.
const PAIR_COST: u64 = 3000;
const MAX_PART_PAIRS: usize = 20_000;

impl WideArithmetic<'_> {
    /// 1 where the test holds, and else 0. Any error in its chance is noted in the arithmetic.
    pub(super) fn compare(&mut self, test: Test, a: &Mixture, b: &Mixture) -> Evaluated<Distribution> {
        let [mut a, mut b] = [a.clone(), b.clone()];
        if ![&a, &b].iter().any(|side| side.parts.iter().all(|part| part.only_value().is_some())) {
            [a, b] = [a, b].map(|side| side.unwound(128).unwrap_or(side));
            let is_plain = |part: &Part| part.strand().is_some_and(Strand::is_plain_roll);
            if a.parts.len() * b.parts.len() > MAX_PART_PAIRS || !a.parts.iter().chain(&b.parts).all(is_plain)
            {
                [a, b] = [a, b].map(|side| side.merge_into_blur());
            }
        }
        let pairs = a.parts.len() * b.parts.len();
        if pairs > MAX_PART_PAIRS {
            return Err(Stop::Wide);
        }
        self.listed.charge(1, pairs as u64 * PAIR_COST)?;
        let nanoseconds = self.budget(0.05).left();
        let mut below = |or_equal: bool| {
            let (chance, error) = a.expect(|x| b.expect(|y| chance_less(x, y, or_equal, nanoseconds)));
            self.listed.chance_error += error;
            chance
        };
        // Of less, equal and greater, the test holds for just one or for all but one.
        let [less, equal, greater] = [Less, Equal, Greater].map(|order| test.holds(order));
        let (chance, holds) = match (less == equal, equal == greater) {
            (true, _) => (below(true), less),
            (_, true) => (below(false), less),
            _ => (below(true).minus(&below(false)), equal),
        };
        let chance = if holds { chance } else { Value::from(1).minus(&chance) };
        Ok(Distribution::either(0.into(), 1.into(), &chance))
    }
}

/// The chance that x < y, or with `or_equal` that x ≤ y, and its error.
fn chance_less(x: &Part, y: &Part, or_equal: bool, nanoseconds: f64) -> (Value, f64) {
    if let Some(bound) = y.only_value() {
        return x.chance_below(&bound, or_equal);
    }
    if let Some(bound) = x.only_value() {
        let (chance, error) = y.chance_below(&bound, !or_equal);
        return (Value::from(1).minus(&chance), error);
    }
    if let Some(chance) = x.strand().zip(y.strand()).and_then(|(x, y)| of_plain_rolls(x, y, or_equal)) {
        return (chance, 0.0);
    }
    let difference = pair::of_parts(Binary::Add, x, &y.affine(&-Num::ONE, &Num::ZERO), nanoseconds);
    difference.chance_below(&Num::ZERO, or_equal)
}

/// How many of x's values are below one of y's is a rounded line, held between none and all. So the
/// chance is that line's mean.
fn of_plain_rolls(x: &Strand, y: &Strand, or_equal: bool) -> Option<Value> {
    if !x.is_plain_roll() || !y.is_plain_roll() {
        return None;
    }
    let (step, count) = (x.slope.abs(), Num::from(x.points.count()));
    let steps =
        Strand::new(Points::even(y.points.count()), y.slope.abs() / &step, (y.ends().0 - x.ends().0) / step);
    let passed = if or_equal {
        steps.affine(&Num::ONE, &Num::ONE).round(Mode::Floor)
    } else {
        steps.round(Mode::Ceil)
    }?;
    let clamped = Mixture::single(Part::Strand(passed))
        .with_constant(Binary::Max, &Num::ZERO)
        .with_constant(Binary::Min, &count);
    Some(clamped.moments().mean.combine(&count.into(), |a, b| a / b, |a, b| a / b))
}
