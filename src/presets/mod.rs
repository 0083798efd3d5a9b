//! The game library. `build/` makes each preset from its file in `presets/`.
//!
//! Applying a preset writes its formulas and values into the build, so a link keeps its numbers when
//! the file changes. The key `preset` only brings the labels, the controls and the wording.

mod fields;
mod words;

pub use fields::describe;
pub use words::{add_words, quotes_kill};

use crate::{
    build::{Build, Choice, Key, key},
    text::Phrase,
};

pub const PRESET: Key<key::Text> = Key::new("preset");
// The fight owns these keys, and is built on this module.
const FORMULA: &str = "f";
const AFTER: &str = "after";
const COUNT: &str = "count";
const FORMULA_KEYS: [&str; 3] = [FORMULA, AFTER, "lines"];

/// In the order of the menu.
pub static ALL: &[Preset] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

pub struct Preset {
    /// Its file's name.
    pub id: &'static str,
    pub title: Phrase,
    /// The edition or patch that the rules describe.
    pub version: Phrase,
    pub source: Phrase,
    /// The effects of the menu "After each hit" that the game's own lines have, by their ids.
    pub has_effects: &'static [&'static str],
    pub examples: &'static [Example],
    /// In the order of the form.
    pub inputs: &'static [Input],
    assumptions: &'static [Phrase],
    keys: &'static [(&'static str, &'static str)],
    /// The players' words for keys such as `hp`.
    labels: &'static [(&'static str, Phrase)],
    lines: &'static [Line],
    quote: Option<Quote>,
}

pub struct Input {
    pub name: &'static str,
    /// `None` for the fight's memory, and for an input that only an example's formulas read.
    value: Option<&'static str>,
    label: Phrase,
    unit: Option<Phrase>,
    hint: Option<Phrase>,
    range: Option<&'static str>,
    choices: &'static [(Phrase, &'static str)],
    min: Option<&'static str>,
    whole: bool,
    fold: Option<Phrase>,
}

/// A named line that the report shows.
struct Line {
    name: &'static str,
    label: Phrase,
    unit: Option<Phrase>,
}

/// How the game's players quote a kill. `{0}` is its chance, and `{1}` its number of hits.
struct Quote {
    chance: Phrase,
    certain: Phrase,
    chance_in_one: Phrase,
    certain_in_one: Phrase,
}

/// A worked example: a link on the page, and a test.
pub struct Example {
    pub title: Phrase,
    /// What it changes in the preset's build.
    keys: &'static [(&'static str, &'static str)],
    /// Figures, and the values worked out for them apart from this code.
    pub expected: &'static [(&'static str, &'static str)],
    /// Words that its answer has in English.
    pub says: Option<&'static str>,
    /// Where it starts in the file.
    pub line: u32,
}

pub fn find(id: &str) -> Option<&'static Preset> {
    ALL.iter().find(|preset| preset.id == id)
}

pub fn choices() -> Vec<Choice> {
    ALL.iter().map(|preset| Choice::new(preset.id, preset.title)).collect()
}

impl Preset {
    /// Whether a formula is this preset's or one of its examples', and not an older or an edited one.
    pub fn has_formula(&self, formula: &str) -> bool {
        let mut keys = self.keys.iter().chain(self.examples.iter().flat_map(|example| example.keys));
        keys.any(|&pair| pair == (FORMULA, formula))
    }

    /// Whether the lines after a hit still hold this preset's own.
    pub fn has_lines_in(&self, after: &str) -> bool {
        self.value(AFTER).is_some_and(|own| after.contains(own))
    }

    /// The damage page on this game.
    pub fn build(&self) -> Build {
        self.apply(&Build::new("damage"))
    }

    /// The build with this game's formulas and values in place of its own. A pasted table stays.
    pub fn apply(&self, build: &Build) -> Build {
        let mut next = build.clone();
        next.retain(&|key| key == "targets");
        next.set(&PRESET, self.id);
        for (key, text) in self.values() {
            next.set(&key, text);
        }
        next
    }

    /// The build with this game's formulas, and its own values wherever the game has a place for them.
    pub fn restore(&self, build: &Build) -> Build {
        let mut next = self.apply(build);
        for (key, text) in build.pairs() {
            let is_input =
                key.strip_prefix("x.").is_some_and(|name| self.inputs.iter().any(|input| input.name == name));
            if is_input || !(key.starts_with("x.") || FORMULA_KEYS.contains(&key)) {
                next.set_shared(key, text.clone());
            }
        }
        next
    }

    /// Every key that the preset writes.
    fn values(&self) -> impl Iterator<Item = (String, &'static str)> {
        let inputs = self.inputs.iter().filter_map(|input| Some((format!("x.{}", input.name), input.value?)));
        self.keys.iter().map(|&(key, text)| (key.into(), text)).chain(inputs)
    }

    /// What the preset writes in a key.
    pub fn value(&self, key: &str) -> Option<&'static str> {
        self.values().find(|(own, _)| own == key).map(|(_, text)| text)
    }
}

impl Example {
    pub fn build(&self, preset: &Preset) -> Build {
        let mut build = preset.build();
        for (key, text) in self.keys {
            build.set(key, text);
        }
        build
    }
}
