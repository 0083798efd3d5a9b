//! The sentences of `#/durability`: the answer and the warnings.

use super::{
    gamerules::{self, GameRules},
    life::Setting,
    model::Model,
};
use crate::{
    build::policy,
    calculators::listing::shown,
    number::{Mode, Num},
    report::Report,
    t,
    text::{Lang, Say, Text},
};

fn subject(model: &Model, lang: Lang) -> Text {
    let name = model.item.name;
    if model.max != model.item.max || !model.scope.modded.is_empty() {
        return t!("An item with {0:point|points}", "내구도 {0}의 아이템", model.max);
    }
    let lower = name.en.to_ascii_lowercase();
    let article = match lower.as_bytes() {
        [.., b's'] => "A pair of ",
        [b'a' | b'e' | b'i' | b'o' | b'u', ..] => "An ",
        _ => "A ",
    };
    if lang == Lang::En { format!("{article}{lower}").say() } else { name.say() }
}

pub fn summarize(model: &Model, report: &mut Report) {
    let (subject, mean) = (subject(model, report.lang), shown(report, "uses.mean"));
    let usage = model.life.usage;
    let mut setting = match usage.setting {
        _ if model.bypasses_mod => t!("thrown under any setting", "배율과 무관한 투척"),
        Setting::Percent(percent) => t!("at {0}%", "배율 {0}%", percent),
        Setting::Infinity => t!("under infinity", "무한 모드"),
        Setting::SingleUse => t!("under single use", "일회용 모드"),
    };
    if usage.unbreaking > 0 {
        setting = t!("{0} with Unbreaking {1}", "{0}, 내구성 {1}레벨", setting, usage.unbreaking);
    }
    let value = |id| report.figure(id).map(|figure| &figure.value);
    let mut sentences = vec![if model.life.never_breaks() {
        t!("{0} {1} never breaks.", "{1}에서 {0:은} 부서지지 않습니다.", subject, setting)
    } else if value("uses.min") == value("uses.max") {
        t!(
            "{0} {1} lasts exactly {2:use|uses}.",
            "{1}에서 {0:은} 정확히 {2}회 쓸 수 있습니다.",
            subject,
            setting,
            mean
        )
    } else {
        t!(
            "{0} {1} lasts {2:use|uses} on average. Nine in ten last {3} to {4}.",
            "{1}에서 {0:은} 평균 {2}회 쓸 수 있습니다. 열에 아홉은 {3}~{4}회입니다.",
            subject,
            setting,
            mean,
            shown(report, "uses.p5"),
            shown(report, "uses.p95")
        )
    }];
    if let Some(need) = &model.need {
        let lasts = shown(report, "lasts");
        sentences.push(t!(
            "The chance that it lasts {0} is {1}.",
            "{0}회를 버틸 확률은 {1}입니다.",
            need,
            lasts
        ));
    }
    if !model.verdict.rule.is_empty() && !model.bypasses_mod {
        sentences.push(t!("The rule that wins is {0}.", "적용되는 규칙은 {0}입니다.", model.verdict.rule));
    }
    report.summarize(Text::join(sentences, " "));
}

