//! The first hit of a formula that reads a health which is rolled.

use super::{Attack, Health, Supplied, Terms, attack::Binding};
use crate::{
    error::Result,
    formula::{BoundFormula, Hit},
    work,
};

/// The most outcomes to put together. Past that, the first hit is on the middle amount of health.
const MAX_OUTCOMES: u64 = 2_000_000;

impl Attack<'_> {
    /// The health that rolls, if the formula reads it, and the positions of the inputs that do.
    pub(super) fn rolled_inputs<'t>(&self, terms: &'t Terms) -> Option<(&'t Health, Vec<usize>)> {
        let sides = [
            (&terms.hp, [Supplied::HpLeft, Supplied::HpFull]),
            (&terms.own, [Supplied::OwnLeft, Supplied::OwnFull]),
        ];
        sides.into_iter().find_map(|(health, names)| {
            let health = health.as_ref().filter(|health| health.fixed().is_none())?;
            let reads = |at: &usize| {
                !self.formula.inputs()[*at].only_after
                    && names.iter().any(|&name| self.bindings[*at] == Binding::Supplied(name))
            };
            let inputs: Vec<usize> = (0..self.bindings.len()).filter(reads).collect();
            (!inputs.is_empty()).then_some((health, inputs))
        })
    }

    /// `bound` has the middle amount of any health that rolls.
    pub(super) fn first_hit(&self, bound: &BoundFormula, terms: &Terms) -> Result<Hit> {
        let middle = bound.hit(&self.rules)?;
        let is_small = |health: &Health| {
            middle.outcomes().saturating_add(20).saturating_mul(health.outcomes().len() as u64)
                <= MAX_OUTCOMES
        };
        let Some((health, inputs)) = self.rolled_inputs(terms).filter(|(health, _)| is_small(health)) else {
            return Ok(middle);
        };
        work::engine_only()?;
        let (mut each, mut hits) = (bound.clone(), Vec::new());
        for (amount, chance) in health.outcomes() {
            inputs.iter().for_each(|&at| each.values[at] = amount.clone());
            hits.push((each.hit(&self.rules)?, *chance));
        }
        Ok(Hit::mix(hits).unwrap_or(middle))
    }
}
