//! What stands around a control: its label, its hint, its error and its ⋯ menu.

use crate::ui::{
    components::{Alert, FieldAction, FieldActions, Menu, Show},
    context::{control_id, use_calculator},
    i18n::{tr, words},
};
use leptos::prelude::*;

/// Where a control sits in its row.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    /// Beside the label, with room for a number.
    #[default]
    Narrow,
    /// Beside the label, with room for a name.
    Wide,
    /// Under the label.
    Tall,
}

impl Layout {
    fn class(self) -> &'static str {
        match self {
            Self::Narrow => "field",
            Self::Wide => "field wide",
            Self::Tall => "field tall",
        }
    }
}

pub(super) fn hint_id(key: &str) -> String {
    format!("hint-{key}")
}

pub(super) fn error_id(key: &str) -> String {
    format!("error-{key}")
}

/// A key's label, hint and error around a control, whose `id` must be `control_id(key)`.
#[component]
pub fn Labelled(
    #[prop(into)] key: String,
    #[prop(optional)] layout: Layout,
    children: Children,
) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    view! {
        <div class=layout.class()>
            <label class="label" for=control_id(&key.read_value())>{move || cx.label(&key.read_value())}</label>
            {children()}
            <div class="hint" id=hint_id(&key.read_value())>{move || cx.hint(&key.read_value())}</div>
            <FieldError key=key.get_value() />
        </div>
    }
}

/// A row for a control that is no key's. The control names itself to screen readers.
#[component]
pub fn Captioned(
    #[prop(into)] label: Signal<String>,
    #[prop(optional)] layout: Layout,
    children: Children,
) -> impl IntoView {
    view! {
        <div class=layout.class()>
            <span class="label" aria-hidden="true">{label}</span>
            {children()}
        </div>
    }
}

/// The place for a key's error. While it exists, the answer points here and doesn't repeat the error.
#[component]
pub fn FieldError(#[prop(into)] key: String) -> impl IntoView {
    let cx = use_calculator();
    let (id, own) = (error_id(&key), key.clone());
    cx.error_places.write().push(key.clone());
    on_cleanup(move || {
        if let Some(mut places) = cx.error_places.try_write()
            && let Some(at) = places.iter().position(|place| *place == key)
        {
            places.remove(at);
        }
    });
    view! { <Alert id message=move || cx.error(&own) /> }
}

/// The ⋯ menu of a key, if any [`FieldAction`] applies to it.
#[component]
pub fn FieldMenu(#[prop(into)] key: String) -> impl IntoView {
    let cx = use_calculator();
    let FieldActions(all) = expect_context();
    let field = Memo::new(move |_| cx.field(&key));
    let actions = move || -> Vec<FieldAction> {
        let Some(field) = field.get() else { return Vec::new() };
        all.read_value().iter().filter(|action| (action.applies)(cx, &field)).copied().collect()
    };
    let name = move || field.get().map(|field| cx.say(&field.label)).unwrap_or_default();
    let button = move |action: FieldAction| {
        let run = move |_| _ = field.get_untracked().map(|field| (action.run)(cx, &field));
        view! { <button on:click=run>{words(action.label)}</button> }
    };
    view! {
        <Show when=move || !actions().is_empty()>
            <Menu label=tr!("More for “{0}”", "“{0}” 더 보기", name())>
                {actions().into_iter().map(button).collect_view()}
            </Menu>
        </Show>
    }
}
