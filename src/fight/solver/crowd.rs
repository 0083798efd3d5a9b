//! All the ways that a fight may stand after some events, in whichever form is quickest.

use super::{
    bout::Bout,
    grid::Grid,
    state::{Ended, Event, Map, State, Struck},
};
use crate::{
    fight::Side,
    formula::compiled::{Halt, Scalar},
    odds,
    work::{self, Budget},
};

/// The most states in a list, and the most moves from them in one event.
const MAX_LISTED: usize = 300_000;
const MAX_MOVES: usize = 20_000_000;
/// Rough nanoseconds to file one state.
const NANOSECONDS_A_MOVE: u64 = 80;
/// Rough nanoseconds for one event, past which the fight is too large to follow.
const EVENT_BUDGET: f64 = 1e10;
/// No chance is left below this. It would soon be lost, and with it the fact that its state can happen.
pub const LEAST_CHANCE: f64 = 1e-200;

pub enum Crowd {
    Grid(Box<Grid>),
    /// For healths that lie far apart, or on no lattice.
    Listed {
        states: Vec<(State, f64)>,
        /// How many states there must be for a grid to be worth another try.
        retry_at: usize,
    },
    /// Fights that are rolled, each standing for the same chance.
    Sampled {
        states: Vec<(State, f64)>,
        uniforms: Box<dyn Iterator<Item = f64>>,
    },
}

impl Crowd {
    pub fn new(bout: &Bout) -> Self {
        Self::Listed { states: bout.starts(), retry_at: 0 }
    }

    /// `size` fights drawn from these, which add up to the chance `total`.
    pub fn sampled(&self, size: usize, total: f64, seed: u64) -> Self {
        let mut uniforms = Box::new(odds::uniforms(seed));
        let (each, mut states) = (total / size as f64, Vec::with_capacity(size));
        let mut until_next = each * uniforms.next().unwrap_or(0.5);
        for (state, chance) in self.states() {
            until_next -= chance;
            while until_next < 0.0 && states.len() < size {
                states.push((state.clone(), each));
                until_next += each;
            }
        }
        Self::Sampled { states, uniforms }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Grid(grid) => grid.states().next().is_none(),
            Self::Listed { states, .. } | Self::Sampled { states, .. } => states.is_empty(),
        }
    }

    pub fn states(&self) -> Box<dyn Iterator<Item = (State, f64)> + '_> {
        match self {
            Self::Grid(grid) => Box::new(grid.states()),
            Self::Listed { states, .. } | Self::Sampled { states, .. } => Box::new(states.iter().cloned()),
        }
    }

    /// After [`Halt::TooLarge`] it still holds the same states.
    pub fn strike(&mut self, bout: &mut Bout, event: Event) -> Result<Struck, Halt> {
        if let Self::Listed { states, retry_at } = self
            && states.len() >= *retry_at
        {
            *retry_at = states.len() * 2;
            if let Some(grid) = Grid::new(bout, states.iter().cloned()) {
                *self = Self::Grid(Box::new(grid));
            }
        }
        let budget = Budget::new(EVENT_BUDGET);
        if let Self::Grid(grid) = self {
            match grid.strike(bout, event, budget) {
                Err(Halt::TooLarge) if self.try_listing() => {}
                struck => return struck,
            }
        }
        match self {
            Self::Listed { states, .. } => step_each(states, bout, event, budget),
            Self::Sampled { states, uniforms } => roll_each(states, bout, event, uniforms),
            Self::Grid(_) => Err(Halt::TooLarge),
        }
    }

    /// Leaves a grid that has become mostly empty.
    pub fn review_form(&mut self, bout: &Bout) {
        if matches!(self, Self::Grid(grid) if !grid.is_worthwhile(bout)) {
            self.try_listing();
        }
    }

    fn try_listing(&mut self) -> bool {
        let fits = matches!(self, Self::Grid(grid) if grid.count_states() <= MAX_LISTED);
        if fits {
            let states: Vec<_> = self.states().collect();
            *self = Self::Listed { retry_at: states.len() * 2, states };
        }
        fits
    }

    /// Visits groups of states with one memory: their chance, and their sums of chance × health.
    pub fn for_each_group(&self, mut visit: impl FnMut(&[Scalar], f64, [f64; 2])) {
        match self {
            Self::Grid(grid) => grid.for_each_group(visit),
            Self::Listed { states, .. } | Self::Sampled { states, .. } => {
                for (State { health, memory, .. }, chance) in states {
                    visit(memory, *chance, health.each_ref().map(|health| health.to_f64() * chance));
                }
            }
        }
    }

    /// Visits one side's healths with their chances.
    pub fn for_each_health(&self, side: Side, mut visit: impl FnMut(f64, f64)) {
        match self {
            Self::Grid(grid) => grid.for_each_health(side, visit),
            Self::Listed { states, .. } | Self::Sampled { states, .. } => {
                states
                    .iter()
                    .for_each(|(state, chance)| visit(state.health[side as usize].to_f64(), *chance));
            }
        }
    }

    /// Drops states whose chances add up to at most `negligible`.
    pub fn tidy(&mut self, negligible: f64) {
        match self {
            Self::Grid(grid) => grid.tidy(negligible, LEAST_CHANCE),
            Self::Listed { states, .. } => {
                let each = negligible / states.len() as f64;
                states.retain_mut(|(_, chance)| {
                    *chance = chance.max(LEAST_CHANCE);
                    *chance > each
                });
            }
            Self::Sampled { .. } => {}
        }
    }
}

fn step_each(
    states: &mut Vec<(State, f64)>,
    bout: &mut Bout,
    event: Event,
    budget: Budget,
) -> Result<Struck, Halt> {
    let (mut next, mut struck, mut moves) = (Map::<State, f64>::default(), Struck::default(), 0);
    for (state, chance) in states.iter() {
        let damage = bout.successors(event, state, |state, own| {
            moves += 1;
            *next.entry(state).or_default() += chance * own;
            let fits = next.len() <= MAX_LISTED && moves <= MAX_MOVES;
            budget.spend(NANOSECONDS_A_MOVE as f64).filter(|()| fits).ok_or(Halt::TooLarge)
        })?;
        struck.dealt += chance * damage;
    }
    states.clear();
    states.extend(next.into_iter().filter(|(state, chance)| !has_ended(state, *chance, &mut struck)));
    Ok(struck)
}

fn roll_each(
    states: &mut Vec<(State, f64)>,
    bout: &mut Bout,
    event: Event,
    uniforms: &mut Box<dyn Iterator<Item = f64>>,
) -> Result<Struck, Halt> {
    let mut struck = Struck::default();
    work::spend(states.len() as u64 * NANOSECONDS_A_MOVE)?;
    for (state, chance) in states.iter_mut() {
        let (damage, next) = bout.roll(event, state, uniforms)?;
        struck.dealt += *chance * damage.to_f64();
        *state = next;
    }
    states.retain(|(state, chance)| !has_ended(state, *chance, &mut struck));
    Ok(struck)
}

/// Files a state among the ended, if it is one.
fn has_ended(state: &State, chance: f64, struck: &mut Struck) -> bool {
    let ended = state.ending.map(|ending| Ended {
        ending,
        health: state.health.each_ref().map(Scalar::to_f64),
        chance,
    });
    struck.ended.extend(ended);
    state.ending.is_some()
}
