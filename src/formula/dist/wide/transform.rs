//! What a constant or a rounding does to a mixture, part by part.

use super::{Mixture, part::Part};
use crate::{
    formula::{
        dist::{Distribution, Values, Weights, weights::TRACE},
        scalar::Binary,
    },
    number::{Mode, Num, Policy, Value},
};

/// More blurs than this are merged before they are cut.
const MAX_CUT_BLURS: usize = 32;
/// A blur that rounds to no more whole numbers than this may become a list of them.
const FEW_RESULTS: i64 = 256;

impl Mixture {
    pub(super) fn scaled(&self, factor: &Num) -> Self {
        self.map(|part| part.affine(factor, &Num::ZERO))
    }

    /// `op` is a sum, a product, a minimum or a maximum.
    pub(super) fn with_constant(&self, op: Binary, constant: &Num) -> Self {
        match op {
            Binary::Add => self.map(|part| part.affine(&Num::ONE, constant)),
            Binary::Multiply if constant.is_zero() => Self::single(Part::constant(Num::ZERO)),
            Binary::Multiply => self.scaled(constant),
            Binary::Max if self.ends().0 >= *constant => self.clone(),
            Binary::Min if self.ends().1 <= *constant => self.clone(),
            _ => self.split(constant).map(|part| {
                let (low, high) = part.ends();
                let is_kept = if op == Binary::Max { low >= *constant } else { high <= *constant };
                if is_kept { part.clone() } else { Part::constant(constant.clone()) }
            }),
        }
    }

    /// The same, with no part that has values on both sides of the bound.
    pub(super) fn split(&self, bound: &Num) -> Self {
        let straddles = |part: &Part| {
            let (low, high) = part.ends();
            low < *bound && *bound < high
        };
        let (low, high) = self.ends();
        if *bound <= low || high <= *bound {
            return self.clone();
        }
        let blurs = self.parts.iter().filter(|part| part.strand().is_none() && straddles(part)).count();
        let merged = (blurs > MAX_CUT_BLURS).then(|| self.merge_into_blur());
        merged.as_ref().unwrap_or(self).flat_map(|part| {
            if !straddles(part) {
                return Self::single(part.clone());
            }
            let (halves, above) = part.split(bound);
            Self::new(Weights::coin(&above), halves.into())
        })
    }

    /// To whole numbers.
    pub(super) fn round(&self, mode: Mode) -> Self {
        let for_positive = match mode {
            Mode::Round => Mode::HalfUp,
            Mode::Trunc => Mode::Floor,
            _ => return self.map(|part| if part.is_whole() { part.clone() } else { part.round(mode) }),
        };
        if !self.ends().0.is_negative() {
            return self.round(for_positive);
        }
        self.split(&Num::ZERO).map(|part| match part {
            _ if part.is_whole() => part.clone(),
            _ if part.ends().0.is_negative() => part.round(for_positive.mirrored()),
            _ => part.round(for_positive),
        })
    }

    /// A rounded blur is known only to half a point, which says little if it spans just a few. Then its
    /// cumulative chances say more. This gives the list that they make, and the total of their errors.
    pub(super) fn round_to_few(&self, mode: Mode) -> Option<(Distribution, f64)> {
        (mode != Mode::Chance && self.parts.iter().any(|part| part.strand().is_none())).then_some(())?;
        let ((low, high), policy) = (self.ends(), Policy::new(mode, 0));
        let (first, last) = (policy.apply(&low).to_i64()?, policy.apply(&high).to_i64()?);
        (!low.is_negative() && last - first < FEW_RESULTS).then_some(())?;
        let (mut chances, mut reached, mut error) = (Vec::new(), 0.0, 0.0);
        for result in (first..last).map(Num::from) {
            let edge = &result + Num::from_f64(0.5 - mode.bias())?;
            let (upto, own_error) = self.chance_below(&edge, policy.apply(&edge) == result);
            chances.push((upto.to_f64() - reached).max(TRACE));
            (reached, error) = (upto.to_f64(), error + own_error);
        }
        chances.push((1.0 - reached).max(TRACE));
        let values = Values::new((first..=last).map(Value::from).collect());
        (error * ((last - first) as f64) < 0.25)
            .then(|| (Distribution::collect(values, Weights::Float(chances).into()), error))
    }
}
