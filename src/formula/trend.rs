//! What can be proved of a formula whatever the dice show: above all, that the damage moves one way as
//! an input grows.

use super::{
    BoundFormula, Formula, Precision, Rules, Stage,
    scalar::{Binary, Unary},
    syntax::{Node, Op, Pool},
};
use crate::number::{Mode, Num};

/// What may happen to a node as the input grows. Where it can do both, nothing is proved.
#[derive(Clone, Copy, Default)]
struct Trend {
    rises: bool,
    falls: bool,
    negative: bool,
}

impl Trend {
    const UNKNOWN: Self = Self { rises: true, falls: true, negative: true };

    fn of_number(number: &Num) -> Self {
        Self { negative: number.is_negative(), ..Self::default() }
    }

    fn moves(self) -> bool {
        self.rises || self.falls
    }

    fn or(self, other: Self) -> Self {
        Self {
            rises: self.rises | other.rises,
            falls: self.falls | other.falls,
            negative: self.negative | other.negative,
        }
    }

    fn negated(self) -> Self {
        Self { rises: self.falls, falls: self.rises, negative: true }
    }

    fn scaled(self, by: Self) -> Self {
        if by.moves() || by.negative && self.moves() { Self::UNKNOWN } else { self.or(by) }
    }
}

/// A pick or a pool follows its values while the rolls that choose among them stay the same.
fn of_choice(node: &Node, trends: &[Trend]) -> Trend {
    let all = |args: &[usize]| args.iter().fold(Trend::default(), |all, &arg| all.or(trends[arg]));
    let (values, choosers) = match node.op {
        Op::Pool(pool) => (all(&node.args[..1]), all(&node.args[1..=pool.params()])),
        _ => (all(node.arms()), all(&node.args[..node.arms().len()])),
    };
    // Which values are rolled again depends on the values themselves.
    let rolls_again = matches!(node.op, Op::Pool(Pool::Reroll | Pool::Explode | Pool::ExplodeForever));
    if choosers.moves() || rolls_again && values.moves() { Trend::UNKNOWN } else { values }
}

impl Formula {
    /// `input` grows from `lowest`, if that is known, and the others keep their `values`. Every rounding
    /// keeps order, so the answer holds under any rules. It says nothing of the values at which the
    /// formula fails, as a roll does whose bounds have crossed.
    pub fn is_monotonic(&self, input: usize, lowest: Option<&Num>, values: &[Num]) -> bool {
        let mut inputs: Vec<_> = values.iter().map(Trend::of_number).collect();
        inputs[input] = Trend { rises: true, falls: false, negative: lowest.is_none_or(Num::is_negative) };
        let result = self.trends(&inputs)[self.tree.root];
        !(result.rises && result.falls)
    }

    fn trends(&self, inputs: &[Trend]) -> Vec<Trend> {
        let mut trends: Vec<Trend> = Vec::new();
        for node in &self.tree.nodes {
            let [a, b, c] =
                [0, 1, 2].map(|at| node.args.get(at).map_or(Trend::default(), |&arg| trends[arg]));
            let fixed = |negative| Trend { negative, ..Trend::default() };
            trends.push(match &node.op {
                Op::Number(number) => Trend::of_number(number),
                Op::Input(at) => inputs[*at],
                Op::Unary(Unary::Percent | Unary::Sqrt | Unary::Exp) => a,
                Op::Unary(Unary::Ln) => Trend { negative: true, ..a },
                Op::Unary(Unary::Negate) => a.negated(),
                Op::Binary(Binary::Add | Binary::Min) => a.or(b),
                Op::Binary(Binary::Max) => Trend { negative: a.negative && b.negative, ..a.or(b) },
                Op::Binary(Binary::Subtract) => a.or(b.negated()),
                Op::Binary(Binary::Multiply) if !a.negative && !b.negative => a.or(b),
                Op::Binary(Binary::Divide) if !a.negative && !b.negative => {
                    Trend { negative: false, ..a.or(b.negated()) }
                }
                Op::Binary(Binary::Power) if !a.negative && !b.negative && !b.moves() => a,
                Op::Binary(Binary::Multiply) if b.moves() => b.scaled(a),
                Op::Binary(Binary::Multiply | Binary::Divide) => a.scaled(b),
                Op::Binary(Binary::Round(_)) if !b.moves() => a,
                Op::If if !a.moves() => b.or(c),
                Op::Damage => a,
                // A die that lands the same share of the way up its range follows both of its bounds.
                Op::Roll => Trend { negative: a.negative, ..a.or(b) },
                Op::Dice | Op::Chance => Trend { negative: false, ..a.or(b) },
                Op::Pick | Op::Pool(_) => of_choice(node, &trends),
                _ if a.or(b).moves() => Trend::UNKNOWN,
                Op::Binary(Binary::Test(_)) => fixed(false),
                _ => fixed(a.or(b).negative),
            });
        }
        trends
    }
}

impl BoundFormula {
    /// Whether no number in it can be below 0, whatever the dice show.
    pub fn is_never_negative(&self) -> bool {
        let inputs: Vec<_> = self.values.iter().map(Trend::of_number).collect();
        self.formula.trends(&inputs).iter().all(|trend| !trend.negative)
    }

    /// How far an engine's last line can be from the exact one, as a share of it. Each operation adds at
    /// most its own rounding, as long as nothing cancels, and no step or test can tip the other way.
    pub(super) fn float_drift(&self, rules: &Rules) -> Option<f64> {
        let nodes = &self.formula.tree.nodes;
        let is_steady = |node: &Node| match node.op {
            Op::Binary(op) => {
                matches!(op, Binary::Add | Binary::Multiply | Binary::Divide | Binary::Min | Binary::Max)
            }
            Op::Unary(op) => op == Unary::Percent,
            _ => !matches!(node.op, Op::Pool(_)),
        };
        let rounds_inside = rules.stage == Stage::Steps && rules.policy.mode != Mode::None;
        let is_safe = !rounds_inside && nodes.iter().all(is_steady) && self.is_never_negative();
        let epsilon = if rules.precision == Precision::F32 { f32::EPSILON.into() } else { f64::EPSILON };
        is_safe.then_some(nodes.len() as f64 * epsilon)
    }
}
