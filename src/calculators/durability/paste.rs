//! Reads game rules as an owner pastes them: commands, a server's log or a config file.

use super::{
    gamerules::{FAMILIES, GameRules, MAX_PERCENT, level},
    items::KINDS,
    log::{self, Speaker},
};
use crate::{
    build::Range,
    error::{Error, Result},
    number::Num,
    t,
    text::{Text, nearest},
    work,
};

const MAX_LINES: usize = 5_000;

pub fn read(text: &str) -> Result<GameRules> {
    let lines = || text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    if lines().count() > MAX_LINES {
        let message = t!("Paste at most {0} lines.", "{0}줄까지만 붙여 넣을 수 있습니다.", MAX_LINES);
        return Err(Error::limit(message).blame("rules"));
    }
    let lines = Line::all(text);
    let has_confirmations = lines.iter().any(|line| log::is_confirmation(&line.text));
    let mut rules = GameRules::default();
    for (at, line) in lines.iter().enumerate() {
        work::spend(2000 + line.text.len() as u64 * 10)?;
        // A console answers a mistyped command with a line of complaint and then its echo.
        let was_refused = lines[at + 1..].iter().take(2).any(|next| log::is_echo(&next.text));
        match read_line(&line.text, has_confirmations) {
            Ok(Some(rule)) => rules.set.push(rule),
            Err(error) if !was_refused => return Err(line.blame(error)),
            _ => rules.skipped.push(line.number),
        }
    }
    let signs = ["gamerule", "ig:", " true", " false"];
    let any_command = lines.iter().any(|line| signs.iter().any(|sign| line.text.contains(sign)));
    if rules.set.is_empty() && !rules.skipped.is_empty() && !any_command {
        let message = t!(
            "There is no game rule here. Write one to a line, like /gamerule ig:dm_percent_axes 300.",
            "게임 규칙이 없습니다. /gamerule ig:dm_percent_axes 300처럼 한 줄에 하나씩 적어 주세요."
        );
        return Err(Error::bad_value("rules", message));
    }
    Ok(rules)
}

/// A line of the paste that is neither blank nor a comment.
struct Line {
    number: usize,
    span: std::ops::Range<usize>,
    /// Trimmed, and in lower case.
    text: String,
}

impl Line {
    fn all(paste: &str) -> Vec<Self> {
        let (mut lines, mut start, mut number) = (Vec::new(), 0, 1);
        for line in paste.split_inclusive(['\n', '\r']) {
            let text = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if !(text.is_empty() || text.starts_with('#') || text.starts_with("//")) {
                let span = start..start + line.trim_end().len();
                lines.push(Self { number, span, text: text.to_ascii_lowercase() });
            }
            start += line.len();
            number += usize::from(!(line.ends_with('\r') && paste[start..].starts_with('\n')));
        }
        lines
    }

    fn blame(&self, error: Error) -> Error {
        let message = t!("Line {0}: {1}", "{0}번째 줄: {1}", self.number, error.message);
        error.with_message(message).with_span(self.span.clone()).blame("rules")
    }
}

fn levels() -> impl Iterator<Item = &'static str> {
    KINDS.iter().map(|kind| kind.category).chain(["global"])
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | ':' | '.' | '-')
}

/// Finds the rule that a command, a log line or a line of a config file sets.
fn read_line(line: &str, has_confirmations: bool) -> Result<Option<(String, i64)>> {
    let is_ours = |word: &&str| word.starts_with("ig:") || word.starts_with("dm_") || word.contains(":dm_");
    let Some(word) = line.split(|c| !is_in_name(c)).find(is_ours) else { return Ok(None) };
    let (lead, rest) = line.split_once(word).unwrap_or_default();
    let sets_nothing = match log::speaker(lead) {
        Speaker::Chat => true,
        // Where the log confirms changes, an attempt that worked has a line of its own.
        Speaker::Attempt => has_confirmations,
        Speaker::Command => bare_value(rest).is_empty(),
        Speaker::Nobody => false,
    };
    if sets_nothing || log::is_echo(line) {
        return Ok(None);
    }
    // A mistake in a log is history, and not the reader's to mend.
    read_rule(word, rest).or_else(|error| if log::is_logged(lead) { Ok(None) } else { Err(error) })
}

fn read_rule(word: &str, rest: &str) -> Result<Option<(String, i64)>> {
    let typed = word.trim_end_matches(':');
    let name = typed.strip_prefix("ig:").unwrap_or_default();
    let known = match name.strip_prefix("dm_") {
        Some(name) => level(name).is_some_and(|x| levels().any(|known| known == x)),
        None => level(name).is_some_and(|x| x.contains('_') && levels().all(|known| known != x)),
    };
    if !known {
        return refuse_if_misspelt(typed).map(|()| None);
    }
    Ok(Some((name.into(), read_value(name, bare_value(rest))?)))
}

/// Other mods share the `ig:` namespace, so a name far from all of this mod's is someone else's.
fn refuse_if_misspelt(typed: &str) -> Result<()> {
    work::spend(150_000)?;
    let bare = typed.split_once(':').map_or(typed, |(_, name)| name);
    let mut names = Vec::new();
    for family in FAMILIES {
        names.extend(levels().map(|level| format!("dm_{family}{level}")));
    }
    let (near, edits) = nearest(bare, &mut names.iter().map(String::as_str)).unwrap_or_default();
    if edits > 3 && level(bare.trim_start_matches("dm_")).is_none() {
        return Ok(());
    }
    let message = t!(
        "The mod has no rule {0}. Did you mean {1}?",
        "모드에 {0} 규칙은 없습니다. {1} 아닌가요?",
        Text::quote(typed),
        Text::quote(&format!("ig:{near}"))
    );
    Err(Error::bad_value("", message))
}

/// What follows a rule's name, less the words and marks around the value.
fn bare_value(mut rest: &str) -> &str {
    // The server's reply to a command, in English or Korean.
    for lead in ["set to", "을(를)", "은(는)", "현재"] {
        rest = rest.split_once(lead).map_or(rest, |(_, value)| value);
    }
    for tail in ["#", "//", "("] {
        rest = rest.split_once(tail).map_or(rest, |(value, _)| value);
    }
    rest.trim_matches(|c: char| c.is_whitespace() || ":=\"'`],;".contains(c))
}

fn read_value(name: &str, value: &str) -> Result<i64> {
    let is_percent = name.trim_start_matches("dm_").starts_with(FAMILIES[0]);
    let message = match value {
        "" => t!("Put a value after ig:{0}.", "ig:{0} 뒤에 값을 적어 주세요.", name),
        _ if is_percent => {
            let (min, limit) = (Some(Num::whole(-1)), Some(MAX_PERCENT.into()));
            let range = Range { percent: true, whole: true, min, limit, ..Range::default() };
            return Ok(range.read(value)?.to_i64().unwrap_or(0));
        }
        "true" | "1" => return Ok(1),
        "false" | "0" => return Ok(0),
        _ => t!("Set ig:{0} to true or false.", "ig:{0}의 값은 true나 false여야 합니다.", name),
    };
    Err(Error::bad_value("", message))
}
