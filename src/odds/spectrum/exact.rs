//! φ itself, at a row of evenly spaced frequencies.

use super::phase::{Complex, LANES, Lanes, cis_m1, radians, sine_excess, total};
use crate::odds::{Draw, Run};

/// Roughly the nanoseconds that a row of `length` frequencies takes.
pub fn cost(draw: &Draw, length: f64) -> f64 {
    draw.singles * (10.0 + 0.7 * length) + (draw.runs.len() as f64 - draw.singles) * 20.0 * length
}

/// φ − 1, about the draw's anchor, at `length` angles that are `step` apart from `start`.
pub fn row(draw: &Draw, start: u64, step: u64, length: usize) -> Vec<Complex> {
    let mut row = vec![Complex::ZERO; length];
    let mut partial = vec![Lanes::default(); length];
    // Adding up in blocks keeps the rounding of a million terms small.
    for block in draw.runs.chunks(1024) {
        let mut singles = [Run::single((0, 0.0)); LANES];
        let mut used = 0;
        for run in block {
            if run.count == 1 {
                (singles[used], used) = (*run, used + 1);
            } else {
                let mut angle = start;
                for value in &mut row {
                    *value = *value + run_cis_m1(run, draw.centre, angle).scale(run.mass());
                    angle = angle.wrapping_add(step);
                }
            }
            if used == LANES {
                add_singles(&singles, draw.centre, start, step, &mut partial);
                used = 0;
            }
        }
        add_singles(&singles[..used], draw.centre, start, step, &mut partial);
        for (value, lanes) in row.iter_mut().zip(&mut partial) {
            let Lanes { re, im } = std::mem::take(lanes);
            *value = *value + Complex { re: total(re), im: total(im) };
        }
    }
    row
}

/// Each value's term turns by the same angle from one frequency to the next.
fn add_singles(singles: &[Run], origin: u64, start: u64, step: u64, row: &mut [Lanes]) {
    let [mut term, mut turn, mut push] = [Lanes::default(); 3];
    for (lane, run) in singles.iter().enumerate() {
        term.set(lane, run_cis_m1(run, origin, start).scale(run.chance));
        turn.set(lane, run_cis_m1(run, origin, step));
        push.set(lane, turn.get(lane).scale(run.chance));
    }
    for lanes in row {
        for lane in 0..LANES {
            lanes.set(lane, lanes.get(lane) + term.get(lane));
        }
        term.turn(&turn, &push);
    }
}

/// The mean of e^(iθ(value − origin)) over a run, less 1.
#[inline]
pub fn run_cis_m1(run: &Run, origin: u64, angle: u64) -> Complex {
    let start = angle.wrapping_mul(run.first.wrapping_sub(origin));
    if run.count == 1 { cis_m1(start) } else { long_run_cis_m1(run, start, angle) }
}

fn long_run_cis_m1(run: &Run, start: u64, angle: u64) -> Complex {
    let half_step = (angle.wrapping_mul(run.step) as i64 / 2) as u64;
    let (x, count) = (radians(half_step), run.count as f64);
    // The Dirichlet kernel, sin(count × x) / (count × sin x), less 1.
    let dip = if x == 0.0 {
        0.0
    } else if (x * count).abs() < 1.0 {
        (sine_excess(x * count) - count * sine_excess(x)) / (count * (x + sine_excess(x)))
    } else {
        cis_m1(half_step.wrapping_mul(run.count)).im / (count * cis_m1(half_step).im) - 1.0
    };
    cis_m1(start.wrapping_add(half_step.wrapping_mul(run.count - 1))).compose(Complex::real(dip))
}
