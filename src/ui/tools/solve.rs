//! The controls of solve.

use super::{
    parts::{AxisRows, BoundBox, FigureSelect, FigureSetting, ToolCard},
    start::{self, RangeTool},
};
use crate::{
    explore::{
        keys, split_goal,
        suggest::{self, Offer},
    },
    phrase,
    ui::{
        components::{
            Select, SelectOption, Show,
            form::{FieldRow, Labelled, Layout},
        },
        context::use_calculator,
        i18n::tr,
    },
};
use leptos::prelude::*;

/// The key `goal` in its three parts.
#[derive(Clone, PartialEq)]
struct Goal {
    figure: String,
    sign: String,
    bound: String,
}

impl Goal {
    fn read(text: &str) -> Self {
        let (figure, at_least, bound) = split_goal(text).unwrap_or((text, true, ""));
        Self { figure: figure.into(), sign: if at_least { ">=" } else { "<=" }.into(), bound: bound.into() }
    }
}

#[component]
pub fn SolveEditor() -> impl IntoView {
    let cx = use_calculator();
    let pick = move |key: String| _ = cx.field(&key).map(|field| start::switch(cx, RangeTool::Solve, &field));
    view! {
        <Show when=move || cx.is_set(&keys::SOLVE)>
            <ToolCard
                title=RangeTool::Solve.title()
                purpose=phrase!("Find the value that meets a goal.", "목표를 만족하는 값을 찾습니다.")
                on_remove=Callback::new(move |()| start::close(cx))
            >
                <AxisRows key=keys::SOLVE.name() range=keys::RANGE on_pick=Callback::new(pick) />
                <GoalRow />
                <FieldRow key=keys::FIND />
                <Failure />
            </ToolCard>
        </Show>
    }
}

#[component]
fn GoalRow() -> impl IntoView {
    let cx = use_calculator();
    let goal = Memo::new(move |_| Goal::read(&cx.get(&keys::GOAL)));
    let write = move |Goal { figure, sign, bound }| cx.set(&keys::GOAL, &format!("{figure}{sign}{bound}"));
    let pick = move |figure: Offer| {
        cx.set_all(&[&[(keys::GOAL.name(), &*suggest::goal(&figure))], &figure.needs[..]].concat());
    };
    let signs = move || {
        let signs = [(">=", phrase!("≥ at least", "≥ 이상")), ("<=", phrase!("≤ at most", "≤ 이하"))];
        Vec::from(signs.map(|(sign, label)| SelectOption::new(sign, cx.say(&label))))
    };
    let figure = Signal::derive(move || goal.get().figure);
    view! {
        <Labelled key=keys::GOAL layout=Layout::Wide>
            <div class="goal">
                <FigureSelect
                    value=figure
                    on_pick=Callback::new(pick)
                    label=tr!("The figure to aim at", "목표로 삼을 결과")
                />
                <Select
                    options=Signal::derive(signs)
                    value=Signal::derive(move || goal.get().sign)
                    on_change=Callback::new(move |sign| write(Goal { sign, ..goal.get_untracked() }))
                    label=tr!("At least or at most", "이상 또는 이하")
                />
                <BoundBox
                    key=keys::GOAL.name()
                    text=Signal::derive(move || goal.get().bound)
                    figure
                    on_input=Callback::new(move |bound| write(Goal { bound, ..goal.get_untracked() }))
                    label=tr!("Goal", "목표")
                />
            </div>
        </Labelled>
        <FigureSetting figure />
    }
}

/// Says beside the range that it holds no answer, since the warnings may be out of view.
#[component]
fn Failure() -> impl IntoView {
    let cx = use_calculator();
    let has_failed = move || cx.current_report().is_some_and(|report| report.figure("solved").is_none());
    view! {
        <Show when=has_failed>
            <p class="no-answer" role="status">
                {tr!(
                    "No value in this range meets the goal. Widen the range, or ease the goal.",
                    "이 범위에는 목표를 만족하는 값이 없습니다. 범위를 넓히거나 목표를 낮춰 보세요."
                )}
            </p>
        </Show>
    }
}
