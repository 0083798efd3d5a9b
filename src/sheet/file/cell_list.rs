//! The filled cells of a sheet, in any format, on their way to tab-separated text.

use crate::{
    error::{Error, Result},
    sheet::{
        MAX_BYTES, MAX_COLUMNS, MAX_RECORDS, MAX_ROWS, cells::looks_numeric, raw::write_cell,
        titles::letters, too_large, too_many_columns, too_many_rows,
    },
    t,
};
use calamine::{Data, Dimensions, SheetType, SheetVisible};
use std::fmt::Write;

pub const MAX_LINES: u32 = 4 * MAX_ROWS as u32;
pub const MAX_CELLS: usize = 10_000_000;

/// A line and a column, from 0.
pub type Position = (u32, u32);

#[derive(Clone, Copy)]
struct Cell {
    position: Position,
    /// The bytes of its text.
    start: u32,
    end: u32,
}

#[derive(Default)]
pub struct CellList {
    text: String,
    cells: Vec<Cell>,
    lines: usize,
    /// Where the text of each number cell with three decimal places starts, in order.
    three_places: Vec<u32>,
    /// Whether some text cell has a number like `1,5` or `1.200.000`.
    has_other_marks: bool,
}

impl CellList {
    /// Takes the place of an earlier cell at the same position.
    pub fn add_text(&mut self, position: Position, text: &str) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        self.has_other_marks |=
            looks_numeric(text) && (text.contains([',', '，']) || text.matches('.').count() > 1);
        let start = self.text.len();
        write_cell(text, &mut self.text);
        self.close(position, start)
    }

    /// A percent cell reads as it shows: 0.15 is `15%`.
    pub fn add_number(&mut self, position: Position, number: f64, is_percent: bool) -> Result<()> {
        let start = self.text.len();
        write_number(if is_percent { number * 100.0 } else { number }, &mut self.text);
        if is_percent {
            self.text.push('%');
        } else if self.text[start..].split_once('.').is_some_and(|(_, places)| places.len() == 3) {
            self.three_places.push(start as u32);
        }
        self.close(position, start)
    }

    pub fn add_data(&mut self, position: Position, data: &Data, is_percent: bool) -> Result<()> {
        match data {
            Data::Float(number) => self.add_number(position, *number, is_percent),
            Data::Int(whole) => self.add_number(position, *whole as f64, is_percent),
            Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
                self.add_text(position, text)
            }
            Data::Bool(on) => self.add_text(position, if *on { "TRUE" } else { "FALSE" }),
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                self.add_text(position, &format!("{year}-{month:02}-{day:02}"))
            }
            Data::Error(error) => self.add_text(position, &error.to_string()),
            Data::Empty => Ok(()),
        }
    }

    /// Ends the cell whose text began at `start`.
    fn close(&mut self, position: Position, start: usize) -> Result<()> {
        let (line, column) = position;
        self.lines += usize::from(self.cells.last().is_none_or(|last| last.position.0 < line));
        if line >= MAX_LINES {
            return Err(far_off(position));
        } else if column as usize >= MAX_COLUMNS {
            return Err(too_many_columns(line + 1));
        } else if self.text.len() > MAX_BYTES {
            return Err(too_large());
        }
        self.push(Cell { position, start: start as u32, end: self.text.len() as u32 })
    }

    fn push(&mut self, cell: Cell) -> Result<()> {
        if self.cells.len() == MAX_CELLS {
            return Err(too_many_cells());
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Refuses a sheet that is being read line by line, as soon as it is too long.
    pub fn check_length(&self) -> Result<()> {
        if self.lines > MAX_RECORDS { Err(too_many_rows()) } else { Ok(()) }
    }

    /// Gives each cell of a merged region the value of its first, as far as the table reaches.
    pub fn merge(&mut self, regions: &[Dimensions]) -> Result<()> {
        if regions.is_empty() {
            return Ok(());
        }
        self.sort();
        let own = self.cells.len();
        let last_line = self.cells.last().map_or(0, |cell| cell.position.0);
        let last_column = self.cells.iter().map(|cell| cell.position.1).max().unwrap_or(0);
        for &Dimensions { start, end } in regions.iter().filter(|region| region.start.1 <= region.end.1) {
            let Ok(first) = self.cells[..own].binary_search_by_key(&start, |cell| cell.position) else {
                continue;
            };
            for line in start.0..=end.0.min(last_line) {
                for column in start.1..=end.1.min(last_column) {
                    self.push(Cell { position: (line, column), ..self.cells[first] })?;
                }
            }
        }
        Ok(())
    }

    /// Of the cells at one position, the one that came last stays.
    fn sort(&mut self) {
        if !self.cells.is_sorted_by(|a, b| a.position < b.position) {
            self.cells.reverse();
            self.cells.sort_by_key(|cell| cell.position);
            self.cells.dedup_by_key(|cell| cell.position);
        }
    }

    /// Each row is on its own line number.
    pub fn into_text(mut self) -> Result<String> {
        self.sort();
        let (mut out, mut at) = (String::with_capacity(self.text.len() + self.cells.len()), (0, 0));
        for &Cell { position: (line, column), start, end } in &self.cells {
            if line > at.0 {
                out.extend((at.0..line).map(|_| '\n'));
                at.1 = 0;
            }
            out.extend((at.1..column).map(|_| '\t'));
            out.push_str(&self.text[start as usize..end as usize]);
            // Beside a typed `1,5`, a number cell's 1.125 would be taken as ambiguous, and 1.1250 isn't.
            if self.has_other_marks && self.three_places.binary_search(&start).is_ok() {
                out.push('0');
            }
            at = (line, column);
            if out.len() > MAX_BYTES {
                return Err(too_large());
            }
        }
        Ok(out + "\n")
    }
}

/// Excel shows and saves 15 digits, which is what makes its 0.1 + 0.2 come out as 0.3.
fn write_number(number: f64, out: &mut String) {
    let written = if number.fract() == 0.0 && number.abs() < 1e18 {
        write!(out, "{}", number as i64)
    } else if number.fract() == 0.0 {
        write!(out, "{number}")
    } else {
        write!(out, "{}", format!("{number:.14e}").parse().unwrap_or(number))
    };
    written.expect("a String takes any text");
}

/// The names of the worksheets in their order, with hidden ones last.
pub fn worksheets(sheets: &[calamine::Sheet]) -> Vec<String> {
    let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let (shown, hidden): (Vec<_>, Vec<_>) = sheets.partition(|sheet| sheet.visible == SheetVisible::Visible);
    shown.into_iter().chain(hidden).map(|sheet| sheet.name.clone()).collect()
}

fn far_off((line, column): Position) -> Error {
    Error::limit(t!(
        "Cell {0} lies far outside the table. Clear it and save the workbook again.",
        "{0} 셀이 표에서 너무 멀리 떨어져 있습니다. 그 셀을 지우고 다시 저장해 주세요.",
        format!("{}{}", letters(column as usize), u64::from(line) + 1)
    ))
}

pub fn too_many_cells() -> Error {
    Error::limit(t!(
        "The sheet has over {0} cells. Save only the rows and columns that you need.",
        "시트의 셀이 {0}개를 넘습니다. 필요한 행과 열만 저장해 주세요.",
        MAX_CELLS
    ))
}
