//! What a report says of a fight that is more than one hit repeated: state, squads, duels and a rolled fight.

use super::{
    Fight, Side, keys,
    kill::{Doubt, Kill},
    solver::{self, Band, Duel, Event, Turn},
};
use crate::{
    build::policy,
    error::{Code, Result},
    number::{Style, Value},
    odds::Count,
    report::{Cell, Mark, Report, Shape},
    t,
    text::Text,
    work,
};

impl Fight<'_> {
    pub(super) fn add_course(&self, report: &mut Report) -> Result<()> {
        let inputs = self.attack.inputs;
        let seed = inputs.whole(policy::SEED);
        let is_plain = (self.hits().is_some() || self.terms.hp.is_none()) && self.attack.assigned.is_empty();
        if is_plain
            && self.attack.reply.is_none()
            && inputs.text(keys::MOB_AFTER).is_empty()
            && seed.is_none()
        {
            return Ok(());
        }
        work::engine_only()?;
        if let Some(kill) = self.kill()? {
            self.add_kill(kill, report)?;
        }
        if let Some((health, _)) = self.attack.rolled_inputs(&self.terms) {
            report.assume(t!(
                "The steps and the table of rounding modes may be for the middle amount of health, {0}. So may the first hit, if it has millions of outcomes.",
                "계산 과정과 소수점 처리 비교표는 체력의 중앙값인 {0} 기준일 수 있습니다. 경우의 수가 수백만 가지를 넘으면 첫 타도 그렇습니다.",
                health.median()
            ));
        }
        self.add_survival(report)?;
        match self.duel(true) {
            Ok(Some(duel)) => self.add_duel(duel, report)?,
            // The hits to kill and to survive still stand.
            Err(error) if error.code == Code::Limit && self.is_duel() => {
                report.warn("no_duel", error.message.clone())
            }
            Err(error) if self.is_duel() => return Err(error),
            _ => {}
        }
        self.add_memory(report)?;
        seed.filter(|_| self.terms.hp.is_some())
            .map_or(Ok(()), |seed| self.add_play(seed.unsigned_abs(), report))
    }

    fn add_kill(&self, kill: &Kill, report: &mut Report) -> Result<()> {
        if let Some(within) = self.attack.inputs.number(keys::WITHIN).filter(|_| kill.slain.is_some()) {
            let noun = t!("Targets slain in {0:hit|hits}", "{0}타 안에 처치한 수", within);
            self.add_stats(report, "slain", &noun)?;
            let slain = (0..).map(f64::from).zip(kill.slain.iter().flatten().copied());
            let (counts, chances) = slain.filter(|(_, chance)| *chance > 1e-10).unzip();
            report.add_chances("slain", &noun, counts, chances);
        }
        add_health_left(
            kill,
            self.terms.hp.as_ref().map_or(0.0, |hp| hp.mean().to_f64()) * f64::from(self.terms.count),
            report,
        );
        if kill.is_hopeless {
            let text = t!(
                "A kill would take over 10³⁰⁰ hits on average, so this fight can't be won in practice.",
                "처치까지 평균 10³⁰⁰타가 넘게 걸려 사실상 이길 수 없는 전투입니다."
            );
            report.warn("unkillable", text);
        } else if kill.ever == Some(0.0) && !self.is_stateless() {
            let text = t!(
                "No run of hits can bring the target down, so it never dies.",
                "어떤 경우에도 대상의 체력을 0까지 깎을 수 없어 쓰러뜨릴 수 없습니다."
            );
            report.warn("unkillable", text);
        }
        let text = match kill.doubt {
            Doubt::Sampled(samples) => t!(
                "This fight has too many states to go through, so the hits to kill are estimated from {0} rolled fights.",
                "전투의 상태가 너무 많아 {0}번 굴려 본 결과로 처치 타수를 추정했습니다.",
                samples
            ),
            Doubt::Within { .. }
                if report.figures.iter().any(|it| it.id.starts_with("hits.") && it.value.is_estimate())
                    || kill.error()?.is_some() =>
            {
                t!(
                    "This fight is too long to follow to its end, so the figures marked “about” are estimates.",
                    "전투가 너무 길어 끝까지 따라갈 수 없습니다. ‘약’이 붙은 값은 추정값입니다."
                )
            }
            _ => return Ok(()),
        };
        report.warn("estimated", text);
        Ok(())
    }

    /// The target's hits on you.
    fn add_survival(&self, report: &mut Report) -> Result<()> {
        let inputs = self.attack.inputs;
        let is_written =
            inputs.field(&keys::MOB_F).is_some_and(|field| field.default != inputs.text(keys::MOB_F));
        if self.attack.reply.is_some() && self.terms.own.is_none() && is_written {
            let text = t!(
                "Type your health, for the target to hit back.",
                "대상의 반격을 계산하려면 내 체력을 입력해 주세요."
            );
            report.warn("no_health", text);
        }
        let Ok(Some(reply)) = self.reply() else { return Ok(()) };
        let Some(count) = reply.count()? else { return Ok(()) };
        let noun = if self.attack.assigned.is_empty() && self.terms.regen.is_zero() {
            t!("Hits to kill you", "버티는 타수")
        } else {
            t!("Hits to kill you, without your effects", "버티는 타수(내 효과 제외)")
        };
        self.add_stats(report, "survive", &noun)?;
        self.add(report, "taken.mean", t!("Damage taken, average", "받는 피해 평균"), Style::Number, false)?;
        if let Some(error) = count.error()? {
            let text = t!(
                "The hits to kill you are an estimate, within {0}.",
                "버티는 타수는 추정값이며 오차는 {0} 이내입니다.",
                Value::from(error)
            );
            report.warn("estimated", text);
        }
        if count.mean()?.is_infinite() {
            return Ok(());
        }
        report.add_count_chart("survive", &noun, count, self.attack.inputs.whole(policy::SEED))
    }

    fn add_duel(&self, duel: &Duel, report: &mut Report) -> Result<()> {
        let before = report.figures.len();
        report.group(t!("The duel", "전투 결과"));
        for (id, label, style, is_headline) in [
            ("win", t!("Chance to win", "승률"), Style::Share, true),
            ("lose", t!("Chance to lose", "패배 확률"), Style::Share, false),
            ("draw", t!("Chance of a draw", "무승부 확률"), Style::Share, false),
            ("win.time", t!("Time to win, average (s)", "평균 승리 시간(초)"), Style::Number, true),
            ("win.left", t!("Health left on a win, average", "승리 시 남은 체력 평균"), Style::Share, true),
        ] {
            self.add(report, id, label, style, is_headline)?;
        }
        let added = report.figures.len() - before;
        report.figures.rotate_right(added);
        add_healths(duel, report);
        if duel.samples.is_some() || duel.win.is_estimate() {
            let text = match duel.samples {
                Some(samples) => t!(
                    "This duel has too many states to go through, so it is estimated from {0} rolled fights.",
                    "전투의 상태가 너무 많아 {0}번 굴려 본 결과로 승패를 추정했습니다.",
                    samples
                ),
                None => t!(
                    "This duel is too long to follow to its end, so it is estimated from the rate at which fights end.",
                    "전투가 너무 길어 끝까지 따라가지 않고, 전투가 끝나는 비율로 승패를 추정했습니다."
                ),
            };
            report.warn("estimated", text);
        }
        Ok(())
    }

    fn add_play(&self, seed: u64, report: &mut Report) -> Result<()> {
        let (play, lang, is_duel) = (solver::play(self, seed)?, report.lang, self.is_duel());
        let table = report.add_table("fight", t!("One fight, hit by hit", "직접 굴려 본 전투"));
        table.can_roll = true;
        if play.is_cut {
            table.explain(t!("The fight goes on past these rows.", "전투는 이 뒤로도 계속됩니다."));
        }
        let columns = [
            ("time", t!("Time (s)", "시간(초)"), is_duel),
            ("event", t!("What happens", "내용"), true),
            ("damage", t!("Damage", "피해량"), true),
            ("hp", t!("Target's health", "대상 체력"), true),
            ("health", t!("Your health", "내 체력"), play.tracks[Side::You as usize]),
        ];
        for (id, label, _) in columns.iter().filter(|column| column.2) {
            table.add_column(id, label.clone());
        }
        for name in &play.memory {
            table.add_column(&format!("x.{name}"), Text::plain(name));
        }
        for turn in play.turns {
            let (words, [yours, mobs]) = (Cell::Text(narrate(&turn).get(lang)), turn.health);
            let damage = if turn.event == Event::Regen { Cell::EMPTY } else { Cell::number(turn.damage) };
            let cells = [
                Cell::Number(turn.time.into(), Style::UpTo(2)),
                words,
                damage,
                Cell::number(mobs),
                Cell::number(yours),
            ];
            let shown = cells.into_iter().zip(&columns).filter_map(|(cell, column)| column.2.then_some(cell));
            let row = table.add_row(shown.chain(turn.memory.into_iter().map(Cell::number)).collect());
            row.mark = if turn.fell.contains(&true) { Mark::Current } else { Mark::Plain };
        }
        Ok(())
    }
}

