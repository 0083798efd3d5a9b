//! A key, declared once. The declaration drives the form, the link and the errors.

use super::{Range, Slider};
use crate::{
    error::{Error, Result},
    number::{self, Num, Style},
    t,
    text::{Lang, Phrase, Say, Text, nearest},
};
use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

/// One pointer, so that chains of builder calls and the page's many copies cost little code and time.
#[derive(Clone, Debug, PartialEq)]
pub struct Field(Arc<Declaration>);

impl Deref for Field {
    type Target = Declaration;

    fn deref(&self) -> &Declaration {
        &self.0
    }
}

impl DerefMut for Field {
    fn deref_mut(&mut self) -> &mut Declaration {
        Arc::make_mut(&mut self.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub key: String,
    pub label: Text,
    pub hint: Option<Text>,
    pub kind: Kind,
    /// What an absent key means, in its written form; empty for none. A link leaves it out, so it
    /// is part of the link format.
    pub default: &'static str,
    /// Shown in an empty field. For a number or a choice it is exactly the value that other keys
    /// imply, such as the item's durability, and a link leaves that value out.
    pub placeholder: Option<Text>,
    /// Shown after a number, such as "s". A percent key has its sign already.
    pub unit: Option<Text>,
    pub place: Place,
    /// When false, the form leaves the field out unless it holds a value.
    pub relevant: bool,
    /// Whether its text is a user's sheet, of which nothing may be quoted in a result.
    pub is_sheet: bool,
    /// A mistake in its text that was found while the fields were being made. Reading it gives this.
    pub error: Option<Error>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Range),
    /// Numbers between commas.
    List(Range),
    Choice(Vec<Choice>),
    /// 0 or 1.
    Flag,
    Line,
    Lines,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub id: &'static str,
    pub label: Phrase,
    /// Neighbours with the same group are listed under it.
    pub group: Option<Phrase>,
}

impl Choice {
    pub const fn new(id: &'static str, label: Phrase) -> Self {
        Self { id, label, group: None }
    }
}

/// Where the form puts a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// In view on a first visit: four or five at most.
    Main,
    /// In the fold with this title.
    Fold(Phrase),
    /// Beside the rounding switch.
    Policy,
    /// Left to the page's own controls.
    Own,
}

/// A key's text, read.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    Number(Num),
    List(Vec<Num>),
    Text(Arc<str>),
    /// In a number field that takes one: `400 + 30 * Level`.
    Expression(Arc<str>),
}

impl Given {
    pub fn number(&self) -> Option<&Num> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn text(&self) -> Option<&Arc<str>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The canonical text.
    pub fn written(&self) -> Arc<str> {
        match self {
            Self::Number(number) => number.written().into(),
            Self::List(numbers) => numbers.iter().map(Num::written).collect::<Vec<_>>().join(",").into(),
            Self::Text(text) | Self::Expression(text) => text.clone(),
        }
    }
}

impl Field {
    pub fn new(key: impl AsRef<str>, label: Text, kind: Kind) -> Self {
        let (hint, placeholder, unit) = (None, None, None);
        Self(Arc::new(Declaration {
            key: key.as_ref().into(),
            label,
            hint,
            kind,
            default: "",
            placeholder,
            unit,
            place: Place::Main,
            relevant: true,
            is_sheet: false,
            error: None,
        }))
    }

    pub fn number(key: impl AsRef<str>, label: Text) -> Self {
        Self::new(key, label, Kind::Number(Range::default()))
    }

    pub fn list(key: impl AsRef<str>, label: Text) -> Self {
        Self::new(key, label, Kind::List(Range::default()))
    }

    pub fn choice(key: impl AsRef<str>, label: Text, choices: Vec<Choice>) -> Self {
        Self::new(key, label, Kind::Choice(choices))
    }

    pub fn default(mut self, default: &'static str) -> Self {
        self.default = default;
        self
    }

    pub fn hint(mut self, hint: Text) -> Self {
        self.hint = Some(hint);
        self
    }

    pub fn placeholder(mut self, placeholder: &dyn Say) -> Self {
        self.placeholder = Some(placeholder.say());
        self
    }

    pub fn unit(mut self, unit: Phrase) -> Self {
        self.unit = Some(unit.say());
        self
    }

    pub fn place(mut self, place: Place) -> Self {
        self.place = place;
        self
    }

    pub fn relevant(mut self, relevant: bool) -> Self {
        self.relevant = relevant;
        self
    }

    fn with_range(mut self, change: &dyn Fn(&mut Range)) -> Self {
        if let Kind::Number(range) | Kind::List(range) = &mut self.kind {
            change(range);
        }
        self
    }

    pub fn percent(self) -> Self {
        self.with_range(&|range| range.percent = true)
    }

    pub fn whole(self) -> Self {
        self.with_range(&|range| range.whole = true)
    }

    pub fn positive(self) -> Self {
        self.with_range(&|range| range.positive = true)
    }

    pub fn min(self, min: i64) -> Self {
        self.with_range(&|range| range.min = Some(min.into()))
    }

    pub fn max(self, max: i64) -> Self {
        self.with_range(&|range| range.max = Some(max.into()))
    }

