//! The chances of a stretch of health values. Only adding and multiplying is done on them, so even the
//! smallest keeps its digits, and one that is impossible stays exactly 0.

use crate::formula::compiled::Halt;
use std::ops::Range;

/// The most chances in one set of lines, with their margins. Three sets fit in 256 MB with room to spare.
pub const MAX_CELLS: i64 = 7_000_000;
/// Loops take this many cells at a time, so that no addition waits for the one before it.
const LANES: usize = 8;
/// A longer line is hit in parts, so that the working memory stays small.
const MAX_PART: i64 = 1 << 16;
/// A line is looked through for gaps in blocks of this many cells.
const GAP: usize = 4_096;
/// A line that has to grow gets up to this many more cells, and a sixteenth, as it will probably grow again.
const MARGIN: i64 = 32;

/// The cells that a set of lines may still take up.
pub struct Room(i64);

impl Default for Room {
    fn default() -> Self {
        Self(MAX_CELLS)
    }
}

impl Room {
    pub fn take(&mut self, cells: i64) -> Result<(), Halt> {
        self.0 = self.0.saturating_sub(cells);
        if self.0 < 0 { Err(Halt::TooLarge) } else { Ok(()) }
    }
}

/// A view of a line. `chances[i]` is the chance of the position `start + i`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch<'a> {
    pub start: i64,
    pub chances: &'a [f64],
}

impl Stretch<'_> {
    #[inline]
    pub fn positions(self) -> Range<i64> {
        self.start..self.start + self.chances.len() as i64
    }

    /// The positions that have any chance.
    pub fn cells(self) -> impl Iterator<Item = (i64, f64)> + Clone {
        self.positions().zip(self.chances.iter().copied()).filter(|(_, chance)| *chance > 0.0)
    }

    #[inline]
    pub fn moved(self, by: i64) -> Self {
        Self { start: self.start + by, ..self }
    }

    /// The part that lies on some positions, which must touch it.
    #[inline]
    pub fn cut(self, positions: &Range<i64>) -> Self {
        let (start, end) = (positions.start.max(self.start), positions.end.min(self.positions().end));
        Self { start, chances: &self.chances[(start - self.start) as usize..(end - self.start) as usize] }
    }

    pub fn chunks(self, size: usize) -> impl Iterator<Item = Self> {
        (self.start..)
            .step_by(size)
            .zip(self.chances.chunks(size))
            .map(|(start, chances)| Self { start, chances })
    }

    /// Parts that hold all of its chance, and leave out long gaps.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let mut blocks = self.chunks(GAP).filter(|block| block.cells().next().is_some()).peekable();
        std::iter::from_fn(move || {
            let mut part = blocks.next()?.positions();
            while let Some(next) = blocks.next_if(|next| next.start == part.end && length(&part) < MAX_PART) {
                part.end = next.positions().end;
            }
            let Self { start, chances } = self.cut(&part);
            let is_some = |chance: &f64| *chance > 0.0;
            let (first, last) = (chances.iter().position(is_some)?, chances.iter().rposition(is_some)?);
            Some(Self { start: start + first as i64, chances: &chances[first..=last] })
        })
    }

    #[inline]
    pub fn sum(self) -> f64 {
        let (mut sums, (chunks, rest)) = ([0.0; LANES], self.chances.as_chunks::<LANES>());
        if chunks.is_empty() {
            return rest.iter().sum();
        }
        for chunk in chunks {
            (0..LANES).for_each(|lane| sums[lane] += chunk[lane]);
        }
        sums.iter().sum::<f64>() + rest.iter().sum::<f64>()
    }

    /// The sums of chance, and of chance × position.
    pub fn moments(self) -> (f64, f64) {
        let (first, chunks) = self.chances.as_rchunks::<LANES>();
        let (mut sums, mut weighted) = ([0.0; LANES], [0.0; LANES]);
        // Going down, a chunk is added to `weighted` once for each chunk below it.
        for chunk in chunks.iter().rev() {
            for lane in 0..LANES {
                weighted[lane] += sums[lane];
                sums[lane] += chunk[lane];
            }
        }
        let (mut chance, mut offsets) = (0.0, LANES as f64 * weighted.iter().sum::<f64>());
        for (offset, own) in (0..).zip(first.iter().chain(&sums)) {
            (chance, offsets) = (chance + own, offsets + own * f64::from(offset));
        }
        (chance, offsets + chance * self.start as f64)
    }
}

/// Chances that grow to hold whatever is added to them.
#[derive(Clone, Default)]
pub struct Line {
    /// Every cell outside these is 0.
    positions: Range<i64>,
    /// The position of the first cell.
    origin: i64,
    cells: Vec<f64>,
}

impl Line {
    pub fn new(start: i64, chances: Vec<f64>) -> Self {
        Self { positions: start..start + chances.len() as i64, origin: start, cells: chances }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// The cells that it takes up.
    pub fn size(&self) -> i64 {
        self.cells.len() as i64
    }

    #[inline]
    fn indices(&self, positions: &Range<i64>) -> Range<usize> {
        (positions.start - self.origin) as usize..(positions.end - self.origin) as usize
    }

    #[inline]
    pub fn stretch(&self) -> Stretch<'_> {
        Stretch { start: self.positions.start, chances: &self.cells[self.indices(&self.positions)] }
    }

