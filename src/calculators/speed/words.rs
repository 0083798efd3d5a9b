//! The sentences of `#/speed`: the answer, the warnings and the work.

use super::{
    hands::{FASTEST, MODERN, slowest},
    keys,
    model::{BREAKPOINT_STYLE, Model},
};
use crate::{
    build::{Key, key},
    calculators::listing::shown,
    number::{Num, Value},
    report::Report,
    t,
    text::Text,
};

pub fn summarize(model: &Model, report: &mut Report) {
    let style = model.sheet_style();
    let mut sentences = vec![t!(
        "Your real attack speed is {0}, shown as {1}. The skill takes {2:frame|frames}.",
        "실제 공속은 {0}이고 캐릭터창에는 {1:로} 보입니다. 기술은 {2}프레임이 걸립니다.",
        model.aps,
        model.shown().styled(style),
        model.frames
    )];
    sentences.push(match model.next().map(|next| (model.aim(&next.aps).styled(style), next.ias)) {
        Some((aim, Some(more))) => t!(
            "Add {1} to “{2}” to pass the next breakpoint, and aim for {0}.",
            "“{2}” 항목을 {1} 더 올리면 다음 불연속점을 넘습니다(목표 {0}).",
            aim,
            Value::from(more).show(model.next_style()).trim_start_matches('+'),
            model.inputs.field(&keys::IAS).map_or(Text::plain(""), |field| field.label.clone())
        ),
        Some((aim, None)) => {
            t!("For the next breakpoint, aim for {0}.", "다음 불연속점의 목표는 {0}입니다.", aim)
        }
        None => t!("No breakpoint is left to reach.", "더 넘을 불연속점이 없습니다."),
    });
    let procs = [
        (
            keys::CHANCE,
            t!("a {0} proc chance per target", "대상마다 {0} 확률로 발동", shown(report, "proc.chance")),
        ),
        (keys::LOH, t!("{0} life", "생명력 {0}", shown(report, "proc.life"))),
        (keys::APOC, t!("{0} Arcane Power", "비전력 {0}", shown(report, "proc.power"))),
    ];
    let in_use = procs.into_iter().filter(|(key, _)| model.inputs.num(*key).is_positive());
    let procs: Vec<_> = in_use.map(|(_, words)| words).collect();
    if !procs.is_empty() {
        sentences.push(t!("A cast gives {0}.", "시전 1회당: {0}.", Text::join(procs, ", ")));
    }
    report.summarize(Text::join(sentences, " "));
}

pub fn warn(model: &Model, report: &mut Report) {
    let hands = &model.breakpoints.hands;
    if hands.hands.iter().any(|hand| !(slowest()..=FASTEST).contains(&(&hand.speed * &hands.boost))) {
        let text = t!(
            "The game holds attack speed between 0.01 and 5, and this build is past that.",
            "게임은 공속을 0.01~5로 제한하는데, 이 빌드는 그 범위를 벗어납니다."
        );
        report.warn("speed_capped", text);
    }
    if let Some(next) = model.next().map(|next| next.aps).filter(|next| model.shown() >= *next) {
        let text = t!(
            "The sheet shows {0}, but the real speed has not passed the breakpoint at {1}.",
            "캐릭터창에는 {0:로} 보이지만 실제 공속은 불연속점 {1:을} 넘지 못했습니다.",
            model.shown().styled(model.sheet_style()),
            next.styled(BREAKPOINT_STYLE)
        );
        report.warn("just_short", text);
    }
    report.assume(t!(
        "The frame rules and dual wielding follow the d3planner simulator, in both eras.",
        "프레임 규칙과 쌍수 규칙은 시기와 상관없이 d3planner 시뮬레이터를 따릅니다."
    ));
}

