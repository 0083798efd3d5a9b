//! A modal panel. The browser traps the focus, closes it on Escape and gives the focus back.

use super::Show;
use crate::ui::i18n::tr;
use gloo_timers::callback::Timeout;
use leptos::{html, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

/// Its children exist only while it is open. One marked `data-autofocus` gets the focus.
#[component]
pub fn Dialog(
    #[prop(into)] title: Signal<String>,
    is_open: RwSignal<bool>,
    children: ChildrenFn,
) -> impl IntoView {
    let node = NodeRef::<html::Dialog>::new();
    Effect::new(move || match node.get() {
        Some(dialog) if is_open.get() => {
            _ = dialog.show_modal();
            Timeout::new(0, move || _ = focus_marked(&dialog)).forget();
        }
        Some(dialog) => dialog.close(),
        None => {}
    });
    // A selection that is dragged out of the panel also ends in a click on the backdrop.
    let pressed_backdrop = StoredValue::new(false);
    view! {
        <dialog
            node_ref=node
            aria-label=title
            on:close=move |_| _ = is_open.try_set(false)
            on:pointerdown=move |event| pressed_backdrop.set_value(is_on_backdrop(&event))
            on:click=move |event| {
                if is_on_backdrop(&event) && pressed_backdrop.try_get_value() == Some(true) {
                    is_open.set(false);
                }
            }
        >
            <div class="body">
                <div class="head">
                    <h2>{title}</h2>
                    <button class="quiet" on:click=move |_| is_open.set(false)>{tr!("Close", "닫기")}</button>
                </div>
                <Show when=is_open>{children()}</Show>
            </div>
        </dialog>
    }
}

fn is_on_backdrop(event: &Event) -> bool {
    event.target() == event.current_target()
}

fn focus_marked(dialog: &Element) -> Option<()> {
    dialog.query_selector("[data-autofocus]").ok()??.unchecked_into::<HtmlElement>().focus().ok()
}
