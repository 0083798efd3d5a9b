//! The controls of a sweep, which a second number makes a grid, and of the band to aim for.

use super::{
    parts::{AxisRows, BoundBox, FigureSelect, FigureSetting, ToolCard},
    start::{self, RangeTool},
};
use crate::{
    calculators::goals::USUAL_PLOT,
    explore::{keys, split_aim, suggest::Offer},
    phrase,
    text::Phrase,
    ui::{
        components::{
            Show,
            form::{Labelled, Layout},
        },
        context::{control_id, use_calculator},
        i18n::tr,
    },
};
use leptos::prelude::*;

pub const AIM_TITLE: Phrase = phrase!("Aim", "목표 범위");

#[component]
pub fn SweepEditor() -> impl IntoView {
    let cx = use_calculator();
    let pick_rows = move |key: String| {
        if let Some((tool, field)) = RangeTool::in_use(cx).zip(cx.field(&key)) {
            start::switch(cx, tool, &field);
        }
    };
    view! {
        <Show when=move || cx.is_set(&keys::SWEEP)>
            <ToolCard
                title=phrase!("Sweep or grid", "구간 그래프·격자")
                purpose=phrase!("See a result across one number, or two.", "숫자 하나 또는 둘을 바꿔 가며 결과를 봅니다.")
                on_remove=Callback::new(move |()| start::close(cx))
            >
                <AxisRows key=keys::SWEEP.name() range=keys::RANGE on_pick=Callback::new(pick_rows) />
                <AxisRows
                    key=keys::BY.name()
                    range=keys::BY_RANGE
                    none=phrase!("Nothing else", "없음")
                    on_pick=Callback::new(move |key: String| start::pick_columns(cx, &key))
                />
                <PlotAndAim />
            </ToolCard>
        </Show>
    }
}

/// The aim on its own, for a table of targets.
#[component]
pub fn AimEditor() -> impl IntoView {
    let cx = use_calculator();
    view! {
        <Show when=move || cx.is_set(&keys::AIM) && !cx.is_set(&keys::SWEEP)>
            <ToolCard
                title=AIM_TITLE
                purpose=phrase!("Mark the targets that are too easy or too hard.", "너무 쉽거나 어려운 대상을 표시합니다.")
                on_remove=Callback::new(move |()| cx.set_all(&[(&keys::AIM, ""), (&keys::PLOT, "")]))
            >
                <PlotAndAim />
            </ToolCard>
        </Show>
    }
}

#[component]
fn PlotAndAim() -> impl IntoView {
    let cx = use_calculator();
    let plot = Signal::derive(move || match cx.get(&keys::PLOT).trim() {
        "" if !cx.is_set(&keys::SWEEP) => USUAL_PLOT.to_owned(),
        id => id.to_owned(),
    });
    // Blank ends keep the aim's own card open. A sweep's card needs no such trace in the link.
    let no_band = move || if cx.is_set(&keys::SWEEP) { "" } else { ":" };
    // A band is in the unit of one figure, so it doesn't outlive it.
    let pick = move |figure: Offer| {
        cx.set_all(
            &[&[(keys::PLOT.name(), &*figure.id), (keys::AIM.name(), no_band())], &figure.needs[..]].concat(),
        );
    };
    let ends = Memo::new(move |_| {
        let aim = cx.get(&keys::AIM);
        let (low, high) = split_aim(&aim).unwrap_or((&aim, ""));
        [low, high].map(String::from)
    });
    let set_end = move |end: usize, text: String| {
        let mut ends = ends.get_untracked();
        ends[end] = text;
        let band = ends.join(":");
        cx.set(&keys::AIM, if band == ":" { no_band() } else { &band });
    };
    view! {
        <div class="pair">
            <Labelled key=keys::PLOT layout=Layout::Tall>
                <FigureSelect
                    value=plot
                    on_pick=Callback::new(pick)
                    label=tr!("Plot", "그릴 결과")
                    {..}
                    id=control_id(&keys::PLOT)
                    name=keys::PLOT.name()
                />
            </Labelled>
            <Labelled key=keys::AIM layout=Layout::Tall>
                <div class="band">
                    <BoundBox
                        key=keys::AIM.name()
                        text=Signal::derive(move || ends.read()[0].clone())
                        figure=plot
                        on_input=Callback::new(move |text| set_end(0, text))
                        label=tr!("at least", "최소")
                    />
                    <span aria-hidden="true">"–"</span>
                    <BoundBox
                        text=Signal::derive(move || ends.read()[1].clone())
                        figure=plot
                        on_input=Callback::new(move |text| set_end(1, text))
                        label=tr!("at most", "최대")
                    />
                </div>
            </Labelled>
        </div>
        <FigureSetting figure=plot />
    }
}
