//! The chance of reaching the goal from the low frequencies alone. `proof` says how far off that is.

use super::{
    Slabs, exact,
    phase::Complex,
    proof::{Proof, Used},
    waves,
    window::{Wave, Window},
};
use crate::{
    odds::{Draw, curve::Table, stand_in::Truth, sum::Sum},
    work::Budget,
};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

const SHORT_ROW: u64 = 32;
/// Rows this long are quicker, where millions of frequencies are needed.
const LONG_ROW: u64 = 512;
/// Rough nanoseconds for one frequency, beyond finding φ: one that is skipped, and one that the proof counts.
const SKIP_COST: f64 = 3.0;
const PROOF_COST: f64 = 100.0;
/// A window of more draws than this is kept as its waves, and each then costs a report this much.
const KEPT_DRAWS: f64 = 1000.0;
const KEPT_WAVE_COST: f64 = 6000.0;
/// Within this many nanoseconds, it takes every frequency that a float could feel.
const CHEAP: f64 = 3e5;
/// Past this many draws, the frequencies die out too soon for their energy to be worth finding.
const FEW_DRAWS: f64 = 8.0;
/// In a draw with no runs, a frequency whose φⁿ is below this is only counted as an error.
const SKIPPED: f64 = 1e-9;

/// Solves windows of counts for one draw, and keeps the rows of φ that they share.
pub struct LowPass<'a> {
    pub draw: Draw,
    pub truth: Truth<'a>,
    /// For a draw with no runs: the error at which to stop taking more frequencies.
    pub aim: f64,
    rows: FxHashMap<(u64, u64), Vec<Complex>>,
    energy: OnceCell<f64>,
}

impl<'a> LowPass<'a> {
    pub fn new(draw: Draw, truth: Truth<'a>, aim: f64) -> Self {
        Self { draw, truth, aim, rows: FxHashMap::default(), energy: OnceCell::new() }
    }

    /// A stand-in's draw only outlines its slabs, so their own chances count wherever there are any.
    fn slabs(&self) -> Option<&'a Slabs> {
        self.truth.stand_in.map(|placed| &placed.slabs).filter(|slabs| slabs.chance() > 0.0)
    }

    /// The start of a table, as [`waves::first_draw`] gives it.
    pub fn first_draw(&self, sum: &Sum) -> Table {
        let mut table = waves::first_draw(sum);
        if let (Some(chance), Some(slabs)) = (table.chances.first_mut(), self.slabs()) {
            let singles =
                self.draw.single_runs().filter(|run| i128::from(self.draw.value(run.first)) >= sum.goal);
            *chance = singles.map(|run| run.chance).sum::<f64>()
                + (1.0 - self.draw.single_chance) * slabs.chance_from(sum.goal as u64);
        }
        table
    }

    /// The waves for the counts from `first` to before `end`, and the most that any of their chances
    /// can be off. The more of the budget there is, the smaller that is.
    pub fn solve(
        &mut self,
        sum: &Sum,
        first: f64,
        end: f64,
        budget: Budget,
    ) -> Option<(Window, Vec<Wave>, f64)> {
        let window = Window::new(sum, first, end)?;
        let (draw, slabs) = (&self.draw, self.slabs());
        // Parseval's identity holds while the slabs are all there is, and fit one period.
        let energy = slabs.filter(|_| draw.singles == 0.0 && draw.width < window.period && first < FEW_DRAWS);
        let energy = energy.map_or(f64::INFINITY, |slabs| *self.energy.get_or_init(|| slabs.energy()));
        let proof = Proof::new(draw, self.truth, &window, sum.step, energy);
        let is_smooth = slabs.is_some();
        let length = if is_smooth { SHORT_ROW } else { LONG_ROW };
        let cost = match slabs {
            Some(slabs) => slabs.cost(length as f64) + (PROOF_COST + 10.0 * draw.singles) * length as f64,
            None => exact::cost(draw, length as f64) + SKIP_COST * length as f64,
        };
        let max_waves =
            if is_smooth && first >= KEPT_DRAWS { budget.left() / KEPT_WAVE_COST } else { f64::INFINITY };
        let faint = if is_smooth { -1.0 } else { SKIPPED.powf(2.0 / first) - 1.0 };
        let (mut waves, mut used, mut spent) = (Vec::new(), Used::default(), 0.0);
        for start in (1..=window.period / 2).step_by(length as usize) {
            let unit = window.angle(1);
            if waves.len() as f64 > max_waves || budget.spend(cost).is_none() {
                break;
            }
            let fresh;
            let row = if let Some(slabs) = slabs {
                &*self
                    .rows
                    .entry((window.period, start))
                    .or_insert_with(|| smooth_row(draw, slabs, unit, start))
            } else {
                fresh = exact::row(draw, unit.wrapping_mul(start), unit, length as usize);
                &fresh
            };
            for (frequency, &base) in
                (start..=window.period / 2).zip(row).filter(|(_, base)| base.growth() > faint)
            {
                proof.count(&mut used, frequency as f64, base);
                if window.keeps(frequency, base) {
                    waves.push(window.wave(window.angle(frequency), base));
                }
            }
            (used.count, spent) = ((start + length - 1).min(window.period / 2) as f64, spent + cost);
            let is_enough = if is_smooth {
                proof.tail(&used) < if spent > CHEAP { proof.fair_tail() } else { 1e-12 }
            } else {
                // More frequencies only add to the kernel's sum, so it shows early if the aim is out of reach.
                let affordable = used.count + budget.left() / cost * length as f64;
                proof.cut_at(&used, used.count) < self.aim || used.size / affordable > self.aim
            };
            if is_enough {
                break;
            }
        }
        let error = if is_smooth {
            (proof.by_swapping() + proof.tail(&used)).min(proof.by_spectrum(&used))
        } else {
            proof.cut_at(&used, used.count) + 2.0 * SKIPPED * used.count.ln()
        };
        (used.count > 0.0).then_some((window, waves, error))
    }
}

/// φ − 1 of a stand-in: that of its slabs, and of its single values.
fn smooth_row(draw: &Draw, slabs: &Slabs, unit: u64, start: u64) -> Vec<Complex> {
    let mut row = slabs.row(draw.anchor, unit, start, SHORT_ROW as usize);
    row.iter_mut().for_each(|value| *value = value.scale(1.0 - draw.single_chance));
    for run in draw.single_runs() {
        for (value, frequency) in row.iter_mut().zip(start..) {
            *value =
                *value + exact::run_cis_m1(run, draw.centre, unit.wrapping_mul(frequency)).scale(run.chance);
        }
    }
    row
}
