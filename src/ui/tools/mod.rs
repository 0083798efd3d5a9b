//! The controls of compare, sweep, grid, solve and best, each with its results right under it.

mod action_table;
mod best;
mod compare;
mod parts;
mod solve;
mod start;
mod sweep;
mod verdict;

pub use action_table::ActionTable;
pub use best::BestButton;
pub use parts::AddField;
pub use start::provide_tool_memory;

use super::{
    components::{
        FieldAction, Show, Toggle,
        results::{ChartCard, Dimmed, Tables},
    },
    context::{CalculatorContext, use_calculator},
    i18n::{tr, words},
};
use crate::{
    build::Place,
    explore::{compare::TABLE, keys},
    fight, phrase,
};
use best::{BestEditor, BestSplits};
use compare::VariantEditors;
use leptos::prelude::*;
use parts::can_vary;
use solve::SolveEditor;
use start::RangeTool;
use sweep::{AimEditor, SweepEditor};
use verdict::VerdictTable;

pub const FIELD_ACTIONS: &[FieldAction] = &[
    FieldAction {
        label: phrase!("Sweep this", "구간별 그래프 보기"),
        applies: |cx, field| field.is_numeric() && can_vary(cx, field),
        run: |cx, field| start::open(cx, RangeTool::Sweep, Some(field)),
    },
    FieldAction {
        label: phrase!("Solve for this", "필요한 값 찾기"),
        applies: |cx, field| field.is_numeric() && can_vary(cx, field),
        run: |cx, field| start::open(cx, RangeTool::Solve, Some(field)),
    },
    FieldAction {
        label: phrase!("Compare another value", "다른 값과 비교"),
        applies: can_vary,
        run: |cx, field| compare::add_variant(cx, Some(field)),
    },
];

/// Whether a tool shows this chart or table under its own controls.
pub fn draws(id: &str) -> bool {
    matches!(id, TABLE | "sweep" | "grid" | "best" | "weights")
}

/// An embed shows the results alone.
#[component]
pub fn Tools() -> impl IntoView {
    let cx = use_calculator();
    let is_editable = !cx.is_embedded();
    view! {
        <div class="tools">
            {is_editable.then(|| view! { <Launchers /> <VariantEditors /> })}
            {cx.shows(TABLE).then(|| view! { <Dimmed><VerdictTable /></Dimmed> })}
            {is_editable.then(|| view! { <SolveEditor /> <SweepEditor /> <AimEditor /> })}
            <Dimmed>
                {cx.shows("sweep").then(|| view! { <ChartCard id="sweep" /> <Tables id="sweep" /> })}
                {cx.shows("grid").then(|| view! { <Tables id="grid" /> })}
            </Dimmed>
            {is_editable.then(|| view! { <BestEditor /> })}
            <Dimmed>
                {cx.shows("best").then(|| view! { <BestSplits /> })}
                {cx.shows("weights").then(|| view! { <Tables id="weights" /> })}
            </Dimmed>
        </div>
    }
}

#[component]
fn Launchers() -> impl IntoView {
    let cx = use_calculator();
    let has_numbers = Memo::new(move |_| {
        parts::numbers(cx).iter().any(|field| matches!(field.place, Place::Main | Place::Own))
    });
    let range_tool = move |tool: RangeTool| {
        view! { <Toggle is_on=move || RangeTool::in_use(cx) == Some(tool) on_press=move || start::open(cx, tool, None)>{words(tool.title())}</Toggle> }
    };
    let can_aim = move || cx.is_set(&fight::keys::TARGETS) && !cx.is_set(&keys::SWEEP);
    view! {
        <Show when=has_numbers>
            <div class="chips launchers" role="group" aria-label=tr!("Tools", "도구")>
                <button class="add" on:click=move |_| compare::add_variant(cx, None)>
                    {tr!("Compare", "비교")}
                </button>
                {[RangeTool::Sweep, RangeTool::Grid, RangeTool::Solve].map(range_tool)}
                <Toggle is_on=move || best::is_in_use(cx) on_press=move || best::open(cx)>{words(best::TITLE)}</Toggle>
                <Show when=can_aim>
                    <Toggle is_on=move || cx.is_set(&keys::AIM) on_press=move || open_aim(cx)>{words(sweep::AIM_TITLE)}</Toggle>
                </Show>
            </div>
        </Show>
    }
}

fn open_aim(cx: CalculatorContext) {
    if !cx.is_set(&keys::AIM) {
        cx.set_all(&[(&keys::AIM, "4:8")]);
    }
    cx.focus(&keys::AIM);
}
