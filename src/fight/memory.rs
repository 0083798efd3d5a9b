//! The report's list of a fight's memory, and what in it is probably a mistake.

use super::{Attack, Fight, keys, missing::near_miss, solver, targets::column_of};
use crate::{
    error::Result,
    formula::{Kind, lex},
    number::Num,
    report::{Cell, Mark, Report},
    t,
    text::Text,
};

impl Fight<'_> {
    pub(super) fn add_memory(&self, report: &mut Report) -> Result<()> {
        let attack = self.attack;
        if attack.reply.is_none() && !attack.inputs.text(keys::MOB_AFTER).is_empty() {
            let text = t!(
                "The lines after the target's hits never run, as it has no hit of its own.",
                "대상의 공격 수식이 없어 ‘대상의 매 타격 후’ 줄은 실행되지 않습니다."
            );
            report.warn("no_effect", text);
        }
        let mut names: Vec<&str> = Vec::new();
        for side in attack.sides() {
            for name in side.assigned.iter().filter(|name| side.supplied(name).is_none()) {
                if !names.contains(&&**name) && (self.start_of(name).is_some() || !side.reads_after(name)) {
                    names.push(name);
                }
            }
        }
        if names.is_empty() || self.terms.hp.is_none() {
            return Ok(());
        }
        let mut live = solver::live_memory(self)?;
        if let Ok(Some(reply)) = self.reply() {
            live.extend(solver::live_memory(reply)?);
        }
        let is_live = |name: &str| live.iter().any(|own| own == name);
        names.iter().for_each(|name| self.warn_of_memory(name, is_live(name), report));
        let memory: Vec<_> = names.iter().filter_map(|name| Some((*name, self.start_of(name)?))).collect();
        if memory.is_empty() {
            return Ok(());
        }
        let lang = report.lang;
        let table = report.add_table("memory", t!("What the fight remembers", "전투 중에 기억하는 값"));
        table.add_column("name", t!("Name", "이름"));
        table.add_column("start", t!("Starts at", "시작 값"));
        table.add_column("note", t!("Lasts", "유지 기간"));
        for (name, start) in memory {
            let note = match column_of(name) {
                _ if !is_live(name) => t!("Affects nothing", "결과에 영향 없음"),
                Some(_) => t!("For one target", "대상 하나 동안"),
                None => t!("For the whole fight", "전투 내내"),
            };
            let row =
                table.add_row(vec![Cell::Text(name.into()), Cell::number(start), Cell::Text(note.get(lang))]);
            row.mark = if is_live(name) { Mark::Plain } else { Mark::Alert };
        }
        Ok(())
    }

    /// A name's value on the first hit, if some text reads it as an input.
    fn start_of(&self, name: &str) -> Option<&Num> {
        let mut sides = [self].into_iter().chain(self.reply().ok().flatten());
        sides.find_map(|side| side.attack.formula.position(name).map(|at| &side.bound.values[at]))
    }

    fn warn_of_memory(&self, name: &str, is_live: bool, report: &mut Report) {
        let is_other = |other: &&str| *other != name && (!is_live || other.eq_ignore_ascii_case(name));
        let mut others = self.attack.names().map(|input| &*input.name).filter(is_other);
        let name = (Text::quote(name), near_miss(name, &mut others).map(Text::quote));
        match (name, is_live) {
            ((name, Some(near)), true) => report.warn(
                "near_miss",
                t!("{0} and {1} are different names, as letter case counts.", "대소문자를 구분하므로 {0:과} {1:은} 서로 다른 이름입니다.", name, near),
            ),
            ((name, Some(near)), false) => report.warn(
                "no_effect",
                t!(
                    "{0} is assigned, but affects nothing. Did you mean {1}? Names must match exactly.",
                    "{0}에 값을 넣지만 결과에 영향이 없습니다. 혹시 {1} 아닌가요? 이름은 대소문자까지 같아야 합니다.",
                    name,
                    near
                ),
            ),
            ((name, None), false) => {
                report.warn("no_effect", t!("{0} is assigned, but affects nothing.", "{0}에 값을 넣지만 결과에 영향이 없습니다.", name));
            }
            _ => {}
        }
    }
}

impl Attack<'_> {
    /// Whether the lines after the hit read a name anywhere, and don't only assign it.
    fn reads_after(&self, name: &str) -> bool {
        let text = self.inputs.text(self.side.after_key());
        let tokens = lex(text);
        let is_assigned = |at: usize| tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Sign("="));
        tokens.iter().enumerate().any(|(at, token)| text[token.span.clone()] == *name && !is_assigned(at))
    }
}
