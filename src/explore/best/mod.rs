//! The best way to spend points on some keys, and what one more point is worth on each.

mod search;
mod spend;
mod splits;
mod tables;

pub use spend::Entry;

use super::{
    Plan, fields, keys,
    trial::{Subject, Trial},
};
use crate::{
    build::{Build, Field, Inputs, Key, key},
    error::{Error, Result},
    number::{Num, Style, Value},
    report::{Better, Figure, Report},
    t,
    text::Text,
};
use search::Leaders;
use spend::Stake;
use splits::Splits;

/// The keys that this tool has.
pub const KEYS: [&str; 4] =
    [keys::MAXIMIZE.name(), keys::MINIMIZE.name(), keys::POINTS.name(), keys::SPEND.name()];

pub(super) struct Best {
    better: Better,
    points: u32,
    stakes: Vec<Stake>,
}

/// The key that names the figure to push this way.
pub fn objective_key(better: Better) -> Key<key::Text> {
    if better == Better::More { keys::MAXIMIZE } else { keys::MINIMIZE }
}

/// The build with a split's points written into its keys, and with none left to spend.
pub fn spend(build: &Build, split: &[u32]) -> Result<Build> {
    let plan = Plan::new(build)?;
    let inputs = Inputs::read(fields(plan.calculator, &plan.base), &plan.base)?;
    let mut spent = build.clone();
    for (stake, &points) in Stake::read_all(&inputs)?.iter().zip(split) {
        if points > 0 || inputs.get(&stake.field.key).is_none() {
            spent.set(&stake.field.key, &stake.value_with(points).written());
        }
    }
    spent.retain(&|key| !KEYS.contains(&key));
    Ok(spent)
}

impl Best {
    pub fn read(inputs: &Inputs) -> Result<Option<Self>> {
        let is_asked = |better| !inputs.text(objective_key(better)).trim().is_empty();
        let better = match (is_asked(Better::More), is_asked(Better::Less)) {
            (true, false) => Better::More,
            (false, true) => Better::Less,
            (false, false) if KEYS.iter().all(|key| inputs.get(key).is_none()) => return Ok(None),
            (is_both, _) => {
                let message = t!(
                    "Name one figure to aim at, under either “maximize” or “minimize”.",
                    "목표로 삼을 결과를 “maximize”와 “minimize” 중 한 곳에만 적어 주세요."
                );
                return Err(Error::bad_value(
                    if is_both { &keys::MINIMIZE } else { &keys::MAXIMIZE },
                    message,
                ));
            }
        };
        let points = inputs.whole(keys::POINTS).ok_or_else(|| {
            Error::bad_value(
                &keys::POINTS,
                t!("Say how many points there are to spend.", "투자할 포인트 수를 입력해 주세요."),
            )
        })?;
        Ok(Some(Self { better, points: points as u32, stakes: Stake::read_all(inputs)? }))
    }

    /// Each key that takes points, with its value before any.
    pub fn starts(&self) -> impl Iterator<Item = (Field, Num)> {
        self.stakes.iter().map(|stake| (stake.field.clone(), stake.start.clone()))
    }

    fn values(&self, split: &[u32]) -> Vec<Num> {
        self.stakes.iter().zip(split).map(|(stake, &points)| stake.value_with(points)).collect()
    }

    /// Adds the figures and tables, and returns the answer in words.
    pub fn add(&self, subject: Subject, report: &mut Report) -> Result<Text> {
        let key = objective_key(self.better);
        let varied = self.stakes.iter().map(|stake| stake.field.clone()).collect();
        let mut trial = Trial::new(subject, varied, subject.inputs.text(key).trim())?;
        let splits = Splits::new(self.stakes.iter().map(|stake| stake.cap).collect(), self.points);
        let even = splits.by_shares(&vec![1.0; self.stakes.len()]);
        let figure = trial.describe(report, &[self.values(&even), self.values(&splits.first())], &key)?;

        let by_shortcut = self.search_by_shortcut(&mut trial, &splits)?;
        let mut last_fault = None;
        let mut measure = |split: &[u32]| -> Result<Option<Value>> {
            Ok(trial.attempt(&self.values(split))?.unwrap_or_else(|error| {
                last_fault = Some(error);
                None
            }))
        };
        let now = measure(&vec![0; self.stakes.len()])?;
        let weights = tables::weights(self, &figure, now.as_ref(), &mut measure, report.lang)?;
        let leaders = by_shortcut.map_or_else(|| search::search(&splits, self.better, &mut measure), Ok)?;
        let answer = match leaders.splits.first() {
            Some((split, value)) => {
                self.add_figures(split, value, &figure, report);
                self.warn(&leaders, value, &figure, report);
                report.tables.push(tables::leaders(self, &leaders, &figure, report.lang));
                self.answer(&leaders, splits.total, &figure, now.as_ref())
            }
            None => {
                let why =
                    last_fault.map_or(Text::plain(""), |error| match subject.inputs.field(&error.key) {
                        Some(field) => t!("{0}: {1}", "{0}: {1}", field.label, error.message),
                        None => error.message.clone(),
                    });
                let text = t!(
                    "No split of the points can be computed. {0}",
                    "계산할 수 있는 배분이 없습니다. {0}",
                    why
                );
                report.warn("no_solution", text.clone());
                text
            }
        };
        report.tables.push(weights);
        Ok(answer)
    }

