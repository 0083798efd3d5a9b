//! What a report shows of a mixture.

use super::{Mixture, part::Part, strand::saturate};
use crate::{
    formula::{
        Precision,
        dist::{Values, moments::exact_mean, ops::digit_gain},
    },
    number::{Mode, Num, Policy, TOLERANCE, Value},
};

const CHART_BINS: usize = 1024;
/// Among many parts, each is looked up only every few bins, and is level in between.
const PARTS_PER_SKIP: usize = 48;
const MAX_SKIP: usize = 24;

/// A part with its line in floats, for the many look-ups of a search.
struct Probe<'a> {
    part: &'a Part,
    chance: f64,
    slope: f64,
    offset: f64,
    total: f64,
}

impl Probe<'_> {
    /// For a strand: the level at which its values pass `bound`.
    fn level(&self, bound: f64) -> i64 {
        let level = ((bound - self.offset) / self.slope).clamp(-4e18, 4e18);
        (if self.slope > 0.0 { level.floor() } else { level.ceil() }) as i64
    }

    /// The chance of this part and of `bound` or less.
    fn upto(&self, bound: f64) -> f64 {
        let own = match self.part {
            Part::Blur(blur) => blur.upto(bound),
            Part::Strand(strand) if self.slope > 0.0 => strand.weight_upto(self.level(bound)) / self.total,
            Part::Strand(strand) => 1.0 - strand.weight_upto(self.level(bound) - 1) / self.total,
        };
        own * self.chance
    }
}

impl Mixture {
    /// The mean over its parts of a value that comes with an error.
    pub(super) fn expect(&self, of_part: impl Fn(&Part) -> (Value, f64)) -> (Value, f64) {
        let (values, errors): (Vec<Value>, Vec<f64>) = self.parts.iter().map(of_part).unzip();
        let chances = self.weights.chances();
        let weigh =
            |each: &[f64]| each.iter().zip(chances.iter()).map(|(value, chance)| value * chance).sum::<f64>();
        if values.iter().all(|value| *value == values[0]) {
            return (values[0].clone(), weigh(&errors));
        }
        let values = Values::new(values);
        (
            exact_mean(&values, &self.weights).map_or_else(|| weigh(&values.floats()).into(), Value::from),
            weigh(&errors),
        )
    }

    /// The chance of a value below `bound`, or with `or_equal` of one that is at most that, and its error.
    pub fn chance_below(&self, bound: &Num, or_equal: bool) -> (Value, f64) {
        self.expect(|part| part.chance_below(bound, or_equal))
    }

    /// The chance of 0.
    pub fn zero(&self) -> Value {
        let (chance, error) = self.expect(|part| {
            let [(upto, over), (below, under)] =
                [true, false].map(|or_equal| part.chance_below(&Num::ZERO, or_equal));
            (upto.minus(&below), over + under)
        });
        chance.chance_give_or_take(error)
    }

    pub fn mean(&self) -> Value {
        self.moments().mean.clone().give_or_take(self.moments().mean_error)
    }

    pub fn sd(&self) -> Value {
        Value::from(self.moments().sd()).give_or_take(self.moments().sd_error)
    }

