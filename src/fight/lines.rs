//! The key `lines`: named lines of the formula, each reported as the distribution `line.NAME.*`.

use super::{Attack, Fight, Side, keys};
use crate::{
    build::{Field, Kind, Place, description::line_label},
    error::{Error, Result},
    formula::{Hit, assigned_in},
    number::Value,
    report::{Report, Stat},
    t,
    text::{Text, nearest},
};

const MAX_LINES: usize = 20;

pub(super) fn field(formula: &str) -> Field {
    Field::new(keys::LINES, t!("Lines to show", "결과로 볼 줄"), Kind::Line)
        .hint(t!(
            "Names of the formula's lines, between commas. Each gets its own figures.",
            "수식에서 이름 붙인 줄을 쉼표로 구분해 적으면 줄마다 결과를 보여 줍니다."
        ))
        .relevant(!assigned_in(formula).is_empty())
        .place(Place::Own)
}

impl Attack<'_> {
    /// The names in `lines`, each once. They are lines of your formula, not the target's.
    pub(super) fn shown_lines(&self) -> Result<Vec<&str>> {
        let listed = if self.side == Side::You { self.inputs.text(keys::LINES) } else { "" };
        let mut names = Vec::new();
        for name in listed.split([',', '，']).map(str::trim).filter(|name| !name.is_empty()) {
            if !self.formula.defined().any(|defined| defined == name) {
                return Err(Error::bad_value(&keys::LINES, self.no_such_line(name)));
            }
            if !names.contains(&name) {
                names.push(name);
            }
            if names.len() > MAX_LINES {
                let message =
                    t!("At most {0} lines can be shown.", "줄은 {0}개까지만 볼 수 있습니다.", MAX_LINES);
                return Err(Error::limit(message).blame(&keys::LINES));
            }
        }
        Ok(names)
    }

    fn no_such_line(&self, name: &str) -> Text {
        let advice = match nearest(name, &mut self.formula.defined()) {
            Some((near, _)) => t!("Did you mean {0}?", "{0} 아닌가요?", Text::quote(near)),
            None => t!(
                "Name one first, as in base = Atk * 2.",
                "먼저 base = Atk * 2처럼 줄에 이름을 붙여 주세요."
            ),
        };
        t!(
            "The formula has no line named {0}. {1}",
            "수식에 {0} 줄이 없습니다. {1}",
            Text::quote(name),
            advice
        )
    }
}

impl Fight<'_> {
    fn line(&self, name: &str) -> Result<Option<Hit>> {
        self.bound.line(name, &self.attack.rules).transpose().map_err(|error| error.blame(&self.attack.key()))
    }

    /// A figure such as `line.base.mean`.
    pub(super) fn line_figure(&self, id: &str) -> Result<Option<Value>> {
        for name in self.attack.shown_lines()? {
            if let Some(stat) = Stat::of(id, &format!("line.{name}")) {
                return Ok(self.line(name)?.map(|line| line.stat(stat)));
            }
        }
        Ok(None)
    }

    pub(super) fn add_lines(&self, report: &mut Report) -> Result<()> {
        for name in self.attack.shown_lines()? {
            if let Some(line) = self.line(name)? {
                let label = line_label(self.attack.inputs, name);
                report.add_distribution(&format!("line.{name}"), &label, &|stat| Ok(line.stat(stat)))?;
            }
        }
        Ok(())
    }
}
