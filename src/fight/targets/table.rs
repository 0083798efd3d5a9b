//! A sheet as one build reads it: where its header is, and which column serves what.

use super::{KEY, column_of};
use crate::{
    build::{Build, Given, Inputs},
    error::Result,
    fight::keys,
    formula::inputs_of,
    sheet::{self, HeaderRow, HpColumns, Sheet},
    text::Phrase,
};
use std::{rc::Rc, sync::Arc};

/// Picks no column. The rows then go by their numbers, or a formula's name reads as 0.
pub const NO_COLUMN: &str = "-";
/// `column.Def=Armour` has the column Armour serve `target.Def`.
pub const PICK_PREFIX: &str = "column.";

/// A build's keys, read or not: a link is written for a half-typed build too.
pub trait KeyTexts {
    /// `None` for a key that is absent or blank.
    fn key_text(&self, key: &str) -> Option<Arc<str>>;
}

impl KeyTexts for Build {
    fn key_text(&self, key: &str) -> Option<Arc<str>> {
        self.shared(key).filter(|text| !text.trim_start().is_empty()).cloned()
    }
}

impl KeyTexts for Inputs {
    fn key_text(&self, key: &str) -> Option<Arc<str>> {
        self.get(key).map(Given::written)
    }
}

/// What a calculator knows of titles, beyond those that its formulas read.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    /// These help to find the header.
    pub titles: fn() -> Vec<&'static str>,
    pub find: fn(&Sheet, &str) -> Option<usize>,
    /// What players call the column with this title.
    pub name: fn(&str) -> Option<Phrase>,
}

impl Vocabulary {
    pub const PLAIN: Self = Self { titles: Vec::new, find: Sheet::find, name: |_| None };
}

/// Where a formula's `target.` name gets its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    Column(usize),
    /// The table lacks this column of the vocabulary, and the name's `x.` key serves every row.
    StandIn,
    /// The build picks no column for it. It reads as its `x.` key, or else as 0.
    Declined,
    Missing,
}

#[derive(Clone)]
pub struct Table<'a> {
    pub sheet: Rc<Sheet>,
    keys: &'a dyn KeyTexts,
    pub vocabulary: Vocabulary,
}

type Opener = fn(&Arc<str>, &[&str], HeaderRow) -> Result<Rc<Sheet>>;

impl<'a> Table<'a> {
    /// `None` if the build has no table. `titles` are those that its formulas read.
    pub fn open(keys: &'a dyn KeyTexts, titles: &[&str], vocabulary: Vocabulary) -> Result<Option<Self>> {
        Self::open_with(sheet::open_at, keys, titles, vocabulary)
    }

    /// Like [`Self::open`], with only the first rows, and `None` for a table that can't be read too.
    pub fn preview(keys: &'a dyn KeyTexts, titles: &[&str], vocabulary: Vocabulary) -> Option<Self> {
        let preview: Opener = |text, wanted, header| Sheet::preview(text, wanted, header).map(Rc::new);
        Self::open_with(preview, keys, titles, vocabulary).ok()?
    }

    fn open_with(
        open: Opener,
        keys: &'a dyn KeyTexts,
        titles: &[&str],
        vocabulary: Vocabulary,
    ) -> Result<Option<Self>> {
        let Some(text) = keys.key_text(KEY) else { return Ok(None) };
        let picking_keys = titles.iter().map(|title| pick_key(title)).chain([keys::NAME_COLUMN.to_string()]);
        let picked: Vec<_> = picking_keys.filter_map(|key| keys.key_text(&key)).collect();
        let mut wanted: Vec<&str> = (vocabulary.titles)();
        wanted.extend(titles.iter().copied().chain(picked.iter().map(|title| &**title)));
        let header = HeaderRow::from_text(keys.key_text(&keys::HEADER).as_deref());
        let sheet = open(&text, &wanted, header).map_err(|error| error.blame(KEY))?;
        Ok(Some(Self { sheet, keys, vocabulary }))
    }

    /// The column that a key names or, if the key isn't set, the guess.
    fn picked_or(&self, key: &str, guess: impl FnOnce() -> Option<usize>) -> Result<Option<usize>> {
        match self.keys.key_text(key).as_deref().map(str::trim) {
            None => Ok(guess()),
            Some(NO_COLUMN) => Ok(None),
            Some(title) => {
                self.sheet.find(title).map(Some).ok_or_else(|| self.sheet.missing(title).blame(key))
            }
        }
    }

    /// The column that `target.TITLE` reads, if there is one.
    pub fn column(&self, title: &str) -> Result<Option<usize>> {
        self.picked_or(&pick_key(title), || (self.vocabulary.find)(&self.sheet, title))
    }

