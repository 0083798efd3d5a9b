//! A table's header and its rows, as they are drawn.

use super::rows::{Heat, Order, size};
use crate::{
    report::{CellMark, Mark, Row, Table},
    ui::{
        components::Show,
        context::{CalculatorContext, use_calculator},
        i18n::words,
    },
};
use leptos::prelude::*;

/// In pixels, as the styles set it for a long table.
pub const ROW_HEIGHT: usize = 34;
/// The rows that are looked at to tell whether a column holds numbers.
const ROWS_SAMPLED: usize = 50;
/// A cell with more characters is given room to wrap in.
const PROSE_PAST: usize = 24;

#[derive(Clone, PartialEq)]
pub struct Heading {
    /// Its place in the table, where some columns aren't shown.
    pub column: usize,
    pub label: String,
    pub is_number: bool,
}

impl Heading {
    pub fn all(table: &Table) -> Vec<Self> {
        let is_number = |index| table.rows.iter().take(ROWS_SAMPLED).any(|row| size(row, index).is_some());
        let columns = table.shown_columns();
        columns
            .map(|(index, column)| Self {
                column: index,
                label: column.label.clone(),
                is_number: is_number(index),
            })
            .collect()
    }
}

/// A row as text, so that one that looks the same after an edit isn't drawn again.
#[derive(Clone, Default, PartialEq)]
pub struct ShownRow {
    is_current: bool,
    needs_look: bool,
    cells: Vec<ShownCell>,
}

#[derive(Clone, PartialEq)]
struct ShownCell {
    text: String,
    is_number: bool,
    is_current: bool,
    heat: Option<usize>,
    mark: Option<CellMark>,
    /// The keys that a click sets, each with its text.
    picks: Vec<(String, String)>,
}

impl ShownRow {
    pub fn new(cx: CalculatorContext, table: &Table, row: &Row, heat: Option<Heat>) -> Self {
        let cells = table.shown_columns().map(|(index, column)| {
            let cell = &row.cells[index];
            let text = cell.text();
            let can_pick = (index == 0 || !column.pick.is_empty()) && !text.is_empty();
            let mut picks: Vec<_> = [(&table.row_key, &row.pick), (&table.column_key, &column.pick)]
                .into_iter()
                .filter(|(key, pick)| can_pick && !key.is_empty() && !pick.is_empty())
                .map(|(key, pick)| (key.clone(), pick.clone()))
                .collect();
            if !picks.iter().all(|(key, _)| cx.may_change(key)) {
                picks.clear();
            }
            ShownCell {
                text,
                is_number: cell.value().is_some(),
                is_current: row.mark == Mark::Current && column.current,
                heat: heat.filter(|_| index > 0).and_then(|heat| Some(heat.level(size(row, index)?))),
                mark: row.cell_mark(index),
                picks,
            }
        });
        Self { is_current: row.mark == Mark::Current, needs_look: row.needs_look(), cells: cells.collect() }
    }
}

#[component]
pub fn HeaderRow(headings: Memo<Vec<Heading>>, order: RwSignal<Option<Order>>) -> impl IntoView {
    let heading = move |Heading { column: index, label, is_number }| {
        let sort = move || {
            let order = order.get().filter(|order| order.column == index)?;
            Some(if order.descending { "descending" } else { "ascending" })
        };
        view! {
            <th scope="col" class=bool::then_some(is_number, "n") aria-sort=sort>
                <button on:click=move |_| order.update(|order| *order = Order::after_click(*order, index))>
                    {label}
                </button>
            </th>
        }
    };
    view! { <tr aria-rowindex="1">{move || headings.get().into_iter().map(heading).collect_view()}</tr> }
}

/// `place` counts the listed rows from 0.
#[component]
pub fn BodyRow(place: usize, row: Memo<ShownRow>) -> impl IntoView {
    let cx = use_calculator();
    let cell = move |(index, cell): (usize, ShownCell)| {
        let ShownCell { text, is_number, is_current, heat, mark, picks } = cell;
        let is_prose = text.chars().nth(PROSE_PAST).is_some();
        let content = if picks.is_empty() {
            text.into_any()
        } else {
            let pick =
                move |_| cx.set_all(&picks.iter().map(|(key, text)| (&**key, &**text)).collect::<Vec<_>>());
            view! { <button on:click=pick>{text}</button> }.into_any()
        };
        let (class, current) =
            (if is_number { Some("n") } else { is_prose.then_some("prose") }, is_current.then_some("true"));
        if index == 0 {
            view! { <th scope="row" class=class>{content}</th> }.into_any()
        } else {
            let sign = mark.map(|mark| view! { <MarkSign mark /> });
            let mark = mark.map(CellMark::id);
            view! { <td class=class data-heat=heat data-mark=mark aria-current=current>{sign}{content}</td> }
                .into_any()
        }
    };
    view! {
        <tr
            aria-rowindex=place + 2
            aria-current=move || row.read().is_current.then_some("true")
            class:marked=move || row.read().needs_look
        >
            {move || row.get().cells.into_iter().enumerate().map(cell).collect_view()}
        </tr>
    }
}

#[component]
pub fn MarkSign(mark: CellMark) -> impl IntoView {
    view! { <span class="sign" role="img" aria-label=words(mark.label())>{mark.symbol()}</span> }
}

/// Takes the height of the rows that aren't drawn.
#[component]
pub fn Spacer(#[prop(into)] rows: Signal<usize>) -> impl IntoView {
    view! {
        <Show when=move || rows.get() != 0>
            <tr class="spacer" aria-hidden="true">
                <td style:height=move || format!("{}px", rows.get() * ROW_HEIGHT)></td>
            </tr>
        </Show>
    }
}
