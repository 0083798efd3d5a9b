//! A calculator's heading and examples. A build with a title is someone's own calculator, and shows neither
//! our rules nor our examples.

use super::sprite::Sprite;
use crate::{
    explore,
    fight::targets::example,
    presets::{self, Example},
    ui::{
        components::PageHeading,
        context::use_calculator,
        i18n::{tr, words},
    },
};
use leptos::prelude::*;

/// It also names the browser's tab.
#[component]
pub fn Heading() -> impl IntoView {
    let cx = use_calculator();
    let about = cx.calculator.about();
    let name = Memo::new(move |_| cx.title().unwrap_or_else(|| cx.say(&about.title)));
    let subject = Memo::new(move |_| cx.game().map_or(about.route, |game| game.id));
    Effect::new(move || document().set_title(&format!("{} · hitmath", name.get())));
    view! {
        {move || view! { <Sprite name=subject.get() /> }}
        <div class="title">
            <PageHeading />
            <p class="rules">{move || cx.rules()}</p>
        </div>
    }
}

/// The chosen game's worked examples, or else the calculator's.
#[component]
pub fn Examples() -> impl IntoView {
    let cx = use_calculator();
    let game = Memo::new(move |_| cx.game().map(|game| game.id));
    let links = move || {
        let examples: Vec<_> = match game.get().and_then(presets::find) {
            Some(game) => {
                let link = |example: &Example| explore::link(&example.build(game)).unwrap_or_default();
                game.examples.iter().map(|example| (example.title, link(example))).collect()
            }
            None => {
                let own = cx.calculator.about().examples.iter();
                own.map(|&(title, link)| (title, example::link_in(link, cx.lang.get()))).collect()
            }
        };
        examples.into_iter().map(|(title, link)| view! { <a href=link>{words(title)}</a> }).collect_view()
    };
    view! {
        <div class="examples" hidden=move || cx.title().is_some()>
            <span>{tr!("Examples", "예시")}</span>
            {links}
        </div>
    }
}
