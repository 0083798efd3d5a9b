//! Follows single fights of the worst and the best luck, to learn whether a fight can go on without end.

use super::{
    bout::{Bout, hurt},
    state::{Event, State},
};
use crate::{
    fight::Side,
    work::{self, Budget},
};
use std::cmp::Ordering;

const HIT: Event = Event::Hit(Side::You);
const MAX_HITS: u64 = 2_000;
/// Rough nanoseconds for one fight.
const BUDGET: f64 = 5e8;

pub enum Path {
    /// It ends after this many hits.
    Ends(u64),
    /// It comes back to this state, and so can go round for ever.
    Loops(State),
    Unknown,
}

/// With `luck` less, each hit deals its least and the lines after it leave the most health.
/// With greater, it is the other way round.
pub fn follow(bout: &mut Bout, mut state: State, luck: Ordering) -> Path {
    // Brent's way to find a cycle: look for a state that is saved at each power of two.
    let (mut saved, budget) = (state.clone(), Budget::new(BUDGET));
    for hits in 1..=MAX_HITS {
        let Some(next) = step(bout, &state, luck).filter(|_| budget.left() > 0.0) else { break };
        if next.ending.is_some() {
            return Path::Ends(hits);
        }
        if next == saved {
            return Path::Loops(next);
        }
        if hits.is_power_of_two() {
            saved = next.clone();
        }
        state = next;
    }
    Path::Unknown
}

fn step(bout: &mut Bout, state: &State, luck: Ordering) -> Option<State> {
    let kernel = bout.kernel(HIT, state).ok().filter(|_| bout.events().count() == 1)?;
    work::spend(kernel.blows.len() as u64 * 20).ok()?;
    let ends = kernel.blows.iter().filter_map(|blow| {
        let (damage, _) = if luck.is_lt() { blow.damages().next() } else { blow.damages().next_back() }?;
        Some((damage, &blow.carry))
    });
    let (damage, carry) =
        ends.reduce(|best, other| if other.0.compare(&best.0) == luck { other } else { best })?;
    let mut best: Option<State> = None;
    let health = |state: &State| state.health[Side::Mob as usize].clone();
    let settled = bout.settle(HIT, &hurt(state, HIT, &damage), carry, None, |next, _| {
        if best.as_ref().is_none_or(|best| health(best).compare(&health(&next)) == luck) {
            best = Some(next);
        }
        Ok(())
    });
    settled.ok().and(best)
}
