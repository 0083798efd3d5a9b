//! One figure across a range of one key, or in a grid across two.

use super::{
    axis::Axis,
    keys,
    trial::{Subject, Trial},
};
use crate::{
    build::{Given, Inputs},
    calculators::forecast::Forecast,
    error::{Error, Result},
    number::{Num, Value},
    report::{Cell, Figure, Mark, Report, Shape},
    t,
    text::Text,
};

const MAX_CELLS: u64 = 10_000;

pub struct Sweep {
    rows: Axis,
    /// Makes it a grid.
    columns: Option<Axis>,
}

impl Sweep {
    pub fn read(inputs: &Inputs) -> Result<Option<Self>> {
        let rows = Axis::read(inputs, keys::SWEEP, keys::RANGE)?;
        let columns = Axis::read(inputs, keys::BY, keys::BY_RANGE)?;
        let Some(rows) = rows else {
            let message = t!(
                "A grid needs a sweep for its rows.",
                "격자를 그리려면 행이 될 “바꿔 볼 값”도 필요합니다."
            );
            return columns.map_or(Ok(None), |_| Err(Error::bad_value(&keys::BY, message)));
        };
        rows.require_at_most(MAX_CELLS)?;
        if let Some(columns) = &columns {
            check_grid(&rows, columns)?;
        }
        Ok(Some(Self { rows, columns }))
    }

    pub fn axes(&self) -> impl Iterator<Item = &Axis> {
        [&self.rows].into_iter().chain(&self.columns)
    }

    pub fn add(&self, subject: Subject, report: &mut Report) -> Result<()> {
        let varied = self.axes().map(|axis| axis.field.clone()).collect();
        let mut trial = Trial::new(subject, varied, subject.inputs.text(keys::PLOT).trim())?;
        let samples = [0, 1, 2].map(|at| self.axes().map(|axis| axis.samples()[at].clone()).collect());
        let figure = trial.describe(report, &samples, &keys::PLOT)?;
        let values = self.measure(&mut trial, report)?;
        let own = |axis: &Axis| subject.inputs.get(&axis.field.key).and_then(Given::number);
        if let Some(columns) = &self.columns {
            self.add_grid(columns, &figure, &values, (own(&self.rows), own(columns)), report);
        } else {
            self.add_chart(&figure, &values, own(&self.rows), report);
            self.add_changes(&figure, &values, report);
        }
        Ok(())
    }

    /// The figure at every point, row by row. A point that can't be computed is a gap.
    fn measure(&self, trial: &mut Trial, report: &mut Report) -> Result<Vec<Option<Value>>> {
        let width = self.columns.as_ref().map_or(1, |columns| columns.len);
        let mut forecast = Forecast::new(self.rows.len * width, keys::RANGE.step.name());
        let (mut values, mut first_gap) = (Vec::new(), None);
        for cell in 0..self.rows.len * width {
            let point: Vec<_> = self
                .axes()
                .zip([cell / width, cell % width])
                .map(|(axis, index)| axis.point(index))
                .collect();
            values.push(forecast.step(|| trial.measure(&point))?.unwrap_or_else(|error| {
                first_gap.get_or_insert((point, error));
                None
            }));
        }
        if let Some((point, error)) = first_gap {
            let at = self.axes().zip(&point).map(|(axis, value)| axis.show(value)).collect();
            let text = t!(
                "The sweep has gaps where the build can't be computed, the first at {0}: {1}",
                "계산할 수 없는 값은 비워 두었습니다. 첫 번째는 {0}입니다: {1}",
                Text::join(at, " × "),
                error.message
            );
            report.warn("sweep_gap", text);
        }
        Ok(values)
    }

