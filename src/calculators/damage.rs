//! Damage: a typed formula, what rounding does to it, and the hits that a kill takes.

use super::{About, Calculator, Shortcut, shortcut};
use crate::{
    build::{Build, Field, Inputs, Place},
    error::Result,
    fight,
    fight::{Attack, FormulaKey, fields, targets},
    number::{Num, Value},
    phrase, presets,
    report::Report,
};

pub const FORMULA: FormulaKey = FormulaKey {
    side: fight::Side::You,
    label: phrase!("Formula", "수식"),
    default: "Atk * Mul + Add",
    inputs: &[("Atk", "20.7"), ("Mul", "2.8"), ("Add", "30.7")],
};

pub const MOB_FORMULA: FormulaKey = FormulaKey {
    side: fight::Side::Mob,
    label: phrase!("The target's hit", "대상의 공격"),
    default: "",
    inputs: &[],
};

const FORMULAS: [&FormulaKey; 2] = [&FORMULA, &MOB_FORMULA];

pub struct Damage;

static ABOUT: About = About {
    route: "damage",
    title: phrase!("Damage", "피해량"),
    question: phrase!(
        "What does a hit deal, and how many hits kill?",
        "한 타에 얼마가 들어가고, 몇 타에 잡을까요?"
    ),
    rules: phrase!("Any game: your own formula, or a preset", "모든 게임: 직접 쓴 수식 또는 프리셋"),
    examples: &[
        (
            phrase!("A roll and a crit", "무작위 피해와 치명타"),
            "#/damage?f=base%20%3D%20roll%28Min,%20Max%29%0Acrit%20%3D%20if%28chance%28CriRate%25%29,%201.5,%201%29%0Abase%20%2A%20crit&x.Min=40&x.Max=60&x.CriRate=25&hp=500&v=1",
        ),
        (phrase!("89 or 94?", "89일까, 94일까?"), "#/damage?round=ceil&v=1"),
        (phrase!("0.3 never kills", "0.3으로는 못 잡는다"), "#/damage?f=0.3&hp=10&round=floor&v=1"),
        (
            phrase!("Floats off by one", "부동소수점의 1 오차"),
            "#/damage?f=roll%2890,%20110%29%20%2A%201.15&round=floor&v=1",
        ),
    ],
};

impl Calculator for Damage {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn fields(&self, build: &Build) -> Vec<Field> {
        let has_table = targets::is_given(build);
        let mut fields = fields(build, &FORMULAS, &|name| has_table && targets::column_of(name).is_some());
        targets::add_fields(
            &mut fields,
            build,
            &FORMULAS,
            Place::Fold(phrase!("A table of targets", "대상 표")),
        );
        presets::describe(&mut fields, build);
        fields
    }

    fn figure(&self, inputs: &Inputs, id: &str) -> Result<Option<Value>> {
        targets::lineup(&Attack::read(inputs)?)?.figure(id)
    }

    fn shortcut(&self, inputs: &Inputs, keys: &[&str], figure: &str) -> Option<Shortcut> {
        shortcut::for_fight(inputs, keys, figure)
    }

    fn is_monotonic(&self, inputs: &Inputs, key: &str, lowest: &Num, figure: &str) -> bool {
        let proof = |attack| {
            targets::lineup(&attack).is_ok_and(|lineup| lineup.is_monotonic(key, Some(lowest), figure))
        };
        Attack::read(inputs).is_ok_and(proof)
    }

    fn pin_row(&self, base: &Inputs, other: &mut Inputs) -> Result<()> {
        targets::lineup(&Attack::read(base)?)?.pin_row(other)
    }

    fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()> {
        let attack = Attack::read(inputs)?;
        let lineup = targets::lineup(&attack)?;
        lineup.report(lineup.choose()?.as_ref(), report)?;
        presets::add_words(inputs, report, |hits| {
            let mut inputs = inputs.clone();
            inputs.set(&fight::keys::WITHIN, hits)?;
            self.figure(&inputs, "kill")
        })
    }

    fn check_variant(&self, base: &Inputs, variant: &Inputs) -> Result<()> {
        targets::check_shared(base, variant)
    }

    fn narrow(&self, key: &str, builds: &[&Build]) -> Option<String> {
        (key == targets::KEY).then(|| targets::narrow(&FORMULAS, builds))
    }
}
