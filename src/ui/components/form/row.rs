//! One field in the form, with the control that suits its kind.

use super::{
    authored::{NumberFlag, NumberSelect, SliderBox},
    choice::{ChoiceSearch, KeyFlag, KeySelect},
    describe::DescriptionEditor,
    labelled::{Labelled, Layout},
    number::NumberBox,
    text::KeyBox,
};
use crate::{
    build::{Field, Kind, Range},
    ui::context::use_calculator,
};
use leptos::prelude::*;

const SEARCH_PAST: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Number,
    Slider,
    NumberFlag,
    NumberList,
    List,
    SearchableList,
    Flag,
    Line,
    Lines,
}

impl Control {
    fn of(field: &Field, text: &str) -> Self {
        match &field.kind {
            Kind::Number(range) if !range.choices.is_empty() => Self::NumberList,
            Kind::Number(Range { slider: Some(slider), .. }) => {
                // A checkbox can't show any other value, such as the 0.5 of a link.
                if slider.is_checkbox() && matches!(text, "" | "0" | "1") {
                    Self::NumberFlag
                } else {
                    Self::Slider
                }
            }
            Kind::Number(_) | Kind::List(_) => Self::Number,
            Kind::Choice(choices) if choices.len() > SEARCH_PAST => Self::SearchableList,
            Kind::Choice(_) => Self::List,
            Kind::Flag => Self::Flag,
            Kind::Line => Self::Line,
            Kind::Lines => Self::Lines,
        }
    }

    fn layout(self) -> Layout {
        match self {
            Self::Number | Self::NumberFlag | Self::Flag => Layout::Narrow,
            Self::Slider | Self::NumberList | Self::List | Self::SearchableList => Layout::Wide,
            Self::Line | Self::Lines => Layout::Tall,
        }
    }

    fn view(self, key: String) -> AnyView {
        match self {
            Self::Number => view! { <NumberBox key /> }.into_any(),
            Self::Slider => view! { <SliderBox key /> }.into_any(),
            Self::NumberFlag => view! { <NumberFlag key /> }.into_any(),
            Self::NumberList => view! { <NumberSelect key /> }.into_any(),
            Self::List => view! { <KeySelect key /> }.into_any(),
            Self::SearchableList => view! {
                <div class="picker">
                    <KeySelect key=key.clone() />
                    <ChoiceSearch key />
                </div>
            }
            .into_any(),
            Self::Flag => view! { <KeyFlag key /> }.into_any(),
            Self::Line | Self::Lines => view! { <KeyBox key multiline=self == Self::Lines /> }.into_any(),
        }
    }
}

/// The usual row for a key.
#[component]
pub fn FieldRow(#[prop(into)] key: String) -> impl IntoView {
    let cx = use_calculator();
    let key = StoredValue::new(key);
    let control = Memo::new(move |_| {
        let key = key.read_value();
        Some(Control::of(&cx.field(&key)?, &cx.get(&key)))
    });
    let input = key.read_value().strip_prefix("x.").map(String::from);
    // Keyed, so that a field whose kind changes gets a new control and not a patched one.
    view! {
        <For each=move || control.get() key=|control| *control as u8 let:control>
            <Labelled key=key.get_value() layout=control.layout()>{control.view(key.get_value())}</Labelled>
        </For>
        {input.map(|name| view! { <DescriptionEditor name /> })}
    }
}
