//! The report of one build, with the tools that it uses.

use super::{
    aim,
    best::{self, Best},
    keys,
    solve::Solve,
    sweep::Sweep,
    trial::Subject,
};
use crate::{
    build::{Field, Inputs, Key},
    calculators::{Calculator, goals::Goals},
    error::Result,
    number::Num,
    report::{Depth, Mark, Report},
    t,
    text::{Lang, Text},
    work,
};

pub struct Computed {
    pub report: Report,
    /// As they were given, but with a value for any blank that a tool had to fill.
    pub inputs: Inputs,
    /// What solve and best found, in words.
    pub answers: Vec<Text>,
}

/// A value for a key that a tool varies, in case it is blank and the calculator needs it.
type StandIn = (Field, Num);

pub fn compute(
    calculator: &dyn Calculator,
    mut inputs: Inputs,
    lang: Lang,
    depth: Depth,
) -> Result<Computed> {
    let empty = Report::new(lang, depth);
    if !uses_tools(&inputs) {
        let (report, _) = own_report(calculator, &mut inputs, &[], &empty)?;
        return Ok(Computed { report, inputs, answers: Vec::new() });
    }
    work::engine_only()?;
    // Every tool is read first, so that one past a limit is refused before any work.
    let (sweep, solve, best) = (Sweep::read(&inputs)?, Solve::read(&inputs)?, Best::read(&inputs)?);
    let axes = solve.iter().map(|solve| &solve.axis).chain(sweep.iter().flat_map(Sweep::axes));
    let mut stand_ins: Vec<StandIn> =
        axes.map(|axis| (axis.field.clone(), axis.point(axis.len / 2))).collect();
    stand_ins.extend(best.iter().flat_map(Best::starts));
    let mut progress = Progress::new(&[solve.is_some(), sweep.is_some(), best.is_some()]);

    let (mut report, mut assumed) =
        progress.own(|| own_report(calculator, &mut inputs, &stand_ins, &empty))?;
    let mut answers = Vec::new();
    if let Some(solve) = solve {
        let solution = progress.tool(|| solve.find(Subject { calculator, inputs: &inputs }, &report))?;
        let blank = assumed.iter_mut().find(|(field, _)| *field == solve.axis.field);
        if let Some(((field, value), solved)) = blank.zip(solution.value.as_ref()) {
            *value = solved.clone();
            inputs.set(&field.key, solved.clone())?;
            report = own_report(calculator, &mut inputs, &[], &empty)?.0;
        }
        answers.push(solve.add(solution, &mut report));
    }
    let subject = Subject { calculator, inputs: &inputs };
    if let Some(sweep) = sweep {
        progress.tool(|| sweep.add(subject, &mut report))?;
    }
    if let Some(best) = best {
        answers.push(progress.tool(|| best.add(subject, &mut report))?);
    }
    aim::add(&inputs, &mut report)?;
    summarize(&answers, &assumed, &mut report);
    Ok(Computed { report, inputs, answers })
}

fn uses_tools(inputs: &Inputs) -> bool {
    let tools = [keys::SWEEP, keys::BY, keys::SOLVE, keys::AIM].map(Key::name);
    tools.iter().chain(&best::KEYS).any(|key| inputs.get(key).is_some())
}

/// The calculator's own report, and the stand-ins that it turned out to need.
fn own_report(
    calculator: &dyn Calculator,
    inputs: &mut Inputs,
    stand_ins: &[StandIn],
    empty: &Report,
) -> Result<(Report, Vec<StandIn>)> {
    let (mut report, mut assumed) = (empty.clone(), Vec::new());
    while let Err(error) = calculator.report(inputs, &mut report) {
        let is_missing = |(field, _): &&StandIn| field.key == error.key && inputs.get(&field.key).is_none();
        let (field, value) = stand_ins.iter().find(is_missing).ok_or_else(|| error.clone())?;
        inputs.set(&field.key, value.clone())?;
        assumed.push((field.clone(), value.clone()));
        report = empty.clone();
    }
    let goals = Goals::of(calculator.about().route);
    for figure in &mut report.figures {
        figure.better = goals.better(&figure.id);
    }
    Ok((report, assumed))
}

