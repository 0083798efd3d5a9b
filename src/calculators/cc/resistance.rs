//! The target's resistance as the fight goes on: a meter, or a ladder for each kind.

use super::{
    encounter::Encounter,
    rules::Family,
    skills::{KINDS, SLOW},
    ticks::Ticks,
};
use num_bigint::BigInt;

/// Seconds, and the resistance at each.
pub type Curve = (Vec<f64>, Vec<f64>);

/// Times are in steps of 1/`encounter.second`, and resistances in steps of 1/`encounter.whole`.
pub struct Resistance<'a> {
    encounter: &'a Encounter,
    family: Family,
    /// By the step of time.
    gain: BigInt,
    decay: BigInt,
    cap: BigInt,
    slow_cut: BigInt,
    /// What each rung takes off.
    rungs: Vec<BigInt>,
    reset: BigInt,
    now: BigInt,
    meter: BigInt,
    /// Each kind's rung, and when its last effect ends.
    ladders: [(usize, BigInt); KINDS.len()],
    /// A meter has the first, and a ladder its kind's.
    pub curves: [Curve; KINDS.len()],
}

impl<'a> Resistance<'a> {
    pub fn new(encounter: &'a Encounter) -> Self {
        let (rules, whole) = (&encounter.rules, &encounter.whole);
        Self {
            encounter,
            family: rules.set.family,
            gain: encounter.fineness.steps(&rules.gain),
            decay: encounter.fineness.steps(&rules.decay),
            cap: whole.steps(&rules.cap),
            slow_cut: whole.steps(&rules.slow_cut),
            rungs: rules.rungs.iter().map(|rung| whole - &whole.steps(rung)).collect(),
            reset: encounter.second.steps(&rules.reset),
            now: BigInt::ZERO,
            meter: BigInt::ZERO,
            ladders: [const { (0, BigInt::ZERO) }; _],
            curves: std::array::from_fn(|_| (vec![0.0], vec![0.0])),
        }
    }

    /// Lets time pass, with the target under control until `held_until`.
    pub fn advance(&mut self, to: &BigInt, held_until: &BigInt) {
        if self.family == Family::Ladder {
            for kind in 0..SLOW {
                let (rung, over) = &self.ladders[kind];
                if let Some(reset) = (*rung > 0).then(|| over + &self.reset).filter(|reset| reset <= to) {
                    self.move_rung(kind, 0, &reset);
                }
            }
            self.now = to.clone();
            return;
        }
        let freed = held_until.clamp(&self.now, to).clone();
        let gain = if self.family == Family::Meter { self.gain.clone() } else { BigInt::ZERO };
        self.slide(&freed, &gain);
        self.slide(to, &(&BigInt::ZERO - &self.decay));
    }

    /// Moves the meter at a steady rate, within its bounds.
    fn slide(&mut self, to: &BigInt, rate: &BigInt) {
        if *to == self.now {
            return;
        }
        let unbounded = &self.meter + &(&(to - &self.now) * rate);
        let mut corners = [&self.cap, &BigInt::ZERO].map(|level| {
            let crosses = (self.meter < *level) != (unbounded < *level) && self.meter != *level;
            let when = || &(&self.now * rate) + &(level - &self.meter);
            crosses.then(|| (when().roughly_over(&(rate * &self.encounter.second)), level.clone()))
        });
        for (seconds, level) in corners.iter_mut().filter_map(Option::take) {
            self.plot(0, seconds, &level);
        }
        self.meter = unbounded.max(BigInt::ZERO);
        if self.family == Family::Meter && self.meter > self.cap {
            self.meter = self.cap.clone();
        }
        self.now = to.clone();
        self.plot_now(0);
    }

    /// What a cast of this kind would lose now.
    pub fn against(&self, kind: usize) -> BigInt {
        match self.family {
            _ if kind == SLOW => &self.slow_cut,
            Family::Ladder => self.rungs.get(self.ladders[kind].0).unwrap_or(&self.encounter.whole),
            _ => (&self.meter).min(&self.cap),
        }
        .clone()
    }

    pub fn is_immune(&self, kind: usize) -> bool {
        self.family == Family::Ladder && kind != SLOW && self.against(kind) == self.encounter.whole
    }

    /// Takes in a hard effect that lands now.
    pub fn land(&mut self, kind: usize, duration: &BigInt) {
        if self.family == Family::Lump {
            self.meter = &self.meter + &(duration * &self.gain);
            self.plot_now(0);
        } else if self.family == Family::Ladder {
            let (rung, over) = self.ladders[kind].clone();
            self.ladders[kind].1 = over.max(&self.now + duration);
            self.move_rung(kind, rung + 1, &self.now.clone());
        }
    }

    fn move_rung(&mut self, kind: usize, to: usize, when: &BigInt) {
        let seconds = when.roughly_over(&self.encounter.second);
        for rung in [self.ladders[kind].0, to] {
            self.ladders[kind].0 = rung;
            self.plot(kind, seconds, &self.against(kind));
        }
    }

    pub fn plot_now(&mut self, kind: usize) {
        self.plot(kind, self.now.roughly_over(&self.encounter.second), &self.against(kind));
    }

    fn plot(&mut self, curve: usize, seconds: f64, level: &BigInt) {
        let ((xs, ys), y) = (&mut self.curves[curve], level.roughly_over(&self.encounter.whole));
        if ys.ends_with(&[y, y]) {
            xs.pop();
            ys.pop();
        }
        xs.push(xs.last().map_or(seconds, |last| last.max(seconds)));
        ys.push(y);
    }
}
