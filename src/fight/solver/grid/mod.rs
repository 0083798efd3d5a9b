//! The chance of every state, as dense lines along the defender's health.
//!
//! There is a line for each memory and each health of the attacker. A hit moves a whole line at once, so
//! its cost doesn't grow with the width of a roll. In a duel the lines are turned before the other side hits.

mod lattice;
mod line;
mod moves;
mod runs;
mod slide;
mod step;

use super::{
    bout::Bout,
    state::{Ending, Event, Map, State, Struck, Values},
};
use crate::{
    fight::Side,
    formula::compiled::{Halt, Scalar},
    work,
};
use lattice::{Lattice, Snag};
use line::{Line, MAX_CELLS};
use std::ops::Range;

/// A grid this small is quick however few of its cells are states.
const FEW_CELLS: i64 = 4_096;
/// Past this many cells for each state, a list of the states is quicker.
const MAX_CELLS_A_STATE: i64 = 48;
/// What a line costs by itself, in cells.
const CELLS_A_LINE: i64 = 64;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    memory: Values,
    /// The health of the side that the line doesn't run along.
    across: Scalar,
    ending: Option<Ending>,
}

impl Key {
    fn state(&self, along: Side, health: Scalar) -> State {
        State { health: along.pair(health, self.across.clone()), memory: self.memory.clone(), ending: None }
    }
}

pub struct Grid {
    along: Side,
    lattices: [Lattice; 2],
    lines: Map<Key, Line>,
    rules: step::Rules,
}

fn cells(lines: &Map<Key, Line>) -> i64 {
    lines.values().map(|line| line.chances.len() as i64 + CELLS_A_LINE).sum()
}

fn is_worthwhile(cells: i64, states: i64) -> bool {
    cells <= FEW_CELLS.max(states * MAX_CELLS_A_STATE).min(MAX_CELLS)
}

impl Grid {
    /// `None` if the states are too far apart for one.
    pub fn new(bout: &Bout, along: Side, states: impl Iterator<Item = (State, f64)> + Clone) -> Option<Self> {
        Self::on(bout.fulls.each_ref().map(|full| Lattice::new(full.highest())), along, states)
    }

    fn on(
        mut lattices: [Lattice; 2],
        along: Side,
        states: impl Iterator<Item = (State, f64)> + Clone,
    ) -> Option<Self> {
        let lattice = &mut lattices[along as usize];
        let key = |state: &State| Key {
            memory: state.memory.clone(),
            across: state.health[along.other() as usize].clone(),
            ending: None,
        };
        let mut count = 0;
        for (state, _) in states.clone() {
            count += 1;
            if let Err(Snag::OffLattice(by)) = lattice.position(&state.health[along as usize]) {
                *lattice = lattice.refined(&by)?;
            }
        }
        work::spend(count as u64 * 200).ok()?;
        let position = |state: &State| lattice.position(&state.health[along as usize]).ok();
        let mut extents = Map::<Key, Range<i64>>::default();
        for (state, _) in states.clone() {
            let own = position(&state).map(|position| position..position + 1)?;
            extents.entry(key(&state)).and_modify(|extent| *extent = line::hull(extent, &own)).or_insert(own);
        }
        let sizes = extents.values().map(|extent| extent.end - extent.start + CELLS_A_LINE);
        if !is_worthwhile(sizes.fold(0, i64::saturating_add), count) {
            return None;
        }
        let mut lines = Map::<Key, Line>::default();
        extents.into_iter().for_each(|(key, extent)| lines.entry(key).or_default().cover(&extent));
        for (state, chance) in states {
            lines[&key(&state)].add(position(&state)?, &[chance], 1.0);
        }
        Some(Self { along, lattices, lines, rules: step::Rules::default() })
    }

    pub fn states(&self) -> impl Iterator<Item = (State, f64)> + Clone {
        let lattice = &self.lattices[self.along as usize];
        self.lines.iter().flat_map(move |(key, line)| {
            line.cells()
                .map(move |(position, chance)| (key.state(self.along, lattice.health(position)), chance))
        })
    }

    pub fn count_states(&self) -> usize {
        self.lines.values().map(|line| line.chances.iter().filter(|&&chance| chance > 0.0).count()).sum()
    }

    /// Whether it is still quicker than a list of its states.
    pub fn is_worthwhile(&self) -> bool {
        let cells = cells(&self.lines);
        cells <= FEW_CELLS || is_worthwhile(cells, self.count_states() as i64)
    }

