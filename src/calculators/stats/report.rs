//! The stat sheet's report: both sides of the fight, the character, and the data checks.

use super::{
    character::Character,
    checks,
    dictionary::{self, STATS},
    fields::{HIT, MOB_HIT},
    idle, keys,
    model::Model,
    preset,
};
use crate::{
    build::Build,
    calculators::listing::{Listed, add_figures},
    error::Result,
    fight,
    fight::{
        FormulaKey,
        targets::{self, Lineup},
    },
    number::Style,
    phrase,
    report::{Cell, Mark, Rank, Report},
    t,
    text::Text,
};

const CHARACTER: &[Listed] = &[
    ("health", phrase!("Maximum health", "최대 체력"), Style::Number, Rank::Detail),
    ("healing", phrase!("Healing per second", "초당 회복량"), Style::Number, Rank::Detail),
    ("cooldown", phrase!("Skill cooldown (ms)", "스킬 쿨타임(ms)"), Style::Number, Rank::Detail),
];

pub fn report(model: &Model, report: &mut Report) -> Result<()> {
    let lineup = model.lineup()?;
    let mobs = model.table.as_ref().map(|table| checks::Mobs::new(table, &lineup.titles()));
    let (checked, outcome) = checks::run(mobs, model.inputs);
    outcome?;
    let chosen = lineup.choose()?;
    lineup.report(chosen.as_ref(), report)?;
    add_figures(report, phrase!("Character", "캐릭터"), CHARACTER, &|id| model.figure(id))?;
    checks::report(&checked, report);
    let character = model.character()?;
    add_stats(&character, report);
    warn(model, &character, report);
    idle::report(model, &character, report)?;
    preset::assume(model.inputs, report)?;
    assume(model, &lineup, &character, report);
    Ok(())
}

/// Every stat's figures, and a table of those that aren't 0, to export.
fn add_stats(character: &Character, report: &mut Report) {
    let lang = report.lang;
    let stats = || {
        STATS
            .iter()
            .zip(character.stats.iter().zip(&character.wasted))
            .filter(|(stat, _)| !stat.sources.is_empty())
    };
    report.group(t!("Stats", "능력치"));
    for (stat, (value, wasted)) in stats() {
        let label = t!("{0} ({1})", "{0}({1})", stat.name, stat.id);
        let waste = t!("{0}, over its cap", "{0} 상한 초과분", stat.id);
        for (kind, label, value) in [("stat.", label, value), ("wasted.", waste, wasted)] {
            report.add_figure(&format!("{kind}{}", stat.id), label, value.into(), stat.style()).rank =
                Rank::Own;
        }
    }
    let table = report.add_table("stats", t!("Final stats", "최종 능력치"));
    table.folded = true;
    for (id, label) in [
        ("stat", t!("Stat", "능력치")),
        ("name", t!("Name", "이름")),
        ("value", t!("Value", "값")),
        ("wasted", t!("Over the cap", "상한 초과")),
    ] {
        table.add_column(id, label);
    }
    for (stat, (value, wasted)) in
        stats().filter(|(_, (value, wasted))| !value.is_zero() || !wasted.is_zero())
    {
        let [value_cell, wasted_cell] =
            [value, wasted].map(|number| Cell::Number(number.into(), stat.style()));
        let row = table.add_row(vec![
            Cell::Text(stat.id.into()),
            Cell::Text(stat.name.get(lang).into()),
            value_cell,
            wasted_cell,
        ]);
        row.mark = if wasted.is_zero() { Mark::Plain } else { Mark::Alert };
    }
}

fn warn(model: &Model, character: &Character, report: &mut Report) {
    for (at, stat) in STATS.iter().enumerate().filter(|(at, _)| character.wasted[*at].is_positive()) {
        let [cap, over] =
            [&character.stats[at], &character.wasted[at]].map(|number| number.styled(stat.style()));
        let text = if stat.id == "LethalRate" {
            t!(
                "{0} stops at {1}. The other {2} goes to HpRate.",
                "{0}의 상한은 {1}입니다. 초과분 {2:은} HpRate로 바뀝니다.",
                stat.id,
                cap,
                over
            )
        } else {
            t!(
                "{0} stops at {1}, so {2} is wasted.",
                "{0}의 상한은 {1}입니다. {2:이} 낭비됩니다.",
                stat.id,
                cap,
                over
            )
        };
        report.warn("capped", text);
    }
    for (field, _) in model.inputs.all().filter(|(_, given)| given.is_some()) {
        if let Some(at) = field.key.strip_prefix("x.").and_then(dictionary::for_player) {
            let text = t!(
                "{0} is not used, as {1} comes from the stat sheet. Set one of: {2}.",
                "{1:은} 능력치에서 가져오므로 {0} 값은 쓰이지 않습니다. 대신 쓸 키: {2}.",
                field.key,
                STATS[at].id,
                STATS[at].keys().join(", ")
            );
            report.warn("shadowed", text);
        }
    }
    let lacks_hp = model.table.as_ref().is_some_and(|table| table.hp_columns().is_none())
        && model.inputs.get(&fight::keys::HP).is_none();
    if lacks_hp {
        report.warn(
            "no_column",
            t!(
                "The table has no Hp column, so there are no hits to kill. Pick the column that has the hit points.",
                "표에 Hp 열이 없어 처치 타수를 계산하지 못했습니다. 체력이 적힌 열을 골라 주세요."
            ),
        );
    }
    if model.lacks_defence() {
        report.warn(
            "no_column",
            t!(
                "The table has no Def column, so defence counts as 0. If it has another title, pick that column.",
                "표에 Def 열이 없어 방어력을 0으로 계산했습니다. 다른 이름의 열이라면 그 열을 골라 주세요."
            ),
        );
    }
}

