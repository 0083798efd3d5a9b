//! The second half of an event: the lines after the hit move each state on, and settle who has fallen.

use super::{
    damage::COST_A_CELL,
    lattice::Snag,
    line::{Line, Stretch},
    pass::{Pass, Survey, Track},
    pieces::{MAX_KEPT_BYTES, Pieces},
};
use crate::{fight::solver::state::Event, formula::compiled::Halt};
use rustc_hash::FxHashMap;
use std::{ops::Range, rc::Rc};

/// The most states that one state can lead to.
const MAX_JUMPS: usize = 300_000;
/// Rough nanoseconds for a jump beyond its cells, and for each cell of a line until the next event.
const COST_A_JUMP: f64 = 60.0;
const UPKEEP: f64 = 0.6;

/// Where some of a state's chance goes.
#[derive(Clone, Copy, PartialEq)]
pub struct Jump {
    sheet: usize,
    rows: i64,
    positions: i64,
    chance: f64,
}

#[derive(Default)]
pub struct Afters {
    /// By the event, the sheet and the carry. Tracks that must have the same rules share a table.
    tables: FxHashMap<(Event, usize, usize, Track), Pieces<[Jump]>>,
    bytes: usize,
    /// The jumps of the last state that was settled, which are often those of the next.
    last: Rc<[Jump]>,
    found: Vec<Jump>,
    /// For each carry, the piece of a column that was last asked for: at position 0, and above it.
    recent: Vec<[Recent; 2]>,
}

/// The next row nearly always lies on the same piece as the last, which spares a search.
#[derive(Default)]
struct Recent {
    /// The event and the sheet.
    owner: Option<(Event, usize)>,
    rows: Range<i64>,
    jumps: Rc<[Jump]>,
}

impl Afters {
    /// Adds a line, as the hit left it, to the next grid. It may take the line's memory.
    pub fn run(&mut self, pass: &mut Pass, carry: usize, row: i64, landed: &mut Line) -> Result<(), Snag> {
        self.run_fallen(pass, carry, row, landed.take_up_to_zero())?;
        landed.trim(0.0);
        if landed.is_empty() {
            return Ok(());
        }
        let line = landed.stretch();
        pass.spend(line.chances.len() as f64 * UPKEEP)?;
        let jumps = if pass.after_uses_line {
            let pieces = self.covering(pass, carry, Track::Row(row), line.positions())?;
            match pieces.only_rule(line) {
                Some(jumps) => jumps,
                None => return pieces.for_each(line, |part, jumps| spread(pass, row, part, jumps)),
            }
        } else {
            self.of_state(pass, carry, row, line.start)?
        };
        if let &[Jump { sheet, rows, positions, chance: 1.0 }] = jumps {
            let (next, room) = pass.next_line(sheet, row + rows)?;
            if next.is_empty() {
                room.take(landed.size())?;
                landed.move_by(positions);
                std::mem::swap(next, landed);
                return Ok(pass.spend(2.0 * COST_A_JUMP)?);
            }
        }
        Ok(spread(pass, row, landed.stretch(), jumps)?)
    }

    /// The same for the chance at position 0.
    #[inline]
    pub fn run_fallen(&mut self, pass: &mut Pass, carry: usize, row: i64, chance: f64) -> Result<(), Snag> {
        if chance > 0.0 {
            let jumps = self.of_state(pass, carry, row, 0)?;
            spread(pass, row, Stretch { start: 0, chances: &[chance] }, jumps)?;
        }
        Ok(())
    }

    /// The sheet and the row in which every state of a line that stands goes on, if they are all the same.
    /// The hit can then land there at once. `position` is one that it leaves some chance at.
    #[inline]
    pub fn destination(
        &mut self,
        pass: &mut Pass,
        carry: usize,
        row: i64,
        position: i64,
    ) -> Result<Option<(usize, i64)>, Snag> {
        if pass.after_uses_line || position < 1 {
            return Ok(None);
        }
        Ok(match *self.of_state(pass, carry, row, position)? {
            [Jump { sheet, rows, positions: 0, chance: 1.0 }] if pass.numbered.sheets[sheet].1.is_none() => {
                Some((sheet, row + rows))
            }
            _ => None,
        })
    }

