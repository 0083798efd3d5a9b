//! The whole numbers that a strand starts from: an even roll, a few ramps, or a list.

use super::{histogram::Histogram, moments::Moments, ramp::Ramp};
use crate::{
    formula::dist::weights::MAX_SMALL,
    number::{Num, Value},
};
use std::{cell::OnceCell, ops::Range, rc::Rc};

/// A stretch of a source or, with none, the numbers of `range` themselves, all as likely.
#[derive(Clone, Debug)]
pub struct Points {
    source: Option<Rc<Source>>,
    pub range: Range<i64>,
}

/// Whole numbers, rising from 0, each with a weight. Many strands share one.
#[derive(Debug)]
struct Source {
    shape: Shape,
    count: i64,
    moments: OnceCell<Moments>,
    histogram: OnceCell<Rc<Histogram>>,
}

#[derive(Debug)]
enum Shape {
    /// They follow one another with no gap, and rise to a single peak.
    Ramps(Vec<Ramp>),
    List(List),
}

#[derive(Debug)]
struct List {
    values: Vec<i64>,
    weights: Vec<f64>,
    /// Whether the weights are whole numbers.
    is_exact: bool,
    /// The total weight before each value, and then of all.
    before: Vec<f64>,
}

impl Points {
    pub fn even(count: i64) -> Self {
        Self { source: None, range: 0..count }
    }

    pub fn of_ramps(ramps: Vec<Ramp>) -> Self {
        Self::new(ramps.iter().map(Ramp::count).sum(), Shape::Ramps(ramps))
    }

    pub fn listed(values: Vec<i64>, weights: Vec<f64>, is_exact: bool) -> Self {
        let mut before = Vec::with_capacity(weights.len() + 1);
        before.push(0.0);
        before.extend(weights.iter().scan(0.0, |total, weight| {
            *total += weight;
            Some(*total)
        }));
        Self::new(values.len() as i64, Shape::List(List { values, weights, is_exact, before }))
    }

    fn new(count: i64, shape: Shape) -> Self {
        let source = Source { shape, count, moments: OnceCell::new(), histogram: OnceCell::new() };
        Self { source: Some(source.into()), range: 0..count }
    }

    #[inline]
    fn list(&self) -> Option<&List> {
        match &self.source.as_ref()?.shape {
            Shape::List(list) => Some(list),
            Shape::Ramps(_) => None,
        }
    }

    /// An even roll is one ramp, and a list has none.
    pub fn ramps(&self) -> impl Iterator<Item = Ramp> {
        self.ramps_within(self.range.clone())
    }

    fn ramps_within(&self, range: Range<i64>) -> impl Iterator<Item = Ramp> {
        let all: &[Ramp] = match self.source.as_ref().map(|source| &source.shape) {
            None => &[Ramp::EVEN],
            Some(Shape::Ramps(ramps)) => ramps,
            Some(Shape::List(_)) => &[],
        };
        all.iter().filter_map(move |ramp| ramp.within(&range))
    }

    pub fn count(&self) -> i64 {
        self.range.end - self.range.start
    }

    pub fn is_even(&self) -> bool {
        self.source.is_none()
    }

    pub fn is_list(&self) -> bool {
        self.list().is_some()
    }

    /// Whether a float holds every sum of its weights in full.
    pub fn is_exact(&self) -> bool {
        self.list().map_or_else(|| self.total() < MAX_SMALL as f64, |list| list.is_exact)
    }

    pub fn within(&self, range: Range<i64>) -> Self {
        Self { source: self.source.clone(), range }
    }

    #[inline]
    pub fn value(&self, at: i64) -> i64 {
        self.list().map_or(at, |list| list.values[at as usize])
    }

    pub fn ends(&self) -> (i64, i64) {
        (self.value(self.range.start), self.value(self.range.end - 1))
    }

