use super::*;
use hitmath::explore::suggest;

#[test]
fn a_goal_on_a_chance_reads_a_percent() {
    let solved = |goal| {
        figure(&format!("durability?need=5000&solve=percent&from=1&to=999&goal=lasts>={goal}"), "solved")
    };
    assert_eq!(solved("90%25"), solved("0.9"));
    assert!(solved("0.9") > solved("0.5"));
}

#[test]
fn a_goal_on_a_figure_in_percent_reads_the_same_with_its_sign() {
    for goal in ["14", "14%25"] {
        assert_eq!(
            figure(&format!("move?solve=capped&from=0&to=100&goal=shown>={goal}"), "solved"),
            Some(14.0)
        );
    }
}

#[test]
fn both_ends_agree_with_a_sweep_whichever_way_the_figure_runs() {
    let formulas = [
        "A",
        "40-A",
        "mod(A*7,23)",
        "60/(A-5)",
        "60/A",
        "90/(A+d4)",
        "A*A/9",
        "A^1.5",
        "A^-1*50",
        "A*30/(A*A+9)",
        "sqrt(A)*d6",
        "ln(A)*9",
        "exp(A/7)",
        "mod(A*d3,23)",
    ];
    for (formula, from) in formulas.into_iter().flat_map(|formula| [(formula, 0), (formula, -10)]) {
        let range = format!("damage?f={formula}&x.A=1&from={from}&to={}", from + 30);
        let swept = report(&format!("{range}&sweep=x.A&plot=damage.mean"));
        let series = swept.series("sweep").unwrap();
        for (sign, bound) in
            [">=", "<="].into_iter().flat_map(|sign| [0, 3, 17, 30, 99].map(|bound| (sign, bound)))
        {
            let meets = |y: f64| if sign == ">=" { y >= bound.into() } else { y <= bound.into() };
            let good: Vec<f64> =
                (0..=30).filter(|&at| meets(series.y.values[at])).map(|at| series.x.values[at]).collect();
            for (find, want) in [("smallest", good.first()), ("largest", good.last())] {
                let query = format!("{range}&solve=x.A&goal=damage.mean{sign}{bound}&find={find}");
                assert_eq!(figure(&query, "solved"), want.copied(), "{query}");
            }
        }
    }
}

#[test]
fn a_range_too_long_to_scan_is_bisected_or_refused() {
    let range = "x.A=1&solve=x.A&from=0&to=1e12&goal=damage.mean>=123456789012";
    assert_eq!(figure(&format!("damage?f=A*2&{range}"), "solved"), Some(61_728_394_506.0));
    assert_eq!(refusal(&format!("damage?f=mod(A,7)&{range}")), (Code::Limit, "step".into()));
}

#[test]
fn a_divisor_that_stays_positive_is_bisected() {
    let solve = "damage?f=1e9*100/(100+Def)&x.Def=0&round=floor&solve=x.Def&to=1e12&goal=damage.mean>=10&find=largest";
    assert_eq!(figure(&format!("{solve}&from=0"), "solved"), Some(9_999_999_900.0));
    assert_eq!(refusal(&format!("{solve}&from=-200")), (Code::Limit, "step".into()));
}

#[test]
fn an_end_that_meets_the_goal_is_not_called_the_smallest() {
    let summary = report("move?solve=capped&from=0&to=100&goal=shown>=0").summary;
    assert!(summary.contains("already at 0%") && !summary.contains("smallest"), "{summary}");
}

#[test]
fn a_failure_is_the_answer() {
    assert!(report("move?solve=capped&from=0&to=100&goal=shown>=90").summary.starts_with("No value of"));
}

#[test]
fn a_blank_input_can_be_solved_for() {
    let report = report("damage?f=Atk&hp=100&solve=x.Atk&from=0&to=500&goal=hits.mean<=4");
    let values = ["solved", "damage.mean"].map(|id| report.figure(id).unwrap().value.to_f64());
    assert_eq!(values, [25.0, 25.0]);
    assert!(!report.link.contains("x.Atk="));
}

#[test]
fn a_bare_90_on_a_chance_is_offered_as_a_percent() {
    let link = "#/durability?need=5000&solve=percent&from=1&to=999&goal=lasts>=90&v=1";
    assert!(calculate(link, Lang::En, Depth::Quick).unwrap_err().to_string().contains("90%?"));
}

#[test]
fn the_first_goal_is_a_little_better_than_the_build_unless_it_is_a_breakpoint() {
    for (link, goal) in [
        ("#/durability?percent=500&v=1", "uses.mean>=8600"),
        ("#/damage?f=d2&hp=4&v=1", "hits.mean<=2.6"),
        ("#/damage?f=40&hp=100&v=1", "hits.mean<=3"),
    ] {
        let build = link::read(link).unwrap();
        let calculator = calculators::of(&build).unwrap();
        let report = explore::report(&build, Lang::En, Depth::Quick).unwrap();
        let figures = suggest::figures(calculator, &build, Some(&report), Lang::En);
        assert_eq!(suggest::goal(suggest::usual_figure(calculator, &figures).unwrap()), goal);
    }
}
