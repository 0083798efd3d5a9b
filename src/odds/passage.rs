//! The first n at which the sum of n draws reaches a goal.

use super::{
    Count, Draw, Pmf, StandIn, Stat, binomial,
    bounded::{self, Errors},
    count::{MAX_BINS, inverse_cdf, uncertain},
    curve::{CountMoments, Curve, Table},
    misses, plan,
    solution::{Accuracy, Solution},
    sum::Sum,
    tails::draws_of,
};
use crate::{
    error::{Error, Result},
    number::TOLERANCE,
    t,
    work::{self, Budget},
};
use std::cell::OnceCell;

const MAX_GOAL: u128 = 1 << 120;
const CHART_NANOSECONDS: f64 = 5e6;
const MAX_PMF: f64 = 1e7;
/// The nanoseconds that a stand-in may take.
const STAND_IN_NANOSECONDS: f64 = 2e8;
/// An error past this could change a digit of a percentage, so the report warns of it.
const NOTICEABLE: f64 = 1e-4;

/// The number of draws until their sum reaches a goal. Nothing is computed until it is asked for.
pub struct Passage {
    draw: Draw,
    goal: i128,
    /// The fewest and the most draws that it can take.
    ends: (f64, f64),
    /// Whether each value was rounded to get the draw.
    rounded: bool,
    /// Whether it is worth a wait of seconds to be exact.
    is_patient: bool,
    solution: OnceCell<Solution>,
    moments: OnceCell<CountMoments>,
    /// For a sum that strays: the same with the goal that much nearer, and that much further.
    neighbours: OnceCell<Box<[Passage; 2]>>,
}

impl Passage {
    /// A goal past 2¹²⁰ gets `limit` when a figure is asked for.
    pub fn new(draw: &Draw, goal: u128) -> Self {
        let goal = goal.min(i128::MAX as u128) as i128;
        Self {
            draw: draw.clone(),
            goal,
            ends: (draws_of(draw.max, goal), draws_of(draw.min, goal)),
            rounded: false,
            // The lattice would fit in memory, or the goal has eight digits.
            is_patient: draw.width < 1 << 24 || goal < 1 << 27,
            solution: OnceCell::new(),
            moments: OnceCell::new(),
            neighbours: OnceCell::new(),
        }
    }

    /// For values in rising order whose common grid is too fine for `u64`, or that have none.
    /// [`Count::error`] says whether rounding them could have changed anything.
    pub fn off_grid(points: &[(f64, f64)], goal: f64) -> Self {
        let top = points.last().map_or(0.0, |point| point.0).min(2.0 * goal);
        let scale = ((1_u64 << 52) as f64 / top).min(MAX_GOAL as f64 / 2.0 / goal);
        let place = |value: f64| ((value.min(top) * scale + 0.5) as u64).max((value > 0.0).into());
        let points: Vec<_> = points.iter().map(|&(value, chance)| (place(value), chance)).collect();
        Self { rounded: true, ..Self::new(&Draw::from_points(&points), (goal * scale).ceil() as u128) }
    }

    /// Solved at once and exactly, unless that takes more than the budget.
    pub(crate) fn exact_within(draw: &Draw, goal: u128, budget: Budget) -> Option<Self> {
        let passage = Self::new(draw, goal);
        let solution = Solution::exact(&passage.sum()?, budget)?;
        Some(Self { solution: solution.into(), ..passage })
    }

    /// Solved at once for a stand-in, with a bound on what that changes. The caller knows the true fewest
    /// and most draws, and the chance that one is enough, with its error. It fails with the stand-in
    /// itself and its goal, unsolved.
    pub(crate) fn of_stand_in(
        stand_in: &StandIn,
        goal: f64,
        ends: (f64, f64),
        first_draw: (f64, f64),
    ) -> std::result::Result<Self, (Draw, u128)> {
        let placed = stand_in.on_lattice(goal);
        let passage = Self { ends, ..Self::new(&placed.draw, placed.goal) };
        let solve = || {
            let sum = passage.sum_of(&placed.draw)?;
            let budget = Budget::new(STAND_IN_NANOSECONDS);
            let (curve, errors) = bounded::curve(&sum, placed.truth(), Some(first_draw), 0.0, budget)?;
            let errors = if ends.0 == ends.1 { Errors::default() } else { errors };
            Some(Solution { sum, curve, accuracy: Accuracy::Within(errors) })
        };
        let solution = solve().ok_or_else(|| (placed.draw.clone(), placed.goal))?;
        Ok(Self { solution: solution.into(), ..passage })
    }

