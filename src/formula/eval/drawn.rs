//! Pools where the dice fall one way. A small pool is rolled die by die, and any other is drawn from
//! its distribution.

use super::{
    Evaluator, RollMode,
    pool::{MAX_BLURRED, MAX_WRITTEN_OUT, rolls_of},
};
use crate::{
    formula::{
        BoundFormula,
        dist::{Distribution, Evaluated, PoolRule, Stop},
        scalar::{self, Binary, compare},
    },
    number::Value,
};

/// What happened at a node, for "Show the work".
pub enum Note {
    Rounded {
        node: usize,
        before: Value,
        after: Value,
    },
    /// A pool's rolls, and those of them that count.
    Rolled {
        node: usize,
        rolls: Vec<Value>,
        kept: Vec<Value>,
        result: Value,
    },
    /// A call of one of the formula's functions, by its place in the tree's calls.
    Called {
        call: usize,
        args: Vec<Value>,
        result: Value,
    },
}

/// A pool's distribution, kept from one drawn hit to the next.
pub(super) struct Sampler {
    /// The values of the pool's parameters and captures.
    given: Vec<Option<Value>>,
    distribution: Distribution,
    cumulative: Vec<f64>,
}

impl Evaluator<'_> {
    pub(super) fn draw_pool(&mut self, at: usize, rule: &PoolRule) -> Evaluated<Value> {
        let count = rolls_of(rule).filter(|count| count * self.copies <= MAX_WRITTEN_OUT);
        let (rolls, kept) = match (rule, count) {
            (PoolRule::Reroll(upto), _) if self.copies <= MAX_WRITTEN_OUT => {
                let mut rolls = self.draw_fresh(at, 1)?;
                if compare(&rolls[0], upto).is_le() {
                    self.copies *= 2;
                    let again = self.draw_fresh(at, 1);
                    self.copies /= 2;
                    rolls.extend(again?);
                }
                let last = rolls[rolls.len() - 1..].to_vec();
                (rolls, last)
            }
            (PoolRule::Keep(keep), Some(count)) => {
                let rolls = self.draw_fresh(at, count)?;
                let mut kept = rolls.clone();
                // From the worst to the best, which is the order that an engine's sum is taken in.
                kept.sort_by(|a, b| if keep.highest { compare(a, b) } else { compare(b, a) });
                kept.drain(..count.saturating_sub(keep.kept) as usize);
                (rolls, kept)
            }
            (_, Some(count)) => self.draw_fresh(at, count).map(|rolls| (rolls.clone(), rolls))?,
            (_, None) => match (self.sample(at, rule), rolls_of(rule)) {
                // A repeat that is a blur has no list to draw from.
                (Err(Stop::Wide), Some(count))
                    if matches!(rule, PoolRule::Repeat(_)) && count * self.copies <= MAX_BLURRED =>
                {
                    let trace = self.trace.take();
                    let rolls = self.draw_fresh(at, count);
                    self.trace = trace;
                    return self.add_up(at, &rolls?);
                }
                (drawn, _) => return drawn,
            },
        };
        let result = self.add_up(at, &kept)?;
        if let Some(trace) = &mut self.trace {
            trace.push(Note::Rolled { node: at, rolls, kept, result: result.clone() });
        }
        Ok(result)
    }

    fn add_up(&self, at: usize, rolls: &[Value]) -> Evaluated<Value> {
        let precision = self.precision_at(at);
        Ok(rolls.iter().try_fold(0.into(), |sum, roll| scalar::binary(Binary::Add, &sum, roll, precision))?)
    }

    /// Rolls a pool's body `count` times.
    fn draw_fresh(&mut self, at: usize, count: u64) -> Evaluated<Vec<Value>> {
        let tree = &self.bound.formula.tree;
        let (fresh, copies) = (tree.fresh_nodes(at), self.copies);
        self.copies *= count;
        let roll = |index: u64| {
            fresh.iter().for_each(|&node| self.known[node] = None);
            // A shown hit should be a middling one, so its rolls are spread evenly from low to high.
            let spread = (index as f64 + 0.5) / count as f64;
            let outer = (self.trace.is_some() && count > 1)
                .then(|| std::mem::replace(&mut self.mode, RollMode::Drawn(Box::new(move || spread))));
            let rolled = self.evaluate(tree.nodes[at].args[0]);
            if let Some(outer) = outer {
                self.mode = outer;
            }
            Ok(rolled?.get(0))
        };
        let rolls = (0..count).map(roll).collect();
        self.copies = copies;
        rolls
    }

    fn sample(&mut self, at: usize, rule: &PoolRule) -> Evaluated<Value> {
        let formula = &self.bound.formula;
        let args: Vec<_> = formula.tree.nodes[at].args[1..].iter().map(|&arg| self.evaluate(arg)).collect();
        let given: Vec<_> = args.iter().map(|arg| arg.as_ref().ok().map(|value| value.get(0))).collect();
        if self.samplers.get(&at).is_none_or(|sampler| sampler.given != given) {
            let rooted = BoundFormula { formula: formula.rooted_at(at), ..self.bound.clone() };
            let mut open =
                Evaluator::new(&rooted, self.rules, RollMode::OPEN, self.arithmetic.budget.left() as u64);
            let before = open.pool_budget;
            let distribution = open.pool_given(at, rule, &args[rule.params()..])?;
            let size = distribution.len() + formula.tree.nodes.len();
            self.arithmetic.charge(1, before - open.pool_budget + 20 * size as u64)?;
            self.arithmetic.inexact |= open.arithmetic.inexact;
            self.arithmetic.truncated |= open.arithmetic.truncated;
            let chances = distribution.weights().chances().into_owned();
            let cumulative = chances.into_iter().scan(0.0, |sum, chance| {
                *sum += chance;
                Some(*sum)
            });
            self.samplers.insert(at, Sampler { given, cumulative: cumulative.collect(), distribution });
        }
        let Sampler { distribution, cumulative, .. } = &self.samplers[&at];
        let RollMode::Drawn(draw) = &mut self.mode else { unreachable!("open dice are never sampled") };
        let drawn = draw();
        let last = cumulative.len() - 1;
        let place =
            if drawn >= 1.0 - f64::EPSILON { last } else { cumulative.partition_point(|&sum| sum < drawn) };
        Ok(distribution.get(place.min(last)))
    }

    /// Notes the calls that a node is the result of.
    pub(super) fn note_calls(&mut self, node: usize) {
        let calls = self.bound.formula.tree.calls.iter().enumerate().filter(|(_, call)| call.node == node);
        for (call, written) in calls {
            let mut values: Vec<_> = self
                .fallen(&[&written.args[..], &[node]].concat())
                .into_iter()
                .map(|(_, value)| value)
                .collect();
            if let (Some(result), Some(trace)) = (values.pop(), &mut self.trace)
                && values.len() == written.args.len()
            {
                trace.push(Note::Called { call, args: values, result });
            }
        }
    }
}
