//! Evenly spaced health values, so that a whole number can stand for each.

use crate::{
    fight::Side,
    formula::compiled::{Halt, Scalar},
    number::Num,
};

/// Why a grid can't go on.
#[derive(Clone)]
pub enum Snag {
    Halt(Halt),
    /// A side's health moves by this much, which is no multiple of its lattice's unit.
    OffLattice(Side, Scalar),
}

impl<T: Into<Halt>> From<T> for Snag {
    fn from(halt: T) -> Self {
        Self::Halt(halt.into())
    }
}

/// Position `top` is full health, and each one below it is a unit less. The lowest above 0 is position 1,
/// and position 0 is no health at all. So 10.5 health that falls by twos is 0, 0.5, 2.5 … 10.5.
#[derive(Clone)]
pub struct Lattice {
    side: Side,
    full: Scalar,
    /// `None` until health has moved.
    step: Option<Scalar>,
    unit: Scalar,
    /// A position's health is `position × unit − slack`.
    slack: Scalar,
    pub top: i64,
}

impl Lattice {
    pub fn new(side: Side, full: &Num) -> Self {
        Self { side, full: full.into(), step: None, unit: full.into(), slack: Scalar::ZERO, top: 1 }
    }

    /// The coarsest lattice that also allows this move, if machine integers can hold it.
    pub fn refined(&self, by: &Scalar) -> Option<Self> {
        let unit = by.gcd(self.step.as_ref().unwrap_or(by))?;
        let top = (&self.full / &unit).to_num().ceil().to_i64().filter(|&top| top < 1 << 60)?;
        let slack = &(&unit * &top.into()) - &self.full;
        Some(Self { step: Some(unit.clone()), unit, slack, top, ..self.clone() })
    }

    /// How many positions a change of health is.
    #[inline]
    pub fn steps(&self, change: &Scalar) -> Result<i64, Snag> {
        let steps = if self.unit == Scalar::ONE { change.to_i64() } else { (change / &self.unit).to_i64() };
        steps.ok_or_else(|| Snag::OffLattice(self.side, change.clone()))
    }

    /// The same for a damage. All that are at least full health do the same, so they are one.
    pub fn damage(&self, damage: &Scalar) -> Result<i64, Snag> {
        if damage.compare(&self.full).is_ge() { Ok(self.top) } else { self.steps(damage) }
    }

    #[inline]
    pub fn position(&self, health: &Scalar) -> Result<i64, Snag> {
        match health {
            _ if health.is_zero() => Ok(0),
            &Scalar::Ratio(whole, 1) if self.is_whole() => Ok(whole),
            _ => Ok(self.top - self.steps(&(&self.full - health))?),
        }
    }

    #[inline]
    pub fn health(&self, position: i64) -> Scalar {
        if position == 0 || self.is_whole() {
            position.into()
        } else {
            &(&self.unit * &position.into()) - &self.slack
        }
    }

    /// Whether each position is its own health, as in most fights.
    #[inline]
    fn is_whole(&self) -> bool {
        matches!((&self.unit, &self.slack), (Scalar::Ratio(1, 1), Scalar::Ratio(0, _)))
    }

    /// The sum of chance × health, from the chance above position 0 and the sum of chance × position.
    pub fn weighted_health(&self, standing: f64, positions: f64) -> f64 {
        positions * self.unit.to_f64() - standing * self.slack.to_f64()
    }

    /// [`Self::health`], for sums that needn't be exact.
    pub fn in_floats(&self) -> impl Fn(i64) -> f64 + Copy + use<> {
        let (unit, slack) = (self.unit.to_f64(), self.slack.to_f64());
        move |position| (position as f64 * unit - slack).max(0.0)
    }
}
