//! The stat sheet of an RPG about trolls: a character built from its sources, against a table of mobs.

mod character;
pub mod checks;
pub mod dictionary;
mod fields;
mod idle;
pub mod keys;
mod model;
mod narrow;
mod preset;
mod report;

use super::{About, Calculator};
use crate::{
    build::{Build, Field, Inputs},
    error::Result,
    fight::targets,
    number::{Num, Value},
    phrase,
    report::Report,
    text::Phrase,
};
use model::Model;
use std::sync::LazyLock;

pub struct Stats;

static ABOUT: LazyLock<About> = LazyLock::new(|| About {
    route: "stats",
    title: phrase!("Stat sheet", "능력치"),
    question: phrase!(
        "What does one stat change against every mob in your spreadsheet?",
        "능력치 하나를 바꾸면 시트에 있는 모든 몹과의 전투가 어떻게 달라질까요?"
    ),
    rules: phrase!(
        "A troll RPG's combat stat dictionary (July 2026), with damage formulas that you can edit",
        "트롤 RPG의 전투 능력치 사전(2026년 7월), 피해 수식은 직접 수정 가능"
    ),
    examples: &*EXAMPLES,
});

static EXAMPLES: LazyLock<[(Phrase, &str); 4]> = LazyLock::new(|| {
    [
        (phrase!("A troll against made-up mobs", "트롤과 가상의 몹들"), preset::LINK.as_str()),
        (
            phrase!("What the caps waste", "상한 때문에 버려지는 수치"),
            "#/stats?hp=2000&s.Hp.a_pc=900&s.LethalRate.charm=115&s.Atk.a_pc=100&s.CriRate.charm=35&s.Cri\
             Rate.option=60&s.CriAtkRate.a_pc=50&v=1",
        ),
        (
            phrase!("The attack that kills in three", "세 타에 잡는 공격력"),
            "#/stats?hp=600&within=3&s.Atk.a_pc=100&s.AtkMin.item=30&s.AtkMax.item=70&solve=s.Atk.a_pc&fr\
             om=0&to=500&goal=kill%3E%3D0.9&v=1",
        ),
        (
            phrase!("Mistakes in a made-up sheet", "가상의 시트에서 실수 찾기"),
            "#/stats?targets=Name,Hp,Def,AtkMin,AtkMax,CriRate,CriAtk,PowerFie%0ASlime,300,0,8,14,95,150,\
             ...%0AOrc,1400,,40,70,10,150,...%0ALich,3900,70,200,120,20,200,...&s.Hp.a_pc=1200&s.Atk.a_pc\
             =100&weapons=AtkSpeed,DelayBeforeAtk,DelayAfterAtk%0A1300,600,800&v=1",
        ),
    ]
});

impl Calculator for Stats {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn fields(&self, build: &Build) -> Vec<Field> {
        fields::fields(build)
    }

    fn figure(&self, inputs: &Inputs, id: &str) -> Result<Option<Value>> {
        Model::new(inputs)?.figure(id)
    }

    fn is_monotonic(&self, inputs: &Inputs, key: &str, lowest: &Num, figure: &str) -> bool {
        Model::new(inputs).is_ok_and(|model| model.is_monotonic(key, lowest, figure))
    }

    fn pin_row(&self, base: &Inputs, other: &mut Inputs) -> Result<()> {
        Model::new(base)?.lineup()?.pin_row(other)
    }

    fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()> {
        report::report(&Model::new(inputs)?, report)
    }

    fn check_variant(&self, base: &Inputs, variant: &Inputs) -> Result<()> {
        targets::check_shared(base, variant)
    }

    fn narrow(&self, key: &str, builds: &[&Build]) -> Option<String> {
        checks::TABLES.contains(&key).then(|| narrow::narrow(key, builds))
    }
}
