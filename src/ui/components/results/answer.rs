//! The answer in a sentence, or what stands in its way.

use super::{dimmed::Dimmed, held::hold_while_editing, progress::Progress};
use crate::{
    error::Code,
    t,
    text::Text,
    ui::{context::use_calculator, i18n::tr},
    web::job::Problem,
};
use leptos::{html::Div, prelude::*};

#[component]
pub fn AnswerBar() -> impl IntoView {
    let cx = use_calculator();
    let summary = move || {
        let report = cx.report()?;
        // The first sentence is what people quote, and stands out.
        let (lead, rest) =
            report.summary.split_at(report.summary.find(". ").map_or(report.summary.len(), |at| at + 2));
        Some(view! { <p><strong>{lead.to_owned()}</strong>{rest.to_owned()}</p> })
    };
    let problem = Memo::new(move |_| cx.answer.problem.get());
    let place = NodeRef::<Div>::new();
    let held = hold_while_editing(cx.root, place);
    view! {
        <div
            class="answer-place"
            node_ref=place
            style:height=move || held.get().map(|held| format!("{}px", held.height))
        >
            <section
                class="answer"
                aria-label=tr!("Answer", "결과")
                style:max-height=move || held.get().map(|held| format!("{}px", held.room))
            >
                <Dimmed>
                    <div class="summary" aria-live="polite">{summary}</div>
                </Dimmed>
                <div class="obstacle">{move || problem.get().map(|problem| view! { <Obstacle problem /> })}</div>
                <Progress />
            </section>
        </div>
    }
}

/// Points at the field that explains the problem, or else explains it here.
#[component]
fn Obstacle(problem: Problem) -> impl IntoView {
    let cx = use_calculator();
    move || {
        let key = problem.key.clone();
        let name = cx.field(&key).map_or_else(|| Text::plain(&key), |field| field.label.clone());
        if cx.error_places.read().contains(&key) {
            let pointer = cx.say(&t!("Check “{0}” to get the answer.", "“{0}” 항목을 확인해 주세요.", name));
            return view! { <button class="link" on:click=move |_| cx.focus(&key)>{pointer}</button> }
                .into_any();
        }
        let message = if key.is_empty() || problem.code == Code::UnknownKey {
            problem.message.clone()
        } else {
            format!("{}: {}", cx.say(&name), problem.message)
        };
        let can_drop = cx.editor.build.read().get(&key).is_some() && !cx.is_embedded();
        let drop_key = can_drop.then(|| {
            let label = cx.say(&t!("Go on without {0}", "{0} 없이 계속", Text::quote(&key)));
            view! { <button on:click=move |_| cx.set_all(&[(&key, "")])>{label}</button> }
        });
        view! {
            <p role="alert">{message}</p>
            {drop_key}
        }
        .into_any()
    }
}
