//! Tells a thousands mark from a decimal mark, by the other cells of its column.

use super::{
    AMBIGUOUS, Sheet,
    cells::{looks_numeric, without_note},
};
use crate::{
    error::Result,
    number::{self, Comma},
    t,
    text::Text,
};

impl Sheet {
    /// Whether the mark in a `1,200` or a `1.200` could be of either kind, given its column.
    pub(super) fn is_ambiguous(&self, row: usize, column: usize) -> bool {
        let cell = self.cell(row, column);
        match last_mark(cell.strip_suffix(AMBIGUOUS).unwrap_or(cell)) {
            Some(Mark::GroupComma | Mark::ThreePlaces) if cell.ends_with(AMBIGUOUS) => true,
            Some(Mark::GroupComma) => self.marks(column).decimal_comma,
            Some(Mark::ThreePlaces) => {
                let own = self.marks(column);
                own.decimal_comma || own.group_points
            }
            _ => false,
        }
    }

    /// One of these columns whose `1.200` reads as 1.2, though another has decimal commas.
    pub fn ambiguous_column(&self, columns: &[usize]) -> Option<usize> {
        columns.iter().find(|&&column| self.marks(column).decimal_comma)?;
        columns.iter().copied().find(|&column| self.marks(column).are_all_three_places())
    }

    /// Refuses a `1.200` in a column of large amounts, such as hit points, if it may well be 1200: where
    /// its column has a `1.200` beside a bare `300`, or one of the columns `used` has decimal commas.
    pub fn check_amount(&self, row: usize, column: usize, used: impl FnOnce() -> Vec<usize>) -> Result<()> {
        let cell = self.cell(row, column);
        if !matches!(last_mark(cell), Some(Mark::ThreePlaces)) || !self.marks(column).are_all_three_places() {
            return Ok(());
        }
        let own = self.marks(column);
        if (own.ends_in_zero && own.bare) || used().into_iter().any(|other| self.marks(other).decimal_comma) {
            let message = t!(
                "{0} is ambiguous, as its point may mark thousands. Write it with no thousands mark.",
                "{0}의 점이 소수점인지 천 단위 구분인지 알 수 없습니다. 천 단위 구분 없이 적어 주세요.",
                Text::quote(cell)
            );
            return Err(self.fault(row, column, &message));
        }
        Ok(())
    }

    fn marks(&self, column: usize) -> Marks {
        *self.marks[column].get_or_init(|| {
            let mut marks = Marks::default();
            for row in 0..self.rows() {
                let cell = self.cell(row, column);
                match last_mark(cell) {
                    Some(Mark::DecimalComma) => marks.decimal_comma = true,
                    Some(Mark::DecimalPoint) => marks.decimal_point = true,
                    Some(Mark::GroupPoints) => marks.group_points = true,
                    Some(Mark::ThreePlaces) => {
                        marks.three_places = true;
                        marks.ends_in_zero |= without_note(cell).ends_with('0');
                    }
                    None => marks.bare |= looks_numeric(cell),
                    _ => {}
                }
            }
            marks
        })
    }
}

/// Which marks a column's numbers have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    decimal_comma: bool,
    decimal_point: bool,
    group_points: bool,
    three_places: bool,
    /// Whether a number with three places has a last 0, which a decimal wouldn't need.
    ends_in_zero: bool,
    /// Whether a number has no mark at all.
    bare: bool,
}

impl Marks {
    fn are_all_three_places(self) -> bool {
        self.three_places && !(self.decimal_point || self.decimal_comma || self.group_points)
    }
}

enum Mark {
    /// `1,200`
    GroupComma,
    /// `1,5`
    DecimalComma,
    /// `1.200`
    ThreePlaces,
    /// `1.5`
    DecimalPoint,
    /// `1.200.000`
    GroupPoints,
}

fn last_mark(cell: &str) -> Option<Mark> {
    let cell = without_note(cell);
    if !cell.contains([',', '，', '.']) || !looks_numeric(cell) {
        return None;
    }
    Some(match (number::read(cell).ok()?.comma, cell.trim_start_matches('-').as_bytes()) {
        (Comma::Ambiguous, _) => Mark::GroupComma,
        (Comma::Decimal, _) => Mark::DecimalComma,
        _ if cell.matches('.').count() > 1 => Mark::GroupPoints,
        (_, digits @ [b'1'..=b'9', .., b'.', _, b'0'..=b'9', b'0'..=b'9']) if digits.len() <= 7 => {
            Mark::ThreePlaces
        }
        _ => Mark::DecimalPoint,
    })
}