    /// The chance that the last draw takes the sum past the goal, and not just to it.
    pub fn overshoot(&self) -> Result<f64> {
        let draw = self.draw.misses_and_hits().map_or(&self.draw, |[_, (hits, _)]| hits);
        let unit = draw.unit();
        if unit == 0 || self.goal % i128::from(unit) != 0 || draw.max == unit {
            return Ok(if unit == 0 || self.goal % i128::from(unit) == 0 { 0.0 } else { 1.0 });
        }
        // One more point takes one more hit just when the sum lands on the goal.
        let [here, next] = [0, 1].map(|more| Self::new(draw, self.goal as u128 + more));
        let landing = if here.solution()?.curve.is_settled() {
            unit as f64 / draw.mean()
        } else {
            let (here, next) = (here.moments()?, next.moments()?);
            (next.base - here.base) + (next.more - here.more)
        };
        Ok(if landing < 1e-13 { 1.0 } else { (1.0 - landing).max(0.0) })
    }

    /// The chance of every count that matters, or `limit` if there are over 10⁷.
    pub fn pmf(&self) -> Result<Pmf> {
        if self.min().is_infinite() {
            return Ok(Pmf { first: f64::INFINITY, chances: vec![] });
        }
        let fixed_hits = self.fixed_hits();
        if let Some((count, hit, miss)) = fixed_hits
            && 40.0 * (count * miss).sqrt() / hit < MAX_PMF
        {
            return Ok(binomial::trials(count, hit, miss));
        }
        let curve = &*self.solution()?.curve;
        let (mut first, mut last) = curve.span();
        let is_short = last - first < MAX_PMF / 10.0;
        if !is_short {
            (first, last) = (inverse_cdf(self, 1e-12)?, inverse_cdf(self, 1.0 - 1e-12)?);
        }
        if last - first >= MAX_PMF {
            return Err(Error::limit(t!(
                "The number of hits has over 10,000,000 likely values. Use calculate, which needn't list them.",
                "가능한 타수가 1,000만 가지를 넘습니다. 전부 나열하지 않는 calculate를 쓰세요.",
            )));
        }
        if let Some((count, hit, miss)) = fixed_hits {
            return Ok(binomial::trials(count, hit, miss).between(first, last));
        }
        let mut chances = is_short.then(|| curve.pmf()).flatten().unwrap_or_else(|| {
            Table { first, chances: curve.sweep(first, 1.0, (last - first) as usize) }.steps().collect()
        });
        chances.iter_mut().for_each(|chance| *chance = chance.max(0.0));
        let likely = |chance: &f64| *chance > 1e-15;
        let ends = [chances.iter().position(likely), chances.iter().rposition(likely)];
        let [from, to] = ends.map(|end| first + end.unwrap_or(0) as f64);
        Ok(Pmf { first, chances }.between(from, to))
    }

    /// When every hit is the same: how many it takes, and the chances of a hit and of a miss.
    fn fixed_hits(&self) -> Option<(f64, f64, f64)> {
        let [(_, miss), (hits, hit)] =
            self.draw.misses_and_hits().filter(|[_, (hits, _)]| hits.width == 0)?;
        (1..=MAX_GOAL as i128).contains(&self.goal).then(|| (draws_of(hits.min, self.goal), *hit, *miss))
    }

    fn solution(&self) -> Result<&Solution> {
        if let Some(solution) = self.solution.get() {
            return Ok(solution);
        }
        let solution = self.sum().and_then(|sum| Solution::best(sum, self.rounded, self.is_patient));
        // A method that the host stopped has given way to a worse one, which mustn't be kept.
        work::spend(0)?;
        let solution = solution.ok_or_else(|| {
            Error::limit(t!(
                "The goal is too far off to count the draws. Lower it, or raise the chance of a hit.",
                "목표가 너무 멀어 횟수를 셀 수 없습니다. 목표를 낮추거나 명중 확률을 높이세요.",
            ))
        })?;
        Ok(self.solution.get_or_init(|| solution))
    }

    fn sum(&self) -> Option<Sum> {
        // All values far past the goal do the same, so they needn't widen the draw.
        self.sum_of(&self.draw.capped(self.goal.saturating_mul(2)))
    }

    /// `None` if the goal is too far off to count the draws.
    fn sum_of(&self, draw: &Draw) -> Option<Sum> {
        (self.goal <= MAX_GOAL as i128)
            .then(|| Sum::new(draw, self.goal, None))
            .filter(|sum| sum.first.is_infinite() || sum.last <= 1e150)
    }

    fn moments(&self) -> Result<CountMoments> {
        if let Some((count, hit, miss)) = self.fixed_hits() {
            return Ok(misses::tries(Table::certain(count).moments(), hit, miss));
        }
        let Solution { sum, curve, .. } = self.solution()?;
        if self.moments.get().is_none() {
            work::spend(curve.cost(100.0) as u64)?;
        }
        let is_beyond_floats = sum.last.is_finite() && sum.draw.width > 0 && plan::is_beyond_floats(sum);
        Ok(*self.moments.get_or_init(|| if is_beyond_floats { sum.renewal() } else { curve.moments() }))
    }