    pub fn limit(self, limit: i64) -> Self {
        self.with_range(&|range| range.limit = Some(limit.into()))
    }

    /// Lets it take an expression too, which [`Inputs::number`](super::Inputs::number) doesn't give.
    pub fn or_expression(self) -> Self {
        self.with_range(&|range| range.takes_expression = true)
    }

    /// The numbers of a drop-down that takes no other, from the lowest.
    pub fn only_choices(&self) -> Option<Vec<Num>> {
        let Kind::Number(range @ Range { only_choices: true, .. }) = &self.kind else { return None };
        let mut numbers: Vec<_> = range.choices.iter().map(|choice| choice.number.clone()).collect();
        numbers.sort_unstable();
        numbers.dedup();
        Some(numbers)
    }

    /// Whether it is a number with sizes to try, and not one that stands for an option or a switch.
    pub fn is_quantity(&self) -> bool {
        match &self.kind {
            Kind::Number(range) => {
                range.choices.is_empty() && !range.slider.as_ref().is_some_and(Slider::is_checkbox)
            }
            Kind::List(_) => true,
            _ => false,
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::List(_) | Kind::Flag)
    }

    /// How its number is shown.
    pub fn style(&self) -> Style {
        match &self.kind {
            Kind::Number(range) | Kind::List(range) if range.percent => Style::Percent,
            _ => Style::Number,
        }
    }

    /// A value in a few words: a choice's label, or the start of a text.
    pub fn describe(&self, text: &str) -> Text {
        if self.is_sheet {
            return t!("a table", "표");
        }
        let Kind::Choice(choices) = &self.kind else { return Text::quote(text.lines().next().unwrap_or("")) };
        choices
            .iter()
            .find(|choice| choice.id == text)
            .map_or_else(|| Text::quote(text), |choice| choice.label.say())
    }

    /// Whether leaving the key out would give this same written value.
    pub fn is_implied(&self, written: &str) -> bool {
        let implied = self.placeholder.as_ref().filter(|_| !matches!(self.kind, Kind::Line | Kind::Lines));
        let implied = implied.and_then(|implied| self.read(&implied.get(Lang::En).into()).ok()?);
        implied.is_some_and(|implied| *implied.written() == *written)
    }

    /// Whether empty text is a value of its own. Elsewhere it means the default.
    pub fn can_be_emptied(&self) -> bool {
        matches!(self.kind, Kind::Line | Kind::Lines) && !self.default.is_empty()
    }

    /// `None` if the text is blank.
    pub fn read(&self, text: &Arc<str>) -> Result<Option<Given>> {
        if let Some(error) = &self.error {
            return Err(error.clone().blame(&self.key));
        }
        let trimmed = text.trim();
        if trimmed.is_empty() {
            return Ok(self.can_be_emptied().then(|| Given::Text("".into())));
        }
        let given = match &self.kind {
            Kind::Number(range) if range.is_expression(text) => Ok(Given::Expression(trimmed.into())),
            Kind::Number(range) => range.read(text).map(Given::Number),
            Kind::List(range) => range.read_list(text).map(Given::List),
            Kind::Choice(choices) => read_choice(trimmed, choices),
            Kind::Flag => read_flag(trimmed),
            Kind::Line | Kind::Lines => Ok(Given::Text(text.clone())),
        };
        given.map(Some).map_err(|error| error.blame(&self.key))
    }
}

fn read_choice(typed: &str, choices: &[Choice]) -> Result<Given> {
    let named = |choice: &&Choice| choice.label.en.eq_ignore_ascii_case(typed) || choice.label.ko == typed;
    let by_id = choices.iter().find(|choice| choice.id.eq_ignore_ascii_case(typed));
    if let Some(choice) = by_id.or_else(|| choices.iter().find(named)) {
        return Ok(Given::Text(choice.id.into()));
    }
    let ids = || choices.iter().map(|choice| choice.id);
    let advice = match nearest(typed, &mut ids()) {
        Some((near, edits)) if edits <= 2 || choices.len() > 12 => {
            t!("Did you mean {0}?", "{0} 아닌가요?", Text::quote(near))
        }
        _ => t!("Use one of: {0}.", "다음 중에서 골라 주세요: {0}.", ids().collect::<Vec<_>>().join(", ")),
    };
    let message =
        t!("{0} is not one of the choices. {1}", "{0:은} 목록에 없습니다. {1}", Text::quote(typed), advice);
    Err(Error::bad_value("", message))
}

fn read_flag(typed: &str) -> Result<Given> {
    match typed.to_ascii_lowercase().as_str() {
        "true" => Ok(Given::Number(Num::ONE)),
        "false" => Ok(Given::Number(Num::ZERO)),
        _ => number::read(typed)
            .ok()
            .map(|reading| reading.value(false))
            .filter(|number| number.is_zero() || *number == Num::ONE)
            .map(Given::Number)
            .ok_or_else(|| {
                Error::bad_value("", t!("Use 1 for on or 0 for off.", "켜려면 1, 끄려면 0을 쓰세요."))
            }),
    }
}
