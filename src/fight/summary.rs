//! The answer in words. It reads the figures that the report already has.

use super::{Fight, Health, keys};
use crate::{
    error::Result,
    number::{Num, Style, Value},
    odds::{Count, Stat, chance_within},
    presets,
    report::Report,
    t,
    text::Text,
};

/// In a fight this short, players quote the chance of the quickest likely kill.
const FEW_HITS: f64 = 4.0;

impl Fight<'_> {
    pub(super) fn summary(&self, report: &Report) -> Result<Text> {
        let kill = self.count()?.zip(self.terms.hp.as_ref()).map(|(count, hp)| self.kill_sentence(count, hp));
        let sentences = match duel_sentence(report) {
            Some(duel) => vec![duel, self.damage_sentence()],
            None => [self.damage_sentence()]
                .into_iter()
                .chain(kill.transpose()?)
                .chain(self.survival_sentence(report))
                .collect(),
        };
        Ok(Text::join(sentences, " "))
    }

    fn damage_sentence(&self) -> Text {
        let [mean, low, high] = [Stat::Mean, Stat::Min, Stat::Max].map(|stat| self.hit.stat(stat));
        let range = |low: &Value, high: &Value, style| match self.hit.is_certain() {
            true => low.brief(style),
            false if high.to_f64().is_infinite() => t!("{0} or more", "{0} 이상", low.brief(style)),
            false => t!("{0} to {1}", "{0}~{1}", low.brief(style), high.brief(style)),
        };
        let mut amount = range(&low, &high, Style::Number);
        if let Some(hp) = self.terms.hp.as_ref().and_then(Health::fixed).filter(|_| !self.is_harmless()) {
            let [low, high] = [low, high]
                .map(|damage| damage.combine(&hp.into(), |a, b| a / b * Num::HUNDRED, |a, b| a / b * 100.0));
            amount = t!(
                "{0} ({1} of the target’s health)",
                "{0}(대상 체력의 {1})",
                amount,
                range(&low, &high, Style::Percent)
            );
        }
        let hit = if self.is_stateless() { t!("A hit", "한 타") } else { t!("The first hit", "첫 타") };
        if self.hit.is_certain() {
            t!("{0} deals {1}.", "{0}의 피해량은 {1}입니다.", hit, amount)
        } else {
            t!(
                "{0} deals {1}, and {2} on average.",
                "{0}의 피해량은 {1}, 평균 {2}입니다.",
                hit,
                amount,
                mean.brief(Style::Number)
            )
        }
    }

    fn kill_sentence(&self, count: &dyn Count, hp: &Health) -> Result<Text> {
        let mean = Stat::Mean.measure(count)?;
        if mean.to_f64().is_infinite() {
            return Ok(match self.ever()? {
                None => t!("It can't be won in practice.", "사실상 쓰러뜨릴 수 없습니다."),
                Some(ever) if ever.to_f64() == 0.0 => {
                    t!("The target never dies.", "대상을 쓰러뜨릴 수 없습니다.")
                }
                Some(ever) => t!(
                    "The chance that it ever falls is {0}.",
                    "언젠가 쓰러뜨릴 확률은 {0}입니다.",
                    ever.brief(Style::Share)
                ),
            });
        }
        let (mean, targets) = (mean.brief(Style::Number), self.terms.count);
        let subject = match targets {
            1 => t!("A target with {0} HP takes", "체력 {0}인 대상은", hp),
            _ => t!("{1} targets with {0} HP take", "체력 {0}인 대상 {1}개는", hp, targets),
        };
        if count.min() == count.max() {
            return Ok(t!("{0} {1:hit|hits}.", "{0} {1}타에 쓰러집니다.", subject, mean));
        }
        if presets::quotes_kill(self.attack.inputs) {
            return Ok(t!("{0} {1} hits on average.", "{0} 평균 {1}타에 쓰러집니다.", subject, mean));
        }
        let hits = match self.attack.inputs.number(keys::WITHIN) {
            Some(within) => within.to_f64(),
            None => Some(count.quantile(0.5)?)
                .filter(|&median| median > FEW_HITS)
                .map_or_else(|| count.quantile(0.01), Ok)?,
        };
        Ok(t!(
            "{0} {1} hits on average: the chance of a kill in {2:hit|hits} is {3}.",
            "{0} 평균 {1}타에 쓰러지며, {2}타 안에 처치할 확률은 {3}입니다.",
            subject,
            mean,
            Value::count(hits),
            chance_within(count, hits)?.brief(Style::Share)
        ))
    }

    fn survival_sentence(&self, report: &Report) -> Option<Text> {
        let (mean, health) = (&report.figure("survive.mean")?.value, self.terms.own.as_ref()?);
        Some(if mean.to_f64().is_finite() {
            t!(
                "Your {0} health lasts {1:hit|hits} on average.",
                "내 체력 {0:로}는 평균 {1}타를 버팁니다.",
                health,
                mean.brief(Style::Number)
            )
        } else {
            t!("Its hits may never bring you down.", "대상의 공격으로는 끝내 쓰러지지 않을 수 있습니다.")
        })
    }
}

fn duel_sentence(report: &Report) -> Option<Text> {
    let brief = |id| report.figure(id).map(|figure| figure.value.brief(figure.style));
    let (win, draw) = (&report.figure("win")?.value, &report.figure("draw")?.value);
    let wins = match brief("win.time").zip(brief("win.left")) {
        Some((time, left)) => t!(
            "You win {0} of fights, in {1} s, with {2} of your health left.",
            "승률은 {0}입니다. 이기면 평균 {1}초가 걸리고 체력이 {2} 남습니다.",
            win.brief(Style::Share),
            time,
            left
        ),
        None if win.to_f64() > 0.0 => t!("You win next to no fights.", "이길 가능성이 거의 없습니다."),
        None => t!("You win no fights.", "이길 수 없는 전투입니다."),
    };
    let draws = (draw.to_f64() >= 0.005)
        .then(|| t!("{0} are draws.", "무승부는 {0}입니다.", draw.brief(Style::Share)));
    Some(Text::join([wins].into_iter().chain(draws).collect(), " "))
}