    #[inline]
    pub fn chances_mut(&mut self) -> &mut [f64] {
        let indices = self.indices(&self.positions);
        &mut self.cells[indices]
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.chances_mut().fill(0.0);
        self.positions.end = self.positions.start;
    }

    pub fn move_by(&mut self, shift: i64) {
        self.origin += shift;
        self.positions = self.positions.start + shift..self.positions.end + shift;
    }

    /// Grows to hold these positions, and gives their chances.
    #[inline]
    pub fn cover(&mut self, wanted: &Range<i64>, room: &mut Room) -> Result<&mut [f64], Halt> {
        let all = if self.is_empty() { wanted.clone() } else { hull(&self.positions, wanted) };
        if all.start < self.origin || all.end > self.origin + self.size() {
            self.grow(&all, room)?;
        }
        self.positions = all;
        let indices = self.indices(wanted);
        Ok(&mut self.cells[indices])
    }

    #[inline(never)]
    fn grow(&mut self, all: &Range<i64>, room: &mut Room) -> Result<(), Halt> {
        let margin = MARGIN.min(2 * length(all)) + length(all) / 16;
        if self.is_empty() {
            self.move_by(all.start - margin - self.origin);
        } else if all.start < self.origin {
            let more = self.origin - all.start + margin;
            room.take(more)?;
            self.cells.reserve_exact(more as usize);
            self.cells.splice(..0, std::iter::repeat_n(0.0, more as usize));
            self.origin -= more;
        }
        if all.end > self.origin + self.size() {
            let size = all.end + margin - self.origin;
            room.take(size - self.size())?;
            // Doubling, as a `Vec` would by itself, wastes too much on the longest lines.
            if size as usize > self.cells.capacity() {
                let capacity = size.max(MAX_CELLS.min(self.size() * 3 / 2));
                self.cells.reserve_exact((capacity - self.size()) as usize);
            }
            self.cells.resize(size as usize, 0.0);
        }
        Ok(())
    }

    /// Adds `times × other`.
    #[inline]
    pub fn add(&mut self, other: Stretch, times: f64, room: &mut Room) -> Result<(), Halt> {
        let own = self.cover(&other.positions(), room)?;
        let ((own_chunks, own_rest), (chunks, rest)) =
            (own.as_chunks_mut::<LANES>(), other.chances.as_chunks::<LANES>());
        for (own, chances) in own_chunks.iter_mut().zip(chunks) {
            *own = std::array::from_fn(|lane| own[lane] + times * chances[lane]);
        }
        own_rest.iter_mut().zip(rest).for_each(|(own, chance)| *own += times * chance);
        Ok(())
    }

    /// Drops as much of each end as adds up to no more than `negligible`.
    #[inline]
    pub fn trim(&mut self, negligible: f64) {
        let chances = self.chances_mut();
        let high = clear_up_to(chances.iter_mut().rev(), negligible);
        let end = chances.len() - high;
        let low = clear_up_to(chances[..end].iter_mut(), negligible);
        self.positions = self.positions.start + low as i64..self.positions.end - high as i64;
    }

    /// Takes out all the chance at position 0 and below it.
    #[inline]
    pub fn take_up_to_zero(&mut self) -> f64 {
        if self.positions.start > 0 {
            return 0.0;
        }
        let below = self.positions.start..self.positions.end.min(1);
        let (fallen, indices) = (self.stretch().cut(&below).sum(), self.indices(&below));
        self.cells[indices].fill(0.0);
        self.positions.start = below.end;
        fallen
    }
}

/// Sets the first chances to 0, for as long as they add up to no more than `most`. Gives how many it did.
#[inline]
fn clear_up_to<'a>(chances: impl Iterator<Item = &'a mut f64>, mut most: f64) -> usize {
    let mut count = 0;
    for chance in chances {
        most -= *chance;
        if most < 0.0 {
            break;
        }
        (*chance, count) = (0.0, count + 1);
    }
    count
}

/// The least range that holds both.
#[inline]
pub fn hull(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    a.start.min(b.start)..a.end.max(b.end)
}

#[inline]
pub fn length(positions: &Range<i64>) -> i64 {
    positions.end - positions.start
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_grows_both_ways_and_forgets_what_it_drops() {
        let (mut line, room) = (Line::default(), &mut Room::default());
        for (start, chances) in [(5, [1.0, 8.0]), (900, [8.0, 1.0]), (-700, [2.0, 4.0])] {
            line.add(Stretch { start, chances: &chances }, 1.0, room).unwrap();
        }
        assert_eq!(line.take_up_to_zero(), 6.0);
        assert_eq!(line.stretch().moments(), (18.0, 5.0 + 48.0 + 7200.0 + 901.0));
        line.trim(8.5);
        line.cover(&(-800..1000), room).unwrap();
        assert_eq!(line.stretch().cells().collect::<Vec<_>>(), [(6, 8.0), (900, 8.0)]);
        assert!(line.cover(&(0..MAX_CELLS), room).is_err());
    }
}
