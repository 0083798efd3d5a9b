//! How far long work has come, with a way to stop it.

use crate::ui::{components::Show, context::use_calculator, i18n::tr};
use leptos::prelude::*;

#[component]
pub fn Progress() -> impl IntoView {
    let answer = use_calculator().answer;
    let share = Memo::new(move |_| answer.progress.get().or(answer.background.get()));
    // With no value, the bar shows that work has begun and not how far it is.
    let percent_done = move || share.get().filter(|&share| share > 0.0).map(|share| (share * 100.0) as u32);
    // One button serves both ways, so that the focus stays on it.
    let toggle = move |_| if answer.is_cancelled.get_untracked() { answer.resume() } else { answer.cancel() };
    view! {
        <Show when=move || share.read().is_some()>
            <progress aria-label=tr!("Calculating", "계산 중") max="100" value=percent_done></progress>
        </Show>
        <Show when=move || answer.progress.read().is_some() || answer.is_cancelled.get()>
            <div class="working" class:stopped=answer.is_cancelled>
                <Show
                    when=answer.is_cancelled
                    fallback=move || view! { <span>{move || percent_done().map(|done| format!("{done}%"))}</span> }
                >
                    <span role="status">{tr!("Stopped.", "계산을 멈췄습니다.")}</span>
                </Show>
                <button on:click=toggle>
                    <Show when=answer.is_cancelled fallback=|| tr!("Cancel", "취소")>
                        {tr!("Calculate", "다시 계산")}
                    </Show>
                </button>
            </div>
        </Show>
    }
}
