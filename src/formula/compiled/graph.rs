//! What formulas compile to: one graph of plain operations, with every constant part worked out.

use super::{Scalar, random::Random};
use crate::{
    error::{Error, Result},
    formula::{
        Formula, Precision, Rules,
        scalar::{self, Binary, Test, Unary},
    },
    number::{Mode, Num, Policy},
};
use std::rc::Rc;

/// A node's arguments have lower ids than it has.
pub type NodeId = usize;

#[derive(Default)]
pub struct Graph {
    pub(super) nodes: Vec<Node>,
    /// Where the nodes being added were written.
    pub(super) origin: Origin,
}

#[derive(Clone)]
pub(super) struct Node {
    pub op: Op,
    pub args: Vec<NodeId>,
    pub origin: Origin,
}

#[derive(Clone)]
pub(super) enum Op {
    Constant(Scalar),
    Variable,
    Step(Step),
    If,
    Random(Random),
}

/// An operation with one result.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Unary(Unary, Precision),
    Binary(Binary, Precision),
    Round(Policy, Precision),
    /// The number as a float engine stores it.
    Narrow(Precision),
}

/// A formula, and a node of its tree.
#[derive(Clone, Default)]
pub(super) struct Origin(pub Option<(Rc<Formula>, usize)>);

impl Origin {
    #[cold]
    pub fn fault(&self, error: Error) -> Scalar {
        match &self.0 {
            Some((formula, node)) => formula.tree.locate(error, &formula.tree.nodes[*node].span).into(),
            None => error.into(),
        }
    }
}

impl Step {
    /// A step of one argument ignores the second.
    #[inline]
    pub fn apply(self, a: &Scalar, b: &Scalar) -> Result<Scalar> {
        match self {
            Self::Binary(op, precision) => a.binary(op, b, precision),
            Self::Round(policy, precision) => a.round(policy, precision),
            Self::Unary(op, precision) => a.unary(op, precision),
            Self::Narrow(_) if a.fault().is_some() => Ok(a.clone()),
            Self::Narrow(precision) => scalar::narrow(&a.to_value(), precision).map(Scalar::from),
        }
    }
}

impl Graph {
    pub(super) fn push(&mut self, op: Op, args: &[NodeId]) -> NodeId {
        self.nodes.push(Node { op, args: args.into(), origin: self.origin.clone() });
        self.nodes.len() - 1
    }

    /// A value that is given anew for each run.
    pub fn variable(&mut self) -> NodeId {
        self.push(Op::Variable, &[])
    }

    pub fn constant(&mut self, value: impl Into<Scalar>) -> NodeId {
        self.push(Op::Constant(value.into()), &[])
    }

    pub(super) fn value_of(&self, node: NodeId) -> Option<&Scalar> {
        if let Op::Constant(value) = &self.nodes[node].op { Some(value) } else { None }
    }

    pub(super) fn step(&mut self, step: Step, args: &[NodeId]) -> NodeId {
        let Some((a, b)) = self.value_of(args[0]).zip(self.value_of(args[args.len() - 1])) else {
            return self.push(Op::Step(step), args);
        };
        let value = step.apply(a, b).unwrap_or_else(|error| self.origin.fault(error));
        self.constant(if matches!(value, Scalar::Ratio(..)) { value.reduced() } else { value })
    }

    pub(super) fn exactly(&mut self, op: Binary, a: NodeId, b: NodeId) -> NodeId {
        self.step(Step::Binary(op, Precision::Exact), &[a, b])
    }

    pub fn add(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.exactly(Binary::Add, a, b)
    }

    /// The value, held from 0 to `top`.
    pub fn clamp(&mut self, value: NodeId, top: NodeId) -> NodeId {
        let zero = self.constant(0);
        let raised = self.exactly(Binary::Max, value, zero);
        self.exactly(Binary::Min, raised, top)
    }

    pub(super) fn equals(&mut self, node: NodeId, whole: i64) -> NodeId {
        let other = self.constant(whole);
        self.exactly(Binary::Test(Test::EQUAL), node, other)
    }

    pub fn if_else(&mut self, test: NodeId, yes: NodeId, no: NodeId) -> NodeId {
        match self.value_of(test) {
            Some(Scalar::Fault(_)) => test,
            Some(value) if value.is_zero() => no,
            Some(_) => yes,
            None if self.value_of(yes).is_some() && self.value_of(yes) == self.value_of(no) => yes,
            None => self.push(Op::If, &[test, yes, no]),
        }
    }

