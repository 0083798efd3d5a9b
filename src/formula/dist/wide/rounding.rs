//! A rising line, rounded to whole numbers.

use super::{floor_sum::floor_sums, moments::Moments, points::Points};
use crate::number::{Mode, Num};
use std::cmp::Ordering::{Equal, Greater, Less};

/// Results up to here are exact in a float, with room for its rounding.
pub const MAX_RESULT: f64 = (1_u64 << 50) as f64;
const MAX_DENOM: i64 = 1 << 61;

/// k becomes (`times` × k + `plus`) / `over`, rounded. The mode doesn't depend on the sign.
#[derive(Clone, Debug)]
pub struct Rounding {
    times: i128,
    plus: i128,
    over: i64,
    pub mode: Mode,
    /// The greatest remainder that is rounded down, to an even number and to an odd one.
    stays_upto: [i64; 2],
    pub slope: f64,
    offset: f64,
    /// False where the line's denominator was too long, and it has moved by up to 2⁻⁶¹ a step.
    pub is_exact: bool,
    /// After so many steps the results repeat, higher by the second number.
    pub period: Option<(i64, i64)>,
    /// The first k and the last that it is used for.
    domain: (i64, i64),
}

impl Rounding {
    /// `slope` is above 0, and `offset` from 0 to before 2. `None` if a result would be too large.
    pub fn new(slope: &Num, offset: &Num, mode: Mode, domain: (i64, i64)) -> Option<Self> {
        (slope.to_f64() * domain.1.max(1) as f64 <= MAX_RESULT).then_some(())?;
        let common =
            (slope.denom() * (offset * slope.denom()).denom()).to_i64().filter(|&over| over <= MAX_DENOM);
        let over = common.unwrap_or(MAX_DENOM);
        let numer = |number: &Num| match number.small().filter(|_| common.is_some()) {
            Some((numer, denom)) => Some(i128::from(numer) * i128::from(over / denom)),
            None => (number * Num::from(over)).floor().to_i128(),
        };
        let period = |(rise, steps): (i64, i64)| {
            // Ties go to the same side again only after an even rise.
            let turns = if mode == Mode::Even && rise % 2 == 1 { 2 } else { 1 };
            steps.checked_mul(turns).zip(rise.checked_mul(turns))
        };
        let stays_upto =
            |is_odd: bool| match [Less, Equal, Greater].map(|order| mode.goes_up(order, false, is_odd)) {
                [true, ..] => 0,
                [_, true, _] => (over - 1) / 2,
                [.., true] => over / 2,
                _ => over,
            };
        Some(Self {
            stays_upto: [false, true].map(stays_upto),
            times: numer(slope).filter(|&times| times > 0)?,
            plus: numer(offset)?,
            over,
            mode,
            slope: slope.to_f64(),
            offset: offset.to_f64(),
            is_exact: common.is_some(),
            period: slope.small().filter(|_| common.is_some() && mode != Mode::Chance).and_then(period),
            domain,
        })
    }

    /// The line's whole part at k, and what is left, over the denominator.
    #[inline]
    fn div_rem(&self, k: i64) -> (i64, i64) {
        // A float is off by 1 at most, so the true remainder is small, and wrapping doesn't change it.
        let (guess, over) = ((self.slope * k as f64 + self.offset) as i64, self.over);
        let numer = (self.times as i64).wrapping_mul(k).wrapping_add(self.plus as i64);
        let rest = numer.wrapping_sub(guess.wrapping_mul(over));
        let fix = i64::from(rest >= over) - i64::from(rest < 0);
        (guess + fix, rest - fix * over)
    }

    /// The result at k. By chance, that is the lower of the two.
    #[inline]
    pub fn apply(&self, k: i64) -> i64 {
        let (floor, rest) = self.div_rem(k);
        floor + i64::from(rest > self.stays_upto[(floor & 1) as usize])
    }

    /// [`Self::apply`] for each k from this one on.
    pub fn results_from(&self, k: i64) -> impl Iterator<Item = i64> {
        let ((mut floor, mut rest), over, stays_upto) = (self.div_rem(k), self.over, self.stays_upto);
        let (whole, part) = ((self.times / i128::from(over)) as i64, (self.times % i128::from(over)) as i64);
        std::iter::repeat_with(move || {
            let result = floor + i64::from(rest > stays_upto[(floor & 1) as usize]);
            let carries = rest + part >= over;
            (floor, rest) =
                (floor + whole + i64::from(carries), rest + part - if carries { over } else { 0 });
            result
        })
    }

    /// The chance that the result at k is one more than [`Self::apply`] gives.
    #[inline]
    pub fn chance_up(&self, k: i64) -> f64 {
        if self.mode == Mode::Chance { self.div_rem(k).1 as f64 / self.over as f64 } else { 0.0 }
    }

    /// The line itself at k.
    pub fn unrounded(&self, k: f64) -> f64 {
        self.slope * k + self.offset
    }

