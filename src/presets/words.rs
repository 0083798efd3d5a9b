//! What a game adds to a report: the kill as its players quote it, and what its rules assume.

use super::{AFTER, COUNT, FORMULA, PRESET, Quote, find};
use crate::{
    build::{Given, Inputs},
    error::Result,
    number::{Num, Style, Value},
    report::Report,
    text::{Say, Text},
};

/// Whether [`add_words`] gives the chance of a kill, in the players' own words.
pub fn quotes_kill(inputs: &Inputs) -> bool {
    let is_one_target = inputs.get(COUNT).and_then(Given::number) == Some(&Num::ONE);
    is_one_target && find(inputs.text(PRESET)).is_some_and(|preset| preset.quote.is_some())
}

/// `kill_within` gives the chance of a kill in so many hits.
pub fn add_words(
    inputs: &Inputs,
    report: &mut Report,
    kill_within: impl Fn(Num) -> Result<Option<Value>>,
) -> Result<()> {
    let Some(preset) = find(inputs.text(PRESET)) else { return Ok(()) };
    let text = |key| inputs.get(key).and_then(Given::text).map(|text| &**text);
    if text(FORMULA).is_some_and(|formula| preset.has_formula(formula)) {
        for assumption in preset.assumptions {
            report.assume(assumption.say());
        }
        // A game's memory is idle while its switch is off, and that is no mistake of the reader's.
        if text(AFTER).is_some_and(|after| preset.value(AFTER) == Some(after)) {
            report.warnings.retain(|warning| warning.code != "no_effect");
            report.tables.retain(|table| table.id != "memory");
        }
    }
    let fewest = report.figure("hits.min").filter(|_| quotes_kill(inputs));
    let fewest = fewest.and_then(|figure| Num::from_f64(figure.value.to_f64()));
    if let Some((quote, hits)) = preset.quote.as_ref().zip(fewest)
        && let Some(chance) = kill_within(hits.clone())?
    {
        let (quote, rest) = (quote.say(chance.to_f64(), &hits).get(report.lang), &report.summary);
        // In a duel, who wins comes first.
        report.summary = if report.figure("win").is_some() {
            format!("{rest} {quote}")
        } else {
            format!("{quote} {rest}")
        };
    }
    Ok(())
}

impl Quote {
    fn say(&self, chance: f64, hits: &Num) -> Text {
        let phrase = match (chance >= 1.0 - 1e-12, *hits == Num::ONE) {
            (false, false) => self.chance,
            (true, false) => self.certain,
            (false, true) => self.chance_in_one,
            (true, true) => self.certain_in_one,
        };
        // A chance that is not certain never reads as 0% or 100%. The nudge rounds a tie such as 6.25% up.
        let percent = Value::Float((chance * 100.0 + 1e-9).clamp(0.1, 99.9)).show(Style::UpTo(1));
        Text::fill(&phrase, &[&format!("{percent}%"), hits])
    }
}
