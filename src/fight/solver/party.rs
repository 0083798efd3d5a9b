//! A compiled fight, with all the ways that it may now stand.

use super::{
    bout::Bout,
    crowd::Crowd,
    state::{Event, Struck},
};
use crate::{fight::Side, formula::compiled::Halt};
use std::cell::OnceCell;

pub struct Party {
    pub bout: Bout,
    pub crowd: Crowd,
    /// The chance that it is still going on.
    pub going: f64,
    /// A census costs a pass over every state, so it is taken only when it is asked for.
    census: OnceCell<Census>,
    mean_full: f64,
}

struct Census {
    going: f64,
    /// Among the fights that are going on: each side's mean health, and that of the targets still to come.
    health: [f64; 2],
    waiting: f64,
}

impl Party {
    pub fn new(bout: Bout) -> Self {
        let mean_full = bout.fulls[Side::Mob as usize].mean().to_f64();
        Self { crowd: Crowd::new(&bout), bout, going: 1.0, census: OnceCell::new(), mean_full }
    }

    /// After [`Halt::TooLarge`] it still holds the same states.
    pub fn strike(&mut self, event: Event) -> Result<Struck, Halt> {
        self.census.take();
        let struck = self.crowd.strike(&mut self.bout, event)?;
        if !struck.ended.is_empty() || self.crowd.is_empty() {
            self.going = self.census().going;
        }
        Ok(struck)
    }

    /// A side's mean health, among the fights that are going on.
    pub fn health(&self, side: Side) -> f64 {
        self.census().health[side as usize]
    }

    /// The same, with the health of the targets that are still to come.
    pub fn remaining(&self, side: Side) -> f64 {
        self.health(side) + if side == Side::Mob { self.census().waiting } else { 0.0 }
    }

    fn census(&self) -> &Census {
        self.census.get_or_init(|| {
            let (mut going, mut sums, mut to_come) = (0.0, [0.0; 2], 0.0);
            self.crowd.for_each_group(|memory, chance, health| {
                going += chance;
                sums = [sums[0] + health[0], sums[1] + health[1]];
                to_come += chance * (self.bout.count as usize - 1 - self.bout.slain(memory)) as f64;
            });
            let mean = |sum: f64| if going > 0.0 { sum / going } else { 0.0 };
            Census { going, health: sums.map(mean), waiting: mean(to_come) * self.mean_full }
        })
    }
}
