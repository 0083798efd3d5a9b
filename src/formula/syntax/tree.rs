//! The graph that a formula is read into.

use super::{Span, locate, names::Inputs};
use crate::{
    error::Error,
    formula::scalar::{Binary, Unary},
    number::Num,
    text::Text,
};
use std::collections::BTreeSet;

/// All that decides how a formula is read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub text: String,
    /// The lines that run after each hit.
    pub after: String,
    /// The key that errors in `after` are blamed on.
    pub after_key: &'static str,
    /// The names that a fight supplies, which the policy never rounds.
    pub unrounded: Vec<String>,
    /// Inputs, by position, to whose value some dice are added once a hit.
    pub rolls: Vec<(usize, Dice)>,
}

impl Source {
    pub fn is_supplied(&self, name: &str) -> bool {
        self.unrounded.iter().any(|supplied| supplied == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub count: i64,
    pub sides: i64,
}

/// A node's arguments come before it, so nothing needs recursion to walk a long formula.
/// Every use of a name points at the same node, and each call of a function has its own copy of the body.
#[derive(Clone, Default)]
pub struct Tree {
    pub source: Source,
    /// What the spans are in: the formula, and then the lines of `after`.
    pub text: String,
    pub nodes: Vec<Node>,
    /// The node of the last line.
    pub root: usize,
    /// Whether the root is a named line that is shown as it is, and not the damage.
    pub is_line: bool,
    /// The formula's own lines.
    pub lines: Vec<Line>,
    pub after: Option<After>,
    pub inputs: Inputs,
    /// Each place outside a function where a name is read, with its node.
    pub mentions: Vec<(Span, usize)>,
    pub calls: Vec<Call>,
    /// Each input that is the whole argument of a `chance`, by position.
    pub bare_chances: Vec<(Span, usize)>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone)]
pub struct Line {
    pub name: Option<Span>,
    /// What follows the `=`.
    pub span: Span,
    /// `None` where the line defines a function.
    pub node: Option<usize>,
    /// Whether a later line reads its name.
    pub is_read: bool,
}

#[derive(Clone)]
pub struct After {
    /// The node of [`Op::Damage`].
    pub damage: usize,
    /// The node that `hp.left` starts as, if these lines read it: what the hit left, and at least 0.
    pub left: Option<usize>,
    /// The last assignment of each name.
    pub assigns: Vec<Assign>,
}

#[derive(Clone)]
pub struct Assign {
    pub name: String,
    pub node: usize,
}

/// A call of one of the formula's own functions.
#[derive(Clone)]
pub struct Call {
    pub name: Span,
    pub args: Vec<usize>,
    pub node: usize,
}

/// Text that has a meaning, but probably not the one intended.
#[derive(Clone)]
pub struct Warning {
    pub code: &'static str,
    pub span: Span,
    pub message: Text,
}

#[derive(Clone)]
pub struct Node {
    pub op: Op,
    pub args: Vec<usize>,
    pub span: Span,
    /// In a chance, a weight or `after`, or not written by the user: no policy or engine touches it.
    pub shielded: bool,
    /// How many pools roll it afresh. Inputs and named lines have 0.
    pub level: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Number(Num),
    Input(usize),
    /// Of a count and sides.
    Dice,
    Roll,
    Chance,
    If,
    /// Of some weights, and then as many values.
    Pick,
    /// Of a body, its parameters, and then its captures: the nodes from outside that the body reads.
    Pool(Pool),
    /// Of the last line: what the hit deals, after its rounding and the least damage.
    Damage,
    Unary(Unary),
    Binary(Binary),
}

/// An operation that rolls its body afresh several times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    /// Its parameter is the count.
    Repeat,
    /// Its parameters are the number kept and the count.
    Highest,
    Lowest,
    /// Its parameter is the highest value that is rolled again.
    Reroll,
    /// Its parameter is the most extra rolls.
    Explode,
    ExplodeForever,
}

impl Pool {
    /// How many parameters it has.
    pub fn params(self) -> usize {
        match self {
            Self::ExplodeForever => 0,
            Self::Repeat | Self::Reroll | Self::Explode => 1,
            Self::Highest | Self::Lowest => 2,
        }
    }
}

impl Op {
    /// Whether it is random in itself, whatever its arguments are.
    pub fn is_roll(&self) -> bool {
        matches!(self, Self::Dice | Self::Roll | Self::Chance | Self::Pick | Self::Pool(_))
    }
}

impl Node {
    /// The arguments of which only one is taken.
    pub fn arms(&self) -> &[usize] {
        match self.op {
            Op::If => &self.args[1..],
            Op::Pick => &self.args[self.args.len() / 2..],
            _ => &[],
        }
    }
}

impl Tree {
    pub fn typed(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    /// Points an error at its characters, in the formula or in `after`.
    pub fn locate(&self, error: Error, span: &Span) -> Error {
        let after_from = self.source.text.len() + 1;
        match span.start.checked_sub(after_from) {
            Some(start) => locate(error, &self.source.after, &(start..span.end - after_from))
                .blame(self.source.after_key),
            None => locate(error, &self.source.text, span),
        }
    }

    /// The nodes that a pool rolls afresh each time, from its body down.
    pub fn fresh_nodes(&self, pool: usize) -> Vec<usize> {
        let Node { args, level, .. } = &self.nodes[pool];
        self.split_body(args[0], *level).0
    }

    /// The nodes under a body that are deeper than `level`, and the others that they read.
    pub(super) fn split_body(&self, body: usize, level: u8) -> (Vec<usize>, Vec<usize>) {
        let (mut waiting, mut fresh, mut captures) = (BTreeSet::from([body]), Vec::new(), Vec::new());
        while let Some(node) = waiting.pop_last() {
            if self.nodes[node].level > level {
                waiting.extend(&self.nodes[node].args);
                fresh.push(node);
            } else {
                captures.push(node);
            }
        }
        (fresh, captures)
    }
}