/// The commands that set the smallest percents for `need`.
pub fn commands(model: &Model, report: &mut Report) {
    let Some(need) = &model.need else { return };
    let usage = model.life.usage;
    if !usage.follows_percent() {
        let text = if usage.reaches_mod {
            t!(
                "No percent is advised: it has no effect while infinity or single use is on.",
                "무한이나 일회용이 켜져 있으면 배율이 적용되지 않으므로, 필요한 배율은 구하지 않습니다."
            )
        } else {
            t!(
                "No percent is advised: the mod has no effect on this action.",
                "이 행동에는 모드가 적용되지 않으므로, 필요한 배율은 구하지 않습니다."
            )
        };
        return report.warn("percent_ignored", text);
    }
    if usage.round != Mode::Chance {
        let text = t!(
            "The percents advised are for a server, where the mod rounds by chance. The rest follows your rounding.",
            "권장 배율은 모드가 확률 올림을 쓰는 실제 서버 기준입니다. 나머지 값은 선택한 소수점 처리를 따릅니다."
        );
        report.warn("server_rounding", text);
        offer_chance(report);
    }
    let name = model.scope.names("percent_").swap_remove(0);
    let labels = [
        ("need.mean", t!("To last {0} on average", "평균 {0}회를 버티려면", need)),
        ("need.safe", t!("To last {0} nine times in ten", "열에 아홉은 {0}회를 버티려면", need)),
    ];
    for (id, label) in labels {
        match report.figure(id).and_then(|figure| figure.value.exact()).map(Num::fraction) {
            Some(percent) => {
                report.add_snippet(label, format!("/gamerule {}", gamerules::line(&name, &percent)))
            }
            None => {
                let text = t!("{0}: no percent is enough.", "{0}: 어떤 배율로도 부족합니다.", label);
                return report.warn("out_of_reach", text);
            }
        }
    }
}

fn offer_chance(report: &mut Report) {
    let label = t!("Round by chance, as the mod does", "모드처럼 확률 올림 쓰기");
    report.offer(label, &policy::ROUND, Mode::Chance.id());
}

pub fn warn(model: &Model, report: &mut Report) {
    let usage = model.life.usage;
    if model.life.never_breaks() {
        let by_rounding = usage.cost > 0 && usage.setting_in_force() != Setting::Infinity;
        let why = if by_rounding {
            t!(
                "This rounding takes the cost of a use down to 0",
                "이 소수점 처리 방식에서는 1회 소모량이 0이 되어"
            )
        } else {
            t!("A use costs nothing", "사용해도 내구도가 닳지 않아")
        };
        report.warn(
            "never_breaks",
            t!("{0}, so the item never breaks.", "{0} 아이템이 부서지지 않습니다.", why),
        );
        if by_rounding {
            offer_chance(report);
        }
    }
    // Wolf armour has the game rules of armour and the Unbreaking of tools, and that is no mistake.
    let is_pet_armor = model.item.kind.has_armor_rules() && !model.item.kind.is_worn_armor;
    let has_armor_rules = model.scope.kind.is_some_and(|kind| kind.has_armor_rules());
    if has_armor_rules && !is_pet_armor && !usage.armor && usage.unbreaking > 0 {
        let text = t!(
            "The category is armour, but Unbreaking follows the rule for tools.",
            "분류는 방어구인데 내구성은 도구 방식으로 적용되고 있습니다."
        );
        report.warn("not_armor", text);
        report.offer(t!("Use armour's rule", "방어구 방식 쓰기"), "armor", "1");
    }
    if let Some(rules) = &model.rules {
        warn_of_unused(rules, &model.scope.modded, report);
    }
}

fn warn_of_unused(rules: &GameRules, own: &str, report: &mut Report) {
    const MAX_LISTED: usize = 8;
    if !rules.skipped.is_empty() {
        let text = t!(
            "Lines that set no durability rule, such as chat, queries and failed commands, were skipped: {0}.",
            "채팅, 조회, 실패한 명령어처럼 내구도 규칙을 바꾸지 않는 줄은 건너뛰었습니다: {0}.",
            Text::list(rules.skipped.iter().map(Say::say), MAX_LISTED)
        );
        report.warn("skipped_lines", text);
    }
    let mut others = Vec::new();
    for item in rules.modded() {
        if item != own && others.len() < MAX_LISTED && !others.contains(&item) {
            others.push(item);
        }
    }
    if !others.is_empty() {
        let text = t!(
            "Some rules are for modded items, and don't reach this one.",
            "일부 규칙은 다른 모드 아이템용이라 이 아이템에는 적용되지 않습니다."
        );
        report.warn("modded_rules", text);
        for id in others.into_iter().map(|item| item.replacen('_', ":", 1)) {
            report.offer(t!("See {0}", "{0} 보기", id), "mod_item", &id);
        }
    }
}
