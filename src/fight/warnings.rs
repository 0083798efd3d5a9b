//! What a designer should know about a result.

use super::{Attack, Fight, Side, missing};
use crate::{
    error::Result,
    formula::{Precision, Rules},
    number::{Mode, Policy, Value},
    report::{Report, Stat},
    t,
    text::Text,
};

/// Warns of what in a formula's text is probably not meant.
fn warn_of_mistakes(attack: &Attack, report: &mut Report) -> Result<()> {
    let (formula, shown) = (&attack.formula, attack.shown_lines()?);
    let mut warn = |code, text| {
        report.warn(
            code,
            if attack.side == Side::You {
                text
            } else {
                t!("In the target's hit: {0}", "대상의 공격 수식: {0}", text)
            },
        );
    };
    let idle = |(line, name): (usize, Option<&str>)| match name {
        Some(name) => t!(
            "Nothing reads {1} on line {0}, so it has no effect.",
            "{0}번째 줄의 {1:은} 아무 데서도 읽지 않아 결과에 영향이 없습니다.",
            line,
            Text::quote(name)
        ),
        None => t!(
            "Line {0} has no name, so it does nothing: only the last line is the damage.",
            "{0}번째 줄은 이름이 없어서 쓰이지 않습니다. 마지막 줄만 피해량이 됩니다.",
            line
        ),
    };
    let idle: Vec<_> = formula.idle_lines(&shown).into_iter().map(idle).collect();
    if !idle.is_empty() {
        warn("unused_line", Text::join(idle, " "));
    }
    formula.warnings().for_each(|(code, text)| warn(code, text.clone()));
    Ok(())
}

