//! One figure of a build as a function of a few of its keys: prepared once, and measured many times.

use crate::{
    build::{Field, Inputs},
    calculators::{Calculator, Shortcut, goals::Goals},
    error::{Code, Error, Result},
    number::{Num, Value},
    report::{Depth, Figure, Report},
    t,
    text::{Text, nearest},
    work,
};

/// Rough nanoseconds for the least that a calculator does to give a figure.
const OVERHEAD: u64 = 4_000;
pub const SHORTCUT_OVERHEAD: u64 = 500;

/// A calculator and the build that a tool starts from.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub calculator: &'a dyn Calculator,
    pub inputs: &'a Inputs,
}

pub struct Trial<'a> {
    calculator: &'a dyn Calculator,
    inputs: Inputs,
    varied: Vec<Field>,
    figure: &'a str,
}

impl<'a> Trial<'a> {
    pub fn new(subject: Subject<'a>, varied: Vec<Field>, figure: &'a str) -> Result<Self> {
        let mut inputs = subject.inputs.clone();
        subject.calculator.pin_row(subject.inputs, &mut inputs)?;
        Ok(Self { calculator: subject.calculator, inputs, varied, figure })
    }

    /// The figure with a value for each varied key. The outer error stops the work. The inner one
    /// concerns only these values, as a division by zero does.
    pub fn attempt(&mut self, values: &[Num]) -> Result<Result<Option<Value>>> {
        let outcome = self.set(values).and_then(|()| self.calculator.figure(&self.inputs, self.figure));
        work::spend(OVERHEAD)?;
        Ok(outcome.map(|value| value.filter(|value| !value.to_f64().is_nan())))
    }

    pub fn shortcut(&self) -> Option<Shortcut> {
        let keys: Vec<_> = self.varied.iter().map(|field| field.key.as_str()).collect();
        self.calculator.shortcut(&self.inputs, &keys, self.figure)
    }

    /// Like [`Self::attempt`], but by the shortcut where that has an answer.
    pub fn attempt_by(&mut self, shortcut: &mut Shortcut, values: &[Num]) -> Result<Option<Value>> {
        work::spend(SHORTCUT_OVERHEAD)?;
        if self.set(values).is_err() {
            return Ok(None);
        }
        shortcut(values).map_or_else(|| Ok(self.attempt(values)?.ok().flatten()), |value| Ok(Some(value)))
    }

    /// Like [`Self::attempt`], but values past a limit end the whole job, since they do have a figure.
    pub fn measure(&mut self, values: &[Num]) -> Result<Result<Option<Value>>> {
        match self.attempt(values)? {
            Err(error) if error.code == Code::Limit => Err(error),
            outcome => Ok(outcome),
        }
    }

    fn set(&mut self, values: &[Num]) -> Result<()> {
        self.varied
            .iter()
            .zip(values)
            .try_for_each(|(field, value)| self.inputs.set(&field.key, value.clone()))
    }

    /// The figure's label and style. The build's own report may lack it, as when `hp` is swept and
    /// not given, and then it is looked for at the `samples`. An unknown id is blamed on `key`.
    pub fn describe(&mut self, report: &Report, samples: &[Vec<Num>], key: &str) -> Result<Figure> {
        if let Some(figure) = report.figure(self.figure) {
            return Ok(figure.clone());
        }
        for values in samples {
            let mut other = Report::new(report.lang, Depth::Quick);
            if let Ok(Some(_)) = self.measure(values)?
                && self.calculator.report(&self.inputs, &mut other).is_ok()
                && let Some(figure) = other.figure(self.figure)
            {
                return Ok(figure.clone());
            }
        }
        Err(Error::bad_value(key, self.why_absent(report)))
    }

    fn why_absent(&self, report: &Report) -> Text {
        let optional = Goals::of(self.calculator.about().route).optional;
        let needs = optional.iter().filter(|figure| figure.id == self.figure).flat_map(|figure| figure.needs);
        // The last is the one that this figure alone needs.
        let blank = needs.rev().find(|(key, _)| self.inputs.get(key).is_none());
        if let Some(field) = blank.and_then(|(key, _)| self.inputs.field(key)) {
            return t!(
                "Fill in “{0}” to get this figure.",
                "이 결과를 얻으려면 “{0}” 값을 입력해 주세요.",
                field.label
            );
        }
        let near = nearest(self.figure, &mut report.figures.iter().map(|figure| figure.id.as_str()));
        t!(
            "This build has no figure {0}. Pick one that it has, such as {1}.",
            "이 빌드에는 {0} 결과가 없습니다. {1} 같은 결과를 골라 주세요.",
            Text::quote(self.figure),
            Text::quote(near.map_or("", |(near, _)| near))
        )
    }
}
