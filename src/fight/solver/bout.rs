//! A compiled fight: the states that it starts in, and where each event leads from a state.

use super::{
    state::{Ending, Event, State, Values},
    strike::{Blow, Kernel, Strike},
};
use crate::{
    fight::{Health, Side},
    formula::compiled::{Halt, RollTable, Scalar, Uniforms},
    t,
    text::Text,
    work,
};
use std::rc::Rc;

const NANOSECONDS_AN_ARRIVAL: u64 = 40;

/// Which part of a fight is being asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Your hits alone, until the last target falls.
    Kill,
    /// The target's hits and your regeneration alone, until you fall.
    Endure,
    Duel,
}

impl Scope {
    pub fn can_fall(self, side: Side) -> bool {
        self != if side == Side::You { Self::Kill } else { Self::Endure }
    }
}

/// One value of a state's memory.
pub struct Slot {
    pub role: Role,
    pub start: Scalar,
}

#[derive(PartialEq)]
pub enum Role {
    /// A target's starts afresh for each target.
    Memory {
        name: String,
        is_targets: bool,
    },
    /// Full health, where that is rolled.
    Full(Side),
    Number(Side),
    /// The targets that have fallen.
    Slain,
}

pub struct Bout {
    pub scope: Scope,
    pub(super) strikes: Vec<(Event, Strike)>,
    pub slots: Vec<Slot>,
    pub fulls: [Health; 2],
    /// The same, as the solver's numbers.
    pub(super) full_rolls: [Rc<RollTable>; 2],
    pub count: u32,
    /// Whether each side's health matters. One that doesn't stays full.
    pub tracks: [bool; 2],
    /// After how many hits the hit numbers repeat, if they do.
    pub cycle: Option<u64>,
    /// Where your hit only compares the target's health with numbers, the lowest of them.
    pub lowest_mark: Option<f64>,
}

impl Bout {
    pub fn events(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.strikes.iter().map(|(event, _)| *event)
    }

    fn position(&self, event: Event) -> usize {
        self.events().position(|own| own == event).expect("a bout gets only its own events")
    }

    pub fn strike(&self, event: Event) -> &Strike {
        &self.strikes[self.position(event)].1
    }

    /// The most outcomes that any hit has had so far, among those that the lines after it treat alike.
    pub fn widest_hit(&self) -> u64 {
        self.strikes.iter().map(|(_, strike)| strike.widest).max().unwrap_or(1)
    }

    pub fn starts(&self) -> Vec<(State, f64)> {
        let memory: Values = self.slots.iter().map(|slot| slot.start.clone()).collect();
        let health = self.fulls.each_ref().map(|full| full.highest().into());
        let mut states = vec![(State { health, memory, ending: None }, 1.0)];
        for side in Side::BOTH {
            let is_full = |slot: &Slot| slot.role == Role::Full(side);
            if self.tracks[side as usize] || self.slots.iter().any(is_full) {
                let with_full = |(state, chance): (State, f64)| {
                    arrivals(&self.slots, &self.full_rolls[side as usize].outcomes, side, state)
                        .map(move |(state, own)| (state, own * chance))
                };
                states = states.into_iter().flat_map(with_full).collect();
            }
        }
        states
    }

    /// How many targets have fallen, in a fight that is going on.
    pub fn slain(&self, memory: &[Scalar]) -> usize {
        let slot = self.slots.iter().position(|slot| slot.role == Role::Slain);
        slot.and_then(|at| memory[at].to_i64()).map_or(0, |slain| slain as usize)
    }

    pub fn kernel(&mut self, event: Event, state: &State) -> Result<Rc<Kernel>, Halt> {
        let at = self.position(event);
        let kernel = self.strikes[at].1.kernel(defender_first(event, state), state);
        kernel.map_err(|halt| self.explain(halt, event, state))
    }

    /// Whether the hit or, with a carry, the lines after it change in a straight line between two states.
    pub fn is_linear_between(&mut self, event: Event, ends: &[State; 2], carry: Option<&[Scalar]>) -> bool {
        let at = self.position(event);
        self.strikes[at]
            .1
            .is_linear_between(ends.each_ref().map(|end| (defender_first(event, end), end)), carry)
    }

