//! Each method of the solver, on both sides of where it takes over, against first passage or a closed form.

use crate::{assert_close, figure, report, try_report, warns};
use hitmath::{error::Code, report::Report};

const STATS: [&str; 6] = ["hits.mean", "hits.sd", "hits.p5", "hits.p50", "hits.p95", "kill"];

#[track_caller]
fn assert_same(stateful: &str, plain: &str) {
    let (stateful, plain) = (report(stateful), report(plain));
    assert!(!warns(&stateful, "estimated"), "{}", stateful.link);
    STATS.iter().for_each(|id| assert_close(&stateful, id, figure(&plain, id)));
}

#[track_caller]
fn assert_within_error(report: &Report, id: &str, want: f64) {
    let value = &report.figure(id).unwrap().value;
    assert!(
        (value.to_f64() - want).abs() <= value.error_bound().max(1e-6 * want),
        "{id} is {value:?}, not {want}"
    );
}

/// Assigning the health to itself keeps the solver stepping.
const STEPPED: &str = "after=hp.left = hp.left + 0";

#[test]
fn stepping_agrees_with_first_passage_on_a_grid_and_on_a_list() {
    for keys in [
        "f=roll(10, 40) * if(chance(25%), 2, 1)&hp=700&within=22",
        "f=3d6&hp=100.5&within=10",
        "f=if(chance(20%), 0, roll(5, 9) * 1.15)&round=none&hp=90&within=14",
        "f=roll(1, 30) - 10&least=2&hp=80&within=9",
        "f=roll(10, 19) * 0.35&round=chance&hp=40&within=8",
        "f=roll(1, 8) * 1000&hp=50001&within=11",
        // A line so long that it is hit in parts.
        "f=roll(1, 60) * 700 + roll(0, 699)&hp=200000&within=9",
        // Too far apart for a grid, and on no lattice that one could hold.
        "f=pick(1234567, 3000001, 7777773)&hp=60000000&within=15",
        "f=sqrt(d3 + 1)&round=none&hp=20&within=12",
        "f=if(chance(1%), 10 ^ 14, d6)&hp=100&within=20",
    ] {
        assert_same(&format!("{keys}&{STEPPED}"), keys);
    }
}

#[test]
fn the_fewest_and_the_most_hits_count_the_unlikeliest_fights_too() {
    let report = report(&format!("f=d20&hp=300&{STEPPED}"));
    assert_eq!([figure(&report, "hits.min"), figure(&report, "hits.max")], [15.0, 300.0]);
    assert_close(&crate::report("f=d6 - 1&hp=30&after=hp.left = hp.left + 0"), "hits.max", f64::INFINITY);
}

#[test]
fn a_special_first_hit_hands_over_to_first_passage_or_steps_to_the_same_answer() {
    // The first hit is worth a plain one and 500 more.
    for hp in [1_500_i64, 2_000, 9_000, 1_000_000_000_000] {
        let within = (hp - 500) * 2 / 7;
        for test in ["hit.number == 1", "hp.left == hp.full"] {
            let special = format!("f=d6 + if({test}, 500, 0)&hp={hp}&within={within}");
            assert_same(&special, &format!("f=d6&hp={}&within={within}", hp - 500));
        }
    }
    let wide = "hp=1000000000000&within=1998001998";
    assert_same(
        &format!("f=d1000 + (hit.number == 1) - (hit.number == 2)&{wide}"),
        &format!("f=d1000&{wide}"),
    );
}

#[test]
fn rolled_health_gives_the_same_by_passages_and_by_stepping() {
    for hp in ["roll(100, 399)", "roll(100, 400)"] {
        assert_same(&format!("f=d20&hp={hp}&within=25&{STEPPED}"), &format!("f=d20&hp={hp}&within=25"));
    }
}

#[test]
fn a_squad_takes_the_sum_of_its_targets() {
    let one = report("f=d6&hp=20");
    for count in [5.0, 10_000_f64] {
        let squad = report(&format!("f=d6&hp=20&count={count}"));
        assert!(!warns(&squad, "estimated"), "{count}");
        assert_close(&squad, "hits.mean", count * figure(&one, "hits.mean"));
        assert_close(&squad, "hits.sd", count.sqrt() * figure(&one, "hits.sd"));
    }
}

