//! The rule sets, and a designer's changes to them.

use super::keys;
use crate::{
    build::{Inputs, Key, key},
    number::{self, Num},
    text::{Phrase, facts},
};
use std::sync::LazyLock;

pub const DEFAULT: &str = "d3_inferno";

/// In the order of the columns of `rules.csv`.
pub const PARAMETERS: [&str; 7] = ["gain", "decay", "cap", "minimum", "slow_cut", "rungs", "reset"];

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    /// A meter that fills while the target is under control.
    Meter,
    /// A meter that fills all at once as a cast lands, and has no top.
    Lump,
    Ladder,
    None,
}

pub struct RuleSet {
    pub id: &'static str,
    pub name: Phrase,
    pub family: Family,
    values: [Vec<Num>; 7],
}

pub static SETS: LazyLock<Vec<RuleSet>> = LazyLock::new(|| {
    let numbers = |cell: &str| cell.split(' ').flat_map(number::read).map(|reading| reading.face).collect();
    let set = |[id, en, ko, family, values @ ..]: [&'static str; 11]| {
        let family = match family {
            "meter" => Family::Meter,
            "lump" => Family::Lump,
            "ladder" => Family::Ladder,
            _ => Family::None,
        };
        RuleSet { id, name: Phrase { en, ko }, family, values: values.map(numbers) }
    };
    facts::rows(include_str!("rules.csv")).map(set).collect()
});

pub fn find(id: &str) -> &'static RuleSet {
    SETS.iter().find(|set| set.id == id).unwrap_or_else(|| find(DEFAULT))
}

impl RuleSet {
    /// A parameter as its key would give it; empty if this set has no use for it.
    pub fn own(&self, key: &str) -> &[Num] {
        PARAMETERS.iter().position(|known| *known == key).map_or(&[], |at| &self.values[at])
    }
}

/// The parameters in force, as shares and seconds.
pub struct Parameters {
    pub set: &'static RuleSet,
    pub gain: Num,
    pub decay: Num,
    pub cap: Num,
    pub minimum: Num,
    pub slow_cut: Num,
    pub rungs: Vec<Num>,
    pub reset: Num,
}

impl Parameters {
    pub fn new(inputs: &Inputs) -> Self {
        let set = find(inputs.text(keys::RULES));
        let value = |key: Key<key::Number>| {
            set.own(&key).first().map_or(Num::ZERO, |own| inputs.number(key).unwrap_or(own.clone()))
        };
        let share = |key| value(key) / Num::HUNDRED;
        let rungs = match (inputs.list(keys::RUNGS), set.own("rungs")) {
            ([], own) | (_, own @ []) => own,
            (given, _) => given,
        };
        Self {
            set,
            gain: share(keys::GAIN),
            decay: share(keys::DECAY),
            cap: share(keys::CAP),
            minimum: value(keys::MINIMUM),
            slow_cut: share(keys::SLOW_CUT),
            rungs: rungs.iter().map(|rung| rung / Num::HUNDRED).collect(),
            reset: value(keys::RESET),
        }
    }
}