    fn probes(&self) -> Vec<Probe<'_>> {
        let probe = |(part, &chance): (_, &f64)| {
            let line = Part::strand(part)
                .map(|strand| (strand.slope.to_f64(), strand.offset.to_f64(), strand.points.total()));
            let (slope, offset, total) = line.unwrap_or((1.0, 0.0, 1.0));
            Probe { part, chance, slope, offset, total }
        };
        self.parts.iter().zip(self.weights.chances().iter()).map(probe).collect()
    }

    /// The smallest value with at least this chance at or below it, less 10⁻⁹.
    pub fn percentile(&self, level: f64) -> Value {
        let (probes, (low, high)) = (self.probes(), self.ends());
        let margin = 1.0 + (high.to_f64().abs() + low.to_f64().abs()) * 1e-9;
        // Strands have no two values within a unit, so halving can stop there.
        let enough = self.strands().and_then(|_| self.unit()).map_or(0.0, |unit| unit.to_f64() / 2.0);
        let close_in = |level: f64| {
            let (mut under, mut over) = (low.to_f64() - margin, high.to_f64() + margin);
            for _ in 0..60 {
                if over - under < enough {
                    break;
                }
                let middle = under.midpoint(over);
                let upto: f64 = probes.iter().map(|probe| probe.upto(middle)).sum();
                if upto < level - 1e-9 { under = middle } else { over = middle }
            }
            (under, over)
        };
        let (under, over) = close_in(level);
        let stepped =
            probes.iter().find(|probe| probe.part.strand().is_some() && probe.upto(under) < probe.upto(over));
        let blurs = probes.iter().filter_map(|probe| match probe.part {
            Part::Blur(blur) if (blur.span().0..=blur.span().1).contains(&over) => {
                Some(probe.chance * blur.gap_near(over))
            }
            _ => None,
        });
        let gap: f64 = blurs.sum();
        let value_of = |probe: &Probe| {
            let strand = probe.part.strand()?;
            let (first, last) = strand.levels();
            Some(strand.value(probe.level(over).clamp(first, last)))
        };
        let value = match stepped.and_then(value_of) {
            Some(exact) if gap == 0.0 => return exact.into(),
            Some(exact) => exact.to_f64(),
            None => self.unit().map_or(over, |unit| (over / unit.to_f64()).round() * unit.to_f64()),
        };
        let error = if gap <= TOLERANCE {
            0.0
        } else {
            (value - close_in(level - gap).0).max(close_in(level + gap).1 - value)
        };
        Value::from(value.clamp(low.to_f64(), high.to_f64())).give_or_take(error)
    }

    /// The middles of even bins, and the chance of each.
    pub fn chart(&self) -> (Vec<f64>, Vec<f64>) {
        let (low, high) = self.ends();
        // A bin holds a whole number of the lattice's steps, or neighbours would differ for no reason.
        let step = self.unit().map_or(0.0, |unit| unit.to_f64());
        let span = (high - &low).to_f64() + step;
        let width = (span / CHART_BINS as f64).max(f64::MIN_POSITIVE);
        let width = if step > 0.0 { (width / step).ceil() * step } else { width };
        let (from, bins) = (low.to_f64() - step / 2.0, ((span / width).ceil() as usize).clamp(1, CHART_BINS));
        let (mut chances, skip) = (vec![0.0; bins], (self.parts.len() / PARTS_PER_SKIP).clamp(1, MAX_SKIP));
        for probe in self.probes() {
            let (own_low, own_high) = probe.part.ends();
            let [first, last] =
                [own_low, own_high].map(|end| (((end.to_f64() - from) / width) as usize).min(bins - 1));
            let (mut before, mut start) = (0.0, first);
            // The two outer bins are partly empty, so they stand alone.
            for end in (first + 1..last).step_by(skip).chain([last, last + 1]).filter(|&end| end > first) {
                let upto = if end > last { probe.chance } else { probe.upto(from + end as f64 * width) };
                let each = (upto - before).max(0.0) / (end - start) as f64;
                chances[start..end].iter_mut().for_each(|chance| *chance += each);
                (before, start) = (upto, end);
            }
        }
        ((0..bins).map(|bin| from + (bin as f64 + 0.5) * width).collect(), chances)
    }

    /// A value that gains a fourth or later digit by this rounding, and what it becomes.
    pub(super) fn digit_gain(&self, policy: Policy, highest: &Num) -> Option<(Value, Value)> {
        let last_below = |bound: &Num| {
            let each = self.parts.iter().filter_map(Part::strand).filter_map(|strand| {
                let (level, range) = (strand.level_of(bound), &strand.points.range);
                let place = if strand.slope.is_positive() {
                    strand.place_after(saturate(&level.ceil()) - 1) - 1
                } else {
                    strand.place_after(saturate(&level.floor()))
                };
                let k = range.contains(&place).then(|| strand.points.value(place))?;
                Some(strand.value(strand.level(k)))
            });
            each.max().map(Value::from)
        };
        let can_rise = !matches!(policy.mode, Mode::Floor | Mode::Trunc);
        can_rise.then(|| digit_gain(policy, &last_below, &highest.into(), Precision::Exact))?
    }
}
