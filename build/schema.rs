//! What a game's file holds. docs/games.md describes it for authors.

use serde::Deserialize;
use std::{collections::BTreeMap, fmt};
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub title: Words,
    pub version: Words,
    pub source: Words,
    pub order: Option<u32>,
    #[serde(default)]
    pub has_effects: Vec<String>,
    #[serde(default)]
    pub assumes: Vec<Words>,
    pub keys: Spanned<Values>,
    #[serde(default)]
    pub labels: BTreeMap<String, Words>,
    #[serde(default)]
    pub folds: BTreeMap<String, Words>,
    pub quote: Option<Quote>,
    #[serde(default, rename = "input")]
    pub inputs: Vec<Input>,
    #[serde(default, rename = "line")]
    pub lines: Vec<Line>,
    #[serde(rename = "example")]
    pub examples: Vec<Spanned<Example>>,
}

pub type Words = Spanned<Phrase>;
pub type Values = BTreeMap<String, Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"words in both languages, as { en = "…", ko = "…" }"#)]
pub struct Phrase {
    pub en: String,
    pub ko: String,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, or text in quotation marks")]
pub enum Value {
    Number(f64),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => formatter.write_str(&text.trim().replace("\r\n", "\n")),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub name: Spanned<String>,
    pub value: Option<Spanned<Value>>,
    pub label: Words,
    pub unit: Option<Words>,
    pub hint: Option<Words>,
    pub range: Option<Spanned<String>>,
    pub choices: Option<Words>,
    pub min: Option<f64>,
    #[serde(default)]
    pub whole: bool,
    pub fold: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub name: Spanned<String>,
    pub label: Words,
    pub unit: Option<Words>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quote {
    pub chance: Words,
    pub certain: Words,
    pub chance_in_one: Words,
    pub certain_in_one: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub title: Words,
    #[serde(default)]
    pub inputs: Values,
    #[serde(default)]
    pub keys: Values,
    pub expect: BTreeMap<String, f64>,
    pub says: Option<String>,
}

/// The line of a byte in a file, from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The name and the number of each choice in `Iron:6,Diamond:7`.
pub fn split_choices(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split(',')
        .map(|item| item.rsplit_once(':').unwrap_or((item, item)))
        .map(|(name, number)| (name.trim(), number.trim()))
}
