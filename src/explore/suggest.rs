//! Sensible settings for a tool that is just being opened.

use super::{best, without_variant};
use crate::{
    build::{Build, Field, Given, Kind, Place, Range},
    calculators::{Calculator, goals::Goals},
    number::{self, Num, Style, Value},
    report::{Better, Depth, Report},
    text::Lang,
    work,
};

const MAX_SMALL_COUNT: f64 = 20.0;

/// What a range is for, which decides how far it reaches and how fine it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Sweep,
    Grid,
    Solve,
    /// An unknown of a fit.
    Fit,
}

/// A figure that a tool can plot or aim at.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub id: String,
    pub label: String,
    pub group: String,
    pub style: Style,
    pub better: Option<Better>,
    /// `None` until the build has been computed with this figure.
    pub value: Option<Value>,
    /// The blank keys that it needs, each with a value to start from.
    pub needs: Vec<(&'static str, &'static str)>,
}

/// The number that a blank field stands for, such as the item's own durability.
pub fn implied(field: &Field) -> Option<Num> {
    Some(number::read(&field.placeholder.as_ref()?.get(Lang::En)).ok()?.face)
}

fn value(field: &Field, build: &Build) -> Option<Num> {
    match field.read(&build.get(&field.key).unwrap_or(field.default).into()) {
        Ok(Some(Given::Number(now))) => Some(now),
        _ => implied(field),
    }
}

/// `from`, `to` and `step` around the field's value in the build.
pub fn range(field: &Field, build: &Build, purpose: Purpose) -> [Num; 3] {
    if let Some(choices) = field.only_choices()
        && let Some((lowest, highest)) = choices.first().zip(choices.last())
    {
        return [lowest.clone(), highest.clone(), Num::ONE];
    }
    let flag = Range { whole: true, min: Some(Num::ZERO), max: Some(Num::ONE), ..Range::default() };
    let range = if let Kind::Number(range) | Kind::List(range) = &field.kind { range } else { &flag };
    let now = value(field, build);
    let least_size = match &now {
        _ if range.percent => 50,
        None if purpose == Purpose::Solve => 1_000,
        None if purpose == Purpose::Fit => 500,
        None => 50,
        Some(now) if now.is_zero() => 5,
        Some(_) => 0,
    };
    let now = now.unwrap_or_default();
    let size = now.abs().max(Num::whole(least_size));
    let (multiple, points) = match purpose {
        Purpose::Sweep => (2, 400),
        Purpose::Grid => (2, 12),
        Purpose::Solve => (10, 20_000),
        Purpose::Fit => (2, 1_000),
    };
    let to = &size * Num::whole(multiple);
    let to = range.max.as_ref().or(range.limit.as_ref()).map_or(to.clone(), |most| to.min(most.clone()));
    let finest = if range.whole || (now.is_whole() && size >= 5.into()) { 0 } else { -9 };
    let multiples: &[i32] = if purpose == Purpose::Grid { &[1, 2, 5] } else { &[1] };
    let mut steps = (finest..18)
        .flat_map(|places| multiples.iter().map(move |&times| Num::power_of_ten(places) * Num::whole(times)));
    let step = steps.find(|step| step * Num::whole(points) >= to).unwrap_or(Num::power_of_ten(18));
    // Zero is often a case apart, so a range that the value isn't at starts one step above it.
    let starts_above_zero = (now.is_positive() && step < to) || range.positive;
    let from = if starts_above_zero { step.clone() } else { (now * Num::whole(2)).min(Num::ZERO) };
    let from = range.min.as_ref().map_or(from.clone(), |min| from.max(min.clone()));
    let to = ((to / &step).floor() * &step).max(from.clone());
    [from, to, step]
}

