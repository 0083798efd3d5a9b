//! The menu of effects: each writes lines that do what its name says.

use super::common::build;
use hitmath::{
    after_effects::ALL,
    build::Build,
    explore,
    fight::Side,
    report::{Depth, Report},
    text::Lang,
};

fn with(build: &Build, id: &str, hitter: Side) -> Build {
    let effect = ALL.iter().find(|effect| effect.id == id).unwrap();
    effect.added_to(build, hitter, &|_| "", Lang::En)
}

fn report(build: &Build) -> Report {
    explore::report(build, Lang::En, Depth::Quick).unwrap_or_else(|error| panic!("{error}: {build:?}"))
}

fn figure(build: &Build, id: &str) -> f64 {
    report(build).figure(id).unwrap().value.to_f64()
}

#[test]
fn each_effect_changes_the_hits_as_it_says() {
    // With no effect, 20 a hit takes 10 hits.
    let plain = build("damage?f=40 - Def # armoured&x.Def=20&hp=200");
    for (id, hits) in
        [("heal", 24.0), ("poison", 5.0), ("berry", 13.0), ("shield", 13.0), ("stacks", 8.0), ("shred", 7.0)]
    {
        assert_eq!(figure(&with(&plain, id, Side::You), "hits.mean"), hits, "{id}");
    }
    assert_eq!(figure(&with(&build("damage?f=19&hp=200"), "execute", Side::You), "hits.mean"), 10.0);
}

#[test]
fn each_of_a_squad_has_its_own_shield_and_so_does_each_row_of_a_table() {
    let squad = with(&build("damage?f=20&hp=200&count=2"), "shield", Side::You);
    assert_eq!(figure(&squad, "hits.mean"), 26.0);
    let table = with(&build("damage?f=20&targets=Name,Hp\nNewt,200"), "shield", Side::You);
    assert_eq!(figure(&table, "hits.mean"), 13.0);
}

#[test]
fn the_effects_of_a_duel_act_on_the_right_side() {
    let duel = build("damage?f=20&hp=60&mob_f=10&health=100");
    let left = |id, hitter| figure(&with(&duel, id, hitter), "win.left");
    for (got, want) in [
        (left("lifesteal", Side::You), 0.88),
        (left("recoil", Side::You), 0.65),
        (left("stun", Side::You), 0.83),
        (left("poison", Side::Mob), 0.56),
        (left("shield", Side::Mob), 1.0),
    ] {
        assert!((got - want).abs() < 1e-9, "{got}, not {want}");
    }
}

#[test]
fn any_two_effects_go_together_and_leave_nothing_unused() {
    let duel =
        build("damage?f=base = d2 + 30 - Def&x.Def=5&hp=48&mob_f=Heal - Armor&x.Heal=22&x.Armor=2&health=48");
    for (first, second) in ALL.iter().flat_map(|first| ALL.iter().map(move |second| (first.id, second.id))) {
        for hitter in [Side::You, Side::Mob] {
            let both = with(&with(&duel, first, Side::You), second, hitter);
            assert_eq!(both.get("x.Heal"), Some("22"));
            let warnings = report(&both).warnings;
            assert!(warnings.iter().all(|warning| !warning.code.starts_with("unused")), "{warnings:?}");
        }
    }
}
