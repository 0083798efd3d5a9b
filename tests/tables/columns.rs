//! Tables as games have them: their titles, their cells, and the keys that pick their columns.

use crate::{carried, column, common::build, figure, refusal, report, warning};
use hitmath::{
    build::link,
    error::Code,
    explore,
    fight::targets::{self, example},
    report::Depth,
    text::Lang,
};

#[track_caller]
fn listed(pairs: &str, id: &str) -> Vec<String> {
    column(&report(pairs), "targets", id)
}

#[test]
fn titles_match_whatever_their_case_spaces_and_punctuation() {
    for (title, name) in [
        ("Sp. Def", "SpDef"),
        ("P-def", "P_def"),
        ("Attack 1 damage", "attack1damage"),
        ("Défense", "DÉFENSE"),
    ] {
        let query = format!("damage?f=50 - target.{name}&targets=Name,HP,{title}\na,90,20");
        assert_eq!(listed(&query, "hits"), ["3"], "{title}");
    }
    let table = "targets=Hp,Sp. Def,SpDef,M-res,M res\n90,1,20,2,3";
    assert_eq!(listed(&format!("damage?f=50 - target.SpDef&{table}"), "damage"), ["30"]);
    let error = refusal(&format!("damage?f=50 - target.MRes&{table}"));
    assert!(
        error.code == Code::BadTable && error.to_string().contains("“M-res” or column “M res”"),
        "{error}"
    );
    assert_eq!(listed(&format!("damage?f=50 - target.MRes&column.MRes=M res&{table}"), "damage"), ["47"]);
}

#[test]
fn the_nearest_is_offered_only_when_it_is_near() {
    let says = |titles| refusal(&format!("damage?f=target.Def&targets=Name,Hp,{titles}\na,1,2")).to_string();
    assert!(says("Defence").contains("nearest is “Defence”"));
    assert!(says("Armour").ends_with("It has “Name”, “Hp”, “Armour”."));
    assert!(!refusal("damage?f=1&targets=Name,Mp\na,1").to_string().contains("nearest"));
}

#[test]
fn hit_points_are_guessed_only_where_one_title_plainly_says_so() {
    for title in ["HitPoint", "baseHP", "hp_max", "Max HP", "stats.hp", "MonsterHp", "최대 체력", "生命值"]
    {
        assert_eq!(listed(&format!("damage?f=10&targets=Name,Xp,{title}\na,1,35"), "hits"), ["4"], "{title}");
    }
    for titles in ["pv,Xp", "hp_mult,Xp", "HP %,Xp", "HpRegen,Xp", "easy.hp,hard.hp"] {
        assert_eq!(
            refusal(&format!("damage?f=10&targets=Name,{titles}\na,35,1")).code,
            Code::BadTable,
            "{titles}"
        );
    }
    // A released link with a number for `hp` keeps it.
    assert_eq!(listed("damage?f=10&hp=500&targets=Name,baseHP\na,35", "hits"), ["50"]);
}

#[test]
fn a_picked_column_wins_and_the_guess_stays_out_of_the_link() {
    for route in ["damage", "stats"] {
        let query = format!(
            "{route}?f=10&hp=target.pv&name_column=Title&targets=Name,Title,Hp,pv\nsecret,Newt,777,35"
        );
        assert_eq!((listed(&query, "name"), listed(&query, "hits")), (vec!["Newt".into()], vec!["4".into()]));
        let link = carried(&query, "targets");
        assert!(!link.contains("secret") && !link.contains("777"), "{link}");
    }
    let nameless = "damage?f=10&name_column=-&targets=Name,Hp\nsecret,35";
    assert_eq!(
        (listed(nameless, "name"), carried(nameless, "targets")),
        (vec!["Row 2".into()], "Hp\n35".into())
    );
    assert_eq!(refusal("damage?f=10&name_column=Gone&targets=Name,Hp\na,35").key, "name_column");
}

#[test]
fn a_guess_never_takes_somebody_elses_name() {
    let name =
        |titles: &str| listed(&format!("damage?f=10&targets={titles},Hp\nfirst,second,35"), "name").remove(0);
    for titles in [
        "DesignerName,名前",
        "DesignerName,몬스터명",
        "담당자이름,MonsterName",
        "ArtistName,name_zh",
        "SkillName,display_name",
        "OwnerName,Idx",
        "QAName,enemy_id",
    ] {
        assert_eq!(name(titles), "second", "{titles}");
    }
    assert_eq!(name("DesignerName,Memo"), "Row 2");
    assert_eq!(listed("damage?f=10&targets=ScripterName,Hp\nsecret,35", "name"), ["Row 2"]);
    assert_eq!(listed("damage?f=10&targets=DemonName,Hp\nImp,35", "name"), ["Imp"]);
}

