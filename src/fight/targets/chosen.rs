//! The row that the headline figures are for.

use super::{Lineup, Table, Vocabulary};
use crate::{
    build::Inputs,
    error::{Code, Result},
    fight::{Fight, keys},
    number::{Num, Value},
    work,
};

pub struct Chosen<'a> {
    /// `None` when there is no table.
    pub row: Option<usize>,
    pub fight: Fight<'a>,
}

impl<'a> Lineup<'a> {
    /// The row that the key `row` names.
    pub(super) fn named(&self) -> Option<usize> {
        self.sheet()?.row_at(self.attack.inputs.whole(keys::ROW)?)
    }

    /// The named row, or else the first good one. `None` if the named row is spoiled, or every row.
    pub fn choose(&self) -> Result<Option<Chosen<'a>>> {
        let Some(sheet) = self.sheet() else {
            return Ok(Some(Chosen { row: None, fight: self.fight(None, None)? }));
        };
        let (named, mut formula_fault) = (self.named(), None);
        // One good row shows that the formula itself isn't at fault.
        for row in named.into_iter().chain(0..sheet.rows()) {
            match self.fight(Some(row), None) {
                Ok(_) if named.is_some_and(|named| named != row) => return Ok(None),
                Ok(fight) => return Ok(Some(Chosen { row: Some(row), fight })),
                Err(error) if error.code != Code::BadTable => formula_fault = formula_fault.or(Some(error)),
                Err(_) => {}
            }
            work::spend(1_000)?;
        }
        formula_fault.map_or(Ok(None), Err)
    }

    /// For a point of a sweep, where no other row may stand in for the named one.
    pub fn choose_strictly(&self) -> Result<Option<Chosen<'a>>> {
        match self.named() {
            row @ Some(_) => Ok(Some(Chosen { row, fight: self.fight(row, None)? })),
            None if self.sheet().is_some() && self.attack.inputs.whole(keys::ROW).is_some() => Ok(None),
            None => self.choose(),
        }
    }

    pub fn figure(&self, id: &str) -> Result<Option<Value>> {
        self.choose_strictly()?.map_or(Ok(None), |chosen| chosen.fight.figure(id))
    }

    /// Sets the `row` of `other` to the chosen target. In another table, that is the row of its name.
    pub fn pin_row(&self, other: &mut Inputs) -> Result<()> {
        let (Some(table), Some(text)) = (&self.table, other.shared(keys::TARGETS)) else { return Ok(()) };
        let Some(row) = self.named().or(self.choose()?.and_then(|chosen| chosen.row)) else { return Ok(()) };
        let line = if self.attack.inputs.shared(keys::TARGETS) == Some(text) {
            Some(table.sheet.line(row))
        } else {
            let Some(other) = Table::open(other, &[], Vocabulary::PLAIN)? else { return Ok(()) };
            let (own, names) = (&other.sheet, other.name_column()?);
            let name = table.sheet.name(row, table.name_column()?);
            (0..own.rows()).find(|&at| name.is_some() && own.name(at, names) == name).map(|at| own.line(at))
        };
        line.map_or(Ok(()), |line| other.set(&keys::ROW, i64::from(line).into()))
    }

    /// Whether a figure of the chosen row provably moves one way as a key grows, from `lowest` if that is known.
    pub fn is_monotonic(&self, key: &str, lowest: Option<&Num>, figure: &str) -> bool {
        let chosen = self.choose().ok().flatten();
        chosen.is_some_and(|chosen| self.attack.is_monotonic(key, lowest, figure, &chosen.fight.bound.values))
    }
}
