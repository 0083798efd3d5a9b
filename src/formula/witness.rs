//! Finds the rolls on which something happens, by halving each roll's range in turn.

use super::{
    BoundFormula, Hit, Precision, Rules,
    dist::{Distribution, Evaluated, SHORT_LIST, Stop},
    eval::{Evaluator, Pin, RollMode},
    hit::BUDGET,
    sampling::seeded,
    steps::{digits, shorten},
    syntax::{Op, Pool},
};
use crate::{
    error::{Code, Error},
    number::{Mode, Num, Policy, Value},
    t,
    text::Text,
    work,
};
use rustc_hash::FxHashSet;

/// A message names no more rolls than this.
const MAX_ROLLS: usize = 8;
/// Rough nanoseconds for an engine's pools. A search evaluates them many times.
const ENGINE_POOL_BUDGET: u64 = 30_000_000;
/// How many hits are drawn where the outcomes are too many, and the rough nanoseconds for them all.
const DRAWN_HITS: u64 = 400;
const DRAWN_BUDGET: u64 = 10_000_000;

/// An engine's result that differs from the exact one.
pub struct FloatMismatch {
    /// The exact damage and the engine's, unless too many rolls go into them to pin them all.
    pub results: Option<(Value, Value)>,
    /// The rolls that show it, if the formula has any.
    pub rolls: Option<Text>,
}

impl BoundFormula {
    /// The first few rolls that feed a node, of those that are `wanted`.
    pub(super) fn rolls_under(&self, root: usize, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let nodes = &self.formula.tree.nodes;
        let mut feeds = vec![false; root + 1];
        feeds[root] = true;
        for node in (0..=root).rev() {
            if feeds[node] {
                nodes[node].args.iter().for_each(|&arg| feeds[arg] = true);
            }
        }
        (0..=root)
            .filter(|&node| feeds[node] && nodes[node].op.is_roll() && wanted(node))
            .take(MAX_ROLLS)
            .collect()
    }

    /// The rolls under a node that can be pinned one by one. Inside a pool, a pin holds every roll of the
    /// body alike. That would change what an explosion's highest value is, so one is pinned as a whole.
    fn single_rolls_under(&self, root: usize) -> Vec<usize> {
        let tree = &self.formula.tree;
        let explodes =
            |node: usize| matches!(tree.nodes[node].op, Op::Pool(Pool::Explode | Pool::ExplodeForever));
        let inside: FxHashSet<_> =
            (0..=root).filter(|&node| explodes(node)).flat_map(|node| tree.fresh_nodes(node)).collect();
        self.rolls_under(root, |node| {
            !inside.contains(&node) && (explodes(node) || !matches!(tree.nodes[node].op, Op::Pool(_)))
        })
    }

    /// Pins the rolls on which something `shows`: die by die if it can, and else each pool by its total.
    fn witness(
        &self,
        root: usize,
        skipped: Option<usize>,
        shows: &dyn Fn(&mut Vec<Pin>) -> bool,
    ) -> (Vec<Pin>, Option<Text>) {
        let level = self.formula.tree.nodes[root].level;
        let mut singles = self.single_rolls_under(root);
        let mut totals = self.rolls_under(root, |node| self.formula.tree.nodes[node].level <= level);
        [&mut singles, &mut totals].into_iter().for_each(|rolls| rolls.retain(|&roll| Some(roll) != skipped));
        match self.corner(&singles, shows) {
            (_, None) if totals != singles => self.corner(&totals, shows),
            found => found,
        }
    }

    pub(super) fn name_rolls(&self, rolls: &[(usize, Value)]) -> Option<Text> {
        let tree = &self.formula.tree;
        let name = |(node, value): &(usize, Value)| {
            Text::plain(&format!("{} = {}", shorten(tree.typed(&tree.nodes[*node].span)), digits(value)))
        };
        (!rolls.is_empty()).then(|| Text::join(rolls.iter().map(name).collect(), ", "))
    }

