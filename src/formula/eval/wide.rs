//! Evaluates a formula that has too many outcomes to list.
//!
//! It walks down from the last line. A node with few outcomes is left to the ordinary evaluator, and the
//! others are put together from their arguments as [`Outcomes`] that may be wide. Where that can't be
//! done, as for `mod` of a wide roll, the node is listed after all.

use super::{
    DepthRange, Evaluator, Known,
    pool::{MAX_BLURRED, MAX_WRITTEN_OUT},
};
use crate::{
    formula::{
        Stage,
        dist::{
            Distribution, Effort, Evaluated, MAX_PAIRS, Mixture, Outcomes, Stop, Weights, WideArithmetic,
        },
        scalar::{Binary, Test, Unary, compare, to_num},
        syntax::{Op, Pool},
    },
    number::{Mode, Num, Value},
    odds::Stat,
    work,
};
use std::collections::BTreeMap;

/// A node with more outcomes than this is not listed, if it can be helped.
const FEW_OUTCOMES: u64 = 1024;
/// A pool or a sum of dice whose range is wider than this is not listed either.
const MAX_POOL_RANGE: f64 = 3e5;
/// The walk is recursive, and goes through the values of ties one by one.
const MAX_WALK_DEPTH: usize = 48;
const MAX_WORLDS: usize = 256;

struct Walk<'a, 'b> {
    evaluator: &'a mut Evaluator<'b>,
    effort: Effort,
    depth: usize,
    /// How many times the ties around the current node have it evaluated.
    worlds: usize,
    /// The results so far, with the ties' current values.
    found: BTreeMap<usize, Outcomes>,
}

/// `None` where a node can't be kept wide.
type Attempt = Evaluated<Option<Outcomes>>;

impl Evaluator<'_> {
    /// The last line, before its final rounding. It goes on from a [`Self::result`] that was too wide.
    pub fn wide_result(&mut self, effort: Effort) -> Evaluated<Outcomes> {
        let root = self.bound.formula.tree.root;
        let mut walk = Walk { evaluator: self, effort, depth: 0, worlds: 1, found: BTreeMap::new() };
        let result = walk.node(root)?;
        // A mixture's figures are worked out in floats, whose squares must fit too.
        let fits_floats = [Stat::Min, Stat::Max].iter().all(|&end| result.stat(end).to_f64().abs() < 1e100);
        if fits_floats || result.listed().is_some() { Ok(result) } else { walk.list_in_full(root) }
    }

    /// [`Self::finish`], for a result that may be wide.
    pub fn finish_wide(&mut self, result: &Outcomes, effort: Effort) -> Evaluated<Outcomes> {
        self.arithmetic.max_outcomes = MAX_PAIRS;
        if let Some(listed) = result.listed() {
            return self.finish(listed).map(Outcomes::Listed);
        }
        work::engine_only()?;
        if self.bound.formula.tree.is_line {
            return Ok(result.clone());
        }
        let mut wide = WideArithmetic { listed: &mut self.arithmetic, effort };
        let rounded = wide.round(self.rules.policy, result)?;
        match self
            .rules
            .least
            .clone()
            .filter(|least| compare(&rounded.stat(Stat::Min), &least.into()).is_lt())
        {
            Some(least) => wide.binary(Binary::Max, &rounded, &Outcomes::constant(least)),
            None => Ok(rounded),
        }
    }
}

impl Walk<'_, '_> {
    fn node(&mut self, at: usize) -> Evaluated<Outcomes> {
        if let Some(found) = self.found.get(&at) {
            return Ok(found.clone());
        }
        let outcomes = match self.list(at, FEW_OUTCOMES) {
            Err(Stop::Wide) => {
                self.depth += 1;
                let attempt = if self.depth < MAX_WALK_DEPTH { self.in_each_world(at, 0) } else { Ok(None) };
                self.depth -= 1;
                attempt?.map_or_else(|| self.list_in_full(at), Ok)
            }
            listed => listed.map(Outcomes::Listed),
        }?;
        self.found.insert(at, outcomes.clone());
        Ok(outcomes)
    }

    fn list(&mut self, at: usize, max_outcomes: u64) -> Evaluated {
        // A pool that is asked for again is remembered, and mustn't be paid for twice.
        let pool_budget = self.evaluator.pool_budget;
        self.evaluator.arithmetic.max_outcomes = max_outcomes;
        let listed = self.evaluator.evaluate(at);
        self.evaluator.pool_budget = pool_budget;
        listed
    }

    fn list_in_full(&mut self, at: usize) -> Evaluated<Outcomes> {
        self.evaluator.known.fill(None);
        self.list(at, MAX_PAIRS).map(Outcomes::Listed)
    }

