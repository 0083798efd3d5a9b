//! The hits that a kill takes.

use super::{
    Hit,
    dist::{Distribution, Mixture, Outcomes, Values},
    scalar::to_num,
};
use crate::{
    error::Result,
    number::{Num, TOLERANCE, Value},
    odds::{Count, Draw, Margins, Passage, Stat, Uncertain},
    work::{self, Budget},
};
use std::{cell::OnceCell, rc::Rc};

/// Rough nanoseconds for an exact answer to a wide hit. It is worth the more, the further its stand-in
/// is from the tolerance: by so much that it would show, by less, or only in the deviation. The
/// middle one is for a row of a table. A report of its own spends the first on any chance or mean.
const FOR_A_DIGIT: f64 = 4e8;
const FOR_TOLERANCE: f64 = 1e7;
const FOR_DEVIATION: f64 = 1.5e7;
const MAX_RUNS: usize = 256;

pub struct Hits {
    count: Box<dyn Count>,
    /// The exact mean, where a hit deals one amount or nothing.
    mean: Option<Value>,
    /// The fewest, where the highest damage is past the cut of an endless explosion.
    fewest: Option<Value>,
    /// A wide hit and the hit points, and the exact answer if [`Self::refine`] has found it.
    wide: Option<(Rc<Mixture>, Num)>,
    refined: OnceCell<Passage>,
}

impl Hit {
    /// The hits until their sum reaches `hp`, which is above 0. No hit may be below 0.
    pub fn until(&self, hp: &Num) -> Hits {
        let hp = &self.equivalent_hp(hp, self.notes.precision);
        let count = |hp: &Num| match &self.damage {
            Outcomes::Listed(listed) => Ok(passage(listed, hp)),
            Outcomes::Wide(mixture) if work::engine_only().is_ok() => wide_passage(mixture, hp),
            Outcomes::Wide(_) => unreachable!("only the engine makes a mixture"),
        };
        let scaled = |factor: f64| hp * Num::from_f64(factor).unwrap_or(Num::ONE);
        let count: Box<dyn Count> = match (self.margins().filter(|_| work::engine_only().is_ok()), count(hp))
        {
            (None, Ok(passage)) => Box::new(passage),
            (margins, own) => {
                let margins =
                    margins.into_iter().chain(own.err().map(|unsolved| unsolved.1)).reduce(Margins::plus);
                let passage = |factor| count(&scaled(factor)).unwrap_or_else(|unsolved| unsolved.0);
                Box::new(Uncertain::new(margins.unwrap_or_default(), passage))
            }
        };
        let fewest = self
            .highest
            .as_ref()
            .map(|highest| Value::count((hp.to_f64() / highest.to_f64()).ceil().max(1.0)));
        let wide = match &self.damage {
            Outcomes::Wide(mixture) if self.margins().is_none() => Some((mixture.clone(), hp.clone())),
            _ => None,
        };
        Hits { count, mean: self.exact_mean_hits(hp), fewest, wide, refined: OnceCell::new() }
    }

    fn exact_mean_hits(&self, hp: &Num) -> Option<Value> {
        let (damage, amount) =
            self.listed().zip(self.one_amount()).filter(|_| self.notes.chance_error == 0.0)?;
        let (needed, lands) = (Value::from((hp / amount).ceil()), damage.weights().chance(damage.len() - 1));
        Some(self.marked(needed.combine(&lands, |a, b| a / b, |a, b| a / b)))
    }
}

/// The goal in whole units, if it isn't too far off.
fn goal_in(unit: &Num, hp: &Num) -> Option<u128> {
    u128::try_from((hp / unit).ceil().to_i128()?).ok().filter(|goal| goal >> 120 == 0)
}

/// The damage in whole units, and that unit, where it has one.
fn draw_of(damage: &Distribution) -> Option<(Draw, Num)> {
    let chances = damage.weights().chances();
    let on_lattice = |numers: &[i64], unit: &Num| {
        let points: Vec<_> = numers.iter().map(|&numer| numer as u64).zip(chances.iter().copied()).collect();
        Some((Draw::from_points(&points), unit.clone()))
    };
    let highest = to_num(&damage.last());
    let is_one_amount = highest.is_positive() && damage.len() == 1 + usize::from(damage.zero().is_some());
    match damage.lattice() {
        _ if is_one_amount => on_lattice(&[0, 1][2 - damage.len()..], &highest),
        Some(lattice) => on_lattice(&lattice.numers, &lattice.unit),
        // A float is a fraction too, and an engine's often share a lattice.
        None => match Values::new((0..damage.len()).map(|at| to_num(&damage.get(at)).into()).collect()) {
            Values::Lattice(lattice) => on_lattice(&lattice.numers, &lattice.unit),
            Values::Loose(_) => None,
        },
    }
}

