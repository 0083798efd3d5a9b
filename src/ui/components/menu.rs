//! A ⋯ button that opens a few others. A choice, Escape or a press elsewhere closes it.

use super::Show;
use gloo_events::EventListener;
use leptos::{html, prelude::*};
use web_sys::{Event, HtmlDetailsElement, KeyboardEvent};

#[component]
pub fn Menu(#[prop(into)] label: Signal<String>, children: ChildrenFn) -> impl IntoView {
    let (details, summary) = (NodeRef::<html::Details>::new(), NodeRef::<html::Summary>::new());
    let is_open = RwSignal::new(false);
    // The effect keeps the listener as its value, and so removes it when the menu closes.
    Effect::new(move |_| {
        let menu = details.get().filter(|_| is_open.get())?;
        Some(EventListener::new(&document(), "pointerdown", move |event| {
            if !event.composed_path().includes(&menu, 0) {
                is_open.try_set(false);
            }
        }))
    });
    let close = move || {
        is_open.try_set(false);
        _ = summary.try_get_untracked().flatten().map(|summary| summary.focus());
    };
    let toggle = move |event: Event| _ = is_open.try_set(event_target::<HtmlDetailsElement>(&event).open());
    let key_down = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close();
        }
    };
    view! {
        <details class="menu" node_ref=details open=is_open on:toggle=toggle on:keydown=key_down>
            <summary node_ref=summary aria-label=label title=label>"⋯"</summary>
            <Show when=is_open>
                <div on:click=move |_| close()>{children()}</div>
            </Show>
        </details>
    }
}
