//! Draws that can be 0: count the hits that it takes, then the tries that those hits take.

use super::{
    binomial,
    curve::{CountMoments, Curve, Table},
};

pub struct Misses {
    /// The curve of the same draw without its misses.
    pub hits: Table,
    pub hit: f64,
    pub miss: f64,
    pub span: (f64, f64),
}

/// Wald's identities, from the moments of the hits to those of the tries.
pub fn tries(hits: CountMoments, hit: f64, miss: f64) -> CountMoments {
    let variance = (hits.variance + hits.mean() * miss) / hit / hit;
    CountMoments { base: hits.base / hit, more: hits.more / hit, variance }
}

impl Curve for Misses {
    fn span(&self) -> (f64, f64) {
        self.span
    }

    fn fill(&self, start: f64, stride: f64, chances: &mut [f64]) {
        for (i, chance) in chances.iter_mut().enumerate() {
            let landed = binomial::successes(start + i as f64 * stride, self.hit, self.miss);
            let term = |(k, weight): (usize, &f64)| weight * self.hits.at(landed.first + k as f64);
            *chance = landed.chances.iter().enumerate().map(term).sum();
        }
    }

    fn moments(&self) -> CountMoments {
        tries(self.hits.moments(), self.hit, self.miss)
    }

    fn cost(&self, count: f64) -> f64 {
        count * (100.0 + 50.0 * self.hits.span().1.sqrt())
    }

    /// Follows the chance of each number of hits still to land, try by try.
    fn pmf(&self) -> Option<Vec<f64>> {
        let ((first, last), (fewest, most)) = (self.span, self.hits.span());
        if last * most / 4.0 > self.cost(last - first) {
            return None;
        }
        let mut needed = vec![0.0; fewest as usize - 1];
        needed.extend(self.hits.steps().chain([0.0]));
        let (mut next, mut pmf) = (needed.clone(), Vec::with_capacity((last - first) as usize + 4));
        for n in 1..=last as usize {
            if n >= first as usize {
                pmf.push(needed[0] * self.hit);
            }
            for ((next, same), more) in next.iter_mut().zip(&needed).zip(&needed[1..]) {
                *next = same + self.hit * (more - same);
            }
            std::mem::swap(&mut needed, &mut next);
            if needed.len() == 2 && needed[0] < 1e-16 {
                break;
            }
            if let [_, .., top, _] = needed[..]
                && top.abs() < 1e-20
            {
                for list in [&mut needed, &mut next] {
                    list.truncate(list.len() - 2);
                    list.push(0.0);
                }
            }
        }
        Some(pmf)
    }
}
