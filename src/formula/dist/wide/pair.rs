//! The sum, product, minimum or maximum of two wide parts: a strand for two like rolls, and else a blur.

use super::{
    Mixture,
    blur::{Blur, Grain},
    histogram::Jumps,
    moments::Moments,
    part::Part,
    points::Points,
    ramp::{MAX_RAMP, Ramp},
    strand::Strand,
};
use crate::{
    formula::{dist::values::common_unit, scalar::Binary},
    number::Num,
};

/// Rough nanoseconds to add one jump to a histogram.
const JUMP: f64 = 6.0;

/// The two are independent. It takes about `nanoseconds`, and is the finer the more those are.
pub fn of_parts(op: Binary, a: &Part, b: &Part, nanoseconds: f64) -> Mixture {
    let single = |part: &Part| Mixture::single(part.clone());
    match (a.only_value(), b.only_value(), op) {
        (Some(constant), ..) => single(b).with_constant(op, &constant),
        (_, Some(constant), _) => single(a).with_constant(op, &constant),
        (.., Binary::Add) => Mixture::single(match like_rolls(a, b) {
            Some((x, y)) => {
                ramps(Ramp::of_sum(x.points.count(), y.points.count()), x, x.ends().0 + y.ends().0)
            }
            None => Part::Blur(sum(&a.blur(), &b.blur(), nanoseconds)),
        }),
        (.., Binary::Multiply) => Mixture::single(Part::Blur(product(&a.blur(), &b.blur(), nanoseconds))),
        (.., Binary::Max) => maximum(a, b),
        _ => {
            let negated = |part: &Part| part.affine(&-Num::ONE, &Num::ZERO);
            maximum(&negated(a), &negated(b)).map(negated)
        }
    }
}

/// Both strands, if they are even rolls whose values lie on one lattice. Such a pair stays exact.
pub fn like_rolls<'a>(a: &'a Part, b: &'a Part) -> Option<(&'a Strand, &'a Strand)> {
    let roll = |part: &'a Part| {
        part.strand()
            .filter(|strand| strand.is_plain_roll() && (2..=MAX_RAMP).contains(&strand.points.count()))
    };
    let (x, y) = (roll(a)?, roll(b)?);
    (x.slope.abs() == y.slope.abs() && x.level_of(&y.offset).is_whole()).then_some((x, y))
}

/// Values from `lowest` up, as far apart as those of the roll.
fn ramps(ramps: Vec<Ramp>, roll: &Strand, lowest: Num) -> Part {
    Part::Strand(Strand::new(Points::of_ramps(ramps), roll.slope.abs(), lowest))
}

/// One blur cut into even slices, each with its middle and its chance.
struct Slices {
    width: f64,
    each: Vec<(f64, f64)>,
    heaviest: f64,
}

impl Slices {
    /// As many as there is time to pair with every jump of `other`. A slice never spans two cells.
    fn new(blur: &Blur, other: &Blur, nanoseconds: f64) -> Self {
        let (cells, (from, to)) = (blur.histogram.cells(), blur.span());
        let wanted = (nanoseconds / JUMP / (other.histogram.cells() + 1) as f64).clamp(8.0, 65536.0) as usize;
        let count = if wanted >= cells { wanted / cells * cells } else { wanted };
        let width = (to - from) / count as f64;
        let edge = |at: usize| from + at as f64 * width;
        let each: Vec<_> = (0..count)
            .map(|at| (edge(at) + width / 2.0, blur.upto(edge(at + 1)) - blur.upto(edge(at))))
            .collect();
        Self { width, heaviest: each.iter().map(|slice| slice.1).fold(0.0, f64::max), each }
    }

    /// Where slices span several cells, the area that levelling each one adds to the blur's shift.
    fn levelling(&self, blur: &Blur) -> f64 {
        if self.each.len() < blur.histogram.cells() {
            self.width * self.width * blur.variation() / 8.0
        } else {
            0.0
        }
    }
}

