//! The figures of every row.

use super::{Chosen, Lineup};
use crate::{
    error::{Code, Error, Result},
    fight::{Fight, Health},
    number::Value,
    sheet::{Sheet, line_number},
    t,
    text::Text,
    work,
};

/// A spike takes this many times the hits of the rows around it, and at least this many more.
const SPIKE: f64 = 2.0;
const NEIGHBOURS: usize = 3;

#[derive(Clone, Default)]
pub struct RowResult {
    /// One for each figure asked for, up to the first that can't be computed.
    pub figures: Vec<Option<Value>>,
    /// The mean hit points, unless the fight couldn't be set up.
    pub hp: Option<Value>,
    pub fault: Option<Text>,
    pub is_estimate: bool,
}

impl RowResult {
    fn measure(&mut self, fight: &Fight, ids: &[&str]) -> Result<()> {
        self.hp = fight.terms.hp.as_ref().map(Health::mean);
        self.figures.reserve_exact(ids.len());
        for id in ids {
            self.figures.push(fight.figure(id)?);
        }
        self.is_estimate = fight.is_estimate()? || fight.reply()?.map_or(Ok(false), Fight::is_estimate)?;
        Ok(())
    }

    pub fn get(&self, at: usize) -> Option<&Value> {
        self.figures.get(at)?.as_ref()
    }
}

/// In the sheet's order. The chosen fight is solved once, for its row and for its own report.
pub fn outcomes(
    lineup: &Lineup,
    sheet: &Sheet,
    chosen: Option<&Chosen>,
    ids: &[&str],
) -> Result<Vec<RowResult>> {
    let rows = sheet.rows();
    // Refuses the page's own thread at once if the table is long.
    work::spend(rows as u64 * 3_000)?;
    // Rows with the same inputs then come together and share a hit, and only one is held at a time.
    let columns = lineup.columns();
    let key = |row| columns.iter().flat_map(|&column| [sheet.cell(row, column), "\0"]).collect();
    let mut order: Vec<(String, usize)> = (0..rows).map(|row| (key(row), row)).collect();
    order.sort_unstable();
    let (mut outcomes, mut before) = (vec![RowResult::default(); rows], None);
    for (done, &(_, row)) in order.iter().enumerate() {
        let outcome = &mut outcomes[row];
        let mut measure = || -> Result<()> {
            if let Some(chosen) = chosen.filter(|chosen| chosen.row == Some(row)) {
                // An error comes again with the first figure of the duel.
                _ = chosen.fight.duel(true);
                return outcome.measure(&chosen.fight, ids);
            }
            let fight = lineup.fight(Some(row), before.take())?;
            outcome.measure(before.insert(fight), ids)
        };
        outcome.fault = work::part(done, rows, &mut measure).err().map(|error| fault(&error, sheet, row));
        work::part(done, rows, || work::spend(5_000))?;
    }
    Ok(outcomes)
}

/// A bad cell's error names its row. A formula's gives only its own line.
fn fault(error: &Error, sheet: &Sheet, row: usize) -> Text {
    match error.code {
        Code::BadTable => error.message.clone(),
        _ => {
            t!("In row {0} of the table: {1}", "표의 {0}행: {1}", line_number(sheet.line(row)), error.message)
        }
    }
}

/// The rows that take far more hits than the median of those around them, each with its ratio.
/// A steady climb has none, however steep.
pub fn spikes(hits: &[f64]) -> Vec<(usize, f64)> {
    let rows: Vec<usize> = (0..hits.len()).filter(|&row| hits[row].is_finite()).collect();
    let spike = |at: usize| {
        let reach = NEIGHBOURS.min(at).min(rows.len() - 1 - at);
        let mut around: Vec<f64> = rows[at - reach..=at + reach].iter().map(|&row| hits[row]).collect();
        around.sort_unstable_by(f64::total_cmp);
        let (own, usual) = (hits[rows[at]], around[reach]);
        (own >= usual * SPIKE && own >= usual + SPIKE).then(|| (rows[at], own / usual))
    };
    (0..rows.len()).filter_map(spike).collect()
}
