//! The operations on single numbers: exact, or as an engine with floats does them.

use super::{Precision, located::mistake};
use crate::{
    error::{Error, Result},
    number::{MAX_BITS, Mode, Num, Policy, Value},
    t,
};
use num_bigint::BigInt;
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Percent,
    Abs,
    Sqrt,
    Ln,
    Exp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Mod,
    Min,
    Max,
    Test(Test),
    /// The second number is the places.
    Round(Mode),
}

impl Binary {
    /// Whether a policy that rounds every step rounds this one.
    pub fn is_step(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Power)
    }
}

/// Whether a comparison holds for less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test([bool; 3]);

impl Test {
    pub const EQUAL: Self = Self([false, true, false]);
    pub const UNEQUAL: Self = Self([true, false, true]);

    pub fn of(sign: &str) -> Self {
        if sign == "!=" { Self::UNEQUAL } else { Self(['<', '=', '>'].map(|c| sign.contains(c))) }
    }

    pub fn holds(self, order: Ordering) -> bool {
        self.0[(order as i8 + 1) as usize]
    }
}

pub fn compare(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Exact(a), Value::Exact(b)) => a.cmp(b),
        _ => a.to_f64().partial_cmp(&b.to_f64()).unwrap_or(Ordering::Equal),
    }
}

pub fn is_zero(value: &Value) -> bool {
    value.exact().map_or_else(|| value.to_f64() == 0.0, Num::is_zero)
}

/// Exactly the number that a value holds.
pub fn to_num(value: &Value) -> Num {
    value.exact().cloned().or_else(|| Num::from_f64(value.to_f64())).unwrap_or_default()
}

/// The number as the engine holds it.
pub fn narrow(value: &Value, precision: Precision) -> Result<Value> {
    if precision == Precision::Exact { Ok(value.clone()) } else { from_float(value.to_f64(), precision) }
}

/// An engine's whole numbers stay exact, which keeps them on the fast paths.
fn from_float(float: f64, precision: Precision) -> Result<Value> {
    let float = precision.narrow(float);
    if !float.is_finite() {
        let kind = if precision == Precision::F32 { "f32" } else { "f64" };
        return Err(Error::limit(t!(
            "This is too large for an {0} number.",
            "{0} 범위를 넘는 값입니다.",
            kind
        )));
    }
    Ok(if precision != Precision::Exact && float == float.trunc() {
        Value::count(float)
    } else {
        float.into()
    })
}

pub fn unary(op: Unary, x: &Value, precision: Precision) -> Result<Value> {
    let exact = x.exact().filter(|_| precision == Precision::Exact);
    let float = precision.narrow(x.to_f64());
    let negative = exact.map_or(float < 0.0, Num::is_negative);
    let result = match op {
        Unary::Abs if !negative => return Ok(x.clone()),
        Unary::Negate | Unary::Abs => return binary(Binary::Subtract, &0.into(), x, precision),
        Unary::Percent => return binary(Binary::Divide, x, &100.into(), precision),
        Unary::Sqrt if negative => {
            return Err(mistake(t!(
                "{0} is below 0, so it has no square root.",
                "{0:은} 음수라서 제곱근이 없습니다.",
                x
            )));
        }
        Unary::Ln if negative || is_zero(x) => {
            return Err(mistake(t!(
                "ln needs a number above 0, not {0}.",
                "ln에는 0보다 큰 수가 필요한데 {0}입니다.",
                x
            )));
        }
        Unary::Sqrt => match exact.and_then(|x| root(x, 2)) {
            Some(root) => return Ok(root.into()),
            None => float.sqrt(),
        },
        Unary::Ln if exact == Some(&Num::ONE) => return Ok(0.into()),
        Unary::Exp if exact == Some(&Num::ZERO) => return Ok(1.into()),
        Unary::Ln => float.ln(),
        Unary::Exp => float.exp(),
    };
    from_float(result, precision)
}

pub fn binary(op: Binary, a: &Value, b: &Value, precision: Precision) -> Result<Value> {
    let divides = match op {
        Binary::Divide | Binary::Mod => is_zero(b),
        Binary::Power => is_zero(a) && compare(b, &0.into()).is_lt(),
        Binary::Round(mode) => return round(Policy::new(mode, places(b)?), a, precision),
        _ => false,
    };
    if divides {
        return Err(mistake(t!("This divides by zero.", "0으로 나누게 됩니다.")));
    }
    if let (Value::Exact(a), Value::Exact(b), Precision::Exact) = (a, b, precision)
        && let Some(result) = exactly(op, a, b)?
    {
        return result.bounded().map(Value::Exact);
    }
    let (x, y) = (precision.narrow(a.to_f64()), precision.narrow(b.to_f64()));
    let result = match op {
        Binary::Add => x + y,
        Binary::Subtract => x - y,
        Binary::Multiply if precision == Precision::Exact && (is_zero(a) || is_zero(b)) => {
            return Ok(0.into());
        }
        Binary::Multiply => x * y,
        Binary::Divide => x / y,
        Binary::Mod if x % y != 0.0 && (x < 0.0) != (y < 0.0) => x % y + y,
        Binary::Mod => x % y,
        Binary::Power if x < 0.0 && y != y.trunc() => {
            return Err(mistake(t!(
                "{0} is below 0, so it has no power {1}.",
                "{0:은} 음수라서 {1}제곱을 할 수 없습니다.",
                a,
                b
            )));
        }
        Binary::Power => x.powf(y),
        Binary::Test(test) => return Ok(i32::from(test.holds(compare(&x.into(), &y.into()))).into()),
        _ => return Ok(if (x < y) == (op == Binary::Min) { a } else { b }.clone()),
    };
    from_float(result, precision)
}