#[test]
fn a_column_that_stays_behind_does_not_change_the_guess_at_the_names() {
    for columns in ["Pen\nImp,35,4\nOrc,50,6", "Atk\nImp,35,4\nOrc,50,x"] {
        assert_eq!(
            listed(&format!("stats?s.Atk.a_pc=9&targets=DemonName,Hp,{columns}"), "name"),
            ["Imp", "Orc"]
        );
    }
}

#[test]
fn a_range_of_hit_points_is_rolled_and_the_report_says_so() {
    for titles in ["minHP,maxHP", "hp_min,hp_max", "최소 체력,최대 체력"] {
        let ranged = report(&format!("damage?f=10&targets=Name,{titles}\na,11,30\nb,20,20\nc,30,11\nd,0,5"));
        assert_eq!(column(&ranged, "targets", "hits"), ["2.5", "2", "", ""], "{titles}");
        assert!(warning(&ranged, "hp_range").is_some());
    }
    assert_eq!(listed("damage?f=10&targets=Hp,minHP,maxHP\n50,11,30", "hits"), ["5"]);
}

#[test]
fn a_roll_in_a_cell_is_the_same_roll_in_the_formula() {
    for (cell, roll) in [
        ("1D4+1", "1d4 + 1"),
        ("2d6 - 1", "2d6 - 1"),
        ("D6", "d6"),
        ("11~30", "roll(11, 30)"),
        ("70 - 78 (76 - 86)", "roll(70, 78)"),
        ("26 (4d8+8)", "26"),
        ("9[magic]", "9"),
        ("0d0+3", "3"),
    ] {
        let from_cell =
            |query: &str| figure(&report(&format!("damage?{query}&targets=Name,X\na,{cell}")), "hits.mean");
        let typed = |query: String| figure(&report(&format!("damage?{query}")), "hits.mean");
        assert_eq!(from_cell("f=3&hp=target.X"), typed(format!("f=3&hp={roll}")), "{cell}");
        // One roll serves both mentions.
        let twice = typed(format!("f=x = {roll}; x * x&hp=9000"));
        assert_eq!(from_cell("f=target.X * target.X&hp=9000"), twice, "{cell}");
    }
    for cell in ["2026-07-26", "30~11", "01-15", "1.5~2", "1d4+x", "1d4-4"] {
        assert_eq!(
            listed(&format!("damage?f=3&targets=Name,Hp\na,{cell}\nb,3"), "hits"),
            ["", "1"],
            "{cell}"
        );
    }
}

#[test]
fn blanks_take_the_typed_value_and_the_report_offers_zero() {
    for route in ["damage", "stats"] {
        let query =
            format!("{route}?f=20 * (1 - target.Res%)&targets=Name,Hp,Res\na,40,\nb,40,50\nc,40,-\nd,40,x");
        let spoiled = report(&query);
        let fix = &spoiled.warnings.iter().find(|warning| warning.code == "bad_rows").unwrap().fixes[0];
        let mended = report(&format!("{query}&{}={}", fix.key, fix.text));
        assert_eq!(column(&mended, "targets", "hits"), ["2", "4", "2", ""]);
        assert!(warning(&mended, "blanks").is_none());
        assert!(mended.table("checks").is_none_or(|checks| checks.rows.len() == 1));
        let other = report(&format!("{query}&x.target.Res=75%"));
        assert_eq!(column(&other, "targets", "hits")[0], "8");
        assert!(warning(&other, "blanks").unwrap().contains("75"));
    }
    assert_eq!(listed("stats?s.Atk.a_pc=10&x.target.Def=0&targets=Name,Hp,Def\na,40,", "hits"), ["4"]);
}

