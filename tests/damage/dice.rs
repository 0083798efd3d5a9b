//! Pools, picks and functions, and the slips that the language catches.

use super::*;
use hitmath::{
    error::Code,
    formula::{BoundFormula, Dice, Formula, Rules, Source, inputs_of},
    report::Stat,
};

fn mean(formula: &str, keys: &str) -> Option<String> {
    exact(&report(formula, &format!("round=none {keys}")), "damage.mean")
}

#[test]
fn the_new_forms_have_their_worked_means() {
    for (formula, want) in [
        ("3d6dh", "133/24"),
        ("2d20KH1", "553/40"),
        ("4d6kh9 + 4d6dl9", "14"),
        ("repeat(0, 1 / 0) + repeat(d4, d6)", "35/4"),
        ("pick(1 / 0: 0, 4: 1, d6: 2)", "11/3"),
        ("w = d2; pick(0: 1, 6: w)", "7/2"),
        ("twice(x) = x - x; fresh() = d6; twice(d20) + abs(fresh() - fresh())", "35/18"),
        ("a = 1; f(x) = x + a; a = 10; f(a)", "11"),
        ("f(x) = x + 1; f(x) = f(x) * 2; f = 5; f(f)", "12"),
        ("r = d6; explode(roll(0, r), 0)", "7/4"),
        ("highest(1, 2, pick(0.5, 1000000.25))", "12000005/16"),
    ] {
        assert_eq!(mean(formula, "").as_deref(), Some(want), "{formula}");
    }
}

/// Whatever is dropped from one end is kept from the other, so the two means add up to that of the sum.
#[test]
fn large_pools_keep_an_exact_mean_that_their_chances_agree_with() {
    for (count, kept, die, each) in
        [(40, 15, "d20", 10.5), (300, 3, "2d6", 7.0), (12, 5, "explode(d10, 3)", 6.1105)]
    {
        let mut total = 0.0;
        for pool in [
            format!("highest({kept}, {count}, {die})"),
            format!("lowest({}, {count}, {die})", (count - kept).min(40)),
        ] {
            let report = report(&pool, "");
            let series = report.series("damage").unwrap();
            let from_chances: f64 = series.x.values.iter().zip(&series.y.values).map(|(x, y)| x * y).sum();
            assert!(exact(&report, "damage.mean").is_some(), "{pool}");
            assert!((from_chances / float(&report, "damage.mean") - 1.0).abs() < 1e-11, "{pool}");
            total += from_chances;
        }
        assert!(
            count - kept > 40 || (total - each * f64::from(count)).abs() < 1e-9,
            "{count} {die}: {total}"
        );
    }
}

#[test]
fn a_long_repeat_keeps_its_ends_its_gaps_and_its_deviation() {
    let long = report("repeat(3000, pick(0: 5, 3: 2, 4: 1))", "");
    assert_eq!(exact(&long, "damage.mean").as_deref(), Some("3750"));
    assert_eq!((float(&long, "damage.min"), float(&long, "damage.max")), (0.0, 12_000.0));
    assert!((float(&long, "damage.sd").powi(2) - 3000.0 * (34.0 / 8.0 - 1.5625)).abs() < 1e-6);
    // No sum of 0s, 3s and 4s is 5, so this never divides by zero.
    assert!(try_report("1 / (repeat(900, pick(0: 5, 3: 2, 4: 1)) - 5)", "").is_ok());
    assert!(try_report("1 / (repeat(900, pick(0: 5, 3: 2, 4: 1)) - 6)", "").is_err());
}

#[test]
fn an_endless_explosion_is_unbounded_unless_something_caps_it() {
    let endless = f64::INFINITY;
    for (formula, highest) in [
        ("d6!", endless),
        ("floor(3d6! / 100)", endless),
        ("repeat(d4!, d6)", endless),
        ("min(d6!, 20)", 20.0),
        ("min(d6!, 5000)", 5000.0),
        ("r = d6!; if(r > 900, 900, r)", 900.0),
        ("d6! >= 8", 1.0),
        ("100 - d6!", 99.0),
    ] {
        let report = report(formula, "");
        assert_eq!(float(&report, "damage.max"), highest, "{formula}");
        assert_eq!((exact(&report, "damage.mean"), warning(&report, "inexact")), (None, None), "{formula}");
    }
    assert_eq!(float(&report("d6!", "hp=1000"), "hits.min"), 1.0);
}

