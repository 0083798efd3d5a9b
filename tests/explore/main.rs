//! Compare, sweep, grid, solve, best and fit.

mod best;
mod compare;
mod fit;
mod solve;
mod sweep;

use hitmath::{
    build::{Build, Inputs, link},
    calculate,
    calculators::{self, goals::Goals},
    error::Code,
    explore,
    report::{CellMark, Depth, Report},
    text::Lang,
};

fn report(query: &str) -> Report {
    calculate(&format!("#/{query}&v=1"), Lang::En, Depth::Quick).unwrap()
}

fn figure(query: &str, id: &str) -> Option<f64> {
    report(query).figure(id).map(|figure| figure.value.to_f64())
}

fn rows(report: &Report, table: &str) -> Vec<String> {
    let texts =
        |cells: &[hitmath::report::Cell]| cells.iter().map(|cell| cell.text()).collect::<Vec<_>>().join("|");
    report.table(table).unwrap().rows.iter().map(|row| texts(&row.cells)).collect()
}

fn refusal(query: &str) -> (Code, String) {
    let error = calculate(&format!("#/{query}&v=1"), Lang::En, Depth::Quick).expect_err(query);
    (error.code, error.key.clone())
}

fn has_warning(report: &Report, code: &str) -> bool {
    report.warnings.iter().any(|warning| warning.code == code)
}

/// Each row's marks as symbols, with a dot for a cell that has none.
fn marks(report: &Report, table: &str) -> Vec<String> {
    let rows = report.table(table).unwrap().rows.iter();
    rows.map(|row| (0..row.cells.len()).map(|at| row.cell_mark(at).map_or(".", CellMark::symbol)).collect())
        .collect()
}

#[test]
fn a_bad_range_names_its_key() {
    for (query, code, key) in [
        ("sweep=item&from=1&to=2&plot=percent", Code::BadValue, "sweep"),
        ("sweep=percent&to=2&plot=percent", Code::BadValue, "from"),
        ("sweep=percent&from=-1&to=2&plot=percent", Code::BadValue, "from"),
        ("sweep=percent&from=3&to=2&plot=percent", Code::BadValue, "to"),
        ("sweep=percent&from=1&to=2&step=0&plot=percent", Code::BadValue, "step"),
        ("sweep=percent&from=1&to=2&step=0.5&plot=percent", Code::BadValue, "step"),
        ("sweep=percent&from=1&to=2&plot=uses.maen", Code::BadValue, "plot"),
        ("solve=percent&from=1&to=2&goal=percent=3", Code::BadValue, "goal"),
        ("by=percent&by.from=1&by.to=2", Code::BadValue, "by"),
        ("sweep=percent&from=1&to=2&plot=percent&by=percent&by.from=1&by.to=2", Code::BadValue, "by"),
        ("sweep=percent&from=1&to=2&plot=percent&by=worn&by.from=1", Code::BadValue, "by.to"),
        ("sweep=percent&from=1&to=100&plot=percent&by=worn&by.from=0&by.to=100", Code::Limit, "by.step"),
        ("sweep=percent&from=1&to=2&plot=percent&aim=4", Code::BadValue, "aim"),
        ("sweep=percent&from=1&to=2&plot=percent&aim=8:4", Code::BadValue, "aim"),
        ("solve=percent&from=1&to=2&goal=percent>=3&find=middle", Code::BadValue, "find"),
        ("sweep=percent&from=0&to=10000&plot=percent", Code::Limit, "step"),
        ("solve=percent&from=0&to=1000000&goal=percent>=1", Code::Limit, "step"),
    ] {
        assert_eq!(refusal(&format!("durability?{query}")), (code, key.into()), "{query}");
    }
    let at_limit = report("durability?sweep=percent&from=1&to=10000&plot=percent");
    assert_eq!(at_limit.series("sweep").unwrap().x.values.len(), 10_000);
    assert_eq!(figure("durability?solve=percent&from=1&to=1000000&goal=percent>=2", "solved"), Some(2.0));
}

/// Sweeps and solving are right only if this holds.
#[test]
fn every_cheap_figure_agrees_with_the_report() {
    for calculator in calculators::ALL {
        for (_, example) in calculator.about().examples {
            let build = explore::Plan::new(&link::read(example).unwrap()).unwrap().base;
            let inputs = Inputs::read(explore::fields(*calculator, &build), &build).unwrap();
            let mut report = Report::new(Lang::En, Depth::Quick);
            calculator.report(&inputs, &mut report).unwrap();
            for figure in &report.figures {
                let cheap = calculator.figure(&inputs, &figure.id).unwrap();
                assert!(
                    cheap.is_some_and(|cheap| cheap.agrees_with(&figure.value)),
                    "{} of {example}",
                    figure.id
                );
            }
        }
    }
}

#[test]
fn every_example_has_a_figure_that_can_decide_a_comparison() {
    for (_, example) in calculators::ALL.iter().flat_map(|calculator| calculator.about().examples) {
        let report = calculate(example, Lang::En, Depth::Quick).unwrap();
        let main = Goals::of(&link::read(example).unwrap().route).main;
        assert!(
            main.iter()
                .any(|(id, better)| report.figure(id).is_some_and(|figure| figure.better == Some(*better))),
            "{example}"
        );
    }
}

#[test]
fn a_tool_that_is_opened_before_the_first_answer_has_figures_to_offer() {
    for (route, id) in
        [("durability", "uses.mean"), ("damage", "damage.mean"), ("damage", "kill"), ("speed", "frames")]
    {
        let offers =
            explore::suggest::figures(calculators::find(route).unwrap(), &Build::new(route), None, Lang::En);
        assert!(offers.iter().any(|offer| offer.id == id), "{route} {id}");
    }
}
