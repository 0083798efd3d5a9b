//! The fit page: an editor for the unknowns, and candidates that open in the damage calculator.

use super::{formula::FormulaEditor, table_box::TableBox};
use crate::{
    build::{Build, Field},
    calculators::fit::{
        Entry, LINK_COLUMN,
        keys::{SEEN, UNKNOWN},
    },
    explore::suggest::{self, Purpose},
    fight::keys::F,
    phrase,
    report::Row,
    ui::{
        components::{
            FieldAction, ForEach, Page, RemoveButton, Show, TextBox,
            form::{Labelled, Layout},
            results::Dimmed,
        },
        context::{CalculatorContext, control_id, use_calculator},
        i18n::tr,
        tools::{ActionTable, AddField},
    },
};
use leptos::prelude::*;

const CANDIDATE_TABLES: [&str; 2] = ["alternatives", "fits"];

pub struct Fit;

impl Page for Fit {
    fn control(&self, _: CalculatorContext, key: &str) -> Option<AnyView> {
        Some(match key {
            _ if key == F.name() => view! { <FormulaEditor key=F.name() /> }.into_any(),
            _ if key == SEEN.name() => view! { <TableBox key=SEEN main=true /> }.into_any(),
            _ if key == UNKNOWN.name() => view! { <Unknowns /> }.into_any(),
            _ => return None,
        })
    }

    fn results(&self, cx: CalculatorContext) -> Option<AnyView> {
        // The link is a row's last cell. It leads to another page of the site, which an embed lacks.
        let open = move |(_, row): (usize, Row)| {
            let link = row.cells.last().map(|cell| cell.text()).filter(|_| !cx.is_embedded());
            link.map(|link| view! { <a href=link>{tr!("Open in Damage", "피해량에서 열기")}</a> }).into_any()
        };
        let table = move |id| view! { <ActionTable id action=Callback::new(open) replaces=LINK_COLUMN /> };
        let shown = move || CANDIDATE_TABLES.into_iter().filter(move |id| cx.shows(id));
        Some(view! { <Dimmed>{shown().map(table).collect_view()}</Dimmed> }.into_any())
    }

    fn field_actions(&self) -> &'static [FieldAction] {
        const SEARCH: FieldAction = FieldAction {
            label: phrase!("I don't know this number", "모르는 값으로 지정"),
            applies: |cx, field| is_typed_input(field) && cx.may_change(&UNKNOWN),
            run: add_unknown,
        };
        &[SEARCH]
    }

    fn draws(&self, id: &str) -> bool {
        CANDIDATE_TABLES.contains(&id)
    }
}

/// An input that neither a column nor the search supplies.
fn is_typed_input(field: &Field) -> bool {
    field.relevant && field.key.starts_with("x.")
}

fn entries(cx: CalculatorContext) -> Vec<Entry> {
    Entry::split(&cx.get(&UNKNOWN))
}

/// Searches around the value that was typed for it, if one was.
fn add_unknown(cx: CalculatorContext, field: &Field) {
    let range =
        suggest::range(field, &cx.editor.build.read_untracked(), Purpose::Fit).map(|number| number.written());
    let all = [entries(cx), vec![Entry { name: field.key["x.".len()..].into(), range }]].concat();
    cx.edit(|build: &mut Build| {
        build.remove(&field.key);
        build.set(&UNKNOWN, &Entry::join(&all));
    });
    cx.focus(&UNKNOWN);
}

#[component]
fn Unknowns() -> impl IntoView {
    let cx = use_calculator();
    let names =
        Memo::new(move |_| entries(cx).into_iter().map(|entry| entry.name).enumerate().collect::<Vec<_>>());
    let inputs =
        move || cx.fields.read().iter().filter(|field| is_typed_input(field)).cloned().collect::<Vec<_>>();
    let add = move |key: String| _ = cx.field(&key).map(|field| add_unknown(cx, &field));
    view! {
        <Labelled key=UNKNOWN layout=Layout::Tall>
            <div class="unknowns">
                <Show when=move || !names.read().is_empty()>
                    <div class="sought titles" aria-hidden="true">
                        <span></span>
                        <span>{tr!("From", "시작")}</span>
                        <span>{tr!("To", "끝")}</span>
                        <span>{tr!("Step", "간격")}</span>
                    </div>
                </Show>
                <ForEach items=names let:((place, name))>
                    <UnknownRow place name />
                </ForEach>
                <AddField
                    label=tr!("Search for…", "찾을 값 추가…")
                    fields=Signal::derive(inputs)
                    on_add=Callback::new(add)
                    {..}
                    id=control_id(&UNKNOWN)
                    name=UNKNOWN.name()
                />
            </div>
        </Labelled>
    }
}

#[component]
fn UnknownRow(place: usize, name: String) -> impl IntoView {
    let cx = use_calculator();
    let name = StoredValue::new(name);
    let entry = Memo::new(move |_| entries(cx).get(place).cloned().unwrap_or_default());
    let replace = move |new: Option<Entry>| {
        let mut all = entries(cx);
        all.splice(place..=place, new);
        cx.set(&UNKNOWN, &Entry::join(&all));
    };
    let labels = [
        tr!("{0} from", "{0} 시작", name.get_value()),
        tr!("{0} to", "{0} 끝", name.get_value()),
        tr!("{0} step", "{0} 간격", name.get_value()),
    ];
    let part = move |(part, label): (usize, Signal<String>)| {
        let set = move |text| {
            let mut changed = entry.get_untracked();
            changed.range[part] = text;
            replace(Some(changed));
        };
        view! {
            <TextBox
                value=Signal::derive(move || entry.read().range[part].clone())
                on_input=Callback::new(set)
                {..}
                aria-label=label
                placeholder=(part == 2).then_some("1")
            />
        }
    };
    let remove = move || {
        replace(None);
        cx.focus(&UNKNOWN);
    };
    view! {
        <div class="sought">
            <code>{name.get_value()}</code>
            {labels.into_iter().enumerate().map(part).collect_view()}
            <RemoveButton label=tr!("Don't search for {0}", "{0} 찾지 않기", name.get_value()) on_press=remove />
        </div>
    }
}
