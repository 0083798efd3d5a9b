//! The keys of the stat sheet: the damage calculator's, the character's, and the tables to check.

use super::{
    character::parse_key,
    checks,
    dictionary::{self, Entry, STATS},
    keys, preset,
};
use crate::{
    build::{Build, Choice, Field, Kind, Place},
    fight::{self, FormulaKey, targets},
    phrase, t,
    text::{Say, Text},
};
use std::sync::LazyLock;

pub const HIT: FormulaKey = FormulaKey {
    side: fight::Side::You,
    label: phrase!("Your hit", "내 공격"),
    default: include_str!("hit.txt"),
    inputs: &[("target.Def", "0")],
};

pub const MOB_HIT: FormulaKey = FormulaKey {
    side: fight::Side::Mob,
    label: phrase!("The mob's hit", "몹의 공격"),
    default: include_str!("mob_hit.txt"),
    inputs: &[],
};

/// The one value of a mob that is no column.
pub const MOB_ATK_AB: &str = "target.AtkAb";

const FORMULAS: Place = Place::Fold(phrase!("Formulas", "수식"));
const BY_HAND: Place = Place::Fold(phrase!("One mob, by hand", "몹 하나 직접 입력"));
const GEAR: Place = Place::Fold(phrase!("Weapon, stars and skill", "무기·승급·스킬"));
const CHECKS: Place = Place::Fold(phrase!("More tables to check", "검사할 다른 표"));

/// The same for every build, and asked for on every keystroke.
static CHARACTER: LazyLock<Vec<Field>> = LazyLock::new(character);

pub fn fields(build: &Build) -> Vec<Field> {
    let has_table = targets::is_given(build);
    let supplied = |name: &str| {
        dictionary::for_player(name).is_some()
            || name == MOB_ATK_AB
            || (has_table && targets::column_of(name).is_some())
    };
    let mut fields = fight::fields(build, &[&HIT, &MOB_HIT], &supplied);
    for field in &mut fields {
        if [&HIT, &MOB_HIT].iter().any(|formula| field.key == *formula.key()) {
            field.place = FORMULAS;
            field.hint = Some(t!(
                "The game's own formula isn't published, so the default is an assumption. Edit it: any stat works as a name.",
                "원문에 피해 공식이 없어 기본 수식은 가정입니다. 능력치 이름을 그대로 써서 고쳐 보세요."
            ));
        } else if field.key == *fight::keys::HEALTH || field.key == *fight::keys::REGEN {
            field.default = "";
            field.hint = Some(t!("The stat sheet's, if left empty.", "비워 두면 능력치에서 가져옵니다."));
        } else if field.key == "hp" || field.key.starts_with("x.target.") {
            field.place = BY_HAND;
            field.relevant &= !has_table;
        } else if let Some(label) = unlabelled_input(field).and_then(preset::label) {
            field.label = label.say();
        }
    }
    targets::add_fields(&mut fields, build, &[&HIT, &MOB_HIT], Place::Main);
    fields.retain(|field| field.key.strip_prefix(targets::PICK_PREFIX) != targets::column_of(MOB_ATK_AB));
    fields.push(Field::new(keys::BOSS, t!("The mobs are bosses", "보스전"), Kind::Flag).default("0"));
    fields.extend(CHARACTER.iter().cloned());
    // A source that a stat lacks is a wrong value and not an unknown key, so it gets a field to say so.
    for (key, _) in build.pairs() {
        if parse_key(key).is_some_and(|(at, _)| !STATS[at].keys().iter().any(|known| known == key)) {
            fields.push(Field::number(key, Text::plain(key)));
        }
    }
    let only_findings = t!("A link carries only the cells at fault.", "링크에는 문제가 있는 칸만 담깁니다.");
    fields.extend([
        targets::table_field(keys::WEAPONS, t!("Weapons", "무기 표"))
            .hint(only_findings.clone())
            .place(CHECKS),
        targets::table_field(keys::STAGES, t!("Stages", "스테이지 표")).hint(only_findings).place(CHECKS),
        Field::new(
            checks::COLUMNS_KEY,
            t!("Stage columns that name mobs", "몹을 가리키는 스테이지 열"),
            Kind::Line,
        )
        .placeholder(&t!("Those like Mob1 or MobIdx", "Mob1, MobIdx 같은 열"))
        .relevant(build.get(&keys::STAGES).is_some())
        .place(CHECKS),
    ]);
    fields
}

/// The name of an `x.` field to which the build gives no label of its own.
fn unlabelled_input(field: &Field) -> Option<&str> {
    field.key.strip_prefix("x.").filter(|name| field.label == Text::plain(name))
}

fn character() -> Vec<Field> {
    let weapons = vec![
        Choice::new("sword", phrase!("Sword", "검")),
        Choice::new("dagger", phrase!("Dagger", "단검")),
        Choice::new("spear", phrase!("Spear", "창")),
        Choice::new("axe", phrase!("Axe", "도끼")),
        Choice::new("hammer", phrase!("Hammer", "망치")),
        Choice::new("club", phrase!("Club", "둔기")),
    ];
    let from_one = |key, label| Field::number(key, label).whole().min(1).default("1").place(GEAR);
    let mut fields = vec![
        Field::choice(keys::WEAPON, t!("Weapon", "무기"), weapons).default("sword").place(GEAR),
        from_one(keys::STARS_WEAPON, t!("Weapon's stars", "무기 성급")),
        from_one(keys::STARS_NECKLACE, t!("Necklace's stars", "목걸이 성급")),
        from_one(keys::SKILL_LEVEL, t!("Skill level", "스킬 레벨")),
    ];
    fields.extend(STATS.iter().flat_map(amounts).map(|field| field.place(Place::Own)));
    fields
}

fn amounts(stat: &'static Entry) -> Vec<Field> {
    // Labels name their stat, since they also title a sweep or a variant's change.
    let label = |what: Text| t!("{0} ({1}) · {2}", "{0}({1}) · {2}", stat.name, stat.id, what);
    let mut fields = Vec::new();
    for source in &stat.sources {
        let base = if source.id == "a_pc" && !stat.base.is_empty() { stat.base } else { "0" };
        let mut field = Field::number(stat.key(source), label(source.label())).or_expression().default(base);
        field.unit = stat.suffix().map(|unit| unit.say());
        fields.push(if stat.is_percent() && !stat.is_flat_healing(source.id) {
            field.percent()
        } else {
            field
        });
    }
    if stat.levels.is_some() {
        fields.push(
            Field::number(stat.level_key(), label(t!("Level", "레벨")))
                .or_expression()
                .whole()
                .min(0)
                .default("0"),
        );
    }
    fields
}
