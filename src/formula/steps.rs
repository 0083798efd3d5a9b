//! The work, line by line, for one hit with middling rolls.

use super::{
    BoundFormula, Rules,
    eval::{Evaluator, Note, RollMode},
    hit::BUDGET,
    scalar::{Binary, compare, to_num},
    syntax::{Line, Op, Pool, Span},
};
use crate::{
    number::{Mode, Num, Policy, Style, Value},
    t,
    text::Text,
};
use rustc_hash::FxHashSet;

const MAX_STEPS: usize = 200;
/// A fraction that needs more places than this is cut short.
const MAX_SHOWN_PLACES: i32 = 12;

/// Text from the formula, on one line and of a length to show.
pub(super) fn shorten(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()).collect();
    let text = lines.join(" ");
    text.char_indices().nth(160).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// A number with enough digits for a step to be true. A float has all that tell it from its neighbours.
/// A long fraction is cut, never rounded, so it can't seem to reach the next whole number.
pub(super) fn digits(value: &Value) -> String {
    let Value::Exact(exact) = value else {
        let at = |places| Policy::new(Mode::Round, places).apply(&to_num(value));
        let shortest = (0..30).map(at).find(|shown| shown.to_f64() == value.to_f64());
        return shortest.map_or_else(|| value.show(Style::Bare), |shown| shown.written());
    };
    let cut = |places| Policy::new(Mode::Trunc, places).apply(exact);
    if cut(MAX_SHOWN_PLACES) == *exact {
        return exact.written();
    }
    // The last digit shown is neither 0 nor 5, or the number could pass for a whole or a tie.
    let is_telling = |&places: &i32| !(cut(places) * Num::power_of_ten(places) / Num::whole(5)).is_whole();
    format!("{}…", cut((4..30).find(is_telling).unwrap_or(30)).written())
}

fn list(values: &[Value], separator: &str) -> String {
    values.iter().map(digits).collect::<Vec<_>>().join(separator)
}

impl BoundFormula {
    pub fn steps(&self, rules: &Rules) -> Vec<Text> {
        let tree = &self.formula.tree;
        let mut evaluator = Evaluator::new(self, rules, RollMode::Drawn(Box::new(|| 0.5)), BUDGET);
        evaluator.trace = Some(Vec::new());
        let mut steps = Vec::new();
        for (line, node) in tree.lines.iter().filter_map(|line| Some((line, line.node?))).take(MAX_STEPS) {
            let value = evaluator.evaluate(node);
            let notes = evaluator.trace.replace(Vec::new()).unwrap_or_default();
            let Ok(value) = value else { continue };
            // Like rolls of a pool make like notes.
            let mut seen = FxHashSet::default();
            let notes = notes
                .iter()
                .filter_map(|note| self.tell(note, rules))
                .filter(|text| seen.insert(text.get(Default::default())));
            let room = MAX_STEPS.saturating_sub(steps.len());
            steps.extend(notes.take(room));
            steps.push(Text::plain(&self.spell_out(line, &value.get(0), &evaluator)));
        }
        let Ok(raw) = evaluator.evaluate(tree.root) else { return Vec::new() };
        let mut once_a_hit = self.rolls_under(tree.root, |node| tree.nodes[node].level == 0);
        once_a_hit.sort_by_key(|&node| tree.nodes[node].span.start);
        if let Some(rolls) = self.name_rolls(&evaluator.fallen(&once_a_hit)) {
            steps.insert(0, t!("One possible hit, where {0}:", "{0}인 경우의 한 타:", rolls));
        }
        if tree.lines.len() > MAX_STEPS {
            steps.push(t!(
                "… and so on to the last line: {0}",
                "… 이렇게 마지막 줄까지: {0}",
                digits(&raw.get(0))
            ));
        }
        evaluator.trace = Some(Vec::new());
        let Ok(damage) = evaluator.finish(&raw).map(|damage| damage.get(0)) else { return steps };
        let mut rounded = raw.get(0);
        if let Some(Note::Rounded { before, after, .. }) = evaluator.trace.and_then(|mut trace| trace.pop()) {
            let mode = rules.policy.mode.label();
            steps.push(t!(
                "{0}, on the result: {1} → {2}",
                "최종 결과 {0}: {1} → {2}",
                mode,
                digits(&before),
                digits(&after)
            ));
            rounded = after;
        }
        if rules.least.as_ref().is_some_and(|least| compare(&rounded, &least.into()).is_lt()) {
            steps.push(t!(
                "Raised to the least damage: {0} → {1}",
                "최소 피해 적용: {0} → {1}",
                digits(&rounded),
                digits(&damage)
            ));
        }
        steps
    }

    fn tell(&self, note: &Note, rules: &Rules) -> Option<Text> {
        let tree = &self.formula.tree;
        let typed = |span: &Span| shorten(tree.typed(span));
        Some(match note {
            Note::Rounded { node, before, after } => {
                let (node, mode) = (&tree.nodes[*node], rules.policy.mode.label());
                let change = format!("{} → {}", digits(before), digits(after));
                match node.op {
                    Op::Number(_) => t!("{0}: {1}", "{0}: {1}", mode, change),
                    Op::Binary(Binary::Round(_)) => Text::plain(&format!("{}: {change}", typed(&node.span))),
                    _ => t!("{0}: {1} = {2}", "{0}: {1} = {2}", mode, typed(&node.span), change),
                }
            }
            Note::Called { call, args, result } => Text::plain(&format!(
                "{}({}) = {}",
                typed(&tree.calls[*call].name),
                list(args, ", "),
                digits(result)
            )),
            Note::Rolled { rolls, kept, .. } if rolls.len() == 1 || kept.is_empty() => return None,
            Note::Rolled { node, rolls, kept, result } => {
                let (node, all) = (&tree.nodes[*node], list(rolls, ", "));
                let (pool, mut sum) = (typed(&node.span), vec![list(kept, " + "), digits(result)]);
                sum.dedup();
                let sum = sum.join(" = ");
                match node.op {
                    Op::Pool(Pool::Repeat) => Text::plain(&format!("{pool}: {sum}")),
                    _ => t!("{0} rolls {1} and keeps {2}", "{0}: 나온 값 {1}, 쓰는 값 {2}", pool, all, sum),
                }
            }
        })
    }

    /// `base = Atk * 2 = 20.7 * 2 = 41.4`
    fn spell_out(&self, line: &Line, value: &Value, evaluator: &Evaluator) -> String {
        let tree = &self.formula.tree;
        let (mut substituted, mut at) = (String::new(), line.span.start);
        for (span, node) in tree.mentions.iter().filter(|(span, _)| line.span.contains(&span.start)) {
            let Some((_, value)) = evaluator.fallen(&[*node]).pop() else { continue };
            let (open, close) = if to_num(&value).is_negative() { ("(", ")") } else { ("", "") };
            substituted.extend([&tree.text[at..span.start], open, &digits(&value), close]);
            at = span.end;
        }
        substituted.push_str(&tree.text[at..line.span.end]);
        let name = line.name.as_ref().map(|name| tree.typed(name).to_owned());
        let forms = [shorten(tree.typed(&line.span)), shorten(&substituted), digits(value)];
        let mut parts: Vec<_> = name.into_iter().chain(forms).collect();
        parts.dedup();
        parts.join(" = ")
    }
}
