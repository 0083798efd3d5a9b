//! Follows a fight forward, one event at a time.
//!
//! A duel whose sides don't affect each other is two parties on one clock: your hits on the target, and
//! its hits on you. A fight then goes on while both do, and the chances multiply.

use super::{
    bout::{Bout, Scope},
    clock::Clock,
    party::Party,
    state::{Ended, Ending, Event, State},
    timeline::{Band, Histogram},
    totals::Totals,
};
use crate::{
    error::Error,
    fight::{Side, keys},
    formula::compiled::Halt,
    odds, t, work,
};

/// With less than this still going on, a walk is over. The deviation of the hits to kill needs it so small.
pub const NEGLIGIBLE: f64 = 1e-13;
/// The same for a duel, as a share of the chance to win.
pub const NEGLIGIBLE_IN_DUEL: f64 = 1e-11;
/// The unlikeliest states are dropped. Event n may drop 1 / (n + this) of what is negligible beside the chance
/// of having won, which adds up to at most 12 times that. Even the wins of a fight that is nearly always lost
/// then keep their digits.
const FIRST_DROP: f64 = 20.0;
/// Rough nanoseconds after which states are dropped whatever that chance is.
const HASTE: u64 = 400_000_000;
/// Rough nanoseconds after which a walk tells how far it has got, going by the health lost.
const WORTH_PROGRESS: u64 = 100_000_000;
pub const MAX_TICKS: u64 = 3_000_000;
/// An estimate rolls about this many events at most.
const SAMPLED_TICKS: u64 = 6_000_000;
/// Rough nanoseconds for those fights, going by this many trial ones.
const SAMPLING_BUDGET: u64 = 2_000_000_000;
const TRIALS: u64 = 3;
/// The fewest and the most fights that it rolls.
const SAMPLES: (u64, u64) = (12, 100_000);

pub struct Walk {
    pub parties: Vec<Party>,
    pub clock: Clock,
    pub totals: Totals,
    negligible: f64,
    /// Whether no state may be dropped, however unlikely, and whether one may have been.
    pub keeps_all: bool,
    pub has_dropped: bool,
    /// The most chance that may have been dropped.
    pub dropped: f64,
    /// Whether to drop states as if the fight were sure to be won. The caller checks that against [`Self::dropped`].
    pub expects_win: bool,
    /// Whether the fight is making its way to an end, so that the unlikeliest states can't decide it.
    pub is_advancing: bool,
    /// How many fights stand for the rest, once it is an estimate.
    pub samples: Option<usize>,
    /// The healths that fights have ended with, if bands are wanted.
    pub ended: Option<[Histogram; 2]>,
    started: u64,
    /// The health that each side had to lose.
    at_start: [f64; 2],
    percent_done: usize,
}

impl Walk {
    pub fn new(bouts: Vec<Bout>, clock: Clock, negligible: f64) -> Self {
        let mut walk = Self {
            parties: bouts.into_iter().map(Party::new).collect(),
            clock,
            totals: Totals::default(),
            negligible,
            keeps_all: false,
            has_dropped: false,
            dropped: 0.0,
            expects_win: false,
            is_advancing: true,
            samples: None,
            ended: None,
            started: work::spent(),
            at_start: [0.0; 2],
            percent_done: 0,
        };
        walk.at_start = Side::BOTH.map(|side| walk.remaining(side));
        walk
    }

    /// Rough nanoseconds so far.
    pub fn spent(&self) -> u64 {
        work::spent() - self.started
    }

    /// Whether it has cost so much that it drops states however rare a win is.
    pub fn is_hasty(&self) -> bool {
        self.spent() > HASTE
    }

    pub fn going(&self) -> f64 {
        self.parties.iter().map(|party| party.going).product()
    }

    fn holder(&self, side: Side) -> usize {
        self.parties.iter().position(|party| party.bout.scope.can_fall(side)).unwrap_or(0)
    }

    /// The party that follows a side's health.
    pub fn party(&self, side: Side) -> &Party {
        &self.parties[self.holder(side)]
    }

    pub fn full(&self, side: Side) -> f64 {
        self.parties[0].bout.fulls[side as usize].highest().to_f64()
    }

    /// All the health that a side has yet to lose, on average, among the fights that are going on.
    pub fn remaining(&self, side: Side) -> f64 {
        self.party(side).remaining(side)
    }

    /// The share of [`Self::remaining`] that a side has lost since the start.
    pub fn lost(&self, side: Side) -> f64 {
        1.0 - self.remaining(side) / self.at_start[side as usize]
    }

    /// The next event, and the chances that it ends the fight in a win, a loss and a draw. `None` once time
    /// is up. [`Halt::TooLarge`] means that not even an estimate can follow the fight to its end.
    pub fn step(&mut self) -> Result<Option<(Event, [f64; 3])>, Halt> {
        let Some(event) = self.clock.tick() else { return Ok(None) };
        let at = self.holder(event.defender());
        let going_before = self.parties[at].going;
        let struck = loop {
            match work::part(self.percent_done, 100, || self.parties[at].strike(event)) {
                Err(Halt::TooLarge) if self.samples.is_none() => self.start_sampling()?,
                struck => break struck.map_err(|halt| on_hit(halt, event, &self.clock))?,
            }
        };
        work::spend(500)?;
        self.totals.dealt += struck.dealt;
        let flows = self.file(at, &struck.ended);
        let share = if self.keeps_all {
            0.0
        } else if self.expects_win {
            1.0
        } else if self.is_advancing && self.is_hasty() {
            self.going().max(self.totals.win)
        } else {
            self.totals.win
        };
        self.has_dropped |= share > 0.0 && going_before > 0.0;
        let (party, allowed) =
            (&mut self.parties[at], share * self.negligible / (self.clock.ticks as f64 + FIRST_DROP));
        party.crowd.tidy(allowed);
        self.dropped += allowed;
        if self.clock.fired(event).is_power_of_two() {
            party.crowd.review_form(&party.bout);
        }
        if self.clock.ticks.is_multiple_of(8) && self.spent() > WORTH_PROGRESS {
            let done = 100.0 * self.lost(Side::You).max(self.lost(Side::Mob));
            self.percent_done = (done as usize).clamp(self.percent_done, 99);
        }
        Ok(Some((event, flows)))
    }

