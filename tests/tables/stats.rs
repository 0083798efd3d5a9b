use crate::{build, column, figure, refusal, report, warning};
use hitmath::{
    build::{Inputs, link},
    calculators::{self, stats::dictionary::STATS},
    error::Code,
    report::Depth,
    text::Lang,
};

#[track_caller]
fn gives(query: &str, figures: &[(&str, &str)]) {
    let report = report(&format!("stats?{query}"));
    for (id, want) in figures {
        assert_eq!(figure(&report, id).as_deref(), Some(*want), "{id} of {query}");
    }
}

#[test]
fn the_dictionary_is_whole_and_every_source_counts() {
    assert_eq!(STATS.len(), 66);
    let blank = report("stats?");
    for stat in STATS.iter() {
        assert!(
            [stat.name, stat.meaning, stat.group]
                .iter()
                .all(|words| !words.en.is_empty() && !words.ko.is_ascii())
        );
        assert_eq!(blank.figure(&format!("wasted.{}", stat.id)).is_some(), !stat.sources.is_empty());
        let sources = stat.sources.iter().filter(|source| !stat.is_flat_healing(source.id));
        let amounts: String =
            sources.clone().map(|source| format!("&s.{}.{}=2", stat.id, source.id)).collect();
        if !stat.sources.is_empty() && stat.id != "AtkMinRaise" {
            let want = stat.constant().map_or(0.0, |base| base.to_f64()) + 2.0 * sources.count() as f64;
            let report = report(&format!("stats?boss=1&f={}{amounts}", stat.id));
            assert_eq!(report.figure("damage.mean").unwrap().value.to_f64(), want, "{}", stat.id);
        }
    }
}

#[test]
fn bases_and_constants() {
    gives(
        "",
        &[("stat.LethalRate", "5%"), ("stat.MovingSpeed", "200"), ("stat.Atk", "0"), ("cooldown", "12,000")],
    );
    gives("s.LethalRate.a_pc=0&s.AtkAb.option=7", &[("stat.LethalRate", "0%"), ("stat.AtkAb", "57")]);
    gives("skill_level=40", &[("cooldown", "0")]);
    gives("lv.ExpBonusRate=1&lv.Hp=0", &[("stat.ExpBonusRate", "10%"), ("stat.Hp", "0")]);
    gives(
        "weapon=dagger&stars.weapon=3",
        &[("stat.AtkMin", "2"), ("stat.AtkMax", "2"), ("stat.AtkRange", "104")],
    );
}

#[test]
fn the_raise_stops_at_four_fifths_and_never_lowers() {
    let weapon = "s.AtkMax.item=99&s.AtkMaxRate.option=50";
    gives(
        &format!("{weapon}&s.AtkMin.item=50&s.AtkMinRaise.skill=45"),
        &[("stat.AtkMin", "79"), ("wasted.AtkMinRaise", "16")],
    );
    gives(&format!("{weapon}&s.AtkMin.item=90&s.AtkMinRaise.skill=5"), &[("stat.AtkMin", "90")]);
    gives(&format!("{weapon}&s.AtkMin.item=50&s.AtkMinRaise.skill=-5"), &[("stat.AtkMin", "50")]);
}

#[test]
fn a_charm_heals_a_flat_amount() {
    let query = "s.HpRecovery.a_pc=10&s.HpRecoveryRate.option=50%&s.HpRecoveryRate.charm=2000";
    gives(query, &[("stat.HpRecoveryRate", "50%"), ("wasted.HpRecoveryRate", "0%"), ("healing", "2,015")]);
    assert_eq!(warning(&report(&format!("stats?{query}")), "capped"), None);
}

#[test]
fn a_boss_turns_on_boss_damage() {
    let query = "s.Atk.a_pc=100&lv.BossDmgRate=20&s.Hp.a_pc=400&mob_f=target.AtkAb";
    gives(query, &[("damage.mean", "100"), ("stat.BossDmgRate", "20%"), ("survive.mean", "4")]);
    gives(&format!("{query}&boss=1"), &[("damage.mean", "120"), ("survive.mean", "2")]);
}

#[test]
fn a_wrong_source_lists_the_right_ones() {
    for (key, advice) in [
        ("s.Def.item", "a_pc, charm"),
        ("lv.LethalRate", "a_pc, charm, option"),
        ("s.PowerFire.item", "Only mobs"),
    ] {
        let error = refusal(&format!("stats?{key}=1"));
        assert!(
            error.code == Code::BadValue && error.key == key && error.to_string().contains(advice),
            "{error}"
        );
    }
    assert_eq!(refusal("stats?s.Deff.a_pc=1").code, Code::UnknownKey);
    assert_eq!(refusal("stats?mob_f=1 +").key, "mob_f");
}

#[test]
fn the_mob_hits_back_in_each_row() {
    // A crit is 150% of 15, which rounds up to 23.
    let table =
        "Name,Hp,Def,AtkMin,AtkMax,CriRate,CriAtk\na,50,0,10,10,0,0\nb,50,0,1,15,100,150\nc,50,0,x,15,0,0";
    let both = report(&format!("stats?s.Hp.a_pc=69&s.Atk.a_pc=10&targets={table}"));
    assert_eq!(column(&both, "targets", "survive"), ["7", "3", ""]);
    assert_eq!(column(&both, "targets", "hits"), ["5", "5", "5"]);
    assert!(column(&both, "targets", "note")[2].contains("AtkMin, row 4"));

    let one_side = report("stats?s.Hp.a_pc=69&s.Atk.a_pc=10&targets=Name,Hp\na,50");
    assert!(
        figure(&one_side, "survive.mean").is_none()
            && one_side.table("targets").unwrap().position("survive").is_none()
    );
    assert_eq!(figure(&one_side, "hits.mean").unwrap(), "5");
    assert_eq!(refusal("stats?s.Hp.a_pc=1&mob_f=target.Atk&targets=Name,Hp\na,50").code, Code::BadTable);
}