    /// Ranks the splits by the calculator's shortcut, and then gives the leaders their own figures.
    /// `None` if there is no shortcut, or if it missed something, such as an error.
    fn search_by_shortcut(&self, trial: &mut Trial, splits: &Splits) -> Result<Option<Leaders>> {
        let Some(mut shortcut) = trial.shortcut() else { return Ok(None) };
        let mut leaders = search::search(splits, self.better, &mut |split| {
            trial.attempt_by(&mut shortcut, &self.values(split))
        })?;
        for (split, value) in &mut leaders.splits {
            match trial.attempt(&self.values(split))? {
                Ok(Some(own)) if own.agrees_with(value) => *value = own,
                _ => return Ok(None),
            }
        }
        Ok(Some(leaders).filter(|leaders| !leaders.splits.is_empty()))
    }

    fn add_figures(&self, split: &[u32], value: &Value, figure: &Figure, report: &mut Report) {
        report.group(t!("Best split", "최적 배분"));
        let label = t!("{0}, at best", "최적 배분의 {0}", figure.label);
        let best = report.add_figure("best", label, value.clone(), figure.style);
        best.better = Some(self.better);
        best.headline();
        for (stake, &points) in self.stakes.iter().zip(split) {
            let label = t!("Points for {0}", "{0}에 투자할 포인트", stake.field.label);
            report.add_figure(&format!("best.{}", stake.field.key), label, points.into(), Style::Number);
        }
    }

    /// Whether nothing can beat the value: every split was tried, or a chance has reached its end.
    fn is_proven(&self, leaders: &Leaders, value: &Value, figure: &Figure) -> bool {
        let end = if self.better == Better::More { Num::ONE } else { Num::ZERO };
        leaders.is_complete || (figure.style == Style::Share && value.exact() == Some(&end))
    }

    fn warn(&self, leaders: &Leaders, value: &Value, figure: &Figure, report: &mut Report) {
        if !self.is_proven(leaders, value, figure) {
            let text = t!(
                "There are over a million splits, so not all were tried. This is the best of the {0} that a search tried, and a better one may exist.",
                "배분이 100만 가지를 넘어 전부 계산하지는 못했습니다. 탐색한 {0}가지 중 가장 좋은 배분이며, 더 좋은 배분이 있을 수 있습니다.",
                leaders.tried
            );
            report.warn("unproven", text);
        }
        if leaders.splits[1..].iter().any(|(_, other)| Better::is_too_close(value, other)) {
            let text = t!(
                "The figure is an estimate, and the best splits are closer than its error. Another of them may be the true best.",
                "추정값이고 상위 배분 사이의 차이가 오차보다 작습니다. 실제로는 다른 배분이 가장 좋을 수 있습니다."
            );
            report.warn("uncertain", text);
        }
    }

    /// `now` is the figure before any point is spent.
    fn answer(&self, leaders: &Leaders, spent: u32, figure: &Figure, now: Option<&Value>) -> Text {
        let (split, value) = &leaders.splits[0];
        let taken = self.stakes.iter().zip(split).filter(|(_, points)| **points > 0);
        let shares = taken.map(|(stake, points)| t!("{1} in {0}", "{0}에 {1}", stake.field.label, points));
        let shares = Text::join(shares.collect(), ", ");
        let advice = if spent == 0 {
            t!("No point can be spent.", "투자할 수 있는 포인트가 없습니다.")
        } else if self.is_proven(leaders, value, figure) {
            t!("The best split is {0}.", "최적 배분은 {0}입니다.", shares)
        } else {
            t!("The best split found is {0}.", "찾은 것 중 가장 좋은 배분은 {0}입니다.", shares)
        };
        let (label, shown) = (&figure.label, value.brief(figure.style));
        let effect = match now {
            Some(now) if now.agrees_with(value) => {
                t!("“{0}” stays at {1}.", "“{0}” 값은 {1} 그대로입니다.", label, shown)
            }
            Some(now) => t!(
                "That takes “{0}” from {1} to {2}.",
                "“{0}” 값이 {1}에서 {2:로} 바뀝니다.",
                label,
                now.brief(figure.style),
                shown
            ),
            None => t!("That makes “{0}” {1}.", "이때 “{0}” 값은 {1}입니다.", label, shown),
        };
        let left_over = (spent < self.points).then(|| {
            t!(
                "Every key is full, with {0:point|points} left over.",
                "모든 항목이 가득 차서 {0}포인트가 남습니다.",
                self.points - spent
            )
        });
        Text::join([advice, effect].into_iter().chain(left_over).collect(), " ")
    }
}
