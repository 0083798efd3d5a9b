//! What can complete the word before the caret.

use super::role::Role;
use crate::{
    fight::{Side, targets},
    formula::{FUNCTIONS, Kind, Scope, Token, assigned_in, lex, scope_at},
    sheet::identifier,
    t,
    text::{Say, Text},
};
use leptos::prelude::*;
use rustc_hash::FxHashSet;
use std::ops::Range;

const MAX_OFFERS: usize = 6;

#[derive(Clone)]
pub struct Offer {
    /// A name, or a function as it is written: `clamp(x, lo, hi)`.
    pub usage: String,
    pub meaning: Text,
}

impl Offer {
    /// What taking it writes: a name, or a function up to its bracket.
    pub fn written(&self) -> &str {
        if self.usage.ends_with("()") {
            &self.usage
        } else {
            self.usage.split_inclusive('(').next().unwrap_or_default()
        }
    }

    fn name(&self) -> &str {
        self.usage.split('(').next().unwrap_or_default()
    }

    fn is_function(&self) -> bool {
        self.usage.ends_with(')')
    }

    /// `target.Def` also answers to `Def`.
    fn completes(&self, typed: &str) -> bool {
        let starts =
            |name: &str| name.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed));
        starts(self.name()) || targets::column_of(self.name()).is_some_and(starts)
    }

    /// Whether Tab may take it unasked. Tab also leaves the box, and `c`, `Mod` or `Min` may well be a
    /// new input, so the word has to be plainly the start of this offer.
    fn is_evident(&self, typed: &str) -> bool {
        let is_start = self.name().starts_with(typed) || !self.is_function() && typed.contains('.');
        typed.len() > 1 && is_start && self.name() != typed
    }
}

#[derive(Clone, Default)]
pub struct Offers {
    /// The bytes that an offer replaces.
    pub word: Range<usize>,
    pub list: Vec<Offer>,
    /// The one that Tab takes.
    pub chosen: Option<usize>,
    /// Whether the arrow keys chose it, so that Enter takes it too.
    pub is_picked: bool,
    /// The function whose brackets the caret is in.
    pub call: Option<Offer>,
}

impl Offers {
    /// `supplied` are the page's own names.
    pub fn at(role: Role, supplied: &[Offer], text: &str, caret: usize) -> Self {
        let (tokens, known) = (lex(text), known(role, supplied, text, caret));
        let call = open_call(&tokens, caret).and_then(|call| {
            let name = &text[call.span.clone()];
            known.iter().find(|offer| offer.is_function() && offer.name().eq_ignore_ascii_case(name)).cloned()
        });
        let word = tokens.iter().find(|token| token.kind == Kind::Name && token.span.end == caret);
        let Some(word) = word.map(|token| token.span.clone()) else {
            return Self { call, ..Self::default() };
        };
        let typed = &text[word.clone()];
        // A name that is whole already needs no help.
        if known.iter().any(|offer| offer.usage == typed) {
            return Self { call, ..Self::default() };
        }
        let mut seen = FxHashSet::default();
        let list: Vec<_> = known
            .into_iter()
            .filter(|offer| offer.completes(typed) && seen.insert(offer.usage.clone()))
            .take(MAX_OFFERS)
            .collect();
        let chosen = list.iter().position(|offer| offer.is_evident(typed));
        Self { word, list, chosen, is_picked: false, call }
    }
}

/// The innermost function whose bracket is open at the caret.
fn open_call(tokens: &[Token], caret: usize) -> Option<&Token> {
    let mut open = Vec::new();
    for pair in tokens.windows(2).take_while(|pair| pair[1].span.end <= caret) {
        match pair[1].kind {
            Kind::Sign("(") => open.push(&pair[0]),
            Kind::Sign(")") => drop(open.pop()),
            Kind::Break => open.clear(),
            _ => {}
        }
    }
    open.into_iter().rfind(|token| token.kind == Kind::Function)
}

/// All that can be written at the caret, the nearest first.
fn known(role: Role, supplied: &[Offer], text: &str, caret: usize) -> Vec<Offer> {
    let cx = role.cx;
    let mut offers = Vec::new();
    let mut add = |names: Vec<String>, meaning: Text| {
        offers.extend(names.into_iter().map(|usage| Offer { usage, meaning: meaning.clone() }));
    };
    let above = role.follows.map(|formula| scope_at(&formula.get(), usize::MAX));
    for Scope { lines, functions, params } in [scope_at(text, caret)].into_iter().chain(above) {
        add(params, t!("a value of this function", "이 함수의 값"));
        add(lines, t!("a line above", "위에서 정의한 줄"));
        add(functions, t!("your function", "직접 정의한 함수"));
    }
    for (name, meaning) in role.fight_names() {
        add(vec![name.into()], meaning.say());
    }
    add(columns(role), t!("a column of the table", "표의 열"));
    offers.extend_from_slice(supplied);

    // The word being typed is an input too, until it is finished.
    let tokens = lex(text);
    let mentions = tokens.iter().filter(|token| token.kind == Kind::Name && token.span.end != caret);
    let read: FxHashSet<_> = role.inputs(text).into_iter().map(|input| input.name).collect();
    let mut inputs: Vec<_> = mentions.map(|token| text[token.span.clone()].to_owned()).collect();
    inputs.retain(|name| read.contains(name));
    inputs.extend(
        cx.editor.build.read().pairs().filter_map(|(key, _)| Some(key.strip_prefix("x.")?.to_owned())),
    );
    let other_lines = Side::BOTH.map(Side::after_key).into_iter().filter(|key| key.name() != role.key);
    inputs.extend(other_lines.flat_map(|key| assigned_in(&cx.get(&key))));
    offers.extend(inputs.into_iter().map(|usage| Offer { usage, meaning: t!("an input", "입력값") }));
    offers.extend(
        FUNCTIONS
            .iter()
            .map(|function| Offer { usage: function.usage.into(), meaning: function.meaning.say() }),
    );
    offers
}

/// The table's columns that a formula can name.
fn columns(role: Role) -> Vec<String> {
    let sheet = targets::Table::preview(&*role.cx.editor.build.read(), &[], targets::Vocabulary::PLAIN)
        .map(|table| table.sheet);
    let names = sheet
        .iter()
        .flat_map(|sheet| sheet.titles())
        .map(identifier)
        .filter(|title| !title.is_empty())
        .map(|title| format!("target.{title}"));
    names.filter(|name| matches!(&lex(name)[..], [only] if only.kind == Kind::Name)).collect()
}
