//! Tells how a node changes along a stretch of its variables, from its values at the two ends alone.
//!
//! Take `min(hp + 6, 100)` as `hp` goes from 1 to 90. The sum is linear, and below 100 at both ends. So it is
//! below 100 all the way, and the minimum is linear too. Two evaluations then stand for ninety.

use super::{Scalar, graph::Step};
use crate::formula::{
    Precision,
    scalar::{Binary, Unary},
};

/// Each kind includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Linearity {
    Constant,
    Linear,
    Monotonic,
    Unknown,
}

use Linearity::{Constant, Linear, Monotonic, Unknown};

/// A node over the stretch.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub linearity: Linearity,
    pub ends: [&'a Scalar; 2],
}

impl Span<'_> {
    /// Its linearity, sharpened by its ends: what only moves one way, and ends where it began, never moved.
    pub fn sharpened(self) -> Linearity {
        let is_exact = |end: &&Scalar| matches!(end, Scalar::Ratio(..) | Scalar::Big(_));
        match self.linearity {
            Constant | Unknown => self.linearity,
            _ if !self.ends.iter().all(is_exact) => Unknown,
            _ if self.ends[0].compare(self.ends[1]).is_eq() => Constant,
            linearity => linearity,
        }
    }

    /// Whether it compares with the other in the same way all along.
    fn keeps_order(self, other: Self) -> bool {
        let is_sound = |span: Self| span.ends.iter().all(|end| end.fault().is_none());
        of_sum(self.linearity, other.linearity) != Unknown
            && is_sound(self)
            && is_sound(other)
            && self.ends[0].compare(other.ends[0]) == self.ends[1].compare(other.ends[1])
    }
}

fn of_sum(a: Linearity, b: Linearity) -> Linearity {
    if a.min(b) == Constant || a.max(b) == Linear { a.max(b) } else { Unknown }
}

pub(super) fn of_step(step: Step, first: Span, second: Span) -> Linearity {
    let (a, b) = (first.linearity, second.linearity);
    match step {
        _ if a.max(b) == Constant => Constant,
        Step::Unary(Unary::Negate | Unary::Percent, Precision::Exact) => a,
        Step::Round(_, Precision::Exact) => a.max(Monotonic),
        Step::Binary(op, Precision::Exact) => match op {
            Binary::Add | Binary::Subtract => of_sum(a, b),
            Binary::Multiply if a.min(b) == Constant => a.max(b),
            Binary::Divide if b == Constant => a,
            Binary::Test(_) if first.keeps_order(second) => Constant,
            Binary::Min | Binary::Max if first.keeps_order(second) => a.max(b),
            Binary::Min | Binary::Max if a.min(b) == Constant => a.max(b).max(Monotonic),
            _ => Unknown,
        },
        _ => Unknown,
    }
}

pub(super) fn of_if(test: Span, yes: Linearity, no: Linearity) -> Linearity {
    let zero = Scalar::ZERO;
    match test.keeps_order(Span { linearity: Constant, ends: [&zero; 2] }) {
        true if test.ends[0].is_zero() => no,
        true => yes,
        false => Unknown,
    }
}
