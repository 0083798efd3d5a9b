//! A mean and a variance, with how far they can be off.

use super::histogram::Histogram;
use crate::{
    formula::dist::{Values, Weights, moments::exact_mean},
    number::{Num, Value},
};

#[derive(Clone, Debug)]
pub struct Moments {
    pub mean: Value,
    pub variance: f64,
    pub mean_error: f64,
    pub sd_error: f64,
}

impl Moments {
    pub fn new(mean: Value, variance: f64) -> Self {
        Self { mean, variance: variance.max(0.0), mean_error: 0.0, sd_error: 0.0 }
    }

    /// Of a histogram that is laid from `from` over `width`, and is `shift` further off than it knows itself.
    pub fn of_histogram(histogram: &Histogram, from: f64, width: f64, shift: f64) -> Self {
        let ((mean, variance), mean_error) = (histogram.moments(), shift + histogram.shift * width);
        Self {
            mean: Value::Float(from + mean * width),
            variance: variance * width * width,
            mean_error,
            sd_error: (mean_error / variance.sqrt()).min(width),
        }
    }

    pub fn sd(&self) -> f64 {
        self.variance.sqrt()
    }

    /// Of `factor × x + term`.
    pub fn affine(&self, factor: &Num, term: &Num) -> Self {
        let size = factor.to_f64().abs();
        let mean = match self.mean.exact() {
            Some(mean) => (mean * factor + term).into(),
            None => (self.mean.to_f64() * factor.to_f64() + term.to_f64()).into(),
        };
        Self {
            mean,
            variance: self.variance * size * size,
            mean_error: self.mean_error * size,
            sd_error: self.sd_error * size,
        }
    }

    /// Of the sum of two independent values.
    pub fn plus(&self, other: &Self) -> Self {
        Self {
            mean: self.mean.combine(&other.mean, |a, b| a + b, |a, b| a + b),
            variance: self.variance + other.variance,
            mean_error: self.mean_error + other.mean_error,
            sd_error: self.sd_error + other.sd_error,
        }
    }

    /// Of the product of two independent values.
    pub fn times(&self, other: &Self) -> Self {
        let at = |slack: f64| {
            let [(a, a_sd), (b, b_sd)] = [self, other].map(|side| {
                (side.mean.to_f64().abs() + slack * side.mean_error, side.sd() + slack * side.sd_error)
            });
            (a * b, (a_sd * b_sd).powi(2) + (a_sd * b).powi(2) + (b_sd * a).powi(2))
        };
        let ((size, variance), (greatest, widest)) = (at(0.0), at(1.0));
        Self {
            mean: self.mean.combine(&other.mean, |a, b| a * b, |a, b| a * b),
            variance,
            mean_error: greatest - size,
            sd_error: widest.sqrt() - variance.sqrt(),
        }
    }

    /// Of one of the parts, each as likely as its weight.
    pub fn mix(weights: &Weights, parts: &[Self]) -> Self {
        let chances = weights.chances();
        let expect = |term: &dyn Fn(&Self) -> f64| -> f64 {
            parts.iter().zip(chances.iter()).map(|(part, chance)| chance * term(part)).sum()
        };
        let means = Values::new(parts.iter().map(|part| part.mean.clone()).collect());
        let mean = exact_mean(&means, weights)
            .map_or_else(|| expect(&|part| part.mean.to_f64()).into(), Value::from);
        let centre = mean.to_f64();
        Self {
            mean,
            variance: expect(&|part| part.variance + (part.mean.to_f64() - centre).powi(2)),
            mean_error: expect(&|part| part.mean_error),
            sd_error: expect(&|part| (part.mean_error + part.sd_error).powi(2)).sqrt(),
        }
    }
}
