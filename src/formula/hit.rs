//! One hit's damage: listed, kept wide where it has too many outcomes, or as a last resort sampled.

use super::{
    BoundFormula, Precision, Rules, Stage,
    dist::{Arithmetic, Distribution, Effort, Evaluated, Outcomes, SHORT_LIST, Stop},
    eval::{Evaluator, RollMode},
    scalar::compare,
};
use crate::{
    error::{Error, Result},
    number::{Mode, Num, Value},
    odds::{MAX_CHART_POINTS, Stat},
    t,
    work::{self, Budget},
};

/// Rough nanoseconds after which exact work is given up. It stops formulas whose every operation is
/// within bounds, but that tie so many rolls together that they would take minutes.
pub(super) const BUDGET: u64 = 8_000_000_000;
/// Rough nanoseconds to list a wide hit that has few values after all.
const LISTING: f64 = 2e7;
/// The same, to improve on a mean that a rough evaluation left short of the tolerance.
const FINE_MEAN: u64 = 6_000_000;

pub struct Hit {
    pub(super) damage: Outcomes,
    /// The last line before its final rounding.
    pub(super) raw: Outcomes,
    pub(super) notes: Arithmetic,
    /// The highest damage, where an endless explosion was cut off.
    pub(super) highest: Option<Value>,
    /// How many hits were drawn, if it is sampled.
    pub samples: Option<usize>,
}

impl BoundFormula {
    /// An error has the span at fault, and leaves the key to the caller.
    pub fn hit(&self, rules: &Rules) -> Result<Hit> {
        let mut hit = match self.work_out(rules, BUDGET, Effort::Fine) {
            Err(Stop::Wide) => self.sample(rules),
            Err(stop) => Err(self.explain(stop, rules)),
            Ok(hit) => Ok(hit),
        }?;
        if let Outcomes::Wide(mixture) = &hit.damage {
            work::engine_only()?;
            let is_short = mixture.listing_cost().is_some_and(|(_, values)| values <= SHORT_LIST as f64);
            let listed =
                mixture.constants().or_else(|| is_short.then(|| mixture.listed(Budget::new(LISTING)))?);
            if let Some(listed) = listed {
                hit.damage = Outcomes::Listed(listed);
            }
        }
        hit.highest = hit.notes.truncated.then(|| match hit.listed() {
            Some(listed) => self.highest_past_cut(listed, rules),
            None => Value::NEVER,
        });
        Ok(hit)
    }

    /// The mean under other rules, reusing what it can of a hit. `None` if it takes over `budget`
    /// nanoseconds, or could only be sampled.
    pub fn mean_under(
        &self,
        rules: &Rules,
        (hit, own): (&Hit, &Rules),
        budget: u64,
    ) -> Result<Option<Value>> {
        let stage = |rules: &Rules| if rules.policy.mode == Mode::None { Stage::Final } else { rules.stage };
        let is_same_inside = rules.precision == own.precision
            && hit.notes.value_error == 0.0
            && !hit.is_slow_to_round()
            && stage(rules) == stage(own)
            && (stage(rules) == Stage::Final || rules.policy == own.policy);
        let mean = |budget: u64, effort| {
            let other = if is_same_inside {
                self.finish_again(hit, rules, budget, effort)
            } else {
                self.work_out(rules, budget, effort)
            };
            other.map(|other| other.stat(Stat::Mean))
        };
        if rules == own {
            return Ok(Some(hit.stat(Stat::Mean)));
        }
        let mean = match mean(budget.min(BUDGET), Effort::Rough) {
            Ok(rough) if rough.is_estimate() && hit.samples.is_none() => {
                let fine = mean(budget.min(FINE_MEAN), Effort::Fine).ok();
                Ok(fine.filter(|fine| fine.error_bound() < rough.error_bound()).unwrap_or(rough))
            }
            rough => rough,
        };
        match mean {
            Ok(mean) => Ok(Some(mean)),
            Err(Stop::Wide) => Ok(None),
            Err(stop) => Err(self.place(stop)),
        }
    }

    /// The mean with no policy, if there is one: a roll's bounds may be whole only once rounded.
    pub fn unrounded(&self, hit: &Hit, rules: &Rules) -> Option<Value> {
        let sampled =
            || hit.samples.and_then(|_| self.sample(&Rules::PLAIN).ok()).map(|plain| plain.stat(Stat::Mean));
        self.mean_under(&Rules::PLAIN, (hit, rules), BUDGET).ok()?.or_else(sampled)
    }

    /// The hit without sampling, or [`Stop::Wide`].
    fn work_out(&self, rules: &Rules, budget: u64, effort: Effort) -> Evaluated<Hit> {
        if rules.precision != Precision::Exact {
            return self.in_floats(rules, budget, effort);
        }
        let mut evaluator = Evaluator::new(self, rules, RollMode::OPEN, budget);
        evaluator.arithmetic.max_outcomes = SHORT_LIST;
        let raw = match evaluator.result() {
            Err(Stop::Wide) => {
                work::engine_only()?;
                evaluator.arithmetic.peak = SHORT_LIST;
                evaluator.wide_result(effort)?
            }
            listed => Outcomes::Listed(listed?),
        };
        let damage = evaluator.finish_wide(&raw, effort)?;
        Ok(Hit { damage, raw, notes: evaluator.arithmetic, highest: None, samples: None })
    }

