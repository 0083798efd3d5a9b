//! The calculators. Each is a folder with its fields, rules, report and words.

pub mod cc;
pub mod damage;
pub mod durability;
pub mod effects;
pub(crate) mod entries;
pub mod fit;
pub(crate) mod forecast;
pub mod goals;
mod listing;
pub mod movement;
mod shortcut;
pub mod speed;
pub mod stats;

use crate::{
    build::{Build, Field, Inputs, link},
    error::{Error, Result},
    number::{Num, Value},
    report::Report,
    t,
    text::{Phrase, Text, nearest},
};

/// In the order of the menu.
pub static ALL: &[&dyn Calculator] = &[
    &durability::Durability,
    &cc::CrowdControl,
    &movement::Movement,
    &speed::Speed,
    &damage::Damage,
    &stats::Stats,
    &fit::Fit,
];

pub struct About {
    pub route: &'static str,
    /// A word or two, for the menu.
    pub title: Phrase,
    /// The question that it answers, in one line.
    pub question: Phrase,
    /// The game and version that its rules describe.
    pub rules: Phrase,
    /// Labelled links. The menu opens the first.
    pub examples: &'static [(Phrase, &'static str)],
}

/// A figure for values of some keys, in their order. `None` leaves those values to [`Calculator::figure`].
pub type Shortcut = Box<dyn FnMut(&[Num]) -> Option<Value>>;

pub trait Calculator: Sync {
    fn about(&self) -> &'static About;

    /// Every key, in the order of the form and the link. The build may be half typed or wrong.
    fn fields(&self, build: &Build) -> Vec<Field>;

    /// One figure, as cheaply as it can be had: sweeps and solving call this up to a million times.
    /// It agrees with the report, and is `None` where that leaves the figure out.
    fn figure(&self, inputs: &Inputs, id: &str) -> Result<Option<Value>>;

    fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()>;

    /// A quicker way to one figure while only `keys` change, if there is one. It may give a float
    /// where the figure is exact, so it serves to rank values or rule them out, and not to report them.
    fn shortcut(&self, _inputs: &Inputs, _keys: &[&str], _figure: &str) -> Option<Shortcut> {
        None
    }

    /// Whether the figure provably moves one way only as the key grows from `lowest`, so that solving may bisect.
    fn is_monotonic(&self, _inputs: &Inputs, _key: &str, _lowest: &Num, _figure: &str) -> bool {
        false
    }

    /// Carries what `base` chooses by itself, such as a table's row, into a variant or a sweep's points.
    fn pin_row(&self, _base: &Inputs, _other: &mut Inputs) -> Result<()> {
        Ok(())
    }

    /// Refuses a variant that [`Self::narrow`] couldn't carry in one link with its base.
    fn check_variant(&self, _base: &Inputs, _variant: &Inputs) -> Result<()> {
        Ok(())
    }

    /// What a link carries of a key's text, when these builds (a build and the variants that share
    /// the text) use only part of it, or it has a tidier form. They may be half typed or wrong.
    fn narrow(&self, _key: &str, _builds: &[&Build]) -> Option<String> {
        None
    }
}

/// A build's calculator. The start of a route with nothing after it is a link that was cut short.
pub fn of(build: &Build) -> Result<&'static dyn Calculator> {
    let starts_a_route = ALL.iter().any(|calculator| calculator.about().route.starts_with(&build.route));
    let is_cut = starts_a_route && !build.route.is_empty() && build.pairs().next().is_none();
    find(&build.route).map_err(|error| if is_cut { link::cut_short() } else { error })
}

pub fn find(route: &str) -> Result<&'static dyn Calculator> {
    position(route).map(|index| ALL[index])
}

pub fn position(route: &str) -> Result<usize> {
    ALL.iter().position(|calculator| calculator.about().route == route).ok_or_else(|| {
        let near = nearest(route, &mut ALL.iter().map(|calculator| calculator.about().route));
        let message = t!(
            "There is no calculator {0}. The nearest is {1}.",
            "{0} 계산기는 없습니다. 가장 비슷한 것은 {1}입니다.",
            Text::quote(route),
            Text::quote(near.map_or("", |(near, _)| near))
        );
        Error::bad_value("route", message)
    })
}
