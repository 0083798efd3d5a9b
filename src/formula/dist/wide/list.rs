//! Writes a mixture of strands out in full, where its range is small enough.

use super::{Mixture, nested, part::Part, strand::Strand};
use crate::{
    formula::dist::{Distribution, Lattice, Values, Weights, weights::TRACE},
    number::Num,
    odds::{Draw, Run},
    work::Budget,
};

/// The most slots of a list.
const MAX_SLOTS: f64 = 2e6;
/// Rough nanoseconds to visit one point, to count the points at one level, to copy one level of a pattern,
/// and for one slot.
const POINT_COST: f64 = 3.0;
const LEVEL_COST: f64 = 30.0;
const COPY_COST: f64 = 0.5;
const SLOT_COST: f64 = 12.0;
/// A pattern is lengthened to about this many levels, so that copying it runs at full speed.
const MIN_PATTERN: i64 = 128;

impl Mixture {
    /// Roughly the nanoseconds that [`Self::listed`] takes, and the most values that it can give.
    pub fn listing_cost(&self) -> Option<(f64, f64)> {
        let unit = self.unit()?;
        let cost =
            |strand: &Strand| Pattern::of(strand, &unit).map_or(by_visits(strand), |pattern| pattern.cost);
        let visits: f64 = self.strands()?.into_iter().map(cost).sum();
        let (low, high) = self.ends();
        let slots = ((high - low) / unit).to_f64() + 1.0;
        (slots <= MAX_SLOTS).then_some((visits + SLOT_COST * slots, slots))
    }

    /// Every value with its chance, if that fits the budget.
    pub fn listed(&self, budget: Budget) -> Option<Distribution> {
        let (cost, slots) = self.listing_cost()?;
        budget.spend(cost)?;
        let (strands, unit, (low, _)) = (self.strands()?, self.unit()?, self.ends());
        let (shares, total) = self.point_shares(&strands);
        // What is too rare for a float must still count as possible.
        let trace = if total.is_some() { 0.0 } else { TRACE };
        let mut weights = vec![0.0; slots as usize];
        for (strand, share) in strands.into_iter().zip(shares) {
            let (first, last) = strand.levels();
            let start = ((strand.value(first) - &low) / &unit).to_i64()?;
            let stride = if first == last { 0 } else { (&strand.slope / &unit).to_i64()? };
            let (weights, origin) = (&mut weights[..], start - first * stride);
            let weigh = move |weight: f64| weight * share + trace;
            match Pattern::of(strand, &unit) {
                Some(pattern) => pattern.copy(strand, &mut weights[start as usize..], weigh),
                None => visit_levels(strand, move |level, weight| {
                    weights[(origin + level * stride) as usize] += weigh(weight)
                }),
            }
        }
        let mut weights = match total {
            Some(total) => Weights::Small(weights, total),
            None => Weights::Float(weights),
        };
        let first = (low / &unit).to_i64()?;
        let numers = weights.compact().into_iter().map(|slot| first + slot as i64).collect();
        let listed = Distribution::sorted(Values::Lattice(Lattice { numers, unit }), weights.into());
        Some(listed.with_mean(&|| self.moments().mean.exact().cloned()))
    }

    /// What one unit of each strand's own weight comes to in the mixture. They are whole numbers over
    /// a total, where that is exact.
    fn point_shares(&self, strands: &[&Strand]) -> (Vec<f64>, Option<u64>) {
        let is_exact = |strand: &&Strand| {
            strand.points.is_exact()
                && !strand.rounds_by_chance()
                && strand.roundings.iter().all(|line| line.is_exact)
        };
        if strands.iter().all(is_exact) {
            let units: Vec<_> = strands
                .iter()
                .map(|strand| Weights::Small(vec![1.0], strand.points.total() as u64))
                .collect();
            if let Some(Weights::Small(shares, total)) =
                self.weights.nest_small(&units.iter().collect::<Vec<_>>())
            {
                return (shares, Some(total));
            }
        }
        let chances = self.weights.chances();
        (
            strands
                .iter()
                .zip(chances.iter())
                .map(|(strand, chance)| chance / strand.points.total())
                .collect(),
            None,
        )
    }

    /// The same with no rounding left in any strand, if that takes at most so many.
    pub(super) fn unwound(&self, max_strands: usize) -> Option<Self> {
        let phases = |part: &Part| part.strand().map_or(Some(1.0), |strand| Some(strand.phases()? as f64));
        let count: f64 = self.parts.iter().map(phases).sum::<Option<_>>()?;
        (count <= max_strands as f64).then(|| {
            self.flat_map(|part| match part.strand().filter(|strand| strand.is_rounded()) {
                Some(strand) => {
                    let rolls = strand.unwind();
                    let counts = rolls.iter().map(|roll| roll.points.count() as f64).collect();
                    let weights = Weights::Small(counts, strand.points.count() as u64);
                    Self::new(weights, rolls.into_iter().map(Part::Strand).collect())
                }
                None => Self::single(part.clone()),
            })
        })
    }

