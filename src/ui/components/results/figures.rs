//! The figures: a few as tiles, and the rest in lists.

use crate::{
    explore::{
        MAX_VARIANTS,
        compare::build_name,
        keys::{GOAL, SOLVE},
        split_goal, variant_key, without_variant,
    },
    number::{self, Num, Style},
    report::{Figure, Rank, Report, Stat},
    ui::{
        components::{ForEach, Show},
        context::{CalculatorContext, use_calculator},
        i18n::tr,
    },
};
use leptos::prelude::*;

/// The figure that Solve adds.
const SOLVED: &str = "solved";

/// A figure with each variant's, by the variant's number.
#[derive(Clone, PartialEq)]
struct Compared {
    figure: Figure,
    variants: Vec<(u8, Figure)>,
}

impl Compared {
    fn find(report: &Report, id: &str) -> Option<Self> {
        let variant = |number| Some((number, report.figure(&variant_key(number, id))?.clone()));
        Some(Self {
            figure: report.figure(id)?.clone(),
            variants: (1..=MAX_VARIANTS).filter_map(variant).collect(),
        })
    }
}

#[component]
pub fn Tiles() -> impl IntoView {
    let cx = use_calculator();
    let picks_results = cx.picks_results();
    let is_tile = move |figure: &&Figure| {
        if picks_results { cx.shows(&figure.id) } else { figure.rank == Rank::Headline }
    };
    let ids = Memo::new(move |_| {
        let Some(report) = cx.report() else { return Vec::new() };
        let others = report.figures.iter().filter(|figure| figure.id != SOLVED);
        report
            .figure(SOLVED)
            .into_iter()
            .chain(others)
            .filter(is_tile)
            .map(|figure| figure.id.clone())
            .collect()
    });
    view! {
        <div class="tiles">
            <ForEach items=ids let:id>
                <dl class="tile card">
                    <Entry id=id.clone() />
                    {(id == SOLVED).then(|| view! { <UseSolution /> })}
                </dl>
            </ForEach>
        </div>
    }
}

#[component]
fn UseSolution() -> impl IntoView {
    let cx = use_calculator();
    let solution = move || Some(cx.report()?.figure(SOLVED)?.value.exact()?.written());
    let apply = move |_| _ = solution().map(|text| cx.set_all(&[(cx.get(&SOLVE).trim(), &text)]));
    view! {
        <Show when=move || solution().is_some() && cx.may_change(&cx.get(&SOLVE))>
            <dd>
                <button on:click=apply>{tr!("Use it", "이 값 적용")}</button>
            </dd>
        </Show>
    }
}

/// The figures that are no tiles, under their headings.
#[component]
pub fn FigureLists() -> impl IntoView {
    let cx = use_calculator();
    let groups = Memo::new(move |_| {
        let Some(report) = cx.report().filter(|_| !cx.picks_results()) else {
            return Vec::new();
        };
        let is_listed = |figure: &&Figure| figure.rank == Rank::Detail && !repeats_its_mean(&report, figure);
        let listed: Vec<_> = report.figures.iter().filter(is_listed).collect();
        let group =
            |run: &[&Figure]| (run[0].group.clone(), run.iter().map(|figure| figure.id.clone()).collect());
        listed.chunk_by(|a, b| a.group == b.group).map(group).collect::<Vec<(String, Vec<String>)>>()
    });
    let section = |(title, ids): (String, Vec<String>)| {
        let heading = (!title.is_empty()).then(|| view! { <h2>{title}</h2> });
        let entries = ids.into_iter().map(|id| view! { <div><Entry id under_heading=true /></div> });
        view! { <section>{heading} <dl>{entries.collect_view()}</dl></section> }
    };
    view! {
        <div class="figures card">
            <ForEach items=groups children=section />
        </div>
    }
}

/// Whether it describes a distribution with one outcome, in the base and in every variant.
fn repeats_its_mean(report: &Report, figure: &Figure) -> bool {
    let spread = figure.id.rsplit_once('.').filter(|(name, _)| Stat::of(&figure.id, name).is_some());
    let spread = spread.and_then(|(name, _)| Compared::find(report, &format!("{name}.{}", Stat::Sd.id())));
    let is_none = |spread: &Figure| spread.value.to_f64() == 0.0;
    !figure.id.ends_with(Stat::Mean.id())
        && spread.is_some_and(|all| is_none(&all.figure) && all.variants.iter().all(|(_, own)| is_none(own)))
}

/// A figure's label, its value and that of each variant.
#[component]
fn Entry(id: String, #[prop(optional)] under_heading: bool) -> impl IntoView {
    let cx = use_calculator();
    let compared = Memo::new(move |_| Compared::find(&*cx.report()?, &id));
    move || {
        let Compared { figure, variants } = compared.get()?;
        let label = figure.short_label.as_ref().filter(|_| under_heading).unwrap_or(&figure.label).clone();
        let versus = |(number, other): (u8, Figure)| {
            let sign = match other.value.to_f64() > figure.value.to_f64() {
                _ if other.value.agrees_with(&figure.value) => " =",
                true => " ▲",
                false => " ▼",
            };
            let name = cx.report().map(|report| build_name(&report, Some(number)));
            view! { <dd class="versus"><i>{name}</i><FigureValue figure=other brief=!under_heading />{sign}</dd> }
        };
        let variants = variants.into_iter().map(versus).collect_view();
        Some(view! {
            <dt>{label}</dt>
            <dd><FigureValue figure brief=!under_heading /></dd>
            {variants}
        })
    }
}

/// Hovering shows what a rounded text stands for. An estimate has its margin beside it.
#[component]
pub fn FigureValue(
    figure: Figure,
    /// Shows three or four significant digits, as a sentence would.
    #[prop(optional)]
    brief: bool,
) -> impl IntoView {
    let full = figure.text();
    let text = if brief { untrack(|| brief_text(use_calculator(), &figure)) } else { full.clone() };
    let is_short_fraction = |exact: &&Num| !exact.is_whole() && exact.bits() < 100;
    let fraction = figure.value.exact().filter(is_short_fraction).map(Num::fraction);
    let exact = match (text != full, fraction) {
        (true, Some(fraction)) => Some(format!("{full} ({fraction})")),
        (true, None) => Some(full),
        (false, fraction) => fraction,
    };
    let margin =
        figure.value.margin(figure.style).map(|margin| view! { <small class="margin">{margin}</small> });
    view! { <span data-figure=figure.id title=exact>{text}</span> {margin} }
}

fn brief_text(cx: CalculatorContext, figure: &Figure) -> String {
    let id = without_variant(&figure.id);
    // These are values to type into a field, where a rounded one could fall short.
    if id == SOLVED || matches!(figure.style, Style::Percent | Style::Signed) {
        return figure.text();
    }
    let goal = cx.get(&GOAL);
    let bound =
        split_goal(&goal).filter(|&(of, ..)| of == id).and_then(|(.., bound)| number::read(bound).ok());
    match bound {
        Some(bound) => cx.say(&figure.value.brief_beside(figure.style, &bound.value(false))),
        None => figure.brief(),
    }
}
