//! How long a Minecraft item lasts under the Durability Multiplier mod.

mod bulk;
mod fields;
mod gamerules;
mod items;
pub mod keys;
mod last_but_one;
mod life;
mod log;
mod model;
mod paste;
mod steps;
mod tables;
mod wear;
mod words;

use super::{
    About, Calculator,
    listing::{Listed, add_figures},
};
use crate::{
    build::{Build, Field, Given, Inputs, policy},
    error::Result,
    number::{Num, Style, Value},
    phrase,
    report::{
        Rank::{Detail, Headline},
        Report,
    },
    t,
};
use model::Model;

pub struct Durability;

static ABOUT: About = About {
    route: "durability",
    title: phrase!("Durability", "내구도"),
    question: phrase!(
        "How long does a Minecraft item last, and what setting does it need?",
        "마인크래프트 아이템은 얼마나 버티고, 배율은 얼마로 해야 할까요?"
    ),
    rules: phrase!(
        "Minecraft Java Edition 26.1 items, with the Durability Multiplier mod for 26.2",
        "마인크래프트 자바 에디션 26.1 아이템, Durability Multiplier 모드(26.2)"
    ),
    examples: &[
        (phrase!("A diamond axe at 500%", "배율 500%의 다이아몬드 도끼"), "#/durability?percent=500&v=1"),
        (
            phrase!("No mod: a pickaxe with Unbreaking III", "바닐라 다이아 곡괭이(내구성 III)"),
            "#/durability?item=diamond_pickaxe&percent=100&unbreaking=3&v=1",
        ),
        (
            phrase!("Will it last 5,000 blocks?", "블록 5,000개를 버틸까?"),
            "#/durability?item=iron_pickaxe&percent=500&unbreaking=3&need=5000&v=1",
        ),
        (phrase!("Ten swings prove nothing", "열 번 써서는 모른다"), "#/durability?percent=500&seed=1&v=1"),
        (
            phrase!("A server's rules", "서버 규칙 붙여 넣기"),
            "#/durability?rules=%2Fgamerule%20ig:dm_percent_tools%20400%0A%2Fgamerule%20ig:dm_percent_armor%20\
             50%0A%2Fgamerule%20ig:dm_infinity_elytra%20true&v=1",
        ),
        (
            phrase!("An elytra can be destroyed", "겉날개도 파괴된다"),
            "#/durability?item=elytra&percent=75&v=1",
        ),
    ],
};

const ODDS: &[Listed] = &[
    ("lasts", phrase!("Chance that it lasts", "필요한 횟수를 버틸 확률"), Style::Share, Headline),
    ("destroyed", phrase!("Chance of being destroyed", "파괴될 확률"), Style::Share, Headline),
    ("need.mean", phrase!("Percent needed on average", "평균적으로 필요한 배율"), Style::Percent, Detail),
    (
        "need.safe",
        phrase!("Percent needed nine times in ten", "열에 아홉이 버티는 배율"),
        Style::Percent,
        Detail,
    ),
];

const WEAR: &[Listed] = &[
    ("percent", phrase!("Percent in force", "적용 배율"), Style::Percent, Headline),
    ("wear.mean", phrase!("Wear per use, average", "1회당 평균 소모"), Style::Number, Headline),
    ("wear.base", phrase!("Base cost", "기본 소모"), Style::Number, Detail),
    ("wear.remainder", phrase!("Remainder", "나머지"), Style::Number, Detail),
    ("wear.chance", phrase!("Chance of one more point", "1 더 닳을 확률"), Style::Share, Detail),
    (
        "mending.xp",
        phrase!("Mending: XP per use to stay whole", "수선: 1회당 필요한 경험치"),
        Style::Number,
        Detail,
    ),
];

impl Calculator for Durability {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn fields(&self, build: &Build) -> Vec<Field> {
        fields::fields(build)
    }

    fn figure(&self, inputs: &Inputs, id: &str) -> Result<Option<Value>> {
        Model::new(inputs)?.figure(id)
    }

    fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()> {
        let model = Model::new(inputs)?;
        let (life, seed, noun) = (&model.life, inputs.whole(policy::SEED), t!("Uses", "사용 횟수"));
        report.add_distribution("uses", &noun, &|stat| life.stat(stat))?;
        add_figures(report, phrase!("Odds", "확률"), ODDS, &|id| model.figure(id))?;
        add_figures(report, phrase!("One use", "1회 사용"), WEAR, &|id| model.figure(id))?;
        report.add_count_chart("uses", &noun, life.count(), seed)?;
        if let (Some(need), Some(chart)) = (&model.need, report.series.first_mut()) {
            chart.mark(need.to_f64(), t!("need {0}", "필요 {0}", need));
        }
        if let Some(rules) = &model.rules {
            tables::every_item(&model, rules, report)?;
        }
        tables::by_percent(&model, report)?;
        if let Some(wear) = &life.wear {
            tables::short_runs(wear, life.usage, seed, report);
        }
        words::summarize(&model, report);
        words::commands(&model, report);
        words::warn(&model, report);
        steps::assume(&model, report);
        steps::show_work(&model, report);
        Ok(())
    }

    fn is_monotonic(&self, inputs: &Inputs, key: &str, lowest: &Num, figure: &str) -> bool {
        // 0% acts as 100%, so it is out of order. That is harmless if it misses a goal of “at least”.
        let ordered = matches!(key, "max" | "worn" | "unbreaking" | "cost" | "hit" | "need")
            || key == "percent"
                && (lowest.is_positive()
                    || inputs.get("goal").and_then(Given::text).is_some_and(|goal| goal.contains(">=")));
        let lifelike =
            matches!(figure, "uses.mean" | "uses.min" | "uses.max" | "uses.p5" | "uses.p50" | "uses.p95");
        ordered && (lifelike || figure == "lasts" && inputs.number(keys::NEED).is_some())
    }
}
