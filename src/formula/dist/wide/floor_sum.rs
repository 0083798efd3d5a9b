//! Sums of ⌊(times × k + plus) / over⌋ over k, in logarithmic time.
//!
//! The sum counts the lattice points under a line. Take ⌊7k / 5⌋ for k = 0…4, which is 0, 1, 2, 4, 5.
//! The whole part of the slope gives 0 + 1 + 2 + 3 + 4 at once, and leaves ⌊2k / 5⌋ = 0, 0, 0, 1, 1.
//! Counting those points by rows instead of columns is the same problem with the slope 5/2, so the
//! steps are those of Euclid's algorithm.

/// With y for the rounded line at k, each float is the sum of the product that its name spells.
#[derive(Clone, Copy, Default)]
pub struct FloorSums {
    /// Σ y, in full.
    pub exact: i128,
    pub y: f64,
    pub ky: f64,
    pub yy: f64,
    pub kky: f64,
    pub kyy: f64,
    yyy: f64,
}

/// For k from 0 to before `count`. Nothing may be negative.
pub fn floor_sums(times: i128, plus: i128, over: u64, count: u64) -> FloorSums {
    let ((slope, times), (start, plus)) = (div_rem(times, over), div_rem(plus, over));
    let rest = by_rows(times, plus, over, count);
    // y is the whole line w = a × k + b, plus the rest r.
    let (a, b, n) = (slope as f64, start as f64, count as f64);
    let (k, kk) = power_sums(n);
    let [w, kw, kkw] = [(k, n), (kk, k), (k * k, kk)].map(|(higher, own)| a * higher + b * own);
    let [ww, kww] = [a * kw + b * w, a * kkw + b * kw];
    let [wr, kwr] = [a * rest.ky + b * rest.y, a * rest.kky + b * rest.ky];
    let [www, wwr, wrr] = [a * kww + b * ww, a * kwr + b * wr, a * rest.kyy + b * rest.yy];
    let count = i128::from(count);
    FloorSums {
        exact: rest.exact + (i128::from(slope) * (count - 1) + 2 * i128::from(start)) * count / 2,
        y: w + rest.y,
        ky: kw + rest.ky,
        yy: ww + 2.0 * wr + rest.yy,
        kky: kkw + rest.kky,
        kyy: kww + 2.0 * kwr + rest.kyy,
        yyy: www + 3.0 * (wwr + wrr) + rest.yyy,
    }
}

/// For a line that starts below 1 and rises by less than 1 a step.
fn by_rows(times: u64, plus: u64, over: u64, count: u64) -> FloorSums {
    let (rows, _) = div_rem(i128::from(times) * i128::from(count - 1) + i128::from(plus), over);
    if rows == 0 {
        return FloorSums::default();
    }
    // Row j holds the k that are past this line's value at j.
    let before = floor_sums(over.into(), (over - plus - 1).into(), times, rows);
    let (m, last, (k, kk)) = (rows as f64, (count - 1) as f64, power_sums(count as f64));
    let k_before = (before.yy + before.y) / 2.0;
    FloorSums {
        exact: i128::from(rows) * i128::from(count - 1) - before.exact,
        y: m * last - before.y,
        ky: m * k - k_before,
        yy: m * m * last - 2.0 * before.ky - before.y,
        kky: m * kk - (2.0 * before.yyy + 3.0 * before.yy + before.y) / 6.0,
        kyy: m * m * k - before.kyy - before.ky - k_before,
        yyy: m * m * m * last - 3.0 * (before.kky + before.ky) - before.y,
    }
}

/// Σ k and Σ k², for k below `count`.
pub fn power_sums(count: f64) -> (f64, f64) {
    let pairs = count * (count - 1.0) / 2.0;
    (pairs, pairs * (2.0 * count - 1.0) / 3.0)
}

/// The quotient must fit. Most numerators do too, and those divide many times faster.
fn div_rem(numer: i128, denom: u64) -> (u64, u64) {
    match u64::try_from(numer) {
        Ok(numer) => (numer / denom, numer % denom),
        Err(_) => ((numer / i128::from(denom)) as u64, (numer % i128::from(denom)) as u64),
    }
}

#[cfg(test)]
mod tests {
    use super::floor_sums;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn they_match_the_terms_added_up(times in 0..200_i128, plus in 0..900_i128, over in 1..300_u64, count in 1..200_u64) {
            let sums = floor_sums(times, plus, over, count);
            let points = || (0..i128::from(count)).map(|k| (k, (times * k + plus) / i128::from(over)));
            let total = |of_k: u32, of_y: u32| points().map(|(k, y)| k.pow(of_k) * y.pow(of_y)).sum::<i128>();
            prop_assert_eq!(sums.exact, total(0, 1));
            prop_assert_eq!(
                [sums.y, sums.ky, sums.yy, sums.kky, sums.kyy, sums.yyy],
                [(0, 1), (1, 1), (0, 2), (2, 1), (1, 2), (0, 3)].map(|(of_k, of_y)| total(of_k, of_y) as f64)
            );
        }
    }
}
