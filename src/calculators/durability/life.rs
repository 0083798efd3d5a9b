//! How many uses an item lasts.

use super::{
    bulk::Bulk,
    last_but_one::LastButOne,
    wear::{self, Division, Wear},
};
use crate::{
    error::Result,
    number::{Mode, Num, Value},
    odds::{Count, Passage, Slowest},
    report::{Stat, chance_within},
    work,
};
use std::cell::OnceCell;

/// What the mod does to a use.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// Above 0.
    Percent(i64),
    Infinity,
    SingleUse,
}

/// All that decides a life.
#[derive(Clone, Copy)]
pub struct Usage {
    /// The points to spend, which leaves out the last of an elytra or a thrown trident.
    pub left: u64,
    pub elytra: bool,
    pub armor: bool,
    pub cost: i64,
    pub unbreaking: i64,
    pub setting: Setting,
    /// Whether the game passes this use through the mod. If not, `setting` has no effect.
    pub reaches_mod: bool,
    pub round: Mode,
}

enum Uses {
    Sum(Passage),
    Bulk(Bulk),
    Single(Slowest),
    SingleElytra(LastButOne),
}

pub struct Life {
    pub usage: Usage,
    /// `None` under single use.
    pub wear: Option<Wear>,
    uses: OnceCell<Uses>,
}

impl Usage {
    pub fn at(self, percent: i64) -> Self {
        Self { setting: Setting::Percent(percent), ..self }
    }

    pub fn setting_in_force(&self) -> Setting {
        if self.reaches_mod { self.setting } else { Setting::Percent(100) }
    }

    pub fn follows_percent(&self) -> bool {
        self.reaches_mod && matches!(self.setting, Setting::Percent(_))
    }

    /// The mod's division of the cost. Infinity and single use have none.
    pub fn division(&self) -> Option<Division> {
        let Setting::Percent(percent) = self.setting_in_force() else { return None };
        Some(Division::new(self.cost, percent))
    }

    pub fn loss(&self) -> Num {
        wear::loss(self.unbreaking, self.armor)
    }

    pub fn life(self) -> Life {
        let scaled = match self.setting_in_force() {
            Setting::Percent(percent) => Some(wear::scaled(self.cost, percent)),
            Setting::Infinity => Some(Num::ZERO),
            Setting::SingleUse => None,
        };
        let wear = scaled.map(|scaled| Wear::new(&scaled, self.round, self.loss()));
        Life { usage: self, wear, uses: OnceCell::new() }
    }

    pub fn mean(self) -> Result<Value> {
        work::spend(2000)?;
        self.life().stat(Stat::Mean)
    }

    /// The smallest percent that a game rule can hold whose life is `enough`, if there is one.
    /// It is advice for a server, so it follows the mod's own rounding, whatever the build's.
    pub fn smallest_percent(self, need: &Num, enough: &dyn Fn(&Life) -> Result<bool>) -> Result<Option<i64>> {
        const MAX: i64 = i32::MAX as i64;
        if !self.follows_percent() {
            return Ok(None);
        }
        let guess = need * wear::scaled(self.cost, 1) * self.loss() / Num::from(self.left);
        // Life never shrinks as the percent grows, so widen the steps from the guess, then halve them.
        let (mut short, mut ample) = (0, MAX + 1);
        let (mut next, mut stride) = ((guess.to_f64() as i64).clamp(1, MAX), 1);
        while ample - short > 1 {
            if enough(&Self { round: Mode::Chance, ..self }.at(next).life())? {
                (ample, next) = (next, next - stride);
            } else {
                (short, next) = (next, next + stride);
            }
            stride = MAX.min(stride * 4);
            if next <= short || next >= ample {
                next = short + (ample - short) / 2;
            }
        }
        Ok((ample <= MAX).then_some(ample))
    }
}

impl Life {
    fn uses(&self) -> &Uses {
        let (left, loss) = (self.usage.left, || self.usage.loss().to_f64());
        self.uses.get_or_init(|| match &self.wear {
            Some(wear) if Bulk::suits(wear) => Uses::Bulk(Bulk::new(wear, left)),
            Some(wear) => Uses::Sum(Passage::new(&wear.draw(), left.into())),
            None if self.usage.elytra => Uses::SingleElytra(LastButOne::new(left + 1, loss())),
            None => Uses::Single(Slowest::new(left, loss())),
        })
    }

    pub fn count(&self) -> &dyn Count {
        match self.uses() {
            Uses::Sum(count) => count,
            Uses::Bulk(count) => count,
            Uses::Single(count) => count,
            Uses::SingleElytra(count) => count,
        }
    }

    pub fn never_breaks(&self) -> bool {
        self.wear.as_ref().is_some_and(|wear| wear.most() == 0)
    }

    /// The fewest and the most uses. The count's own leave out outcomes too rare for a float.
    fn bounds(&self) -> (Value, Value) {
        let Some(wear) = &self.wear else { return (1.into(), Value::count(self.count().max())) };
        let uses = |cost| if cost == 0 { Value::NEVER } else { self.usage.left.div_ceil(cost).into() };
        (uses(wear.most()), uses(wear.least()))
    }

    pub fn stat(&self, stat: Stat) -> Result<Value> {
        let (fewest, most) = self.bounds();
        Ok(match (stat, &self.wear) {
            (Stat::Min, _) => fewest,
            (Stat::Max, _) => most,
            (Stat::Sd, _) if self.never_breaks() => Value::NEVER,
            (Stat::Sd, _) if fewest == most => 0.into(),
            _ if fewest == most => fewest,
            // Only where no use can overshoot is the mean a plain quotient.
            (Stat::Mean, Some(wear)) if wear.most() == 1 => (Num::from(self.usage.left) / wear.mean()).into(),
            _ => stat.measure(self.count())?,
        })
    }

    /// The chance of at least `need` uses.
    pub fn lasts(&self, need: &Num) -> Result<Value> {
        let (fewest, most) = self.bounds();
        Ok(if fewest.exact().is_none_or(|fewest| need <= fewest) {
            1.into()
        } else if most.exact().is_some_and(|most| need > most) {
            0.into()
        } else {
            Value::chance(1.0 - chance_within(self.count(), (need - Num::ONE).to_f64().min(1e300))?.to_f64())
        })
    }

    /// The chance that an elytra's last use takes its last point too.
    pub fn destroyed(&self) -> Result<Option<Value>> {
        if !self.usage.elytra {
            return Ok(None);
        }
        Ok(Some(match (&self.wear, self.uses()) {
            (Some(wear), _) if wear.most() <= 1 => 0.into(),
            (Some(wear), _) if wear.least() == wear.most() || wear.least() > self.usage.left => {
                i32::from(!self.usage.left.is_multiple_of(wear.least())).into()
            }
            (_, Uses::Sum(count)) => count.overshoot()?.into(),
            (_, Uses::Bulk(count)) => Value::chance(count.overshoot()?),
            (_, Uses::SingleElytra(count)) if count.max() > 1.0 => Value::chance(count.none_left()?),
            _ => 1.into(),
        }))
    }
}
