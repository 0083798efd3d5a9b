//! Marks the values of the plotted figure as below, inside or above a band.

use super::{
    bound::{Bound, split_aim},
    keys,
};
use crate::{
    build::Inputs,
    calculators::goals::USUAL_PLOT,
    error::{Error, Result},
    number::{Style, Value},
    report::{Aim, Cell, CellMark, Report, Table},
    t,
    text::{Lang, Text},
};

struct Band {
    low: Option<Bound>,
    high: Option<Bound>,
    style: Style,
}

impl Band {
    fn read(text: &str, style: Style) -> Result<Self> {
        let (low, high) = split_aim(text).ok_or_else(|| {
            let message = t!(
                "Give the band as its two ends, such as 4:8. Either end may be left out.",
                "목표 범위는 4:8처럼 양 끝을 적어 주세요. 한쪽은 비워도 됩니다."
            );
            Error::bad_value("", message)
        })?;
        let end =
            |text: &str, at_least| (!text.trim().is_empty()).then(|| Bound::read(text, at_least, style));
        let (low, high) = (end(low, true).transpose()?, end(high, false).transpose()?);
        if low.as_ref().zip(high.as_ref()).is_some_and(|(low, high)| low.number > high.number) {
            return Err(Error::bad_value("", t!("Put the lower end first.", "작은 값을 먼저 적어 주세요.")));
        }
        Ok(Self { low, high, style })
    }

    fn mark(&self, value: &Value) -> CellMark {
        let misses = |end: &Option<Bound>| end.as_ref().is_some_and(|end| !end.is_met_by(value));
        if misses(&self.low) {
            CellMark::Below
        } else if misses(&self.high) {
            CellMark::Above
        } else {
            CellMark::Inside
        }
    }

    fn on_chart(&self, lang: Lang) -> Aim {
        let end = |end: &Option<Bound>, open: f64| end.as_ref().map_or(open, |end| end.number.to_f64());
        let (low, high) = (end(&self.low, f64::NEG_INFINITY), end(&self.high, f64::INFINITY));
        Aim { low, high, text: self.describe().get(lang) }
    }

    fn describe(&self) -> Text {
        match [&self.low, &self.high].map(|end| end.as_ref().map(|end| end.number.styled(self.style))) {
            [Some(low), Some(high)] => t!("{0} to {1}", "{0}~{1}", low, high),
            [Some(low), None] => t!("{0} or more", "{0} 이상", low),
            [None, Some(high)] => t!("{0} or less", "{0} 이하", high),
            [None, None] => t!("anything", "제한 없음"),
        }
    }
}

/// The id of the figure that a sweep or a table of targets plots.
pub fn plotted(inputs: &Inputs) -> &str {
    Some(inputs.text(keys::PLOT).trim()).filter(|id| !id.is_empty()).unwrap_or(USUAL_PLOT)
}

pub fn add(inputs: &Inputs, report: &mut Report) -> Result<()> {
    let (text, figure) = (inputs.text(keys::AIM).trim(), plotted(inputs));
    if text.is_empty() || split_aim(text) == Some(("", "")) {
        return Ok(());
    }
    let style = report.tables.iter().find_map(|table| style_in(table, figure));
    let band = Band::read(text, style.unwrap_or_default()).map_err(|error| error.with_key(&keys::AIM))?;
    if style.is_none() {
        let text = t!(
            "The aim marks nothing, since no sweep, grid or table of targets shows the plotted figure.",
            "그릴 결과가 나오는 구간 그래프, 격자, 대상 표가 없어 목표 범위를 표시하지 못했습니다."
        );
        report.warn("aim_unused", text);
    }
    for table in &mut report.tables {
        mark(table, figure, &band);
    }
    for series in report.series.iter_mut().filter(|series| series.figure == figure) {
        series.aim = Some(band.on_chart(series.lang));
    }
    Ok(())
}

fn columns_of(table: &Table, figure: &str) -> Vec<usize> {
    (0..table.columns.len()).filter(|&column| table.columns[column].figure == figure).collect()
}

fn style_in(table: &Table, figure: &str) -> Option<Style> {
    let columns = columns_of(table, figure);
    let mut cells = table.rows.iter().flat_map(|row| columns.iter().map(|&column| &row.cells[column]));
    cells.find_map(|cell| if let Cell::Number(_, style) = cell { Some(*style) } else { None })
}

fn mark(table: &mut Table, figure: &str, band: &Band) {
    let columns = columns_of(table, figure);
    if columns.is_empty() {
        return;
    }
    for row in &mut table.rows {
        let marks =
            columns.iter().filter_map(|&column| Some((column, band.mark(row.cells[column].value()?))));
        row.cell_marks.extend(marks);
    }
    let count = |wanted: CellMark| {
        let marked = table.rows.iter().flat_map(|row| &row.cell_marks).filter(|(_, mark)| *mark == wanted);
        t!("{0} {1}", "{0} {1}개", wanted.symbol(), marked.count())
    };
    let legend = t!(
        "Aiming for {0}: {1} below, {2} within, {3} above.",
        "목표 범위 {0}: 미만 {1}, 범위 안 {2}, 초과 {3}.",
        band.describe(),
        count(CellMark::Below),
        count(CellMark::Inside),
        count(CellMark::Above)
    );
    table.aim = band.describe().get(table.lang);
    table.note = format!("{} {}", legend.get(table.lang), table.note).trim_end().into();
}