    fn add_chart(&self, figure: &Figure, values: &[Option<Value>], own: Option<&Num>, report: &mut Report) {
        let field = &self.rows.field;
        let x = self.rows.points().map(|x| x.to_f64()).collect();
        let y = values.iter().map(|y| y.as_ref().map_or(f64::NAN, Value::to_f64)).collect();
        let has_flats = values.windows(2).any(|pair| pair[0] == pair[1]);
        let title = t!("{0}, by {1}", "{1}에 따른 {0}", figure.label, field.label);
        let series = report.add_series("sweep", title, if has_flats { Shape::Steps } else { Shape::Line });
        series.x(field.label.clone(), field.style(), x).y(Text::plain(&figure.label), figure.style, y);
        series.figure = figure.id.clone();
        if let Some(own) = own {
            series.mark(own.to_f64(), t!("now {0}", "현재 {0}", self.rows.show(own)));
        }
    }

    fn add_changes(&self, figure: &Figure, values: &[Option<Value>], report: &mut Report) {
        let field = &self.rows.field;
        let table = report.add_table("sweep", t!("Where it changes", "결과가 바뀌는 지점"));
        table.add_column("x", field.label.clone());
        table.add_column("y", Text::plain(&figure.label)).figure = figure.id.clone();
        table.add_column("change", t!("Change", "변화량"));
        table.row_key = field.key.clone();
        let mut last: Option<&Option<Value>> = None;
        for (x, y) in self.rows.points().zip(values) {
            let both = last.and_then(Option::as_ref).zip(y.as_ref());
            if both.map_or(last == Some(y), |(before, now)| before.agrees_with(now)) {
                continue;
            }
            let change = both.map(|(before, now)| now.minus(before));
            let cells =
                vec![Cell::Number((&x).into(), field.style()), cell(y, figure), cell(&change, figure)];
            table.add_row(cells).pick = x.written();
            last = Some(y);
        }
    }

    fn add_grid(
        &self,
        columns: &Axis,
        figure: &Figure,
        values: &[Option<Value>],
        (own_row, own_column): (Option<&Num>, Option<&Num>),
        report: &mut Report,
    ) {
        let (down, across) = (&self.rows.field, &columns.field);
        let title =
            t!("{0}, by {1} and {2}", "{1:과} {2}에 따른 {0}", figure.label, down.label, across.label);
        let table = report.add_table("grid", title);
        (table.heat, table.row_key, table.column_key) = (true, down.key.clone(), across.key.clone());
        table.add_column("x", Text::join(vec![down.label.clone(), across.label.clone()], " \\ "));
        for (index, value) in columns.points().enumerate() {
            let column = table.add_column(&format!("c{}", index + 1), columns.show(&value));
            (column.pick, column.current) = (value.written(), own_column == Some(&value));
            column.figure = figure.id.clone();
        }
        for (x, values) in self.rows.points().zip(values.chunks(columns.len as usize)) {
            let first = Cell::Number((&x).into(), down.style());
            let row =
                table.add_row([first].into_iter().chain(values.iter().map(|y| cell(y, figure))).collect());
            row.pick = x.written();
            row.mark = if own_row == Some(&x) { Mark::Current } else { Mark::Plain };
        }
    }
}

fn check_grid(rows: &Axis, columns: &Axis) -> Result<()> {
    if rows.field.key == columns.field.key {
        let message = t!(
            "The sweep already varies “{0}”. Pick another number for the columns.",
            "“{0}” 값은 이미 행에서 바꾸고 있습니다. 열에는 다른 항목을 골라 주세요.",
            rows.field.label
        );
        return Err(Error::bad_value(&keys::BY, message));
    }
    if rows.len.saturating_mul(columns.len) > MAX_CELLS {
        let message = t!(
            "That is {0} × {1} cells, and a grid holds {2}. Use larger steps or shorter ranges.",
            "{0} × {1}칸인데 격자는 {2}칸까지만 가능합니다. 간격을 늘리거나 범위를 줄여 주세요.",
            rows.len,
            columns.len,
            MAX_CELLS
        );
        let longer = if rows.len > columns.len { keys::RANGE } else { keys::BY_RANGE };
        return Err(Error::limit(message).blame(&longer.step));
    }
    Ok(())
}

fn cell(value: &Option<Value>, figure: &Figure) -> Cell {
    value.clone().map_or(Cell::EMPTY, |value| Cell::Number(value, figure.style))
}
