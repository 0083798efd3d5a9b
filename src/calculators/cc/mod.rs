//! How much of a fight a target spends under crowd control.

mod encounter;
mod fields;
pub mod keys;
mod resistance;
mod results;
mod rules;
pub mod skills;
mod ticks;
mod timeline;
mod words;

use super::{
    About, Calculator,
    listing::{Listed, add_figures},
};
use crate::{
    build::{Build, Field, Inputs},
    error::Result,
    number::{Style, Value},
    phrase,
    report::{
        Rank::{Detail, Headline},
        Report,
    },
};
use encounter::Encounter;

pub struct CrowdControl;

const SECONDS: Style = Style::UpTo(3);

static ABOUT: About = About {
    route: "cc",
    title: phrase!("Crowd control", "군중 제어"),
    question: phrase!(
        "How much of a fight does the target spend under control, and which casts are wasted?",
        "대상은 전투 중 얼마나 오래 제어되고, 어떤 시전이 낭비될까요?"
    ),
    rules: phrase!(
        "Diablo III patch 1.0.5 and today's, and World of Warcraft's three-rung ladder",
        "디아블로 III 1.0.5 패치와 현재 규칙, 월드 오브 워크래프트의 3단계 점감"
    ),
    examples: &[
        (phrase!("A rotation on an elite", "정예몹 상대 로테이션"), "#/cc?v=1"),
        (
            phrase!("A 5 s stun at 50%", "저항 50%에서 5초 기절"),
            "#/cc?casts=0:freeze:5,5:stun:5&length=20&v=1",
        ),
        (
            phrase!("Freezing a boss", "보스 얼리기"),
            "#/cc?rules=d3_boss&casts=0:freeze:3:1.5,8:stun:1.5:6&length=30&v=1",
        ),
        (
            phrase!("Today's Diablo III", "현재의 디아블로 III"),
            "#/cc?rules=d3_modern&casts=0:stun:4:5,2:blind:3:15&v=1",
        ),
        (
            phrase!("A fear chain in WoW", "와우의 연속 공포"),
            "#/cc?rules=wow&casts=0:fear:8:7,18:stun:4:25&v=1",
        ),
    ],
};

const TIME: &[Listed] = &[
    ("uptime", phrase!("Uptime", "제어 유지율"), Style::Share, Headline),
    ("controlled", phrase!("Under control (s)", "제어 시간(초)"), SECONDS, Headline),
    ("gap", phrase!("Longest gap (s)", "가장 긴 빈틈(초)"), SECONDS, Headline),
    ("slowed", phrase!("Slowed (s)", "감속 시간(초)"), SECONDS, Detail),
];

const WASTE: &[Listed] = &[
    ("wasted", phrase!("Control wasted (s)", "낭비된 제어 시간(초)"), SECONDS, Headline),
    (
        "wasted.resisted",
        phrase!("Lost to resistance and gear (s)", "저항과 장비로 잃은 시간(초)"),
        SECONDS,
        Detail,
    ),
    (
        "wasted.overlap",
        phrase!("Overlapping or past the end (s)", "겹치거나 전투 뒤로 넘친 시간(초)"),
        SECONDS,
        Detail,
    ),
    ("ignored", phrase!("Casts ignored", "무시된 시전"), Style::Number, Detail),
];

impl Calculator for CrowdControl {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn fields(&self, build: &Build) -> Vec<Field> {
        fields::fields(build)
    }

    fn figure(&self, inputs: &Inputs, id: &str) -> Result<Option<Value>> {
        let encounter = Encounter::new(inputs)?;
        Ok(encounter.figure(&encounter.run()?, id).map(Value::from))
    }

    fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()> {
        let encounter = Encounter::new(inputs)?;
        let played = encounter.run()?;
        let figure = |id: &str| Ok(encounter.figure(&played, id).map(Value::from));
        add_figures(report, phrase!("Time", "시간"), TIME, &figure)?;
        add_figures(report, phrase!("Waste", "낭비"), WASTE, &figure)?;
        results::add_table(&encounter, &played, report)?;
        words::summarize(&encounter, &played, report);
        words::warn(&encounter, inputs, report);
        words::assume(&encounter, report);
        words::show_work(&encounter, &played, report);
        report.timeline = Some(timeline::timeline(&encounter, &played, report.lang));
        results::add_curves(&encounter, played, report);
        Ok(())
    }

    fn narrow(&self, key: &str, builds: &[&Build]) -> Option<String> {
        builds.first().filter(|_| key == "casts")?.get(key).map(skills::tidy)
    }
}
