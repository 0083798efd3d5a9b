//! What each build of a comparison is called: its title, or else what sets it apart.

use super::Contender;
use crate::{
    build::{Field, Given, Inputs, Kind, description},
    explore::{Variant, keys, single::Computed, variant_name},
    t,
    text::{Lang, Text},
};

const MAX_PARTS: usize = 2;
const MAX_NAME: usize = 30;
/// A longer formula is no name.
const MAX_TEXT: usize = 24;

pub fn base_name() -> Text {
    t!("This build", "기준")
}

pub fn contenders<'a>(base: &'a Computed, others: &'a [(&Variant, Computed)]) -> Vec<Contender<'a>> {
    let mut all = vec![Contender { variant: None, name: name_base(base, others), computed: base }];
    for (variant, computed) in others {
        let keys = differing(variant, &computed.inputs, &base.inputs);
        let name = variant.title().or_else(|| by_values(&keys, &computed.inputs).filter(is_short));
        let is_free = |name: &Text| {
            all.iter().all(|other| other.name.get(base.report.lang) != name.get(base.report.lang))
        };
        let name = match name {
            Some(name) if is_free(&name) => name,
            Some(name) => t!("{0} ({1})", "{0}({1})", name, variant_name(variant.number)),
            None => variant_name(variant.number),
        };
        all.push(Contender { variant: Some(variant), name, computed });
    }
    all
}

/// The base's title heads the whole page, so it names the base only beside variants that all have titles.
fn name_base(base: &Computed, others: &[(&Variant, Computed)]) -> Text {
    let title = description::one_line(base.inputs.text(description::TITLE));
    if !title.is_empty() && others.iter().all(|(variant, _)| variant.title().is_some()) {
        return Text::plain(&title);
    }
    let mut keys = Vec::new();
    for key in others.iter().flat_map(|(variant, other)| differing(variant, &other.inputs, &base.inputs)) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    by_values(&keys, &base.inputs).filter(|_| keys.len() == 1).filter(is_short).unwrap_or_else(base_name)
}

/// The calculator's keys whose value the variant really changes, in the order of the form.
pub fn differing<'a>(variant: &Variant, own: &'a Inputs, base: &Inputs) -> Vec<&'a str> {
    let is_about_numbers = |key: &str| {
        key != &*description::TITLE && key != &*description::NOTE && !keys::TOOL_KEYS.contains(&key)
    };
    let changed = own.all().filter(|(field, given)| {
        variant.changes.get(&field.key).is_some()
            && is_about_numbers(&field.key)
            && *given != base.get(&field.key)
    });
    changed.map(|(field, _)| field.key.as_str()).collect()
}

/// Judged in English, so that a build has the same kind of name in both languages.
fn is_short(name: &Text) -> bool {
    name.get(Lang::En).chars().count() <= MAX_NAME
}

/// Such as "Dagger" or "Atk 25, Floor".
fn by_values(keys: &[&str], inputs: &Inputs) -> Option<Text> {
    let parts: Vec<_> =
        keys.iter().filter_map(|key| by_value(inputs.field(key)?, inputs.get(key)?)).collect();
    (!parts.is_empty()).then(|| Text::list(parts.into_iter(), MAX_PARTS))
}

fn by_value(field: &Field, given: &Given) -> Option<Text> {
    let labelled = |value: Text| Text::join(vec![field.label.clone(), value], " ");
    match (&field.kind, given) {
        (Kind::Choice(_), Given::Text(id)) => Some(field.describe(id)),
        (Kind::Flag, Given::Number(flag)) if flag.is_zero() => Some(t!("{0}: no", "{0} 끔", field.label)),
        (Kind::Flag, _) => Some(field.label.clone()),
        (Kind::Number(range), Given::Number(number)) if range.choice(number).is_some() => {
            range.choice(number).map(|choice| choice.label.clone())
        }
        (_, Given::Number(number)) => Some(labelled(number.styled(field.style()))),
        (Kind::Lines, Given::Text(text)) => {
            let is_short = !field.is_sheet && !text.trim().contains('\n') && text.chars().count() <= MAX_TEXT;
            is_short.then(|| Text::plain(text.trim()))
        }
        _ => Some(labelled(Text::plain(&given.written())))
            .filter(|_| given.written().chars().count() <= MAX_TEXT),
    }
}
