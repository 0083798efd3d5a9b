//! Tries the best candidates on hits that haven't been seen, to learn which of them differ at all,
//! and which one hit would best tell them apart.

use super::{
    model::{Model, Outcomes, Predictor},
    search::Candidate,
};
use crate::{
    error::Result,
    number::Num,
    odds,
    work::{self, Budget},
};

/// A tie in a rounding may come once in some hundreds of hits, and it is all that tells some modes apart.
const MAX_TRIALS: usize = 3_000;
/// With many candidates or a slow formula, the trials end after this much work, but not before so many.
const USUAL_WORK: u64 = 30_000_000;
const MIN_TRIALS: usize = 60;
/// With a very wide roll even those are too many, and the trials end here.
const MAX_WORK: u64 = 1_000_000_000;
const MAX_SEEN: usize = 50;

/// Candidates that no trial tells apart. The first stands for them all.
pub type Group = Vec<Candidate>;

pub struct NextTest {
    pub values: Vec<Num>,
    /// What each group predicts.
    pub outcomes: Vec<Outcomes>,
}

/// Splits the candidates into groups, which keep their order.
pub fn groups(model: &Model, candidates: &[Candidate]) -> Result<Vec<Group>> {
    let mut predictors = predictors(model, candidates.iter());
    let mut groups: Vec<Vec<usize>> = vec![(0..candidates.len()).collect()];
    let seen = model.hits.iter().take(MAX_SEEN).map(|hit| hit.values.clone());
    let budget = Budget::new(MAX_WORK as f64);
    for values in seen.chain(trials(model)) {
        if groups.len() >= candidates.len() || budget.left() == 0.0 {
            break;
        }
        let mut refined = Vec::new();
        for group in groups {
            if group.len() == 1 {
                refined.push(group);
                continue;
            }
            let mut parts: Vec<(Outcomes, Vec<usize>)> = Vec::new();
            for at in group {
                let outcomes = predictors[at].outcomes(&values, candidates[at].combination)?;
                match parts.iter_mut().find(|(known, _)| are_same(known, &outcomes)) {
                    Some((_, part)) => part.push(at),
                    None => parts.push((outcomes, vec![at])),
                }
            }
            refined.extend(parts.into_iter().map(|(_, part)| part));
        }
        groups = refined;
    }
    groups.sort_unstable();
    Ok(groups.into_iter().map(|group| group.into_iter().map(|at| candidates[at]).collect()).collect())
}

/// The trial whose damage would say the most about which group is right.
pub fn next_test(model: &Model, groups: &[Group]) -> Result<Option<NextTest>> {
    if groups.len() < 2 {
        return Ok(None);
    }
    let mut predictors = predictors(model, groups.iter().map(|group| &group[0]));
    let (mut best, mut most) = (None, 0.0);
    for values in trials(model) {
        let predict =
            |(predictor, group): (&mut Predictor, &Group)| predictor.outcomes(&values, group[0].combination);
        let outcomes: Vec<_> = predictors.iter_mut().zip(groups).map(predict).collect::<Result<_>>()?;
        let information = information(&outcomes);
        if information > most + 1e-9 && outcomes.iter().all(|outcomes| !outcomes.is_empty()) {
            (best, most) = (Some(NextTest { values, outcomes }), information);
        }
    }
    Ok(best)
}

fn predictors<'a, 'c>(
    model: &'a Model,
    candidates: impl Iterator<Item = &'c Candidate>,
) -> Vec<Predictor<'a>> {
    candidates.map(|candidate| model.predictor(candidate.rounding)).collect()
}

fn are_same(a: &Outcomes, b: &Outcomes) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-12)
}

/// The mutual information of the damage and the group: how uncertain the damage is, less how much
/// of that would be left if the group were known.
fn information(predictions: &[Outcomes]) -> f64 {
    let entropy = |chance: f64| if chance > 0.0 { -chance * chance.ln() } else { 0.0 };
    let count = predictions.len() as f64;
    let mut all = predictions.concat();
    let within: f64 = all.iter().map(|&(_, chance)| entropy(chance)).sum();
    all.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mixed = all
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| entropy(same.iter().map(|(_, chance)| chance).sum::<f64>() / count));
    mixed.sum::<f64>() - within / count
}

/// Seeded inputs like those in the table. The early ones lie within the ranges seen, which a tester
/// can surely reach, and every other later one reaches from half the lowest to twice the highest.
fn trials(model: &Model) -> impl Iterator<Item = Vec<Num>> {
    let spans: Vec<_> =
        model.varied_inputs().filter_map(|input| Some((input, Span::of(model, input)?))).collect();
    let (mut uniforms, started_at) = (odds::uniforms(1), work::spent());
    let count = if spans.is_empty() { 0 } else { MAX_TRIALS };
    let has_time = move |&trial: &usize| {
        work::spent() - started_at < if trial < MIN_TRIALS { MAX_WORK } else { USUAL_WORK }
    };
    (0..count).take_while(has_time).map(move |trial| {
        let mut values = model.hits[0].values.clone();
        for ((input, span), uniform) in spans.iter().zip(&mut uniforms) {
            values[*input] = span.pick(uniform, trial >= MIN_TRIALS / 2 && trial % 2 == 1);
        }
        values
    })
}

/// The values of one column.
struct Span {
    low: Num,
    high: Num,
    /// The finest unit that they are written in.
    unit: Num,
}

impl Span {
    fn of(model: &Model, input: usize) -> Option<Self> {
        let values = || model.hits.iter().map(|hit| &hit.values[input]);
        let mut units = (0..=6).map(|places| Num::power_of_ten(-places));
        let unit = units.find(|unit| values().all(|value| (value / unit).is_whole()));
        let unit = unit.unwrap_or_else(|| Num::power_of_ten(-6));
        Some(Self { low: values().min()?.clone(), high: values().max()?.clone(), unit })
    }

    fn pick(&self, uniform: f64, reaches_out: bool) -> Num {
        let [mut low, mut high] = [&self.low, &self.high].map(|end| (end / &self.unit).to_f64());
        // A column of 0 and 1 is a switch, and has no value beyond those.
        if reaches_out && high > 1.0 {
            (low, high) = (low.min((low / 2.0).ceil()), high * 2.0);
        }
        Num::from_f64((low + uniform * (high - low + 1.0)).floor()).unwrap_or_default() * &self.unit
    }
}
