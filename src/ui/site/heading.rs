//! A calculator's heading and examples. A build with a title is someone's own calculator, and shows neither
//! our rules nor our examples.

use super::sprite::Sprite;
use crate::{
    fight::targets::example,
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

#[component]
pub fn Examples() -> impl IntoView {
    let cx = use_calculator();
    let links = cx.calculator.about().examples.iter().map(
        |&(label, link)| view! { <a href=move || example::link_in(link, cx.lang.get())>{words(label)}</a> },
    );
    view! {
        <div class="examples" hidden=move || cx.title().is_some()>
            <span>{tr!("Examples", "예시")}</span>
            {links.collect_view()}
        </div>
    }
}
