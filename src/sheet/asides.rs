//! Tells a table's rows from the labels, totals and notes around them.

use super::{
    cells::{looks_like_value, looks_numeric},
    raw::{RawTable, Record},
};
use crate::{error::Result, number, work};

/// A last cell that makes a row count, whatever else it holds.
pub const PIN: &str = "!";

const TOTALS: &[&str] = &[
    "total",
    "totals",
    "sum",
    "subtotal",
    "grand total",
    "average",
    "avg",
    "합계",
    "총계",
    "소계",
    "총합",
    "평균",
    "계",
];
const TYPES: &[&str] = &[
    "int",
    "uint",
    "integer",
    "long",
    "short",
    "byte",
    "float",
    "double",
    "decimal",
    "number",
    "num",
    "real",
    "string",
    "str",
    "text",
    "varchar",
    "char",
    "bool",
    "boolean",
    "enum",
    "key",
    "id",
    "percent",
    "list",
    "array",
    "map",
    "dict",
    "dictionary",
    "vector",
];

/// The rows, and the lines of all else.
pub fn separate(raw: &RawTable, titles: &[String], records: &[Record]) -> Result<(Vec<Record>, Vec<u32>)> {
    let (mut rows, mut asides, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    // Totals and notes count as such only if no row follows them.
    let (mut sure_rows, mut last_line, mut after_gap) = (0, 0, false);
    for &record in records {
        work::spend(100)?;
        cells.clear();
        cells.extend(raw.cells(record));
        after_gap |= record.line > last_line + 1 && sure_rows > 0;
        last_line = record.line;
        let suspect = may_be_aside(&cells) && cells.last() != Some(&PIN);
        if suspect
            && !has_number(&cells)
            && (is_comment(&cells) || is_labels(&cells, titles, rows.is_empty()))
        {
            asides.push(record.line);
            continue;
        }
        rows.push(record);
        let first = first_filled(&cells);
        let is_prose = first.contains(':') || first.split(' ').count() > 3 || first.starts_with(['*', '(']);
        if !(suspect && (is_total(&cells) || after_gap || is_prose)) {
            (sure_rows, after_gap) = (rows.len(), false);
        }
    }
    if (1..rows.len()).contains(&sure_rows) {
        let last = rows.split_off(sure_rows);
        let sums = sums(raw, &rows, titles.len())?;
        for record in last {
            let sums_up = |(column, cell): (usize, &str)| {
                let (sum, count) = sums.get(column).copied().unwrap_or_default();
                // A mean is shown rounded.
                let slack = |it: f64| if it.fract() == 0.0 { 0.5 } else { 0.05 };
                value(cell).is_none_or(|it| (it - sum).abs() < 0.01 || (it - sum / count).abs() <= slack(it))
            };
            if raw.cells(record).enumerate().all(sums_up) {
                asides.push(record.line)
            } else {
                rows.push(record)
            }
        }
        asides.sort_unstable();
    }
    Ok((rows, asides))
}

/// Each column's sum, and how many numbers make it. Subtotals don't count.
fn sums(raw: &RawTable, rows: &[Record], columns: usize) -> Result<Vec<(f64, f64)>> {
    let mut sums = vec![(0.0, 0.0); columns];
    for &record in rows {
        let cells: Vec<&str> = raw.cells(record).collect();
        work::spend(200 * cells.len() as u64)?;
        if !is_total(&cells) {
            for (sum, cell) in sums.iter_mut().zip(cells) {
                *sum = value(cell).map_or(*sum, |value| (sum.0 + value, sum.1 + 1.0));
            }
        }
    }
    Ok(sums)
}

fn value(cell: &str) -> Option<f64> {
    Some(number::read(looks_numeric(cell).then_some(cell)?).ok()?.face.to_f64())
}

/// False for what is a row wherever it stands.
pub fn may_be_aside(cells: &[&str]) -> bool {
    is_total(cells) || !has_number(cells)
}

fn has_number(cells: &[&str]) -> bool {
    // Plain numbers first, as they are far quicker to tell.
    cells.iter().any(|cell| looks_numeric(cell)) || cells.iter().any(|cell| looks_like_value(cell))
}

fn first_filled<'a>(cells: &[&'a str]) -> &'a str {
    cells.iter().find(|cell| !cell.is_empty()).unwrap_or(&"")
}

fn is_one_of(words: &[&str], word: &str) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_comment(cells: &[&str]) -> bool {
    let first = first_filled(cells);
    first == "#" || ["# ", "//", "※", "```"].iter().any(|mark| first.starts_with(mark))
}

fn is_total(cells: &[&str]) -> bool {
    is_one_of(TOTALS, first_filled(cells).trim_end_matches(':'))
}

/// The header again, or right under it a row of types, units or Korean labels.
fn is_labels(cells: &[&str], titles: &[String], is_first: bool) -> bool {
    let filled = || cells.iter().filter(|cell| !cell.is_empty());
    let repeats =
        cells.iter().zip(titles).filter(|(cell, title)| !cell.is_empty() && **cell == **title).count();
    if !is_first {
        return repeats == filled().count();
    }
    let korean = filled().filter(|cell| cell.chars().any(|c| ('가'..='힣').contains(&c))).count();
    // A mob whose numbers are all still "미정" repeats itself, and labels don't.
    let varied = cells.len() > 2 && cells.windows(2).all(|pair| pair[0].is_empty() || pair[0] != pair[1]);
    let names_itself = filled().any(|cell| is_one_of(&["이름", "체력", "명칭", "번호"], cell));
    is_types(cells) || repeats > 0 || names_itself || (varied && korean > 1 && korean * 2 > cells.len())
}

/// Whether a row gives its columns' types or units. A known type vouches for a game's own beside them.
pub fn is_types(cells: &[&str]) -> bool {
    let is_type = |cell: &str| {
        // `List<int>`, `enum|Move`, `int32[]`
        let word = cell.split(['<', '|', '[', '(', ':', '?', '#']).next().unwrap_or(cell).trim_end();
        is_one_of(TYPES, word.trim_end_matches(|c: char| c.is_ascii_digit()))
    };
    let is_unit =
        |cell: &str| cell.starts_with(['(', '[', '%']) || cell.bytes().all(|byte| b"-:".contains(&byte));
    let filled = || cells.iter().filter(|cell| !cell.is_empty());
    // A mob may be called Key and have "todo" for its numbers, so the first cell vouches for nothing.
    filled().skip(1).any(|cell| is_type(cell)) || filled().all(|cell| is_type(cell) || is_unit(cell))
}
