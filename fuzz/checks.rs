//! What must hold for any input: no panic, and a link that gives the same answer again.

use hitmath::{
    build::{Build, link},
    error::Code,
    explore,
    export::{self, Format, chart},
    report::{Depth, Report, Shape},
    text::Lang,
    work,
};

/// `None` for a refusal, and for work too long to be worth the fuzzer's time.
fn report(build: &Build) -> Option<Report> {
    let patience = Box::new(|nanoseconds, _| nanoseconds < 30_000_000);
    match work::watch(patience, || explore::report(build, Lang::Ko, Depth::Quick))? {
        Ok(report) => Some(report),
        Err(error) => {
            assert!(!error.message.get(Lang::En).is_empty() && !error.message.get(Lang::Ko).is_empty());
            if let Some((span, text)) = error.span.clone().zip(build.get(&error.key)) {
                assert!(text.get(span).is_some(), "the span is not within its text");
            }
            assert!(error.code == Code::Limit || !error.key.is_empty() || build.get("").is_some(), "no key is blamed");
            None
        }
    }
}

pub fn check(build: &Build) {
    let _ = explore::link(build);
    let Some(first) = report(build) else { return };
    assert!(first.figures.iter().all(|figure| !figure.value.to_f64().is_nan() && !figure.text().is_empty()));
    for series in first.charts() {
        let sum: f64 = series.y.values.iter().sum();
        assert!(series.shape != Shape::Bars || !series.can_roll || (sum - 1.0).abs() < 1e-6, "chances add up to {sum}");
        chart::image(&first, &series.id).unwrap();
    }
    for table in &first.tables {
        let format = Format::ALL[first.link.len() % Format::ALL.len()];
        export::table(&first, &table.id, format, "", &[]).unwrap();
    }
    let Some(again) = work::watch(Box::new(|nanoseconds, _| nanoseconds < 300_000_000), || {
        explore::report(&link::read(&first.link).unwrap(), Lang::Ko, Depth::Quick).unwrap()
    }) else {
        return;
    };
    assert_eq!((&again.link, &again.figures), (&first.link, &first.figures));
}

/// Checks `link` with one key set to `text`.
pub fn check_key(link: &str, key: &str, text: &str) {
    let mut build = link::read(link).unwrap();
    build.set(key, text);
    check(&build);
}