    pub(super) fn chance(&mut self, chance: NodeId) -> NodeId {
        match self.value_of(chance).filter(|value| value.fault().is_none()) {
            Some(value) if value.compare(&Scalar::ZERO).is_le() => self.constant(0),
            Some(value) if value.compare(&Scalar::ONE).is_ge() => self.constant(1),
            _ => self.push(Op::Random(Random::Chance), &[chance]),
        }
    }

    pub(super) fn round(&mut self, value: NodeId, policy: Policy, precision: Precision) -> NodeId {
        match policy.mode {
            Mode::None => value,
            Mode::Chance => {
                let floor = self.round(value, Policy { mode: Mode::Floor, ..policy }, precision);
                let place = self.constant(&Num::power_of_ten(-policy.places));
                let rest = self.exactly(Binary::Subtract, value, floor);
                let share = self.exactly(Binary::Divide, rest, place);
                let (goes_up, above) = (self.chance(share), self.add(floor, place));
                self.if_else(goes_up, above, floor)
            }
            _ => self.step(Step::Round(policy, precision), &[value]),
        }
    }

    /// The damage: a last line rounded, and raised to the least.
    pub(super) fn finish(&mut self, line: NodeId, rules: &Rules) -> NodeId {
        let mut damage = self.round(line, rules.policy, rules.precision);
        if rules.precision != Precision::Exact
            && (rules.policy.mode == Mode::None || rules.policy.places == 0)
        {
            damage = self.step(Step::Narrow(rules.precision), &[damage]);
        }
        rules.least.as_ref().map_or(damage, |least| {
            let least = self.constant(least);
            self.exactly(Binary::Max, damage, least)
        })
    }

    /// For each node, how often it is read on the way to these outputs, which count as a reading each.
    pub fn uses(&self, outputs: &[NodeId]) -> Vec<usize> {
        self.uses_above(outputs, &[])
    }

    /// The same, without looking at what the `given` nodes are made from.
    pub fn uses_above(&self, outputs: &[NodeId], given: &[NodeId]) -> Vec<usize> {
        let (mut uses, is_given) = (vec![0; self.nodes.len()], self.marks(given));
        outputs.iter().for_each(|&output| uses[output] += 1);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if uses[id] > 0 && !is_given[id] {
                node.args.iter().for_each(|&arg| uses[arg] += 1);
            }
        }
        uses
    }

    pub(super) fn marks(&self, nodes: &[NodeId]) -> Vec<bool> {
        let mut marks = vec![false; self.nodes.len()];
        nodes.iter().for_each(|&node| marks[node] = true);
        marks
    }

    /// For each node, whether it is a source or is made from one.
    fn made_from(&self, is_source: impl Fn(NodeId, &Node) -> bool) -> Vec<bool> {
        let mut made = Vec::with_capacity(self.nodes.len());
        for (id, node) in self.nodes.iter().enumerate() {
            made.push(is_source(id, node) || node.args.iter().any(|&arg| made[arg]));
        }
        made
    }

    /// What the lines after a hit need to be told about it: as few values as will do.
    ///
    /// In `own.left + floor(hit.damage * 10%)` that is the floor alone, which has a tenth as many values
    /// as the damage. `later` are the variables that only those lines know, and `earlier` the one that
    /// only the hit knows. The hit's own rolls come before `damage`.
    pub fn carried(
        &self,
        outputs: &[NodeId],
        damage: NodeId,
        earlier: NodeId,
        later: &[NodeId],
    ) -> Vec<NodeId> {
        let is_random = |node: &Node| matches!(node.op, Op::Random(_));
        let from_hit = self.made_from(|id, node| id == earlier || (id <= damage && is_random(node)));
        let mut is_late = vec![false; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate().skip(damage + 1) {
            is_late[id] = is_random(node) || node.args.iter().any(|arg| is_late[*arg] || later.contains(arg));
        }
        let cut: Vec<NodeId> = (0..self.nodes.len()).filter(|&id| from_hit[id] && !is_late[id]).collect();
        let uses = self.uses_above(outputs, &cut);
        cut.into_iter().filter(|&id| uses[id] > 0).collect()
    }
}
