//! Controls for a choice and a flag.

use crate::{
    build::{Choice, Kind},
    phrase,
    ui::{
        components::{Search, Select, SelectOption, Suggestion},
        context::{CalculatorContext, control_id, use_calculator},
        i18n::tr,
    },
};
use leptos::prelude::*;

fn choices(cx: CalculatorContext, key: &str) -> Vec<Choice> {
    match cx.field(key).as_ref().map(|field| &field.kind) {
        Some(Kind::Choice(choices)) => choices.clone(),
        _ => Vec::new(),
    }
}

/// A key's choices, after an option for no choice if the key has no default.
pub fn choice_options(cx: CalculatorContext, key: &str) -> Vec<SelectOption> {
    let blank = cx.field(key).filter(|field| field.default.is_empty()).map(|field| {
        let label = field.placeholder.as_ref().map(|implied| cx.say(implied));
        SelectOption::new("", label.unwrap_or_else(|| cx.say(&phrase!("None", "없음"))))
    });
    let option = |choice: Choice| {
        SelectOption::new(choice.id, cx.say(&choice.label)).group(choice.group.map(|group| cx.say(&group)))
    };
    blank.into_iter().chain(choices(cx, key).into_iter().map(option)).collect()
}

/// The drop-down list of a key.
#[component]
pub fn KeySelect(
    #[prop(into)] key: String,
    /// Listed in place of the key's own choices.
    #[prop(optional, into)]
    options: Option<Signal<Vec<SelectOption>>>,
    /// Called in place of setting the key.
    #[prop(optional, into)]
    on_change: Option<Callback<String>>,
) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    let field = Memo::new(move |_| cx.field(&key.read_value()));
    let own_options = move || {
        // Only a change of this field or of the language lists its choices anew.
        field.track();
        cx.lang.track();
        untrack(|| choice_options(cx, &key.read_value()))
    };
    let set = move |id: String| cx.set(&key.read_value(), &id);
    view! {
        <Select
            options=options.unwrap_or_else(|| Memo::new(move |_| own_options()).into())
            value=Signal::derive(move || cx.written(&key.read_value()))
            on_change=on_change.unwrap_or_else(|| Callback::new(set))
            label=move || cx.label(&key.read_value())
            {..}
            id=control_id(&key.read_value())
            name=key.get_value()
        />
    }
}

/// A search through a long list of choices.
#[component]
pub(super) fn ChoiceSearch(key: String) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    let find = move |query: String| {
        let chosen = cx.written(&key.read_value());
        let suggest = |choice: Choice| Suggestion {
            value: choice.id.into(),
            label: cx.say(&choice.label),
            is_chosen: chosen == choice.id,
        };
        matches(choices(cx, &key.read_value()), &query).into_iter().map(suggest).collect::<Vec<_>>()
    };
    view! {
        <Search
            label=tr!("Search by name", "이름으로 찾기")
            find=Callback::new(find)
            on_pick=Callback::new(move |id: String| cx.set_all(&[(&key.read_value(), &id)]))
            no_match=tr!("No such name.", "그런 이름이 없습니다.")
        />
    }
}

/// The choices with every word of the query in their names, in either language.
fn matches(choices: Vec<Choice>, query: &str) -> Vec<Choice> {
    let query = query.to_ascii_lowercase();
    let (mut best, mut rest) = (Vec::new(), Vec::new());
    for choice in choices {
        let names = format!("{} {} {}", choice.label.en, choice.label.ko, choice.id).to_ascii_lowercase();
        // "axe" finds the axes before the pickaxes.
        if query.split(' ').all(|word| names.split(' ').any(|name| name.starts_with(word))) {
            best.push(choice);
        } else if query.split(' ').all(|word| names.replace(' ', "").contains(word)) {
            rest.push(choice);
        }
    }
    best.append(&mut rest);
    best
}

/// A checkbox. A flag with no default follows from other keys, so it has a third state and gets a list.
#[component]
pub fn KeyFlag(#[prop(into)] key: String) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    if untrack(|| cx.default(&key.read_value())).is_empty() {
        let options = move || {
            let answers = [("1", phrase!("Yes", "예")), ("0", phrase!("No", "아니요"))];
            let mut options = choice_options(cx, &key.read_value());
            options.extend(answers.map(|(value, label)| SelectOption::new(value, cx.say(&label))));
            options
        };
        return view! { <KeySelect key=key.get_value() options=Signal::derive(options) /> }.into_any();
    }
    view! { <KeyCheckbox key=key.get_value() is_on=move || cx.written(&key.read_value()) == "1" /> }
        .into_any()
}

/// Writes 1 or 0 in a key.
#[component]
pub(super) fn KeyCheckbox(key: String, #[prop(into)] is_on: Signal<bool>) -> impl IntoView {
    let cx = use_calculator();
    let (id, name) = (control_id(&key), key.clone());
    let change = move |event| cx.set_all(&[(&key, if event_target_checked(&event) { "1" } else { "0" })]);
    view! { <input type="checkbox" id=id name=name prop:checked=is_on on:change=change /> }
}
