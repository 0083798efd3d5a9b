//! Common effects of a hit. Each writes its own lines and inputs into a build, so that a player
//! needn't learn them.

use crate::{
    build::{Build, description::Attribute},
    fight::{Side, targets},
    formula::{Source, inputs_of, lex},
    phrase, t,
    text::{Lang, Phrase, Say},
};
use std::collections::{BTreeMap, BTreeSet};

/// In its lines, `$Name` is a name of its own, which gets a number if the build already has it.
/// `$hit` is what the formula dealt without it, and `$defence` is the formula's input for defence.
pub struct AfterEffect {
    pub id: &'static str,
    pub title: Phrase,
    /// Whether it does nothing unless the target hits back.
    pub needs_duel: bool,
    after: &'static str,
    /// The new last line of the hitter's formula.
    hit: &'static str,
    /// The new last line of the opponent's formula, and what follows the opponent's hit.
    opponent: Option<(&'static str, &'static str)>,
    /// Each name, with its value and label.
    inputs: &'static [(&'static str, &'static str, Phrase)],
    /// The names that the player needn't set.
    names: &'static [&'static str],
}

const PLAIN: AfterEffect = AfterEffect {
    id: "",
    title: Phrase { en: "", ko: "" },
    needs_duel: false,
    after: "",
    hit: "",
    opponent: None,
    inputs: &[],
    names: &[],
};

pub static ALL: [AfterEffect; 10] = [
    AfterEffect {
        id: "heal",
        title: phrase!("The one hit heals (Leftovers)", "맞은 쪽이 회복(먹다남은음식)"),
        after: "hp.left = hp.left + floor(hp.full * $Heal%)",
        inputs: &[("Heal", "6.25", phrase!("Healing, of full health", "회복량(최대 체력 대비)"))],
        ..PLAIN
    },
    AfterEffect {
        id: "poison",
        title: phrase!("Poison or burn", "독·화상"),
        after: "hp.left = hp.left - floor(hp.full * $Poison%)",
        inputs: &[("Poison", "12.5", phrase!("Poison, of full health", "독 피해(최대 체력 대비)"))],
        ..PLAIN
    },
    AfterEffect {
        id: "execute",
        title: phrase!("Execute at low health", "체력이 낮으면 처형"),
        after: "hp.left = if(hp.left <= hp.full * $Execute%, 0, hp.left)",
        inputs: &[("Execute", "5", phrase!("Executes at or below", "처형 기준 체력"))],
        ..PLAIN
    },
    AfterEffect {
        id: "berry",
        title: phrase!("One heal at half health (a berry)", "체력이 절반일 때 한 번 회복(열매)"),
        after: "$eats = $target.Berries > 0 and hp.left <= hp.full / 2\n\
                hp.left = hp.left + if($eats, floor(hp.full * $BerryHeal%), 0)\n\
                $target.Berries = $target.Berries - $eats",
        inputs: &[
            ("target.Berries", "1", phrase!("Berries", "열매 개수")),
            ("BerryHeal", "25", phrase!("A berry heals", "열매 회복량")),
        ],
        names: &["eats"],
        ..PLAIN
    },
    AfterEffect {
        id: "shield",
        title: phrase!("A shield takes damage first", "보호막이 먼저 피해를 흡수"),
        hit: "max(0, $hit - $target.Shield)",
        after: "$target.Shield = max(0, $target.Shield - max(0, $hit))",
        inputs: &[("target.Shield", "50", phrase!("Shield", "보호막"))],
        ..PLAIN
    },
    AfterEffect {
        id: "stacks",
        title: phrase!("Stacks that a miss resets", "빗나가면 사라지는 중첩"),
        hit: "$hit * (1 + $Stacks * $PerStack%)",
        after: "$Stacks = if(hit.damage > 0, min($MaxStacks, $Stacks + 1), 0)",
        inputs: &[
            ("PerStack", "10", phrase!("Bonus for each stack", "중첩당 피해 증가")),
            ("MaxStacks", "5", phrase!("Most stacks", "최대 중첩")),
            ("Stacks", "0", phrase!("Stacks at the start", "시작 중첩")),
        ],
        ..PLAIN
    },
    AfterEffect {
        id: "shred",
        title: phrase!("Armour shred", "방어력 감소"),
        after: "$defence = max(0, $defence - $Shred)",
        inputs: &[("Shred", "5", phrase!("Armour lost to each hit", "한 타당 방어력 감소"))],
        ..PLAIN
    },
    AfterEffect {
        id: "lifesteal",
        title: phrase!("Lifesteal", "흡혈"),
        needs_duel: true,
        after: "own.left = own.left + floor(hit.damage * $Lifesteal%)",
        inputs: &[("Lifesteal", "20", phrase!("Lifesteal", "흡혈"))],
        ..PLAIN
    },
    AfterEffect {
        id: "recoil",
        title: phrase!("Recoil or thorns", "반동·가시 피해"),
        needs_duel: true,
        after: "own.left = own.left - floor(hit.damage * $Recoil%)",
        inputs: &[("Recoil", "25", phrase!("Recoil, of the damage", "반동(준 피해 대비)"))],
        ..PLAIN
    },
    AfterEffect {
        id: "stun",
        title: phrase!("A chance to stun for one hit", "확률로 기절(다음 공격 무효)"),
        needs_duel: true,
        after: "$Stunned = $Stunned or (hit.damage > 0 and chance($StunChance%))",
        opponent: Some(("if($Stunned, 0, $hit)", "$Stunned = 0")),
        inputs: &[
            ("StunChance", "15", phrase!("Chance to stun", "기절 확률")),
            ("Stunned", "0", phrase!("Starts stunned (1 or 0)", "기절한 채 시작(1 또는 0)")),
        ],
        ..PLAIN
    },
];

