//! The hits until the last target falls, were it never to hit back.

use super::{
    bout::{Bout, Scope},
    chain,
    clock::Clock,
    extrapolate::extrapolate,
    handover::hand_over,
    longest::{self, Path},
    pace::Pace,
    state::Event,
    totals::Rest,
    walk::{MAX_TICKS, NEGLIGIBLE, Walk},
};
use crate::{
    error::Error,
    fight::{
        Fight, Side,
        counts::{Listed, MixedCount, Part, Tail},
        keys,
        kill::{Kill, Uncertainty},
    },
    formula::compiled::Halt,
    odds::Count,
    work::{self, Budget},
};
use std::cmp::Ordering;

const HIT: Event = Event::Hit(Side::You);
/// Rough nanoseconds: to look for a trap, to go on for the sake of the most hits alone, and to go on until
/// the tail is geometric.
const TRAP_BUDGET: f64 = 1e8;
const LONGEST_BUDGET: f64 = 3e6;
const TAIL_BUDGET: f64 = 1.5e9;

struct Counting {
    walk: Walk,
    /// For each hit, the chance that it is the last, and the mean health left after it.
    kills: Vec<f64>,
    left: Vec<f64>,
    /// After how many hits to count the targets slain, and the chance of each number.
    within: Option<f64>,
    slain: Option<Vec<f64>>,
    /// Whether nothing had been dropped by the first kill.
    knows_min: bool,
}

/// How a walk was finished.
#[derive(Default)]
struct Finish {
    tail: Vec<Part>,
    never: f64,
    is_hopeless: bool,
    /// Over the whole fight.
    dealt: f64,
    uncertainty: Uncertainty,
    /// Whether the walk and the tail hold every fight, however unlikely.
    is_whole: bool,
}

pub fn kill(fight: &Fight) -> Result<Kill, Error> {
    work::engine_only()?;
    let mut bout = Bout::new(fight, Scope::Kill)?;
    let start = bout.starts().pop().map(|(state, _)| state);
    let slowest = start.map_or(Path::Unknown, |start| longest::follow(&mut bout, start, Ordering::Less));
    let clock = Clock::in_hits(&fight.terms, bout.events().rev());
    let within =
        fight.attack.inputs.number(keys::WITHIN).filter(|_| bout.count > 1).map(|within| within.to_f64());
    let walk = Walk::new(vec![bout], clock, NEGLIGIBLE);
    let mut counting =
        Counting { walk, kills: Vec::new(), left: Vec::new(), within, slain: None, knows_min: true };
    counting.count_slain();
    let finish = match counting.run(&slowest) {
        Err(Halt::TooLarge) => counting.extrapolate().ok_or(Halt::TooLarge),
        finish => finish,
    };
    let finish = finish.map_err(|halt| counting.walk.explain(halt))?;
    Ok(counting.into_kill(finish, &slowest))
}

impl Counting {
    fn hits(&self) -> f64 {
        self.kills.len() as f64
    }

    /// Rough nanoseconds for so many more hits.
    fn cost_of(&self, hits: f64) -> f64 {
        hits * self.walk.spent() as f64 / self.hits().max(1.0)
    }

    fn step(&mut self) -> Result<(Event, [f64; 3]), Halt> {
        self.knows_min &= self.walk.totals.win > 0.0 || !self.walk.has_dropped;
        let (event, flows) = self.walk.step()?.expect("this clock has no time limit");
        if event == HIT {
            self.kills.push(flows[0]);
            self.left.push(self.walk.going() * self.walk.remaining(Side::Mob));
            self.count_slain();
        }
        Ok((event, flows))
    }

    fn count_slain(&mut self) {
        if self.within == Some(self.hits()) {
            self.slain = Some(self.slain_now());
        }
    }

    fn slain_now(&self) -> Vec<f64> {
        let party = self.walk.party(Side::Mob);
        let mut chances = vec![0.0; party.bout.count as usize];
        party.crowd.for_each_group(|memory, chance, _| chances[party.bout.slain(memory)] += chance);
        chances.push(self.walk.totals.win);
        chances
    }

    fn run(&mut self, slowest: &Path) -> Result<Finish, Halt> {
        if let Some(rest) = self.find_trap(slowest) {
            return self.follow_tail(rest);
        }
        let mut pace = Pace::new(&self.walk);
        let most = if let Path::Ends(most) = slowest { *most as f64 } else { 0.0 };
        loop {
            // The most hits are known only if the unluckiest fight is followed to its end.
            self.walk.keeps_all = most > 0.0 && self.walk.spent() < 100 * LONGEST_BUDGET as u64;
            let is_near_most = self.hits() < 2.0 * most
                && self.cost_of(most - self.hits()) < LONGEST_BUDGET.max(self.walk.spent() as f64);
            let (going, dealt) = (self.walk.going(), self.walk.totals.dealt);
            if going == 0.0 || (going < NEGLIGIBLE && !(self.walk.keeps_all && is_near_most)) {
                return Ok(Finish { dealt, is_whole: going == 0.0, ..Finish::default() });
            }
            let (ticks, hits) = (self.walk.clock.ticks, self.hits());
            if (ticks == 0 || ticks.is_power_of_two())
                && self.walk.samples.is_none()
                && let Some(handed) = hand_over(&mut self.walk.parties[0], hits)?
            {
                self.knows_min &= handed.is_whole || self.walk.totals.win > 0.0;
                let (tail, never, is_whole) = (handed.parts, handed.never, handed.is_whole);
                return Ok(Finish {
                    tail,
                    never,
                    dealt: dealt + handed.dealt,
                    is_whole,
                    ..Finish::default()
                });
            }
            let (_, flows) = self.step()?;
            if let Some(rest) = pace.review(&mut self.walk, flows)? {
                self.walk.keeps_all = false;
                return self.follow_tail(rest);
            }
        }
    }

