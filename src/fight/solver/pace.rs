//! Watches a long walk, and finds another way to its end if stepping won't get there.
//!
//! It looks each time that the number of events has doubled, and goes by the work announced and never by
//! the clock. A fight that drags on is tried by elimination. Failing that, once it ends at a steady rate,
//! the rest is a geometric series. If neither comes in time, the rest is rolled.

use super::{
    chain,
    crowd::Crowd,
    state::Set,
    totals::{Rest, Totals, geometric_sd},
    walk::{MAX_TICKS, NEGLIGIBLE, Walk},
};
use crate::{fight::Side, formula::compiled::Halt, work::Budget};
use num_integer::Integer;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Rough nanoseconds: for a whole walk, for one that shows no sign of ending, and for an elimination.
const BUDGET: f64 = 2e10;
const PATIENCE: f64 = 6e8;
const ELIMINATION_BUDGET: f64 = 4e9;
/// A fight of at most so many states and hits is followed to its end, for up to this many rough nanoseconds.
/// The states are counted with every pair of healths, of which a duel reaches about half.
const EXACT_STATES: f64 = 1e7;
const EXACT_HITS: f64 = 1e4;
const EXACT_BUDGET: f64 = 4e11;
/// The hits to come are only a guess, and the last unlikely fights have to be followed too.
const GUESS_MARGIN: f64 = 1.25;
/// The first look comes after this many events, or a multiple that the fight's own period divides.
const FIRST_LOOK: u64 = 60;
const MAX_PERIOD: u64 = 20_000;
/// Memory that is still growing after this many events, with no end any nearer, is taken to grow for ever.
const MAX_IDLE_TICKS: f64 = 30_000.0;
/// Endings rarer than this come only from the floor under every state's chance.
const NO_FLOW: f64 = 1e-170;

/// The walk at one look.
#[derive(Clone, Copy)]
struct Mark {
    ticks: f64,
    time: f64,
    spent: f64,
    going: f64,
    totals: Totals,
    /// The chances of a win, a loss and a draw since the last look.
    flows: [f64; 3],
    remaining: [f64; 2],
    lowest: [f64; 2],
    /// Stands for the set of memories.
    memories: u64,
}

pub struct Pace {
    marks: Vec<Mark>,
    next_look: u64,
    /// Whether every look finds the clock and the hit numbers at the same place in their cycles.
    is_in_phase: bool,
    flows: [f64; 3],
    /// The events that the walk was last expected to take in all.
    expected_ticks: f64,
    /// The work after which the rest, if it is rolled, is given up too.
    deadline: f64,
}

impl Pace {
    pub fn new(walk: &Walk) -> Self {
        let cycles =
            walk.parties.iter().try_fold(1, |cycles: u64, party| Some(party.bout.cycle?.lcm(&cycles)));
        let period =
            walk.clock.period(MAX_PERIOD).zip(cycles).map(|(period, cycles)| period.saturating_mul(cycles));
        let period = period.filter(|&period| period <= MAX_PERIOD);
        let next_look = period.map_or(FIRST_LOOK, |period| FIRST_LOOK.next_multiple_of(period));
        let mut pace = Self {
            marks: Vec::new(),
            next_look,
            is_in_phase: period.is_some(),
            flows: [0.0; 3],
            expected_ticks: 0.0,
            deadline: BUDGET,
        };
        pace.mark(walk);
        pace
    }

    fn mark(&mut self, walk: &Walk) {
        let (mut memories, hasher) = (Set::default(), BuildHasherDefault::<DefaultHasher>::default());
        for party in &walk.parties {
            party.crowd.for_each_group(|memory, _, _| memories.extend([hasher.hash_one(memory)]));
        }
        let lowest = |side| {
            let mut lowest = f64::INFINITY;
            walk.party(side).crowd.for_each_health(side, |health, _| lowest = lowest.min(health));
            lowest
        };
        self.marks.push(Mark {
            ticks: walk.clock.ticks as f64,
            time: walk.clock.now,
            spent: walk.spent() as f64,
            going: walk.going(),
            totals: walk.totals,
            flows: std::mem::take(&mut self.flows),
            remaining: Side::BOTH.map(|side| walk.remaining(side)),
            lowest: Side::BOTH.map(lowest),
            memories: memories.iter().fold(0, |sum, hash| sum.wrapping_add(*hash)),
        });
    }