fn narrate(turn: &Turn) -> Text {
    let event = match turn.event {
        Event::Hit(Side::You) => t!("Your hit {0}", "내 {0}타", turn.number),
        Event::Hit(Side::Mob) => t!("Its hit {0}", "대상의 {0}타", turn.number),
        Event::Regen => t!("You regain health", "체력 회복"),
    };
    match turn.fell {
        [true, true] => t!("{0}: both fall", "{0}: 둘 다 쓰러짐", event),
        [true, false] => t!("{0}: you fall", "{0}: 내가 쓰러짐", event),
        [false, true] => t!("{0}: the target falls", "{0}: 대상이 쓰러짐", event),
        [false, false] => event,
    }
}

/// The series `left`, until next to none of the `full` health is.
fn add_health_left(kill: &Kill, full: f64, report: &mut Report) {
    const MAX_POINTS: usize = 400;
    let end = kill.left.iter().position(|&left| left < 1e-4 * full).map_or(kill.left.len(), |at| at + 1);
    let left = [full].into_iter().chain(kill.left[..end].iter().copied());
    let (hits, left): (Vec<f64>, _) =
        (0..).map(f64::from).zip(left).step_by(end.div_ceil(MAX_POINTS).max(1)).unzip();
    if hits.len() > 2 || kill.left.last() == Some(&0.0) {
        report
            .add_series("left", t!("Health left after each hit", "타수별 남은 체력"), Shape::Line)
            .x(t!("Hits", "타수"), Style::Number, hits)
            .y(t!("Health left, average", "남은 체력 평균"), Style::Number, left);
    }
}

