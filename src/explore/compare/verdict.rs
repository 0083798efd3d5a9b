//! Which build wins, on the figure that matters most, and by how much.

use super::{Contender, merge::Merged};
use crate::{
    calculators::goals::Goals,
    number::{Style, Value},
    report::{Better, Figure, Mark, Rank},
    t,
    text::Text,
};

/// The headlines and the figures that can decide, the most important first. Each is as the first
/// build that has it reports it.
pub fn main_figures<'a>(goals: &Goals, contenders: &[Contender<'a>]) -> Vec<&'a Figure> {
    let all = || contenders.iter().flat_map(|contender| &contender.computed.report.figures);
    let ranked = ["best"].into_iter().chain(goals.main.iter().map(|(id, _)| *id));
    let mut main: Vec<&Figure> = ranked.filter_map(|id| all().find(|figure| figure.id == id)).collect();
    for figure in all().filter(|figure| figure.rank == Rank::Headline) {
        if main.iter().all(|known| known.id != figure.id) {
            main.push(figure);
        }
    }
    main
}

/// Each build's value of a figure.
pub fn values<'a>(id: &str, contenders: &[Contender<'a>]) -> Vec<Option<&'a Value>> {
    contenders.iter().map(|contender| Some(&contender.computed.report.figure(id)?.value)).collect()
}

/// The first main figure that every build has and that sets one above another. If none does, the
/// first on which they all tie.
pub fn decisive<'a>(main: &[&'a Figure], contenders: &[Contender]) -> Option<&'a Figure> {
    let shared = || {
        let is_shared = |figure: &&Figure| values(&figure.id, contenders).iter().all(Option::is_some);
        main.iter().copied().filter(|figure| figure.better.is_some()).filter(is_shared)
    };
    shared().find(|figure| !winners(figure, contenders).is_empty()).or_else(|| shared().next())
}

pub fn winners(figure: &Figure, contenders: &[Contender]) -> Vec<usize> {
    figure.better.map_or(Vec::new(), |better| better.winners(&values(&figure.id, contenders)))
}

pub fn sentence(figure: &Figure, merged: Option<&Merged>, contenders: &[Contender]) -> Text {
    let on_one = on_figure(figure, contenders);
    let Some(merged) = merged else { return on_one };
    let current = merged.table.rows.iter().find(|row| row.mark == Mark::Current);
    let against = current.map(|row| t!("Against {0}:", "{0} 상대:", row.cells[0].text()));
    Text::join(against.into_iter().chain([on_one]).chain(on_table(merged, contenders)).collect(), " ")
}

fn on_figure(figure: &Figure, contenders: &[Contender]) -> Text {
    let values: Vec<_> = values(&figure.id, contenders).into_iter().flatten().collect();
    let winners = winners(figure, contenders);
    let better = figure.better.unwrap_or(Better::More);
    // Reversed, since `max_by` takes the last of equals.
    let rest = (0..values.len()).rev().filter(|place| !winners.contains(place));
    let runner_up = rest.max_by(|&a, &b| better.compare(values[a], values[b]));
    let (Some(&first), Some(second)) = (winners.first(), runner_up) else {
        let shown = values[0].brief(figure.style);
        return t!(
            "The builds tie: “{0}” is {1} in each.",
            "차이가 없습니다. “{0}” 값이 모두 {1}입니다.",
            figure.label,
            shown
        );
    };
    let names = Text::join(winners.iter().map(|&place| contenders[place].name.clone()).collect(), " · ");
    let outcome = match (lead(values[first], values[second], figure.style), winners.len()) {
        _ if Better::is_too_close(values[first], values[second]) => {
            t!(
                "{0} leads, but by less than the estimates' error",
                "{0:이} 앞서지만 차이가 추정 오차보다 작습니다",
                names
            )
        }
        (Some(lead), 1) => t!("{0} wins by {1}", "{0:이} {1} 차이로 앞섭니다", names, lead),
        (None, 1) => t!("{0} wins", "{0:이} 앞섭니다", names),
        _ => t!("{0} tie for first", "{0:이} 공동 1위입니다", names),
    };
    t!(
        "{0}: “{1}” is {2}, against {3} for {4}.",
        "{0}. “{1}” 값이 {2}이고, {4:은} {3}입니다.",
        outcome,
        figure.label,
        values[first].brief(figure.style),
        values[second].brief(figure.style),
        contenders[second].name
    )
}

/// In points for a figure that is a percentage, and else as a share of the runner-up's.
fn lead(first: &Value, second: &Value, style: Style) -> Option<Text> {
    let (gap, base) = ((first.to_f64() - second.to_f64()).abs(), second.to_f64());
    let points = |gap: f64| t!("{0:point|points}", "{0}%p", Value::from(gap).brief(Style::Number));
    gap.is_finite().then(|| match style {
        Style::Share | Style::Change => points(gap * 100.0),
        _ if style.is_in_percent() => points(gap),
        _ if base > 0.0 => Value::from(gap / base).brief(Style::Share),
        _ => Value::from(gap).brief(style),
    })
}

fn on_table(merged: &Merged, contenders: &[Contender]) -> Option<Text> {
    let leads = merged.wins.iter().zip(contenders).filter(|(wins, _)| **wins > 0);
    let counts: Vec<_> = leads
        .map(|(wins, contender)| t!("{0} leads on {1}", "{0:이} {1}개에서", contender.name, wins))
        .collect();
    let rows = merged.table.rows.len();
    (rows > 1 && !counts.is_empty()).then(|| {
        t!("Of the {0} targets, {1}.", "대상 {0}개 가운데 {1} 앞섭니다.", rows, Text::join(counts, ", "))
    })
}
