//! Bounds on the damage when each input is known only to lie in a range: interval arithmetic.
//!
//! With `Atk` = 100 and `K` from 50 to 60, `Atk * K / (K + 50)` has a numerator from 5,000 to 6,000
//! and a denominator from 100 to 110, so it lies between 45.4 and 60. The true range is narrower,
//! but never wider, so a search may drop the whole range of `K` when it wants a hit of 70.

use super::{
    Formula, Precision, Rules, Stage,
    scalar::{self, Binary, Test, Unary},
    syntax::{Op, Pool},
};
use crate::number::{Mode, Num};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    const ANY: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub const fn point(value: f64) -> Self {
        Self::new(value, value)
    }

    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// For an operation that moves one way with each side.
    fn corners(self, other: Self, op: impl Fn(f64, f64) -> f64) -> Self {
        let (a, b) = (self, other);
        let corners = [op(a.low, b.low), op(a.low, b.high), op(a.high, b.low), op(a.high, b.high)];
        if corners.iter().any(|corner| corner.is_nan()) {
            return Self::ANY;
        }
        let sort = |a: f64, b: f64| if a < b { (a, b) } else { (b, a) };
        let ((low, high), (other_low, other_high)) =
            (sort(corners[0], corners[1]), sort(corners[2], corners[3]));
        Self::new(sort(low, other_low).0, sort(high, other_high).1)
    }

    fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self::new(rising(self.low), rising(self.high))
    }
}

impl Formula {
    pub fn has_rolls(&self) -> bool {
        self.tree.nodes.iter().any(|node| node.op.is_roll())
    }

    /// The numbers written in it that the stage `inputs` rounds.
    pub fn literals(&self) -> impl Iterator<Item = &Num> {
        let open = self.tree.nodes.iter().filter(|node| !node.shielded);
        open.filter_map(|node| if let Op::Number(number) = &node.op { Some(number) } else { None })
    }
}

/// A formula under fixed rules, ready to be bounded many times.
pub struct Enclosure<'a> {
    formula: &'a Formula,
    rules: &'a Rules,
    /// The share by which a result is widened, to cover the floats here and those of the engine.
    slack: f64,
    least: f64,
    /// The bounds of each node in the last call. Those of a written number never change.
    nodes: Vec<Interval>,
    /// Whether the policy may have rounded a negative number, other than the result, in any call so far.
    pub rounds_negatives: bool,
}

impl<'a> Enclosure<'a> {
    pub fn new(formula: &'a Formula, rules: &'a Rules) -> Self {
        let slack = if rules.precision == Precision::F32 { 1e-6 } else { 1e-13 };
        let least = rules.least.as_ref().map_or(f64::NEG_INFINITY, Num::to_f64);
        Self { formula, rules, slack, least, nodes: Vec::new(), rounds_negatives: false }
    }

    /// Rough nanoseconds for one call of [`Self::damage`].
    pub fn cost(&self) -> u64 {
        20 * self.formula.tree.nodes.len() as u64
    }

    /// Holds every damage that can be dealt. `inputs` has the nearest floats to each input's two ends.
    pub fn damage(&mut self, inputs: &[Interval]) -> Interval {
        let nodes = &self.formula.tree.nodes;
        let is_first_call = self.nodes.is_empty();
        self.nodes.resize(nodes.len(), Interval::ANY);
        for (id, node) in nodes.iter().enumerate() {
            let arg = |at: usize| self.nodes[node.args[at]];
            let (bounds, rounded_at) = match &node.op {
                Op::Number(_) if !is_first_call => continue,
                Op::Number(number) => {
                    (self.widen_fraction(Interval::point(number.to_f64())), Some(Stage::Inputs))
                }
                Op::Input(input) => (self.widen_fraction(inputs[*input]), Some(Stage::Inputs)),
                Op::Unary(op) => (self.unary(*op, arg(0)), None),
                Op::Binary(op) => (self.binary(*op, arg(0), arg(1)), is_step(*op).then_some(Stage::Steps)),
                Op::Roll => (arg(0).hull(arg(1)), None),
                Op::Dice => (arg(0).hull(self.binary(Binary::Multiply, arg(0), arg(1))), None),
                Op::Chance => (Interval::new(0.0, 1.0), None),
                Op::If if !arg(0).contains(0.0) => (arg(1), None),
                Op::If if arg(0) == Interval::point(0.0) => (arg(2), None),
                Op::If | Op::Pick => {
                    let arms = node.arms().iter().map(|&arm| self.nodes[arm]);
                    (arms.reduce(Interval::hull).unwrap_or(Interval::ANY), None)
                }
                Op::Pool(Pool::Repeat | Pool::Highest | Pool::Lowest) => {
                    (self.widen(arg(0).corners(arg(1), |each, count| each * count)), None)
                }
                Op::Pool(Pool::Reroll) => (arg(0), None),
                Op::Pool(Pool::Explode | Pool::ExplodeForever) | Op::Damage => (Interval::ANY, None),
            };
            let is_rounded = rounded_at == Some(self.rules.stage) && !node.shielded;
            self.rounds_negatives |= is_rounded && bounds.low < 0.0;
            self.nodes[id] = if is_rounded { self.by_policy(bounds) } else { bounds };
        }
        self.widen(self.by_policy(self.nodes[self.formula.tree.root]).map(|end| end.max(self.least)))
    }

