//! The answer in sentences, and the warnings.

use super::{findings::Findings, keys::UNKNOWN, model::Model, search::Candidate, unknowns};
use crate::{
    formula::{Precision, Stage},
    number::{Mode, Num},
    phrase,
    report::Report,
    sheet::line_number,
    t,
    text::{Phrase, Say, Text},
};

const MAX_NAMED: usize = 5;
/// A few misses among many hits are likelier to be typos than a sign of the wrong formula.
const HITS_PER_TYPO: usize = 4;

fn mode_words(mode: Mode) -> Phrase {
    match mode {
        Mode::Floor => phrase!("Rounding down", "내림"),
        Mode::Ceil => phrase!("Rounding up", "올림"),
        Mode::Round => phrase!("Rounding to the nearest", "반올림"),
        Mode::Even => phrase!("Rounding ties to even", "짝수 쪽 반올림"),
        Mode::HalfUp => phrase!("Rounding ties up", "0.5를 올리는 반올림"),
        Mode::HalfDown => phrase!("Rounding ties down", "0.5를 내리는 반올림"),
        Mode::Trunc => phrase!("Truncating", "소수 버림"),
        Mode::Chance | Mode::None => phrase!("Rounding by chance", "확률 올림"),
    }
}

/// Such as "Rounding down at every step, with K = 137,": the subject of a sentence.
fn describe(model: &Model, Candidate { rounding, combination, .. }: Candidate) -> Text {
    let mode = mode_words(rounding.mode);
    let mut words = match rounding.stage {
        Stage::Final => mode.say(),
        Stage::Inputs => t!("{0}, the inputs too", "입력값에도 적용하는 {0}", mode),
        Stage::Steps => t!("{0} at every step", "연산마다 적용하는 {0}", mode),
    };
    if rounding.precision != Precision::Exact {
        words = t!("{0} in {1}", "{1} 계산에서 {0}", words, rounding.precision.id());
    }
    let values =
        assignments(model.unknowns.iter().map(|unknown| (&*unknown.name, unknown.value_in(combination))));
    if model.unknowns.is_empty() { words } else { t!("{0}, with {1},", "{1}일 때 {0}", words, values) }
}

fn assignments<'a>(values: impl Iterator<Item = (&'a str, Num)>) -> Text {
    Text::join(
        values.map(|(name, value)| Text::plain(&format!("{name} = {}", value.written()))).collect(),
        ", ",
    )
}

/// The inputs of the hit to test next, such as "Atk = 300, Def = 12".
pub fn next_inputs(model: &Model, values: &[Num]) -> Text {
    assignments(
        model.varied_inputs().map(|input| (&*model.formula.inputs()[input].name, values[input].clone())),
    )
}

pub fn summarize(model: &Model, findings: &Findings, is_example: bool, report: &mut Report) {
    let (explained, hits) = (findings.scores.explained, model.hits.len());
    let mut sentences = vec![match findings.groups.first().map(|group| describe(model, group[0])) {
        None if hits == 0 => t!("No row of the table can be read.", "표에 읽을 수 있는 행이 없습니다."),
        None => t!("No rounding explains any of the hits.", "어떤 소수점 처리로도 설명되는 타격이 없습니다."),
        Some(best) if hits == 1 => t!("{0} explains the one hit.", "{0:로} 타격 1개가 설명됩니다.", best),
        Some(best) if explained == hits => {
            t!("{0} explains all {1} hits.", "{0:로} 타격 {1}개가 모두 설명됩니다.", best, hits)
        }
        Some(best) => t!(
            "{0} explains {1} of the {2} hits.",
            "{0:로} 타격 {2}개 중 {1}개가 설명됩니다.",
            best,
            explained,
            hits
        ),
    }];
    // The first sentence is what people quote, so it mustn't crown one of several.
    if explained == hits && (findings.groups.len() > 1 || findings.is_selection) {
        sentences.insert(0, t!("These hits don't settle it yet.", "이 타격만으로는 아직 정할 수 없습니다."));
    }
    if let Some(&other) = findings.alternatives.first() {
        sentences.push(t!("{0} explains them all.", "{0:로}는 모두 설명됩니다.", describe(model, other)));
    }
    sentences.extend(misses(model, findings, report));
    if is_trusted(model, findings) && findings.alternatives.is_empty() {
        sentences.extend(open_questions(model, findings));
    }
    if is_example {
        sentences.push(t!(
            "These hits are made up: paste your own.",
            "가상의 예시입니다. 직접 본 타격을 붙여 넣어 보세요."
        ));
    }
    report.summarize(Text::join(sentences, " "));
    if let Some((_, fault)) = model.spoiled.first() {
        let text = t!(
            "{0:row|rows} can't be read, so nothing explains them. The first: {1}",
            "읽을 수 없어 설명하지 못한 행이 {0}개 있습니다. 첫 번째: {1}",
            model.spoiled.len(),
            fault
        );
        report.warn("bad_rows", text);
    }
}

