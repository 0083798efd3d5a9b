use crate::{
    build::policy::SEED,
    phrase,
    ui::{components::Show, context::use_calculator, i18n::tr},
};
use leptos::prelude::*;

/// Short enough to read out of a link.
const SEEDS: u32 = 1_000_000;

/// Sets or clears the seed of the sample rolls.
#[component]
pub fn RollButtons() -> impl IntoView {
    let cx = use_calculator();
    let is_rolled = move || !cx.get(&SEED).is_empty();
    let label = move || {
        cx.say(&if is_rolled() {
            phrase!("Roll again", "다시 굴리기")
        } else {
            phrase!("Roll it", "굴려 보기")
        })
    };
    let roll = move |_| cx.set_all(&[(&SEED, &(getrandom::u32().unwrap_or_default() % SEEDS).to_string())]);
    cx.may_change(&SEED).then(|| {
        view! {
            <div class="chips">
                <button on:click=roll>{label}</button>
                <Show when=is_rolled>
                    <button on:click=move |_| cx.set_all(&[(&SEED, "")])>{tr!("Clear", "지우기")}</button>
                </Show>
            </div>
        }
    })
}
