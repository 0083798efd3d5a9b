//! What a hit deals in one state, in positions of the defender's lattice.

use super::{
    convolve::{COST_A_TAP, MAX_TAPS},
    lattice::{Lattice, Snag},
    line,
    runs::{self, Run, Spacing},
    slide,
};
use crate::{
    fight::solver::{
        state::{Map, Set, Values},
        strike::Kernel,
    },
    formula::compiled::{RollTable, Scalar},
    work,
};
use rustc_hash::FxHashMap;
use std::{collections::hash_map::Entry, ops::Range, rc::Rc};

/// Rough nanoseconds to add one cell to another.
pub const COST_A_CELL: f64 = 0.25;

#[derive(PartialEq)]
pub struct Damage {
    pub shares: Vec<Share>,
    pub mean: f64,
    /// Whether convolution is quicker than the runs. Every share then has its taps.
    pub is_dense: bool,
    /// Rough nanoseconds for each cell of a line.
    pub cost: f64,
    /// How many cells longer than the line its longest sliding sum is.
    pub span: i64,
}

/// The outcomes that hand the same values to the lines after the hit.
#[derive(PartialEq)]
pub struct Share {
    /// The place of those values among the carries.
    pub carry: usize,
    pub values: Range<i64>,
    /// Those of one spacing come together. Each has the place of its [`Stage`].
    pub runs: Vec<(Run, usize)>,
    /// The chance of each of the values.
    pub taps: Vec<f64>,
}

/// A carry and a spacing. Whatever has both can share one sliding sum.
pub type Stage = (usize, Spacing);

/// The runs of each spread, by its address.
pub type SpreadRuns = FxHashMap<*const RollTable, Vec<Run>>;

impl Damage {
    pub fn new(
        kernel: &Kernel,
        lattice: &Lattice,
        spreads: &mut SpreadRuns,
        carries: &mut Set<Values>,
        stages: &mut Set<Stage>,
    ) -> Result<Self, Snag> {
        let share = |(carry, mut runs): (&Values, Vec<Run>)| {
            let carry = carries.insert_full(carry.clone()).0;
            runs.sort_by_key(|run| (run.spacing.count, run.spacing.stride));
            let values = runs.iter().map(|run| run.first..run.first + run.spacing.span() + 1);
            Some(Share {
                carry,
                values: values.reduce(|a, b| line::hull(&a, &b))?,
                runs: runs.into_iter().map(|run| (run, stages.insert_full((carry, run.spacing)).0)).collect(),
                taps: Vec::new(),
            })
        };
        let mut shares: Vec<_> =
            runs_by_carry(kernel, lattice, spreads)?.into_iter().filter_map(share).collect();
        let widths = shares.iter().map(|share| line::length(&share.values));
        let (by_runs, by_taps) =
            (cost_of_runs(&shares), widths.clone().map(|it| it as f64 * COST_A_TAP).sum());
        let is_dense =
            by_taps < by_runs && widths.max().is_some_and(|most| (2..=MAX_TAPS as i64).contains(&most));
        shares.iter_mut().filter(|_| is_dense).for_each(Share::write_taps);
        let spans = shares.iter().flat_map(|share| &share.runs).map(|(run, _)| run.spacing.span());
        let span = spans.max().unwrap_or(0);
        Ok(Self { shares, span, mean: kernel.mean, is_dense, cost: if is_dense { by_taps } else { by_runs } })
    }

    /// Roughly what it takes up.
    pub fn bytes(&self) -> usize {
        let own = |share: &Share| 100 + 48 * share.runs.len() + 8 * share.taps.len();
        160 + self.shares.iter().map(own).sum::<usize>()
    }
}

impl Share {
    fn write_taps(&mut self) {
        self.taps = vec![0.0; line::length(&self.values) as usize];
        for (Run { first, spacing, chance }, _) in &self.runs {
            let taps = self.taps[(first - self.values.start) as usize..].iter_mut();
            taps.step_by(spacing.stride as usize).take(spacing.count).for_each(|tap| *tap += chance);
        }
    }
}

/// Each run adds a copy of the line, which is slid anew whenever the spacing changes.
fn cost_of_runs(shares: &[Share]) -> f64 {
    let (mut cost, mut slid_by) = (0.0, Spacing::POINT);
    for (Run { spacing, .. }, _) in shares.iter().flat_map(|share| &share.runs) {
        cost += COST_A_CELL;
        if ![Spacing::POINT, slid_by].contains(spacing) {
            (cost, slid_by) = (cost + slide::cost(*spacing), *spacing);
        }
    }
    cost
}

fn runs_by_carry<'k>(
    kernel: &'k Kernel,
    lattice: &Lattice,
    spreads: &mut SpreadRuns,
) -> Result<Map<&'k Values, Vec<Run>>, Snag> {
    let mut by_carry = Map::<&Values, Vec<Run>>::default();
    let mut points = Map::<&Values, Vec<(i64, f64)>>::default();
    for blow in &kernel.blows {
        let highest = blow.damages().next_back().map_or(Ok(0), |(damage, _)| lattice.damage(&damage))?;
        let Some(spread) = blow.spread.as_ref().filter(|_| highest < lattice.top) else {
            let own = points.entry(&blow.carry).or_default();
            for (damage, chance) in blow.damages() {
                own.push((lattice.damage(&damage)?, chance));
            }
            continue;
        };
        let lowest = &spread.outcomes[0].0;
        let runs = match spreads.entry(Rc::as_ptr(spread)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let above =
                    |(value, chance): &(Scalar, f64)| Ok((lattice.steps(&(value - lowest))?, *chance));
                unknown.insert(runs::find(spread.outcomes.iter().map(above).collect::<Result<_, Snag>>()?))
            }
        };
        let first = lattice.steps(&(&blow.amount + lowest))?;
        let placed = |run: &Run| Run { first: first + run.first, chance: blow.chance * run.chance, ..*run };
        by_carry.entry(&blow.carry).or_default().extend(runs.iter().map(placed));
    }
    for (carry, points) in points {
        work::spend(points.len() as u64 * 80)?;
        by_carry.entry(carry).or_default().extend(runs::find(points));
    }
    Ok(by_carry)
}
