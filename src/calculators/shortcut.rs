//! A fight's average as a function of a few inputs, compiled once for a search of many values.

use super::Shortcut;
use crate::{
    build::Inputs,
    fight::{Attack, keys, targets},
    formula::{
        Precision,
        compiled::{Compiled, Scalar},
    },
    number::{Num, Value},
    work,
};

/// With more ways for the rolls to fall, arithmetic on whole distributions is the quicker.
const MAX_PATHS: usize = 100;

/// A shortcut to the mean damage or the mean hits, where the keys are inputs that only the hit reads.
pub fn for_fight(inputs: &Inputs, varied: &[&str], figure: &str) -> Option<Shortcut> {
    work::engine_only().ok()?;
    let attack = Attack::read(inputs).ok()?;
    let lineup = targets::lineup(&attack).ok()?;
    let fight = lineup.choose_strictly().ok()??.fight;
    let is_plain = inputs.get(&keys::AFTER).is_none() && (fight.terms.hp.is_none() || fight.hits().is_some());
    let position = |key: &&str| {
        let name =
            key.strip_prefix("x.").filter(|_| inputs.field(key).is_some_and(|field| field.relevant))?;
        attack
            .formula
            .position(name)
            .filter(|_| attack.names().filter(|input| input.name == name).count() == 1)
    };
    let positions: Vec<usize> = varied.iter().map(position).collect::<Option<_>>().filter(|_| is_plain)?;
    let hp = match figure {
        "damage.mean" | "dps" => None,
        "hits.mean" | "time.mean" if attack.rules.precision == Precision::Exact => {
            Some(fight.terms.hp.as_ref()?.fixed()?.clone())
        }
        _ => return None,
    };
    let aps = if matches!(figure, "dps" | "time.mean") { fight.terms.aps.clone()? } else { Num::ONE };

    let inputs = fight.bound.values.iter().enumerate();
    let fixed: Vec<_> = inputs.map(|(at, value)| (!positions.contains(&at)).then(|| value.clone())).collect();
    let mut order: Vec<usize> = (0..positions.len()).collect();
    order.sort_by_key(|&key| positions[key]);
    let mut compiled = Some(Compiled::new(&fight.bound.formula, &attack.rules, &fixed));
    let mut scalars = Vec::new();
    Some(Box::new(move |values| {
        scalars.clear();
        scalars.extend(order.iter().map(|&key| Scalar::from(&values[key])));
        let (mut paths, mut mean, mut last) = (0, 0.0, Scalar::ZERO);
        let outcome = compiled.as_mut()?.for_each(&scalars, |damage, chance| {
            (paths, mean, last) = (paths + 1, mean + damage.to_f64() * chance, damage.clone());
        });
        if paths > MAX_PATHS {
            compiled = None;
        }
        outcome.ok()?;
        match (&hp, paths) {
            (None, 1) => Some((last.to_num() * &aps).into()),
            (None, _) => Some(Value::Float(mean * aps.to_f64())),
            (Some(hp), 1) if !last.is_zero() => Some(((hp / last.to_num()).ceil() / &aps).into()),
            (Some(_), _) => None,
        }
    }))
}