#[test]
fn the_best_half_of_a_hundred_dice_is_as_icepool_has_it() {
    // From icepool 2.1.3, which takes over a minute.
    let pool = report("highest(50, 100, d100)", "");
    assert!(
        exact(&pool, "damage.mean")
            .unwrap()
            .starts_with("188127021452145214521452145214521452145214521452145284045065")
    );
    assert!((float(&pool, "damage.sd") - 161.372_664_904_961).abs() < 1e-9);
}

#[test]
fn a_pool_that_is_too_large_is_refused() {
    for formula in [
        "repeat(1e9, d6)",
        "repeat(1e30, d6)",
        "repeat(2000, roll(1, 1e6))",
        "repeat(5000, sqrt(d20))",
        "repeat(1e6, repeat(1e6, chance(0.5)))",
        "highest(500, 1000, d1000)",
        "highest(5e8, 1e9, d2)",
        "highest(1e8, 1e9, sqrt(d2))",
        "highest(5, 10, roll(1, 1e12))",
        "explode(d6, 1e9)",
        "explode(chance(0.999999999))",
    ] {
        assert_eq!(try_report(formula, "").err().map(|error| error.code), Some(Code::Limit), "{formula}");
    }
    let doubling: String = (1..40).map(|at| format!("f{at}(x) = f{0}(f{0}(x))\n", at - 1)).collect();
    assert_eq!(try_report(&format!("f0(x) = x\n{doubling}1"), "").unwrap_err().code, Code::Limit);
}

#[test]
fn the_policy_rounds_inside_a_pool_but_not_its_sum_or_a_weight() {
    for (formula, keys, want) in [
        ("repeat(4, d2 * 0.75)", "stage=steps", "2"),
        ("repeat(4, pick(0.5, 0.5))", "stage=steps", "2"),
        ("pick(0: 0.5, 8: 1.5)", "stage=inputs", "6"),
    ] {
        assert_eq!(mean(formula, &format!("round=floor {keys}")).as_deref(), Some(want), "{formula}");
    }
}

#[test]
fn a_line_goes_on_from_the_one_above_only_where_that_is_meant() {
    for (formula, want) in [
        ("a = 10 +\n  # why\n 5 *\n2", "20"),
        ("a = 10\n\n* 3 # tripled\n- 1\n/ 2", "59/2"),
        ("a = 10\n− 4", "6"),
        ("a = 10\n-4 + a", "6"),
        ("a = 10;\n+ 4", "4"),
        ("a = 10%\n50", "50"),
        ("f(x) = x\n+ 1\n- f(2) + 9", "6"),
    ] {
        assert_eq!(mean(formula, "").as_deref(), Some(want), "{formula}");
    }
}

