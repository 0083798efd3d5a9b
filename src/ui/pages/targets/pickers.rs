//! The drop-downs that show how a table is read, each with the values that its key can take.

use crate::{
    build::Build,
    fight::{
        keys,
        targets::{KEY, NO_COLUMN, Supply, Table, columns_in, pick_key},
    },
    sheet::{HeaderRow, HpColumns, Sheet, identifier, line_number},
    t,
    text::Text,
    ui::{components::SelectOption, context::CalculatorContext},
};

/// The first rows that are offered as the header.
const HEADER_ROWS: usize = 12;
const SAMPLE_CHARACTERS: usize = 16;

#[derive(Clone, Default, PartialEq)]
pub struct Picker {
    pub key: String,
    pub label: String,
    pub options: Vec<SelectOption>,
    /// An empty value leaves the key out.
    pub value: String,
    /// Whether the results lack something until the user picks.
    pub is_unanswered: bool,
    /// Whether the build has a value for a table that lacks the column, so that nobody need pick.
    pub has_stand_in: bool,
}

impl Picker {
    /// Shows the key's text, or `guess` if it has none. `unset` is the label for neither.
    fn new(cx: CalculatorContext, build: &Build, key: &str, label: Text, choices: Choices) -> Self {
        let Choices { mut options, guess, unset } = choices;
        let value = build.get(key).filter(|text| !text.is_empty()).map_or(guess, String::from);
        if let Some(unset) = unset {
            options.insert(0, SelectOption::new("", cx.say(&unset)));
        }
        if options.iter().all(|option| option.value != value) {
            options.insert(0, SelectOption::new(&value, &value));
        }
        Self { key: key.into(), label: cx.say(&label), options, value, ..Self::default() }
    }
}

#[derive(Default)]
struct Choices {
    options: Vec<SelectOption>,
    guess: String,
    unset: Option<Text>,
}

/// The header, the names, the hit points, and each of `titles` that the table lacks.
pub fn for_reading(
    cx: CalculatorContext,
    build: &Build,
    table: Option<Table>,
    titles: &[&str],
) -> Vec<Picker> {
    let Some(text) = build.get(KEY).filter(|text| !text.trim_start().is_empty()) else { return Vec::new() };
    let mut pickers = vec![header(cx, build, text, table.as_ref())];
    let Some(table) = table else { return pickers };
    pickers.extend([names(cx, build, &table.sheet), hit_points(cx, build, &table)]);
    let for_hp = columns_in(build.get(&keys::HP).unwrap_or_default());
    for &title in titles.iter().filter(|title| !for_hp.iter().any(|own| own == *title)) {
        let (key, is_missing) = (pick_key(title), table.lacks(title));
        let has_stand_in = table.supply(title) == Ok(Supply::StandIn);
        if is_missing || has_stand_in || build.get(&key).is_some() {
            let name = (table.vocabulary.name)(title);
            let label =
                name.map_or_else(|| Text::plain(&format!("target.{title}")), |name| Text::fill(&name, &[]));
            let unset = Some(t!("Which column is it?", "어느 열인가요?"));
            let mut options = titled(&table.sheet);
            options
                .push(SelectOption::new(NO_COLUMN, cx.say(&t!("None: count it as 0", "없음: 0으로 계산"))));
            let choices = Choices { options, unset, ..Choices::default() };
            let picker = Picker::new(cx, build, &key, label, choices);
            pickers.push(Picker { is_unanswered: is_missing, has_stand_in, ..picker });
        }
    }
    pickers
}

/// What the chart of targets has along its foot.
pub fn for_chart(cx: CalculatorContext, build: &Build, table: Option<Table>, _: &[&str]) -> Vec<Picker> {
    let Some(Table { sheet, .. }) = table else { return Vec::new() };
    let words = sheet.word_columns();
    let numeric = sheet.titles().enumerate().filter(|(column, _)| !words.contains(column));
    let options = numeric.map(|(_, title)| SelectOption::new(title, title)).collect();
    let choices =
        Choices { options, unset: Some(t!("Row of the sheet", "시트의 행")), ..Choices::default() };
    vec![Picker::new(cx, build, &keys::AGAINST, t!("Plot against", "가로축"), choices)]
}

