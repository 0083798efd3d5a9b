//! The controls of best: a figure to push, the points, and where they may go.

use super::action_table::ActionTable;
use super::parts::{AddField, FigureSelect, FigureSetting, ToolCard, figures, numbers};
use crate::{
    explore::{
        best::{self, Entry, KEYS, objective_key},
        keys::{self, POINTS, SPEND},
        suggest::{self, Offer},
    },
    number::Style,
    phrase,
    report::{Better, Row},
    text::Phrase,
    ui::{
        components::{
            Button, ForEach, RemoveButton, Select, SelectOption, Show, TextBox,
            form::{Captioned, FieldError, FieldRow, Layout},
        },
        context::{CalculatorContext, control_id, use_calculator},
        i18n::tr,
    },
};
use leptos::prelude::*;

pub const TITLE: Phrase = phrase!("Best split", "최적 배분");
const USUAL_POINTS: &str = "30";

pub fn is_in_use(cx: CalculatorContext) -> bool {
    KEYS.iter().any(|key| cx.is_set(key))
}

/// Starts with settings that give an answer at once.
pub fn open(cx: CalculatorContext) {
    let figures = figures(cx);
    if let Some(figure) = suggest::usual_figure(cx.calculator, &figures).filter(|_| !is_in_use(cx)) {
        let spend = Entry::join(&suggest::stakes(
            cx.calculator,
            &cx.fields.read_untracked(),
            &cx.editor.build.read_untracked(),
        ));
        let objective = objective_key(figure.better.unwrap_or(Better::More));
        cx.set_all(&[(&objective, &figure.id), (&POINTS, USUAL_POINTS), (&SPEND, &spend)]);
    }
    cx.focus(&POINTS);
}

/// For a page whose numbers are stats to raise.
#[component]
pub fn BestButton() -> impl IntoView {
    let cx = use_calculator();
    view! {
        <Show when=move || !cx.is_embedded()>
            <button on:click=move |_| open(cx)>{tr!("Where should my points go?", "포인트를 어디에 찍을까요?")}</button>
        </Show>
    }
}

#[component]
pub fn BestEditor() -> impl IntoView {
    let cx = use_calculator();
    view! {
        <Show when=move || is_in_use(cx)>
            <ToolCard
                title=TITLE
                purpose=phrase!("Find where points do the most good.", "포인트를 어디에 투자해야 가장 좋은지 찾습니다.")
                on_remove=Callback::new(move |()| cx.set_all(&KEYS.map(|key| (key, ""))))
            >
                <Objective />
                <FieldRow key=POINTS />
                <Stakes />
            </ToolCard>
        </Show>
    }
}

#[component]
fn Objective() -> impl IntoView {
    let cx = use_calculator();
    let better = move || if cx.is_set(&keys::MINIMIZE) { Better::Less } else { Better::More };
    let figure = Signal::derive(move || cx.get(&objective_key(better())).trim().to_owned());
    let write = move |better, id: &str, needs: &[(&str, &str)]| {
        let objective =
            [(keys::MAXIMIZE.name(), ""), (keys::MINIMIZE.name(), ""), (objective_key(better).name(), id)];
        cx.set_all(&[&objective, needs].concat());
    };
    let pick = move |figure: Offer| write(figure.better.unwrap_or_else(better), &figure.id, &figure.needs);
    let turn = move |key: String| {
        write(if key == *keys::MINIMIZE { Better::Less } else { Better::More }, &figure.get_untracked(), &[]);
    };
    let ways = move || {
        let ways = [
            (keys::MAXIMIZE, phrase!("as high as can be", "최대로")),
            (keys::MINIMIZE, phrase!("as low as can be", "최소로")),
        ];
        Vec::from(ways.map(|(key, label)| SelectOption::new(key.name(), cx.say(&label))))
    };
    view! {
        <Captioned label=tr!("Make", "목표") layout=Layout::Wide>
            <div class="goal">
                <FigureSelect
                    value=figure
                    on_pick=Callback::new(pick)
                    label=tr!("The figure to improve", "개선할 결과")
                    {..}
                    id=move || control_id(&objective_key(better()))
                    name=move || objective_key(better()).name()
                />
                <Select
                    options=Signal::derive(ways)
                    value=Signal::derive(move || objective_key(better()).name().to_owned())
                    on_change=Callback::new(turn)
                    label=tr!("High or low", "최대 또는 최소")
                />
            </div>
            <FieldError key=keys::MAXIMIZE />
            <FieldError key=keys::MINIMIZE />
        </Captioned>
        <FigureSetting figure />
    }
}

