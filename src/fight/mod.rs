//! A fight: one hit and the hits that a kill takes, against one target or each row of a table.
//!
//! A calculator builds on it in three steps: [`fields`], [`Attack::read`], and
//! a [`targets::Lineup`] with its own [`Source`], which gives any figure or the whole report.

mod attack;
mod binned;
mod counts;
mod course;
mod expression;
mod fields;
mod figures;
mod first_hit;
mod health_left;
pub mod keys;
mod kill;
mod lines;
mod memory;
mod missing;
mod policies;
mod report;
mod side;
mod solver;
mod source;
mod squad;
mod summary;
mod supplied;
pub mod targets;
mod terms;
mod warnings;

pub use attack::Attack;
pub use expression::Expression;
pub use fields::{FormulaKey, fields, names_read};
pub use figures::Fight;
pub use side::Side;
pub use source::{Amount, Form, Source};
pub use supplied::Supplied;
pub use terms::{Health, Terms};
