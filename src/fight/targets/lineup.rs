//! An attack whose `target.` inputs are tied to the columns of a sheet.

use super::{KEY, KeyTexts, Supply, Table, column_of};
use crate::{
    build::{Key, Range, key},
    error::Result,
    fight::{Amount, Attack, Fight, Form, Health, Source, Terms, keys},
    formula::Input,
    number::{MAX_AMOUNT, Num},
    sheet::{CellValue, HpColumns, Roll, Sheet},
    t,
};
use std::sync::Arc;

/// An attack and its reply, against each row of a sheet, or else against the form's own target.
pub struct Lineup<'a> {
    pub attack: &'a Attack<'a>,
    /// Is asked before the sheet is.
    rest: &'a dyn Source,
    pub(super) table: Option<Table<'a>>,
    /// The names that the sheet gives, each with its column.
    pub(super) columns: Vec<(&'a str, usize)>,
    /// The names that have no column, and need none. Each reads as its `x.` key, or else as 0.
    absent: Vec<&'a str>,
    pub(super) hp: Option<HpColumns>,
    /// The text of the key `hp`, which may be a column's name.
    pub(super) hp_name: Option<Arc<str>>,
}

/// With no row, every cell reads as 0, which is enough to find a name that has no value.
struct Row<'a> {
    lineup: &'a Lineup<'a>,
    row: Option<usize>,
    rest: &'a dyn Source,
}

impl<'a> Lineup<'a> {
    pub fn new(attack: &'a Attack<'a>, rest: &'a dyn Source, table: Option<Table<'a>>) -> Result<Self> {
        let hp_name = attack.inputs.key_text(&keys::HP);
        let mut lineup = Self {
            attack,
            rest,
            table: table.clone(),
            columns: Vec::new(),
            absent: Vec::new(),
            hp: None,
            hp_name,
        };
        if let Some(table) = table {
            let sheet = &table.sheet;
            for input in attack.names() {
                if let (Some(title), None) = (column_of(&input.name), rest.value(input)?) {
                    let is_memory = || attack.sides().any(|side| side.assigned.contains(&input.name));
                    match table.supply(title)? {
                        Supply::Column(column) if lineup.columns.contains(&(&input.name, column)) => {}
                        Supply::Column(column) => lineup.columns.push((&input.name, column)),
                        Supply::StandIn | Supply::Declined if lineup.absent.contains(&&*input.name) => {}
                        Supply::StandIn | Supply::Declined => lineup.absent.push(&input.name),
                        // Memory needs no column to start from.
                        Supply::Missing if is_memory() => {}
                        Supply::Missing => return Err(sheet.missing(title).blame(KEY)),
                    }
                }
            }
            lineup.hp = table.hp_columns();
            sheet.require_rows().map_err(|error| error.blame(KEY))?;
        }
        attack.check_names(&Row { lineup: &lineup, row: None, rest })?;
        Ok(lineup)
    }

    /// Refuses a sheet that has no hit points, unless the form has them.
    pub fn require_hp(self) -> Result<Self> {
        match self.sheet() {
            Some(sheet) if self.hp.is_none() && self.attack.inputs.get(&keys::HP).is_none() => {
                Err(sheet.missing("Hp").blame(KEY))
            }
            _ => Ok(self),
        }
    }

    pub fn sheet(&self) -> Option<&Sheet> {
        self.table.as_ref().map(|table| &*table.sheet)
    }

    /// The columns that it reads, with the hit points last.
    pub fn columns(&self) -> Vec<usize> {
        self.columns
            .iter()
            .map(|&(_, column)| column)
            .chain(self.hp.into_iter().flat_map(HpColumns::columns))
            .collect()
    }