    /// Adds the fights that a party has just ended to the totals. Gives the chance of each ending.
    fn file(&mut self, at: usize, ended: &[Ended]) -> [f64; 3] {
        let other = self.parties.get(1 - at);
        let (others_going, full) = (other.map_or(1.0, |other| other.going), self.full(Side::You));
        let mut flows = [0.0; 3];
        for &Ended { ending, ref health, chance } in ended {
            flows[ending as usize] += chance * others_going;
            if ending == Ending::Win {
                let left = other.map_or(health[Side::You as usize], |other| other.health(Side::You));
                self.totals.left += chance * others_going * left / full;
            }
        }
        let [won, lost, drawn] = flows;
        self.totals.win += won;
        self.totals.lose += lost;
        self.totals.draw += drawn;
        self.totals.time += won * self.clock.now;
        self.totals.time_squared += won * self.clock.now.powi(2);
        let total: f64 = ended.iter().map(|ended| ended.chance).sum();
        for (histogram, side) in self.ended.iter_mut().flatten().zip(Side::BOTH).filter(|_| total > 1e-9) {
            match other.filter(|other| other.bout.scope.can_fall(side)) {
                Some(other) => {
                    other.crowd.for_each_health(side, |health, chance| histogram.add(health, chance * total))
                }
                None => ended
                    .iter()
                    .for_each(|it| histogram.add(it.health[side as usize], it.chance * others_going)),
            }
        }
        flows
    }

    /// Each side's health now, over all fights.
    pub fn bands(&self) -> Option<[Band; 2]> {
        let ended = self.ended.as_ref()?;
        Some(Side::BOTH.map(|side| {
            let (mut histogram, at) = (ended[side as usize].clone(), self.holder(side));
            let others_going = self.parties.get(1 - at).map_or(1.0, |other| other.going);
            self.parties[at]
                .crowd
                .for_each_health(side, |health, chance| histogram.add(health, chance * others_going));
            histogram.band()
        }))
    }

    /// From here on, rolls as many fights as it can afford. The seeds are fixed, so a link keeps its figures.
    pub fn start_sampling(&mut self) -> Result<(), Halt> {
        let (mut longest, before) = (1, work::spent());
        for seed in 0..TRIALS {
            longest = longest.max(self.roll_to_the_end(seed)?);
        }
        // Fractions that outgrow machine words make an event far dearer.
        let affordable = SAMPLING_BUDGET * TRIALS / (work::spent() - before).max(1);
        let size = (SAMPLED_TICKS / longest).min(affordable).clamp(SAMPLES.0, SAMPLES.1) as usize;
        for (seed, party) in (100..).zip(&mut self.parties) {
            party.crowd = party.crowd.sampled(size, party.going, seed);
        }
        (self.samples, self.has_dropped) = (Some(size), true);
        Ok(())
    }

    /// How many more events one rolled fight takes.
    fn roll_to_the_end(&mut self, seed: u64) -> Result<u64, Halt> {
        let (mut clock, mut uniforms) = (self.clock.clone(), odds::uniforms(seed));
        let mut states: Vec<State> =
            (0..self.parties.len()).filter_map(|at| self.some_state(at, seed)).collect();
        for ticks in 0..SAMPLED_TICKS / SAMPLES.0 {
            let Some(event) = clock.tick().filter(|_| states.iter().all(|state| state.ending.is_none()))
            else {
                return Ok(ticks);
            };
            let at = self.holder(event.defender());
            let rolled = self.parties[at].bout.roll(event, &states[at], &mut uniforms);
            states[at] = rolled.map_err(|halt| on_hit(halt, event, &clock))?.1;
        }
        Err(Halt::TooLarge)
    }

    /// One of a party's states, drawn by their chances.
    pub fn some_state(&self, at: usize, seed: u64) -> Option<State> {
        let party = &self.parties[at];
        party.crowd.sampled(1, party.going, seed).states().next().map(|(state, _)| state)
    }

    /// What to tell the user of a halt.
    pub fn explain(&self, halt: Halt) -> Error {
        let (Halt::TooLarge, Some(state)) = (&halt, self.some_state(0, 0)) else { return halt.into() };
        let bout = &self.parties[0].bout;
        let message = t!(
            "This fight is too long to follow, and may never end. After {0:hit|hits} it is still going on, and {1}. Put a cap on whatever keeps growing, or lower the health.",
            "전투가 너무 길어 끝까지 계산할 수 없으며, 끝나지 않을 수도 있습니다. {0}타 뒤에도 진행 중입니다({1}). 계속 커지는 값에 상한을 두거나 체력을 낮춰 주세요.",
            self.clock.fired(Event::Hit(Side::You)),
            bout.describe(&state)
        );
        Error::limit(message).blame(if bout.scope == Scope::Kill { &keys::HP } else { &keys::TIME_LIMIT })
    }
}

/// Says on which hit an error came.
pub fn on_hit(halt: Halt, event: Event, clock: &Clock) -> Halt {
    let Halt::Fault(error) = halt else { return halt };
    let message = t!("On hit {0}: {1}", "{0}번째 타격: {1}", clock.fired(event), error.message);
    error.with_message(message).into()
}