/// Says where the chosen skill's numbers are missing, or come from another era.
pub fn warn_of_skill(model: &Model, report: &mut Report) {
    let (inputs, Some(skill)) = (model.inputs, model.skill) else { return };
    let numbers = skill.numbers(inputs.text(keys::RUNE));
    let is_default = |key: Key<key::Number>| {
        inputs.field(&key).is_some_and(|field| field.default == inputs.num(key).written())
    };
    if numbers.frames.is_none() && is_default(keys::FRAMES) {
        let text = t!(
            "No single length is listed for {0}, so the breakpoints are for {1} frames. Set it under Skill frames.",
            "{0:은} 기본 길이가 정해져 있지 않아 {1}프레임으로 계산했습니다. 기술 프레임에서 직접 입력해 주세요.",
            skill.name,
            inputs.num(keys::FRAMES)
        );
        report.warn("length_unknown", text);
    }
    let has_procs = [keys::CHANCE, keys::LOH, keys::APOC].iter().any(|&key| inputs.num(key).is_positive());
    if numbers.coefficient.is_none() && is_default(keys::COEF) && has_procs {
        let text = t!(
            "The proc coefficient of {0} is unknown, not zero. On-hit effects use 1 until you set it.",
            "{0}의 적중계수는 0이 아니라 알려지지 않은 것입니다. 직접 입력하기 전에는 1로 계산합니다.",
            skill.name
        );
        report.warn("coefficient_unknown", text);
    }
    if skill.era != inputs.text(keys::ERA) {
        let era = inputs.field(&keys::ERA).map_or(Text::plain(skill.era), |field| field.describe(skill.era));
        let text = t!(
            "The numbers of {0} are from another era: {1}.",
            "{0}의 수치는 {1} 기준입니다.",
            skill.name,
            era
        );
        report.warn("other_era", text);
        report.offer(t!("Switch to that era", "그 시기로 바꾸기"), &keys::ERA, skill.era);
    }
}

pub fn show_work(model: &Model, report: &mut Report) {
    let (hands, inputs) = (&model.breakpoints.hands, model.inputs);
    if inputs.flag(keys::ENCHANTRESS) == Some(true) && inputs.text(keys::ERA) != MODERN {
        report.step(t!(
            "The Enchantress adds 0.03 attacks a second, although her tooltip says 3%.",
            "요술사는 툴팁의 3%가 아니라 초당 공격 횟수 +0.03을 줍니다."
        ));
    }
    for hand in &hands.hands {
        report.step(t!(
            "({0} × {1} + {2}) × {3} = {4} attacks a second.",
            "({0} × {1} + {2}) × {3} = 초당 {4}회.",
            hand.base,
            Num::ONE + &hand.weapon_ias,
            hands.flat,
            hands.boost,
            &hand.speed * &hands.boost
        ));
    }
    if hands.hands.len() == 2 {
        report.step(t!(
            "Two weapons add the 15% counted above and take turns, so the speed is their harmonic mean: {0}.",
            "쌍수는 위에 반영된 15%를 더해 주고 번갈아 공격하므로, 공속은 두 값의 조화 평균인 {0}입니다.",
            model.aps
        ));
    }
    let length = &model.breakpoints.rule.length;
    for (hand, frames) in hands.hands.iter().zip(&model.step.0) {
        let aps = hand.aps_at(&hands.boost);
        report.step(t!(
            "{0} ÷ {1} = {2}, which the frame rule makes {3:frame|frames}.",
            "{0} ÷ {1} = {2}이고, 프레임 규칙에 따라 {3}프레임이 됩니다.",
            length,
            aps,
            length / &aps,
            frames
        ));
    }
    if hands.hands.len() == 2 {
        report.step(if model.step.0.len() == 2 {
            t!(
                "The hands take turns, so the skill averages {0} frames.",
                "양손을 번갈아 쓰므로 평균 {0}프레임입니다.",
                model.frames
            )
        } else {
            t!("The first weapon alone times this skill.", "이 기술의 속도는 주 무기만으로 정해집니다.")
        });
    }
    report.step(t!(
        "Any speed above {0} gives that, so what you have beyond it is wasted on this skill.",
        "공속이 {0:을} 넘기만 하면 되므로, 그보다 높은 부분은 이 기술에서 낭비됩니다.",
        model.breakpoints.breakpoint(&model.step).aps.styled(BREAKPOINT_STYLE)
    ));
    report.step(if inputs.text(keys::ERA) == MODERN {
        t!(
            "On each target, a chance on hit is scaled by the coefficient {0}. Life on Hit heals in full, once a cast.",
            "적중 시 확률에는 대상마다 적중계수 {0:이} 곱해집니다. 적중 시 생명력은 시전마다 한 번 전부 회복합니다.",
            inputs.num(keys::COEF)
        )
    } else {
        t!(
            "On each target, a chance on hit and Life on Hit are scaled by the coefficient {0}.",
            "적중 시 확률과 적중 시 생명력에는 대상마다 적중계수 {0:이} 곱해집니다.",
            inputs.num(keys::COEF)
        )
    });
    report.step(t!(
        "A critical hit pays Arcane Power in full, with a chance equal to the coefficient.",
        "극대화 시 비전력은 적중계수만큼의 확률로 전부 회복합니다."
    ));
}
