//! The tables of `#/durability`.

use super::{
    bulk::Bulk,
    gamerules::{GameRules, Scope},
    items::ITEMS,
    life::{Setting, Usage},
    model::Model,
    wear::{self, Division, Wear},
};
use crate::{
    error::Result,
    number::{Num, Style, Value},
    report::{Cell, Mark, Report, Row, Stat},
    t,
    text::Text,
    work,
};

const PERCENTS: [i64; 9] = [25, 50, 75, 100, 150, 200, 300, 500, 1000];

fn percent_cell(percent: impl Into<Value>) -> Cell {
    Cell::Number(percent.into(), Style::Percent)
}

fn mark(row: &mut Row, pick: String, current: bool) {
    row.pick = pick;
    row.mark = if current { Mark::Current } else { Mark::Plain };
}

/// The probability matrix and the heat map, which have the same rows.
pub fn by_percent(model: &Model, report: &mut Report) -> Result<()> {
    let usage = model.life.usage;
    let mut percents = PERCENTS.to_vec();
    if let Some(own) = model.verdict.percent
        && let Err(at) = percents.binary_search(&own)
    {
        percents.insert(at, own);
    }
    let is_own = |percent| usage.setting == Setting::Percent(percent);
    // A click on a row is offered only where it would bring that row about.
    let row_key = if model.rules.is_none() && usage.follows_percent() { "percent" } else { "" };
    let aside = (!percents.iter().copied().any(is_own)).then(|| {
        t!(
            "No row is this build's: the table sets infinity and single use aside.",
            "무한과 일회용을 끈 경우의 값이므로, 현재 설정에 해당하는 행은 없습니다."
        )
    });

    let table = report.add_table(
        "unbreaking",
        t!("Average uses by percent and Unbreaking", "배율·내구성별 평균 사용 횟수"),
    );
    if let Some(aside) = &aside {
        table.explain(aside.clone());
    }
    (table.heat, table.row_key, table.column_key) = (true, row_key.into(), "unbreaking".into());
    table.add_column("percent", t!("Percent", "배율"));
    for (level, numeral) in (0..).zip(["", "I", "II", "III"]) {
        let label = if level == 0 { t!("None", "없음") } else { Text::plain(numeral) };
        let column = table.add_column(&format!("u{level}"), label);
        (column.pick, column.current) = (level.to_string(), aside.is_none() && level == usage.unbreaking);
    }
    for &percent in &percents {
        let mut cells = vec![percent_cell(percent)];
        for unbreaking in 0..4 {
            cells.push(Cell::Number(Usage { unbreaking, ..usage }.at(percent).mean()?, Style::Fixed(0)));
        }
        mark(table.add_row(cells), percent.to_string(), is_own(percent));
    }

    let table = report.add_table("matrix", t!("Probability matrix", "확률 분포 매트릭스"));
    let about = t!(
        "What the mod makes of a use that costs {0:point|points}. Only the last column counts Unbreaking.",
        "내구도를 {0} 쓰는 행동에 배율을 적용한 결과입니다. 내구성은 마지막 열에만 반영됩니다.",
        usage.cost
    );
    table.explain(Text::join(aside.into_iter().chain([about]).collect(), " "));
    (table.row_key, table.folded) = (row_key.into(), !usage.reaches_mod);
    table.add_column("percent", t!("Percent", "배율"));
    table.add_column("base", t!("Base", "기본값"));
    table.add_column("remainder", t!("Remainder", "나머지"));
    table.add_column("chance", t!("Chance of +1", "1 더 닳을 확률"));
    table.add_column("wear", t!("Wear per use", "1회당 기대 소모"));
    table.add_column("life", t!("Life (×)", "상대 내구도(배)"));
    table.add_column("uses", t!("Average uses", "평균 사용 횟수"));
    for percent in percents {
        let Division { base, remainder, chance } =
            Division::new(usage.cost, if usage.reaches_mod { percent } else { 100 });
        let life = usage.at(percent).life();
        let wear = life.wear.as_ref().map(Wear::at_risk).unwrap_or_default();
        let times = if wear.is_zero() { Value::NEVER } else { (Num::from(usage.cost) / &wear).into() };
        let cells = vec![
            percent_cell(percent),
            Cell::number(base),
            Cell::number(remainder),
            Cell::share(chance),
            Cell::number(wear),
            Cell::number(times),
            Cell::number(life.stat(Stat::Mean)?),
        ];
        mark(table.add_row(cells), percent.to_string(), is_own(percent));
    }
    Ok(())
}

