//! Calls and sums that have a meaning, but hardly the one intended. Each gets an error or a warning.

use super::{Parser, call::Arguments};
use crate::{
    error::Result,
    formula::{
        located::certain_chance,
        scalar::Unary,
        syntax::{Function, Kind, Op, Span, lex, mistake},
    },
    number::Num,
    t,
    text::Text,
};

impl Parser<'_> {
    /// For the call that has just been read.
    pub(super) fn check_pitfalls(
        &mut self,
        from: usize,
        function: &Function,
        args: &Arguments,
    ) -> Result<()> {
        let is_spreadsheet =
            self.context.from_sheet || self.typed(from) == function.name().to_ascii_uppercase();
        match (function.name(), args.values.len()) {
            // A spreadsheet means something else by these.
            ("floor", 2) | ("even", 1) if is_spreadsheet => self.fail(from, self.unknown_function(from)),
            ("min" | "max", 1) => {
                self.check_extreme(from, function.name(), args.values[0]);
                Ok(())
            }
            ("chance", 1) => self.check_chance(from + 2, args.values[0]),
            ("min" | "max" | "pick" | "clamp" | "if", 3..) => {
                self.check_commas(function.name(), &args.commas)
            }
            _ => Ok(()),
        }
    }

    /// `Atk + 10%` for a tenth more, or `40-60` for a roll. Only a sum that is the damage itself is in doubt.
    pub(super) fn check_sum(&mut self, from: usize, sign: &str, left: usize, right: usize) {
        let rest = self.tokens.get(self.at..self.after_from).unwrap_or_default();
        if rest.is_empty() || rest.iter().any(|token| token.kind != Kind::Break) {
            return;
        }
        let [left, right] = [left, right].map(|node| &self.tree.nodes[node]);
        let [first, second] = [left, right].map(|node| &self.text[node.span.clone()]);
        let (code, message) = match (&left.op, &right.op) {
            (Op::Number(low), Op::Number(high)) if sign == "-" && low < high => (
                "negative_range",
                t!(
                    "This subtracts. For a roll between the two, write roll({0}, {1}).",
                    "뺄셈으로 계산했습니다. 범위라면 roll({0}, {1}) 형태로 써 주세요.",
                    first,
                    second
                ),
            ),
            (Op::Number(_), _) => return,
            (_, Op::Unary(Unary::Percent)) if !first.contains('%') => (
                "added_percent",
                t!(
                    "{0} is a plain fraction here, and not a share of what is before it. For that, multiply by (1 {1} {0}).",
                    "여기서 {0:은} 앞의 값에 대한 비율이 아니라 그냥 소수입니다. 비율이라면 (1 {1} {0}) 값을 곱해 주세요.",
                    second,
                    sign
                ),
            ),
            _ => return,
        };
        self.warn(code, self.since(from), message);
    }

    /// `chance(25)` for `chance(25%)`. An input is checked once it has a value.
    fn check_chance(&mut self, first: usize, node: usize) -> Result<()> {
        let (span, is_bare) = (self.tokens[first].span.clone(), self.at == first + 2);
        if !is_bare {
            return Ok(());
        }
        if let Some(input) = self.input_at(first) {
            self.tree.bare_chances.push((span, input));
        } else if let Op::Number(number) = &self.tree.nodes[node].op
            && *number >= Num::whole(2)
        {
            let message = certain_chance(self.typed(first), number);
            if self.tokens[first].kind == Kind::Number {
                return self.fail(first, message);
            }
            self.warn("certain_chance", span, message);
        }
        Ok(())
    }

    /// `min(x, 9,999)` for `min(x, 9999)`.
    fn check_commas(&mut self, function: &str, commas: &[usize]) -> Result<()> {
        let Some(span) = commas.iter().find_map(|&comma| self.grouped_number(comma)) else { return Ok(()) };
        let has_space =
            |&comma: &usize| self.text[self.tokens[comma].span.end..].starts_with(char::is_whitespace);
        let (typed, is_spaced) = (&self.text[span.clone()], commas.iter().any(has_space));
        let message = t!(
            "A comma separates values, so {0} is not one number. Write {1}, or put a space after the comma.",
            "쉼표는 값을 구분하므로 {0:은} 하나의 수가 아닙니다. {1:로} 쓰거나, 쉼표 뒤에 공백을 넣어 주세요.",
            Text::quote(typed),
            lex::plain(typed).replace(',', "")
        );
        let takes_any_number = matches!(function, "min" | "max" | "pick");
        if is_spaced && takes_any_number {
            return Err(self.tree.locate(mistake(message), &span));
        }
        // The commas of `clamp(x,1,100)` are all needed, so they are no sign of a mistake.
        if is_spaced || takes_any_number {
            self.warn("grouped_number", span, message);
        }
        Ok(())
    }

    /// The number that a comma would be the first of, if it grouped thousands.
    fn grouped_number(&self, comma: usize) -> Option<Span> {
        let touches = |token: usize| self.tokens[token - 1].span.end == self.tokens[token].span.start;
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let starts_group = |comma: usize| {
            self.tokens[comma].kind == Kind::Sign(",")
                && self.tokens[comma + 1].kind == Kind::Number
                && touches(comma)
                && touches(comma + 1)
                && is_digits(&lex::plain(self.typed(comma - 1)))
                && lex::plain(self.typed(comma + 1))
                    .split('.')
                    .next()
                    .is_some_and(|whole| whole.len() == 3 && is_digits(whole))
        };
        let lead = lex::plain(self.typed(comma - 1));
        if lead.len() > 3 || lead.starts_with('0') {
            return None;
        }
        let last = (comma..).step_by(2).take_while(|&comma| starts_group(comma)).last()?;
        Some(self.tokens[comma - 1].span.start..self.tokens[last + 1].span.end)
    }
}
