//! Picks the formula's named lines that are shown as results, and labels them.

use crate::{
    fight::keys::{F, LINES},
    formula::Formula,
    ui::{
        components::{
            ForEach, Show, Toggle,
            form::{FieldError, Naming},
        },
        context::use_calculator,
        i18n::tr,
    },
};
use leptos::prelude::*;

#[component]
pub fn ShownLines() -> impl IntoView {
    let cx = use_calculator();
    let shown = Memo::new(move |_| {
        let names = cx.get(&LINES);
        names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect::<Vec<_>>()
    });
    let text = cx.follow(F.name());
    // While the formula is half typed, the lines that it last had stay. So does a shown one that it lost.
    let names = Memo::new(move |before: Option<&Vec<String>>| {
        let Ok(formula) = Formula::parse(&text.get()) else { return before.cloned().unwrap_or_default() };
        let mut names: Vec<String> = Vec::new();
        for name in formula.defined().map(String::from).chain(shown.get()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    });
    let chip = move |name: String| {
        let name = StoredValue::new(name);
        let is_shown = move || shown.read().contains(&name.read_value());
        let toggle = move || {
            let mut kept = names.get();
            kept.retain(|other| shown.read().contains(other) != (*other == *name.read_value()));
            cx.set_all(&[(&LINES, &kept.join(","))]);
        };
        view! { <Toggle is_on=is_shown on_press=toggle>{name.get_value()}</Toggle> }
    };
    view! {
        <Show when=move || !cx.is_embedded() && !names.read().is_empty()>
            <div class="chips shown-lines" role="group" aria-label=tr!("Also show as a result", "결과에 함께 표시")>
                <span class="hint" aria-hidden="true">{tr!("Also show as a result", "결과에 함께 표시")}</span>
                <ForEach items=names children=chip />
            </div>
            <FieldError key=LINES />
            <ForEach items=shown let:name>
                <Naming name />
            </ForEach>
        </Show>
    }
}
