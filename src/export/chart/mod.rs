//! A series and those drawn over it, as SVG. The page and the exported image share this drawing.

mod draw;
mod frame;
mod image;
mod lanes;
mod path;
mod scale;

pub use image::image;
pub use lanes::{LANE_HEIGHT, Lanes};
pub use scale::round_step;

use crate::{
    explore::{compare::build_name, without_variant},
    number::Style,
    report::{Report, Series, Shape},
    t,
};
use scale::Scale;

/// One series, as the points that are drawn.
struct Layer<'a> {
    series: &'a Series,
    /// What the legend calls it.
    name: String,
    points: Vec<(f64, f64)>,
    /// The width of a bar, in units of x.
    width: f64,
    /// The low and the high edge of its likely band.
    band: Option<[&'a Series; 2]>,
}

pub struct Chart<'a> {
    /// The chart's own series comes first.
    layers: Vec<Layer<'a>>,
    x: Scale,
    y: Scale,
}

impl<'a> Chart<'a> {
    pub fn new(report: &'a Report, id: &str) -> Option<Self> {
        let base = report.series(id)?;
        let mut layers = vec![Layer::of(base, base)];
        // Rolls come last, so that a variant has the same pen on every chart.
        let overlays = |rolls| {
            report
                .series
                .iter()
                .filter(move |series| series.over == id && (series.shape == Shape::Sample) == rolls)
        };
        for series in overlays(false).chain(overlays(true)).filter(|series| series.edge_of.is_empty()) {
            let layer = match series.shape {
                Shape::Sample => Layer::histogram(series, &layers[0]),
                _ => Layer::of(series, base),
            };
            layers.push(layer);
        }
        if layers.iter().any(|layer| without_variant(&layer.series.id) != layer.series.id) {
            layers[0].name = format!("{}: {}", build_name(report, None), base.title);
        }
        for layer in &mut layers {
            let mut edges = report.series.iter().filter(|series| series.edge_of == layer.series.id);
            layer.band = edges.next().zip(edges.next()).map(<[_; 2]>::from);
        }
        let (mut x, mut y) = ([f64::INFINITY, f64::NEG_INFINITY], [f64::INFINITY, f64::NEG_INFINITY]);
        let mut whole = [true, true];
        for layer in &layers {
            for &height in layer.band.iter().flatten().flat_map(|edge| &edge.y.values) {
                y = [y[0].min(height), y[1].max(height)];
            }
            for &(at, height) in &layer.points {
                x = [x[0].min(at - layer.width / 2.0), x[1].max(at + layer.width / 2.0)];
                whole[0] &= at.fract() == 0.0 || layer.series.shape == Shape::Sample;
                if height.is_finite() {
                    y = [y[0].min(height), y[1].max(height)];
                    whole[1] &= height.fract() == 0.0 && base.y.style != Style::Share;
                }
            }
        }
        // A lone bar would fill the whole chart.
        let room = (layers[0].width * 7.0 - (x[1] - x[0])).max(0.0) / 2.0;
        // The room doesn't reach below zero for what can't be negative, and a few bars get a tick each.
        let left = if x[0] >= 0.0 { room.min(x[0]) } else { room };
        let ticks = if layers[0].width * 10.0 >= x[1] - x[0] { 10.0 } else { 6.0 };
        let x = Scale::linear(x[0] - left, x[1] + 2.0 * room - left, ticks, whole[0]);
        let y = match y {
            [low, high] if base.shape == Shape::Dots && low > 0.0 && high > 200.0 * low => {
                Scale::log(low, high)
            }
            [low, high] if base.shape == Shape::Bars || low < high / 2.0 => {
                Scale::linear(low.min(0.0), high, 5.0, whole[1]).padded()
            }
            [low, high] => Scale::linear(low, high, 5.0, whole[1]).padded(),
        };
        Some(Self { layers, x, y })
    }

