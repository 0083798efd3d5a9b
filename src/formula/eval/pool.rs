//! A pool's node: its parameters, its limits, and its distribution once its captures are fixed.

use super::{DepthRange, Evaluator, Halt, Known, RollMode};
use crate::{
    error::{Error, Result},
    formula::{
        Precision,
        dist::{Distribution, Evaluated, Keep, MAX_PAIRS, PoolRule, Stop, Values, Weights},
        scalar::{compare, to_num},
        syntax::{Pool, mistake},
    },
    number::{Num, Value},
    t,
    work::{self, Budget},
};

/// A pool of up to this many rolls is rolled die by die, where the dice fall one way.
pub(super) const MAX_WRITTEN_OUT: u64 = 30;
/// A repeat of up to this many rolls may become a blur, if its sums are too many to list.
pub(super) const MAX_BLURRED: u64 = 1000;
const MAX_COUNT: i64 = 1_000_000_000;

impl Evaluator<'_> {
    pub(super) fn pool(
        &mut self,
        at: usize,
        pool: Pool,
        depths: &mut DepthRange,
    ) -> std::result::Result<Distribution, Halt> {
        work::engine_only()?;
        let args = &self.bound.formula.tree.nodes[at].args;
        let params: Vec<_> = args[1..=pool.params()]
            .iter()
            .map(|&param| self.arg(param, depths))
            .collect::<std::result::Result<_, _>>()?;
        let rule = rule_of(pool, &params)?;
        if rolls_of(&rule) == Some(0) {
            return Ok(Distribution::One(0.into()));
        }
        if !self.mode.is_open() {
            return Ok(Distribution::One(self.draw_pool(at, &rule)?));
        }
        let roll = match self.arg(args[0], depths) {
            // Under a lower limit on outcomes, being too wide says nothing of the pool's size.
            Err(Halt::Stop(stop)) if self.arithmetic.max_outcomes == MAX_PAIRS => {
                return Err(refuse_if_large(&rule, stop).into());
            }
            roll => roll?,
        };
        let result = self.pool_of(at, &rule, &roll)?;
        Ok(self.pinned_pool(at, result))
    }

    fn pool_of(&mut self, at: usize, rule: &PoolRule, roll: &Distribution) -> Evaluated {
        if let PoolRule::Explode(None) = rule {
            self.arithmetic.truncated = true;
            if let Some(factor) = self.probe.filter(|_| roll.len() > 1) {
                let ends =
                    [roll.get(0), (to_num(&roll.last()) * Num::from(factor) + to_num(&roll.get(0))).into()];
                let parts = ends.map(Distribution::One);
                return self.arithmetic.mix(&Weights::uniform(2), &parts);
            }
        }
        let precision = rule.precision(roll, self.precision_at(at));
        if precision != Precision::Exact {
            self.pool_budget = self.pool_budget.min(self.engine_pool_budget);
        }
        let left = self.arithmetic.budget.left();
        let result = self.bound.formula.pools.pool(rule, roll, precision, &mut self.pool_budget);
        // A pool may be remembered or not, so it is paid for from its own budget alone.
        self.arithmetic.budget = Budget::new(left);
        let result =
            result.map_err(|stop| if self.is_hurried { stop } else { refuse_if_large(rule, stop) })?;
        self.arithmetic.charge(result.len() as u64, 0)?;
        Ok(result)
    }

    pub(super) fn precision_at(&self, at: usize) -> Precision {
        if self.bound.formula.tree.nodes[at].shielded { Precision::Exact } else { self.rules.precision }
    }

    /// What is left of a pool's whole values within its pin, if it has one.
    fn pinned_pool(&mut self, at: usize, result: Distribution) -> Distribution {
        if !matches!(&self.mode, RollMode::Open(pins) if pins.iter().any(|pin| pin.node == at))
            || !result.lattice().is_some_and(|lattice| lattice.unit.is_whole())
        {
            return result;
        }
        let Some((low, high)) = self.pinned(at, &to_num(&result.get(0)), &to_num(&result.last())) else {
            return result;
        };
        let first = result.count_below(&low.into());
        let end = result.count_below(&(high + Num::ONE).into()).max(first + 1);
        // A pin only asks what can happen, so even chances will do.
        let values = Values::new((first..end).map(|place| result.get(place)).collect());
        Distribution::collect(values, Weights::uniform(end - first).into())
    }

    /// A pool's distribution with open dice, given the result of each of its captures.
    pub(super) fn pool_given(&mut self, at: usize, rule: &PoolRule, captures: &[Evaluated]) -> Evaluated {
        let args = &self.bound.formula.tree.nodes[at].args;
        for (&capture, outcome) in args[args.len() - captures.len()..].iter().zip(captures) {
            self.tie_values[capture] =
                Some(Known { outcome: outcome.clone(), depths: DepthRange::NONE, world: 0 });
        }
        let roll = self.evaluate(args[0]).map_err(|stop| refuse_if_large(rule, stop))?;
        self.pool_of(at, rule, &roll)
    }
}

