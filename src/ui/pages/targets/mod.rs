//! A table of targets on a page: its control, and its results, which come before the chosen row's.

mod pickers;

use super::table_box::TableBox;
use crate::{
    build::Build,
    fight::{
        keys,
        targets::{self, KEY, PICK_PREFIX, Table, Vocabulary, example},
    },
    ui::{
        components::{
            Fold, ForEach, Select, Show,
            form::{Captioned, FieldError, Layout},
            results::{ChartCard, Dimmed, Tables},
        },
        context::{CalculatorContext, control_id, use_calculator},
        i18n::tr,
    },
};
use leptos::prelude::*;
use pickers::Picker;

pub fn control(_: CalculatorContext, key: &str) -> Option<AnyView> {
    (key == KEY).then(|| view! { <TargetsBox /> }.into_any())
}

pub fn results(_: CalculatorContext, tables: &'static [&'static str]) -> AnyView {
    view! { <TargetsResults tables /> }.into_any()
}

/// The control for the key `targets`. `vocabulary` is the one that the calculator reads its table with.
#[component]
pub fn TargetsBox(#[prop(default = Vocabulary::PLAIN)] vocabulary: Vocabulary) -> impl IntoView {
    let pickers = follow_table(vocabulary, pickers::for_reading);
    view! {
        <TableBox
            key=keys::TARGETS
            header=keys::HEADER
            example=example::TABLE
            on_replace=targets::adopt
            main=true
        >
            <Pickers pickers />
        </TableBox>
    }
}

/// The chart of every target, and then these tables.
#[component]
pub fn TargetsResults(tables: &'static [&'static str]) -> impl IntoView {
    let cx = use_calculator();
    let pickers = follow_table(Vocabulary::PLAIN, pickers::for_chart);
    let has_axis = move || {
        !cx.get(&keys::AGAINST).is_empty() || cx.report().is_some_and(|report| report.series(KEY).is_some())
    };
    let chart = cx.shows(KEY).then(|| {
        view! {
            <div class="targets-chart">
                <Dimmed>
                    <ChartCard id=KEY />
                </Dimmed>
                <Show when=has_axis>
                    <Pickers pickers />
                </Show>
            </div>
        }
    });
    let tables = tables.iter().filter(|id| cx.shows(id)).map(|&id| view! { <Tables id /> }).collect_view();
    view! {
        {chart}
        <Dimmed>{tables}</Dimmed>
    }
}

/// Makes pickers again whenever the table, the way that it is read or the columns that it needs change.
fn follow_table(
    vocabulary: Vocabulary,
    make: fn(CalculatorContext, &Build, Option<Table>, &[&str]) -> Vec<Picker>,
) -> Memo<Vec<Picker>> {
    let cx = use_calculator();
    let reading = Memo::new(move |_| {
        let mut build = cx.editor.build.get();
        build.retain(&|key| {
            [KEY, &keys::HEADER, &keys::HP].contains(&key)
                || targets::is_pick(key)
                || key.starts_with("x.target.")
        });
        let fields = cx.fields.read();
        let read = fields.iter().filter(|field| field.relevant);
        let titles = read.filter_map(|field| field.key.strip_prefix(PICK_PREFIX).map(String::from));
        (build, titles.collect::<Vec<_>>())
    });
    Memo::new(move |_| {
        let (build, titles) = &*reading.read();
        let titles: Vec<&str> = titles.iter().map(String::as_str).collect();
        let mut pickers = make(cx, build, Table::preview(build, &titles, vocabulary), &titles);
        pickers.retain(|picker| cx.may_change(&picker.key));
        pickers
    })
}

#[component]
fn Pickers(pickers: Memo<Vec<Picker>>) -> impl IntoView {
    let keys = move |has_stand_in: bool| -> Vec<String> {
        let pickers = pickers.read();
        pickers
            .iter()
            .filter(|picker| picker.has_stand_in == has_stand_in)
            .map(|picker| picker.key.clone())
            .collect()
    };
    let rows = move |has_stand_in| {
        view! {
            <div class="column-pickers">
                <ForEach items=move || keys(has_stand_in) let:key>
                    <PickerRow key pickers />
                </ForEach>
            </div>
        }
    };
    view! {
        {rows(false)}
        <Show when=move || !keys(true).is_empty()>
            <Fold title=tr!("{0:column|columns} with a fixed value", "고정값을 쓰는 열 {0}개", keys(true).len())>
                {rows(true)}
            </Fold>
        </Show>
    }
}

#[component]
fn PickerRow(key: String, pickers: Memo<Vec<Picker>>) -> impl IntoView {
    let cx = use_calculator();
    // The key `hp` has a box of its own, which keeps the key's name and shows its error.
    let own = (key != *keys::HP).then(|| key.clone());
    let key = StoredValue::new(key);
    let picker = move || {
        pickers.read().iter().find(|picker| picker.key == *key.read_value()).cloned().unwrap_or_default()
    };
    let label = Signal::derive(move || picker().label);
    let pick = move |value: String| {
        let key = key.get_value();
        cx.edit(|build| {
            if value.is_empty() {
                build.remove(&key)
            } else {
                build.set(&key, &value)
            }
            if key == *keys::HEADER {
                targets::drop_stale_picks(build);
            }
        });
    };
    view! {
        <Captioned label layout=Layout::Wide>
            <Select
                label
                options=Signal::derive(move || picker().options)
                value=Signal::derive(move || picker().value)
                on_change=Callback::new(pick)
                attr:name=own.clone()
                attr:id=own.as_deref().map(control_id)
                attr:data-picks=key.get_value()
                class:unanswered=move || picker().is_unanswered
            />
            {own.map(|key| view! { <FieldError key /> })}
        </Captioned>
    }
}