    fn accuracy(&self) -> Result<Accuracy> {
        let is_closed_form = !self.rounded && self.fixed_hits().is_some();
        Ok(if is_closed_form { Accuracy::Exact } else { self.solution()?.accuracy })
    }

    /// The most by which a figure changes when the goal moves by `stray`. The true curve lies between
    /// those for the two moved goals.
    fn change(&self, stray: f64, figure: &dyn Fn(&Self) -> Result<f64>) -> Result<f64> {
        let sum = &self.solution()?.sum;
        let moved = |sign: f64| {
            let goal = (sum.goal + (sign * stray.ceil()) as i128).max(1) as u128;
            Self { is_patient: false, ..Self::new(&sum.draw, goal) }
        };
        let [sooner, later] = &**self.neighbours.get_or_init(|| Box::new([-1.0, 1.0].map(moved)));
        let own = figure(self)?;
        Ok((figure(sooner)? - own).abs().max((figure(later)? - own).abs()))
    }

    /// Its errors, where it has any.
    pub(crate) fn errors(&self) -> Result<Errors> {
        let stray = match self.accuracy()? {
            Accuracy::Exact => return Ok(Errors::default()),
            Accuracy::Within(errors) => return Ok(errors),
            Accuracy::Strays(stray) => stray,
        };
        let mut mean = self.change(stray, &Self::mean)?;
        for neighbour in self.neighbours.get().into_iter().flat_map(|pair| pair.iter()) {
            mean += match neighbour.accuracy()? {
                Accuracy::Exact => 0.0,
                Accuracy::Within(errors) => errors.mean / 2.0,
                Accuracy::Strays(stray) => stray / neighbour.draw.mean() / 2.0,
            };
        }
        // The mean's error is the sum of those of all the chances, which lie within 8 deviations.
        Ok(Errors { chance: mean.min(1.0), mean, variance: mean * (32.0 * self.sd()? + 4.0) })
    }
}

impl Count for Passage {
    fn mean(&self) -> Result<f64> {
        Ok(self.moments()?.mean())
    }

    fn sd(&self) -> Result<f64> {
        Ok(self.moments()?.sd())
    }

    fn min(&self) -> f64 {
        self.ends.0
    }

    fn max(&self) -> f64 {
        self.ends.1
    }

    fn cdf(&self, n: f64) -> Result<f64> {
        let n = n.floor();
        if n < self.min() || n >= self.max() {
            return Ok(if n < self.min() { 0.0 } else { 1.0 });
        }
        Ok(uncertain(self.cdfs(n, 1.0, 1)?[0]))
    }

    fn cdfs(&self, start: f64, stride: f64, count: usize) -> Result<Vec<f64>> {
        let curve = &self.solution()?.curve;
        work::spend(curve.cost(count as f64) as u64)?;
        Ok(curve.sweep(start, stride, count))
    }

    fn bins(&self) -> Result<f64> {
        let share = CHART_NANOSECONDS / self.solution()?.curve.cost(MAX_BINS);
        Ok((MAX_BINS * share.clamp(0.125, 1.0)).floor())
    }

    fn error(&self) -> Result<Option<f64>> {
        let errors = self.errors()?;
        let is_noticeable = match self.accuracy()? {
            Accuracy::Exact => false,
            Accuracy::Within(_) => errors.excess(self.mean()?) * TOLERANCE > NOTICEABLE,
            Accuracy::Strays(_) => errors.mean > TOLERANCE,
        };
        Ok(is_noticeable.then_some(errors.mean))
    }

    fn stat_error(&self, stat: Stat) -> Result<f64> {
        if matches!(stat, Stat::Min | Stat::Max) {
            return Ok(0.0);
        }
        let errors = self.errors()?;
        Ok(match (stat.level(), self.accuracy()?) {
            (_, Accuracy::Exact) => 0.0,
            (Some(_), _) if errors.chance <= TOLERANCE => 0.0,
            (Some(level), Accuracy::Strays(stray)) => {
                self.change(stray, &|passage| passage.quantile(level))?
            }
            (Some(level), _) => {
                self.quantile(level + errors.chance)? - self.quantile(level - errors.chance)?
            }
            _ if stat == Stat::Mean => errors.mean,
            _ => errors.variance.sqrt().min(errors.variance / (2.0 * self.sd()?)),
        })
    }

    fn cdf_error(&self, n: f64) -> Result<f64> {
        if n < self.min() || n >= self.max() {
            return Ok(0.0);
        }
        match self.accuracy()? {
            Accuracy::Strays(stray) => self.change(stray, &|passage| passage.cdf(n)),
            _ => Ok(self.errors()?.chance),
        }
    }
}