/// A tool's answer takes the place of the calculator's, unless that is for values that nobody typed.
fn summarize(answers: &[Text], assumed: &[StandIn], report: &mut Report) {
    let value =
        |(field, value): &StandIn| t!("{0} at {1}", "{0} {1}", field.label, value.styled(field.style()));
    let values = Text::join(assumed.iter().map(value).collect(), ", ");
    let own = (!assumed.is_empty()).then(|| t!("With {0}: {1}", "{0}일 때: {1}", values, report.summary));
    let against = chosen_target(report).filter(|_| !answers.is_empty());
    let against = against.map(|name| t!("Against {0}:", "{0} 상대:", name));
    let sentences: Vec<_> = against.iter().chain(answers).cloned().chain(own).collect();
    if !sentences.is_empty() {
        report.summarize(Text::join(sentences, " "));
    }
}

/// The name of the row that the figures are for, in a table that has them for every row.
fn chosen_target(report: &Report) -> Option<String> {
    let tables =
        report.tables.iter().filter(|table| table.columns.iter().any(|column| !column.figure.is_empty()));
    let mut rows = tables.flat_map(|table| &table.rows);
    rows.find(|row| row.mark == Mark::Current && row.cells[0].value().is_none())
        .map(|row| row.cells[0].text())
}

/// Shares the progress bar out. Beside a tool's many evaluations, the build's own report is a sliver.
struct Progress {
    tools: usize,
    done: usize,
}

impl Progress {
    fn new(are_used: &[bool]) -> Self {
        Self { tools: are_used.iter().filter(|&&is_used| is_used).count(), done: 0 }
    }

    fn own<T>(&self, job: impl FnOnce() -> T) -> T {
        work::part(0, if self.tools == 0 { 1 } else { 1_000 }, job)
    }

    fn tool<T>(&mut self, job: impl FnOnce() -> T) -> T {
        self.done += 1;
        work::part(self.done - 1, self.tools, job)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        build::{Build, link},
        calculators::{About, damage::Damage},
        number::{Style, Value},
    };

    /// Its one figure is `a + b`, give or take 2.
    struct Rough;

    impl Calculator for Rough {
        fn about(&self) -> &'static About {
            Damage.about()
        }

        fn fields(&self, _: &Build) -> Vec<Field> {
            ["a", "b"].map(|key| Field::number(key, Text::plain(key)).default("0")).into()
        }

        fn figure(&self, inputs: &Inputs, _: &str) -> Result<Option<Value>> {
            Ok(Some(Value::from(inputs.num(Key::new("a")) + inputs.num(Key::new("b"))).give_or_take(2.0)))
        }

        fn report(&self, inputs: &Inputs, report: &mut Report) -> Result<()> {
            report.add_figure("sum", Text::plain("Sum"), self.figure(inputs, "sum")?.unwrap(), Style::Number);
            Ok(())
        }
    }

    fn caveat(query: &str) -> Option<String> {
        let build = link::read(&format!("#/rough?{query}&v=1")).unwrap();
        let inputs = Inputs::read(crate::explore::fields(&Rough, &build), &build).unwrap();
        let warnings = compute(&Rough, inputs, Lang::En, Depth::Quick).unwrap().report.warnings;
        warnings.into_iter().find(|warning| warning.code == "uncertain").map(|warning| warning.text)
    }

    #[test]
    fn solve_and_best_say_when_an_error_could_change_their_answer() {
        assert!(caveat("solve=a&from=0&to=99&goal=sum>=50").unwrap().contains("from 48 to 52"));
        assert!(caveat("solve=a&from=0&to=49&goal=sum>=50").unwrap().contains("could be 48, or"));
        assert_eq!(caveat("solve=a&from=0&to=99&step=10&goal=sum>=55"), None);
        assert!(caveat("maximize=sum&points=3&spend=a:10,b:13").is_some());
        assert_eq!(caveat("maximize=sum&points=3&spend=a:10,b:15"), None);
    }
}