    /// The damage with some rolls held, whose pins learn their ranges.
    fn pinned_damage(&self, rules: &Rules, pins: &mut Vec<Pin>) -> Evaluated {
        let mut evaluator = Evaluator::new(self, rules, RollMode::Open(std::mem::take(pins)), BUDGET);
        evaluator.engine_pool_budget = ENGINE_POOL_BUDGET;
        let damage = evaluator.result().and_then(|raw| evaluator.finish(&raw));
        if let RollMode::Open(used) = evaluator.mode {
            *pins = used;
        }
        damage
    }

    /// Narrows the rolls while something still `shows`, which it must with none of them held.
    fn corner(&self, rolls: &[usize], shows: &dyn Fn(&mut Vec<Pin>) -> bool) -> (Vec<Pin>, Option<Text>) {
        let mut pins = Vec::new();
        for (at, &node) in rolls.iter().enumerate() {
            pins.push(Pin { node, range: None, seen: None });
            shows(&mut pins);
            let Some((mut low, mut high)) = pins[at].seen.clone() else { continue };
            while low < high {
                let middle = ((&low + &high) / Num::whole(2)).floor();
                pins[at].range = Some((low.clone(), middle.clone()));
                if shows(&mut pins) { high = middle } else { low = middle + Num::ONE }
            }
            pins[at].range = Some((low, high));
        }
        // A roll in an arm that is no longer taken had no part in it.
        pins.iter_mut().for_each(|pin| pin.seen = None);
        let still_shows = shows(&mut pins);
        let tree = &self.formula.tree;
        let name = |pin: &Pin| {
            let ((low, high), (value, _)) = (pin.seen.as_ref().filter(|_| still_shows)?, pin.range.as_ref()?);
            let (node, value) = (&tree.nodes[pin.node], value.max(low).min(high));
            let shown = match node.op {
                Op::Pick => shorten(tree.typed(&tree.nodes[node.arms()[value.to_f64() as usize]].span)),
                _ => digits(&value.into()),
            };
            let roll = format!("{} = {shown}", shorten(tree.typed(&node.span)));
            Some(if node.level > 0 { t!("{0} each time", "매번 {0}", roll) } else { Text::plain(&roll) })
        };
        let names: Vec<_> = pins.iter().filter_map(name).collect();
        let named = (!names.is_empty()).then(|| Text::join(names, ", "));
        (pins, named)
    }

    fn blame_rolls(&self, stop: Stop, rolls: Option<Text>) -> Error {
        let error = self.place(stop);
        let Some(rolls) = rolls else { return error };
        let message = t!("{0} It happens when {1}.", "{0} {1}일 때 그렇습니다.", error.message, rolls);
        error.with_message(message)
    }

    /// The error, pointed at its node and naming the rolls that cause it.
    pub(super) fn explain(&self, stop: Stop, rules: &Rules) -> Error {
        let Stop::Fault(error, node) = &stop else { return self.place(stop) };
        let again = |pins: &mut Vec<Pin>| matches!(self.pinned_damage(rules, pins), Err(Stop::Fault(other, at)) if at == *node && other == *error);
        // A limit has to be refused quickly.
        let culprit = node.filter(|_| error.code != Code::Limit);
        let rolls = culprit.and_then(|node| self.witness(node, Some(node), &again).1);
        self.blame_rolls(stop, rolls)
    }

    /// The same for a hit whose dice have fallen.
    pub(super) fn explain_drawn(&self, stop: Stop, evaluator: &Evaluator) -> Error {
        let Stop::Fault(_, Some(node)) = stop else { return self.place(stop) };
        let level = self.formula.tree.nodes[node].level;
        let suspects =
            self.rolls_under(node, |roll| roll != node && self.formula.tree.nodes[roll].level <= level);
        let rolls = self.name_rolls(&evaluator.fallen(&suspects));
        self.blame_rolls(stop, rolls)
    }