    fn unary(&self, op: Unary, x: Interval) -> Interval {
        match op {
            Unary::Negate => Interval::new(-x.high, -x.low),
            Unary::Abs => Interval::new(x.low.max(-x.high).max(0.0), x.high.max(-x.low)),
            Unary::Percent => self.widen(x.map(|end| end / 100.0)),
            Unary::Sqrt => self.widen(x.map(|end| end.max(0.0).sqrt())),
            Unary::Ln => self.widen(x.map(|end| end.max(0.0).ln())),
            Unary::Exp => self.widen(x.map(f64::exp)),
        }
    }

    fn binary(&self, op: Binary, a: Interval, b: Interval) -> Interval {
        // Small whole numbers add and multiply exactly. Widening them would move a floor by 1.
        let tidy = |result: Interval| {
            if self.is_whole(a) && self.is_whole(b) && self.is_whole(result) {
                result
            } else {
                self.widen(result)
            }
        };
        match op {
            Binary::Add => tidy(a.corners(b, |a, b| a + b)),
            Binary::Subtract => tidy(a.corners(b, |a, b| a - b)),
            Binary::Multiply => tidy(a.corners(b, |a, b| a * b)),
            Binary::Divide if !b.contains(0.0) => self.widen(a.corners(b, |a, b| a / b)),
            Binary::Power if a.low > 0.0 || (a.low == 0.0 && b.low > 0.0) => {
                self.widen(a.corners(b, f64::powf))
            }
            Binary::Mod => b.hull(Interval::point(0.0)),
            Binary::Min => a.corners(b, f64::min),
            Binary::Max => a.corners(b, f64::max),
            Binary::Test(test) => outcomes_of(test, a, b),
            Binary::Round(mode) if b.low == b.high && b.low.abs() <= 9.0 => self.round(mode, b.low as i32, a),
            Binary::Divide | Binary::Power | Binary::Round(_) => Interval::ANY,
        }
    }

    fn by_policy(&self, x: Interval) -> Interval {
        self.round(self.rules.policy.mode, self.rules.policy.places, x)
    }

    /// Every mode keeps order, so it is enough to round the ends.
    fn round(&self, mode: Mode, places: i32, x: Interval) -> Interval {
        let to_whole = |x: Interval| match mode {
            Mode::None => x,
            Mode::Chance => Interval::new(x.low.floor(), x.high.ceil()),
            _ => x.map(|end| if end.abs() < 1e15 { scalar::round_float(mode, end) as f64 } else { end }),
        };
        if places == 0 {
            return if x.low.abs().max(x.high.abs()) < 1e15 { to_whole(x) } else { self.widen(to_whole(x)) };
        }
        let scale = 10_f64.powi(places);
        self.widen(to_whole(self.widen(x.map(|end| end * scale))).map(|end| end / scale))
    }

    fn is_whole(&self, x: Interval) -> bool {
        let most = if self.rules.precision == Precision::F32 { 1e7 } else { 1e15 };
        [x.low, x.high].iter().all(|end| end.abs() < most && *end == end.trunc())
    }

    fn widen_fraction(&self, x: Interval) -> Interval {
        if self.is_whole(x) { x } else { self.widen(x) }
    }

    fn widen(&self, x: Interval) -> Interval {
        let (low, high) = (x.low - x.low.abs() * self.slack, x.high + x.high.abs() * self.slack);
        if low.is_nan() || high.is_nan() { Interval::ANY } else { Interval::new(low, high) }
    }
}

fn is_step(op: Binary) -> bool {
    matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide | Binary::Power)
}

fn outcomes_of(test: Test, a: Interval, b: Interval) -> Interval {
    let certain = |order| Interval::point(f64::from(u8::from(test.holds(order))));
    match (a.high < b.low, a.low > b.high) {
        (true, _) => certain(Ordering::Less),
        (_, true) => certain(Ordering::Greater),
        _ if a == b && a.low == a.high => certain(Ordering::Equal),
        _ => Interval::new(0.0, 1.0),
    }
}
