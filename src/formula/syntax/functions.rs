//! The functions: one list serves the parser, the editor's completion and its reference.

use super::{Op, Pool};
use crate::{
    formula::scalar::{Binary, Unary},
    number::Mode,
    phrase,
    text::Phrase,
};

pub struct Function {
    /// How it is written, such as `clamp(x, lo, hi)`.
    pub usage: &'static str,
    pub meaning: Phrase,
    pub(super) form: Form,
}

pub(super) enum Form {
    /// One operation on this many arguments.
    Plain(Op, usize),
    /// One operation across any number of arguments.
    Fold(Binary),
    Clamp,
    Round(Mode),
    Pick,
    Pool(Pool),
}

impl Function {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    /// Whether its result is random.
    pub fn rolls(&self) -> bool {
        match &self.form {
            Form::Plain(op, _) => op.is_roll(),
            form => matches!(form, Form::Pick | Form::Pool(_)),
        }
    }

    pub(super) fn takes(&self, count: usize) -> bool {
        match self.form {
            Form::Plain(_, wanted) => count == wanted,
            Form::Fold(_) | Form::Pick => count >= 1,
            Form::Pool(Pool::Explode) => matches!(count, 1 | 2),
            Form::Pool(pool) => count == 1 + pool.params(),
            Form::Clamp => count == 3,
            Form::Round(_) => matches!(count, 1 | 2),
        }
    }
}

const fn entry(usage: &'static str, form: Form, meaning: Phrase) -> Function {
    Function { usage, meaning, form }
}

const fn unary(op: Unary) -> Form {
    Form::Plain(Op::Unary(op), 1)
}

#[rustfmt::skip]
pub static FUNCTIONS: [Function; 25] = [
    entry("roll(a, b)", Form::Plain(Op::Roll, 2), phrase!("a whole number from a to b", "a부터 b까지의 정수 중 하나")),
    entry("dice(count, sides)", Form::Plain(Op::Dice, 2), phrase!("dice(2, 6) is 2d6", "dice(2, 6)은 2d6")),
    entry("chance(p)", Form::Plain(Op::Chance, 1), phrase!("1 with chance p, else 0", "p의 확률로 1, 아니면 0")),
    entry("pick(a: weight, b: weight)", Form::Pick, phrase!("one of the values; without weights, each is as likely", "값 중 하나를 가중치에 따라 선택(가중치를 생략하면 같은 확률)")),
    entry("repeat(n, x)", Form::Pool(Pool::Repeat), phrase!("the sum of n fresh rolls of x", "x를 n번 새로 굴린 합")),
    entry("highest(k, n, x)", Form::Pool(Pool::Highest), phrase!("the sum of the k highest of n fresh rolls of x", "x를 n번 굴려 높은 k개를 더한 값")),
    entry("lowest(k, n, x)", Form::Pool(Pool::Lowest), phrase!("the sum of the k lowest of n fresh rolls of x", "x를 n번 굴려 낮은 k개를 더한 값")),
    entry("reroll(x, upto)", Form::Pool(Pool::Reroll), phrase!("x, rolled once more if it is upto or less", "x가 upto 이하이면 한 번 다시 굴림")),
    entry("explode(x, times)", Form::Pool(Pool::Explode), phrase!("on its highest value, rolls again and adds; times is optional", "최댓값이 나오면 다시 굴려 더함(횟수 제한은 생략 가능)")),
    entry("if(test, a, b)", Form::Plain(Op::If, 3), phrase!("a unless the test is 0, else b", "조건이 참이면 a, 아니면 b")),
    entry("min(a, b)", Form::Fold(Binary::Min), phrase!("the smallest", "가장 작은 값")),
    entry("max(a, b)", Form::Fold(Binary::Max), phrase!("the largest", "가장 큰 값")),
    entry("clamp(x, lo, hi)", Form::Clamp, phrase!("x, held from lo to hi", "x를 lo~hi 범위로 제한")),
    entry("floor(x, places)", Form::Round(Mode::Floor), phrase!("rounds down; places is optional", "내림(자릿수는 생략 가능)")),
    entry("ceil(x, places)", Form::Round(Mode::Ceil), phrase!("rounds up", "올림")),
    entry("round(x, places)", Form::Round(Mode::Round), phrase!("ties away from zero", "반올림(0.5는 0에서 먼 쪽으로)")),
    entry("even(x, places)", Form::Round(Mode::Even), phrase!("ties to even", "반올림(0.5는 짝수 쪽으로)")),
    entry("half_up(x, places)", Form::Round(Mode::HalfUp), phrase!("ties up", "반올림(0.5는 올림)")),
    entry("half_down(x, places)", Form::Round(Mode::HalfDown), phrase!("ties down", "반올림(0.5는 내림)")),
    entry("trunc(x, places)", Form::Round(Mode::Trunc), phrase!("drops the fraction", "소수 버림")),
    entry("abs(x)", unary(Unary::Abs), phrase!("x without its sign", "절댓값")),
    entry("mod(a, b)", Form::Plain(Op::Binary(Binary::Mod), 2), phrase!("the remainder, with the sign of b", "나머지(부호는 b를 따름)")),
    entry("sqrt(x)", unary(Unary::Sqrt), phrase!("the square root", "제곱근")),
    entry("ln(x)", unary(Unary::Ln), phrase!("the natural logarithm", "자연로그")),
    entry("exp(x)", unary(Unary::Exp), phrase!("e to the power x", "e의 x제곱")),
];

/// In any letter case. `Math.floor` is `floor`, but `Math.round` differs from language to language.
pub(super) fn find(word: &str) -> Option<&'static Function> {
    let bare = without_library(word);
    FUNCTIONS.iter().find(|function| function.name() == bare && (bare == word || bare != "round"))
}

pub(super) fn without_library(word: &str) -> &str {
    word.strip_prefix("math.").or_else(|| word.strip_prefix("mathf.")).unwrap_or(word)
}
