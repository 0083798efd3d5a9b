//! The stat sheet's page.

use super::{
    Page,
    fight::{AfterEachHit, DuelRows, ShownLines},
    formula::{FormulaEditor, Offer},
    stat_sheet::StatSheet,
    table_box::TableBox,
    targets::{self, TargetsBox},
};
use crate::{
    calculators::stats::{
        checks::{COLUMNS_KEY, mob_columns},
        dictionary::{Entry, STATS, VOCABULARY},
        keys::{STAGES, WEAPONS},
    },
    fight::{
        Side,
        keys::{F, MOB_F, TARGETS},
    },
    sheet::{HeaderRow, Sheet},
    t,
    text::Say,
    ui::{
        components::{
            Toggle,
            form::{KeyBox, Labelled, Layout},
        },
        context::{CalculatorContext, use_calculator},
    },
};
use leptos::prelude::*;

const MAX_COLUMN_CHIPS: usize = 100;

pub struct Stats;

impl Page for Stats {
    fn usual_key(&self) -> &'static str {
        "s.Atk.a_pc"
    }

    fn control(&self, _: CalculatorContext, key: &str) -> Option<AnyView> {
        Some(match key {
            _ if key == F.name() => view! { <Hit hitter=Side::You /> }.into_any(),
            _ if key == MOB_F.name() => view! { <Hit hitter=Side::Mob /> <DuelRows /> }.into_any(),
            _ if key == WEAPONS.name() => view! { <TableBox key=WEAPONS /> }.into_any(),
            _ if key == STAGES.name() => view! { <TableBox key=STAGES /> }.into_any(),
            COLUMNS_KEY => view! { <StageColumns /> }.into_any(),
            _ if key == TARGETS.name() => view! { <TargetsBox vocabulary=VOCABULARY /> }.into_any(),
            _ => return None,
        })
    }

    fn form(&self, _: CalculatorContext) -> Option<AnyView> {
        Some(view! { <StatSheet /> }.into_any())
    }

    fn results(&self, cx: CalculatorContext) -> Option<AnyView> {
        Some(targets::results(cx, &["targets", "checks"]))
    }

    fn draws(&self, id: &str) -> bool {
        matches!(id, "targets" | "checks")
    }
}

/// One side's formula, which completes the names of the stats, and what follows its hit.
#[component]
fn Hit(hitter: Side) -> impl IntoView {
    let offers = |stat: &Entry| {
        let of_mob = t!("the target's {0}", "대상의 {0}", stat.name);
        [
            Offer { usage: stat.id.into(), meaning: stat.name.say() },
            Offer { usage: format!("target.{}", stat.id), meaning: of_mob },
        ]
    };
    let names: Vec<_> = STATS.iter().flat_map(offers).collect();
    view! {
        <FormulaEditor key=hitter.formula_key().name() names=names.clone() />
        {(hitter == Side::You).then(ShownLines)}
        <AfterEachHit hitter names />
    }
}

/// The box, and a button for each column of the stages, which picks it or drops it.
#[component]
fn StageColumns() -> impl IntoView {
    let cx = use_calculator();
    let chips = move || {
        let typed = cx.get(COLUMNS_KEY);
        let top = Sheet::preview(&cx.get(&STAGES), &mob_columns(&typed, &[]), HeaderRow::Found);
        let titles: Vec<&str> = top.iter().flat_map(|top| top.titles()).take(MAX_COLUMN_CHIPS).collect();
        let picked = mob_columns(&typed, &titles);
        let is_picked = |title: &str| picked.iter().any(|known| known.eq_ignore_ascii_case(title));
        let chip = |&title: &&str| {
            let toggled: Vec<&str> =
                titles.iter().copied().filter(|&other| is_picked(other) != (other == title)).collect();
            let (toggled, is_on, title) = (toggled.join(","), is_picked(title), title.to_owned());
            view! { <Toggle is_on on_press=move || cx.set_all(&[(COLUMNS_KEY, &toggled)])>{title}</Toggle> }
        };
        titles.iter().map(chip).collect_view()
    };
    view! {
        <Labelled key=COLUMNS_KEY layout=Layout::Tall>
            <div class="picker">
                <KeyBox key=COLUMNS_KEY />
                <div class="chips">{chips}</div>
            </div>
        </Labelled>
    }
}
