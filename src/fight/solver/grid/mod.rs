//! The chance of every state, as dense lines along one side's health.
//!
//! There is a sheet for each memory, and in it a line for each health of the other side. A hit on the first
//! side moves a whole line at once, and a hit on the other moves whole rows, so the cost doesn't grow with the
//! width of a roll. Only a hit that reads a health needs the lines turned to run along the defender's.

mod after;
mod convolve;
mod damage;
mod hit;
mod lattice;
mod line;
mod pass;
mod pieces;
mod runs;
mod sheet;
mod slide;

use super::{
    bout::Bout,
    state::{Event, Map, State, Struck, Values},
};
use crate::{
    fight::Side,
    formula::compiled::{Halt, Scalar},
    work::{self, Budget},
};
use lattice::{Lattice, Snag};
use line::{Line, MAX_CELLS, Room, Stretch};
use pass::Rulebook;
use sheet::{CELLS_A_ROW, Sheet};
use std::ops::Range;

/// A grid this small is quick however few of its cells are states.
const FEW_CELLS: i64 = 4_096;
/// A list is quicker past this many cells for each state, and this many more for each outcome of a hit.
const CELLS_A_STATE: f64 = 40.0;
const CELLS_AN_OUTCOME: f64 = 8.0;
/// What a line costs by itself, in cells.
const CELLS_A_LINE: i64 = 64;
/// The lines run along the target's health, unless yours has this many times the positions.
const LOPSIDED: i64 = 4;

pub struct Grid {
    axes: Axes,
    /// Each with its memory.
    sheets: Vec<(Values, Sheet)>,
    rulebook: Rulebook,
}

/// Which health each place of a sheet stands for.
struct Axes {
    along: Side,
    lattices: [Lattice; 2],
}

impl Axes {
    fn of_lines(&self) -> &Lattice {
        &self.lattices[self.along as usize]
    }

    fn of_rows(&self) -> &Lattice {
        &self.lattices[self.along.other() as usize]
    }

    #[inline]
    fn state(&self, memory: &Values, row: i64, position: i64) -> State {
        let health = self.along.pair(self.of_lines().health(position), self.of_rows().health(row));
        State { health, memory: memory.clone(), ending: None }
    }

    /// A state's row and position.
    #[inline]
    fn locate(&self, state: &State) -> Result<(i64, i64), Snag> {
        let place = |side: Side| self.lattices[side as usize].position(&state.health[side as usize]);
        Ok((place(self.along.other())?, place(self.along)?))
    }
}

fn is_worthwhile(bout: &Bout, cells: i64, states: usize) -> bool {
    let listed = states as f64 * (CELLS_A_STATE + CELLS_AN_OUTCOME * bout.widest_hit() as f64);
    cells <= (listed as i64).clamp(FEW_CELLS, MAX_CELLS)
}

impl Grid {
    /// `None` if the states are too far apart for one.
    pub fn new(bout: &Bout, states: impl Iterator<Item = (State, f64)> + Clone) -> Option<Self> {
        Self::on(bout, Side::BOTH.map(|side| Lattice::new(side, bout.fulls[side as usize].highest())), states)
    }

    fn on(
        bout: &Bout,
        mut lattices: [Lattice; 2],
        states: impl Iterator<Item = (State, f64)> + Clone,
    ) -> Option<Self> {
        let mut count = 0;
        for (state, _) in states.clone() {
            count += 1;
            for (lattice, health) in lattices.iter_mut().zip(&state.health) {
                if let Err(Snag::OffLattice(_, by)) = lattice.position(health) {
                    *lattice = lattice.refined(&by)?;
                }
            }
        }
        work::spend(count as u64 * 200).ok()?;
        let [yours, mobs] = lattices.each_ref().map(|lattice| lattice.top);
        let axes = Axes { along: if yours / LOPSIDED >= mobs { Side::You } else { Side::Mob }, lattices };
        let mut extents = Map::<(Values, i64), Range<i64>>::default();
        for (state, _) in states.clone() {
            let (row, position) = axes.locate(&state).ok()?;
            let extent = extents.entry((state.memory, row)).or_insert(position..position + 1);
            *extent = line::hull(extent, &(position..position + 1));
        }
        let sizes = extents.values().map(|extent| line::length(extent) + CELLS_A_LINE);
        if !is_worthwhile(bout, sizes.fold(0, i64::saturating_add), count) {
            return None;
        }
        let (mut sheets, room) = (Map::<Values, Sheet>::default(), &mut Room::default());
        for ((memory, row), extent) in extents {
            sheets.entry(memory).or_default().line_mut(row, room).ok()?.cover(&extent, room).ok()?;
        }
        for (state, chance) in states {
            let (row, start) = axes.locate(&state).ok()?;
            let line = sheets[&state.memory].line_mut(row, room).ok()?;
            line.add(Stretch { start, chances: &[chance] }, 1.0, room).ok()?;
        }
        Some(Self { axes, sheets: sheets.into_iter().collect(), rulebook: Rulebook::default() })
    }

    fn lines(&self) -> impl Iterator<Item = (&Values, i64, Stretch<'_>)> + Clone {
        self.sheets
            .iter()
            .flat_map(|(memory, sheet)| sheet.lines().map(move |(row, line)| (memory, row, line)))
    }

