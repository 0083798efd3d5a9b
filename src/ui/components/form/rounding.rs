//! The rounding control: floor, round and ceil as buttons, and every mode in a list beside them.

use super::{
    choice::{KeySelect, choice_options},
    labelled::FieldError,
};
use crate::{
    build::policy::ROUND,
    number::Mode,
    ui::{
        components::SelectOption,
        context::{control_id, use_calculator},
        i18n::words,
    },
};
use leptos::prelude::*;

const BUTTONS: [Mode; 3] = [Mode::Floor, Mode::Round, Mode::Ceil];

#[component]
pub fn Rounding() -> impl IntoView {
    let cx = use_calculator();
    let chosen = Memo::new(move |_| Mode::from_id(&cx.written(&ROUND)));
    let explain = move |option: SelectOption| match Mode::from_id(&option.value) {
        Some(mode) => {
            SelectOption { label: format!("{} · {}", option.label, cx.say(&mode.meaning())), ..option }
        }
        None => option,
    };
    let options =
        Signal::derive(move || choice_options(cx, &ROUND).into_iter().map(explain).collect::<Vec<_>>());
    let button = move |mode: Mode| {
        view! {
            <button
                name=ROUND.name()
                value=mode.id()
                title=words(mode.meaning())
                aria-pressed=move || (chosen.get() == Some(mode)).to_string()
                on:click=move |_| cx.set_all(&[(&ROUND, mode.id())])
            >
                {words(mode.label())}
            </button>
        }
    };
    // The list shows only its arrow, unless its mode has no button.
    let other_mode = move || chosen.get().filter(|mode| !BUTTONS.contains(mode));
    view! {
        <div class="modes">
            <label class="label" for=control_id(&ROUND)>{move || cx.label(&ROUND)}</label>
            <div class="segments">
                {BUTTONS.into_iter().map(button).collect_view()}
                <div class="other-mode" class:chosen=move || other_mode().is_some()>
                    <span aria-hidden="true">{move || other_mode().map(|mode| cx.say(&mode.label()))}</span>
                    <KeySelect key=ROUND options />
                </div>
            </div>
            <div class="hint">{move || cx.hint(&ROUND)}</div>
            <FieldError key=ROUND />
        </div>
    }
}
