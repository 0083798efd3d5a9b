//! The layout of a table in each format.

use super::{Export, Format, escape};
use crate::{
    error::Result,
    report::{Cell, CellMark},
    work,
};

/// The text that starts a row, ends it, and stands between its cells.
struct Line {
    start: &'static str,
    between: &'static str,
    end: &'static str,
    /// Before and after a cell of text, and a cell in a column of numbers.
    around: [[&'static str; 2]; 2],
}

const fn line(start: &'static str, between: &'static str, end: &'static str) -> Line {
    Line { start, between, end, around: [["", ""]; 2] }
}

/// The heading row, and every other.
fn lines(format: Format) -> [Line; 2] {
    match format {
        Format::Wikitext => [
            line("|-\n! ", " !! ", "\n"),
            Line {
                around: [["", ""], ["style=\"text-align:right\" | ", ""]],
                ..line("|-\n| ", " || ", "\n")
            },
        ],
        // Spaces align a cell, and keep an empty one from merging with the next.
        Format::NamuMark => [
            Line { around: [[" ", " "]; 2], ..line("||", "||", "||\n") },
            Line { around: [["", " "], [" ", ""]], ..line("||", "||", "||\n") },
        ],
        Format::Markdown => [line("| ", " | ", " |\n"), line("| ", " | ", " |\n")],
        Format::Html => [
            Line {
                around: [["<th scope=\"col\">", "</th>"]; 2],
                ..line("<thead>\n<tr>", "", "</tr>\n</thead>\n")
            },
            Line {
                around: [["<td>", "</td>"], ["<td style=\"text-align:right\">", "</td>"]],
                ..line("<tr>", "", "</tr>\n")
            },
        ],
        Format::Csv => [line("", ",", "\r\n"), line("", ",", "\r\n")],
    }
}

pub fn text(export: &Export, format: Format) -> Result<String> {
    let escaped = |text: &str| {
        let mut out = String::new();
        escape::push(&mut out, text, format);
        out
    };
    let (title, label, url) = (&escaped(&export.caption), &escaped(&export.link_label), export.url.as_str());
    let [heading, body] = lines(format);

    let mut out = match format {
        Format::Wikitext => format!("{{| class=\"wikitable sortable\"\n|+ {title}\n"),
        Format::Html => format!("<table>\n<caption>{title}</caption>\n"),
        // Excel needs the mark to read UTF-8.
        Format::Csv => "\u{FEFF}".into(),
        Format::NamuMark | Format::Markdown => String::new(),
    };
    push_row(&mut out, &heading, &export.numeric, &|out, at| {
        let bold = if format == Format::NamuMark && !export.labels[at].is_empty() { "'''" } else { "" };
        out.extend([bold, &escaped(export.labels[at]), bold]);
    });
    match format {
        Format::Markdown => push_row(&mut out, &body, &export.numeric, &|out, at| {
            out.push_str(if export.numeric[at] { "---:" } else { "---" });
        }),
        Format::Html => out.push_str("<tbody>\n"),
        _ => {}
    }
    for row in &export.rows {
        work::spend(500 * row.len() as u64)?;
        push_row(&mut out, &body, &export.numeric, &|out, at| push_cell(out, row[at], format));
    }
    match format {
        Format::Wikitext => out.extend(["|}\n[", url, " ", label, "]\n"]),
        Format::NamuMark => out.extend(["\n", title, " · [[", url, "|", label, "]]\n"]),
        Format::Markdown => out.extend(["\n", title, " · [", label, "](", url, ")\n"]),
        Format::Html => {
            out.extend(["</tbody>\n</table>\n<p><a href=\"", &escaped(url), "\">", label, "</a></p>\n"]);
        }
        // As wide as the rest, for readers that refuse a ragged file.
        Format::Csv => {
            for text in [export.title, url].into_iter().filter(|text| !text.is_empty()) {
                push_row(&mut out, &body, &export.numeric, &|out, at| {
                    escape::push(out, if at == 0 { text } else { "" }, format);
                });
            }
        }
    }
    Ok(out)
}

fn push_row(out: &mut String, line: &Line, numeric: &[bool], content: &dyn Fn(&mut String, usize)) {
    out.push_str(line.start);
    for (at, &numeric) in numeric.iter().enumerate() {
        let [before, after] = line.around[usize::from(numeric)];
        out.extend([if at == 0 { "" } else { line.between }, before]);
        content(out, at);
        out.push_str(after);
    }
    out.push_str(line.end);
}

fn push_cell(out: &mut String, (cell, mark): (&Cell, Option<CellMark>), format: Format) {
    let text = cell.text();
    match cell {
        // Without groups, any program reads it as a number.
        Cell::Number(..) if format == Format::Csv => out.extend(text.split(',')),
        // Numbers stay readable in the source. Only `<0.01%` and its like hold markup.
        Cell::Number(..) if !text.starts_with(['<', '>']) => out.push_str(&text),
        _ => escape::push(out, &text, format),
    }
    // The mark comes last, so that a wiki still sorts by the number. In a spreadsheet it would make the cell text.
    if let Some(mark) = mark.filter(|_| format != Format::Csv) {
        out.extend([" ", mark.symbol()]);
    }
}
