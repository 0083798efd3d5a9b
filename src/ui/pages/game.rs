//! The game picker of the damage page, and the fold with the chosen game's formula and source.

use crate::{
    fight::keys::F,
    phrase,
    presets::{self, PRESET},
    t,
    ui::{
        components::{
            Fold, SelectOption, Show,
            form::{KeySelect, Labelled, Layout},
        },
        context::use_calculator,
        i18n::tr,
    },
};
use leptos::prelude::*;

#[component]
pub fn GamePicker() -> impl IntoView {
    let cx = use_calculator();
    let options = move || {
        let own =
            SelectOption::new("", cx.say(&phrase!("Any game: my own formula", "모든 게임: 직접 쓴 수식")));
        let games = presets::ALL.iter().map(|preset| SelectOption::new(preset.id, cx.say(&preset.title)));
        [own].into_iter().chain(games).collect::<Vec<_>>()
    };
    let choose = move |id: String| match presets::find(&id) {
        Some(preset) => cx.edit(|build| *build = preset.apply(build)),
        None => cx.set_all(&[(&PRESET, "")]),
    };
    view! {
        <Show when=move || cx.may_change(&PRESET)>
            <Labelled key=PRESET layout=Layout::Wide>
                <KeySelect key=PRESET options=Signal::derive(options) on_change=Callback::new(choose) />
            </Labelled>
        </Show>
    }
}

/// With a game, a player needn't read the formula, so its editor folds away unless it was changed.
#[component]
pub fn GameFormula(children: ChildrenFn) -> impl IntoView {
    let cx = use_calculator();
    let is_changed = Memo::new(move |_| cx.game().is_some_and(|preset| !preset.has_formula(&cx.get(&F))));
    let source = move || {
        cx.game()
            .map(|preset| cx.say(&t!("{0}. Source: {1}.", "{0}. 출처: {1}.", preset.version, preset.source)))
    };
    let restore = move |_| {
        if let Some(preset) = cx.game() {
            cx.edit(|build| *build = preset.restore(build));
        }
    };
    view! {
        <div class="preset">
            <Fold title=tr!("Formula and effects", "수식과 효과") open=is_changed>
                {children()}
                <p class="hint">{source}</p>
            </Fold>
            <Show when=is_changed>
                <p class="hint">
                    {tr!("This is not the library's formula for this game. ", "이 게임의 기본 수식과 다른 수식입니다. ")}
                    <button class="quiet" on:click=restore>{tr!("Use the library's", "기본 수식 쓰기")}</button>
                </p>
            </Show>
        </div>
    }
}
