//! Where an author says how an input looks: its label, its unit and its control.

use super::{labelled::FieldError, text::KeyBox};
use crate::{
    build::{NamedNumber, Slider, description::Attribute},
    number::{self, Num, Style},
    phrase, t,
    text::Phrase,
    ui::{
        components::{FieldAction, Show, TextBox, Toggle},
        context::{CalculatorContext, control_id, use_calculator},
        i18n::{tr, words},
    },
};
use leptos::prelude::*;

/// The entry in an input's ⋯ menu that opens its [`DescriptionEditor`].
pub const DESCRIBE: FieldAction = FieldAction {
    label: phrase!("Label, slider or drop-down…", "이름·슬라이더·선택 목록 설정…"),
    applies: |cx, field| !cx.is_embedded() && field.key.starts_with("x."),
    run: |cx, field| {
        let name = field.key.trim_start_matches("x.");
        cx.describing.set(Some(name.into()));
        cx.focus(&Attribute::Label.key(name));
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Box,
    Slider,
    Checkbox,
    DropDown,
}

const SHAPES: [(Shape, Phrase); 4] = [
    (Shape::Box, phrase!("Box", "입력칸")),
    (Shape::Slider, phrase!("Slider", "슬라이더")),
    (Shape::Checkbox, phrase!("Checkbox", "체크박스")),
    (Shape::DropDown, phrase!("Drop-down", "선택 목록")),
];

/// One input's keys.
#[derive(Clone, Copy)]
struct Described {
    cx: CalculatorContext,
    name: StoredValue<String>,
}

impl Described {
    fn key(self, attribute: Attribute) -> String {
        attribute.key(&self.name.read_value())
    }

    fn value_key(self) -> String {
        format!("x.{}", self.name.read_value())
    }

    fn is_percent(self) -> bool {
        self.cx.field(&self.value_key()).is_some_and(|field| field.style() == Style::Percent)
    }

    fn value(self) -> Option<Num> {
        Some(number::read(&self.cx.get(&self.value_key())).ok()?.value(self.is_percent()))
    }

    fn shape(self) -> Shape {
        let range = self.cx.get(&self.key(Attribute::Range));
        if !self.cx.get(&self.key(Attribute::Choices)).is_empty() {
            Shape::DropDown
        } else if range.is_empty() {
            Shape::Box
        } else if Slider::read(&range, false).is_ok_and(|slider| slider.is_checkbox()) {
            Shape::Checkbox
        } else {
            Shape::Slider
        }
    }

    /// Starts each control on settings that suit the input's present value.
    fn reshape(self, shape: Shape) {
        let mut value = self.value().unwrap_or_default();
        let (mut range, mut choices) = (String::new(), String::new());
        match shape {
            Shape::Box => {}
            Shape::Slider => {
                let least = Num::whole(if self.is_percent() { 100 } else { 10 });
                let to = (value.abs() * Num::whole(2)).ceil().max(least);
                let from = if value.is_negative() { -&to } else { Num::ZERO };
                let step = if value.is_whole() { "1" } else { "0.1" };
                range = format!("{}:{}:{step}", from.written(), to.written());
            }
            Shape::Checkbox => (range, value) = ("0:1".into(), Num::whole((!value.is_zero()).into())),
            Shape::DropDown => {
                let (usual, higher) = (value.written(), (&value + Num::ONE).written());
                choices = self.cx.say(&t!("Usual:{0}, Higher:{1}", "기본:{0}, 상급:{1}", usual, higher));
            }
        }
        self.cx.set_all(&[
            (&self.key(Attribute::Range), &range),
            (&self.key(Attribute::Choices), &choices),
            (&self.value_key(), &value.written()),
        ]);
    }

    /// A list that lacks the value would block the answer, so its first choice takes over.
    fn set_choices(self, list: &str) {
        let choices = NamedNumber::read_list(list, self.is_percent()).unwrap_or_default();
        let is_listed = choices.iter().any(|choice| Some(&choice.number) == self.value().as_ref());
        let key = self.key(Attribute::Choices);
        self.cx.edit_by_typing(&key, |build| {
            build.set(&key, list);
            if let Some(first) = choices.first().filter(|_| !is_listed) {
                build.set(&self.value_key(), &first.number.written());
            }
        });
    }
}

/// Opens under an input's row: from its ⋯ menu, or when its description has a mistake.
#[component]
pub fn DescriptionEditor(name: String) -> impl IntoView {
    let cx = use_calculator();
    let input = Described { cx, name: StoredValue::new(name) };
    let has_mistake = Memo::new(move |_| {
        [Attribute::Range, Attribute::Choices]
            .iter()
            .any(|&attribute| cx.error(&input.key(attribute)).is_some())
    });
    Effect::new(move || {
        if has_mistake.get() && !cx.is_embedded() {
            cx.describing.set(Some(input.name.get_value()));
        }
    });
    view! {
        <Show when=move || has_mistake.get() || cx.describing.read().as_ref() == Some(&*input.name.read_value())>
            <Settings input />
        </Show>
    }
}

#[component]
fn Settings(input: Described) -> impl IntoView {
    let cx = input.cx;
    // Kept apart from the keys, so that the boxes stay while their text is deleted and retyped.
    let shape = RwSignal::new(untrack(|| input.shape()));
    let shape_button = move |(own, label): (Shape, Phrase)| {
        let choose = move || {
            if shape.get_untracked() != own {
                shape.set(own);
                input.reshape(own);
            }
        };
        view! { <Toggle is_on=move || shape.get() == own on_press=choose>{words(label)}</Toggle> }
    };
    let close = move || {
        cx.focus(&input.value_key());
        cx.describing.set(None);
    };
    view! {
        <div class="describe" role="group" aria-label=tr!("How {0} looks", "{0} 표시 설정", input.name.get_value())>
            <Naming name=input.name.get_value() />
            <div class="segments">{SHAPES.map(shape_button)}</div>
            <Show when=move || shape.get() == Shape::Slider>
                <SliderEnds input />
            </Show>
            <Show when=move || shape.get() == Shape::DropDown>
                <label>
                    {tr!("Choices, as name:number between commas", "선택지(이름:숫자를 쉼표로 구분)")}
                    <KeyBox key=input.key(Attribute::Choices) on_input=Callback::new(move |list: String| input.set_choices(&list)) />
                </label>
            </Show>
            <FieldError key=input.key(Attribute::Range) />
            <FieldError key=input.key(Attribute::Choices) />
            <button class="primary" on:click=move |_| close()>{tr!("Done", "완료")}</button>
        </div>
    }
}

/// The boxes for the label and the unit of an input or a line.
#[component]
pub fn Naming(name: String) -> impl IntoView {
    let (label, unit) = (Attribute::Label.key(&name), Attribute::Unit.key(&name));
    view! {
        <div class="naming-boxes">
            <label>{tr!("Label for {0}", "{0}의 표시 이름", name)} <KeyBox key=label /></label>
            <label>{tr!("Unit", "단위")} <KeyBox key=unit /></label>
        </div>
    }
}

/// A box for each part of `FROM:TO:STEP`.
#[component]
fn SliderEnds(input: Described) -> impl IntoView {
    let cx = input.cx;
    let parts = move || {
        let text = cx.get(&input.key(Attribute::Range));
        let mut parts = text.splitn(3, ':');
        [(); 3].map(|()| parts.next().unwrap_or_default().to_owned())
    };
    let part = move |(at, label): (usize, Phrase)| {
        let set = move |text: String| {
            let mut parts = untrack(parts);
            parts[at] = text;
            let used = if parts[2].is_empty() { 2 } else { 3 };
            cx.set(&input.key(Attribute::Range), &parts[..used].join(":"));
        };
        let id = (at == 0).then(|| control_id(&input.key(Attribute::Range)));
        view! {
            <label>
                {words(label)}
                <TextBox value=Signal::derive(move || parts()[at].clone()) on_input=Callback::new(set) {..} id=id />
            </label>
        }
    };
    let labels = [phrase!("From", "시작"), phrase!("To", "끝"), phrase!("Step", "간격")];
    view! { <div class="slider-ends">{labels.into_iter().enumerate().map(part).collect_view()}</div> }
}
