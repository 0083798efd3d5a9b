//! One calculator: the answer, the form and the results. It touches no address, storage or global style.

use super::{
    components::{
        FieldActions, ForEach,
        form::{DESCRIBE, Form},
        provide_page,
        results::{
            AnswerBar, Assumptions, ChartCard, Dimmed, FigureLists, Snippets, Steps, Tables, Tiles, Warnings,
        },
    },
    context::CalculatorContext,
    editor::{Direction, Editor},
    pages,
    tools::{self, Tools},
};
use crate::{explore::without_variant, report::Report};
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

#[component]
pub fn Calculator(cx: CalculatorContext) -> impl IntoView {
    let page = pages::of(cx.calculator.about().route);
    provide_context(cx);
    provide_context(FieldActions(StoredValue::new(
        [tools::FIELD_ACTIONS, page.field_actions(), &[DESCRIBE]].concat(),
    )));
    provide_page(page);
    tools::provide_tool_memory();

    // The results that are left to show once the page and the tools have drawn their own.
    let remaining = move |ids: fn(&Report) -> Vec<&str>| {
        Memo::new(move |_| {
            let mut listed = Vec::<String>::new();
            for id in cx.report().as_deref().map(ids).unwrap_or_default() {
                if cx.shows(id)
                    && !page.draws(id)
                    && !tools::draws(id)
                    && !listed.iter().any(|known| known == id)
                {
                    listed.push(id.into());
                }
            }
            listed
        })
    };
    let charts = remaining(|report| report.charts().map(|series| series.id.as_str()).collect());
    let tables = remaining(|report| report.tables.iter().map(|table| without_variant(&table.id)).collect());
    let chart_cards =
        |ids: Signal<Vec<String>>| view! { <ForEach items=ids let:id><ChartCard id /></ForEach> };
    let first_chart = Signal::derive(move || charts.get().into_iter().take(1).collect());
    let other_charts = Signal::derive(move || charts.get().into_iter().skip(1).collect());

    view! {
        <div
            class="calculator"
            node_ref=cx.root
            on:keydown=move |event| undo_shortcut(cx.editor, &event)
            on:keyup=move |_| cx.editor.end_adjusting()
            on:focusout=move |_| cx.editor.end_gesture()
            on:pointerup=move |_| cx.editor.end_gesture()
        >
            <AnswerBar />
            <Form />
            <div class="results">
                <div class="first-results">
                    <Dimmed>
                        <Warnings />
                        <Tiles />
                    </Dimmed>
                    <Tools />
                    {untrack(|| page.results(cx))}
                    <Dimmed>{chart_cards(first_chart)}</Dimmed>
                </div>
                <div class="more-results">
                    <Dimmed>
                        {chart_cards(other_charts)}
                        <Snippets />
                        <ForEach items=tables let:id>
                            <Tables id />
                        </ForEach>
                        <FigureLists />
                        <Steps />
                        <Assumptions />
                    </Dimmed>
                    {untrack(|| page.appendix(cx))}
                </div>
            </div>
        </div>
    }
}

/// Ctrl+Z undoes a step of the build, and Ctrl+Y or Ctrl+Shift+Z redoes one.
pub fn undo_shortcut(editor: Editor, event: &KeyboardEvent) {
    if event.default_prevented() || !(event.ctrl_key() || event.meta_key()) {
        return;
    }
    let direction = match event.key().as_str() {
        "z" | "Z" if !event.shift_key() => Direction::Undo,
        "z" | "Z" | "y" | "Y" => Direction::Redo,
        _ => return,
    };
    // These keep the browser's own undo. A key's box doesn't, as that would miss the arrow keys' steps.
    let own_undo = "textarea, input[type=text]:not([name]), dialog *";
    if !event_target::<Element>(event).matches(own_undo).unwrap_or(false) {
        event.prevent_default();
        editor.go(direction);
    }
}