    /// The jumps from a position of 0, or from any other if that makes no difference.
    #[inline]
    pub fn of_state(
        &mut self,
        pass: &mut Pass,
        carry: usize,
        row: i64,
        position: i64,
    ) -> Result<&[Jump], Snag> {
        let (owner, stands) = (Some((pass.event, pass.sheet)), usize::from(position > 0));
        if !self
            .recent
            .get(carry)
            .is_some_and(|it| it[stands].owner == owner && it[stands].rows.contains(&row))
        {
            let (rows, jumps) = self.covering(pass, carry, Track::Column(position), row..row + 1)?.at(row)?;
            let recent = Recent { owner, rows: rows.clone(), jumps: jumps.clone() };
            self.recent.resize_with(self.recent.len().max(carry + 1), Default::default);
            self.recent[carry][stands] = recent;
        }
        Ok(&self.recent[carry][stands].jumps)
    }

    /// The table that has the jumps from some places of a track.
    fn covering(
        &mut self,
        pass: &mut Pass,
        carry: usize,
        track: Track,
        places: Range<i64>,
    ) -> Result<&Pieces<[Jump]>, Snag> {
        if self.bytes > MAX_KEPT_BYTES {
            (self.tables, self.bytes) = Default::default();
            self.recent.fill_with(Default::default);
        }
        // Whether a side has fallen always matters.
        let (shared, is_uniform) = match track {
            Track::Row(row) => (Track::Row(if pass.after_uses_row { row } else { row.min(1) }), false),
            Track::Column(position) => (Track::Column(position.min(1)), !pass.after_uses_row),
        };
        let Self { tables, bytes, last, found, .. } = self;
        let pieces = tables.entry((pass.event, pass.sheet, carry, shared)).or_default();
        if !pieces.knows(&places) {
            let survey = Survey { track, carry: Some(carry), is_uniform };
            pieces.learn(pass, survey, places, bytes, &mut |pass, place, bytes| {
                find_jumps(pass, carry, track.at(place), found)?;
                if **last != **found {
                    *last = found.as_slice().into();
                    *bytes += 16 + size_of_val(&**last);
                }
                Ok(last.clone())
            })?;
        }
        Ok(pieces)
    }
}

#[inline]
fn spread(pass: &mut Pass, row: i64, line: Stretch, jumps: &[Jump]) -> Result<(), Halt> {
    pass.spend(jumps.len() as f64 * (COST_A_JUMP + line.chances.len() as f64 * COST_A_CELL))?;
    jumps.iter().try_for_each(|jump| {
        let (next, room) = pass.next_line(jump.sheet, row + jump.rows)?;
        next.add(line.moved(jump.positions), jump.chance, room)
    })
}

fn find_jumps(
    pass: &mut Pass,
    carry: usize,
    (row, position): (i64, i64),
    jumps: &mut Vec<Jump>,
) -> Result<(), Snag> {
    let (struck, mut snag) = (pass.state((row, position)), None);
    jumps.clear();
    let settled =
        pass.bout.settle(pass.event, &struck, &pass.numbered.carries[carry], None, |state, chance| {
            let (to_row, to) = pass.axes.locate(&state).map_err(|own| {
                snag = Some(own);
                Halt::TooLarge
            })?;
            let sheet = if state.ending.is_none() && Rc::ptr_eq(&state.memory, &struck.memory) {
                pass.sheet
            } else {
                pass.numbered.sheets.insert_full((state.memory, state.ending)).0
            };
            jumps.push(Jump { sheet, rows: to_row - row, positions: to - position, chance });
            if jumps.len() > MAX_JUMPS { Err(Halt::TooLarge) } else { Ok(()) }
        });
    settled.map_err(|halt| snag.unwrap_or(halt.into()))
}
