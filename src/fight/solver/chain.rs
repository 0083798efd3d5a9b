//! The rest of a fight as a Markov chain: every state that it can still reach, and the moves between them.

use super::{
    bout::Bout,
    clock::Clock,
    gth::{Factors, Move, Transitions},
    party::Party,
    state::{Ending, Event, Set, State},
    totals::Rest,
};
use crate::{fight::Side, formula::compiled::Halt, work::Budget};

/// With more, the table of states would double once again, and pass 256 MB.
const MAX_STATES: usize = 450_000;
const MAX_TRANSITIONS: usize = 7_000_000;
const MAX_PHASES: u64 = 10_000;
const NANOSECONDS_A_MOVE: f64 = 70.0;
/// Past this many hits, a fight can't be won in practice.
const MAX_MEAN: f64 = 1e300;

/// What a state's next event ends, and what it takes.
#[derive(Clone, Copy, Default)]
struct Yield {
    win: f64,
    lose: f64,
    draw: f64,
    left: f64,
    dealt: f64,
    time: f64,
}

#[derive(Default)]
struct Chain {
    /// Each with its phase: its place in the clock's period.
    states: Set<(usize, State)>,
    /// The chances of the first states, which the fight is in now.
    starts: Vec<f64>,
    moves: Vec<Box<[Move]>>,
    yields: Vec<Yield>,
}

/// How the fights that are still going on will end, however long they take. `None` if the chain is too
/// large, or has an error in it, which is left for the walk to meet on its hit.
pub fn eliminate(party: &mut Party, clock: &Clock, budget: Budget) -> Option<Rest> {
    let mut ahead = clock.clone();
    let phase = |_| {
        let before = ahead.now;
        ahead.tick().map(|event| (event, ahead.now - before))
    };
    let phases: Vec<_> = (0..clock.period(MAX_PHASES)?).map(phase).collect::<Option<_>>()?;
    let mut chain = Chain::default();
    for (state, chance) in party.crowd.states().take(MAX_STATES + 1) {
        budget.spend(NANOSECONDS_A_MOVE)?;
        chain.states.insert((0, state));
        chain.starts.push(chance);
    }
    chain.explore(&mut party.bout, &phases, budget)?;
    chain.solve(&party.bout, budget)
}

impl Chain {
    fn explore(&mut self, bout: &mut Bout, phases: &[(Event, f64)], budget: Budget) -> Option<()> {
        let (full, mut moves, mut count) = (bout.fulls[Side::You as usize].highest().to_f64(), Vec::new(), 0);
        while let Some((phase, state)) = self.states.get_index(self.moves.len()).cloned() {
            let ((event, time), next_phase) = (phases[phase], (phase + 1) % phases.len());
            let mut own = Yield { time, ..Yield::default() };
            let dealt = bout.successors(event, &state, |next, chance| {
                match next.ending {
                    None => {
                        moves.push(Move { to: self.states.insert_full((next_phase, next)).0 as u32, chance })
                    }
                    Some(Ending::Lose) => own.lose += chance,
                    Some(Ending::Draw) => own.draw += chance,
                    Some(Ending::Win) => {
                        own.win += chance;
                        own.left += chance * next.health[Side::You as usize].to_f64() / full;
                    }
                }
                count += 1;
                let fits = self.states.len() <= MAX_STATES && count <= MAX_TRANSITIONS;
                budget.spend(NANOSECONDS_A_MOVE).filter(|()| fits).ok_or(Halt::TooLarge)
            });
            own.dealt = dealt.ok()?;
            budget.spend(3.0 * NANOSECONDS_A_MOVE)?;
            self.moves.push(moves.drain(..).collect());
            self.yields.push(own);
        }
        Some(())
    }

    /// The states in an order that keeps their moves short: the last target first, and by rising health.
    fn order(&self, bout: &Bout) -> Vec<usize> {
        let place = |(phase, state): &(usize, State)| {
            let [yours, mobs] = state.health.each_ref().map(|health| health.to_f64().to_bits());
            (std::cmp::Reverse(bout.slain(&state.memory)), mobs, yours, std::cmp::Reverse(*phase))
        };
        let mut order: Vec<usize> = (0..self.states.len()).collect();
        order.sort_by_cached_key(|&at| place(&self.states[at]));
        order
    }

    fn solve(self, bout: &Bout, budget: Budget) -> Option<Rest> {
        let order = self.order(bout);
        let Self { starts, mut moves, yields, states } = self;
        drop(states);
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &at)| places[at] = place);
        let yields: Vec<Yield> = order.iter().map(|&at| yields[at]).collect();
        let transitions = order.iter().zip(&yields).map(|(&at, own)| {
            let mut moves = std::mem::take(&mut moves[at]);
            moves.iter_mut().for_each(|own| own.to = places[own.to as usize] as u32);
            Transitions { moves, exit: own.win + own.lose + own.draw }
        });
        let factors = Factors::new(transitions, budget)?;
        let from_start =
            |sums: &[f64]| starts.iter().zip(&places).map(|(chance, &at)| chance * sums[at]).sum::<f64>();
        let total = |gain: fn(&Yield) -> f64| from_start(&factors.solve(|at| gain(&yields[at]), 0.0));
        let wins = factors.solve(|at| yields[at].win, 0.0);
        let times = factors.solve(|at| yields[at].time * wins[at], 0.0);
        let win = from_start(&wins);
        let time = if win > 0.0 { from_start(&times) / win } else { 0.0 };
        if time > MAX_MEAN || time.is_nan() {
            return Some(Rest { never: starts.iter().sum(), is_hopeless: true, ..Rest::default() });
        }
        // In units of the mean, whose square may be past what a float holds.
        let unit = time.max(1.0);
        let square = |at: usize| yields[at].time * (2.0 * times[at] - yields[at].time * wins[at]) / unit;
        let squares = from_start(&factors.solve(square, 0.0)) / unit / win.max(f64::MIN_POSITIVE);
        let never =
            factors.has_trap().then(|| from_start(&factors.solve(|_| 0.0, 1.0)).max(f64::MIN_POSITIVE));
        Some(Rest {
            win,
            lose: total(|own| own.lose),
            draw: total(|own| own.draw),
            never: never.unwrap_or(0.0),
            is_hopeless: factors.is_hopeless,
            time,
            time_sd: (squares - (time / unit).powi(2)).max(0.0).sqrt() * unit,
            left: total(|own| own.left),
            dealt: total(|own| own.dealt),
            error: 0.0,
        })
    }
}
