//! A build as an item in use, and its figures.

use super::{
    gamerules::{GameRules, Scope, Verdict},
    items::{self, ACTIONS, Action, Item, Kind},
    keys,
    life::{Life, Setting, Usage},
    paste, wear,
};
use crate::{
    build::Inputs,
    error::{Error, Result},
    number::{Num, Value},
    report::Stat,
    t,
    text::{Say, Text},
};

pub struct Model {
    pub item: &'static Item,
    pub max: i64,
    /// Whether the use is a trident's throw, which the mod never sees.
    pub bypasses_mod: bool,
    pub life: Life,
    pub need: Option<Num>,
    pub scope: Scope,
    pub rules: Option<GameRules>,
    pub verdict: Verdict,
}

impl Model {
    pub fn new(inputs: &Inputs) -> Result<Self> {
        let item = items::find(inputs.text(keys::ITEM));
        let (max, elytra) = (inputs.whole(keys::MAX).unwrap_or(item.max), item.kind.is_elytra());
        let armor = inputs.flag(keys::ARMOR).unwrap_or(item.kind.is_worn_armor);
        let scope = scope(inputs, item)?;
        let rules = inputs.shared(keys::RULES).map(|text| paste::read(text)).transpose()?;
        let verdict = rules.as_ref().map_or_else(|| by_hand(inputs), |rules| rules.judge(&scope));
        let action = inputs.shared(keys::ACTION).map_or(item.kind.usual_action(armor), |action| action);
        let action = item.kind.action(action, armor);
        let bypasses_mod = action.is_some_and(|action| action.bypasses_mod);
        let points = match (inputs.whole(keys::COST), action) {
            (None, None) => return Err(wrong_action(item, armor)),
            (cost, action) => cost.or_else(|| Action::points(action?, &inputs.num(keys::HIT))),
        };
        let usage = Usage {
            left: left(inputs, max - i64::from(elytra || bypasses_mod))?,
            elytra,
            armor,
            cost: points.unwrap_or(0),
            unbreaking: inputs.whole(keys::UNBREAKING).unwrap_or(0),
            setting: verdict.setting,
            reaches_mod: points.is_some() && !bypasses_mod,
            round: inputs.policy().mode,
        };
        let need = inputs.number(keys::NEED);
        Ok(Self { item, max, bypasses_mod, life: usage.life(), need, scope, rules, verdict })
    }

    pub fn figure(&self, id: &str) -> Result<Option<Value>> {
        let (life, usage) = (&self.life, self.life.usage);
        if let Some(stat) = Stat::of(id, "uses") {
            return life.stat(stat).map(Some);
        }
        let exact = match (id, &self.need) {
            ("destroyed", _) => return life.destroyed(),
            ("lasts", Some(need)) => return life.lasts(need).map(Some),
            ("need.mean", Some(need)) => {
                let enough = |life: &Life| {
                    let mean = life.stat(Stat::Mean)?;
                    Ok(mean
                        .exact()
                        .map_or(mean.to_f64() >= need.to_f64() * (1.0 - 1e-9), |mean| mean >= need))
                };
                usage.smallest_percent(need, &enough)?.map(Num::from)
            }
            ("need.safe", Some(need)) => {
                let enough = |life: &Life| Ok(life.lasts(need)?.to_f64() >= 0.9 - 1e-9);
                usage.smallest_percent(need, &enough)?.map(Num::from)
            }
            ("percent", _) if self.bypasses_mod => Some(Num::HUNDRED),
            ("percent", _) => self.verdict.percent.map(Num::from),
            ("wear.base", _) => usage.division().map(|division| division.base),
            ("wear.remainder", _) => usage.division().map(|division| division.remainder),
            ("wear.chance", _) => usage.division().map(|division| division.chance),
            ("wear.mean", _) => life.wear.as_ref().map(wear::Wear::mean),
            ("mending.xp", _) => life.wear.as_ref().map(|wear| wear.mean() / Num::whole(2)),
            _ => None,
        };
        Ok(exact.map(Value::from))
    }
}

fn by_hand(inputs: &Inputs) -> Verdict {
    let percent = inputs.whole(keys::PERCENT).filter(|&percent| percent > 0).unwrap_or(100);
    let setting = match inputs.text(keys::MODE) {
        "infinity" => Setting::Infinity,
        "single_use" => Setting::SingleUse,
        _ => Setting::Percent(percent),
    };
    Verdict { setting, percent: Some(percent), rule: String::new() }
}

fn left(inputs: &Inputs, usable: i64) -> Result<u64> {
    match inputs.whole(keys::WORN) {
        _ if usable == 0 => Err(Error::bad_value(
            "max",
            t!(
                "This stops working at 1 point left, so it needs 2 or more.",
                "내구도가 1 남으면 쓸 수 없으므로 2 이상이어야 합니다."
            ),
        )),
        Some(worn) if worn < usable => Ok(usable.abs_diff(worn)),
        _ => {
            let message = t!(
                "This item is used up once it has lost {0:point|points}. Use {1} or less.",
                "이 아이템은 내구도가 {0} 닳으면 쓸 수 없습니다. {1} 이하로 입력해 주세요.",
                usable,
                usable - 1
            );
            Err(Error::bad_value("worn", message))
        }
    }
}

fn wrong_action(item: &Item, armor: bool) -> Error {
    let able = ACTIONS.iter().filter(|action| item.kind.action(action.id, armor).is_some());
    let message = t!(
        "That action doesn't wear this item ({0}). Set the points per use, or pick one of: {1}.",
        "{0:은} 이 행동으로 닳지 않습니다. 1회당 소모량을 입력하거나 다음 중에서 골라 주세요: {1}.",
        item.name,
        Text::join(able.map(|action| action.label.say()).collect(), ", ")
    );
    Error::bad_value(&keys::ACTION, message)
}

fn scope(inputs: &Inputs, item: &Item) -> Result<Scope> {
    let id = inputs.text(keys::MOD_ITEM).trim();
    let is_part = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte))
    };
    if !id.is_empty() && !id.split_once(':').is_some_and(|(space, path)| is_part(space) && is_part(path)) {
        let message = t!(
            "Write the id as mod:item, like mymod:ruby_axe.",
            "ID는 mymod:ruby_axe처럼 모드:아이템 꼴로 적어 주세요."
        );
        return Err(Error::bad_value("mod_item", message));
    }
    let category = Kind::of_category(inputs.text(keys::CATEGORY));
    let id = id.to_ascii_lowercase();
    let Some((namespace, path)) = id.split_once(':') else {
        return Ok(Scope { modded: String::new(), kind: category.or(Some(item.kind)) });
    };
    // The mod makes no rules for single items of the game's own namespace, or of the common one.
    let has_own_rules = !matches!(namespace, "minecraft" | "c");
    let vanilla = items::ITEMS.iter().find(|item| !has_own_rules && item.id == path);
    Ok(Scope {
        modded: if has_own_rules { id.replace([':', '/'], "_") } else { String::new() },
        kind: category.or(vanilla.map(|item| item.kind)).or_else(|| Kind::of_path(path)),
    })
}
