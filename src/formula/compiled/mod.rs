//! Formulas compiled for machine integers, where one is evaluated for many values of a few inputs.
//!
//! `lower` turns a formula into a [`Graph`], and a [`Routine`] runs a part of that. [`Compiled`] is both
//! steps for a plain hit. A fight builds its own routines.

mod graph;
mod linearity;
mod lower;
mod nested;
mod number;
mod random;
mod routine;
mod spread;
mod usage;

pub use graph::{Graph, NodeId};
pub use lower::Lowered;
pub use number::Scalar;
pub use random::RollTable;
pub use routine::{Routine, Uniforms};
pub use spread::Split;
pub use usage::Usage;

use super::{BoundFormula, Formula, Rules};
use crate::{
    error::{Error, Result},
    number::Num,
    t,
};
use std::rc::Rc;

/// Why a routine, or a method built on one, stopped.
#[derive(Clone, Debug)]
pub enum Halt {
    Fault(Error),
    /// There are too many outcomes to go through.
    TooLarge,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Fault(error) => error,
            Halt::TooLarge => Self::limit(t!(
                "This has too many outcomes to go through. Use fewer or narrower rolls.",
                "경우의 수가 너무 많습니다. 굴림의 수나 범위를 줄여 주세요."
            )),
        }
    }
}

/// One hit's damage, for any values of some of its inputs.
pub struct Compiled(Routine);

impl Compiled {
    /// `fixed` has an entry for each input. Those that are `None` are given to [`Self::for_each`].
    pub fn new(formula: &Rc<Formula>, rules: &Rules, fixed: &[Option<Num>]) -> Self {
        let mut graph = Graph::default();
        let variables: Vec<_> = fixed.iter().map(|value| value.is_none().then(|| graph.variable())).collect();
        let values = fixed.iter().map(|value| value.clone().unwrap_or_default()).collect();
        let left = graph.constant(0);
        let lowered =
            graph.lower(&BoundFormula { formula: formula.clone(), values }, rules, &variables, left);
        let given: Vec<NodeId> = variables.into_iter().flatten().collect();
        Self(Routine::new(&graph, &[lowered.damage], &given))
    }

    /// Visits each damage with its chance, in no order. The same damage may come several times.
    pub fn for_each(&mut self, values: &[Scalar], mut visit: impl FnMut(&Scalar, f64)) -> Result<()> {
        self.0.prepare(values);
        Ok(self.0.run(None, |outputs, chance| match outputs[0].fault() {
            Some(error) => Err(error.clone().into()),
            None => {
                visit(&outputs[0], chance);
                Ok(())
            }
        })?)
    }
}
