//! Where a fight stands between two events.

use crate::{fight::Side, formula::compiled::Scalar};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// These keep the order of insertion, so sums come out the same on every machine.
pub type Map<K, V> = IndexMap<K, V, FxBuildHasher>;
pub type Set<K> = IndexSet<K, FxBuildHasher>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A hit by this side.
    Hit(Side),
    /// To the solver, a hit on you that deals nothing and then heals.
    Regen,
}

impl Event {
    pub fn defender(self) -> Side {
        if self == Self::Hit(Side::You) { Side::Mob } else { Side::You }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Win,
    Lose,
    Draw,
}

/// The values of a bout's slots, or those that a hit hands to the lines after it.
pub type Values = Rc<[Scalar]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub health: [Scalar; 2],
    pub memory: Values,
    pub ending: Option<Ending>,
}

/// Fights that have just ended in one way.
pub struct Ended {
    pub ending: Ending,
    pub health: [f64; 2],
    pub chance: f64,
}

/// What one event did to all the fights that were going on.
#[derive(Default)]
pub struct Struck {
    pub ended: Vec<Ended>,
    /// The sum of chance × damage.
    pub dealt: f64,
}
