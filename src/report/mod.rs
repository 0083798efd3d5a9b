//! A calculator's results, in one language. The page, the exports and the API all show this.

mod better;
mod distribution;
mod series;
mod table;
mod timeline;

pub use crate::odds::{MAX_CHART_POINTS, Stat, chance_within};
pub use better::Better;
pub use series::{Aim, Axis, Series, Shape};
pub use table::{Cell, CellMark, Column, Mark, Row, Table};
pub use timeline::{Bar, Fate, Lane, Timeline};

use crate::{
    number::{Style, Value},
    text::{Lang, Text},
};

/// How much of a report to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Depth {
    /// Slow side tables and checks may be left out, which sets [`Report::partial`].
    #[default]
    Quick,
    Full,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report {
    pub lang: Lang,
    pub depth: Depth,
    /// Whether `Depth::Full` would add something.
    pub partial: bool,
    /// The canonical link, from `#/`.
    pub link: String,
    /// The author's heading and the line under it. Either may be empty.
    pub title: String,
    pub note: String,
    /// Names the build in an export: its title, or else its main values.
    pub caption: String,
    /// The answer, in a sentence or two.
    pub summary: String,
    pub figures: Vec<Figure>,
    pub series: Vec<Series>,
    pub tables: Vec<Table>,
    pub timeline: Option<Timeline>,
    pub snippets: Vec<Snippet>,
    /// The work, line by line.
    pub steps: Vec<String>,
    pub warnings: Vec<Warning>,
    /// What the results assume where the sources are silent.
    pub assumptions: Vec<String>,
    group: String,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Figure {
    pub id: String,
    /// Clear on its own, with its unit: it also names a sweep's axis and a row of a comparison.
    pub label: String,
    /// What it is called under its heading, if less will do there: "median" for "Uses, median".
    pub short_label: Option<String>,
    pub value: Value,
    pub style: Style,
    /// The heading that the page lists it under.
    pub group: String,
    pub rank: Rank,
    /// `None` if neither way is better.
    pub better: Option<Better>,
    pub lang: Lang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Rank {
    /// A large tile under the answer: four at most.
    Headline,
    Detail,
    /// Shown by the page's own controls, so not listed again.
    Own,
}

impl Figure {
    /// The value in full, as tables and the API give it. An estimate says "about".
    pub fn text(&self) -> String {
        self.value.styled(self.style).get(self.lang)
    }

    /// The value to three or four significant digits, for a tile.
    pub fn brief(&self) -> String {
        self.value.brief(self.style).get(self.lang)
    }

    pub fn headline(&mut self) {
        self.rank = Rank::Headline;
    }
}

/// A line to copy, such as a game command.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Snippet {
    pub label: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Warning {
    pub code: String,
    pub text: String,
    pub fixes: Vec<Fix>,
}

/// A change of one key, offered as one click.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fix {
    pub label: String,
    pub key: String,
    pub text: String,
}

impl Report {
    pub fn new(lang: Lang, depth: Depth) -> Self {
        Self { lang, depth, ..Self::default() }
    }

    pub fn summarize(&mut self, summary: Text) {
        self.summary = summary.get(self.lang);
    }

    /// Sets the heading of the figures that follow.
    pub fn group(&mut self, title: Text) {
        self.group = title.get(self.lang);
    }

    pub fn add_figure(&mut self, id: &str, label: Text, value: Value, style: Style) -> &mut Figure {
        let (label, group) = (label.get(self.lang), self.group.clone());
        push(
            &mut self.figures,
            Figure {
                id: id.into(),
                label,
                short_label: None,
                value,
                style,
                group,
                rank: Rank::Detail,
                better: None,
                lang: self.lang,
            },
        )
    }

    pub fn add_table(&mut self, id: &str, title: Text) -> &mut Table {
        push(&mut self.tables, Table::new(id, &title, self.lang))
    }

    pub fn add_series(&mut self, id: &str, title: Text, shape: Shape) -> &mut Series {
        push(&mut self.series, Series::new(id, &title, shape, self.lang))
    }

    pub fn add_snippet(&mut self, label: Text, text: String) {
        self.snippets.push(Snippet { label: label.get(self.lang), text });
    }

    pub fn step(&mut self, line: Text) {
        self.steps.push(line.get(self.lang));
    }

    pub fn assume(&mut self, assumption: Text) {
        self.assumptions.push(assumption.get(self.lang));
    }

    pub fn warn(&mut self, code: &str, text: Text) {
        self.warnings.push(Warning { code: code.into(), text: text.get(self.lang), fixes: Vec::new() });
    }

    /// Offers a one-click fix for the last warning.
    pub fn offer(&mut self, label: Text, key: &str, text: &str) {
        if let Some(warning) = self.warnings.last_mut() {
            warning.fixes.push(Fix { label: label.get(self.lang), key: key.into(), text: text.into() });
        }
    }

    pub fn figure(&self, id: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.id == id)
    }

    pub fn table(&self, id: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.id == id)
    }

    /// The series that have a chart of their own. A lone bar says nothing, and gets none.
    pub fn charts(&self) -> impl Iterator<Item = &Series> {
        let fewest_points = |series: &Series| if series.shape == Shape::Bars { 2 } else { 1 };
        self.series.iter().filter(move |series| {
            !series.internal && series.over.is_empty() && series.x.values.len() >= fewest_points(series)
        })
    }

    pub fn series(&self, id: &str) -> Option<&Series> {
        self.series.iter().find(|series| series.id == id)
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> &mut T {
    let at = list.len();
    list.push(item);
    &mut list[at]
}
