//! Finds in pasted tables the kinds of mistake that designers otherwise find by eye.

mod stages;
mod titles;
mod values;

pub use stages::{COLUMNS_KEY, mob_columns};

use super::dictionary;
use crate::{
    error::Result,
    fight::targets::{KeyTexts, Table},
    number::Style,
    report::{Cell, Report},
    sheet::{self, Sheet},
    t,
    text::Text,
};
use std::rc::Rc;

/// The keys of the tables.
pub const TABLES: [&str; 3] = ["targets", "weapons", "stages"];
/// A column of blanks says no more at 50,000 findings than at this many.
const MAX_OF_A_KIND: usize = 5_000;

/// A row, or `None` for the header, and a column.
type Place = (Option<usize>, usize);

struct Finding {
    place: Place,
    code: &'static str,
    text: Text,
}

/// One table and what is wrong in it.
pub struct Checked {
    pub key: &'static str,
    pub sheet: Rc<Sheet>,
    findings: Vec<Finding>,
    counts: Vec<(&'static str, usize)>,
    /// The cells that a link needs to give the same findings, and the columns that it needs whole.
    pub evidence: Vec<Place>,
    pub whole: Vec<usize>,
    /// Why a check couldn't run.
    unchecked: Option<Text>,
}

impl Checked {
    fn new(key: &'static str, sheet: Rc<Sheet>) -> Self {
        let (findings, counts, evidence, whole) = Default::default();
        Self { key, sheet, findings, counts, evidence, whole, unchecked: None }
    }

    /// `others` are the cells that, with the one at `place`, make the mistake.
    fn find(&mut self, code: &'static str, place: Place, others: &[Place], text: Text) {
        let kind = self.counts.iter().position(|count| count.0 == code).unwrap_or_else(|| {
            self.counts.push((code, 0));
            self.counts.len() - 1
        });
        if self.counts[kind].1 < MAX_OF_A_KIND {
            self.counts[kind].1 += 1;
            self.evidence.push(place);
            self.evidence.extend(others);
            self.findings.push(Finding { place, code, text });
        }
    }
}

/// The mob table, and how the build reads it.
pub struct Mobs {
    sheet: Rc<Sheet>,
    /// The columns that the formulas read.
    used: Vec<usize>,
    /// The columns whose blank cells have a value.
    defaulted: Vec<usize>,
}

impl Mobs {
    /// `titles` are those that the formulas read.
    pub fn new(table: &Table, titles: &[&str]) -> Self {
        Self {
            sheet: table.sheet.clone(),
            used: table.number_columns(titles),
            defaulted: table.defaulted_columns(titles),
        }
    }
}

/// Checks each table that there is, whatever is wrong with another, and gives the first error too.
pub fn run(targets: Option<Mobs>, keys: &dyn KeyTexts) -> (Vec<Checked>, Result<()>) {
    let text = |key| keys.key_text(key);
    let (mut all, mut outcome) = (Vec::<Checked>::new(), Ok(()));
    for key in TABLES {
        let checked = match (key, text(key), &targets) {
            ("targets", _, Some(mobs)) => check(key, mobs.sheet.clone(), &mobs.used, &mobs.defaulted),
            ("weapons", Some(text), _) => sheet::open(&text, &dictionary::titles().collect::<Vec<_>>())
                .and_then(|sheet| check(key, sheet, &[], &[])),
            ("stages", Some(stages), _) => {
                let mobs = all.first_mut().filter(|table| table.key == "targets");
                stages::check(&stages, &text(COLUMNS_KEY).unwrap_or_default(), mobs)
            }
            _ => continue,
        };
        outcome = outcome.and(checked.map(|checked| all.push(checked)).map_err(|error| error.blame(key)));
    }
    (all, outcome)
}

fn check(key: &'static str, sheet: Rc<Sheet>, used: &[usize], defaulted: &[usize]) -> Result<Checked> {
    let mut checked = Checked::new(key, sheet);
    titles::check(&mut checked, key == "targets", used)?;
    values::check(&mut checked, used, defaulted)?;
    if key == "weapons" {
        values::check_delays(&mut checked)?;
    }
    Ok(checked)
}

pub fn report(all: &[Checked], report: &mut Report) {
    if all.is_empty() {
        return;
    }
    let lang = report.lang;
    for reason in all.iter().filter_map(|checked| checked.unchecked.clone()) {
        report.warn("unchecked", reason);
    }
    let found: usize = all.iter().map(|checked| checked.findings.len()).sum();
    if found > 0 {
        let text = t!(
            "The data checks found {0:mistake|mistakes} in your tables.",
            "데이터 검사에서 표의 문제 {0}건을 찾았습니다.",
            found
        );
        report.warn("findings", text);
    }
    let table = report.add_table("checks", t!("Data checks", "데이터 검사"));
    if found == 0 {
        table.explain(t!("No mistake was found.", "문제를 찾지 못했습니다."));
    } else if all.iter().flat_map(|checked| &checked.counts).any(|count| count.1 == MAX_OF_A_KIND) {
        table.explain(t!(
            "Only the first {0} of a kind are listed.",
            "종류마다 처음 {0}건만 보여 줍니다.",
            MAX_OF_A_KIND
        ));
    }
    table.add_column("table", t!("Table's key", "표의 키")).internal = true;
    table.add_column("row", t!("Row", "행"));
    table.add_column("column", t!("Column", "열"));
    table.add_column("code", t!("Check", "검사")).internal = true;
    table.add_column("text", t!("Finding", "내용"));
    table.add_column("source", t!("Table", "표")).internal = all.len() == 1;
    for Checked { key, sheet, findings, .. } in all {
        let source = match *key {
            "weapons" => t!("Weapons", "무기 표"),
            "stages" => t!("Stages", "스테이지 표"),
            _ => t!("Targets", "대상 표"),
        };
        for Finding { place: (row, column), code, text } in findings {
            let line = row.map_or(sheet.header_line(), |row| sheet.line(row));
            let words = |words: &str| Cell::Text(words.into());
            table.add_row(vec![
                words(key),
                Cell::Number(line.into(), Style::Bare),
                words(sheet.title(*column)),
                words(code),
                Cell::Text(text.get(lang)),
                Cell::Text(source.get(lang)),
            ]);
        }
    }
}
