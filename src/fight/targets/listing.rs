//! The table of targets in a report.

use super::{
    Chosen, KEY, Lineup,
    outcomes::{RowResult, outcomes, spikes},
};
use crate::{
    error::Result,
    fight::keys,
    number::{Style, Value},
    report::{Cell, Mark, Report},
    sheet::{Sheet, line_number},
    t,
    text::Text,
    work,
};

/// Your own come first, so that a bad cell of the target's attack leaves them standing.
const FIGURES: [&str; 9] = [
    "damage.mean",
    "hits.mean",
    "hits.p95",
    "kill",
    "time.mean",
    "survive.mean",
    "win",
    "win.time",
    "win.left",
];

pub(super) struct Listing<'a> {
    pub lineup: &'a Lineup<'a>,
    pub sheet: &'a Sheet,
    names: Option<usize>,
    pub chosen: Option<usize>,
    outcomes: Vec<RowResult>,
    /// Each row's mean hits; NaN where there is none.
    pub hits: Vec<f64>,
    pub spikes: Vec<(usize, f64)>,
}

impl<'a> Lineup<'a> {
    /// The report on the chosen fight and, with a sheet, on every row.
    pub fn report(&'a self, chosen: Option<&Chosen>, report: &mut Report) -> Result<()> {
        let Some(table) = &self.table else {
            return chosen.map_or(Ok(()), |chosen| chosen.fight.report(report));
        };
        let (sheet, names, against) = (&*table.sheet, table.name_column()?, table.against_column()?);
        let own = outcomes(self, sheet, chosen, &FIGURES)?;
        let hits: Vec<f64> =
            own.iter().map(|outcome| outcome.get(1).map_or(f64::NAN, Value::to_f64)).collect();
        let listing = Listing {
            lineup: self,
            sheet,
            names,
            chosen: chosen.and_then(|chosen| chosen.row),
            outcomes: own,
            spikes: spikes(&hits),
            hits,
        };
        if let Some(chosen) = chosen {
            work::part(999, 1000, || chosen.fight.report(report))?;
        }
        listing.add_table(report);
        listing.add_chart(against, report);
        listing.summarize(report);
        listing.warn(report);
        Ok(())
    }
}

