//! The points behind a chart.

use super::{Cell, Table};
use crate::{
    number::{Style, Value},
    t,
    text::{Lang, Text},
};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Series {
    pub id: String,
    pub title: String,
    pub shape: Shape,
    /// Ascending. A `y` may be infinite, which the chart marks at its top edge, or NaN for a gap.
    pub x: Axis,
    pub y: Axis,
    /// How many whole numbers each point of a binned distribution stands for; 0 or 1 if it isn't binned.
    pub bin: f64,
    /// A name for each point, or none.
    pub names: Vec<String>,
    /// Labelled vertical lines, such as the mean or "you are here".
    pub marks: Vec<(f64, String)>,
    /// The id of the figure that y is; empty if it is something else.
    pub figure: String,
    /// The band that the build aims for on y.
    pub aim: Option<Aim>,
    /// The series whose chart this one is drawn on; empty for a chart of its own.
    pub over: String,
    /// The series whose likely band this one bounds, low edge first; empty if it is a curve of its own.
    pub edge_of: String,
    /// Is for programs alone, and has no chart on the page.
    pub internal: bool,
    /// Whether the key `seed` draws a sample over it.
    pub can_roll: bool,
    pub lang: Lang,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Axis {
    pub title: String,
    pub style: Style,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aim {
    /// An end that is left open is infinite.
    pub low: f64,
    pub high: f64,
    /// Such as "4 to 8".
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Shape {
    /// A distribution: each y is the chance of its x, or of the bin around it.
    #[default]
    Bars,
    Line,
    /// Each y holds until the next x.
    Steps,
    Dots,
    /// Seeded draws shown over a distribution: each y is the share of the draws at its x.
    Sample,
}

impl Series {
    pub fn new(id: &str, title: &Text, shape: Shape, lang: Lang) -> Self {
        Self { id: id.into(), title: title.get(lang), shape, lang, ..Self::default() }
    }

    pub fn x(&mut self, title: Text, style: Style, values: Vec<f64>) -> &mut Self {
        self.x = Axis { title: title.get(self.lang), style, values };
        self
    }

    pub fn y(&mut self, title: Text, style: Style, values: Vec<f64>) -> &mut Self {
        self.y = Axis { title: title.get(self.lang), style, values };
        self
    }

    /// The first and the last whole number that the point at `x` stands for, if the series is binned.
    pub fn bin_ends(&self, x: f64) -> Option<[f64; 2]> {
        let half = (self.bin - 1.0) / 2.0;
        (half > 0.0).then_some([x - half, x + half])
    }

    /// The same points as a table. A distribution's also has the chance of at least each value.
    pub fn table(&self) -> Table {
        let mut table = Table::new(&format!("{}.points", self.id), &Text::plain(&self.title), self.lang);
        table.add_column("x", Text::plain(&self.x.title));
        table.add_column("y", Text::plain(&self.y.title));
        for (&x, &y) in self.x.values.iter().zip(&self.y.values) {
            let show = |x: f64| Value::Float(x).show(self.x.style);
            let x = match self.bin_ends(x) {
                Some(ends) => Cell::Text(ends.map(show).join("–")),
                None => Cell::Number(x.into(), self.x.style),
            };
            table.add_row(vec![x, Cell::Number(y.into(), self.y.style)]);
        }
        if self.shape == Shape::Bars {
            table.add_column("at_least", t!("At least this", "이 값 이상"));
            let mut below = 0.0;
            for (row, chance) in table.rows.iter_mut().zip(&self.y.values) {
                // The points may leave out a far tail, or the chance of never, so this counts down from 1.
                let at_least = if below == 0.0 { 1.into() } else { Value::chance(1.0 - below) };
                below += chance;
                row.cells.push(Cell::share(at_least));
            }
        }
        table
    }

    pub fn mark(&mut self, x: f64, label: Text) -> &mut Self {
        self.marks.push((x, label.get(self.lang)));
        self
    }
}
