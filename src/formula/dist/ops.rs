//! The operations on distributions, with a count of what they cost.

use super::{
    CERTAIN, Distribution, Evaluated, Lattice, Stop, Values, Weights,
    lattice::{self, Slide},
    order,
};
use crate::{
    error::Result,
    formula::{
        Precision,
        scalar::{self, Binary, Unary, compare},
    },
    number::{Mode, Num, Policy, Value},
    work::{self, Budget},
};

/// The most outcomes that one operation goes through.
pub const MAX_PAIRS: u64 = 10_000_000;
/// The most outcomes that are listed before it is tried whether a formula can stay wide.
pub const SHORT_LIST: u64 = 20_000;
/// Rough nanoseconds for one outcome, in machine integers and in fractions.
const INTEGER_COST: u64 = 15;
const FRACTION_COST: u64 = 120;

/// Does the arithmetic, and notes what a report needs to know about it.
#[derive(Clone, Debug)]
pub struct Arithmetic {
    pub precision: Precision,
    /// Past this it gives up, with [`Stop::Wide`].
    pub budget: Budget,
    /// The most outcomes that one operation may go through.
    pub max_outcomes: u64,
    /// The most outcomes that any operation went through.
    pub peak: u64,
    /// The outcomes past the first, over all operations.
    pub total: u64,
    /// Whether an irrational number came up.
    pub inexact: bool,
    /// Whether an endless explosion was cut off.
    pub truncated: bool,
    /// How far the chances of the comparisons of wide rolls can be off, in all.
    pub chance_error: f64,
    /// How far any value can be off, where exact arithmetic has stood in for an engine's.
    pub value_error: f64,
    /// A number that gained a fourth or later digit by rounding, and what it became.
    pub gain: Option<(Value, Value)>,
}

impl Arithmetic {
    pub fn new(precision: Precision, budget: u64) -> Self {
        let budget = Budget::new(budget as f64);
        Self {
            precision,
            budget,
            max_outcomes: MAX_PAIRS,
            chance_error: 0.0,
            value_error: 0.0,
            peak: 1,
            total: 0,
            inexact: false,
            truncated: false,
            gain: None,
        }
    }

    pub fn charge(&mut self, outcomes: u64, each: u64) -> Evaluated<()> {
        let cost = outcomes.saturating_mul(each);
        if outcomes > self.max_outcomes || cost as f64 > self.budget.left() {
            return Err(Stop::Wide);
        }
        self.peak = self.peak.max(outcomes);
        self.total += if each > 0 { outcomes.saturating_sub(1) } else { 0 };
        Ok(work::spend(cost)?)
    }

    /// Long fractions cost with the square of their length.
    fn single(&mut self, result: Result<Value>) -> Evaluated<Value> {
        let value = result?;
        match &value {
            Value::Float(_) | Value::Estimate { .. } => self.inexact |= self.precision == Precision::Exact,
            Value::Exact(exact) if exact.small().is_none() => {
                self.charge(1, exact.bits() * (30 + exact.bits() / 100))?
            }
            Value::Exact(_) => {}
        }
        Ok(value)
    }

    pub fn map(&mut self, operand: &Distribution, each: &dyn Fn(&Value) -> Result<Value>) -> Evaluated {
        let Distribution::Many(dist) = operand else {
            return self.single(each(&operand.get(0))).map(Distribution::One);
        };
        self.charge(operand.len() as u64, FRACTION_COST)?;
        let values = dist.values.iter().map(|value| self.single(each(&value))).collect::<Evaluated<_>>()?;
        Ok(Distribution::collect(Values::new(values), dist.weights.clone()))
    }

    /// Follows each outcome with a distribution that depends on it.
    pub fn then(
        &mut self,
        operand: &Distribution,
        each: &mut dyn FnMut(&mut Self, &Value) -> Evaluated,
    ) -> Evaluated {
        if let Distribution::One(value) = operand {
            return each(self, value);
        }
        let (mut parts, mut count) = (Vec::with_capacity(operand.len()), 0);
        self.charge(operand.len() as u64, 3 * FRACTION_COST)?;
        for at in 0..operand.len() {
            parts.push(each(self, &operand.get(at))?);
            count += parts[at].len() as u64;
            self.charge(count, 0)?;
        }
        self.mix(operand.weights(), &parts)
    }

    pub fn mix(&mut self, weights: &Weights, parts: &[Distribution]) -> Evaluated {
        self.charge(parts.iter().map(|part| part.len() as u64).sum(), 2 * INTEGER_COST)?;
        Ok(Distribution::mix(weights, parts))
    }

