//! Adds the frequencies up into chances.

use super::{
    phase::{Complex, LANES, Lanes, cis_m1, radians, total},
    totals,
    window::{FAINT, Wave, Window},
};
use crate::odds::{
    curve::{CountMoments, Curve, Table},
    sum::Sum,
};
use std::f64::consts::PI;

/// Rounding grows along a sweep, so each is started afresh after this many counts.
const MAX_SWEEP: usize = 1024;

/// A curve kept as its frequencies, so that any count costs the same.
pub struct Waves {
    pub sum: Sum,
    pub window: Window,
    pub waves: Vec<Wave>,
}

impl Curve for Waves {
    fn span(&self) -> (f64, f64) {
        (self.sum.first, self.sum.last)
    }

    fn fill(&self, start: f64, stride: f64, chances: &mut [f64]) {
        ramp(&self.sum, &self.window, start, stride, chances);
        add(&self.sum, &self.waves, start, stride, chances);
    }

    fn moments(&self) -> CountMoments {
        if self.is_settled() { self.sum.renewal() } else { totals::moments(self) }
    }

    fn cost(&self, count: f64) -> f64 {
        self.waves.len() as f64 * cost(count)
    }

    /// No wave turns as much as half way round in one draw, so none can fall in step with the draws.
    fn is_settled(&self) -> bool {
        let most = (self.sum.draw.max / self.sum.draw.unit()) as f64;
        self.waves.last().is_none_or(|wave| radians(wave.angle).abs() * most < PI)
    }
}

/// Roughly the nanoseconds that one wave takes over `count` counts.
pub fn cost(count: f64) -> f64 {
    25.0 + 0.6 * count
}

/// The start of a table. One draw would need every frequency, and is quick to add up directly.
pub fn first_draw(sum: &Sum) -> Table {
    let mut table = Table::certain(sum.first);
    if sum.first == 1.0 && sum.head.is_none() {
        let needed = (sum.goal as u64 - sum.draw.min).div_ceil(sum.step);
        let short = |first: u64, step: u64| needed.saturating_sub(first).div_ceil(step.max(1));
        let enough = sum
            .draw
            .runs
            .iter()
            .map(|run| run.count.saturating_sub(short(run.first, run.step)) as f64 * run.chance);
        table.chances.push(enough.sum());
    }
    table
}

/// Lengthens a table by a window's ramp, ready for its waves.
pub fn extend<'a>(table: &'a mut Table, sum: &Sum, window: &Window) -> &'a mut [f64] {
    let done = table.chances.len();
    table.chances.resize(done + window.length as usize, 0.0);
    ramp(sum, window, window.first, 1.0, &mut table.chances[done..]);
    &mut table.chances[done..]
}

/// A number of whole steps of the sum's lattice, and what is left over.
#[derive(Clone, Copy)]
pub struct Steps {
    pub whole: i128,
    pub rest: u64,
}

impl Steps {
    pub fn of(sum: &Sum, amount: i128) -> Self {
        let whole = if sum.step == 1 { amount } else { amount.div_euclid(sum.step.into()) };
        Self { whole, rest: (amount - whole * i128::from(sum.step)) as u64 }
    }

    /// How far `count` anchors move the sum.
    pub fn per(sum: &Sum, count: f64) -> Self {
        Self::of(sum, count as i128 * i128::from(sum.draw.anchor))
    }

    /// Adds what `other` leaves over, and says whether that made a whole step.
    #[inline(always)]
    fn carry(&mut self, other: Self, step: u64) -> bool {
        let carries = self.rest >= step - other.rest;
        self.rest = if carries { self.rest - (step - other.rest) } else { self.rest + other.rest };
        carries
    }
}

/// The part of the chance at `n` that is not periodic.
pub fn ramp_at(sum: &Sum, window: &Window, n: f64, lead: i128) -> f64 {
    0.5 + (lead as f64 + sum.drift(n) / sum.step as f64 + 0.5) / window.period as f64
}

fn ramp(sum: &Sum, window: &Window, start: f64, stride: f64, chances: &mut [f64]) {
    let (mut lead, pace) = (Steps::of(sum, sum.lead(start)), Steps::per(sum, stride));
    let (height, share) = (ramp_at(sum, window, start, lead.whole), 1.0 / window.period as f64);
    let (slope, mut carried) = (pace.whole as f64 + stride * sum.draw.drift / sum.step as f64, 0.0);
    for (i, chance) in chances.iter_mut().enumerate() {
        *chance = height + (i as f64 * slope + carried) * share;
        carried += f64::from(lead.carry(pace, sum.step));
    }
}

/// Each wave's term at the count `n`, and its factor less 1 over `stride` more counts.
pub fn launch(waves: &[Wave], n: f64, lead: i128, stride: f64, pace: i128) -> (Lanes, Lanes) {
    let mut bases = Lanes::default();
    waves.iter().enumerate().for_each(|(lane, wave)| bases.set(lane, wave.base));
    let (mut terms, mut factors) = (bases.power(n), if stride == 1.0 { bases } else { bases.power(stride) });
    for (lane, wave) in waves.iter().enumerate() {
        let turn = |by: i128| cis_m1(wave.angle.wrapping_mul(by as u64));
        terms.set(lane, wave.weight * (Complex::ONE + terms.get(lane).compose(turn(lead))));
        factors.set(lane, factors.get(lane).compose(turn(pace)));
    }
    (terms, factors)
}

pub fn add(sum: &Sum, waves: &[Wave], start: f64, stride: f64, chances: &mut [f64]) {
    let pace = Steps::per(sum, stride);
    for (sweep, chances) in chances.chunks_mut(MAX_SWEEP).enumerate() {
        let start = start + (sweep * MAX_SWEEP) as f64 * stride;
        let lead = Steps::of(sum, sum.lead(start));
        for waves in waves.chunks(LANES) {
            let (mut terms, mut plain) = launch(waves, start, lead.whole, stride, pace.whole);
            let (mut carrying, mut at) = (plain, lead);
            for (lane, wave) in waves.iter().enumerate().filter(|_| pace.rest > 0) {
                carrying.set(lane, plain.get(lane).compose(cis_m1(wave.angle)));
            }
            for lane in 0..LANES {
                (plain.re[lane], carrying.re[lane]) = (plain.re[lane] + 1.0, carrying.re[lane] + 1.0);
            }
            for stretch in chances.chunks_mut(4) {
                for chance in stretch {
                    *chance += total(terms.im);
                    terms.multiply(if pace.rest > 0 && at.carry(pace, sum.step) {
                        &carrying
                    } else {
                        &plain
                    });
                }
                if total(terms.re.map(f64::abs)) + total(terms.im.map(f64::abs)) < FAINT {
                    break;
                }
            }
        }
    }
}