/// `None` where the result is irrational.
fn exactly(op: Binary, a: &Num, b: &Num) -> Result<Option<Num>> {
    Ok(Some(match op {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a / b,
        Binary::Mod => a - (a / b).floor() * b,
        Binary::Power => return power(a, b),
        Binary::Test(test) => Num::whole(test.holds(a.cmp(b)).into()),
        Binary::Min => a.min(b).clone(),
        _ => a.max(b).clone(),
    }))
}

fn power(base: &Num, exponent: &Num) -> Result<Option<Num>> {
    let times = exponent.numer();
    if base.is_zero() || base.abs() == Num::ONE && exponent.is_whole() || *base == Num::ONE {
        let is_even = !base.is_zero() && (&times / Num::whole(2)).is_whole();
        return Ok(Some(if times.is_zero() || is_even { Num::ONE } else { base.clone() }));
    }
    let degree = exponent.denom().to_i64().filter(|&degree| degree <= base.bits() as i64);
    let Some(root) = degree.and_then(|degree| root(base, degree as u32)) else { return Ok(None) };
    // At least this many bits, so nothing long is computed only to be refused.
    let fits = |times: &i64| times.unsigned_abs().saturating_mul((root.bits() - 1).max(1)) <= MAX_BITS;
    times.to_i64().filter(fits).map(|times| Some(root.pow(times as i32))).ok_or_else(Num::too_long)
}

/// The root, if it is rational.
fn root(number: &Num, degree: u32) -> Option<Num> {
    if degree == 1 {
        return Some(number.clone());
    }
    let whole_root = |whole: Num| match whole.to_i64() {
        Some(small) => {
            let guess = (small.abs() as f64).powf(1.0 / f64::from(degree)).round() as i64 * small.signum();
            (guess.checked_pow(degree) == Some(small)).then(|| Num::from(guess))
        }
        None if whole.is_negative() => None,
        None => Some(Num::from(BigInt::nth_root(whole.big().numer(), degree)))
            .filter(|guess| guess.pow(degree as i32) == whole),
    };
    Some(whole_root(number.numer())? / whole_root(number.denom())?)
}

pub fn places(value: &Value) -> Result<i32> {
    to_num(value).to_i64().filter(|places| places.abs() <= 9).map(|places| places as i32).ok_or_else(|| {
        mistake(t!(
            "Places must be a whole number from -9 to 9, not {0}.",
            "자릿수는 -9부터 9까지의 정수여야 하는데 {0}입니다.",
            value
        ))
    })
}

/// The number in units of the last place kept, as the engine has it just before rounding.
pub fn in_last_places(value: &Value, places: i32, precision: Precision) -> Result<Value> {
    let op = if places < 0 { Binary::Divide } else { Binary::Multiply };
    let scaled = binary(op, value, &Num::power_of_ten(places.abs()).into(), precision)?;
    let (Value::Float(float), Precision::Exact) = (&scaled, precision) else { return Ok(scaled) };
    // sqrt(3)^2 is 3, though a float has it a hair below.
    let half = (float * 2.0).round() / 2.0;
    Ok(if (float - half).abs() <= float.abs() * 2e-15 { half.into() } else { scaled })
}

/// For the modes with one result.
pub fn round(policy: Policy, value: &Value, precision: Precision) -> Result<Value> {
    if let (Value::Exact(exact), Precision::Exact) = (value, precision) {
        return policy.apply(exact).bounded().map(Value::Exact);
    }
    let whole = match in_last_places(value, policy.places, precision)? {
        Value::Float(float) if float.abs() < 1e15 => round_float(policy.mode, float).into(),
        scaled => Policy::new(policy.mode, 0).apply(&to_num(&scaled)),
    };
    Ok(if policy.places == 0 { whole } else { whole / Num::power_of_ten(policy.places) }.into())
}

pub fn round_float(mode: Mode, float: f64) -> i64 {
    let floor = float.floor();
    let against_half = float.total_cmp(&(floor + 0.5));
    floor as i64 + i64::from(floor != float && mode.goes_up(against_half, float < 0.0, floor as i64 & 1 == 1))
}
