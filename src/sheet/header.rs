//! Finds the separator and the header: the reading in which some line looks most like one.

use super::{
    MAX_BYTES,
    asides::is_types,
    bad_table,
    cells::{looks_like_value, looks_numeric},
    fold,
    guess::{HP_WORDS, IDS, NAMES, USUAL_HP},
    line_number,
    raw::{RawTable, Record},
    too_large,
};
use crate::{error::Result, number, t};

/// On a tie the first wins, so a lone column of `1,200` isn't split.
const SEPARATORS: [u8; 4] = *b"\t;,|";
/// A first line that says that the table has commas and, unless told otherwise, starts with its header.
pub const PINNED: &str = "sep=,!\n";
const SEARCHED_RECORDS: usize = 40;
const SEARCHED_BYTES: usize = 1 << 16;
/// The lowest line that may be named as the header.
pub const MAX_HEADER_LINE: u32 = 1_000;

/// Where a table has its titles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HeaderRow {
    /// On the line that looks most like a header.
    #[default]
    Found,
    /// Nowhere. The columns go by their letters.
    Absent,
    Line(u32),
}

impl HeaderRow {
    /// Reads a key that holds a line, or 0 for none. What can't be read leaves the header to be found.
    pub fn from_text(text: Option<&str>) -> Self {
        let line = text.and_then(|text| number::read(text).ok()?.face.to_i64());
        match line.and_then(|line| u32::try_from(line).ok()) {
            Some(0) => Self::Absent,
            Some(line @ ..=MAX_HEADER_LINE) => Self::Line(line),
            _ => Self::Found,
        }
    }
}

/// How a text is to be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The byte at which the table starts, past Excel's `sep=;` line.
    pub start: usize,
    pub separator: u8,
    /// Whether it starts with [`PINNED`], as a table that was written for a link may.
    pub is_pinned: bool,
    /// The header's place among the records. Of a header in two rows, the lower one's.
    pub record: Option<usize>,
    pub titles: Vec<String>,
}

/// How much a line looks like a header: its known titles, its words over numbers, and all its words.
/// Where the first two are 0 it is likely no header at all, and the numbers that a separator yields break a tie.
type Score = [usize; 4];

impl Layout {
    /// `wanted` are the titles that the caller looks for. However long the text, only its top is read.
    pub fn find(text: &str, wanted: &[&str], row: HeaderRow) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(too_large());
        }
        let ((start, declared), is_pinned) = (declared_separator(text), text.starts_with(PINNED));
        let (top, most) = match row {
            HeaderRow::Line(line) => (&text[start..], line as usize + SEARCHED_RECORDS),
            _ => (top(&text[start..]), SEARCHED_RECORDS),
        };
        let known: Vec<String> =
            [wanted, NAMES, IDS, USUAL_HP, HP_WORDS].concat().into_iter().map(fold).collect();
        let (mut best, mut best_score, mut refusal) = (None, Score::default(), None);
        for separator in SEPARATORS.into_iter().filter(|&known| declared.is_none_or(|given| given == known)) {
            let (raw, records) = match RawTable::read(top, separator, most) {
                Ok(read) => read,
                Err(error) => {
                    refusal = Some(error);
                    continue;
                }
            };
            let top = Top::new(raw, records);
            let scored = |record| (top.score(record, &known), Some(record));
            let candidates: Vec<_> = match row {
                HeaderRow::Absent => vec![(top.score_as_data(separator), None)],
                HeaderRow::Found if is_pinned => {
                    top.records.first().map(|_| ([1; 4], Some(0))).into_iter().collect()
                }
                HeaderRow::Found => (0..top.records.len()).map(scored).collect(),
                HeaderRow::Line(line) => {
                    let named = top.records.iter().position(|record| record.line == line);
                    // It is the header even if all its titles are numbers.
                    named
                        .map(scored)
                        .map(|([a, b, c, _], at)| ([a, b, c + 1, top.values * usize::from(a + b == 0)], at))
                        .into_iter()
                        .collect()
                }
            };
            for (score, record) in candidates {
                if score > best_score {
                    let (record, titles) = match record {
                        Some(record) if row == HeaderRow::Found && !is_pinned => top.in_two_rows(record),
                        Some(record) => (Some(record), top.titles(record)),
                        None => (None, Vec::new()),
                    };
                    (best, best_score) = (Some(Self { start, separator, is_pinned, record, titles }), score);
                }
            }
        }
        match (best, refusal, row) {
            // Under the right separator a row was too wide, and the others found only a line of text.
            (best, Some(refusal), _) if best.as_ref().is_none_or(|best| best.titles.len() < 2) => {
                Err(refusal)
            }
            (Some(best), ..) => Ok(best),
            (None, _, HeaderRow::Line(line)) => Err(bad_table(t!(
                "Row {0} is empty, so it can't be the header. Pick another row.",
                "{0}행은 비어 있어 머리글이 될 수 없습니다. 다른 행을 골라 주세요.",
                line_number(line)
            ))),
            _ => Err(bad_table(t!(
                "The table has no header. Copy it with the row that names its columns, or say that it has none with header=0.",
                "표에 머리글이 없습니다. 열 이름이 적힌 행도 함께 복사하거나, header=0으로 머리글이 없다고 지정해 주세요."
            ))),
        }
    }
}

