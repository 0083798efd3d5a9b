//! The builds side by side: a column for each, with a variant's change under its value.

use crate::{
    explore::compare::{self, TABLE},
    report::{Cell, Mark, Row, Table},
    ui::{
        components::{Show, results::MarkSign},
        context::use_calculator,
        i18n::tr,
    },
};
use leptos::prelude::*;

#[component]
pub fn VerdictTable() -> impl IntoView {
    let cx = use_calculator();
    let table = Memo::new(move |_| cx.report()?.table(TABLE).cloned());
    let is_whole = RwSignal::new(false);
    let details = Memo::new(move |_| table.get().map_or(0, |table| table.detail_rows));
    let title = Memo::new(move |_| table.get().map(|table| table.title));
    let contents = move || {
        let table = table.get()?;
        let shown = table.rows.len() - if is_whole.get() { 0 } else { table.detail_rows };
        Some(contents(&table, shown))
    };
    view! {
        <Show when=move || table.read().is_some()>
            <section class="card verdict">
                <h2>{title}</h2>
                <div class="scroller" tabindex="0" role="group" aria-label=title>
                    <table data-table=TABLE>{contents}</table>
                </div>
                <Show when=move || details.get() != 0>
                    <button
                        class="quiet"
                        aria-expanded=move || is_whole.get().to_string()
                        on:click=move |_| is_whole.update(|is_whole| *is_whole = !*is_whole)
                    >
                        <Show
                            when=is_whole
                            fallback=move || tr!("Show {0:more difference|more differences}", "다른 차이 {0}개 더 보기", details.get())
                        >
                            {tr!("Show only the main ones", "주요 항목만 보기")}
                        </Show>
                    </button>
                </Show>
            </section>
        </Show>
    }
}

fn contents(table: &Table, shown: usize) -> impl IntoView + use<> {
    let builds = compare::build_columns(table);
    let heading =
        |&column: &usize| view! { <th scope="col" class="n">{table.columns[column].label.clone()}</th> };
    let row = |row: &Row| {
        view! {
            <tr class:decisive=row.mark == Mark::Current>
                <th scope="row">{row.cells[0].text()}</th>
                {builds.iter().map(|&column| cell(row, column, column != builds[0])).collect_view()}
            </tr>
        }
    };
    view! {
        <thead>
            <tr>
                <th scope="col">{table.columns[0].label.clone()}</th>
                {builds.iter().map(heading).collect_view()}
            </tr>
        </thead>
        <tbody>{table.rows[..shown].iter().map(row).collect_view()}</tbody>
    }
}

/// A variant's column is followed by its change, and by that in percent.
fn cell(row: &Row, column: usize, is_variant: bool) -> impl IntoView + use<> {
    let mark = row.cell_mark(column);
    let changes = if is_variant { &row.cells[column + 1..=column + 2] } else { &[] };
    let changes = changes
        .iter()
        .filter(|cell| cell.value().is_some())
        .map(|cell| view! { <span>{signed(cell)}</span> });
    view! {
        <td class="n" class:won=mark.is_some()>
            {mark.map(|mark| view! { <MarkSign mark /> })}
            {row.cells[column].text()}
            <small>{changes.collect_view()}</small>
        </td>
    }
}

fn signed(change: &Cell) -> String {
    let (text, is_up) = (change.text(), change.value().is_some_and(|value| value.to_f64() > 0.0));
    if is_up && !text.contains('+') { format!("+{text}") } else { text }
}
