//! The timeline: each cast in turn, exactly.

use super::{
    keys,
    resistance::{Curve, Resistance},
    rules::Parameters,
    skills::{self, KINDS, MAX_CASTS, SLOW, Skill},
    ticks::{self, Ticks},
};
use crate::{
    build::Inputs,
    calculators::effects,
    error::Result,
    number::{Mode, Num, Policy},
    report::Fate,
    work,
};
use num_bigint::BigInt;
use std::{cmp::Reverse, collections::BinaryHeap};

/// The decimal places that a duration keeps.
const PLACES: i32 = 15;

pub struct Encounter {
    pub skills: Vec<Skill>,
    pub rules: Parameters,
    pub length: Num,
    /// What gear leaves of a duration.
    pub kept: Num,
    policy: Policy,
    /// The steps in a second, so many that every time is a whole number of them.
    pub second: BigInt,
    /// The steps in 100% resistance: `second` × `fineness`.
    pub whole: BigInt,
    pub fineness: BigInt,
    nanoseconds_a_cast: u64,
}

pub struct Cast {
    /// Its place in the fight's skills.
    pub skill: usize,
    pub time: BigInt,
    pub resistance: BigInt,
    pub duration: BigInt,
    /// The part of it, inside the fight, that no earlier effect covers.
    pub added: BigInt,
    pub fate: Fate,
}

pub struct Playthrough {
    pub casts: Vec<Cast>,
    pub curves: [Curve; KINDS.len()],
    gap: BigInt,
}

/// The least multiple of `start` that makes all these numbers whole.
fn common_scale(start: Num, numbers: &mut dyn Iterator<Item = &Num>) -> Result<Num> {
    let mut scale = start;
    for number in numbers {
        if !matches!((scale.to_i64(), number.small()), (Some(scale), Some((_, bottom))) if scale % bottom == 0)
        {
            work::spend(scale.bits().pow(2))?;
            scale = (&scale * (&scale / number.denom()).denom()).bounded()?;
        }
    }
    Ok(scale)
}

impl Encounter {
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let (skills, rules, length) =
            (skills::read(inputs.text(keys::CASTS))?, Parameters::new(inputs), inputs.num(keys::LENGTH));
        let count = skills.iter().fold(Num::ZERO, |count, skill| count + skill.casts(&length));
        if count > MAX_CASTS.into() {
            return Err(skills::too_many());
        }
        let times = skills.iter().flat_map(|skill| skill.every.iter().chain([&skill.time]));
        let second = common_scale(Num::power_of_ten(PLACES), &mut times.chain([&length, &rules.reset]))
            .map_err(|error| error.blame("casts"))?;
        let shares = [&rules.gain, &rules.decay, &rules.cap, &rules.slow_cut];
        let fineness = common_scale(Num::ONE, &mut rules.rungs.iter().chain(shares))
            .map_err(|error| error.blame("rules"))?;
        let kept = effects::kept(inputs)?;
        let nanoseconds_a_cast = 1000 + (second.bits() + fineness.bits() + kept.bits()).pow(2) / 16;
        let (second, fineness) = (ticks::parts(&second).0, ticks::parts(&fineness).0);
        let (whole, policy) = (&second * &fineness, inputs.policy());
        Ok(Self { skills, rules, length, kept, policy, second, whole, fineness, nanoseconds_a_cast })
    }

    pub fn spend_on_a_cast(&self) -> Result<()> {
        work::spend(self.nanoseconds_a_cast)
    }

    pub fn run(&self) -> Result<Playthrough> {
        let steps = |seconds: &Num| self.second.steps(seconds);
        let rounding =
            if self.policy.mode == Mode::None { Policy::new(Mode::Round, PLACES) } else { self.policy };
        let (length, grain) = (steps(&self.length), steps(&Num::power_of_ten(-rounding.places)));
        let (minimum, kept) = (ticks::parts(&self.rules.minimum), ticks::parts(&self.kept));
        let minimum = (&minimum.0 * &self.second).divide(&minimum.1, Mode::Ceil);
        let divisor = &(&kept.1 * &self.fineness) * &grain;

        let mut due = BinaryHeap::new();
        for (index, skill) in self.skills.iter().enumerate() {
            due.push(Reverse((steps(&skill.time), index)));
        }
        let (mut resistance, mut casts) = (Resistance::new(self), Vec::new());
        let (mut held_until, mut slowed_until, mut gap) = (BigInt::ZERO, BigInt::ZERO, BigInt::ZERO);
        while let Some(Reverse((time, index))) = due.pop().filter(|next| next.0.0 < length) {
            self.spend_on_a_cast()?;
            let Skill { kind, ref seconds, ref every, .. } = self.skills[index];
            if let Some(every) = every {
                due.push(Reverse((&time + &steps(every), index)));
            }
            resistance.advance(&time, &held_until);
            let (base, against) = (ticks::parts(seconds), resistance.against(kind));
            let exact = &(&base.0 * &kept.0) * &(&self.whole - &against);
            let duration = &exact.divide(&(&base.1 * &divisor), rounding.mode) * &grain;
            let (fate, duration) = match duration {
                _ if resistance.is_immune(kind) => (Fate::Immune, BigInt::ZERO),
                duration if duration < minimum => (Fate::TooShort, BigInt::ZERO),
                duration => (Fate::Landed, duration),
            };
            if kind != SLOW && fate == Fate::Landed {
                resistance.land(kind, &duration);
            }
            let (end, mut added) = ((&time + &duration).min(length.clone()), BigInt::ZERO);
            let until = if kind == SLOW { &mut slowed_until } else { &mut held_until };
            if end > time && end > *until {
                if kind != SLOW {
                    gap = gap.max(&time - &*until);
                }
                added = &end - (&time).max(until);
                *until = end;
            }
            casts.push(Cast { skill: index, time, resistance: against, duration, added, fate });
        }
        resistance.advance(&length, &held_until);
        (0..SLOW).for_each(|kind| resistance.plot_now(kind));
        Ok(Playthrough { casts, curves: resistance.curves, gap: gap.max(&length - &held_until) })
    }

    pub fn figure(&self, played: &Playthrough, id: &str) -> Option<Num> {
        let total = |slow: bool, part: fn(&Cast) -> &BigInt| {
            let casts = played.casts.iter().filter(|cast| (self.skills[cast.skill].kind == SLOW) == slow);
            casts.fold(BigInt::ZERO, |sum, cast| &sum + part(cast)).over(&self.second)
        };
        let (controlled, landed) =
            (|| total(false, |cast| &cast.added), || total(false, |cast| &cast.duration));
        // Unlike times, these need share no small denominator, so a total past the limit is left out.
        let cast = || {
            let mut hard = self.skills.iter().filter(|skill| skill.kind != SLOW);
            hard.try_fold(Num::ZERO, |sum, skill| {
                (sum + skill.casts(&self.length) * &skill.seconds).bounded()
            })
            .ok()
        };
        Some(match id {
            "controlled" => controlled(),
            "uptime" => controlled() / &self.length,
            "slowed" => total(true, |cast| &cast.added),
            "gap" => played.gap.over(&self.second),
            "ignored" => played.casts.iter().filter(|cast| cast.fate != Fate::Landed).count().into(),
            "wasted" => cast()? - controlled(),
            "wasted.resisted" => cast()? - landed(),
            "wasted.overlap" => landed() - controlled(),
            _ => return None,
        })
    }
}
