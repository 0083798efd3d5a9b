//! A duel's figures, and its chart of both healths.

use crate::{
    error::Result,
    fight::{
        Fight, Side,
        solver::{Band, Duel},
    },
    number::Style,
    report::{Report, Shape},
    t,
};

impl Fight<'_> {
    pub(super) fn add_duel(&self, duel: &Duel, report: &mut Report) -> Result<()> {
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
