//! Tables as text. Real parsers read these formats in tests/node and tests/wiki.

use hitmath::{
    export::{Format, chart, embed, table},
    number::{Num, Value},
    report::{Cell, Depth, Report},
    text::{Lang, Text},
};

const BASE: &str = "https://example.org/hitmath/";

fn report(name: &str) -> Report {
    let mut report = Report::new(Lang::En, Depth::Quick);
    report.link = "#/damage?hp=9&v=1".into();
    let mobs = report.add_table("mobs", Text::plain("Mobs"));
    mobs.add_column("name", Text::plain("Name"));
    mobs.add_column("hp", Text::plain("HP"));
    mobs.add_row(vec![Cell::Text(name.into()), Cell::number(Num::from(-1200))]);
    mobs.add_row(vec![Cell::EMPTY, Cell::share(Value::chance(1e-9))]);
    report
}

fn export(name: &str, format: Format) -> String {
    table(&report(name), "mobs", format, BASE, &[]).unwrap()
}

#[test]
fn each_format_has_its_layout_and_a_link_back() {
    let expected = [
        "{| class=\"wikitable sortable\"\n|+ Mobs\n|-\n! Name !! HP\n\
         |-\n| Orc || style=\"text-align:right\" | -1,200\n|-\n|  || style=\"text-align:right\" | &#60;0.01%\n\
         |}\n[URL Open this build in hitmath]\n",
        "|| '''Name''' || '''HP''' ||\n||Orc || -1,200||\n|| || \\<0.01%||\n\n\
         Mobs · [[URL|Open this build in hitmath]]\n",
        "| Name | HP |\n| --- | ---: |\n| Orc | -1,200 |\n|  | \\<0\\.01\\% |\n\n\
         Mobs · [Open this build in hitmath](URL)\n",
        "<table>\n<caption>Mobs</caption>\n<thead>\n<tr><th scope=\"col\">Name</th><th scope=\"col\">HP</th></tr>\n\
         </thead>\n<tbody>\n<tr><td>Orc</td><td style=\"text-align:right\">-1,200</td></tr>\n\
         <tr><td></td><td style=\"text-align:right\">&lt;0.01%</td></tr>\n</tbody>\n</table>\n\
         <p><a href=\"https://example.org/hitmath/#/damage?hp=9&amp;v=1\">Open this build in hitmath</a></p>\n",
        "\u{FEFF}Name,HP\r\nOrc,-1200\r\n,<0.01%\r\nURL,\r\n",
    ];
    for (format, expected) in Format::ALL.into_iter().zip(expected) {
        assert_eq!(export("Orc", format), expected.replace("URL", &format!("{BASE}#/damage?hp=9&v=1")));
    }
}

#[test]
fn names_stay_names() {
    for (format, name, written) in [
        (Format::Wikitext, "{{Delete}}", "| &#123;&#123;Delete&#125;&#125; ||"),
        (Format::Wikitext, "-a!!b__c~~~", "| &#45;a!&#33;b_&#95;c~&#126;&#126; ||"),
        (Format::NamuMark, "[[x]]||--y--", "||\\[\\[x\\]\\]\\|\\|\\-\\-y\\-\\- ||"),
        (Format::NamuMark, "a\r\nb\\", "||a[br]b\\\\ ||"),
        (Format::Markdown, "a|b\n*c*", "| a\\|b&#10;\\*c\\* |"),
        (Format::Html, "<b>x</b>&", "<td>&lt;b&gt;x&lt;/b&gt;&amp;</td>"),
        (Format::Csv, "=1+1", "\n'=1+1,"),
        (Format::Csv, "@a,\"b\"", "\n\"'@a,\"\"b\"\"\","),
        (Format::Csv, "a;=1", "\n\"a;=1\","),
    ] {
        let text = export(name, format);
        assert!(text.contains(written), "{text}");
    }
}

#[test]
fn columns_are_picked_and_ordered() {
    let text = table(&report("Orc"), "mobs", Format::Csv, BASE, &["hp", "name"]).unwrap();
    assert!(text.starts_with("\u{FEFF}HP,Name\r\n-1200,Orc\r\n"), "{text}");
}

