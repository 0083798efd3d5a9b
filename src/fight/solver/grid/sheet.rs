//! The chances of all the states that share one memory: a line for each health of the other side.

use super::line::{self, Line, Room, Stretch};
use crate::formula::compiled::Halt;
use std::{collections::VecDeque, ops::Range};

/// What a row takes up, even with no chance in it.
pub const CELLS_A_ROW: i64 = 6;

/// A row is a position too, of the health that the lines don't run along.
#[derive(Default)]
pub struct Sheet {
    first_row: i64,
    lines: VecDeque<Line>,
}

impl Sheet {
    #[inline]
    pub fn rows(&self) -> Range<i64> {
        self.first_row..self.first_row + self.lines.len() as i64
    }

    /// The positions from the lowest of any line to the highest.
    pub fn columns(&self) -> Range<i64> {
        self.lines().map(|(_, line)| line.positions()).reduce(|a, b| line::hull(&a, &b)).unwrap_or_default()
    }

    /// The cells that it takes up.
    pub fn size(&self) -> i64 {
        self.lines.iter().map(|line| line.size() + CELLS_A_ROW).sum()
    }

    /// Each row that isn't empty.
    pub fn lines(&self) -> impl Iterator<Item = (i64, Stretch<'_>)> + Clone {
        let lines = self.rows().zip(&self.lines);
        lines.filter(|(_, line)| !line.is_empty()).map(|(row, line)| (row, line.stretch()))
    }

    pub fn into_lines(self) -> impl Iterator<Item = (i64, Line)> {
        self.rows().zip(self.lines).filter(|(_, line)| !line.is_empty())
    }

    /// `None` for an empty row.
    #[inline]
    pub fn line(&self, row: i64) -> Option<Stretch<'_>> {
        let line = self.lines.get(usize::try_from(row - self.first_row).ok()?)?;
        (!line.is_empty()).then(|| line.stretch())
    }

    /// Grows to hold the row.
    #[inline]
    pub fn line_mut(&mut self, row: i64, room: &mut Room) -> Result<&mut Line, Halt> {
        if !self.rows().contains(&row) {
            self.grow(row, room)?;
        }
        Ok(&mut self.lines[(row - self.first_row) as usize])
    }

    fn grow(&mut self, row: i64, room: &mut Room) -> Result<(), Halt> {
        if self.lines.is_empty() {
            self.first_row = row;
        }
        let (below, above) = (self.first_row - row, row + 1 - self.rows().end);
        room.take(below.max(above).saturating_mul(CELLS_A_ROW))?;
        (0..below).for_each(|_| self.lines.push_front(Line::default()));
        (0..above).for_each(|_| self.lines.push_back(Line::default()));
        self.first_row = self.first_row.min(row);
        Ok(())
    }

    /// Changes each line, and drops the empty rows at both ends. Says whether any row is left.
    pub fn retain(&mut self, change: impl FnMut(&mut Line)) -> bool {
        self.lines.iter_mut().for_each(change);
        while self.lines.back().is_some_and(Line::is_empty) {
            self.lines.pop_back();
        }
        while self.lines.front().is_some_and(Line::is_empty) {
            self.lines.pop_front();
            self.first_row += 1;
        }
        !self.lines.is_empty()
    }

    /// The cells that [`Self::transposed`] takes up.
    pub fn transposed_size(&self) -> i64 {
        (line::length(&self.rows()) + CELLS_A_ROW).saturating_mul(line::length(&self.columns()))
    }

    /// The same chances, with the lines running the other way.
    pub fn transposed(&self) -> Self {
        let (columns, lines) = (self.columns(), self.lines.iter().map(Line::stretch).collect::<Vec<_>>());
        let column = |column: i64| {
            let chance = |line: &Stretch| line.chances.get((column - line.start) as usize).copied();
            let mut line =
                Line::new(self.first_row, lines.iter().map(|it| chance(it).unwrap_or(0.0)).collect());
            line.trim(0.0);
            line
        };
        Self { first_row: columns.start, lines: columns.map(column).collect() }
    }
}
