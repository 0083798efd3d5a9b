//! The fight with one target, and each figure of it. Nothing is solved until a figure needs it.

use super::{
    Attack, Health, Terms,
    counts::{MixedCount, Part},
    keys,
    kill::Kill,
    solver::{self, Duel},
    squad::Squad,
};
use crate::{
    error::{Error, Result},
    formula::{BoundFormula, Hit, Hits},
    number::{Num, Value},
    odds::Count,
    report::{Stat, chance_within},
    work,
};
use std::{cell::OnceCell, rc::Rc};

/// Like hits on health that rolls are one passage for each amount, up to this many.
const MAX_PASSAGES: usize = 300;
/// Like hits on a squad are stepped through, which gives the chart of health too, up to this much hits × states.
const MAX_STEPPED: f64 = 3e6;

pub struct Fight<'a> {
    pub attack: &'a Attack<'a>,
    /// The formula as it stands on the first hit, and that hit.
    pub bound: BoundFormula,
    pub hit: Hit,
    pub terms: Terms,
    /// The target hitting you, if it does. A bad cell of its own spoils only this.
    pub reply: Option<Result<Box<Fight<'a>>>>,
    hits: OnceCell<Hits>,
    kill: OnceCell<Result<Kill>>,
    duel: OnceCell<Result<Duel>>,
}

impl<'a> Fight<'a> {
    /// Takes over the work of the fight `before`, as far as the two are the same.
    pub(super) fn new(
        attack: &'a Attack<'a>,
        bound: BoundFormula,
        terms: Terms,
        before: Option<Self>,
    ) -> Result<Self> {
        let is_same_hit = |before: &Self| {
            Rc::ptr_eq(&before.bound.formula, &bound.formula) && before.bound.values == bound.values
        };
        let hit = match before.filter(is_same_hit) {
            Some(before) if before.terms == terms => return Ok(before),
            Some(before)
                if attack.rolled_inputs(&terms).is_none()
                    && attack.rolled_inputs(&before.terms).is_none() =>
            {
                before.hit
            }
            _ => attack.first_hit(&bound, &terms).map_err(|error| error.blame(&attack.key()))?,
        };
        let (hits, kill, duel) = Default::default();
        Ok(Self { attack, bound, hit, terms, reply: None, hits, kill, duel })
    }

    pub(super) fn with_reply(self, reply: Option<Result<Box<Self>>>) -> Self {
        Self { reply, duel: OnceCell::new(), ..self }
    }

    /// The target's own fight with you, which gives `survive`.
    pub fn reply(&self) -> Result<Option<&Self>> {
        self.reply.as_ref().map(|reply| reply.as_deref().map_err(Error::clone)).transpose()
    }

    /// Whether every hit is like the first.
    pub(super) fn is_stateless(&self) -> bool {
        !self.attack.reads_state() && self.attack.rolled_inputs(&self.terms).is_none()
    }

    /// The hit points in the plainest fight: like hits, on one target whose health doesn't roll.
    pub(super) fn plain_hp(&self) -> Option<&Num> {
        self.terms.hp.as_ref()?.fixed().filter(|_| self.terms.count == 1 && self.is_stateless())
    }

    /// The hits to kill in such a fight.
    pub fn hits(&self) -> Option<&Hits> {
        self.plain_hp().map(|hp| self.hits.get_or_init(|| self.hit.until(hp)))
    }

    /// The hits to kill in any other fight that has hit points.
    pub fn kill(&self) -> Result<Option<&Kill>> {
        let Some(hp) = self.terms.hp.as_ref().filter(|_| self.hits().is_none()) else { return Ok(None) };
        self.kill.get_or_init(|| self.solve_kill(hp)).as_ref().map(Some).map_err(Error::clone)
    }

    fn solve_kill(&self, hp: &Health) -> Result<Kill> {
        if !self.is_stateless() || hp.outcomes().len() > MAX_PASSAGES {
            return solver::kill(self);
        }
        let part = |(hp, chance): &(_, f64)| Part {
            chance: *chance,
            delay: 0.0,
            rest: Box::new(self.hit.until(hp)),
        };
        let single = || MixedCount::new(hp.outcomes().iter().map(part).collect());
        if self.terms.count == 1 {
            return Ok(Kill::of_like_hits(single()));
        }
        work::engine_only()?;
        let (mean, highest) = (self.hit.stat(Stat::Mean).to_f64(), hp.highest().to_f64());
        let hits = (highest / mean + 1.0) * f64::from(self.terms.count);
        // The number slain so far spreads as a square root, and each has its own healths.
        let states = highest * f64::from(self.terms.count).sqrt();
        if mean == 0.0 || hits * states <= MAX_STEPPED {
            return solver::kill(self);
        }
        let squad = Squad::new(single(), self.terms.count);
        let slain =
            self.attack.inputs.number(keys::WITHIN).map(|hits| squad.slain(hits.to_f64())).transpose()?;
        let count = MixedCount::new(vec![Part { chance: 1.0, delay: 0.0, rest: Box::new(squad) }]);
        Ok(Kill { slain, ..Kill::of_like_hits(count) })
    }

    /// The hits to kill, however they were found.
    pub fn count(&self) -> Result<Option<&dyn Count>> {
        Ok(self.hits().map(Hits::count).or(self.kill()?.map(|kill| kill as &dyn Count)))
    }

