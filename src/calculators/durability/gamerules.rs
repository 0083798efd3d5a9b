//! The mod's game rules, and which of them decides an item.

use super::{items::Kind, life::Setting};

pub const FAMILIES: [&str; 3] = ["percent_", "infinity_", "single_use_"];
pub const MAX_PERCENT: i64 = 1_000_000_000_000_000_000;

#[derive(Default)]
pub struct GameRules {
    /// A name with no `ig:`, and its value. A later one replaces an earlier.
    pub set: Vec<(String, i64)>,
    /// The numbers of the lines that are not comments and set no rule of this mod.
    pub skipped: Vec<usize>,
}

/// What the rules make of one item.
pub struct Verdict {
    pub setting: Setting,
    /// `None` when it is −1.
    pub percent: Option<i64>,
    /// The rule that decides, with its value; empty if every percent is 0.
    pub rule: String,
}

/// The levels of rules that reach an item, the nearest first. `modded` is its `MOD_ITEM`.
#[derive(Clone, Default)]
pub struct Scope {
    pub modded: String,
    pub kind: Option<&'static Kind>,
}

impl Scope {
    pub fn names(&self, family: &str) -> Vec<String> {
        let [category, parent] = self.kind.map_or(["", ""], |kind| [kind.category, kind.parent]);
        let levels = [("", self.modded.as_str()), ("dm_", category), ("dm_", parent), ("dm_", "global")];
        let named = levels.iter().filter(|level| !level.1.is_empty());
        named.map(|(prefix, level)| format!("{prefix}{family}{level}")).collect()
    }
}

pub fn line(name: &str, value: &str) -> String {
    format!("ig:{name} {value}")
}

impl GameRules {
    pub fn value(&self, name: &str) -> i64 {
        let last = self.set.iter().rfind(|rule| rule.0 == name);
        last.map_or(if name == "dm_percent_global" { 200 } else { 0 }, |rule| rule.1)
    }

    pub fn count(&self) -> usize {
        self.set.len()
    }

    /// The `MOD_ITEM` of each rule for a modded item.
    pub fn modded(&self) -> impl Iterator<Item = &str> {
        self.set.iter().filter_map(|rule| level(&rule.0))
    }

    pub fn judge(&self, scope: &Scope) -> Verdict {
        let [percent, infinity, single_use] = FAMILIES.map(|family| {
            scope.names(family).into_iter().map(|name| (self.value(&name), name)).find(|rule| rule.0 != 0)
        });
        let value = percent.as_ref().map_or(100, |rule| rule.0);
        let (setting, rule) = match (infinity, single_use) {
            (Some((_, name)), _) => (Setting::Infinity, line(&name, "true")),
            (_, Some((_, name))) => (Setting::SingleUse, line(&name, "true")),
            _ => (
                if value < 0 { Setting::SingleUse } else { Setting::Percent(value) },
                percent.map(|(_, name)| line(&name, &value.to_string())).unwrap_or_default(),
            ),
        };
        Verdict { setting, percent: (value > 0).then_some(value), rule }
    }
}

/// What follows the family in a name.
pub fn level(name: &str) -> Option<&str> {
    FAMILIES.iter().find_map(|family| name.strip_prefix(family))
}
