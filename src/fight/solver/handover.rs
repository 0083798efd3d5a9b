//! Hands a fight over to first passage once its state has stopped mattering.
//!
//! After the first hit of `if(hit.number == 1, 5000, 7)`, every hit is alike. So the rest is the number of
//! like hits that the health left takes, and the cost of that doesn't grow with the health.

use super::{
    bout::Bout,
    party::Party,
    state::{Event, Map, State, Values},
    strike::Kernel,
};
use crate::{
    fight::Side,
    fight::counts::Part,
    formula::compiled::{Halt, Scalar},
    odds::{Count, Draw, Passage},
};
use indexmap::map::Entry;
use num_traits::ToPrimitive;
use std::{collections::BTreeMap, rc::Rc};

const HIT: Event = Event::Hit(Side::You);
/// With fewer hits to go, stepping is quick, and gives the chart of health too.
const MIN_HITS: f64 = 300.0;
/// States whose hits still change may add up to this chance.
const UNSETTLED: f64 = 1e-14;
/// Rough nanoseconds for all that is asked of one passage, and for one health in one step.
const PASSAGE_COST: f64 = 2e5;
const CELL_COST: f64 = 5.0;
const MAX_GOALS: usize = 20_000;
const MAX_OUTCOMES: u64 = 1_000_000;
/// Goals this close, in deviations of the sum, differ in a straight line to within 10⁻¹⁰.
const CLOSE: f64 = 5e-5;

pub struct Handed {
    pub parts: Vec<Part>,
    /// The chance of a state in which no hit deals anything.
    pub never: f64,
    pub dealt: f64,
    /// Whether every state is in it, and just where it was.
    pub is_whole: bool,
}

/// Like hits, and the chance of each goal that they have yet to reach. Both are in units.
struct Pursuit {
    draw: Draw,
    unit: Scalar,
    mean: f64,
    sd: f64,
    /// Whether the sum of many hits can land on any whole number of units.
    is_smooth: bool,
    goals: Map<u128, f64>,
}

/// `None` if the state still matters, or stepping on is quicker. `hits` have landed so far.
pub fn hand_over(party: &mut Party, hits: f64) -> Result<Option<Handed>, Halt> {
    let health = party.health(Side::Mob);
    let Party { bout, crowd, going, .. } = party;
    let can_settle = bout.count == 1 && bout.events().count() == 1 && !bout.strike(HIT).after_uses_hp;
    let Some(mark) = bout.lowest_mark.filter(|_| can_settle) else { return Ok(None) };
    let mut pursuits = Map::<(Values, Scalar), Option<Pursuit>>::default();
    let (mut unsettled, mut never) = (0.0, 0.0);
    for (state, chance) in crowd.states() {
        let [own, left] = &state.health;
        let entry = pursuits.entry((state.memory.clone(), own.clone()));
        let pursuit = match entry {
            _ if left.to_f64() >= mark => &mut None,
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Pursuit::new(bout, &state)),
        };
        match pursuit {
            Some(pursuit) if pursuit.unit.is_zero() => never += chance,
            Some(pursuit) if health < MIN_HITS * pursuit.mean * pursuit.unit.to_f64() => {
                return Ok(None);
            }
            Some(pursuit) => {
                let goal =
                    (left / &pursuit.unit).to_num().ceil().big().numer().to_u128().ok_or(Halt::TooLarge)?;
                *pursuit.goals.entry(goal).or_default() += chance;
            }
            None => unsettled += chance,
        }
        if unsettled > UNSETTLED * *going {
            return Ok(None);
        }
    }
    let mut pursuits: Vec<Pursuit> =
        pursuits.into_values().flatten().filter(|it| !it.goals.is_empty()).collect();
    let stepping: f64 = pursuits.iter().map(Pursuit::cost_of_stepping).sum();
    let is_whole =
        pursuits.iter_mut().fold(unsettled == 0.0, |is_whole, pursuit| !pursuit.gather() && is_whole);
    let count: usize = pursuits.iter().map(|pursuit| pursuit.goals.len()).sum();
    if count == 0 || count > MAX_GOALS || count as f64 * PASSAGE_COST > stepping {
        return Ok(None);
    }
    let mut handed = Handed { parts: Vec::new(), never, dealt: 0.0, is_whole };
    for pursuit in &pursuits {
        for (&goal, &chance) in &pursuit.goals {
            let rest = Passage::new(&pursuit.draw, goal);
            // Wald's identity: the mean sum of the hits is their mean number times the mean of one.
            handed.dealt += chance * rest.mean()? * pursuit.mean * pursuit.unit.to_f64();
            handed.parts.push(Part { chance, delay: hits, rest: Box::new(rest) });
        }
    }
    Ok(Some(handed))
}

/// The hit in a state, if it leaves all but the target's health as it is.
fn settled_kernel(bout: &mut Bout, state: &State) -> Option<Rc<Kernel>> {
    let kernel = bout.kernel(HIT, state).ok().filter(|kernel| kernel.outcomes <= MAX_OUTCOMES)?;
    for blow in &kernel.blows {
        let mut stays = true;
        let settled = bout.settle(HIT, state, &blow.carry, None, |next, _| {
            stays &= next == *state;
            Ok(())
        });
        settled.ok().filter(|()| stays)?;
    }
    Some(kernel)
}

impl Pursuit {
    fn new(bout: &mut Bout, state: &State) -> Option<Self> {
        let damages: Vec<_> =
            settled_kernel(bout, state)?.blows.iter().flat_map(|blow| blow.damages()).collect();
        let unit = damages.iter().try_fold(Scalar::ZERO, |unit, (damage, _)| unit.gcd(damage))?;
        let mut points = BTreeMap::<u64, f64>::new();
        for (damage, chance) in &damages {
            let units = if unit.is_zero() { 0 } else { (damage / &unit).to_i64()? };
            *points.entry(units as u64).or_default() += chance;
        }
        let points: Vec<_> = points.into_iter().collect();
        let mean: f64 = points.iter().map(|&(units, chance)| units as f64 * chance).sum();
        let sd =
            points.iter().map(|&(units, chance)| (units as f64 - mean).powi(2) * chance).sum::<f64>().sqrt();
        let is_smooth =
            points.windows(2).any(|pair| pair[1].0 - pair[0].0 == 1 && pair[0].1.min(pair[1].1) > 1e-5);
        Some(Self { draw: Draw::from_points(&points), unit, mean, sd, is_smooth, goals: Map::default() })
    }

    fn hits_to_go(&self) -> f64 {
        self.goals.keys().min().map_or(0.0, |&goal| goal as f64 / self.mean)
    }

    fn cost_of_stepping(&self) -> f64 {
        let width = self.goals.len() as f64 + 20.0 * self.sd * self.hits_to_go().sqrt();
        self.hits_to_go() * (width * CELL_COST + 1_000.0)
    }

    /// Shares each goal between the two nearest of an evenly spaced few, which keeps their mean.
    /// Says whether it did.
    fn gather(&mut self) -> bool {
        let gap = (CLOSE * self.sd * self.hits_to_go().sqrt()) as u128;
        if !self.is_smooth || gap < 2 || self.goals.len() < 16 {
            return false;
        }
        for (goal, chance) in std::mem::take(&mut self.goals) {
            let (below, up) = (goal - goal % gap, (goal % gap) as f64 / gap as f64);
            *self.goals.entry(below).or_default() += chance * (1.0 - up);
            *self.goals.entry(below + gap).or_default() += chance * up;
        }
        true
    }
}