impl Fight<'_> {
    pub(super) fn add_warnings(&self, report: &mut Report) -> Result<()> {
        for fight in [self].into_iter().chain(self.reply().ok().flatten()) {
            fight.bound.check_chances().map_err(|error| error.blame(&fight.attack.key()))?;
        }
        self.note_exact_adding(report);
        self.warn_unkillable(report);
        self.warn_estimated(report)?;
        if let Some((before, after)) = self.hit.digit_gain() {
            let text = t!(
                "Rounding adds a digit: {0} → {1}. Check any cap or display that counts digits.",
                "소수점 처리로 자릿수가 늘어납니다: {0} → {1}. 최대치나 자릿수를 검사하는 로직이 있다면 확인해 주세요.",
                before,
                after
            );
            report.warn("digit_gain", text);
        }
        let highest = self.hit.stat(Stat::Max);
        if highest.to_f64() > f64::from(i32::MAX) && highest != Value::NEVER {
            let text = t!(
                "The damage can reach {0}, which is past a 32-bit integer's {1}.",
                "피해량이 최대 {0:로}, 32비트 정수의 한계인 {1:을} 넘습니다.",
                highest,
                i32::MAX
            );
            report.warn("overflow", text);
        }
        if self.hit.is_inexact() {
            let text = t!(
                "A root, ln, exp or a fractional power gave an irrational number, held to about 15 digits.",
                "제곱근, ln, exp 또는 분수 거듭제곱의 결과가 무리수여서 약 15자리까지만 정확합니다."
            );
            report.warn("inexact", text);
        }
        self.attack.sides().try_for_each(|side| warn_of_mistakes(side, report))?;
        let unused = missing::unused(self.attack);
        if !unused.is_empty() {
            let text = t!("The formula doesn't use {0}.", "수식에서 쓰이지 않는 값: {0}", unused.join(", "));
            report.warn("unused_input", text);
        }
        for name in unused {
            report.offer(t!("Remove {0}", "{0} 지우기", name), &format!("x.{name}"), "");
        }
        Ok(())
    }

    pub(super) fn is_harmless(&self) -> bool {
        let highest = self.hit.stat(Stat::Max);
        highest.exact().map_or(highest.to_f64() == 0.0, |exact| exact.is_zero())
    }

    fn warn_unkillable(&self, report: &mut Report) {
        // With state the first hit says nothing of the rest, so `course` warns of that.
        if !self.is_harmless() || (self.terms.hp.is_some() && !self.is_stateless()) {
            return;
        }
        let text = t!(
            "No hit can deal damage, so the target never dies.",
            "피해를 전혀 줄 수 없어서 대상을 쓰러뜨릴 수 없습니다."
        );
        report.warn("unkillable", text);
        let own = &self.attack.rules;
        let ceil = Rules { policy: Policy { mode: Mode::Ceil, ..own.policy }, ..own.clone() };
        if matches!(self.bound.mean_under(&ceil, (&self.hit, own), u64::MAX), Ok(Some(mean)) if mean.to_f64() > 0.0)
        {
            report.offer(t!("Round up", "올림으로 바꾸기"), "round", "ceil");
        }
        report.offer(t!("Deal at least 1", "최소 피해 1 주기"), "least", "1");
    }

    fn warn_estimated(&self, report: &mut Report) -> Result<()> {
        let mut parts = Vec::new();
        let hits_error = self.hits().map(|hits| hits.count().error()).transpose()?.flatten();
        if let Some((samples, margin)) = self.hit.samples.zip(self.hit.margin()) {
            parts.push(t!(
                "There are too many outcomes to go through, so the figures are estimated from {0} hits. The average damage is within ±{1}.",
                "경우의 수가 너무 많아 {0}타를 굴려서 추정했습니다. 평균 피해량의 오차는 ±{1} 이내입니다.",
                samples,
                Value::from(margin)
            ));
            report.group(t!("Error of the estimate", "추정 오차"));
            report.add_figure(
                "damage.error",
                t!("Error of the average damage", "평균 피해량의 오차"),
                margin.into(),
                Default::default(),
            );
        }
        if let Some(error) = hits_error.map(Value::from) {
            parts.push(t!(
                "The hits to kill are estimated, to within ±{0}.",
                "처치 타수는 추정값이며 오차는 ±{0} 이내입니다.",
                error
            ));
            report.group(t!("Error of the estimate", "추정 오차"));
            report.add_figure(
                "hits.error",
                t!("Error of the hits to kill", "처치 타수의 오차"),
                error,
                Default::default(),
            );
        }
        if !parts.is_empty() {
            report.warn("estimated", Text::join(parts, " "));
        }
        Ok(())
    }

    fn damage_mismatch(&self, engine: Precision) -> Option<Text> {
        let (mismatch, name) =
            (self.bound.float_mismatch(&self.hit, &self.attack.rules, engine)?, engine.id());
        let what = match mismatch.results {
            Some((exact, float)) => t!(
                "an {0} engine deals {1} where exact arithmetic gives {2}",
                "정확한 값은 {2}이지만 {0} 엔진에서는 {1}입니다",
                name,
                float,
                exact
            ),
            None => {
                t!("an {0} engine can deal another amount", "{0} 엔진에서는 결과가 달라질 수 있습니다", name)
            }
        };
        Some(match mismatch.rolls {
            Some(rolls) => t!("When {0}, {1}.", "{0}일 때 {1}.", rolls, what),
            None => t!("Here {0}.", "{0}.", what),
        })
    }

    fn hits_mismatch(&self, engine: Precision) -> Option<Text> {
        let (exact, float) =
            self.bound.hits_mismatch(&self.hit, &self.attack.rules, engine, self.plain_hp()?)?;
        Some(t!(
            "Subtracting each hit from the hit points, an {0} engine needs {1:hit|hits} to land where exact arithmetic needs {2}.",
            "정확히 계산하면 {2}타를 맞혀야 하지만, 체력에서 한 타씩 빼는 {0} 엔진에서는 {1}타를 맞혀야 합니다.",
            engine.id(),
            float,
            exact
        ))
    }

    fn note_exact_adding(&self, report: &mut Report) {
        let engine = self.attack.rules.precision;
        if engine != Precision::Exact
            && self.terms.hp.is_some()
            && self.plain_hp().is_none_or(|hp| self.hit.landed_to_kill(hp, engine).is_none())
        {
            report.assume(t!(
                "Each hit is worked out in {0}, but the hits are added up exactly.",
                "한 타는 {0:로} 계산하지만, 여러 타의 합은 오차 없이 더합니다.",
                engine.id()
            ));
        }
    }

    pub(super) fn check_floats(&self, report: &mut Report) {
        let (own, mut parts, mut engines) = (&self.attack.rules, Vec::new(), Vec::new());
        for engine in [Precision::F64, Precision::F32] {
            if let Some(text) = self.damage_mismatch(engine).or_else(|| self.hits_mismatch(engine)) {
                parts.push(text);
                engines.push(engine);
            }
        }
        if parts.is_empty() {
            return;
        }
        report.warn("float_differs", Text::join(parts, " "));
        for other in engines.into_iter().chain([Precision::Exact]).filter(|&other| other != own.precision) {
            let label = match other {
                Precision::Exact => t!("Compute exactly", "정확하게 계산"),
                _ => t!("Compute in {0}", "{0:로} 계산", other.id()),
            };
            report.offer(label, "arith", other.id());
        }
    }
}