    /// As a few runs of equally likely multiples of a unit, if it is that. No value may be negative.
    pub fn as_runs(&self, max_runs: usize) -> Option<(Draw, Num)> {
        let (unwound, unit) = (self.unwound(max_runs)?, self.unit()?);
        let whole = |number: Num| u64::try_from((number / &unit).to_i64()?).ok();
        let run = |(strand, chance): (&Strand, &f64)| {
            let count = Some(strand.points.count() as u64).filter(|_| strand.is_plain_roll())?;
            let step = if count == 1 { 0 } else { whole(strand.slope.abs())? };
            Some(Run { first: whole(strand.ends().0)?, step, count, chance: chance / count as f64 })
        };
        let runs: Option<Vec<_>> =
            unwound.strands()?.into_iter().zip(unwound.weights.chances().iter()).map(run).collect();
        Some((Draw::from_runs(&runs?), unit))
    }
}

/// Every `steps` points, a strand's levels repeat `rise` higher. So its weights are one stretch, copied along.
struct Pattern {
    steps: i64,
    rise: i64,
    cost: f64,
}

impl Pattern {
    /// If each level is one slot, and copying is quicker than visiting.
    fn of(strand: &Strand, unit: &Num) -> Option<Self> {
        let (steps, rise) = nested::period(&strand.roundings)
            .filter(|_| strand.slope == *unit && !strand.points.is_list())?;
        let times = (MIN_PATTERN / rise).max(1);
        let (steps, rise, (first, last)) = (steps.checked_mul(times)?, rise * times, strand.levels());
        let visits = 3.0 * steps as f64 * strand.points.ramps().count() as f64 / strand.points.count() as f64;
        let cost = COPY_COST * (last - first) as f64 + visits * by_points(strand);
        (cost < by_visits(strand)).then_some(Self { steps, rise, cost })
    }

    /// Adds the strand's weights to the slots, of which the first is that of its first level.
    fn copy(&self, strand: &Strand, slots: &mut [f64], weigh: impl Fn(f64) -> f64) {
        let (first, _) = strand.levels();
        for ramp in strand.points.ramps() {
            let (copies, start) = (ramp.count() / self.steps, strand.level(ramp.start));
            // Each level's weight in the first copy, and what it gains in each next one.
            let [mut weights, mut gains] = [0; 2].map(|_| vec![0.0; self.rise as usize + 1]);
            for k in (ramp.start..ramp.end).take(self.steps as usize) {
                let level = (strand.level(k) - start) as usize;
                weights[level] += weigh(ramp.weight_of(k) as f64);
                gains[level] += weigh((ramp.rise * self.steps) as f64) - weigh(0.0);
            }
            for copy in 0..copies {
                let (slots, copy) = (&mut slots[(start - first + copy * self.rise) as usize..], copy as f64);
                for ((slot, weight), gain) in slots.iter_mut().zip(&weights).zip(&gains) {
                    *slot += weight + copy * gain;
                }
            }
            for k in ramp.start + copies * self.steps..ramp.end {
                slots[(strand.level(k) - first) as usize] += weigh(ramp.weight_of(k) as f64);
            }
        }
    }
}

fn by_visits(strand: &Strand) -> f64 {
    by_points(strand).min(by_levels(strand))
}

fn by_points(strand: &Strand) -> f64 {
    POINT_COST * strand.roundings.len().max(1) as f64 * strand.points.count() as f64
}

fn by_levels(strand: &Strand) -> f64 {
    let (first, last) = strand.levels();
    if strand.rounds_by_chance() {
        f64::INFINITY
    } else {
        LEVEL_COST * strand.roundings.len().max(1) as f64 * (last - first + 1) as f64
    }
}

/// Calls `visit` with levels and their weights. A level may come more than once.
fn visit_levels(strand: &Strand, mut visit: impl FnMut(i64, f64)) {
    match (&strand.roundings[..], strand.chance_rounding()) {
        ([], _) => strand.points.for_each(visit),
        (_, Some(line)) => strand.points.for_each(|k, weight| {
            let (level, up) = (line.apply(k), line.chance_up(k));
            visit(level, weight * (1.0 - up));
            if up > 0.0 {
                visit(level + 1, weight * up);
            }
        }),
        _ if by_levels(strand) < by_points(strand) => {
            let ((first, last), mut start) = (strand.levels(), strand.points.range.start);
            for level in first..=last {
                let end = strand.place_after(level);
                if end > start {
                    visit(level, strand.points.within(start..end).total());
                }
                start = end;
            }
        }
        ([first, others @ ..], _) if !strand.points.is_list() => {
            for ramp in strand.points.ramps() {
                let mut weight = ramp.weight as f64;
                for level in first.results_from(ramp.start).take(ramp.count() as usize) {
                    visit(nested::apply(others, level), weight);
                    weight += ramp.rise as f64;
                }
            }
        }
        _ => strand.points.for_each(|k, weight| visit(strand.level(k), weight)),
    }
}
