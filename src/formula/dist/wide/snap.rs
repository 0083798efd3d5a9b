//! Blurs of values that lie on no lattice, made by moving each to the nearest point of a fine one.

use super::{Mixture, blur::Blur, moments::Moments};
use crate::{
    formula::{
        dist::{Arithmetic, Distribution, Evaluated, Lattice, Values},
        scalar::to_num,
    },
    number::Num,
};

/// So fine that the moves hardly count.
const FINE_CELLS: u64 = 1 << 30;

/// For a list of two values or more.
pub fn blur(listed: &Distribution) -> Blur {
    unsnap(&snap(listed, FINE_CELLS), listed, FINE_CELLS, 1)
}

/// The sum of `count` fresh rolls, on a lattice of about so many cells.
pub fn repeat(arithmetic: &mut Arithmetic, roll: &Distribution, count: u64, cells: u64) -> Evaluated<Blur> {
    let cells = (cells / count).max(16);
    let sum = arithmetic.add_rolls(Distribution::One(0.into()), count, &snap(roll, cells))?;
    Ok(unsnap(&sum, roll, cells, count))
}

/// The lowest value becomes 0 and the highest `cells`.
fn snap(listed: &Distribution, cells: u64) -> Distribution {
    let values = listed.floats();
    let per_cell = cells as f64 / (values[values.len() - 1] - values[0]);
    let numers = values.iter().map(|value| ((value - values[0]) * per_cell).round() as i64).collect();
    Distribution::collect(
        Values::Lattice(Lattice { numers, unit: Num::ONE }),
        listed.weights().clone().into(),
    )
}

/// Takes the sum of `count` snapped rolls back to the true scale, with the true ends and moments.
fn unsnap(sum: &Distribution, roll: &Distribution, cells: u64, count: u64) -> Blur {
    let (low, high, rolls) = (to_num(&roll.get(0)), to_num(&roll.last()), Num::from(count as i64));
    let cell = (high - &low) / Num::from(cells as i64);
    let mixture = Mixture::of(sum);
    let parts: Vec<_> = mixture.parts.iter().map(|part| part.blur()).collect();
    let blur = Blur::mix(&mixture.weights, &parts).affine(&cell, &(low * &rolls));
    let moved = count as f64 * cell.to_f64() / 2.0;
    let mean = roll.mean().combine(&rolls.into(), |a, b| a * b, |a, b| a * b);
    Blur {
        moments: Moments::new(mean, roll.sd().to_f64().powi(2) * count as f64),
        carried_gap: blur.carried_gap + moved * blur.peak(),
        carried_shift: blur.carried_shift + moved,
        grain: None,
        ..blur
    }
}
