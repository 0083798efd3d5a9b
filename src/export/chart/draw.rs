//! The chart's markup. Labels are placed by percent and only the plot stretches, so it fits any
//! width unmeasured. Colours are attributes, for the image; the page's styles override them.

use super::{Chart, Layer};
use crate::{
    export::markup::{Markup, only, percent},
    number::Style,
    report::{Series, Shape},
    t,
};

pub(super) const STRONG_INK: &str = "#171b22";
pub(super) const INK: &str = "#565f6e";
pub(super) const ALERT: &str = "#b42318";
const AIM: &str = "#2aa565";
/// Each layer's class, colour and dashes: colour is never the only difference.
pub(super) const PENS: [(&str, &str, &str); 7] = [
    ("pen0", "#2f5fd0", ""),
    ("pen1", "#c2570c", "7 3"),
    ("pen2", "#0f7d63", "2 4"),
    ("pen3", "#9a3fb5", "11 4 2 4"),
    ("pen4", "#a16207", "14 5"),
    ("pen5", "#be3468", "4 7"),
    ("pen6", "#565f6e", "1 7"),
];
/// The characters of x labels that fit side by side on a phone.
const PHONE_LABEL_ROOM: usize = 26;

impl Chart<'_> {
    /// For the page, which sizes it and leaves room around it for the labels.
    pub fn svg(&self) -> String {
        let (base, mut markup) = (self.base(), Markup::default());
        self.plot(
            markup.open("svg", &[("data-series", &base.id), ("role", "img"), ("aria-label", &base.title)]),
        );
        markup.finish()
    }

    /// An HTML list of the layers, if there are several.
    pub fn legend(&self) -> String {
        let mut markup = Markup::default();
        markup.open("ul", &[("class", "legend")]);
        for (index, layer) in self.layers.iter().enumerate().filter(|_| self.layers.len() > 1) {
            markup.open("li", &[]).open("svg", &[("width", "26"), ("height", "8"), ("aria-hidden", "true")]);
            swatch(&mut markup, index, layer);
            markup.close().text(&layer.name).close();
        }
        markup.finish()
    }

    /// Characters in the longest label on the y axis.
    pub fn margin(&self) -> usize {
        self.y.ticks(self.base().y.style).iter().map(|(_, label)| label.len()).max().unwrap_or(0)
    }

    pub(super) fn plot(&self, markup: &mut Markup) {
        self.aim(markup);
        self.axes(markup);
        let stretched =
            [("viewBox", "0 0 640 220"), ("preserveAspectRatio", "none"), ("overflow", "visible")];
        markup.open("svg", &stretched);
        for (index, layer) in self.layers.iter().enumerate() {
            if let Some(edges) = layer.band {
                let (class, colour, _) = PENS[index % PENS.len()];
                let shade =
                    [("class", class), ("fill", colour), ("fill-opacity", ".15"), ("stroke-width", "0")];
                markup.leaf("path", &[&shade[..], &[("d", &self.band(edges))]].concat(), "");
            }
            stroke(markup, index, layer, &self.path(layer));
            let never = self.infinities(layer);
            if !never.is_empty() {
                let pen = [("class", "never"), ("d", &never), ("stroke", ALERT), ("stroke-width", "3")];
                markup.leaf("path", &pen, "");
            }
        }
        markup.close();
        self.marks(markup);
    }

    /// Shades as much of the band that the build aims for as the chart reaches.
    fn aim(&self, markup: &mut Markup) {
        let Some(aim) = &self.base().aim else { return };
        let [low, high] = [aim.low, aim.high].map(|end| self.y.place_within(end));
        let (y, height) = (percent(1.0 - high), percent(high - low));
        let place = [("class", "aim"), ("y", &y), ("width", "100%"), ("height", &height)];
        markup.leaf("rect", &[&place[..], &[("fill", AIM), ("fill-opacity", ".18")]].concat(), "");
    }

    /// Points that stand at mere row numbers go by their names, if there is room for all of them.
    fn named_ticks(&self) -> Option<Vec<(f64, String)>> {
        let Series { names, x, .. } = self.base();
        let room = names.iter().map(|name| name.len() + 1).max()? * names.len();
        let ticks = x.values.iter().map(|&at| self.x.place(at)).zip(names.iter().cloned());
        (x.style == Style::Bare && room <= 2 * PHONE_LABEL_ROOM).then(|| ticks.collect())
    }

    fn axes(&self, markup: &mut Markup) {
        let base = self.base();
        markup.open("g", &[("class", "axes"), ("fill", INK), ("text-anchor", "end")]);
        for (place, label) in self.y.ticks(base.y.style) {
            let y = percent(1.0 - place);
            markup.leaf("line", &[("x2", "100%"), ("y1", &y), ("y2", &y), ("stroke", "#e2e5ea")], "");
            markup.leaf("text", &[("x", "-8"), ("y", &y), ("dy", "4")], &label);
        }
        let ticks = self.named_ticks().unwrap_or_else(|| self.x.ticks(base.x.style));
        // Where the labels would collide on a phone, its styles hide all but every few.
        let every = ticks.iter().map(|(_, label)| label.len() + 1).sum::<usize>().div_ceil(PHONE_LABEL_ROOM);
        for (index, (place, label)) in ticks.into_iter().enumerate() {
            let class = only(index % every != 0, "minor");
            let anchor = if label.len() < 6 || (0.12..0.9).contains(&place) {
                "middle"
            } else {
                only(place < 0.5, "start")
            };
            markup.leaf(
                "text",
                &[
                    ("x", &percent(place)),
                    ("y", "100%"),
                    ("dy", "18"),
                    ("text-anchor", anchor),
                    ("class", class),
                ],
                &label,
            );
        }
        let mut y_title = self.y.title(&base.y).get(base.lang);
        if self.layers.iter().any(|layer| layer.series.y.values.contains(&f64::INFINITY)) {
            y_title += &t!(" · a tick at the top is ∞", " · 맨 위 눈금은 ∞").get(base.lang);
        }
        if self.layers.iter().any(|layer| layer.band.is_some()) {
            y_title += &t!(" · shaded: 9 in 10", " · 음영은 90% 범위").get(base.lang);
        }
        if let Some(aim) = &base.aim {
            y_title += &t!(" · aim: {0}", " · 목표: {0}", aim.text).get(base.lang);
        }
        markup.leaf("text", &[("class", "title"), ("y", "-26"), ("text-anchor", "start")], &y_title);
        let x_title =
            [("class", "title"), ("x", "50%"), ("y", "100%"), ("dy", "38"), ("text-anchor", "middle")];
        markup.leaf("text", &x_title, &self.x.title(&base.x).get(base.lang)).close();
    }

    fn marks(&self, markup: &mut Markup) {
        markup.open("g", &[("class", "marks"), ("fill", STRONG_INK)]);
        let shown = self.base().marks.iter().map(|(x, label)| (self.x.place(*x), label));
        for (row, (place, label)) in shown.filter(|(place, _)| (0.0..=1.0).contains(place)).enumerate() {
            let (x, y) = (percent(place), (18 * row as i32 - 8).to_string());
            let line = [
                ("x1", &*x),
                ("x2", &x),
                ("y1", &y),
                ("y2", "100%"),
                ("stroke", INK),
                ("stroke-dasharray", "3 3"),
            ];
            let (anchor, nudge) = if place > 0.6 { ("end", "-5") } else { ("start", "5") };
            markup.leaf("line", &line, "");
            markup.leaf(
                "text",
                &[("x", &x), ("y", &y), ("dx", nudge), ("dy", "3"), ("text-anchor", anchor)],
                label,
            );
        }
        markup.close();
    }
}

pub(super) fn swatch(markup: &mut Markup, index: usize, layer: &Layer) {
    stroke(markup, index, layer, if layer.series.shape == Shape::Dots { "M13 4h0" } else { "M1 4H25" });
}

fn stroke(markup: &mut Markup, index: usize, layer: &Layer, data: &str) {
    let (class, colour, dashes) = PENS[index % PENS.len()];
    let (opacity, width) = match layer.series.shape {
        Shape::Bars if index == 0 => (".35", "1.5"),
        Shape::Bars | Shape::Sample => (".12", "1.5"),
        Shape::Dots => ("0", "6"),
        Shape::Line | Shape::Steps => ("0", "2"),
    };
    let pen = [
        ("class", class),
        ("d", data),
        ("fill", colour),
        ("fill-opacity", opacity),
        ("stroke", colour),
        ("stroke-width", width),
        ("stroke-dasharray", only(!matches!(layer.series.shape, Shape::Dots | Shape::Sample), dashes)),
        ("stroke-linecap", "round"),
        ("stroke-linejoin", "round"),
    ];
    markup.leaf("path", &pen, "");
}
