//! The table of rounding modes against stages.

use super::{Fight, fields::stage_label};
use crate::{
    error::Result,
    formula::{Rules, Stage},
    number::{Mode, Policy, Value},
    report::{Cell, Depth, Mark, Report, Stat},
    t,
    text::Say,
    work,
};

/// Rough nanoseconds for one cell of a quick report. Rounding every step by chance can need more.
const QUICK_EFFORT: u64 = 50_000_000;
/// The same for a full report, which the page makes unasked, and for its whole table.
const FULL_EFFORT: u64 = 400_000_000;
const WHOLE_TABLE: f64 = 1.5e9;

impl Fight<'_> {
    pub(super) fn add_policies(&self, report: &mut Report) {
        let (own, lang) = (&self.attack.rules, report.lang);
        let effort = if report.depth == Depth::Quick { QUICK_EFFORT } else { FULL_EFFORT };
        // The first column rounds one and the same last line, so that is computed once.
        let unrounded = Rules { policy: Policy { mode: Mode::None, ..own.policy }, ..own.clone() };
        let plain = (own.stage != Stage::Final && self.hit.samples.is_none())
            .then(|| self.bound.hit(&unrounded).ok());
        let plain = plain.flatten().filter(|plain| plain.samples.is_none());
        let mut gave_up = false;
        let is_whole = own.policy.places >= 0 && self.bound.is_always_whole();
        let common_mean = is_whole.then(|| self.hit.stat(Stat::Mean));
        let table = report.add_table("policies", t!("Does the rounding matter?", "소수점 처리에 따른 차이"));
        table.explain(t!(
            "The average damage under each mode and stage.",
            "소수점 처리 방식과 적용 시점별 평균 피해량입니다."
        ));
        (table.heat, table.row_key, table.column_key) = (true, "round".into(), "stage".into());
        table.add_column("mode", t!("Rounding", "소수점 처리"));
        for stage in Stage::ALL {
            let column = table.add_column(stage.id(), stage_label(stage).say());
            (column.pick, column.current) = (stage.id().into(), stage == own.stage);
        }
        let budget = work::Budget::new(WHOLE_TABLE);
        let never_negative = self.bound.is_never_negative();
        let mut found: Vec<(Rules, Result<Option<Value>>)> = Vec::new();
        for (index, mode) in Mode::ALL.into_iter().enumerate() {
            let mut cells = vec![Cell::Text(mode.label().get(lang).into())];
            for stage in Stage::ALL {
                let mode = if never_negative { on_positives(mode, own.policy.mode) } else { mode };
                let rules = Rules { policy: Policy { mode, ..own.policy }, stage, ..own.clone() };
                let known = match &plain {
                    Some(plain) if rules != *own => (plain, &unrounded),
                    _ => (&self.hit, own),
                };
                let mean = found.iter().find(|earlier| earlier.0 == rules).map(|earlier| earlier.1.clone());
                let mean = mean.or_else(|| common_mean.clone().map(|mean| Ok(Some(mean))));
                let mean = mean.unwrap_or_else(|| {
                    work::part(index, Mode::ALL.len(), || {
                        self.bound.mean_under(&rules, known, effort.min(budget.left() as u64))
                    })
                });
                found.push((rules, mean.clone()));
                gave_up |= matches!(mean, Ok(None));
                cells.push(match mean {
                    Ok(Some(mean)) => Cell::number(mean),
                    Ok(None) => Cell::Text(t!("Too many outcomes", "경우의 수가 너무 많음").get(lang)),
                    Err(error) => Cell::Text(error.message.get(lang)),
                });
            }
            let row = table.add_row(cells);
            row.pick = mode.id().into();
            row.mark = if mode == own.policy.mode { Mark::Current } else { Mark::Plain };
        }
        report.partial |= gave_up && report.depth == Depth::Quick;
    }
}

/// One mode for those that differ only below 0, so that they are worked out once. The build's own comes first.
fn on_positives(mode: Mode, own: Mode) -> Mode {
    let twins = [[Mode::Floor, Mode::Trunc], [Mode::Round, Mode::HalfUp]]
        .into_iter()
        .find(|twins| twins.contains(&mode));
    twins.map_or(mode, |twins| if twins.contains(&own) { own } else { twins[0] })
}