#[test]
fn a_large_squad_is_convolved_to_the_same_answer_as_stepping() {
    for keys in [
        "f=roll(2, 9) * 100&hp=40000&count=3&within=215",
        "f=if(chance(30%), d6 * 10000, 0)&hp=200000 + 50000 * d3&count=6&within=150",
    ] {
        let (convolved, stepped) = (report(keys), report(&format!("{keys}&{STEPPED}")));
        assert!(convolved.series("left").is_none() && !warns(&convolved, "estimated"), "{keys}");
        for id in STATS.iter().chain(&["slain.mean", "slain.p5", "slain.p95"]) {
            assert_close(&convolved, id, figure(&stepped, id));
        }
    }
}

#[test]
fn a_squad_with_no_overkill_is_one_large_target_at_any_health() {
    for (chance, hp, count) in [(0.5, 1e6, 7.0), (0.5, 1e12, 3.0), (1e-7, 10.0, 40.0)] {
        let keys = format!("f=10 * chance({chance})&within={}", hp * count / 10.0 / chance);
        let squad = report(&format!("{keys}&hp={hp}&count={count}"));
        let one = report(&format!("{keys}&hp={}", hp * count));
        assert!(!warns(&squad, "estimated"), "{keys}");
        STATS.iter().for_each(|id| assert_within_error(&squad, id, figure(&one, id)));
        assert!(squad.figure("kill").is_some_and(|kill| !kill.value.is_estimate()), "{keys}");
    }
}

#[test]
fn a_linear_stretch_has_the_rules_that_its_healths_have_one_by_one() {
    for keys in [
        "f=roll(20, 60)&after=hp.left = HP + 17",
        "f=roll(20, 60)&after=hp.left = if(HP <= 90, 0, if(HP == 333, 500, HP))",
        "f=roll(20, 60)&after=hp.left = HP + if(300 < HP and HP < 340, 25, 0)",
        "f=roll(20, 60)&after=hp.left = HP - min(9, floor(HP / 40)) + max(0, 4 - floor(HP / 70))",
        "f=roll(20, 60)&after=hp.left = HP + if((HP - 200) * (HP - 230) < 0, 15, 0)",
        "f=roll(20, 60)&after=hp.left = HP + if(mod(HP, 50) == 0, 15, 0)",
        "f=roll(20, 60)&after=hp.left = HP + if(floor(HP / 40) - floor(HP / 41) > 0, 15, 0)",
        "f=roll(20, 60)&after=hp.left = HP + d3 * chance(max(0, min(HP - 400, 420 - HP))%)",
        "f=d20 + Rage&after=Rage = max(0, min(HP - 400, 420 - HP))",
        "f=d20 + max(0, min(HP - 400, 420 - HP)) + if(HP < 100, 9, 0)",
    ] {
        // Nothing is known of how `abs` changes, so there every health is evaluated.
        let [leaping, each] =
            ["hp.left", "abs(hp.left)"].map(|name| keys.replace("HP", name) + "&hp=600&within=20");
        assert_same(&leaping, &each);
    }
}

#[test]
fn a_duel_is_the_same_whichever_way_its_lines_run() {
    let steals = "own.left = own.left + floor(hit.damage / 6)";
    for keys in [
        format!(
            "f=roll(5, 20)&hp=70&health=90&regen=2&after={steals}&mob_f=roll(3, 12) * if(chance(30%), 2, 1)"
        ),
        format!("f=d6&hp=15&health=200&count=2&mob_after={steals} - 3&mob_f=2d10 + 9"),
        format!("f=d9&hp=40&health=40&regen=0.5&after={steals}&mob_after={steals}&mob_f=d12"),
    ] {
        // A hit that reads a health has the lines turned to run along the defender's.
        let (across, along) = (report(&keys), report(&format!("{keys} + 0 * hp.left")));
        for id in ["win", "lose", "draw", "win.time", "win.left"] {
            assert_close(&across, id, figure(&along, id));
        }
    }
}

#[test]
fn the_health_left_by_like_hits_is_what_stepping_leaves() {
    for (keys, share) in [
        ("f=roll(45, 54)&hp=100", 1e-12),
        ("f=7&hp=30.5", 1e-12),
        ("f=pick(0, 3, 5, 80)&hp=20 + d4", 1e-12),
        ("f=roll(40, 60) * if(chance(25%), 1.5, 1)&hp=500", 1e-12),
        ("f=if(chance(10%), d6, 0)&hp=100", 1e-12),
        ("f=roll(1, 2000)&hp=9000", 1e-4),
    ] {
        let [plain, stepped] = [keys.into(), format!("{keys}&{STEPPED}")].map(|keys| report(&keys));
        let [plain, stepped] = [&plain, &stepped].map(|report| report.series("left").unwrap());
        let at = |hits: &f64| Some(stepped.y.values[stepped.x.values.iter().position(|own| own == hits)?]);
        let pairs: Vec<_> =
            plain.x.values.iter().zip(&plain.y.values).filter_map(|(x, y)| Some((at(x)?, y))).collect();
        assert!(pairs.len() > 3, "{keys}");
        assert!(
            pairs.iter().all(|(want, got)| (want - *got).abs() <= share * pairs[0].0),
            "{keys}: {pairs:?}"
        );
    }
    let long = report("f=d6&hp=7000000000000");
    let left = &long.series("left").unwrap().y.values;
    assert!((left[32] / left[0] - 0.5).abs() < 1e-4 && left[left.len() - 1] < 1e-6 * left[0], "{left:?}");
}

