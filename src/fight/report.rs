//! The damage calculator's report.

use super::{Fight, keys, missing};
use crate::{
    build::{Inputs, policy},
    error::Result,
    formula::Hits,
    number::Style,
    odds::Count,
    report::{Depth, Rank, Report, Shape},
    t,
    text::Text,
};

/// The figures that may be tiles, with the most telling first.
const HEADLINES: [&str; 11] = [
    "win",
    "win.time",
    "win.left",
    "kill",
    "slain.mean",
    "hits.mean",
    "damage.mean",
    "time.mean",
    "dps",
    "survive.mean",
    "unrounded",
];

/// Past this a quick report leaves out the table of policies and the float check.
const MAX_QUICK_OUTCOMES: u64 = 10_000;

impl Fight<'_> {
    /// Adds the summary, figures, charts, warnings, steps and the table of policies.
    pub fn report(&self, report: &mut Report) -> Result<()> {
        self.refuse_typos()?;
        self.hits().map_or(Ok(()), Hits::refine)?;
        self.add_figures(report)?;
        self.add_lines(report)?;
        self.add_course(report)?;
        report.summarize(self.summary(report)?);
        keep_four_headlines(report);
        self.add_warnings(report)?;
        if report.depth == Depth::Quick && self.hit.outcomes() > MAX_QUICK_OUTCOMES {
            report.partial = true;
            let text = t!(
                "With so many outcomes, the quick answer leaves out the table of rounding modes and the float check.",
                "경우의 수가 많아 빠른 계산에서는 소수점 처리 비교표와 부동소수점 검사를 생략했습니다."
            );
            report.warn("partial", text);
        } else {
            self.check_floats(report);
            self.add_policies(report);
        }
        self.bound.steps(&self.attack.rules).into_iter().for_each(|step| report.step(step));
        Ok(())
    }

    /// `x.atk` beside an `Atk` that is on its default would quietly give another build's numbers.
    fn refuse_typos(&self) -> Result<()> {
        let defaulted = self
            .attack
            .inputs
            .all()
            .filter(|(field, given)| given.is_some_and(|given| *given.written() == *field.default));
        let names: Vec<_> = defaulted.filter_map(|(field, _)| field.key.strip_prefix("x.")).collect();
        for name in missing::unused(self.attack) {
            if let Some(near) = missing::near_miss(name, &mut names.iter().copied()) {
                return Err(Inputs::unknown_key(
                    &format!("x.{name}"),
                    &mut [format!("x.{near}").as_str()].into_iter(),
                ));
            }
        }
        Ok(())
    }

    /// Adds a figure, if it applies.
    pub(super) fn add(
        &self,
        report: &mut Report,
        id: &str,
        label: Text,
        style: Style,
        headline: bool,
    ) -> Result<()> {
        if let Some(value) = self.figure(id)? {
            let figure = report.add_figure(id, label, value, style);
            if headline {
                figure.headline();
            }
        }
        Ok(())
    }

    fn add_figures(&self, report: &mut Report) -> Result<()> {
        let inputs = self.attack.inputs;
        let (damage, hits_noun) = (t!("Damage per hit", "한 타 피해량"), t!("Hits to kill", "처치 타수"));
        report.add_distribution("damage", &damage, &|stat| Ok(self.hit.stat(stat)))?;
        self.add(
            report,
            "unrounded",
            t!("Damage before rounding", "소수점 처리 전 피해량"),
            Style::Number,
            self.terms.hp.is_none(),
        )?;
        self.add(report, "zero", t!("Chance of no damage", "피해가 0일 확률"), Style::Share, false)?;
        let within = inputs.number(keys::WITHIN);
        self.add(
            report,
            "dps",
            t!("Damage per second", "초당 피해량"),
            Style::Number,
            within.is_none() || self.terms.hp.is_none(),
        )?;
        self.add(
            report,
            "damage.fight",
            t!("Damage per hit, over the fight", "전투 전체의 한 타 평균 피해량"),
            Style::Number,
            false,
        )?;
        if let Some(repeated) =
            report.figures.last_mut().filter(|last| last.id == "damage.fight" && self.is_stateless())
        {
            repeated.rank = Rank::Own;
        }
        let (values, chances) = self.hit.chart();
        report.add_chances("damage", &damage, values.clone(), chances.clone());
        let Some(count) = self.count()? else { return Ok(()) };
        self.add_stats(report, "hits", &hits_noun)?;
        if let Some(within) = within {
            self.add(
                report,
                "kill",
                t!("Chance to kill within {0:hit|hits}", "{0}타 안에 처치할 확률", within),
                Style::Share,
                true,
            )?;
        }
        self.add(
            report,
            "time.mean",
            t!("Time to kill, average (s)", "평균 처치 시간(초)"),
            Style::Number,
            true,
        )?;
        self.add(
            report,
            "kill.ever",
            t!("Chance that it ever falls", "언젠가 처치할 확률"),
            Style::Share,
            false,
        )?;
        add_killed(count, report)?;
        if count.mean()?.is_finite() || self.hits().is_some() {
            report.add_count_chart("hits", &hits_noun, count, inputs.whole(policy::SEED))?;
        }
        self.add_health_left((&values, &chances), report)
    }

    /// Adds `NAME.mean` and those of the rest that are known.
    pub(super) fn add_stats(&self, report: &mut Report, name: &str, noun: &Text) -> Result<()> {
        report.add_known_stats(name, noun, &|stat| self.figure(&format!("{name}.{}", stat.id())))
    }
}

/// The chance of a kill by each hit, as the first chart.
fn add_killed(count: &dyn Count, report: &mut Report) -> Result<()> {
    const MAX_POINTS: f64 = 200.0;
    let ever = if count.mean()?.is_finite() { 1.0 } else { count.cdf(f64::MAX)? };
    if ever == 0.0 {
        return Ok(());
    }
    let last = count.quantile(0.9999 * ever)?;
    // A long fight's chart starts a little before the first kills.
    let early = if last > MAX_POINTS { count.quantile(0.0001 * ever)? } else { 1.0 };
    let first = (early - ((last - early) / 8.0).ceil().max(2.0)).max(1.0);
    let stride = ((last - first + 1.0) / MAX_POINTS).ceil();
    let points = ((last - first) / stride).ceil() as usize + 1;
    let chances =
        count.cdfs(first, stride, points)?.into_iter().map(|chance| chance.clamp(0.0, 1.0)).collect();
    report
        .add_series("killed", t!("Chance of a kill by each hit", "타수별 누적 처치 확률"), Shape::Steps)
        .x(t!("Hits", "타수"), Style::Number, (0..points).map(|at| first + at as f64 * stride).collect())
        .y(t!("Chance of a kill by then", "그때까지 처치할 확률"), Style::Share, chances);
    report.series.rotate_right(1);
    Ok(())
}

fn keep_four_headlines(report: &mut Report) {
    let is_headline = |id: &&str| report.figure(id).is_some_and(|figure| figure.rank == Rank::Headline);
    let spare: Vec<&str> = HEADLINES.into_iter().filter(is_headline).skip(4).collect();
    for figure in report.figures.iter_mut().filter(|figure| spare.contains(&&*figure.id)) {
        figure.rank = Rank::Detail;
    }
}
