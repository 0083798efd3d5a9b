//! Many draws: read the chance of reaching the goal off the characteristic function φ.
//!
//! Within a period of the goal, a step is a ramp plus a sawtooth. The ramp's mean is known, and the
//! sawtooth's is a sum over frequencies of φⁿ, of which few outlive the nth power.

mod bound;
mod exact;
mod fft;
mod low_pass;
mod phase;
mod proof;
mod ripple;
mod search;
mod slabs;
mod totals;
mod waves;
mod window;

pub use fft::{transform, transform_cost};
pub use low_pass::LowPass;
pub use phase::{Complex, cis_m1};
pub use ripple::Ripple;
pub use search::search;
pub use slabs::Slabs;
pub use waves::Waves;
