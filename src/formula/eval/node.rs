//! What each kind of node does, and where the policy rounds.

use super::{Evaluator, Note};
use crate::{
    error::{Error, Result},
    formula::{
        Precision, Stage,
        dist::{Distribution, Evaluated, Stop},
        scalar::{self, Binary, compare, to_num},
        syntax::{Op, mistake},
    },
    number::{MAX_AMOUNT, Mode, Num, Value},
    t,
};

/// How the dice fall.
pub enum RollMode {
    /// Every way at once, but within these pins.
    Open(Vec<Pin>),
    /// One way, picked by the next of these numbers from 0 up to 1.
    Drawn(Box<dyn FnMut() -> f64>),
}

impl RollMode {
    pub const OPEN: Self = Self::Open(Vec::new());

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Open(_))
    }
}

/// Holds a roll within a range. Without one, it learns the range that the roll has.
#[derive(Clone)]
pub struct Pin {
    pub node: usize,
    pub range: Option<(Num, Num)>,
    pub seen: Option<(Num, Num)>,
}

/// Whether an argument is the arm of an `if` that can't be taken.
pub fn is_skipped(op: &Op, at: usize, test: Option<&Distribution>) -> bool {
    match (op, at, test) {
        (Op::If, 1, Some(test)) => test.len() == 1 && test.zero().is_some(),
        (Op::If, 2, Some(test)) => test.zero().is_none(),
        _ => false,
    }
}

impl Evaluator<'_> {
    pub(super) fn operate(&mut self, at: usize, args: [Option<Distribution>; 3]) -> Evaluated {
        let node = &self.bound.formula.tree.nodes[at];
        self.arithmetic.precision = if node.shielded { Precision::Exact } else { self.rules.precision };
        self.arithmetic.charge(1, 80)?;
        let (result, rounded_at) = match (&node.op, args) {
            (Op::Number(number), _) => (Distribution::One(number.into()), Some(Stage::Inputs)),
            (Op::Input(input), _) => {
                (Distribution::One((&self.bound.values[*input]).into()), Some(Stage::Inputs))
            }
            (Op::Roll | Op::Dice, [Some(a), Some(b), _]) => (self.rolls(at, &node.op, &a, &b)?, None),
            (Op::Chance, [Some(chance), ..]) => (self.chance(at, &chance)?, None),
            (Op::Damage, [Some(result), ..]) => (self.finish(&result)?, None),
            (Op::Unary(op), [Some(a), ..]) => (self.arithmetic.unary(*op, &a)?, None),
            (Op::Binary(op), [Some(a), Some(b), _]) => {
                let result = self.arithmetic.binary(*op, &a, &b)?;
                if matches!(op, Binary::Round(_)) {
                    self.note(at, &a, &result);
                }
                (result, op.is_step().then_some(Stage::Steps))
            }
            (_, [Some(test), Some(yes), Some(no)]) => {
                let zero = test.zero();
                let slots: Vec<u32> = (0..test.len()).map(|at| (Some(at) == zero).into()).collect();
                (self.arithmetic.mix(&test.weights().gather(&slots, 2), &[yes, no])?, None)
            }
            (_, [_, yes, no]) => (yes.or(no).ok_or(Stop::Wide)?, None),
        };
        if rounded_at == Some(self.rules.stage) && !node.shielded {
            self.round(at, &result)
        } else {
            Ok(result)
        }
    }

    /// The damage: the last line rounded, and raised to the least. The trace has it past the last node.
    pub fn finish(&mut self, result: &Distribution) -> Evaluated {
        if self.bound.formula.tree.is_line {
            return Ok(result.clone());
        }
        let precision = self.rules.precision;
        self.arithmetic.precision = precision;
        let mut damage = self.round(usize::MAX, result)?;
        if precision != Precision::Exact
            && (self.rules.policy.mode == Mode::None || self.rules.policy.places == 0)
        {
            damage = self.arithmetic.map(&damage, &|value| scalar::narrow(value, precision))?;
        }
        self.rules.least.as_ref().map_or(Ok(damage.clone()), |least| self.arithmetic.at_least(&damage, least))
    }

    fn round(&mut self, at: usize, result: &Distribution) -> Evaluated {
        let rounded = self.arithmetic.round(self.rules.policy, result)?;
        let rounded = self.settle(rounded);
        self.note(at, result, &rounded);
        Ok(rounded)
    }

    fn note(&mut self, at: usize, before: &Distribution, after: &Distribution) {
        if let Some(trace) = &mut self.trace
            && compare(&before.get(0), &after.get(0)).is_ne()
        {
            trace.push(Note::Rounded { node: at, before: before.get(0), after: after.get(0) });
        }
    }

    /// Picks one of two outcomes, if the dice fall one way.
    fn settle(&mut self, result: Distribution) -> Distribution {
        match &mut self.mode {
            RollMode::Drawn(draw) if result.len() == 2 => {
                let chance = draw();
                Distribution::One(result.get(
                    (chance > 0.0 && chance >= result.weights().chances()[0].min(1.0 - f64::EPSILON)).into(),
                ))
            }
            _ => result,
        }
    }

    /// What is left of a range once its pin, if it has one, holds it.
    pub(super) fn pinned(&mut self, at: usize, low: &Num, high: &Num) -> Option<(Num, Num)> {
        let RollMode::Open(pins) = &mut self.mode else { return None };
        let pin = pins.iter_mut().find(|pin| pin.node == at)?;
        let (least, most) = pin.seen.take().unwrap_or_else(|| (low.clone(), high.clone()));
        pin.seen = Some((least.min(low.clone()), most.max(high.clone())));
        let clamp = |end: &Num| end.max(low).min(high).clone();
        pin.range.as_ref().map(|(from, to)| (clamp(from), clamp(to)))
    }

    fn chance(&mut self, at: usize, chance: &Distribution) -> Evaluated {
        // However the chance itself is rolled, only its mean counts.
        let clamped = self.arithmetic.at_least(chance, &Num::ZERO)?;
        let clamped = self
            .arithmetic
            .map(&clamped, &|p| Ok(if compare(p, &1.into()).is_gt() { 1.into() } else { p.clone() }))?;
        let mean = match clamped.mean() {
            Value::Float(mean) if clamped.len() > 1 => Value::chance(mean),
            mean => mean,
        };
        let coin = Distribution::either(0.into(), 1.into(), &mean);
        Ok(match self.pinned(at, &to_num(&coin.get(0)), &to_num(&coin.last())) {
            Some((low, high)) if low == high => Distribution::One(low.into()),
            _ => self.settle(coin),
        })
    }

    /// A roll for each pair of its arguments.
    fn rolls(&mut self, at: usize, op: &Op, firsts: &Distribution, seconds: &Distribution) -> Evaluated {
        self.arithmetic.charge(firsts.len() as u64 * seconds.len() as u64, 300)?;
        let (mut parts, mut outcomes) = (Vec::new(), 0);
        for (a, b) in
            (0..firsts.len()).flat_map(|i| (0..seconds.len()).map(move |j| (firsts.get(i), seconds.get(j))))
        {
            let (from, to, count) = range(op, &a, &b)?;
            parts.push(self.roll(at, &from, &to, count)?);
            outcomes += parts[parts.len() - 1].len() as u64;
            self.arithmetic.charge(outcomes, 0)?;
        }
        if parts.len() == 1 {
            return Ok(parts.swap_remove(0));
        }
        self.arithmetic.mix(&firsts.weights().nest(&vec![seconds.weights(); firsts.len()]), &parts)
    }

    /// The sum of `count` like dice, from `low` to `high`.
    fn roll(&mut self, at: usize, low: &Num, high: &Num, count: i64) -> Evaluated {
        // A pin only asks what can happen, so an even roll will do.
        let (low, high, count) = self
            .pinned(at, low, high)
            .map_or_else(|| (low.clone(), high.clone(), count), |(low, high)| (low, high, 1));
        let top = (high - &low) / Num::from(count.max(1));
        if let RollMode::Drawn(draw) = &mut self.mode {
            return Ok(Distribution::One((low + throw(draw, count, &top)).into()));
        }
        let dice = self.arithmetic.dice(count as u64, top.to_i64().ok_or(Stop::Wide)? as u64)?;
        self.arithmetic.precision = Precision::Exact;
        self.arithmetic.binary(Binary::Add, &dice, &Distribution::One(low.into()))
    }
}