fn sum(a: &Blur, b: &Blur, nanoseconds: f64) -> Blur {
    let (wide, narrow) = if a.width.abs() >= b.width.abs() { (a, b) } else { (b, a) };
    let slices = Slices::new(narrow, wide, nanoseconds);
    let (from, to) = (a.span().0 + b.span().0, a.span().1 + b.span().1);
    let (mut jumps, own): (_, Vec<_>) = (Jumps::new(from, to), wide.jumps().collect());
    for (middle, chance) in &slices.each {
        own.iter().for_each(|(at, jump)| jumps.add(at + middle, jump * chance));
    }
    // A slice's middle stands for it exactly, except where the other's density jumps within it.
    let kinks = slices.width * wide.variation();
    let narrow_shift = narrow.shift() + slices.levelling(narrow);
    Blur {
        histogram: jumps.finish().into(),
        from,
        width: to - from,
        low: &a.low + &b.low,
        high: &a.high + &b.high,
        moments: a.moments.plus(&b.moments),
        carried_gap: wide.gap() + narrow_shift * wide.peak() + slices.heaviest * kinks / 8.0,
        carried_shift: wide.shift() + narrow_shift + slices.width * kinks / 24.0,
        grain: a.grain.as_ref().zip(b.grain.as_ref()).and_then(|(a, b)| grain_of_sum(a, b)),
    }
}

/// Either side that is even over the whole lattice makes the sum so. Else both must be even over their own.
fn grain_of_sum(a: &Grain, b: &Grain) -> Option<Grain> {
    let step = common_unit(&a.step, &b.step)?;
    let alone = [a, b].into_iter().filter(|side| side.step == step).map(|side| side.roughness);
    Some(Grain { roughness: alone.fold(a.roughness + b.roughness, f64::min), step })
}

fn product(a: &Blur, b: &Blur, nanoseconds: f64) -> Blur {
    let magnitude = |blur: &Blur| blur.span().0.abs().max(blur.span().1.abs());
    let (wide, narrow) =
        if a.width.abs() / magnitude(a) >= b.width.abs() / magnitude(b) { (a, b) } else { (b, a) };
    let slices = Slices::new(narrow, wide, nanoseconds);
    let ends = |blur: &Blur| [blur.span().0, blur.span().1];
    let corners: Vec<f64> = ends(a).into_iter().flat_map(|x| ends(b).map(|y| x * y)).collect();
    let (from, to) = corners.iter().fold((corners[0], corners[0]), |(from, to), &x| (x.min(from), x.max(to)));
    let (mut jumps, own): (_, Vec<_>) = (Jumps::new(from, to), wide.jumps().collect());
    let (far, width) = (magnitude(wide), slices.width);
    let bend = 2.0 + far * wide.variation();
    let (mut slicing, mut nearest) = (0.0, f64::INFINITY);
    for &(middle, chance) in &slices.each {
        let factor = middle.abs().max(width / 4.0).copysign(middle);
        own.iter().for_each(|(at, jump)| jumps.add(at * factor, jump * chance / factor));
        // The error of a slice is of the second order in its width, unless it is close to 0.
        let clear = (middle.abs() - width / 2.0).max(0.0);
        slicing += chance * far * width * (width * bend / (24.0 * clear)).min(0.5);
        nearest = nearest.min(clear);
    }
    let levelled = slices.levelling(narrow);
    let slicing_gap = if levelled > 0.0 { 1.0 } else { (width * bend / (4.0 * nearest)).min(0.5) };
    let exact: Vec<Num> = [&a.low, &a.high].into_iter().flat_map(|x| [x * &b.low, x * &b.high]).collect();
    let unit = |blur: &Blur| common_unit(&blur.low.abs(), &blur.grain.as_ref()?.step);
    Blur {
        histogram: jumps.finish().into(),
        from,
        width: to - from,
        low: exact.iter().min().cloned().unwrap_or_default(),
        high: exact.iter().max().cloned().unwrap_or_default(),
        moments: a.moments.times(&b.moments),
        carried_gap: a.gap() + b.gap() + slices.heaviest * slicing_gap,
        carried_shift: wide.shift() * magnitude(narrow) + (narrow.shift() + levelled) * far + slicing,
        grain: unit(a).zip(unit(b)).map(|(a, b)| Grain { step: a * b, roughness: f64::INFINITY }),
    }
}

