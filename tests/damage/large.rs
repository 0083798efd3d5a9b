//! Rolls as wide as an MMO's, and the honesty of what is still estimated.

use super::*;
use hitmath::number::Num;

fn is_plain(report: &Report) -> bool {
    warning(report, "estimated").is_none() && report.figures.iter().all(|figure| !figure.value.is_estimate())
}

#[test]
fn a_long_fight_is_not_thrown_off_by_a_sampled_mean() {
    let formula = "roll(500000, 1500000) * roll(90, 110) / 100";
    let fight = report(formula, "hp=1e12 round=floor within=1000000");
    assert!(is_plain(&fight) && (float(&fight, "kill") - 0.499).abs() < 5e-4);
    // The remainders of a roll that is 1,000,001 long are those of 10,000 whole turns and one 0.
    let lost: i64 = (90..=110).map(|factor| (0..100).map(|roll| roll * factor % 100).sum::<i64>()).sum();
    let mean = Num::whole(1_000_000) - Num::ratio(lost * 10_000, 100 * 21 * 1_000_001);
    assert_eq!(exact(&fight, "damage.mean"), Some(mean.fraction()));
}

#[test]
fn sums_products_and_extremes_of_wide_rolls_are_not_sampled() {
    for (formula, mean, ends) in [
        ("roll(1, 100000) * roll(1, 100000)", "10000200001/4", [1.0, 1e10]),
        ("roll(1, 3e6) + roll(1, 4e6)", "3500001", [2.0, 7e6]),
        ("repeat(3, roll(1, 2e6) * 2)", "6000003", [6.0, 12e6]),
        ("max(roll(1, 1e6), roll(1, 1e6))", "1333334333333/2000000", [1.0, 1e6]),
        ("lowest(1, 2, roll(1, 1e6))", "666667666667/2000000", [1.0, 1e6]),
        ("base = roll(1, 1e8); base + base * 20%", "300000003/5", [1.2, 1.2e8]),
        ("roll(1, 1e7) > roll(1, 1e7)", "9999999/20000000", [0.0, 1.0]),
    ] {
        let report = report(formula, "round=none");
        assert!(warning(&report, "estimated").is_none(), "{formula}");
        assert_eq!(exact(&report, "damage.mean").as_deref(), Some(mean), "{formula}");
        assert_eq!([float(&report, "damage.min"), float(&report, "damage.max")], ends, "{formula}");
    }
}

#[test]
fn two_wide_rolls_and_rounded_steps_keep_to_the_tolerance() {
    for (formula, keys) in [
        (
            "(roll(1e6, 2e6) + roll(8e5, 27e5)) * roll(85, 100)% * if(chance(8%), 2.35, 1) * 1.15",
            "hp=2e8 within=55",
        ),
        ("min(3e6, max(roll(1e6, 2e6), roll(1e6, 2e6)) * roll(217, 255) / 255 * 1.7)", "hp=1e10 within=3800"),
        (
            "roll(2e6, 4e6) * roll(95, 105) / 100 * if(chance(26%), 2.35, 1) * 6.2",
            "stage=steps hp=1e12 within=40000",
        ),
    ] {
        assert!(is_plain(&report(formula, &format!("round=floor {keys}"))), "{formula}");
    }
}

#[test]
fn powers_long_repeats_and_sums_on_no_lattice_are_not_sampled() {
    let harmonic: f64 = (101..=120).map(|defence| 100.0 / f64::from(defence)).sum();
    for (formula, mean) in [
        ("repeat(10, 100 / (100 + d20))", harmonic / 2.0),
        ("repeat(100, roll(1, 1e6))", 50_000_050.0),
        ("r = roll(1, 1e8); r * r / 1e10", (1e8 + 1.0) * (2e8 + 1.0) / 6e10),
        ("sqrt(roll(1, 1e8))", 2e4 / 3.0 + 0.5e-4),
        ("roll(1, 1e8) ^ 1.5", 1e12 * (0.4 + 0.5e-8)),
    ] {
        let report = report(formula, "round=none");
        let found = &report.figure("damage.mean").unwrap().value;
        assert!(report.figure("damage.error").is_none() && !found.is_estimate(), "{formula}: {found:?}");
        assert!((found.to_f64() / mean - 1.0).abs() < 1e-6, "{formula}: {found:?}");
        assert!(!report.steps.is_empty(), "{formula} shows no work");
    }
}

