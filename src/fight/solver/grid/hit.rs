//! The first half of an event: the hit takes its damage off the defender's health.
//!
//! Each way of landing stays a function of its own. V8 optimises a small function sooner, and a fight uses few.

use super::{
    after::Afters,
    convolve::Padded,
    damage::{COST_A_CELL, Damage, Share, SpreadRuns, Stage},
    lattice::Snag,
    line::{self, Line, Room, Stretch},
    pass::{Pass, Survey, Track},
    pieces::{MAX_KEPT_BYTES, Pieces},
    runs::{Run, Spacing},
    sheet::Sheet,
    slide::{self, Slider},
};
use crate::fight::solver::{
    bout::Scope,
    state::{Event, Set},
    strike::Kernel,
};
use rustc_hash::FxHashMap;
use std::{
    ops::Range,
    rc::{Rc, Weak},
};

/// What a short line costs beyond its cells, in cells.
const OVERHEAD: usize = 50;
/// Short pieces announce their work together, in about this many nanoseconds.
const BETWEEN_SPENDS: f64 = 1e5;
/// Rough nanoseconds to make room for a cell, and to count it.
const UPKEEP: f64 = 0.5;

#[derive(Default)]
pub struct Hits {
    tables: Tables,
    scratch: Scratch,
}

#[derive(Default)]
struct Tables {
    /// By the event, the sheet and, where the hit reads the attacker's health, the row.
    known: FxHashMap<(Event, usize, i64), Pieces<Damage>>,
    /// By the kernel's address, which the weak pointer keeps from being used again.
    damages: FxHashMap<*const Kernel, (Weak<Kernel>, Rc<Damage>)>,
    stages: Set<Stage>,
    spreads: SpreadRuns,
    bytes: usize,
}

/// Working memory, kept so that a line costs few allocations.
#[derive(Default)]
struct Scratch {
    slider: Slider,
    padded: Padded,
    landed: Line,
}

impl Hits {
    /// Hits a line that runs along the defender's health. Gives the sum of chance × damage.
    pub fn land_along(
        &mut self,
        pass: &mut Pass,
        row: i64,
        line: Stretch,
        afters: &mut Afters,
    ) -> Result<f64, Snag> {
        let table @ (pieces, _) = self.tables.covering(pass, row, line)?;
        match pieces.only_rule(line) {
            Some(damage) => self.scratch.land_alike(pass, row, line, damage, afters),
            None => self.scratch.land_by_pieces(pass, row, line, table, afters),
        }
    }

    /// Hits a sheet whose rows are the defender's health, which the hit mustn't read. Whole rows then move.
    #[inline(never)]
    pub fn land_across(&mut self, pass: &mut Pass, sheet: &Sheet, afters: &mut Afters) -> Result<f64, Snag> {
        let Some((row, line)) = sheet.lines().next() else { return Ok(0.0) };
        let (pieces, _) = self.tables.covering(pass, row, line)?;
        let (_, damage) = pieces.at(line.start)?;
        let cells: usize = sheet.lines().map(|(_, line)| line.chances.len() + OVERHEAD).sum();
        for share in &damage.shares {
            let (mut landed, mut room) = (Sheet::default(), Room::default());
            for runs in share.runs.chunk_by(|(a, _), (b, _)| a.spacing == b.spacing) {
                let spacing = runs[0].0.spacing;
                let copies = if spacing == Spacing::POINT { runs.len() } else { 2 * runs.len() + 2 };
                let rows = line::length(&sheet.rows()) as f64;
                pass.spend(
                    cells as f64 * (1.0 + spacing.span() as f64 / rows) * copies as f64 * COST_A_CELL,
                )?;
                slide::slide_rows(sheet, spacing, |row, sum| {
                    runs.iter().try_for_each(|(run, _)| {
                        landed.line_mut((row - run.first).max(0), &mut room)?.add(sum, run.chance, &mut room)
                    })
                })?;
            }
            for (row, mut line) in landed.into_lines() {
                afters.run(pass, share.carry, row, &mut line)?;
            }
        }
        Ok(sheet.lines().map(|(_, line)| dealt(pass, damage, line)).sum())
    }
}

/// The sum of chance × damage. Only the hits to kill have a use for it.
#[inline]
fn dealt(pass: &Pass, damage: &Damage, line: Stretch) -> f64 {
    if pass.bout.scope == Scope::Kill { damage.mean * line.sum() } else { 0.0 }
}

