//! Solves a fight with state. docs/fights.md explains the methods.
//!
//! `compile` makes a [`bout::Bout`] of the texts. A [`walk::Walk`] follows the chance of each of its
//! states from event to event, on a `grid` where it can, until next to nothing is left. `pace` watches
//! a long walk, and may finish it by elimination or by its steady tail, or have the rest rolled. `handover`
//! finishes one whose state has stopped mattering.

mod bout;
mod chain;
mod clock;
mod compile;
mod crowd;
mod duel;
mod extrapolate;
mod grid;
mod gth;
mod handover;
mod longest;
mod lopsided;
mod pace;
mod party;
mod play;
mod state;
mod strike;
mod timeline;
mod to_kill;
mod totals;
mod walk;

pub use duel::{are_independent, duel};
pub use play::{Turn, live_memory, play};
pub use state::Event;
pub use timeline::Band;
pub use to_kill::kill;
pub use totals::Duel;