#[test]
fn a_slip_is_marked_and_comes_with_our_spelling() {
    for (formula, marked, advice) in [
        ("2d6r2", "2d6r2", "repeat(2, reroll(d6, 2))"),
        ("1 + 2d6ro<3", "2d6ro<3", "repeat(2, reroll(d6, 2))"),
        ("d6!>5", "d6!>5", "explode(d6) > 5"),
        ("6d6!kh2", "6d6!kh2", "highest(2, 6, explode(d6))"),
        ("4d6d1", "4d6d1", "highest(3, 4, d6)"),
        ("10d10cs>=7", "10d10cs>=7", "repeat(10, d10 >= 7)"),
        ("(1 + 2)d6", "d6", "dice(count, sides)"),
        ("2d(4 + 2)", "2d", "dice(count, sides)"),
        ("(d6)!", "!", "explode(x)"),
        ("explode(3)", "explode(3)", "always 3"),
        ("repeat(2.5, d6)", "repeat(2.5, d6)", "whole"),
        ("repeat(d4 - 2, d6)", "repeat(d4 - 2, d6)", "when d4 = 1."),
        ("repeat(3, 6 / (d4 - 2))", "6 / (d4 - 2)", "when d4 = 2 each time."),
        ("1 / (4d6kh3 - 17)", "1 / (4d6kh3 - 17)", "when 4d6kh3 = 17."),
        ("1 / pick(4, 2, 0)", "1 / pick(4, 2, 0)", "when pick(4, 2, 0) = 0."),
        ("pick(1: 2, 3)", "pick(1: 2, 3)", "every value a weight"),
        ("pick(1: -2, 3: 5)", "pick(1: -2, 3: 5)", "below 0"),
        ("f(x) = f(x); f(1)", "f", "call itself"),
        ("a = g(1); g(x) = x; a", "g", "further down"),
        ("Min(a) = a; 1", "Min", "built in"),
        ("f(a, b) = a; f(1)", "f(1)", "f(a, b)"),
        ("f(x) = x", "f", "last line"),
        ("chance(25)", "25", "chance(25%)"),
        ("chance(Rate)", "Rate", "chance(Rate%)"),
        ("min(d6 * 50, 9,999)", "9,999", "9999"),
        ("max(1,234,567.5, d6)", "1,234,567.5", "1234567.5"),
        ("FLOOR(17, 5)", "FLOOR", "floor(x / step) * step"),
        ("Random.Range(0.9f, 1.1f)", "Random.Range", "roll(900, 1100) / 1000"),
        ("Random.Range(1, 7)", "Random.Range", "roll(a, b - 1)"),
        ("Math.randomInt(5)", "Math.randomInt", "roll(0, n - 1)"),
        ("randi_range(1, 5)", "randi_range", "roll(a, b)"),
        ("FLOOR.MATH(17, 5)", "FLOOR.MATH", "floor(x / step) * step"),
        ("CEILING.MATH(17, 5)", "CEILING.MATH", "ceil(x / step) * step"),
        ("Mathf.Log(8, 2)", "Mathf.Log", "ln(x) / ln(base)"),
    ] {
        let error = try_report(formula, "x.Rate=25").expect_err(formula);
        assert_eq!((error.code, &*error.key), (Code::BadFormula, "f"), "{formula}");
        assert_eq!(&formula[error.span.clone().unwrap()], marked, "{formula}");
        assert!(error.to_string().contains(advice), "{formula}: {error}");
    }
}

#[test]
fn what_is_probably_not_meant_gets_a_warning() {
    for (formula, code, is_due) in [
        ("r = d20; highest(1, 2, r)", "no_fresh_roll", true),
        ("r() = d20; highest(1, 2, r())", "no_fresh_roll", false),
        ("reroll(2d6, 2)", "rerolls_sum", true),
        ("reroll(1d6, 2)", "rerolls_sum", false),
        ("d6 + 10%", "added_percent", true),
        ("a = d6; a * 2 - 10%  # less a tenth\n", "added_percent", true),
        ("a = d2 + 5%; d6 * (a + 10%) * (1 + 5%)", "added_percent", false),
        ("40-60", "negative_range", true),
        ("a = 4 - 6; a + 60 - 40", "negative_range", false),
        ("min(d6,9,999)", "grouped_number", true),
        ("min(d6, 9, 999) + max(0,100, d6) + clamp(d6,1,100)", "grouped_number", false),
        ("max(2d20)", "sum_of_dice", true),
        ("10d10 >= 7", "sum_of_dice", true),
        ("s = 4d6; (3d6 >= 11) + (2d6 > 5) + (s > 5)", "sum_of_dice", false),
        ("highest(4, 3, d6)", "keeps_all", true),
        ("pick(10%: 200, 90%: 100)", "pick_order", true),
        ("100 * pick(100%: 3, 150%: 1)", "pick_order", false),
        ("p = 25; chance(p)", "certain_chance", true),
        ("a = 1; a = 2; a", "unused_line", true),
        ("f(x) = x; 1", "unused_line", true),
        ("a = 1; b = a", "unused_line", false),
    ] {
        assert_eq!(warning(&report(formula, ""), code).is_some(), is_due, "{formula}");
    }
    let swept = report("chance(Rate)", "x.Rate=0.5 sweep=x.Rate from=0 to=3 step=1 plot=damage.mean");
    assert_eq!(swept.series("sweep").unwrap().y.values, [0.0, 1.0, 1.0, 1.0]);
}

