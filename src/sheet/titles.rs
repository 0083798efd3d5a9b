//! Finds a column by its title, as a formula spells it.

use super::{Sheet, bad_table, line_number};
use crate::{
    error::Error,
    t,
    text::{Text, nearest},
};

/// How many titles a message lists.
const MAX_LISTED: usize = 12;

/// A title without its case, spaces and punctuation: `Sp. Def` is `spdef`.
pub fn fold(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A title as it is written after `target.`: `Sp. Def` is `Sp_Def`, and `stats.hp` stays.
pub fn identifier(title: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let words = title.split(|c| !is_word(c)).map(|word| word.trim_matches('.'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// A column's letters in a spreadsheet: `A` for the first, and `AA` after `Z`.
pub fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.into(),
        rest => format!("{}{last}", letters(rest - 1)),
    }
}

#[derive(Debug)]
pub(super) struct Title {
    pub text: String,
    pub folded: String,
}

impl Title {
    /// A column with no title goes by its letters, unless another column has those as its title.
    pub fn all(mut texts: Vec<String>) -> Vec<Self> {
        for column in 0..texts.len() {
            if texts[column].is_empty() {
                let letters = letters(column);
                if !texts.iter().any(|text| text.eq_ignore_ascii_case(&letters)) {
                    texts[column] = letters;
                }
            }
        }
        texts.into_iter().map(|text| Self { folded: fold(&text), text }).collect()
    }
}

impl Sheet {
    pub fn title(&self, column: usize) -> &str {
        &self.titles[column].text
    }

    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.titles.iter().map(|title| title.text.as_str())
    }

    /// Every column with this title, in any letter case.
    pub fn find_all(&self, title: &str) -> Vec<usize> {
        (0..self.columns()).filter(|&column| self.title(column).eq_ignore_ascii_case(title)).collect()
    }

    /// Every column with this title, whatever its case, spaces and punctuation.
    pub fn find_alike(&self, title: &str) -> Vec<usize> {
        let folded = fold(title);
        (0..self.columns()).filter(|&at| !folded.is_empty() && self.titles[at].folded == folded).collect()
    }

    /// The first column with exactly this title, or else the first in another letter case.
    pub fn find_spelt(&self, title: &str) -> Option<usize> {
        let exact = self.titles().position(|known| known == title);
        exact.or_else(|| self.titles().position(|known| known.eq_ignore_ascii_case(title)))
    }

    /// The column with this spelling, or else the only one that differs in spaces and punctuation.
    pub fn find(&self, title: &str) -> Option<usize> {
        self.find_spelt(title).or_else(|| match self.find_alike(title)[..] {
            [only] => Some(only),
            _ => None,
        })
    }

    /// Says why [`Self::find`] found no column.
    pub fn missing(&self, title: &str) -> Error {
        if let [first, second, ..] = self.find_alike(title)[..] {
            return bad_table(t!(
                "{0} could mean column {1} or column {2}. Pick one, or rename one.",
                "{0:이} {1} 열인지 {2} 열인지 알 수 없습니다. 하나를 고르거나 열 이름을 바꿔 주세요.",
                Text::quote(title),
                Text::quote(self.title(first)),
                Text::quote(self.title(second))
            ));
        }
        let hint = match self.near_title(title) {
            _ if self.seems_headerless() => t!(
                "Row {0} looks like data. If the table has no header, say so with header=0.",
                "{0}행이 데이터로 보입니다. 머리글이 없는 표라면 header=0으로 지정해 주세요.",
                line_number(self.header_line())
            ),
            Some(near) => t!("The nearest is {0}.", "가장 비슷한 열은 {0}입니다.", Text::quote(near)),
            None => t!(
                "It has {0}.",
                "표에 있는 열: {0}.",
                Text::list(self.titles().map(Text::quote), MAX_LISTED)
            ),
        };
        bad_table(t!(
            "The table has no column {0}. {1}",
            "표에 {0} 열이 없습니다. {1}",
            Text::quote(title),
            hint
        ))
    }

    /// The title that this one is a typo away from, or the start of.
    pub fn near_title(&self, title: &str) -> Option<&str> {
        let typed = fold(title);
        let length = typed.chars().count();
        let (near, edits) = nearest(&typed, &mut self.titles.iter().map(|known| known.folded.as_str()))?;
        // `Mp` is one edit from `Hp`, and no typo for it.
        let is_typo = edits * 3 <= length.max(near.chars().count());
        let is_near =
            |known: &&Title| if is_typo { known.folded == near } else { known.folded.starts_with(&typed) };
        self.titles.iter().find(is_near).filter(|_| length > 1).map(|known| known.text.as_str())
    }
}
