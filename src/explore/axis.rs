//! The values that a sweep, a grid or a solve gives to one key.

use super::keys::{self, RangeKeys};
use crate::{
    build::{Field, Inputs, Key, key},
    error::{Error, Result},
    number::Num,
    t,
    text::{Text, nearest},
};

/// Even a search by halves stops here.
const MAX_LEN: i64 = 1_000_000_000_000_000_000;

pub struct Axis {
    pub field: Field,
    pub len: u64,
    range: RangeKeys,
    from: Num,
    to: Num,
    step: Num,
    /// The values in the range, for a key that takes only those of its drop-down.
    choices: Option<Vec<Num>>,
}

impl Axis {
    /// The axis of the key that `tool` names, if the build uses that tool.
    pub fn read(inputs: &Inputs, tool: Key<key::Text>, range: RangeKeys) -> Result<Option<Self>> {
        let key = inputs.text(tool).trim();
        if key.is_empty() {
            return Ok(None);
        }
        let field = varied_field(inputs, key).map_err(|error| error.with_key(&tool))?;
        let end = |key| {
            let missing =
                || t!("Give the range to try, from and to.", "살펴볼 범위의 시작과 끝을 입력해 주세요.");
            inputs.number(key).ok_or_else(|| Error::bad_value(&key, missing()))
        };
        let (from, to, step) = (end(range.from)?, end(range.to)?, inputs.num(range.step));
        if to < from {
            let message =
                t!("Use {0} or more: the range runs upwards.", "끝은 시작({0}) 이상이어야 합니다.", from);
            return Err(Error::bad_value(&range.to, message));
        }
        // A sweep ends on `to` even when that falls between two steps.
        let steps = (&to - &from) / &step;
        let count = if *tool == *keys::SOLVE { steps.floor() } else { steps.ceil() } + Num::ONE;
        let choices = field
            .only_choices()
            .map(|all| all.into_iter().filter(|own| (&from..=&to).contains(&own)).collect::<Vec<_>>());
        // With no choice in the range, the check of its ends says what the choices are.
        let choices = choices.filter(|choices| !choices.is_empty());
        let count = choices.as_ref().map_or(count, |choices| choices.len().into());
        let len = count.to_i64().filter(|&len| len <= MAX_LEN);
        let len = len.ok_or_else(|| too_many(&count, MAX_LEN as u64).blame(&range.step))? as u64;
        let axis = Self { field, len, range, from, to, step, choices };
        axis.check_ends(inputs)?;
        Ok(Some(axis))
    }

    fn check_ends(&self, inputs: &Inputs) -> Result<()> {
        let RangeKeys { from, to, step } = self.range;
        let last_by = if self.step.is_whole() { to } else { step };
        let mut trial = inputs.clone();
        for (index, blamed) in [(0, from), (self.len - 1, last_by), (1.min(self.len - 1), step)] {
            trial.set(&self.field.key, self.point(index)).map_err(|error| error.with_key(&blamed))?;
        }
        Ok(())
    }

    pub fn require_at_most(&self, most: u64) -> Result<()> {
        if self.len <= most { Ok(()) } else { Err(too_many(&self.len.into(), most).blame(&self.range.step)) }
    }

    pub fn point(&self, index: u64) -> Num {
        match &self.choices {
            Some(choices) => choices[index as usize].clone(),
            None => (&self.from + &self.step * Num::from(index)).min(self.to.clone()),
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Num> {
        (0..self.len).map(|index| self.point(index))
    }

    /// The middle and the two ends.
    pub fn samples(&self) -> [Num; 3] {
        [self.len / 2, 0, self.len - 1].map(|index| self.point(index))
    }

    pub fn show(&self, value: &Num) -> Text {
        value.styled(self.field.style())
    }
}

/// The field of a key that a tool is to vary. The error leaves its own key to the caller.
pub fn varied_field(inputs: &Inputs, key: &str) -> Result<Field> {
    let numbers = || {
        inputs.fields().iter().filter(|field| field.is_numeric() && !keys::TOOL_KEYS.contains(&&*field.key))
    };
    numbers().find(|field| field.key == key).cloned().ok_or_else(|| {
        let near = nearest(key, &mut numbers().map(|field| field.key.as_str()));
        let message = t!(
            "{0} is not a number of this build. The nearest is {1}.",
            "{0:은} 이 빌드의 숫자 항목이 아닙니다. 가장 비슷한 키는 {1}입니다.",
            Text::quote(key),
            Text::quote(near.map_or("", |(near, _)| near))
        );
        Error::bad_value("", message)
    })
}

fn too_many(count: &Num, most: u64) -> Error {
    Error::limit(t!(
        "That is {0} points, and the limit here is {1}. Use a larger step or a shorter range.",
        "계산할 점이 {0}개인데 {1}개까지만 가능합니다. 간격을 늘리거나 범위를 줄여 주세요.",
        count,
        most
    ))
}
