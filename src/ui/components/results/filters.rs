//! The controls that narrow a table down to some of its rows.

use super::{
    rows::{Filter, Order, Query},
    table_rows::Heading,
};
use crate::ui::{
    components::{Select, SelectOption, Show, TextBox, Toggle},
    i18n::tr,
};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct FilterState {
    typed: RwSignal<String>,
    /// The column that the reader picked for a bound to test.
    picked: RwSignal<Option<usize>>,
    only_marked: RwSignal<bool>,
    headings: Memo<Vec<Heading>>,
    pub filter: Memo<Filter>,
}

impl FilterState {
    /// Until the reader picks a column, a bound tests the sorted one, or else the first with numbers.
    pub fn new(headings: Memo<Vec<Heading>>, order: RwSignal<Option<Order>>) -> Self {
        let (typed, picked, only_marked) =
            (RwSignal::new(String::new()), RwSignal::new(None), RwSignal::new(false));
        let filter = Memo::new(move |_| {
            let numeric: Vec<usize> =
                headings.read().iter().filter(|it| it.is_number).map(|it| it.column).collect();
            let choices = [picked.get(), order.get().map(|order| order.column), numeric.first().copied()];
            let tested = choices.into_iter().flatten().find(|column| numeric.contains(column)).unwrap_or(0);
            Filter { query: Query::read(&typed.read()), tested, only_marked: only_marked.get() }
        });
        Self { typed, picked, only_marked, headings, filter }
    }

    pub fn is_in_use(self) -> bool {
        !self.typed.read().is_empty() || self.only_marked.get()
    }
}

#[component]
pub fn Filters(state: FilterState, has_marks: Signal<bool>, count: Signal<usize>) -> impl IntoView {
    let FilterState { typed, picked, only_marked, headings, filter } = state;
    let columns = Signal::derive(move || {
        let numeric = headings.get().into_iter().filter(|heading| heading.is_number);
        numeric
            .map(|heading| SelectOption::new(heading.column.to_string(), heading.label))
            .collect::<Vec<_>>()
    });
    view! {
        <div class="filters">
            <TextBox
                value=typed
                on_input=Callback::new(move |text| typed.set(text))
                label=tr!("Filter: a name, or >100", "필터: 이름 또는 >100")
            />
            <Show when=move || matches!(filter.read().query, Query::Bound { .. })>
                <Select
                    label=tr!("Column to test", "비교할 열")
                    options=columns
                    value=Signal::derive(move || filter.read().tested.to_string())
                    on_change=Callback::new(move |column: String| picked.set(column.parse().ok()))
                />
            </Show>
            <Show when=move || only_marked.get() || has_marks.get()>
                <Toggle is_on=only_marked on_press=move || only_marked.update(|only| *only = !*only)>
                    {tr!("Only marked rows", "경고 행만")}
                </Toggle>
            </Show>
            <span role="status">{tr!("{0:row|rows}", "{0}행", count.get())}</span>
        </div>
    }
}
