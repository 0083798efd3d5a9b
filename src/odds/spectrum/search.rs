//! Finds the frequencies that matter by ruling out bands of the rest.

use super::{
    bound, exact,
    phase::{Complex, Lanes, radians},
    totals,
    waves::{self, Waves},
    window::{Wave, Window, faintest},
};
use crate::odds::{
    curve::{Curve, MAX_TABLE},
    sum::Sum,
};
use crate::work::Budget;
use std::ops::Range;

/// Rounding grows along a row, so each is started afresh after this many.
const MAX_ROW: u64 = 512;
const MAX_WAVES: usize = 1 << 21;

/// Gives up as soon as it is bound to cost more than `rival` nanoseconds.
pub fn search(sum: &Sum, rival: f64, budget: Budget) -> Option<Box<dyn Curve>> {
    let mut allowed = rival.min(budget.left());
    let length = sum.last - sum.first;
    // The first few counts of a wide draw need the most frequencies, but only a short period.
    let early = sum.first < 8.0 && sum.last > 2.0 * sum.first && length <= MAX_TABLE && sum.draw.width > 1000;
    if !early && length > 64.0 {
        let survey = Survey::new(sum, sum.first, sum.last, &mut allowed, budget)?;
        let mut waves = vec![];
        survey.evaluate(budget, &mut |found| {
            (waves.len() + found.len() <= MAX_WAVES).then(|| waves.extend_from_slice(found))
        })?;
        return Some(Box::new(Waves { sum: sum.clone(), window: survey.window, waves }));
    }
    let mut table = waves::first_draw(sum);
    let (mut surveys, mut from) = (vec![], table.span().1);
    while from < sum.last {
        let end =
            if early && from < 2000.0 { (2.0 * from - 1.0).max(from + 1.0).min(sum.last) } else { sum.last };
        surveys.push(Survey::new(sum, from, end, &mut allowed, budget)?);
        from = end;
    }
    for survey in surveys {
        let chances = waves::extend(&mut table, sum, &survey.window);
        survey.evaluate(budget, &mut |found| {
            waves::add(sum, found, survey.window.first, 1.0, chances);
            Some(())
        })?;
    }
    Some(Box::new(table))
}

struct Survey<'a> {
    sum: &'a Sum,
    window: Window,
    /// The bands that were not ruled out.
    bands: Vec<Range<u64>>,
    /// Roughly the nanoseconds that a frequency costs once it is found.
    upkeep: f64,
}

impl<'a> Survey<'a> {
    /// Takes all that it and its evaluation will cost out of `allowed`.
    fn new(sum: &'a Sum, first: f64, end: f64, allowed: &mut f64, budget: Budget) -> Option<Self> {
        let window = Window::new(sum, first, end)?;
        let charted = waves::cost(window.length.min(4.0 * first + 4.0).min(500.0));
        let upkeep = if window.length > 500.0 { charted + totals::cost(sum, &window) } else { charted };
        let mut survey = Self { sum, window, bands: vec![], upkeep };
        let (mut variance, mut width, mut test) = (0.0, 1.0_f64, 60.0);
        for (part, count) in sum.parts(first) {
            variance += count * part.variance;
            width = width.max((part.max - part.min) as f64);
            test += 6.0 * part.singles + 15.0 * (part.runs.len() as f64 - part.singles);
        }
        let (period, end) = (window.period as f64 * sum.step as f64, window.period / 2 + 1);
        // What a normal distribution would keep, and how far |φ| is sure to keep falling.
        let central = ((1.4 * period / variance.sqrt()) as u64).max(1).min(end - 1) + 1;
        let falling = ((period / width / 2.0) as u64).min(end);
        let tests = survey.fewest_tests() * test;
        let mut from = if tests > survey.cost(end as f64) { end } else { central };
        *allowed -= survey.keep(1..from);
        if from < end && tests > *allowed {
            return None;
        }
        while from < end {
            let octave = from..(2 * from).min(end);
            from = octave.end;
            if survey.sift(octave, test, allowed, budget)? && from < falling {
                from = falling;
            }
        }
        (*allowed > 0.0).then_some(survey)
    }

