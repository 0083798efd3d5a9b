//! How an engine computes: what it rounds, when, and in which numbers.

use crate::{
    number::{Mode, Num, Policy},
    phrase,
    text::Phrase,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Final,
    Inputs,
    Steps,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Final, Self::Inputs, Self::Steps];

    pub fn id(self) -> &'static str {
        ["final", "inputs", "steps"][self as usize]
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Final => phrase!("Result only", "최종 결과만"),
            Self::Inputs => phrase!("Inputs too", "입력값도"),
            Self::Steps => phrase!("Every step", "연산마다"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Exact,
    F64,
    F32,
}

impl Precision {
    pub const ALL: [Self; 3] = [Self::Exact, Self::F64, Self::F32];

    pub fn id(self) -> &'static str {
        ["exact", "f64", "f32"][self as usize]
    }

    /// The nearest number that the engine can hold.
    pub(super) fn narrow(self, float: f64) -> f64 {
        if self == Self::F32 { f64::from(float as f32) } else { float }
    }

    /// Up to here the engine holds every whole number.
    pub(super) fn max_exact_whole(self) -> i64 {
        [i64::MAX, 1 << 53, 1 << 24][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub policy: Policy,
    pub stage: Stage,
    /// The least damage, applied last. `None` lets it go below 0.
    pub least: Option<Num>,
    pub precision: Precision,
}

impl Rules {
    /// The formula as it is written, with no policy.
    pub const PLAIN: Self = Self {
        policy: Policy::new(Mode::None, 0),
        stage: Stage::Final,
        least: None,
        precision: Precision::Exact,
    };
}
