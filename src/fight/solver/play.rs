//! One fight, rolled hit by hit.

use super::{
    bout::{Bout, Role, Scope},
    clock::Clock,
    crowd::Crowd,
    state::Event,
    walk::on_hit,
};
use crate::{
    error::Result,
    fight::{Fight, Side},
    number::Value,
    odds, work,
};

const MAX_TURNS: usize = 200;
/// Regeneration at full health is no turn, so there may be many more events.
const MAX_EVENTS: u64 = 100_000;

pub struct Play {
    /// Whether each side's health is followed.
    pub tracks: [bool; 2],
    /// The names of the memory that matters.
    pub memory: Vec<String>,
    pub turns: Vec<Turn>,
    /// Whether the fight goes on past the last turn.
    pub is_cut: bool,
}

/// An event, and how things stand after it.
pub struct Turn {
    pub event: Event,
    /// The side's own count of its hits.
    pub number: u64,
    pub time: f64,
    pub damage: Value,
    pub health: [Value; 2],
    pub memory: Vec<Value>,
    /// Whether each side fell.
    pub fell: [bool; 2],
}

fn whole_bout(fight: &Fight) -> Result<Bout> {
    Bout::new(fight, if fight.is_duel() { Scope::Duel } else { Scope::Kill })
}

/// Each slot that is memory, with its name.
fn named(bout: &Bout) -> Vec<(usize, String)> {
    let name = |(at, role): (usize, &Role)| match role {
        Role::Memory { name, .. } => Some((at, name.clone())),
        _ => None,
    };
    bout.slots.iter().map(|slot| &slot.role).enumerate().filter_map(name).collect()
}

/// The names of the memory that can change how the fight goes.
pub fn live_memory(fight: &Fight) -> Result<Vec<String>> {
    work::engine_only()?;
    Ok(named(&whole_bout(fight)?).into_iter().map(|(_, name)| name).collect())
}

pub fn play(fight: &Fight, seed: u64) -> Result<Play> {
    work::engine_only()?;
    let mut bout = whole_bout(fight)?;
    let mut clock = match bout.scope {
        Scope::Duel => Clock::in_seconds(&fight.terms),
        _ => Clock::in_hits(&fight.terms, bout.events().rev()),
    };
    let (slots, memory): (Vec<usize>, _) = named(&bout).into_iter().unzip();
    let mut play = Play { tracks: bout.tracks, memory, turns: Vec::new(), is_cut: false };
    let start = Crowd::new(&bout).sampled(1, 1.0, !seed);
    let (mut going, mut uniforms) = (start.states().next().map(|(state, _)| state), odds::uniforms(seed));
    while let Some((state, event)) = going.take().filter(|state| state.ending.is_none()).zip(clock.tick()) {
        if play.turns.len() == MAX_TURNS || clock.ticks > MAX_EVENTS {
            play.is_cut = true;
            break;
        }
        let (damage, next) =
            bout.roll(event, &state, &mut uniforms).map_err(|halt| on_hit(halt, event, &clock))?;
        let mut fell =
            Side::BOTH.map(|side| bout.scope.can_fall(side) && next.health[side as usize].is_zero());
        let mut health = next.health.each_ref().map(|health| health.to_value());
        if bout.slain(&next.memory) > bout.slain(&state.memory) {
            (fell[Side::Mob as usize], health[Side::Mob as usize]) = (true, 0.into());
        }
        if event != Event::Regen || next != state {
            let memory = slots.iter().map(|&at| next.memory[at].to_value()).collect();
            let (number, time, damage) = (clock.fired(event), clock.now, damage.to_value());
            play.turns.push(Turn { event, number, time, damage, health, memory, fell });
        }
        going = Some(next);
    }
    Ok(play)
}
