//! What to say about text that isn't a formula. Most of it was pasted from code or a spreadsheet.

use super::{
    FUNCTIONS, Function, Kind,
    functions::without_library,
    lex::{lex, plain},
};
use crate::{
    number::{self, Num},
    t,
    text::{Text, nearest},
};

/// Other languages' functions, and after the first comma ours.
const SPELLINGS: &str = include_str!("spellings.csv");

fn respell(typed: &str, ours: &str) -> Text {
    let ours = Text::join(ours.split(" | ").map(Text::plain).collect(), "  /  ");
    t!("{0} is written another way here: {1}", "{0:은} 여기서 이렇게 씁니다: {1}", Text::quote(typed), ours)
}

fn counted_dice() -> Text {
    t!(
        "Write dice with no space, as in 2d6. Where the count or the sides vary, write dice(count, sides).",
        "주사위는 2d6처럼 붙여 씁니다. 개수나 면의 수가 변한다면 dice(count, sides)로 써 주세요."
    )
}

/// A random number between two ends that needn't be whole, as a whole roll scaled down.
fn scaled_roll(args: &[&str]) -> String {
    let end = |typed: &str| number::read(&plain(typed)).ok().map(|read| read.face * Num::whole(1000));
    match args.iter().map(|arg| end(arg)).collect::<Option<Vec<_>>>().as_deref() {
        Some([low, high]) if low.is_whole() && high.is_whole() => {
            format!("roll({}, {}) / 1000", low.written(), high.written())
        }
        _ => "a + (b - a) * roll(0, 1000) / 1000".into(),
    }
}

/// Our spelling, where it depends on the arguments.
fn spelling_for(name: &str, args: &[&str]) -> Option<String> {
    let is_whole = |arg: &&str| arg.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let is_float = |arg: &&str| {
        let digits = arg.trim_start_matches('-').trim_end_matches(['f', 'F']);
        !is_whole(arg) && lex(digits).iter().map(|token| token.kind).eq([Kind::Number])
    };
    let without_f: Vec<_> = args.iter().map(|arg| arg.trim_end_matches(['f', 'F'])).collect();
    Some(match (name.trim_start_matches("unityengine."), args.len()) {
        ("log", 2) => "ln(x) / ln(base)".into(),
        ("randomint", 2) => "roll(a, b - 1)".into(),
        ("random.range", _) if args.iter().all(is_whole) => "roll(a, b - 1)".into(),
        ("random.range", _) if !args.iter().any(is_float) => {
            format!("roll(a, b - 1) [int] | {} [float]", scaled_roll(args))
        }
        ("random.range" | "randf_range" | "rand_range" | "uniform" | "random.uniform" | "frandrange", _) => {
            scaled_roll(&without_f)
        }
        _ => return None,
    })
}

/// `own` has the functions that the formula defines above the call.
pub fn unknown_function(typed: &str, args: &[&str], own: &[&str]) -> Text {
    let word = plain(typed);
    let bare = without_library(&word);
    if bare.trim_start_matches(|c: char| c.is_ascii_digit()) == "d" {
        return counted_dice();
    }
    if let Some(ours) = spelling_for(bare, args) {
        return respell(typed, &ours);
    }
    let mut rows = SPELLINGS.lines().filter_map(|row| row.split_once(','));
    if let Some((_, ours)) = rows.find(|(theirs, _)| theirs.split(' ').any(|name| name == bare)) {
        return respell(typed, ours);
    }
    let advice = match nearest(
        bare,
        &mut own.iter().copied().chain(FUNCTIONS.iter().map(|function| Function::name(function))),
    ) {
        Some((near, edits)) if edits <= 2 && edits * 2 <= bare.len() => {
            t!("Did you mean {0}?", "{0} 아닌가요?", Text::quote(near))
        }
        _ => t!("To multiply, put * before the bracket.", "곱셈이라면 괄호 앞에 *를 써 주세요."),
    };
    t!("There is no function {0}. {1}", "{0} 함수는 없습니다. {1}", Text::quote(typed), advice)
}

