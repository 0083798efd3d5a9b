//! The smallest or the largest value of one key that meets a goal.

use super::{
    axis::Axis,
    bound::{Bound, split_goal},
    keys,
    trial::{SHORTCUT_OVERHEAD, Subject, Trial},
};
use crate::{
    build::Inputs,
    calculators::forecast::Forecast,
    error::{Error, Result},
    number::{Num, Value},
    report::Report,
    t,
    text::Text,
    work,
};
use std::ops::Range;

/// The most values that are tried one by one. A search by halves may have a longer range.
const MAX_SCANNED: u64 = 1_000_000;

/// Says whether a figure meets the goal.
type Goal<'a> = &'a mut dyn FnMut(&Value) -> bool;

pub struct Solve {
    pub axis: Axis,
    wants_largest: bool,
}

pub struct Solution {
    /// `None` if nothing in the range meets the goal.
    pub value: Option<Num>,
    /// The goal, in words.
    wanted: Text,
    /// Where an estimate's error could change the answer: the answer if the figure is as good as it
    /// can be, and if it is as bad.
    extremes: Option<[Option<Num>; 2]>,
}

impl Solve {
    pub fn read(inputs: &Inputs) -> Result<Option<Self>> {
        let wants_largest = inputs.text(keys::FIND) == keys::LARGEST;
        Ok(Axis::read(inputs, keys::SOLVE, keys::RANGE)?.map(|axis| Self { axis, wants_largest }))
    }

    /// The value at a place in the order of the search, which starts from the end that is wanted.
    fn candidate(&self, place: u64) -> Num {
        self.axis.point(if self.wants_largest { self.axis.len - 1 - place } else { place })
    }

    pub fn find(&self, subject: Subject, report: &Report) -> Result<Solution> {
        let goal = split_goal(subject.inputs.text(keys::GOAL)).filter(|(.., bound)| !bound.trim().is_empty());
        let (id, at_least, bound) = goal.ok_or_else(|| {
            let message = t!(
                "Give a goal: a figure, “>=” or “<=”, and a number.",
                "목표를 정해 주세요. 결과, “>=” 또는 “<=”, 숫자가 필요합니다."
            );
            Error::bad_value(&keys::GOAL, message)
        })?;
        let mut trial = Trial::new(subject, vec![self.axis.field.clone()], id)?;
        let figure = trial.describe(report, &self.axis.samples().map(|value| vec![value]), &keys::GOAL)?;
        let bound = Bound::read(bound, at_least, figure.style).map_err(|error| error.blame(&keys::GOAL))?;
        let shown = bound.number.styled(figure.style);
        let wanted = if at_least {
            t!("“{0}” at least {1}", "“{0}” {1} 이상", figure.label, shown)
        } else {
            t!("“{0}” at most {1}", "“{0}” {1} 이하", figure.label, shown)
        };
        let is_monotonic =
            subject.calculator.is_monotonic(subject.inputs, &self.axis.field.key, &self.axis.point(0), id);
        let mut is_close = false;
        let value = self.search(&mut trial, is_monotonic, &mut |value| {
            is_close |= bound.is_met_at_best(value) != bound.is_met_at_worst(value);
            bound.is_met_by(value)
        })?;
        let mut extremes = None;
        if is_close {
            let at_best = self.search(&mut trial, is_monotonic, &mut |value| bound.is_met_at_best(value))?;
            let at_worst =
                self.search(&mut trial, is_monotonic, &mut |value| bound.is_met_at_worst(value))?;
            extremes = (at_best != at_worst).then_some([at_best, at_worst]);
        }
        Ok(Solution { value, wanted, extremes })
    }

    fn search(&self, trial: &mut Trial, is_monotonic: bool, meets: Goal) -> Result<Option<Num>> {
        let (open, best) = if is_monotonic { self.bisect(trial, meets)? } else { (0..self.axis.len, None) };
        Ok(self.scan(open, trial, meets)?.or(best).map(|place| self.candidate(place)))
    }

    /// Whether the value at a place meets the goal. `None` if it has no figure.
    fn test(&self, place: u64, trial: &mut Trial, meets: Goal) -> Result<Option<bool>> {
        Ok(trial.measure(&[self.candidate(place)])?.ok().flatten().map(|value| meets(&value)))
    }

