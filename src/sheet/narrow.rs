//! Writes part of a sheet, for a link.

use super::{
    HeaderRow, Sheet, WITHHELD,
    asides::{PIN, may_be_aside},
    cells::AMBIGUOUS,
    header::{Layout, PINNED},
    raw::write_cell,
};
use crate::work;
use std::borrow::Cow;

impl Sheet {
    /// CSV with only the columns `whole`, and the single `cells`, given by row (`None` for the header)
    /// and column. Titles and notes go, and each row stays on its line. Without `every_row`, a row
    /// that gives no cell is left blank.
    pub fn narrow(&self, whole: &[usize], cells: &[(Option<usize>, usize)], every_row: bool) -> String {
        let width = self.columns();
        let (mut is_whole, mut is_kept) = (vec![false; width], vec![false; width]);
        let mut singles = Vec::new();
        for &column in whole {
            is_whole[column] = true;
            // A title that comes twice stays twice, so that its warning survives.
            for twin in self.find_all(self.title(column)) {
                is_kept[twin] = true;
            }
        }
        for &(row, column) in cells {
            is_kept[column] = true;
            singles.extend(row.map(|row| (row * width + column) as u32));
        }
        singles.sort_unstable();
        // With no header a column goes by its place, so those before it stay, empty.
        let last = is_kept.iter().rposition(|&kept| kept).filter(|_| self.header.is_none());
        let columns: Vec<usize> = (0..width).filter(|&at| is_kept[at] || Some(at) < last).collect();

        let (mut body, mut line, mut marked) = (String::new(), self.header_line(), false);
        let mut has_row_of_words = false;
        let mut asides = self.asides.iter().filter(|_| every_row).peekable();
        let mut go_to = |to: u32, body: &mut String| {
            while line < to {
                line += 1;
                body.push_str(if asides.next_if_eq(&&line).is_some() { "\n#" } else { "\n" });
            }
        };
        for row in 0..self.rows() {
            // Stopped work is thrown away whole, so the loop may end early.
            if work::spend(60 * columns.len() as u64).is_err() {
                break;
            }
            let carries = |column: usize| {
                is_whole[column] || singles.binary_search(&((row * width + column) as u32)).is_ok()
            };
            if !every_row && !columns.iter().any(|&column| carries(column)) {
                continue;
            }
            let carried = |&column: &usize| match self.cell(row, column) {
                _ if !is_kept[column] => "".into(),
                _ if !carries(column) => WITHHELD.into(),
                cell if is_whole[column] => cell.into(),
                cell if self.is_ambiguous(row, column) && !cell.ends_with(AMBIGUOUS) => {
                    Cow::from(format!("{cell}{AMBIGUOUS}"))
                }
                cell => cell.into(),
            };
            let kept: Vec<Cow<str>> = columns.iter().map(carried).collect();
            let kept: Vec<&str> = kept.iter().map(|cell| &**cell).collect();
            go_to(self.line(row), &mut body);
            write_row(&kept, &mut body);
            // What the lost columns said of the row must still be said, past the header's last cell.
            if self.is_split(row) || may_be_aside(&kept) {
                body.push_str(if self.is_split(row) { ",,?," } else { "," });
                body.push_str(PIN);
                marked = true;
                has_row_of_words |= kept.iter().any(|cell| cell.contains(char::is_alphabetic));
            }
        }
        go_to(self.asides.last().filter(|_| every_row).map_or(0, |&last| last), &mut body);

        if self.header.is_none() {
            return format!("{PINNED}{}", body.strip_prefix('\n').unwrap_or(&body));
        }
        let mut text = "\n".repeat(self.header_line() as usize - 1);
        let titles: Vec<_> = columns.iter().map(|&column| self.title(column)).collect();
        // With no column left, the rows still need a header to stand under.
        write_row(if titles.is_empty() { &["Name"] } else { &titles }, &mut text);
        if marked && columns.len() < 2 {
            // A lone title wouldn't show which separator the rows use.
            text.push(',');
        }
        text += &body;
        // With columns gone, another line may look more like the header. Which titles the reader will
        // look for isn't known here, so any row of words might.
        let is_found = |layout: Layout| {
            layout.record == Some(0) && (layout.separator == b',' || (columns.len() < 2 && !marked))
        };
        let rows = [HeaderRow::Found, HeaderRow::Line(self.header_line())];
        if !has_row_of_words && rows.into_iter().all(|row| Layout::find(&text, &[], row).is_ok_and(is_found))
        {
            text
        } else {
            format!("{PINNED}{text}")
        }
    }
}

fn write_row(cells: &[&str], out: &mut String) {
    for (at, cell) in cells.iter().enumerate() {
        if at > 0 {
            out.push(',');
        }
        write_cell(cell, out);
    }
}
