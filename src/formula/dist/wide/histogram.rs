//! A density in even cells from 0 to 1, which stands in for a distribution with too many outcomes.

const CELLS: usize = 2048;

#[derive(Debug)]
pub struct Histogram {
    /// The chance up to each edge, from 0 to 1.
    upto: Vec<f64>,
    /// How far the true cumulative chance can be from this one's, in each cell.
    gaps: Vec<f64>,
    /// The greatest of those.
    pub gap: f64,
    /// The area between the two cumulative chances.
    pub shift: f64,
    /// The highest density, and the total of its rises and falls.
    pub peak: f64,
    pub variation: f64,
    /// For whole numbers, the total of the rises and falls in their own chances.
    pub roughness: f64,
}

impl Histogram {
    fn new(upto: Vec<f64>, gaps: Vec<f64>, shift: f64, roughness: f64) -> Self {
        let gap = gaps.iter().copied().fold(0.0, f64::max);
        let mut histogram = Self { upto, gaps, gap, shift, peak: 0.0, variation: 0.0, roughness };
        histogram.peak = histogram.chances().fold(0.0, f64::max) * histogram.cells() as f64;
        histogram.variation = histogram.jumps().map(|(_, jump)| jump.abs()).sum();
        histogram
    }

    /// For `count` numbers, each in the middle of its own step. `before` gives the chance of the first so
    /// many, and no two neighbours' chances differ by more than `rise`.
    pub fn of_steps(count: i64, before: impl Fn(i64) -> f64, rise: f64, roughness: f64) -> Self {
        let cells = if rise == 0.0 { 1 } else { CELLS.min(count as usize) };
        let steps = count as f64 / cells as f64;
        let edge = |cell: usize| {
            let (place, whole) = (cell as f64 * steps, ((cell as f64 * steps) as i64).min(count - 1));
            before(whole) + (place - whole as f64) * (before(whole + 1) - before(whole))
        };
        // A cell's straight line misses the curve by this much, and the curve misses each step by half.
        let bend = rise * (steps + 2.0).powi(2) / 8.0;
        let shift = bend * 2.0 / 3.0 + 0.25 / count as f64;
        Self::new((0..=cells).map(edge).collect(), vec![bend + roughness / 4.0; cells], shift, roughness)
    }

    /// For rising whole numbers below `span`, with their weights.
    pub fn of_points(points: &[(i64, f64)], span: i64) -> Self {
        let total: f64 = points.iter().map(|point| point.1).sum();
        let cells = CELLS.min(span as usize);
        let per_step = cells as f64 / span as f64;
        let mut jumps = Jumps::with_cells(0.0, span as f64, cells);
        let (mut roughness, mut before) = (0.0, (-1, 0.0));
        for &(value, weight) in points {
            jumps.add(value as f64, weight / total);
            jumps.add(value as f64 + 1.0, -weight / total);
            roughness += if value == before.0 + 1 { (weight - before.1).abs() } else { weight + before.1 };
            before = (value, weight);
        }
        let upto = jumps.finish().upto;
        // The true cumulative chance is a staircase, so it is furthest off just before or after a step.
        let (mut gaps, mut reached) = (vec![0.0_f64; cells], 0.0);
        let (mut shift, mut earlier) = (0.0, (0.0, 0.0));
        for &(value, weight) in points {
            let place = (value as f64 + 0.5) * per_step;
            let smooth = interpolate(&upto, place);
            let (under, over) = ((reached - smooth).abs(), (reached + weight / total - smooth).abs());
            let worst = under.max(earlier.1);
            gaps[earlier.0 as usize..=place as usize]
                .iter_mut()
                .for_each(|gap| *gap = gap.max(worst).max(over));
            shift += worst * (place - earlier.0) / cells as f64;
            (reached, earlier) = (reached + weight / total, (place, over));
        }
        Self::new(upto, gaps, shift + earlier.1 * 0.5 / span as f64, (roughness + before.1) / total)
    }

    pub fn cells(&self) -> usize {
        self.gaps.len()
    }

    pub fn chances(&self) -> impl Iterator<Item = f64> {
        self.upto.windows(2).map(|edges| edges[1] - edges[0])
    }

