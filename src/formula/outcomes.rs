//! Every value that an expression can have, and a hit over all such values of an input.

use super::{
    BoundFormula, Hit, Rules,
    dist::{Distribution, Outcomes, Stop, Weights},
    eval::{Evaluator, RollMode},
    scalar::to_num,
};
use crate::{
    error::{Error, Result},
    number::Num,
    t,
};

/// Rough nanoseconds of work, and the most values.
const LISTING_BUDGET: u64 = 500_000_000;
const MAX_OUTCOMES: usize = 1_000_000;

impl BoundFormula {
    /// Each unrounded value of the last line, in rising order, with its chance.
    pub fn outcomes(&self) -> Result<Vec<(Num, f64)>> {
        match Evaluator::new(self, &Rules::PLAIN, RollMode::OPEN, LISTING_BUDGET).result() {
            Ok(all) if all.len() <= MAX_OUTCOMES => {
                let values = (0..all.len()).map(|at| to_num(&all.get(at)));
                Ok(values.zip(all.weights().chances().iter().copied()).collect())
            }
            Ok(_) | Err(Stop::Wide) => Err(Error::limit(t!(
                "This can come to over {0} different amounts. Use a narrower roll.",
                "나올 수 있는 값이 {0}가지를 넘습니다. 굴림의 범위를 줄여 주세요.",
                MAX_OUTCOMES
            ))),
            Err(stop) => Err(self.explain(stop, &Rules::PLAIN)),
        }
    }
}

impl Hit {
    /// One of several hits, each with its chance. `None` unless all of their outcomes are listed.
    pub fn mix(parts: Vec<(Self, f64)>) -> Option<Self> {
        let weights = Weights::Float(parts.iter().map(|(_, chance)| *chance).collect());
        let mixed = |outcomes: fn(&Self) -> &Outcomes| {
            let listed = |(hit, _): &(Self, f64)| match outcomes(hit) {
                Outcomes::Listed(listed) if hit.samples.is_none() => Some(listed.clone()),
                _ => None,
            };
            Some(Outcomes::Listed(Distribution::mix(
                &weights,
                &parts.iter().map(listed).collect::<Option<Vec<_>>>()?,
            )))
        };
        let (damage, raw) = (mixed(|hit| &hit.damage)?, mixed(|hit| &hit.raw)?);
        Some(Self { damage, raw, ..parts.into_iter().next_back()?.0 })
    }
}
