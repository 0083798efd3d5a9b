//! From a formula's tree to a graph, with the rounding policy written out as operations.
//!
//! A part that rolls but reads no variable is evaluated once, and becomes a table. That needs its rolls to
//! be its own: in `r = d6; (r + d8) * Stacks + r`, the `r + d8` can't be one, as `r` is read outside it too.

use super::{
    graph::{Graph, NodeId, Op, Origin, Step},
    nested::Nested,
    random::Random,
};
use crate::{
    formula::{
        BoundFormula, Precision, Rules, Stage,
        scalar::{self, Binary},
        syntax::{self, Tree},
    },
    number::Policy,
    work::Budget,
};
use std::{collections::BTreeSet, rc::Rc};

/// Rough nanoseconds for all of a formula's tables.
const TABLE_BUDGET: f64 = 2e8;
/// Past about this many ways for its rolls to fall, a part is quicker as a whole distribution.
const MAX_PATHS: f64 = 5_000.0;

/// The nodes of a formula and of the lines after it.
pub struct Lowered {
    /// The last line, before and after its rounding.
    pub line: NodeId,
    pub damage: NodeId,
    pub assigns: Vec<(String, NodeId)>,
}

/// What is known of a node of the tree before it is lowered.
#[derive(Clone, Copy, Default)]
struct Facts {
    rolls: bool,
    varies: bool,
    /// Whether nothing outside it reads a roll inside it.
    is_closed: bool,
    /// A guess at the ways for its rolls to fall.
    paths: f64,
}

struct Lowering<'a> {
    bound: &'a BoundFormula,
    rules: &'a Rules,
    variables: &'a [Option<NodeId>],
    facts: Vec<Facts>,
    /// The graph's node for each of the tree's that has been lowered.
    ids: Vec<NodeId>,
}

impl Graph {
    /// An input is the variable at its position, or else constant. `left` is what the hit left of `hp.left`.
    pub fn lower(
        &mut self,
        bound: &BoundFormula,
        rules: &Rules,
        variables: &[Option<NodeId>],
        left: NodeId,
    ) -> Lowered {
        let tree = &bound.formula.tree;
        let assigns = tree.after.iter().flat_map(|after| &after.assigns);
        let roots: Vec<usize> = assigns.clone().map(|assign| assign.node).chain([tree.root]).collect();
        let facts = facts(tree, &roots, variables);
        let mut lowering = Lowering { bound, rules, variables, facts, ids: vec![0; tree.nodes.len()] };
        let mut damage = None;
        for (at, whole) in lowering.plan(&roots).into_iter().rev() {
            self.origin = Origin(Some((bound.formula.clone(), at)));
            lowering.ids[at] = match whole {
                Some((random, given)) => self.push(Op::Random(random), &lowering.ids_of(&given)),
                None if is_left(tree, at) => left,
                None if tree.nodes[at].op == syntax::Op::Damage => {
                    *damage.insert(self.finish(lowering.ids[tree.root], rules))
                }
                None => lowering.node(self, at),
            };
        }
        self.origin = Origin(Some((bound.formula.clone(), tree.root)));
        let line = lowering.ids[tree.root];
        let damage = damage.unwrap_or_else(|| self.finish(line, rules));
        self.origin = Origin::default();
        let assigns = assigns.map(|assign| (assign.name.clone(), lowering.ids[assign.node])).collect();
        Lowered { line, damage, assigns }
    }
}

/// A part that the general evaluator takes whole, with the nodes whose values it must be given.
type Whole = (Random, Vec<usize>);

