//! Compiles a fight's texts into a bout, with no more state than can change its result.
//!
//! Each thing that may change is a variable of one graph. Going back from the healths that can end the
//! fight finds the variables that matter, and only those become slots of the state. So `own.left` costs
//! nothing in the hits to kill unless the damage reads it.

use super::{
    bout::{Bout, Role, Scope, Slot},
    state::Event,
    strike::{Strike, Variables},
};
use crate::{
    build::{Key, key},
    error::Result,
    fight::{Fight, Health, Side, Supplied, attack::Binding, targets::column_of},
    formula::{
        Input, Rules,
        compiled::{Graph, Lowered, NodeId, RollTable, Scalar},
    },
    number::Num,
};
use num_integer::Integer;
use std::collections::HashMap;

/// An attack, before it is known which slots matter.
struct Draft {
    event: Event,
    key: Key<key::Text>,
    rules: Rules,
    lowered: Lowered,
    /// The defender's health once the hit has landed.
    left: NodeId,
    /// What each variable that it changes becomes.
    changes: HashMap<NodeId, NodeId>,
}

struct Compiler {
    graph: Graph,
    health: [NodeId; 2],
    /// Constant, unless it is rolled.
    full: [NodeId; 2],
    slots: Vec<(NodeId, Slot)>,
    drafts: Vec<Draft>,
}

impl Bout {
    pub fn new(fight: &Fight, scope: Scope) -> Result<Self> {
        let terms = &fight.terms;
        let fulls = [&terms.own, &terms.hp].map(|health| health.clone().unwrap_or(Num::ONE.into()));
        let mut compiler = Compiler::new(&fulls);
        let yours = (scope != Scope::Endure).then_some((Side::You, fight));
        let mobs = if scope == Scope::Kill { None } else { fight.reply()?.map(|reply| (Side::Mob, reply)) };
        let sides: Vec<_> = yours.into_iter().chain(mobs).collect();
        let assigned: Vec<&String> = sides.iter().flat_map(|(_, fight)| &fight.attack.assigned).collect();
        sides.iter().for_each(|(_, fight)| compiler.add_memory(fight, &assigned));
        sides.iter().for_each(|&(side, fight)| compiler.add_hit(side, fight));
        if !terms.regen.is_zero() {
            compiler.add_regen(fight);
        }
        let count = if scope == Scope::Endure { 1 } else { terms.count };
        if count > 1 {
            compiler.add_slot(Role::Slain, Scalar::ZERO);
        }
        Ok(compiler.finish(scope, fulls, count))
    }
}

impl Compiler {
    fn new(fulls: &[Health; 2]) -> Self {
        let mut graph = Graph::default();
        let health = [graph.variable(), graph.variable()];
        let mut compiler = Self { graph, health, full: health, slots: Vec::new(), drafts: Vec::new() };
        compiler.full = Side::BOTH.map(|side| match fulls[side as usize].fixed() {
            Some(full) => compiler.graph.constant(full),
            None => compiler.add_slot(Role::Full(side), Scalar::ZERO),
        });
        compiler
    }

    fn add_slot(&mut self, role: Role, start: Scalar) -> NodeId {
        let variable = self.graph.variable();
        self.slots.push((variable, Slot { role, start }));
        variable
    }

    fn memory(&self, name: &str) -> Option<NodeId> {
        let is_it = |slot: &Slot| matches!(&slot.role, Role::Memory { name: own, .. } if own == name);
        self.slots.iter().find(|(_, slot)| is_it(slot)).map(|(variable, _)| *variable)
    }

    /// A slot for each input that some line assigns.
    fn add_memory(&mut self, fight: &Fight, assigned: &[&String]) {
        let inputs = fight.attack.formula.inputs().iter().zip(&fight.attack.bindings);
        for ((input, binding), start) in inputs.zip(&fight.bound.values) {
            let name = &input.name;
            if assigned.contains(&name)
                && !matches!(binding, Binding::Supplied(_))
                && self.memory(name).is_none()
            {
                let role = Role::Memory { name: name.clone(), is_targets: column_of(name).is_some() };
                self.add_slot(role, start.into());
            }
        }
    }

    fn add_hit(&mut self, side: Side, fight: &Fight) {
        let (attack, own, other) = (fight.attack, side as usize, side.other() as usize);
        let (number, left) = (self.add_slot(Role::Number(side), Scalar::ONE), self.graph.variable());
        let variable = |(input, binding): (&Input, &Binding)| match binding {
            Binding::Supplied(Supplied::HpLeft) => Some(self.health[other]),
            Binding::Supplied(Supplied::OwnLeft) => Some(self.health[own]),
            Binding::Supplied(Supplied::HpFull) => Some(self.full[other]),
            Binding::Supplied(Supplied::OwnFull) => Some(self.full[own]),
            Binding::Supplied(Supplied::HitNumber) => Some(number),
            _ => self.memory(&input.name),
        };
        let variables: Vec<_> = attack.formula.inputs().iter().zip(&attack.bindings).map(variable).collect();
        let lowered = self.graph.lower(&fight.bound, &attack.rules, &variables, left);
        let mut changes = HashMap::from([(self.health[other], left)]);
        for (name, value) in &lowered.assigns {
            match attack.supplied(name) {
                Some(Supplied::HpLeft) => {
                    // One whom the hit itself felled stays down.
                    let clamped = self.graph.clamp(*value, self.full[other]);
                    changes.insert(self.health[other], self.graph.if_else(left, clamped, left));
                }
                Some(_) => changes.extend([(self.health[own], self.graph.clamp(*value, self.full[own]))]),
                None => changes.extend(self.memory(name).map(|variable| (variable, *value))),
            }
        }
        let (event, key, rules) = (Event::Hit(side), attack.key(), attack.rules.clone());
        self.drafts.push(Draft { event, key, rules, lowered, left, changes });
    }

