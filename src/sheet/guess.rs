//! The columns that hold a row's name and its hit points, where a title plainly says so.
//!
//! The words here are folded: see [`fold`].

use super::{Sheet, WITHHELD, cells::looks_like_value, fold};

pub const NAMES: &[&str] = &["name", "이름", "mob", "monster", "enemy", "target", "몹", "몬스터", "명칭"];
pub const IDS: &[&str] = &["idx", "id", "번호"];
/// Titles that give the hit points even where the build has a number for them, in order of preference.
pub const USUAL_HP: &[&str] = &["Hp", "MaxHp", "Health", "Hit points", "체력"];

const NAME_WORDS: &[&str] =
    &["name", "이름", "명", "名前", "名称", "名稱", "名字", "名", "なまえ", "nom", "nombre", "nome"];
pub const HP_WORDS: &[&str] =
    &["hp", "health", "hitpoints", "hitpoint", "healthpoints", "체력", "생명력", "生命值", "生命", "血量"];
/// What a table's rows are.
const SUBJECTS: &[&str] = &[
    "mob",
    "monster",
    "enemy",
    "target",
    "npc",
    "unit",
    "creature",
    "boss",
    "character",
    "char",
    "actor",
    "entity",
    "species",
    "pokemon",
    "card",
    "몹",
    "몬스터",
    "적",
    "캐릭터",
    "유닛",
    "モンスター",
    "敵",
    "怪物",
];
/// Which of a row's own names a column has.
const NAME_KINDS: &[&str] =
    &["display", "en", "eng", "english", "ko", "kr", "kor", "korean", "zh", "cn", "ja", "jp", "한글", "영문"];
/// How the words for people end: a designer, an author, an artist, "made by", 담당자.
const PEOPLE: &[&str] = &[
    "er", "or", "ist", "by", "ee", "dev", "qa", "staff", "team", "lead", "person", "admin", "real", "first",
    "last", "nick", "자", "담당", "者",
];
const MIN: &[&str] = &["min", "minimum", "최소", "最小"];
const MAX: &[&str] = &["max", "maximum", "최대", "最大"];
const BASE: &[&str] = &["base", "total", "기본"];
/// The rows that show what kind of cells a column has.
const SAMPLED_ROWS: usize = 20;

/// Where a table has its hit points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HpColumns {
    One(usize),
    /// Each target rolls between its two cells.
    Range {
        min: usize,
        max: usize,
    },
}

impl HpColumns {
    pub fn columns(self) -> Vec<usize> {
        match self {
            Self::One(column) => vec![column],
            Self::Range { min, max } => vec![min, max],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Guesses {
    name: Option<usize>,
    usual_hp: Option<HpColumns>,
    other_hp: Option<HpColumns>,
}

impl Sheet {
    /// The column that says what each row is called, or else its id.
    pub fn name_column(&self) -> Option<usize> {
        self.guesses().name
    }

    /// The hit points, by one of the usual titles, such as `Hp`.
    pub fn usual_hp_columns(&self) -> Option<HpColumns> {
        self.guesses().usual_hp
    }

    /// The hit points, by any title that plainly means them, such as `base_hp`.
    pub fn hp_columns(&self) -> Option<HpColumns> {
        self.guesses().usual_hp.or(self.guesses().other_hp)
    }

    fn guesses(&self) -> &Guesses {
        self.guesses.get_or_init(|| {
            let usual = USUAL_HP.iter().find_map(|title| self.find_spelt(title));
            let other = || [&[""], MAX, BASE, SUBJECTS].into_iter().find_map(|kinds| self.only_hp(kinds));
            Guesses {
                name: self.guess_name(),
                usual_hp: usual.map(|column| self.with_minimum(column)),
                other_hp: other().map(|column| self.with_minimum(column)),
            }
        })
    }

    /// The one column whose title is a word for hit points beside one of `kinds`.
    fn only_hp(&self, kinds: &[&str]) -> Option<usize> {
        let is_hp = |&column: &usize| {
            let title = self.title(column);
            // `stats.hp`, from nested JSON, counts by its last part. `Hp %` is a share.
            let last = fold(title.rsplit('.').next().unwrap_or(title));
            let is_plain = |folded: &str| qualifiers(folded, HP_WORDS).any(|kind| kinds.contains(&kind));
            !title.contains('%') && (is_plain(&self.titles[column].folded) || is_plain(&last))
        };
        let mut found = (0..self.columns()).filter(is_hp);
        found.next().filter(|_| found.next().is_none())
    }

    /// Pairs a `maxHP` with its `minHP`.
    fn with_minimum(&self, column: usize) -> HpColumns {
        match self.only_hp(MIN) {
            Some(min) if self.only_hp(MAX) == Some(column) => HpColumns::Range { min, max: column },
            _ => HpColumns::One(column),
        }
    }

    /// A name goes out in the link, so a `DesignerName` must never pass for it.
    fn guess_name(&self) -> Option<usize> {
        let folded = |column: usize| self.titles[column].folded.as_str();
        let titled = |titles: &[&str]| {
            titles.iter().find_map(|title| (0..self.columns()).find(|&column| folded(column) == *title))
        };
        let qualified = |is_own: &dyn Fn(&str) -> bool| {
            (0..self.columns()).find(|&column| qualifiers(folded(column), NAME_WORDS).any(is_own))
        };
        let is_subject = |word: &str| word.is_empty() || SUBJECTS.contains(&word);
        let is_own = |word: &str| is_subject(word) || qualifiers(word, NAME_KINDS).any(is_subject);
        let is_thing = |word: &str| !PEOPLE.iter().any(|ending| word.ends_with(ending));
        let own_id = || (0..self.columns()).find(|&column| qualifiers(folded(column), IDS).any(is_subject));
        titled(NAMES)
            .or_else(|| qualified(&is_own))
            .or_else(|| titled(IDS))
            .or_else(|| qualified(&is_thing).filter(|&column| self.word_columns() == [column]))
            .or_else(own_id)
            .or_else(|| titled(&["key"]))
    }

    /// The columns that have words and no numbers in their first rows. One that a link carries only in part
    /// doesn't count, so that the link opens with the same guess.
    pub fn word_columns(&self) -> Vec<usize> {
        let rows = || (0..self.rows().min(SAMPLED_ROWS)).filter(|&row| !self.is_split(row));
        let has_words = |&column: &usize| {
            let cells = || rows().map(|row| self.cell(row, column));
            cells().any(|cell| !cell.is_empty())
                && !cells().any(|cell| cell == WITHHELD || looks_like_value(cell))
        };
        (0..self.columns()).filter(has_words).collect()
    }
}

/// What stands before or after one of `words` in a title: `base` in `basehp` and in `hpbase`.
fn qualifiers<'a>(title: &'a str, words: &'a [&str]) -> impl Iterator<Item = &'a str> {
    words.iter().flat_map(move |word| [title.strip_suffix(word), title.strip_prefix(word)]).flatten()
}
