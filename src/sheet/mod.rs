//! Tables as people paste and save them: a header somewhere near the top, and rows under it.

mod asides;
mod cells;
#[cfg(feature = "reader")]
pub mod file;
mod guess;
mod header;
mod marks;
mod memo;
mod narrow;
mod raw;
mod roll;
mod titles;

pub use cells::{AMBIGUOUS, CellValue, WITHHELD};
pub use guess::HpColumns;
pub use header::{HeaderRow, MAX_HEADER_LINE};
pub use memo::{open, open_at};
pub use roll::Roll;
pub use titles::{fold, identifier};

use crate::{
    error::{Code, Error, Result},
    t,
    text::Text,
};
use header::Layout;
use raw::{RawTable, Record};
use std::cell::OnceCell;
use titles::Title;

pub const MAX_ROWS: usize = 50_000;
/// Titles, labels and notes come on top of the rows.
const MAX_RECORDS: usize = MAX_ROWS + 1_000;
const MAX_COLUMNS: usize = 2_000;
const PREVIEWED_ROWS: usize = 30;
pub const MAX_BYTES: usize = 50 << 20;

/// Rows and columns count from 0. A *line* is a row's number as a spreadsheet shows it.
#[derive(Debug)]
pub struct Sheet {
    raw: RawTable,
    layout: Layout,
    /// `None` for a table that has none.
    header: Option<Record>,
    titles: Vec<Title>,
    rows: Vec<Record>,
    /// The lines under the header that hold labels, totals or notes.
    asides: Vec<u32>,
    /// The most cells that a row can have without a sign that a comma has split one.
    usual_width: u32,
    /// For each column, worked out when first needed.
    marks: Vec<OnceCell<marks::Marks>>,
    guesses: OnceCell<guess::Guesses>,
}

impl Sheet {
    /// `wanted` are the titles that tell the header from the lines around it. See also [`open`].
    pub fn read(text: &str, wanted: &[&str]) -> Result<Self> {
        Self::read_at(text, wanted, HeaderRow::Found)
    }

    pub fn read_at(text: &str, wanted: &[&str], header: HeaderRow) -> Result<Self> {
        Self::with_layout(text, Layout::find(text, wanted, header)?)
    }

    /// The header and the first rows alone, which is quick however long the text is.
    pub fn preview(text: &str, wanted: &[&str], header: HeaderRow) -> Result<Self> {
        let layout = Layout::find(text, wanted, header)?;
        let most = layout.record.unwrap_or(0) + PREVIEWED_ROWS;
        let (raw, records) = RawTable::read(&text[layout.start..], layout.separator, most)?;
        Self::new(layout, raw, &records)
    }

    fn with_layout(text: &str, layout: Layout) -> Result<Self> {
        let (raw, records) = RawTable::read(&text[layout.start..], layout.separator, MAX_RECORDS + 1)?;
        let sheet = Self::new(layout, raw, &records)?;
        if sheet.rows() > MAX_ROWS || records.len() > MAX_RECORDS {
            return Err(too_many_rows());
        }
        Ok(sheet)
    }

