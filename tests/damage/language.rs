use super::*;
use hitmath::error::Code;

#[test]
fn formulas_have_their_worked_means() {
    for (formula, want) in [
        ("10 + -2^2", "6"),
        ("2^-1 + 2^3^2", "1025/2"),
        ("6 × 2 ÷ 4 − 1", "2"),
        ("（１＋２）＊３", "9"),
        ("1e3 + 1.5e-1 + .5", "20013/20"),
        ("a = 2 # twice; not a line\r\n\r\na = a + 1; a * 50%", "3/2"),
        ("(not 1 > 2) + (1 and 0) + (0 or 7) + (2 <> 3 && !0)", "3"),
        ("0 and 1 / 0", "0"),
        ("MAX(1, 5, 3) + Clamp(9, 0, 4) + abs(-2) + mod(1, -5)", "7"),
        ("floor(1.239, 2) + ceil(11, -1)", "2123/100"),
        ("sqrt(9/4) + 8^(2/3) + ln(1) + exp(0) + (-8)^(1/3)", "9/2"),
        ("=IF(2>1, Math.floor(2.5f), 0)", "2"),
        ("a = Floor(1.25, 1); =FLOOR(2.5) + a", "16/5"),
        ("x = -7.77; =10 + if(x < 0, -ceil(-x, 1), ceil(x, 1))", "11/5"),
        ("max(1,\n  2)", "2"),
        ("2d6 + d20 + dice(d2, 4)", "85/4"),
        ("chance(150%) + chance(-1)", "1"),
        ("n = roll(0, 2); q = 6 / n; if(n, q, 0) + if(n, q, 1)", "19/3"),
        ("if(chance(0), 9^9^9^9, 1)", "1"),
        ("1^(10^100) + 0^0", "2"),
    ] {
        assert_eq!(exact(&report(formula, "round=none"), "damage.mean").as_deref(), Some(want), "{formula}");
    }
}

#[test]
fn a_mistake_is_marked_and_comes_with_advice() {
    for (formula, marked, advice) in [
        ("a = 1\n(a + 2", "(", "Line 2, character 1: This bracket is never closed"),
        ("1 +", "+", "missing after"),
        ("1 + 2)", ")", "never opened"),
        (
            "공격 = 2; flor(공격)",
            "flor",
            "characters 9–12: There is no function “flor”. Did you mean “floor”?",
        ),
        ("=ROUNDDOWN(2.5, 0)", "ROUNDDOWN", "trunc(x, places)"),
        ("=ROUNDUP(-7.77, 1)", "ROUNDUP", "if(x < 0, -ceil(-x, places), ceil(x, places))"),
        ("=CEILING(17, 5)", "CEILING", "ceil(x / step) * step"),
        ("=1 + FLOOR(17, 5)", "FLOOR", "floor(x / step) * step"),
        ("=EVEN(3)", "EVEN", "ceil(x / 2)"),
        ("fmod(-7, 2)", "fmod", "a - b * trunc(a / b)"),
        ("Math.round(2.5)", "Math.round", "half_up"),
        ("1 > 2 ? 3 : 4", "?", "if(a, b, c)"),
        ("if chance(25%) then 20 else 10", "chance", "if(a, b, c)"),
        ("3 x 2", "x", "a * b"),
        ("2(3 - 1)", "(", "put * before the bracket"),
        ("7 % 2", "2", "mod(a, b)"),
        ("7 // 2", "//", "floor(a / b)"),
        ("if(1 = 2, 3, 4)", "=", "=="),
        ("1,200", ",", "1200"),
        ("1 < 2 < 3", "<", "two at a time"),
        ("clamp(1, 2)", "clamp(1, 2)", "clamp(x, lo, hi)"),
        ("roll(1.5, 3)", "roll(1.5, 3)", "whole numbers"),
        ("2d0", "2d0", "one side"),
        ("sqrt(-1)", "sqrt(-1)", "below 0"),
        ("d4 + 10 / (roll(1, 90) - 77)", "10 / (roll(1, 90) - 77)", "when roll(1, 90) = 77."),
        ("n = 3d6; 1 / (n + d2 - 20)", "1 / (n + d2 - 20)", "when 3d6 = 18, d2 = 2."),
    ] {
        let error = try_report(formula, "").unwrap_err();
        assert_eq!((error.code, &*error.key), (Code::BadFormula, "f"), "{formula}");
        assert_eq!(&formula[error.span.clone().unwrap()], marked, "{formula}");
        assert!(error.to_string().contains(advice), "{formula}: {error}");
    }
}

#[test]
fn inputs_are_never_silently_zero_or_dropped() {
    let error = try_report("Attack * 2", "x.attack=5").unwrap_err();
    assert_eq!((error.code, &*error.key), (Code::BadFormula, "x.Attack"));
    assert!(error.to_string().contains("“attack”"));
    let error = try_report("Atk * Mul + Add", "x.atk=5").unwrap_err();
    assert_eq!((error.code, &*error.key), (Code::UnknownKey, "x.atk"));
    let spare = report("Atk", "x.Atk=1 x.Atk2=5");
    assert!(warning(&spare, "unused_input").is_some() && spare.link.contains("x.Atk2=5"));
}

#[test]
fn any_short_text_gets_an_answer_or_an_error_inside_it() {
    let pieces: Vec<_> =
        "1 0 2.5 d6 a 가 ( ) , ; = + - * / ^ % < not or if( roll( floor( # \n × e . !".split(' ').collect();
    let mut random = hitmath::odds::uniforms(3).map(|share| pieces[(share * pieces.len() as f64) as usize]);
    for length in (0..8000).map(|at| at % 8) {
        let formula: String = random.by_ref().take(length).collect();
        if let Some(span) = try_report(&formula, "x.a=2").err().and_then(|error| error.span.clone()) {
            assert!(formula.get(span).is_some_and(|marked| !marked.is_empty()), "{formula}");
        }
    }
}

#[test]
fn a_sign_is_not_a_step() {
    for formula in ["100 + -A * 10", "100 - A * 10", "100 + -(A) * 10", "100 + -250% * 10"] {
        assert_eq!(float(&report(formula, "stage=steps x.A=2.5"), "damage.mean"), 75.0, "{formula}");
    }
}

#[test]
fn dice_have_a_small_d_and_a_capital_makes_a_name() {
    for (name, dice) in [("D20", "d20"), ("2D6", "2d6")] {
        assert_eq!(float(&report(name, &format!("x.{name}=3")), "damage.max"), 3.0);
        let error = try_report(name, "").unwrap_err().to_string();
        assert!(error.contains(&format!("“{dice}”")), "{error}");
    }
}