impl AfterEffect {
    /// Whether the formula has what the effect acts on.
    pub fn suits(&self, hit: &str) -> bool {
        !self.after.contains("$defence") || defence(hit).is_some()
    }

    /// The build with this effect on one side's hit. `default_of` gives a key's default.
    pub fn added_to(
        &self,
        build: &Build,
        hitter: Side,
        default_of: &dyn Fn(&str) -> &'static str,
        lang: Lang,
    ) -> Build {
        let text_of = &|key: &str| build.get(key).unwrap_or(default_of(key)).to_owned();
        let mut extended = build.clone();
        let mut names = Names::new(build, text_of);
        let own = text_of(&hitter.formula_key());
        names.bind("defence", defence(&own).unwrap_or_default());
        // `target.` memory starts afresh for each of a squad, but a table would need a column of that name.
        let is_per_target = hitter == Side::You && !targets::is_given(build);
        for &(placeholder, value, label) in self.inputs {
            let wanted = if is_per_target { placeholder } else { placeholder.trim_start_matches("target.") };
            let name = names.coin(placeholder, wanted);
            let label =
                if hitter == Side::You { label.say() } else { t!("Target: {0}", "대상: {0}", label) };
            extended.set(&format!("x.{name}"), value);
            extended.set(&Attribute::Label.key(&name), &label.get(lang));
        }
        self.names.iter().for_each(|name| _ = names.coin(name, name));
        let opponent = self.opponent.map(|lines| (hitter.other(), lines));
        for (side, (hit, after)) in [(hitter, (self.hit, self.after))].into_iter().chain(opponent) {
            let (formula_key, after_key) = (side.formula_key(), side.after_key());
            if !hit.is_empty() {
                let named = names.name_result(&text_of(&formula_key));
                extended.set(&formula_key, &append(&named, &names.fill(hit)));
            }
            extended.set(&after_key, &append(&text_of(&after_key), &names.fill(after)));
        }
        extended
    }
}

fn append(text: &str, lines: &str) -> String {
    format!("{}\n{lines}", text.trim_end()).trim_start().to_owned()
}

/// The first of a formula's inputs whose name says defence or armour.
fn defence(formula: &str) -> Option<String> {
    let says_defence = |name: &String| {
        let name = name.to_lowercase();
        let is_of_the_attacker = ["pen", "ignore", "관통", "무시"].iter().any(|word| name.contains(word));
        !is_of_the_attacker && ["def", "armo", "방어"].iter().any(|word| name.contains(word))
    };
    inputs_of(formula).iter().map(|input| input.name.clone()).find(says_defence)
}

/// What each `$` placeholder stands for, among the names that a build already uses.
struct Names {
    taken: BTreeSet<String>,
    bound: BTreeMap<&'static str, String>,
}

impl Names {
    fn new(build: &Build, text_of: &dyn Fn(&str) -> String) -> Self {
        let inputs = build.pairs().filter_map(|(key, _)| key.strip_prefix("x."));
        let mut taken: BTreeSet<_> = inputs.map(str::to_lowercase).collect();
        for text in
            Side::BOTH.iter().flat_map(|side| [side.formula_key(), side.after_key()]).map(|key| text_of(&key))
        {
            taken.extend(lex(&text).into_iter().map(|token| text[token.span].to_lowercase()));
        }
        Self { taken, bound: BTreeMap::new() }
    }

    fn bind(&mut self, placeholder: &'static str, name: String) {
        self.bound.insert(placeholder, name);
    }

    /// Binds a placeholder to the wanted name, or to `Name2`, `Name3` … if that is taken.
    fn coin(&mut self, placeholder: &'static str, wanted: &str) -> String {
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        self.bind(placeholder, name.clone());
        name
    }

    /// The formula with a name on its last line, which `$hit` then stands for.
    fn name_result(&mut self, text: &str) -> String {
        let mut named = text.to_owned();
        match (Source { text: text.into(), ..Source::default() }).last_line() {
            (Some(name), _) => self.bind("hit", name.into()),
            (None, start) => named.insert_str(start, &format!("{} = ", self.coin("hit", "base"))),
        }
        named
    }

    /// In reverse order, so that a name goes before any other that it starts with.
    fn fill(&self, lines: &str) -> String {
        let replace =
            |text: String, (placeholder, name): (_, &String)| text.replace(&format!("${placeholder}"), name);
        self.bound.iter().rev().fold(lines.to_owned(), replace)
    }
}
