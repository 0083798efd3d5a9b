//! The series `left`: the mean health that the targets have after each hit.

use super::{
    Fight, Health,
    binned::{Binned, Convolution, direct_product},
};
use crate::{
    error::Result,
    number::Style,
    odds::{Count, Stat},
    report::{Report, Shape},
    t,
};

/// The most points of a fight that was stepped through, and of one whose hits are added up here.
const MAX_STEPPED: usize = 400;
const MAX_ADDED: f64 = 64.0;
/// The chart stops once this share of the health, or of the fights, is left.
const FAINT: f64 = 1e-4;
/// A longer fight has no chart.
const MAX_HITS: f64 = 1e15;
/// The most values of one hit.
const MAX_VALUES: f64 = 256.0;
/// Every plain fight pays for this chart, so each point has little work.
const BY: Convolution =
    Convolution { affords: |a, b| a as u64 * b as u64 <= 20_000, product: direct_product };

impl Fight<'_> {
    /// `damage` has the values of the first hit, and their chances.
    pub(super) fn add_health_left(&self, damage: (&[f64], &[f64]), report: &mut Report) -> Result<()> {
        let Some((count, hp)) = self.count()?.zip(self.terms.hp.as_ref()) else { return Ok(()) };
        let full = hp.mean().to_f64() * f64::from(self.terms.count);
        let (stride, left) = match self.kill()?.map(|kill| &kill.left).filter(|left| !left.is_empty()) {
            Some(left) => thin_out(left, full),
            None if self.terms.count == 1 && self.is_stateless() && count.mean()? < MAX_HITS => {
                add_up(damage, self.hit.stat(Stat::Mean).to_f64(), hp, count)?
            }
            None => return Ok(()),
        };
        // For like hits it is all but a straight line, which would only crowd the page.
        if left.len() > 2 || left.last() == Some(&0.0) {
            report
                .add_series("left", t!("Health left after each hit", "타수별 남은 체력"), Shape::Line)
                .x(t!("Hits", "타수"), Style::Number, (0..left.len()).map(|at| at as f64 * stride).collect())
                .y(t!("Health left, average", "남은 체력 평균"), Style::Number, left)
                .internal = self.is_stateless();
        }
        Ok(())
    }
}

/// A stride of hits, and the health left at each multiple of it. `left` starts after the first hit.
fn thin_out(left: &[f64], full: f64) -> (f64, Vec<f64>) {
    let end = left.iter().position(|&left| left < FAINT * full).map_or(left.len(), |at| at + 1);
    let stride = end.div_ceil(MAX_STEPPED);
    (stride as f64, [full].into_iter().chain(left[..end].iter().copied()).step_by(stride).collect())
}

/// The same for like hits, from the distribution of their sum.
fn add_up(damage: (&[f64], &[f64]), mean: f64, hp: &Health, count: &dyn Count) -> Result<(f64, Vec<f64>)> {
    let (last, highest) = (count.quantile(1.0 - FAINT)?, hp.highest().to_f64());
    let stride = (last / MAX_ADDED).ceil();
    // Until the first kill, no damage is lost.
    let (before_kills, full) = (((count.min().min(last) - 1.0) / stride).floor(), hp.mean().to_f64());
    let mut left: Vec<f64> = (0..=before_kills as usize).map(|at| full - at as f64 * stride * mean).collect();
    let (hit, fatal) = short_of(highest, damage);
    if fatal >= 1.0 {
        return Ok((stride, vec![full, 0.0]));
    }
    let hits = |count: f64| -> Result<Binned> {
        let (mut sum, none_fatal) = (hit.times(count as u64, BY)?, (count * (-fatal).ln_1p()).exp());
        sum.chances.iter_mut().for_each(|chance| *chance *= none_fatal);
        Ok(sum)
    };
    let (mut sum, more) = (hits(before_kills * stride)?, hits(stride)?);
    while (left.len() - 1) as f64 * stride < last {
        sum = sum.plus(&more, BY)?;
        sum.chances.truncate(((highest - sum.first) / sum.step).ceil() as usize);
        let of_amount =
            |hp: f64| sum.points().map(|(dealt, chance)| chance * (hp - dealt).max(0.0)).sum::<f64>();
        left.push(hp.outcomes().iter().map(|(hp, chance)| chance * of_amount(hp.to_f64())).sum());
    }
    Ok((stride, left))
}

/// The damages below `health`, on their own lattice if that is coarse enough, and the chance of the others.
fn short_of(health: f64, (values, chances): (&[f64], &[f64])) -> (Binned, f64) {
    let short = &values[..values.partition_point(|&value| value < health)];
    let (first, last) = (short.first().unwrap_or(&0.0), short.last().unwrap_or(&0.0));
    let finest = (last - first) / MAX_VALUES;
    let euclid = |mut a: f64, mut b: f64| {
        while b > finest / 2.0 {
            (a, b) = (b, (a - b * (a / b).round()).abs());
        }
        a
    };
    let step =
        short.windows(2).map(|pair| pair[1] - pair[0]).reduce(euclid).map_or(health, |gap| gap.max(finest));
    let mut hit = Binned { first: *first, step, chances: vec![0.0; ((last - first) / step) as usize + 2] };
    for (value, chance) in short.iter().zip(chances) {
        let place = (value - first) / step;
        hit.chances[place as usize] += chance * (1.0 - place.fract());
        hit.chances[place as usize + 1] += chance * place.fract();
    }
    (hit, if short.is_empty() { 1.0 } else { chances[short.len()..].iter().sum() })
}
