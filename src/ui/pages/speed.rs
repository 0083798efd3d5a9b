//! The attack-speed page: a picker for the skill and its rune, and a way on to the damage page.

use crate::{
    calculators::speed::{
        keys::{COEF, FRAME_RULE, FRAMES, RUNE, SKILL},
        skills,
    },
    explore, fight, presets,
    report::Report,
    t,
    ui::{
        components::{
            Page, Search, Show, Suggestion,
            form::{KeySelect, Labelled, Layout},
        },
        context::{CalculatorContext, use_calculator},
        i18n::tr,
    },
};
use leptos::prelude::*;

pub struct Speed;

impl Page for Speed {
    fn usual_key(&self) -> &'static str {
        "ias"
    }

    fn control(&self, _: CalculatorContext, key: &str) -> Option<AnyView> {
        (key == SKILL.name()).then(|| view! { <SkillPicker /> }.into_any())
    }

    fn results(&self, cx: CalculatorContext) -> Option<AnyView> {
        (!cx.is_embedded()).then(|| view! { <DamageLink /> }.into_any())
    }
}

/// Numbers that were typed for the last skill would hide the new one's, so they go.
fn pick(cx: CalculatorContext, skill: &str, rune: &str) {
    let changes = [(&*SKILL, skill), (&RUNE, rune), (&FRAMES, ""), (&FRAME_RULE, ""), (&COEF, "")];
    let allowed: Vec<_> = changes.into_iter().filter(|(key, _)| cx.may_change(key)).collect();
    cx.set_all(&allowed);
}

#[component]
fn SkillPicker() -> impl IntoView {
    let cx = use_calculator();
    let choose = move |skill: String| {
        pick(cx, &skill, "");
        if skill.is_empty() {
            cx.focus(&FRAMES);
        }
    };
    let find = move |query: String| {
        let chosen = format!("{}:{}", cx.written(&SKILL), cx.written(&RUNE));
        let suggest = |(skill, rune): (&skills::Skill, Option<&skills::Rune>)| {
            let name = cx.say(&skill.name);
            let value = format!("{}:{}", skill.id, rune.map_or("", |rune| &rune.id));
            let label = rune.map_or(name.clone(), |rune| format!("{name}: {}", rune.name));
            Suggestion { is_chosen: value == chosen, value, label }
        };
        skills::search(&query).into_iter().map(suggest).collect::<Vec<_>>()
    };
    let pick_found = move |value: String| {
        if let Some((skill, rune)) = value.split_once(':') {
            pick(cx, skill, rune);
        }
    };
    view! {
        <Labelled key=SKILL layout=Layout::Wide>
            <div class="picker">
                <KeySelect key=SKILL on_change=Callback::new(choose) />
                <Search
                    label=tr!("Search skills and runes", "기술·룬 이름으로 찾기")
                    find=Callback::new(find)
                    on_pick=Callback::new(pick_found)
                    no_match=tr!(
                        "Not listed: its coefficient is unknown, not zero.",
                        "목록에 없습니다. 적중계수가 0이 아니라 알려지지 않은 것입니다."
                    )
                />
            </div>
        </Labelled>
    }
}

/// The Diablo III preset, hitting at the rate that whole frames leave.
fn damage_link(report: &Report) -> Option<String> {
    let written = |id| Some(report.figure(id)?.value.exact()?.written());
    let mut build = presets::find("diablo3")?.build();
    build.set("x.Aps", &written("aps")?);
    build.set("x.Speed", "0");
    build.set(&fight::keys::APS, &written("rate")?);
    explore::link(&build).ok()
}

#[component]
fn DamageLink() -> impl IntoView {
    let cx = use_calculator();
    let link = Memo::new(move |_| damage_link(&*cx.report()?));
    let rate = move || cx.report().and_then(|report| Some(report.figure("rate")?.brief()));
    view! {
        <Show when=move || link.read().is_some()>
            <p class="handover">
                <a href=link>{tr!("Use this speed in Damage", "이 속도로 피해량 계산하기")}</a>
                <span class="hint">
                    {move || rate().map(|rate| cx.say(&t!(" · {0} a second, after frames", " · 프레임 반영 후 초당 {0}회", rate)))}
                </span>
            </p>
        </Show>
    }
}
