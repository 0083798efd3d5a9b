//! The hits that a kill takes in an engine that subtracts each hit from hit points held in a float.
//! In `f64`, 0.1 taken from 1 ten times leaves 1.4e-16, so the kill takes an eleventh hit.

use super::{BoundFormula, Hit, Precision, Rules, dist::SHORT_LIST, scalar::to_num};
use crate::number::Num;

/// Longer fights are added up exactly.
const MAX_HITS: u64 = 10_000_000;

/// How many subtractions take `hp` to 0 or less, unless that is too many.
fn subtractions(hp: f64, amount: f64, precision: Precision) -> Option<u64> {
    let amount = precision.narrow(amount);
    let (mut left, mut hits) = (precision.narrow(hp), 0);
    let power_of_two_below = |float: f64| f64::from_bits(float.to_bits() >> 52 << 52);
    while left > 0.0 && hits <= MAX_HITS {
        let (floor, next) = (power_of_two_below(left), precision.narrow(left - amount));
        let step = next - precision.narrow(next - amount);
        if next == left || step == 0.0 {
            return None;
        }
        // Floats are evenly spaced down to a power of two, so there every hit after the first rounds alike.
        let alike = ((next - floor) / step - 2.0).floor().clamp(0.0, MAX_HITS as f64);
        (left, hits) = (next - alike * step, hits + 1 + alike as u64);
    }
    (left <= 0.0 && hits <= MAX_HITS).then_some(hits)
}

impl Hit {
    /// The damage, where a hit deals one amount or nothing.
    pub(super) fn one_amount(&self) -> Option<Num> {
        let (damage, highest) = self.listed().map(|damage| (damage, to_num(&damage.last())))?;
        let is_one = self.samples.is_none() && damage.len() == 1 + usize::from(damage.zero().is_some());
        (is_one && highest.is_positive()).then_some(highest)
    }

    /// How many hits must land, if a hit deals one amount and `precision` can be followed hit by hit.
    pub fn landed_to_kill(&self, hp: &Num, precision: Precision) -> Option<Num> {
        let amount = self.one_amount()?;
        if precision == Precision::Exact {
            return Some((hp / amount).ceil());
        }
        subtractions(hp.to_f64(), amount.to_f64(), precision).map(|hits| Num::from(hits.max(1) as i64))
    }

    /// The hit points that take as many hits in exact arithmetic as `hp` does in this hit's engine.
    pub(super) fn equivalent_hp(&self, hp: &Num, precision: Precision) -> Num {
        let landed = self.landed_to_kill(hp, precision).zip(self.one_amount());
        landed.map_or_else(|| hp.clone(), |(hits, amount)| hits * amount)
    }
}

impl BoundFormula {
    /// The hits that must land in exact arithmetic and in an engine, where they differ. `hit` is under `rules`.
    pub fn hits_mismatch(&self, hit: &Hit, rules: &Rules, engine: Precision, hp: &Num) -> Option<(Num, Num)> {
        hit.one_amount().filter(|_| hit.outcomes() < SHORT_LIST)?;
        let landed = |precision: Precision| {
            if precision == rules.precision {
                return hit.landed_to_kill(hp, precision);
            }
            self.hit(&Rules { precision, ..rules.clone() }).ok()?.landed_to_kill(hp, precision)
        };
        landed(Precision::Exact).zip(landed(engine)).filter(|(exact, float)| exact != float)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_ahead_gives_the_count_of_the_plain_loop() {
        let mut random = crate::odds::uniforms(5);
        let mut draw = |most: f64| (random.next().unwrap() * most).ceil();
        for round in 0..3000 {
            // Eighths make ties, and large hit points make an f32 round every step.
            let amount = draw(400.0) / [10.0, 100.0, 8.0][round % 3];
            let scale = [1.0, 65_537.0][round % 2];
            let (hp, amount) = (draw(200.0) * scale, amount * scale);
            for precision in [Precision::F64, Precision::F32] {
                let hit = |left: &f64| Some(precision.narrow(left - precision.narrow(amount)));
                let want = std::iter::successors(Some(precision.narrow(hp)), hit)
                    .take_while(|&left| left > 0.0)
                    .count();
                assert_eq!(
                    subtractions(hp, amount, precision),
                    Some(want as u64),
                    "{hp} {amount} {precision:?}"
                );
            }
        }
        assert_eq!(subtractions(1e9, 10.0, Precision::F32), None);
    }
}
