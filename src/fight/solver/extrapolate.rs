//! The last resort for a fight of millions of hits: how fast health falls at each level, from short runs.

use super::{
    bout::Bout,
    state::{Event, State},
};
use crate::{fight::Side, formula::compiled::Scalar, number::Num, odds};

const HIT: Event = Event::Hit(Side::You);
const LEVELS: i64 = 32;
/// At each level, one run to settle down and then these, each of this many hits.
const RUNS: usize = 10;
const HITS_A_RUN: usize = 2_520;
/// An estimate is off by more than this many standard errors very seldom.
const ERRORS_OF_RUNS: f64 = 4.5;

pub struct Extrapolated {
    /// Of the hits still to come.
    pub mean: f64,
    pub sd: f64,
    pub error: f64,
    pub damage_a_hit: f64,
}

/// What a run of hits takes from the target's health, and what they deal.
struct Rate {
    mean: f64,
    variance: f64,
    dealt: f64,
}

/// `remaining` is all the health still to be taken. `None` unless health falls steadily at every level.
pub fn extrapolate(bout: &mut Bout, mut state: State, remaining: f64) -> Option<Extrapolated> {
    bout.cycle.filter(|_| bout.events().count() == 1)?;
    let (top, mut uniforms) = (state.health[Side::Mob as usize].to_num(), odds::uniforms(7));
    let mut rate_at = |level: i64| {
        let health = Scalar::from(&(&top * Num::ratio(2 * level + 1, 2 * LEVELS)).ceil());
        measure(bout, &mut state, &health, &mut uniforms)
    };
    let rates: Vec<Rate> = (0..LEVELS).rev().map(&mut rate_at).collect::<Option<_>>()?;
    // Memory that keeps growing shows as another rate at the first level.
    let (first, again) = (&rates[0], rate_at(LEVELS - 1)?);
    let noise = ((first.variance + again.variance) / RUNS as f64).sqrt();
    if (first.mean - again.mean).abs() > ERRORS_OF_RUNS * noise + 1e-9 * first.mean {
        return None;
    }
    let hits: Vec<f64> =
        rates.iter().map(|rate| remaining / LEVELS as f64 / rate.mean * HITS_A_RUN as f64).collect();
    let sum = |term: &dyn Fn(&Rate, f64) -> f64| {
        rates.iter().zip(&hits).map(|(rate, hits)| term(rate, *hits)).sum::<f64>()
    };
    let mean = hits.iter().sum::<f64>();
    let sampling = sum(&|rate, hits| (hits / rate.mean).powi(2) * rate.variance / RUNS as f64).sqrt();
    let between_levels = hits.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
    Some(Extrapolated {
        mean,
        sd: sum(&|rate, hits| hits * HITS_A_RUN as f64 * rate.variance / rate.mean.powi(2)).sqrt(),
        error: ERRORS_OF_RUNS * sampling + between_levels + HITS_A_RUN as f64,
        damage_a_hit: sum(&|rate, hits| hits * rate.dealt / HITS_A_RUN as f64) / mean,
    })
}

fn measure(
    bout: &mut Bout,
    state: &mut State,
    health: &Scalar,
    uniforms: &mut (dyn Iterator<Item = f64> + 'static),
) -> Option<Rate> {
    let (mut drops, mut dealt) = (Vec::new(), 0.0);
    for run in 0..=RUNS {
        state.health[Side::Mob as usize] = health.clone();
        let slain = bout.slain(&state.memory);
        for _ in 0..HITS_A_RUN {
            let (damage, next) = bout.roll(HIT, state, uniforms).ok()?;
            dealt += if run > 0 { damage.to_f64() } else { 0.0 };
            *state = Some(next).filter(|next| next.ending.is_none() && bout.slain(&next.memory) == slain)?;
        }
        drops.extend((run > 0).then(|| (health - &state.health[Side::Mob as usize]).to_f64()));
    }
    let mean = drops.iter().sum::<f64>() / RUNS as f64;
    let variance = drops.iter().map(|drop| (drop - mean).powi(2)).sum::<f64>() / (RUNS - 1) as f64;
    (mean > ERRORS_OF_RUNS * (variance / RUNS as f64).sqrt()).then_some(Rate {
        mean,
        variance,
        dealt: dealt / RUNS as f64,
    })
}
