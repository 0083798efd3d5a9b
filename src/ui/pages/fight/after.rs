//! "After each hit": a menu of common effects, and the lines that it writes.

use super::setup::{is_duel, start_duel};
use crate::{
    after_effects::{self, AfterEffect},
    fight::Side,
    phrase,
    ui::{
        components::{
            Select, SelectOption, Show,
            form::{Captioned, Layout},
        },
        context::{CalculatorContext, use_calculator},
        pages::formula::{FormulaEditor, Offer},
    },
};
use leptos::prelude::*;

const OWN_LINES: &str = "own";

#[component]
pub fn AfterEachHit(
    hitter: Side,
    /// Completed beside the formula's own names.
    #[prop(optional)]
    names: Vec<Offer>,
) -> impl IntoView {
    let cx = use_calculator();
    let (key, names) = (hitter.after_key(), StoredValue::new(names));
    let has_lines = Memo::new(move |_| cx.editor.build.read().get(&key).is_some());
    let label = Signal::derive(move || cx.label(&key));
    let (hit, has_duel) = (cx.follow(hitter.formula_key().name()), Memo::new(move |_| is_duel(cx)));
    // Adding an effect that the game's lines have would count it twice.
    let built_in = Memo::new(move |_| {
        cx.game().filter(|game| game.has_lines_in(&cx.get(&key))).map_or(&[][..], |game| game.has_effects)
    });
    let options = move || {
        let option = |effect: &AfterEffect| {
            let group =
                (effect.needs_duel && !has_duel.get()).then(|| cx.say(&phrase!("In a duel", "맞대결에서")));
            SelectOption::new(effect.id, cx.say(&effect.title)).group(group)
        };
        let hit = hit.get();
        let mut options = vec![SelectOption::new("", cx.say(&phrase!("Add an effect…", "효과 추가…")))];
        let suits = |effect: &&AfterEffect| effect.suits(&hit) && !built_in.get().contains(&effect.id);
        options.extend(after_effects::ALL.iter().filter(suits).map(option));
        options.push(SelectOption::new(OWN_LINES, cx.say(&phrase!("Write my own lines", "직접 작성"))));
        options
    };
    let choose = move |id: String| match after_effects::ALL.iter().find(|effect| effect.id == id) {
        Some(effect) => add(cx, effect, hitter),
        None => {
            cx.set(&key, &cx.get(&key));
            cx.focus(&key);
        }
    };
    view! {
        <Show when=move || cx.may_change(&key)>
            <Show when=has_lines>
                <FormulaEditor key=key.name() names=names.get_value() />
            </Show>
            <Show when=move || !cx.picks_fields()>
                <Captioned label=Signal::derive(move || if has_lines.get() { String::new() } else { label.get() }) layout=Layout::Wide>
                    <Select options=Signal::derive(options) value="" on_change=Callback::new(choose) label />
                </Captioned>
            </Show>
        </Show>
    }
}

fn add(cx: CalculatorContext, effect: &AfterEffect, hitter: Side) {
    cx.edit(|build| {
        if effect.needs_duel && !is_duel(cx) {
            start_duel(cx, build);
        }
        *build = effect.added_to(build, hitter, &|key| cx.default(key), cx.lang.get_untracked());
    });
}
