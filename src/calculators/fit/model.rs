//! What is known and what is sought, and what a candidate predicts.

use super::{
    keys::{SEEN, UNKNOWN},
    seen::Seen,
    unknowns::{self, Unknown},
};
use crate::{
    build::{Given, Inputs},
    error::{Code, Error, Result},
    fight::keys::{F, LEAST},
    formula::{
        Formula, Interval, Precision, Rules, Stage,
        compiled::{Compiled, Halt, Scalar},
    },
    number::{Mode, Num, Policy},
    t,
    text::Text,
    work,
};
use std::rc::Rc;

/// Rough nanoseconds that a prediction takes besides the formula itself, and that listing one outcome takes.
const OVERHEAD: u64 = 150;
const SORTING: u64 = 20;

/// A way to round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounding {
    pub mode: Mode,
    pub stage: Stage,
    pub precision: Precision,
}

/// One hit that was seen.
pub struct Observation {
    /// Its row in the sheet.
    pub row: usize,
    pub damage: Num,
    /// A value for each of the formula's inputs. An unknown's is a mere placeholder.
    pub values: Vec<Num>,
}

pub struct Model {
    pub formula: Rc<Formula>,
    pub seen: Seen,
    pub hits: Vec<Observation>,
    /// The rows that can't be read, each with the reason.
    pub spoiled: Vec<(usize, Text)>,
    pub unknowns: Vec<Unknown>,
    pub combinations: u32,
    pub places: i32,
    pub least: Num,
}

impl Model {
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let formula = Formula::parse(inputs.text(F)).map_err(|error| error.blame(&F))?;
        let text = inputs.shared(SEEN).filter(|text| !text.trim().is_empty()).ok_or_else(|| {
            let message = t!(
                "Paste the hits that you saw: a column Damage, and one for each input that varied.",
                "게임에서 본 타격을 붙여 넣으세요. Damage(또는 피해) 열과, 값이 달라진 입력마다 열이 하나씩 필요합니다."
            );
            Error::new(Code::BadTable, message).blame(&SEEN)
        })?;
        let mut seen = Seen::open(text, formula.inputs())?;
        seen.sheet.require_rows().map_err(|error| error.blame(&SEEN))?;
        let (unknowns, combinations) = unknowns::read(inputs.text(UNKNOWN), &formula)?;
        let mut typed = Vec::new();
        for (at, input) in formula.inputs().iter().enumerate() {
            let key = format!("x.{}", input.name);
            typed.push(inputs.get(&key).and_then(Given::number).cloned());
            if unknowns.iter().any(|unknown| unknown.input == at) {
                (seen.columns[at], typed[at]) = (None, Some(Num::ZERO));
            } else if seen.columns[at].is_none() && typed[at].is_none() {
                let message = t!(
                    "Type a value for {0}, give it a column in the table, or make it an unknown.",
                    "{0}의 값을 입력하거나, 표에 열을 추가하거나, 모르는 값으로 지정해 주세요.",
                    Text::quote(&input.name)
                );
                return Err(Error::new(Code::BadFormula, message).blame(&key));
            }
        }
        let (places, least) = (inputs.policy().places, inputs.num(LEAST));
        let mut model =
            Self { formula, seen, hits: vec![], spoiled: vec![], unknowns, combinations, places, least };
        for row in 0..model.seen.sheet.rows() {
            work::spend(1_000)?;
            match model.read_row(row, &typed) {
                Ok(hit) => model.hits.push(hit),
                Err(error) => model.spoiled.push((row, error.message.clone())),
            }
        }
        Ok(model)
    }

    /// An `x.` value serves the blank cells of its column.
    fn read_row(&self, row: usize, typed: &[Option<Num>]) -> Result<Observation> {
        let sheet = &self.seen.sheet;
        let value = |at: usize| match (self.seen.columns[at], &typed[at]) {
            (Some(column), Some(typed)) if sheet.is_blank(row, column) => Ok(typed.clone()),
            (Some(column), _) => sheet.number(row, column, self.formula.inputs()[at].percent),
            (None, typed) => Ok(typed.clone().unwrap_or_default()),
        };
        let values = (0..typed.len()).map(value).collect::<Result<_>>()?;
        Ok(Observation { row, damage: sheet.number(row, self.seen.damage, false)?, values })
    }

    /// The inputs that the table gives.
    pub fn varied_inputs(&self) -> impl Iterator<Item = usize> {
        (0..self.seen.columns.len()).filter(|&input| self.seen.columns[input].is_some())
    }

    pub fn rules(&self, Rounding { mode, stage, precision }: Rounding) -> Rules {
        Rules { policy: Policy::new(mode, self.places), stage, least: Some(self.least.clone()), precision }
    }

    /// The inputs with a combination's values for the unknowns.
    pub fn complete(&self, values: &[Num], combination: u32) -> Vec<Num> {
        let mut values = values.to_vec();
        for unknown in &self.unknowns {
            values[unknown.input] = unknown.value_in(combination);
        }
        values
    }

    /// A hit's inputs, with the whole range of each unknown.
    pub fn input_bounds(&self, hit: &Observation) -> Vec<Interval> {
        let [lowest, highest] =
            [0, self.combinations - 1].map(|combination| self.complete(&hit.values, combination));
        lowest.iter().zip(&highest).map(|(low, high)| Interval::new(low.to_f64(), high.to_f64())).collect()
    }

    pub fn predictor(&self, rounding: Rounding) -> Predictor<'_> {
        let compiled =
            Compiled::new(&self.formula, &self.rules(rounding), &vec![None; self.formula.inputs().len()]);
        Predictor { unknowns: &self.unknowns, compiled, values: Vec::new() }
    }
}

