//! Roundings one after another, as at the stage `steps`: ⌊⌊⌊k × 0.97⌋ × 2.35⌋ × 1.15⌋.
//!
//! Their pattern repeats only after 100 × 20 × 20 steps of k, but its moments take far fewer. The first
//! rounding, the *head*, has 100 phases, and along each one it rises by 97 at a time. The errors of the
//! other two, the *tail*, repeat after 400. So a table of those 400, in strides of 97 and with running
//! sums, gives the total of any phase in one look-up.

use super::{floor_sum::power_sums, moments::Moments, points::Points, rounding::Rounding};
use crate::number::Num;
use num_integer::Integer;

/// Rough nanoseconds for one floor sum, to round one number, for one phase, and for one entry of the table.
const FLOOR_SUM_COST: f64 = 500.0;
const ROUNDING_COST: f64 = 4.0;
const PHASE_COST: f64 = 60.0;
const ENTRY_COST: f64 = 25.0;
const MAX_ENTRIES: i64 = 1 << 19;

#[inline]
pub fn apply(roundings: &[Rounding], k: i64) -> i64 {
    roundings.iter().fold(k, |level, rounding| rounding.apply(level))
}

/// The last k whose result is at most `bound`.
#[inline]
pub fn last_upto(roundings: &[Rounding], bound: i64) -> i64 {
    roundings.iter().rev().fold(bound, |bound, rounding| rounding.last_upto(bound))
}

/// After so many steps the results repeat, higher by the second number.
pub fn period(roundings: &[Rounding]) -> Option<(i64, i64)> {
    roundings.iter().try_fold((1_i64, 1_i64), |(steps, rise), rounding| {
        let (own_steps, own_rise) = rounding.period?;
        let common = rise.gcd(&own_steps);
        Some((steps.checked_mul(own_steps / common)?, (rise / common).checked_mul(own_rise)?))
    })
}

/// The straight line that the results follow, and how far they can be from it.
pub struct Trend {
    pub slope: f64,
    offset: f64,
    pub radius: f64,
}

impl Trend {
    pub fn of(roundings: &[Rounding]) -> Self {
        roundings.iter().fold(Self { slope: 1.0, offset: 0.0, radius: 0.0 }, |so_far, next| Self {
            slope: so_far.slope * next.slope,
            offset: next.unrounded(so_far.offset) + next.mode.bias(),
            radius: so_far.radius * next.slope + next.mode.radius(),
        })
    }

    pub fn at(&self, k: f64) -> f64 {
        self.slope * k + self.offset
    }
}

/// Roughly the nanoseconds that [`moments`] takes.
pub fn cost(roundings: &[Rounding], points: &Points) -> f64 {
    match roundings {
        [] => 0.0,
        [_] if !points.is_list() => FLOOR_SUM_COST * points.ramps().count() as f64,
        _ => Split::best(roundings, points).map_or(visiting_cost(roundings, points), |split| split.cost),
    }
}

pub fn moments(roundings: &[Rounding], points: &Points) -> Moments {
    let mut moments = match roundings {
        [] => points.moments(),
        [only] => only.moments(points),
        _ => match Split::best(roundings, points) {
            Some(split) => split.moments(points),
            None => points.moments_of(|k| apply(roundings, k)),
        },
    };
    if roundings.iter().any(|rounding| !rounding.is_exact) {
        moments.mean = moments.mean.to_f64().into();
    }
    moments
}

fn visiting_cost(roundings: &[Rounding], points: &Points) -> f64 {
    ROUNDING_COST * roundings.len() as f64 * points.count() as f64
}

struct Split<'a> {
    head: &'a [Rounding],
    tail: &'a [Rounding],
    /// The [`period`] of the head.
    phases: i64,
    stride: i64,
    /// That of the tail.
    cycle: i64,
    lift: i64,
    cost: f64,
}

impl<'a> Split<'a> {
    /// The cheapest, unless it is quicker to visit every point.
    fn best(roundings: &'a [Rounding], points: &Points) -> Option<Self> {
        let split = |at: usize| {
            let (head, tail) = roundings.split_at(at);
            let ((phases, stride), (cycle, lift)) = (period(head)?, period(tail)?);
            let cost = PHASE_COST * phases as f64 * points.ramps().count() as f64
                + (ENTRY_COST + ROUNDING_COST * tail.len() as f64) * cycle as f64;
            let fits = cycle <= MAX_ENTRIES && lift < 1 << 40 && !points.is_list();
            fits.then_some(Self { head, tail, phases, stride, cycle, lift, cost })
        };
        let cheapest = (0..roundings.len()).filter_map(split).min_by(|a, b| a.cost.total_cmp(&b.cost));
        cheapest.filter(|split| split.cost < visiting_cost(roundings, points))
    }

