//! The coloured copy of a formula's text.

use super::{MAX_READ, role::Role};
use crate::formula::{Kind, lex};
use leptos::prelude::*;
use rustc_hash::FxHashSet;

#[derive(Clone, PartialEq)]
enum Piece {
    Plain(String),
    /// With its class.
    Coloured(String, &'static str),
    /// A token that the error points at.
    Fault(String),
}

#[component]
pub fn Colours(role: Role) -> impl IntoView {
    let pieces = Memo::new(move |_| pieces(role));
    let draw = |piece| match piece {
        Piece::Plain(text) => text.into_any(),
        Piece::Coloured(text, class) => view! { <span class=class>{text}</span> }.into_any(),
        Piece::Fault(text) => view! { <mark>{text}</mark> }.into_any(),
    };
    view! { <div class="colours" aria-hidden="true">{move || pieces.get().into_iter().map(draw).collect_view()}</div> }
}

fn pieces(role: Role) -> Vec<Piece> {
    let text = role.text.get();
    let fault = role.cx.problem(role.key).and_then(|problem| problem.span);
    let problem = role.cx.answer.problem.get();
    let wanting = problem.as_ref().and_then(|problem| problem.key.strip_prefix("x."));
    let inputs: FxHashSet<_> = role.inputs(&text).into_iter().map(|input| input.name).collect();
    let fight_names = role.fight_names();
    let (mut pieces, mut at) = (Vec::new(), 0);
    for token in if text.len() <= MAX_READ { lex(&text) } else { Vec::new() } {
        let typed = &text[token.span.clone()];
        let class = match token.kind {
            Kind::Number => Some("digits"),
            Kind::Dice | Kind::Function | Kind::Sign("and" | "or" | "not") => Some("call"),
            Kind::Name if wanting == Some(typed) => Some("input wanting"),
            Kind::Name if fight_names.iter().any(|(name, _)| *name == typed) => Some("supplied"),
            Kind::Name if inputs.contains(typed) => Some("input"),
            Kind::Comment => Some("comment"),
            _ => None,
        };
        let piece = match class {
            _ if fault.as_ref().is_some_and(|fault| fault.contains(&token.span.start)) => {
                Piece::Fault(typed.into())
            }
            Some(class) => Piece::Coloured(typed.into(), class),
            None => continue,
        };
        pieces.extend((at < token.span.start).then(|| Piece::Plain(text[at..token.span.start].into())));
        pieces.push(piece);
        at = token.span.end;
    }
    // The space gives an empty last line its height.
    pieces.push(Piece::Plain(format!("{} ", &text[at..])));
    pieces
}