/// The mean hits to get `steps` down, where each goes one down with this chance, and else one back up.
fn tug_of_war(chance: f64, steps: i32) -> f64 {
    let (mut step, mut mean) = (0.0, 0.0);
    for _ in 0..steps {
        step = (1.0 + (1.0 - chance) * step) / chance;
        mean += step;
    }
    mean
}

#[test]
fn a_fight_that_healing_drags_out_keeps_every_digit() {
    for (chance, steps) in [(0.9, 8), (0.25, 3), (0.25, 6), (0.25, 12), (0.25, 45), (0.25, 600), (0.5, 30)] {
        // A hit of 2 fells a target at 2, so its health is one more than the steps.
        let keys = format!("f=2 * chance({chance})&hp={}&after=hp.left = hp.left + 1", steps + 1);
        let (report, mean) = (report(&keys), tug_of_war(chance, steps));
        assert_close(&report, "hits.mean", mean);
        assert!(!warns(&report, "estimated"), "{keys}");
        if steps >= 45 {
            assert_close(&report, "hits.sd", mean);
            assert_close(&report, "hits.p50", -mean * (0.5_f64 + 1e-9).ln());
        }
    }
}

#[test]
fn the_geometric_tail_gives_the_percentiles_of_first_passage() {
    for chance in ["1%", "0.01%", "0.000001%"] {
        let keys = format!("f=if(chance({chance}), 10, 0)&hp=10&within=5000");
        assert_same(&format!("{keys}&{STEPPED}"), &keys);
    }
    let keys = "f=if(chance(0.1%), d6, 0)&hp=7&within=2000";
    assert_same(&format!("{keys}&{STEPPED}"), keys);
}

#[test]
fn past_ten_to_the_three_hundred_hits_it_cannot_be_won_in_practice() {
    let report = report("f=2 * chance(25%)&hp=700&after=hp.left = hp.left + 1");
    assert!(warns(&report, "unkillable") && report.summary.contains("in practice"), "{}", report.summary);
    assert!(figure(&report, "hits.mean").is_infinite() && report.figure("kill.ever").is_none());
}

#[test]
fn the_rarest_way_to_get_stuck_leaves_no_mean() {
    let report = report("f=if(hit.number <= 40, d6, 0)&hp=42");
    assert!(figure(&report, "hits.mean").is_infinite() && figure(&report, "kill.ever") < 1.0);
    assert_close(&report, "hits.p50", figure(&crate::report("f=d6&hp=42"), "hits.p50"));
}

#[test]
fn a_duel_is_the_same_as_two_fights_and_as_one() {
    for keys in [
        "f=if(chance(70%), roll(5, 12), 0)&hp=70&mob_f=d8&health=45&aps=1.37&regen=0.5",
        // So lopsided that first passage alone gives them.
        "f=d10&hp=90&mob_f=d4&health=300&aps=1.5",
        "f=if(chance(80%), d10, 0)&hp=40&mob_f=d4&health=500&mob_aps=2&first=mob",
        "f=d10 + mod(hit.number, 3)&hp=30&count=3&mob_f=d4&health=300&aps=1.5",
        "f=d10&hp=90&mob_f=0&health=30&regen=1",
        "f=d10&hp=90&mob_f=d20&health=30&first=mob",
        "f=d10&hp=2d6 + 9&count=3&mob_f=d6&health=30&time_limit=9",
    ] {
        let (apart, joint) = (report(keys), report(&format!("{keys}&after=own.left = own.left + 0")));
        for id in ["win", "lose", "draw", "win.time", "win.left"] {
            assert_close(&joint, id, figure(&apart, id));
        }
        for id in ["health.you", "health.mob"] {
            let [apart, joint] = [&apart, &joint].map(|report| &report.series(id).unwrap().y.values);
            assert!(apart.iter().zip(joint).all(|(a, b)| (a - b).abs() < 1e-6), "{keys}");
        }
    }
}

