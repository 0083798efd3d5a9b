//! The variants of a comparison, each with its name and the keys that it changes.

use super::{
    parts::{AddField, can_vary},
    start::likely_field,
};
use crate::{
    build::{
        Build, Field,
        description::{self, Attribute},
    },
    explore::{MAX_VARIANTS, compare::build_name, variant_key, variant_name, without_variant},
    ui::{
        components::{ForEach, RemoveButton, TextBox, form::FieldRow},
        context::{CalculatorContext, use_calculator},
        i18n::tr,
    },
};
use leptos::prelude::*;

/// A longer text, such as a sheet, is no thing to retype in a variant.
const LONGEST_TEXT: usize = 20_000;

fn is_used(build: &Build, number: u8) -> bool {
    let prefix = variant_key(number, "");
    build.pairs().any(|(key, _)| key.starts_with(&prefix))
}

/// A new variant that starts from a field's own value. With no field, it changes what the last one
/// does. Past the fifth variant, the last one takes the field.
pub fn add_variant(cx: CalculatorContext, field: Option<&Field>) {
    let build = cx.editor.build.get_untracked();
    let number = (1..MAX_VARIANTS).find(|&number| !is_used(&build, number)).unwrap_or(MAX_VARIANTS);
    let changed = || {
        let keys = build.pairs().map(|(key, _)| key).filter(|key| without_variant(key) != *key);
        keys.filter_map(|key| cx.field(without_variant(key))).filter(is_worth_changing).last()
    };
    if let Some(field) = field.cloned().or_else(changed).or_else(|| likely_field(cx)) {
        add_key(cx, number, &field.key);
    }
}

fn add_key(cx: CalculatorContext, number: u8, key: &str) {
    let changed = variant_key(number, key);
    if cx.editor.build.read_untracked().get(&changed).is_none() {
        let text = cx.get(key);
        cx.edit(|build| build.set(&changed, &text));
    }
    cx.focus(&changed);
}

/// Titles and labels change no number.
fn is_worth_changing(field: &Field) -> bool {
    let is_heading = [description::TITLE, description::NOTE].iter().any(|key| **key == *field.key);
    field.relevant && !is_heading && Attribute::of(&field.key).is_none()
}

#[component]
pub fn VariantEditors() -> impl IntoView {
    let cx = use_calculator();
    let used = Memo::new(move |_| {
        (1..=MAX_VARIANTS).filter(|&number| is_used(&cx.editor.build.read(), number)).collect::<Vec<_>>()
    });
    view! {
        <div class="variants">
            <For each=move || used.get() key=|number| *number let:number>
                <VariantEditor number />
            </For>
        </div>
    }
}

#[component]
fn VariantEditor(number: u8) -> impl IntoView {
    let cx = use_calculator();
    let prefix = StoredValue::new(variant_key(number, ""));
    let title = StoredValue::new(variant_key(number, &description::TITLE));
    let keys = Memo::new(move |_| {
        let is_own = |key: &String| key.starts_with(&*prefix.read_value()) && *key != *title.read_value();
        cx.fields.read().iter().map(|field| field.key.clone()).filter(is_own).collect::<Vec<_>>()
    });
    let free = move || {
        let is_free = |field: &&Field| {
            !keys.read().contains(&variant_key(number, &field.key))
                && cx.get(&field.key).len() <= LONGEST_TEXT
        };
        let fields = cx.fields.read();
        let free =
            fields.iter().filter(|field| is_worth_changing(field) && can_vary(cx, field)).filter(is_free);
        free.cloned().collect::<Vec<_>>()
    };
    let usual_name = move || {
        cx.report().map_or_else(|| cx.say(&variant_name(number)), |report| build_name(&report, Some(number)))
    };
    let remove = move |_| cx.edit(|build| build.retain(&|key| !key.starts_with(&*prefix.read_value())));
    view! {
        <section class="card tool variant" role="group" aria-label=move || cx.say(&variant_name(number))>
            <div class="head">
                <TextBox
                    value=Signal::derive(move || cx.get(&title.read_value()).to_string())
                    on_input=Callback::new(move |text: String| cx.set(&title.read_value(), &text))
                    {..}
                    class="variant-name"
                    name=title.get_value()
                    aria-label=tr!("Name of {0}", "{0}의 이름", variant_name(number))
                    placeholder=usual_name
                />
                <button class="quiet" on:click=remove>{tr!("Remove", "삭제")}</button>
            </div>
            <ForEach items=keys let:key>
                <Change key />
            </ForEach>
            <AddField
                label=tr!("Also change…", "바꿀 항목 추가…")
                fields=Signal::derive(free)
                on_add=Callback::new(move |key: String| add_key(cx, number, &key))
            />
        </section>
    }
}

#[component]
fn Change(key: String) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    view! {
        <div class="change">
            <FieldRow key=key.get_value() />
            <RemoveButton
                label=tr!("Don't change “{0}”", "“{0}” 바꾸지 않기", cx.label(&key.read_value()))
                on_press=move || cx.set_all(&[(&key.read_value(), "")])
            />
        </div>
    }
}
