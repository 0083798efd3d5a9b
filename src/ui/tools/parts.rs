//! What the tools' editors are made of.

use crate::{
    build::{Field, Place},
    calculators::goals::Goals,
    explore::{
        is_calculators_own,
        keys::RangeKeys,
        suggest::{self, Offer},
    },
    number::{self, Num, Style},
    text::Phrase,
    ui::{
        components::{
            Select, SelectOption, Show, TextBox,
            form::{Captioned, FieldRow, KeySelect, Labelled, Layout},
        },
        context::{CalculatorContext, control_id, use_calculator},
        i18n::{tr, words},
    },
};
use leptos::prelude::*;

/// Whether a tool may vary this field.
pub fn can_vary(cx: CalculatorContext, field: &Field) -> bool {
    !cx.is_embedded() && is_calculators_own(&field.key)
}

/// The numbers that a tool may vary.
pub fn numbers(cx: CalculatorContext) -> Vec<Field> {
    let fields = cx.fields.read();
    fields
        .iter()
        .filter(|field| field.is_numeric() && field.relevant && can_vary(cx, field))
        .cloned()
        .collect()
}

fn field_options(cx: CalculatorContext, fields: impl IntoIterator<Item = Field>) -> Vec<SelectOption> {
    fields.into_iter().map(|field| SelectOption::new(&field.key, cx.say(&field.label))).collect()
}

/// The figures that a tool can plot or aim at.
pub fn figures(cx: CalculatorContext) -> Vec<Offer> {
    suggest::figures(cx.calculator, &cx.editor.build.read(), cx.report().as_deref(), cx.lang.get())
}

pub fn figure(cx: CalculatorContext, id: &str) -> Option<Offer> {
    figures(cx).into_iter().find(|figure| figure.id == id.trim())
}

#[component]
pub fn ToolCard(
    title: Phrase,
    /// What the tool is for, in a line.
    purpose: Phrase,
    #[prop(into)] on_remove: Callback<()>,
    children: Children,
) -> impl IntoView {
    view! {
        <section class="card tool">
            <div class="head">
                <h2>{words(title)} <span class="hint">{words(purpose)}</span></h2>
                <button class="quiet" on:click=move |_| on_remove.run(())>{tr!("Remove", "삭제")}</button>
            </div>
            {children()}
        </section>
    }
}

/// A drop-down that adds one of some fields to a list. `label` is what it shows at rest.
#[component]
pub fn AddField(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] fields: Signal<Vec<Field>>,
    #[prop(into)] on_add: Callback<String>,
) -> impl IntoView {
    let cx = use_calculator();
    let options =
        move || [vec![SelectOption::new("", label.get())], field_options(cx, fields.get())].concat();
    view! { <Select options=Signal::derive(options) value=Signal::stored(String::new()) on_change=on_add label /> }
}

/// The number that a tool varies, and its range.
#[component]
pub fn AxisRows(
    /// The key that names the number.
    key: &'static str,
    range: RangeKeys,
    #[prop(into)] on_pick: Callback<String>,
    /// The label of an option for no number at all.
    #[prop(optional)]
    none: Option<Phrase>,
) -> impl IntoView {
    let cx = use_calculator();
    let options = move || {
        let mut fields = numbers(cx);
        fields.extend(cx.field(cx.get(key).trim()).filter(|picked| !picked.relevant));
        let none = none.map(|label| SelectOption::new("", cx.say(&label)));
        none.into_iter().chain(field_options(cx, fields)).collect::<Vec<_>>()
    };
    view! {
        <div class="axis">
            <Labelled key layout=Layout::Tall>
                <KeySelect key options=Signal::derive(options) on_change=on_pick />
            </Labelled>
            <Show when=move || cx.is_set(key)>
                <FieldRow key=range.from />
                <FieldRow key=range.to />
                <Show when=move || cx.field(cx.get(key).trim()).is_none_or(|field| field.only_choices().is_none())>
                    <FieldRow key=range.step />
                </Show>
            </Show>
        </div>
    }
}

