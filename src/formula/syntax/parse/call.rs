//! Calls: their arguments, and the nodes that each built-in function makes.

use super::{Context, Parser};
use crate::{
    error::Result,
    formula::{
        scalar::Binary,
        syntax::{
            Function, Kind, Op, Pool,
            functions::{self, Form},
            hints, lex,
            lines::Head,
        },
    },
    number::Num,
    t,
    text::Text,
};

#[derive(Default)]
pub struct Arguments {
    pub values: Vec<usize>,
    /// What follows each colon, in a `pick`.
    weights: Vec<usize>,
    /// The tokens between the values.
    pub commas: Vec<usize>,
}

impl Parser<'_> {
    pub(super) fn call(&mut self, from: usize) -> Result<usize> {
        let typed = self.typed(from);
        if let Some(own) = self.names.function(typed, from) {
            let args = self.arguments(from, None)?;
            return self.inline(from, &own, args.values);
        }
        let Some(function) = functions::find(&lex::plain(typed)) else {
            return self.fail(from, self.unknown_function(from));
        };
        let args = self.arguments(from, Some(&function.form))?;
        self.check_pitfalls(from, function, &args)?;
        if !function.takes(args.values.len()) {
            return self.miscounted(from, args.values.len(), function.usage);
        }
        self.built_in(from, function, args)
    }

    pub(super) fn miscounted(&self, from: usize, count: usize, usage: &str) -> Result<usize> {
        self.fail_since(
            from,
            t!(
                "This has {0:value|values}. Write {1}.",
                "값이 {0}개입니다. {1} 꼴로 써 주세요.",
                count,
                usage
            ),
        )
    }

    /// Reads from the opening bracket to the closing one. `form` is a built-in function's.
    fn arguments(&mut self, from: usize, form: Option<&Form>) -> Result<Arguments> {
        self.at += 1;
        let (mut args, outer) = (Arguments::default(), self.context);
        let shielded = Context { shielded: true, ..outer };
        let mut has_more = self.peek() != Kind::Sign(")");
        while has_more {
            let context = match form {
                Some(Form::Plain(Op::Chance, _)) => shielded,
                Some(Form::Pool(pool)) if args.values.len() == body_position(*pool) => outer.in_body(),
                _ => outer,
            };
            args.values.push(self.within(context, |parser| parser.nested(0))?);
            if matches!(form, Some(Form::Pick)) && self.eat(":") {
                args.weights.push(self.within(shielded, |parser| parser.nested(0))?);
            }
            has_more = self.eat(",");
            args.commas.extend(has_more.then_some(self.at - 1));
        }
        self.close(from + 1).map(|()| args)
    }

    fn built_in(&mut self, from: usize, function: &Function, args: Arguments) -> Result<usize> {
        let Arguments { mut values, mut weights, .. } = args;
        Ok(match &function.form {
            Form::Plain(op, _) => self.add(op.clone(), &values, from),
            Form::Fold(op) => {
                values[1..].iter().fold(values[0], |a, &b| self.add(Op::Binary(*op), &[a, b], from))
            }
            Form::Clamp => {
                let raised = self.add(Op::Binary(Binary::Max), &values[..2], from);
                self.add(Op::Binary(Binary::Min), &[raised, values[2]], from)
            }
            Form::Round(mode) => {
                let places = values.get(1).copied().unwrap_or_else(|| self.constant(Num::ZERO, from));
                self.add(Op::Binary(Binary::Round(*mode)), &[values[0], places], from)
            }
            Form::Pick => {
                if weights.is_empty() {
                    weights = values.iter().map(|_| self.constant(Num::ONE, from)).collect();
                } else if weights.len() < values.len() {
                    let message = t!(
                        "Give every value a weight, as in pick(2: 35, 3: 65), or none.",
                        "pick(2: 35, 3: 65)처럼 모든 값에 가중치를 주거나, 모두 생략해 주세요."
                    );
                    return self.fail_since(from, message);
                } else {
                    self.check_pick_order(from, &values);
                }
                self.add(Op::Pick, &[weights, values].concat(), from)
            }
            Form::Pool(pool) => {
                let body = values.remove(body_position(*pool));
                let pool = if values.is_empty() { Pool::ExplodeForever } else { *pool };
                self.check_pool(from, pool, body, &values);
                self.pool(pool, body, &values, from)
            }
        })
    }

    pub(super) fn unknown_function(&self, from: usize) -> Text {
        let typed = self.typed(from);
        let starts_line = |token: &usize| *token == 0 || self.tokens[token - 1].kind == Kind::Break;
        let defines_it = |token: &usize| {
            self.typed(*token) == typed
                && Head::of(&self.tokens[*token..]).is_some_and(|head| head.params.is_some())
        };
        let own_line = (0..=from).rev().find(starts_line).unwrap_or(0);
        let (args, end) = self.typed_arguments(from);
        match (own_line..self.tokens.len()).filter(starts_line).find(defines_it) {
            Some(line) if line == own_line => t!(
                "A function can't call itself. To roll many times, use repeat(n, x) or explode(x).",
                "함수는 자기 자신을 호출할 수 없습니다. 여러 번 굴리려면 repeat(n, x)나 explode(x)를 써 주세요."
            ),
            Some(_) => t!(
                "{0} is defined further down. Move its line above this one.",
                "{0:은} 아래쪽에서 정의됩니다. 정의하는 줄을 이 줄보다 위로 옮겨 주세요.",
                Text::quote(typed)
            ),
            None if from == own_line
                && self.tokens.get(end + 1).is_some_and(|next| next.kind == Kind::Sign("=")) =>
            {
                t!(
                    "To define a function, put only names in its brackets, as in half(x) = x / 2.",
                    "함수를 정의할 때는 half(x) = x / 2처럼 괄호 안에 이름만 써 주세요."
                )
            }
            None => hints::unknown_function(typed, &args, &self.names.functions()),
        }
    }

    /// The text of each argument of a call that can't be read, and the token that ends it.
    fn typed_arguments(&self, from: usize) -> (Vec<&str>, usize) {
        let (mut args, mut start, mut depth) = (Vec::new(), self.tokens[from + 1].span.end, 0);
        for (at, token) in self.tokens.iter().enumerate().skip(from + 2) {
            match token.kind {
                Kind::Sign("(") => depth += 1,
                Kind::Sign(")") if depth > 0 => depth -= 1,
                Kind::Sign(sign @ ("," | ")")) if depth == 0 => {
                    args.push(self.text[start..token.span.start].trim());
                    start = token.span.end;
                    if sign == ")" {
                        return (args, at);
                    }
                }
                Kind::Break => break,
                _ => {}
            }
        }
        (args, self.tokens.len())
    }
}

/// Which of a pool's written arguments is the body.
fn body_position(pool: Pool) -> usize {
    match pool {
        Pool::Repeat | Pool::Highest | Pool::Lowest => pool.params(),
        Pool::Reroll | Pool::Explode | Pool::ExplodeForever => 0,
    }
}
