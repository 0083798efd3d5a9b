//! A list of outcomes: machine integers times one unit where they can be, else any numbers.

use crate::{
    formula::scalar::compare,
    number::{Num, Value},
};
use num_integer::Integer;

/// Two numerators can be added without overflow.
pub const MAX_NUMER: i64 = 1 << 61;

#[derive(Clone, Debug)]
pub enum Values {
    Lattice(Lattice),
    Loose(Vec<Value>),
}

/// Each value is its numerator times the unit, which is positive.
#[derive(Clone, Debug)]
pub struct Lattice {
    pub numers: Vec<i64>,
    pub unit: Num,
}

/// The largest unit that both are whole multiples of.
pub fn common_unit(a: &Num, b: &Num) -> Option<Num> {
    if a == b { Some(a.clone()) } else { (a / b).small().map(|(_, denom)| b / Num::from(denom)) }
}

impl Lattice {
    pub fn single(number: &Num) -> Self {
        match number.small() {
            Some((numer, denom)) if numer.abs() <= MAX_NUMER => {
                Self { numers: vec![numer], unit: Num::ratio(1, denom) }
            }
            _ => Self { numers: vec![if number.is_negative() { -1 } else { 1 }], unit: number.abs() },
        }
    }

    /// The size of the largest numerator, for numerators in order.
    pub fn max_numer(&self) -> i64 {
        self.numers[0].abs().max(self.numers[self.numers.len() - 1].abs())
    }

    /// What the numerators must be multiplied by to be in a finer unit, if they then still fit.
    pub fn factor(&self, unit: &Num) -> Option<i64> {
        let factor = if self.unit == *unit { 1 } else { (&self.unit / unit).to_i64()? };
        self.max_numer().checked_mul(factor).filter(|&largest| largest <= MAX_NUMER).map(|_| factor)
    }

    /// The largest step that leads from the first numerator to every other.
    pub fn step(&self) -> i64 {
        let mut step = 0;
        for pair in self.numers.windows(2) {
            let gap = pair[1] - pair[0];
            if gap != step {
                step = gap.gcd(&step);
            }
            if step == 1 {
                break;
            }
        }
        step.max(1)
    }
}

impl Values {
    /// On a lattice if they are exact and fit one.
    pub fn new(values: Vec<Value>) -> Self {
        let on_lattice = || {
            let parts = || values.iter().map(|value| value.exact().and_then(Num::small));
            let mut common = 1_i64;
            for part in parts() {
                let (_, denom) = part?;
                if denom != 1 && common % denom != 0 {
                    common = common.checked_mul(denom / denom.gcd(&common))?;
                }
            }
            let numer = |(numer, denom): (i64, i64)| {
                numer.checked_mul(common / denom).filter(|numer| numer.abs() <= MAX_NUMER)
            };
            Some(Lattice {
                numers: parts().map(|part| numer(part?)).collect::<Option<_>>()?,
                unit: Num::ratio(1, common),
            })
        };
        on_lattice().map_or(Self::Loose(values), Self::Lattice)
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Lattice(lattice) => lattice.numers.len(),
            Self::Loose(values) => values.len(),
        }
    }

    pub fn get(&self, at: usize) -> Value {
        match self {
            Self::Lattice(lattice) => Value::Exact(&lattice.unit * Num::from(lattice.numers[at])),
            Self::Loose(values) => values[at].clone(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).map(|at| self.get(at))
    }

    /// Those at some places.
    pub fn picked(&self, places: &[usize]) -> Self {
        match self {
            Self::Lattice(Lattice { numers, unit }) => Self::Lattice(Lattice {
                numers: places.iter().map(|&at| numers[at]).collect(),
                unit: unit.clone(),
            }),
            Self::Loose(values) => Self::Loose(places.iter().map(|&at| values[at].clone()).collect()),
        }
    }

    pub fn floats(&self) -> Vec<f64> {
        match self {
            Self::Lattice(Lattice { numers, unit }) => {
                let (times, over) = unit.small().map_or((unit.to_f64(), 1.0), |(a, b)| (a as f64, b as f64));
                numers.iter().map(|&numer| numer as f64 * times / over).collect()
            }
            Self::Loose(values) => values.iter().map(Value::to_f64).collect(),
        }
    }

    /// How many are below a bound, for values in order.
    pub fn count_below(&self, bound: &Value) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if compare(&self.get(middle), bound).is_lt() { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// Puts them in order without repeats, and gives the slot that each went to.
    pub fn rank(&mut self) -> Vec<u32> {
        match self {
            Self::Lattice(lattice) => rank_numers(&mut lattice.numers),
            Self::Loose(values) => rank(values, |a, b| compare(a, b).is_lt()),
        }
    }
}

pub fn rank_numers(numers: &mut Vec<i64>) -> Vec<u32> {
    let (low, high) =
        numers.iter().fold((i64::MAX, i64::MIN), |(low, high), &numer| (low.min(numer), high.max(numer)));
    if high.abs_diff(low) > numers.len() as u64 * 3 {
        return rank(numers, |a, b| a < b);
    }
    let mut places = vec![0_u32; (high - low) as usize + 1];
    numers.iter().for_each(|numer| places[(numer - low) as usize] = 1);
    let mut distinct = Vec::with_capacity(places.len().min(numers.len()));
    for (place, numer) in places.iter_mut().zip(low..).filter(|(place, _)| **place == 1) {
        *place = distinct.len() as u32;
        distinct.push(numer);
    }
    std::mem::replace(numers, distinct).iter().map(|numer| places[(numer - low) as usize]).collect()
}

/// An operation's results come as a few runs that are in order already, so this merges those.
fn rank<T: Clone>(items: &mut Vec<T>, less: impl Fn(&T, &T) -> bool) -> Vec<u32> {
    let count = items.len();
    let mut order: Vec<u32> = (0..count as u32).collect();
    let mut ends: Vec<usize> =
        (1..=count).filter(|&at| at == count || less(&items[at], &items[at - 1])).collect();
    let mut merged = Vec::new();
    while ends.len() > 1 {
        merged.clear();
        for run in 0..ends.len().div_ceil(2) {
            let (middle, end) = (ends[run * 2], *ends.get(run * 2 + 1).unwrap_or(&count));
            let (mut left, mut right) = (merged.len(), middle);
            while left < middle && right < end {
                let from_right = less(&items[order[right] as usize], &items[order[left] as usize]);
                let from = if from_right { &mut right } else { &mut left };
                merged.push(order[*from]);
                *from += 1;
            }
            merged.extend_from_slice(&order[left..middle]);
            merged.extend_from_slice(&order[right..end]);
            ends[run] = end;
        }
        ends.truncate(ends.len().div_ceil(2));
        std::mem::swap(&mut order, &mut merged);
    }
    let mut distinct: Vec<T> = Vec::with_capacity(count);
    merged.resize(count, 0);
    for at in order {
        let item = &items[at as usize];
        if distinct.last().is_none_or(|last| less(last, item)) {
            distinct.push(item.clone());
        }
        merged[at as usize] = distinct.len() as u32 - 1;
    }
    *items = distinct;
    merged
}
