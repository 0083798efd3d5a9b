//! One side's attack, compiled as two routines: the hit, and then the lines after it.
//!
//! The hit's outcomes are kept for each distinct thing that it reads. All that passes from it to the
//! lines after is the damage, by way of the defender's health, and a few carried values.

use super::state::{Map, State, Values};
use crate::{
    build::{Key, key},
    formula::{
        Rules,
        compiled::{Graph, Halt, Lowered, NodeId, RollTable, Routine, Scalar, Uniforms},
    },
    work,
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The most blows to remember, over all kernels.
const MAX_KEPT: usize = 300_000;
/// What a kernel and its key take up, in blows.
const BLOWS_A_KERNEL: usize = 5;
const MAX_BLOWS: usize = 500_000;

/// All that one hit can do in some state.
pub struct Kernel {
    pub blows: Vec<Blow>,
    pub mean: f64,
    /// How many damages its blows have in all.
    pub outcomes: u64,
}

/// With some chance, the amount plus a value of the spread.
pub struct Blow {
    pub amount: Scalar,
    pub spread: Option<Rc<RollTable>>,
    pub carry: Values,
    pub chance: f64,
}

impl Blow {
    /// Each damage, in rising order, with its chance.
    pub fn damages(&self) -> impl DoubleEndedIterator<Item = (Scalar, f64)> {
        const NO_SPREAD: &[(Scalar, f64)] = &[(Scalar::ZERO, 1.0)];
        let spread = self.spread.as_ref().map_or(NO_SPREAD, |spread| &spread.outcomes);
        spread.iter().map(|(more, chance)| (&self.amount + more, self.chance * chance))
    }
}

/// The variables of a graph that an attack sees.
pub struct Variables<'a> {
    /// The defender's health, before the hit and after it.
    pub hp: NodeId,
    pub left: NodeId,
    pub own: NodeId,
    pub slots: &'a [NodeId],
}

pub struct Strike {
    /// What an error is blamed on, unless it is in the lines after.
    pub key: Key<key::Text>,
    hit: Routine,
    after: Routine,
    spreads: Vec<Rc<RollTable>>,
    least: Scalar,
    kernels: FxHashMap<Vec<Scalar>, Rc<Kernel>>,
    kept: usize,
    /// The most outcomes for each carry, of any kernel so far.
    pub widest: u64,
    pub hit_reads_hp: bool,
    pub hit_reads_own: bool,
    /// Whether the lines after read or assign these.
    pub after_uses_hp: bool,
    pub after_uses_own: bool,
}

impl Strike {
    /// `next` has the nodes of both healths after the attack, the defender's first, and then the slots'.
    pub fn new(
        graph: &mut Graph,
        key: Key<key::Text>,
        (lowered, rules): (&Lowered, &Rules),
        variables: &Variables,
        next: &[NodeId],
    ) -> Self {
        let &Variables { hp, left, own, slots } = variables;
        let carry = graph.carried(next, lowered.damage, hp, &[left, own]);
        let split = graph.split(lowered.line, lowered.damage, &carry, rules);
        let outputs = [&[split.amount, split.spread], &carry[..]].concat();
        let hit = Routine::new(graph, &outputs, &[&[hp, own], slots].concat());
        let given = [&[left, own], slots, &carry].concat();
        let uses = graph.uses_above(next, &given);
        Self {
            key,
            hit_reads_hp: hit.reads(0),
            hit_reads_own: hit.reads(1),
            after_uses_hp: next[0] != left || uses[left] > 1,
            after_uses_own: next[1] != own || uses[own] > 1,
            hit,
            after: Routine::new(graph, next, &given),
            spreads: split.spreads,
            least: rules.least.as_ref().map_or(Scalar::ZERO, Scalar::from),
            kernels: FxHashMap::default(),
            kept: 0,
            widest: 1,
        }
    }

    /// `health` has the defender's first.
    pub fn kernel(&mut self, health: [&Scalar; 2], state: &State) -> Result<Rc<Kernel>, Halt> {
        self.hit.prepare(health.into_iter().chain(&*state.memory));
        if let Some(kernel) = self.kernels.get(self.hit.key()) {
            return Ok(kernel.clone());
        }
        let (key, kernel) = (self.hit.key().to_vec(), Rc::new(self.enumerate()?));
        let carries = kernel.blows.chunk_by(|a, b| a.carry == b.carry).count();
        self.widest = self.widest.max(kernel.outcomes / carries.max(1) as u64);
        self.kept += kernel.blows.len() + BLOWS_A_KERNEL;
        if self.kept > MAX_KEPT {
            self.kernels.clear();
            self.kept = 0;
        }
        self.kernels.insert(key, kernel.clone());
        Ok(kernel)
    }