    /// Halves a band until each part is ruled out or kept. Says whether its top was ruled out.
    fn sift(&mut self, band: Range<u64>, test: f64, allowed: &mut f64, budget: Budget) -> Option<bool> {
        *allowed -= test;
        (*allowed > 0.0).then(|| budget.spend(test))??;
        if self.rules_out(&band) {
            return Some(true);
        }
        // A narrow band is quicker to evaluate than to halve.
        let length = band.end - band.start;
        if length <= 2 || self.cost(length as f64) - self.cost(0.0) <= 6.0 * test {
            *allowed -= self.keep(band);
            return Some(false);
        }
        let middle = band.start + length / 2;
        self.sift(band.start..middle, test, allowed, budget)?;
        self.sift(middle..band.end, test, allowed, budget)
    }

    /// The least |φ| that matters at a frequency.
    fn level(&self, frequency: u64) -> f64 {
        (faintest(frequency) / self.sum.parts(self.window.first).map(|part| part.1).sum::<f64>()).exp()
    }

    /// A low guess. Values outside runs cancel slowly, so with few draws they take many narrow bands.
    fn fewest_tests(&self) -> f64 {
        let (draw, level) = (&self.sum.draw, self.level(1 << 10));
        let octaves = ((draw.roughness / level).min(3.0) * draw.width as f64 / 16.0).max(1.0).ln();
        let narrow = if draw.single_chance > level { 2.0 * octaves / (level * level) } else { 0.0 };
        // And no band can be ruled out that is much wider than 1 over the gaps between values.
        if self.sum.head.is_some() { narrow } else { narrow.max(0.5 / draw.crowding) }
    }

    /// Returns what the band will cost.
    fn keep(&mut self, band: Range<u64>) -> f64 {
        let length = band.end - band.start;
        match self.bands.last_mut() {
            Some(last) if last.end == band.start => last.end = band.end,
            _ => self.bands.push(band),
        }
        self.cost(length as f64)
    }

    fn cost(&self, length: f64) -> f64 {
        let rows: f64 = self.sum.parts(0.0).map(|(part, _)| exact::cost(part, length)).sum();
        rows + length * self.upkeep
    }

    fn rules_out(&self, band: &Range<u64>) -> bool {
        let (low, high) = (self.window.angle(band.start), self.window.angle(band.end - 1));
        let (middle, half) = (low.midpoint(high), radians((high - low) / 2));
        let mut left = faintest(band.start);
        // Wide blocks cancel more within themselves, but are sure of a narrower band.
        let level = self.level(band.start);
        self.sum.parts(self.window.first).filter(|(part, count)| part.width > 0 && *count > 0.0).any(
            |(part, count)| {
                let (scale, enough) = (part.step / self.sum.step, -(left / count).exp_m1());
                let half = half * scale as f64;
                let found =
                    bound::shortfall(part, middle.wrapping_mul(scale), half, 1.5 * level / half, enough);
                left -= count * (-found).ln_1p();
                found >= enough
            },
        )
    }

    fn evaluate(&self, budget: Budget, take: &mut dyn FnMut(&[Wave]) -> Option<()>) -> Option<()> {
        let (sum, window) = (self.sum, &self.window);
        let mut found = Vec::with_capacity(64);
        for band in &self.bands {
            for start in band.clone().step_by(MAX_ROW as usize) {
                let length = (band.end - start).min(MAX_ROW) as usize;
                budget.spend(self.cost(length as f64))?;
                let mut rows = sum.parts(0.0).map(|(part, count)| {
                    let step = window.angle(1).wrapping_mul(part.step / sum.step);
                    (exact::row(part, step.wrapping_mul(start), step, length), count)
                });
                let (bases, head) = (rows.next()?.0, rows.next());
                found.clear();
                for (i, (frequency, base)) in (start..).zip(bases).enumerate() {
                    if window.keeps(frequency, base) {
                        let mut wave = window.wave(window.angle(frequency), base);
                        if let Some((row, count)) = &head {
                            let mut lanes = Lanes::default();
                            lanes.set(0, row[i]);
                            wave.weight = wave.weight * (Complex::ONE + lanes.power(*count).get(0));
                        }
                        found.push(wave);
                    }
                }
                take(&found)?;
            }
        }
        Some(())
    }
}
