//! Tells a formula's inputs from the names that its lines define, by its tokens alone. So it works on
//! half-typed text.

use super::{
    Kind, Span, Token,
    lines::{self, Head},
};
use rustc_hash::{FxHashMap, FxHashSet};

pub const MAX_CHARACTERS: usize = 20_000;
/// What the hit dealt. Only `after` has it.
pub const HIT_DAMAGE: &str = "hit.damage";

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub name: String,
    /// Whether it is written as `NAME%` anywhere, so that `15` and `15%` mean the same.
    pub percent: bool,
    /// The bytes of its first use.
    pub span: Span,
    /// Whether only the lines of `after` read it.
    pub only_after: bool,
}

#[derive(Clone, Default)]
pub struct Inputs {
    pub list: Vec<Input>,
    positions: FxHashMap<String, usize>,
}

impl Inputs {
    /// The names that are read before any line defines them. `after` starts at the byte `after_from`,
    /// and `has_damage` says whether the fight supplies its [`HIT_DAMAGE`].
    pub fn find(text: &str, tokens: &[Token], after_from: usize, has_damage: bool) -> Self {
        let typed = |token: &Token| &text[token.span.clone()];
        let (mut inputs, mut defined) = (Self::default(), FxHashSet::default());
        for line in tokens.split_inclusive(|token| token.kind == Kind::Break) {
            let head = Head::of(line);
            let params: FxHashSet<_> =
                head.iter().flat_map(|head| head.params.iter().flatten()).map(|param| typed(param)).collect();
            let only_after = line[0].span.start >= after_from;
            for pair in line[head.as_ref().map_or(0, |head| head.len)..].windows(2) {
                let name = typed(&pair[0]);
                let is_supplied = defined.contains(name)
                    || params.contains(name)
                    || only_after && has_damage && name == HIT_DAMAGE;
                if pair[0].kind == Kind::Name && !is_supplied {
                    inputs.add(name, &pair[0].span, only_after).percent |= pair[1].kind == Kind::Sign("%");
                }
            }
            defined.extend(head.filter(|head| head.params.is_none()).map(|head| typed(head.name)));
        }
        inputs
    }

    fn add(&mut self, name: &str, span: &Span, only_after: bool) -> &mut Input {
        let position = *self.positions.entry(name.into()).or_insert(self.list.len());
        if position == self.list.len() {
            self.list.push(Input { name: name.into(), percent: false, span: span.clone(), only_after });
        }
        &mut self.list[position]
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }
}

pub fn is_too_long(text: &str) -> bool {
    text.chars().nth(MAX_CHARACTERS).is_some()
}

/// A formula with the lines of `after` below it, and the tokens of both.
pub fn join(text: &str, after: &str) -> (String, Vec<Token>) {
    let both = format!("{text}\n{after}");
    let mut tokens = lines::tokens(text, 0);
    tokens.extend(lines::tokens(&both, text.len() + 1));
    (both, tokens)
}

/// The inputs of a formula. One past the limit on length has none.
pub fn inputs_of(text: &str) -> Vec<Input> {
    inputs_of_after(text, "")
}

/// The inputs of a formula, and then those that only the lines after each hit read.
pub fn inputs_of_after(text: &str, after: &str) -> Vec<Input> {
    if is_too_long(text) || is_too_long(after) {
        return Vec::new();
    }
    let (both, tokens) = join(text, after);
    Inputs::find(&both, &tokens, text.len() + 1, true).list
}

/// The names that a text's lines assign, in order.
pub fn assigned_in(text: &str) -> Vec<String> {
    scope_at(text, usize::MAX).lines
}

/// What a formula has defined by some place in it, for the editor to offer.
#[derive(Debug, Default, PartialEq)]
pub struct Scope {
    pub lines: Vec<String>,
    /// As each is written, such as `wound(r)`.
    pub functions: Vec<String>,
    /// Those of the function that the place is in.
    pub params: Vec<String>,
}

pub fn scope_at(text: &str, at: usize) -> Scope {
    let (mut scope, mut seen) = (Scope::default(), FxHashSet::default());
    let tokens = if is_too_long(text) { Vec::new() } else { lines::tokens(text, 0) };
    let typed = |token: &Token| text[token.span.clone()].to_owned();
    for line in tokens.split_inclusive(|token| token.kind == Kind::Break) {
        let Some(head) = Head::of(line).filter(|head| head.name.span.start < at) else { continue };
        let params: Option<Vec<_>> = head.params.map(|params| params.into_iter().map(typed).collect());
        let is_above = line[line.len() - 1].span.start < at;
        match params {
            Some(params) if is_above => {
                scope.functions.push(format!("{}({})", typed(head.name), params.join(", ")))
            }
            Some(params) => scope.params = params,
            None if is_above && seen.insert(typed(head.name)) => scope.lines.push(typed(head.name)),
            None => {}
        }
    }
    scope
}
