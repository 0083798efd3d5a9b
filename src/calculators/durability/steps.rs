//! The work behind a life, line by line, and what it assumes.

use super::{gamerules, life::Setting, model::Model, wear};
use crate::{
    calculators::listing::shown,
    number::{Mode, Num, Style, Value},
    report::Report,
    t,
    text::{Say, Text},
};

pub fn show_work(model: &Model, report: &mut Report) {
    let usage = model.life.usage;
    if let Some(rules) = &model.rules {
        let level = |name: &String| Text::plain(&gamerules::line(name, &rules.value(name).to_string()));
        report.step(t!(
            "The percent is the first of these that is not 0, or else 100: {0}.",
            "배율은 다음 중 0이 아닌 첫 값이며, 모두 0이면 100입니다: {0}.",
            Text::join(model.scope.names("percent_").iter().map(level).collect(), " → ")
        ));
    }
    report.step(t!("The item has {0:point|points} to spend.", "쓸 수 있는 내구도는 {0}입니다.", usage.left));
    if usage.elytra {
        report.step(t!(
            "An elytra stops working at 1 point left. A use that takes that point too destroys it.",
            "겉날개는 내구도가 1 남으면 멈춥니다. 한 번에 그 1까지 닳으면 파괴됩니다."
        ));
    }
    let scaling = match (usage.setting, &model.life.wear) {
        _ if model.bypasses_mod => t!(
            "A throw bypasses the mod and costs {0}. The game refuses it at 1 point left.",
            "투척은 모드를 거치지 않고 {0}씩 닳습니다. 내구도가 1 남으면 던질 수 없습니다.",
            usage.cost.max(0)
        ),
        _ if !usage.reaches_mod => t!(
            "The game takes nothing for a hit this weak, so the mod never sees it.",
            "이 정도 피해로는 게임이 내구도를 깎지 않으므로 모드도 관여하지 않습니다."
        ),
        (Setting::Percent(percent), Some(wear)) => {
            let rounded = if usage.round == Mode::Chance && !wear.extra.is_zero() {
                let extra = wear.extra.styled(Style::Share);
                t!("{0}, and one more {1} of the time", "{0}에 {1} 확률로 1 추가", wear.points, extra)
            } else {
                wear.points.say()
            };
            t!(
                "One use costs {0} × 100 ÷ {1} = {2}. In whole points: {3}.",
                "1회 소모량은 {0} × 100 ÷ {1} = {2}입니다. 정수로는 {3}입니다.",
                usage.cost.max(0),
                percent,
                wear::scaled(usage.cost, percent),
                rounded
            )
        }
        (Setting::Infinity, _) => {
            t!("Under infinity a use costs nothing.", "무한 모드에서는 내구도가 닳지 않습니다.")
        }
        _ => t!(
            "Under single use a use costs all that is left.",
            "일회용 모드에서는 남은 내구도를 한 번에 모두 씁니다."
        ),
    };
    report.step(scaling);
    if usage.unbreaking > 0 {
        report.step(t!(
            "Unbreaking {0} judges each point alone, and loses it with chance {1} = {2}.",
            "내구성 {0}레벨은 1점씩 따로 판정하며, 닳을 확률은 {1} = {2}입니다.",
            usage.unbreaking,
            if usage.armor { "(3L + 5)/(5L + 5)" } else { "1/(L + 1)" },
            usage.loss().styled(Style::Share)
        ));
    }
    let Some(wear) = model.life.wear.as_ref().filter(|wear| wear.most() > 0) else { return };
    let quotient = Value::from(Num::from(usage.left) / wear.mean());
    report.step(t!(
        "{0} ÷ {1} per use = {2:use|uses}.",
        "{0} ÷ 1회당 {1} = {2}회.",
        usage.left,
        wear.mean(),
        quotient
    ));
    if wear.most() > 1 {
        report.step(t!(
            "The last use counts in full even if it costs more than is left, so the average is {0}.",
            "마지막 사용은 남은 내구도보다 많이 닳아도 1회로 치므로 평균은 {0}회입니다.",
            shown(report, "uses.mean")
        ));
    }
    if wear.most() > 128 && usage.unbreaking > 0 {
        report.assume(t!(
            "Unbreaking is rolled for every point. Above 128 points in one use the game approximates this.",
            "내구성은 1점마다 판정합니다. 실제 게임은 한 번에 128점을 넘으면 근삿값을 씁니다."
        ));
    }
}

pub fn assume(model: &Model, report: &mut Report) {
    report.assume(t!(
        "Every use is the same action, and the item is not repaired on the way.",
        "매번 같은 행동을 하고, 도중에 수리하지 않는다고 가정합니다."
    ));
    let is_crossbow = model.scope.kind.is_some_and(|kind| kind.category == "crossbows");
    if is_crossbow && model.verdict.rule == gamerules::line("dm_single_use_weapons", "true") {
        report.assume(t!(
            "Single use for weapons reaches crossbows, as the mod's tooltip says. A slip in its server code may spare them: set ig:dm_single_use_crossbows too.",
            "모드의 툴팁대로 무기 일회용 규칙이 쇠뇌에도 적용된다고 봅니다. 모드 서버 코드의 실수로 빠질 수 있으니 ig:dm_single_use_crossbows도 켜 주세요."
        ));
    }
    if model.rules.is_some() {
        report.assume(t!(
            "Shields and elytra have no parent rule, as in the mod's code. Its wiki gives them one.",
            "방패와 겉날개는 모드의 코드대로 상위 규칙이 없다고 봅니다. 모드 위키의 설명과는 다릅니다."
        ));
    }
}
