//! The operations that have more than one outcome.

use super::{Halt, Scalar, nested::Nested};
use crate::{
    error::Error,
    formula::{dist::Distribution, located::mistake},
    t,
};
use std::{cell::OnceCell, rc::Rc};

#[derive(Clone)]
pub(super) enum Random {
    /// Of its bounds. The general evaluator words what is wrong with bad ones.
    Roll(Rc<Nested>),
    Chance,
    /// Of some weights: the position of one of them.
    Choose,
    /// A part of the formula that reads no variable.
    Table(Rc<RollTable>),
    Nested(Rc<Nested>),
}

/// Values in rising order, each with its chance.
pub struct RollTable {
    pub outcomes: Vec<(Scalar, f64)>,
    pub mean: f64,
    cumulative: OnceCell<Vec<f64>>,
}

impl RollTable {
    pub fn new(outcomes: Vec<(Scalar, f64)>) -> Rc<Self> {
        let mean = outcomes.iter().map(|(value, chance)| value.to_f64() * chance).sum();
        Rc::new(Self { outcomes, mean, cumulative: OnceCell::new() })
    }

    pub(super) fn of(all: &Distribution) -> Rc<Self> {
        let values = (0..all.len()).map(|at| all.get(at).into());
        Self::new(values.zip(all.weights().chances().iter().copied()).collect())
    }

    pub(super) fn certain(value: Scalar) -> Rc<Self> {
        Self::new(vec![(value, 1.0)])
    }

    /// The value that a number from 0 up to 1 picks.
    pub fn pick(&self, uniform: f64) -> &Scalar {
        let running = |sum: &mut f64, (_, chance): &(Scalar, f64)| {
            *sum += chance;
            Some(*sum)
        };
        let cumulative = self.cumulative.get_or_init(|| self.outcomes.iter().scan(0.0, running).collect());
        &self.outcomes[cumulative.partition_point(|&sum| sum <= uniform).min(cumulative.len() - 1)].0
    }
}

/// The outcomes of one operation, once its arguments are known.
pub(super) enum Choices {
    One(Scalar),
    /// The chances of 0 and of 1.
    Coin([f64; 2]),
    Even {
        low: i64,
        count: u64,
    },
    Listed(Rc<RollTable>),
}

impl Random {
    /// `fault` points an error at the operation.
    pub fn choices(&self, args: &[Scalar], fault: &dyn Fn(Error) -> Scalar) -> Result<Choices, Halt> {
        if let Some(bad) = args.iter().find(|arg| arg.fault().is_some()) {
            return Ok(Choices::One(bad.clone()));
        }
        Ok(match self {
            Self::Table(table) => Choices::Listed(table.clone()),
            Self::Nested(nested) => Choices::Listed(nested.table(args)?),
            Self::Roll(in_full) => match args[0].to_i64().zip(args[1].to_i64()) {
                Some((low, high)) if low <= high => Choices::Even { low, count: high.abs_diff(low) + 1 },
                _ => Choices::Listed(in_full.table(args)?),
            },
            Self::Chance if args[0].compare(&Scalar::ZERO).is_le() => Choices::One(Scalar::ZERO),
            Self::Chance if args[0].compare(&Scalar::ONE).is_ge() => Choices::One(Scalar::ONE),
            Self::Chance => Choices::Coin(match args[0] {
                Scalar::Ratio(numer, denom) => [denom - numer, numer].map(|part| part as f64 / denom as f64),
                ref other => [1.0 - other.to_f64(), other.to_f64()],
            }),
            Self::Choose => choose(args).map_or_else(|error| Choices::One(fault(error)), Choices::Listed),
        })
    }
}

fn choose(weights: &[Scalar]) -> Result<Rc<RollTable>, Error> {
    let total: f64 = weights.iter().map(Scalar::to_f64).sum();
    if total <= 0.0 || weights.iter().any(|weight| weight.to_f64() < 0.0) {
        return Err(mistake(t!(
            "The weights of a pick must be 0 or more, and one of them above 0.",
            "pick의 가중치는 0 이상이어야 하고, 하나는 0보다 커야 합니다."
        )));
    }
    let possible = (0..).zip(weights).filter(|(_, weight)| !weight.is_zero());
    Ok(RollTable::new(possible.map(|(at, weight): (i64, _)| (at.into(), weight.to_f64() / total)).collect()))
}

impl Choices {
    pub fn count(&self) -> u64 {
        match self {
            Self::One(_) => 1,
            Self::Coin(_) => 2,
            Self::Even { count, .. } => *count,
            Self::Listed(table) => table.outcomes.len() as u64,
        }
    }

    #[inline]
    pub fn get(&self, at: u64) -> (Scalar, f64) {
        match self {
            Self::One(value) => (value.clone(), 1.0),
            Self::Coin(chances) => ((at as i64).into(), chances[at as usize]),
            Self::Even { low, count } => (low.wrapping_add_unsigned(at).into(), 1.0 / *count as f64),
            Self::Listed(table) => table.outcomes[at as usize].clone(),
        }
    }

    pub fn pick(&self, uniform: f64) -> Scalar {
        match self {
            Self::Listed(table) => table.pick(uniform).clone(),
            Self::Coin([no, _]) => i64::from(uniform >= *no).into(),
            _ => self.get(((uniform * self.count() as f64) as u64).min(self.count() - 1)).0,
        }
    }
}
