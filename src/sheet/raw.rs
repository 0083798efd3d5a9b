//! Separated text, split into cells.

use super::{MAX_COLUMNS, too_many_columns};
use crate::{error::Result, work};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The text of every cell, end to end.
#[derive(Debug)]
pub struct RawTable {
    text: String,
    /// Cell `i` runs from `bounds[i]` to `bounds[i + 1]`.
    bounds: Vec<u32>,
}

/// A line with something on it. A quoted cell's own line breaks don't start one.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub line: u32,
    first: u32,
    /// Its cells up to the last that isn't blank.
    pub trimmed_width: u32,
    /// All of its cells.
    pub width: u32,
}

impl RawTable {
    /// Reads up to `most` records.
    pub fn read(text: &str, separator: u8, most: usize) -> Result<(Self, Vec<Record>)> {
        let mut raw = Self { text: String::new(), bounds: vec![0] };
        let mut fields = Fields::new(text, separator);
        let (mut records, mut line) = (Vec::new(), 0);
        while !fields.rest.is_empty() && records.len() < most {
            line += 1;
            let before = fields.rest.len();
            let mut record = Record { line, first: raw.bounds.len() as u32 - 1, trimmed_width: 0, width: 0 };
            loop {
                let (cell, is_last) = fields.next();
                record.width += 1;
                if !cell.is_empty() {
                    raw.push(&mut record, cell)?;
                }
                if is_last {
                    break;
                }
            }
            if record.trimmed_width > 0 {
                records.push(record);
            }
            work::spend((before - fields.rest.len()) as u64 * 12)?;
        }
        Ok((raw, records))
    }

    fn push(&mut self, record: &mut Record, cell: &str) -> Result<()> {
        if record.width as usize > MAX_COLUMNS {
            return Err(too_many_columns(record.line));
        }
        self.bounds.resize((record.first + record.width) as usize, self.text.len() as u32);
        self.text.push_str(cell);
        self.bounds.push(self.text.len() as u32);
        record.trimmed_width = record.width;
        Ok(())
    }

    pub fn cell(&self, record: Record, column: usize) -> &str {
        if column >= record.trimmed_width as usize {
            return "";
        }
        let at = record.first as usize + column;
        &self.text[self.bounds[at] as usize..self.bounds[at + 1] as usize]
    }

    pub fn cells(&self, record: Record) -> impl Iterator<Item = &str> {
        (0..record.trimmed_width as usize).map(move |column| self.cell(record, column))
    }
}

/// Reads one cell at a time, because blank lines count here and a CSV reader skips them.
struct Fields<'a> {
    rest: &'a [u8],
    quoted: Reader,
    literal: Reader,
    cell: Vec<u8>,
}

impl<'a> Fields<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let reader = |quoting| ReaderBuilder::new().delimiter(separator).quoting(quoting).build();
        Self { rest: text.as_bytes(), quoted: reader(true), literal: reader(false), cell: vec![0; 256] }
    }

    /// The next cell, trimmed, and whether it ends its line.
    fn next(&mut self) -> (&str, bool) {
        while let [b' ', rest @ ..] | [0xEF, 0xBB, 0xBF, rest @ ..] = self.rest {
            self.rest = rest;
        }
        let (mut read, mut length, mut is_last) = (self.rest.len().min(1), 0, true);
        if !matches!(self.rest, [] | [b'\r' | b'\n', ..]) {
            (read, length, is_last) = field(&mut self.quoted, self.rest, &mut self.cell);
            if self.rest[0] == b'"' && !is_closed(&self.rest[1..read]) {
                // A stray quotation mark would swallow the rows below it.
                (read, length, is_last) = field(&mut self.literal, self.rest, &mut self.cell);
            }
        }
        let (taken, rest) = self.rest.split_at(read);
        self.rest = rest.strip_prefix(b"\n").filter(|_| taken.ends_with(b"\r")).unwrap_or(rest);
        let cell = std::str::from_utf8(&self.cell[..length]).unwrap_or_default();
        (cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200B}'), is_last)
    }
}

/// The bytes read, the bytes written, and whether the line ended.
fn field(reader: &mut Reader, input: &[u8], out: &mut Vec<u8>) -> (usize, usize, bool) {
    reader.reset();
    let (mut read, mut written) = (0, 0);
    loop {
        let (result, more_read, more_written) = reader.read_field(&input[read..], &mut out[written..]);
        (read, written) = (read + more_read, written + more_written);
        match result {
            ReadFieldResult::OutputFull => out.resize(out.len() * 2, 0),
            ReadFieldResult::Field { record_end } => return (read, written, record_end),
            ReadFieldResult::InputEmpty | ReadFieldResult::End => return (read, written, true),
        }
    }
}

/// Whether what follows an opening quotation mark ends with a closing one, before its separator.
fn is_closed(raw: &[u8]) -> bool {
    let raw = if let [cell @ .., b',' | b';' | b'|'] = raw { cell } else { raw };
    raw.trim_ascii_end().ends_with(b"\"")
}

/// Writes a cell so that it reads back the same under any separator.
pub fn write_cell(cell: &str, out: &mut String) {
    if cell.bytes().any(|byte| b"\t,;|\"\r\n".contains(&byte)) {
        out.push('"');
        out.push_str(&cell.replace('"', "\"\""));
        out.push('"');
    } else {
        out.push_str(cell);
    }
}