fn entries(cx: CalculatorContext) -> Vec<Entry> {
    Entry::split(&cx.get(&SPEND))
}

#[component]
fn Stakes() -> impl IntoView {
    let cx = use_calculator();
    let keys =
        Memo::new(move |_| entries(cx).into_iter().map(|entry| entry.key).enumerate().collect::<Vec<_>>());
    let free = move || -> Vec<_> {
        numbers(cx).into_iter().filter(|field| keys.read().iter().all(|(_, key)| *key != field.key)).collect()
    };
    let add = move |key: String| {
        let added = cx.field(&key).map(|field| suggest::stake(&field, &cx.editor.build.read_untracked()));
        let all = [entries(cx), Vec::from_iter(added)].concat();
        cx.set_all(&[(&SPEND, &Entry::join(&all))]);
    };
    view! {
        <div class="stakes">
            <div class="stake titles" aria-hidden="true">
                <span>{tr!("Spend on", "투자할 항목")}</span>
                <span>{tr!("A point adds", "1포인트당")}</span>
                <span>{tr!("Most points", "최대 포인트")}</span>
            </div>
            <ForEach items=keys let:((place, key))>
                <StakeRow place key />
            </ForEach>
            <AddField
                label=tr!("Also spend on…", "투자할 항목 추가…")
                fields=Signal::derive(free)
                on_add=Callback::new(add)
                {..}
                id=control_id(&SPEND)
                name=SPEND.name()
            />
            <FieldError key=SPEND />
        </div>
    }
}

#[component]
fn StakeRow(place: usize, key: String) -> impl IntoView {
    let cx = use_calculator();
    let entry = Memo::new(move |_| entries(cx).get(place).cloned().unwrap_or_default());
    let field = Memo::new(move |_| cx.field(&key));
    let name =
        Signal::derive(move || field.get().map_or_else(|| entry.get().key, |field| cx.say(&field.label)));
    let replace = move |new: Option<Entry>| {
        let mut all = entries(cx);
        all.splice(place..=place, new);
        cx.set(&SPEND, &Entry::join(&all));
    };
    let set_gain = move |text: String| replace(Some(Entry { gain: text, ..entry.get_untracked() }));
    let set_cap = move |text: String| replace(Some(Entry { cap: text, ..entry.get_untracked() }));
    let remove = move || {
        replace(None);
        cx.focus(&SPEND);
    };
    view! {
        <div class="stake">
            <span>{name}</span>
            <div class="number">
                <TextBox
                    value=Signal::derive(move || entry.get().gain)
                    on_input=Callback::new(set_gain)
                    {..}
                    aria-label=tr!("What a point adds to {0}", "{0}의 1포인트당 증가량", name.get())
                    placeholder="1"
                />
                <span class="unit">{move || field.get().filter(|field| field.style() == Style::Percent).map(|_| "%")}</span>
            </div>
            <div class="number">
                <TextBox
                    value=Signal::derive(move || entry.get().cap)
                    on_input=Callback::new(set_cap)
                    {..}
                    aria-label=tr!("The most points for {0}", "{0}의 최대 포인트", name.get())
                    placeholder=tr!("all", "전부")
                />
            </div>
            <RemoveButton label=tr!("Don't spend on {0}", "{0} 제외", name.get()) on_press=remove />
        </div>
    }
}

/// The best splits, each with a button that writes it into the build.
#[component]
pub fn BestSplits() -> impl IntoView {
    let action = |(place, row): (usize, Row)| view! { <UseSplit row is_first=place == 0 /> }.into_any();
    view! { <ActionTable id="best" action=Callback::new(action) /> }
}

#[component]
fn UseSplit(row: Row, is_first: bool) -> impl IntoView {
    let cx = use_calculator();
    let points = row.cells.split_last().map_or(&[][..], |(_, points)| points);
    let split: Vec<u32> = points.iter().filter_map(|cell| Some(cell.value()?.to_f64() as u32)).collect();
    let apply = move |()| {
        if let Ok(spent) = best::spend(&cx.editor.build.get_untracked(), &split) {
            // This button goes with its table, so the focus moves to what has changed.
            if let Some((entry, _)) = entries(cx).iter().zip(&split).find(|(_, points)| **points > 0) {
                cx.focus(&entry.key);
            }
            cx.edit(|build| *build = spent.clone());
        }
    };
    (!cx.is_embedded()).then(|| {
        view! {
            <Button
                class=if is_first { "primary" } else { "" }
                enabled=Signal::derive(move || !cx.answer.is_stale())
                on_press=Callback::new(apply)
            >
                {tr!("Use it", "이 배분 적용")}
            </Button>
        }
    })
}