    /// Does some wide arithmetic.
    fn attempt(&mut self, job: impl FnOnce(&mut WideArithmetic) -> Evaluated<Outcomes>) -> Attempt {
        match job(&mut WideArithmetic { listed: &mut self.evaluator.arithmetic, effort: self.effort }) {
            Err(Stop::Wide) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Binds the ties that end at a node, from this one on, to each of their values in turn.
    fn in_each_world(&mut self, at: usize, tie: usize) -> Attempt {
        let Some(tied) = self.evaluator.bound.formula.plan.ties[at].get(tie).map(|tie| tie.node) else {
            return self.operate(at).map_err(|stop| super::blame(stop, at));
        };
        let listed = self.list(tied, FEW_OUTCOMES);
        if matches!(listed, Err(Stop::Wide)) {
            return self.with_wide_tie(at, tied);
        }
        let Some(values) = listed.ok().filter(|values| self.worlds * values.len() <= MAX_WORLDS) else {
            return Ok(None);
        };
        if values.len() == 1 {
            return self.in_each_world(at, tie + 1);
        }
        self.worlds *= values.len();
        let in_world = |place| {
            self.bind(tied, Some(values.get(place)));
            self.in_each_world(at, tie + 1)
        };
        let parts: Evaluated<Option<Vec<_>>> = (0..values.len()).map(in_world).collect();
        self.bind(tied, None);
        self.worlds /= values.len();
        parts?.map_or(Ok(None), |parts| self.attempt(|wide| wide.mix(values.weights(), &parts)))
    }

    /// A wide roll that is used twice, in one of the two ways that need it only once.
    fn with_wide_tie(&mut self, at: usize, tied: usize) -> Attempt {
        let (rules, formula) = (self.evaluator.rules, &self.evaluator.bound.formula);
        if rules.stage == Stage::Steps && rules.policy.mode != Mode::None {
            return Ok(None);
        }
        match formula.power_in(at, tied) {
            _ if formula.is_linear(at, tied) => self.as_line(at, tied),
            Some(exponent) => self.as_power(at, tied, exponent),
            None => Ok(None),
        }
    }

    /// As in `0.5 * r * r`. The factor is what the node is with the roll at 1.
    fn as_power(&mut self, at: usize, tied: usize, exponent: i32) -> Attempt {
        let Some(factor) = self.given(at, tied, 1) else { return Ok(None) };
        let roll = self.node(tied)?;
        self.attempt(|wide| {
            let power = wide.binary(Binary::Power, &roll, &Outcomes::constant(exponent.into()))?;
            wide.binary(Binary::Multiply, &power, &factor)
        })
    }

    /// A node with a tie at this value, if it then has few outcomes.
    fn given(&mut self, at: usize, tied: usize, value: i32) -> Option<Outcomes> {
        self.bind(tied, Some(value.into()));
        let listed = self.list(at, FEW_OUTCOMES).ok();
        self.bind(tied, None);
        listed.map(Outcomes::Listed)
    }

    /// As in `base + base * 20%`. The factor and the rest are what the node is with the roll at 1 and at 0.
    fn as_line(&mut self, at: usize, tied: usize) -> Attempt {
        let [at_zero, at_one] = [0, 1].map(|value| self.given(at, tied, value));
        let (Some(rest), Some(at_one)) = (at_zero.filter(|rest| rest.size() == 1.0), at_one) else {
            return Ok(None);
        };
        let roll = self.node(tied)?;
        self.attempt(|wide| {
            let factor = wide.binary(Binary::Subtract, &at_one, &rest)?;
            let scaled = wide.binary(Binary::Multiply, &roll, &factor)?;
            wide.binary(Binary::Add, &scaled, &rest)
        })
    }

    fn bind(&mut self, node: usize, value: Option<Value>) {
        let known =
            |value| Known { outcome: Ok(Distribution::One(value)), depths: DepthRange::NONE, world: 0 };
        self.evaluator.tie_values[node] = value.map(known);
        self.evaluator.known.fill(None);
        self.found.clear();
    }

    /// A node from its arguments, which are independent.
    fn operate(&mut self, at: usize) -> Attempt {
        let (node, rules) = (&self.evaluator.bound.formula.tree.nodes[at], self.evaluator.rules);
        match (&node.op, &node.args[..]) {
            (&Op::Binary(op), &[a, b]) => {
                let (a, b) = (self.node(a)?, self.node(b)?);
                let is_rounded = rules.stage == Stage::Steps && op.is_step() && !node.shielded;
                self.attempt(|wide| {
                    let result = wide.binary(op, &a, &b)?;
                    if is_rounded { wide.round(rules.policy, &result) } else { Ok(result) }
                })
            }
            (&Op::Unary(op @ (Unary::Negate | Unary::Percent)), &[a]) => {
                let (a, factor) =
                    (self.node(a)?, if op == Unary::Negate { -Num::ONE } else { Num::ratio(1, 100) });
                self.attempt(|wide| wide.binary(Binary::Multiply, &a, &Outcomes::constant(factor)))
            }
            (&Op::Unary(op @ (Unary::Sqrt | Unary::Ln | Unary::Exp)), &[a]) => {
                let a = self.node(a)?;
                self.attempt(|wide| wide.unary(op, &a))
            }
            (Op::If, &[test, yes, no]) => {
                let (test, zero) = (self.node(test)?, Outcomes::constant(Num::ZERO));
                let holds = self.attempt(|wide| wide.binary(Binary::Test(Test::UNEQUAL), &test, &zero))?;
                let Some(Outcomes::Listed(holds)) = holds else { return Ok(None) };
                let arms: Vec<_> = (0..holds.len())
                    .map(|place| if holds.zero() == Some(place) { no } else { yes })
                    .collect();
                self.one_of(holds.weights(), &arms)
            }
            (Op::Pick, args) => {
                let Some(weights) = self.constants(&args[..node.arms().len()]) else { return Ok(None) };
                let taken = weights.iter().zip(node.arms()).filter(|(weight, _)| weight.is_positive());
                let (shares, arms): (Vec<Value>, Vec<usize>) =
                    taken.map(|(weight, &arm)| (weight.into(), arm)).unzip();
                self.one_of(&Weights::from_shares(&shares), &arms)
            }
            (Op::Roll, &[low, high]) => self.rolls(low, high),
            (Op::Dice, args) => {
                let Some([count, sides]) =
                    self.constants(args).and_then(|both| <[Num; 2]>::try_from(both).ok())
                else {
                    return Ok(None);
                };
                Mixture::roll(&Num::ONE, &sides)
                    .map_or(Ok(None), |die| self.fold(at, Binary::Add, &die.into(), &count))
            }
            (&Op::Pool(pool), args) => {
                let (op, count) = match (pool, self.constants(&args[1..=pool.params()]).as_deref()) {
                    (Pool::Repeat, Some([count])) => (Binary::Add, count.clone()),
                    (Pool::Highest, Some([kept, count])) if *kept == Num::ONE => (Binary::Max, count.clone()),
                    (Pool::Lowest, Some([kept, count])) if *kept == Num::ONE => (Binary::Min, count.clone()),
                    _ => return Ok(None),
                };
                let body = self.node(args[0])?;
                self.fold(at, op, &body, &count)
            }
            _ => Ok(None),
        }
    }

    /// The values of some nodes, if each has just one.
    fn constants(&mut self, nodes: &[usize]) -> Option<Vec<Num>> {
        let constant = |&node: &usize| {
            Some(to_num(&self.list(node, FEW_OUTCOMES).ok().filter(|one| one.len() == 1)?.get(0)))
        };
        nodes.iter().map(constant).collect()
    }

    fn one_of(&mut self, weights: &Weights, arms: &[usize]) -> Attempt {
        let parts: Vec<_> = arms.iter().map(|&arm| self.node(arm)).collect::<Evaluated<_>>()?;
        self.attempt(|wide| wide.mix(weights, &parts))
    }

    /// A roll for each pair of bounds. Bad bounds are left for the ordinary evaluator to explain.
    fn rolls(&mut self, low: usize, high: usize) -> Attempt {
        let (Ok(lows), Ok(highs)) = (self.list(low, FEW_OUTCOMES), self.list(high, FEW_OUTCOMES)) else {
            return Ok(None);
        };
        let pairs = (0..lows.len()).flat_map(|i| (0..highs.len()).map(move |j| (i, j)));
        let roll = |(i, j)| Mixture::roll(&to_num(&lows.get(i)), &to_num(&highs.get(j))).map(Outcomes::from);
        let parts: Option<Vec<_>> = pairs.take(FEW_OUTCOMES as usize).map(roll).collect();
        let Some(parts) = parts.filter(|parts| parts.len() == lows.len() * highs.len()) else {
            return Ok(None);
        };
        self.attempt(|wide| wide.mix(&lows.weights().nest(&vec![highs.weights(); lows.len()]), &parts))
    }

    /// The sum, or the highest or the lowest, of some fresh rolls, by doubling.
    fn fold(&mut self, at: usize, op: Binary, roll: &Outcomes, count: &Num) -> Attempt {
        let Some(count) = count.to_i64().filter(|count| (1..=MAX_BLURRED as i64).contains(count)) else {
            return Ok(None);
        };
        // The errors of blurs grow with the count, so a long pool is listed for longer.
        let max_range = if count > MAX_WRITTEN_OUT as i64 { MAX_PAIRS as f64 } else { MAX_POOL_RANGE };
        if count > 1 && roll.size() * (count as f64) < max_range {
            match self.list_in_full(at) {
                Err(Stop::Wide) => {}
                listed => return listed.map(Some),
            }
        }
        if let Some(listed) =
            roll.listed().filter(|listed| op == Binary::Add && count > 1 && listed.len() > 1)
        {
            return self.attempt(|wide| wide.repeat(listed, count as u64));
        }
        self.attempt(|wide| {
            (0..count.ilog2()).rev().try_fold(roll.clone(), |so_far, bit| {
                let doubled = wide.binary(op, &so_far, &so_far)?;
                if count >> bit & 1 == 1 { wide.binary(op, &doubled, roll) } else { Ok(doubled) }
            })
        })
    }
}