    fn new(layout: Layout, raw: RawTable, records: &[Record]) -> Result<Self> {
        let header = layout.record.map(|record| records[record]);
        let below = &records[layout.record.map_or(0, |record| record + 1)..];
        let mut titles = layout.titles.clone();
        if header.is_none() {
            // A link's last column is in use even if it is blank all the way down.
            let width = |row: &Record| if layout.is_pinned { row.width } else { row.trimmed_width };
            let columns = below.iter().map(width).max().unwrap_or(0) as usize;
            titles.resize(columns.min(MAX_COLUMNS), String::new());
        }
        let (rows, asides) = asides::separate(&raw, &titles, below)?;
        let widths = rows.iter().map(|row| row.width);
        let usual_width = match header {
            Some(header) => widths.min().unwrap_or(0).max(header.width),
            None => median(widths.collect()),
        };
        let marks = vec![OnceCell::new(); titles.len()];
        let (titles, guesses) = (Title::all(titles), OnceCell::new());
        Ok(Self { raw, layout, header, titles, rows, asides, usual_width, marks, guesses })
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn columns(&self) -> usize {
        self.titles.len()
    }

    pub fn line(&self, row: usize) -> u32 {
        self.rows[row].line
    }

    pub fn row_at(&self, line: i64) -> Option<usize> {
        self.rows.binary_search_by_key(&line, |row| row.line.into()).ok()
    }

    /// 0 for a table that has no header.
    pub fn header_line(&self) -> u32 {
        self.header.map_or(0, |header| header.line)
    }

    /// Whether the line that was taken for the header has numbers, but no word above a number, nor one for hit points.
    pub fn seems_headerless(&self) -> bool {
        let Some(header) = self.header.filter(|_| self.hp_columns().is_none()) else { return false };
        let is_value = |record, column| cells::looks_like_value(self.raw.cell(record, column));
        let is_title = |column| {
            let is_word = !is_value(header, column) && !self.raw.cell(header, column).is_empty();
            is_word && self.rows.iter().take(6).any(|&row| is_value(row, column))
        };
        (0..self.columns()).any(|column| is_value(header, column)) && !(0..self.columns()).any(is_title)
    }

    pub fn aside_lines(&self) -> &[u32] {
        &self.asides
    }

    /// Past its first cell a split row gives none, since each may belong to any column before it.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        if column > 0 && self.is_split(row) { WITHHELD } else { self.raw.cell(self.rows[row], column) }
    }

    /// What a row is called, given the [`Self::name_column`].
    pub fn name(&self, row: usize, names: Option<usize>) -> Option<&str> {
        Some(self.cell(row, names?)).filter(|name| !matches!(*name, "" | WITHHELD))
    }

    pub fn require_rows(&self) -> Result<()> {
        if self.rows.is_empty() {
            return Err(bad_table(t!(
                "The table has a header but no rows. Copy the rows too.",
                "표에 머리글만 있고 행이 없습니다. 행도 함께 복사해 주세요."
            )));
        }
        Ok(())
    }
}

/// Whether a text starts as JSON does. A CSV file may start with `[Mobs]` or `[id],[hp]`.
pub fn is_json(text: &str) -> bool {
    // JSON allows no comment or code fence, but its own error says best what is wrong with them.
    let mut text = text.trim_start();
    while text.starts_with("//") || text.starts_with("```") {
        text = text.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    let starts = |open, next: &[&str]| {
        let rest = text.strip_prefix(open).map(str::trim_start);
        rest.is_some_and(|rest| next.iter().any(|next| rest.starts_with(next)))
    };
    starts('{', &["\"", "}"]) || starts('[', &["{", "[", "]", "null"])
}

fn median(mut widths: Vec<u32>) -> u32 {
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

/// A line's number for a message, with no comma in it, as a spreadsheet shows it.
pub fn line_number(line: u32) -> Text {
    Text::plain(&line.to_string())
}

fn bad_table(message: Text) -> Error {
    Error::new(Code::BadTable, message)
}

fn too_many_rows() -> Error {
    Error::limit(t!(
        "A table holds at most {0} rows. Split it, or leave some out.",
        "표는 {0}행까지만 읽을 수 있습니다. 표를 나누거나 행을 줄여 주세요.",
        MAX_ROWS
    ))
}

fn too_many_columns(line: u32) -> Error {
    Error::limit(t!(
        "Row {0} has over {1} columns. Keep only those that you need.",
        "{0}행의 열이 {1}개를 넘습니다. 필요한 열만 남겨 주세요.",
        line_number(line),
        MAX_COLUMNS
    ))
}

pub fn too_large() -> Error {
    Error::limit(t!(
        "A table or its file holds at most 50 MB. Save only the sheet and columns that you need.",
        "표와 파일은 50MB까지만 읽을 수 있습니다. 필요한 시트와 열만 저장해 주세요."
    ))
}