    /// `before` spares the work that this row has in common with it.
    pub fn fight(&self, row: Option<usize>, before: Option<Fight<'a>>) -> Result<Fight<'a>> {
        let fight = self.with_row(row, |source| self.attack.fight(source, before))?;
        // With no table there is no row whose note could say what is wrong with the reply.
        if self.table.is_none() {
            fight.reply()?;
        }
        Ok(fight)
    }

    /// A row's hit points, if they can be read.
    pub(super) fn hp(&self, row: usize) -> Option<Health> {
        self.with_row(Some(row), |source| Terms::hp(self.attack, source)).ok()?
    }

    /// The value that the build gives a name's blank cells.
    pub fn for_blanks(&self, name: &str) -> Option<&Num> {
        self.attack.inputs.get(&format!("x.{name}"))?.number()
    }

    /// The names that have no column, each with the value that the build gives it in every row.
    pub fn stand_ins(&self) -> impl Iterator<Item = (&str, &Num)> {
        self.absent.iter().filter_map(|&name| Some((name, self.for_blanks(name)?)))
    }

    pub(super) fn is_for_hp(&self, column: usize) -> bool {
        let is_picked = self.hp_name.as_deref().is_some_and(|name| self.columns.contains(&(name, column)));
        is_picked || self.hp.is_some_and(|hp| hp.columns().contains(&column))
    }

    /// The titles by which the formulas read their columns.
    pub fn titles(&self) -> Vec<&str> {
        self.columns.iter().filter_map(|(name, _)| column_of(name)).collect()
    }

    /// A row's cells alone.
    pub fn target(&self, row: Option<usize>) -> impl Source {
        Row { lineup: self, row, rest: &Form }
    }

    fn with_row<T>(&self, row: Option<usize>, job: impl FnOnce(&dyn Source) -> Result<T>) -> Result<T> {
        let own = self.rest.against(&self.target(row))?;
        job(&Row { lineup: self, row, rest: own.as_deref().unwrap_or(self.rest) })
    }
}

impl Source for Row<'_> {
    fn names(&self) -> Vec<&'static str> {
        self.rest.names()
    }

    fn unwritten(&self, key: Key<key::Number>) -> Option<Num> {
        self.rest.unwritten(key)
    }

    fn value(&self, input: &Input) -> Result<Option<Amount>> {
        let Self { lineup, row, rest } = self;
        match (lineup.columns.iter().find(|(name, _)| *name == input.name), lineup.sheet().zip(*row)) {
            (Some(&(name, column)), Some((sheet, row))) => {
                if lineup.hp_name.as_deref() == Some(name) {
                    sheet.check_amount(row, column, || lineup.columns())?;
                }
                let for_blank = sheet.is_blank(row, column).then(|| lineup.for_blanks(name)).flatten();
                let own = || sheet.value(row, column, input.percent).map(amount);
                for_blank.map_or_else(own, |number| Ok(number.clone().into())).map(Some)
            }
            (Some(_), None) => Ok(Some(Num::ZERO.into())),
            (None, _) if lineup.absent.contains(&input.name.as_str()) => {
                Ok(Some(lineup.for_blanks(&input.name).cloned().unwrap_or_default().into()))
            }
            (None, _) => rest.value(input),
        }
    }

    fn hp(&self) -> Result<Option<Amount>> {
        let (Some(sheet), Some(row), Some(columns)) = (self.lineup.sheet(), self.row, self.lineup.hp) else {
            return Ok(None);
        };
        for column in columns.columns() {
            sheet.check_amount(row, column, || self.lineup.columns())?;
        }
        let (value, column) = match columns {
            HpColumns::One(column) => (sheet.value(row, column, false)?, column),
            HpColumns::Range { min, max } => (hp_between(sheet, row, min, max)?, min),
        };
        let ends = match &value {
            CellValue::Number(number) => [number.clone(), number.clone()],
            CellValue::Roll(roll) => [roll.min(), roll.max()],
        };
        let range = Range { positive: true, limit: Some(MAX_AMOUNT.into()), ..Range::default() };
        for end in ends {
            range.check(end).map_err(|error| sheet.fault(row, column, &error.message))?;
        }
        Ok(Some(amount(value)))
    }
}

fn hp_between(sheet: &Sheet, row: usize, min: usize, max: usize) -> Result<CellValue> {
    let (low, high) = (sheet.number(row, min, false)?, sheet.number(row, max, false)?);
    if low == high {
        return Ok(CellValue::Number(low));
    }
    let roll = low.to_i64().zip(high.to_i64()).and_then(|(low, high)| Roll::between(low, high));
    roll.map(CellValue::Roll).ok_or_else(|| {
        let message = t!(
            "{0} to {1} can't be rolled. Both must be whole, and the first no greater.",
            "{0}~{1} 범위는 굴릴 수 없습니다. 둘 다 정수여야 하고 최솟값이 최댓값보다 크면 안 됩니다.",
            low,
            high
        );
        sheet.fault(row, min, &message)
    })
}

fn amount(value: CellValue) -> Amount {
    match value {
        CellValue::Number(number) => number.into(),
        CellValue::Roll(Roll { base, count, sides }) => Amount::Roll { base: base.into(), count, sides },
    }
}
