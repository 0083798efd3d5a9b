//! The damage page: a game's preset, or a formula of one's own.

use super::{
    Page,
    fight::{AfterEachHit, DuelRows, HitsBack, ShownLines},
    formula::FormulaEditor,
    game::{GameFormula, GamePicker},
    targets,
};
use crate::{
    fight::{Side, keys::F},
    presets::PRESET,
    ui::{
        components::Show,
        context::{CalculatorContext, use_calculator},
    },
};
use leptos::prelude::*;

pub struct Damage;

impl Page for Damage {
    fn control(&self, cx: CalculatorContext, key: &str) -> Option<AnyView> {
        if key == F.name() { Some(view! { <Opening /> }.into_any()) } else { targets::control(cx, key) }
    }

    fn form(&self, _: CalculatorContext) -> Option<AnyView> {
        Some(view! { <Closing /> }.into_any())
    }

    fn results(&self, cx: CalculatorContext) -> Option<AnyView> {
        Some(targets::results(cx, &["targets"]))
    }

    fn draws(&self, id: &str) -> bool {
        id == "targets"
    }
}

/// A game from the library, or a build with a title, is used through its fields alone.
fn is_finished(cx: CalculatorContext) -> bool {
    (cx.is_set(&PRESET) || cx.title().is_some()) && !cx.picks_fields()
}

/// What stands above the inputs.
#[component]
fn Opening() -> impl IntoView {
    let cx = use_calculator();
    view! {
        <Show when=move || cx.title().is_none()>
            <GamePicker />
        </Show>
        <Show when=move || !is_finished(cx)>
            <Formula />
        </Show>
    }
}

/// What follows the inputs.
#[component]
fn Closing() -> impl IntoView {
    let cx = use_calculator();
    let is_titled = move || cx.title().is_some();
    view! {
        <div class="rows fight">
            <Show when=move || is_finished(cx) fallback=|| view! { <AfterEachHit hitter=Side::You /> <HitsBack has_rows=true /> }>
                // An author has settled whether it is a duel. A game's players choose.
                <Show when=is_titled fallback=|| view! { <HitsBack has_rows=true /> }>
                    <DuelRows />
                </Show>
                <GameFormula>
                    <div class="rows">
                        <Formula />
                        <AfterEachHit hitter=Side::You />
                        <Show when=is_titled>
                            <HitsBack has_rows=false />
                        </Show>
                    </div>
                </GameFormula>
            </Show>
        </div>
    }
}

#[component]
fn Formula() -> impl IntoView {
    view! {
        <FormulaEditor key=F.name() />
        <ShownLines />
    }
}