    /// Runs the lines after a hit, on the state that the hit left, and settles who has fallen. With `uniforms`
    /// it visits one state.
    pub fn settle(
        &mut self,
        event: Event,
        struck: &State,
        carry: &[Scalar],
        mut uniforms: Uniforms,
        mut visit: impl FnMut(State, f64) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let at = self.position(event);
        let Self { strikes, slots, full_rolls: [_, next_full], scope, count, .. } = self;
        let uniform = uniforms.as_mut().and_then(|uniforms| uniforms.next());
        let settled =
            strikes[at].1.after(defender_first(event, struck), struck, carry, uniforms, |values, chance| {
                let health = event.defender().pair(values[0].clone(), values[1].clone());
                let memory =
                    if *struck.memory == values[2..] { struck.memory.clone() } else { values[2..].into() };
                let [you_fall, mob_falls] =
                    Side::BOTH.map(|side| scope.can_fall(side) && health[side as usize].is_zero());
                let next_memory = mob_falls.then(|| for_next_target(slots, &memory, *count)).flatten();
                let ending = match (you_fall, mob_falls && next_memory.is_none()) {
                    (true, true) => Some(Ending::Draw),
                    (true, false) => Some(Ending::Lose),
                    (false, true) => Some(Ending::Win),
                    (false, false) => None,
                };
                let Some(memory) = next_memory.filter(|_| !you_fall) else {
                    return visit(State { health, memory, ending }, chance);
                };
                let rolled = uniform.map(|uniform| [(next_full.pick(uniform).clone(), 1.0)]);
                let fulls = rolled.as_ref().map_or(&next_full.outcomes[..], |rolled| rolled);
                work::spend(fulls.len() as u64 * NANOSECONDS_AN_ARRIVAL)?;
                arrivals(slots, fulls, Side::Mob, State { health, memory, ending })
                    .try_for_each(|(state, own)| visit(state, own * chance))
            });
        settled.map_err(|halt| self.explain(halt, event, struck))
    }

    /// Visits each state that an event can lead to, with its chance. Gives the mean damage.
    pub fn successors(
        &mut self,
        event: Event,
        state: &State,
        mut visit: impl FnMut(State, f64) -> Result<(), Halt>,
    ) -> Result<f64, Halt> {
        let kernel = self.kernel(event, state)?;
        for blow @ Blow { carry, .. } in &kernel.blows {
            for (damage, chance) in blow.damages() {
                self.settle(event, &hurt(state, event, &damage), carry, None, |next, own| {
                    visit(next, own * chance)
                })?;
            }
        }
        Ok(kernel.mean)
    }

    /// One event, rolled: its damage, and where it leads.
    pub fn roll(
        &mut self,
        event: Event,
        state: &State,
        uniforms: &mut (dyn Iterator<Item = f64> + 'static),
    ) -> Result<(Scalar, State), Halt> {
        let at = self.position(event);
        let rolled = self.strikes[at].1.roll(defender_first(event, state), state, uniforms);
        let (damage, carry) = rolled.map_err(|halt| self.explain(halt, event, state))?;
        let mut next = state.clone();
        self.settle(event, &hurt(state, event, &damage), &carry, Some(uniforms), |state, _| {
            next = state;
            Ok(())
        })?;
        Ok((damage, next))
    }

    /// A state in words: the healths and the memory that matter.
    pub fn describe(&self, state: &State) -> Text {
        let [yours, mobs] = state.health.each_ref().map(Scalar::to_value);
        let healths = [
            t!("your health is {0}", "내 체력 {0}", yours),
            t!("the target's health is {0}", "대상 체력 {0}", mobs),
        ];
        let healths =
            healths.into_iter().zip(self.tracks).filter_map(|(health, tracks)| tracks.then_some(health));
        let memory = self.slots.iter().zip(&*state.memory).filter_map(|(slot, value)| match &slot.role {
            Role::Memory { name, .. } => Some(t!("{0} is {1}", "{0} {1}", name, value.to_value())),
            Role::Slain => Some(t!("{0} have fallen", "처치한 대상 {0}", value.to_value())),
            Role::Full(_) | Role::Number(_) => None,
        });
        Text::join(healths.chain(memory).collect(), ", ")
    }

    #[cold]
    fn explain(&self, halt: Halt, event: Event, state: &State) -> Halt {
        let Halt::Fault(error) = halt else { return halt };
        let message =
            t!("{0} At that point {1}.", "{0} 그때의 상태: {1}.", error.message, self.describe(state));
        error.with_message(message).blame(&self.strike(event).key).into()
    }
}

/// The state just after a hit lands.
pub fn hurt(state: &State, event: Event, damage: &Scalar) -> State {
    let mut struck = state.clone();
    let health = &mut struck.health[event.defender() as usize];
    *health = (&*health - damage).at_least(&Scalar::ZERO);
    struck
}

fn defender_first(event: Event, state: &State) -> [&Scalar; 2] {
    event.defender().pair(&state.health[0], &state.health[1])
}

/// `None` if the target that fell was the last.
fn for_next_target(slots: &[Slot], memory: &[Scalar], count: u32) -> Option<Values> {
    let slain = &memory[slots.iter().position(|slot| slot.role == Role::Slain)?] + &Scalar::ONE;
    let next = |(slot, value): (&Slot, &Scalar)| match slot.role {
        Role::Slain => slain.clone(),
        Role::Memory { is_targets: true, .. } => slot.start.clone(),
        _ => value.clone(),
    };
    (slain != i64::from(count).into()).then(|| slots.iter().zip(memory).map(next).collect())
}

/// A state with one side at each of some full healths.
fn arrivals(
    slots: &[Slot],
    fulls: &[(Scalar, f64)],
    side: Side,
    state: State,
) -> impl Iterator<Item = (State, f64)> {
    let slot = slots.iter().position(|slot| slot.role == Role::Full(side));
    fulls.iter().map(move |(full, chance)| {
        let mut state = state.clone();
        state.health[side as usize] = full.clone();
        if let Some(at) = slot {
            Rc::make_mut(&mut state.memory)[at] = full.clone();
        }
        (state, *chance)
    })
}