#[test]
fn the_quick_figures_agree_with_the_report() {
    let calculator = calculators::find("stats").unwrap();
    let examples = calculator.about().examples.iter().map(|(_, link)| link::read(link).unwrap());
    for build in examples.chain([build("stats?"), build("stats?hp=9&aps=2&within=3&s.Atk.a_pc=4")]) {
        let report = hitmath::explore::report(&build, Lang::Ko, Depth::Full).unwrap();
        let inputs = Inputs::read(hitmath::explore::fields(calculator, &build), &build).unwrap();
        for figure in report.figures.iter().filter(|figure| figure.id != "solved") {
            assert_eq!(
                calculator.figure(&inputs, &figure.id).unwrap().as_ref(),
                Some(&figure.value),
                "{}",
                figure.id
            );
        }
    }
}

#[test]
fn the_docs_print_the_default_formulas() {
    let fields = calculators::find("stats").unwrap().fields(&build("stats?"));
    for key in ["f", "mob_f"] {
        let formula = fields.iter().find(|field| field.key == key).unwrap().default;
        assert!(
            formula.contains("target.") && include_str!("../../docs/stat-sheet.md").contains(formula),
            "{key}"
        );
    }
}

#[test]
fn a_stat_is_never_mistaken_for_an_input() {
    assert!(refusal("stats?f=CriRat").to_string().contains("did you mean “CriRate”"));
    assert!(warning(&report("stats?f=Atk&x.Atk=5"), "shadowed").unwrap().contains("s.Atk.a_pc"));
}

#[test]
fn solving_bisects_a_range_too_long_to_scan() {
    gives(
        "s.Atk.a_pc=1&s.AtkMax.item=50&s.CriRate.a_pc=20&s.CriAtkRate.a_pc=50&hp=10000000\
         &solve=s.Atk.a_pc&from=1&to=2000000&goal=hits.p95<=10",
        &[("solved", "999,976")],
    );
}

#[test]
fn solving_agrees_with_a_scan() {
    let stats = calculators::find("stats").unwrap();
    for (query, key, is_proved) in [
        ("s.AtkMax.item=5&targets=Hp,Def\n500,30", "s.Atk.a_pc", true),
        ("s.AtkMax.item=5", "lv.Atk", true),
        ("f=CriRate", "s.CriRate.charm", true),
        ("f=HpRate", "s.LethalRate.charm", true),
        ("f=AtkMin&s.AtkMinRaise.skill=50", "s.AtkMax.item", true),
        ("f=AtkMax - 2 * AtkMin + 20&s.AtkMinRaise.skill=20&s.AtkMin.item=30", "s.AtkMax.item", false),
        ("f=LethalRate - 3 * HpRate", "s.LethalRate.charm", false),
        ("f=min(Atk, 80 + Atk * target.Slope)&targets=Hp,Slope\n5,-1", "s.Atk.a_pc", false),
    ] {
        let base = build(&format!("stats?{query}"));
        let mut inputs = Inputs::read(stats.fields(&base), &base).unwrap();
        assert_eq!(stats.is_monotonic(&inputs, key, &0.into(), "damage.mean"), is_proved, "{query}");
        let mut damage = |at: i64| {
            inputs.set(key, at.into()).unwrap();
            stats.figure(&inputs, "damage.mean").unwrap().unwrap().to_f64()
        };
        let scan: Vec<f64> = (0..=150).map(&mut damage).collect();
        for goal in [10, 35, 80, 81] {
            let solved = report(&format!("stats?{query}&solve={key}&from=0&to=150&goal=damage.mean>={goal}"));
            let first = scan.iter().position(|&damage| damage >= f64::from(goal));
            let solved = figure(&solved, "solved").map(|text| text.replace('%', ""));
            assert_eq!(solved, first.map(|at| at.to_string()), "{query} {goal}");
        }
    }
}

#[test]
fn a_sheet_with_no_column_in_use_keeps_its_rows_and_nothing_else() {
    for rows in ["slime,1200,20", "slime,1200\nbat,300"] {
        let pairs = format!("stats?f=1&hp=9&targets=Secret,Price\n{rows}");
        assert_eq!(report(&pairs).table("targets").unwrap().rows.len(), rows.lines().count());
        assert!(!crate::carried(&pairs, "targets").contains(['S', 's', '0']));
    }
}

#[test]
fn a_link_keeps_the_header_of_a_jumbled_sheet() {
    // `report` checks that the link gives the same report again.
    report("stats?targets=I,Hp,A,9,5,0,0,0\n2,CriRate,Pow3erFie");
    report("damage?f=9&targets=target. Name,Hp\nslime,5");
    report("stats?f=1&weapons=Name,AtrSpeed,,1400x,600,800\tspear,1300,600,800");
}
