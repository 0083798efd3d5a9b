//! A mixture with very many outcomes, merged a batch at a time so that its parts needn't all be kept.

use super::{Arithmetic, Dist, Distribution, Evaluated, Stop, Values, Weights};

/// In outcomes. Long weights are given up before this many, so batches lose nothing that was exact.
const BATCH: usize = 1 << 19;
/// Values on no lattice take several times the memory, and far longer to sort.
const MAX_LOOSE: usize = 1 << 21;

#[derive(Default)]
pub struct Batches {
    /// Each has its weights as shares of the whole mixture, and may have just one value.
    merged: Vec<Distribution>,
    /// How many parts they stand for.
    pub count: usize,
    /// The outcomes that are not merged yet.
    waiting: usize,
    loose: usize,
}

impl Batches {
    /// Call it as each part is found. It takes them once they fill a batch, and at last gives the mixture.
    pub fn take(
        &mut self,
        weights: &Weights,
        found: &mut Vec<Evaluated>,
        arithmetic: &mut Arithmetic,
    ) -> Evaluated<Option<Distribution>> {
        let end = self.count + found.len();
        self.waiting += found[found.len() - 1].as_ref().map_or(0, Distribution::len);
        if end < weights.len() && self.waiting < BATCH {
            return Ok(None);
        }
        let parts: Vec<_> = std::mem::take(found).into_iter().flatten().collect();
        if parts.len() == weights.len() {
            return arithmetic.mix(weights, &parts).map(Some);
        }
        let (mut values, shares) = Distribution::join(&weights.part(self.count..end), &parts);
        let shares = shares.gather(&values.rank(), values.len());
        self.loose += if matches!(values, Values::Loose(_)) { values.len() } else { 0 };
        self.merged.push(Distribution::Many(Dist { values, weights: shares.into(), mean: None }.into()));
        (self.count, self.waiting) = (end, 0);
        if self.loose > MAX_LOOSE {
            return Err(Stop::Wide);
        }
        let whole = || Weights::Small(vec![1.0; self.merged.len()], 1);
        (end == weights.len()).then(|| arithmetic.mix(&whole(), &self.merged)).transpose()
    }
}
