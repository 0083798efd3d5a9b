//! Wide distributions against the same ones listed outcome by outcome.

use super::{Effort, Mixture, pair, part::Part, points::Points, ramp::Ramp, snap, strand::Strand};
use crate::{
    formula::{
        BoundFormula, Formula, Rules, Stage,
        dist::{Arithmetic, Distribution, Outcomes},
        eval::{Evaluator, RollMode},
        hits,
        scalar::{Binary, Test, to_num},
    },
    number::{Mode, Num, Policy, Value},
    odds::{Count, Stat},
};

fn rules(mode: Mode, places: i32, stage: Stage) -> Rules {
    Rules { policy: Policy::new(mode, places), stage, least: Some(Num::ZERO), ..Rules::PLAIN }
}

/// The damage kept wide, and listed.
fn both(formula: &str, rules: &Rules, effort: Effort) -> (Outcomes, Distribution) {
    let bound = BoundFormula { formula: Formula::parse(formula).unwrap(), values: Vec::new() };
    let [mut wide, mut listed] = [0; 2].map(|_| Evaluator::new(&bound, rules, RollMode::OPEN, u64::MAX));
    let (raw, plain) = (wide.wide_result(effort).unwrap(), listed.result().unwrap());
    (wide.finish_wide(&raw, effort).unwrap(), listed.finish(&plain).unwrap())
}

#[track_caller]
fn assert_within(got: &Value, want: &Value, error: f64, what: &str) {
    match got.exact().zip(want.exact()) {
        Some((got, want)) => assert_eq!(got, want, "{what}"),
        None => {
            let allowed = error + 1e-10 * want.to_f64().abs().max(1.0);
            assert!((got.to_f64() - want.to_f64()).abs() <= allowed, "{what}: {got:?} for {want:?}");
        }
    }
}