pub fn every_item(model: &Model, rules: &GameRules, report: &mut Report) -> Result<()> {
    let lang = report.lang;
    let table = report.add_table("items", t!("Every item under these rules", "이 규칙에서의 아이템별 수명"));
    table.explain(t!(
        "Each is new, does its usual action and has Unbreaking {0}. Armour and shields take hits of 4.",
        "내구성 {0}레벨인 새 아이템으로 기본 행동을 할 때의 값입니다. 방어구와 방패는 피해 4를 받습니다.",
        model.life.usage.unbreaking
    ));
    table.row_key = "item".into();
    table.add_column("item", t!("Item", "아이템"));
    table.add_column("max", t!("Durability", "내구도"));
    table.add_column("percent", t!("Percent", "배율"));
    table.add_column("uses", t!("Average uses", "평균 사용 횟수"));
    table.add_column("rule", t!("Rule that wins", "적용되는 규칙"));
    for item in ITEMS.iter() {
        work::spend(rules.count() as u64 * 40)?;
        let verdict = rules.judge(&Scope { kind: Some(item.kind), ..Scope::default() });
        let (armor, elytra) = (item.kind.is_worn_armor, item.kind.is_elytra());
        let action = item.kind.action(item.kind.usual_action(armor), armor);
        let cost = action.and_then(|action| action.points(&Num::whole(4))).unwrap_or(0);
        let left = item.max.abs_diff(elytra.into());
        let usage = Usage {
            left,
            elytra,
            armor,
            cost,
            setting: verdict.setting,
            reaches_mod: true,
            ..model.life.usage
        };
        let cells = vec![
            Cell::Text(item.name.get(lang).into()),
            Cell::number(item.max),
            if let Setting::Percent(percent) = verdict.setting { percent_cell(percent) } else { Cell::EMPTY },
            Cell::number(usage.mean()?),
            Cell::Text(verdict.rule),
        ];
        mark(table.add_row(cells), item.id.into(), item.id == model.item.id && model.scope.modded.is_empty());
    }
    Ok(())
}

/// Why a few swings prove nothing: streaks with no wear and, with a seed, sample tests.
pub fn short_runs(wear: &Wear, usage: Usage, seed: Option<i64>, report: &mut Report) {
    const SWINGS: usize = 10;
    const TESTS: usize = 8;
    if wear.least() == wear.most() || Bulk::suits(wear) {
        return;
    }
    if wear.least() == 0 {
        let table = report.add_table("short_run", t!("Streaks with no wear", "연속으로 닳지 않을 확률"));
        table.explain(t!(
            "Each use is rolled on its own, so a few swings can't show whether the mod works.",
            "사용할 때마다 따로 판정하므로, 몇 번 써 보는 것으로는 모드가 작동하는지 알 수 없습니다."
        ));
        table.can_roll = true;
        table.add_column("uses", t!("Uses in a row", "연속 사용 횟수"));
        table.add_column("chance", t!("Chance of no wear", "닳지 않을 확률"));
        for uses in [1, 2, 3, 5, 8, 10, 20] {
            table.add_row(vec![Cell::number(uses), Cell::share(wear.chance_of_none(uses))]);
        }
    }
    let Some(seed) = seed else { return };
    let table =
        report.add_table("swings", t!("Eight players each test ten uses", "여덟 명이 열 번씩 써 본 결과"));
    table.explain(t!(
        "All have the same setting, and ten uses cost {0} on average. Each would guess it differently.",
        "설정은 모두 같고 열 번에 평균 {0} 닳지만, 체감하는 배율은 저마다 다릅니다.",
        wear.mean() * Num::from(SWINGS)
    ));
    table.add_column("swings", t!("Wear, use by use", "사용할 때마다 닳은 양"));
    table.add_column("lost", t!("Points lost", "합계"));
    table.add_column("seems", t!("Feels like", "체감 배율"));
    let vanilla = wear::scaled(usage.cost, 1) * &wear.loss * Num::from(SWINGS);
    for test in wear.draw().sample(SWINGS * TESTS, seed.unsigned_abs()).chunks(SWINGS) {
        let lost = Num::from(test.iter().sum::<u64>());
        let seems = if lost.is_zero() { Value::NEVER } else { (&vanilla / &lost).floor().into() };
        let swings = Text::join(test.iter().map(crate::text::Say::say).collect(), " ").get(table.lang);
        table.add_row(vec![Cell::Text(swings), Cell::number(lost), percent_cell(seems)]);
    }
}
