//! Dice that have a meaning here, but another one at the table. Each gets a warning.

use super::Parser;
use crate::{
    formula::{
        scalar::Unary,
        syntax::{Op, Pool},
    },
    number::Num,
    t,
    text::Text,
};

impl Parser<'_> {
    fn literal(&self, node: usize) -> Option<&Num> {
        if let Op::Number(number) = &self.tree.nodes[node].op { Some(number) } else { None }
    }

    /// The count and the sides of a sum such as `2d6`, unless it is a named line's.
    fn several_dice(&self, node: usize, from: usize) -> Option<(Num, Num)> {
        let node = &self.tree.nodes[node];
        let (Op::Dice, &[count, sides]) = (&node.op, &node.args[..]) else { return None };
        let is_here = self.since(from).contains(&node.span.start);
        Some((
            self.literal(count).filter(|&count| is_here && *count > Num::ONE)?.clone(),
            self.literal(sides)?.clone(),
        ))
    }

    fn quoted(&self, from: usize) -> Text {
        Text::quote(&self.text[self.since(from)])
    }

    /// For the pool that has just been read.
    pub(super) fn check_pool(&mut self, from: usize, pool: Pool, body: usize, params: &[usize]) {
        let (fresh, _) = self.tree.split_body(body, self.context.level);
        let warning = if fresh.iter().any(|&node| self.tree.nodes[node].op.is_roll()) {
            self.whole_sum(from, pool, body)
                .map(|text| ("rerolls_sum", text))
                .or_else(|| self.keeps_all(params).map(|text| ("keeps_all", text)))
        } else {
            let advice = if self.literal(body).is_some() {
                t!("The roll comes last, as in repeat(3, d6).", "굴림은 repeat(3, d6)처럼 맨 뒤에 씁니다.")
            } else {
                t!(
                    "A named line is rolled once a hit. To roll it anew, make it a function, such as r() = d20.",
                    "이름 붙인 줄은 한 타에 한 번만 굴립니다. 매번 새로 굴리려면 r() = d20처럼 함수로 만들어 주세요."
                )
            };
            let text = t!(
                "What {0} rolls is the same each time. {1}",
                "{0}에서 굴리는 값이 매번 같습니다. {1}",
                self.quoted(from),
                advice
            );
            Some(("no_fresh_roll", text))
        };
        if let Some((code, text)) = warning {
            self.warn(code, self.since(from), text);
        }
    }

    /// `reroll(2d6, 2)`
    fn whole_sum(&self, from: usize, pool: Pool, body: usize) -> Option<Text> {
        let (count, sides) = self.several_dice(body, from)?;
        let each = match pool {
            Pool::Reroll => format!("reroll(d{}, …)", sides.written()),
            Pool::Explode => format!("explode(d{}, …)", sides.written()),
            Pool::ExplodeForever => format!("explode(d{})", sides.written()),
            _ => return None,
        };
        Some(t!(
            "{0} goes by the sum, and rolls all the dice again. For each die on its own, write {1}.",
            "{0:은} 합계를 보고 주사위 전부를 다시 굴립니다. 주사위마다 따로 하려면 {1:로} 써 주세요.",
            self.quoted(from),
            format!("repeat({}, {each})", count.written())
        ))
    }

    /// `highest(4, 3, d6)`
    fn keeps_all(&self, params: &[usize]) -> Option<Text> {
        let &[kept, count] = params else { return None };
        let (kept, count) =
            self.literal(kept).zip(self.literal(count)).filter(|(kept, count)| kept > count)?;
        Some(t!(
            "Keeping {0} of {1} rolls keeps them all. The number kept comes first, as in highest(3, 4, d6).",
            "{1}번 굴려 {0}개를 고르면 전부 더하게 됩니다. highest(3, 4, d6)처럼 고를 개수를 먼저 씁니다.",
            kept,
            count
        ))
    }

    /// `max(2d20)`
    pub(super) fn check_extreme(&mut self, from: usize, function: &str, only: usize) {
        let Some((count, sides)) = self.several_dice(only, from) else { return };
        let text = t!(
            "{0} is just the sum of the dice. To keep one of them, write {1}.",
            "{0:은} 그냥 주사위의 합입니다. 그중 하나만 고르려면 {1:로} 써 주세요.",
            self.quoted(from),
            format!("{}d{}{}", count.written(), sides.written(), if function == "max" { "kh" } else { "kl" })
        );
        self.warn("sum_of_dice", self.since(from), text);
    }

    /// `10d10 >= 7`, where the number is one that a single die can show.
    pub(super) fn check_comparison(&mut self, from: usize, sign: &str, left: usize, right: usize) {
        let (Some((count, sides)), Some(bar)) = (self.several_dice(left, from), self.literal(right)) else {
            return;
        };
        if sign.starts_with('>') && count > Num::whole(2) && *bar <= sides {
            let text = t!(
                "{0} compares the sum of the dice. To count successes, write {1}.",
                "{0:은} 주사위의 합을 비교합니다. 성공한 개수를 세려면 {1:로} 써 주세요.",
                self.quoted(from),
                format!("repeat({}, d{} {sign} {})", count.written(), sides.written(), bar.written())
            );
            self.warn("sum_of_dice", self.since(from), text);
        }
    }

    /// `pick(10%: 200, 90%: 100)`, whose values add up to 100%.
    pub(super) fn check_pick_order(&mut self, from: usize, values: &[usize]) {
        let percent = |&value: &usize| match &self.tree.nodes[value] {
            node if node.op == Op::Unary(Unary::Percent) => self.literal(node.args[0]),
            _ => None,
        };
        if values.iter().try_fold(Num::ZERO, |sum, value| Some(sum + percent(value)?)) == Some(Num::HUNDRED) {
            let text = t!(
                "In pick, each value comes before its weight, as in pick(200: 10%, 100: 90%).",
                "pick에서는 pick(200: 10%, 100: 90%)처럼 값을 먼저, 가중치를 나중에 씁니다."
            );
            self.warn("pick_order", self.since(from), text);
        }
    }
}
