//! What one use costs: the mod's scaling, then Unbreaking on each point.

use crate::{
    number::{Mode, Num, Policy, Value},
    odds::{Draw, binomial},
};

/// `points` are put at risk, and one more with the chance `extra`. Each is lost with the chance `loss`.
#[derive(Clone)]
pub struct Wear {
    pub points: u64,
    pub extra: Num,
    pub loss: Num,
}

/// The cost after the mod, 100a/P, before any rounding.
pub fn scaled(cost: i64, percent: i64) -> Num {
    Num::ratio(cost.max(0) * 100, percent)
}

/// The mod's own division of 100a by P.
pub struct Division {
    pub base: Num,
    pub remainder: Num,
    /// Of one more point.
    pub chance: Num,
}

impl Division {
    pub fn new(cost: i64, percent: i64) -> Self {
        let units = cost.max(0) * 100;
        let remainder = units % percent;
        Self {
            base: (units / percent).into(),
            remainder: remainder.into(),
            chance: Num::ratio(remainder, percent),
        }
    }
}

/// The chance that Unbreaking lets a point go.
pub fn loss(level: i64, armor: bool) -> Num {
    if armor { Num::ratio(3 * level + 5, 5 * level + 5) } else { Num::ratio(1, level + 1) }
}

impl Wear {
    pub fn new(scaled: &Num, round: Mode, loss: Num) -> Self {
        let rounded = Policy::new(round, 0).apply(scaled);
        let points = rounded.floor();
        Self { extra: rounded - &points, points: points.to_i64().unwrap_or(0).unsigned_abs(), loss }
    }

    /// The mean cost before Unbreaking.
    pub fn at_risk(&self) -> Num {
        &self.extra + Num::from(self.points)
    }

    pub fn mean(&self) -> Num {
        self.at_risk() * &self.loss
    }

    pub fn least(&self) -> u64 {
        if self.loss == Num::ONE { self.points } else { 0 }
    }

    pub fn most(&self) -> u64 {
        self.points + u64::from(!self.extra.is_zero())
    }

    /// The chance that `uses` uses in a row cost nothing.
    pub fn chance_of_none(&self, uses: i32) -> Value {
        let (kept, extra_kept) = (Num::ONE - &self.loss, Num::ONE - &self.extra * &self.loss);
        match self.points {
            _ if self.least() > 0 => 0.into(),
            points @ ..=4 => (kept.pow(points as i32) * extra_kept).pow(uses).into(),
            points => Value::chance((kept.to_f64().powf(points as f64) * extra_kept.to_f64()).powi(uses)),
        }
    }

    pub fn draw(&self) -> Draw {
        let extra = &self.extra * &self.loss;
        let (one_more, no_more) = (extra.to_f64(), (Num::ONE - extra).to_f64());
        let (first, chances) = if self.least() == self.points {
            (self.points, vec![1.0])
        } else {
            let lost = binomial(self.points, self.loss.to_f64());
            (lost.first as u64, lost.chances)
        };
        let at = |index: usize| chances.get(index).copied().unwrap_or(0.0);
        let point = |i: usize| (first + i as u64, at(i) * no_more + at(i.wrapping_sub(1)) * one_more);
        Draw::from_points(&(0..=chances.len()).map(point).collect::<Vec<_>>())
    }
}