impl Listing<'_> {
    pub fn name(&self, row: usize) -> Text {
        match self.sheet.name(row, self.names) {
            Some(name) => Text::plain(name),
            None => t!("Row {0}", "{0}행", line_number(self.sheet.line(row))),
        }
    }

    pub fn rows_where(&self, test: &dyn Fn(usize) -> bool) -> Vec<usize> {
        (0..self.sheet.rows()).filter(|&row| test(row)).collect()
    }

    pub fn fault(&self, row: usize) -> Option<&Text> {
        self.outcomes[row].fault.as_ref()
    }

    pub fn is_estimate(&self, row: usize) -> bool {
        self.outcomes[row].is_estimate
    }

    fn note(&self, row: usize) -> Option<Text> {
        let never = || self.hits[row].is_infinite().then(|| t!("Can't be killed", "처치 불가"));
        self.fault(row)
            .cloned()
            .or_else(never)
            .or_else(|| self.is_estimate(row).then(|| t!("Estimated", "추정값")))
    }

    fn add_table(&self, report: &mut Report) {
        let (lang, inputs) = (report.lang, self.lineup.attack.inputs);
        let table = report.add_table(KEY, t!("Every target", "모든 대상"));
        table.explain(t!(
            "Pick a row for its full results.",
            "행을 고르면 그 대상의 자세한 결과를 보여 줍니다."
        ));
        table.row_key = "row".into();
        let within = inputs.number(keys::WITHIN);
        let any_row_has = |figure| self.outcomes.iter().any(|outcome| outcome.get(figure).is_some());
        let is_duel = any_row_has(6);
        let survive = match inputs.text(keys::AFTER) {
            "" => t!("Hits to kill you", "버티는 타수"),
            _ => t!("Hits to kill you, without your effects", "내 효과 없이 버티는 타수"),
        };
        let columns = [
            ("name", t!("Name", "이름"), true),
            ("win", t!("Win chance", "승률"), is_duel),
            ("win.time", t!("Time to win (s)", "승리 시간(초)"), is_duel),
            ("win.left", t!("Health left", "남은 체력"), is_duel),
            ("hp", t!("Hit points", "체력"), true),
            ("damage", t!("Mean damage", "평균 피해"), true),
            ("hits", t!("Hits to kill", "처치 타수"), true),
            ("p95", t!("Hits for a 95% kill", "95% 처치 타수"), true),
            ("note", t!("Note", "비고"), true),
            ("survive", survive, any_row_has(5)),
            ("kill", t!("Kill within {0}", "{0}타 내 처치", inputs.num(keys::WITHIN)), within.is_some()),
            ("time", t!("Time (s)", "시간(초)"), inputs.get(&keys::APS).is_some()),
            ("spike", t!("Spike (× neighbours)", "급등(주변의 배수)"), !self.spikes.is_empty()),
        ];
        for (id, label, _) in columns.iter().filter(|column| column.2) {
            let column = table.add_column(id, label.clone());
            column.figure = figure_in(id).into();
            column.internal = *id == "note" && (0..self.sheet.rows()).all(|row| self.note(row).is_none());
        }
        let mut spikes = self.spikes.iter().peekable();
        for (row, outcome) in self.outcomes.iter().enumerate() {
            let number = |value: Option<&Value>, style| {
                value.map_or(Cell::EMPTY, |value| Cell::Number(value.clone(), style))
            };
            let (note, spike) =
                (self.note(row), spikes.next_if(|spike| spike.0 == row).map(|spike| spike.1.into()));
            let cells = [
                Cell::Text(self.name(row).get(lang)),
                number(outcome.get(6), Style::Share),
                number(outcome.get(7), Style::Number),
                number(outcome.get(8), Style::Share),
                outcome
                    .hp
                    .clone()
                    .or_else(|| Some(self.lineup.hp(row)?.mean()))
                    .map_or(Cell::EMPTY, Cell::number),
                number(outcome.get(0), Style::Number),
                number(outcome.get(1), Style::Number),
                number(outcome.get(2), Style::Number),
                note.as_ref().map_or(Cell::EMPTY, |note| Cell::Text(note.get(lang))),
                number(outcome.get(5), Style::Number),
                number(outcome.get(3), Style::Share),
                number(outcome.get(4), Style::Number),
                number(spike.as_ref(), Style::Fixed(1)),
            ];
            let mut shown = Vec::with_capacity(table.columns.len());
            shown.extend(
                cells.into_iter().zip(&columns).filter_map(|(cell, column)| column.2.then_some(cell)),
            );
            let added = table.add_row(shown);
            let needs_look = note.is_some() || spike.is_some();
            if self.chosen == Some(row) {
                (added.mark, added.hides_alert) = (Mark::Current, needs_look);
            } else if needs_look {
                added.mark = Mark::Alert;
            }
            if outcome.get(1).is_some() || outcome.fault.is_none() {
                added.pick = self.sheet.line(row).to_string();
            }
        }
        report.tables.rotate_right(1);
    }

    /// Names the hardest target, since the answer's own is only one of them.
    fn hardest(&self) -> Option<Text> {
        let each = |figure| {
            self.outcomes.iter().enumerate().filter_map(move |(row, own)| Some((row, own.get(figure)?)))
        };
        let by_size = |a: &(usize, &Value), b: &(usize, &Value)| a.1.to_f64().total_cmp(&b.1.to_f64());
        let (row, detail) = match each(6).min_by(by_size).filter(|(_, win)| win.to_f64() < 0.9995) {
            Some((row, win)) => (row, t!("you win {0}", "승률 {0}", win.brief(Style::Share))),
            None => {
                let (row, hits) = each(1).filter(|(_, hits)| hits.to_f64().is_finite()).max_by(by_size)?;
                (row, t!("{0:hit|hits} on average", "평균 {0}타", hits.brief(Style::Number)))
            }
        };
        let name = self.name(row);
        (self.chosen != Some(row))
            .then(|| t!("The hardest is {0}: {1}.", "가장 어려운 대상: {0}({1}).", name, detail))
    }

    fn summarize(&self, report: &mut Report) {
        let summary = match self.chosen.or(self.lineup.named()) {
            Some(row) => {
                let fault = self.fault(row).filter(|_| report.summary.is_empty());
                let answer = fault.cloned().unwrap_or(Text::plain(&report.summary));
                let own = t!("{0}: {1}", "{0}: {1}", self.name(row), answer);
                Text::join([own].into_iter().chain(self.hardest()).collect(), " ")
            }
            None => t!(
                "No row of the table can be used. Each row's note names its bad cell.",
                "표에 계산할 수 있는 행이 없습니다. 각 행의 비고에서 잘못된 칸을 확인하세요."
            ),
        };
        report.summarize(summary);
    }
}

/// The figure that a column holds for each row, if it holds one.
fn figure_in(column: &str) -> &'static str {
    match column {
        "damage" => "damage.mean",
        "hits" => "hits.mean",
        "p95" => "hits.p95",
        "survive" => "survive.mean",
        "kill" => "kill",
        "time" => "time.mean",
        "win" => "win",
        "win.time" => "win.time",
        "win.left" => "win.left",
        _ => "",
    }
}
