//! The switch that makes a fight a duel, and the duel's numbers.

use super::{
    after::AfterEachHit,
    setup::{DUEL_KEYS, is_duel, reads_own_health, start_duel},
};
use crate::{
    build::Build,
    fight::{
        Side,
        keys::{FIRST, HEALTH, MOB_APS, MOB_F, REGEN, TIME_LIMIT},
    },
    ui::{
        components::{Fold, Show, form::FieldRow},
        context::use_calculator,
        i18n::tr,
        pages::formula::FormulaEditor,
    },
};
use leptos::prelude::*;

const TIMING_KEYS: [&str; 3] = [REGEN.name(), FIRST.name(), TIME_LIMIT.name()];

#[component]
pub fn HitsBack(
    /// False where the page has the [`DuelRows`] elsewhere.
    has_rows: bool,
) -> impl IntoView {
    let cx = use_calculator();
    let is_on = Memo::new(move |_| is_duel(cx));
    // What the switch took away, so that switching it back on loses nothing.
    let put_aside = StoredValue::new(Build::default());
    let switch = move |event| {
        if event_target_checked(&event) {
            let kept = put_aside.get_value();
            cx.edit(|build| match kept.get(&MOB_F) {
                Some(_) => kept.pairs().for_each(|(key, text)| build.set(key, text)),
                None => start_duel(cx, build),
            });
        } else {
            let mut kept = cx.editor.build.get_untracked();
            kept.retain(&|key| DUEL_KEYS.contains(&key));
            put_aside.set_value(kept);
            let is_spared = |key: &str| key == HEALTH.name() && reads_own_health(cx);
            cx.edit(|build| build.retain(&|key| !DUEL_KEYS.contains(&key) || is_spared(key)));
        }
    };
    view! {
        <Show when=move || !cx.picks_fields()>
            <label class="switch">
                {tr!("It hits back", "대상이 반격함")}
                <input type="checkbox" role="switch" prop:checked=is_on on:change=switch />
            </label>
        </Show>
        <Show when=move || is_on.get() && cx.may_change(&MOB_F)>
            <FormulaEditor key=MOB_F.name() />
        </Show>
        {has_rows.then(DuelRows)}
        <Show when=is_on>
            <AfterEachHit hitter=Side::Mob />
        </Show>
    }
}

/// Each row shows only while it has a part in the fight.
#[component]
pub fn DuelRows() -> impl IntoView {
    let cx = use_calculator();
    let rows = move |keys: &[&'static str]| {
        keys.iter().filter(|key| cx.may_change(key)).map(|&key| view! { <FieldRow key /> }).collect_view()
    };
    let has_health =
        move || is_duel(cx) || cx.editor.build.read().get(&HEALTH).is_some() || reads_own_health(cx);
    let is_set = move || TIMING_KEYS.iter().any(|key| *cx.get(key) != *cx.default(key));
    view! {
        <Show when=has_health>{rows(&[HEALTH.name()])}</Show>
        <Show when=move || is_duel(cx)>{rows(&[MOB_APS.name()])}</Show>
        <Show when=move || is_duel(cx) && TIMING_KEYS.iter().any(|key| cx.may_change(key))>
            <Fold
                title=tr!("Regeneration, first strike, time limit", "체력 회복, 선공, 제한 시간")
                open=Signal::derive(move || is_set() || cx.picks_fields())
            >
                <div class="rows">{rows(&TIMING_KEYS)}</div>
            </Fold>
        </Show>
    }
}
