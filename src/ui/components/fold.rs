//! A title that opens what is under it.

use super::Show;
use leptos::prelude::*;
use web_sys::{Event, HtmlDetailsElement};

#[component]
pub fn Fold(
    #[prop(into)] title: Signal<String>,
    /// Opens the fold each time that it turns true. Only the reader closes it.
    #[prop(optional, into)]
    open: Signal<bool>,
    /// Makes the children only while the fold is open.
    #[prop(optional)]
    lazy: bool,
    children: ChildrenFn,
) -> impl IntoView {
    view! { <Details summary=title.into_any() open lazy children /> }
}

/// A [`Fold`] with any view for its title.
#[component]
pub fn Details(
    summary: AnyView,
    #[prop(into)] open: Signal<bool>,
    lazy: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let wants_open = Memo::new(move |_| open.get());
    let is_open = RwSignal::new(wants_open.get_untracked());
    Effect::new(move || {
        if wants_open.get() {
            is_open.set(true);
        }
    });
    let toggle = move |event: Event| _ = is_open.try_set(event_target::<HtmlDetailsElement>(&event).open());
    view! {
        <details class="fold" open=is_open on:toggle=toggle>
            <summary>{summary}</summary>
            <Show when=move || !lazy || is_open.get()>{children()}</Show>
        </details>
    }
}
