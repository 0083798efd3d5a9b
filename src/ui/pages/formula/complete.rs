//! The list of offers under the editor, and the keys that work it.

use super::{
    MAX_READ,
    offers::{Offer, Offers},
    role::Role,
};
use crate::{
    t,
    ui::{components::Show, i18n::translate},
};
use leptos::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::{HtmlTextAreaElement, KeyboardEvent, MouseEvent};

#[wasm_bindgen]
extern "C" {
    /// Deprecated, but the only way to edit a text area that keeps its undo history.
    #[wasm_bindgen(js_namespace = document, js_name = execCommand)]
    fn exec_command(command: &str, shows_ui: bool, value: &str) -> bool;
}

#[derive(Clone, Copy)]
pub struct Completion {
    role: Role,
    supplied: StoredValue<Vec<Offer>>,
    offers: RwSignal<Offers>,
    area: StoredValue<Option<HtmlTextAreaElement>, LocalStorage>,
}

impl Completion {
    pub fn new(role: Role, supplied: Vec<Offer>) -> Self {
        Self {
            role,
            supplied: StoredValue::new(supplied),
            offers: RwSignal::default(),
            area: StoredValue::new_local(None),
        }
    }

    pub fn suggest(self, area: HtmlTextAreaElement) {
        let text = area.value();
        let offers = match area.selection_start() {
            Ok(Some(units)) if text.len() <= MAX_READ => {
                untrack(|| Offers::at(self.role, &self.supplied.read_value(), &text, byte_at(&text, units)))
            }
            _ => Offers::default(),
        };
        self.offers.set(offers);
        self.area.set_value(Some(area));
    }

    pub fn close(self) {
        self.offers.try_set(Offers::default());
    }

    pub fn key_down(self, event: &KeyboardEvent) {
        let (count, chosen, is_picked) =
            self.offers.with_untracked(|offers| (offers.list.len(), offers.chosen, offers.is_picked));
        let pick = |at: usize| {
            self.offers.update(|offers| (offers.chosen, offers.is_picked) = (Some(at % count), true))
        };
        match (event.key().as_str(), chosen) {
            _ if event.is_composing() => return,
            ("Shift", _) => return,
            ("ArrowDown", _) if count > 0 => pick(chosen.map_or(0, |at| at + usize::from(is_picked))),
            ("ArrowUp", _) if count > 0 => pick(chosen.unwrap_or(0) + count - 1),
            ("Tab", Some(at)) if !event.shift_key() => self.take(at),
            ("Enter", Some(at)) if is_picked => self.take(at),
            _ => return self.close(),
        }
        event.prevent_default();
    }

    fn take(self, which: usize) {
        let Offers { word, list, .. } = self.offers.get_untracked();
        let (Some(offer), Some(area)) = (list.get(which), self.area.get_value()) else { return };
        // Leaving the box ends a Korean composition, which would otherwise write its syllable again.
        _ = area.blur().and_then(|()| area.focus());
        let text = area.value();
        let units = |bytes: usize| Some(text.get(..bytes)?.encode_utf16().count() as u32);
        if let Some((start, end)) = units(word.start).zip(units(word.end))
            && area.set_selection_range(start, end).is_ok()
        {
            exec_command("insertText", false, offer.written());
        }
    }
}

/// A text area counts in UTF-16 units.
fn byte_at(text: &str, units: u32) -> usize {
    let mut passed = 0;
    let is_past = |c: char| {
        passed += c.len_utf16() as u32;
        passed > units
    };
    text.find(is_past).unwrap_or(text.len())
}

#[component]
pub fn OfferList(completion: Completion) -> impl IntoView {
    let (cx, offers) = (completion.role.cx, completion.offers);
    let row = move |(at, offer): (usize, Offer)| {
        let take = move |event: MouseEvent| {
            // Keeps the focus in the text.
            event.prevent_default();
            completion.take(at);
        };
        view! {
            <li data-offer=at class:offered=move || offers.read().chosen == Some(at) on:mousedown=take>
                <code>{offer.usage}</code>
                <span>{cx.say(&offer.meaning)}</span>
            </li>
        }
    };
    let hint = translate(Box::new(move || {
        let offers = offers.read();
        match offers.chosen.and_then(|at| offers.list.get(at)) {
            Some(offer) => t!("Tab writes {0}", "Tab 키로 {0} 입력", offer.usage),
            None => t!("The down arrow picks one", "아래 화살표 키로 선택"),
        }
    }));
    let call = move || {
        let Offer { usage, meaning } =
            offers.with(|offers| offers.call.clone().filter(|_| offers.list.is_empty()))?;
        Some(
            view! { <p class="offers signature" aria-hidden="true"><code>{usage}</code><span>{cx.say(&meaning)}</span></p> },
        )
    };
    view! {
        <div role="status">
            <Show when=move || !offers.read().list.is_empty()>
                <div class="offers">
                    <ul aria-hidden="true">{move || offers.get().list.into_iter().enumerate().map(row).collect_view()}</ul>
                    <p class="hint">{hint}</p>
                </div>
            </Show>
        </div>
        {call}
    }
}