impl Tables {
    /// The table that has the damage at each position of a line, and the stages of its runs.
    fn covering(
        &mut self,
        pass: &mut Pass,
        row: i64,
        line: Stretch,
    ) -> Result<(&Pieces<Damage>, &Set<Stage>), Snag> {
        if self.bytes > MAX_KEPT_BYTES {
            *self = Self { spreads: std::mem::take(&mut self.spreads), ..Self::default() };
        }
        let Self { known, damages, stages, spreads, bytes } = self;
        let (event, strike) = (pass.event, pass.bout.strike(pass.event));
        let pieces =
            known.entry((event, pass.sheet, if strike.hit_reads_own { row } else { 0 })).or_default();
        if !pieces.knows(&line.positions()) {
            let survey = Survey { track: Track::Row(row), carry: None, is_uniform: !strike.hit_reads_hp };
            pieces.learn(pass, survey, line.positions(), bytes, &mut |pass, position, bytes| {
                let kernel = pass.bout.kernel(event, &pass.state((row, position)))?;
                if let Some((_, damage)) = damages.get(&Rc::as_ptr(&kernel)) {
                    return Ok(damage.clone());
                }
                let lattice = &pass.axes.lattices[event.defender() as usize];
                let damage =
                    Rc::new(Damage::new(&kernel, lattice, spreads, &mut pass.numbered.carries, stages)?);
                *bytes += damage.bytes();
                pass.spend(4.0 * damage.bytes() as f64)?;
                damages.insert(Rc::as_ptr(&kernel), (Rc::downgrade(&kernel), damage.clone()));
                Ok(damage)
            })?;
        }
        Ok((pieces, stages))
    }
}

impl Scratch {
    /// Where the whole line takes the same damage, each run adds a copy of its sliding sum.
    #[inline(never)]
    fn land_alike(
        &mut self,
        pass: &mut Pass,
        row: i64,
        line: Stretch,
        damage: &Damage,
        afters: &mut Afters,
    ) -> Result<f64, Snag> {
        let Self { slider, padded, landed } = self;
        let cells = (line.chances.len() + OVERHEAD) as f64;
        pass.spend(cells * UPKEEP + (cells + damage.span as f64) * damage.cost)?;
        if damage.is_dense {
            padded.load(line);
        }
        let mut slid_by = Spacing::POINT;
        let mut land = |share: &Share, onto: &mut Line, room: &mut Room| {
            if damage.is_dense {
                return padded.convolve(share.values.start, &share.taps, onto, room);
            }
            onto.cover(
                &(line.start - share.values.end + 1..line.positions().end - share.values.start),
                room,
            )?;
            share.runs.iter().try_for_each(|(run, _)| {
                if ![Spacing::POINT, slid_by].contains(&run.spacing) {
                    slider.slide(line, run.spacing)?;
                    slid_by = run.spacing;
                }
                let copy = if run.spacing == Spacing::POINT { line } else { slider.slid() };
                onto.add(copy.moved(-run.first), run.chance, room)
            })
        };
        for share in &damage.shares {
            let highest = line.positions().end - 1 - share.values.start;
            if let Some((sheet, to_row)) = afters.destination(pass, share.carry, row, highest)? {
                let (next, room) = pass.next_line(sheet, to_row)?;
                land(share, next, room)?;
                let fallen = next.take_up_to_zero();
                afters.run_fallen(pass, share.carry, row, fallen)?;
            } else {
                landed.clear();
                land(share, landed, &mut Room::default())?;
                afters.run(pass, share.carry, row, landed)?;
            }
        }
        Ok(dealt(pass, damage, line))
    }

    /// Elsewhere the pieces are first moved to a line for each stage, so that one sliding sum does for them all.
    #[inline(never)]
    fn land_by_pieces(
        &mut self,
        pass: &mut Pass,
        row: i64,
        line: Stretch,
        (pieces, stages): (&Pieces<Damage>, &Set<Stage>),
        afters: &mut Afters,
    ) -> Result<f64, Snag> {
        let (mut staged, room, mut total) = (vec![Line::default(); stages.len()], &mut Room::default(), 0.0);
        let mut unspent = 20.0 * stages.len() as f64;
        // Neighbouring pieces often differ in one run alone. A stage holds its last run back, in case it goes on.
        let mut waiting: Vec<Option<(Run, Range<i64>)>> = vec![None; staged.len()];
        let mut add = |stage: usize, waiting: Option<(Run, Range<i64>)>| {
            waiting.map_or(Ok(()), |(run, positions)| {
                staged[stage].add(line.cut(&positions).moved(-run.first), run.chance, room)
            })
        };
        pieces.for_each(line, |part, damage| {
            total += dealt(pass, damage, part);
            unspent += (part.chances.len() + OVERHEAD) as f64 * damage.cost;
            if unspent > BETWEEN_SPENDS {
                pass.spend(std::mem::take(&mut unspent))?;
            }
            for share in &damage.shares {
                for &(run, stage) in &share.runs {
                    match &mut waiting[stage] {
                        Some((last, positions)) if *last == run && positions.end == part.start => {
                            positions.end = part.positions().end;
                        }
                        other => add(stage, other.replace((run, part.positions())))?,
                    }
                }
            }
            Ok(())
        })?;
        pass.spend(unspent)?;
        waiting.into_iter().enumerate().try_for_each(|(stage, waiting)| add(stage, waiting))?;
        for (&(carry, spacing), line) in stages.iter().zip(staged) {
            for mut part in line.stretch().parts() {
                let cells = part.chances.len() as f64 + spacing.span() as f64;
                pass.spend(cells * (slide::cost(spacing) + COST_A_CELL))?;
                if spacing != Spacing::POINT {
                    self.slider.slide(part, spacing)?;
                    part = self.slider.slid();
                }
                self.landed.clear();
                self.landed.add(part, 1.0, &mut Room::default())?;
                afters.run(pass, carry, row, &mut self.landed)?;
            }
        }
        Ok(total)
    }
}
