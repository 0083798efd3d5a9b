//! The names that a fight gives its formulas.

use super::Side;
use crate::{phrase, text::Phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supplied {
    HpLeft,
    HpFull,
    OwnLeft,
    OwnFull,
    HitNumber,
    HitDamage,
}

impl Supplied {
    pub const ALL: [Self; 6] =
        [Self::HpLeft, Self::HpFull, Self::OwnLeft, Self::OwnFull, Self::HitNumber, Self::HitDamage];

    pub fn find(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|supplied| supplied.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::HpLeft => "hp.left",
            Self::HpFull => "hp.full",
            Self::OwnLeft => "own.left",
            Self::OwnFull => "own.full",
            Self::HitNumber => "hit.number",
            Self::HitDamage => "hit.damage",
        }
    }

    /// What it is in one side's texts.
    pub fn meaning(self, side: Side) -> Phrase {
        match (self, side) {
            (Self::HpLeft, Side::You) | (Self::OwnLeft, Side::Mob) => {
                phrase!("the target's health now", "대상의 현재 체력")
            }
            (Self::HpFull, Side::You) | (Self::OwnFull, Side::Mob) => {
                phrase!("the target's full health", "대상의 최대 체력")
            }
            (Self::OwnLeft, Side::You) | (Self::HpLeft, Side::Mob) => {
                phrase!("your health now", "내 현재 체력")
            }
            (Self::OwnFull, Side::You) | (Self::HpFull, Side::Mob) => {
                phrase!("your full health", "내 최대 체력")
            }
            (Self::HitNumber, Side::You) => phrase!("1 for your first hit", "내 몇 번째 공격인지(첫 타는 1)"),
            (Self::HitNumber, Side::Mob) => {
                phrase!("1 for the target's first hit", "대상의 몇 번째 공격인지(첫 타는 1)")
            }
            (Self::HitDamage, _) => phrase!("what the hit just dealt", "방금 준 피해량"),
        }
    }
}