/// All but a repeat's count have one value.
fn rule_of(pool: Pool, params: &[Distribution]) -> Result<PoolRule> {
    let count = |position: usize| count_of(&params[position].get(0));
    Ok(match pool {
        Pool::Repeat => {
            (0..params[0].len()).try_for_each(|at| count_of(&params[0].get(at)).map(drop))?;
            PoolRule::Repeat(params[0].clone())
        }
        Pool::Highest | Pool::Lowest => {
            PoolRule::Keep(Keep { highest: pool == Pool::Highest, kept: count(0)?, count: count(1)? })
        }
        Pool::Reroll => PoolRule::Reroll(params[0].get(0)),
        Pool::Explode => PoolRule::Explode(Some(count(0)?)),
        Pool::ExplodeForever => PoolRule::Explode(None),
    })
}

fn count_of(value: &Value) -> Result<u64> {
    let count = to_num(value);
    if !count.is_whole() {
        Err(mistake(t!(
            "A number of rolls must be whole, not {0}. Put floor(…) around it.",
            "굴리는 횟수는 정수여야 하는데 {0}입니다. floor(…)로 감싸 주세요.",
            value
        )))
    } else if count.is_negative() {
        Err(mistake(t!(
            "A number of rolls must be 0 or more, not {0}. Put max(0, …) around it.",
            "굴리는 횟수는 0 이상이어야 하는데 {0}입니다. max(0, …)로 감싸 주세요.",
            value
        )))
    } else if compare(value, &MAX_COUNT.into()).is_gt() {
        Err(too_large())
    } else {
        Ok(count.to_f64() as u64)
    }
}

/// The most rolls that a repeat or a keep makes.
pub(super) fn rolls_of(rule: &PoolRule) -> Option<u64> {
    match rule {
        PoolRule::Repeat(counts) => Some(counts.last().to_f64() as u64),
        PoolRule::Keep(keep) => Some(keep.count),
        PoolRule::Reroll(_) | PoolRule::Explode(_) => None,
    }
}

/// Only a reroll and a repeat that isn't too long are left to be bounded or estimated.
fn refuse_if_large(rule: &PoolRule, stop: Stop) -> Stop {
    match (rule, stop) {
        (PoolRule::Reroll(_), stop) => stop,
        (PoolRule::Repeat(_), stop) if rolls_of(rule) <= Some(MAX_WRITTEN_OUT) => stop,
        (PoolRule::Repeat(Distribution::One(_)), stop) if rolls_of(rule) <= Some(MAX_BLURRED) => stop,
        (_, Stop::Wide) => too_large().into(),
        (_, stop) => stop,
    }
}

fn too_large() -> Error {
    Error::limit(t!(
        "This pool is too large to work out. Use fewer rolls, or a roll with fewer values.",
        "굴림이 너무 많아 계산할 수 없습니다. 굴리는 횟수나 나올 수 있는 값의 가짓수를 줄여 주세요."
    ))
}
