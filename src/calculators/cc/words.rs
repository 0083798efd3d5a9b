//! The sentences of `#/cc`: the answer, the warnings and the work.

use super::{
    encounter::{Encounter, Playthrough},
    rules::{Family, PARAMETERS},
    skills::{KINDS, SLOW},
    ticks::Ticks,
};
use crate::{
    build::Inputs,
    number::{Num, Style},
    report::{Fate, Figure, Report},
    t,
    text::Text,
};

const CASTS_EXPLAINED: usize = 12;

pub fn summarize(encounter: &Encounter, played: &Playthrough, report: &mut Report) {
    let brief = |id| report.figure(id).map(Figure::brief).unwrap_or_default();
    let mut sentences = vec![t!(
        "The target is under control for {0} s of {1} s, or {2}, and free for {3} s at the longest.",
        "대상은 {1}초 중 {0}초({2}) 동안 제어되고, 가장 긴 빈틈은 {3}초입니다.",
        brief("controlled"),
        encounter.length,
        brief("uptime"),
        brief("gap")
    )];
    if played.casts.iter().any(|cast| cast.fate != Fate::Landed) {
        sentences.push(t!("It ignores {0:cast|casts}.", "시전 {0}번은 무시됩니다.", brief("ignored")));
    }
    report.summarize(Text::join(sentences, " "));
}

pub fn warn(encounter: &Encounter, inputs: &Inputs, report: &mut Report) {
    let late = encounter.skills.iter().filter(|skill| skill.time >= encounter.length);
    if let Some(last) = late.map(|skill| &skill.time + &skill.seconds).max() {
        let text = t!(
            "Casts from {0} s on come after the fight.",
            "{0}초 이후의 시전은 전투가 끝난 뒤입니다.",
            encounter.length
        );
        report.warn("after_the_fight", text);
        report.offer(
            t!("Lengthen the fight", "전투 시간 늘리기"),
            "length",
            &(last.floor() + Num::ONE).written(),
        );
    }
    for (field, given) in inputs.all() {
        if given.is_some()
            && PARAMETERS.contains(&&*field.key)
            && encounter.rules.set.own(&field.key).is_empty()
        {
            report.warn(
                "unused_key",
                t!("This rule set doesn't use “{0}”.", "이 규칙은 “{0}” 값을 쓰지 않습니다.", field.label),
            );
            report.offer(t!("Clear it", "지우기"), &field.key, "");
        }
    }
}

pub fn assume(encounter: &Encounter, report: &mut Report) {
    let family = encounter.rules.set.family;
    let overlap = match family {
        Family::Meter => t!(
            "Overlapping effects build resistance no faster than one. No source says.",
            "효과가 겹쳐도 저항은 하나일 때와 같은 속도로 오른다고 봅니다. 출처에는 없는 내용입니다."
        ),
        Family::Lump => t!(
            "Overlapping casts each build resistance in full. No source says.",
            "겹친 시전도 저마다 저항을 온전히 올린다고 봅니다. 출처에는 없는 내용입니다."
        ),
        Family::Ladder => {
            return report.assume(t!("Slows have no ladder.", "감속에는 점감이 없다고 봅니다."));
        }
        Family::None => return,
    };
    report.assume(overlap);
    report.assume(t!(
        "A slow's fixed cut comes off its duration, not its strength.",
        "감속의 고정 감소는 감속량이 아니라 지속시간에 적용된다고 봅니다."
    ));
    if family == Family::Lump {
        report.assume(t!(
            "The minimums of 0.65 s and 0.85 s come only from the d3planner simulator.",
            "최소 지속시간 0.65초와 0.85초의 근거는 d3planner 시뮬레이터뿐입니다."
        ));
    }
}

pub fn show_work(encounter: &Encounter, played: &Playthrough, report: &mut Report) {
    let rules = &encounter.rules;
    let [gain, decay, cap] = [&rules.gain, &rules.decay, &rules.cap].map(|share| share.styled(Style::Share));
    report.step(match rules.set.family {
        Family::Meter => t!(
            "Resistance rises {0} a second under control, up to {2}, and falls {1} a second while free.",
            "저항은 제어 중에 초당 {0}씩 {2}까지 오르고, 풀려나면 초당 {1}씩 내려갑니다.",
            gain,
            decay,
            cap
        ),
        Family::Lump => t!(
            "Each second that lands adds {0} at once, and {1} a second goes while free. At most {2} counts.",
            "적용된 지속시간 1초마다 저항이 {0}씩 한꺼번에 오르고, 풀려나면 초당 {1}씩 내려갑니다. 효과는 {2}까지입니다.",
            gain,
            decay,
            cap
        ),
        Family::Ladder => t!(
            "Each kind lasts {0} in turn, then not at all. It resets {1} s after its last effect ends.",
            "종류마다 차례로 {0}만큼 지속된 뒤 면역이 되고, 마지막 효과가 끝나고 {1}초 뒤에 초기화됩니다.",
            Text::join(rules.rungs.iter().map(|rung| rung.styled(Style::Share)).collect(), ", "),
            rules.reset
        ),
        Family::None => t!("This target builds no resistance.", "이 대상은 저항이 쌓이지 않습니다."),
    });
    let gear = Text::plain(&if encounter.kept == Num::ONE {
        String::new()
    } else {
        format!(" × {}", encounter.kept.written())
    });
    for cast in played.casts.iter().take(CASTS_EXPLAINED) {
        let skill = &encounter.skills[cast.skill];
        let result = match cast.fate {
            Fate::Landed => t!("lasts {0} s", "{0}초 지속", cast.duration.over(&encounter.second)),
            Fate::TooShort => t!("is under {0} s, so it is ignored", "{0}초 미만이라 무시", rules.minimum),
            Fate::Immune => t!("is ignored: immune", "면역이라 무시"),
        };
        report.step(t!(
            "{0} at {1} s: {2} s × (1 − {3}){4} {5}.",
            "{1}초의 {0}: {2}초 × (1 − {3}){4} → {5}.",
            KINDS[skill.kind].label,
            cast.time.over(&encounter.second),
            skill.seconds,
            cast.resistance.over(&encounter.whole).styled(Style::Share),
            gear,
            result
        ));
    }
    if played.casts.len() > CASTS_EXPLAINED {
        report.step(t!("The table has the rest.", "나머지는 표에 있습니다."));
    }
    if encounter.skills.iter().any(|skill| skill.kind == SLOW) {
        report.step(t!(
            "A slow is not control: it builds no resistance and ignores it.",
            "감속은 제어 시간에 들어가지 않으며, 저항을 쌓지도 받지도 않습니다."
        ));
    }
}
