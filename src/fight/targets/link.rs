//! A table in a link. A build and the variants that share it carry one copy, cut to its header.

use super::{Table, Vocabulary, titles};
use crate::{
    build::{Build, Inputs},
    error::{Error, Result},
    fight::{FormulaKey, keys},
    sheet::WITHHELD,
    t,
};

/// What a link carries of the table that these builds share.
pub fn narrow(formulas: &[&FormulaKey], builds: &[&Build]) -> String {
    let (mut sheet, mut used) = (None, Vec::new());
    for &build in builds {
        let titles = titles(build, formulas);
        let titles: Vec<&str> = titles.iter().map(String::as_str).collect();
        let Ok(Some(table)) = Table::open(build, &titles, Vocabulary::PLAIN) else { continue };
        if sheet.get_or_insert(table.sheet.clone()).header_line() == table.sheet.header_line() {
            used.extend(table.used_columns(&titles));
        }
    }
    sheet.map_or(WITHHELD.into(), |sheet| sheet.narrow(&used, &[], true))
}

/// Refuses a variant that reads the base's table under another header, which the link would lose.
pub fn check_shared(base: &Inputs, variant: &Inputs) -> Result<()> {
    let is_shared = base.shared(keys::TARGETS).is_some_and(|own| Some(own) == variant.shared(keys::TARGETS));
    if is_shared && base.whole(keys::HEADER) != variant.whole(keys::HEADER) {
        let message = t!(
            "A table has one header. To compare another reading of it, give the variant its own table.",
            "표 하나에는 머리글이 하나뿐입니다. 다르게 읽은 표와 비교하려면 비교안에 표를 따로 넣어 주세요."
        );
        return Err(Error::bad_value(&keys::HEADER, message));
    }
    Ok(())
}
