//! A mixture as first passage takes it: slabs with the same mean and variance, and how close they are.

use super::{
    Mixture,
    blur::Blur,
    nested::{self, Trend},
    part::Part,
    ramp::Ramp,
    strand::Strand,
};
use crate::{
    formula::{dist::Weights, scalar::Binary},
    number::{Mode, Num},
    odds::{Closeness, Slab, Staircase, StandIn},
};

/// With more histograms than this among its parts, they are merged into one.
const MAX_HISTOGRAMS: usize = 4;

impl Mixture {
    /// The stand-in for a fight against `hp`, and the unit that it counts in. No value may be negative.
    pub fn stand_in(&self, hp: &Num) -> (StandIn, Num) {
        let lattice = self.unit();
        let unit = lattice.clone().unwrap_or(Num::ONE);
        let mut mixture = self.scaled(&(Num::ONE / &unit));
        // All values far past the goal do the same, so they needn't widen the draw.
        let cap = (hp / &unit).ceil() * Num::whole(2);
        if self.ends().1 > &cap * &unit {
            mixture = mixture.with_constant(Binary::Min, &cap).merge_constants();
        }
        mixture = mixture.flat_map(clear_of_zero);
        let needs_histogram = |part: &&Part| match part {
            Part::Strand(strand) => strand.points.is_list(),
            Part::Blur(blur) => blur.histogram.cells() > 1,
        };
        if mixture.parts.iter().filter(needs_histogram).count() > MAX_HISTOGRAMS {
            mixture = mixture.merge_into_blur();
        }
        let mut stand_in = StandIn { is_whole: lattice.is_some(), ..StandIn::default() };
        for (part, &chance) in mixture.parts.iter().zip(mixture.weights.chances().iter()) {
            let (slabs, closeness) = match (part.only_value(), part) {
                (Some(value), _) => {
                    (vec![Slab::level(value.to_f64(), value.to_f64(), 1.0)], Closeness::default())
                }
                (_, Part::Strand(strand)) if !strand.points.is_list() => {
                    stand_in.staircases.extend(staircase(strand, chance));
                    of_ramps(strand)
                }
                _ => of_blur(&part.blur().matched()),
            };
            stand_in
                .slabs
                .extend(slabs.into_iter().map(|slab| Slab { chance: slab.chance * chance, ..slab }));
            stand_in.closeness.add(chance, &closeness);
        }
        (stand_in, unit)
    }
}

/// A slab reaches half a step past its values, but may not reach below 0. So values that are
/// within a step of 0 stay points.
fn clear_of_zero(part: &Part) -> Mixture {
    let Some(strand) =
        part.strand().filter(|strand| part.only_value().is_none() && !strand.rounds_by_chance())
    else {
        return Mixture::single(part.clone());
    };
    let (low, trend) = (part.ends().0, Trend::of(&strand.roundings));
    if low.to_f64() > strand.slope.to_f64().abs() * (trend.slope / 2.0 + trend.radius) {
        return Mixture::single(part.clone());
    }
    let (halves, above) = part.split(&(low + strand.slope.abs() / Num::whole(2)));
    Mixture::new(Weights::coin(&above), halves.into())
}

/// A slab for each cell of the histogram.
fn of_blur(blur: &Blur) -> (Vec<Slab>, Closeness) {
    let width = blur.width / blur.histogram.cells() as f64;
    let slab = |(cell, chance): (usize, f64)| {
        let [a, b] = [cell, cell + 1].map(|edge| blur.from + edge as f64 * width);
        Slab::level(a.min(b), a.max(b), chance)
    };
    let (mean, (from, to)) = (blur.moments.mean.to_f64(), blur.span());
    let radius = (mean - from.min(blur.low.to_f64())).max(to.max(blur.high.to_f64()) - mean);
    let (mean_error, sd_error) = (blur.moments.mean_error, blur.moments.sd_error);
    let closeness = Closeness {
        gap: blur.gap(),
        shift: blur.shift(),
        norm: (blur.gap() * blur.shift()).sqrt(),
        mean_error,
        variance_error: sd_error * (2.0 * blur.moments.sd() + sd_error) + mean_error * mean_error,
        second_order: f64::INFINITY,
        third_order: blur.shift() * radius * radius / 2.0,
        variation: blur.variation(),
    };
    (blur.histogram.chances().enumerate().map(slab).collect(), closeness)
}

