//! The author of an embed ticks what readers may change and see, and tries the result.

use crate::{
    build::{Field, Place},
    explore::{is_calculators_own, without_variant},
    export::embed::{self, Options},
    phrase,
    report::Rank,
    ui::{
        components::ForEach,
        context::{CalculatorContext, use_calculator},
        i18n::tr,
    },
    web::host::host,
};
use leptos::prelude::*;

/// A key or a result's id, with its label.
type Offer = (String, String);

fn fields(cx: CalculatorContext) -> Vec<Offer> {
    let (fields, build) = (cx.fields.read(), cx.editor.build.read());
    let offered = fields.iter().filter(|field| match field.place {
        Place::Own => field.is_numeric() && build.get(&field.key).is_some() && is_calculators_own(&field.key),
        _ => field.relevant || build.get(&field.key).is_some(),
    });
    offered.map(|field| (field.key.clone(), cx.say(&field.label))).collect()
}

fn results(cx: CalculatorContext) -> Vec<Offer> {
    let Some(report) = cx.report() else { return Vec::new() };
    let tiles = report.figures.iter().filter(|figure| figure.rank == Rank::Headline);
    let mut offers: Vec<Offer> = tiles.map(|figure| (figure.id.clone(), figure.label.clone())).collect();
    let chart = cx.say(&phrase!("Chart", "그래프"));
    offers.extend(report.charts().map(|series| (series.id.clone(), format!("{chart}: {}", series.title))));
    // A table with a chart's id shows with that chart.
    let tables = report.tables.iter().filter(|table| !table.merged && report.series(&table.id).is_none());
    offers.extend(tables.map(|table| (table.id.clone(), table.title.clone())));
    if !report.steps.is_empty() {
        offers.push(("steps".into(), cx.say(&phrase!("Show the work", "계산 과정"))));
    }
    offers.retain(|(id, _)| without_variant(id) == id);
    offers
}

/// An author's own calculator starts with its fields, its main figures and its first chart ticked.
pub fn first_options(cx: CalculatorContext) -> Options {
    let Some(report) = cx.report().filter(|_| cx.title().is_some()) else { return Options::default() };
    let is_in_view = |field: &&Field| field.place == Place::Main && field.relevant && field.is_numeric();
    let tiles = report.figures.iter().filter(|figure| figure.rank == Rank::Headline).map(|figure| &figure.id);
    let shown = tiles.chain(report.charts().take(1).map(|series| &series.id));
    Options {
        fields: cx
            .fields
            .read()
            .iter()
            .filter(is_in_view)
            .map(|field| field.key.clone())
            .filter(|key| is_calculators_own(key))
            .collect(),
        show: shown.filter(|id| without_variant(id) == *id).cloned().collect(),
        ..Options::default()
    }
}

#[component]
pub fn EmbedChoices(options: RwSignal<Options>) -> impl IntoView {
    let cx = use_calculator();
    let ticks = move |list: fn(&mut Options) -> &mut Vec<String>, offers: Vec<Offer>| {
        let tick = move |(id, label): Offer| {
            let is_ticked = list(&mut options.get_untracked()).contains(&id);
            let toggle = move |event| {
                let mut options = options.write();
                list(&mut options).retain(|ticked| *ticked != id);
                list(&mut options).extend(event_target_checked(&event).then(|| id.clone()));
            };
            view! { <label><input type="checkbox" checked=is_ticked on:change=toggle />{label}</label> }
        };
        offers.into_iter().map(tick).collect_view()
    };
    let pin = move |event| options.write().pins_lang = event_target_checked(&event);
    view! {
        <div class="embed-choices">
            <fieldset>
                <legend>{tr!("Readers may change", "독자가 바꿀 항목")}</legend>
                {ticks(|options| &mut options.fields, untrack(|| fields(cx)))}
            </fieldset>
            <fieldset>
                <legend>{tr!("Results to show", "보여 줄 결과")}</legend>
                {ticks(|options| &mut options.show, untrack(|| results(cx)))}
            </fieldset>
            <p class="hint">{tr!("Tick a few for a short embed. A list with no tick gives readers all of it.", "몇 개만 고르면 짧게 삽입됩니다. 하나도 고르지 않은 목록은 전부 보여 줍니다.")}</p>
            <label>
                <input type="checkbox" prop:checked=move || options.read().pins_lang on:change=pin />
                {tr!("In English for every reader", "모든 독자에게 한국어로 보이기")}
            </label>
        </div>
    }
}

/// The embed itself, as readers will get it.
#[component]
pub fn LiveEmbed(options: RwSignal<Options>) -> impl IntoView {
    let cx = use_calculator();
    let address = Memo::new(move |_| {
        let options = Options { pins_lang: true, ..options.get() };
        Some(embed::frame_address(&*cx.current_report()?, &host().base(), &options))
    });
    // A new frame for each address, as changing a frame's address adds to the browser's history.
    view! {
        <ForEach items=move || Vec::from_iter(address.get()) let:address>
            <iframe class="live" src=address title=tr!("The embed, live", "삽입될 계산기")></iframe>
        </ForEach>
    }
}