#[test]
fn a_base_cannot_end_the_link_early() {
    let text =
        table(&report("Orc"), "mobs", Format::Markdown, "https://example.org/a (b)]/#/old", &[]).unwrap();
    assert!(text.ends_with("(https://example.org/a%20%28b%29%5D/#/damage?hp=9&v=1)\n"), "{text}");
}

#[test]
fn mistakes_name_the_option_and_the_choices() {
    let fault = |id, base, columns| table(&report("Orc"), id, Format::Csv, base, columns).unwrap_err();
    for (error, key, hint) in [
        (fault("mob", BASE, &[]), "table", "mobs"),
        (fault("mobs", BASE, &["mp"]), "columns", "name, hp"),
        (fault("mobs", "javascript:x//", &[]), "base", "https://"),
        (Format::from_id("tsv").unwrap_err(), "format", "markdown"),
    ] {
        assert_eq!(error.key, key);
        assert!(error.to_string().contains(hint), "{error}");
    }
}

#[test]
fn no_title_of_ours_needs_guarding_in_a_csv_file() {
    for (_, link) in hitmath::calculators::ALL.iter().flat_map(|calculator| calculator.about().examples) {
        for lang in [Lang::En, Lang::Ko] {
            let report = hitmath::calculate(link, lang, Depth::Quick).unwrap();
            for column in report.tables.iter().flat_map(|table| &table.columns) {
                assert!(!column.label.starts_with(['=', '+', '-', '@']), "{} in {link}", column.label);
            }
        }
    }
}

fn aimed(aim: &str) -> Report {
    let link = format!("#/damage?f=A&sweep=x.A&from=0&to=10&step=5&plot=damage.mean&aim={aim}&v=1");
    hitmath::calculate(&link, Lang::En, Depth::Quick).unwrap()
}

#[test]
fn marks_follow_their_numbers_and_the_caption_explains_them() {
    let export = |format, columns| table(&aimed("4:8"), "sweep", format, BASE, columns).unwrap();
    let text = export(Format::Html, &["y"]);
    assert!(["0 ▽<", "5 ●<", "10 △<"].iter().all(|cell| text.contains(cell)), "{text}");
    assert!(
        text.contains("Aiming for 4 to 8: ▽ below the aim, ● within the aim, △ above the aim<"),
        "{text}"
    );
    assert!(!export(Format::Html, &["x"]).contains("Aiming"));
    assert!(export(Format::Csv, &["y"]).contains("\r\n0\r\n5\r\n10\r\n"));
}

#[test]
fn a_chart_shades_the_aim_as_far_as_it_reaches() {
    // The axis runs from 0 to 10, and a place is measured from the top.
    for (aim, top, height) in [("4:8", 20, 40), (":3", 70, 30), ("9:99", 0, 10), ("50:60", 0, 0)] {
        let image = chart::image(&aimed(aim), "sweep").unwrap();
        assert!(
            image.contains(&format!(r#"class="aim" y="{top}%" width="100%" height="{height}%""#)),
            "{image}"
        );
    }
    assert!(chart::image(&aimed("4:8"), "sweep").unwrap().contains("aim: 4 to 8"));
    assert!(!chart::image(&aimed("4:8"), "damage").unwrap().contains("aim"));
}

#[test]
fn an_embed_follows_its_readers_language_unless_it_is_pinned() {
    for kind in [embed::Kind::Element, embed::Kind::Iframe, embed::Kind::Template] {
        for pins_lang in [false, true] {
            let code =
                embed::code(kind, &report("Orc"), BASE, &embed::Options { pins_lang, ..Default::default() });
            assert_eq!(code.contains("lang="), pins_lang, "{code}");
        }
    }
}

#[test]
fn a_few_targets_are_named_on_their_chart_and_the_hardest_in_the_answer() {
    let link = "#/damage?f=10&targets=Name,Hp%0ASlime,20%0AGolem,90%0AWolf,30&v=1";
    let build = hitmath::build::link::read(link).unwrap();
    let report = hitmath::explore::report(&build, Lang::En, Depth::Quick).unwrap();
    let svg = chart::image(&report, "targets").unwrap();
    assert!(svg.contains(">Slime<") && svg.contains(">Wolf<"), "{svg}");
    assert!(report.summary.ends_with("The hardest is Golem: 9 hits on average."), "{}", report.summary);
}