/// A list of the figures. Picking one that needs a blank key fills that in too, through `on_pick`.
#[component]
pub fn FigureSelect(
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_pick: Callback<Offer>,
    #[prop(into)] label: Signal<String>,
) -> impl IntoView {
    let cx = use_calculator();
    let options = move || {
        let (figures, picked) = (figures(cx), value.get());
        let unknown =
            figures.iter().all(|figure| figure.id != picked).then(|| SelectOption::new(&picked, &picked));
        let option = |figure: Offer| {
            SelectOption::new(figure.id, figure.label)
                .group(Some(figure.group).filter(|group| !group.is_empty()))
        };
        unknown.into_iter().chain(figures.into_iter().map(option)).collect::<Vec<_>>()
    };
    let pick = move |id: String| _ = figure(cx, &id).map(|figure| on_pick.run(figure));
    view! { <Select options=Signal::derive(options) value on_change=Callback::new(pick) label /> }
}

/// The key that a figure rests on, such as the hits of a kill chance. The form keeps it in a fold.
#[component]
pub fn FigureSetting(#[prop(into)] figure: Signal<String>) -> impl IntoView {
    let cx = use_calculator();
    let optional = Goals::of(cx.calculator.about().route).optional;
    let key = Memo::new(move |_| {
        let (key, _) = optional.iter().find(|own| own.id == figure.get())?.needs.last()?;
        matches!(cx.field(key)?.place, Place::Fold(_))
            .then_some(*key)
            .filter(|key| cx.editor.build.read().get(key).is_some())
    });
    let row = move |key: &'static str| {
        let label = Signal::derive(move || cx.label(key));
        view! {
            <Captioned label layout=Layout::Wide>
                <TextBox
                    value=Signal::derive(move || cx.get(key).to_string())
                    on_input=Callback::new(move |text: String| cx.set(key, &text))
                    label
                />
            </Captioned>
        }
    };
    view! { <For each=move || key.get() key=|key| *key children=row /> }
}

/// A box for a number in a figure's unit. A chance is typed in percent, and written with its sign.
#[component]
pub fn BoundBox(
    #[prop(into)] text: Signal<String>,
    #[prop(into)] figure: Signal<String>,
    #[prop(into)] on_input: Callback<String>,
    #[prop(into)] label: Signal<String>,
    /// The key whose label, error and focus this box takes.
    #[prop(optional)]
    key: Option<&'static str>,
) -> impl IntoView {
    let cx = use_calculator();
    let style = Memo::new(move |_| self::figure(cx, &figure.read()).map(|figure| figure.style));
    let is_chance = move || style.get() == Some(Style::Share);
    let has_sign = move || is_chance() || style.get().is_some_and(Style::is_in_percent);
    let value = move || if is_chance() { in_percent(&text.get()) } else { text.get() };
    let write = move |typed: String| {
        let needs_sign = is_chance() && !typed.trim().is_empty() && !typed.trim_end().ends_with(['%', '％']);
        on_input.run(if needs_sign { format!("{typed}%") } else { typed });
    };
    view! {
        <div class="number">
            <TextBox
                value=Signal::derive(value)
                on_input=Callback::new(write)
                label
                {..}
                id=key.map(control_id)
                name=key
                aria-invalid=move || key.is_some_and(|key| cx.problem(key).is_some()).to_string()
            />
            <span class="unit">{move || has_sign().then_some("%")}</span>
        </div>
    }
}

/// A link may give a chance as `90%` or as `0.9`.
fn in_percent(text: &str) -> String {
    match (text.strip_suffix('%'), number::read(text)) {
        (Some(percent), _) => percent.into(),
        (None, Ok(share)) if !share.has_percent_sign && share.face <= Num::ONE => {
            (share.face * Num::HUNDRED).written()
        }
        (None, _) => text.into(),
    }
}
