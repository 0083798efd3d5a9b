//! A fight's texts, read from a build. The stat sheet builds on this too.

use super::{Amount, Expression, Fight, Side, Source, Supplied, Terms, expression::bind, keys, missing};
use crate::{
    build::{Given, Inputs, Key, key},
    error::{Code, Error, Result},
    formula::{self, Formula, Input, Precision, Rules, Stage, assigned_in},
    number::Num,
    report::Stat,
    t,
    text::Text,
};
use std::{collections::HashMap, rc::Rc};

/// All that is the same for every target, so that it is read once for a whole table.
pub struct Attack<'a> {
    pub inputs: &'a Inputs,
    /// Whose attack it is.
    pub side: Side,
    pub formula: Rc<Formula>,
    pub rules: Rules,
    /// The target's own attack. That has no reply, and no expressions, of its own.
    pub reply: Option<Box<Attack<'a>>>,
    expressions: Vec<Expression<'a>>,
    /// The names that its lines after the hit assign.
    pub(super) assigned: Vec<String>,
    /// One for each of the formula's inputs.
    pub(super) bindings: Vec<Binding>,
}

/// Where an input's value comes from, if the source has none for it.
#[derive(Clone, PartialEq)]
pub(super) enum Binding {
    Typed(Num),
    Supplied(Supplied),
    /// Memory with no value of its own, which starts at 0.
    Memory,
    Missing,
}

impl<'a> Attack<'a> {
    /// Your attack, with the target's as its reply if the build has one.
    pub fn read(inputs: &'a Inputs) -> Result<Self> {
        let mut attack = Self::one_side(inputs, Side::You)?;
        if !inputs.text(keys::MOB_F).trim().is_empty() {
            attack.reply = Some(Box::new(Self::one_side(inputs, Side::Mob)?));
        }
        attack.expressions = Expression::all(inputs)?;
        Ok(attack)
    }

    fn one_side(inputs: &'a Inputs, side: Side) -> Result<Self> {
        let (key, after_key) = (side.formula_key(), side.after_key());
        let typed: HashMap<&str, &Num> = typed_inputs(inputs).collect();
        let supplied = Supplied::ALL.map(Supplied::name).into_iter().filter(|name| !typed.contains_key(name));
        let formula = Formula::read(&formula::Source {
            text: inputs.text(key).into(),
            after: inputs.text(after_key).into(),
            after_key: after_key.name(),
            unrounded: supplied.map(String::from).collect(),
            ..Default::default()
        })
        .map_err(|error| error.blame(&key))?;
        let memory = Side::BOTH.map(|side| assigned_in(inputs.text(side.after_key())));
        let binding = |input: &Input| match (typed.get(&*input.name), Supplied::find(&input.name)) {
            (Some(&number), _) => Binding::Typed(number.clone()),
            (None, Some(supplied)) => Binding::Supplied(supplied),
            _ if memory.iter().any(|names| names.contains(&input.name)) => Binding::Memory,
            _ => Binding::Missing,
        };
        Ok(Self {
            inputs,
            side,
            bindings: formula.inputs().iter().map(binding).collect(),
            formula,
            rules: read_rules(inputs),
            reply: None,
            expressions: Vec::new(),
            assigned: memory[side as usize].clone(),
        })
    }

    /// The key that holds its formula.
    pub fn key(&self) -> Key<key::Text> {
        self.side.formula_key()
    }

    /// Each name that any of the fight's texts or expressions reads, as often as there are such texts.
    pub fn names(&self) -> impl Iterator<Item = &Input> {
        let formulas = self.sides().flat_map(|side| side.formula.inputs());
        formulas.chain(self.expressions.iter().flat_map(Expression::names))
    }