fn header(cx: CalculatorContext, build: &Build, text: &str, table: Option<&Table>) -> Picker {
    let mut options =
        vec![SelectOption::new("0", cx.say(&t!("None: columns A, B, C…", "없음: A, B, C… 열")))];
    if let Ok(top) = Sheet::preview(text, &[], HeaderRow::Absent) {
        options.extend((0..top.rows().min(HEADER_ROWS)).map(|row| {
            let cells =
                (0..top.columns()).map(|column| top.cell(row, column)).filter(|cell| !cell.is_empty());
            let start = sample(&cells.take(SAMPLE_CHARACTERS).collect::<Vec<_>>().join(", "));
            let label = t!("Row {0}: {1}", "{0}행: {1}", line_number(top.line(row)), start);
            SelectOption::new(top.line(row).to_string(), cx.say(&label))
        }));
    }
    let unset = match table.filter(|_| build.get(&keys::HEADER).is_none()) {
        Some(table) => t!("Row {0} (found)", "{0}행(자동)", line_number(table.sheet.header_line())),
        None => t!("Find it", "자동으로 찾기"),
    };
    let choices = Choices { options, unset: Some(unset), ..Choices::default() };
    Picker::new(cx, build, &keys::HEADER, t!("Header", "머리글"), choices)
}

fn names(cx: CalculatorContext, build: &Build, sheet: &Sheet) -> Picker {
    let mut options = titled(sheet);
    options.insert(0, SelectOption::new(NO_COLUMN, cx.say(&t!("None: row numbers", "없음: 행 번호"))));
    let guess = sheet.name_column().map_or(NO_COLUMN, |column| sheet.title(column)).into();
    Picker::new(
        cx,
        build,
        &keys::NAME_COLUMN,
        t!("Names", "이름 열"),
        Choices { options, guess, unset: None },
    )
}

fn hit_points(cx: CalculatorContext, build: &Build, table: &Table) -> Picker {
    let sheet = &table.sheet;
    let read = |column| format!("target.{}", identifier(sheet.title(column)));
    let can_be_read = |&column: &usize| sheet.find(&identifier(sheet.title(column))) == Some(column);
    let option = |column| SelectOption::new(read(column), describe(sheet, column));
    let options = (0..sheet.columns()).filter(can_be_read).map(option).collect();
    let (guess, unset) = match sheet.hp_columns() {
        Some(HpColumns::One(column)) => (read(column), None),
        Some(HpColumns::Range { min, max }) => {
            (String::new(), Some(t!("From {0} to {1}", "{0}~{1}", sheet.title(min), sheet.title(max))))
        }
        None => (String::new(), Some(t!("Which column is it?", "어느 열인가요?"))),
    };
    // Where a column wins over the key's number, the picker shows the column.
    let none = Build::default();
    let keys = if table.hp_columns().is_some() { &none } else { build };
    let picker =
        Picker::new(cx, keys, &keys::HP, t!("Hit points", "체력 열"), Choices { options, guess, unset });
    Picker { is_unanswered: picker.value.is_empty() && table.hp_columns().is_none(), ..picker }
}

/// An option for each column, whose value is its title.
fn titled(sheet: &Sheet) -> Vec<SelectOption> {
    (0..sheet.columns())
        .map(|column| SelectOption::new(sheet.title(column), describe(sheet, column)))
        .collect()
}

/// A column's title and its first cell, which is all that tells the columns of a table with no header.
fn describe(sheet: &Sheet, column: usize) -> String {
    match (0..sheet.rows()).map(|row| sheet.cell(row, column)).find(|cell| !cell.is_empty()) {
        Some(cell) => format!("{} ({})", sheet.title(column), sample(cell)),
        None => sheet.title(column).into(),
    }
}

fn sample(text: &str) -> String {
    match text.char_indices().nth(SAMPLE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