    /// Each result is the first one, plus a straight line, plus an error. Only the errors are added up here.
    fn moments(&self, points: &Points) -> Moments {
        let Self { head, tail, phases, stride, cycle, lift, .. } = *self;
        let slope = Num::ratio(stride, phases) * Num::ratio(lift, cycle);
        let (tail_slope, head_slope) = (lift as f64 / cycle as f64, stride as f64 / phases as f64);
        let (first, own) = (points.range.start, points.moments());
        let (first_level, centre) = (apply(head, first), own.mean.to_f64());
        let first_result = apply(tail, first_level);

        let (order, places) = in_strides(cycle, stride);
        let error_at =
            |&step: &i64| (apply(tail, first_level + step) - first_result) as f64 - tail_slope * step as f64;
        let errors: Vec<f64> = order.iter().map(error_at).collect();
        let length = (cycle / cycle.gcd(&stride)) as usize;
        let squares = Periodic::new(errors.iter().map(|error| error * error).collect(), length);
        let errors = Periodic::new(errors, length);

        let (mut sum, mut product, mut square) = (0.0, 0.0, 0.0);
        for ramp in points.ramps() {
            for k in (ramp.start..ramp.end).take(phases as usize) {
                let (count, level) = ((ramp.end - 1 - k) / phases + 1, apply(head, k) - first_level);
                // The head's own error is the same all along a phase.
                let fixed = tail_slope * (level as f64 - head_slope * (k - first) as f64);
                let (weight, rise) = (ramp.weight_of(k) as f64, (ramp.rise * phases) as f64);
                let (off, step) = (k as f64 - centre, phases as f64);
                let weights = Quadratic([weight, rise, 0.0]);
                let levers = Quadratic([weight * off, weight * step + rise * off, rise * step]);
                let stretch = Stretch::new(places[(level % cycle) as usize], count, length);
                let (total, varying) = (weights.total(count as f64), errors.sum(&stretch, weights));
                sum += fixed * total + varying;
                product += fixed * levers.total(count as f64) + errors.sum(&stretch, levers);
                square += fixed * (fixed * total + 2.0 * varying) + squares.sum(&stretch, weights);
            }
        }

        let (total, rate) = (points.total(), tail_slope * head_slope);
        let mut moments = own.affine(&slope, &(Num::from(first_result) - &slope * Num::from(first)));
        moments.variance += (2.0 * rate * product + square) / total - (sum / total).powi(2);
        // The results add up to a whole number, and at these sizes the floats are within 0.1 of it.
        let size = phases as f64 * cycle as f64 * rate.max(tail_slope).max(1.0);
        moments.mean = match moments.mean.exact().filter(|_| points.is_even() && (total + size) * size < 1e14)
        {
            Some(line) => {
                let (count, line) = (Num::from(points.count()), line * Num::from(points.count()));
                let rest = ((&line - line.floor()).to_f64() + sum).round();
                ((line.floor() + Num::from(rest as i64)) / count).into()
            }
            None => (moments.mean.to_f64() + sum / total).into(),
        };
        moments
    }
}

/// The numbers below `cycle` in the order that strides reach them, orbit after orbit, and the place of each.
fn in_strides(cycle: i64, stride: i64) -> (Vec<i64>, Vec<usize>) {
    let (orbits, stride) = (cycle.gcd(&stride), stride % cycle);
    let (mut order, mut places) = (Vec::with_capacity(cycle as usize), vec![0; cycle as usize]);
    for mut number in 0..orbits {
        for _ in 0..cycle / orbits {
            places[number as usize] = order.len();
            order.push(number);
            number += if number + stride < cycle { stride } else { stride - cycle };
        }
    }
    (order, places)
}

/// a + b × i + c × i².
#[derive(Clone, Copy)]
struct Quadratic([f64; 3]);

impl Quadratic {
    /// Over the i below `count`.
    fn total(self, count: f64) -> f64 {
        let ([a, b, c], (plain, squares)) = (self.0, power_sums(count));
        a * count + b * plain + c * squares
    }

    /// Its value at i, and its first and second differences there.
    fn differences(self, i: f64) -> [f64; 3] {
        let [a, b, c] = self.0;
        [a + i * (b + i * c), b + c * (2.0 * i + 1.0), 2.0 * c]
    }
}

/// `count` terms of one orbit, which go round it as often as they need.
struct Stretch {
    orbit: usize,
    count: f64,
    /// The places of the term before the first, and of the last.
    ends: [usize; 2],
}

impl Stretch {
    fn new(place: usize, count: i64, length: usize) -> Self {
        let (orbit, before) = (place / length, place % length + length - 1);
        let ends =
            [before, before + (count % length as i64) as usize].map(|end| orbit * length + end % length);
        Self { orbit, count: count as f64, ends }
    }
}

/// Orbits of terms, ready for summation by parts.
struct Periodic {
    means: Vec<f64>,
    /// The running sums of the terms, of those sums, and of those. Each is taken about the mean of what it
    /// adds up, so it repeats too.
    running: [Vec<f64>; 3],
}

impl Periodic {
    fn new(mut terms: Vec<f64>, length: usize) -> Self {
        let means = terms.chunks_mut(length).map(subtract_mean).collect();
        let running = std::array::from_fn(|_| {
            for orbit in terms.chunks_mut(length) {
                let mut sum = 0.0;
                for term in orbit.iter_mut() {
                    sum += *term;
                    *term = sum;
                }
                subtract_mean(orbit);
            }
            terms.clone()
        });
        Self { means, running }
    }

    /// The sum of a stretch's terms, each times the factor at its number in the stretch.
    fn sum(&self, stretch: &Stretch, factor: Quadratic) -> f64 {
        let at = |i: f64, place: usize| {
            let [value, first, second] = factor.differences(i);
            value * self.running[0][place] - first * self.running[1][place] + second * self.running[2][place]
        };
        self.means[stretch.orbit] * factor.total(stretch.count) + at(stretch.count, stretch.ends[1])
            - at(0.0, stretch.ends[0])
    }
}

/// Gives the mean that it took off.
fn subtract_mean(terms: &mut [f64]) -> f64 {
    let mean = terms.iter().sum::<f64>() / terms.len() as f64;
    terms.iter_mut().for_each(|term| *term -= mean);
    mean
}
