use super::*;

const WEAPONS: &str = "stats?hp=900&s.Atk.a_pc=100&s.AtkMin.item=30&s.AtkMax.item=70&stars.weapon=6";

#[test]
fn a_comparison_has_the_main_figures_first_and_marks_the_best() {
    let report = report("durability?percent=500&vs2.percent=100");
    let rows = rows(&report, "compare");
    assert!(rows[0].ends_with("|7,805|1,561|-6,244|-80%"), "{rows:?}");
    assert_eq!(marks(&report, "compare")[0], ".★...");
    assert!(rows.iter().any(|row| row.ends_with("|500%|100%|-400%|-80%")));
    assert!(!rows.iter().any(|row| row.contains("lowest")), "both last at least 1,561 uses");
    assert_eq!(report.series("vs2.uses").unwrap().over, "uses");
    assert!(report.table("vs2.matrix").is_some());
}

#[test]
fn the_verdict_names_the_winner_and_its_lead() {
    for (query, verdict) in [
        (
            "x.A=10&vs1.x.A=20&vs2.x.A=25",
            "A 25 wins by 20%: “Hits to kill, average” is 4, against 5 for A 20.",
        ),
        (
            "x.A=10&vs1.x.A=20&vs1.title=Dagger",
            "Dagger wins by 50%: “Hits to kill, average” is 5, against 10 for A 10.",
        ),
        (
            "x.A=10&title=Now&vs1.x.A=5&vs1.title=Before",
            "Now wins by 50%: “Hits to kill, average” is 10, against 20 for Before.",
        ),
        // The same hits, so the next figure decides.
        ("x.A=50&vs1.x.A=60", "A 60 wins by 20%: “Damage per hit, average” is 60, against 50 for A 50."),
        ("x.A=10&vs1.round=floor", "The builds tie: “Hits to kill, average” is 10 in each."),
        // Fewer hits lose to a faster weapon.
        (
            "x.A=20&aps=1&vs1.x.A=10&vs1.aps=4&vs1.title=Quick",
            "Quick wins by 50%: “Time to kill, average (s)” is 2.5, against 5 for",
        ),
    ] {
        let summary = report(&format!("damage?f=A&hp=100&{query}")).summary;
        assert!(summary.starts_with(verdict), "{summary}");
    }
}

#[test]
fn a_variant_is_named_after_what_differs() {
    let report = report(&format!("{WEAPONS}&vs1.weapon=axe&vs2.weapon=axe&vs3.weapon=dagger"));
    let names = [None, Some(1), Some(2), Some(3)].map(|number| explore::compare::build_name(&report, number));
    assert_eq!(names, ["Sword", "Axe", "Axe (Variant 2)", "Dagger"]);
    assert!(report.summary.contains("tie for first"), "{}", report.summary);
}

#[test]
fn tables_of_targets_are_merged_by_name() {
    let tables = "targets=Name,Hp%0ABat,10%0AOrc,40%0AOrc,80&vs1.targets=Name,Hp%0AOrc,60%0AImp,20%0ABat,10";
    let report = report(&format!("damage?f=A&x.A=10&vs1.x.A=20&vs1.title=New&{tables}"));
    let table = report.table("targets").unwrap();
    let shown =
        |id| table.rows.iter().map(|row| row.cells[table.position(id).unwrap()].text()).collect::<Vec<_>>();
    assert_eq!(shown("name"), ["Bat", "Orc", "Orc", "Imp"]);
    assert_eq!(shown("hits"), ["1", "4", "8", ""]);
    assert_eq!(shown("vs1.hits"), ["1", "3", "", "1"]);
    assert_eq!(shown("vs1.change"), ["", "-1", "", ""]);
    assert_eq!(table.rows[1].cell_mark(table.position("vs1.hits").unwrap()), Some(CellMark::Best));
    assert!(report.table("vs1.targets").unwrap().merged);
}

#[test]
fn a_variant_follows_the_chosen_row_unless_it_picks_its_own() {
    let query = "damage?f=10&targets=Name,Hp%0ABat,10%0AOrc,40&row=3&vs1.least=1&vs2.row=2";
    assert_eq!(["vs1.hits.mean", "vs2.hits.mean"].map(|id| figure(query, id)), [Some(4.0), Some(1.0)]);
}

#[test]
fn a_cleared_value_is_the_bases_but_a_cleared_table_is_none() {
    assert_eq!(figure("durability?percent=500&vs1.percent=", "vs1.uses.mean"), Some(7805.0));
    assert_eq!(figure("damage?f=10&hp=70&targets=Name,Hp%0ABat,10&vs1.targets=", "vs1.hits.mean"), Some(7.0));
}

#[test]
fn a_variant_that_picks_a_game_computes_that_game() {
    let own = hitmath::presets::find("pokemon").unwrap().apply(&hitmath::build::Build::new("damage"));
    let own = explore::report(&own, Lang::En, Depth::Quick).unwrap();
    let compared = report("damage?vs1.preset=pokemon");
    let again = calculate(&compared.link, Lang::En, Depth::Quick).unwrap();
    assert_eq!(again.figure("vs1.damage.mean").unwrap().value, own.figure("damage.mean").unwrap().value);
}

#[test]
fn a_variants_new_input_has_a_field() {
    let plan = explore::Plan::new(&link::read("#/damage?f=A&x.A=1&vs1.f=A*B&v=1").unwrap()).unwrap();
    let keys: Vec<_> =
        plan.fields().iter().map(|field| field.key.clone()).filter(|key| key.starts_with("vs1.")).collect();
    assert_eq!(keys, ["vs1.f", "vs1.x.B", "vs1.title"]);
}

#[test]
fn a_variant_that_goes_back_to_a_default_stays_in_the_link() {
    assert_eq!(
        report("durability?vs1.percent=200.0&percent=500").link,
        "#/durability?percent=500&vs1.percent=200&v=1"
    );
}

#[test]
fn a_variant_changes_nothing_but_its_own_keys() {
    for (query, id, want) in [
        ("damage?vs1.f=Atk*2", "vs1.damage.mean", 41.0),
        ("damage?f=200*R&x.R=15%25&vs1.f=200*R%25", "vs1.damage.mean", 30.0),
        ("damage?f=200*R%25&x.R=15%25&vs1.f=200*R", "vs1.damage.mean", 30.0),
    ] {
        let again = calculate(&report(query).link, Lang::En, Depth::Quick).unwrap();
        assert_eq!(
            (figure(query, id), again.figure(id).unwrap().value.to_f64()),
            (Some(want), want),
            "{query}"
        );
    }
}

#[test]
fn a_sixth_variant_is_told_of_the_limit() {
    let error = calculate("#/damage?vs6.hp=5&v=1", Lang::En, Depth::Quick).unwrap_err();
    assert_eq!((error.code, &*error.key), (Code::UnknownKey, "vs6.hp"));
    assert!(error.to_string().contains("at most 5 variants"), "{error}");
}
