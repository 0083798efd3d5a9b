use super::*;
use hitmath::{
    build::Inputs,
    calculators::{Calculator, damage::Damage},
};

#[test]
fn each_policy_cell_is_that_builds_mean_or_its_error() {
    let formula = "roll(3, 6) * 1.3 / 0.5 + chance(12.5%)";
    for keys in ["", "round=ceil stage=steps least=9"] {
        let whole = report(formula, keys);
        let table = whole.table("policies").unwrap();
        assert_eq!(table.rows.len(), 9);
        for row in &table.rows {
            for (column, cell) in table.columns.iter().zip(&row.cells).skip(1) {
                match try_report(formula, &format!("{keys} round={} stage={}", row.pick, column.pick)) {
                    Ok(own) => assert_eq!(cell.value(), Some(&own.figure("damage.mean").unwrap().value)),
                    Err(_) => assert!(cell.text().contains("divides by zero")),
                }
            }
        }
    }
}

#[test]
fn the_float_check_names_the_engine_and_the_roll() {
    let slips = report("roll(99, 101) * 1.15", "round=floor");
    let want = "When roll(99, 101) = 100, an f64 engine deals 114 where exact arithmetic gives 115.";
    assert_eq!(warning(&slips, "float_differs"), Some(want));
    for keys in ["", "round=none", "round=chance", "places=2"] {
        assert_eq!(
            warning(&report("roll(1, 50) * 1.2 * if(chance(30%), 2, 1)", keys), "float_differs"),
            None
        );
    }
    assert!(warning(&report("floor(100 * 1.15)", "round=none"), "float_differs").is_some());
}

#[test]
fn warnings_start_at_their_thresholds() {
    for (formula, code, is_due) in [
        ("99.6", "digit_gain", false),
        ("999.6", "digit_gain", true),
        ("roll(1990, 2010) / 2", "digit_gain", true),
        ("roll(990, 1010)", "digit_gain", false),
        ("2^31 - 1", "overflow", false),
        ("2^31 - chance(0.5)", "overflow", true),
        ("-5", "unkillable", true),
        ("chance(1e-30)", "unkillable", false),
        ("sqrt(2)", "inexact", true),
        ("sqrt(4)", "inexact", false),
        ("1\n2", "unused_line", true),
    ] {
        assert_eq!(warning(&report(formula, "hp=5"), code).is_some(), is_due, "{formula}");
    }
}

#[test]
fn hits_take_any_amounts() {
    assert_eq!(exact(&report("chance(30%) * 2/3", "round=none hp=2.5"), "hits.mean").unwrap(), "40/3");
    assert_eq!(exact(&report("0.1", "round=none hp=1"), "hits.mean").unwrap(), "10");
    let roots = report("sqrt(roll(2, 3))", "round=none hp=3");
    assert!((float(&roots, "hits.mean") - 2.25).abs() < 1e-9 && exact(&roots, "damage.mean").is_none());
    assert_eq!(float(&report("sqrt(3)^2", "round=floor"), "damage.mean"), 3.0);
}

#[test]
fn steps_show_each_line_and_each_rounding() {
    let steps = report("a = Atk * 2.8\na + 30.7", "x.Atk=20.7 round=floor stage=steps least=90").steps;
    let want = [
        "Floor: Atk * 2.8 = 57.96 → 57",
        "a = Atk * 2.8 = 20.7 * 2.8 = 57",
        "Floor: a + 30.7 = 87.7 → 87",
        "a + 30.7 = 57 + 30.7 = 87",
        "Raised to the least damage: 87 → 90",
    ];
    assert_eq!(steps, want);
}

#[test]
fn solving_bisects_only_what_is_proved() {
    for (formula, is_proved) in [
        ("floor((A + roll(0, 9)) * if(chance(25%), 1.5, 1) * 100 / (100 + B))", true),
        ("max(1, 50 - A * B%)", true),
        ("A * roll(-1, 1)", false),
        ("A * A", false),
        ("A - floor(A)", false),
        ("100 / A", false),
        ("mod(A, 7)", false),
        ("roll(1, A) * 1.5", true),
        ("roll(-A, A)", false),
    ] {
        let mut build = Build::new("damage");
        [("f", formula), ("x.A", "1"), ("x.B", "5"), ("hp", "9")]
            .iter()
            .for_each(|(key, text)| build.set(key, text));
        let inputs = Inputs::read(Damage.fields(&build), &build).unwrap();
        assert_eq!(Damage.is_monotonic(&inputs, "x.A", &(-5).into(), "hits.mean"), is_proved, "{formula}");
        assert!(!Damage.is_monotonic(&inputs, "x.A", &(-5).into(), "hits.sd"));
    }
}
