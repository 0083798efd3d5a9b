//! A table of results. Numbers become text only when they are shown.

use crate::{
    number::{Style, Value},
    phrase,
    text::{Lang, Phrase, Text},
};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Table {
    pub id: String,
    pub title: String,
    /// A line under the title on how to read it.
    pub note: String,
    /// The band that its cells are marked against, in words; empty if there is none.
    pub aim: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Shades the numbers after the first column by their size.
    pub heat: bool,
    /// Whether the key `seed` adds sample rolls beside it.
    pub can_roll: bool,
    /// Starts closed on the page.
    pub folded: bool,
    /// Its numbers are in another table too, which the page shows instead.
    pub merged: bool,
    /// How many rows at its end are details, which the page shows on request.
    pub detail_rows: usize,
    /// A click sets these keys to the `pick` of its row and of its column.
    pub row_key: String,
    pub column_key: String,
    pub lang: Lang,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Column {
    pub id: String,
    pub label: String,
    /// The id of the figure that it holds for each row; empty if it holds something else.
    pub figure: String,
    pub pick: String,
    /// With a current row, marks the build's own cell.
    pub current: bool,
    /// Is for programs alone, as it holds ids or nothing. The page doesn't show it.
    pub internal: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Row {
    pub cells: Vec<Cell>,
    pub mark: Mark,
    /// Whether the current row would otherwise be marked [`Mark::Alert`].
    pub hides_alert: bool,
    /// The marked cells, each by its column.
    pub cell_marks: Vec<(usize, CellMark)>,
    pub pick: String,
}

impl Row {
    pub fn needs_look(&self) -> bool {
        self.mark == Mark::Alert || self.hides_alert
    }

    pub fn cell_mark(&self, column: usize) -> Option<CellMark> {
        self.cell_marks.iter().find(|(marked, _)| *marked == column).map(|&(_, mark)| mark)
    }
}

/// How a cell stands against the others of its row, or against the band that the build aims for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CellMark {
    Best,
    Below,
    Inside,
    Above,
}

impl CellMark {
    pub const ALL: [Self; 4] = [Self::Best, Self::Below, Self::Inside, Self::Above];

    pub fn id(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Below => "below",
            Self::Inside => "inside",
            Self::Above => "above",
        }
    }

    /// Shown beside the number, so that colour is not the only sign.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Best => "★",
            Self::Below => "▽",
            Self::Inside => "●",
            Self::Above => "△",
        }
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Best => phrase!("best", "가장 좋음"),
            Self::Below => phrase!("below the aim", "목표 미만"),
            Self::Inside => phrase!("within the aim", "목표 범위 안"),
            Self::Above => phrase!("above the aim", "목표 초과"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Mark {
    #[default]
    Plain,
    /// The build's own row.
    Current,
    /// Needs a look: an unkillable mob, an ignored cast. A cell says why.
    Alert,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Cell {
    Number(Value, Style),
    Text(String),
}

impl Cell {
    pub const EMPTY: Self = Self::Text(String::new());

    pub fn number(value: impl Into<Value>) -> Self {
        Self::Number(value.into(), Style::Number)
    }

    pub fn share(value: impl Into<Value>) -> Self {
        Self::Number(value.into(), Style::Share)
    }

    /// The difference between two values of a style.
    pub fn change(difference: Value, style: Style) -> Self {
        Self::Number(difference, if style == Style::Share { Style::Change } else { style })
    }

    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Number(value, _) => Some(value),
            Self::Text(_) => None,
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Number(value, style) => value.show(*style),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Table {
    pub fn new(id: &str, title: &Text, lang: Lang) -> Self {
        Self { id: id.into(), title: title.get(lang), lang, ..Self::default() }
    }

    pub fn explain(&mut self, note: Text) {
        self.note = note.get(self.lang);
    }

    pub fn add_column(&mut self, id: &str, label: Text) -> &mut Column {
        super::push(
            &mut self.columns,
            Column { id: id.into(), label: label.get(self.lang), ..Column::default() },
        )
    }

    /// One cell for each column.
    pub fn add_row(&mut self, cells: Vec<Cell>) -> &mut Row {
        super::push(&mut self.rows, Row { cells, ..Row::default() })
    }

    /// The columns that people see, each with its place.
    pub fn shown_columns(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter(|(_, column)| !column.internal)
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|known| known.id == column)
    }
}
