//! A Pratt parser.
//!
//! ```text
//! formula = line {(newline | ";") line}
//! line    = [[name] "="] value | name "(" [name {"," name}] ")" "=" value
//! value   = number | dice | name | name "(" [entry {"," entry}] ")" | "(" value ")"
//!         | prefix value | value "%" | value infix value
//! entry   = value [":" value]
//! dice    = [digits] "d" digits ["!" | ("kh" | "kl" | "dh" | "dl") [digits]]
//! ```
//!
//! From loose to tight: `or`, `and`, `not`, comparisons, `+ -`, `* /`, a sign, `^`, `%`.

mod call;
mod dice_pitfalls;
mod line;
mod name;
mod operand;
mod pitfalls;
mod pool;

use super::{
    Kind, Node, Op, Source, Span, Token, Tree, Warning, hints, mistake,
    names::{self, Inputs, MAX_CHARACTERS},
};
use crate::{
    error::{Error, Result},
    formula::scalar::{Binary, Test, Unary},
    number::Num,
    t,
    text::Text,
    work,
};

const MAX_DEPTH: usize = 100;
const MAX_WARNINGS: usize = 10;

const NOT: u8 = 3;
const COMPARE: u8 = 4;
const SIGN: u8 = 7;

pub fn parse(source: &Source) -> Result<Tree> {
    for (text, key) in [(&source.text, ""), (&source.after, source.after_key)] {
        if names::is_too_long(text) {
            let message = t!(
                "A formula holds at most {0} characters.",
                "수식은 {0}자까지만 쓸 수 있습니다.",
                MAX_CHARACTERS
            );
            return Err(Error::limit(message).blame(key));
        }
        work::spend(text.len() as u64 * 400)?;
    }
    let (text, tokens) = names::join(&source.text, &source.after);
    let after_from = source.text.len() + 1;
    let inputs = Inputs::find(&text, &tokens, after_from, source.is_supplied(names::HIT_DAMAGE));
    let mut parser = Parser {
        text: &text,
        tokens: &tokens,
        after_from: tokens.partition_point(|token| token.span.start < after_from),
        tree: Tree { source: source.clone(), text: text.clone(), inputs, ..Tree::default() },
        ..Parser::default()
    };
    parser.formula()?;
    parser.after()?;
    Ok(parser.tree)
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// The first token of `after`.
    after_from: usize,
    at: usize,
    tree: Tree,
    names: name::Names<'a>,
    /// Of brackets, and of signs and powers.
    depths: [usize; 2],
    context: Context,
}

/// What surrounds the text being read.
#[derive(Clone, Copy, Default)]
struct Context {
    /// See [`Node::shielded`].
    shielded: bool,
    /// See [`Node::level`].
    level: u8,
    /// Whether the line starts with `=`, as a spreadsheet's does.
    from_sheet: bool,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Kind {
        self.tokens[self.at].kind
    }

