//! What a name stands for, and the functions that a formula defines.
//!
//! A call reads its function's tokens again, with each parameter standing for the node of its argument.
//! So an argument is rolled once a call, and the rolls in the body are fresh. A name is looked up as of
//! the token that holds it, and so binds where the function is defined.

use super::{Context, Parser};
use crate::{
    error::{Error, Result},
    formula::{
        scalar::Binary,
        syntax::{Call, Op, Token, functions, lex, names::HIT_DAMAGE},
    },
    number::Num,
    t,
    text::Text,
    work,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Calls within calls can double a formula's size at each line.
const MAX_INLINED_TOKENS: usize = 100_000;

/// For each name, what it has meant, and from which token on.
type History<'a, T> = indexmap::IndexMap<&'a str, Vec<(usize, T)>, FxBuildHasher>;

fn as_of<'h, T>(history: &'h History<T>, name: &str, token: usize) -> Option<&'h T> {
    history.get(name)?.iter().rev().find(|(from, _)| *from <= token).map(|(_, meaning)| meaning)
}

#[derive(Clone)]
pub struct Definition<'a> {
    params: Vec<&'a str>,
    body: std::ops::Range<usize>,
    line: usize,
}

#[derive(Default)]
pub struct Names<'a> {
    lines: History<'a, usize>,
    functions: History<'a, Definition<'a>>,
    /// Each parameter's node, inside a function.
    params: Option<FxHashMap<&'a str, usize>>,
    shared: FxHashMap<Shared, usize>,
    inlined_tokens: usize,
}

/// A node that is made once, at its first use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shared {
    /// An input, and whether it is shielded from rounding.
    Input(usize, bool),
    /// The dice that are added to an input.
    Dice(usize),
    HealthLeft,
}

impl<'a> Names<'a> {
    pub fn define_line(&mut self, name: &'a str, from: usize, line: usize) {
        self.lines.entry(name).or_default().push((from, line));
    }

    pub fn line(&self, name: &str, token: usize) -> Option<usize> {
        as_of(&self.lines, name, token).copied()
    }

    pub fn function(&self, name: &str, token: usize) -> Option<Definition<'a>> {
        as_of(&self.functions, name, token).cloned()
    }

    pub fn functions(&self) -> Vec<&'a str> {
        self.functions.keys().copied().collect()
    }

    pub fn health_left(&self) -> Option<usize> {
        self.shared.get(&Shared::HealthLeft).copied()
    }

    fn param(&self, name: &str) -> Option<usize> {
        self.params.as_ref()?.get(name).copied()
    }
}

impl<'a> Parser<'a> {
    pub(super) fn name(&mut self, from: usize) -> Result<usize> {
        let name = self.typed(from);
        if let Some(node) = self.names.param(name) {
            return Ok(node);
        }
        let after = self
            .tree
            .after
            .as_ref()
            .filter(|_| from >= self.after_from && self.tree.source.is_supplied(name));
        let damage = after.map(|after| after.damage);
        let node = match (self.names.line(name, from), damage) {
            (Some(line), _) => {
                self.tree.lines[line].is_read = true;
                self.tree.lines[line].node.expect("a named line has a value")
            }
            (None, Some(damage)) if name == HIT_DAMAGE => damage,
            (None, Some(damage)) if name == "hp.left" => self.once(Shared::HealthLeft, true, |parser| {
                let (before, zero) = (parser.input(from), parser.constant(Num::ZERO, from));
                let left = parser.add(Op::Binary(Binary::Subtract), &[before, damage], from);
                parser.add(Op::Binary(Binary::Max), &[left, zero], from)
            }),
            (None, _) => self.input(from),
        };
        if self.names.params.is_none() {
            self.tree.mentions.push((self.since(from), node));
        }
        Ok(node)
    }

    /// The position of the input that a token names, unless it is a line or a parameter there.
    pub(super) fn input_at(&self, token: usize) -> Option<usize> {
        let name = self.typed(token);
        let is_defined = self.names.param(name).or(self.names.line(name, token)).is_some();
        self.tree.inputs.position(name).filter(|_| !is_defined)
    }

