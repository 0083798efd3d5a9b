//! A table that sorts and filters. A long one draws only the rows in view.

use super::{
    filters::{FilterState, Filters},
    roll::RollButtons,
    rows::{Heat, Order, select},
    table_rows::{BodyRow, HeaderRow, Heading, ROW_HEIGHT, ShownRow, Spacer},
};
use crate::{
    explore::without_variant,
    report::{Report, Row, Table},
    ui::{
        components::{Fold, ForEach, ListedRows, Show},
        context::use_calculator,
        i18n::tr,
    },
};
use gloo_timers::callback::Timeout;
use leptos::{ev, html::Div, prelude::*};
use std::{ops::Deref, sync::Arc};

const FILTER_PAST: usize = 10;
const LONG_PAST: usize = 100;
const ROWS_DRAWN: usize = 36;
/// The rows drawn move by this many at a time, so that most scrolling redraws nothing.
const STRIDE: usize = 8;
const MEASURE_AFTER_MS: u32 = 50;

/// A table without a copy of its rows, of which there may be 100,000.
#[derive(Clone)]
pub enum SharedTable {
    InReport(Arc<Report>, usize),
    Own(Arc<Table>),
}

impl Deref for SharedTable {
    type Target = Table;

    fn deref(&self) -> &Table {
        match self {
            Self::InReport(report, index) => &report.tables[*index],
            Self::Own(table) => table,
        }
    }
}

impl PartialEq for SharedTable {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<Table>(&**self, &**other)
    }
}

/// The report's table `id`, and beside it each variant's. Nothing while the report lacks it.
#[component]
pub fn Tables(#[prop(into)] id: String) -> impl IntoView {
    let cx = use_calculator();
    let ids = Memo::new(move |_| {
        let Some(report) = cx.report() else { return Vec::new() };
        let tables = report.tables.iter().filter(|table| without_variant(&table.id) == id);
        tables.filter(|table| !table.rows.is_empty() && !table.merged).map(|table| table.id.clone()).collect()
    });
    view! {
        <div class="beside">
            <ForEach items=ids let:id>
                <TableCard id />
            </ForEach>
        </div>
    }
}

#[component]
fn TableCard(id: String) -> impl IntoView {
    let cx = use_calculator();
    let table = Memo::new(move |_| {
        let report = cx.report()?;
        let index = report.tables.iter().position(|table| table.id == id)?;
        Some(SharedTable::InReport(report, index))
    });
    let title = Signal::derive(move || table.get().map(|table| table.title.clone()).unwrap_or_default());
    let open = cx.picks_results() || table.get_untracked().is_some_and(|table| !table.folded);
    let only_value = Memo::new(move |_| only_value(&*table.get()?));
    let no_difference = tr!(
        "No difference: every case gives {0}.",
        "차이가 없습니다. 어느 경우든 {0}입니다.",
        only_value.get().unwrap_or_default()
    );
    view! {
        <div class="card table">
            <Fold title open>
                <Show when=move || only_value.read().is_none() fallback=move || view! { <p>{no_difference}</p> }>
                    <Grid table />
                </Show>
            </Fold>
        </div>
    }
}

/// The value in every cell of a table of cases, if they are all the same.
fn only_value(table: &Table) -> Option<String> {
    let mut cells = table.rows.iter().filter(|_| table.heat).flat_map(|row| row.cells.iter().skip(1));
    let first = cells.next()?;
    let value = first.value()?;
    cells.all(|cell| cell.value().is_some_and(|other| other.agrees_with(value))).then(|| first.text())
}

