//! What the search comes to.

use super::{
    model::{Model, Observation, Outcomes},
    search::{self, Best, Candidate},
    trials::{self, Group, NextTest},
};
use crate::{
    error::Result,
    number::{Num, Value},
    work,
};

/// The most groups that are listed.
const MAX_GROUPS: usize = 20;

/// How each rounding fares.
pub struct Scores {
    pub roundings: Vec<Best>,
    /// The most hits that one candidate explains.
    pub explained: usize,
}

impl Scores {
    pub fn new(model: &Model) -> Result<Self> {
        let roundings = search::exact(model)?;
        Ok(Self { explained: roundings.iter().map(|best| best.explained).max().unwrap_or(0), roundings })
    }

    pub fn leaders(&self) -> impl Iterator<Item = &Best> {
        self.roundings.iter().filter(|best| best.explained == self.explained)
    }

    /// The lowest and the highest value of an unknown among the best candidates.
    pub fn range(&self, model: &Model, unknown: usize) -> [Num; 2] {
        let ranges = || self.leaders().map(|best| best.ranges[unknown]);
        let ends = [ranges().map(|(low, _)| low).min(), ranges().map(|(_, high)| high).max()];
        ends.map(|index| model.unknowns[unknown].value(index.unwrap_or(0)))
    }

    pub fn figure(&self, model: &Model, id: &str) -> Option<Value> {
        match id {
            "rows" => Some(model.seen.sheet.rows().into()),
            "explained" => Some(self.explained.into()),
            _ => {
                let (name, end) = id.strip_prefix("fit.")?.rsplit_once('.')?;
                let unknown = model.unknowns.iter().position(|unknown| unknown.name == name)?;
                let end = ["min", "max"].iter().position(|&known| known == end)?;
                Some((&self.range(model, unknown)[end]).into())
            }
        }
    }
}

pub struct Findings {
    pub scores: Scores,
    /// The best candidates, the likeliest first. Empty if nothing is explained.
    pub groups: Vec<Group>,
    /// Whether there are more candidates than those.
    pub is_selection: bool,
    pub next: Option<NextTest>,
    /// What the likeliest candidate predicts for each hit.
    pub predictions: Vec<Outcomes>,
    /// Candidates in floats or by chance that explain every hit, where no exact one does.
    pub alternatives: Vec<Candidate>,
}

impl Findings {
    pub fn new(model: &Model) -> Result<Self> {
        let scores = Scores::new(model)?;
        work::part(99, 100, || Self::examine(model, scores))
    }

    fn examine(model: &Model, scores: Scores) -> Result<Self> {
        let mut candidates: Vec<_> = scores.leaders().flat_map(|best| best.listed.iter().copied()).collect();
        // Rounded, so that the noise in a sum of logs leaves the simplest rounding first.
        candidates.sort_by_key(|candidate| (-candidate.log_likelihood * 1e6).round() as i64);
        let mut groups = if scores.explained == 0 { Vec::new() } else { trials::groups(model, &candidates)? };
        let next = trials::next_test(model, &groups)?;
        let is_selection =
            groups.len() > MAX_GROUPS || scores.leaders().any(|best| best.count > best.listed.len());
        groups.truncate(MAX_GROUPS);
        let mut predictor = model.predictor(candidates[0].rounding);
        let predict = |hit: &Observation| predictor.outcomes(&hit.values, candidates[0].combination);
        let predictions = model.hits.iter().map(predict).collect::<Result<_>>()?;
        let is_complete = scores.explained == model.hits.len();
        let alternatives = if is_complete { Vec::new() } else { search::alternatives(model)? };
        Ok(Self { scores, groups, is_selection, next, predictions, alternatives })
    }

    /// Whether the likeliest candidate explains a hit, given by its place among the model's.
    pub fn explains(&self, model: &Model, hit: usize) -> bool {
        self.predictions[hit].iter().any(|(damage, _)| *damage == model.hits[hit].damage.to_f64())
    }
}
