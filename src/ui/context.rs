//! What every part of one calculator shares: the build, its fields, its report and the language.

use super::{
    answer::Answer,
    editor::{Editor, Gesture},
    scope::Scope,
};
use crate::{
    build::{
        Build, Field,
        description::{TITLE, one_line},
    },
    calculators::Calculator,
    explore::{self, Plan},
    presets::{self, PRESET, Preset},
    report::Report,
    text::{Lang, Say, Text},
    web::job::Problem,
};
use leptos::{html::Div, prelude::*};
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

#[derive(Clone, Copy)]
pub struct CalculatorContext {
    pub calculator: &'static dyn Calculator,
    pub editor: Editor,
    pub answer: Answer,
    pub lang: Signal<Lang>,
    /// The build's fields, and then each key that a variant changes or needs, as `vs1.KEY`.
    pub fields: Memo<Vec<Field>>,
    pub scope: StoredValue<Scope>,
    /// The keys whose errors have a place beside their control. Any other goes in the answer.
    pub error_places: RwSignal<Vec<String>>,
    /// The input whose label and control are being set.
    pub describing: RwSignal<Option<String>>,
    /// The calculator's outermost element, which may be in a shadow root.
    pub root: NodeRef<Div>,
}

/// The calculator that the calling component is part of.
pub fn use_calculator() -> CalculatorContext {
    expect_context()
}

/// The `id` of a key's control, which its label points at.
pub fn control_id(key: &str) -> String {
    format!("key-{key}")
}

impl CalculatorContext {
    pub fn new(
        calculator: &'static dyn Calculator,
        editor: Editor,
        lang: Signal<Lang>,
        scope: Scope,
    ) -> Self {
        let scope = StoredValue::new(scope);
        Self {
            calculator,
            editor,
            answer: Answer::follow(editor, lang, scope),
            lang,
            fields: Memo::new(move |_| {
                Plan::new(&editor.build.read()).map(|plan| plan.fields()).unwrap_or_default()
            }),
            scope,
            error_places: RwSignal::default(),
            describing: RwSignal::default(),
            root: NodeRef::new(),
        }
    }

    pub fn say(&self, words: &dyn Say) -> String {
        words.say().get(self.lang.get())
    }

    /// The last report, which may be out of date.
    pub fn report(&self) -> Option<Arc<Report>> {
        self.answer.report.get()
    }

    /// The report, unless it is out of date.
    pub fn current_report(&self) -> Option<Arc<Report>> {
        self.report().filter(|_| !self.answer.is_stale())
    }

    pub fn field(&self, key: &str) -> Option<Field> {
        self.fields.read().iter().find(|field| field.key == key).cloned()
    }

    /// Empty for a key that the build has no field for.
    pub fn label(&self, key: &str) -> String {
        self.field(key).map(|field| self.say(&field.label)).unwrap_or_default()
    }

    pub fn hint(&self, key: &str) -> Option<String> {
        Some(self.say(self.field(key)?.hint.as_ref()?))
    }

