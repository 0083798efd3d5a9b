//! Sizes beyond brute force.

use super::*;
use crate::{error::Code, odds::Run, work};

fn passage(points: &[(u64, f64)], goal: u128) -> Passage {
    Passage::new(&Draw::from_points(points), goal)
}

fn moments(count: &dyn Count) -> (f64, f64) {
    (count.mean().unwrap(), count.sd().unwrap())
}

/// The mean and deviation of the chart, which come from the curve and not from a formula.
fn charted(count: &dyn Count) -> (f64, f64) {
    let series = count.series().unwrap();
    assert!(series.x.len() <= 4096);
    assert_near(series.y.iter().sum(), 1.0, 1e-7, "the chart's total");
    let bins = || series.x.iter().map(|x| x - series.x[0]).zip(&series.y);
    let mean: f64 = bins().map(|(x, y)| x * y).sum();
    let variance: f64 = bins().map(|(x, y)| (x - mean).powi(2) * y).sum();
    (series.x[0] + mean + (series.width - 1.0) / 2.0, variance.sqrt())
}

#[test]
fn hits_of_one_point_are_a_negative_binomial_at_any_size() {
    for hit in [0.999, 0.2, 1e-3, 1e-9, 1e-30] {
        for goal in [1, 7, 60, 10_u128.pow(6), 10_u128.pow(12), 10_u128.pow(15)] {
            let count = passage(&[(0, 1.0 - hit), (1, hit)], goal);
            let wanted = (goal as f64 / hit, (goal as f64 * (1.0 - hit)).sqrt() / hit);
            let what = format!("{goal} at {hit}");
            assert_moments(moments(&count), wanted, &what);
            let (mean, sd) = charted(&count);
            assert_near(mean, wanted.0, wanted.1 * 1e-4, &what);
            assert_near(sd, wanted.1, wanted.1 * 1e-4, &what);
        }
    }
}

#[test]
fn a_rare_hit_has_a_geometric_wait() {
    let count = passage(&rolls(&[(1.0 - 1e-9, 0, 0, 1.0), (1e-9, 50, 99, 1.0)]), 50);
    for n in [1.0, 1e6, 1e9, 7e9] {
        assert_near(count.cdf(n).unwrap(), -(n * (-1e-9_f64).ln_1p()).exp_m1(), 1e-13, "cdf");
    }
}

#[test]
fn a_fair_coin_is_even_at_its_middle() {
    // Of 2k − 1 tosses, k or more are heads just as often as k or more are tails.
    for k in [1000, 10_u128.pow(9), 10_u128.pow(15)] {
        let count = passage(&[(0, 0.5), (1, 0.5)], k);
        assert_near(count.cdf((2 * k - 1) as f64).unwrap(), 0.5, 1e-9, "cdf");
    }
}

#[test]
fn a_roll_is_as_likely_above_its_mean_as_below() {
    for width in [6, 1_000_000] {
        let roll = Draw::from_runs(&[Run { first: 1, step: 1, count: width, chance: 1.0 }]);
        for n in [3, 5, 21, 1001, 999_999_999] {
            let count = Passage::new(&roll, u128::from((n * (width + 1)).div_ceil(2)));
            assert_near(count.cdf(n as f64).unwrap(), 0.5, 1e-10, &format!("{n} rolls of {width}"));
        }
    }
}

#[test]
fn a_million_wide_roll_takes_e_hits_to_pass_its_top() {
    let roll = Draw::from_runs(&[Run { first: 1, step: 1, count: 1_000_000, chance: 1.0 }]);
    let wanted = (999_999.0 * 1e-6_f64.ln_1p()).exp();
    assert_near(Passage::new(&roll, 1_000_000).mean().unwrap(), wanted, 1e-10, "mean");
}

#[test]
fn the_formulas_for_the_moments_agree_with_the_curve() {
    let draws = [
        rolls(&[(0.75, 900, 1100, 1.0), (0.25, 900, 1100, 2.0)]),
        rolls(&[(0.2, 0, 0, 1.0), (0.6, 40, 139, 0.61), (0.2, 40, 139, 1.5)]),
        vec![(13_711, 0.75), (20_567, 0.25)],
        vec![(1_000_001, 0.5), (2_000_001, 0.5)],
        vec![(1000, 0.6), (1001, 1e-4), (2000, 0.3999)],
        vec![(10, 0.999), (1_000_000, 0.001)],
    ];
    for points in &draws {
        let draw = Draw::from_points(points);
        for hits in [3e3, 1e5, 4e6] {
            let count = Passage::new(&draw, (hits * draw.mean()) as u128);
            let first = (count.mean().unwrap() - 9.0 * count.sd().unwrap()).floor().max(0.0);
            let length = (24.0 * count.sd().unwrap()).min(count.max() - first) as usize + 1;
            if length < 60_000 {
                let (mean, sd) = mean_and_sd(&count.cdfs(first, 1.0, length).unwrap());
                assert_moments(moments(&count), (first + mean, sd), &format!("{hits} of {:?}", points[0]));
            }
        }
    }
}