#[test]
fn a_rare_win_keeps_its_digits_though_you_led_at_first() {
    // The target's eighth hit all but always fells you.
    let keys = "f=d20&hp=230&mob_f=if(hit.number == 8, 500 * chance(1 - 10 ^ -12), d2)&health=200";
    let (apart, joint) = (report(keys), report(&format!("{keys}&after=own.left = own.left + 0")));
    assert!((figure(&joint, "win") / figure(&apart, "win") - 1.0).abs() < 1e-9);
    ["win.time", "win.left"].iter().for_each(|id| assert_close(&joint, id, figure(&apart, id)));
}

#[test]
fn a_lopsided_duel_costs_the_same_at_any_health() {
    let won = report("f=d6&hp=7000000000&mob_f=1&health=8000000000");
    assert_close(&won, "win", 1.0);
    assert_close(&won, "win.left", 0.75);
    assert_close(&report("f=d6&hp=1000000000&count=7&mob_f=1&health=8000000000"), "win", 1.0);
    assert_close(&report("f=d6&hp=7000000000000&mob_f=d6&health=8000000000"), "lose", 1.0);
}

#[test]
fn a_duel_that_drags_on_is_finished_by_elimination_or_by_its_steady_rate() {
    // Each round is won with chance p, or else lost with chance q.
    let (p, q) = (1e-7, 3e-7);
    let ends = p + (1.0 - p) * q;
    for joint in ["", "&after=own.left = own.left + 0"] {
        let report = report(&format!("f=5 * chance({p})&hp=5&mob_f=5 * chance({q})&health=5{joint}"));
        assert!(!warns(&report, "estimated"));
        assert_close(&report, "win", p / ends);
        assert_close(&report, "win.time", 1.0 / ends);
        assert_close(&report, "win.left", 1.0);
    }
    let stalemate =
        report("f=d6&hp=50&after=hp.left = hp.left + 6&mob_f=d4&health=30&regen=4&time_limit=1000000000");
    assert_close(&stalemate, "draw", 1.0);
}

#[test]
fn too_many_states_give_a_seeded_estimate_that_holds_its_error() {
    let keys = "f=roll(1, 90000000)&hp=200000000&within=4";
    let (rolled, plain) = (report(&format!("{keys}&{STEPPED}")), report(keys));
    assert!(warns(&rolled, "estimated") && rolled.figure("hits.mean").unwrap().value.is_estimate());
    STATS.iter().for_each(|id| assert_within_error(&rolled, id, figure(&plain, id)));
}

#[test]
fn a_rolled_fight_rolls_each_new_targets_health() {
    // The roll is too wide to list, and each target has 1, 2 or 3 hits of health.
    let report = report(&format!("f=roll(100000000, 109000000)&hp=d3 * 100000000 - 1&count=2&{STEPPED}"));
    assert!(warns(&report, "estimated"));
    assert_within_error(&report, "hits.mean", 4.0);
    assert_within_error(&report, "hits.sd", (4.0_f64 / 3.0).sqrt());
}

#[test]
fn billions_of_hits_are_extrapolated() {
    let report = report("f=d6 + if(mod(hit.number, 3) == 0, 3, 0)&hp=900000000000");
    assert!(warns(&report, "estimated"));
    assert_within_error(&report, "hits.mean", 2e11);
}

#[test]
fn an_error_names_its_hit_and_its_state() {
    let error = try_report("f=1 + 0 / (39 - Stacks)&after=Stacks = Stacks + 1&hp=100").unwrap_err();
    assert_eq!((error.code, &*error.key), (Code::BadFormula, "f"));
    assert!(
        ["hit 40", "divides by zero", "health is 61", "Stacks is 39"]
            .iter()
            .all(|part| error.to_string().contains(part)),
        "{error}"
    );
    let error =
        try_report("f=5&hp=100&mob_f=1&health=50&mob_after=own.left = 100 / (own.left - 95)").unwrap_err();
    assert_eq!((&*error.key, error.span.clone()), ("mob_after", Some(11..32)));
    // No fight gets to 7, so the error there is none of its business.
    assert_close(&report("f=pick(2, 4) + 0 / (hp.left - 7)&hp=10"), "hits.max", 5.0);
}

#[test]
fn memory_that_grows_for_ever_gets_a_message() {
    let error = try_report("f=Rage < 0&after=Rage = Rage + 1&hp=10").unwrap_err();
    assert!(error.code == Code::Limit && error.to_string().contains("Rage is"), "{error}");
    let error = try_report("f=Rage < 0&after=Rage = Rage * 2&x.Rage=1&hp=10").unwrap_err();
    assert!(error.code == Code::Limit && error.to_string().contains("On hit 4,096"), "{error}");
}
