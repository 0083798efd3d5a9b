//! The order of a fight's events. A side's nth hit lands at exactly n / aps seconds.

use super::state::Event;
use crate::{
    fight::{Side, Terms},
    number::Num,
};
use num_integer::Integer;

#[derive(Clone)]
pub struct Clock {
    /// In the order that they take at the same moment.
    timers: Vec<Timer>,
    limit: Option<Num>,
    /// Whether [`Self::now`] is in your hits, and not in seconds.
    counts_hits: bool,
    pub now: f64,
    /// The events so far.
    pub ticks: u64,
}

#[derive(Clone)]
struct Timer {
    event: Event,
    interval: Num,
    next: Num,
    fired: u64,
}

impl Clock {
    /// A duel's clock.
    pub fn in_seconds(terms: &Terms) -> Self {
        let first = if terms.mob_first { Side::Mob } else { Side::You };
        let regen = (!terms.regen.is_zero()).then_some(Event::Regen);
        let events = regen.into_iter().chain([first, first.other()].map(Event::Hit));
        Self { limit: terms.time_limit.clone(), counts_hits: false, ..Self::in_hits(terms, events) }
    }

    pub fn in_hits(terms: &Terms, events: impl Iterator<Item = Event>) -> Self {
        let timer = |event| {
            let rate = match event {
                Event::Hit(Side::You) => terms.aps.as_ref(),
                Event::Hit(Side::Mob) => terms.mob_aps.as_ref(),
                Event::Regen => None,
            };
            let interval = rate.map_or(Num::ONE, |rate| Num::ONE / rate);
            Timer { event, next: interval.clone(), interval, fired: 0 }
        };
        Self { timers: events.map(timer).collect(), limit: None, counts_hits: true, now: 0.0, ticks: 0 }
    }

    /// The next event, unless time runs out before it.
    pub fn tick(&mut self) -> Option<Event> {
        let timer = self.timers.iter_mut().min_by(|a, b| a.next.cmp(&b.next))?;
        if self.limit.as_ref().is_some_and(|limit| timer.next > *limit) {
            return None;
        }
        self.now = match (self.counts_hits, timer.event) {
            (false, _) => timer.next.to_f64(),
            (true, Event::Regen) => self.now,
            (true, Event::Hit(_)) => self.now + 1.0,
        };
        timer.next = &timer.next + &timer.interval;
        timer.fired += 1;
        self.ticks += 1;
        Some(timer.event)
    }

    /// How often an event has come so far.
    pub fn fired(&self, event: Event) -> u64 {
        self.timers.iter().find(|timer| timer.event == event).map_or(0, |timer| timer.fired)
    }

    /// The events left before the time limit, which may be infinitely many.
    pub fn ticks_left(&self) -> f64 {
        let until =
            |limit: &Num| self.timers.iter().map(|timer| (limit / &timer.interval).floor().to_f64()).sum();
        self.limit.as_ref().map_or(f64::INFINITY, until) - self.ticks as f64
    }

    /// After how many events their order repeats, if that is at most `most`.
    pub fn period(&self, most: u64) -> Option<u64> {
        // The period holds a whole number of the first timer's intervals, and of every other's.
        let ratios: Vec<Num> =
            self.timers.iter().map(|timer| &self.timers[0].interval / &timer.interval).collect();
        let mut firsts = 1_i64;
        for ratio in &ratios {
            firsts = firsts.lcm(&ratio.denom().to_i64().filter(|&denom| denom as u64 <= most)?);
        }
        let ticks: f64 = ratios.iter().map(|ratio| (ratio * Num::from(firsts)).to_f64()).sum();
        (ticks <= most as f64).then_some(ticks as u64)
    }
}