/// `Skill:1:3` tries only 1, 2 and 3, which may be why some hits are unexplained. `typed` is the key's text.
pub fn warn_of_steps(model: &Model, findings: &Findings, typed: &str, report: &mut Report) {
    let is_complete = findings.scores.explained == model.hits.len();
    let coarse = model.unknowns.iter().filter(|unknown| unknown.lacks_step);
    let tried = coarse.map(|unknown| {
        let values = (0..unknown.len).map(|index| unknown.value(index).say());
        t!("{0} = {1}", "{0} = {1}", unknown.name, Text::join(values.collect(), ", "))
    });
    let tried: Vec<_> = tried.collect();
    if is_complete || tried.is_empty() {
        return;
    }
    let text = t!(
        "A range with no step goes by 1, so only these were tried: {0}.",
        "간격을 적지 않으면 1씩 건너뛰므로 다음 값만 살펴봤습니다: {0}.",
        Text::join(tried, "; ")
    );
    report.warn("coarse_step", text);
    if let Some((step, text)) = unknowns::with_steps(typed, &model.unknowns, &model.formula) {
        report.offer(t!("Try steps of {0}", "{0} 간격으로 찾기", step), &UNKNOWN, &text);
    }
}

/// Whether the best candidate explains so many hits that the rest are probably mistyped.
pub fn is_trusted(model: &Model, findings: &Findings) -> bool {
    let hits = model.hits.len();
    hits > 0 && (hits - findings.scores.explained) * HITS_PER_TYPO <= hits
}

/// Warns of the hits that are left unexplained, and gives the sentence for the answer.
fn misses(model: &Model, findings: &Findings, report: &mut Report) -> Option<Text> {
    let missed: Vec<_> = (0..model.hits.len()).filter(|&hit| !findings.explains(model, hit)).collect();
    if missed.is_empty() {
        return None;
    }
    if !is_trusted(model, findings) {
        let text = findings.alternatives.is_empty().then(|| {
            t!(
                "Floats and rounding by chance don't explain them all either. The formula may lack something, or an unknown may need a wider range or a finer step, such as 0.05.",
                "부동소수점이나 확률 올림으로도 모두 설명되지 않습니다. 수식에 빠진 것이 있거나 모르는 값의 범위를 넓히거나 간격을 0.05처럼 줄여야 할 수 있습니다."
            )
        })?;
        report.warn("no_fit", text);
        return None;
    }
    let line = |&hit: &usize| line_number(model.seen.sheet.line(model.hits[hit].row));
    let lines = Text::list(missed.iter().map(line), MAX_NAMED);
    let sentence = match (findings.alternatives.is_empty(), missed.len()) {
        (true, 1) => t!("Row {0} looks mistyped.", "{0}행은 잘못 적은 것 같습니다.", lines),
        (true, _) => t!("Rows {0} look mistyped.", "{0}행은 잘못 적은 것 같습니다.", lines),
        (false, 1) => t!("Or else row {0} is mistyped.", "아니라면 {0}행을 잘못 적은 것입니다.", lines),
        (false, _) => t!("Or else rows {0} are mistyped.", "아니라면 {0}행을 잘못 적은 것입니다.", lines),
    };
    let text = t!(
        "Check row {0} in the game again. The table of hits shows what was expected there.",
        "{0}행을 게임에서 다시 확인해 보세요. 예상한 값은 타격 표에 있습니다.",
        lines
    );
    report.warn("mistyped", text);
    Some(sentence)
}

fn open_questions(model: &Model, findings: &Findings) -> Vec<Text> {
    let mut sentences = Vec::new();
    match findings.groups.len() {
        _ if findings.is_selection => {
            sentences.push(t!("Many other candidates do as well.", "똑같이 맞는 후보가 많습니다."))
        }
        0 | 1 => {}
        2 => sentences.push(t!("One other candidate does as well.", "똑같이 맞는 후보가 하나 더 있습니다.")),
        count => sentences.push(t!(
            "{0} other candidates do as well.",
            "똑같이 맞는 후보가 {0}개 더 있습니다.",
            count - 1
        )),
    }
    for (at, unknown) in model.unknowns.iter().enumerate() {
        let [low, high] = findings.scores.range(model, at);
        if low != high {
            sentences.push(t!(
                "{0} could be {1} to {2}.",
                "{0:은} {1}~{2} 사이입니다.",
                unknown.name,
                low,
                high
            ));
        }
    }
    sentences.extend(findings.next.as_ref().map(|next| {
        t!(
            "To tell them apart, test {0} next.",
            "다음에는 {0:로} 시험하면 가장 잘 가려집니다.",
            next_inputs(model, &next.values)
        )
    }));
    sentences
}