    pub fn default(&self, key: &str) -> &'static str {
        self.field(key).map_or("", |field| field.default)
    }

    /// The key's text as typed, or else its default.
    pub fn get(&self, key: &str) -> Arc<str> {
        let typed = self.editor.build.read().shared(key).cloned();
        typed.unwrap_or_else(|| self.default(key).into())
    }

    /// [`Self::get`], for slow work that should wait for this key alone to change.
    pub fn follow(self, key: &'static str) -> Memo<Arc<str>> {
        Memo::new(move |_| self.get(key))
    }

    pub fn is_set(&self, key: &str) -> bool {
        !self.get(key).trim().is_empty()
    }

    /// The key's value in its canonical form, however the link spelled it: a choice's id, or `1` for `true`.
    pub fn written(&self, key: &str) -> String {
        let typed = self.get(key);
        match self.field(key).map(|field| field.read(&typed)) {
            Some(Ok(Some(given))) => given.written().to_string(),
            Some(Ok(None)) => self.default(key).into(),
            Some(Err(_)) | None => typed.to_string(),
        }
    }

    /// The problem with the build, if this key is at fault.
    pub fn problem(&self, key: &str) -> Option<Problem> {
        self.answer.problem.get().filter(|problem| problem.key == key)
    }

    /// What is wrong with a key. Each field is also read on its own, so that two mistakes show at once.
    pub fn error(&self, key: &str) -> Option<String> {
        match self.problem(key) {
            Some(problem) => Some(problem.message),
            None => Some(self.say(&self.field(key)?.read(&self.get(key)).err()?.message)),
        }
    }

    /// A build with a title is its author's own calculator.
    pub fn title(&self) -> Option<String> {
        Some(one_line(&self.get(&TITLE))).filter(|title| !title.is_empty())
    }

    /// The game of the library that the build names.
    pub fn game(&self) -> Option<&'static Preset> {
        presets::find(&self.written(&PRESET))
    }

    /// The game and version whose rules apply. An author's own calculator names none.
    pub fn rules(&self) -> Option<String> {
        let own = |game: &Preset| Text::join(vec![game.title.say(), game.version.say()], " · ");
        let rules = self.game().map_or_else(|| self.calculator.about().rules.say(), own);
        self.title().is_none().then(|| self.say(&rules))
    }

    pub fn is_embedded(&self) -> bool {
        self.scope.read_value().is_embedded
    }

    pub fn picks_fields(&self) -> bool {
        self.scope.read_value().picks_fields()
    }

    pub fn picks_results(&self) -> bool {
        self.scope.read_value().picks_results()
    }

    pub fn may_change(&self, key: &str) -> bool {
        self.scope.read_value().may_change(key)
    }

    pub fn shows(&self, id: &str) -> bool {
        self.scope.read_value().shows(id)
    }

    /// Sets a key as it is typed: one step for undo, until the focus moves on.
    pub fn set(&self, key: &str, text: &str) {
        self.edit_by_typing(key, |build| build.set(key, text));
    }

    /// Makes any change as a part of the typing in a key's box.
    pub fn edit_by_typing(&self, key: &str, change: impl Fn(&mut Build)) {
        self.apply(Some(Gesture::Typing(key.into())), &change);
    }

    /// Sets a key as it is dragged or stepped: one step for undo, until the pointer or the key is let go.
    pub fn adjust(&self, key: &str, text: &str) {
        self.apply(Some(Gesture::Adjusting), &|build| build.set(key, text));
    }

    /// Sets several keys as one step. Empty text removes a key.
    pub fn set_all(&self, changes: &[(&str, &str)]) {
        self.edit(|build| {
            for &(key, text) in changes {
                if text.is_empty() { build.remove(key) } else { build.set(key, text) }
            }
        });
    }

    /// Makes any change as one step.
    pub fn edit(&self, change: impl Fn(&mut Build)) {
        self.apply(None, &change);
    }

    fn apply(&self, gesture: Option<Gesture>, change: &dyn Fn(&mut Build)) {
        let before = self.editor.build.get_untracked();
        let mut after = before.clone();
        change(&mut after);
        let allowed = |(key, _)| self.may_change(key) || before.shared(key) == after.shared(key);
        if before.pairs().chain(after.pairs()).all(allowed) {
            explore::carry_defaults(self.calculator, &before, &mut after);
            self.editor.change(gesture, after);
        }
    }

    /// Moves the focus to a key's control once it has been drawn, opening any fold around it.
    pub fn focus(&self, key: &str) {
        let (id, root) = (control_id(key), self.root);
        let focus = move || {
            let root = root.try_get_untracked().flatten()?;
            // The root node is a document or a shadow root, and both have this method.
            let tree: web_sys::DocumentFragment = root.get_root_node().unchecked_into();
            let control: HtmlElement = tree.get_element_by_id(&id)?.unchecked_into();
            while let Ok(Some(fold)) = control.closest("details:not([open])") {
                fold.set_attribute("open", "").ok()?;
            }
            control.focus().ok()
        };
        gloo_timers::callback::Timeout::new(0, move || _ = focus()).forget();
    }
}
