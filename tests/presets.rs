//! The game library: every file's examples, its fields, and the check that the build makes of it.

#[allow(dead_code, reason = "the build script alone writes a checked game out")]
#[path = "../build/schema.rs"]
mod schema;

#[path = "../build/check.rs"]
mod check;

use hitmath::{
    build::{Build, Field, Kind, link},
    calculators,
    error::{Code, Result},
    explore::{
        self,
        best::Entry,
        suggest::{self, Purpose},
    },
    presets::{self, Preset},
    report::{Depth, Report},
    text::Lang,
};
use std::collections::BTreeMap;

/// A worked example is a clean one, so it may not warn of a slip in its formulas.
const HARMLESS_WARNINGS: [&str; 2] = ["unkillable", "float_differs"];

fn report(build: &Build) -> Result<Report> {
    explore::report(build, Lang::En, Depth::Quick)
}

fn changed(id: &str, changes: &[(&str, &str)]) -> Build {
    let mut build = presets::find(id).unwrap().build();
    changes.iter().for_each(|(key, text)| build.set(key, text));
    build
}

fn fields(build: &Build) -> Vec<Field> {
    calculators::find("damage").unwrap().fields(build)
}

/// What a report has wrong.
fn faults<'a>(
    report: &Report,
    figures: impl Iterator<Item = (&'a str, f64)>,
    says: Option<&str>,
) -> Vec<String> {
    let mut faults = Vec::new();
    for (id, want) in figures {
        let got = report.figure(id).map(|figure| figure.value.to_f64());
        if !got.is_some_and(|got| (got - want).abs() <= 1e-8 * want.abs().max(1.0)) {
            faults.push(format!("{id} is {got:?}, not {want}"));
        }
    }
    if says.is_some_and(|words| !report.summary.contains(words)) {
        faults.push(format!("the answer is {:?}, without {says:?}", report.summary));
    }
    faults
}