type Reading = fn(&Band) -> f64;

/// Both healths and their likely bands, as the first chart.
fn add_healths(duel: &Duel, report: &mut Report) {
    let (moments, before) = (&duel.timeline.moments, report.series.len());
    if moments.is_empty() {
        return;
    }
    for (side, id, who) in [
        (Side::You, "health.you", t!("Your health", "내 체력")),
        (Side::Mob, "health.mob", t!("The target's health", "대상 체력")),
    ] {
        let lines: [(_, _, Reading); 3] = [
            ("", who.clone(), |band| band.mean),
            (".low", t!("{0}, 5th percentile", "{0} 하위 5%", who), |band| band.low),
            (".high", t!("{0}, 95th percentile", "{0} 상위 5%", who), |band| band.high),
        ];
        for (suffix, title, share) in lines {
            let is_first = report.series.len() == before;
            let shares = moments.iter().map(|(_, bands)| share(&bands[side as usize])).collect();
            let series = report.add_series(&format!("{id}{suffix}"), title, Shape::Steps);
            series.x(
                t!("Time (s)", "시간(초)"),
                Style::Number,
                moments.iter().map(|(time, _)| *time).collect(),
            );
            series.y(t!("Share of full health", "남은 체력 비율"), Style::Share, shares);
            series.over = if is_first { "" } else { "health.you" }.into();
            series.can_roll = is_first;
            series.edge_of = if suffix.is_empty() { "" } else { id }.into();
        }
    }
    let added = report.series.len() - before;
    report.series.rotate_right(added);
}
