//! A search box with its matches as buttons.

use super::{Show, TextBox, Toggle};
use crate::ui::i18n::tr;
use leptos::prelude::*;

const FIRST_MATCHES: usize = 8;

#[derive(Clone, PartialEq)]
pub struct Suggestion {
    /// What `on_pick` is given.
    pub value: String,
    pub label: String,
    pub is_chosen: bool,
}

/// Enter picks the first match.
#[component]
pub fn Search(
    #[prop(into)] label: Signal<String>,
    /// The matches for a query that isn't blank, the best first.
    #[prop(into)]
    find: Callback<String, Vec<Suggestion>>,
    #[prop(into)] on_pick: Callback<String>,
    /// Said when nothing matches.
    #[prop(into)]
    no_match: Signal<String>,
) -> impl IntoView {
    let (query, shows_all) = (RwSignal::new(String::new()), RwSignal::new(false));
    let is_blank = move || query.read().trim().is_empty();
    let matches = Memo::new(move |_| if is_blank() { Vec::new() } else { find.run(query.get()) });
    let hidden = move || if shows_all.get() { 0 } else { matches.read().len().saturating_sub(FIRST_MATCHES) };
    let set_query = Callback::new(move |text| {
        query.set(text);
        shows_all.set(false);
    });
    let pick_first = move || {
        if let Some(first) = matches.get_untracked().into_iter().next() {
            on_pick.run(first.value);
            set_query.run(String::new());
        }
    };
    let chip = move |Suggestion { value, label, is_chosen }: Suggestion| {
        view! { <Toggle is_on=is_chosen on_press=move || on_pick.run(value.clone())>{label}</Toggle> }
    };
    let chips = move || {
        let shown = matches.read().len() - hidden();
        matches.get().into_iter().take(shown).map(chip).collect_view()
    };
    view! {
        <div class="search">
            <TextBox value=query on_input=set_query label on_enter=pick_first />
            <div class="chips">
                {chips}
                <Show when=move || hidden() != 0>
                    <button class="quiet" on:click=move |_| shows_all.set(true)>
                        {tr!("{0} more…", "{0}개 더 보기…", hidden())}
                    </button>
                </Show>
                <Show when=move || !is_blank() && matches.read().is_empty()>
                    <span role="status">{no_match}</span>
                </Show>
            </div>
        </div>
    }
}