    /// This attack, and then its reply.
    pub(super) fn sides(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.reply.as_deref())
    }

    pub(super) fn expression(&self, key: Key<key::Number>) -> Option<&Expression<'a>> {
        self.expressions.iter().find(|expression| expression.field.key == *key)
    }

    /// What a name is to the fight, unless the build gives it a value of its own.
    pub(super) fn supplied(&self, name: &str) -> Option<Supplied> {
        Supplied::find(name).filter(|_| self.inputs.get(&format!("x.{name}")).is_none())
    }

    /// Whether one hit can differ from the next, or the lines after it change the target's health.
    pub(super) fn reads_state(&self) -> bool {
        let varies = |(input, binding): (&Input, &Binding)| {
            !input.only_after
                && (matches!(binding, Binding::Supplied(Supplied::HpLeft | Supplied::HitNumber))
                    || self.assigned.contains(&input.name))
        };
        self.assigned.iter().any(|name| name == Supplied::HpLeft.name())
            || self.formula.inputs().iter().zip(&self.bindings).any(varies)
    }

    /// Whether a figure provably moves one way as a key grows, with the other inputs at `values`.
    pub(super) fn is_monotonic(&self, key: &str, lowest: Option<&Num>, figure: &str, values: &[Num]) -> bool {
        let follows_damage =
            ["damage", "hits"].iter().any(|name| Stat::of(figure, name).is_some_and(|stat| stat != Stat::Sd))
                || matches!(figure, "zero" | "kill" | "dps" | "time.mean");
        let reads_health = self.bindings.iter().any(|binding| matches!(binding, Binding::Supplied(_)));
        let is_simple = !self.reads_state() && !reads_health;
        match key.strip_prefix("x.") {
            _ if !follows_damage => false,
            _ if key == "within" => true,
            Some(name) => {
                is_simple
                    && !self.expressions.iter().flat_map(Expression::names).any(|input| input.name == name)
                    && self
                        .formula
                        .position(name)
                        .is_none_or(|at| self.formula.is_monotonic(at, lowest, values))
            }
            None => is_simple && matches!(key, "hp" | "aps" | "least" | "count"),
        }
    }

    /// The fight with the source's target. What `before` has worked out is kept where it still holds.
    pub(super) fn fight(&'a self, source: &dyn Source, mut before: Option<Fight<'a>>) -> Result<Fight<'a>> {
        let terms = Terms::read(self, source)?;
        let earlier_reply = before.as_mut().and_then(|before| before.reply.take()?.ok());
        let reply = self.reply.as_deref().filter(|_| terms.own.is_some()).map(|reply| {
            reply.fight_alone(source, terms.reversed(), earlier_reply.map(|fight| *fight)).map(Box::new)
        });
        Ok(self.fight_alone(source, terms, before)?.with_reply(reply))
    }

    fn fight_alone(
        &'a self,
        source: &dyn Source,
        terms: Terms,
        before: Option<Fight<'a>>,
    ) -> Result<Fight<'a>> {
        let bound = bind(&self.formula, self.amounts(source, Some(&terms))?)?;
        Fight::new(self, bound, terms, before)
    }

    /// Refuses a name that has no value, whichever the target.
    pub(super) fn check_names(&self, source: &dyn Source) -> Result<()> {
        self.sides().try_for_each(|side| side.amounts(source, None).map(drop))?;
        self.expressions.iter().try_for_each(|expression| expression.check_names(source))
    }

    /// What each of the formula's inputs is on the first hit. With no terms, a supplied name is 0.
    fn amounts(&self, source: &dyn Source, terms: Option<&Terms>) -> Result<Vec<Amount>> {
        let amount = |(input, binding): (&Input, &Binding)| match (source.value(input)?, binding, terms) {
            (Some(amount), ..) => Ok(amount),
            (_, Binding::Typed(number), _) => Ok(number.clone().into()),
            (_, Binding::Supplied(name), Some(terms)) => self.at_start(*name, input, terms).map(Amount::from),
            (_, Binding::Supplied(_) | Binding::Memory, _) => Ok(Num::ZERO.into()),
            (_, Binding::Missing, _) => Err(missing::no_value(self, input, &source.names())),
        };
        self.formula.inputs().iter().zip(&self.bindings).map(amount).collect()
    }

    fn at_start(&self, name: Supplied, input: &Input, terms: &Terms) -> Result<Num> {
        let (health, owner) = match name {
            Supplied::HitNumber => return Ok(Num::ONE),
            Supplied::HitDamage => {
                let message = t!(
                    "hit.damage is known only once the hit has landed. Use it in the lines after each hit.",
                    "hit.damage는 공격이 끝난 뒤에야 정해집니다. ‘매 타격 후’ 수식에서 써 주세요."
                );
                return Err(Error::new(Code::BadFormula, message).blame(&self.key()));
            }
            Supplied::HpLeft | Supplied::HpFull => (&terms.hp, self.side.other()),
            Supplied::OwnLeft | Supplied::OwnFull => (&terms.own, self.side),
        };
        match health {
            Some(health) => Ok(health.median().clone()),
            // With no target there is no fight, and the lines after the hit never run.
            None if input.only_after && terms.hp.is_none() => Ok(Num::ZERO),
            None => Err(needs_health(name, owner)),
        }
    }
}

fn needs_health(name: Supplied, owner: Side) -> Error {
    let name = Text::plain(name.name());
    if owner == Side::Mob {
        let message = t!(
            "Type the target's hit points, which {0} needs.",
            "{0:을} 쓰려면 대상 체력을 입력해 주세요.",
            name
        );
        Error::bad_value(&keys::HP, message)
    } else {
        let message =
            t!("Type your health, which {0} needs.", "{0:을} 쓰려면 내 체력을 입력해 주세요.", name);
        Error::bad_value(&keys::HEALTH, message)
    }
}

fn read_rules(inputs: &Inputs) -> Rules {
    Rules {
        policy: inputs.policy(),
        stage: Stage::ALL
            .into_iter()
            .find(|stage| stage.id() == inputs.text(keys::STAGE))
            .unwrap_or(Stage::Final),
        least: Some(inputs.num(keys::LEAST)),
        precision: Precision::ALL
            .into_iter()
            .find(|precision| precision.id() == inputs.text(keys::ARITH))
            .unwrap_or(Precision::Exact),
    }
}

/// Each `x.` key that has a value, by its name.
pub(super) fn typed_inputs(inputs: &Inputs) -> impl Iterator<Item = (&str, &Num)> {
    inputs.all().filter_map(|(field, given)| match given {
        Some(Given::Number(number)) => Some((field.key.strip_prefix("x.")?, number)),
        _ => None,
    })
}
