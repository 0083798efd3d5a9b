//! Evaluates a node where ties end, once in each of their worlds.

use super::{DepthRange, Evaluator, Known, Needs, worlds::Worlds};
use crate::formula::dist::{Batches, Distribution, Evaluated};

/// A node where ties end, part way through its worlds.
pub(super) struct Branching {
    node: usize,
    /// How many of its ties are in `worlds`. After the last comes the node itself.
    done: usize,
    worlds: Worlds,
    /// What the next tie, or the node, is in each world so far.
    found: Vec<Evaluated>,
    /// The node's own results in the worlds before those.
    batches: Batches,
    outcomes: u64,
    depths: DepthRange,
    /// Tells the current world from every other.
    pub world: u64,
}

impl Evaluator<'_> {
    /// Goes on through a node's worlds until it needs another node or has its result.
    pub(super) fn branch(&mut self, node: usize) -> Result<(Evaluated, DepthRange), Needs> {
        if self.branchings.last().is_none_or(|branching| branching.node != node) {
            let (worlds, depths) = (Worlds::new(), DepthRange::NONE);
            self.branchings.push(Branching {
                node,
                done: 0,
                worlds,
                found: vec![],
                batches: Batches::default(),
                outcomes: 0,
                depths,
                world: 0,
            });
            self.enter_world();
        }
        let (ties, depth) = (&self.bound.formula.plan.ties[node], self.branchings.len());
        let outcome = loop {
            let tie = ties.get(self.branchings[depth - 1].done);
            let (outcome, depths) = match tie {
                Some(tie) => self.get(tie.node).map(|known| (known.outcome.clone(), known.depths))?,
                None => self.apply(node)?,
            };
            let branching = &mut self.branchings[depth - 1];
            branching.depths = branching.depths.and(depths);
            let size = outcome.as_ref().map_or(1, Distribution::len);
            if tie.is_some() && size == 1 && depths.1 < depth {
                // The same in every world, so it ties nothing.
                branching.done += 1;
                continue;
            }
            if tie.is_none() && outcome.is_err() {
                break outcome;
            }
            branching.outcomes += size as u64;
            branching.found.push(outcome);
            let cost = 50 + 30 * branching.worlds.nodes().count() as u64;
            if let Err(stop) =
                self.arithmetic.charge(branching.outcomes, 0).and(self.arithmetic.charge(1, cost))
            {
                break Err(stop);
            }
            let Branching { worlds, found, batches, .. } = branching;
            if tie.is_none()
                && let Some(mixed) = batches.take(&worlds.weights, found, &mut self.arithmetic).transpose()
            {
                break mixed;
            }
            if let Some(tie) = tie.filter(|_| found.len() == worlds.weights.len()) {
                let found = std::mem::take(found);
                if let Err(stop) =
                    branching.worlds.split(tie.node, tie.last_reader, found, &mut self.arithmetic)
                {
                    break Err(stop);
                }
                (branching.done, branching.outcomes) = (branching.done + 1, 0);
            }
            self.enter_world();
        };
        let DepthRange(outermost, innermost) =
            self.branchings.pop().map_or(DepthRange::NONE, |branching| branching.depths);
        Ok((
            outcome,
            if outermost < depth {
                DepthRange(outermost, innermost.min(depth - 1))
            } else {
                DepthRange::NONE
            },
        ))
    }

    /// Moves the innermost branching to its next world.
    fn enter_world(&mut self) {
        let depth = self.branchings.len();
        let branching = &mut self.branchings[depth - 1];
        self.worlds_seen += 1;
        branching.world = self.worlds_seen;
        for (node, outcome) in branching.worlds.values(branching.batches.count + branching.found.len()) {
            self.tie_values[node] =
                Some(Known { outcome, depths: DepthRange(depth, depth), world: branching.world });
        }
    }
}
