//! The build that the page opens on. Its formulas read every stat of the dictionary that a fight can turn on.
//!
//! It is a link like any other, so these files may change without changing what an older link gives.

use crate::{
    build::{Inputs, link},
    error::Result,
    fight::keys::{APS, F, MOB_AFTER, MOB_APS, MOB_F, TARGETS},
    phrase,
    report::Report,
    text::{Phrase, Say},
    work,
};
use std::sync::LazyLock;

const HIT: &str = include_str!("hit.txt").trim_ascii_end();
const MOB_HIT: &str = include_str!("mob_hit.txt").trim_ascii_end();
const AFTER_MOB_HIT: &str = include_str!("mob_after.txt").trim_ascii_end();
const RATE: &str = "1000 * (1 + AtkSpeedRate%) / max(100, AtkSpeed + DelayBeforeAtk * DelayBeforeAtkRate% \
                    + DelayAfterAtk * DelayAfterAtkRate%)";
const MOB_RATE: &str = "target.AtkSpeed * 10 / (target.DelayBeforeAtk + target.DelayAfterAtk)";

/// A made-up troll, and the values of the columns that a table of mobs may lack.
const VALUES: &str = "x.SkillAtk=150 x.Condition=0 x.target.AtkAdd=0 x.target.Pen=0 x.target.DmgReductionFree=0 \
    x.target.PowerAgility=0 x.target.PowerLight=0 x.target.PowerDark=0 x.target.PowerFire=0 x.target.PowerSea=0 \
    x.target.PowerLightDef=0 x.target.PowerDarkDef=0 x.target.PowerFireDef=0 x.target.PowerSeaDef=0 \
    x.target.AtkSpeed=100 x.target.DelayBeforeAtk=500 x.target.DelayAfterAtk=500 \
    s.Hp.a_pc=1200 s.HpRecovery.a_pc=8 s.HpAbsorbRate.charm=50 s.Atk.a_pc=90 lv.Atk=25 s.AtkMin.item=30 \
    s.AtkMax.item=70 s.CriRate.a_pc=5 s.CriRate.charm=20 s.CriAtkRate.a_pc=50 s.Def.a_pc=30 s.StunRate.charm=10 \
    s.StunTime.skill=1 s.AtkSpeed.item=1250 s.DelayBeforeAtk.item=500 s.DelayAfterAtk.item=750 row=9";

/// The inputs that it adds to the dictionary's. A label in the link could have only one language.
const LABELS: [(&str, Phrase); 2] = [
    ("SkillAtk", phrase!("Your skill's damage", "스킬 피해량")),
    ("Condition", phrase!("Conditional bonuses apply (1 or 0)", "조건부 피해 증가 적용(1 또는 0)")),
];

pub fn label(input: &str) -> Option<Phrase> {
    LABELS.into_iter().find(|(name, _)| *name == input).map(|(_, label)| label)
}

pub static LINK: LazyLock<String> = LazyLock::new(|| {
    let texts = [
        (F.name(), HIT),
        (MOB_F.name(), MOB_HIT),
        (MOB_AFTER.name(), AFTER_MOB_HIT),
        (APS.name(), RATE),
        (MOB_APS.name(), MOB_RATE),
        (TARGETS.name(), include_str!("mobs.csv").trim_ascii_end()),
    ];
    let values = VALUES.split(' ').filter_map(|pair| pair.split_once('='));
    let pairs: Vec<_> =
        texts.into_iter().chain(values).map(|(key, text)| (key.into(), text.into())).collect();
    link::write("stats", &pairs).expect("it is far below the limit on a link's length")
});

/// Lists the guesses in those of the preset's texts that the build still has as they were.
pub fn assume(inputs: &Inputs, report: &mut Report) -> Result<()> {
    let has = |key: &str, text: &str| inputs.get(key).is_some_and(|given| *given.written() == *text);
    let used = [
        has(&F, HIT),
        has(&MOB_F, MOB_HIT),
        has(&MOB_AFTER, AFTER_MOB_HIT),
        has(&APS, RATE),
        has(&MOB_APS, MOB_RATE),
    ];
    if used.contains(&true) {
        work::engine_only()?;
        GUESSES
            .iter()
            .zip(used)
            .filter(|(_, used)| *used)
            .flat_map(|(guesses, _)| *guesses)
            .for_each(|guess| report.assume(guess.say()));
    }
    Ok(())
}