    /// An engine's floats round each outcome in a way of its own, so they can't stay wide. Where the
    /// outcomes are too many, the exact hit stands in, with how far an engine can be from it.
    fn in_floats(&self, rules: &Rules, budget: u64, effort: Effort) -> Evaluated<Hit> {
        let drift = self.float_drift(rules);
        let mut evaluator = Evaluator::new(self, rules, RollMode::OPEN, budget);
        if drift.is_some() && effort == Effort::Rough {
            evaluator.arithmetic.max_outcomes = SHORT_LIST;
        }
        match (evaluator.result(), drift) {
            (Err(Stop::Wide), Some(drift)) => {
                work::engine_only()?;
                let mut hit =
                    self.work_out(&Rules { precision: Precision::Exact, ..rules.clone() }, budget, effort)?;
                let last_place = Num::power_of_ten(-rules.policy.places).to_f64();
                let last_place = if rules.policy.mode == Mode::None { 0.0 } else { last_place };
                hit.notes.value_error = drift * hit.damage.stat(Stat::Max).to_f64().abs() + last_place;
                Ok(hit)
            }
            (raw, _) => {
                let raw = Outcomes::Listed(raw?);
                let damage = evaluator.finish_wide(&raw, effort)?;
                Ok(Hit { damage, raw, notes: evaluator.arithmetic, highest: None, samples: None })
            }
        }
    }

    /// The same last line under another final rounding.
    fn finish_again(&self, hit: &Hit, rules: &Rules, budget: u64, effort: Effort) -> Evaluated<Hit> {
        let mut evaluator = Evaluator::new(self, rules, RollMode::OPEN, budget);
        evaluator.arithmetic = Arithmetic { budget: evaluator.arithmetic.budget, ..hit.notes.clone() };
        let damage = evaluator.finish_wide(&hit.raw, effort)?;
        Ok(Hit {
            damage,
            raw: hit.raw.clone(),
            notes: evaluator.arithmetic,
            highest: None,
            samples: hit.samples,
        })
    }

    /// The error, pointed at its node.
    pub(super) fn place(&self, stop: Stop) -> Error {
        let tree = &self.formula.tree;
        match stop {
            Stop::Fault(error, node) => tree.locate(error, &tree.nodes[node.unwrap_or(tree.root)].span),
            Stop::Wide => Error::limit(t!(
                "This formula takes too long even to estimate. Use fewer rolls or shorter numbers.",
                "추정하기에도 너무 오래 걸리는 수식입니다. 굴림 수나 숫자의 길이를 줄여 주세요."
            )),
        }
    }
}

impl Hit {
    /// Every value with its chance, unless they are too many to list.
    pub(super) fn listed(&self) -> Option<&Distribution> {
        self.damage.listed()
    }

    /// Whether its last line is a long list on no lattice, whose values are rounded one by one.
    fn is_slow_to_round(&self) -> bool {
        let is_loose = self.raw.listed().is_some_and(|listed| listed.lattice().is_none());
        is_loose && self.samples.is_none() && self.raw.size() > Effort::Rough.max_one_by_one()
    }

    pub fn stat(&self, stat: Stat) -> Value {
        let value = match (&self.highest, stat) {
            (Some(highest), Stat::Max) => highest.clone(),
            _ => self.damage.stat(stat),
        };
        self.marked(value).give_or_take(self.error_of(stat))
    }

    /// The chance that it deals nothing.
    pub fn zero(&self) -> Value {
        let chance = self.marked(self.damage.zero());
        let error = self.chance_error(chance.to_f64());
        chance.chance_give_or_take(error)
    }

    /// What rests on an estimate or an irrational number is not exact, even once rounded.
    pub(super) fn marked(&self, value: Value) -> Value {
        let is_exact = !self.is_inexact() && !self.notes.truncated && self.samples.is_none();
        if is_exact || value.is_estimate() { value } else { value.to_f64().into() }
    }

    /// Whether an irrational number went into it.
    pub fn is_inexact(&self) -> bool {
        self.notes.inexact
    }

    pub fn is_certain(&self) -> bool {
        compare(&self.damage.stat(Stat::Min), &self.damage.stat(Stat::Max)).is_eq()
    }

    /// The most outcomes that one operation went through. Dozens of large operations count for more.
    pub fn outcomes(&self) -> u64 {
        if self.samples.is_some() { u64::MAX } else { self.notes.peak.max(self.notes.total / 20) }
    }

    /// A number that gained a fourth or later digit by rounding, and what it became.
    pub fn digit_gain(&self) -> Option<&(Value, Value)> {
        self.notes.gain.as_ref()
    }

    /// Each value with its chance or, past a chart's worth, the middles of even bins.
    pub fn chart(&self) -> (Vec<f64>, Vec<f64>) {
        self.damage.chart(if self.samples.is_some() { 100 } else { MAX_CHART_POINTS })
    }
}
