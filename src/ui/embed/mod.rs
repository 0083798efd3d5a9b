//! One calculator inside someone else's page.

mod unknown;

use super::{
    calculator::Calculator,
    components::{EmbedHeading, Show},
    context::{CalculatorContext, use_calculator},
    editor::Editor,
    i18n::{provide_lang, tr, translate, use_lang},
    scope::Scope,
};
use crate::{build::link, calculators, error::Error, text::Lang, web::host::host};
use leptos::{mount::mount_to, prelude::*};
use std::any::Any;
use unknown::UnknownNames;
use wasm_bindgen::prelude::*;

/// Dropping it takes the calculator off the page.
#[wasm_bindgen]
pub struct Embed {
    lang: ArcRwSignal<Lang>,
    theme: ArcRwSignal<String>,
    _mounted: Box<dyn Any>,
}

impl Embed {
    pub fn mount(element: web_sys::HtmlElement, link: &str, lang: &str, theme: &str, scope: Scope) -> Self {
        let (lang, theme) = (ArcRwSignal::new(Lang::from_tag(lang)), ArcRwSignal::new(theme.to_owned()));
        let (link, own_lang, own_theme) = (link.to_owned(), lang.clone(), theme.clone());
        element.set_inner_html("");
        let mounted = mount_to(element, move || view! { <Root link scope lang=own_lang theme=own_theme /> });
        Self { lang, theme, _mounted: Box::new(mounted) }
    }
}

#[wasm_bindgen]
impl Embed {
    #[wasm_bindgen(js_name = setLang)]
    pub fn set_lang(&self, tag: &str) {
        // The host calls this whenever anything around it changes, and a new language means a new report.
        let lang = Lang::from_tag(tag);
        self.lang.maybe_update(|own| std::mem::replace(own, lang) != lang);
    }

    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(&self, theme: String) {
        self.theme.set(theme);
    }
}

#[component]
fn Root(
    link: String,
    scope: Scope,
    #[prop(into)] lang: Signal<Lang>,
    #[prop(into)] theme: Signal<String>,
) -> impl IntoView {
    provide_lang(lang);
    let content = match link::read(&link).and_then(|build| Ok((calculators::of(&build)?, build))) {
        Ok((calculator, build)) => view! { <Opened calculator editor=Editor::new(build) scope /> }.into_any(),
        Err(error) => view! { <Refusal error /> }.into_any(),
    };
    view! {
        <div class="hitmath embed" lang=move || lang.get().tag() data-theme=theme>
            {content}
        </div>
    }
}

#[component]
fn Opened(calculator: &'static dyn calculators::Calculator, editor: Editor, scope: Scope) -> impl IntoView {
    let cx = CalculatorContext::new(calculator, editor, use_lang(), scope);
    provide_context(cx);
    Effect::new(move || {
        if let Some(link) = editor.link.get() {
            host().remember(&link);
        }
    });
    // A reader's choice may need a value that the author never gave, and didn't list.
    Effect::new(move || {
        if let Some(problem) = cx.answer.problem.get()
            && untrack(|| cx.field(&problem.key).is_some() && cx.get(&problem.key).is_empty())
        {
            cx.scope.read_value().ask_for(problem.key);
        }
    });
    view! {
        <UnknownNames />
        <EmbedHeading />
        <Calculator cx />
        <Credit />
    }
}

#[component]
fn Refusal(error: Error) -> impl IntoView {
    let message = translate(Box::new(move || error.message.clone()));
    view! {
        <div class="card obstacle">
            <p role="alert">{message}</p>
        </div>
    }
}

#[component]
fn Credit() -> impl IntoView {
    let cx = use_calculator();
    let address = move || cx.editor.address().map(|link| format!("{}{link}", host().base()));
    view! {
        <div class="credit">
            <span>{move || cx.rules()}</span>
            <Show when=move || address().is_some()>
                <a href=address target="_blank" rel="noopener">{tr!("Open in hitmath", "hitmath에서 열기")}</a>
            </Show>
        </div>
    }
}