    /// A fight that can get stuck for good has no mean, however unlikely that is. A walk would miss it.
    fn find_trap(&mut self, slowest: &Path) -> Option<Rest> {
        let (Path::Loops(state), Walk { parties, clock, .. }) = (slowest, &mut self.walk) else {
            return None;
        };
        let Path::Loops(_) = longest::follow(&mut parties[0].bout, state.clone(), Ordering::Greater) else {
            return None;
        };
        chain::eliminate(&mut parties[0], clock, Budget::new(TRAP_BUDGET))
    }

    /// The moments of the rest are known. Steps on until it is geometric or gone, for the sake of its chances.
    fn follow_tail(&mut self, mut rest: Rest) -> Result<Finish, Halt> {
        let (dealt, ever) = (self.walk.totals.dealt + rest.dealt, self.walk.totals.win + rest.win);
        let (budget, mut off_before) = (Budget::new(TAIL_BUDGET), f64::INFINITY);
        let mean_error = rest.error * rest.time;
        loop {
            let (hits, off) = (self.hits(), rest.off_geometric());
            let is_gone = rest.win <= 1e-11 * ever;
            // A fight with a cycle, such as every third hit, never gets quite geometric.
            let is_stuck = off > 0.9 * off_before
                && off < 0.01 * rest.time
                && self.cost_of(30.0 * rest.time) > budget.left();
            let is_done = is_gone || (off < (1e-9 * rest.time).max(1e-5) && self.walk.totals.win > 0.0);
            let owes_slain = self
                .within
                .is_some_and(|within| hits < within && self.cost_of(within - hits) < budget.left());
            let looks = (hits as u64).is_power_of_two() && hits >= 64.0;
            if ((is_done || (looks && is_stuck)) && !owes_slain)
                || self.walk.going() < NEGLIGIBLE * ever
                || budget.left() == 0.0
                || self.walk.clock.ticks >= MAX_TICKS
                || self.walk.samples.is_some()
            {
                self.knows_min &= self.walk.totals.win > 0.0 || rest.win == 0.0;
                let tail = Part {
                    chance: if is_gone { 0.0 } else { rest.win },
                    delay: hits,
                    rest: Box::new(Tail::new(rest.time, rest.time_sd)),
                };
                let hits = mean_error + if is_done { 0.0 } else { 2.0 * off };
                let uncertainty = if hits > 0.0 {
                    Uncertainty::Within { mean: mean_error, hits }
                } else {
                    Uncertainty::None
                };
                return Ok(Finish {
                    tail: vec![tail],
                    never: rest.never,
                    is_hopeless: rest.is_hopeless,
                    dealt,
                    uncertainty,
                    is_whole: false,
                });
            }
            if let (HIT, [won, ..]) = self.step()? {
                rest.pass_hit(won);
                off_before = if looks { off } else { off_before };
            }
        }
    }

    fn extrapolate(&mut self) -> Option<Finish> {
        let (state, remaining) = (self.walk.some_state(0, 0)?, self.walk.remaining(Side::Mob));
        let rest = extrapolate(&mut self.walk.parties[0].bout, state, remaining)?;
        let (going, tail) = (self.walk.going(), Box::new(Tail::new(rest.mean, rest.sd)));
        self.knows_min &= self.walk.totals.win > 0.0;
        Some(Finish {
            tail: vec![Part { chance: going, delay: self.hits(), rest: tail }],
            dealt: self.walk.totals.dealt + going * rest.mean * rest.damage_a_hit,
            uncertainty: Uncertainty::Within { mean: rest.error, hits: rest.error + rest.sd },
            ..Finish::default()
        })
    }

    fn into_kill(mut self, finish: Finish, slowest: &Path) -> Kill {
        if self.within.is_some() && self.slain.is_none() && self.walk.going() < NEGLIGIBLE {
            self.slain = Some(self.slain_now());
        }
        let Self { walk, kills, left, slain, knows_min, .. } = self;
        let mut parts = finish.tail;
        parts.extend(Listed::new(&kills).map(|head| Part {
            chance: walk.totals.win,
            delay: 0.0,
            rest: Box::new(head),
        }));
        let ever: f64 = parts.iter().map(|part| part.chance).sum();
        let is_endless = finish.never > 0.0 || matches!(slowest, Path::Loops(_));
        let count = MixedCount::new(parts);
        Kill {
            min: knows_min.then(|| count.min()),
            max: match finish.is_whole && !walk.has_dropped {
                _ if is_endless => Some(f64::INFINITY),
                is_known => is_known.then(|| count.max()),
            },
            count,
            ever: (finish.never > 0.0).then(|| ever / (ever + finish.never)),
            is_hopeless: finish.is_hopeless,
            uncertainty: walk
                .samples
                .filter(|_| finish.uncertainty == Uncertainty::None)
                .map_or(finish.uncertainty, Uncertainty::Sampled),
            dealt: Some(finish.dealt),
            left,
            slain,
        }
    }
}
