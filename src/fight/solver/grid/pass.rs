//! One event on a grid: the hit slides each sheet down, and the lines after it move the pieces on.

use super::{
    Axes, Grid,
    after::Afters,
    hit::Hits,
    lattice::Snag,
    line::{Line, MAX_CELLS, Room},
    sheet::Sheet,
};
use crate::{
    fight::solver::{
        bout::Bout,
        state::{Ended, Ending, Event, Map, Set, State, Struck, Values},
    },
    formula::compiled::Halt,
    work::Budget,
};

/// Past this many memories and carries, all rules are forgotten.
const MAX_NUMBERED: usize = 150_000;
/// So many sheets are quicker to go through than to look up, and most events lead to no more.
const FEW_SHEETS: usize = 4;
/// Rough nanoseconds to tell whether a formula is linear.
const LINEARITY_COST: f64 = 500.0;
/// The fights that end on one sheet are told apart by about this many healths, beside its rows.
const MAX_ENDED: usize = 1_024;

/// The rules found so far.
#[derive(Default)]
pub struct Rulebook {
    hits: Hits,
    afters: Afters,
    numbered: Numbered,
}

/// Rules refer to these by their places, which are quicker to look up.
#[derive(Default)]
pub struct Numbered {
    /// What tells one sheet from another.
    pub sheets: Set<(Values, Option<Ending>)>,
    pub carries: Set<Values>,
}

/// A way through a sheet, on which one health changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Track {
    Row(i64),
    Column(i64),
}

impl Track {
    /// The row and the position of one of its places.
    #[inline]
    pub fn at(self, place: i64) -> (i64, i64) {
        match self {
            Self::Row(row) => (row, place),
            Self::Column(position) => (place, position),
        }
    }
}

/// The rules that are being looked for.
#[derive(Clone, Copy)]
pub struct Survey {
    pub track: Track,
    /// With a carry they are those of the lines after the hit, and else those of the hit.
    pub carry: Option<usize>,
    /// Whether all places above 0 have the same rule.
    pub is_uniform: bool,
}

/// What both halves of an event work with.
pub struct Pass<'a> {
    pub bout: &'a mut Bout,
    pub event: Event,
    pub axes: &'a Axes,
    pub budget: Budget,
    pub numbered: &'a mut Numbered,
    /// The number of the sheet that is being hit.
    pub sheet: usize,
    /// Whether the lines after the hit use the health along the lines, and that of the rows.
    pub after_uses_line: bool,
    pub after_uses_row: bool,
    /// The sheets after the event, by their numbers.
    next: Map<usize, Sheet>,
    room: Room,
}

impl Pass<'_> {
    fn turn_to(&mut self, memory: &Values) {
        self.sheet = self.numbered.sheets.insert_full((memory.clone(), None)).0;
    }

    /// A state of the sheet that is being hit.
    #[inline]
    pub fn state(&self, (row, position): (i64, i64)) -> State {
        self.axes.state(&self.numbered.sheets[self.sheet].0, row, position)
    }

    /// The place of full health.
    pub fn top(&self, track: Track) -> i64 {
        if matches!(track, Track::Row(_)) { self.axes.of_lines().top } else { self.axes.of_rows().top }
    }

    /// Whether the surveyed formula is linear between two places above 0.
    pub fn is_linear(&mut self, survey: Survey, places: [i64; 2]) -> bool {
        let ends = places.map(|place| self.state(survey.track.at(place)));
        let carry = survey.carry.map(|carry| &*self.numbered.carries[carry]);
        self.spend(LINEARITY_COST).is_ok() && self.bout.is_linear_between(self.event, &ends, carry)
    }

    #[inline]
    pub fn spend(&self, nanoseconds: f64) -> Result<(), Halt> {
        self.budget.spend(nanoseconds).ok_or(Halt::TooLarge)
    }

    /// A line of the grid after the event, and the room that it may grow into.
    #[inline]
    pub fn next_line(&mut self, sheet: usize, row: i64) -> Result<(&mut Line, &mut Room), Halt> {
        let at = self.next.keys().take(FEW_SHEETS).position(|&own| own == sheet).unwrap_or_else(|| {
            let entry = self.next.entry(sheet);
            let at = entry.index();
            entry.or_default();
            at
        });
        Ok((self.next[at].line_mut(row, &mut self.room)?, &mut self.room))
    }
}