    fn input(&mut self, from: usize) -> usize {
        let input = self.input_at(from).expect("a name that nothing defines is an input");
        let source = &self.tree.source;
        let shielded = self.context.shielded || source.is_supplied(self.typed(from));
        let dice = source.rolls.iter().find(|(rolled, _)| *rolled == input).map(|(_, dice)| *dice);
        self.once(Shared::Input(input, shielded), shielded, |parser| {
            let value = parser.add(Op::Input(input), &[], from);
            let Some(dice) = dice else { return value };
            parser.context.shielded = true;
            let rolled = parser.once(Shared::Dice(input), true, |parser| {
                let args = [dice.count, dice.sides].map(|number| parser.constant(number.into(), from));
                parser.add(Op::Dice, &args, from)
            });
            parser.add(Op::Binary(Binary::Add), &[value, rolled], from)
        })
    }

    /// Makes a node at its first use only, and outside every pool.
    fn once(&mut self, key: Shared, shielded: bool, make: impl FnOnce(&mut Self) -> usize) -> usize {
        let known = self.names.shared.get(&key).copied();
        let node = known.unwrap_or_else(|| self.within(Context { shielded, ..Context::default() }, make));
        self.names.shared.insert(key, node);
        node
    }

    /// Reads a function's body once for its errors, and keeps none of the nodes.
    pub(super) fn define(&mut self, first: usize, params: &[&Token]) -> Result<()> {
        let name = self.typed(first);
        if functions::find(&lex::plain(name)).is_some() {
            let message = t!(
                "{0} is built in. Give your function another name.",
                "{0:은} 내장 함수입니다. 다른 이름을 붙여 주세요.",
                Text::quote(name)
            );
            return self.fail(first, message);
        }
        let params: Vec<_> = params.iter().map(|param| &self.text[param.span.clone()]).collect();
        let (start, nodes, calls) = (self.at, self.tree.nodes.len(), self.tree.calls.len());
        let stand_ins: FxHashMap<_, _> =
            params.iter().map(|&param| (param, self.constant(Num::ZERO, first))).collect();
        if stand_ins.len() < params.len() {
            return self.fail_since(
                first,
                t!(
                    "Give each of the function's values its own name.",
                    "함수의 값마다 서로 다른 이름을 붙여 주세요."
                ),
            );
        }
        self.names.params = Some(stand_ins);
        self.value(0)?;
        self.names.params = None;
        self.tree.nodes.truncate(nodes);
        self.tree.calls.truncate(calls);
        self.names.shared.retain(|_, node| *node < nodes);
        let definition = Definition { params, body: start..self.at, line: self.tree.lines.len() };
        self.names.functions.entry(name).or_default().push((self.at, definition));
        Ok(())
    }

    /// The node of a call whose arguments have just been read.
    pub(super) fn inline(
        &mut self,
        from: usize,
        function: &Definition<'a>,
        args: Vec<usize>,
    ) -> Result<usize> {
        if args.len() != function.params.len() {
            return self.miscounted(
                from,
                args.len(),
                &format!("{}({})", self.typed(from), function.params.join(", ")),
            );
        }
        self.names.inlined_tokens += function.body.len();
        if self.names.inlined_tokens > MAX_INLINED_TOKENS {
            let message = t!(
                "With every call written out, the formula would be too long. Use repeat(n, x) for many like rolls.",
                "함수 호출을 모두 풀어 쓰면 수식이 너무 깁니다. 같은 굴림을 여러 번 하려면 repeat(n, x)를 써 주세요."
            );
            return Err(self.blame(from, Error::limit(message)));
        }
        work::spend(function.body.len() as u64 * 400)?;
        self.tree.lines[function.line].is_read = true;
        let params = function.params.iter().copied().zip(args.iter().copied()).collect();
        let outer = self.names.params.replace(params);
        let resume = std::mem::replace(&mut self.at, function.body.start);
        let node = self.within(Context { from_sheet: false, ..self.context }, |parser| parser.nested(0))?;
        (self.names.params, self.at) = (outer, resume);
        self.tree.calls.push(Call { name: self.tokens[from].span.clone(), args, node });
        Ok(node)
    }
}
