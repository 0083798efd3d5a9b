//! An axis: where a value falls along it, and the round numbers to label it with.

use crate::{
    number::{Style, Value},
    report::Axis,
    t,
    text::Text,
};

const SHORTEN_FROM: f64 = 1e7;

#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    /// The distance between ticks, or the ratio between them on a log scale.
    step: f64,
    pub is_log: bool,
}

impl Scale {
    /// Spans `low` to `high` with at most about `ticks` ticks, which are whole numbers if `whole`.
    pub fn linear(low: f64, high: f64, ticks: f64, whole: bool) -> Self {
        let (low, high) = match (low, high) {
            _ if !(high - low).is_finite() => (0.0, 1.0),
            _ if high > low => (low, high),
            _ => (low - (low.abs() * 1e-6).max(1.0), high + (high.abs() * 1e-6).max(1.0)),
        };
        // A round step is up to 2.5 times the rough one. With 5 or more, two ticks always fall inside.
        let coarse = round_step((high - low) / ticks);
        let has_two = (high / coarse).floor() - (low / coarse).ceil() >= 1.0;
        let step = if has_two { coarse } else { round_step((high - low) / 5.0) };
        Self { low, high, step: if whole { step.max(1.0) } else { step }, is_log: false }
    }

    pub fn log(low: f64, high: f64) -> Self {
        let [low, high] = [power_of_ten_below(low), power_of_ten_below(high) * 10.0];
        let step = 10_f64.powi(((high / low).ln() / 13.0) as i32 + 1);
        Self { low, high, step, is_log: true }
    }

    /// Widened to end on ticks.
    pub fn padded(self) -> Self {
        let (low, high) = ((self.low / self.step).floor(), (self.high / self.step).ceil());
        Self { low: low * self.step, high: high * self.step, ..self }
    }

    /// 0 at the low end and 1 at the high one.
    pub fn place(&self, value: f64) -> f64 {
        if self.is_log {
            (value / self.low).ln() / (self.high / self.low).ln()
        } else {
            (value - self.low) / (self.high - self.low)
        }
    }

    /// Like [`Self::place`], with a value past an end put at that end.
    pub fn place_within(&self, value: f64) -> f64 {
        self.place(value.max(self.low).min(self.high))
    }

    fn tick_values(&self) -> impl Iterator<Item = f64> {
        let first = (self.low / self.step - 1e-9).ceil();
        let tick = move |index: i32| {
            if self.is_log {
                self.low * self.step.powi(index)
            } else {
                (first + f64::from(index)) * self.step
            }
        };
        (0..12).map(tick).take_while(|&value| self.place(value) < 1.0 + 1e-9)
    }

    /// The offset and the unit that keep very large labels short: a label stands for offset + label × unit.
    fn shortening(&self) -> (f64, f64) {
        let size = self.low.abs().max(self.high.abs());
        if self.is_log || size < SHORTEN_FROM {
            return (0.0, 1.0);
        }
        let offset = self.tick_values().next().filter(|_| size > 1000.0 * self.step).unwrap_or(0.0);
        let thousands = ((self.high - self.low).log10() / 3.0).floor().max(0.0);
        (offset, 1000_f64.powi(thousands as i32))
    }

    /// Each tick's place and label.
    pub fn ticks(&self, style: Style) -> Vec<(f64, String)> {
        let (offset, unit) = self.shortening();
        let plus = if offset == 0.0 { "" } else { "+" };
        let tick = |value| (self.place(value), format!("{plus}{}", label((value - offset) / unit, style)));
        self.tick_values().map(tick).collect()
    }

    /// An axis's title, with how to read its labels where they aren't the plain values.
    pub fn title(&self, axis: &Axis) -> Text {
        let (offset, unit) = self.shortening();
        let mut notes = Vec::new();
        if self.is_log {
            notes.push(t!("log scale", "로그 눈금"));
        }
        if unit != 1.0 {
            notes.push(t!("× {0}", "단위 {0}", Value::Float(unit)));
        }
        if offset != 0.0 {
            notes.push(t!("from {0}", "{0}부터", label(offset, axis.style)));
        }
        if notes.is_empty() {
            return Text::plain(&axis.title);
        }
        t!("{0} ({1})", "{0} ({1})", axis.title, Text::join(notes, ", "))
    }
}

/// Unlike a figure, a point on a chart keeps the digits of a tiny chance.
pub fn label(value: f64, style: Style) -> String {
    match style {
        Style::Share if value < 0.01 => Value::Float(value * 100.0).show(Style::Percent),
        _ => Value::Float(value).show(style),
    }
}

fn power_of_ten_below(value: f64) -> f64 {
    10_f64.powi((value.ln() / std::f64::consts::LN_10 + 1e-9).floor() as i32)
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `rough`.
pub fn round_step(rough: f64) -> f64 {
    let unit = power_of_ten_below(rough);
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|times| times * unit)
        .find(|&step| step >= rough * 0.999)
        .unwrap_or(10.0 * unit)
}