fn assume(model: &Model, lineup: &Lineup, character: &Character, report: &mut Report) {
    let hits_back = report.figure("survive.mean").is_some();
    let is_default = |formula: &FormulaKey| model.inputs.text(formula.key()) == formula.default;
    let has = |id| !character.get(id).is_zero();
    let needed = targets::titles(&Build::default(), &[&MOB_HIT]).join(", ");
    let assumptions = [
        (
            is_default(&HIT),
            t!(
                "The formula for your hit is a plain stand-in for the game's own. Edit it under Formulas.",
                "내 공격 수식은 게임의 실제 공식이 아닌 단순한 가정입니다. ‘수식’에서 고칠 수 있습니다."
            ),
        ),
        (
            is_default(&MOB_HIT) && hits_back,
            t!(
                "The formula for the mob's hit is a stand-in: a crit deals CriAtk percent of AtkMax in place of the roll.",
                "몹의 공격 수식은 가정입니다. 치명타는 일반 피해 대신 AtkMax의 CriAtk%를 줍니다."
            ),
        ),
        (
            is_default(&MOB_HIT) && model.attack.reply.is_none(),
            t!(
                "The mob doesn't hit back. That needs these values of the mob: {0}.",
                "몹의 반격은 계산하지 않았습니다. 몹의 {0} 값이 필요합니다.",
                needed
            ),
        ),
        (
            !hits_back
                && !character.health().is_positive()
                && model.inputs.get(&fight::keys::HEALTH).is_none(),
            t!(
                "You have no Hp yet, so the mob doesn't hit back.",
                "내 Hp가 없어 몹의 반격은 계산하지 않았습니다."
            ),
        ),
        (
            is_default(&HIT) && !["Atk", "AtkAdd", "AtkMin", "AtkMax"].into_iter().any(has),
            t!(
                "You have no Atk and no weapon yet, so your hits deal nothing. Give Atk an amount.",
                "공격력과 무기가 없어 피해를 주지 못합니다. Atk에 값을 입력해 주세요."
            ),
        ),
        (
            has("AtkMinRaise"),
            t!(
                "AtkMinRaise stops at 80% of AtkMax, floored and before AtkMaxRate.",
                "AtkMinRaise의 한도는 AtkMaxRate 적용 전 AtkMax의 80%(내림)로 봅니다."
            ),
        ),
        (
            has("HpRecoveryRate"),
            t!(
                "HpRecoveryRate raises HpRecovery by its percent.",
                "HpRecoveryRate는 HpRecovery를 그 비율만큼 올린다고 봅니다."
            ),
        ),
        (
            has("BossDmgRate") && model.inputs.flag(keys::BOSS) != Some(true),
            t!(
                "A formula reads BossDmgRate as 0, as the mobs aren't bosses.",
                "보스전이 아니므로 수식에서 BossDmgRate는 0입니다."
            ),
        ),
        (
            true,
            t!(
                "Skill level 1 has the full cooldown, which is given before CoolTimeRate.",
                "스킬 1레벨은 쿨타임이 줄지 않으며, 표시한 쿨타임은 CoolTimeRate 적용 전입니다."
            ),
        ),
    ];
    let stand_ins: Vec<_> =
        lineup.stand_ins().map(|(name, value)| t!("{0} = {1}", "{0} = {1}", name, value)).collect();
    if !stand_ins.is_empty() {
        report.assume(t!(
            "The table lacks these columns, so every mob has the values typed for them: {0}.",
            "표에 없는 열이라 모든 몹에 입력한 값을 씁니다: {0}.",
            Text::join(stand_ins, ", ")
        ));
    }
    for (_, text) in assumptions.into_iter().filter(|(applies, _)| *applies) {
        report.assume(text);
    }
}
