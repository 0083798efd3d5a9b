//! Direct convolution, for a hit with so few values that sliding sums would cost more.

use super::line::{Line, Room, Stretch};
use crate::formula::compiled::Halt;

pub const MAX_TAPS: usize = 48;
/// Rough nanoseconds for each cell and each tap.
pub const COST_A_TAP: f64 = 0.13;
/// So many sums stay in the processor's registers while every tap is added to them.
const BLOCK: usize = 16;

/// A line with zeros on both sides, so that every tap can read a whole block.
#[derive(Default)]
pub struct Padded {
    start: i64,
    length: usize,
    cells: Vec<f64>,
}

impl Padded {
    pub fn load(&mut self, line: Stretch) {
        (self.start, self.length) = (line.start, line.chances.len());
        self.cells.resize(MAX_TAPS, 0.0);
        self.cells.extend_from_slice(line.chances);
        self.cells.extend_from_slice(&[0.0; MAX_TAPS + BLOCK]);
    }

    /// Adds what a hit leaves of this line to another. `taps[i]` is the chance of `lowest + i` damage.
    pub fn convolve(
        &self,
        lowest: i64,
        taps: &[f64],
        landed: &mut Line,
        room: &mut Room,
    ) -> Result<(), Halt> {
        let span = taps.len() - 1;
        let (start, length) =
            (self.start - lowest - span as i64, (self.length + span).next_multiple_of(BLOCK));
        let landed = landed.cover(&(start..start + length as i64), room)?;
        for (at, block) in landed.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = *block;
            for (chances, tap) in self.cells[MAX_TAPS - span + at * BLOCK..].windows(BLOCK).zip(taps) {
                (0..BLOCK).for_each(|lane| sums[lane] += tap * chances[lane]);
            }
            *block = sums;
        }
        Ok(())
    }
}
