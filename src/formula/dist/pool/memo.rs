//! The latest pools of a formula. A report asks for the same pool under every rounding mode, and a
//! table asks for it in every row.

use super::PoolRule;
use crate::{
    formula::{
        Precision,
        dist::{Arithmetic, Distribution, Evaluated, Stop},
    },
    work,
};
use std::{cell::RefCell, collections::VecDeque};

const MAX_ENTRIES: usize = 16;
/// Over all the entries.
const MAX_REMEMBERED: usize = 300_000;

#[derive(Default)]
pub struct PoolMemo(RefCell<VecDeque<Entry>>);

struct Entry {
    rule: PoolRule,
    roll: Distribution,
    precision: Precision,
    /// `None` if it was too large.
    result: Option<Distribution>,
    /// In rough nanoseconds: what it took, or else the budget that wasn't enough.
    cost: u64,
}

impl PoolMemo {
    /// Takes the pool's cost from `budget` even if it is remembered, so that what is refused depends on
    /// the build alone.
    pub fn pool(
        &self,
        rule: &PoolRule,
        roll: &Distribution,
        precision: Precision,
        budget: &mut u64,
    ) -> Evaluated {
        let is_it = |entry: &&Entry| {
            entry.precision == precision && same_rule(&entry.rule, rule) && same(&entry.roll, roll)
        };
        if let Some(entry) = self.0.borrow().iter().find(is_it) {
            if let Some(result) = &entry.result {
                *budget = budget.checked_sub(entry.cost).ok_or(Stop::Wide)?;
                return Ok(result.clone());
            }
            if *budget <= entry.cost {
                return Err(Stop::Wide);
            }
        }
        let mut arithmetic = Arithmetic::new(precision, *budget);
        let result = match arithmetic.pool(rule, roll) {
            Err(Stop::Wide) => None,
            result => Some(result?),
        };
        // Work that has been told to stop may have cut corners.
        work::spend(0)?;
        let cost = *budget - result.as_ref().map_or(0, |_| arithmetic.budget.left() as u64);
        let mut entries = self.0.borrow_mut();
        entries.push_front(Entry {
            rule: rule.clone(),
            roll: roll.clone(),
            precision,
            result: result.clone(),
            cost,
        });
        let size = |entry: &Entry| entry.roll.len() + entry.result.as_ref().map_or(0, Distribution::len);
        while entries.len() > MAX_ENTRIES || entries.iter().map(size).sum::<usize>() > MAX_REMEMBERED {
            entries.pop_back();
        }
        let result = result.ok_or(Stop::Wide)?;
        *budget -= cost;
        Ok(result)
    }
}

fn same_rule(a: &PoolRule, b: &PoolRule) -> bool {
    match (a, b) {
        (PoolRule::Repeat(a), PoolRule::Repeat(b)) => same(a, b),
        (PoolRule::Keep(a), PoolRule::Keep(b)) => a == b,
        (PoolRule::Reroll(a), PoolRule::Reroll(b)) => a == b,
        (PoolRule::Explode(a), PoolRule::Explode(b)) => a == b,
        _ => false,
    }
}

fn same(a: &Distribution, b: &Distribution) -> bool {
    let same_values = || match a.lattice().zip(b.lattice()) {
        Some((a, b)) => a.unit == b.unit && a.numers == b.numers,
        None => (0..a.len()).all(|at| a.get(at) == b.get(at)),
    };
    a.len() == b.len() && a.weights() == b.weights() && same_values()
}