    /// The chance of `place` or less.
    pub fn upto(&self, place: f64) -> f64 {
        interpolate(&self.upto, place * self.cells() as f64)
    }

    /// How far [`Self::upto`] can be off around `place`.
    pub fn gap_near(&self, place: f64) -> f64 {
        let cell = (place * self.cells() as f64).floor();
        let near = [-1.0, 0.0, 1.0].map(|side| cell + side).into_iter().filter(|&cell| cell >= 0.0);
        near.filter_map(|cell| self.gaps.get(cell as usize).copied()).fold(0.0, f64::max)
    }

    /// Each edge, and by how much the density rises there.
    pub fn jumps(&self) -> impl Iterator<Item = (f64, f64)> {
        let (cells, mut before) = (self.cells() as f64, 0.0);
        self.chances().chain([0.0]).enumerate().map(move |(edge, chance)| {
            (edge as f64 / cells, (chance - std::mem::replace(&mut before, chance)) * cells)
        })
    }

    /// Its own mean and variance.
    pub fn moments(&self) -> (f64, f64) {
        let width = 1.0 / self.cells() as f64;
        let middles =
            || self.chances().enumerate().map(|(cell, chance)| ((cell as f64 + 0.5) * width, chance));
        let mean: f64 = middles().map(|(middle, chance)| middle * chance).sum();
        let between: f64 = middles().map(|(middle, chance)| (middle - mean).powi(2) * chance).sum();
        (mean, between + width * width / 12.0)
    }
}

fn interpolate(upto: &[f64], place: f64) -> f64 {
    let place = place.clamp(0.0, (upto.len() - 1) as f64);
    let cell = (place as usize).min(upto.len() - 2);
    upto[cell] + (place - cell as f64) * (upto[cell + 1] - upto[cell])
}

/// Collects a density that is level but for some jumps, in any order, into a histogram.
pub struct Jumps {
    from: f64,
    /// That of one cell, and 1 over it.
    width: f64,
    per_cell: f64,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// The sum of its jumps, of their sizes, and of the chance that they add before it ends.
    rise: f64,
    size: f64,
    chance: f64,
}

impl Jumps {
    pub fn new(from: f64, to: f64) -> Self {
        Self::with_cells(from, to, CELLS)
    }

    fn with_cells(from: f64, to: f64, cells: usize) -> Self {
        let width = (to - from) / cells as f64;
        Self { from, width, per_cell: 1.0 / width, cells: vec![Cell::default(); cells] }
    }

    /// The density rises by `jump` at `at`. What lies outside the range is cut off.
    #[inline]
    pub fn add(&mut self, at: f64, jump: f64) {
        let (place, jump) = (((at - self.from) * self.per_cell).clamp(0.0, f64::MAX), jump * self.width);
        let Some(cell) = self.cells.get_mut(place as usize) else { return };
        let into = place - place.floor();
        cell.rise += jump;
        cell.chance += jump * (1.0 - into);
        // A straight line across the cell misses a kink by this much.
        cell.size += jump.abs() * into * (1.0 - into);
    }

    /// Scaled to a total chance of 1. It is exact at the edges, and its errors are those of the cells.
    pub fn finish(self) -> Histogram {
        let (mut upto, mut level, mut reached) = (vec![0.0], 0.0, 0.0);
        for cell in &self.cells {
            reached += (level + cell.chance).max(0.0);
            level += cell.rise;
            upto.push(reached);
        }
        if reached <= 0.0 {
            return Histogram::new(vec![0.0, 1.0], vec![1.0], 1.0, f64::INFINITY);
        }
        upto.iter_mut().for_each(|chance| *chance /= reached);
        let gap = |(cell, edges): (&Cell, &[f64])| (cell.size / reached).min(edges[1] - edges[0]);
        let gaps: Vec<f64> = self.cells.iter().zip(upto.windows(2)).map(gap).collect();
        let shift = gaps.iter().sum::<f64>() / 2.0 / gaps.len() as f64;
        Histogram::new(upto, gaps, shift, f64::INFINITY)
    }
}