    pub fn unary(&mut self, op: Unary, operand: &Distribution) -> Evaluated {
        let precision = self.precision;
        match op {
            Unary::Negate => self.binary(Binary::Subtract, &Distribution::One(0.into()), operand),
            Unary::Percent => self.binary(Binary::Divide, operand, &Distribution::One(100.into())),
            _ => self.map(operand, &|value| scalar::unary(op, value, precision)),
        }
    }

    pub fn binary(&mut self, op: Binary, a: &Distribution, b: &Distribution) -> Evaluated {
        match (op, a, b) {
            (Binary::Round(mode), ..) => {
                return self.then(b, &mut |arithmetic, places| {
                    arithmetic.round(Policy::new(mode, scalar::places(places)?), a)
                });
            }
            (_, Distribution::One(a), Distribution::One(b)) => {
                return self.single(scalar::binary(op, a, b, self.precision)).map(Distribution::One);
            }
            _ => {}
        }
        let is_exact = self.precision == Precision::Exact;
        let is_linear = matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply)
            || op == Binary::Divide && b.len() == 1;
        Ok(self.pair(op, a, b)?.with_mean(&|| {
            let (a, b) = (is_exact && is_linear).then(|| a.exact_mean().zip(b.exact_mean()))??;
            scalar::binary(op, &a.into(), &b.into(), Precision::Exact).ok()?.exact().cloned()
        }))
    }

    fn pair(&mut self, op: Binary, a: &Distribution, b: &Distribution) -> Evaluated {
        let lattices = a.lattice().zip(b.lattice()).filter(|(a, b)| lattice::suits(op, a, b, self.precision));
        if matches!(op, Binary::Add | Binary::Subtract) && lattices.is_some() && a.len().min(b.len()) > 2 {
            let (left, right) = ((a, 1), (b, if op == Binary::Add { 1 } else { -1 }));
            if let Some(slide) = Slide::plan(left, right).or_else(|| Slide::plan(right, left)) {
                self.charge(slide.len() as u64, INTEGER_COST)?;
                return Ok(slide.run());
            }
        }
        let is_by_order = matches!(op, Binary::Min | Binary::Max | Binary::Test(_));
        if is_by_order
            && a.len().min(b.len()) > 8
            && (lattices.is_some() || self.precision == Precision::Exact)
        {
            self.charge(
                (a.len() + b.len()) as u64,
                if lattices.is_some() { 2 * INTEGER_COST } else { FRACTION_COST },
            )?;
            return Ok(order::by_order(op, a, b));
        }
        // The longer side runs fastest, so that the results come in a few sorted runs.
        let by_b = b.len() < a.len();
        let (outer, inner) = if by_b { (b, a) } else { (a, b) };
        let count = a.len() as u64 * b.len() as u64;
        self.charge(count, INTEGER_COST * u64::from(outer.len().ilog2() + 1))?;
        let on_lattice = lattices.and_then(|(a, b)| {
            let factor = |lattice| lattice::as_factor(lattice).filter(|_| op == Binary::Multiply);
            lattice::pairs(op, factor(&a).as_ref().unwrap_or(&a), factor(&b).as_ref().unwrap_or(&b), by_b)
        });
        let values = match on_lattice {
            Some(lattice) => Values::Lattice(lattice),
            None => {
                self.charge(count, FRACTION_COST)?;
                let mut values = Vec::with_capacity(count as usize);
                let left = self.budget.left();
                for fixed in (0..outer.len()).map(|at| outer.get(at)) {
                    // Long fractions cost more than was charged. It gives up once the rest won't fit.
                    if (left - self.budget.left()) * count as f64 > left * values.len().max(1) as f64 {
                        return Err(Stop::Wide);
                    }
                    for other in (0..inner.len()).map(|at| inner.get(at)) {
                        let (a, b) = if by_b { (&other, &fixed) } else { (&fixed, &other) };
                        values.push(self.single(scalar::binary(op, a, b, self.precision))?);
                    }
                }
                Values::new(values)
            }
        };
        Ok(match (outer, inner) {
            (Distribution::One(_), Distribution::Many(dist)) => {
                Distribution::collect(values, dist.weights.clone())
            }
            _ => Distribution::collect(
                values,
                outer.weights().nest(&vec![inner.weights(); outer.len()]).into(),
            ),
        })
    }

    pub fn round(&mut self, policy: Policy, operand: &Distribution) -> Evaluated {
        let (precision, many) = (self.precision, operand.len() > 1);
        let lattice = many.then(|| operand.lattice()).flatten();
        let is_round = match (&lattice, precision) {
            (Some(lattice), Precision::Exact) => {
                (&lattice.unit * Num::power_of_ten(policy.places)).is_whole()
            }
            _ => {
                policy.places == 0
                    && matches!(operand, Distribution::One(Value::Exact(exact)) if exact.is_whole())
            }
        };
        if is_round || policy.mode == Mode::None {
            return Ok(operand.clone());
        }
        self.charge(operand.len() as u64, INTEGER_COST)?;
        let on_lattice = match (lattice.filter(|_| precision == Precision::Exact), operand) {
            (Some(lattice), _) if policy.mode == Mode::Chance => {
                lattice::round_by_chance(policy.places, &lattice, operand.weights())
            }
            (Some(lattice), Distribution::Many(dist)) => lattice::round(policy, &lattice)
                .map(|lattice| Distribution::collect(Values::Lattice(lattice), dist.weights.clone())),
            _ => None,
        };
        let rounded = match on_lattice {
            Some(rounded) => rounded,
            None if policy.mode == Mode::Chance => {
                self.then(operand, &mut |_, value| Ok(by_chance(policy, value, precision)?))?
            }
            None => self.map(operand, &|value| scalar::round(policy, value, precision))?,
        };
        if self.gain.is_none() {
            let last_below =
                |bound: &Num| Some(operand.get(operand.count_below(&bound.into()).checked_sub(1)?));
            self.gain = digit_gain(policy, &last_below, &rounded.last(), precision);
        }
        Ok(rounded)
    }

    pub fn at_least(&mut self, operand: &Distribution, least: &Num) -> Evaluated {
        if operand.count_below(&least.into()) == 0 {
            return Ok(operand.clone());
        }
        let precision = std::mem::replace(&mut self.precision, Precision::Exact);
        let inexact = self.inexact;
        let raised = self.binary(Binary::Max, operand, &Distribution::One(least.into()));
        (self.precision, self.inexact) = (precision, inexact);
        raised
    }

    /// The sum of `count` dice, each from 0 to `top`.
    pub fn dice(&mut self, count: u64, top: u64) -> Evaluated {
        let length = count.saturating_mul(top).saturating_add(1);
        if length == 1 {
            return Ok(Distribution::One(0.into()));
        }
        // Only a band some thirty deviations wide is kept from die to die.
        let band = length.min((7.0 * (count as f64).sqrt() * top as f64) as u64 + 1);
        self.charge(
            length,
            (count.saturating_mul(band) / length).saturating_mul(3).saturating_add(INTEGER_COST),
        )?;
        let sides = top as usize + 1;
        let weights =
            if count == 1 { Weights::uniform(sides) } else { CERTAIN.slide(sides, 1, count as usize) };
        let values = Values::Lattice(Lattice { numers: (0..length as i64).collect(), unit: Num::ONE });
        Ok(Distribution::sorted(values, weights.into()).with_mean(&|| Some(Num::ratio(length as i64 - 1, 2))))
    }
}