/// The figures to pick from. Before a build has its first report, they are those of the defaults.
pub fn figures(
    calculator: &dyn Calculator,
    build: &Build,
    report: Option<&Report>,
    lang: Lang,
) -> Vec<Offer> {
    let route = calculator.about().route;
    let defaults = report.is_none().then(|| default_report(route, lang)).flatten();
    let is_own =
        |id: &str| without_variant(id) == id && !matches!(id.split('.').next(), Some("solved" | "best"));
    let listed = report.or(defaults.as_ref()).into_iter().flat_map(|report| &report.figures);
    let mut offers: Vec<_> = listed
        .filter(|figure| is_own(&figure.id))
        .map(|figure| Offer {
            id: figure.id.clone(),
            label: figure.label.clone(),
            group: figure.group.clone(),
            style: figure.style,
            better: figure.better,
            value: report.map(|_| figure.value.clone()),
            needs: Vec::new(),
        })
        .collect();
    let goals = Goals::of(route);
    let is_listed = |id: &str| offers.iter().any(|offer| offer.id == id);
    // A key may be blank and still served, as `hp` is by a table. The figure that needs it alone shows that.
    let is_served = |key: &str| {
        build.get(key).is_some_and(|text| !text.trim().is_empty())
            || goals
                .optional
                .iter()
                .any(|figure| matches!(figure.needs, [(only, _)] if *only == key) && is_listed(figure.id))
    };
    let absent = goals.optional.iter().filter(|figure| !is_listed(figure.id)).map(|figure| Offer {
        id: figure.id.into(),
        label: figure.label.get(lang).into(),
        group: String::new(),
        style: figure.style,
        better: goals.better(figure.id),
        value: None,
        needs: figure.needs.iter().copied().filter(|(key, _)| !is_served(key)).collect(),
    });
    let absent: Vec<_> = absent.collect();
    offers.extend(absent);
    offers
}

/// `None` if only the engine can make it.
fn default_report(route: &str, lang: Lang) -> Option<Report> {
    work::watch(Box::new(|_, _| true), || super::report(&Build::new(route), lang, Depth::Quick))?.ok()
}

/// The figure that matters most, of those that need nothing more.
pub fn usual_figure<'a>(calculator: &dyn Calculator, offers: &'a [Offer]) -> Option<&'a Offer> {
    let ready = |id: &str| offers.iter().find(|offer| offer.id == id && offer.needs.is_empty());
    Goals::of(calculator.about().route).main.iter().find_map(|(id, _)| ready(id)).or(offers.first())
}

/// A goal that points the way in which the figure gets better: nine times in ten for a chance, and
/// else a round number about a tenth better than the figure as it stands. A small count, such as
/// 3 hits, is a breakpoint, and the question is then how little still reaches it.
pub fn goal(figure: &Offer) -> String {
    let wants_less = figure.better == Some(Better::Less);
    let now = figure.value.as_ref().map(Value::to_f64).filter(|now| now.is_normal());
    let bound = match now {
        _ if figure.style == Style::Share => if wants_less { "10%" } else { "90%" }.into(),
        Some(now) if now.fract() == 0.0 && now.abs() <= MAX_SMALL_COUNT => now.to_string(),
        Some(now) => {
            let better = now + now.abs() * if wants_less { -0.1 } else { 0.1 };
            let second_digit = Num::power_of_ten(better.abs().log10().floor() as i32 - 1);
            (Num::from((better / second_digit.to_f64()).round() as i64) * second_digit).written()
        }
        None => "10".into(),
    };
    format!("{}{}{bound}", figure.id, if wants_less { "<=" } else { ">=" })
}

/// Up to three keys to spend points on: the calculator's usual ones, or else its first main numbers.
pub fn stakes(calculator: &dyn Calculator, fields: &[Field], build: &Build) -> Vec<best::Entry> {
    let usual = Goals::of(calculator.about().route).stakes;
    let quantities = || fields.iter().filter(|field| field.is_quantity() && field.relevant);
    let mut picked: Vec<_> =
        quantities().filter(|field| usual.iter().any(|start| field.key.starts_with(start))).collect();
    if picked.is_empty() {
        picked = quantities().filter(|field| field.place == Place::Main).collect();
    }
    picked.into_iter().map(|field| stake(field, build)).filter(|entry| entry.cap != "0").take(3).collect()
}

/// A key to spend points on, with no more of them than its range has room for.
pub fn stake(field: &Field, build: &Build) -> best::Entry {
    let max = if let Kind::Number(range) = &field.kind { range.max.as_ref() } else { None };
    let room = max.map(|max| (max - value(field, build).unwrap_or_default()).floor().written());
    best::Entry { key: field.key.clone(), cap: room.unwrap_or_default(), ..best::Entry::default() }
}