/// The start of a text, in which its header is looked for.
pub fn top(text: &str) -> &str {
    let blank = text.bytes().take_while(|byte| b"\r\n".contains(byte)).count();
    let end = (blank + SEARCHED_BYTES..text.len()).find(|&at| text.is_char_boundary(at));
    &text[..end.unwrap_or(text.len())]
}

/// A header may spell a column as the formula does.
fn title(cell: &str) -> &str {
    let mut title = cell;
    while let Some(rest) = title.strip_prefix("target.").or(title.strip_prefix("Target.")) {
        title = rest.trim_start();
    }
    title
}

fn declared_separator(text: &str) -> (usize, Option<u8>) {
    let rest = text.trim_start_matches('\u{FEFF}').as_bytes();
    match rest {
        [b's', b'e', b'p', b'=', separator, after @ ..] if SEPARATORS.contains(separator) => {
            let line = after.iter().position(|&byte| byte == b'\n').map_or(after.len(), |end| end + 1);
            (text.len() - after.len() + line, Some(*separator))
        }
        _ => (0, None),
    }
}

/// The first records of a text, under one separator.
struct Top {
    raw: RawTable,
    records: Vec<Record>,
    /// How many cells hold a number or a roll.
    values: usize,
}

impl Top {
    fn new(raw: RawTable, records: Vec<Record>) -> Self {
        let cells = records.iter().flat_map(|&record| raw.cells(record));
        Self { values: cells.filter(|cell| looks_like_value(cell)).count(), raw, records }
    }

    fn cells(&self, record: usize) -> Vec<&str> {
        self.raw.cells(self.records[record]).collect()
    }

    fn titles(&self, record: usize) -> Vec<String> {
        self.cells(record).into_iter().map(title).map(String::from).collect()
    }

    /// `known` are folded titles.
    fn score(&self, record: usize, known: &[String]) -> Score {
        let (cells, mut score, mut seen) = (self.cells(record), Score::default(), Vec::new());
        for (column, &cell) in cells.iter().enumerate() {
            // A cell that is merged across several columns counts once.
            if cell.is_empty() || looks_numeric(cell) || (column > 0 && cells[column - 1] == cell) {
                continue;
            }
            // Under the wrong separator a whole line is one cell, and `Hp,` must not pass for `Hp`.
            let folded = fold(title(cell));
            if known.contains(&folded)
                && !seen.contains(&folded)
                && !cell.contains(SEPARATORS.map(char::from))
            {
                seen.push(folded);
            }
            let mut below = self.records[record + 1..].iter().take(6);
            score[1] += usize::from(below.any(|&record| looks_like_value(self.raw.cell(record, column))));
            score[2] += 1;
        }
        score[0] = seen.len();
        if score[..2] == [0, 0] && score[2] > 0 {
            score[3] = self.values;
        }
        score
    }

    /// With no header, the separator is the tab if there is one, or else the one that gives most numbers.
    fn score_as_data(&self, separator: u8) -> Score {
        let has_tabs = separator == b'\t' && self.records.iter().any(|record| record.trimmed_width > 1);
        [usize::from(has_tabs), self.values, 1, 0]
    }

    /// The last record and the titles of the header that `record` is part of. In two rows, a column's
    /// title is its lowest:
    ///
    /// ```text
    /// Name  Hp  Guard
    ///           Def    Res     →  Name, Hp, Def, Res
    /// ```
    fn in_two_rows(&self, record: usize) -> (Option<usize>, Vec<String>) {
        let uppers = [Some(record), record.checked_sub(1)];
        let Some(upper) = uppers.into_iter().flatten().find(|&upper| self.is_upper_row(upper)) else {
            return (Some(record), self.titles(record));
        };
        let (above, mut titles) = (self.titles(upper), self.titles(upper + 1));
        titles.resize(titles.len().max(above.len()), String::new());
        for (title, above) in titles.iter_mut().zip(above).filter(|(title, _)| title.is_empty()) {
            *title = above;
        }
        (Some(upper + 1), titles)
    }

    /// Whether a record's first title reaches down into the next, and another spans two titles there.
    /// A workbook repeats a merged cell's text, and pasted cells leave the rest of it blank.
    fn is_upper_row(&self, record: usize) -> bool {
        let [upper, lower, ..] = self.records[record..] else { return false };
        let (above, below) = (self.cells(record), self.cells(record + 1));
        let has_numbers = above.iter().chain(&below).any(|cell| looks_like_value(cell));
        if lower.line != upper.line + 1 || has_numbers || is_types(&below) {
            return false;
        }
        let cell = |record, column| self.raw.cell(record, column);
        let first = above.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let spans = |column: usize| {
            let (group, left, right) = (cell(upper, column), cell(lower, column), cell(lower, column + 1));
            let has_two = !left.is_empty() && !right.is_empty() && left != right && left != group;
            has_two && !group.is_empty() && ["", group].contains(&cell(upper, column + 1))
        };
        ["", above[first]].contains(&cell(lower, first)) && (first + 1..above.len()).any(spans)
    }
}