#[test]
fn a_name_is_an_input_until_a_line_defines_it() {
    let names = |text| inputs_of(text).into_iter().map(|input| input.name).collect::<Vec<_>>().join(" ");
    assert_eq!(names("f(x) = x + b; b = 2; dmg = dmg * b; f(x) + 4d6kh3 + 2d6r2 + d1max"), "b dmg x d1max");
}

#[test]
fn the_work_shows_each_roll_and_every_digit_that_matters() {
    for (formula, keys, step) in [
        ("4d6kh3", "", "4d6kh3 rolls 1, 3, 4, 6 and keeps 3 + 4 + 6 = 13"),
        ("wound(r) = r >= 3; repeat(3, wound(d6))", "", "wound(4) = 1"),
        ("repeat(2, floor(d4 * 1.25))", "", "floor(d4 * 1.25): 2.5 → 2"),
        ("100 * 1.15", "round=floor arith=f64", "114.99999999999999 → 114"),
        ("115 - 1 / 3e7", "round=floor", "114.9999… → 114"),
        ("1 + 1 / 3e7", "round=ceil", "1.00000003… → 2"),
    ] {
        let steps = report(formula, keys).steps;
        assert!(steps.iter().any(|shown| shown.contains(step)), "{formula}: {steps:#?}");
    }
}

#[test]
fn the_float_check_sees_into_pools_and_follows_the_hit_points() {
    for (formula, keys, said) in [
        ("repeat(3, floor(roll(90, 110) * 1.15))", "", "roll(90, 110) = 100 each time"),
        ("floor(20d6kh19 * 1.15)", "", "20d6kh19 = 100"),
        ("floor(repeat(10, pick(0.1, 0.1)))", "", "deals 0 where exact arithmetic gives 1"),
        ("0.1", "round=none hp=1", "an f64 engine needs 11 hits"),
    ] {
        let report = report(formula, keys);
        let text = warning(&report, "float_differs").unwrap_or_default();
        assert!(text.contains(said), "{formula}: {text}");
    }
    let says_so = |formula| {
        report(formula, "arith=f64 hp=9").assumptions.iter().any(|text| text.contains("added up exactly"))
    };
    assert!(says_so("d6") && !says_so("2 * chance(0.5)"));
}

#[test]
fn a_pool_is_monotonic_in_its_values_but_not_in_what_it_chooses_by() {
    for (formula, is_proved) in [
        ("highest(2, 4, d6 + A) + pick(A: 1, 2 * A: 3)", true),
        ("f(x) = x + d6; repeat(3, f(A))", true),
        ("repeat(A, d6 - 4)", false),
        ("pick(1: A, 2: 1)", false),
        ("reroll(d6 + A, 3)", false),
        ("pick(A, -A)", false),
    ] {
        assert_eq!(
            Formula::parse(formula).unwrap().is_monotonic(0, None, &[0.into()]),
            is_proved,
            "{formula}"
        );
    }
}

#[test]
fn an_input_can_roll_once_a_hit() {
    let formula = Formula::parse("a - a + chance(a / 5) * 0 + repeat(2, a)").unwrap();
    let formula = formula.with_rolls(&[(0, Dice { count: 1, sides: 4 })]).unwrap();
    let hit = BoundFormula { formula, values: vec![1.into()] }.hit(&Rules::PLAIN).unwrap();
    assert_eq!((hit.chart().0, hit.stat(Stat::Mean)), (vec![4.0, 6.0, 8.0, 10.0], 7.into()));
}

