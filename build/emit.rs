//! Writes a checked game as the Rust expression of a `presets::Preset`.

use crate::schema::{Example, Game, Input, Line, Quote, Values, Words, line_at, split_choices};
use toml::Spanned;

fn list(items: impl Iterator<Item = String>) -> String {
    format!("&[{}]", items.collect::<Vec<_>>().join(", "))
}

fn option(code: Option<String>) -> String {
    code.map_or("None".into(), |code| format!("Some({code})"))
}

fn phrase(en: &str, ko: &str) -> String {
    format!("Phrase {{ en: {en:?}, ko: {ko:?} }}")
}

fn words(words: &Words) -> String {
    phrase(&words.get_ref().en, &words.get_ref().ko)
}

fn pairs<'a>(prefix: &'a str, values: &'a Values) -> impl Iterator<Item = String> + 'a {
    values.iter().map(move |(key, value)| {
        format!("({:?}, {:?})", format!("{prefix}{key}"), value.get_ref().to_string())
    })
}

pub fn game(id: &str, game: &Game, text: &str) -> String {
    format!(
        "Preset {{ id: {id:?}, title: {}, version: {}, source: {}, has_effects: &{:?}, assumptions: {}, keys: {}, labels: {}, \
         quote: {}, inputs: {}, lines: {}, examples: {} }}",
        words(&game.title),
        words(&game.version),
        words(&game.source),
        game.has_effects,
        list(game.assumes.iter().map(words)),
        list(pairs("", game.keys.get_ref())),
        list(game.labels.iter().map(|(key, label)| format!("({key:?}, {})", words(label)))),
        option(game.quote.as_ref().map(quote)),
        list(game.inputs.iter().map(|own| input(own, game))),
        list(game.lines.iter().map(line)),
        list(game.examples.iter().map(|own| example(own, text))),
    )
}

fn input(input: &Input, game: &Game) -> String {
    let choices = input.choices.iter().map(Spanned::get_ref).flat_map(|lists| {
        let both = split_choices(&lists.en).zip(split_choices(&lists.ko));
        both.map(|((en, number), (ko, _))| format!("({}, {number:?})", phrase(en, ko)))
    });
    format!(
        "Input {{ name: {:?}, value: {:?}, label: {}, unit: {}, hint: {}, range: {:?}, choices: {}, min: {:?}, \
         whole: {}, fold: {} }}",
        input.name.get_ref(),
        input.value.as_ref().map(|value| value.get_ref().to_string()),
        words(&input.label),
        option(input.unit.as_ref().map(words)),
        option(input.hint.as_ref().map(words)),
        input.range.as_ref().map(Spanned::get_ref),
        list(choices),
        input.min.map(|min| min.to_string()),
        input.whole,
        option(input.fold.as_ref().map(|fold| words(&game.folds[fold.get_ref()]))),
    )
}

fn line(line: &Line) -> String {
    let unit = option(line.unit.as_ref().map(words));
    format!("Line {{ name: {:?}, label: {}, unit: {unit} }}", line.name.get_ref(), words(&line.label))
}

fn quote(quote: &Quote) -> String {
    format!(
        "Quote {{ chance: {}, certain: {}, chance_in_one: {}, certain_in_one: {} }}",
        words(&quote.chance),
        words(&quote.certain),
        words(&quote.chance_in_one),
        words(&quote.certain_in_one),
    )
}

fn example(example: &Spanned<Example>, text: &str) -> String {
    let (line, example) = (line_at(text, example.span().start), example.get_ref());
    format!(
        "Example {{ title: {}, keys: {}, expected: {}, says: {:?}, line: {line} }}",
        words(&example.title),
        list(pairs("", &example.keys).chain(pairs("x.", &example.inputs))),
        list(example.expect.iter().map(|(id, value)| format!("({id:?}, {:?})", value.to_string()))),
        example.says,
    )
}