    pub fn base(&self) -> &'a Series {
        self.layers[0].series
    }

    /// How far across the chart point `index` of its own series is, from 0 to 1.
    pub fn across(&self, index: usize) -> Option<f64> {
        self.base().x.values.get(index).map(|&x| self.x.place(x).clamp(0.0, 1.0))
    }

    /// The point of its own series nearest to a share of the way across.
    pub fn nearest(&self, across: f64) -> usize {
        let places = &self.base().x.values;
        let after = places.partition_point(|&x| self.x.place(x) < across).min(places.len().saturating_sub(1));
        let distance = |index: usize| places.get(index).map_or(0.0, |&x| (self.x.place(x) - across).abs());
        if after > 0 && distance(after - 1) < distance(after) { after - 1 } else { after }
    }

    /// The values at a point, in words.
    pub fn readout(&self, index: usize) -> String {
        let base = self.base();
        let Some((&x, &y)) = base.x.values.get(index).zip(base.y.values.get(index)) else {
            return String::new();
        };
        let label = |x| scale::label(x, base.x.style);
        let at = base.bin_ends(x).map_or_else(|| label(x), |ends| ends.map(label).join("–"));
        let mut parts: Vec<String> = base.names.get(index).cloned().into_iter().collect();
        parts.push(format!("{}: {at}", base.x.title));
        parts.push(format!("{}: {}", base.y.title, scale::label(y, base.y.style)));
        if base.shape == Shape::Bars {
            let sum: f64 = base.y.values[..=index].iter().sum();
            let sum = if index + 1 < base.y.values.len() { sum.min(1.0 - f64::EPSILON) } else { sum };
            parts.push(t!("up to here: {0}", "누적: {0}", scale::label(sum, Style::Share)).get(base.lang));
        }
        for Layer { series, .. } in self.layers[1..].iter().filter(|layer| layer.series.bin == base.bin) {
            if let Some(same) = series.x.values.iter().position(|&other| other == x) {
                parts.push(format!(
                    "{}: {}",
                    series.title,
                    scale::label(series.y.values[same], series.y.style)
                ));
            }
        }
        for Layer { series, band, .. } in &self.layers {
            let edge = |edge: &Series| Some(scale::label(*edge.y.values.get(index)?, edge.y.style));
            if let Some([Some(low), Some(high)]) = band.map(|edges| edges.map(edge)) {
                let likely =
                    t!("{0}, nine times in ten: {1}–{2}", "{0} 90% 범위: {1}~{2}", series.title, low, high);
                parts.push(likely.get(base.lang));
            }
        }
        parts.join(" · ")
    }
}

impl<'a> Layer<'a> {
    fn of(series: &'a Series, base: &Series) -> Self {
        let mut points: Vec<_> =
            series.x.values.iter().copied().zip(series.y.values.iter().copied()).collect();
        if series.shape != Shape::Bars {
            return Self { series, name: series.title.clone(), points, width: 0.0, band: None };
        }
        // Wider bins hold more chance, so an overlay is brought to the bins of its base.
        let stretch = base.bin.max(1.0) / series.bin.max(1.0);
        let (first, last) = (thin_tail(&mut points.iter()), thin_tail(&mut points.iter().rev()));
        if points.len() > 12 && first + last < points.len() {
            points = points[first..points.len() - last].iter().map(|&(x, y)| (x, y * stretch)).collect();
        }
        let gap = points.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(f64::INFINITY, f64::min);
        let span = points.first().zip(points.last()).map_or(0.0, |(first, last)| last.0 - first.0);
        let width = if gap.is_finite() { gap.min((span / 12.0).max(1.0)) } else { 1.0 };
        Self { series, name: series.title.clone(), points, width, band: None }
    }

    /// Rolls gathered into a few bars, on the scale of the exact curve beneath them.
    fn histogram(series: &'a Series, exact: &Layer) -> Self {
        let each = exact.points.len().div_ceil(28).max(1);
        let mut points: Vec<_> =
            exact.points.chunks(each).map(|bin| (bin[0].0.midpoint(bin[bin.len() - 1].0), 0.0)).collect();
        for (&x, &share) in series.x.values.iter().zip(&series.y.values) {
            let index = exact.points.partition_point(|&(at, _)| at + exact.width / 2.0 < x) / each;
            let last = points.len().saturating_sub(1);
            if let Some(bin) = points.get_mut(index.min(last)) {
                bin.1 += share / each as f64;
            }
        }
        Self { series, name: series.title.clone(), points, width: exact.width * each as f64, band: None }
    }
}

/// How many points at one end hold too little chance to be seen.
fn thin_tail(points: &mut dyn Iterator<Item = &(f64, f64)>) -> usize {
    let mut sum = 0.0;
    let mut is_thin = |chance| {
        sum += chance;
        sum < 5e-5
    };
    points.take_while(|point| is_thin(point.1)).count()
}
