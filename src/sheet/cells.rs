//! Cells as numbers and rolls.

use super::{Roll, Sheet, asides::PIN, bad_table, line_number};
use crate::{
    error::{Error, Result},
    number::{self, Num},
    t,
    text::Text,
};

/// Stands in a link for a cell that it doesn't carry.
pub const WITHHELD: &str = "...";

/// Follows an ambiguous number in a link, which may not carry the cells that make it so.
pub const AMBIGUOUS: &str = "?";

/// Stands for a workbook's formula that has no saved value.
pub const UNCALCULATED: &str = "#UNCALCULATED";

#[derive(Clone, Debug, PartialEq)]
pub enum CellValue {
    Number(Num),
    Roll(Roll),
}

/// A quick guess, good enough to tell a row of numbers from a row of words.
pub fn looks_numeric(cell: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit() || ('０'..='９').contains(&c);
    let is_mark = |c: char| c.is_whitespace() || ".,+-−%/eE'’．，％".contains(c);
    cell.chars().all(|c| is_digit(c) || is_mark(c)) && cell.chars().any(is_digit)
}

/// Like [`looks_numeric`], but a roll counts too, and so does a number with a note.
pub fn looks_like_value(cell: &str) -> bool {
    let cell = without_note(cell);
    looks_numeric(cell) || Roll::read(cell).is_some()
}

/// `26 (4d8+8)` is 26. A cell that is all in brackets has no note.
pub fn without_note(cell: &str) -> &str {
    let open = cell.ends_with([')', ']', '）']).then(|| cell.find(['(', '[', '（'])).flatten();
    open.filter(|&at| at > 0).map_or(cell, |at| cell[..at].trim_end())
}

impl Sheet {
    /// A cell's number or roll. The error names the cell, and is meant to spoil only its row.
    pub fn value(&self, row: usize, column: usize, unit_is_percent: bool) -> Result<CellValue> {
        self.value_or_fault(row, column, unit_is_percent).map_err(|remark| self.spoil(row, column, remark))
    }

    /// Like [`Self::value`], where a roll won't do.
    pub fn number(&self, row: usize, column: usize, unit_is_percent: bool) -> Result<Num> {
        match self.value(row, column, unit_is_percent)? {
            CellValue::Number(number) => Ok(number),
            CellValue::Roll(_) => {
                let cell = Text::quote(self.cell(row, column));
                let remark =
                    t!("{0} is a roll, and one number is needed", "{0:은} 범위라서 쓸 수 없습니다", cell);
                Err(self.spoil(row, column, remark))
            }
        }
    }

    /// Whether a cell is empty, or has only the dash that stands for nothing.
    pub fn is_blank(&self, row: usize, column: usize) -> bool {
        matches!(self.cell(row, column), "" | "-" | "–" | "—") && !self.is_split(row)
    }

    fn spoil(&self, row: usize, column: usize, remark: Text) -> Error {
        self.fault(row, column, &Text::join(vec![remark, Text::plain(".")], ""))
    }

    /// An error that names a cell.
    pub fn fault(&self, row: usize, column: usize, message: &Text) -> Error {
        bad_table(t!(
            "{0}, row {1}: {2}",
            "{1}행 {0}: {2}",
            self.title(column),
            line_number(self.line(row)),
            message
        ))
    }

    /// A cell's value, or a remark on what is wrong with it.
    pub fn value_or_fault(
        &self,
        row: usize,
        column: usize,
        unit_is_percent: bool,
    ) -> std::result::Result<CellValue, Text> {
        let cell = self.cell(row, column);
        if self.is_split(row) {
            return Err(t!(
                "the row has more cells than the header. Put quotation marks around a cell with a comma or semicolon",
                "머리글보다 칸이 많습니다. 쉼표나 세미콜론이 든 칸은 큰따옴표로 감싸 주세요"
            ));
        }
        // Most cells are plain whole numbers.
        if let Ok(whole) = cell.parse::<i32>() {
            return Ok(CellValue::Number(Num::whole(whole)));
        }
        if self.is_ambiguous(row, column) {
            return Err(t!(
                "{0} is ambiguous, as other cells have decimal commas. Write it with no thousands mark",
                "다른 칸에서 쉼표를 소수점으로 써서 {0}의 뜻이 모호합니다. 천 단위 구분 없이 적어 주세요",
                Text::quote(cell.trim_end_matches(AMBIGUOUS))
            ));
        }
        read(without_note(cell), unit_is_percent).ok_or_else(|| match cell {
            _ if self.is_blank(row, column) => t!("the cell is blank", "칸이 비어 있습니다"),
            WITHHELD => t!(
                "the link didn't carry this cell. Open the whole sheet",
                "링크에 담기지 않은 칸입니다. 원본 시트를 열어 주세요"
            ),
            UNCALCULATED => t!(
                "its formula was never calculated. Open the workbook in a spreadsheet, recalculate it and save it",
                "수식이 계산되지 않은 채 저장되었습니다. 통합 문서를 스프레드시트에서 열어 다시 계산한 뒤 저장해 주세요"
            ),
            _ => t!("{0} is not a number", "{0:은} 숫자가 아닙니다", Text::quote(cell)),
        })
    }

    /// Whether an unquoted separator seems to have split a cell, which shifts all the cells after it.
    pub fn is_split(&self, row: usize) -> bool {
        let record = self.rows[row];
        let titled = self.header.map_or(0, |header| header.width.max(self.columns() as u32));
        if self.layout.separator == b'\t' || record.width <= titled {
            return false;
        }
        let last = record.trimmed_width as usize - 1;
        let is_pinned = self.raw.cell(record, last) == PIN;
        if self.header.is_some() && record.trimmed_width > titled {
            return !is_pinned || record.trimmed_width > titled + 1;
        }
        if is_pinned && last > 0 && self.raw.cell(record, last - 1) == AMBIGUOUS {
            return true;
        }
        let digits = |column| {
            let cell = self.raw.cell(record, column);
            if cell.bytes().all(|byte| byte.is_ascii_digit()) { cell.len() } else { 0 }
        };
        // The mark that pins a row makes it wider than the others too.
        self.layout.separator == b','
            && !is_pinned
            && record.width > self.usual_width
            && (0..last).any(|column| (1..=3).contains(&digits(column)) && digits(column + 1) == 3)
    }
}

fn read(cell: &str, unit_is_percent: bool) -> Option<CellValue> {
    // Accounting formats put a negative number in brackets.
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    Some(CellValue::Number(match number::read(bracketed.unwrap_or(cell)) {
        Ok(reading) if bracketed.is_some() => -reading.value(unit_is_percent).abs(),
        Ok(reading) => reading.value(unit_is_percent),
        Err(_) if cell.eq_ignore_ascii_case("true") => Num::ONE,
        Err(_) if cell.eq_ignore_ascii_case("false") => Num::ZERO,
        Err(_) => match Roll::read(cell)? {
            // Games write `0d0` for no damage.
            roll if roll.count == 0 || roll.sides == 0 => roll.base.into(),
            roll => return Some(CellValue::Roll(roll)),
        },
    }))
}