    /// With too many outcomes to compare them all, some seeded hits are. They can miss a rare mismatch.
    fn drawn_mismatch(
        &self,
        exact: &Rules,
        float: &Rules,
        differ: &dyn Fn(&Distribution, &Distribution) -> bool,
    ) -> Option<FloatMismatch> {
        work::engine_only().ok()?;
        let mut evaluators =
            [exact, float].map(|rules| Evaluator::new(self, rules, RollMode::OPEN, DRAWN_BUDGET));
        for seed in 0..DRAWN_HITS {
            let [a, b] = evaluators.each_mut().map(|evaluator| {
                evaluator.mode = seeded(seed);
                evaluator.result().and_then(|raw| evaluator.finish(&raw)).ok()
            });
            let (a, b) = a.zip(b)?;
            if differ(&a, &b) {
                let tree = &self.formula.tree;
                let rolls = self.rolls_under(tree.root, |roll| tree.nodes[roll].level == 0);
                let rolls = self.name_rolls(&evaluators[0].fallen(&rolls));
                return Some(FloatMismatch { results: Some((a.get(0), b.get(0))), rolls });
            }
        }
        None
    }

    /// Whether an engine would give another result than exact arithmetic. `hit` is under `rules`.
    pub fn float_mismatch(&self, hit: &Hit, rules: &Rules, engine: Precision) -> Option<FloatMismatch> {
        // With no one rounded result, a float's last digits always differ, and only more than that counts.
        let is_sharp = !matches!(rules.policy.mode, Mode::Chance | Mode::None);
        let policy = if is_sharp { rules.policy } else { Policy::new(Mode::None, 0) };
        if hit.samples.is_some() || rules.policy.mode == Mode::Chance && rules.stage != super::Stage::Final {
            return None;
        }
        let [exact, float] =
            [Precision::Exact, engine].map(|precision| Rules { policy, precision, ..rules.clone() });
        if hit.listed().is_none() || hit.outcomes() >= SHORT_LIST {
            return self.drawn_mismatch(&exact, &float, &|a, b| differ(a, b, is_sharp));
        }
        let both = |pins: &mut Vec<Pin>| {
            let mut under = |other: &Rules| {
                if pins.is_empty() && other == rules {
                    hit.listed().cloned()
                } else {
                    self.pinned_damage(other, pins).ok()
                }
            };
            under(&exact).zip(under(&float))
        };
        let shows = |pins: &mut Vec<Pin>| both(pins).is_some_and(|(a, b)| differ(&a, &b, is_sharp));
        if !shows(&mut Vec::new()) {
            return None;
        }
        let (mut pins, rolls) = self.witness(self.formula.tree.root, None, &shows);
        let single = both(&mut pins).filter(|(a, b)| a.len() + b.len() == 2 && differ(a, b, is_sharp));
        Some(FloatMismatch { results: single.map(|(a, b)| (a.get(0), b.get(0))), rolls })
    }
}

fn differ(a: &Distribution, b: &Distribution, is_sharp: bool) -> bool {
    let (mut left, mut right) = (a.floats().into_iter(), b.floats().into_iter());
    let (a_chances, b_chances) = (a.weights().chances(), b.weights().chances());
    let apart = |x: f64, y: f64, share: f64| (x - y).abs() > share * x.abs().max(y.abs());
    if is_sharp {
        // An engine's `chance` is a float too, so chances may differ in their last digits.
        let is_same_value = |at| super::scalar::compare(&a.get(at), &b.get(at)).is_eq();
        return a.len() != b.len()
            || !(0..a.len()).all(is_same_value)
            || a_chances.iter().zip(b_chances.iter()).any(|(&p, &q)| p.max(q) > 1e-30 && apart(p, q, 1e-5));
    }
    // Walks both from the lowest value up, and compares those at the same cumulative chance.
    let (mut p, mut q) = (a_chances.iter(), b_chances.iter());
    let (mut x, mut y) = (left.next().zip(p.next().copied()), right.next().zip(q.next().copied()));
    while let (Some((u, p_left)), Some((v, q_left))) = (x, y) {
        let both = p_left.min(q_left);
        if both > 1e-6 && (u - v).abs() > 1e-4 && apart(u, v, 1e-4) {
            return true;
        }
        x = if p_left > both { Some((u, p_left - both)) } else { left.next().zip(p.next().copied()) };
        y = if q_left > both { Some((v, q_left - both)) } else { right.next().zip(q.next().copied()) };
    }
    false
}