    fn enumerate(&mut self) -> Result<Kernel, Halt> {
        let mut chances: Map<(Scalar, Option<usize>, Values), f64> = Map::default();
        let mut carry = Values::default();
        let Self { hit, spreads, least, .. } = self;
        hit.run(None, |outputs, chance| {
            let (amount, spread) = read_damage(outputs)?;
            if *carry != outputs[2..] {
                carry = outputs[2..].into();
            }
            let mut add = |amount, spread, chance| {
                *chances.entry((amount, spread, carry.clone())).or_default() += chance
            };
            match spread.map(|at| &spreads[at].outcomes) {
                // The least damage cuts into the spread, so its values go one by one.
                Some(all) if (amount + &all[0].0).compare(least).is_lt() => {
                    work::spend(all.len() as u64 * 50)?;
                    all.iter()
                        .for_each(|(more, own)| add((amount + more).at_least(least), None, chance * own));
                }
                Some(_) => add(amount.clone(), spread, chance),
                None => add(amount.clone().at_least(least), None, chance),
            }
            if chances.len() > MAX_BLOWS { Err(Halt::TooLarge) } else { Ok(()) }
        })?;
        let blow = |((amount, spread, carry), chance): ((_, Option<usize>, _), _)| Blow {
            amount,
            spread: spread.map(|at| spreads[at].clone()),
            carry,
            chance,
        };
        let blows: Vec<Blow> = chances.into_iter().map(blow).collect();
        let mean = |blow: &Blow| {
            blow.chance * (blow.amount.to_f64() + blow.spread.as_ref().map_or(0.0, |it| it.mean))
        };
        let outcomes = |blow: &Blow| blow.spread.as_ref().map_or(1, |it| it.outcomes.len() as u64);
        Ok(Kernel { outcomes: blows.iter().map(outcomes).sum(), mean: blows.iter().map(mean).sum(), blows })
    }

    /// [`Routine::is_linear_between`] for the hit or, with a carry, for the lines after it.
    pub fn is_linear_between(&mut self, ends: [([&Scalar; 2], &State); 2], carry: Option<&[Scalar]>) -> bool {
        let routine = if carry.is_some() { &mut self.after } else { &mut self.hit };
        let carry = carry.unwrap_or_default();
        routine.is_linear_between(
            ends.map(|(health, state)| health.into_iter().chain(&*state.memory).chain(carry)),
        )
    }

    /// One hit, rolled: its damage, and what it carries.
    pub fn roll(
        &mut self,
        health: [&Scalar; 2],
        state: &State,
        uniforms: &mut (dyn Iterator<Item = f64> + 'static),
    ) -> Result<(Scalar, Vec<Scalar>), Halt> {
        let (uniform, mut rolled) = (uniforms.next().unwrap_or(0.5), (Scalar::ZERO, Vec::new()));
        let Self { hit, spreads, least, .. } = self;
        hit.prepare(health.into_iter().chain(&*state.memory));
        hit.run(Some(uniforms), |outputs, _| {
            let (amount, spread) = read_damage(outputs)?;
            let damage = spread.map_or(amount.clone(), |at| amount + spreads[at].pick(uniform));
            rolled = (damage.at_least(least), outputs[2..].into());
            Ok(())
        })?;
        Ok(rolled)
    }

    /// Visits both healths and the slots after the lines have run, with the defender's health first.
    pub fn after(
        &mut self,
        health: [&Scalar; 2],
        state: &State,
        carry: &[Scalar],
        uniforms: Uniforms,
        mut visit: impl FnMut(&[Scalar], f64) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.after.prepare(health.into_iter().chain(&*state.memory).chain(carry));
        self.after.run(uniforms, |outputs, chance| {
            refuse_faults(outputs)?;
            visit(outputs, chance)
        })
    }
}

/// The amount, and the position of the spread.
fn read_damage(outputs: &[Scalar]) -> Result<(&Scalar, Option<usize>), Halt> {
    refuse_faults(&outputs[..2])?;
    Ok((&outputs[0], outputs[1].to_i64().and_then(|at| usize::try_from(at).ok())))
}

fn refuse_faults(values: &[Scalar]) -> Result<(), Halt> {
    values.iter().find_map(Scalar::fault).map_or(Ok(()), |error| Err(error.clone().into()))
}
