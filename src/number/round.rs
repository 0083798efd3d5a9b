//! The rounding policy.

use super::Num;
use crate::{phrase, text::Phrase};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Floor,
    Ceil,
    Round,
    Even,
    HalfUp,
    HalfDown,
    Trunc,
    Chance,
    None,
}

impl Mode {
    pub const ALL: [Self; 9] = [
        Self::Floor,
        Self::Round,
        Self::Ceil,
        Self::Even,
        Self::HalfUp,
        Self::HalfDown,
        Self::Trunc,
        Self::Chance,
        Self::None,
    ];

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.id() == id)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Round => "round",
            Self::Even => "even",
            Self::HalfUp => "half_up",
            Self::HalfDown => "half_down",
            Self::Trunc => "trunc",
            Self::Chance => "chance",
            Self::None => "none",
        }
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Floor => phrase!("Floor", "내림"),
            Self::Ceil => phrase!("Ceil", "올림"),
            Self::Round => phrase!("Round", "반올림"),
            Self::Even => phrase!("Ties to even", "짝수 쪽 반올림"),
            Self::HalfUp => phrase!("Ties up", "0.5는 올림"),
            Self::HalfDown => phrase!("Ties down", "0.5는 내림"),
            Self::Trunc => phrase!("Truncate", "소수 버림"),
            Self::Chance => phrase!("By chance", "확률 올림"),
            Self::None => phrase!("No rounding", "처리 안 함"),
        }
    }

    /// What it does, and who does it that way.
    pub fn meaning(self) -> Phrase {
        match self {
            Self::Floor => phrase!("always down", "항상 작은 쪽으로"),
            Self::Ceil => phrase!("always up", "항상 큰 쪽으로"),
            Self::Round => phrase!("ties away from zero: C, Excel", "0.5는 0에서 먼 쪽으로: C, 엑셀"),
            Self::Even => phrase!("C#, Unity, Python", "C#, 유니티, 파이썬"),
            Self::HalfUp => phrase!("Java, JavaScript", "자바, 자바스크립트"),
            Self::HalfDown => phrase!("Pokémon", "포켓몬"),
            Self::Trunc => phrase!("an integer cast", "정수 형 변환"),
            Self::Chance => phrase!("0.3 goes up 30% of the time", "0.3은 30% 확률로 올림"),
            Self::None => phrase!("keeps the fraction", "소수를 그대로 유지"),
        }
    }

    /// The mode that does to −x what this one does to x.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Floor => Self::Ceil,
            Self::Ceil => Self::Floor,
            Self::HalfUp => Self::HalfDown,
            Self::HalfDown => Self::HalfUp,
            symmetric => symmetric,
        }
    }

    /// The middle of the range of what it adds to a positive number.
    pub fn bias(self) -> f64 {
        match self {
            Self::Floor | Self::Trunc => -0.5,
            Self::Ceil => 0.5,
            _ => 0.0,
        }
    }

    /// How far that range reaches to either side of its middle.
    pub fn radius(self) -> f64 {
        if self == Self::Chance { 1.0 } else { 0.5 }
    }

    /// Whether a number strictly between two whole ones goes up, given how it compares with their middle.
    pub fn goes_up(self, against_half: Ordering, negative: bool, floor_is_odd: bool) -> bool {
        let on_tie = match self {
            Self::Floor | Self::Chance | Self::None => return false,
            Self::Ceil => return true,
            Self::Trunc => return negative,
            Self::Round => !negative,
            Self::Even => floor_is_odd,
            Self::HalfUp => true,
            Self::HalfDown => false,
        };
        against_half.is_gt() || (against_half.is_eq() && on_tie)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub mode: Mode,
    /// Decimal places to keep; −1 rounds to tens.
    pub places: i32,
}

impl Policy {
    pub const fn new(mode: Mode, places: i32) -> Self {
        Self { mode, places }
    }

    /// `Chance` has two results, so it leaves the number as it is: see [`Self::split`].
    pub fn apply(self, number: &Num) -> Num {
        if matches!(self.mode, Mode::Chance | Mode::None) {
            return number.clone();
        }
        if self.places == 0 {
            return to_whole(number, self.mode);
        }
        let scale = Num::power_of_ten(self.places);
        to_whole(&(number * &scale), self.mode) / scale
    }

    /// The neighbours below and above, and the chance of the upper one under `Chance`.
    pub fn split(self, number: &Num) -> (Num, Num, Num) {
        let [low, high] = [Mode::Floor, Mode::Ceil].map(|mode| Self { mode, ..self }.apply(number));
        let chance = (number - &low) * Num::power_of_ten(self.places);
        (low, high, chance)
    }
}

fn to_whole(number: &Num, mode: Mode) -> Num {
    if number.is_whole() {
        return number.clone();
    }
    if let Some((numer, denom)) = number.small() {
        let (floor, rest) = (numer.div_euclid(denom), numer.rem_euclid(denom));
        return (floor + i64::from(mode.goes_up(rest.cmp(&(denom - rest)), numer < 0, floor & 1 == 1)))
            .into();
    }
    let (floor, half) = (number.floor(), Num::ratio(1, 2));
    let up = mode.goes_up((number - &floor).cmp(&half), number.is_negative(), !(&floor * half).is_whole());
    floor + Num::whole(up.into())
}

impl Num {
    /// The smallest number with so many decimal places that is strictly above this one.
    pub fn just_above(&self, places: i32) -> Self {
        let scale = Self::power_of_ten(places);
        ((self * &scale).floor() + Self::ONE) / scale
    }
}
