//! The formula language: from text to the exact distribution of one hit.
//!
//! `syntax` reads the text into a graph, `eval` walks the graph, and `dist` does the arithmetic on
//! whole distributions.

pub mod compiled;
mod degree;
mod dist;
mod enclosure;
mod eval;
mod hit;
mod hits;
mod located;
mod outcomes;
mod rules;
mod sampling;
mod scalar;
mod steps;
mod subtraction;
mod syntax;
mod trend;
mod unbounded;
mod witness;

pub(crate) use dist::transform_product;
pub use enclosure::{Enclosure, Interval};
pub use hit::Hit;
pub use hits::Hits;
pub use rules::{Precision, Rules, Stage};
pub use syntax::{
    Dice, FUNCTIONS, Function, Input, Kind, Scope, Source, Token, assigned_in, dice_spelling, inputs_of,
    inputs_of_after, lex, scope_at,
};
pub use witness::FloatMismatch;

use crate::{error::Result, number::Num, text::Text};
use scalar::{Binary, Unary};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};
use syntax::Op;

/// A formula that has been read, and is ready for values.
pub struct Formula {
    tree: syntax::Tree,
    plan: eval::Plan,
    pools: Rc<dist::PoolMemo>,
    /// The same formula with other nodes as its result.
    rerooted: RefCell<BTreeMap<usize, Rc<Formula>>>,
}

/// A formula with a value for each of its [`Formula::inputs`], in their order.
#[derive(Clone)]
pub struct BoundFormula {
    pub formula: Rc<Formula>,
    pub values: Vec<Num>,
}

const MAX_RECENT: usize = 12;

thread_local! {
    /// The latest first. Sweeps, table rows and keystrokes in other fields all ask for the same text.
    static RECENT: RefCell<Vec<Rc<Formula>>> = const { RefCell::new(Vec::new()) };
}

impl Formula {
    /// An error has the span at fault, and leaves the key to the caller.
    pub fn parse(text: &str) -> Result<Rc<Self>> {
        Self::read(&Source { text: text.into(), ..Source::default() })
    }

    /// Like [`Self::parse`], but an error in the lines of `after` has their key.
    pub fn read(source: &Source) -> Result<Rc<Self>> {
        RECENT.with_borrow_mut(|recent| {
            if let Some(known) = recent.iter().find(|known| known.tree.source == *source) {
                return Ok(known.clone());
            }
            let formula = Self::new(syntax::parse(source)?, Rc::default());
            recent.truncate(MAX_RECENT - 1);
            recent.insert(0, formula.clone());
            Ok(formula)
        })
    }

    fn new(tree: syntax::Tree, pools: Rc<dist::PoolMemo>) -> Rc<Self> {
        Rc::new(Self {
            plan: eval::Plan::new(&tree.nodes, tree.root),
            tree,
            pools,
            rerooted: RefCell::default(),
        })
    }

    /// The same formula with the same inputs, of which some get dice added to their value, once a hit.
    pub fn with_rolls(&self, rolls: &[(usize, Dice)]) -> Result<Rc<Self>> {
        Self::read(&Source { rolls: rolls.into(), ..self.tree.source.clone() })
    }

    /// The same formula with another node as its result.
    fn rooted_at(&self, root: usize) -> Rc<Self> {
        let mut known = self.rerooted.borrow_mut();
        if known.len() >= MAX_RECENT {
            known.pop_first();
        }
        let reroot = || Self::new(syntax::Tree { root, ..self.tree.clone() }, self.pools.clone());
        known.entry(root).or_insert_with(reroot).clone()
    }

    /// The names that are read before any line defines them, in the order of their first use.
    pub fn inputs(&self) -> &[Input] {
        &self.tree.inputs.list
    }

    /// Where a name is in [`Self::inputs`].
    pub fn position(&self, name: &str) -> Option<usize> {
        self.tree.inputs.position(name)
    }

    /// The names that its lines define.
    pub fn defined(&self) -> impl Iterator<Item = &str> {
        self.named_lines().map(|(name, _)| name)
    }

    /// Whether one of its lines defines a function of this name.
    pub fn has_function(&self, name: &str) -> bool {
        let functions = self.tree.lines.iter().filter(|line| line.node.is_none());
        functions.filter_map(|line| line.name.as_ref()).any(|own| self.tree.typed(own) == name)
    }

    fn named_lines(&self) -> impl DoubleEndedIterator<Item = (&str, usize)> {
        self.tree.lines.iter().filter_map(|line| Some((self.tree.typed(line.name.as_ref()?), line.node?)))
    }

    /// The lines before the last that nothing reads: the number of each, and its name if it has one.
    /// A line counts as read if it is the last to define one of the names in `shown`.
    pub fn idle_lines(&self, shown: &[&str]) -> Vec<(usize, Option<&str>)> {
        let (tree, mut shown) = (&self.tree, shown.to_vec());
        let mut idle = Vec::new();
        for (from_end, line) in tree.lines.iter().rev().enumerate() {
            let name = line.name.as_ref().map(|name| tree.typed(name));
            let is_shown =
                shown.extract_if(.., |shown| line.node.is_some() && Some(*shown) == name).count() > 0;
            if from_end > 0 && !line.is_read && !is_shown {
                idle.push((line.name.as_ref().unwrap_or(&line.span).start, name));
            }
        }
        idle.into_iter()
            .rev()
            .take(10)
            .map(|(start, name)| (syntax::line_and_column(&tree.text, start).0, name))
            .collect()
    }

    /// What in the text is probably a mistake, each with its warning's code.
    pub fn warnings(&self) -> impl Iterator<Item = (&'static str, &Text)> {
        self.tree.warnings.iter().map(|warning| (warning.code, &warning.message))
    }
}

impl BoundFormula {
    /// Whether every number that could be rounded is whole, so that no rounding mode or stage matters.
    pub fn is_always_whole(&self) -> bool {
        self.formula.tree.nodes.iter().all(|node| match &node.op {
            Op::Input(input) => self.values[*input].is_whole(),
            _ if node.shielded => true,
            Op::Number(number) => number.is_whole(),
            Op::Unary(op) => matches!(op, Unary::Negate | Unary::Abs),
            Op::Binary(op) => !matches!(op, Binary::Divide | Binary::Power),
            _ => true,
        })
    }

    /// A named line as it is last defined, and as the lines below it read it: with no final rounding.
    pub fn line(&self, name: &str, rules: &Rules) -> Option<Result<Hit>> {
        let (_, node) = self.formula.named_lines().rfind(|(defined, _)| *defined == name)?;
        let tree = syntax::Tree { root: node, is_line: true, ..self.formula.tree.clone() };
        let line = Self { formula: Formula::new(tree, self.formula.pools.clone()), ..self.clone() };
        let policy = if rules.stage == Stage::Final { Rules::PLAIN.policy } else { rules.policy };
        Some(line.hit(&Rules { policy, least: None, ..rules.clone() }))
    }

    /// Refuses `chance(Rate)` with a `Rate` of 25. Call it for a build's own values only: a sweep or a
    /// fight's memory may well pass through such a value.
    pub fn check_chances(&self) -> Result<()> {
        let tree = &self.formula.tree;
        for (span, input) in &tree.bare_chances {
            let (name, value) = (tree.typed(span), &self.values[*input]);
            if *value >= Num::whole(2) && !tree.source.is_supplied(name) {
                return Err(tree.locate(located::mistake(located::certain_chance(name, value)), span));
            }
        }
        Ok(())
    }
}
