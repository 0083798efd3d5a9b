//! The heading of a calculator, which an author can replace with a title and a note.

use super::{Show, form::KeyBox};
use crate::{
    build::description::{NOTE, TITLE, one_line},
    ui::{context::use_calculator, i18n::tr},
};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

/// On the site. With no title, it shows the calculator's own question.
#[component]
pub fn PageHeading() -> impl IntoView {
    let cx = use_calculator();
    let is_editing = RwSignal::new(false);
    let has_title = move || cx.title().is_some();
    let toggle = move |_| is_editing.update(|is_editing| *is_editing = !*is_editing);
    let key_down = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            event.prevent_default();
            is_editing.set(false);
        }
    };
    let first_box = NodeRef::<leptos::html::Label>::new();
    // A click on a label moves the focus to its box.
    first_box.on_load(|label| label.click());
    view! {
        <div class="heading">
            <h1>{move || cx.title().unwrap_or_else(|| cx.say(&cx.calculator.about().question))}</h1>
            <button class="quiet" aria-expanded=move || is_editing.get().to_string() on:click=toggle>
                <Show when=has_title fallback=|| tr!("Add a title", "제목 붙이기")>{tr!("Edit the title", "제목 고치기")}</Show>
            </button>
            <Note />
            <Show when=is_editing>
                <div class="describe" on:focusout=move |_| cx.editor.end_gesture() on:keydown=key_down>
                    <label node_ref=first_box>{tr!("Title", "제목")} <KeyBox key=TITLE /></label>
                    <label>{tr!("A line under it", "제목 아래 설명")} <KeyBox key=NOTE /></label>
                    <p class="hint">
                        {tr!(
                            "A build with a title opens as a finished calculator, with any formula folded away. Each input's ⋯ menu sets its label, slider or drop-down.",
                            "제목이 있는 빌드는 수식이 접힌 완성된 계산기로 열립니다. 입력값의 표시 이름, 슬라이더, 선택 목록은 각 항목의 ⋯ 메뉴에서 정합니다."
                        )}
                    </p>
                    <button class="primary" on:click=toggle>{tr!("Done", "완료")}</button>
                </div>
            </Show>
        </div>
    }
}

/// In an embed, whose host page has a heading of its own: only what the author wrote.
#[component]
pub fn EmbedHeading() -> impl IntoView {
    let cx = use_calculator();
    view! {
        <div class="heading">
            <Show when=move || cx.title().is_some()>
                <h2>{move || cx.title()}</h2>
            </Show>
            <Note />
        </div>
    }
}

#[component]
fn Note() -> impl IntoView {
    let cx = use_calculator();
    let note = Memo::new(move |_| one_line(&cx.get(&NOTE)));
    view! {
        <Show when=move || !note.read().is_empty()>
            <p class="note">{note}</p>
        </Show>
    }
}