    fn typed(&self, token: usize) -> &'a str {
        &self.text[self.tokens[token].span.clone()]
    }

    fn eat(&mut self, sign: &'static str) -> bool {
        let found = self.peek() == Kind::Sign(sign);
        self.at += usize::from(found);
        found
    }

    /// From a token to the last one read.
    fn since(&self, token: usize) -> Span {
        self.tokens[token].span.start..self.tokens[self.at - 1].span.end
    }

    fn blame(&self, token: usize, error: Error) -> Error {
        self.tree.locate(error, &self.tokens[token].span)
    }

    fn fail<T>(&self, token: usize, message: Text) -> Result<T> {
        Err(self.blame(token, mistake(message)))
    }

    /// An error in all that has been read since a token.
    fn fail_since<T>(&self, token: usize, message: Text) -> Result<T> {
        Err(self.tree.locate(mistake(message), &self.since(token)))
    }

    /// A function's body is read at each call, but warned of only once.
    fn warn(&mut self, code: &'static str, span: Span, message: Text) {
        let warnings = &mut self.tree.warnings;
        if warnings.len() < MAX_WARNINGS
            && !warnings.iter().any(|known| known.span == span && known.code == code)
        {
            warnings.push(Warning { code, span, message });
        }
    }

    /// Reads something in another context.
    fn within<T>(&mut self, context: Context, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = read(self);
        self.context = outer;
        result
    }

    fn no_operator<T>(&self) -> Result<T> {
        self.fail(self.at, hints::no_operator(self.typed(self.at - 1), self.peek(), self.typed(self.at)))
    }

    fn add(&mut self, op: Op, args: &[usize], from: usize) -> usize {
        let Context { shielded, level, .. } = self.context;
        self.tree.nodes.push(Node { op, args: args.into(), span: self.since(from), shielded, level });
        self.tree.nodes.len() - 1
    }

    fn constant(&mut self, value: Num, from: usize) -> usize {
        let node = self.add(Op::Number(value), &[], from);
        self.tree.nodes[node].shielded = true;
        node
    }

    fn against_zero(&mut self, test: Test, value: usize, from: usize) -> usize {
        let zero = self.constant(Num::ZERO, from);
        self.add(Op::Binary(Binary::Test(test)), &[value, zero], from)
    }

    /// A value inside the token just read.
    fn nested(&mut self, tighter_than: u8) -> Result<usize> {
        let kind = usize::from(tighter_than > 0);
        if self.depths[kind] == MAX_DEPTH {
            let message = t!(
                "A formula nests at most {0} deep. Move a part to a line of its own.",
                "수식은 {0}단계까지만 중첩할 수 있습니다. 일부를 별도의 줄로 빼 주세요.",
                MAX_DEPTH
            );
            return Err(self.blame(self.at - 1, Error::limit(message)));
        }
        self.depths[kind] += 1;
        let node = self.value(tighter_than)?;
        self.depths[kind] -= 1;
        Ok(node)
    }

    fn value(&mut self, tighter_than: u8) -> Result<usize> {
        let from = self.at;
        let mut left = self.operand()?;
        let mut compared = false;
        while let Kind::Sign(sign) = self.peek() {
            if self.eat("%") {
                left = self.add(Op::Unary(Unary::Percent), &[left], from);
                continue;
            }
            let Some((power, op)) = infix(sign).filter(|(power, _)| *power > tighter_than) else { break };
            if std::mem::replace(&mut compared, power == COMPARE) && compared {
                let message =
                    t!("Compare two at a time: a < b and b < c.", "비교는 둘씩 해 주세요: a < b and b < c");
                return self.fail(self.at, message);
            }
            self.at += 1;
            let right = if sign == "^" { self.nested(SIGN)? } else { self.value(power)? };
            if power == COMPARE {
                self.check_comparison(from, sign, left, right);
            } else if matches!(sign, "+" | "-") {
                self.check_sum(from, sign, left, right);
            }
            left = if op == Op::If {
                // As an `if`, so that the right side counts only when the left leaves it open.
                let truth = self.against_zero(Test::UNEQUAL, right, from);
                let settled = self.constant(Num::whole((sign == "or").into()), from);
                self.add(
                    op,
                    &if sign == "or" { [left, settled, truth] } else { [left, truth, settled] },
                    from,
                )
            } else {
                self.add(op, &[left, right], from)
            };
        }
        Ok(left)
    }
}

/// How tightly an operator binds, and what it does.
fn infix(sign: &str) -> Option<(u8, Op)> {
    let (power, op) = match sign {
        "or" => return Some((1, Op::If)),
        "and" => return Some((2, Op::If)),
        "<" | "<=" | ">" | ">=" | "==" | "!=" => (COMPARE, Binary::Test(Test::of(sign))),
        "+" => (5, Binary::Add),
        "-" => (5, Binary::Subtract),
        "*" => (6, Binary::Multiply),
        "/" => (6, Binary::Divide),
        "^" => (8, Binary::Power),
        _ => return None,
    };
    Some((power, Op::Binary(op)))
}