#[test]
fn every_example_gives_its_figures_through_its_link() {
    let mut all = Vec::new();
    for preset in presets::ALL {
        for example in preset.examples {
            let build = link::read(&explore::link(&example.build(preset)).unwrap()).unwrap();
            let expected = example.expected.iter().map(|(id, value)| (*id, value.parse().unwrap()));
            let found = match report(&build) {
                Ok(report) => {
                    let slips = report.warnings.iter().filter(|own| !HARMLESS_WARNINGS.contains(&&*own.code));
                    let mut found = faults(&report, expected, example.says);
                    found.extend(slips.map(|warning| warning.text.clone()));
                    found
                }
                Err(error) => vec![format!("{}: {error}", error.key)],
            };
            all.extend(
                found.iter().map(|fault| format!("presets/{}.toml:{}: {fault}", preset.id, example.line)),
            );
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn every_input_of_every_example_is_described() {
    for preset in presets::ALL {
        for field in preset.examples.iter().flat_map(|example| fields(&example.build(preset))) {
            let Some(name) = field.key.strip_prefix("x.") else { continue };
            let is_described = preset.inputs.iter().any(|input| input.name == name);
            assert!(is_described, "presets/{}.toml has no [[input]] for {name}", preset.id);
        }
    }
}

/// The ends of each control, and numbers that a player may slip into a box.
fn probes(field: &Field) -> Vec<String> {
    let Kind::Number(range) = &field.kind else { return Vec::new() };
    let ends = range.slider.iter().flat_map(|slider| [&slider.from, &slider.to]);
    let offered = ends.chain(range.choices.iter().map(|choice| &choice.number));
    offered.map(|number| number.written()).chain(["-1", "0", "1.5"].map(String::from)).collect()
}

#[test]
fn any_value_gets_an_answer_or_an_error_at_its_own_field() {
    for preset in presets::ALL {
        for field in fields(&preset.build()).iter().filter(|field| field.key.starts_with("x.")) {
            for value in probes(field) {
                // A weak target keeps each fight short.
                if let Err(error) = report(&changed(preset.id, &[("hp", "9"), (&field.key, &value)])) {
                    let blamed = (error.code, &error.key);
                    assert_eq!(blamed, (Code::BadValue, &field.key), "{} at {value}: {error}", preset.id);
                }
            }
        }
    }
}

#[test]
fn a_released_link_keeps_its_numbers_and_its_labels_whatever_its_values() {
    let mut old = Build::new("damage");
    let formula = "Damage * if(Armour >= 0, 100 / (100 + Armour), 2 - 100 / (100 - Armour))";
    for (key, text) in [("preset", "lol"), ("f", formula), ("x.Damage", "-10"), ("x.Armour", "25")] {
        old.set(key, text);
    }
    let answer = report(&old).unwrap();
    assert_eq!(answer.figure("unrounded").unwrap().value.to_f64(), -8.0);
    assert!(!answer.assumptions.iter().any(|text| text.contains("two decimal places")));
    assert!(fields(&old).iter().any(|field| field.label.get(Lang::Ko) == "대상 방어력"));
    assert_eq!(report(&changed("lol", &[("x.Damage", "-10")])).unwrap_err().key, "x.Damage");
}

#[test]
fn a_links_own_description_wins() {
    let build = changed("pokemon", &[("label.Level", "Lv"), ("range.Level", "1:200"), ("x.Level", "150")]);
    assert!(report(&build).is_ok());
    assert!(fields(&build).iter().any(|field| field.label.get(Lang::Ko) == "Lv"));
}

#[test]
fn pokemon_quotes_a_kill_as_its_players_do() {
    for (hp, lang, quote) in [
        ("360", Lang::En, "57.8% chance to 2HKO. "),
        ("360", Lang::Ko, "난수 2타(57.8%). "),
        ("196", Lang::En, "6.3% chance to OHKO. "),
        ("168", Lang::En, "Guaranteed OHKO. "),
        ("400", Lang::En, "Guaranteed 3HKO. "),
    ] {
        let summary =
            explore::report(&changed("pokemon", &[("hp", hp)]), lang, Depth::Quick).unwrap().summary;
        assert!(summary.starts_with(quote), "{summary}");
    }
    for change in [("x.Effect", "0"), ("count", "2")] {
        assert!(!report(&changed("pokemon", &[change])).unwrap().summary.contains("HKO"));
    }
}

#[test]
fn a_line_has_its_games_label() {
    let answer = report(&changed("diablo3", &[])).unwrap();
    assert!(answer.figure("line.sheet.mean").unwrap().label.contains("damage per second"));
}

#[test]
fn an_old_link_takes_the_librarys_formula_and_keeps_its_values() {
    let old = link::read("#/damage?preset=diablo3&f=Min*Old&x.Min=9&x.Old=2&hp=77&v=1").unwrap();
    let restored = presets::find("diablo3").unwrap().restore(&old);
    assert_eq!(restored, changed("diablo3", &[("x.Min", "9"), ("hp", "77")]));
}

#[test]
fn the_file_in_the_docs_passes_the_check() {
    let (_, rest) = include_str!("../docs/games.md").split_once("```toml\n").unwrap();
    assert!(check::read("my_game", rest.split_once("```").unwrap().0).is_ok());
}

#[test]
fn a_broken_file_is_refused_at_its_line() {
    let file = include_str!("../presets/minecraft.toml");
    assert!(check::read("minecraft", file).is_ok());
    for (good, broken, complaint) in [
        ("order = 30", "order = ", "quoted"),
        ("order = 30", "ordre = 30", "unknown field `ordre`"),
        (r#", ko = "날카로움""#, "", "missing field `ko`"),
        (r#""날카로움""#, r#"" ""#, "both `en` and `ko`"),
        (r#"name = "Sharpness""#, r#"name = "Sharpnes""#, "no formula has"),
        (r#"range = "0:5""#, r#"range = "5:0""#, "FROM:TO"),
        ("value = 15", "value = 31", "outside the range"),
        ("value = 7", "value = 2", "not one of the choices"),
        (r#"fold = "more""#, r#"fold = "less""#, "no `less`"),
        ("{ Weapon = 8", "{ Sword = 8", "no [[input]] named `Sword`"),
    ] {
        let text = file.replacen(good, broken, 1);
        let line = schema::line_at(file, file.find(good).unwrap());
        let message = check::read("minecraft", &text).err().unwrap().describe(&text);
        assert!(message.starts_with(&format!("{line}: ")) && message.contains(complaint), "{message}");
    }
}

fn start_of(preset: &Preset, example: Option<&str>) -> Build {
    let is_it = |own: &&presets::Example| Some(own.title.en) == example;
    preset.examples.iter().find(is_it).map_or_else(|| preset.build(), |example| example.build(preset))
}

#[test]
#[ignore = "tests/peers/run makes its cases"]
fn the_games_agree_with_their_peers() {
    let cases = std::fs::read_to_string(std::env::var("PEER_CASES").unwrap()).unwrap();
    let (mut counts, mut wrong) = (BTreeMap::new(), 0);
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let preset = presets::find(case["preset"].as_str().unwrap()).unwrap();
        let mut build = start_of(preset, case["example"].as_str());
        for (key, value) in case["keys"].as_object().unwrap() {
            build.set(key, value.to_string().trim_matches('"'));
        }
        let figures =
            case["figures"].as_object().unwrap().iter().map(|(id, want)| (&**id, want.as_f64().unwrap()));
        let found = report(&build)
            .map_or_else(|error| vec![error.to_string()], |own| faults(&own, figures, case["says"].as_str()));
        if !found.is_empty() {
            println!("{line}\n  {}", found.join("\n  "));
            wrong += 1;
        }
        *counts.entry(preset.id).or_insert(0) += 1;
    }
    println!("cases: {counts:?}");
    assert_eq!(wrong, 0);
}

#[test]
fn the_menu_has_every_effect_that_a_game_says_it_has() {
    for id in presets::ALL.iter().flat_map(|preset| preset.has_effects) {
        assert!(hitmath::after_effects::ALL.iter().any(|effect| effect.id == *id), "{id}");
    }
}

#[test]
fn every_tool_opens_with_an_answer_on_every_input_of_every_game() {
    for preset in presets::ALL {
        let (build, fields) = (preset.build(), fields(&preset.build()));
        for field in fields.iter().filter(|field| field.relevant && field.key.starts_with("x.")) {
            let [from, to, step] = suggest::range(field, &build, Purpose::Grid).map(|end| end.written());
            let sweep = [
                ("sweep", &*field.key),
                ("from", &from),
                ("to", &to),
                ("step", &step),
                ("plot", "damage.mean"),
            ];
            let swept = report(&changed(preset.id, &sweep));
            assert!(
                swept.is_ok_and(|report| report.series("sweep").is_some()),
                "{} {}",
                preset.id,
                field.key
            );
        }
        let spend = Entry::join(&suggest::stakes(calculators::find("damage").unwrap(), &fields, &build));
        let best =
            report(&changed(preset.id, &[("maximize", "damage.mean"), ("points", "12"), ("spend", &spend)]));
        assert!(best.is_ok_and(|report| report.figure("best").is_some()), "{} {spend}", preset.id);
    }
}

#[test]
fn a_sweep_of_a_drop_down_tries_its_choices() {
    let sweep = [("sweep", "x.Effect"), ("from", "0.2"), ("to", "3"), ("plot", "damage.max")];
    let report = report(&changed("pokemon", &sweep)).unwrap();
    let series = report.series("sweep").unwrap();
    assert_eq!(
        (&series.x.values[..], &series.y.values[..]),
        (&[0.25, 0.5, 1.0, 2.0][..], &[12.0, 24.0, 49.0, 98.0][..])
    );
}

#[test]
fn a_quoted_kill_is_the_only_chance_in_the_answer_and_gives_way_to_a_duel() {
    let summary = report(&changed("pokemon", &[("hp", "560")])).unwrap().summary;
    assert!(summary.contains("3HKO") && !summary.contains("in 2 hits"), "{summary}");
    let duel = report(&changed("pokemon", &[("mob_f", "150"), ("health", "300")])).unwrap().summary;
    assert!(duel.starts_with("You win 57.8%") && duel.ends_with("2HKO."), "{duel}");
}