    /// To be called after each event, with the chances that it ended in a win, a loss and a draw.
    /// Gives the rest of the fight, if it has found that.
    pub fn review(&mut self, walk: &mut Walk, flows: [f64; 3]) -> Result<Option<Rest>, Halt> {
        (0..3).for_each(|ending| self.flows[ending] += flows[ending]);
        if walk.samples.is_some() {
            return if walk.clock.ticks > MAX_TICKS || walk.spent() as f64 > self.deadline {
                Err(Halt::TooLarge)
            } else {
                Ok(None)
            };
        }
        self.deadline = walk.spent() as f64 + BUDGET;
        let is_spent = walk.spent() as f64 > self.budget(walk) || walk.clock.ticks >= MAX_TICKS / 2;
        if walk.clock.ticks < self.next_look && !is_spent {
            return Ok(None);
        }
        self.next_look *= 2;
        self.is_in_phase &= !is_spent;
        self.mark(walk);
        let [.., before, now] = self.marks[..] else { return Ok(None) };
        let ahead = ticks_ahead(&before, &now).min(walk.clock.ticks_left());
        let cost = ahead * (now.spent - before.spent) / (now.ticks - before.ticks);
        self.expected_ticks = now.ticks + ahead;
        let is_too_long = now.spent + cost > self.budget(walk) || now.ticks + ahead > (MAX_TICKS / 2) as f64;
        walk.is_advancing = self.has_steady_drift();
        let gives_up =
            is_spent || (is_too_long && (walk.is_advancing || now.spent > PATIENCE || now.ticks > 2e5));
        if !gives_up && ahead < (10.0 * now.ticks).max(5_000.0) {
            return Ok(None);
        }
        if let ([party], f64::INFINITY) = (&mut walk.parties[..], walk.clock.ticks_left()) {
            let allowed = if gives_up { ELIMINATION_BUDGET } else { (4.0 * now.spent).min(cost).max(2e6) };
            if let Some(rest) = chain::eliminate(party, &walk.clock, Budget::new(allowed)) {
                return Ok(Some(rest));
            }
        }
        if now.ticks > MAX_IDLE_TICKS && ahead.is_infinite() && now.memories != before.memories {
            return Err(Halt::TooLarge);
        }
        let rest = self.standstill(gives_up).or_else(|| self.geometric_tail(walk.clock.ticks_left()));
        match rest.filter(|rest| rest.error == 0.0 || gives_up) {
            None if gives_up => walk.start_sampling().map(|()| None),
            rest => Ok(rest),
        }
    }

    fn budget(&self, walk: &Walk) -> f64 {
        let events: usize = walk.parties.iter().map(|party| party.bout.events().count()).sum();
        let is_short =
            self.expected_ticks.max(walk.clock.ticks as f64) <= EXACT_HITS * events as f64 * GUESS_MARGIN;
        let is_small = |crowd: &Crowd| match crowd {
            Crowd::Grid(grid) => grid.count_possible() <= EXACT_STATES,
            _ => false,
        };
        if is_short && walk.parties.iter().any(|party| is_small(&party.crowd)) {
            EXACT_BUDGET
        } else {
            BUDGET
        }
    }

    /// Whether some side has lost health at much the same rate over the last two spans.
    fn has_steady_drift(&self) -> bool {
        let [.., first, second, third] = &self.marks[..] else { return false };
        (0..2).any(|side| {
            (0.8..1.25).contains(&(drift(second, third, side) / drift(first, second, side)))
                && drift(second, third, side) > 0.0
        })
    }

