//! Buttons that need more than a `<button>` gives.

use crate::{phrase, text::Phrase, ui::i18n::use_lang, web::host::host};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use web_sys::{Event, File, HtmlInputElement};

const NOTICE_MS: u32 = 1600;

/// A button that works only at times. It stays focusable, so that the focus isn't lost when it stops.
#[component]
pub fn Button(
    #[prop(into)] enabled: Signal<bool>,
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] class: &'static str,
    children: Children,
) -> impl IntoView {
    let click = move |_| {
        if enabled.get_untracked() {
            on_press.run(());
        }
    };
    view! {
        <button class=class aria-disabled=move || (!enabled.get()).to_string() on:click=click>
            {children()}
        </button>
    }
}

/// A button that shows whether its option is chosen.
#[component]
pub fn Toggle(
    #[prop(into)] is_on: Signal<bool>,
    #[prop(into)] on_press: Callback<()>,
    children: Children,
) -> impl IntoView {
    view! {
        <button aria-pressed=move || is_on.get().to_string() on:click=move |_| on_press.run(())>
            {children()}
        </button>
    }
}

/// The × at the end of a row. `label` says what it removes.
#[component]
pub fn RemoveButton(label: Signal<String>, #[prop(into)] on_press: Callback<()>) -> impl IntoView {
    view! { <button class="quiet" aria-label=label on:click=move |_| on_press.run(())>"×"</button> }
}

/// Asks for a file.
#[component]
pub fn FileButton(
    label: Signal<String>,
    accept: &'static str,
    on_file: Callback<File>,
    /// The key that the file is read into.
    #[prop(optional)]
    key: Option<&'static str>,
) -> impl IntoView {
    let choose = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        if let Some(file) = input.files().and_then(|chosen| chosen.get(0)) {
            on_file.run(file);
        }
        // Else choosing the same file again, once it is mended, would do nothing.
        input.set_value("");
    };
    view! {
        <label class="file">
            {label}
            <input type="file" accept=accept data-file=key on:change=choose />
        </label>
    }
}

/// Copies a text, and says on its own face how that went.
#[component]
pub fn CopyButton(
    /// Asked at each press. `None` copies nothing.
    #[prop(into)]
    text: Callback<(), Option<String>>,
    #[prop(optional)] class: &'static str,
    children: Children,
) -> impl IntoView {
    let lang = use_lang();
    let notice = RwSignal::new(None::<Phrase>);
    let tell = move |is_copied| {
        let said =
            if is_copied { phrase!("Copied", "복사됨") } else { phrase!("Can't copy", "복사 실패") };
        notice.try_set(Some(said));
        Timeout::new(NOTICE_MS, move || _ = notice.try_set(None)).forget();
    };
    let copy = move |_| {
        if let Some(text) = text.run(()) {
            leptos::task::spawn_local(async move { tell(host().copy(&text).await.is_truthy()) });
        }
    };
    view! {
        <button class=class data-said=move || notice.get().map(|said| said.get(lang.get())) on:click=copy>
            {children()}
        </button>
    }
}
