//! Stats and columns that are filled in, but that nothing reads.

use super::{
    character::{Character, parse_key},
    dictionary::{self, Entry, STATS},
    model::Model,
};
use crate::{
    error::Result,
    report::{Cell, Report},
    sheet::Sheet,
    t,
    text::Text,
};

/// These give the figures `health`, `healing` and `cooldown`.
const ALWAYS_READ: [&str; 6] =
    ["Hp", "HpRate", "HpRecovery", "HpRecoveryRate", "CoolTime", "CoolTimeByLevel"];

/// Warns of them, and lists them in the table `no_effect`. A row's `pick` is the stat's id, or `target.` and
/// the column's title.
pub fn report(model: &Model, character: &Character, report: &mut Report) -> Result<()> {
    let (stats, columns) = (idle_stats(model, character), idle_columns(model)?);
    if stats.is_empty() && columns.is_empty() {
        return Ok(());
    }
    if !stats.is_empty() {
        let ids = stats.iter().map(|stat| stat.id).collect::<Vec<_>>().join(", ");
        let text = t!(
            "No formula reads these stats, so they change nothing: {0}.",
            "어느 수식에서도 읽지 않아 결과에 영향이 없는 능력치: {0}.",
            ids
        );
        report.warn("no_effect", text);
    }
    if !columns.is_empty() {
        let text = t!(
            "No formula reads these columns of the mobs, so they change nothing: {0}.",
            "어느 수식에서도 읽지 않아 결과에 영향이 없는 몹의 열: {0}.",
            Text::join(columns.iter().map(|(title, _)| Text::plain(title)).collect(), ", ")
        );
        report.warn("no_effect", text);
    }
    let lang = report.lang;
    let table = report.add_table("no_effect", t!("Stats with no effect", "영향이 없는 능력치"));
    table.folded = true;
    table.add_column("stat", t!("Stat", "능력치"));
    table.add_column("name", t!("Name", "이름"));
    let own = stats.into_iter().map(|stat| (stat.id.to_owned(), stat));
    for (id, stat) in own.chain(columns.into_iter().map(|(title, stat)| (format!("target.{title}"), stat))) {
        table.add_row(vec![Cell::Text(id.clone()), Cell::Text(stat.name.get(lang).into())]).pick = id.clone();
    }
    Ok(())
}

fn idle_stats(model: &Model, character: &Character) -> Vec<&'static Entry> {
    let is_read = |id: &str| ALWAYS_READ.contains(&id) || model.attack.names().any(|input| input.name == id);
    let has_effect = |at: usize| match STATS[at].id {
        id if is_read(id) => true,
        // What is over its cap goes to HpRate.
        "LethalRate" => character.wasted[at].is_positive(),
        "AtkMinRaise" => is_read("AtkMin"),
        "AtkMax" => is_read("AtkMin") && character.get("AtkMinRaise").is_positive(),
        _ => false,
    };
    let written =
        model.inputs.all().filter(|(field, given)| given.is_some_and(|it| *it.written() != *field.default));
    let mut idle: Vec<usize> = written.filter_map(|(field, _)| Some(parse_key(&field.key)?.0)).collect();
    idle.dedup();
    idle.into_iter().filter(|&at| !has_effect(at)).map(|at| &STATS[at]).collect()
}

fn idle_columns(model: &Model) -> Result<Vec<(String, &'static Entry)>> {
    let Some(sheet) = model.table.as_ref().map(|table| &table.sheet) else { return Ok(Vec::new()) };
    let read = model.lineup()?.columns();
    let idle = combat_columns(sheet).filter(|(column, _)| !read.contains(column));
    Ok(idle.map(|(column, stat)| (sheet.title(column).into(), stat)).collect())
}

/// The columns whose titles are the dictionary's stats of combat. The hit points are picked, so they
/// aren't among them.
pub fn combat_columns(sheet: &Sheet) -> impl Iterator<Item = (usize, &'static Entry)> {
    let stats = (0..sheet.columns())
        .filter_map(|column| Some((column, dictionary::for_column(sheet.title(column))?)));
    stats.filter(|(_, stat)| stat.is_combat() && stat.id != "Hp")
}