/// The lowest and highest sum of `roll(a, b)` or `dice(a, b)`, and the number of dice.
fn range(op: &Op, a: &Value, b: &Value) -> Result<(Num, Num, i64)> {
    let (first, second) = (to_num(a), to_num(b));
    let message = if !first.is_whole() || !second.is_whole() {
        t!(
            "A roll needs whole numbers, not {0} and {1}. Put floor(…) around them or, for a multiplier, scale the roll: roll(90, 110)%.",
            "굴림에는 정수가 필요한데 {0}, {1}입니다. floor(…)로 감싸거나, 배율이라면 roll(90, 110)%처럼 써 주세요.",
            a,
            b
        )
    } else if *op == Op::Roll {
        if first <= second {
            return Ok((first, second, 1));
        }
        t!(
            "A roll can't go from {0} down to {1}. Put the smaller first.",
            "범위가 {0}~{1:로} 거꾸로입니다. 작은 수를 먼저 써 주세요.",
            a,
            b
        )
    } else if first.is_negative() || !second.is_positive() {
        t!(
            "Dice need a count of 0 or more, and at least one side.",
            "주사위는 0개 이상이고, 면이 하나 이상이어야 합니다."
        )
    } else {
        let highest = &first * second;
        let count = first.to_i64().filter(|_| highest <= MAX_AMOUNT.into());
        let limit = || {
            Error::limit(t!(
                "Dice can add up to {0} at most.",
                "주사위의 합은 {0}까지만 계산할 수 있습니다.",
                MAX_AMOUNT
            ))
        };
        return count.map(|count| (first, highest, count)).ok_or_else(limit);
    };
    Err(mistake(message))
}

/// One throw of `count` dice from 0 to `top`. Past a few dozen, a scaled sum of fewer stands in.
fn throw(draw: &mut dyn FnMut() -> f64, count: i64, top: &Num) -> Num {
    let (sides, thrown) = (top.to_f64().min(1e300) + 1.0, count.min(48));
    let sum: f64 = (0..thrown).map(|_| (draw() * sides).floor()).sum();
    let sum = if count == thrown {
        sum
    } else {
        let middle = (sides - 1.0) / 2.0;
        let scale = (count as f64 / thrown as f64).sqrt();
        middle * count as f64 + (sum - middle * thrown as f64 + draw() - 0.5) * scale
    };
    Num::from_f64(sum.round()).unwrap_or_default().min(top * Num::from(count))
}
