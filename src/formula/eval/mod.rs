//! Evaluates a formula's nodes on demand, with a stack of its own so that length can't overflow.
//!
//! Independent parts combine as distributions. A node that is used twice makes its users depend on each
//! other, and is called a tie:
//!
//! ```text
//! r = d4
//! (r * d6 + r) * d8
//! ```
//!
//! Both uses of `r` lead to the `+`, so the tie ends there (`plan` finds that). The `+` is evaluated in
//! four worlds, with `r` bound to 1, 2, 3 and 4. Inside a world its two sides are independent again, and
//! the four results are mixed by the worlds' chances. The `* d8` is outside, and is done once.
//!
//! Each result notes which branchings it read. The `d6` reads none, so it is kept from world to world,
//! while `r * d6` is dropped when the world moves on. Branchings nest, and several ties that end at one
//! node share their `worlds`.

mod branch;
mod drawn;
mod node;
mod pick;
mod plan;
mod pool;
mod wide;
mod worlds;

pub use node::{Pin, RollMode};
pub use plan::Plan;

use super::{
    BoundFormula, Rules,
    dist::{Arithmetic, Distribution, Evaluated, Stop},
    syntax::Op,
};
use crate::number::Value;
use branch::Branching;
pub use drawn::Note;
use drawn::Sampler;
use rustc_hash::FxHashMap;

/// Rough nanoseconds that all the pools of one hit may take.
const POOL_BUDGET: u64 = 500_000_000;

/// The outermost and innermost branching that a result depends on, counted from 1.
#[derive(Clone, Copy)]
struct DepthRange(usize, usize);

impl DepthRange {
    const NONE: Self = Self(usize::MAX, 0);

    fn and(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

#[derive(Clone)]
struct Known {
    outcome: Evaluated,
    depths: DepthRange,
    /// The world of its innermost branching.
    world: u64,
}

/// A node that has to be evaluated first.
struct Needs(usize);

/// Why a node has no result, yet or at all.
enum Halt {
    Needs(Needs),
    Stop(Stop),
}

impl<E: Into<Stop>> From<E> for Halt {
    fn from(stop: E) -> Self {
        Self::Stop(stop.into())
    }
}

pub struct Evaluator<'a> {
    bound: &'a BoundFormula,
    rules: &'a Rules,
    pub mode: RollMode,
    pub arithmetic: Arithmetic,
    /// When it is there, gets what happens to dice that fall one way.
    pub trace: Option<Vec<Note>>,
    /// The nanoseconds of work left for pools.
    pool_budget: u64,
    /// Caps that from the first pool whose sums an engine rounds. Those can't be done by squaring.
    pub engine_pool_budget: u64,
    /// Whether pools got less than their full budget, so that running out is no ground for a refusal.
    is_hurried: bool,
    /// When it is there, an endless explosion stands for just its lowest value and one this many times its highest.
    pub probe: Option<i64>,
    /// The arm that each `pick` has drawn, until that arm has been evaluated.
    picked: FxHashMap<usize, usize>,
    samplers: FxHashMap<usize, Sampler>,
    /// How many times the pools around the current node roll it, where the dice fall one way.
    copies: u64,
    known: Vec<Option<Known>>,
    /// A tied node's value in the current world.
    tie_values: Vec<Option<Known>>,
    branchings: Vec<Branching>,
    worlds_seen: u64,
}

impl<'a> Evaluator<'a> {
    pub fn new(bound: &'a BoundFormula, rules: &'a Rules, mode: RollMode, budget: u64) -> Self {
        let (arithmetic, known) =
            (Arithmetic::new(rules.precision, budget), vec![None; bound.formula.tree.nodes.len()]);
        Self {
            bound,
            rules,
            mode,
            arithmetic,
            trace: None,
            pool_budget: POOL_BUDGET.min(budget),
            engine_pool_budget: POOL_BUDGET,
            is_hurried: budget < POOL_BUDGET,
            probe: None,
            picked: FxHashMap::default(),
            samplers: FxHashMap::default(),
            copies: 1,
            tie_values: known.clone(),
            known,
            branchings: vec![],
            worlds_seen: 0,
        }
    }