    /// The last k of its domain whose result is at most `bound`, or else the one before them all.
    #[inline]
    pub fn last_upto(&self, bound: i64) -> i64 {
        let (first, last) = self.domain;
        let edge = bound as f64 + 0.5 - self.mode.bias() + if self.mode == Mode::Chance { 0.5 } else { 0.0 };
        let mut k = (((edge - self.offset) / self.slope) as i64).clamp(first - 1, last);
        while k < last && self.apply(k + 1) <= bound {
            k += 1;
        }
        while k >= first && self.apply(k) > bound {
            k -= 1;
        }
        k
    }

    /// At least the size of any sum of consecutive rounding errors about their long-run mean, over
    /// `count` steps or fewer.
    ///
    /// For each denominator q in the slope's continued fraction, any q consecutive errors cancel to
    /// within ½ + ½ / the next quotient (Ostrowski). A stretch has at most that quotient of such blocks.
    pub fn discrepancy(&self, count: i64) -> f64 {
        let (mut numer, mut denom) = ((self.times % i128::from(self.over)) as i64, self.over);
        let (mut block, mut earlier, mut halves) = (1, 0, 3);
        while numer > 0 && block <= count {
            let quotient = denom / numer;
            halves += quotient.min(count / block) + 1;
            (numer, denom) = (denom - quotient * numer, numer);
            (block, earlier) = (quotient * block + earlier, block);
        }
        halves as f64 / 2.0
    }

    pub fn moments(&self, points: &Points) -> Moments {
        if !points.is_list() {
            return self.moments_of_ramps(points);
        }
        if self.mode != Mode::Chance {
            return points.moments_of(|k| self.apply(k));
        }
        let (mut moments, total) = (self.unrounded_moments(points), points.total());
        points.for_each(|k, weight| {
            moments.variance += weight / total * self.chance_up(k) * (1.0 - self.chance_up(k))
        });
        moments
    }

    fn unrounded_moments(&self, points: &Points) -> Moments {
        let [slope, offset] = [self.times, self.plus].map(|numer| Num::wide(numer, self.over.into()));
        points.moments().affine(&slope, &offset)
    }

    fn moments_of_ramps(&self, points: &Points) -> Moments {
        // Sums are taken from an even number near the first result, so that squares stay small.
        let (first, times, over) = (points.range.start, self.times, i128::from(self.over));
        let base = self.div_rem(first).0 & !1;
        let plus = self.plus + times * i128::from(first) - i128::from(base) * over;
        let doubled = |more: i128, over: i128| WeightedSums::new(2 * times, 2 * plus + more, over, points);
        let mut sums = match self.mode {
            Mode::Ceil => WeightedSums::new(times, plus + over - 1, over, points),
            Mode::HalfUp | Mode::Even => doubled(over, 2 * over),
            Mode::HalfDown => doubled(over - 1, 2 * over),
            _ => WeightedSums::new(times, plus, over, points),
        };
        if self.mode == Mode::Even {
            // These two lines differ, by 1, just at the ties that went up to an odd number.
            let (at, under) = (doubled(3 * over, 4 * over), doubled(3 * over - 1, 4 * over));
            sums.exact -= at.exact - under.exact;
            sums.y -= at.y - under.y;
            sums.yy += at.y - under.y - 2.0 * (at.yy - under.yy);
        }
        let (total, count) = (points.total(), points.count() as f64);
        if self.mode == Mode::Chance {
            // With y for the floor of v, the mean square is y² + (2y + 1)(v − y).
            let start = plus as f64 / over as f64;
            let mean = self.slope * (points.moments().mean.to_f64() - first as f64) + start;
            let square = (2.0 * (self.slope * sums.ky + start * sums.y) - sums.yy - sums.y) / total + mean;
            return Moments::new(self.unrounded_moments(points).mean, square - mean * mean);
        }
        // A sloping ramp's sum rests on floats, which hold every term up to this size.
        let is_exact = points.is_even() || count.powi(3) * (self.slope + 1.0) <= 2e15;
        let mean = if is_exact {
            Num::wide(sums.exact + i128::from(base) * total as i128, total as i128).into()
        } else {
            (base as f64 + sums.y / total).into()
        };
        Moments::new(mean, sums.yy / total - (sums.y / total).powi(2))
    }
}

/// [`floor_sums`] in which each point counts with its weight, and k counts from the first of them.
#[derive(Default)]
struct WeightedSums {
    exact: i128,
    y: f64,
    ky: f64,
    yy: f64,
}

impl WeightedSums {
    fn new(times: i128, plus: i128, over: i128, points: &Points) -> Self {
        let mut sums = Self::default();
        for ramp in points.ramps() {
            let skipped = ramp.start - points.range.start;
            let own = floor_sums(times, plus + times * i128::from(skipped), over as u64, ramp.count() as u64);
            let (weight, rise) = (ramp.weight as f64, ramp.rise as f64);
            let y = weight * own.y + rise * own.ky;
            sums.exact += i128::from(ramp.weight) * own.exact + i128::from((rise * own.ky) as i64);
            sums.y += y;
            sums.ky += skipped as f64 * y + weight * own.ky + rise * own.kky;
            sums.yy += weight * own.yy + rise * own.kyy;
        }
        sums
    }
}