#[test]
fn a_short_fight_with_a_rolled_crit_and_no_rounding_has_an_answer() {
    let fight = report(
        "roll(17515, 54413) * if(chance(17%), roll(120, 150) / 100, 1) * 6.2",
        "hp=330825 round=none within=1",
    );

    let kills =
        |percent: i64| (17_515..=54_413).filter(|roll| roll * percent * 62 >= 330_825_000).count() as f64;
    let chance = (0.83 * kills(100) + 0.17 * (120..=150).map(kills).sum::<f64>() / 31.0) / 36_899.0;
    assert!((float(&fight, "kill") - chance).abs() < 1e-9);
}

#[test]
fn a_wide_roll_can_come_to_nothing() {
    for formula in ["roll(1, 1e6) * 0", "roll(1, 1e6) - 2e6"] {
        assert_eq!(float(&report(formula, "hp=5"), "hits.mean"), f64::INFINITY, "{formula}");
    }
}

#[test]
fn the_full_report_has_every_rounding_and_the_float_check() {
    let mut build = Build::new("damage");
    [("f", "roll(5e6, 9e6) * 1.15 * if(chance(25%), 2.5, 1)"), ("round", "floor")]
        .iter()
        .for_each(|(key, text)| build.set(key, text));
    let full = explore::report(&build, Lang::En, Depth::Full).unwrap();
    let mut cells = full.table("policies").unwrap().rows.iter().flat_map(|row| &row.cells[1..]);
    assert!(cells.all(|cell| cell.value().is_some_and(|mean| !mean.is_estimate())));
    assert!(warning(&full, "float_differs").is_some_and(|text| text.contains("f64")));
}

#[test]
fn each_sampled_figure_says_about_and_holds_its_error() {
    // A roll times its own remainder is no product of independent rolls.
    let sampled =
        report("r = roll(1, 1e8); r * mod(r, 1e9) / 1e10", "round=none hp=1e12 within=3000000 aps=2");
    assert!(warning(&sampled, "estimated").is_some());
    let sd = (1.0 / 5.0 - 1.0 / 9.0_f64).sqrt() * 1e6;
    let truths = [
        ("damage.mean", 1e6 / 3.0),
        ("damage.sd", sd),
        ("damage.p50", 250_000.0),
        ("dps", 2e6 / 3.0),
        ("hits.mean", 3e6),
        ("hits.sd", 3e6_f64.sqrt() * sd * 3e-6),
        ("hits.p50", 3e6),
        ("time.mean", 1.5e6),
        ("kill", 0.5),
    ];
    for (id, truth) in truths {
        let figure = sampled.figure(id).unwrap();
        assert!(figure.text().starts_with("about "), "{id} is {}", figure.text());
        assert!(
            (figure.value.to_f64() - truth).abs() <= figure.value.error_bound(),
            "{id} is {:?}",
            figure.value
        );
        assert!(id == "kill" || figure.value.error_bound() < 0.05 * truth, "{id} is {:?}", figure.value);
    }
    assert!(
        sampled.figure("damage.mean").unwrap().text().ends_with(",000") && sampled.summary.contains("about")
    );
}

#[test]
fn an_engine_s_wide_hit_is_within_a_point_of_the_exact_one() {
    let engine = report("roll(50000, 1500000) * roll(90, 110) / 100", "round=floor arith=f64");
    let mean = &engine.figure("damage.mean").unwrap().value;
    assert!((mean.to_f64() - 774_999.54).abs() < 0.01 && (1.0..1.01).contains(&mean.error_bound()));
}

#[test]
fn a_bound_of_a_roll_is_solved_by_halves() {
    // Trying the billion values one by one would be refused.
    let solved = report("roll(50, Max)", "x.Max=100 solve=x.Max from=0 to=1e9 goal=damage.mean>=123456789");
    assert_eq!(float(&solved, "solved"), 2.0 * 123_456_789.0 - 50.0);
}