    /// Where `target.TITLE` gets its values. It fails if the build picks a column that isn't there.
    pub fn supply(&self, title: &str) -> Result<Supply> {
        let is_declined = || self.keys.key_text(&pick_key(title)).is_some();
        let has_stand_in = || (self.vocabulary.name)(title).is_some() && self.has_typed_value(title);
        Ok(match self.column(title)? {
            Some(column) => Supply::Column(column),
            None if has_stand_in() => Supply::StandIn,
            None if is_declined() => Supply::Declined,
            None => Supply::Missing,
        })
    }

    /// Whether nothing gives `target.TITLE` its values, so that the user has to pick a column.
    pub fn lacks(&self, title: &str) -> bool {
        self.supply(title).unwrap_or(Supply::Missing) == Supply::Missing
    }

    fn has_typed_value(&self, title: &str) -> bool {
        self.keys.key_text(&format!("x.target.{title}")).is_some()
    }

    pub fn name_column(&self) -> Result<Option<usize>> {
        self.picked_or(&keys::NAME_COLUMN, || self.sheet.name_column())
    }

    /// The column that the chart of targets has along its foot.
    pub fn against_column(&self) -> Result<Option<usize>> {
        self.picked_or(&keys::AGAINST, || None)
    }

    /// The columns that give the hit points in place of the key `hp`.
    pub fn hp_columns(&self) -> Option<HpColumns> {
        match self.keys.key_text(&keys::HP) {
            None => self.sheet.hp_columns(),
            Some(hp) if columns_in(&hp).is_empty() => self.sheet.usual_hp_columns(),
            Some(_) => None,
        }
    }

    /// The columns of `titles`, and those of the hit points.
    pub fn number_columns(&self, titles: &[&str]) -> Vec<usize> {
        let read = titles.iter().filter_map(|title| self.column(title).ok()?);
        read.chain(self.hp_columns().into_iter().flat_map(HpColumns::columns)).collect()
    }

    /// The columns of `titles` whose blank cells the build gives a value.
    pub fn defaulted_columns(&self, titles: &[&str]) -> Vec<usize> {
        let defaulted = titles.iter().filter(|title| self.has_typed_value(title));
        defaulted.filter_map(|title| self.column(title).ok()?).collect()
    }

    /// The columns that results need, where the formulas read `titles`.
    pub fn used_columns(&self, titles: &[&str]) -> Vec<usize> {
        let shown = [self.name_column(), self.against_column()].into_iter().flatten().flatten();
        self.number_columns(titles).into_iter().chain(shown).collect()
    }
}

pub fn pick_key(title: &str) -> String {
    format!("{PICK_PREFIX}{title}")
}

/// The titles that an expression reads.
pub fn columns_in(expression: &str) -> Vec<String> {
    inputs_of(expression).iter().filter_map(|input| column_of(&input.name)).map(String::from).collect()
}

/// Whether a key holds the title of a column.
pub fn is_pick(key: &str) -> bool {
    key.starts_with(PICK_PREFIX) || *key == *keys::NAME_COLUMN || *key == *keys::AGAINST
}

fn top_of(build: &Build) -> Option<Rc<Sheet>> {
    Table::preview(build, &[], Vocabulary::PLAIN).map(|table| table.sheet)
}

/// Brings a build's keys in line with a table that has just taken the old one's place.
pub fn adopt(build: &mut Build) {
    build.remove(&keys::ROW);
    build.remove(&keys::HEADER);
    if build.key_text(KEY).is_some() && top_of(build).is_none_or(|sheet| sheet.seems_headerless()) {
        build.set(&keys::HEADER, "0");
    }
    drop_stale_picks(build);
}

/// A choice of column stays if the table still has that column, as when a file is opened again after an edit.
pub fn drop_stale_picks(build: &mut Build) {
    let sheet = top_of(build);
    let has = |title: &str| sheet.as_ref().is_some_and(|sheet| sheet.find(title).is_some());
    // A number in `hp` would stand in the way of a column such as `base_hp`.
    let has_own_hp = sheet.as_ref().is_some_and(|sheet| sheet.hp_columns() != sheet.usual_hp_columns());
    let is_stale = |key: &str, text: &str| match key {
        _ if *key == *keys::HP => match &columns_in(text)[..] {
            [] => has_own_hp,
            read => !read.iter().all(|title| has(title)),
        },
        // Names stay hidden for the next table too, but that may have a column that the last one lacked.
        _ if text == NO_COLUMN && *key == *keys::NAME_COLUMN => sheet.is_none(),
        _ => is_pick(key) && !has(text),
    };
    let stale: Vec<String> =
        build.pairs().filter(|(key, text)| is_stale(key, text)).map(|(key, _)| key.into()).collect();
    stale.iter().for_each(|key| build.remove(key));
}
