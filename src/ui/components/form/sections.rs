//! The whole form: the main fields, then the rounding, then the folds.

use super::{rounding::Rounding, row::FieldRow};
use crate::{
    build::{Field, Place, policy::ROUND},
    t,
    text::Phrase,
    ui::{
        components::{Fold, ForEach, Show, use_page},
        context::{CalculatorContext, use_calculator},
        i18n::tr,
    },
};
use leptos::prelude::*;

#[component]
pub fn Form() -> impl IntoView {
    let (cx, page) = (use_calculator(), use_page());
    let titles = Memo::new(move |_| fold_titles(cx));
    view! {
        <section class="form" aria-label=tr!("Inputs", "입력")>
            <div class="main-fields">
                <Rows place=Place::Main />
                {untrack(|| page.form(cx))}
                <div class="rounding">
                    <Show when=move || cx.may_change(&ROUND) && cx.field(&ROUND).is_some()>
                        <Rounding />
                    </Show>
                    <Rows place=Place::Policy />
                </div>
            </div>
            <div class="folds">
                <For each=move || titles.get() key=|title| title.en let:title>
                    <FoldedRows title />
                </For>
            </div>
        </section>
    }
}

#[component]
fn Rows(place: Place) -> impl IntoView {
    let (cx, page) = (use_calculator(), use_page());
    let keys = Memo::new(move |_| keys_in(cx, place));
    let row = move |key: String| {
        untrack(|| page.control(cx, &key)).unwrap_or_else(|| view! { <FieldRow key /> }.into_any())
    };
    view! {
        <div class="rows">
            <ForEach items=keys children=row />
        </div>
    }
}

/// A fold, which opens when something in it is set.
#[component]
fn FoldedRows(title: Phrase) -> impl IntoView {
    let cx = use_calculator();
    let place = Place::Fold(title);
    // A game writes every one of its values, so only a change from them counts.
    let usual = move |key: &str| cx.game().and_then(|preset| preset.value(key));
    let is_set = move |key: &&String| ![Some(cx.default(key)), usual(key)].contains(&Some(&*cx.get(key)));
    let set = Memo::new(move |_| keys_in(cx, place).iter().filter(is_set).count());
    let title = Signal::derive(move || match set.get() {
        0 => cx.say(&title),
        count => cx.say(&t!("{0} ({1} set)", "{0} ({1}개 설정)", title, count)),
    });
    view! {
        <Fold title open=Signal::derive(move || set.get() != 0)>
            <Rows place />
        </Fold>
    }
}

/// Where a field's row goes, if it has one.
fn place_of(cx: CalculatorContext, field: &Field) -> Option<Place> {
    let scope = cx.scope.read_value();
    let matters = field.relevant || cx.editor.build.read().get(&field.key).is_some();
    match field.place {
        _ if !matters || !scope.may_change(&field.key) || field.key == *ROUND => None,
        Place::Fold(_) if scope.picks_fields() => Some(Place::Main),
        place => Some(place),
    }
}

fn keys_in(cx: CalculatorContext, place: Place) -> Vec<String> {
    let fields = cx.fields.read();
    fields.iter().filter(|field| place_of(cx, field) == Some(place)).map(|field| field.key.clone()).collect()
}

fn fold_titles(cx: CalculatorContext) -> Vec<Phrase> {
    let mut titles = Vec::new();
    for field in cx.fields.read().iter() {
        if let Some(Place::Fold(title)) = place_of(cx, field)
            && !titles.contains(&title)
        {
            titles.push(title);
        }
    }
    titles
}
