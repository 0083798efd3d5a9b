//! A build taken apart: its own keys, and its variants.

use super::fields::{carry_defaults, fields};
use crate::{
    build::{Build, Field, Kind, Place, description},
    calculators::{self, Calculator},
    error::{Code, Error, Result},
    fight, presets, t,
    text::Text,
};

pub const MAX_VARIANTS: u8 = 5;

pub struct Plan {
    pub calculator: &'static dyn Calculator,
    pub base: Build,
    pub variants: Vec<Variant>,
}

#[derive(Clone, PartialEq)]
pub struct Variant {
    pub number: u8,
    /// The keys that it changes, without their prefix.
    pub changes: Build,
    /// The base with those changes.
    pub build: Build,
}

impl Plan {
    pub fn new(build: &Build) -> Result<Self> {
        let calculator = calculators::of(build)?;
        let mut base = build.clone();
        base.retain(&|key| split_key(key).is_none());
        let variant = |number| Variant::new(calculator, &base, build, number);
        let variants = (1..=MAX_VARIANTS).filter_map(variant).collect();
        Ok(Self { calculator, base, variants })
    }

    /// Refuses a key such as `vs6.hp`, which is left among the base's.
    pub(super) fn check_variant_numbers(&self) -> Result<()> {
        let number = |key: &str| key.strip_prefix("vs")?.split_once('.')?.0.parse::<u32>().ok();
        let Some((key, _)) = self.base.pairs().find(|(key, _)| number(key).is_some()) else { return Ok(()) };
        let message = t!(
            "A build has at most {0} variants, from vs1 to vs{0}.",
            "비교안은 vs1부터 vs{0}까지 {0}개만 만들 수 있습니다.",
            u32::from(MAX_VARIANTS)
        );
        Err(Error::new(Code::UnknownKey, message).blame(key))
    }

    /// The fields of the form: the base's, then under its prefix each key that a variant changes or needs.
    pub fn fields(&self) -> Vec<Field> {
        let mut all = fields(self.calculator, &self.base);
        let base_count = all.len();
        for variant in &self.variants {
            for mut field in fields(self.calculator, &variant.build) {
                let is_new = || field.relevant && all[..base_count].iter().all(|own| own.key != field.key);
                if variant.changes.get(&field.key).is_some() || *field.key == *description::TITLE || is_new()
                {
                    let inherited = variant.build.get(&field.key).filter(|_| field.is_numeric());
                    field.placeholder = inherited.map(Text::plain).or(field.placeholder.take());
                    (field.key, field.hint) = (variant_key(variant.number, &field.key), None);
                    all.push(field.place(Place::Own));
                }
            }
        }
        all
    }
}

impl Variant {
    fn new(calculator: &dyn Calculator, base: &Build, whole: &Build, number: u8) -> Option<Self> {
        let mut changes = Build::new(&whole.route);
        for (key, text) in whole.pairs() {
            if let Some((_, key)) = split_key(key).filter(|&(of, _)| of == number) {
                changes.set_shared(key, text.clone());
            }
        }
        changes.pairs().next()?;
        let start = with_preset(base, &changes);
        let is_cleared = |key: &str| {
            let can_be_none =
                |field: &Field| matches!(field.kind, Kind::Line | Kind::Lines) && field.default.is_empty();
            start.get(key).is_some()
                && !fields(calculator, &start).iter().any(|field| field.key == key && can_be_none(field))
        };
        let mut build = start.clone();
        // A cleared value goes back to the base's. Only an optional text, such as a table, can be taken away.
        for (key, text) in changes.pairs().filter(|(key, text)| !(text.trim().is_empty() && is_cleared(key)))
        {
            build.set_shared(key, text.clone());
        }
        carry_defaults(calculator, &start, &mut build);
        Some(Self { number, changes, build })
    }

    /// The name that its author gave it.
    pub(super) fn title(&self) -> Option<Text> {
        let title = description::one_line(self.changes.get(&description::TITLE)?);
        (!title.is_empty()).then(|| Text::plain(&title))
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        let name = self.title().unwrap_or_else(|| variant_name(self.number));
        let key = variant_key(self.number, &error.key);
        let message = Text::join(vec![name, error.message.clone()], ": ");
        error.with_key(&key).with_message(message)
    }
}

/// A variant that picks another game starts from that game's formula and values, unless it has a formula of its own.
fn with_preset(base: &Build, changes: &Build) -> Build {
    let picked = changes.get(&fight::keys::PRESET).filter(|&id| base.get(&fight::keys::PRESET) != Some(id));
    match picked.and_then(presets::find) {
        Some(preset) if changes.get(&fight::keys::F).is_none() => preset.apply(base),
        _ => base.clone(),
    }
}

fn split_key(key: &str) -> Option<(u8, &str)> {
    let [b'v', b's', digit, b'.', ..] = *key.as_bytes() else { return None };
    let number = digit.wrapping_sub(b'0');
    (1..=MAX_VARIANTS).contains(&number).then(|| (number, &key[4..]))
}

/// A key or an id, less any `vs1.` before it.
pub fn without_variant(key: &str) -> &str {
    split_key(key).map_or(key, |(_, key)| key)
}

/// A key, or the id of a result, as variant `number` has it.
pub fn variant_key(number: u8, key: &str) -> String {
    format!("vs{number}.{key}")
}

pub fn variant_name(number: u8) -> Text {
    t!("Variant {0}", "비교안 {0}", u32::from(number))
}
