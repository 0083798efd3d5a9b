//! Finds the combinations of the unknowns that explain the most hits under one rounding, by branch and bound.
//!
//! The ranges of the unknowns are halved again and again. Each part keeps the hits whose damage lies
//! within its bounds, and no combination in it can explain any other. Say that `K` = 137 has explained
//! 20 of 25 hits, and that the bounds for `K` from 5,001 to 10,000 leave 3. That half is dropped whole.
//! Only the combinations in the small parts that remain are evaluated exactly.

use super::model::{Model, Predictor, Rounding};
use crate::{
    calculators::forecast::Forecast,
    error::Result,
    formula::{Enclosure, Interval},
    work,
};
use std::{cmp::Reverse, ops::Range};

/// A part with no more combinations is not halved again. Rolls make it dearer to try than to bound.
const SMALL_PART: u64 = 8;
const SMALL_PART_WITH_ROLLS: u64 = 3;

/// The combinations that explain the most hits.
pub struct Tally {
    pub explained: usize,
    /// Each with the log of the chance that it gives the hits that it explains.
    pub combinations: Vec<(u32, f64)>,
}

impl Tally {
    /// It has no combination if none explains `needed` hits.
    pub fn count(model: &Model, rounding: Rounding, needed: usize, forecast: &mut Forecast) -> Result<Self> {
        let rules = model.rules(rounding);
        let mut search = Search {
            model,
            enclosure: Enclosure::new(&model.formula, &rules),
            predictor: model.predictor(rounding),
            forecast,
            input_bounds: model.hits.iter().map(|hit| model.input_bounds(hit)).collect(),
            damages: model.hits.iter().map(|hit| hit.damage.to_f64()).collect(),
            small_part: if model.formula.has_rolls() { SMALL_PART_WITH_ROLLS } else { SMALL_PART },
            best: Self { explained: needed.max(1), combinations: Vec::new() },
        };
        // A wrong candidate is least likely to match a large hit by luck, so those are tried first.
        let mut hits: Vec<usize> = (0..model.hits.len()).collect();
        hits.sort_by_key(|&hit| Reverse(&model.hits[hit].damage));
        let whole = search.bound(model.unknowns.iter().map(|unknown| 0..unknown.len).collect(), &hits)?;
        search.visit(whole)?;
        let mut best = search.best;
        if best.combinations.is_empty() && needed == 0 {
            best = Self { explained: 0, combinations: (0..model.combinations).map(|it| (it, 0.0)).collect() };
        }
        best.combinations.sort_unstable_by_key(|&(combination, _)| combination);
        Ok(best)
    }
}

/// Some of the combinations.
struct Part {
    /// The indices of each unknown.
    ranges: Vec<Range<u32>>,
    /// The hits that its bounds allow, by their places among the model's.
    hits: Vec<usize>,
}

impl Part {
    fn size(&self) -> u64 {
        self.ranges.iter().map(|range| range.len() as u64).product()
    }
}

/// For the forecast, a step is one hit under one combination, whether it is tested or ruled out.
struct Search<'a> {
    model: &'a Model,
    enclosure: Enclosure<'a>,
    predictor: Predictor<'a>,
    forecast: &'a mut Forecast,
    /// For each hit. The unknowns have the bounds of the part that was last looked at.
    input_bounds: Vec<Vec<Interval>>,
    damages: Vec<f64>,
    small_part: u64,
    best: Tally,
}

impl Search<'_> {
    /// The part with these ranges, and with those of `hits` that it allows.
    fn bound(&mut self, ranges: Vec<Range<u32>>, hits: &[usize]) -> Result<Part> {
        work::spend(self.enclosure.cost() * hits.len() as u64)?;
        for (unknown, range) in self.model.unknowns.iter().zip(&ranges) {
            let [low, high] = [range.start, range.end - 1].map(|index| unknown.value(index).to_f64());
            hits.iter().for_each(|&hit| self.input_bounds[hit][unknown.input] = Interval::new(low, high));
        }
        let mut part = Part { ranges, hits: Vec::with_capacity(hits.len()) };
        for (done, &hit) in hits.iter().enumerate() {
            if part.hits.len() + hits.len() - done < self.best.explained {
                break;
            }
            if self.enclosure.damage(&self.input_bounds[hit]).contains(self.damages[hit]) {
                part.hits.push(hit);
            }
        }
        self.forecast.skip(part.size() * (hits.len() - part.hits.len()) as u64);
        Ok(part)
    }

    fn visit(&mut self, part: Part) -> Result<()> {
        if part.hits.len() < self.best.explained {
            self.forecast.skip(part.size() * part.hits.len() as u64);
            return Ok(());
        }
        let widest = (0..part.ranges.len()).max_by_key(|&unknown| part.ranges[unknown].len());
        let Some(widest) = widest.filter(|_| part.size() > self.small_part) else {
            return self.test_all(&part.hits, &part.ranges, 0);
        };
        let Range { start, end } = part.ranges[widest];
        let mut half = |range| {
            let mut ranges = part.ranges.clone();
            ranges[widest] = range;
            self.bound(ranges, &part.hits)
        };
        let mut halves = [half(start..start.midpoint(end))?, half(start.midpoint(end)..end)?];
        // The sooner a good combination is found, the more parts it rules out.
        halves.sort_by_key(|half| Reverse(half.hits.len()));
        halves.into_iter().try_for_each(|half| self.visit(half))
    }

    /// Tests each combination of `ranges`. The unknowns after those are settled, and make up `rest`.
    fn test_all(&mut self, hits: &[usize], ranges: &[Range<u32>], rest: u32) -> Result<()> {
        let Some((last, earlier)) = ranges.split_last() else { return self.test(hits, rest) };
        let stride = self.model.unknowns[earlier.len()].stride;
        last.clone().try_for_each(|index| self.test_all(hits, earlier, rest + index * stride))
    }

    fn test(&mut self, hits: &[usize], combination: u32) -> Result<()> {
        let (mut explained, mut log_likelihood) = (0, 0.0);
        for (done, &hit) in hits.iter().enumerate() {
            let left = hits.len() - done;
            if explained + left < self.best.explained {
                self.forecast.skip(left as u64);
                return Ok(());
            }
            let hit = &self.model.hits[hit];
            let chance = self.forecast.step(|| self.predictor.chance(hit, combination))?;
            if chance > 0.0 {
                explained += 1;
                log_likelihood += chance.ln();
            }
        }
        if explained > self.best.explained {
            self.best = Tally { explained, combinations: Vec::new() };
        }
        if explained == self.best.explained {
            self.best.combinations.push((combination, log_likelihood));
        }
        Ok(())
    }
}