    fn hits_stat(&self, stat: Stat) -> Result<Option<Value>> {
        match (self.hits(), self.kill()?) {
            (Some(hits), _) => hits.stat(stat).map(Some),
            (_, Some(kill)) => kill.stat(stat),
            _ => Ok(None),
        }
    }

    /// Whether the target has hit points, and hits back.
    pub fn is_duel(&self) -> bool {
        self.terms.hp.is_some() && matches!(self.reply, Some(Ok(_)))
    }

    /// The first call decides whether the duel has a timeline.
    pub(super) fn duel(&self, with_timeline: bool) -> Result<Option<&Duel>> {
        let Some(reply) = self.reply()?.filter(|_| self.is_duel()) else { return Ok(None) };
        self.duel
            .get_or_init(|| solver::duel(self, reply, with_timeline))
            .as_ref()
            .map(Some)
            .map_err(Error::clone)
    }

    /// Whether the target can't fall, whatever it does itself. A table then needn't follow the duel.
    fn is_unwinnable(&self) -> Result<bool> {
        let is_independent = self.reply()?.is_some_and(|reply| solver::are_independent(self, reply));
        Ok(is_independent && self.ever()?.is_some_and(|ever| ever.to_f64() == 0.0))
    }

    /// The chance that the last target ever falls, where that is below 1.
    pub(super) fn ever(&self) -> Result<Option<Value>> {
        match self.hits() {
            Some(hits) => Ok(hits.count().min().is_infinite().then(|| 0.into())),
            None => Ok(self.kill()?.and_then(Kill::ever)),
        }
    }

    /// The mean damage of a hit over the whole fight, if that has an end.
    fn damage_over_fight(&self) -> Result<Option<Value>> {
        let Some(hits) = self.hits_stat(Stat::Mean)?.filter(|hits| hits.to_f64().is_finite()) else {
            return Ok(None);
        };
        Ok(Some(match self.kill()?.and_then(|kill| kill.dealt).filter(|_| !self.is_stateless()) {
            Some(dealt) => Value::from(dealt).combine(&hits, |a, b| a / b, |a, b| a / b),
            None => self.hit.stat(Stat::Mean),
        }))
    }

    pub(super) fn is_estimate(&self) -> Result<bool> {
        let is_duel_estimated = matches!(self.duel.get(), Some(Ok(duel)) if duel.win.is_estimate());
        Ok(self.hit.samples.is_some()
            || is_duel_estimated
            || self.count()?.map(Count::error).transpose()?.flatten().is_some())
    }

    /// Any figure of the damage calculator; `None` where it doesn't apply.
    pub fn figure(&self, id: &str) -> Result<Option<Value>> {
        if let Some(stat) = Stat::of(id, "damage") {
            return Ok(Some(self.hit.stat(stat)));
        }
        if let Some(stat) = Stat::of(id, "hits") {
            return self.hits_stat(stat);
        }
        if let Some(stat) = Stat::of(id, "slain") {
            return Ok(self.kill()?.and_then(|kill| kill.slain(stat)));
        }
        if let Some(stat) = Stat::of(id, "survive") {
            return self.reply()?.map_or(Ok(None), |reply| reply.hits_stat(stat));
        }
        let of_duel =
            |figure: fn(&Duel) -> Option<&Value>| Ok::<_, Error>(self.duel(false)?.and_then(figure).cloned());
        Ok(match (id, &self.terms.aps) {
            ("unrounded", _) => self.bound.unrounded(&self.hit, &self.attack.rules),
            ("zero", _) => Some(self.hit.zero()),
            ("damage.fight", _) => self.damage_over_fight()?,
            ("taken.mean", _) => self.reply()?.map(|reply| reply.hit.stat(Stat::Mean)),
            ("kill", _) => match self.attack.inputs.number(keys::WITHIN) {
                Some(within) => {
                    self.count()?.map(|count| chance_within(count, within.to_f64())).transpose()?
                }
                None => None,
            },
            ("kill.ever", _) => self.ever()?,
            ("win", _) if self.is_unwinnable()? => Some(0.into()),
            ("win.time" | "win.left", _) if self.is_unwinnable()? => None,
            ("win", _) => of_duel(|duel| Some(&duel.win))?,
            ("lose", _) => of_duel(|duel| Some(&duel.lose))?,
            ("draw", _) => of_duel(|duel| Some(&duel.draw))?,
            ("win.time", _) => of_duel(|duel| duel.time.as_ref())?,
            ("win.left", _) => of_duel(|duel| duel.left.as_ref())?,
            ("dps", Some(aps)) => {
                let over_fight = if self.is_stateless() { None } else { self.damage_over_fight()? };
                let damage = over_fight.unwrap_or_else(|| self.hit.stat(Stat::Mean));
                Some(damage.combine(&aps.into(), |a, b| a * b, |a, b| a * b))
            }
            ("time.mean", Some(aps)) => {
                self.figure("hits.mean")?.map(|hits| hits.combine(&aps.into(), |a, b| a / b, |a, b| a / b))
            }
            _ if id.starts_with("line.") => self.line_figure(id)?,
            _ => None,
        })
    }
}
