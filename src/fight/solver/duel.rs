//! Both sides hitting each other, in seconds, until one falls or time runs out.

use super::{
    bout::{Bout, Scope},
    clock::Clock,
    lopsided::lopsided,
    pace::Pace,
    timeline::{Histogram, Timeline},
    totals::{Duel, Rest},
    walk::{NEGLIGIBLE_IN_DUEL, Walk},
};
use crate::{
    error::Error,
    fight::{
        Fight, Side, Supplied,
        attack::Binding,
        kill::{STANDARD_ERRORS, chance_error},
        targets::column_of,
    },
    formula::compiled::Halt,
    number::Value,
    work,
};

/// A win rarer than this is not followed far enough to tell how long it takes.
const RAREST_WIN: f64 = 1e-30;
/// The chance that is dropped may be this share of the chance to win.
const MAX_DROPPED: f64 = 3e-10;
/// Who leads is looked at after every so many events. A duel that has seen the most of them may be one that
/// drags on, where the unlikeliest states can decide.
const BETWEEN_GUESSES: u64 = 12;
const MAX_HOPEFUL_TICKS: u64 = 240;
/// The chart of health stops once this few fights are left.
const CHARTED: f64 = 1e-3;
/// A longer duel isn't followed for the sake of its chart alone.
const MAX_CHARTED_HITS: f64 = 2_000.0;

/// The fight must have hit points and a reply. Only `with_timeline` fills in the timeline.
pub fn duel(fight: &Fight, reply: &Fight, with_timeline: bool) -> Result<Duel, Error> {
    work::engine_only()?;
    if !are_independent(fight, reply) {
        return follow(fight, &[Scope::Duel], with_timeline);
    }
    let apart = || follow(fight, &[Scope::Kill, Scope::Endure], with_timeline);
    let Some(duel) = lopsided(fight, reply)? else { return apart() };
    let is_short = |side: &Fight| {
        side.count().ok().flatten().is_some_and(|hits| hits.mean().is_ok_and(|mean| mean <= MAX_CHARTED_HITS))
    };
    let charted = (with_timeline && (is_short(fight) || is_short(reply))).then(apart).and_then(Result::ok);
    Ok(Duel { timeline: charted.map(|charted| charted.timeline).unwrap_or_default(), ..duel })
}

/// Dropping states early saves much, but only a likely win can bear it. So a duel that you lead is first followed
/// as a sure win, and again with care if it turns out to be none.
fn follow(fight: &Fight, scopes: &[Scope], with_timeline: bool) -> Result<Duel, Error> {
    let attempt = |is_hopeful: bool| -> Result<(Walk, Duel), Error> {
        let bouts = scopes.iter().map(|&scope| Bout::new(fight, scope)).collect::<Result<_, _>>()?;
        let mut walk = Walk::new(bouts, Clock::in_seconds(&fight.terms), NEGLIGIBLE_IN_DUEL);
        walk.ended = with_timeline.then(|| Side::BOTH.map(|side| Histogram::new(walk.full(side))));
        let mut timeline = Timeline::default();
        let rest = run(&mut walk, &mut timeline, is_hopeful).map_err(|halt| walk.explain(halt))?;
        let duel = sum_up(&walk, &rest, timeline);
        Ok((walk, duel))
    };
    let (walk, duel) = attempt(scopes == [Scope::Duel])?;
    if walk.dropped <= MAX_DROPPED * duel.win.to_f64() || walk.is_hasty() {
        return Ok(duel);
    }
    drop(walk);
    Ok(attempt(false)?.1)
}

/// Whether neither side's hits read or change anything that the other's do.
pub fn are_independent(fight: &Fight, reply: &Fight) -> bool {
    let touches_own = |side: &Fight| {
        side.attack.bindings.contains(&Binding::Supplied(Supplied::OwnLeft))
            || side.attack.assigned.iter().any(|name| side.attack.supplied(name) == Some(Supplied::OwnLeft))
    };
    let feeds = |from: &Fight, to: &Fight| {
        let mut memory = from.attack.assigned.iter().filter(|name| from.attack.supplied(name).is_none());
        memory.any(|name| to.attack.formula.position(name).is_some())
    };
    // A new target, or a rolled one, is the doing of your side.
    let is_renewed =
        fight.terms.count > 1 && reply.attack.assigned.iter().any(|name| column_of(name).is_some());
    let reads_roll = reply.attack.bindings.contains(&Binding::Supplied(Supplied::OwnFull))
        && fight.terms.hp.as_ref().is_some_and(|hp| hp.fixed().is_none());
    !(touches_own(fight)
        || touches_own(reply)
        || feeds(fight, reply)
        || feeds(reply, fight)
        || is_renewed
        || reads_roll)
}

fn run(walk: &mut Walk, timeline: &mut Timeline, is_hopeful: bool) -> Result<Rest, Halt> {
    let mut pace = Pace::new(walk);
    loop {
        let going = walk.going();
        if timeline.wants(walk.clock.ticks) || going < CHARTED {
            walk.bands().into_iter().for_each(|bands| timeline.record(walk.clock.now, bands));
            walk.ended.take_if(|_| going < CHARTED);
        }
        if going <= NEGLIGIBLE_IN_DUEL * walk.totals.win.max(RAREST_WIN) {
            return Ok(Rest::default());
        }
        if is_hopeful && walk.clock.ticks.is_multiple_of(BETWEEN_GUESSES) && walk.totals.win < 0.5 {
            let is_brisk = walk.clock.ticks <= MAX_HOPEFUL_TICKS && walk.clock.ticks_left().is_infinite();
            walk.expects_win = is_brisk && walk.lost(Side::Mob) > walk.lost(Side::You).max(0.0);
        }
        let Some((_, flows)) = walk.step()? else { return Ok(Rest { draw: going, ..Rest::default() }) };
        if walk.going() > 0.0
            && let Some(rest) = pace.review(walk, flows)?
        {
            return Ok(rest);
        }
    }
}

fn sum_up(walk: &Walk, rest: &Rest, timeline: Timeline) -> Duel {
    let (totals, samples) = (walk.totals, walk.samples);
    let chances = [totals.win + rest.win, totals.lose + rest.lose, totals.draw + rest.draw + rest.never];
    let (win, all) = (chances[0], chances.iter().sum::<f64>());
    let [win_chance, lose, draw] = chances.map(|chance| {
        let value = match chance {
            0.0 => 0.into(),
            _ if chances.iter().filter(|&&other| other > 0.0).count() == 1 => 1.into(),
            _ => Value::chance(chance / all),
        };
        value.chance_give_or_take(
            samples.map_or(rest.error * walk.going(), |samples| chance_error(chance, samples)),
        )
    });
    // A mean among the wins, given the deviation of what it is the mean of, and the part that the rest adds.
    let among_wins = |sum: f64, sd: f64, from_rest: f64| {
        let sampling = samples.map_or(0.0, |samples| STANDARD_ERRORS * sd / (samples as f64 * win).sqrt());
        (win > RAREST_WIN).then(|| {
            let mean = (sum + from_rest) / win;
            Value::from(mean).give_or_take(sampling + (rest.error * from_rest + walk.dropped * mean) / win)
        })
    };
    let time_sd = (totals.time_squared / win - (totals.time / win).powi(2)).max(0.0).sqrt();
    let left = (totals.left / win).clamp(0.0, 1.0);
    Duel {
        win: win_chance,
        lose,
        draw,
        time: among_wins(totals.time, time_sd, rest.win * (walk.clock.now + rest.time)),
        left: among_wins(totals.left, (left * (1.0 - left)).sqrt(), rest.left),
        timeline,
        samples,
    }
}