impl Grid {
    /// A hit that reads a health needs the lines to run along the defender's. After a snag, the grid is as it was.
    pub(super) fn advance(&mut self, bout: &mut Bout, event: Event, budget: Budget) -> Result<Struck, Snag> {
        if self.rulebook.numbered.sheets.len() + self.rulebook.numbered.carries.len() > MAX_NUMBERED {
            self.rulebook = Rulebook::default();
        }
        let is_roomy = event == Event::Regen
            && self.sheets.iter().map(|(_, sheet)| sheet.size()).sum::<i64>() < MAX_CELLS / 2;
        let (Rulebook { hits, afters, numbered }, axes) = (&mut self.rulebook, &self.axes);
        let strike = bout.strike(event);
        let uses = event.defender().pair(strike.after_uses_hp, strike.after_uses_own);
        let [after_uses_line, after_uses_row] =
            [axes.along, axes.along.other()].map(|side| uses[side as usize]);
        let (next, room) = Default::default();
        let mut pass = Pass {
            bout,
            event,
            axes,
            budget,
            numbered,
            sheet: 0,
            after_uses_line,
            after_uses_row,
            next,
            room,
        };
        let mut struck = Struck::default();
        if is_roomy && axes.along != event.defender() {
            regenerate(&mut pass, &mut self.sheets, afters)?;
        }
        for (memory, sheet) in &self.sheets {
            pass.turn_to(memory);
            if axes.along != event.defender() {
                struck.dealt += hits.land_across(&mut pass, sheet, afters)?;
                continue;
            }
            for (row, line) in sheet.lines() {
                for part in line.parts() {
                    struck.dealt += hits.land_along(&mut pass, row, part, afters)?;
                }
            }
        }
        self.sheets.clear();
        for (number, mut sheet) in pass.next {
            match &numbered.sheets[number] {
                _ if !sheet.retain(|line| line.trim(0.0)) => {}
                (_, Some(ending)) => list_ended(&sheet, *ending, axes, &mut struck.ended),
                (memory, None) => self.sheets.push((memory.clone(), sheet)),
            }
        }
        Ok(struck)
    }
}

/// Regeneration only moves whole rows, so it takes the lines out of the sheets and copies none. It finds
/// every rule first, since no snag may come once they are taken.
fn regenerate(pass: &mut Pass, sheets: &mut Vec<(Values, Sheet)>, afters: &mut Afters) -> Result<(), Snag> {
    let carry = pass.numbered.carries.insert_full(Values::default()).0;
    for (memory, sheet) in sheets.iter() {
        pass.turn_to(memory);
        sheet.lines().try_for_each(|(row, line)| afters.of_state(pass, carry, row, line.start).map(drop))?;
    }
    for (memory, sheet) in sheets.drain(..) {
        pass.turn_to(&memory);
        sheet.into_lines().try_for_each(|(row, mut line)| afters.run(pass, carry, row, &mut line))?;
    }
    Ok(())
}

fn list_ended(sheet: &Sheet, ending: Ending, axes: &Axes, ended: &mut Vec<Ended>) {
    let (along, across) = (axes.of_lines().in_floats(), axes.of_rows().in_floats());
    let size = (sheet.lines().map(|(_, line)| line.chances.len()).sum::<usize>()).div_ceil(MAX_ENDED);
    for (row, line) in sheet.lines() {
        for part in line.chunks(size) {
            let add = |(all, sum), (position, chance)| (all + chance, sum + chance * along(position));
            let (chance, sum): (f64, f64) = part.cells().fold((0.0, 0.0), add);
            if chance > 0.0 {
                ended.push(Ended { ending, health: axes.along.pair(sum / chance, across(row)), chance });
            }
        }
    }
}
