//! Finds the best candidates of each rounding.

use super::{
    keys::UNKNOWN,
    model::{Model, Rounding},
    tally::Tally,
    unknowns::Unknown,
};
use crate::{
    calculators::forecast::Forecast,
    error::Result,
    formula::{Enclosure, Precision, Stage},
    number::{Mode, Num, Policy},
    work,
};

/// In the order of the table's rows.
pub const MODES: [Mode; 7] =
    [Mode::Floor, Mode::Ceil, Mode::Round, Mode::Even, Mode::HalfUp, Mode::HalfDown, Mode::Trunc];
/// Of one rounding's best candidates, so many of the likeliest are listed, and as many from across the rest.
const LISTED: usize = 8;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub rounding: Rounding,
    pub combination: u32,
    /// The log of the chance that it gives the hits that it explains.
    pub log_likelihood: f64,
}

/// The candidates of one rounding that explain the most hits.
pub struct Best {
    pub rounding: Rounding,
    pub explained: usize,
    pub count: usize,
    /// The lowest and the highest index of each unknown among them.
    pub ranges: Vec<(u32, u32)>,
    /// All of them, or a selection if they are many.
    pub listed: Vec<Candidate>,
}

fn roundings(modes: &[Mode], precision: Precision) -> impl Iterator<Item = Rounding> {
    Stage::ALL
        .into_iter()
        .flat_map(move |stage| modes.iter().map(move |&mode| Rounding { mode, stage, precision }))
}

/// The best of every mode at every stage, in exact arithmetic.
pub fn exact(model: &Model) -> Result<Vec<Best>> {
    search(model, &roundings(&MODES, Precision::Exact).collect::<Vec<_>>(), 0)
}

/// For each of `f64`, `f32` and rounding by chance, a candidate that explains every hit, if there is one.
pub fn alternatives(model: &Model) -> Result<Vec<Candidate>> {
    let kinds = [(&MODES[..], Precision::F64), (&MODES, Precision::F32), (&[Mode::Chance], Precision::Exact)];
    let (mut found, needed) = (Vec::new(), model.hits.len());
    for (index, (modes, precision)) in kinds.into_iter().enumerate() {
        let roundings: Vec<_> = roundings(modes, precision).collect();
        let all = work::part(index, kinds.len(), || search(model, &roundings, needed))?;
        let whole = all.iter().filter_map(|best| best.listed.first().copied());
        found.extend(whole.reduce(|a, b| if b.log_likelihood > a.log_likelihood + 1e-9 { b } else { a }));
    }
    Ok(found)
}

/// A rounding lists no candidate if none explains `needed` hits.
fn search(model: &Model, roundings: &[Rounding], needed: usize) -> Result<Vec<Best>> {
    let stand_ins: Vec<_> =
        roundings.iter().map(|&rounding| simplest_equal(model, rounding)).collect::<Result<_>>()?;
    let searched =
        roundings.iter().zip(&stand_ins).filter(|(rounding, stand_in)| rounding == stand_in).count();
    let mut forecast =
        Forecast::new((searched * model.hits.len()) as u64 * u64::from(model.combinations), UNKNOWN.name());
    let mut all: Vec<Best> = Vec::new();
    for (&rounding, stand_in) in roundings.iter().zip(stand_ins) {
        all.push(match all.iter().find(|best| best.rounding == stand_in) {
            Some(best) => {
                let listed =
                    best.listed.iter().map(|&candidate| Candidate { rounding, ..candidate }).collect();
                Best { rounding, listed, ranges: best.ranges.clone(), ..*best }
            }
            None => best(model, rounding, Tally::count(model, rounding, needed, &mut forecast)?),
        });
    }
    Ok(all)
}

/// An earlier rounding that must give the same damage for every hit and combination, or else this one.
fn simplest_equal(model: &Model, mut rounding: Rounding) -> Result<Rounding> {
    let is_kept = |number: &Num| Policy::new(Mode::Floor, model.places).apply(number) == *number;
    // A float engine may not hold even a round number.
    if rounding.stage == Stage::Inputs && rounding.precision == Precision::Exact {
        let firsts = model.unknowns.iter().flat_map(|unknown| [0, 1].map(|index| unknown.value(index)));
        let known = model.hits.iter().flat_map(|hit| &hit.values).chain(model.formula.literals());
        if known.cloned().chain(firsts).all(|number| is_kept(&number)) {
            rounding.stage = Stage::Final;
        }
    }
    // These differ from their twins only below 0, and a result below 0 is raised to the least anyway.
    let twin = match rounding.mode {
        Mode::Trunc => Mode::Floor,
        Mode::HalfUp => Mode::Round,
        _ => return Ok(rounding),
    };
    let rules = model.rules(rounding);
    let mut enclosure = Enclosure::new(&model.formula, &rules);
    for hit in &model.hits {
        work::spend(enclosure.cost())?;
        enclosure.damage(&model.input_bounds(hit));
    }
    Ok(if enclosure.rounds_negatives { rounding } else { Rounding { mode: twin, ..rounding } })
}

fn best(model: &Model, rounding: Rounding, Tally { explained, mut combinations }: Tally) -> Best {
    let range = |unknown: &Unknown| {
        let indices = combinations.iter().map(|&(combination, _)| unknown.index_in(combination));
        indices.fold((u32::MAX, 0), |(low, high), index| (low.min(index), high.max(index)))
    };
    let ranges = model.unknowns.iter().map(range).collect();
    combinations.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let (likeliest, rest) = combinations.split_at(combinations.len().min(LISTED));
    let spread = rest.iter().rev().step_by(rest.len().div_ceil(LISTED).max(1)).rev();
    let candidate = |&(combination, log_likelihood)| Candidate { rounding, combination, log_likelihood };
    let listed = likeliest.iter().chain(spread).map(candidate).collect();
    Best { rounding, explained, count: combinations.len(), ranges, listed }
}