impl Distribution {
    /// `high` with a chance that is held to 0…1, and else `low`.
    pub fn either(low: Value, high: Value, chance: &Value) -> Self {
        if compare(chance, &0.into()).is_le() {
            Self::One(low)
        } else if compare(chance, &1.into()).is_ge() {
            Self::One(high)
        } else {
            Self::sorted(Values::new(vec![low, high]), Weights::coin(chance).into())
        }
    }
}

fn by_chance(policy: Policy, value: &Value, precision: Precision) -> Result<Distribution> {
    let scaled = scalar::in_last_places(value, policy.places, precision)?;
    let (exact, scale) = (scalar::to_num(&scaled), Num::power_of_ten(policy.places));
    let floor = exact.floor();
    let rest = exact - &floor;
    let chance = if scaled.exact().is_some() { rest.into() } else { rest.to_f64().into() };
    Ok(Distribution::either((&floor / &scale).into(), ((floor + Num::ONE) / scale).into(), &chance))
}

/// Looks at the last value before each power of ten, from the top.
pub fn digit_gain(
    policy: Policy,
    last_below: &dyn Fn(&Num) -> Option<Value>,
    highest: &Value,
    precision: Precision,
) -> Option<(Value, Value)> {
    let policy = if policy.mode == Mode::Chance { Policy { mode: Mode::Ceil, ..policy } } else { policy };
    let size = highest.to_f64().min(1e30);
    let digits = (3..=30).take_while(|&digits| 10_f64.powi(digits) <= size * 1.001).last()?;
    for bound in (3..=digits).rev().map(Num::power_of_ten) {
        let Some(before) = last_below(&bound) else { continue };
        let after = scalar::round(policy, &before, precision).ok()?;
        if compare(&after, &bound.into()).is_ge() {
            return Some((before, after));
        }
    }
    None
}
