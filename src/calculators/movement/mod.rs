//! Diablo III movement speed under a slow.

pub mod keys;
mod model;
mod results;

use super::{
    About, Calculator, effects,
    listing::{Listed, add_figures},
};
use crate::{
    build::{Build, Choice, Field, Inputs, Place, policy},
    error::Result,
    number::{Mode, Num, Style, Value},
    phrase,
    report::{
        Rank::{Detail, Headline},
        Report,
    },
    t,
};
use model::Runner;

pub struct Movement;

static ABOUT: About = About {
    route: "move",
    title: phrase!("Movement", "이동 속도"),
    question: phrase!(
        "How fast do I really move under a slow?",
        "감속을 받으면 실제로 얼마나 빠르게 움직일까요?"
    ),
    rules: phrase!("Diablo III, patch 1.0.5", "디아블로 III 1.0.5 패치"),
    examples: &[
        (
            phrase!("A monk in mud", "진흙탕 위의 수도사"),
            "#/move?capped=48&uncapped=10&effect=mud&slow=30&kind=terrain&v=1",
        ),
        (phrase!("Gear against cold", "장비로 냉기 버티기"), "#/move?capped=24&slow=60&reduction=20,10&v=1"),
        (phrase!("A slow too weak to feel", "느껴지지 않는 감속"), "#/move?capped=48&slow=10&v=1"),
    ],
};

const FIGURES: &[Listed] = &[
    ("shown", phrase!("Movement speed, as shown", "이동 속도 표시값"), Style::Signed, Headline),
    (
        "naive.shown",
        phrase!("If capped first, the usual mistake", "한계부터 적용하면(흔한 실수)"),
        Style::Signed,
        Headline,
    ),
    ("bonus", phrase!("Movement speed, unrounded", "실제 이동 속도"), Style::Change, Detail),
    ("naive", phrase!("Capped first, unrounded", "한계부터 적용한 값"), Style::Change, Detail),
    ("reduction", phrase!("Control reduction, stacked", "제어 방해 효과 감소 합계"), Style::Share, Detail),
];

impl Calculator for Movement {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn fields(&self, _: &Build) -> Vec<Field> {
        let percent = |key, label| Field::number(key, label).percent().default("0");
        let kinds = vec![
            Choice::new("debuff", phrase!("Debuff", "디버프")),
            Choice::new("terrain", phrase!("Terrain", "환경 효과")),
        ];
        let slows = effects::slows().map(|effect| Choice::new(effect.id, effect.name));
        vec![
            percent(keys::CAPPED, t!("Capped bonuses", "한계 있는 이동 속도 증가")).min(-100).hint(t!(
                "Gear and mantras. Give the total, even past 25%.",
                "장비와 진언의 합계를 25%가 넘어도 그대로 적습니다."
            )),
            percent(keys::UNCAPPED, t!("Uncapped bonuses", "한계 없는 이동 속도 증가")).min(-100).hint(t!(
                "Shrines, and passives such as Fleet Footed.",
                "신단, 축지법 같은 지속 효과입니다."
            )),
            // It only names the slow, since several have the same strength.
            Field::choice(keys::EFFECT, t!("Slowed by", "감속 효과"), slows.collect()).place(Place::Own),
            percent(keys::SLOW, t!("Slow", "감속")).min(0).max(100),
            Field::choice(keys::KIND, t!("Kind of slow", "감속 종류"), kinds).default("debuff"),
            effects::reduction_field(),
            policy::round(
                Mode::Round,
                &[Mode::Chance],
                t!("Rounds the percent that is shown.", "표시되는 퍼센트 값에 적용합니다."),
            ),
            policy::places("0"),
        ]
    }

    fn figure(&self, inputs: &Inputs, id: &str) -> Result<Option<Value>> {
        Ok(Runner::new(inputs)?.figure(id).map(Value::from))
    }

    fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()> {
        let runner = Runner::new(inputs)?;
        add_figures(report, ABOUT.title, FIGURES, &|id| Ok(runner.figure(id).map(Value::from)))?;
        results::add_chart(&runner, report)?;
        results::add_table(&runner, inputs.text(keys::EFFECT), report);
        results::add_words(&runner, report);
        Ok(())
    }

    fn is_monotonic(&self, _: &Inputs, key: &str, _: &Num, _: &str) -> bool {
        key != "places"
    }
}