impl Lowering<'_> {
    /// The nodes to lower, from the last to the first.
    fn plan(&self, roots: &[usize]) -> Vec<(usize, Option<Whole>)> {
        let (tree, budget) = (&self.bound.formula.tree, Budget::new(TABLE_BUDGET));
        let mut waiting: BTreeSet<usize> =
            roots.iter().copied().chain(tree.after.as_ref().map(|it| it.damage)).collect();
        let mut plan = Vec::new();
        while let Some(at) = waiting.pop_last() {
            let whole = self.whole(at, budget);
            waiting.extend(whole.as_ref().map_or(reads(tree, at), |(_, given)| given));
            plan.push((at, whole));
        }
        plan
    }

    fn whole(&self, at: usize, budget: Budget) -> Option<Whole> {
        let (tree, facts) = (&self.bound.formula.tree, self.facts[at]);
        let nested = |given: &[usize]| Nested::new(self.bound, self.rules, at, given.into());
        let is_own = facts.rolls && facts.is_closed;
        // The machine has a coin of its own. An error is left to be met in its place, if it ever is.
        if is_own && !facts.varies && tree.nodes[at].op != syntax::Op::Chance && budget.left() > 0.0 {
            let table = nested(&[]).table(&[]).ok().filter(|table| table.outcomes[0].0.fault().is_none());
            if let Some(table) = table {
                return Some((Random::Table(table), Vec::new()));
            }
        }
        let given = match tree.nodes[at].op {
            _ if is_own && facts.varies && facts.paths > MAX_PATHS => self.unrolled_under(at),
            syntax::Op::Dice | syntax::Op::Pool(_) => reads(tree, at).into(),
            _ => return None,
        };
        Some((Random::Nested(Rc::new(nested(&given))), given))
    }

    /// The largest parts under a node that vary but don't roll.
    fn unrolled_under(&self, root: usize) -> Vec<usize> {
        let (mut waiting, mut found) = (BTreeSet::from([root]), Vec::new());
        while let Some(at) = waiting.pop_last() {
            match self.facts[at] {
                Facts { varies: false, .. } => {}
                Facts { rolls: false, .. } => found.push(at),
                _ => waiting.extend(reads(&self.bound.formula.tree, at)),
            }
        }
        found
    }

    fn ids_of(&self, nodes: &[usize]) -> Vec<NodeId> {
        nodes.iter().map(|&node| self.ids[node]).collect()
    }

    fn node(&self, graph: &mut Graph, at: usize) -> NodeId {
        let node = &self.bound.formula.tree.nodes[at];
        let args = self.ids_of(&node.args);
        let precision = if node.shielded { Precision::Exact } else { self.rules.precision };
        let (id, rounded_at) = match node.op {
            syntax::Op::Number(ref number) => (graph.constant(number), Some(Stage::Inputs)),
            syntax::Op::Input(input) => {
                let id = self.variables[input].unwrap_or_else(|| graph.constant(&self.bound.values[input]));
                (id, Some(Stage::Inputs))
            }
            syntax::Op::Unary(op) => (graph.step(Step::Unary(op, precision), &args), None),
            syntax::Op::Binary(op) => {
                let places =
                    graph.value_of(args[1]).and_then(|places| scalar::places(&places.to_value()).ok());
                let id = match (op, places) {
                    (Binary::Round(mode), Some(places)) => {
                        graph.round(args[0], Policy::new(mode, places), precision)
                    }
                    _ => graph.step(Step::Binary(op, precision), &args),
                };
                (id, op.is_step().then_some(Stage::Steps))
            }
            syntax::Op::If => (graph.if_else(args[0], args[1], args[2]), None),
            syntax::Op::Chance => (graph.chance(args[0]), None),
            syntax::Op::Pick => (pick(graph, &args), None),
            syntax::Op::Roll => {
                let in_full = Nested::new(self.bound, self.rules, at, node.args.clone());
                (graph.push(Op::Random(Random::Roll(Rc::new(in_full))), &args), None)
            }
            syntax::Op::Dice | syntax::Op::Pool(_) | syntax::Op::Damage => unreachable!("lowered as a whole"),
        };
        if rounded_at == Some(self.rules.stage) && !node.shielded {
            graph.round(id, self.rules.policy, precision)
        } else {
            id
        }
    }
}

/// A position drawn by the weights, and then an `if` for each value.
fn pick(graph: &mut Graph, args: &[NodeId]) -> NodeId {
    let (weights, values) = args.split_at(args.len() / 2);
    let position = graph.push(Op::Random(Random::Choose), weights);
    values.iter().enumerate().fold(values[0], |other, (at, &value)| {
        let is_picked = graph.equals(position, at as i64);
        graph.if_else(is_picked, value, other)
    })
}

fn is_left(tree: &Tree, at: usize) -> bool {
    tree.after.as_ref().is_some_and(|after| after.left == Some(at))
}

/// The nodes whose values go into a node. A pool's body is its own affair, and `hp.left` is given.
fn reads(tree: &Tree, at: usize) -> &[usize] {
    match tree.nodes[at].op {
        _ if is_left(tree, at) => &[],
        syntax::Op::Pool(_) => &tree.nodes[at].args[1..],
        _ => &tree.nodes[at].args,
    }
}

fn facts(tree: &Tree, roots: &[usize], variables: &[Option<NodeId>]) -> Vec<Facts> {
    const OUTSIDE: usize = usize::MAX;
    // For each node, the first one that every way from it to a root goes through.
    let mut meets: Vec<Option<usize>> = vec![None; tree.nodes.len()];
    for root in roots.iter().copied().chain(tree.after.as_ref().map(|after| after.damage)) {
        meets[root] = Some(OUTSIDE);
    }
    for at in (0..tree.nodes.len()).rev() {
        for &arg in if meets[at].is_some() { reads(tree, at) } else { &[] } {
            let (mut a, mut b) = (at, meets[arg].unwrap_or(at));
            while a != b && a.max(b) != OUTSIDE {
                (a, b) = (a.max(b), meets[a.min(b)].unwrap_or(OUTSIDE));
            }
            meets[arg] = Some(a.max(b));
        }
    }
    // The furthest such node of any roll under each node.
    let mut furthest = vec![0; tree.nodes.len()];
    let mut all: Vec<Facts> = Vec::with_capacity(tree.nodes.len());
    for (at, node) in tree.nodes.iter().enumerate() {
        let mut facts =
            Facts { rolls: node.op.is_roll(), varies: is_left(tree, at), is_closed: true, paths: 1.0 };
        match node.op {
            syntax::Op::Input(input) => facts.varies = variables[input].is_some(),
            syntax::Op::Chance => facts.paths = 2.0,
            _ if facts.rolls => facts.paths = 20.0,
            _ => {}
        }
        for &arg in reads(tree, at) {
            facts.varies |= all[arg].varies;
            if all[arg].rolls {
                facts.rolls = true;
                facts.paths *= all[arg].paths;
                furthest[at] = furthest[at].max(furthest[arg]).max(meets[arg].unwrap_or(0));
            }
        }
        if let (syntax::Op::If, &[test, yes, no]) = (&node.op, &node.args[..]) {
            facts.paths = all[test].paths.min(2.0) * all[yes].paths.max(all[no].paths);
        }
        if !facts.varies {
            facts.paths = facts.paths.min(100.0);
        }
        facts.is_closed = furthest[at] <= at;
        all.push(facts);
    }
    all
}
