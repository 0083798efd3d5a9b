//! A part of a formula that is left to the general evaluator, which works on whole distributions.

use super::{Halt, RollTable, Scalar};
use crate::formula::{
    BoundFormula, Formula, Rules,
    dist::Stop,
    eval::{Evaluator, RollMode},
    syntax::{Op, Tree},
};
use rustc_hash::FxHashMap;
use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
};

/// Rough nanoseconds for one evaluation, and the most values that it may give.
const BUDGET: u64 = 100_000_000;
const MAX_OUTCOMES: usize = 500_000;
/// The most values to remember, over all tables.
const MAX_KEPT: usize = 500_000;

pub(super) struct Nested {
    whole: BoundFormula,
    rules: Rules,
    root: usize,
    /// The nodes under the root whose values the machine gives.
    given: Vec<usize>,
    /// The part as a formula of its own, with an input in the place of each given node.
    part: OnceCell<Rc<Formula>>,
    known: RefCell<FxHashMap<Vec<Scalar>, Rc<RollTable>>>,
    kept: Cell<usize>,
}

impl Nested {
    pub fn new(whole: &BoundFormula, rules: &Rules, root: usize, given: Vec<usize>) -> Self {
        let (whole, rules) = (whole.clone(), rules.clone());
        Self {
            whole,
            rules,
            root,
            given,
            part: OnceCell::new(),
            known: RefCell::default(),
            kept: Cell::new(0),
        }
    }

    /// The part's outcomes for these values of the given nodes. An error is a table of one fault.
    pub fn table(&self, values: &[Scalar]) -> Result<Rc<RollTable>, Halt> {
        let values: Vec<Scalar> = values.iter().map(Scalar::reduced).collect();
        if let Some(table) = self.known.borrow().get(&values) {
            return Ok(table.clone());
        }
        let bound = BoundFormula {
            formula: self.part.get_or_init(|| self.cut_out()).clone(),
            values: self.whole.values.iter().cloned().chain(values.iter().map(Scalar::to_num)).collect(),
        };
        let table = match Evaluator::new(&bound, &self.rules, RollMode::OPEN, BUDGET).result() {
            Ok(all) if all.len() <= MAX_OUTCOMES => RollTable::of(&all),
            Ok(_) | Err(Stop::Wide) => return Err(Halt::TooLarge),
            Err(stop) => RollTable::certain(bound.place(stop).into()),
        };
        if self.kept.replace(self.kept.get() + table.outcomes.len()) > MAX_KEPT {
            self.known.borrow_mut().clear();
            self.kept.set(0);
        }
        self.known.borrow_mut().insert(values, table.clone());
        Ok(table)
    }

    fn cut_out(&self) -> Rc<Formula> {
        let formula = &self.whole.formula;
        if self.given.is_empty() {
            return if self.root == formula.tree.root {
                formula.clone()
            } else {
                formula.rooted_at(self.root)
            };
        }
        let mut tree = Tree { root: self.root, ..formula.tree.clone() };
        for (input, &node) in (self.whole.values.len()..).zip(&self.given) {
            let node = &mut tree.nodes[node];
            (node.op, node.args, node.shielded) = (Op::Input(input), Vec::new(), true);
        }
        Formula::new(tree, Rc::default())
    }
}
