//! A table as text for a wiki, a forum or a spreadsheet, with a link back to its build.

mod escape;
mod write;

use crate::{
    error::{Error, Result},
    report::{Cell, CellMark, Report, Row, Table},
    t,
    text::Text,
};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Wikitext,
    NamuMark,
    Markdown,
    Html,
    Csv,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Wikitext, Self::NamuMark, Self::Markdown, Self::Html, Self::Csv];

    /// As the API spells it.
    pub fn id(self) -> &'static str {
        ["wikitext", "namumark", "markdown", "html", "csv"][self as usize]
    }

    pub fn from_id(id: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|format| format.id().eq_ignore_ascii_case(id));
        found.ok_or_else(|| not_among("format", id, &mut Self::ALL.into_iter().map(Self::id)))
    }
}

/// What every format writes.
struct Export<'a> {
    caption: String,
    /// The author's title. It is all that a CSV file has of the caption.
    title: &'a str,
    labels: Vec<&'a str>,
    /// Whether each column holds any number, and so is set to the right.
    numeric: Vec<bool>,
    rows: Vec<Vec<(&'a Cell, Option<CellMark>)>>,
    url: String,
    link_label: String,
}

/// The table `id` of a report.
///
/// `base` is the address of the site that the link leads back to. `columns` picks and orders the
/// columns by their ids, and is empty for all of them.
pub fn table<'a>(
    report: &'a Report,
    id: &str,
    format: Format,
    base: &str,
    columns: &[&str],
) -> Result<String> {
    let table = report
        .table(id)
        .ok_or_else(|| not_among("table", id, &mut report.tables.iter().map(|table| table.id.as_str())))?;
    let mut picked = Vec::new();
    for id in columns {
        let known = &mut table.columns.iter().map(|column| column.id.as_str());
        picked.push(table.position(id).ok_or_else(|| not_among("columns", id, known))?);
    }
    if picked.is_empty() {
        picked.extend(0..table.columns.len());
    }
    let legend = legend(table, &picked);
    let caption = [&report.caption, &table.title, &legend].map(String::as_str);
    let cells = |row: &'a Row| picked.iter().map(|&at| (&row.cells[at], row.cell_mark(at))).collect();
    let export = Export {
        caption: caption.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "),
        title: &report.title,
        labels: picked.iter().map(|&at| table.columns[at].label.as_str()).collect(),
        numeric: picked
            .iter()
            .map(|&at| table.rows.iter().any(|row| row.cells[at].value().is_some()))
            .collect(),
        rows: table.rows.iter().map(cells).collect(),
        url: site_address(base)? + &report.link,
        link_label: t!("Open this build in hitmath", "hitmath에서 이 빌드 열기").get(report.lang),
    };
    write::text(&export, format)
}

/// What the marks in these columns mean. It is empty if they have none.
fn legend(table: &Table, columns: &[usize]) -> String {
    let marks = || table.rows.iter().flat_map(|row| &row.cell_marks).filter(|(at, _)| columns.contains(at));
    let used = CellMark::ALL.into_iter().filter(|&wanted| marks().any(|&(_, mark)| mark == wanted));
    let meanings =
        Text::join(used.map(|mark| t!("{0} {1}", "{0} {1}", mark.symbol(), mark.label())).collect(), ", ");
    let has_aim = marks().any(|&(_, mark)| mark != CellMark::Best);
    if has_aim { t!("Aiming for {0}: {1}", "목표 범위 {0}: {1}", table.aim, meanings) } else { meanings }
        .get(table.lang)
}

fn not_among(key: &str, typed: &str, known: &mut dyn Iterator<Item = &str>) -> Error {
    let known = Text::join(known.map(Text::plain).collect(), ", ");
    let message = t!(
        "There is no {0} here. Choose from: {1}.",
        "{0} 항목은 없습니다. 다음 중에서 골라 주세요: {1}",
        Text::quote(typed),
        known
    );
    Error::bad_value(key, message)
}

/// The base without its fragment, and with nothing in it that would end a link in any format.
fn site_address(base: &str) -> Result<String> {
    const ENDS_A_LINK: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'\'')
        .add(b'(')
        .add(b')')
        .add(b'<')
        .add(b'>')
        .add(b'\\')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    const IN_A_PATH: &AsciiSet = &ENDS_A_LINK.add(b'[').add(b']');

    let base = base.split('#').next().unwrap_or(base).trim();
    let scheme = base.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains('/'));
    if scheme.is_some_and(|scheme| !["http", "https"].iter().any(|known| known.eq_ignore_ascii_case(scheme)))
    {
        let message = t!(
            "The base must be a web address, starting with https:// or http://.",
            "base는 https:// 또는 http://로 시작하는 웹 주소여야 합니다."
        );
        return Err(Error::bad_value("base", message));
    }
    // An IPv6 host keeps its brackets.
    let (host, path) = base.split_at(base.match_indices('/').nth(2).map_or(base.len(), |(at, _)| at));
    Ok(utf8_percent_encode(host, ENDS_A_LINK).chain(utf8_percent_encode(path, IN_A_PATH)).collect())
}
