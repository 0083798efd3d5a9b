//! A sum of draws on its way to a goal: where it can be, and how soon it can get there.

use super::{
    Draw,
    curve::CountMoments,
    draw::gcd,
    tails::Side::{Above, Below},
};

#[derive(Clone)]
pub struct Sum {
    pub draw: Draw,
    pub goal: i128,
    /// Draws of another kind, and how many, that the sum starts with. `split` fixes the rare crits this way.
    pub head: Option<(Draw, f64)>,
    /// The sums of any one number of draws lie this far apart.
    pub step: u64,
    /// The goal is all but surely reached by a draw from the `first` to the `last`.
    pub first: f64,
    pub last: f64,
}

impl Sum {
    pub fn new(draw: &Draw, goal: i128, head: Option<(Draw, f64)>) -> Self {
        let (mut least, mut most, mut step) = (0, 0, draw.step);
        if let Some((other, count)) = &head {
            let (anchor, drift) = (*count as i128 * i128::from(other.anchor), count * other.drift);
            least = anchor + (drift - other.max_stray(*count, Below)).floor() as i128;
            most = anchor + (drift + other.max_stray(*count, Above)).ceil() as i128;
            step = gcd(step, other.step);
        }
        let (first, last) = draw.counts(goal - most, goal - least);
        Self { draw: draw.clone(), goal, head, step: step.max(1), first, last }
    }

    /// The kinds of draw in the sum of `n`, each with how many there are.
    pub fn parts(&self, n: f64) -> impl Iterator<Item = (&Draw, f64)> {
        [(&self.draw, n)].into_iter().chain(self.head.as_ref().map(|(other, count)| (other, *count)))
    }

    /// How far past the goal `n` draws are if each is its anchor.
    pub fn lead(&self, n: f64) -> i128 {
        self.parts(n).map(|(part, count)| count as i128 * i128::from(part.anchor)).sum::<i128>() - self.goal
    }

    /// What the mean of `n` draws has more than their anchors.
    pub fn drift(&self, n: f64) -> f64 {
        self.parts(n).map(|(part, count)| count * part.drift).sum()
    }

    /// The most steps that can lie between the goal and a sum of `first` to `last` draws.
    pub fn max_distance(&self, first: f64, last: f64) -> f64 {
        let past = |n| self.lead(n) as f64 + self.drift(n);
        let (mut over, mut under, mut floor) = (past(last), -past(first), -self.lead(first) as f64);
        for ((part, most), (_, fewest)) in self.parts(last).zip(self.parts(first)) {
            over += part.max_stray(most, Above);
            under += part.max_stray(most, Below);
            floor += fewest * (part.anchor - part.min) as f64;
        }
        over.max(under.min(floor)) / self.step as f64 + 2.0
    }

    /// The moments that the renewal theorem gives. They are exact once no trace of the start is left.
    pub fn renewal(&self) -> CountMoments {
        let (mean, unit) = (self.draw.mean(), self.draw.unit());
        let grain = unit as f64 / mean;
        let draws = ((self.goal as u128).div_ceil(unit.into()) as f64 - 0.5) * grain;
        let (dispersion, skew) =
            (self.draw.variance / mean / mean, self.draw.third_moment / mean / mean / mean);
        let variance = dispersion * (draws + 1.25 * dispersion) - skew / 1.5 + (1.0 - grain * grain) / 12.0;
        CountMoments { base: draws, more: (1.0 + dispersion) / 2.0, variance }
    }
}