/// The hint for a token that is wrong wherever it stands.
fn foreign(kind: Kind, typed: &str) -> Option<Text> {
    Some(match (kind, typed) {
        (Kind::Sign("//"), _) => t!(
            "A comment starts with #. For whole division, write floor(a / b).",
            "주석은 #으로 시작합니다. 정수 나눗셈은 floor(a / b)로 써 주세요."
        ),
        (_, "?") => respell("a ? b : c", "if(a, b, c)"),
        (_, "[" | "]" | "{" | "}") => respell(typed, "( )"),
        (_, "⌊" | "⌋") => respell("⌊x⌋", "floor(x)"),
        (_, "⌈" | "⌉") => respell("⌈x⌉", "ceil(x)"),
        (_, "√") => respell("√x", "sqrt(x)"),
        (_, "²") => respell("x²", "x^2"),
        (_, "~") => respell("a~b", "roll(a, b)"),
        (_, "&") => respell(typed, "and"),
        (_, "|") => respell(typed, "or | abs(x)"),
        (_, "$") => respell("$A$1", "A1"),
        (Kind::Unknown, _) => {
            t!(
                "{0} can't be read. Remove or retype it.",
                "{0:은} 읽을 수 없습니다. 지우거나 고쳐 주세요.",
                Text::quote(typed)
            )
        }
        _ => return None,
    })
}

/// Where a value should start.
pub fn no_value(kind: Kind, typed: &str) -> Text {
    foreign(kind, typed).unwrap_or_else(|| match kind {
        Kind::Sign("=") => respell("a += b", "a = a + b"),
        Kind::Sign(word @ ("and" | "or")) => respell(typed, &format!("a {word} b")),
        _ => t!(
            "A number or a name is missing before {0}.",
            "{0} 앞에 숫자나 이름이 빠졌습니다.",
            Text::quote(typed)
        ),
    })
}

/// After a whole value that ends in `before`.
pub fn no_operator(before: &str, kind: Kind, typed: &str) -> Text {
    const DECLARES: &str = "let var const int float double auto local return def fn func function";
    foreign(kind, typed).unwrap_or_else(|| match kind {
        Kind::Sign(")") => t!("This bracket was never opened.", "여는 괄호가 없습니다."),
        Kind::Sign("=") => t!(
            "To compare, write ==. A single = follows a name at the start of a line.",
            "비교는 ==로 써 주세요. =는 줄 맨 앞의 이름 뒤에만 씁니다."
        ),
        Kind::Sign(",") => t!(
            "A comma only separates a function's values. Write numbers like 1200 or 1.5.",
            "쉼표는 함수의 값을 구분할 때만 씁니다. 숫자는 1200, 1.5처럼 써 주세요."
        ),
        Kind::Sign(":") => t!(
            "A colon gives a value its weight, as in pick(2: 35, 3: 65). For a range, write roll(a, b).",
            "콜론은 pick(2: 35, 3: 65)처럼 가중치를 줄 때만 씁니다. 범위는 roll(a, b)로 써 주세요."
        ),
        Kind::Sign("!") => t!(
            "Only dice take a !, as in d6!. For any other roll, write explode(x).",
            "!는 d6!처럼 주사위 바로 뒤에만 씁니다. 다른 굴림에는 explode(x)를 써 주세요."
        ),
        Kind::Dice if typed.starts_with('d') => counted_dice(),
        _ if before == "%" => t!(
            "% means percent. For a remainder write mod(a, b), and to multiply put * after it.",
            "%는 퍼센트입니다. 나머지는 mod(a, b)로 쓰고, 곱셈이라면 뒤에 *를 써 주세요."
        ),
        _ if DECLARES.split(' ').any(|word| word == before) => {
            t!("Leave out {0}.", "{0:은} 빼 주세요.", Text::quote(before))
        }
        _ if typed == "if" => respell("b if a else c", "if(a, b, c)"),
        _ if before == "if" || typed == "then" => respell("if a then b else c", "if(a, b, c)"),
        _ if typed.eq_ignore_ascii_case("x") => respell("a x b", "a * b"),
        Kind::Sign("(") => {
            t!("To multiply, put * before the bracket.", "곱셈이라면 괄호 앞에 *를 써 주세요.")
        }
        _ => t!(
            "An operator such as * or + is missing before {0}. A name can't hold a space.",
            "{0} 앞에 *나 + 같은 연산자가 빠졌습니다. 이름에는 공백을 넣을 수 없습니다.",
            Text::quote(typed)
        ),
    })
}