/// Where only one of the two can be the greater, it stays as it is. Just their overlap is worked out.
fn maximum(a: &Part, b: &Part) -> Mixture {
    let ((a_low, a_high), (b_low, b_high)) = (a.ends(), b.ends());
    let (low, high) = (a_low.max(b_low), a_high.min(b_high));
    // Cutting just past the overlap keeps its last value inside.
    let past = &high + a.lattice().map_or(Num::ZERO, |(_, step)| step / Num::whole(2));
    let below = &low - a.lattice().map_or(Num::ZERO, |(_, step)| step / Num::whole(2));
    let [a, b] = [a, b].map(|part| Mixture::single(part.clone()).split(&below).split(&past));
    a.flat_map(|x| {
        b.flat_map(|y| {
            let ((x_low, x_high), (y_low, y_high)) = (x.ends(), y.ends());
            match (x.only_value(), y.only_value()) {
                _ if x_low >= y_high => Mixture::single(x.clone()),
                _ if y_low >= x_high => Mixture::single(y.clone()),
                (Some(constant), _) => Mixture::single(y.clone()).with_constant(Binary::Max, &constant),
                (_, Some(constant)) => Mixture::single(x.clone()).with_constant(Binary::Max, &constant),
                _ => Mixture::single(
                    match like_rolls(x, y).filter(|_| (&x_low, &x_high) == (&y_low, &y_high)) {
                        Some((roll, _)) => ramps(Ramp::of_maximum(roll.points.count()), roll, x_low),
                        None => Part::Blur(overlap_maximum(x, y)),
                    },
                ),
            }
        })
    })
}

/// The greater is at most x just when both are, so the cumulative chances multiply.
fn overlap_maximum(x: &Part, y: &Part) -> Blur {
    const STEPS: usize = 16384;
    let (a, b) = (x.blur(), y.blur());
    let (from, to) = (a.span().0.max(b.span().0), a.span().1.max(b.span().1));
    let step = (to - from) / STEPS as f64;
    let (mut jumps, mut reached, mut level) = (Jumps::new(from, to), 0.0, 0.0);
    for at in 0..STEPS {
        let (start, end) = (from + at as f64 * step, from + (at + 1) as f64 * step);
        let upto = a.upto(end) * b.upto(end);
        let density = (upto - reached) / step;
        jumps.add(start, density - level);
        (reached, level) = (upto, density);
    }
    let histogram = jumps.finish();
    // Straight lines between the steps miss the curve only where its density changes.
    let variation = a.variation() + b.variation() + 2.0 * (a.peak() + b.peak());
    let carried_shift = a.shift() + b.shift() + step * step * variation / 8.0;
    let width = to - from;
    let moments = Moments::of_histogram(&histogram, from, width, carried_shift);
    let grain = a.grain.as_ref().zip(b.grain.as_ref()).and_then(|(first, second)| {
        let step = common_unit(&(&a.low - &b.low), &common_unit(&first.step, &second.step)?)?;
        Some(Grain { step, roughness: f64::INFINITY })
    });
    let (carried_gap, histogram) = (a.gap() + b.gap() + step * variation / 4.0, histogram.into());
    let (low, high) = (a.low.max(b.low), a.high.max(b.high));
    Blur { histogram, from, width, low, high, moments, carried_gap, carried_shift, grain }
}