#[test]
fn a_roll_under_many_rare_crits_is_not_cut_one_value_at_a_time() {
    // Each value of the plain roll is far likelier than the average one, but no likelier than the next.
    let run = |step: u64, chance: f64| Run { first: 160_000 * step, step, count: 400_000, chance };
    let runs: Vec<_> = (120..=150).map(|step| run(step, 0.15 / 31.0)).chain([run(100, 0.85)]).collect();
    assert!(Draw::from_runs(&runs).clusters().is_none());
}

#[test]
fn a_rare_sure_kill_cuts_a_long_fight_short() {
    let (chance, hits) = (1e-9_f64, 1e9);
    let count = passage(&[(10, 1.0 - chance), (10_u64.pow(13), chance)], 10_u128.pow(10));
    let lasts = (hits * (-chance).ln_1p()).exp();
    assert_near(count.mean().unwrap() * chance, 1.0 - lasts, 1e-10, "mean");
    assert_near(count.cdf(hits - 1.0).unwrap(), 1.0 - lasts / (1.0 - chance), 1e-10, "cdf");
    assert_eq!(count.quantile(0.95).unwrap(), hits);
}

#[test]
fn a_goal_on_a_fine_grid_can_pass_64_bits() {
    let coarse = passage(&[(3, 0.5), (8, 0.5)], 10_u128.pow(15));
    let fine = passage(&[(3_000_000_000, 0.5), (8_000_000_000, 0.5)], 10_u128.pow(24) - 7);
    assert_moments(moments(&fine), moments(&coarse), "a fine grid");
    assert_eq!(fine.quantile(0.95).unwrap(), coarse.quantile(0.95).unwrap());
    let steady = passage(&[(1, 1.0 - 1e-12), (2, 1e-12)], 10_u128.pow(24));
    assert_moments(moments(&steady), (1e24 - 1e12, 1e6), "counts that floats can't tell apart");
    assert_eq!(passage(&[(1, 1.0)], u128::MAX).mean().unwrap_err().code, Code::Limit);
}

#[test]
fn an_estimate_says_so_and_its_error_holds() {
    // These are the values of a roll on a grid too fine to see, each nudged too little to matter.
    let mut die = dice(1);
    let nudged: Points = (20..60).map(|roll| ((roll << 40) + die(1 << 20), 1.0)).collect();
    let (count, exact) = (passage(&nudged, 4001 << 40), passage(&rolls(&[(1.0, 20, 59, 1.0)]), 4001));
    let error = count.error().unwrap().expect("an error bound");
    assert!(error < 0.05);
    assert_near(count.mean().unwrap(), exact.mean().unwrap(), error, "mean");
}

#[test]
fn values_off_the_grid_are_in_doubt_only_when_a_sum_ties_with_the_goal() {
    let root = 2_f64.sqrt();
    let clear = Passage::off_grid(&[(root, 0.5), (2.0 * root, 0.5)], 10.5 * root);
    assert_eq!(clear.error().unwrap(), None);
    assert_moments(moments(&clear), mean_and_sd(&brute(&[(1, 0.5), (2, 0.5)], 11)), "roots");
    assert!(Passage::off_grid(&[(0.1, 0.5), (0.2, 0.5)], 1.0).error().unwrap().is_some());
}

#[test]
fn a_pmf_of_over_ten_million_entries_is_refused() {
    assert_eq!(passage(&[(0, 0.8), (1, 0.2)], 10_u128.pow(12)).pmf().unwrap_err().code, Code::Limit);
    assert_eq!(passage(&[(1, 0.5), (2, 0.5)], 10_u128.pow(15)).pmf().unwrap_err().code, Code::Limit);
}

#[test]
fn a_stopped_passage_keeps_nothing_and_can_be_asked_again() {
    let count = passage(&rolls(&[(1.0, 1, 3000, 0.731)]), 5000);
    assert_eq!(work::watch(Box::new(|_, _| false), || count.mean().is_ok()), None);
    assert_eq!(count.error().unwrap(), None);
}