    pub fn states(&self) -> impl Iterator<Item = (State, f64)> + Clone {
        self.lines().flat_map(move |(memory, row, line)| {
            line.cells().map(move |(position, chance)| (self.axes.state(memory, row, position), chance))
        })
    }

    pub fn count_states(&self) -> usize {
        self.lines().map(|(_, _, line)| line.chances.iter().filter(|&&chance| chance > 0.0).count()).sum()
    }

    /// How many states there are with any healths, and one of the memories that it has now.
    pub fn count_possible(&self) -> f64 {
        self.axes.lattices.iter().map(|lattice| lattice.top as f64).product::<f64>()
            * self.sheets.len() as f64
    }

    fn cells(&self) -> i64 {
        let rows: i64 = self.sheets.iter().map(|(_, sheet)| line::length(&sheet.rows())).sum();
        rows * CELLS_A_ROW
            + self.lines().map(|(_, _, line)| line.chances.len() as i64 + CELLS_A_LINE).sum::<i64>()
    }

    /// Whether it is still quicker than a list of its states.
    pub fn is_worthwhile(&self, bout: &Bout) -> bool {
        let cells = self.cells();
        cells <= FEW_CELLS || is_worthwhile(bout, cells, self.count_states())
    }

    /// After [`Halt::TooLarge`] it still holds the same states, and a list of them may yet do.
    pub fn strike(&mut self, bout: &mut Bout, event: Event, budget: Budget) -> Result<Struck, Halt> {
        loop {
            let strike = bout.strike(event);
            if self.axes.along != event.defender() && (strike.hit_reads_hp || strike.hit_reads_own) {
                self.turn()?;
            }
            match self.advance(bout, event, budget) {
                Ok(struck) => return Ok(struck),
                Err(Snag::Halt(halt)) => return Err(halt),
                Err(Snag::OffLattice(side, by)) => {
                    let mut lattices = self.axes.lattices.clone();
                    lattices[side as usize] = lattices[side as usize].refined(&by).ok_or(Halt::TooLarge)?;
                    let finer = Self::on(bout, lattices, self.states());
                    *self = finer.ok_or(Halt::TooLarge)?;
                }
            }
        }
    }

    /// Makes the lines run along the other side's health.
    fn turn(&mut self) -> Result<(), Halt> {
        let cells = self.sheets.iter().map(|(_, sheet)| sheet.transposed_size()).fold(0, i64::saturating_add);
        Room::default().take(cells)?;
        work::spend(cells as u64 * 2)?;
        self.sheets.iter_mut().for_each(|(_, sheet)| *sheet = sheet.transposed());
        self.axes.along = self.axes.along.other();
        Ok(())
    }

    /// Visits each sheet's memory, chance, and sums of chance × health.
    pub fn for_each_group(&self, mut visit: impl FnMut(&[Scalar], f64, [f64; 2])) {
        let across = self.axes.of_rows().in_floats();
        for (memory, sheet) in &self.sheets {
            let (mut all, mut standing, mut positions, mut others) = (0.0, 0.0, 0.0, 0.0);
            for (row, line) in sheet.lines() {
                let (chance, moment) = line.moments();
                all += chance;
                standing += if line.start == 0 { chance - line.chances[0] } else { chance };
                positions += moment;
                others += chance * across(row);
            }
            visit(
                memory,
                all,
                self.axes.along.pair(self.axes.of_lines().weighted_health(standing, positions), others),
            );
        }
    }

    /// Visits one side's healths with their chances.
    pub fn for_each_health(&self, side: Side, mut visit: impl FnMut(f64, f64)) {
        let health = self.axes.lattices[side as usize].in_floats();
        if side != self.axes.along {
            return self.lines().for_each(|(_, row, line)| visit(health(row), line.sum()));
        }
        let mut visit_line = |line: Stretch| line.cells().for_each(|(at, chance)| visit(health(at), chance));
        let all = self.sheets.iter().map(|(_, sheet)| sheet.columns()).reduce(|a, b| line::hull(&a, &b));
        // Adding lines is far quicker than visiting their cells.
        let total = all.filter(|all| line::length(all) < self.cells() / 2).and_then(|all| {
            let (mut total, room) = (Line::default(), &mut Room::default());
            total.cover(&all, room).ok()?;
            self.lines().try_for_each(|(_, _, line)| total.add(line, 1.0, room)).ok().map(|()| total)
        });
        match total {
            Some(total) => visit_line(total.stretch()),
            None => self.lines().for_each(|(_, _, line)| visit_line(line)),
        }
    }

    /// Drops ends of lines whose chances add up to at most `negligible`, and raises what is left to `least`.
    pub fn tidy(&mut self, negligible: f64, least: f64) {
        let ends: i64 = self.sheets.iter().map(|(_, sheet)| 2 * line::length(&sheet.rows())).sum();
        let tidy = |line: &mut Line| {
            line.trim(negligible / ends as f64);
            let chances = line.chances_mut();
            if chances.first().into_iter().chain(chances.last()).any(|&chance| chance < least) {
                chances.iter_mut().for_each(|chance| {
                    *chance = if *chance > 0.0 && *chance < least { least } else { *chance }
                });
            }
        };
        self.sheets.retain_mut(|(_, sheet)| sheet.retain(tidy));
    }
}
