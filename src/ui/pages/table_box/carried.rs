//! Says which of a table's columns the link carries, by reading them out of the link itself.

use super::TableKey;
use crate::{
    build::link,
    sheet::{HeaderRow, Sheet, WITHHELD},
    t,
    text::Text,
};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;

/// A long link takes a while to inflate, so this waits for a pause in the typing.
const PAUSE_MS: u32 = 200;

#[component]
pub fn CarriedColumns(table: TableKey) -> impl IntoView {
    let cx = table.cx;
    let sentence = RwSignal::new(None::<Text>);
    // The effect drops its last timer, which cancels it, when it makes the next.
    Effect::new(move |_| {
        let link = cx.editor.link.get()?;
        Some(Timeout::new(PAUSE_MS, move || _ = sentence.try_set(describe(&link, table))))
    });
    move || {
        sentence.get().map(|text| view! { <p class="hint" data-carried=table.key.name()>{cx.say(&text)}</p> })
    }
}

fn describe(link: &str, table: TableKey) -> Option<Text> {
    let build = link::read(link).ok()?;
    let text = build.get(&table.key)?;
    let header = HeaderRow::from_text(table.header.and_then(|key| build.get(&key)));
    let (mut whole, mut in_part) = (Vec::new(), Vec::new());
    if let Ok(sheet) = Sheet::preview(text, &[], header) {
        for (column, title) in sheet.titles().enumerate().filter(|(_, title)| *title != WITHHELD) {
            let cells =
                || (0..sheet.rows()).filter(|&row| !sheet.is_split(row)).map(|row| sheet.cell(row, column));
            if cells().any(|cell| cell == WITHHELD) {
                in_part.push(title.to_string());
            } else if header != HeaderRow::Absent || cells().any(|cell| !cell.is_empty()) {
                whole.push(title.to_string());
            }
        }
    }
    let carried = if whole.is_empty() {
        t!("A link carries no whole column.", "링크에 통째로 담기는 열은 없습니다.")
    } else {
        t!("A link carries these columns: {0}.", "링크에 담기는 열: {0}.", whole.join(", "))
    };
    let at_fault = (!in_part.is_empty()).then(|| {
        t!(
            "Of these, it carries the title and any cell at fault: {0}.",
            "열 이름과 문제가 있는 칸만 담기는 열: {0}.",
            in_part.join(", ")
        )
    });
    let rest = t!("All else stays in this tab.", "나머지는 이 탭에만 남습니다.");
    Some(Text::join([Some(carried), at_fault, Some(rest)].into_iter().flatten().collect(), " "))
}