    /// The last line, before its final rounding.
    pub fn result(&mut self) -> Evaluated {
        self.known.fill(None);
        self.evaluate(self.bound.formula.tree.root)
    }

    /// With drawn dice, this takes any node. With open dice it takes only the formula's root, because the
    /// plan knows only the ties on the way there.
    pub fn evaluate(&mut self, root: usize) -> Evaluated {
        let mut stack = vec![root];
        loop {
            let node = stack[stack.len() - 1];
            let branches = self.mode.is_open() && !self.bound.formula.plan.ties[node].is_empty();
            let known = self.get(node).ok().cloned();
            let is_new = known.is_none();
            let step = match known {
                Some(known) => Ok((known.outcome, known.depths)),
                None if branches => self.branch(node),
                None => self.apply(node),
            };
            match step {
                Err(Needs(first)) => stack.push(first),
                Ok((outcome, depths)) => {
                    stack.pop();
                    let result = stack.is_empty().then(|| outcome.clone());
                    self.known[node] = Some(Known { outcome, depths, world: self.world_at(depths.1) });
                    if is_new && self.trace.is_some() {
                        self.note_calls(node);
                    }
                    if let Some(result) = result {
                        return result;
                    }
                }
            }
        }
    }

    /// The values of those nodes that have been evaluated, with drawn dice.
    pub fn fallen(&self, nodes: &[usize]) -> Vec<(usize, Value)> {
        let value = |&node: &usize| Some((node, self.known[node].as_ref()?.outcome.as_ref().ok()?.get(0)));
        nodes.iter().filter_map(value).collect()
    }

    fn world_at(&self, depth: usize) -> u64 {
        depth
            .checked_sub(1)
            .map_or(0, |at| self.branchings.get(at).map_or(u64::MAX, |branching| branching.world))
    }

    fn get(&self, node: usize) -> Result<&Known, Needs> {
        let is_current = |known: &&Known| known.world == self.world_at(known.depths.1);
        let tied = self.tie_values[node].as_ref().filter(is_current);
        tied.or_else(|| self.known[node].as_ref().filter(is_current)).ok_or(Needs(node))
    }

    /// One node from its arguments, which are independent in the current world.
    fn apply(&mut self, node: usize) -> Result<(Evaluated, DepthRange), Needs> {
        let (formula, mut depths) = (&self.bound.formula, DepthRange::NONE);
        let outcome = match formula.tree.nodes[node].op {
            Op::Pick => self.pick(node, &mut depths),
            Op::Pool(pool) => self.pool(node, pool, &mut depths),
            _ => self.plain(node, &mut depths),
        };
        let outcome = match outcome {
            Ok(result) => Ok(result),
            Err(Halt::Needs(needs)) => return Err(needs),
            Err(Halt::Stop(stop)) => Err(blame(stop, node)),
        };
        // An argument that nothing else can ask for again would only hold memory.
        for &arg in formula.tree.nodes[node].args.iter().filter(|_| self.mode.is_open()) {
            self.known[arg].take_if(|known| formula.plan.uses[arg] == 1 && known.depths.1 == depths.1);
        }
        Ok((outcome, depths))
    }

    /// An argument's result. `depths` takes in the branchings that it depends on.
    fn arg(&self, node: usize, depths: &mut DepthRange) -> Result<Distribution, Halt> {
        let known = self.get(node).map_err(Halt::Needs)?;
        *depths = depths.and(known.depths);
        Ok(known.outcome.clone()?)
    }

    fn plain(&mut self, at: usize, depths: &mut DepthRange) -> Result<Distribution, Halt> {
        let node = &self.bound.formula.tree.nodes[at];
        let mut args: [Option<Distribution>; 3] = [None, None, None];
        for (position, &arg) in node.args.iter().enumerate() {
            if !node::is_skipped(&node.op, position, args[0].as_ref()) {
                args[position] = Some(self.arg(arg, depths)?);
            }
        }
        Ok(self.operate(at, args)?)
    }
}

/// Names the node at fault, unless one of its arguments already is.
fn blame(stop: Stop, node: usize) -> Stop {
    match stop {
        Stop::Fault(error, None) => Stop::Fault(error, Some(node)),
        other => other,
    }
}
