//! Stages that name a mob which the mob table lacks.

use super::{Checked, titles};
use crate::{
    error::Result,
    number::{self, Comma},
    sheet::{self, AMBIGUOUS, WITHHELD},
    t,
    text::Text,
    work,
};
use std::sync::Arc;

/// The titles of the columns that name mobs, between commas.
pub const COLUMNS_KEY: &str = "stage_columns";

/// The titles that are `picked`. With none picked, those like `Mob1`, `MobIdx` or `monster_id`.
pub fn mob_columns<'a>(picked: &'a str, titles: &[&'a str]) -> Vec<&'a str> {
    if !picked.trim().is_empty() {
        return picked.split(',').map(str::trim).filter(|title| !title.is_empty()).collect();
    }
    let names_mobs = |title: &&str| {
        let word = title.to_ascii_lowercase().replace(|c: char| c.is_ascii_digit() || " _".contains(c), "");
        let word = ["idx", "id", "s"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(&word);
        matches!(word, "mob" | "monster" | "enemy" | "몹" | "몬스터")
    };
    titles.iter().copied().filter(names_mobs).collect()
}

pub fn check(text: &Arc<str>, picked: &str, mobs: Option<&mut Checked>) -> Result<Checked> {
    let sheet = sheet::open(text, &mob_columns(picked, &[]))?;
    let mut stages = Checked::new("stages", sheet.clone());
    titles::check_repeats(&mut stages)?;
    let all: Vec<&str> = (0..sheet.columns()).map(|column| sheet.title(column)).collect();
    let mut columns = Vec::new();
    for title in mob_columns(picked, &all) {
        sheet.find(title).ok_or_else(|| sheet.missing(title).blame(COLUMNS_KEY))?;
        columns.extend(
            sheet.find_all(title).into_iter().filter(|found| !columns.contains(found)).collect::<Vec<_>>(),
        );
    }
    stages.evidence.extend(columns.iter().map(|&column| (None, column)));
    if columns.is_empty() {
        stages.unchecked = Some(t!(
            "The stages were not checked. Pick the columns that name mobs.",
            "스테이지는 검사하지 못했습니다. 몹을 가리키는 열을 골라 주세요."
        ));
        return Ok(stages);
    }
    let Some(known) = mobs.map(mob_ids).transpose()?.flatten() else {
        stages.unchecked = Some(t!(
            "The stages were not checked. That needs a mob table with its whole Idx column.",
            "스테이지는 검사하지 못했습니다. Idx 열이 온전한 몹 표가 있어야 합니다."
        ));
        return Ok(stages);
    };
    let is_sound = |cell: &str| {
        let id = titles::id(cell);
        // A blank or a 0 is an empty slot.
        ["", "0", "-", WITHHELD].contains(&&*id) || known.binary_search_by(|mob| mob.0.cmp(&id)).is_ok()
    };
    for row in 0..sheet.rows() {
        work::spend(700 * columns.len() as u64)?;
        for &column in &columns {
            if sheet.is_split(row)
                && let Err(fault) = sheet.value_or_fault(row, column, false)
            {
                stages.find("not_a_number", (Some(row), column), &[], fault);
                break;
            }
            let cell = sheet.cell(row, column).trim_end_matches(AMBIGUOUS);
            if is_sound(cell) {
                continue;
            }
            let listed = cell.split([',', ';', '|', '\n']).map(str::trim);
            let unknown: Vec<&str> = listed.filter(|id| !is_sound(id)).collect();
            if unknown.is_empty() && is_grouped_number(cell) {
                let text = t!(
                    "{0} could be one mob or several. Put a space after each comma of a list",
                    "{0:이} 몹 하나인지 여럿인지 알 수 없습니다. 목록이라면 쉼표 뒤를 띄어 주세요",
                    Text::quote(cell)
                );
                stages.find("ambiguous", (Some(row), column), &[], text);
            }
            for id in unknown {
                let text = t!("no mob has the Idx {0}", "Idx가 {0}인 몹이 없습니다", Text::quote(id));
                stages.find("dangling", (Some(row), column), &[], text);
            }
        }
    }
    Ok(stages)
}

/// Whether a cell reads as one number with thousands marks, such as `1,200`.
fn is_grouped_number(cell: &str) -> bool {
    number::read(cell).is_ok_and(|reading| matches!(reading.comma, Comma::Ambiguous | Comma::Groups))
}

fn mob_ids(mobs: &mut Checked) -> Result<Option<Vec<(String, usize)>>> {
    let sheet = &mobs.sheet;
    let is_whole = |&column: &usize| (0..sheet.rows()).all(|row| sheet.cell(row, column) != WITHHELD);
    let Some(column) = sheet.find("Idx").filter(is_whole) else { return Ok(None) };
    mobs.whole.push(column);
    titles::ids(sheet, column).map(Some)
}
