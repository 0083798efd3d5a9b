//! The reader's language, and phrases that always exist in both.

pub mod facts;
mod grammar;
mod near;
mod template;

pub use near::nearest;
pub use template::is_translated;

use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Lang {
    #[default]
    En,
    Ko,
}

impl Lang {
    /// Reads a language tag such as `ko-KR`. All but Korean get English.
    pub fn from_tag(tag: &str) -> Self {
        let language = tag.split(['-', '_']).next().unwrap_or(tag);
        if language.eq_ignore_ascii_case("ko") { Self::Ko } else { Self::En }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Ko => "ko",
        }
    }
}

/// Fixed words in English and Korean. Write one with [`phrase!`](crate::phrase), or make it from
/// two columns of a data file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Phrase {
    pub en: &'static str,
    pub ko: &'static str,
}

impl Phrase {
    pub fn get(self, lang: Lang) -> &'static str {
        match lang {
            Lang::En => self.en,
            Lang::Ko => self.ko,
        }
    }
}

/// Words with their blanks filled, waiting for a language. Write one with [`t!`](crate::t).
#[derive(Clone, Debug, PartialEq)]
pub struct Text(Arc<Words>);

#[derive(Debug, PartialEq)]
enum Words {
    Plain(String),
    Filled(Phrase, Vec<Text>),
    List(Vec<Text>, &'static str),
}

impl Text {
    #[inline(never)]
    pub fn fill(phrase: &Phrase, blanks: &[&dyn Say]) -> Self {
        Self(Arc::new(Words::Filled(*phrase, blanks.iter().map(|blank| blank.say()).collect())))
    }

    /// Words that are the same in every language: a number, a key, a user's own.
    pub fn plain(text: &str) -> Self {
        Self(Arc::new(Words::Plain(text.into())))
    }

    /// What a user typed, in quotation marks and cut short enough for a message.
    pub fn quote(typed: &str) -> Self {
        let end = typed.char_indices().nth(40).map_or(typed.len(), |(at, _)| at);
        Self::plain(&format!("“{}{}", &typed[..end], if end < typed.len() { "…”" } else { "”" }))
    }

    pub fn join(parts: Vec<Text>, separator: &'static str) -> Self {
        Self(Arc::new(Words::List(parts, separator)))
    }

    /// Up to `most` items between commas, with an ellipsis for any more.
    pub fn list(items: impl Iterator<Item = Text>, most: usize) -> Self {
        let mut parts: Vec<_> = items.take(most + 1).collect();
        if let Some(extra) = parts.get_mut(most) {
            *extra = Self::plain("…");
        }
        Self::join(parts, ", ")
    }

    pub fn get(&self, lang: Lang) -> String {
        match &*self.0 {
            Words::Plain(text) => text.clone(),
            Words::Filled(phrase, blanks) => template::render(phrase.get(lang), blanks, lang),
            Words::List(parts, separator) => {
                parts.iter().map(|part| part.get(lang)).collect::<Vec<_>>().join(separator)
            }
        }
    }
}

/// Anything that can fill a blank in a phrase.
pub trait Say {
    fn say(&self) -> Text;
}

impl Say for Text {
    fn say(&self) -> Text {
        self.clone()
    }
}

impl Say for Phrase {
    fn say(&self) -> Text {
        Text::fill(self, &[])
    }
}

impl Say for str {
    fn say(&self) -> Text {
        Text::plain(self)
    }
}

impl Say for String {
    fn say(&self) -> Text {
        Text::plain(self)
    }
}

impl<T: Say + ?Sized> Say for &T {
    fn say(&self) -> Text {
        (**self).say()
    }
}

/// A [`Phrase`] from its English and Korean. A missing translation, or blanks that differ
/// between the two, fail the build:
///
/// ```compile_fail
/// hitmath::phrase!("{0} hits", "타격");
/// ```
#[macro_export]
macro_rules! phrase {
    ($en:literal, $ko:literal $(,)?) => {
        const {
            assert!($crate::text::is_translated($en, $ko), "a translation is missing or has other blanks");
            $crate::text::Phrase { en: $en, ko: $ko }
        }
    };
}

/// A [`Text`] from its English, its Korean and the values for their blanks.
///
/// `{0}` is the first value. `{0:hit|hits}` adds a noun that agrees with it, and `{0:은}` the
/// Korean particle that suits it (also `이`, `을`, `과` and `로`).
///
/// ```
/// use hitmath::{t, text::Lang};
/// let text = t!("{0} takes {1:hit|hits}", "{0:은} {1}타", "골렘", "3");
/// assert_eq!(text.get(Lang::En), "골렘 takes 3 hits");
/// assert_eq!(text.get(Lang::Ko), "골렘은 3타");
/// ```
#[macro_export]
macro_rules! t {
    ($en:literal, $ko:literal $(, $blank:expr)* $(,)?) => {
        $crate::text::Text::fill(&$crate::phrase!($en, $ko), &[$(&$blank),*])
    };
}
