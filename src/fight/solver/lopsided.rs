//! A duel against like hits that one side all but surely wins needs no walk: the hits to kill say it all.
//!
//! It takes a moment by which one side has fallen and the other hasn't, in all but a negligible share of
//! fights. Most rows of a long table of mobs are like that.

use super::{timeline::Timeline, totals::Duel};
use crate::{
    error::Result,
    fight::Fight,
    number::{Num, Value},
    odds::{Count, Stat},
};

const MAX_UPSET: f64 = 1e-11;
/// The most counts of your hits to go through for the health left.
const MAX_COUNTS: f64 = 4_096.0;

/// One side's hits to kill the other, in time.
struct Race<'a> {
    count: &'a dyn Count,
    rate: Num,
    /// In seconds.
    mean: f64,
    sd: f64,
}

impl<'a> Race<'a> {
    fn new(count: &'a dyn Count, rate: Option<&Num>) -> Result<Self> {
        let rate = rate.cloned().unwrap_or(Num::ONE);
        Ok(Self { count, mean: count.mean()? / rate.to_f64(), sd: (count.sd()? + 0.5) / rate.to_f64(), rate })
    }

    /// Whether it has all but surely ended just before a moment, and the other not even just after it.
    fn beats(&self, other: &Self) -> Result<bool> {
        if other.mean.is_infinite() || self.mean >= other.mean {
            return Ok(self.mean < other.mean);
        }
        let between = self.mean + self.sd * (other.mean - self.mean) / (self.sd + other.sd);
        let hits = |race: &Self, nudge: f64| (between * race.rate.to_f64() * (1.0 + nudge)).floor();
        Ok(self.count.cdf(hits(self, -1e-14))? >= 1.0 - MAX_UPSET
            && other.count.cdf(hits(other, 1e-14))? <= MAX_UPSET)
    }

    fn can_beat(&self, other: &Self) -> bool {
        self.count.min().is_finite()
            && self.count.min() / self.rate.to_f64() <= other.count.max() / other.rate.to_f64()
    }
}

/// For sides that don't affect each other. `None` unless the duel is of that kind.
pub fn lopsided(fight: &Fight, reply: &Fight) -> Result<Option<Duel>> {
    let terms = &fight.terms;
    let (Some(survive), Some(health)) = (reply.hits(), reply.plain_hp()) else { return Ok(None) };
    // A kill that may or may not come has no mean to go by.
    let may_stall = fight.ever()?.is_some_and(|ever| ever.to_f64() > 0.0);
    let Some(kill) = fight.count()?.filter(|_| !may_stall) else { return Ok(None) };
    let (yours, mobs) =
        (Race::new(kill, terms.aps.as_ref())?, Race::new(survive.count(), terms.mob_aps.as_ref())?);
    let has_regen = terms.regen.is_negative() || (terms.regen.is_positive() && mobs.mean.is_finite());
    if has_regen || terms.time_limit.is_some() || fight.is_estimate()? || reply.is_estimate()? {
        return Ok(None);
    }
    let chances =
        |can_upset: bool| if can_upset { [1.0, 0.0].map(Value::chance) } else { [1.into(), 0.into()] };
    let duel = |win, lose, draw: i32| Duel {
        win,
        lose,
        draw: draw.into(),
        time: None,
        left: None,
        timeline: Timeline::default(),
        samples: None,
    };
    Ok(if yours.mean.is_infinite() && mobs.mean.is_infinite() {
        Some(duel(0.into(), 0.into(), 1))
    } else if mobs.beats(&yours)? {
        let [lose, win] = chances(yours.can_beat(&mobs));
        Some(duel(win, lose, 0))
    } else if yours.beats(&mobs)? {
        let [win, lose] = chances(mobs.can_beat(&yours));
        let time = fight
            .figure("hits.mean")?
            .map(|hits| hits.combine(&(&yours.rate).into(), |a, b| a / b, |a, b| a / b));
        let share = reply.hit.stat(Stat::Mean).to_f64() / health.to_f64();
        let taken = hits_taken(&yours, &(&mobs.rate / &yours.rate), terms.mob_first)?;
        let left = taken.combine(&share.into(), |a, b| Num::ONE - a * b, |a, b| 1.0 - a * b);
        Some(Duel { time, left: Some(left), ..duel(win, lose, 0) })
    } else {
        None
    })
}

/// The mean number of the mob's hits before your last. It hits `ratio` times for each of yours.
fn hits_taken(yours: &Race, ratio: &Num, mob_first: bool) -> Result<Value> {
    let (mean, sd) = (yours.count.mean()?, yours.count.sd()?);
    if ratio.is_whole() {
        return Ok((mean * ratio.to_f64() - f64::from(u8::from(!mob_first))).into());
    }
    let (first, last) =
        ((mean - 10.0 * sd).floor().max(yours.count.min()), (mean + 40.0 * sd).ceil().min(yours.count.max()));
    if last - first >= MAX_COUNTS || last > 1e15 {
        return Ok(Value::from(mean * ratio.to_f64() - 0.5).give_or_take(0.5));
    }
    let (mut before, mut taken) = (0.0, 0.0);
    for (hits, upto) in (first as i64..).zip(yours.count.cdfs(first, 1.0, (last - first) as usize + 1)?) {
        let due = ratio * Num::from(hits);
        let landed = if mob_first { due.floor() } else { due.ceil() - Num::ONE };
        taken += (upto - std::mem::replace(&mut before, upto)) * landed.to_f64();
    }
    Ok(taken.into())
}
