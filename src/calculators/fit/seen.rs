//! The table of hits that were seen in a game.

use super::keys::SEEN;
use crate::{
    error::{Error, Result},
    fight::targets,
    formula::Input,
    sheet::{self, Sheet},
};
use std::{rc::Rc, sync::Arc};

/// The titles of the column of hits, in order of preference.
const DAMAGE_TITLES: [&str; 7] = ["Damage", "Seen", "피해", "대미지", "Dmg", "피해량", "데미지"];

pub struct Seen {
    pub sheet: Rc<Sheet>,
    pub damage: usize,
    /// The column that serves each of the formula's inputs, if one does.
    pub columns: Vec<Option<usize>>,
}

impl Seen {
    pub fn open(text: &Arc<str>, inputs: &[Input]) -> Result<Self> {
        let titles: Vec<_> =
            inputs.iter().map(|input| targets::column_of(&input.name).unwrap_or(&input.name)).collect();
        let open = || {
            let sheet = sheet::open(text, &[&DAMAGE_TITLES, &titles[..]].concat())?;
            let damage = DAMAGE_TITLES.iter().find_map(|title| sheet.find(title));
            let damage = damage.ok_or_else(|| sheet.missing(DAMAGE_TITLES[0]))?;
            let columns =
                titles.iter().map(|title| sheet.find(title).filter(|&column| column != damage)).collect();
            Ok(Self { sheet, damage, columns })
        };
        open().map_err(|error: Error| error.blame(&SEEN))
    }

    /// The columns that the results use.
    pub fn used_columns(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().flatten().copied().chain([self.damage])
    }
}
