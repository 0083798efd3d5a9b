//! An exact fraction. Nearly all game numbers fit two machine words, so those skip the heap.

use super::{MAX_BITS, long};
use crate::{
    error::{Error, Result},
    t,
};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use std::{borrow::Cow, cmp::Ordering, ops, sync::Arc};

/// Always reduced, and small whenever it can be, so equal numbers have equal parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Num(Parts);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Parts {
    /// The numerator is never `i64::MIN`, so that it can be negated.
    Small(i64, i64),
    Big(Arc<BigRational>),
}

use Parts::{Big, Small};

impl Num {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);
    pub const HUNDRED: Self = Self::whole(100);

    pub const fn whole(value: i32) -> Self {
        Self(Small(value as i64, 1))
    }

    /// `numer / denom`, where `denom` is not 0.
    pub fn ratio(numer: i64, denom: i64) -> Self {
        Self::wide(numer.into(), denom.into())
    }

    /// The same for wider parts.
    pub fn wide(numer: i128, denom: i128) -> Self {
        let (Ok(small_numer), Ok(small_denom)) = (i64::try_from(numer), i64::try_from(denom)) else {
            let common = numer.gcd(&denom) * denom.signum();
            return Self::reduced(numer / common, denom / common);
        };
        if small_denom == 1 {
            return Self::reduced(numer, 1);
        }
        // One division first spares the binary GCD most of its rounds.
        let (high, low) = (small_numer.unsigned_abs(), small_denom.unsigned_abs());
        let common = low.gcd(&(high % low));
        Self::reduced(i128::from(high / common) * numer.signum() * denom.signum(), i128::from(low / common))
    }

    #[inline]
    fn reduced(numer: i128, denom: i128) -> Self {
        match (i64::try_from(numer), i64::try_from(denom)) {
            (Ok(numer), Ok(denom)) if numer != i64::MIN => Self(Small(numer, denom)),
            _ => BigRational::new_raw(numer.into(), denom.into()).into(),
        }
    }

    /// Exactly the value that a float holds. `None` for infinity and NaN.
    pub fn from_f64(value: f64) -> Option<Self> {
        let (mantissa, exponent, sign) = num_traits::Float::integer_decode(value);
        let mantissa = i128::from(mantissa) * i128::from(sign);
        value.is_finite().then(|| match exponent {
            _ if mantissa == 0 => Self::ZERO,
            -126..=0 => Self::wide(mantissa, 1 << -exponent),
            _ => Self::wide(mantissa, 1) * Self::whole(2).pow(exponent.into()),
        })
    }

    pub fn power_of_ten(exponent: i32) -> Self {
        match exponent {
            0..=18 => Self(Small(10_i64.pow(exponent.unsigned_abs()), 1)),
            _ => Self::whole(10).pow(exponent),
        }
    }

    /// The numerator and the denominator, when both fit an `i64`.
    #[inline]
    pub fn small(&self) -> Option<(i64, i64)> {
        match self.0 {
            Small(numer, denom) => Some((numer, denom)),
            Big(_) => None,
        }
    }

    pub fn big(&self) -> Cow<'_, BigRational> {
        match &self.0 {
            Small(numer, denom) => Cow::Owned(BigRational::new_raw((*numer).into(), (*denom).into())),
            Big(big) => Cow::Borrowed(big),
        }
    }

    pub fn numer(&self) -> Self {
        self.small().map_or_else(|| self.big().numer().clone().into(), |(numer, _)| numer.into())
    }

    pub fn denom(&self) -> Self {
        self.small().map_or_else(|| self.big().denom().clone().into(), |(_, denom)| denom.into())
    }

    /// The number, if it is whole and fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.small().and_then(|(numer, denom)| (denom == 1).then_some(numer))
    }

    pub fn to_i128(&self) -> Option<i128> {
        self.to_i64().map(i128::from).or_else(|| self.is_whole().then(|| self.big().numer().to_i128())?)
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match self.0 {
            Small(numer, denom) if denom == 1 || numer.abs().max(denom) <= 1 << 53 => {
                numer as f64 / denom as f64
            }
            _ => self.big().to_f64().unwrap_or(f64::NAN),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Small(0, _))
    }

    pub fn is_whole(&self) -> bool {
        self.small().map_or_else(|| self.big().is_integer(), |(_, denom)| denom == 1)
    }

    pub fn is_negative(&self) -> bool {
        self.small().map_or_else(|| self.big().is_negative(), |(numer, _)| numer < 0)
    }

    pub fn is_positive(&self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn floor(&self) -> Self {
        match &self.0 {
            Small(numer, denom) => Self(Small(numer.div_euclid(*denom), 1)),
            Big(big) => big.numer().div_floor(big.denom()).into(),
        }
    }

    pub fn ceil(&self) -> Self {
        -(-self).floor()
    }

    /// The caller keeps the result in bounds (see [`Self::bits`]) and 0 from a negative power.
    pub fn pow(&self, exponent: i32) -> Self {
        self.big().pow(exponent).into()
    }

    /// The bits in the longer of the numerator and the denominator.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Small(numer, denom) => u64::from(64 - (numer.abs() | denom).leading_zeros()),
            Big(big) => big.numer().bits().max(big.denom().bits()),
        }
    }

    /// Refuses a number past [`MAX_BITS`].
    #[inline]
    pub fn bounded(self) -> Result<Self> {
        if self.small().is_some() || self.bits() <= MAX_BITS { Ok(self) } else { Err(Self::too_long()) }
    }

    pub fn too_long() -> Error {
        Error::limit(t!(
            "A number here needs over {0} bits (about 1,230 digits). Use a shorter one.",
            "{0}비트(약 1,230자리)를 넘는 수가 있습니다. 더 짧은 수를 써 주세요.",
            MAX_BITS
        ))
    }

    /// Applies `small` to the four parts, or else `big` to the two fractions.
    #[inline]
    fn combine(
        &self,
        other: &Self,
        small: impl Fn(i128, i128, i128, i128) -> (i128, i128),
        big: fn(&BigRational, &BigRational) -> BigRational,
    ) -> Self {
        let (&Small(a, b), &Small(c, d)) = (&self.0, &other.0) else {
            return big(&self.big(), &other.big()).into();
        };
        let (numer, denom) = small(a.into(), b.into(), c.into(), d.into());
        Self::wide(numer, denom)
    }

    fn plus(&self, other: &Self) -> Self {
        match (&self.0, &other.0) {
            (&Small(a, 1), &Small(c, 1)) => Self::reduced(i128::from(a) + i128::from(c), 1),
            (_, Small(0, _)) => self.clone(),
            (Small(0, _), _) => other.clone(),
            _ => self.combine(other, |a, b, c, d| (a * d + c * b, b * d), long::add),
        }
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus(&-other)
    }

    fn times(&self, other: &Self) -> Self {
        match (&self.0, &other.0) {
            (Small(0, _), _) | (_, Small(1, 1)) => self.clone(),
            (_, Small(0, _)) | (Small(1, 1), _) => other.clone(),
            _ => self.combine(other, |a, b, c, d| (a * c, b * d), long::multiply),
        }
    }

    /// Panics on 0, as integers do.
    fn over(&self, other: &Self) -> Self {
        assert!(!other.is_zero());
        self.combine(other, |a, b, c, d| (a * d, b * c), |x, y| long::multiply(x, &y.recip()))
    }
}