    /// Calls `visit` with each value and its weight.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(i64, f64)) {
        for ramp in self.ramps() {
            (ramp.start..ramp.end).for_each(|value| visit(value, ramp.weight_of(value) as f64));
        }
        if let Some(list) = self.list() {
            let range = self.range.start as usize..self.range.end as usize;
            let pairs = list.values[range.clone()].iter().zip(&list.weights[range]);
            pairs.for_each(|(&value, &weight)| visit(value, weight));
        }
    }

    /// The place just past the values that are at most `bound`.
    #[inline]
    pub fn place_after(&self, bound: i64) -> i64 {
        let place = match self.list() {
            None => bound.saturating_add(1),
            Some(list) => list.values.partition_point(|&value| value <= bound) as i64,
        };
        place.clamp(self.range.start, self.range.end)
    }

    /// The weight of the values before a place.
    #[inline]
    pub fn weight_before(&self, place: i64) -> f64 {
        if self.is_even() {
            return (place - self.range.start) as f64;
        }
        let Some(list) = self.list() else {
            return self.ramps_within(self.range.start..place).map(|ramp| ramp.total()).sum();
        };
        let (start, end) = (self.range.start as usize, place as usize);
        match list.before[end] - list.before[start] {
            // The difference would lose the digits of a far tail.
            faint if faint < 1e-6 * list.before[start] => list.weights[start..end].iter().sum(),
            weight => weight,
        }
    }

    pub fn total(&self) -> f64 {
        self.weight_before(self.range.end)
    }

    pub fn chance_before(&self, place: i64) -> Value {
        if place == self.range.start || place == self.range.end {
            i32::from(place == self.range.end).into()
        } else if self.is_exact() {
            Num::ratio(self.weight_before(place) as i64, self.total() as i64).into()
        } else {
            Value::chance(self.weight_before(place) / self.total())
        }
    }

    /// At least the total of the rises and falls in the chances, from 0 before them to 0 after.
    pub fn roughness(&self) -> f64 {
        let highest = |ramp: Ramp| ramp.weight_of(ramp.start - 1).max(ramp.weight_of(ramp.end));
        match self.ramps().map(highest).max() {
            Some(peak) => 2.0 * peak as f64 / self.total(),
            None => self.histogram().roughness,
        }
    }

    pub fn moments(&self) -> Moments {
        let add_up = || if self.is_list() { self.moments_of(|value| value) } else { self.moments_of_ramps() };
        self.whole_source().map_or_else(add_up, |source| source.moments.get_or_init(add_up).clone())
    }

    fn moments_of_ramps(&self) -> Moments {
        let sums = self.ramps().map(|ramp| ramp.exact_sums());
        let (total, moment) = sums.fold((0, 0), |so_far, own| (so_far.0 + own.0, so_far.1 + own.1));
        let mean = Num::wide(moment, total);
        let (centre, total) = (mean.to_f64(), self.total());
        let squares = self.ramps().map(|ramp| {
            let (mean, variance) = ramp.mean_and_variance();
            ramp.total() * (variance + (mean - centre).powi(2))
        });
        Moments::new(mean.into(), squares.sum::<f64>() / total)
    }

    /// Of a function that never falls, by going through them all.
    pub fn moments_of(&self, function: impl Fn(i64) -> i64) -> Moments {
        let centre = function(self.value(self.range.start + self.count() / 2));
        let (total, [first, last]) = (self.total(), [self.ends().0, self.ends().1].map(&function));
        let is_exact = self.is_exact() && total * (last - first) as f64 <= 9e18;
        let (mut exact, mut sum, mut squares) = (0_i64, 0.0, 0.0);
        self.for_each(|value, weight| {
            let offset = function(value) - centre;
            exact = exact.wrapping_add((weight as i64).wrapping_mul(offset));
            sum += weight * offset as f64;
            squares += weight * offset as f64 * offset as f64;
        });
        let mean = if is_exact {
            (Num::ratio(exact, total as i64) + Num::from(centre)).into()
        } else {
            (centre as f64 + sum / total).into()
        };
        Moments::new(mean, squares / total - (sum / total).powi(2))
    }

    /// From half a step below the first value to half a step above the last.
    pub fn histogram(&self) -> Rc<Histogram> {
        let make =
            || Rc::new(if self.is_list() { self.histogram_of_list() } else { self.histogram_of_ramps() });
        self.whole_source().map_or_else(make, |source| source.histogram.get_or_init(make).clone())
    }

    fn histogram_of_list(&self) -> Histogram {
        let (mut points, (first, last)) = (Vec::new(), self.ends());
        self.for_each(|value, weight| points.push((value - first, weight)));
        Histogram::of_points(&points, last - first + 1)
    }

    fn histogram_of_ramps(&self) -> Histogram {
        let (total, steepest) = (self.total(), self.ramps().map(|ramp| ramp.rise.abs()).max().unwrap_or(0));
        let before = |step: i64| self.weight_before(self.range.start + step) / total;
        Histogram::of_steps(self.count(), before, steepest as f64 / total, self.roughness())
    }

    /// Whether it has all of its source, whose moments and histogram are worked out once.
    pub fn is_whole_source(&self) -> bool {
        self.whole_source().is_some()
    }

    fn whole_source(&self) -> Option<&Source> {
        self.source.as_deref().filter(|source| source.count == self.count())
    }
}
