//! Picks between an exact curve, one with a proven error, and an estimate. It goes by announced work
//! alone, so the same draw and goal always get the same kind.

use super::{
    bounded::{self, Errors},
    curve::Curve,
    estimate, plan, sparse,
    stand_in::Truth,
    sum::Sum,
};
use crate::{
    number::TOLERANCE,
    work::{self, Budget},
};

/// Nanoseconds for an exact answer: at first, and where it is worth a wait.
const FIRST_TRY: f64 = 3e8;
const PATIENT: f64 = 5e9;
/// With up to this many values, the millions of frequencies that prove the tolerance are affordable.
const FEW_VALUES: f64 = 64.0;
const PROOF: f64 = 5e8;
/// The error that an estimate aims for, and the nanoseconds that it may take.
const ESTIMATE_AIM: f64 = 2e-4;
const ESTIMATE: f64 = 4e7;

pub struct Solution {
    pub sum: Sum,
    pub curve: Box<dyn Curve>,
    pub accuracy: Accuracy,
}

#[derive(Clone, Copy)]
pub enum Accuracy {
    Exact,
    Within(Errors),
    /// The sum that was solved can be this far from the true one.
    Strays(f64),
}

impl Solution {
    pub fn exact(sum: &Sum, budget: Budget) -> Option<Self> {
        plan::curve(sum, budget).map(|curve| Self { sum: sum.clone(), curve, accuracy: Accuracy::Exact })
    }

    /// `is_rounded` says that each value was rounded to get the draw.
    pub fn best(sum: Sum, is_rounded: bool, is_patient: bool) -> Option<Self> {
        let has_few_values = sum.draw.size <= FEW_VALUES && sum.draw.singles == sum.draw.size;
        let exact = |nanoseconds| Self::exact(&sum, Budget::new(nanoseconds));
        let first_try = if has_few_values {
            FIRST_TRY
        } else if is_patient {
            PATIENT
        } else {
            FIRST_TRY / 2.0
        };
        let mut solution = exact(first_try).or_else(|| {
            work::engine_only().ok()?;
            let proven = has_few_values.then(|| Self::by_low_frequencies(&sum, 0.9 * TOLERANCE, PROOF));
            (proven.flatten())
                .or_else(|| (is_patient && has_few_values).then(|| exact(PATIENT))?)
                .or_else(|| Self::by_low_frequencies(&sum, ESTIMATE_AIM, ESTIMATE))
                .or_else(|| {
                    estimate::coarsen(&sum).map(|(sum, curve, stray)| Self {
                        sum,
                        curve,
                        accuracy: Accuracy::Strays(stray),
                    })
                })
        })?;
        if is_rounded && solution.sum.last.is_finite() {
            let rounding = 2.0 * estimate::max_hits(&solution.sum) + sum.goal as f64 * 2.0 * f64::EPSILON;
            solution.accuracy = match solution.accuracy {
                Accuracy::Exact => Accuracy::Strays(rounding),
                Accuracy::Strays(stray) => Accuracy::Strays(stray + rounding),
                // That error already covers every sum far nearer to the goal than this.
                within => within,
            };
        }
        Some(solution)
    }

    /// For a draw of single values. `None` unless its error comes close to the aim.
    fn by_low_frequencies(sum: &Sum, aim: f64, nanoseconds: f64) -> Option<Self> {
        // A few draws have few sums, each too likely to be smoothed over.
        let sums = sparse::multisets(sum.draw.size, sum.last);
        (sum.draw.singles == sum.draw.size && sums * aim > 0.1).then_some(())?;
        let (curve, errors) = bounded::curve(sum, Truth::default(), None, aim, Budget::new(nanoseconds))?;
        (errors.chance <= 1.1 * aim).then(|| Self {
            sum: sum.clone(),
            curve,
            accuracy: Accuracy::Within(errors),
        })
    }
}
