//! The chart of every target's hits to kill.

use super::{KEY, listing::Listing};
use crate::{
    number::Style,
    report::{Report, Shape},
    t,
    text::Text,
};

impl Listing<'_> {
    /// The targets stand at their numbers in the column `against`, or else at their rows.
    pub fn add_chart(&self, against: Option<usize>, report: &mut Report) {
        let (lang, sheet) = (report.lang, self.sheet);
        let place = |row: usize| match against {
            Some(column) => sheet.number(row, column, true).ok().map(|number| number.to_f64()),
            None => Some(f64::from(sheet.line(row))),
        };
        let rows = self.rows_where(&|row| !self.hits[row].is_nan());
        let mut points: Vec<(f64, usize)> = rows.iter().filter_map(|&row| Some((place(row)?, row))).collect();
        if let Some(column) = against.filter(|_| points.len() < rows.len()) {
            let text = t!(
                "The chart leaves out {0:row|rows} with no number in column {1}.",
                "{1} 열에 숫자가 없는 {0}개 행은 그래프에서 뺐습니다.",
                rows.len() - points.len(),
                Text::quote(sheet.title(column))
            );
            report.warn("not_plotted", text);
        }
        if points.len() < 2 {
            return;
        }
        points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (title, style) = match against {
            Some(column) => (Text::plain(sheet.title(column)), Style::Number),
            None => (t!("Row of the sheet", "시트의 행"), Style::Bare),
        };
        let chart = report.add_series(KEY, t!("Hits to kill each target", "대상별 처치 타수"), Shape::Dots);
        chart.x(title, style, points.iter().map(|&(x, _)| x).collect());
        let hits = points.iter().map(|&(_, row)| self.hits[row]).collect();
        chart.y(t!("Hits, average", "평균 타수"), Style::Number, hits).figure = "hits.mean".into();
        chart.names = points.iter().map(|&(_, row)| self.name(row).get(lang)).collect();
        let spike = self.spikes.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(row, _)| row);
        if let Some((x, row)) = spike.and_then(place).zip(spike) {
            chart.mark(x, t!("spike: {0}", "급등: {0}", Text::quote(&self.name(row).get(lang))));
        }
        report.series.rotate_right(1);
    }
}
