//! Sliding sums: a line plus copies of itself, each moved down by one more stride.
//!
//! A running sum would do it in one pass, but it subtracts, and so loses the smallest chances. Here are two
//! ways that only add.
//!
//! - By doubling. For 11 copies, which is 1011 in binary, 1 copy makes 2, those make 2 × 2 + 1 = 5, and
//!   those make 2 × 5 + 1 = 11. The processor does several cells of a pass at once.
//! - By blocks, after van Herk. Cut the line into blocks as long as the window. Any window is then the end of
//!   one block and the start of the next, so a pass each way through every block gives them all.

use super::{
    line::{Line, Room, Stretch},
    runs::Spacing,
    sheet::Sheet,
};
use crate::formula::compiled::Halt;

/// From this many copies on, blocks are quicker than doubling.
const MIN_FOR_BLOCKS: usize = 48;

/// Holds a sliding sum, and the memory that the next one needs.
#[derive(Default)]
pub struct Slider {
    start: i64,
    sums: Vec<f64>,
    padded: Vec<f64>,
    spare: Vec<f64>,
}

fn goes_by_blocks(spacing: Spacing) -> bool {
    spacing.stride == 1 && spacing.count >= MIN_FOR_BLOCKS
}

/// Rough nanoseconds for each cell of a sliding sum.
pub fn cost(spacing: Spacing) -> f64 {
    if goes_by_blocks(spacing) { 2.0 } else { 0.2 + 0.35 * f64::from(spacing.count.ilog2()) }
}

impl Slider {
    /// The last sum that [`Self::slide`] made.
    pub fn slid(&self) -> Stretch<'_> {
        Stretch { start: self.start, chances: &self.sums }
    }

    /// The spacing must have more than one value.
    pub fn slide(&mut self, line: Stretch, spacing: Spacing) -> Result<(), Halt> {
        // Its three buffers share the room of one set of lines.
        Room::default().take((line.chances.len() as i64 + 2 * spacing.span()).saturating_mul(3))?;
        self.start = line.start - spacing.span();
        if goes_by_blocks(spacing) {
            self.by_blocks(line.chances, spacing.count);
        } else {
            self.by_doubling(line.chances, spacing);
        }
        Ok(())
    }

    fn by_doubling(&mut self, chances: &[f64], spacing: Spacing) {
        let (stride, span) = (spacing.stride as usize, spacing.span() as usize);
        let end = span + chances.len();
        // With zeros on both sides, every copy can be read in full.
        for buffer in [&mut self.sums, &mut self.padded, &mut self.spare] {
            buffer.resize(end + span, 0.0);
            buffer[..span].fill(0.0);
            buffer[end..].fill(0.0);
        }
        self.padded[span..end].copy_from_slice(chances);
        let mut copies = 1;
        for bit in (0..spacing.count.ilog2()).rev() {
            let sums = if copies == 1 { &self.padded } else { &self.sums };
            let (gap, is_odd) = (copies * stride, spacing.count >> bit & 1 == 1);
            copies = 2 * copies + usize::from(is_odd);
            let first = span - (copies - 1) * stride;
            let pairs = self.spare[first..end].iter_mut().zip(&sums[first..]).zip(&sums[first + gap..]);
            if is_odd {
                pairs.zip(&self.padded[first + 2 * gap..]).for_each(|(((sum, a), b), c)| *sum = a + b + c);
            } else {
                pairs.for_each(|((sum, a), b)| *sum = a + b);
            }
            std::mem::swap(&mut self.spare, &mut self.sums);
        }
        self.sums.truncate(end);
    }

    fn by_blocks(&mut self, chances: &[f64], count: usize) {
        self.sums.clear();
        self.sums.extend_from_slice(chances);
        self.sums.resize(chances.len() + count - 1, 0.0);
        for block in self.sums.chunks_mut(count) {
            let mut start = 0.0;
            for sum in block {
                start += *sum;
                *sum = start;
            }
        }
        for (block, sums) in chances.chunks(count).zip(self.sums[count - 1..].chunks_mut(count)) {
            let mut end = 0.0;
            for (chance, sum) in block[1..].iter().zip(&mut sums[1..]).rev() {
                end += chance;
                *sum += end;
            }
        }
    }
}

/// The sliding sum of a sheet's rows, by blocks. It visits each row of the sum in up to two parts.
pub fn slide_rows(
    sheet: &Sheet,
    spacing: Spacing,
    mut visit: impl FnMut(i64, Stretch) -> Result<(), Halt>,
) -> Result<(), Halt> {
    if spacing == Spacing::POINT {
        return sheet.lines().try_for_each(|(row, line)| visit(row, line));
    }
    let (rows, span) = (sheet.rows(), spacing.span());
    let (mut sum, mut room) = (Line::default(), Room::default());
    room.take(span)?;
    let mut pass = |members: &mut dyn Iterator<Item = i64>, shift: i64| {
        sum.clear();
        for row in members {
            sheet.line(row).map_or(Ok(()), |line| sum.add(line, 1.0, &mut room))?;
            if !sum.is_empty() {
                visit(row + shift, sum.stretch())?;
            }
        }
        Ok::<_, Halt>(())
    };
    for block in rows.clone().step_by((span + spacing.stride) as usize) {
        for lowest in block..rows.end.min(block + spacing.stride) {
            let member = |at: usize| lowest + at as i64 * spacing.stride;
            pass(&mut (0..spacing.count).map(member), -span)?;
            pass(&mut (1..spacing.count).rev().map(member), 0)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sliding_sum_is_the_sum_of_the_moved_copies_along_a_line_and_across_rows() {
        let (mut slider, room) = (Slider::default(), &mut Room::default());
        let counts = (2..14).chain(MIN_FOR_BLOCKS - 1..MIN_FOR_BLOCKS + 2);
        for spacing in counts.flat_map(|count| (1..4).map(move |stride| Spacing { count, stride })) {
            for length in [1, 2, 5, 8, 48, 49, 150] {
                let chances: Vec<f64> = (0..length).map(|at| f64::from(1 + at * at % 31)).collect();
                let (line, mut copies) = (Stretch { start: 7, chances: &chances }, Line::default());
                for copy in 0..spacing.count as i64 {
                    copies.add(line.moved(-copy * spacing.stride), 1.0, room).unwrap();
                }
                slider.slide(line, spacing).unwrap();
                assert_eq!(slider.slid(), copies.stretch(), "{length} {spacing:?}");

                let (mut sheet, mut slid) = (Sheet::default(), Line::default());
                sheet.line_mut(3, room).unwrap().add(line, 1.0, room).unwrap();
                let add = |start, part: Stretch| slid.add(Stretch { start, ..part }, 1.0, room);
                slide_rows(&sheet.transposed(), spacing, add).unwrap();
                assert_eq!(slid.stretch(), copies.stretch(), "{length} {spacing:?}");
            }
        }
    }
}
