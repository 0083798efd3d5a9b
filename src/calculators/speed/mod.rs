//! Diablo III attack speed, frame breakpoints and proc coefficients.

mod breakpoints;
mod fields;
mod frames;
mod hands;
pub mod keys;
mod model;
pub mod skills;
mod staircase;
mod words;

use super::{
    About, Calculator,
    listing::{Listed, add_figures},
};
use crate::{
    build::{Build, Field, Inputs},
    error::Result,
    number::{Num, Style, Value},
    phrase,
    report::{
        Rank::{Detail, Headline},
        Report,
    },
};
use model::{BREAKPOINT_STYLE, Model};

pub struct Speed;

static ABOUT: About = About {
    route: "speed",
    title: phrase!("Attack speed", "공격 속도"),
    question: phrase!(
        "What is my real attack speed, and how far is the next breakpoint?",
        "내 실제 공속은 얼마이고, 다음 불연속점까지 얼마나 남았을까요?"
    ),
    rules: phrase!(
        "Diablo III: patch 1.0.5 (classic) and patch 2.6 (modern)",
        "디아블로 III 1.0.5 패치(오리지널)와 2.6 패치(현재)"
    ),
    examples: &[
        (phrase!("A dagger with 7%", "공속 7% 단검"), "#/speed?weapon=dagger&weapon_ias=7&v=1"),
        (
            phrase!("Whirlwind with two weapons", "쌍수 소용돌이"),
            "#/speed?era=modern&weapon=sword&ias=20&skill=whirlwind&offhand=mace&v=1",
        ),
        (
            phrase!("A Sentry just short", "아깝게 모자란 자동 쇠뇌"),
            "#/speed?era=modern&weapon=crossbow&skill=sentry&v=1",
        ),
        (
            phrase!("Wicked Wind, 2012", "2012년의 마력 돌개바람"),
            "#/speed?weapon_ias=10&ias=50&skill=wicked_wind_2012&flat=0.25&enchantress=1&duration=6&v=1",
        ),
        (
            phrase!("On-hit effects", "적중 시 효과"),
            "#/speed?coef=0.165&targets=3&chance=45&loh=1000&crit=50&apoc=20&v=1",
        ),
    ],
};

const PROCS: &[Listed] = &[
    ("proc.chance", phrase!("Item's chance, per target", "장비 발동 확률(대상당)"), Style::Share, Detail),
    ("proc.any", phrase!("Item's chance, on any target", "장비 발동 확률(하나 이상)"), Style::Share, Detail),
    ("proc.skill", phrase!("A skill's “chance to”", "기술의 “일정 확률”"), Style::Share, Detail),
    ("proc.life", phrase!("Life per cast", "시전당 생명력"), Style::Number, Detail),
    ("proc.power", phrase!("Arcane Power per cast", "시전당 비전력"), Style::Number, Detail),
];

impl Calculator for Speed {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn fields(&self, build: &Build) -> Vec<Field> {
        fields::fields(build)
    }

    fn figure(&self, inputs: &Inputs, id: &str) -> Result<Option<Value>> {
        Ok(Model::new(inputs)?.figure(id))
    }

    fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()> {
        let model = Model::new(inputs)?;
        let (figure, sheet) = (|id: &str| Ok(model.figure(id)), model.sheet_style());
        let speed = [
            ("aps", phrase!("Real attacks per second", "실제 공속"), Style::Number, Headline),
            ("shown", phrase!("On the character sheet", "캐릭터창 표시"), sheet, Headline),
            ("frames", phrase!("Frames per action", "1회당 프레임"), Style::Number, Detail),
            ("rate", phrase!("Actions per second", "초당 발동 횟수"), Style::Number, Detail),
            ("ticks", phrase!("Ticks in the duration", "지속시간 동안의 틱 수"), Style::Number, Detail),
        ];
        let breakpoints = [
            (
                "next.ias",
                phrase!("To the next breakpoint", "다음 불연속점까지"),
                model.next_style(),
                Headline,
            ),
            ("wasted.ias", phrase!("Attack speed wasted", "낭비되는 공격 속도"), Style::ToSpare(2), Headline),
            ("next.aps", phrase!("Next breakpoint", "다음 불연속점"), BREAKPOINT_STYLE, Detail),
            ("next.shown", phrase!("Speed to aim for", "목표 공속"), sheet, Detail),
            (
                "next.gain",
                phrase!("Gain at the next breakpoint", "다음 불연속점의 이득"),
                Style::Change,
                Detail,
            ),
            (
                "wasted.aps",
                phrase!("Attacks per second wasted", "낭비되는 초당 공격 횟수"),
                Style::Number,
                Detail,
            ),
        ];
        add_figures(report, phrase!("Speed", "공속"), &speed, &figure)?;
        add_figures(report, phrase!("Breakpoints", "불연속점"), &breakpoints, &figure)?;
        add_figures(report, phrase!("On-hit effects", "적중 시 효과"), PROCS, &figure)?;
        staircase::add(&model, report)?;
        words::summarize(&model, report);
        words::warn(&model, report);
        words::warn_of_skill(&model, report);
        words::show_work(&model, report);
        Ok(())
    }

    fn is_monotonic(&self, _: &Inputs, key: &str, _: &Num, figure: &str) -> bool {
        key != "places"
            && (figure.starts_with("proc.") || matches!(figure, "aps" | "shown" | "frames" | "rate"))
    }
}
