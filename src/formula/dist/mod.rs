//! Distributions of numbers, and arithmetic on independent ones.

mod batches;
mod lattice;
mod moments;
mod ops;
mod order;
mod outcomes;
mod pool;
mod values;
mod weights;
mod wide;

pub use batches::Batches;
pub use ops::{Arithmetic, MAX_PAIRS, SHORT_LIST};
pub use outcomes::Outcomes;
pub use pool::{Keep, PoolMemo, PoolRule, transform_product};
pub use values::{Lattice, Values, rank_numers};
pub use weights::{CERTAIN, Weights};
pub use wide::{Effort, Mixture, WideArithmetic};

use super::scalar::is_zero;
use crate::{
    error::Error,
    number::{Num, Value},
};
use std::{borrow::Cow, rc::Rc};

/// Why there is no distribution.
#[derive(Clone, Debug)]
pub enum Stop {
    /// An error, and once it is known, the node at fault.
    Fault(Error, Option<usize>),
    /// Too many outcomes to go through.
    Wide,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Fault(error, None)
    }
}

pub type Evaluated<T = Distribution> = Result<T, Stop>;

#[derive(Clone, Debug)]
pub enum Distribution {
    One(Value),
    Many(Rc<Dist>),
}

/// Two or more values, rising, each of them possible.
#[derive(Debug)]
pub struct Dist {
    pub values: Values,
    pub weights: Rc<Weights>,
    /// The exact mean, where algebra gives it though the weights are no longer exact.
    mean: Option<Num>,
}

impl Distribution {
    /// From values in any order, which may repeat.
    pub fn collect(mut values: Values, weights: Rc<Weights>) -> Self {
        if matches!(&values, Values::Lattice(lattice) if lattice.numers.is_sorted_by(|a, b| a < b)) {
            return Self::sorted(values, weights);
        }
        let slots = values.rank();
        let weights = weights.gather(&slots, values.len());
        Self::sorted(values, weights.into())
    }

    fn sorted(values: Values, weights: Rc<Weights>) -> Self {
        if values.len() == 1 {
            Self::One(values.get(0))
        } else {
            Self::Many(Dist { values, weights, mean: None }.into())
        }
    }

    /// One of the parts, each as likely as its weight.
    pub fn mix(weights: &Weights, parts: &[Self]) -> Self {
        if let [only] = parts {
            return only.clone();
        }
        let (values, weights) = Self::join(weights, parts);
        Self::collect(values, weights.into())
    }

    /// The outcomes of all the parts, end to end.
    pub fn join(weights: &Weights, parts: &[Self]) -> (Values, Weights) {
        let inner: Vec<_> = parts.iter().map(Self::weights).collect();
        (Self::join_values(parts), weights.nest(&inner))
    }

    fn join_values(parts: &[Self]) -> Values {
        let loose =
            || Values::new(parts.iter().flat_map(|part| (0..part.len()).map(|at| part.get(at))).collect());
        let has_runs = parts.iter().any(|part| part.len() > 2);
        has_runs.then(|| lattice::join(parts)).flatten().map_or_else(loose, Values::Lattice)
    }

    pub fn len(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Many(dist) => dist.values.len(),
        }
    }

    pub fn get(&self, at: usize) -> Value {
        match self {
            Self::One(value) => value.clone(),
            Self::Many(dist) => dist.values.get(at),
        }
    }

    pub fn last(&self) -> Value {
        self.get(self.len() - 1)
    }

    pub fn floats(&self) -> Vec<f64> {
        match self {
            Self::One(value) => vec![value.to_f64()],
            Self::Many(dist) => dist.values.floats(),
        }
    }

    pub fn weights(&self) -> &Weights {
        match self {
            Self::One(_) => &CERTAIN,
            Self::Many(dist) => &dist.weights,
        }
    }

    pub fn lattice(&self) -> Option<Cow<'_, Lattice>> {
        match self {
            Self::One(value) => value.exact().map(|exact| Cow::Owned(Lattice::single(exact))),
            Self::Many(dist) => match &dist.values {
                Values::Lattice(lattice) => Some(Cow::Borrowed(lattice)),
                Values::Loose(_) => None,
            },
        }
    }

    pub fn count_below(&self, bound: &Value) -> usize {
        match self {
            Self::One(value) => super::scalar::compare(value, bound).is_lt().into(),
            Self::Many(dist) => dist.values.count_below(bound),
        }
    }

    /// The place of the outcome 0, if it is one.
    pub fn zero(&self) -> Option<usize> {
        Some(self.count_below(&0.into())).filter(|&at| at < self.len() && is_zero(&self.get(at)))
    }

    fn with_mean(mut self, mean: &dyn Fn() -> Option<Num>) -> Self {
        if let Self::Many(dist) = &mut self
            && let Some(dist) = Rc::get_mut(dist).filter(|dist| matches!(*dist.weights, Weights::Float(_)))
        {
            dist.mean = mean().and_then(|mean| mean.bounded().ok());
        }
        self
    }
}
