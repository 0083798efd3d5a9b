//! A life whose uses put too many points at risk to list what one use can cost.
//!
//! It counts the points risked until the item breaks, which is a negative binomial, and asks how
//! many uses risk that many.

use super::wear::Wear;
use crate::{
    error::Result,
    odds::{Count, Draw, Passage},
};

pub struct Bulk {
    wear: Wear,
    left: u64,
    risked: Passage,
    per_use: f64,
    /// The variance of the points risked by one use.
    jitter: f64,
    loss: f64,
}

impl Bulk {
    pub fn suits(wear: &Wear) -> bool {
        wear.points > 500_000 && wear.least() == 0
    }

    pub fn new(wear: &Wear, left: u64) -> Self {
        let (extra, loss) = (wear.extra.to_f64(), wear.loss.to_f64());
        let risked = Passage::new(&Draw::from_chances(&[1.0 - loss, loss]), left.into());
        let (per_use, jitter) = (wear.at_risk().to_f64(), extra * (1.0 - extra));
        Self { wear: wear.clone(), left, risked, per_use, jitter, loss }
    }

    /// The mean and the variance of the uses, if a use could be split.
    fn smooth(&self) -> (f64, f64) {
        let uses = self.left as f64 / self.loss / self.per_use;
        (uses, uses * ((1.0 - self.loss) / self.loss + self.jitter / self.per_use) / self.per_use)
    }

    /// A whole number of uses near the mean, the mean's distance from it, and the variance.
    fn moments(&self) -> Result<(f64, f64, f64)> {
        let (uses, variance) = self.smooth();
        let centre = uses.ceil();
        if variance > 2.0 {
            // Spread over several uses, the break is as likely at any point of the last one.
            return Ok((centre, uses - centre + 0.5 - 0.5 / self.per_use, variance + 1.0 / 12.0));
        }
        let (mut shift, mut square, mut before) = (0.0, 0.0, 0.0);
        for offset in (-12..=12).map(f64::from) {
            let upto = self.cdf(centre + offset)?;
            shift += (upto - before) * offset;
            square += (upto - before) * offset * offset;
            before = upto;
        }
        Ok((centre, shift, square - shift * shift))
    }

    /// A use that stops exactly at the goal is the only way for one more point to take one more use.
    pub fn overshoot(&self) -> Result<f64> {
        if self.smooth().1 > 2.0 {
            return Ok(1.0 - 1.0 / (self.per_use * self.loss));
        }
        let (this, next) = (self.moments()?, Self::new(&self.wear, self.left + 1).moments()?);
        Ok(1.0 - (next.0 - this.0 + next.1 - this.1))
    }
}

impl Count for Bulk {
    fn mean(&self) -> Result<f64> {
        self.moments().map(|(centre, shift, _)| centre + shift)
    }

    fn sd(&self) -> Result<f64> {
        Ok(self.moments()?.2.max(0.0).sqrt())
    }

    fn min(&self) -> f64 {
        self.left.div_ceil(self.wear.most()) as f64
    }

    fn max(&self) -> f64 {
        f64::INFINITY
    }

    /// The extra points vary far less than Unbreaking does, so three values with their mean and
    /// variance stand in for all.
    fn cdf(&self, n: f64) -> Result<f64> {
        if n < 1.0 {
            return Ok(0.0);
        }
        let extras = n * self.wear.extra.to_f64();
        let middle = n * self.wear.points as f64 + extras.round();
        let stride = (3.0 * n * self.jitter).sqrt().ceil().max(1.0);
        let lean = (extras - extras.round()) / stride;
        let variance = n * self.jitter / (stride * stride) + lean * lean;
        let mut chance = 0.0;
        for (side, weight) in
            [(-1.0, (variance - lean) / 2.0), (0.0, 1.0 - variance), (1.0, (variance + lean) / 2.0)]
        {
            chance += if weight == 0.0 { 0.0 } else { weight * self.risked.cdf(middle + side * stride)? };
        }
        Ok(chance.clamp(0.0, 1.0))
    }
}