/// For your hit, the mob's, what follows that, and each side's speed.
const GUESSES: [&[Phrase]; 5] = [
    &[
        phrase!(
            "Defence, less Pen, cuts a physical hit to AtkAb / (AtkAb + defence), and agility takes its percent off that.",
            "방어력(Pen을 뺀 값)은 물리 피해를 AtkAb / (AtkAb + 방어력)배로 줄이고, 민첩은 거기서 그 비율만큼 더 줄인다고 봅니다."
        ),
        phrase!(
            "Each hit goes berserk with the chance LethalRate, for LethalAtkRate more. ForceRate raises every physical hit.",
            "타격마다 LethalRate의 확률로 광폭화해 LethalAtkRate만큼 강해지고, ForceRate는 모든 물리 피해를 올린다고 봅니다."
        ),
        phrase!(
            "Your skill comes with one hit in each CoolTime, at skill level 1. It deals SkillAtk, and for each element that times its rate, less the mob's defence.",
            "스킬은 CoolTime마다 한 타에 실리며(스킬 1레벨 기준), SkillAtk에 속성별로 SkillAtk × 공격률에서 속성 방어를 뺀 값을 더해 준다고 봅니다."
        ),
        phrase!(
            "5DmgRate, 6DmgRate and 7DmgRate count while Condition is 1, and add to BossDmgRate.",
            "5DmgRate, 6DmgRate, 7DmgRate는 Condition이 1일 때 BossDmgRate에 더해진다고 봅니다."
        ),
        phrase!(
            "Flat reductions come last, and a hit that lands deals at least 1.",
            "고정 피해 감소는 맨 마지막에 적용하며, 맞은 공격은 최소 1의 피해를 준다고 봅니다."
        ),
        phrase!(
            "Both sides start within reach, so range and movement speed change nothing.",
            "양쪽 모두 사거리 안에서 시작한다고 보아, 사거리와 이동 속도는 결과에 영향이 없습니다."
        ),
    ],
    &[
        phrase!(
            "A mob's crit takes the place of its roll. Its elements come with every hit, less your defence against each, and authority takes its percent off them.",
            "몹의 치명타는 일반 피해를 대신합니다. 속성 피해는 매 타에 실리며, 내 속성 방어를 뺀 뒤 권능의 비율만큼 줄어든다고 봅니다."
        ),
        phrase!(
            "A stunned mob loses its hit. The chance of that is the share of the time that your hits keep it stunned.",
            "스턴 중인 몹은 공격을 놓칩니다. 그 확률은 내 공격으로 몹이 스턴에 걸려 있는 시간의 비율로 봅니다."
        ),
        phrase!(
            "A block or a dodge stops the whole hit. A BlockTime longer than the mob's swing raises the chance of a block in proportion.",
            "막기와 회피는 피해를 전부 없앱니다. BlockTime이 몹의 공격 주기보다 길면 막을 확률이 그만큼 오른다고 봅니다."
        ),
    ],
    &[phrase!(
        "You absorb once in each CoolTime, just after one of the mob's hits.",
        "흡수는 CoolTime마다 한 번, 몹의 공격 직후에 일어난다고 봅니다."
    )],
    &[phrase!(
        "You hit every AtkSpeed milliseconds. The delay rates change their parts of that, and AtkSpeedRate speeds up the whole.",
        "내 공격 주기는 AtkSpeed(ms)입니다. 딜레이 변화율은 해당 딜레이만큼 주기를 바꾸고, AtkSpeedRate는 전체를 빠르게 한다고 봅니다."
    )],
    &[phrase!(
        "At an AtkSpeed of 100, a mob hits once in the sum of its two delays.",
        "몹은 AtkSpeed가 100일 때 두 딜레이를 더한 시간마다 한 번 공격한다고 봅니다."
    )],
];
