//! What a report says of a fight that is more than one hit repeated.

mod duel;
mod play;

use super::{
    Fight, keys,
    kill::{Kill, Uncertainty},
};
use crate::{
    build::policy,
    error::{Code, Result},
    number::{Style, Value},
    odds::Count,
    report::Report,
    t, work,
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
        let text = match kill.uncertainty {
            Uncertainty::Sampled(samples) => t!(
                "This fight has too many states to go through, so the hits to kill are estimated from {0} rolled fights.",
                "전투의 상태가 너무 많아 {0}번 굴려 본 결과로 처치 타수를 추정했습니다.",
                samples
            ),
            Uncertainty::Within { .. }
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
}
