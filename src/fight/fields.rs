//! The keys of the damage calculator. The stat sheet takes them all.

use super::{Side, Supplied, keys, lines, missing};
use crate::{
    build::{Build, Choice, Field, Key, Kind, Place, description, is_expression, key, policy},
    formula::{Input, Precision, Stage, assigned_in, inputs_of, inputs_of_after},
    number::{MAX_AMOUNT, Mode},
    phrase, presets, t,
    text::{Phrase, Say, Text},
};

/// A key that holds a formula.
pub struct FormulaKey {
    pub side: Side,
    pub label: Phrase,
    pub default: &'static str,
    /// The values that inputs have while the formula is its default.
    pub inputs: &'static [(&'static str, &'static str)],
}

impl FormulaKey {
    pub fn key(&self) -> Key<key::Text> {
        self.side.formula_key()
    }

    pub fn text<'a>(&self, build: &'a Build) -> &'a str {
        build.get(&self.key()).unwrap_or(self.default)
    }

    /// What it and the lines after it read, even while they are half typed.
    fn names(&self, build: &Build) -> Vec<Input> {
        inputs_of_after(self.text(build), build.get(&self.side.after_key()).unwrap_or_default())
    }
}

const ENGINE: Place = Place::Fold(phrase!("Least damage, floating point", "최소 피해와 부동소수점"));
const TIMING: Place = Place::Fold(phrase!("Kill chance and time", "처치 확률과 시간"));

const MAX_TARGETS: i64 = 10_000;
/// The keys that take an expression. So do the stat sheet's `s.` and `lv.` keys.
const EXPRESSION_KEYS: [Key<key::Number>; 7] =
    [keys::HP, keys::HEALTH, keys::APS, keys::MOB_APS, keys::REGEN, keys::COUNT, keys::TIME_LIMIT];

/// Each name that a build's formulas and expressions read, even while they are half typed.
pub fn names_read(build: &Build, formulas: &[&FormulaKey]) -> Vec<Input> {
    formulas.iter().flat_map(|formula| formula.names(build)).chain(expression_names(build)).collect()
}

fn expression_names(build: &Build) -> impl Iterator<Item = Input> {
    let takes_one = |key: &str| {
        key.starts_with("s.") || key.starts_with("lv.") || EXPRESSION_KEYS.iter().any(|own| **own == *key)
    };
    let expressions = build.pairs().filter(move |(key, text)| takes_one(key) && is_expression(text));
    expressions.flat_map(|(_, text)| inputs_of(text))
}

pub(super) fn stage_label(stage: Stage) -> Phrase {
    match stage {
        Stage::Final => phrase!("Result only", "최종 결과만"),
        Stage::Inputs => phrase!("Inputs too", "입력값도"),
        Stage::Steps => phrase!("Every step", "연산마다"),
    }
}

/// Every key but `targets`. `formulas` are your hit and the target's. A name that `supplied` claims
/// gets no `x.` field, unless the build has one.
pub fn fields(build: &Build, formulas: &[&FormulaKey; 2], supplied: &dyn Fn(&str) -> bool) -> Vec<Field> {
    let [hit, mob_hit] = formulas
        .map(|formula| Field::new(formula.key(), formula.label.say(), Kind::Lines).default(formula.default));
    let mut fields = vec![
        Field::choice(keys::PRESET, t!("Game", "게임"), presets::choices()).place(Place::Own),
        hit,
        mob_hit.place(Place::Own),
    ];
    fields.extend(input_fields(build, formulas, supplied));
    let stages = Stage::ALL.map(|stage| Choice::new(stage.id(), stage_label(stage)));
    let engines = [
        Choice::new(Precision::Exact.id(), phrase!("Exact", "정확한 값")),
        Choice::new(Precision::F64.id(), phrase!("f64 (double)", "f64 (double 형)")),
        Choice::new(Precision::F32.id(), phrase!("f32 (float)", "f32 (float 형)")),
    ];
    fields.extend([
        Field::number(keys::HP, t!("Target's hit points", "대상 체력"))
            .positive()
            .limit(MAX_AMOUNT)
            .or_expression()
            .hint(t!("Gives the hits to kill.", "입력하면 처치 타수를 계산합니다.")),
        Field::number(keys::WITHIN, t!("Kill within (hits)", "목표 타수")).whole().min(0).place(TIMING),
        Field::number(keys::APS, t!("Attacks per second", "초당 공격 횟수"))
            .positive()
            .or_expression()
            .place(TIMING),
    ]);
    fields.extend(fight_fields());
    fields.extend([
        policy::round(Mode::Round, &[], t!("Rounds the damage of each hit.", "한 타의 피해량에 적용합니다.")),
        policy::places("0"),
        Field::choice(keys::STAGE, t!("Applies to", "적용 시점"), stages.into())
            .default("final")
            .place(Place::Policy),
        Field::number(keys::LEAST, t!("Least damage", "최소 피해"))
            .min(0)
            .default("0")
            .hint(t!("Applied last, to misses too.", "맨 마지막에 적용하며, 빗나간 공격에도 적용합니다."))
            .place(ENGINE),
        Field::choice(keys::ARITH, t!("Arithmetic", "계산 방식"), engines.into())
            .default("exact")
            .place(ENGINE),
        lines::field(formulas[0].text(build)),
        policy::seed(),
    ]);
    fields
}