#[test]
fn a_table_with_no_header_goes_by_letters() {
    for separator in [";", ",", "\t"] {
        let rows = "secret|Newt|777|35|4|secret\n\nsecret|Toad|777|60|x|secret|more".replace('|', separator);
        let query = format!("damage?f=14 - target.E&header=0&hp=target.D&name_column=B&targets={rows}");
        assert_eq!(
            (listed(&query, "name"), listed(&query, "hits")),
            (vec!["Newt".into(), "Toad".into()], vec!["4".into(), "".into()])
        );
        assert!(listed(&query, "note")[1].starts_with("E, row 3"));
        assert_eq!(carried(&query, "targets"), "sep=,!\n,Newt,,35,4\n\n,Toad,,60,x");
    }
    assert_eq!(listed("damage?f=10&header=0&hp=target.A&targets=35\n60", "hits"), ["4", "6"]);
    assert_eq!(
        listed("damage?f=10&header=0&hp=target.B&targets=a,35,1\nb,1,200,2\nc,60,3", "hits"),
        ["4", "", "6"]
    );
    let unsaid = "targets=Newt,35\nToad,60";
    assert!(refusal(&format!("damage?f=10&{unsaid}")).to_string().contains("header=0"));
    let eaten =
        explore::report(&build(&format!("damage?f=10&hp=9&{unsaid}")), Lang::En, Depth::Quick).unwrap();
    assert!(warning(&eaten, "no_header").is_some());
}

#[test]
fn a_link_with_no_header_keeps_a_blank_column_and_a_row_that_looks_like_a_total() {
    let keys = "damage?f=10-target.C&x.target.C=0&hp=target.B&header=0&name_column=A";
    assert_eq!(listed(&format!("{keys}&targets=Newt\t35\t\tx"), "hits"), ["4"]);
    let total = "Total\t35\t100\nNewt\t35\t0\nToad\t60\t0";
    assert_eq!(listed(&format!("{keys}&targets={total}"), "hits"), ["∞", "4", "6"]);
}

#[test]
fn the_header_can_be_named_by_its_row() {
    let table = "targets=Name;Hp;Def\n\nnom;pv;armure\nNewt;35;4";
    let query = format!("damage?f=14 - target.armure&hp=target.pv&header=3&{table}");
    assert_eq!((listed(&query, "name"), listed(&query, "hits")), (vec!["Newt".into()], vec!["4".into()]));
    assert_eq!(listed("damage?f=10&header=1&hp=target.2&targets=1,2\n5,35", "hits"), ["4"]);
    assert!(refusal(&format!("damage?f=1&header=2&{table}")).to_string().contains("Row 2 is empty"));
}

#[test]
fn rows_of_types_go_and_a_header_may_take_two_rows() {
    for types in ["int,string,int,List<int>", "MobId,LocKey,int32,Vector3", "int,string,int,enum|Move"] {
        assert_eq!(
            listed(&format!("damage?f=6&targets=id,name,hp,move\n{types}\n1,a,10,x"), "hits"),
            ["2"],
            "{types}"
        );
    }
    let pasted = "targets=Name\tHp\tGuard\t\n\t\tDef\tRes\nNewt\t30\t10\t5";
    for formula in ["10", "20 - target.Def", "target.Def * target.Res / 5"] {
        assert_eq!(listed(&format!("damage?f={formula}&{pasted}"), "hits"), ["3"], "{formula}");
    }
}

#[test]
fn the_stat_sheet_knows_a_stat_by_its_names_or_asks() {
    let query = |title: &str| format!("stats?s.Atk.a_pc=100&targets=이름,체력,{title}\n골렘,500,100");
    for title in ["방어력", "Defence", "defense", "DEF"] {
        let known = report(&query(title));
        assert_eq!(
            (figure(&known, "damage.mean").unwrap(), warning(&known, "no_column")),
            ("50".into(), None),
            "{title}"
        );
    }
    assert!(warning(&report(&query("Armour")), "no_column").unwrap().contains("pick"));
    assert_eq!(figure(&report(&(query("Armour") + "&column.Def=Armour")), "damage.mean").unwrap(), "50");
}

#[test]
fn targets_plot_against_any_column() {
    let query =
        "damage?f=10&against=Level&targets=Name,Level,Hp,Memo\na,9,90,secret\nb,2,30,secret\nc,?,10,secret";
    let plotted = report(query);
    let series = plotted.series("targets").unwrap();
    assert_eq!(
        (&*series.x.title, &series.x.values, &series.y.values),
        ("Level", &vec![2.0, 9.0], &vec![3.0, 9.0])
    );
    assert_eq!(series.names, ["b", "a"]);
    assert!(warning(&plotted, "not_plotted").is_some() && !carried(query, "targets").contains("secret"));
}

#[test]
fn a_formula_that_fails_on_a_row_names_the_row() {
    assert!(
        listed("damage?f=100 / target.Def&targets=Hp,Def\n10,5\n\n10,0", "note")[1].starts_with("In row 4")
    );
}

