//! The damage calculator at its smallest: a formula, its inputs, the answer and one chart.

use crate::{
    build::Build,
    calculators::damage::Damage,
    ui::{
        components::{
            FieldActions, ForEach,
            form::FieldRow,
            results::{AnswerBar, ChartCanvas, Dimmed},
        },
        context::CalculatorContext,
        editor::Editor,
        i18n::{tr, use_lang},
        pages::formula::FormulaEditor,
        scope::Scope,
    },
};
use leptos::prelude::*;

const FORMULA: &str = "hit = Atk + 2d6 - Def\nhit * if(chance(Crit%), 2, 1)";
const VALUES: [(&str, &str); 5] =
    [("f", FORMULA), ("x.Atk", "24"), ("x.Def", "9"), ("x.Crit", "25"), ("hp", "200")];

/// The context that keeps the demo's build while other pages are visited.
#[derive(Clone, Copy)]
pub struct DemoBuild(Editor);

impl DemoBuild {
    pub fn new() -> Self {
        let mut build = Build::new("damage");
        VALUES.into_iter().for_each(|(key, text)| build.set(key, text));
        Self(Editor::new(build))
    }
}

#[component]
pub fn Demo() -> impl IntoView {
    let DemoBuild(editor) = expect_context();
    let cx = CalculatorContext::new(&Damage, editor, use_lang(), Scope::embedded("", ""));
    provide_context(cx);
    provide_context(FieldActions(StoredValue::default()));
    let inputs = Memo::new(move |_| {
        let fields = cx.fields.read();
        let shown = fields
            .iter()
            .filter(|field| field.relevant && (field.key.starts_with("x.") || field.key == "hp"));
        shown.map(|field| field.key.clone()).collect::<Vec<_>>()
    });
    let chart = Memo::new(move |_| {
        Vec::from_iter(cx.report().and_then(|report| Some(report.charts().next()?.id.clone())))
    });
    view! {
        <div class="demo" node_ref=cx.root>
            <div class="demo-inputs">
                <FormulaEditor key="f" />
                <div class="demo-numbers">
                    <ForEach items=inputs let:key>
                        <FieldRow key />
                    </ForEach>
                </div>
                <a class="primary" href=move || cx.editor.address()>
                    {tr!("Open in the full calculator →", "전체 계산기에서 열기 →")}
                </a>
            </div>
            <div class="demo-results">
                <AnswerBar />
                <Dimmed>
                    <ForEach items=chart let:id>
                        <ChartCanvas id />
                    </ForEach>
                </Dimmed>
            </div>
        </div>
    }
}