pub(super) fn passage(damage: &Distribution, hp: &Num) -> Passage {
    let on_lattice = draw_of(damage).and_then(|(draw, unit)| Some(Passage::new(&draw, goal_in(&unit, hp)?)));
    on_lattice.unwrap_or_else(|| {
        let points: Vec<_> =
            damage.floats().into_iter().zip(damage.weights().chances().iter().copied()).collect();
        Passage::off_grid(&points, hp.to_f64())
    })
}

/// A stand-in's passage that has no proven error, with how far its draw is from the true one.
pub(super) type Unproven = Box<(Passage, Margins)>;

/// By a stand-in, or exactly where that isn't close enough and this is affordable.
fn wide_passage(damage: &Mixture, hp: &Num) -> std::result::Result<Passage, Unproven> {
    let smooth = smooth_passage(damage, hp);
    let worth = |passage: &Passage| -> Result<f64> {
        let misses_tolerance = passage.errors()?.excess(passage.mean()?) > 1.0;
        Ok(if passage.error()?.is_some() {
            FOR_A_DIGIT
        } else if misses_tolerance {
            FOR_TOLERANCE
        } else {
            0.0
        })
    };
    let budget = smooth.as_ref().map_or(FOR_A_DIGIT, |passage| worth(passage).unwrap_or(0.0));
    (budget > 0.0).then(|| exact_passage(damage, hp, Budget::new(budget))).flatten().map_or(smooth, Ok)
}

pub(super) fn smooth_passage(damage: &Mixture, hp: &Num) -> std::result::Result<Passage, Unproven> {
    let ((stand_in, unit), (low, high)) = (damage.stand_in(hp), damage.ends());
    let hits_of = |amount: Num| if amount.is_zero() { f64::INFINITY } else { (hp / amount).ceil().to_f64() };
    let (short, error) = damage.chance_below(hp, false);
    let goal = if stand_in.is_whole { (hp / &unit).ceil() } else { hp / &unit };
    let ends = (hits_of(high), hits_of(low));
    Passage::of_stand_in(&stand_in, goal.to_f64(), ends, (1.0 - short.to_f64(), error)).map_err(
        |(draw, goal)| {
            let (moments, closeness) = (damage.moments(), stand_in.closeness);
            let mean = closeness.mean_error * unit.to_f64() / moments.mean.to_f64();
            let margins = Margins { mean, sd: moments.sd_error / moments.sd(), chance: stand_in.draw_gap() };
            Box::new((Passage::new(&draw, goal), margins))
        },
    )
}

fn exact_passage(damage: &Mixture, hp: &Num, budget: Budget) -> Option<Passage> {
    let listed = || {
        // Solving takes several times as long as listing, so a list that uses most of the budget is of no use.
        let (cost, values) = damage.listing_cost()?;
        (cost + 150.0 * values < budget.left()).then_some(())?;
        budget.spend(30.0 * values)?;
        draw_of(&damage.listed(budget)?)
    };
    let (draw, unit) = damage.as_runs(MAX_RUNS).or_else(listed)?;
    Passage::exact_within(&draw, goal_in(&unit, hp)?, budget)
}

impl Hits {
    pub fn count(&self) -> &dyn Count {
        self.refined.get().map_or(&*self.count, |exact| exact)
    }

    pub fn stat(&self, stat: Stat) -> Result<Value> {
        match (stat, &self.mean, &self.fewest) {
            (Stat::Mean, Some(known), _) | (Stat::Min, _, Some(known)) => Ok(known.clone()),

            _ => stat.measure(self.count()),
        }
    }

    /// Takes longer to bring a wide hit's figures within the tolerance. That is too long for each row of a
    /// table, or each point of a sweep, so only a report asks for it.
    pub fn refine(&self) -> Result<()> {
        let Some((mixture, hp)) = &self.wide else { return Ok(()) };
        work::engine_only()?;
        let count = self.count();
        let is_estimate = |stat: Stat| stat.measure(count).map(|value| value.is_estimate());
        let budget = match count.error()? {
            // This has had the whole budget already.
            Some(_) => return Ok(()),
            None if count.cdf_error(count.min())? > TOLERANCE || is_estimate(Stat::Mean)? => FOR_A_DIGIT,
            None if is_estimate(Stat::Sd)? => FOR_DEVIATION,
            None => return Ok(()),
        };
        if let Some(exact) = exact_passage(mixture, hp, Budget::new(budget)) {
            self.refined.get_or_init(|| exact);
        }
        Ok(())
    }
}