#[test]
fn the_chosen_row_keeps_its_alert() {
    let report = report("damage?f=10 - target.Def&row=3&targets=Hp,Def\n10,5\n10,50");
    let marked: Vec<_> = report.table("targets").unwrap().rows.iter().map(|row| row.needs_look()).collect();
    assert_eq!(marked, [false, true]);
}

#[test]
fn a_new_table_keeps_only_the_picks_that_still_apply() {
    let adopted = |pairs: &str| {
        let mut build = build(&format!("damage?{pairs}"));
        targets::adopt(&mut build);
        build.remove("targets");
        build.pairs().map(|(key, text)| format!("{key}={text}")).collect::<Vec<_>>().join("&")
    };
    let picks = "against=xp&column.Def=armure&header=2&hp=target.pv&name_column=nom&row=7";
    assert_eq!(adopted(&format!("{picks}&targets=nom,pv\na,5")), "hp=target.pv&name_column=nom");
    assert_eq!(adopted(&format!("{picks}&targets=Newt,5\nToad,6")), "header=0");
    assert_eq!(adopted(picks), "");
    assert_eq!(adopted("hp=500&targets=Name,base_hp\na,5"), "");
    assert_eq!(adopted("hp=500&targets=Name,Def\na,5"), "hp=500");
}

#[test]
fn a_whole_table_past_the_limit_on_links_is_cut_to_its_columns() {
    let rows = format!("%0A35,{}", "x".repeat(1 << 20)).repeat(9);
    let report =
        hitmath::calculate(&format!("#/damage?f=10&targets=Hp,Memo{rows}&v=1"), Lang::En, Depth::Quick);
    assert!(report.unwrap().link.len() < 200);
}

#[test]
fn a_reader_of_korean_gets_korean_mobs() {
    let examples = hitmath::calculators::find("stats").unwrap().about().examples;
    for (_, english) in examples.iter().filter(|(_, link)| link.contains("targets=")) {
        let korean = link::read(&example::link_in(english, Lang::Ko)).unwrap();
        let report = explore::report(&korean, Lang::Ko, Depth::Quick).unwrap();
        assert!(
            column(&report, "targets", "name")
                .iter()
                .all(|name| !name.contains(|c: char| c.is_ascii_alphabetic()))
        );
        assert_eq!(example::link_in(english, Lang::En), *english);
    }
}

#[test]
fn a_column_that_the_table_lacks_can_count_as_zero() {
    let query = "damage?f=10 - target.Res&column.Res=-&targets=Name,Hp\na,40";
    assert_eq!(listed(query, "hits"), ["4"]);
    assert_eq!(listed(&format!("{query}&x.target.Res=5"), "hits"), ["8"]);
    let hero = "stats?s.Atk.a_pc=10&s.Hp.a_pc=50&targets=Hp,AtkMin,AtkMax\n40,10,10";
    let half_picked = "stats?column.AtkMin=Low&targets=Hp,Low\n40,10";
    assert_eq!(carried(half_picked, "targets"), "Hp,Low\n40,10");
    let plain = report(&format!("{hero}&column.Def=-&column.CriAtk=-&column.CriRate=-"));
    assert_eq!((figure(&plain, "survive.mean").unwrap(), warning(&plain, "no_column")), ("5".into(), None));
}

#[test]
fn hit_points_whose_point_may_mark_thousands_are_never_read_as_a_decimal() {
    for (title, hp) in [("Hp", ""), ("pv", "&hp=target.pv")] {
        let hits =
            |rows: &str| listed(&format!("damage?f=1 + target.Def{hp}&targets={title};Def\n{rows}"), "hits");
        assert_eq!(hits("1.200;0\n300;0"), ["", "300"]);
        assert_eq!(hits("1.234;0\n5.678;1,0"), ["", ""]);
        assert_eq!(hits("1.125;0\n300;0"), ["2", "300"]);
        assert_eq!(hits("1.200;0\n2.5;0\n300;0"), ["2", "3", "300"]);
    }
}

#[test]
fn a_variant_cannot_move_the_header_of_a_shared_table() {
    let pairs = "damage?f=10&targets=Name,Hp\nNewt,30&vs1.header=0";
    let error = explore::report(&build(pairs), Lang::En, Depth::Quick).unwrap_err();
    assert_eq!((error.code, &*error.key), (Code::BadValue, "vs1.header"));
}