/// The keys of a fight that is more than one hit repeated.
fn fight_fields() -> [Field; 8] {
    let number = |key, label, place| Field::number(key, label).or_expression().place(place);
    let firsts =
        vec![Choice::new("you", phrase!("You", "나")), Choice::new("mob", phrase!("The target", "대상"))];
    [
        number(keys::COUNT, t!("Targets in a row", "연속으로 싸울 대상 수"), TIMING)
            .whole()
            .min(1)
            .limit(MAX_TARGETS)
            .default("1"),
        Field::new(keys::AFTER, t!("After each hit", "매 타격 후"), Kind::Lines)
            .hint(t!(
                "Lines that run after each of your attacks. hp.left is the target's health, and own.left is yours.",
                "내가 공격할 때마다 실행되는 수식입니다. hp.left는 대상의 체력, own.left는 내 체력입니다."
            ))
            .place(Place::Own),
        Field::new(keys::MOB_AFTER, t!("After each of its hits", "대상의 매 타격 후"), Kind::Lines)
            .hint(t!(
                "Here hp.left is your health, and own.left is the target's.",
                "여기서는 hp.left가 내 체력, own.left가 대상의 체력입니다."
            ))
            .place(Place::Own),
        number(keys::HEALTH, t!("Your health", "내 체력"), Place::Own).positive().limit(MAX_AMOUNT),
        number(keys::MOB_APS, t!("Its attacks per second", "대상의 초당 공격 횟수"), Place::Own).positive(),
        number(keys::REGEN, t!("Health you regain a second", "내 초당 체력 회복"), Place::Own).min(0).default("0"),
        Field::choice(keys::FIRST, t!("First to land on a tie", "동시 공격일 때 선공"), firsts)
            .default("you")
            .place(Place::Own),
        number(keys::TIME_LIMIT, t!("Time limit (s)", "제한 시간(초)"), Place::Own).min(0),
    ]
}

/// The formulas' inputs in their order, then the `x.` keys that no formula uses, so that none is lost.
fn input_fields(build: &Build, formulas: &[&FormulaKey], supplied: &dyn Fn(&str) -> bool) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    // Sorted, with the place of each in `fields`.
    let mut seen: Vec<(String, usize)> = Vec::new();
    let mut add = |name: &str, percent: bool, default: &'static str, used: bool| {
        let at = match seen.binary_search_by(|(known, _)| known.as_str().cmp(name)) {
            Ok(found) => seen[found].1,
            Err(gap) => {
                seen.insert(gap, (name.into(), fields.len()));
                let label = Text::plain(name);
                let mut field = Field::number(format!("x.{name}"), label).default(default).relevant(used);
                field.hint = (!used).then(|| t!("Not used by the formula.", "수식에서 쓰지 않는 값입니다."));
                fields.push(field);
                fields.len() - 1
            }
        };
        if let Kind::Number(range) = &mut fields[at].kind {
            range.percent |= percent;
        }
    };
    let is_typed = |name: &str| build.get(&format!("x.{name}")).is_some();
    let needs_field = |input: &Input| {
        !supplied(&input.name) && (Supplied::find(&input.name).is_none() || is_typed(&input.name))
    };
    for formula in formulas {
        let defaults = if formula.text(build) == formula.default { formula.inputs } else { &[] };
        for input in formula.names(build).into_iter().filter(needs_field) {
            let own = |(name, _): &&(&str, _)| *name == input.name && !missing::is_beside_twin(build, name);
            let default = defaults.iter().find(own).map_or("", |(_, value)| value);
            add(&input.name, input.percent, default, true);
        }
    }
    for input in expression_names(build).filter(needs_field) {
        add(&input.name, input.percent, "", true);
    }
    // The value of a column's name serves the cells that are blank.
    let read = std::cell::LazyCell::new(|| names_read(build, formulas));
    for name in build.pairs().filter_map(|(key, _)| key.strip_prefix("x.")) {
        let is_column = supplied(name) && name.starts_with("target.");
        let column = is_column.then(|| read.iter().find(|input| input.name == name)).flatten();
        add(name, column.is_some_and(|input| input.percent), "", column.is_some());
    }
    for name in Side::BOTH.iter().filter_map(|side| build.get(&side.after_key())).flat_map(assigned_in) {
        if let Some(field) = fields.iter_mut().find(|field| field.key.strip_prefix("x.") == Some(&name)) {
            field.hint = Some(t!(
                "Changes during the fight. This is where it starts: 0 if left empty.",
                "전투 중에 바뀌는 값입니다. 시작 값을 입력하세요. 비워 두면 0입니다."
            ));
        }
    }
    description::describe_inputs(&mut fields, build);
    fields
}