    /// The places that could still do better, and the earliest one that is known to meet the goal.
    fn bisect(&self, trial: &mut Trial, meets: Goal) -> Result<(Range<u64>, Option<u64>)> {
        let (mut low, mut high, mut best) = (0, self.axis.len, None);
        let mut halves = Forecast::new(u64::from(high.ilog2()) + 2, keys::RANGE.step.name());
        while low < high {
            // The first place comes first, since the figure may as well move away from the goal.
            let middle = if low == 0 { 0 } else { low + (high - low) / 2 };
            let (mut place, mut verdict) = (middle, halves.step(|| self.test(middle, trial, meets))?);
            // A value with no figure, as where a roll's bounds cross, leaves the verdict to the next that has one.
            let mut skipping = Forecast::new((high - middle).min(MAX_SCANNED), keys::RANGE.step.name());
            while verdict.is_none() && place + 1 < high.min(middle + MAX_SCANNED) {
                place += 1;
                verdict = skipping.step(|| self.test(place, trial, meets))?;
            }
            match verdict {
                Some(true) => (high, best) = (middle, Some(place)),
                Some(false) => low = place + 1,
                None if place + 1 == high => high = middle,
                None => break,
            }
        }
        Ok((low..high, best))
    }

    /// The first of the places that meets the goal. A shortcut rules values out, but never picks one.
    fn scan(&self, places: Range<u64>, trial: &mut Trial, meets: Goal) -> Result<Option<u64>> {
        let count = places.end - places.start;
        if count > MAX_SCANNED {
            self.axis.require_at_most(MAX_SCANNED)?;
        }
        let mut shortcut = if count > 0 { trial.shortcut() } else { None };
        let mut forecast = Forecast::new(count, keys::RANGE.step.name());
        for place in places {
            let is_met = forecast.step(|| {
                work::spend(SHORTCUT_OVERHEAD)?;
                let rough = shortcut.as_mut().and_then(|shortcut| shortcut(&[self.candidate(place)]));
                Ok(rough.is_none_or(|value| meets(&value)) && self.test(place, trial, meets)? == Some(true))
            })?;
            if is_met {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Adds the figure `solved` or the warning that there is none, and returns the answer in words.
    pub fn add(&self, Solution { value, wanted, extremes }: Solution, report: &mut Report) -> Text {
        let answer = self.add_answer(value, wanted, report);
        let caveat = match extremes.map(|ends| ends.map(|end| end.map(|value| self.axis.show(&value)))) {
            Some([Some(at_best), Some(at_worst)]) => t!(
                "The figure is an estimate, and its error could put the answer anywhere from {0} to {1}.",
                "추정값이라 오차에 따라 답이 {0}에서 {1} 사이로 달라질 수 있습니다.",
                at_best,
                at_worst
            ),
            Some([Some(at_best), None]) => t!(
                "The figure is an estimate. Within its error the answer could be {0}, or there could be none.",
                "추정값이라 오차에 따라 답이 {0}일 수도 있고, 없을 수도 있습니다.",
                at_best
            ),
            _ => return answer,
        };
        report.warn("uncertain", caveat.clone());
        Text::join(vec![answer, caveat], " ")
    }

    fn add_answer(&self, value: Option<Num>, wanted: Text, report: &mut Report) -> Text {
        let (axis, name) = (&self.axis, &self.axis.field.label);
        let Some(value) = value else {
            let text = t!(
                "No value of “{0}” from {1} to {2} makes {3}. Try a wider range.",
                "“{0}” {1}~{2} 범위에는 {3:을} 만족하는 값이 없습니다. 범위를 넓혀 보세요.",
                name,
                axis.show(&axis.point(0)),
                axis.show(&axis.point(axis.len - 1)),
                wanted
            );
            report.warn("no_solution", text.clone());
            return text;
        };
        report.group(t!("Solved", "찾은 값"));
        let label = t!("{0}, solved", "찾은 {0}", name);
        report.add_figure("solved", label, (&value).into(), axis.field.style()).headline();
        let shown = axis.show(&value);
        match (value == self.candidate(0), self.wants_largest) {
            (true, false) => t!(
                "“{0}” makes {1} already at {2}, the bottom of the range.",
                "“{0}” 값이 범위의 시작인 {2}일 때 이미 {1:을} 만족합니다.",
                name,
                wanted,
                shown
            ),
            (true, true) => t!(
                "“{0}” makes {1} already at {2}, the top of the range.",
                "“{0}” 값이 범위의 끝인 {2}일 때에도 {1:을} 만족합니다.",
                name,
                wanted,
                shown
            ),
            (false, false) => t!(
                "The smallest “{0}” that makes {1} is {2}.",
                "{1:을} 만족하는 가장 작은 “{0}” 값은 {2}입니다.",
                name,
                wanted,
                shown
            ),
            (false, true) => t!(
                "The largest “{0}” that makes {1} is {2}.",
                "{1:을} 만족하는 가장 큰 “{0}” 값은 {2}입니다.",
                name,
                wanted,
                shown
            ),
        }
    }
}
