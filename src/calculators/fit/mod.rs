//! Fit: which rounding, and which hidden constants, explain the hits that were seen in a game.
//!
//! `model` reads the build, `search` and `tally` count what each candidate explains, and `trials` finds which
//! of the best differ and how to tell them apart.

mod findings;
pub mod keys;
mod model;
mod search;
mod seen;
mod tables;
mod tally;
mod trials;
mod unknowns;
mod words;

pub use tables::LINK_COLUMN;
pub use unknowns::Entry;

use super::{About, Calculator};
use crate::{
    build::{Build, Field, Inputs, Kind, Place, description::Attribute, policy},
    error::Result,
    fight::{self, FormulaKey, targets},
    formula::inputs_of,
    number::{Style, Value},
    phrase,
    report::Report,
    sheet::WITHHELD,
    t, work,
};
use findings::{Findings, Scores};
use model::Model;
use seen::Seen;
use std::sync::Arc;

const FORMULA: FormulaKey = FormulaKey {
    side: fight::Side::You,
    label: phrase!("Your guess at the formula", "추측한 수식"),
    default: "Atk * K / (K + Def)",
    inputs: &[],
};

/// Made up, by rounding the default formula down with K = 120.
const EXAMPLE: &str = include_str!("example.csv");
const EXAMPLE_UNKNOWN: &str = "K:50:300";

const FINE_PRINT: Place = Place::Fold(phrase!("Decimal places, least damage", "소수 자릿수와 최소 피해"));

pub struct Fit;

static ABOUT: About = About {
    route: "fit",
    title: phrase!("Find the formula", "공식 찾기"),
    question: phrase!(
        "Which rounding, and which hidden numbers, give the hits that you saw?",
        "게임에서 본 피해량은 어떤 소수점 처리와 숨은 상수에서 나왔을까요?"
    ),
    rules: phrase!(
        "Any game: your guess at its formula, and hits that you wrote down",
        "모든 게임: 추측한 수식과 직접 적은 타격 기록"
    ),
    examples: &[
        (phrase!("A hidden constant (made up)", "숨은 상수(가상)"), "#/fit?v=1"),
        (
            phrase!("Too few hits (made up)", "기록이 부족할 때(가상)"),
            "#/fit?seen=Atk,Def,Damage%0A64,20,54%0A85,45,61%0A70,110,36&unknown=K:50:300&v=1",
        ),
        (
            phrase!("A mistyped hit (made up)", "잘못 적은 기록(가상)"),
            "#/fit?f=%28Atk%20%2A%201.35%20-%20Def%20%2F%202%29%20%2A%201.5&seen=Atk,Def,Damage%0A121,3\
             8,218%0A251,90,441%0A239,17,471%0A237,84,417%0A191,16,375%0A146,15,258%0A232,27,450%0A164,\
             63,285%0A126,79,197%0A120,83,180&v=1",
        ),
        (
            phrase!("Hits that vary (made up)", "무작위 피해(가상)"),
            "#/fit?f=Atk%20%2A%20Skill%20%2A%20roll%2890,%20110%29%20%2F%20100&seen=Atk,Damage%0A515,69\
             2%0A773,1093%0A898,1169%0A385,576%0A305,392%0A795,1202%0A784,998%0A854,1303&unknown=Skill:\
             1:3:0.05&v=1",
        ),
    ],
};

