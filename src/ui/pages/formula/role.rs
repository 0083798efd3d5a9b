//! What a formula key is for, which decides the names that it can read.

use crate::{
    fight::{Side, Supplied, keys::AFTER},
    formula::{Input, inputs_of, inputs_of_after},
    text::Phrase,
    ui::context::CalculatorContext,
};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Role {
    pub cx: CalculatorContext,
    pub key: &'static str,
    pub text: Memo<Arc<str>>,
    /// For the lines after a hit, the text of the hit's formula.
    pub follows: Option<Memo<Arc<str>>>,
    side: Side,
}

impl Role {
    pub fn of(cx: CalculatorContext, key: &'static str) -> Self {
        let side = Side::of_key(key).unwrap_or(Side::You);
        let follows = (key == side.after_key().name()).then(|| cx.follow(side.formula_key().name()));
        Self { cx, key, text: cx.follow(key), follows, side }
    }

    pub fn inputs(self, text: &str) -> Vec<Input> {
        match self.follows {
            Some(formula) => inputs_of_after(&formula.get(), text),
            None => inputs_of(text),
        }
    }

    /// Whether it reads the column of hit points, which a player may take for the health that is left.
    pub fn reads_full_health(self) -> bool {
        let text = self.text.get();
        if self.fight_names().is_empty() || text.len() > super::MAX_READ {
            return false;
        }
        let inputs = self.inputs(&text);
        let reads = |name: &str| inputs.iter().any(|input| input.name.eq_ignore_ascii_case(name));
        reads("target.Hp") && !reads(self.targets_health_left())
    }

    pub fn targets_health_left(self) -> &'static str {
        if self.side == Side::Mob { Supplied::OwnLeft } else { Supplied::HpLeft }.name()
    }

    /// The names that the fight supplies, each with whose it is. Not every calculator has a fight.
    pub fn fight_names(self) -> Vec<(&'static str, Phrase)> {
        if self.cx.field(&AFTER).is_none() {
            return Vec::new();
        }
        let is_known = |name: &Supplied| self.follows.is_some() || *name != Supplied::HitDamage;
        Supplied::ALL
            .into_iter()
            .filter(is_known)
            .map(|name| (name.name(), name.meaning(self.side)))
            .collect()
    }
}