/// A slab for each ramp. Each point is spread over its own step of the unrounded line, which is then
/// moved and stretched to the strand's mean and variance.
fn of_ramps(strand: &Strand) -> (Vec<Slab>, Closeness) {
    let (points, moments, trend) = (&strand.points, strand.moments(), Trend::of(&strand.roundings));
    let (first, total, count) = (points.range.start, points.total(), points.count() as f64);
    let in_steps = |ramp: Ramp| Slab {
        low: (ramp.start - first) as f64 - 0.5,
        high: (ramp.end - first) as f64 - 0.5,
        chance: ramp.total() / total,
        tilt: ramp.tilt(),
    };
    let mut slabs: Vec<_> = points.ramps().map(in_steps).collect();
    let centre: f64 = slabs.iter().map(|slab| slab.chance * slab.mean()).sum();
    let squares = slabs.iter().map(|slab| slab.chance * (slab.variance() + (slab.mean() - centre).powi(2)));
    let (own_sd, mean, slope) = (squares.sum::<f64>().sqrt(), moments.mean.to_f64(), strand.slope.to_f64());
    let factor = (moments.sd() / own_sd).copysign(slope);
    for slab in &mut slabs {
        let [a, b] = [slab.low, slab.high].map(|edge| mean + factor * (edge - centre));
        (slab.low, slab.high, slab.tilt) = (a.min(b), a.max(b), slab.tilt * slope.signum());
    }

    // How far each true value lies from its place in a slab has three parts: its place within the
    // step, the rounding, and the stretch.
    let (scale, roughness) = (slope.abs(), points.roughness());
    let (spacing, jitter) = (scale * trend.slope, scale * trend.radius);
    let (width, stretch) = (count * spacing.max(factor.abs()), (moments.sd() - spacing * own_sd).abs());
    let off_centre = (mean - slope * trend.at(first as f64 + centre) - strand.offset.to_f64()).abs();
    let furthest = spacing / 2.0 + jitter + off_centre + stretch * count / own_sd;
    let (discrepancy, rounding_variance) = match &strand.roundings[..] {
        [only] if is_regular(only.mode) => {
            let discrepancy = only.discrepancy(points.count());
            (scale * discrepancy, scale * scale * (1.0 / 12.0 + discrepancy * roughness).min(0.25))
        }
        all => (
            jitter * nested::period(all).map_or(count, |(steps, _)| count.min(steps as f64)),
            jitter * jitter,
        ),
    };
    let distance = (spacing * spacing / 12.0 + rounding_variance).sqrt() + stretch;
    // The difference of the cumulative chances, integrated once, is the running sum of those distances.
    let second_order = width * (discrepancy * roughness + stretch / 2.0)
        + spacing * spacing * count * roughness / 4.0
        + distance * distance / 2.0;
    let radius = width * (centre + 0.5).max(count - centre) / count + furthest;
    let peak = roughness / 2.0 / factor.abs();
    let closeness = Closeness {
        gap: peak * furthest,
        shift: distance,
        norm: peak.sqrt() * distance,
        second_order,
        third_order: radius * second_order.min(distance * radius / 2.0),
        variation: 2.0 * peak,
        ..Closeness::default()
    };
    (slabs, closeness)
}

/// Whether the mode is a floor of the line, moved up or down.
fn is_regular(mode: Mode) -> bool {
    !matches!(mode, Mode::Even | Mode::Chance)
}

fn staircase(strand: &Strand, chance: f64) -> Option<Staircase> {
    let (slope, period, discrepancy) = match &strand.roundings[..] {
        [] => (1.0, 1.0, 0.0),
        [only] if is_regular(only.mode) => {
            let period = only.period.map_or(f64::INFINITY, |(steps, _)| steps as f64);
            (only.slope, period, only.discrepancy(strand.points.count()))
        }
        _ => return None,
    };
    let (riser, roughness) = (strand.slope.to_f64().abs(), strand.points.roughness());
    Some(Staircase { chance, roughness, slope, riser, period, discrepancy })
}