/// Each figure is exact where it says so, and else within the error that it gives.
fn assert_figures(wide: &Outcomes, listed: &Distribution, what: &str) {
    let listed = Outcomes::Listed(listed.clone());
    for stat in Stat::ALL {
        let (got, want) = (wide.stat(stat), listed.stat(stat));
        let error = match (wide, stat) {
            (Outcomes::Wide(mixture), Stat::Mean) => mixture.moments().mean_error,
            (Outcomes::Wide(mixture), Stat::Sd) => mixture.moments().sd_error,
            _ => got.error_bound(),
        };
        assert_within(&got, &want, error, &format!("{what}, {stat:?}"));
    }
    assert_within(&wide.zero(), &listed.zero(), wide.zero().error_bound(), what);
    assert!((wide.chart(100).1.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{what}");
}

/// Some of the cumulative chances, each within the error that it gives.
fn assert_chances(wide: &Mixture, listed: &Distribution, what: &str) {
    let mut upto = 0.0;
    for (place, chance) in listed.weights().chances().iter().enumerate() {
        upto += chance;
        if place % 37 == 0 {
            let (got, error) = wide.chance_below(&to_num(&listed.get(place)), true);
            assert_within(&got, &upto.into(), error, what);
        }
    }
}

const STRANDS: [&str; 14] = [
    "roll(2000, 3100) * roll(97, 101) / 100 * if(chance(25%), 2.35, 1)",
    "roll(0, 1200) * 7 / 8 - 300.5",
    "900 - roll(-400, 1100) * roll(2, 4) / 6",
    "min(1500, max(700.25, roll(1, 1300) * 1.5)) * chance(90%)",
    "floor(roll(100, 1300) * roll(9, 11) / 10) * 1.15 + d3",
    "crit = chance(30%); roll(1, 1100) * if(crit, 1.75, 1) + if(crit, 100, 0)",
    "(roll(1, 1100) + roll(1, 70)) * pick(3: 1, 1: 0.37)",
    "roll(d3, 1200) / 41 + (roll(0, 1100) * 1.5 >= roll(0, 30) * 40)",
    "roll(1000, 2100) * 100 / (100 + roll(3, 7)) * 1.01^12",
    "base = roll(1, 1100) * 1.5; base + 7 - base * if(chance(20%), d3, 0) / 7",
    "(roll(300, 1500) + roll(40, 1300)) * roll(9, 11) / 10 * if(chance(25%), 2.35, 1)",
    "min(1900, max(roll(200, 1400), roll(200, 1400)) * roll(6, 8) / 7 * 1.5)",
    "2000 - min(roll(1, 1200), roll(100, 1500)) * 1.15",
    "floor(round(roll(1000, 31000) * 6 / 7) * 2.35 + 0.3) * 1.1",
];

#[test]
fn strands_match_the_list_under_every_rounding() {
    for (at, formula) in STRANDS.into_iter().enumerate() {
        for (turn, mode) in Mode::ALL.into_iter().enumerate() {
            let (places, stage) =
                ([0, 0, 1, -1][(at + turn) % 4], [Stage::Final, Stage::Steps][(at + turn / 2) % 2]);
            // Rounding every step by chance makes too long a list to compare with.
            let stage = if mode == Mode::Chance || places < 0 { Stage::Final } else { stage };
            let (wide, listed) = both(formula, &rules(mode, places, stage), Effort::Fine);
            let what = format!("{formula}, {mode:?} to {places} at {stage:?}");
            assert_figures(&wide, &listed, &what);
            let Outcomes::Wide(mixture) = wide else { continue };
            if let Some(again) = mixture.listed(crate::work::Budget::new(3e6)) {
                assert_eq!(again.floats(), listed.floats(), "{what}");
                assert_figures(&Outcomes::Listed(again), &listed, &what);
            }
        }
    }
}

#[test]
fn a_rounded_strand_has_an_exact_mean() {
    let (wide, listed) = both(STRANDS[0], &rules(Mode::Even, 0, Stage::Final), Effort::Fine);
    assert!(wide.listed().is_none() && wide.stat(Stat::Mean).exact().is_some());
    assert_eq!(wide.stat(Stat::Mean), listed.mean());
}

#[test]
fn nested_roundings_have_the_moments_of_their_points() {
    let factors = [(97, 100), (47, 20), (3, 2), (31, 5), (100, 357), (6, 7)].map(|(a, b)| Num::ratio(a, b));
    let modes = [Mode::Floor, Mode::HalfUp, Mode::Even, Mode::Ceil, Mode::HalfDown];
    let rolls = [
        Points::even(90_000),
        Points::of_ramps(Ramp::of_sum(30_000, 50_000)),
        Points::of_ramps(Ramp::of_maximum(70_000)),
    ];
    for (at, points) in rolls.iter().enumerate() {
        for (first, depth) in (0..factors.len()).flat_map(|first| [1, 2, 3].map(|depth| (first, depth))) {
            let mut strand = Strand::new(points.within(1234..points.count() - 77), Num::ONE, Num::ZERO);
            for step in first..first + depth {
                let scaled = strand.affine(&factors[step % factors.len()], &Num::ratio(step as i64, 3));
                strand = scaled.round(modes[(at + step) % modes.len()]).unwrap();
            }
            let (got, what) = (strand.moments(), format!("roll {at}, {depth} from factor {first}"));
            let want = strand.points.moments_of(|k| strand.level(k)).affine(&strand.slope, &strand.offset);
            assert!(!points.is_even() || got.mean.exact().is_some(), "{what}");
            assert!((got.mean.to_f64() - want.mean.to_f64()).abs() < 1e-8, "{what}: {got:?} for {want:?}");
            assert!((got.variance / want.variance - 1.0).abs() < 1e-10, "{what}: {got:?} for {want:?}");
        }
    }
}

fn roll(low: i32, high: i32, factor: Num) -> Mixture {
    Mixture::roll(&low.into(), &high.into()).unwrap().with_constant(Binary::Multiply, &factor)
}

#[test]
fn blurs_keep_within_their_errors() {
    let list = |mixture: &Mixture| mixture.listed(crate::work::Budget::new(1e9)).unwrap();
    let pairs = [
        (roll(1, 300, Num::ONE), roll(1, 300, Num::ONE)),
        (roll(50, 400, Num::whole(3)), roll(200, 330, Num::whole(2))),
        (roll(-90, 150, Num::ONE), roll(20, 200, Num::ratio(-1, 2))),
    ];
    for (at, (a, b)) in pairs.iter().enumerate() {
        for op in [Binary::Add, Binary::Multiply, Binary::Max, Binary::Min] {
            let what = format!("{op:?} of pair {at}");
            let mut arithmetic = Arithmetic::new(Rules::PLAIN.precision, u64::MAX);
            let (blur, listed) = (
                pair::of_parts(op, &a.parts[0], &b.parts[0], 1e4),
                arithmetic.binary(op, &list(a), &list(b)).unwrap(),
            );
            assert_figures(&blur.clone().into(), &listed, &what);
            assert_chances(&blur, &listed, &what);
            let (factor, floor) = (Num::ratio(7, 5), Policy::new(Mode::Floor, 0));
            let rounded = blur.map(|part| Part::affine(part, &factor, &Num::ZERO).round(Mode::Floor));
            let scaled =
                arithmetic.binary(Binary::Multiply, &listed, &Distribution::One(factor.into())).unwrap();
            assert_figures(&rounded.into(), &arithmetic.round(floor, &scaled).unwrap(), &what);
        }
    }
}

#[test]
fn a_snapped_repeat_keeps_within_its_errors() {
    let (_, roll) = both("100 / (100 + d20)", &Rules::PLAIN, Effort::Fine);
    let (_, listed) = both("repeat(3, 100 / (100 + d20))", &Rules::PLAIN, Effort::Fine);
    let mut arithmetic = Arithmetic::new(Rules::PLAIN.precision, u64::MAX);
    for blur in [snap::repeat(&mut arithmetic, &roll, 3, 1 << 12).unwrap(), snap::blur(&listed)] {
        let mixture = Mixture::single(Part::Blur(blur));
        assert_figures(&mixture.clone().into(), &listed, "a snapped sum");
        assert_chances(&mixture, &listed, "a snapped sum");
    }
}

#[test]
fn curves_keep_within_their_errors() {
    let (even, sum) = ("roll(5, 210000)", "(roll(1000, 106000) + roll(1, 105000))");
    for formula in [format!("sqrt({even})"), format!("1e6 / {sum}"), format!("exp({even} / 1e5)")] {
        let (Outcomes::Wide(wide), listed) = both(&formula, &Rules::PLAIN, Effort::Rough) else {
            panic!("{formula} is listed")
        };
        let (moments, mean) = (wide.moments(), listed.mean());
        assert!(moments.mean_error < 1e-2 * mean.to_f64(), "{formula}: {moments:?}");
        assert_within(&moments.mean, &mean, moments.mean_error, &formula);
        assert_within(&moments.sd().into(), &listed.sd(), moments.sd_error, &formula);
        assert_chances(&wide, &listed, &formula);
    }
}

#[test]
fn cumulative_chances_match_every_pair() {
    let list = |formula| both(formula, &Rules::PLAIN, Effort::Fine).1;
    let (a, b) = (list("3d6 * 1.5"), list("d20 + chance(1/3)"));
    let tests = ["<", "<=", "==", "!=", ">"].map(|sign| Binary::Test(Test::of(sign)));
    for op in tests.into_iter().chain([Binary::Min, Binary::Max]) {
        let mut arithmetic = Arithmetic::new(Rules::PLAIN.precision, u64::MAX);
        let at_once = arithmetic.binary(op, &a, &b).unwrap();
        let one_by_one = arithmetic
            .then(&a, &mut |arithmetic, value| arithmetic.binary(op, &Distribution::One(value.clone()), &b))
            .unwrap();
        assert_eq!(at_once.floats(), one_by_one.floats(), "{op:?}");
        assert!(
            (0..at_once.len()).all(|at| at_once.weights().chance(at) == one_by_one.weights().chance(at)),
            "{op:?}"
        );
    }
}

/// The rolls are narrow, so that the errors are large enough to test their bounds.
#[test]
fn a_stand_in_keeps_within_its_proven_error() {
    let formulas = [STRANDS[0], STRANDS[1], STRANDS[3], STRANDS[6], "roll(1, 1100) * roll(2, 4) * 3"];
    let formulas = [&formulas[..], &STRANDS[10..], &["roll(2000, 9000) * roll(95, 105) / 7"]].concat();
    for (formula, mode) in formulas
        .into_iter()
        .zip([Mode::Floor, Mode::Round, Mode::Ceil, Mode::Floor, Mode::None].into_iter().cycle())
    {
        let (Outcomes::Wide(wide), listed) = both(formula, &rules(mode, 0, Stage::Final), Effort::Fine)
        else {
            panic!("{formula} is listed")
        };
        for hits in [0.4, 1.3, 2.5, 6.0, 150.0, 3e6] {
            let hp = Num::from((hits * listed.mean().to_f64()) as i64);
            let (exact, what) = (hits::passage(&listed, &hp), format!("{formula}, {hits} hits"));
            let smooth = hits::smooth_passage(&wide, &hp).ok().expect(&what);
            let errors = smooth.errors().unwrap();
            assert!(errors.chance < if hits < 100.0 { 0.02 } else { 1e-3 }, "{what}: {errors:?}");
            assert_within(&smooth.mean().unwrap().into(), &exact.mean().unwrap().into(), errors.mean, &what);
            let sd_error = smooth.stat_error(Stat::Sd).unwrap();
            assert_within(&smooth.sd().unwrap().into(), &exact.sd().unwrap().into(), sd_error, &what);
            for n in [0.001, 0.05, 0.3, 0.5, 0.8, 0.99].map(|level| exact.quantile(level).unwrap()) {
                assert_within(
                    &smooth.cdf(n).unwrap().into(),
                    &exact.cdf(n).unwrap().into(),
                    errors.chance + 1e-9,
                    &what,
                );
            }
        }
    }
}
