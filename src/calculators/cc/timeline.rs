//! The casts as the report's timeline.

use super::{
    encounter::{Encounter, Playthrough},
    skills::{KINDS, SLOW},
    ticks::Ticks,
};
use crate::{
    report::{Bar, Lane, Timeline},
    text::Lang,
};

/// Up to this many skills have a lane each.
const MAX_LANES: usize = 12;

pub fn timeline(encounter: &Encounter, played: &Playthrough, lang: Lang) -> Timeline {
    let is_used = |&kind: &usize| encounter.skills.iter().any(|skill| skill.kind == kind);
    let kinds: Vec<usize> = (0..KINDS.len()).filter(is_used).collect();
    let place_of = |kind| kinds.partition_point(|&used| used < kind);
    // A ladder's curves take the pens in this order too.
    let lane = |kind, label| Lane { label, pen: if kind == SLOW { SLOW } else { place_of(kind) } };
    let by_skill = encounter.skills.len() <= MAX_LANES;
    let lanes = if by_skill {
        encounter.skills.iter().map(|skill| lane(skill.kind, skill.name().get(lang))).collect()
    } else {
        kinds.iter().map(|&kind| lane(kind, KINDS[kind].label.get(lang).into())).collect()
    };
    let bars = played.casts.iter().map(|cast| {
        let skill = &encounter.skills[cast.skill];
        Bar {
            lane: if by_skill { cast.skill } else { place_of(skill.kind) },
            skill: cast.skill,
            start: cast.time.roughly_over(&encounter.second),
            base: skill.seconds.to_f64(),
            duration: cast.duration.roughly_over(&encounter.second),
            resistance: cast.resistance.roughly_over(&encounter.whole),
            fate: cast.fate,
            controls: skill.kind != SLOW,
        }
    });
    Timeline {
        curve: "resistance".into(),
        length: encounter.length.to_f64(),
        lanes,
        by_skill,
        bars: bars.collect(),
    }
}
