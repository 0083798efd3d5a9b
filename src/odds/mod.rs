//! Distributions of counts: how many draws it takes for their sum to reach a goal.
//!
//! [`Passage`] asks the questions, `solution` decides how exact the answer can be, and `plan` picks an
//! exact method. docs/odds.md explains each one.

mod binomial;
mod bounded;
mod count;
mod curve;
mod dense;
mod draw;
mod estimate;
mod misses;
mod passage;
mod plan;
mod runs;
mod sample;
mod slowest;
mod solution;
mod sparse;
mod spectrum;
mod split;
mod stand_in;
mod stat;
mod sum;
mod tails;
#[cfg(test)]
mod tests;
mod uncertain;

pub use binomial::binomial;
pub use count::{Count, MAX_CHART_POINTS, Pmf, Series};
pub use draw::Draw;
pub use passage::Passage;
pub use runs::Run;
pub use sample::uniforms;
pub use slowest::Slowest;
pub(crate) use sparse::multisets;
pub(crate) use spectrum::{Complex, cis_m1};
pub use stand_in::{Closeness, Slab, Staircase, StandIn};
pub use stat::{Stat, chance_within};
pub use uncertain::{Margins, Uncertain};
