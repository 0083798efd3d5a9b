//! The table of one rolled fight.

use crate::{
    error::Result,
    fight::{
        Fight, Side,
        solver::{self, Event, Turn},
    },
    number::Style,
    report::{Cell, Mark, Report},
    t,
    text::Text,
};

impl Fight<'_> {
    pub(super) fn add_play(&self, seed: u64, report: &mut Report) -> Result<()> {
        let (play, lang, is_duel) = (solver::play(self, seed)?, report.lang, self.is_duel());
        let table = report.add_table("fight", t!("One fight, hit by hit", "직접 굴려 본 전투"));
        table.can_roll = true;
        if play.is_cut {
            table.explain(t!("The fight goes on past these rows.", "전투는 이 뒤로도 계속됩니다."));
        }
        let columns = [
            ("time", t!("Time (s)", "시간(초)"), is_duel),
            ("event", t!("What happens", "내용"), true),
            ("damage", t!("Damage", "피해량"), true),
            ("hp", t!("Target's health", "대상 체력"), true),
            ("health", t!("Your health", "내 체력"), play.tracks[Side::You as usize]),
        ];
        for (id, label, _) in columns.iter().filter(|column| column.2) {
            table.add_column(id, label.clone());
        }
        for name in &play.memory {
            table.add_column(&format!("x.{name}"), Text::plain(name));
        }
        for turn in play.turns {
            let (words, [yours, mobs]) = (Cell::Text(narrate(&turn).get(lang)), turn.health);
            let damage = if turn.event == Event::Regen { Cell::EMPTY } else { Cell::number(turn.damage) };
            let cells = [
                Cell::Number(turn.time.into(), Style::UpTo(2)),
                words,
                damage,
                Cell::number(mobs),
                Cell::number(yours),
            ];
            let shown = cells.into_iter().zip(&columns).filter_map(|(cell, column)| column.2.then_some(cell));
            let row = table.add_row(shown.chain(turn.memory.into_iter().map(Cell::number)).collect());
            row.mark = if turn.fell.contains(&true) { Mark::Current } else { Mark::Plain };
        }
        Ok(())
    }
}

fn narrate(turn: &Turn) -> Text {
    let event = match turn.event {
        Event::Hit(Side::You) => t!("Your hit {0}", "내 {0}타", turn.number),
        Event::Hit(Side::Mob) => t!("Its hit {0}", "대상의 {0}타", turn.number),
        Event::Regen => t!("You regain health", "체력 회복"),
    };
    match turn.fell {
        [true, true] => t!("{0}: both fall", "{0}: 둘 다 쓰러짐", event),
        [true, false] => t!("{0}: you fall", "{0}: 내가 쓰러짐", event),
        [false, true] => t!("{0}: the target falls", "{0}: 대상이 쓰러짐", event),
        [false, false] => event,
    }
}