impl Calculator for Fit {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn fields(&self, build: &Build) -> Vec<Field> {
        let is_example = build.get(&keys::SEEN).is_none_or(|text| text == EXAMPLE)
            && FORMULA.text(build) == FORMULA.default;
        let usual_unknowns = if is_example { EXAMPLE_UNKNOWN } else { "" };
        let unknowns = Entry::split(build.get(&keys::UNKNOWN).unwrap_or(usual_unknowns));
        let (inputs, seen) = (inputs_of(FORMULA.text(build)), open(build));
        let has_column = |at: usize| seen.as_ref().is_ok_and(|seen| seen.columns[at].is_some());
        let is_supplied = |name: &str| {
            unknowns.iter().any(|unknown| unknown.name == name)
                || inputs.iter().position(|input| input.name == name).is_some_and(has_column)
        };
        let seen_field = targets::table_field(keys::SEEN, t!("Hits that you saw", "게임에서 본 타격")).default(EXAMPLE).hint(t!(
            "One row a hit. Column Damage is what it dealt, and each other column is the input of that name.",
            "한 행에 한 타를 적습니다. Damage(또는 피해) 열은 피해량이고, 나머지 열은 같은 이름의 입력값입니다."
        ));
        let unknown = Field::new(keys::UNKNOWN, t!("Numbers that you don't know", "모르는 값"), Kind::Line)
            .default(usual_unknowns);
        let mut fields = fight::fields(build, &[&FORMULA, &FORMULA], &is_supplied);
        fields.dedup_by(|later, first| later.key == first.key);
        let settings = [policy::PLACES.name(), fight::keys::LEAST.name()];
        let is_input = |key: &str| key.starts_with("x.") || Attribute::of(key).is_some();
        fields.retain(|field| {
            *field.key == *FORMULA.key() || is_input(&field.key) || settings.contains(&&*field.key)
        });
        fields
            .iter_mut()
            .filter(|field| settings.contains(&&*field.key))
            .for_each(|field| field.place = FINE_PRINT);
        fields.splice(1..1, [seen_field, unknown]);
        fields
    }

    fn figure(&self, inputs: &Inputs, id: &str) -> Result<Option<Value>> {
        work::engine_only()?;
        let model = Model::new(inputs)?;
        Ok(Scores::new(&model)?.figure(&model, id))
    }

    fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()> {
        work::engine_only()?;
        let model = Model::new(inputs)?;
        let findings = Findings::new(&model)?;
        add_figures(&model, &findings, report);
        words::warn_of_steps(&model, &findings, inputs.text(keys::UNKNOWN), report);
        words::summarize(&model, &findings, inputs.text(keys::SEEN) == EXAMPLE, report);
        tables::add_alternatives(&model, &findings, inputs.text(FORMULA.key()), report)?;
        tables::add_fits(&model, &findings, inputs.text(FORMULA.key()), report)?;
        tables::add_rounding(&model, &findings, report);
        tables::add_seen(&model, &findings, report);
        Ok(())
    }

    fn narrow(&self, key: &str, builds: &[&Build]) -> Option<String> {
        let text = builds
            .first()?
            .get(&keys::SEEN)
            .filter(|&text| key == &*keys::SEEN && text != EXAMPLE && !text.trim().is_empty())?;
        let inputs: Vec<_> = builds.iter().flat_map(|build| inputs_of(FORMULA.text(build))).collect();
        let seen = Seen::open(&text.into(), &inputs);
        Some(seen.map_or(WITHHELD.into(), |seen| {
            seen.sheet.narrow(&seen.used_columns().collect::<Vec<_>>(), &[], true)
        }))
    }
}

fn open(build: &Build) -> Result<Seen> {
    let text = build.shared(&keys::SEEN).cloned().unwrap_or_else(|| Arc::from(EXAMPLE));
    Seen::open(&text, &inputs_of(FORMULA.text(build)))
}

fn add_figures(model: &Model, findings: &Findings, report: &mut Report) {
    let mut listed = vec![
        ("explained".to_owned(), t!("Hits explained", "설명된 타격")),
        ("rows".to_owned(), t!("Hits seen", "기록한 타격")),
    ];
    for name in model.unknowns.iter().map(|unknown| &unknown.name) {
        listed.push((format!("fit.{name}.min"), t!("{0}, at least", "{0} 최소", name)));
        listed.push((format!("fit.{name}.max"), t!("{0}, at most", "{0} 최대", name)));
    }
    for (place, (id, label)) in listed.into_iter().enumerate() {
        if let Some(value) = findings.scores.figure(model, &id) {
            let figure = report.add_figure(&id, label, value, Style::Number);
            // The first unknown's range fills the row of tiles, unless it rests on a poor fit.
            if place < if words::is_trusted(model, findings) { 4 } else { 2 } {
                figure.headline();
            }
        }
    }
}
