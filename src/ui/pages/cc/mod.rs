//! The crowd-control page: a timeline that is also the editor of `casts`.

mod adder;
mod canvas;
mod gestures;
mod inspector;
mod state;

use crate::{
    calculators::cc::keys::CASTS,
    ui::{
        components::{Button, Page, Show},
        context::{CalculatorContext, use_calculator},
        i18n::tr,
    },
};
use adder::Adder;
use canvas::Canvas;
use inspector::Inspector;
use leptos::prelude::*;
use state::TimelineState;

/// The series that the timeline draws under its lanes.
const CURVE: &str = "resistance";
const FEWEST_SECONDS_IN_VIEW: f64 = 4.0;

pub struct CrowdControl;

impl Page for CrowdControl {
    fn usual_key(&self) -> &'static str {
        "reduction"
    }

    fn results(&self, cx: CalculatorContext) -> Option<AnyView> {
        cx.shows(CURVE).then(|| view! { <TimelineCard /> }.into_any())
    }

    fn draws(&self, id: &str) -> bool {
        id == CURVE
    }
}

#[component]
fn TimelineCard() -> impl IntoView {
    let cx = use_calculator();
    let state = TimelineState::new(cx);
    let can_edit = cx.may_change(&CASTS);
    let can_zoom_in = Signal::derive(move || state.window().1 > FEWEST_SECONDS_IN_VIEW);
    view! {
        <div class="card timeline">
            <div class="head">
                <h2>{tr!("Timeline", "타임라인")}</h2>
                <Button enabled=can_zoom_in on_press=move || state.zoom(0.5)>{tr!("Zoom in", "확대")}</Button>
                <Button enabled=Signal::derive(move || state.is_zoomed()) on_press=move || state.zoom(2.0)>
                    {tr!("Zoom out", "축소")}
                </Button>
                {can_edit.then(|| view! { <Adder state /> })}
            </div>
            <Canvas state />
            <Show when=move || can_edit && state.count() != 0>
                <Inspector state />
            </Show>
        </div>
    }
}
