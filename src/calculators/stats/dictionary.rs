//! The game's 66 stats, from `stats.csv`, and the words that its cells use, from `words.csv`.

use crate::{
    fight::targets::Vocabulary,
    number::{self, Num, Style},
    sheet::{self, Sheet},
    t,
    text::{Phrase, Say, Text, facts},
};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

pub struct Entry {
    pub id: &'static str,
    pub name: Phrase,
    pub meaning: Phrase,
    pub group: Phrase,
    pub unit: Phrase,
    pub cap: Option<Num>,
    /// Empty for a stat that only mobs have.
    pub sources: Vec<Source>,
    /// Its column in a mob table; empty if there is none.
    pub mob_column: &'static str,
    /// The `a_pc` amount until another is given. Without that source, a constant.
    pub base: &'static str,
    pub levels: Option<Levels>,
    /// A former name.
    pub retired: &'static str,
}

pub struct Source {
    pub id: &'static str,
    /// The slot that carries it, or whether the skill is passive or active.
    detail: &'static str,
}

pub struct Levels {
    pub first: Num,
    pub each: Num,
    /// What a level is paid for in.
    pub cost: Phrase,
}

pub static STATS: LazyLock<Vec<Entry>> =
    LazyLock::new(|| facts::rows(include_str!("stats.csv")).map(entry).collect());

fn entry(cells: [&'static str; 15]) -> Entry {
    let [id, group, unit, cap, sources, mob_column, base, each, first, cost, retired, words @ ..] = cells;
    let source = |cell: &'static str| {
        let (id, detail) = cell.split_once(':').unwrap_or((cell, ""));
        Source { id, detail }
    };
    let levels = |each: Num| Levels { first: amount(first).unwrap_or(each.clone()), each, cost: word(cost) };
    Entry {
        id,
        name: Phrase { en: words[0], ko: words[1] },
        meaning: Phrase { en: words[2], ko: words[3] },
        group: word(group),
        unit: word(unit),
        cap: amount(cap),
        sources: sources.split_terminator(' ').map(source).collect(),
        mob_column,
        base,
        levels: amount(each).map(levels),
        retired,
    }
}

fn amount(cell: &str) -> Option<Num> {
    number::read(cell).ok().map(|reading| reading.face)
}

fn word(id: &'static str) -> Phrase {
    let found = facts::rows(include_str!("words.csv")).find(|[known, _, _]| *known == id);
    found.map_or(Phrase { en: id, ko: id }, |[_, en, ko]| Phrase { en, ko })
}

pub fn position(id: &str) -> Option<usize> {
    STATS.iter().position(|stat| stat.id == id)
}

/// The place of a stat that a player can have.
pub fn for_player(id: &str) -> Option<usize> {
    position(id).filter(|&at| !STATS[at].sources.is_empty())
}

/// Each title that a stat's column may have, folded.
static BY_TITLE: LazyLock<FxHashMap<String, &Entry>> = LazyLock::new(|| {
    let titled = |stat: &'static Entry| {
        let american = stat.name.en.replace("efence", "efense");
        let names = [stat.mob_column, stat.name.en, stat.name.ko, &american].map(sheet::fold);
        let names = names.into_iter().filter(|_| !stat.mob_column.is_empty());
        names.chain([sheet::fold(stat.id)]).map(move |title| (title, stat))
    };
    STATS.iter().flat_map(titled).collect()
});

/// The stat that a column's title means: by its id or, if mobs have it, by its name in either language.
pub fn for_column(title: &str) -> Option<&'static Entry> {
    BY_TITLE.get(&sheet::fold(title)).copied()
}

/// The column with this title, or else the first that means the same stat, such as `방어력` for `Def`.
pub fn find_column(sheet: &Sheet, title: &str) -> Option<usize> {
    sheet.find(title).or_else(|| {
        let id = for_column(title)?.id;
        sheet.titles().position(|other| for_column(other).is_some_and(|stat| stat.id == id))
    })
}

/// A mob table may title a column with any of its stat's names.
pub const VOCABULARY: Vocabulary = Vocabulary {
    titles: || titles().collect(),
    find: find_column,
    name: |title| Some(for_column(title)?.name),
};

/// Every title that means a stat.
pub fn titles() -> impl Iterator<Item = &'static str> {
    let other =
        |stat: &Entry| Some(stat.mob_column).filter(|&column| !column.is_empty() && column != stat.id);
    STATS.iter().map(|stat| stat.id).chain(STATS.iter().filter_map(other))
}

impl Entry {
    pub fn is_percent(&self) -> bool {
        self.unit.en == "%"
    }

    /// Whether a fight could turn on it, as it can't on what a mob drops.
    pub fn is_combat(&self) -> bool {
        self.group != word("drop")
    }

    pub fn is_number(&self) -> bool {
        self.unit.en != "id"
    }

    /// The unit, where a number needs one written after it.
    pub fn suffix(&self) -> Option<Phrase> {
        matches!(self.unit.en, "s" | "ms").then_some(self.unit)
    }

    pub fn style(&self) -> Style {
        if self.is_percent() { Style::Percent } else { Style::Number }
    }

    pub fn has_source(&self, id: &str) -> bool {
        self.sources.iter().any(|source| source.id == id)
    }

    /// What every character has of it, apart from its sources.
    pub fn constant(&self) -> Option<Num> {
        (!self.base.is_empty() && !self.has_source("a_pc")).then(|| amount(self.base)).flatten()
    }

    /// Despite its name, a charm's HpRecoveryRate is no percent.
    pub fn is_flat_healing(&self, source: &str) -> bool {
        self.id == "HpRecoveryRate" && source == "charm"
    }

    pub fn key(&self, source: &Source) -> String {
        format!("s.{}.{}", self.id, source.id)
    }

    pub fn level_key(&self) -> String {
        format!("lv.{}", self.id)
    }

    /// The keys of its sources, and then of its level.
    pub fn keys(&self) -> Vec<String> {
        let level = self.levels.as_ref().map(|_| self.level_key());
        self.sources.iter().map(|source| self.key(source)).chain(level).collect()
    }
}

impl Source {
    pub fn label(&self) -> Text {
        match self.detail {
            "" => word(self.id).say(),
            detail => t!("{0} ({1})", "{0}({1})", word(self.id), word(detail)),
        }
    }
}
