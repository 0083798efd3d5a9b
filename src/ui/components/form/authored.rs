//! The controls that an author or a preset can give a number: a slider, a checkbox or a drop-down.

use super::{
    choice::{KeyCheckbox, KeySelect},
    labelled::FieldMenu,
    number::NumberBox,
};
use crate::{
    build::{Kind, Range, Slider},
    number::{self, Num},
    ui::{
        components::SelectOption,
        context::{CalculatorContext, use_calculator},
    },
};
use leptos::prelude::*;

fn range(cx: CalculatorContext, key: &str) -> Option<Range> {
    if let Kind::Number(range) = &cx.field(key)?.kind { Some(range.clone()) } else { None }
}

fn number(cx: CalculatorContext, key: &str) -> Option<Num> {
    Some(number::read(&cx.get(key)).ok()?.value(range(cx, key)?.percent))
}

/// The box, and a slider beside it.
#[component]
pub fn SliderBox(key: String) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    let slider = Memo::new(move |_| range(cx, &key.read_value())?.slider);
    // The element counts steps, so that a value such as 0.1 or 1/3 never passes through a float.
    let steps_to = move |number: Option<Num>| {
        let Slider { from, step, .. } = slider.get()?;
        Some(((number? - from) / step).ceil().to_f64())
    };
    let slide = move |event| {
        let steps = Num::from_f64(event_target::<web_sys::HtmlInputElement>(&event).value_as_number());
        if let (Some(steps), Some(Slider { from, to, step })) = (steps, slider.get_untracked()) {
            cx.adjust(&key.read_value(), &(from + step * steps).min(to).written());
        }
    };
    view! {
        <div class="slider">
            <input
                type="range"
                aria-label=move || cx.label(&key.read_value())
                aria-valuetext=move || cx.written(&key.read_value())
                max=move || steps_to(slider.get().map(|slider| slider.to))
                prop:value=move || steps_to(number(cx, &key.read_value())).unwrap_or(0.0)
                on:input=slide
            />
            <NumberBox key=key.get_value() />
        </div>
    }
}

/// A number that is 0 or 1.
#[component]
pub fn NumberFlag(key: String) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    let is_on = move || number(cx, &key.read_value()) == Some(Num::ONE);
    view! {
        <div class="with-menu">
            <KeyCheckbox key=key.get_value() is_on />
            <FieldMenu key=key.get_value() />
        </div>
    }
}

/// A drop-down of named numbers.
#[component]
pub fn NumberSelect(key: String) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    let options = move || {
        let key = key.read_value();
        let choices = range(cx, &key).map(|range| range.choices).unwrap_or_default();
        let mut options: Vec<_> = choices
            .iter()
            .map(|choice| SelectOption::new(choice.number.written(), cx.say(&choice.label)))
            .collect();
        // A value that isn't listed still shows, beside its error.
        let value = cx.written(&key);
        if options.iter().all(|option| option.value != value) {
            options.insert(0, SelectOption::new(&value, &value));
        }
        options
    };
    view! {
        <div class="with-menu">
            <KeySelect key=key.get_value() options=Signal::derive(options) />
            <FieldMenu key=key.get_value() />
        </div>
    }
}