macro_rules! operators {
    ($($trait:ident $name:ident $method:ident),*) => {$(
        impl<T: std::borrow::Borrow<Num>> ops::$trait<T> for &Num {
            type Output = Num;
            fn $name(self, other: T) -> Num {
                self.$method(other.borrow())
            }
        }
        impl<T: std::borrow::Borrow<Num>> ops::$trait<T> for Num {
            type Output = Num;
            fn $name(self, other: T) -> Num {
                self.$method(other.borrow())
            }
        }
    )*};
}

operators!(Add add plus, Sub sub minus, Mul mul times, Div div over);

impl ops::Neg for &Num {
    type Output = Num;

    fn neg(self) -> Num {
        match &self.0 {
            Small(numer, denom) => Num(Small(-numer, *denom)),
            Big(big) => (-&**big).into(),
        }
    }
}

impl ops::Neg for Num {
    type Output = Num;

    fn neg(self) -> Num {
        -&self
    }
}

impl Ord for Num {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Small(a, b), Small(c, d)) if b == d => a.cmp(c),
            (&Small(a, b), &Small(c, d)) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => {
                let (x, y) = (self.big(), other.big());
                (x.numer() * y.denom()).cmp(&(y.numer() * x.denom()))
            }
        }
    }
}

impl PartialOrd for Num {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Default for Num {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<BigRational> for Num {
    fn from(big: BigRational) -> Self {
        match (big.numer().to_i64(), big.denom().to_i64()) {
            (Some(numer), Some(denom)) if numer != i64::MIN => Self(Small(numer, denom)),
            _ => Self(Big(Arc::new(big))),
        }
    }
}

impl From<BigInt> for Num {
    fn from(big: BigInt) -> Self {
        BigRational::from_integer(big).into()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Num {
            fn from(value: $integer) -> Self {
                Self::reduced(value as i128, 1)
            }
        }
        impl From<$integer> for super::Value {
            fn from(value: $integer) -> Self {
                Self::Exact(value.into())
            }
        }
        impl crate::text::Say for $integer {
            fn say(&self) -> crate::text::Text {
                Num::from(*self).say()
            }
        }
    )*};
}

from_integers!(i32, u32, i64, u64, usize);
