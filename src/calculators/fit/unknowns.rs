//! The key `unknown`: the constants to search for, as `NAME:FROM:TO:STEP` between commas.

use super::keys::UNKNOWN;
use crate::{
    calculators::entries,
    error::{Error, Result},
    formula::Formula,
    number::{self, Num},
    t,
    text::{Text, nearest},
};

const MAX_COMBINATIONS: i64 = 1_000_000;
/// A range with no more whole steps than this is likelier that of a multiplier than of a whole number.
const FEW_VALUES: i32 = 5;

/// One entry as it is typed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub name: String,
    /// From, to and step.
    pub range: [String; 3],
}

impl Entry {
    pub fn split(text: &str) -> Vec<Self> {
        let entry = |[name, from, to, step]: [String; 4]| Self { name, range: [from, to, step] };
        entries::split(text).into_iter().map(entry).collect()
    }

    pub fn join(entries: &[Self]) -> String {
        entries::join(entries.iter().map(|Self { name, range: [from, to, step] }| [name, from, to, step]))
    }
}

pub struct Unknown {
    pub name: String,
    /// Its place among the formula's inputs.
    pub input: usize,
    pub len: u32,
    /// How far apart two combinations are that differ by one step of this unknown.
    pub stride: u32,
    /// Whether it has no step, and a range so short that it was hardly meant to go by 1.
    pub lacks_step: bool,
    from: Num,
    step: Num,
}

impl Unknown {
    pub fn value(&self, index: u32) -> Num {
        &self.from + &self.step * Num::from(index)
    }

    /// Which of its values a combination has.
    pub fn index_in(&self, combination: u32) -> u32 {
        combination / self.stride % self.len
    }

    pub fn value_in(&self, combination: u32) -> Num {
        self.value(self.index_in(combination))
    }
}

/// The unknowns, and the number of their combinations. The last one varies fastest.
pub fn read(text: &str, formula: &Formula) -> Result<(Vec<Unknown>, u32)> {
    let mut unknowns: Vec<Unknown> = Vec::new();
    let mut count = Num::ONE;
    for entry in Entry::split(text).into_iter().rev() {
        let input = position(&entry.name, formula)?;
        if unknowns.iter().any(|known| known.input == input) {
            return Err(Error::bad_value(
                &UNKNOWN,
                t!("{0} is listed twice.", "{0:이} 두 번 나옵니다.", Text::quote(&entry.name)),
            ));
        }
        let [from, to, step] = range(&entry, formula.inputs()[input].percent).map_err(|error| {
            let message = Text::join(vec![Text::plain(&entry.name), error.message.clone()], ": ");
            error.with_message(message).with_key(&UNKNOWN)
        })?;
        let len = ((&to - &from) / &step).floor() + Num::ONE;
        let lacks_step = entry.range[2].is_empty() && from < to && len <= Num::whole(FEW_VALUES);
        // Past the limit these are never used.
        let small = |number: &Num| number.to_i64().unwrap_or_default() as u32;
        unknowns.insert(
            0,
            Unknown {
                name: entry.name,
                input,
                len: small(&len),
                stride: small(&count),
                lacks_step,
                from,
                step,
            },
        );
        count = count * len;
    }
    let fitting = count.to_i64().filter(|&count| count <= MAX_COMBINATIONS).ok_or_else(|| {
        let message = t!(
            "That is {0} combinations, and the limit is {1}. Use larger steps or shorter ranges.",
            "조합이 {0}가지인데 {1}가지까지만 가능합니다. 간격을 늘리거나 범위를 줄여 주세요.",
            count,
            MAX_COMBINATIONS
        );
        Error::limit(message).blame(&UNKNOWN)
    })?;
    Ok((unknowns, fitting as u32))
}

/// The key's text with a step for each unknown that lacks one: the finest that keeps within the limit.
pub fn with_steps(text: &str, unknowns: &[Unknown], formula: &Formula) -> Option<(&'static str, String)> {
    ["0.01", "0.1"].into_iter().find_map(|step| {
        let mut entries = Entry::split(text);
        for (entry, _) in entries.iter_mut().zip(unknowns).filter(|(_, unknown)| unknown.lacks_step) {
            entry.range[2] = step.into();
        }
        let text = Entry::join(&entries);
        read(&text, formula).is_ok().then_some((step, text))
    })
}

fn position(name: &str, formula: &Formula) -> Result<usize> {
    formula.position(name).ok_or_else(|| {
        let near = nearest(name, &mut formula.inputs().iter().map(|input| input.name.as_str()));
        let advice = match near.filter(|(_, edits)| *edits <= 2) {
            Some((near, _)) => t!("Did you mean {0}?", "{0} 아닌가요?", Text::quote(near)),
            None => t!("Use it there, or remove it here.", "수식에 넣거나 여기서 지워 주세요."),
        };
        let message = t!(
            "The formula has no input {0}. {1}",
            "수식에 {0} 입력값이 없습니다. {1}",
            Text::quote(name),
            advice
        );
        Error::bad_value(&UNKNOWN, message)
    })
}

fn range(entry: &Entry, is_percent: bool) -> Result<[Num; 3]> {
    let read = |text: &str| number::read(text).map(|read| read.value(is_percent));
    let refuse = |message| Err(Error::bad_value("", message));
    let [from, to, step] = &entry.range;
    if from.is_empty() || to.is_empty() {
        return refuse(t!("Give the range to try, from and to.", "살펴볼 범위의 시작과 끝을 입력해 주세요."));
    }
    let (from, to, step) = (read(from)?, read(to)?, if step.is_empty() { Num::ONE } else { read(step)? });
    if to < from {
        refuse(t!("The range must run upwards.", "범위의 끝은 시작보다 작을 수 없습니다."))
    } else if !step.is_positive() {
        refuse(t!("The step must be above 0.", "간격은 0보다 커야 합니다."))
    } else {
        Ok([from, to, step])
    }
}
