use super::*;
use hitmath::{
    build::Build,
    formula::{BoundFormula, Formula, Precision, Rules, Stage},
    number::{Mode, Num, Policy},
};

const MODES: [Mode; 7] =
    [Mode::Floor, Mode::Ceil, Mode::Round, Mode::Even, Mode::HalfUp, Mode::HalfDown, Mode::Trunc];

fn build(pairs: &[(&str, &str)]) -> Build {
    let mut build = Build::new("fit");
    pairs.iter().for_each(|(key, text)| build.set(key, text));
    build
}

fn fit(pairs: &[(&str, &str)]) -> Report {
    explore::report(&build(pairs), Lang::En, Depth::Quick).unwrap()
}

fn cell(report: &Report, table: &str, row: usize, column: &str) -> String {
    let table = report.table(table).unwrap();
    table.rows[row].cells[table.position(column).unwrap()].text()
}

/// Every damage that the general evaluator gives for inputs `A` and `K`.
fn damages(formula: &str, a: i64, k: &Num, (mode, stage, places): (Mode, Stage, i32)) -> Vec<f64> {
    let formula = Formula::parse(formula).unwrap();
    let values =
        formula.inputs().iter().map(|input| if input.name == "A" { a.into() } else { k.clone() }).collect();
    let rules = Rules {
        policy: Policy::new(mode, places),
        stage,
        least: Some(Num::ZERO),
        precision: Precision::Exact,
    };
    BoundFormula { formula, values }.hit(&rules).map_or(Vec::new(), |hit| hit.chart().0)
}

#[test]
fn every_count_is_that_of_trying_each_candidate() {
    let formulas = [
        "A * K / (K + 7)",
        "(A * 1.35 - K / 3) * 2.5",
        "A / (K - 2) + 40",
        "50 - (K - A) / 4",
        "abs(K - A / 4) * 110%",
        "sqrt(A) * K^2 + ln(A) - exp(K / 9)",
        "(K - 3)^2 + mod(A, K) + mod(A, -4) + 5",
        "if(A > K * 9, A / K, max(K, A / 8)) + min(K, 2.5) * (K == 2)",
        "floor(A * K / 7, 1) * roll(9, 11) / 10",
        "if(chance(K%), 2, 1) * (2d3 + A / 6) - -K",
        "repeat(2, d2 * K) + highest(1, 2, d3 * A / 5) + pick(1.5, K) + reroll(d3, 1) + explode(d2, 1)",
    ];
    let grids = [("K:-1:5.2:0.5", -2..=10, 2), ("K:1:12", 1..=12, 1)];
    let cases = formulas.into_iter().flat_map(|formula| grids.clone().map(|grid| (formula, grid)));
    for (index, (formula, (unknown, numers, denom))) in cases.enumerate() {
        let ks: Vec<_> = numers.map(|numer| Num::ratio(numer, denom)).collect();
        let places = [0, 1, 0, 0, -1][index % 5];
        let truth = (MODES[index % 7], Stage::ALL[index % 3], places);
        let hits =
            [11, 20, 37, 64].map(|a| (a, damages(formula, a, &ks[7], truth).last().copied().unwrap_or(1.0)));
        let seen =
            hits.iter().fold("A,Damage".to_owned(), |text, (a, damage)| format!("{text}\n{a},{damage}"));
        let report =
            fit(&[("f", formula), ("seen", &seen), ("unknown", unknown), ("places", &places.to_string())]);
        for (row, mode) in MODES.into_iter().enumerate() {
            for stage in Stage::ALL {
                let explained = |k| {
                    hits.iter()
                        .filter(|(a, seen)| damages(formula, *a, k, (mode, stage, places)).contains(seen))
                        .count()
                };
                let most = ks.iter().map(explained).max().unwrap();
                assert_eq!(
                    cell(&report, "rounding", row, stage.id()),
                    most.to_string(),
                    "{formula} {mode:?} {stage:?}"
                );
            }
        }
    }
}

#[test]
fn the_example_is_marked_and_its_candidate_opens_in_damage() {
    let report = fit(&[]);
    assert!(
        report
            .summary
            .starts_with("Rounding down, with K = 120, explains all 12 hits. These hits are made up"),
        "{}",
        report.summary
    );
    assert_eq!((report.link.as_str(), report.table("fits").unwrap().rows.len()), ("#/fit?v=1", 1));
    let opened = calculate(&cell(&report, "fits", 0, "link"), Lang::En, Depth::Quick).unwrap();
    assert_eq!(opened.figure("damage.mean").unwrap().text(), cell(&report, "seen", 0, "damage"));
}