/// Each damage that a hit can deal with its chance, the lowest first. Empty if the formula fails.
pub type Outcomes = Vec<(f64, f64)>;

/// The formula under one rounding, compiled.
pub struct Predictor<'a> {
    unknowns: &'a [Unknown],
    compiled: Compiled,
    values: Vec<Scalar>,
}

impl Predictor<'_> {
    pub fn outcomes(&mut self, values: &[Num], combination: u32) -> Result<Outcomes> {
        let mut paths = Outcomes::new();
        if !self.run(values, combination, |damage, chance| paths.push((damage.to_f64(), chance)))? {
            paths.clear();
        }
        work::spend(paths.len() as u64 * SORTING)?;
        paths.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let merge = |same: &[(f64, f64)]| (same[0].0, same.iter().map(|(_, chance)| chance).sum());
        Ok(paths.chunk_by(|a, b| a.0 == b.0).map(merge).collect())
    }

    /// The chance of a hit's damage. It is 0 if the formula fails.
    pub fn chance(&mut self, hit: &Observation, combination: u32) -> Result<f64> {
        let (seen, mut sum) = (Scalar::from(&hit.damage), 0.0);
        let succeeded = self.run(&hit.values, combination, |damage, chance| {
            if damage.compare(&seen).is_eq() {
                sum += chance;
            }
        })?;
        Ok(if succeeded { sum } else { 0.0 })
    }

    /// Visits each way that the rolls can fall, and says whether the formula worked for them all.
    fn run(&mut self, values: &[Num], combination: u32, visit: impl FnMut(&Scalar, f64)) -> Result<bool> {
        self.values.clear();
        self.values.extend(values.iter().map(Scalar::from));
        for unknown in self.unknowns {
            self.values[unknown.input] = Scalar::from(&unknown.value_in(combination));
        }
        let outcome = self.compiled.for_each(&self.values, visit);
        work::spend(OVERHEAD)?;
        match outcome {
            // Such a formula has outcomes, so it would be wrong to say that it explains nothing.
            Err(error) if error.code == Code::Limit && error == Halt::TooLarge.into() => Err(error.blame(&F)),
            outcome => Ok(outcome.is_ok()),
        }
    }
}
