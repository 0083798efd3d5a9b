//! A chart, with its values on hover and on focus, and a table behind it.

use super::{
    roll::RollButtons,
    table::{Grid, SharedTable},
};
use crate::{
    export::{chart::Chart, markup::percent},
    ui::{
        components::{Fold, Show},
        context::use_calculator,
        i18n::tr,
    },
};
use leptos::{html::Div, prelude::*};
use std::sync::Arc;
use web_sys::{KeyboardEvent, PointerEvent};

/// The arrow keys cross a chart in about this many presses.
const KEY_STRIDES: usize = 100;

/// The series `id` and those drawn over it, under its title. Nothing while the report lacks it.
#[component]
pub fn ChartCard(#[prop(into)] id: String) -> impl IntoView {
    let cx = use_calculator();
    let id = StoredValue::new(id);
    let head = Memo::new(move |_| {
        let report = cx.report()?;
        report.series(&id.read_value()).map(|series| (series.title.clone(), series.can_roll))
    });
    let points = move || Some(SharedTable::Own(Arc::new(cx.report()?.series(&id.read_value())?.table())));
    view! {
        <Show when=move || head.read().is_some()>
            <div class="card chart">
                <div class="head">
                    <h2>{move || head.get().map(|(title, _)| title)}</h2>
                    <Show when=move || head.get().is_some_and(|(_, can_roll)| can_roll)>
                        <RollButtons />
                    </Show>
                </div>
                <ChartCanvas id=id.get_value() />
                <Fold title=tr!("The numbers", "숫자로 보기") lazy=true>
                    <Grid table=Memo::new(move |_| points()) />
                </Fold>
            </div>
        </Show>
    }
}

#[derive(Clone, Default, PartialEq)]
struct Drawing {
    svg: String,
    legend: String,
    /// The styles leave room on the left for labels of this many pairs of characters.
    margin: usize,
}

/// The drawing, and a line under it that reads out the point under the pointer or the keyboard's cursor.
#[component]
pub fn ChartCanvas(#[prop(into)] id: String) -> impl IntoView {
    let cx = use_calculator();
    let id = StoredValue::new(id);
    let (point, frame) = (RwSignal::new(None::<usize>), NodeRef::<Div>::new());
    let drawing = Memo::new(move |_| {
        let draw = |chart: Chart| Drawing {
            svg: chart.svg(),
            legend: chart.legend(),
            margin: chart.margin().clamp(4, 14).div_ceil(2),
        };
        cx.report().and_then(|report| Chart::new(&report, &id.read_value()).map(draw)).unwrap_or_default()
    });
    let reading = Memo::new(move |_| {
        let (index, report) = (point.get()?, cx.report()?);
        let chart = Chart::new(&report, &id.read_value())?;
        Some((chart.across(index)?, chart.readout(index)))
    });
    let nearest = move |across| Some(Chart::new(&*cx.report()?, &id.read_value())?.nearest(across));
    let hover = move |event: PointerEvent| {
        if let Some(bounds) = frame.get_untracked().map(|frame| frame.get_bounding_client_rect()) {
            point.set(nearest((f64::from(event.client_x()) - bounds.x()) / bounds.width()));
        }
    };
    // A finger that lifts leaves its reading in place.
    let leave = move |event: PointerEvent| {
        if event.pointer_type() != "touch" {
            point.try_set(None);
        }
    };
    let key_down = move |event: KeyboardEvent| {
        let ends = nearest(0.0).zip(nearest(1.0));
        if let Some(next) = ends.and_then(|ends| after_key(&event, point.get_untracked(), ends)) {
            event.prevent_default();
            point.set(Some(next));
        }
    };
    view! {
        <div
            class="canvas"
            tabindex="0"
            role="application"
            aria-label=tr!("Chart. The arrow keys read its values.", "그래프. 화살표 키로 값을 읽습니다.")
            on:pointermove=hover
            on:pointerdown=hover
            on:pointerleave=leave
            on:focusin=move |_| point.set(point.get_untracked().or_else(|| nearest(0.5)))
            on:focusout=move |_| _ = point.try_set(None)
            on:keydown=key_down
        >
            <div class="plot" data-margin=move || drawing.read().margin>
                <div class="frame" node_ref=frame>
                    <div inner_html=move || drawing.read().svg.clone()></div>
                    <div
                        class="cursor"
                        hidden=move || reading.read().is_none()
                        style:left=move || percent(reading.get().map_or(0.0, |(across, _)| across))
                    ></div>
                </div>
            </div>
            <div inner_html=move || drawing.read().legend.clone()></div>
        </div>
        <div class="readout" aria-live="polite">{move || reading.get().map(|(_, words)| words)}</div>
    }
}

/// The point that a key leads to, if it is one of the chart's keys.
fn after_key(event: &KeyboardEvent, point: Option<usize>, (first, last): (usize, usize)) -> Option<usize> {
    let now = point.unwrap_or(first);
    let stride = if event.shift_key() { 1 } else { (last - first) / KEY_STRIDES + 1 };
    match event.key().as_str() {
        "ArrowLeft" => Some(now.saturating_sub(stride).max(first)),
        "ArrowRight" => Some((now + stride).min(last)),
        "Home" => Some(first),
        "End" => Some(last),
        _ => None,
    }
}
