//! Tables of targets: one attack against every row of a sheet.

mod chart;
mod chosen;
pub mod example;
mod fields;
mod lineup;
mod link;
mod listing;
mod outcomes;
mod table;
mod warnings;

pub use chosen::Chosen;
pub use fields::{add_fields, table_field};
pub use lineup::Lineup;
pub use link::{check_shared, narrow};
pub use table::{
    KeyTexts, NO_COLUMN, PICK_PREFIX, Supply, Table, Vocabulary, adopt, columns_in, drop_stale_picks,
    is_pick, pick_key,
};

use super::{Attack, Form, FormulaKey, keys, names_read};
use crate::{build::Build, error::Result};

pub const KEY: &str = keys::TARGETS.name();

/// The title of the column that a formula's name reads, if it reads one.
pub fn column_of(name: &str) -> Option<&str> {
    name.strip_prefix("target.")
}

pub fn is_given(build: &Build) -> bool {
    build.key_text(KEY).is_some()
}

/// The titles of the columns that a build reads, even one that is half typed.
pub fn titles(build: &Build, formulas: &[&FormulaKey]) -> Vec<String> {
    names_read(build, formulas).iter().filter_map(|input| column_of(&input.name)).map(String::from).collect()
}

/// The table that an attack's build has, if it has one.
pub fn open<'a>(attack: &Attack<'a>, vocabulary: Vocabulary) -> Result<Option<Table<'a>>> {
    let titles: Vec<&str> = attack.names().filter_map(|input| column_of(&input.name)).collect();
    Table::open(attack.inputs, &titles, vocabulary)
}

/// The attack on the build's table, if it has one.
pub fn lineup<'a>(attack: &'a Attack<'a>) -> Result<Lineup<'a>> {
    Lineup::new(attack, &Form, open(attack, Vocabulary::PLAIN)?)?.require_hp()
}