#[component]
pub fn Grid(table: Memo<Option<SharedTable>>) -> impl IntoView {
    let cx = use_calculator();
    let order = RwSignal::new(None::<Order>);
    let headings = Memo::new(move |_| table.get().map(|table| Heading::all(&table)).unwrap_or_default());
    let filters = FilterState::new(headings, order);
    let (scroller, first_in_view) = (NodeRef::<Div>::new(), RwSignal::new(0_usize));
    let listed = Memo::new(move |_| {
        let list = |table: SharedTable| select(&table, &filters.filter.read(), order.get());
        table.get().map(list).unwrap_or_default()
    });
    if let Some(table) = table.get_untracked() {
        ListedRows::publish(table.id.clone(), listed);
    }
    let length = move || table.get().map_or(0, |table| table.rows.len());
    let drawn = Memo::new(move |_| {
        let count = listed.read().len();
        if length() <= LONG_PAST {
            return 0..count;
        }
        let start = first_in_view.get().saturating_sub(STRIDE).min(count.saturating_sub(ROWS_DRAWN));
        start..(start + ROWS_DRAWN).min(count)
    });
    let heat = Memo::new(move |_| Heat::of(&*table.get()?));
    let row_at = move |place: usize| {
        let table = table.get()?;
        Some(ShownRow::new(cx, &table, table.rows.get(*listed.read().get(place)?)?, heat.get()))
    };
    let (has_more, measure) = more_to_the_right(scroller, table);
    let scroll = move |_| {
        measure();
        let top = scroller
            .try_get_untracked()
            .flatten()
            .map_or(0, |scroller| scroller.scroll_top().max(0) as usize);
        first_in_view.try_set(top / ROW_HEIGHT / STRIDE * STRIDE);
    };
    // A new order or filter is read from its top.
    Effect::watch(
        move || (order.get(), filters.filter.get()),
        move |_, _, _| _ = scroller.get_untracked().map(|scroller| scroller.set_scroll_top(0)),
        false,
    );
    let has_marks =
        Signal::derive(move || table.get().is_some_and(|table| table.rows.iter().any(Row::needs_look)));
    let needs_filters =
        move || length() > FILTER_PAST || filters.is_in_use() || (has_marks.get() && length() > 1);
    let count = Signal::derive(move || listed.read().len());
    let title = Memo::new(move |_| table.get().map(|table| table.title.clone()));
    view! {
        <div class="grid" class:more=has_more>
            <div class="hint">
                {move || table.get().map(|table| table.note.clone()).filter(|note| !note.is_empty())}
                <Show when=move || table.get().is_some_and(|table| table.can_roll)>
                    <RollButtons />
                </Show>
            </div>
            <Show when=needs_filters>
                <Filters state=filters has_marks count />
            </Show>
            <div class="scroller" node_ref=scroller tabindex="0" role="group" aria-label=title on:scroll=scroll>
                <div class="sheet">
                    <table
                        data-table=move || table.get().map(|table| table.id.clone())
                        aria-label=title
                        aria-rowcount=move || count.get() + 1
                        class:long=move || { length() > LONG_PAST }
                    >
                        <thead>
                            <HeaderRow headings order />
                        </thead>
                        <tbody>
                            <Spacer rows=Signal::derive(move || drawn.read().start) />
                            <ForEach items=move || Vec::from_iter(drawn.get()) let:place>
                                <BodyRow place row=Memo::new(move |_| row_at(place).unwrap_or_default()) />
                            </ForEach>
                            <Spacer rows=Signal::derive(move || count.get() - drawn.read().end) />
                        </tbody>
                    </table>
                </div>
            </div>
        </div>
    }
}

/// Follows whether a scroller has more to its right, since a phone shows no scroll bar.
fn more_to_the_right(
    scroller: NodeRef<Div>,
    table: Memo<Option<SharedTable>>,
) -> (RwSignal<bool>, impl Fn() + Copy) {
    let has_more = RwSignal::new(false);
    let measure = move || {
        if let Some(it) = scroller.try_get_untracked().flatten() {
            has_more.try_set(it.scroll_width() - it.client_width() - it.scroll_left() > 1);
        }
    };
    // After the frame's own layout, so that measuring doesn't force another.
    Effect::new(move |_| {
        table.track();
        Timeout::new(MEASURE_AFTER_MS, measure)
    });
    let resize = window_event_listener(ev::resize, move |_| measure());
    on_cleanup(move || resize.remove());
    (has_more, measure)
}
