//! A character and a mob, each hitting the other.

use super::{
    character::{Character, Sources, moved_with, parse_key},
    dictionary,
    fields::{HIT, MOB_ATK_AB, MOB_HIT},
    keys,
};
use crate::{
    build::{Inputs, Key, key},
    error::Result,
    fight::{
        self, Amount, Attack, Source,
        targets::{self, Lineup, Supply, Table},
    },
    formula::Input,
    number::{Num, Value},
};
use std::rc::Rc;

pub struct Model<'a> {
    pub inputs: &'a Inputs,
    pub table: Option<Table<'a>>,
    pub attack: Attack<'a>,
    names: Names<'a>,
}

/// What a formula reads from the stat sheet.
#[derive(Clone)]
struct Names<'a> {
    sources: Rc<Sources<'a>>,
    character: Rc<Character>,
    is_boss: bool,
    /// Whether the default formula finds no `Def` column, and takes it as 0.
    lacks_defence: bool,
}

impl Source for Names<'_> {
    fn value(&self, input: &Input) -> Result<Option<Amount>> {
        let number = match input.name.as_str() {
            MOB_ATK_AB => Some(Num::whole(if self.is_boss { 200 } else { 100 })),
            "BossDmgRate" if !self.is_boss => Some(Num::ZERO),
            "target.Def" if self.lacks_defence => Some(Num::ZERO),
            name => dictionary::for_player(name).map(|at| self.character.stats[at].clone()),
        };
        Ok(number.map(Amount::from))
    }

    fn unwritten(&self, key: Key<key::Number>) -> Option<Num> {
        if *key == *fight::keys::HEALTH {
            Some(self.character.health()).filter(Num::is_positive)
        } else {
            (*key == *fight::keys::REGEN).then(|| self.character.healing())
        }
    }

    fn names(&self) -> Vec<&'static str> {
        dictionary::STATS.iter().filter(|stat| !stat.sources.is_empty()).map(|stat| stat.id).collect()
    }

    fn against(&self, target: &dyn Source) -> Result<Option<Box<dyn Source + '_>>> {
        if !self.sources.read_columns() {
            return Ok(None);
        }
        let character = Rc::new(self.sources.character(Some(target))?);
        Ok(Some(Box::new(Self { character, ..self.clone() })))
    }
}

impl<'a> Model<'a> {
    pub fn new(inputs: &'a Inputs) -> Result<Self> {
        let sources = Rc::new(Sources::read(inputs)?);
        let character = Rc::new(sources.character(None)?);
        let attack = Attack::read(inputs)?;
        let table = targets::open(&attack, dictionary::VOCABULARY)?;
        let lacks_defence = inputs.text(HIT.key()) == HIT.default
            && table.as_ref().is_some_and(|table| table.supply("Def") == Ok(Supply::Missing));
        let is_boss = inputs.flag(keys::BOSS) == Some(true);
        let names = Names { sources, character, is_boss, lacks_defence };
        let mut model = Self { inputs, table, attack, names };
        // The default formula for the mob's hit is no reason to ask for the mob's values.
        if inputs.text(MOB_HIT.key()) == MOB_HIT.default && !model.has_the_mobs_values() {
            model.attack.reply = None;
        }
        Ok(model)
    }

    fn has_the_mobs_values(&self) -> bool {
        let names = self.attack.reply.iter().flat_map(|reply| reply.formula.inputs());
        let mut columns = names.filter_map(|input| Some((&input.name, targets::column_of(&input.name)?)));
        columns.all(|(name, title)| match &self.table {
            _ if name == MOB_ATK_AB => true,
            Some(table) => !table.lacks(title),
            None => self.inputs.get(&format!("x.{name}")).is_some(),
        })
    }

    pub fn lineup(&self) -> Result<Lineup<'_>> {
        Lineup::new(&self.attack, &self.names, self.table.clone())
    }

    pub fn lacks_defence(&self) -> bool {
        self.names.lacks_defence
    }

    /// The character as the chosen row meets it, since a stat may be worked out from a column.
    pub fn character(&self) -> Result<Rc<Character>> {
        if !self.names.sources.read_columns() {
            return Ok(self.names.character.clone());
        }
        let lineup = self.lineup()?;
        let row = lineup.choose()?.and_then(|chosen| chosen.row);
        Ok(Rc::new(self.names.sources.character(Some(&lineup.target(row)))?))
    }

    /// The formula's proof holds for a source or a level that moves only one of the formula's names.
    pub fn is_monotonic(&self, key: &str, lowest: &Num, figure: &str) -> bool {
        let proof =
            |key: &str, lowest| self.lineup().is_ok_and(|lineup| lineup.is_monotonic(key, lowest, figure));
        let Some((at, _)) = parse_key(key) else { return proof(key, Some(lowest)) };
        let id = dictionary::STATS[at].id;
        let names = self.attack.names().map(|input| &*input.name);
        let mut read = names.filter(|name| *name == id || moved_with(id).contains(name));
        let name = read.next().unwrap_or(id);
        figure.starts_with("stat.") || (read.all(|other| other == name) && proof(&format!("x.{name}"), None))
    }

    pub fn figure(&self, id: &str) -> Result<Option<Value>> {
        let of_character = |figure: &dyn Fn(&Character) -> Option<Num>| {
            self.character().map(|character| figure(&character).map(Value::from))
        };
        match id.split_once('.').unwrap_or((id, "")) {
            ("stat", stat) => of_character(&|own| Some(own.stats[dictionary::for_player(stat)?].clone())),
            ("wasted", stat) => of_character(&|own| Some(own.wasted[dictionary::for_player(stat)?].clone())),
            ("health", "") => of_character(&|own| Some(own.health())),
            ("healing", "") => of_character(&|own| Some(own.healing())),
            ("cooldown", "") => of_character(&|own| Some(own.cooldown())),
            _ => self.lineup()?.figure(id),
        }
    }
}