    /// No fight has ended for two spans, and nothing is getting any closer to an end.
    fn standstill(&self, gives_up: bool) -> Option<Rest> {
        let [earlier @ .., before, now] = &self.marks[..] else { return None };
        let is_quiet =
            !earlier.is_empty() && before.flows.iter().chain(&now.flows).all(|&flow| flow < NO_FLOW);
        let holds = |side: usize| match self.is_in_phase {
            true => {
                now.lowest[side] == before.lowest[side]
                    && is_near(now.remaining[side], before.remaining[side])
            }
            false => {
                gives_up && earlier.iter().chain([before]).any(|mark| mark.lowest[side] <= now.lowest[side])
            }
        };
        let is_hopeless = now.flows[0] > 0.0 && now.totals.win < NO_FLOW;
        let rest = Rest { never: now.going, is_hopeless, ..Rest::default() };
        (is_quiet && now.memories == before.memories && holds(0) && holds(1)).then_some(rest)
    }

    /// The last span over and over, each time with fewer fights left. Its error is how far the rates of
    /// the last two spans are apart.
    fn geometric_tail(&self, ticks_left: f64) -> Option<Rest> {
        let [.., first, before, now] = &self.marks[..] else { return None };
        let ended = |mark: &Mark| mark.flows.iter().sum::<f64>();
        let rate = |from: &Mark, to: &Mark| -(-ended(to) / from.going).ln_1p() / (to.ticks - from.ticks);
        let (old, new) = (rate(first, before), rate(before, now));
        let shares = (0..3)
            .map(|ending| (now.flows[ending] / ended(now) - before.flows[ending] / ended(before)).abs());
        let error = shares.fold((new / old - 1.0).abs(), f64::max);
        if ended(now) < NO_FLOW || ended(before) < NO_FLOW || error > 0.05 {
            return None;
        }
        if new * ticks_left < NEGLIGIBLE {
            return Some(Rest { draw: now.going, ..Rest::default() });
        }
        // The spans still to come add up to this many of the last one.
        let (repeats, span) = (now.going / ended(now), now.time - before.time);
        let per_win = |sum: fn(&Totals) -> f64| {
            (sum(&now.totals) - sum(&before.totals)) / now.flows[0].max(f64::MIN_POSITIVE)
        };
        let time = (per_win(|totals| totals.time) - before.time).clamp(0.0, span) + span * repeats;
        ((-new * ticks_left).exp() < NEGLIGIBLE).then(|| Rest {
            win: now.flows[0] * repeats,
            lose: now.flows[1] * repeats,
            draw: now.flows[2] * repeats,
            time,
            time_sd: geometric_sd(time),
            left: per_win(|totals| totals.left).clamp(0.0, 1.0) * now.flows[0] * repeats,
            dealt: (now.totals.dealt - before.totals.dealt) * repeats,
            error: if self.is_in_phase && error < 1e-10 { 0.0 } else { (4.0 * error).max(4.0 / now.ticks) },
            ..Rest::default()
        })
    }
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-11 * a.abs()
}

/// The health that a side loses in an event.
fn drift(from: &Mark, to: &Mark, side: usize) -> f64 {
    (from.remaining[side] - to.remaining[side]) / (to.ticks - from.ticks)
}

/// A guess at the events to come: by how fast fights are ending, or by how fast health is falling.
fn ticks_ahead(before: &Mark, now: &Mark) -> f64 {
    let decay = (before.going / now.going).ln() / (now.ticks - before.ticks);
    let by_drift = (0..2).map(|side| (now.remaining[side], drift(before, now, side)));
    let guesses = by_drift.chain([((now.going / NEGLIGIBLE).ln().max(0.0), decay)]);
    guesses.filter(|(_, rate)| *rate > 0.0).map(|(way, rate)| way / rate).fold(f64::INFINITY, f64::min)
}
