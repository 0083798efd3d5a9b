//! A report's words: warnings, lines to copy, the work and the assumptions.

use crate::{
    report::{Fix, Report, Snippet, Warning},
    ui::{
        components::{CopyButton, Fold, Show},
        context::use_calculator,
        i18n::tr,
    },
};
use leptos::prelude::*;

/// One of the report's lists, which notifies only when it differs.
fn listed<T: Clone + PartialEq + Send + Sync + 'static>(list: fn(&Report) -> &Vec<T>) -> Memo<Vec<T>> {
    let cx = use_calculator();
    Memo::new(move |_| cx.report().map(|report| list(&report).clone()).unwrap_or_default())
}

fn items(lines: Vec<String>) -> impl IntoView {
    lines.into_iter().map(|line| view! { <li>{line}</li> }).collect_view()
}

#[component]
pub fn Warnings() -> impl IntoView {
    let cx = use_calculator();
    let warnings = listed(|report| &report.warnings);
    let button = move |label: Signal<String>, fixes: Vec<Fix>| {
        let apply = move |_| cx.set_all(&fixes.iter().map(|fix| (&*fix.key, &*fix.text)).collect::<Vec<_>>());
        view! { <button on:click=apply>{label}</button> }
    };
    let warning = move |Warning { code, text, mut fixes }| {
        fixes.retain(|fix: &Fix| cx.may_change(&fix.key));
        let are_removals = fixes.len() > 1 && fixes.iter().all(|fix| fix.text.is_empty());
        let fixes = if are_removals {
            vec![button(tr!("Remove them", "모두 지우기"), fixes)]
        } else {
            fixes.into_iter().map(|fix| button(fix.label.clone().into(), vec![fix])).collect()
        };
        view! {
            <div class="warning" data-warning=code>
                <p>{text}</p>
                {fixes}
            </div>
        }
    };
    view! { <div class="warnings">{move || warnings.get().into_iter().map(warning).collect_view()}</div> }
}

#[component]
pub fn Snippets() -> impl IntoView {
    let snippets = listed(|report| &report.snippets);
    let snippet = |Snippet { label, text }| {
        let copied = String::clone(&text);
        view! {
            <div class="snippet card">
                <span>{label}</span>
                <code>{text}</code>
                <CopyButton text=Callback::new(move |()| Some(copied.clone()))>{tr!("Copy", "복사")}</CopyButton>
            </div>
        }
    };
    use_calculator().shows("snippets").then(|| {
        view! { <div class="snippets">{move || snippets.get().into_iter().map(snippet).collect_view()}</div> }
    })
}

#[component]
pub fn Steps() -> impl IntoView {
    let cx = use_calculator();
    let steps = listed(|report| &report.steps);
    view! {
        <Show when=move || cx.shows("steps") && !steps.read().is_empty()>
            <div class="card steps">
                <Fold title=tr!("Show the work", "계산 과정")>
                    <ol>{move || items(steps.get())}</ol>
                </Fold>
            </div>
        </Show>
    }
}

#[component]
pub fn Assumptions() -> impl IntoView {
    let assumptions = listed(|report| &report.assumptions);
    view! {
        <Show when=move || !assumptions.read().is_empty()>
            <div class="assumptions">
                <h2>{tr!("Assumptions", "가정한 내용")}</h2>
                <ul>{move || items(assumptions.get())}</ul>
            </div>
        </Show>
    }
}