    /// After [`Halt::TooLarge`] it still holds the same states, and a list of them may yet do.
    pub fn strike(&mut self, bout: &mut Bout, event: Event) -> Result<Struck, Halt> {
        let defender = event.defender();
        loop {
            let turned = if self.along == defender { Ok(()) } else { self.turn() };
            match turned.and_then(|()| self.advance(bout, event)) {
                Ok(struck) => return Ok(struck),
                Err(Snag::Halt(halt)) => return Err(halt),
                Err(Snag::OffLattice(by)) => {
                    let mut lattices = self.lattices.clone();
                    lattices[defender as usize] =
                        lattices[defender as usize].refined(&by).ok_or(Halt::TooLarge)?;
                    let finer = Self::on(lattices, defender, self.states());
                    *self = finer.ok_or(Halt::TooLarge)?;
                }
            }
        }
    }

    /// Makes the lines run along the other side's health.
    fn turn(&mut self) -> Result<(), Snag> {
        let (old, new) = (&self.lattices[self.along as usize], &self.lattices[self.along.other() as usize]);
        let mut sheets = Map::<&Values, Vec<(i64, &Line)>>::default();
        for (key, line) in &self.lines {
            sheets.entry(&key.memory).or_default().push((new.position(&key.across)?, line));
        }
        let (mut lines, mut cells) = (Map::default(), 0_i64);
        for (memory, sheet) in sheets {
            let hull = |ranges: &mut dyn Iterator<Item = Range<i64>>| {
                ranges.reduce(|a, b| line::hull(&a, &b)).unwrap_or(0..0)
            };
            let rows = hull(&mut sheet.iter().map(|(row, _)| *row..row + 1));
            let columns = hull(&mut sheet.iter().map(|(_, line)| line.positions()));
            let area = (rows.end - rows.start + CELLS_A_LINE).saturating_mul(columns.end - columns.start);
            cells = cells.saturating_add(area);
            line::refuse_too_many(cells)?;
            work::spend(area as u64 * 2)?;
            let height = line::length(&rows) as usize;
            let mut turned = vec![0.0; height * line::length(&columns) as usize];
            for (row, line) in sheet {
                let across =
                    turned[(line.start - columns.start) as usize * height..].chunks_exact_mut(height);
                across
                    .zip(&line.chances)
                    .for_each(|(column, chance)| column[(row - rows.start) as usize] = *chance);
            }
            lines.reserve(line::length(&columns) as usize);
            for (column, chances) in columns.zip(turned.chunks_exact(height)) {
                let kept = line::above(chances, 0.0);
                if !kept.is_empty() {
                    let line = Line { start: rows.start + kept.start as i64, chances: chances[kept].into() };
                    lines.insert(
                        Key { memory: memory.clone(), across: old.health(column), ending: None },
                        line,
                    );
                }
            }
        }
        (self.lines, self.along) = (lines, self.along.other());
        Ok(())
    }

    /// Visits each line's memory, chance, and sums of chance × health.
    pub fn for_each_group(&self, mut visit: impl FnMut(&[Scalar], f64, [f64; 2])) {
        let (unit, slack) = self.lattices[self.along as usize].in_floats();
        for (key, line) in &self.lines {
            let (chance, positions) = line.moments();
            let standing = if line.start == 0 { chance - line.chances[0] } else { chance };
            visit(
                &key.memory,
                chance,
                self.along.pair(positions * unit - standing * slack, chance * key.across.to_f64()),
            );
        }
    }

    /// Visits one side's healths with their chances.
    pub fn for_each_health(&self, side: Side, mut visit: impl FnMut(f64, f64)) {
        if side != self.along {
            return self
                .lines
                .iter()
                .for_each(|(key, line)| visit(key.across.to_f64(), line::sum(&line.chances)));
        }
        let (unit, slack) = self.lattices[side as usize].in_floats();
        let mut visit_line = |line: &Line| {
            line.cells().for_each(|(at, chance)| visit((at as f64 * unit - slack).max(0.0), chance))
        };
        match self.lines.values().map(Line::positions).reduce(|a, b| line::hull(&a, &b)) {
            // Adding lines is far quicker than visiting their cells.
            Some(all) if all.end - all.start < cells(&self.lines) / 2 => {
                let mut total = Line::default();
                total.cover(&all);
                self.lines.values().for_each(|line| total.add(line.start, &line.chances, 1.0));
                visit_line(&total);
            }
            _ => self.lines.values().for_each(visit_line),
        }
    }

    /// Drops the ends of lines whose chances are at most `negligible`, and raises what is left to `least`.
    pub fn tidy(&mut self, negligible: f64, least: f64) {
        self.lines.retain(|_, line| {
            line.trim(negligible);
            let ends = line.chances.first().into_iter().chain(line.chances.last());
            if ends.copied().any(|chance| chance < least) {
                line.chances
                    .iter_mut()
                    .filter(|chance| **chance > 0.0)
                    .for_each(|chance| *chance = chance.max(least));
            }
            !line.chances.is_empty()
        });
    }
}
