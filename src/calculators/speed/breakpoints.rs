//! The steps in which a skill speeds up as attack speed grows.
//!
//! Each hand is rounded to whole frames on its own. With a length of 40, a sword at 2.072 takes 19
//! frames and a mighty weapon at 1.924 takes 20, so the skill takes 19.5. The sword saves a frame
//! past 40/19, which is 1.6% faster, and the other past 40/20, 4% faster. So the sword's comes next.

use super::{
    frames::FrameRule,
    hands::{FASTEST, Hands, slowest},
};
use crate::number::Num;

/// The frames of each hand that times the skill.
#[derive(Clone)]
pub struct Step(pub Vec<Num>);

impl Step {
    pub fn frames(&self) -> Num {
        self.0.iter().fold(Num::ZERO, |sum, frames| sum + frames) / Num::from(self.0.len())
    }
}

/// What must be exceeded to reach a step.
pub struct Breakpoint {
    /// The character's attacks per second.
    pub aps: Num,
    /// The points of `ias` to add to meet it exactly. `None` if no amount does.
    pub ias: Option<Num>,
}

pub struct Breakpoints {
    pub hands: Hands,
    pub rule: FrameRule,
    /// How many hands time the skill, from the first.
    timed: usize,
}

impl Breakpoints {
    pub fn new(hands: Hands, rule: FrameRule, first_weapon_only: bool) -> Self {
        Self { timed: if first_weapon_only { 1 } else { hands.hands.len() }, hands, rule }
    }

    pub fn current(&self) -> Step {
        let hands = self.hands.hands[..self.timed].iter();
        Step(hands.map(|hand| self.rule.frames(&hand.aps_at(&self.hands.boost))).collect())
    }

    /// Whether attack speed moves the skill at all, which it doesn't where flat penalties leave nothing.
    fn responds(&self) -> bool {
        self.hands.hands[..self.timed].iter().any(|hand| hand.speed.is_positive())
    }

    /// The boost at which a hand reaches a speed. If no hand responds, the speed stands in for it.
    fn boost_for(&self, hand: usize, aps: Num) -> Option<Num> {
        let speed = &self.hands.hands[hand].speed;
        if self.responds() { speed.is_positive().then(|| aps / speed) } else { Some(aps) }
    }

    /// For each hand, the boost that it must exceed to take its frames in `step`.
    fn entries(&self, step: &Step) -> Vec<Option<Num>> {
        let entry = |(hand, frames)| self.boost_for(hand, self.rule.breakpoint(frames));
        step.0.iter().enumerate().map(entry).collect()
    }

    /// `step` with `change` added to the frames of each hand whose boost is `chosen`.
    fn shifted(step: &Step, boosts: &[Option<Num>], chosen: &Num, change: &Num) -> Step {
        let shift = |(frames, boost): (&Num, &Option<Num>)| {
            if boost.as_ref() == Some(chosen) { frames + change } else { frames.clone() }
        };
        Step(step.0.iter().zip(boosts).map(shift).collect())
    }

    /// The next step up, unless none is left under the game's limit.
    pub fn faster(&self, step: &Step) -> Option<Step> {
        let exit = |(hand, frames): (usize, &Num)| {
            let fewer = Some(frames - &self.rule.stride).filter(Num::is_positive)?;
            self.boost_for(hand, Some(self.rule.breakpoint(&fewer)).filter(|aps| *aps < FASTEST)?)
        };
        let exits: Vec<_> = step.0.iter().enumerate().map(exit).collect();
        let first = exits.iter().flatten().min()?;
        Some(Self::shifted(step, &exits, first, &-self.rule.stride.clone()))
    }

    /// The next step down, unless that is under the game's limit.
    pub fn slower(&self, step: &Step) -> Option<Step> {
        let entries = self.entries(step);
        let last = entries.iter().flatten().max()?;
        let slower = Self::shifted(step, &entries, last, &self.rule.stride);
        let most = self.rule.frames(&slowest());
        slower.0.iter().all(|frames| *frames <= most).then_some(slower)
    }

    pub fn breakpoint(&self, step: &Step) -> Breakpoint {
        let boost = self.entries(step).into_iter().flatten().max().unwrap_or_default();
        let aps = match &self.hands.hands[..] {
            _ if !self.responds() => boost.clone(),
            [only] => &only.speed * &boost,
            _ => self.hands.aps_at(&boost),
        };
        let can_be_met = self.responds() && self.slower(step).is_some();
        Breakpoint { aps, ias: can_be_met.then(|| (boost - &self.hands.boost) * Num::HUNDRED) }
    }

    /// The decimal places that an amount of `ias` needs in order to land on `step` and not beyond it.
    pub fn places_within(&self, step: &Step) -> u8 {
        const USUAL_PLACES: u8 = 2;
        const MAX_PLACES: u8 = 12;
        let end = self.faster(step).and_then(|faster| self.breakpoint(&faster).ias);
        let Some((start, end)) = self.breakpoint(step).ias.zip(end) else { return USUAL_PLACES };
        (USUAL_PLACES..MAX_PLACES)
            .find(|&places| start.just_above(places.into()) <= end)
            .unwrap_or(MAX_PLACES)
    }
}