#[test]
fn the_lines_after_a_hit_read_the_formula_and_have_their_own_errors() {
    let read = |after: &str| {
        let text = "crit = chance(0.5)\nheal(x) = x / 2\n10".into();
        let unrounded = vec!["hp.left".into(), "hit.damage".into()];
        Formula::read(&Source {
            text,
            after: after.into(),
            after_key: "after",
            unrounded,
            ..Source::default()
        })
    };
    let formula = read("hp.left = hp.left + crit * heal(hit.damage)").unwrap();
    assert_eq!((formula.idle_lines(&[]), formula.inputs().len()), (vec![], 1));
    for (after, marked) in
        [("a = 1\ncrit = 2", "crit"), ("hit.damage = 1", "hit.damage"), ("5", "5"), ("a = (1", "(")]
    {
        let error = read(after).err().unwrap();
        assert_eq!((&*error.key, &after[error.span.clone().unwrap()]), ("after", marked));
    }
}

#[test]
fn named_lines_are_reported_as_the_formula_reads_them() {
    let formula = "raw = 1; raw = raw + d4 / 2 - 2; a.b = 2.5 * 3; 10";
    for (keys, raw, other) in [("", "1/4", "15/2"), ("stage=inputs", "1/4", "6"), ("stage=steps", "0", "7")] {
        let report = report(formula, &format!("lines=raw,a.b round=floor least=3 {keys}"));
        let means = ["line.raw.mean", "line.a.b.mean"].map(|id| exact(&report, id).unwrap());
        assert_eq!(
            (means, warning(&report, "unused_line")),
            ([raw, other].map(String::from), None),
            "{keys}"
        );
    }
    let error = try_report(formula, "lines=rwa").unwrap_err();
    assert!(error.key == "lines" && error.to_string().contains("“raw”"), "{error}");
}

#[test]
fn an_input_that_was_renamed_and_named_back_leaves_a_link_that_opens() {
    let first = report("Atk * Mul + Add", "x.Atk=20.7 x.atk=5");
    let reopened = hitmath::build::link::read(&first.link).unwrap();
    let again = explore::report(&reopened, Lang::En, Depth::Quick).unwrap();
    assert!(float(&again, "damage.mean") == 89.0 && warning(&again, "unused_input").is_some());
}

#[test]
fn a_name_with_no_value_gets_advice_on_what_it_may_have_meant() {
    for (formula, keys, advice) in [
        ("50 - b.def", "targets=hp,def\n9,1", "write target.def in"),
        ("Nd6", "", "dice(N, 6)"),
        ("d%", "", "1d100"),
        ("4dF", "", "repeat(4, roll(-1, 1))"),
        ("swing() = d8; swing + 1", "", "swing()"),
    ] {
        let error = try_report(formula, keys).unwrap_err();
        assert!(error.to_string().contains(advice), "{error}");
    }
}

/// Each size takes another method: long exact weights, the recurrence, floats, and the transform.
#[test]
fn a_repeat_has_the_chances_of_the_written_sum() {
    for (count, roll) in [
        (5, "pick(1: 7, 2: 1e7, 5: 3, 6: 1, 9: 1e5, 10: 2) + 2 * d20"),
        (40, "reroll(d6, 2)"),
        (60, "pick(0: 999983, 3: 1, 7: 12345)"),
    ] {
        let written = vec![roll; count].join(" + ");
        let [ours, theirs] =
            [format!("repeat({count}, {roll})"), written].map(|sum| mean(&format!("mod({sum}, 7)"), ""));
        assert!(ours.is_some() && ours == theirs, "{count} {roll}");
    }
    let wide = report("repeat(8, roll(3000, 4000) * pick(2: 3, 3: 1))", "");
    let variance = (3500.0_f64.powi(2) + 83_500.0) * 5.25 - 7875.0_f64.powi(2);
    assert_eq!((exact(&wide, "damage.mean").as_deref(), warning(&wide, "estimated")), (Some("63000"), None));
    assert!((float(&wide, "damage.sd").powi(2) / (8.0 * variance) - 1.0).abs() < 1e-11);
}

#[test]
fn keeping_with_long_weights_matches_the_highest_written_out() {
    let die = "pick(1: 999983, 2: 5, 4: 77777, 7: 1)";
    let lines = format!("a = {die}; b = {die}; c = {die}; e = {die}; ");
    let written = mean(&format!("{lines} mod(a + b + c + e - min(a, b, c, e), 5)"), "");
    assert!(written.is_some() && written == mean(&format!("mod(highest(3, 4, {die}), 5)"), ""));
}
