//! The two sides of a fight, and the keys that hold each one's texts.

use super::keys;
use crate::build::{Key, key};

/// A pair of anything, such as the two healths, is indexed by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    You,
    Mob,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::You, Self::Mob];

    /// The side whose formula, or whose lines after the hit, a key holds.
    pub fn of_key(key: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| *side.formula_key() == *key || *side.after_key() == *key)
    }

    pub fn formula_key(self) -> Key<key::Text> {
        if self == Self::You { keys::F } else { keys::MOB_F }
    }

    pub fn after_key(self) -> Key<key::Text> {
        if self == Self::You { keys::AFTER } else { keys::MOB_AFTER }
    }

    pub fn other(self) -> Self {
        if self == Self::You { Self::Mob } else { Self::You }
    }

    /// A pair that has `own` for this side.
    pub fn pair<T>(self, own: T, other: T) -> [T; 2] {
        if self == Self::You { [own, other] } else { [other, own] }
    }
}