    fn add_regen(&mut self, fight: &Fight) {
        let (graph, you) = (&mut self.graph, Side::You as usize);
        let (left, nothing, regen) =
            (graph.variable(), graph.constant(0), graph.constant(&fight.terms.regen));
        let healed = graph.add(left, regen);
        self.drafts.push(Draft {
            event: Event::Regen,
            key: fight.attack.key(),
            rules: Rules::PLAIN,
            lowered: Lowered { line: nothing, damage: nothing, assigns: Vec::new() },
            left,
            changes: HashMap::from([(self.health[you], graph.clamp(healed, self.full[you]))]),
        });
    }

    /// The variables that can change how the fight goes, and the nodes that they are worked out from.
    fn live(&self, scope: Scope) -> (Vec<NodeId>, Vec<NodeId>) {
        let mortals = Side::BOTH.into_iter().filter(|&side| scope.can_fall(side));
        let slain =
            self.slots.iter().filter(|(_, slot)| slot.role == Role::Slain).map(|(variable, _)| *variable);
        let mut live: Vec<NodeId> = mortals.map(|side| self.health[side as usize]).chain(slain).collect();
        loop {
            let mut outputs = Vec::new();
            for draft in self.drafts.iter().filter(|draft| live.contains(&self.defender(draft))) {
                outputs.push(draft.lowered.damage);
                outputs.extend(live.iter().filter_map(|variable| draft.changes.get(variable)));
            }
            let (uses, known) = (self.graph.uses(&outputs), live.len());
            for variable in self.health.into_iter().chain(self.slots.iter().map(|(variable, _)| *variable)) {
                if uses[variable] > 0 && !live.contains(&variable) {
                    live.push(variable);
                }
            }
            if live.len() == known {
                return (live, outputs);
            }
        }
    }

    fn defender(&self, draft: &Draft) -> NodeId {
        self.health[draft.event.defender() as usize]
    }

    fn finish(self, scope: Scope, fulls: [Health; 2], count: u32) -> Bout {
        let (live, outputs) = self.live(scope);
        let Self { mut graph, health, mut slots, mut drafts, .. } = self;
        slots.retain(|(variable, _)| live.contains(variable));
        drafts.retain(|draft| live.contains(&health[draft.event.defender() as usize]));
        let variables: Vec<NodeId> = slots.iter().map(|(variable, _)| *variable).collect();
        let lowest_mark =
            graph.usage(health[Side::Mob as usize], &outputs, false).map(|usage| usage.thresholds.0);
        let (mut strikes, mut cycle) = (Vec::new(), Some(1));
        for mut draft in drafts {
            let counts_it = |(_, slot): &&(_, Slot)| matches!(slot.role, Role::Number(side) if draft.event == Event::Hit(side));
            if let Some(&(number, _)) = slots.iter().find(counts_it) {
                let usage = graph.usage(number, &outputs, true);
                cycle = cycle.zip(usage).map(|(cycle, usage)| usage.period.unwrap_or(1).lcm(&cycle));
                draft.changes.insert(number, graph.count_on(number, usage));
            }
            let defender = draft.event.defender();
            let (hp, own) = (health[defender as usize], health[defender.other() as usize]);
            let next = |variable: &NodeId| {
                *draft.changes.get(variable).filter(|_| live.contains(variable)).unwrap_or(variable)
            };
            let next: Vec<NodeId> = [hp, own].iter().chain(&variables).map(next).collect();
            let variables = Variables { hp, left: draft.left, own, slots: &variables };
            let strike =
                Strike::new(&mut graph, draft.key, (&draft.lowered, &draft.rules), &variables, &next);
            strikes.push((draft.event, strike));
        }
        let slots = slots.into_iter().map(|(_, slot)| slot).collect();
        let tracks = health.map(|variable| live.contains(&variable));
        let rolls = |full: &Health| {
            RollTable::new(full.outcomes().iter().map(|(it, chance)| (it.into(), *chance)).collect())
        };
        let full_rolls = fulls.each_ref().map(rolls);
        Bout {
            scope,
            strikes,
            slots,
            fulls,
            full_rolls,
            count,
            tracks,
            cycle: cycle.map(i64::unsigned_abs),
            lowest_mark,
        }
    }
}
