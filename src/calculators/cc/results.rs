//! The table and the curves of `#/cc`.

use super::{
    SECONDS,
    encounter::{Encounter, Playthrough},
    rules::Family,
    skills::{KINDS, SLOW},
    ticks::Ticks,
};
use crate::{
    error::Result,
    number::Style,
    phrase,
    report::{Cell, Fate, Mark, Report, Shape},
    t,
};
use num_bigint::BigInt;

pub fn add_table(encounter: &Encounter, played: &Playthrough, report: &mut Report) -> Result<()> {
    let lang = report.lang;
    let table = report.add_table("casts", t!("Every cast", "시전별 결과"));
    table.add_column("time", t!("Time (s)", "시각(초)"));
    table.add_column("kind", t!("Kind", "종류"));
    table.add_column("base", t!("Base (s)", "기본(초)"));
    table.add_column("resistance", t!("Resistance", "저항"));
    table.add_column("duration", t!("Lasts (s)", "지속(초)"));
    table.add_column("added", t!("Adds (s)", "실제 기여(초)"));
    table.add_column("skill", t!("Skill", "기술 번호"));
    let seconds = |steps: &BigInt| Cell::Number(steps.over(&encounter.second).into(), SECONDS);
    for cast in &played.casts {
        encounter.spend_on_a_cast()?;
        let (skill, duration) = (&encounter.skills[cast.skill], seconds(&cast.duration));
        let added = match cast.fate {
            Fate::TooShort => Cell::Text(phrase!("too short", "너무 짧음").get(lang).into()),
            Fate::Immune => Cell::Text(phrase!("immune", "면역").get(lang).into()),
            Fate::Landed if cast.added == cast.duration => duration.clone(),
            Fate::Landed => seconds(&cast.added),
        };
        let cells = vec![
            seconds(&cast.time),
            Cell::Text(KINDS[skill.kind].label.get(lang).into()),
            Cell::Number((&skill.seconds).into(), SECONDS),
            Cell::share(cast.resistance.over(&encounter.whole)),
            duration,
            added,
            Cell::Number((cast.skill + 1).into(), Style::Bare),
        ];
        table.add_row(cells).mark = if cast.fate == Fate::Landed { Mark::Plain } else { Mark::Alert };
    }
    Ok(())
}

/// The series `resistance`. Under a ladder it is the first kind's, with the others' drawn over it.
pub fn add_curves(encounter: &Encounter, played: Playthrough, report: &mut Report) {
    let is_used = |kind: usize| kind != SLOW && encounter.skills.iter().any(|skill| skill.kind == kind);
    let by_kind = encounter.rules.set.family == Family::Ladder && (0..SLOW).any(is_used);
    let mut over = "";
    for (kind, (seconds, shares)) in played.curves.into_iter().enumerate() {
        let title = match by_kind {
            true if is_used(kind) => t!("Resistance: {0}", "{0} 저항", KINDS[kind].label),
            false if kind == 0 => t!("Resistance", "저항"),
            _ => continue,
        };
        let id = if over.is_empty() { "resistance".into() } else { format!("{over}.{}", KINDS[kind].id) };
        let series = report.add_series(&id, title, Shape::Line);
        series.x(t!("Time (s)", "시각(초)"), Style::Number, seconds);
        series.y(t!("Resistance", "저항"), Style::Share, shares).over = over.into();
        over = "resistance";
    }
}