#[test]
fn the_test_that_it_names_tells_the_candidates_apart() {
    let mut seen = "Atk,Def,Damage\n64,20,54\n85,45,61".to_owned();
    for _ in 0..6 {
        let report = fit(&[("seen", &seen), ("unknown", "K:50:300")]);
        let Some((_, next)) = report.summary.split_once("test Atk = ") else {
            assert!(
                report.summary.starts_with("Rounding down, with K = 120, explains all"),
                "{}",
                report.summary
            );
            return;
        };
        let (atk, def) = next.strip_suffix(" next.").unwrap().split_once(", Def = ").unwrap();
        let (atk, def): (u64, u64) = (atk.parse().unwrap(), def.parse().unwrap());
        seen += &format!("\n{atk},{def},{}", atk * 120 / (120 + def));
    }
    panic!("six tests settled nothing: {seen}");
}

#[test]
fn with_rolls_the_likeliest_comes_first() {
    let report = fit(&[("f", "roll(1, K)"), ("seen", "Damage\n3\n6\n2"), ("unknown", "K:1:8")]);
    assert_eq!([0, 1, 2].map(|row| cell(&report, "fits", row, "x.K")), ["6", "7", "8"]);
    assert_eq!(cell(&report, "fits", 2, "likelihood"), "42.19%");
}

#[test]
fn a_mistyped_hit_is_pointed_at() {
    let report = fit(&[("f", "A / 3"), ("seen", "A,Seen\n10,3\n20,6\n50,61\n70,23\n80,26")]);
    assert!(report.summary.contains("explains 4 of the 5 hits. Row 4 looks mistyped."), "{}", report.summary);
    assert_eq!(cell(&report, "seen", 2, "expected"), "16");
}

#[test]
fn a_short_range_with_no_step_is_offered_a_finer_one() {
    let with = |unknown| fit(&[("f", "A * K"), ("seen", "A,Damage\n100,135\n200,270"), ("unknown", unknown)]);
    let warning = with("K:1:3").warnings.remove(0);
    assert_eq!((&*warning.code, &*warning.fixes[0].text), ("coarse_step", "K:1:3:0.01"));
    assert!(warning.text.ends_with("K = 1, 2, 3."), "{}", warning.text);
    assert!(with("K:1:3:0.01").summary.contains("with K = 1.35, explains all"));
    for unknown in ["K:1:3:1", "K:1:50", "K:0.35:3"] {
        assert!(!has_warning(&with(unknown), "coarse_step"), "{unknown}");
    }
}

#[test]
fn floats_and_chance_are_tried_when_nothing_exact_will_do() {
    // 100 × 1.15 is a hair under 115 in a double.
    let floats = fit(&[("f", "A * 1.15"), ("seen", "A,Damage\n100,114\n10,11\n5,5\n20,23\n13,14")]);
    assert_eq!(cell(&floats, "alternatives", 0, "arith"), "f64");
    assert!(floats.summary.contains("Rounding down in f64 explains them all"), "{}", floats.summary);
    let chance = fit(&[("f", "A / 2"), ("seen", "A,Damage\n5,2\n5,3\n7,3\n7,4")]);
    assert!(chance.summary.contains("Rounding by chance explains them all"), "{}", chance.summary);
    assert!(has_warning(&fit(&[("f", "A"), ("seen", "A,Damage\n5,50\n6,60")]), "no_fit"));
}

#[test]
fn a_sheet_is_read_as_it_is_written_and_a_link_carries_only_what_is_used() {
    let seen = "My notes\n\nTester\tatk\tDef\tCrit\t피해\nKim\t1,000\t\t50%\t1,495\nKim\t10\t1\t0%\t9\nLee\t?\t1\t0%\t9";
    let report = fit(&[("f", "Atk * (1 + Crit%) - target.Def"), ("x.target.Def", "5"), ("seen", seen)]);
    assert_eq!(["rows", "explained"].map(|id| report.figure(id).unwrap().text()), ["3", "2"]);
    assert!(has_warning(&report, "bad_rows") && !report.link.contains("Kim"));
    assert_eq!(calculate(&report.link, Lang::En, Depth::Quick).unwrap().summary, report.summary);
}

#[test]
fn a_mistake_names_its_key() {
    for (pair, code, key) in [
        (("unknown", "Q:1:2"), Code::BadValue, "unknown"),
        (("unknown", "K:5"), Code::BadValue, "unknown"),
        (("unknown", "K:5:1"), Code::BadValue, "unknown"),
        (("unknown", "K:1:5:0"), Code::BadValue, "unknown"),
        (("unknown", "K:1:5,K:1:5"), Code::BadValue, "unknown"),
        (("unknown", "K:0:1000,Def:1:1000"), Code::Limit, "unknown"),
        (("unknown", ""), Code::BadFormula, "x.K"),
        (("seen", "Atk,Def\n1,2"), Code::BadTable, "seen"),
        (("seen", ""), Code::BadTable, "seen"),
        (("f", "Atk +"), Code::BadFormula, "f"),
    ] {
        let error = explore::report(&build(&[pair]), Lang::En, Depth::Quick).unwrap_err();
        assert_eq!((error.code, error.key.as_str()), (code, key), "{pair:?}");
    }
}
