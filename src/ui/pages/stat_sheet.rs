//! The stat sheet, which is the dictionary too: each stat opens on its meaning and its sources.

use crate::{
    calculators::stats::dictionary::{Entry, STATS},
    phrase, t,
    text::{Lang, Phrase, Say, Text},
    ui::{
        components::{
            Details, ForEach, Show, TextBox, Toggle,
            form::{FieldError, NumberBox},
        },
        context::{CalculatorContext, control_id, use_calculator},
        i18n::{tr, words},
        tools::BestButton,
    },
};
use leptos::prelude::*;

#[component]
pub fn StatSheet() -> impl IntoView {
    let cx = use_calculator();
    let (search, shows_all) = (RwSignal::new(String::new()), RwSignal::new(false));
    // A stat stays in view once it has been in use, or it would vanish as its last box is cleared.
    let in_use = Memo::new(move |before: Option<&Vec<&'static str>>| {
        let was_in_use = |stat: &Entry| before.is_some_and(|ids| ids.contains(&stat.id));
        STATS.iter().filter(|stat| was_in_use(stat) || is_in_use(cx, stat)).map(|stat| stat.id).collect()
    });
    let is_browsing = Memo::new(move |_| shows_all.get() || !search.read().is_empty());
    let listed = Memo::new(move |_| {
        let query = search.read().trim().to_lowercase();
        let is_listed = |stat: &Entry| match &*query {
            _ if cx.picks_fields() => in_use.read().contains(&stat.id),
            "" => shows_all.get() || in_use.read().contains(&stat.id) || matches!(stat.id, "Hp" | "Atk"),
            query => matches(stat, query),
        };
        (0..STATS.len()).filter(|&at| is_listed(&STATS[at])).collect::<Vec<_>>()
    });
    let list_button = move |all: bool, label: Phrase| {
        let is_on = move || search.read().is_empty() && shows_all.get() == all;
        let show = move || {
            search.set(String::new());
            shows_all.set(all);
        };
        view! { <Toggle is_on on_press=show>{words(label)}</Toggle> }
    };
    let row = move |at: usize| {
        let stat = &STATS[at];
        let opens_group =
            move || listed.read().iter().find(|&&other| STATS[other].group == stat.group) == Some(&at);
        view! {
            <Show when=move || is_browsing.get() && opens_group()>
                <h3>{words(stat.group)}</h3>
            </Show>
            <Stat stat is_in_use=Memo::new(move |_| in_use.read().contains(&stat.id)) is_browsing />
        }
    };
    view! {
        <div class="stat-sheet">
            <Show when=move || !cx.picks_fields()>
                <div class="head">
                    <h2>{tr!("Stats", "능력치")}</h2>
                    <div class="segments">
                        {list_button(false, phrase!("In use", "사용 중"))}
                        {list_button(true, phrase!("Dictionary", "전체 사전"))}
                    </div>
                </div>
                <TextBox
                    value=search
                    on_input=Callback::new(move |text| search.set(text))
                    label=tr!("Search the {0} stats", "능력치 {0}개에서 검색", STATS.len())
                />
                <Show when=move || !search.read().is_empty()>
                    <p class="hint" role="status">{tr!("{0:stat|stats} found", "{0}개 찾음", listed.read().len())}</p>
                </Show>
            </Show>
            <ForEach items=listed children=row />
            <BestButton />
        </div>
    }
}

/// Whether the build gives the stat an amount, or an embed lets its readers give one.
fn is_in_use(cx: CalculatorContext, stat: &Entry) -> bool {
    if cx.picks_fields() {
        return stat.keys().iter().any(|key| cx.may_change(key));
    }
    let build = cx.editor.build.read();
    let mut amounts = build.pairs().filter_map(|(key, _)| key.strip_prefix("s.").or(key.strip_prefix("lv.")));
    amounts.any(|rest| rest.split('.').next() == Some(stat.id))
}

/// Searches both languages, whichever the page is in.
fn matches(stat: &Entry, query: &str) -> bool {
    let sources = stat.sources.iter().flat_map(|source| [source.label(), source.id.say()]);
    let names = [stat.id, stat.mob_column, stat.retired].map(Say::say);
    let texts = [stat.name, stat.meaning, stat.group].map(|phrase| phrase.say());
    let all = Text::join(names.into_iter().chain(texts).chain(sources).collect(), " ");
    let words = format!("{} {}", all.get(Lang::En), all.get(Lang::Ko)).to_lowercase();
    query.split(' ').all(|word| words.contains(word))
}

#[component]
fn Stat(stat: &'static Entry, is_in_use: Memo<bool>, is_browsing: Memo<bool>) -> impl IntoView {
    let cx = use_calculator();
    let is_idle = Memo::new(move |_| {
        let report = cx.report();
        let idle = report.as_ref().and_then(|report| report.table("no_effect"));
        idle.is_some_and(|table| table.rows.iter().any(|row| row.pick == stat.id))
    });
    let amounts = move || {
        let labels = stat.sources.iter().map(|source| source.label()).chain([t!("Level", "레벨")]);
        let allowed = stat.keys().into_iter().zip(labels).filter(|(key, _)| cx.may_change(key));
        allowed.map(|(key, label)| view! { <Amount stat key label /> }).collect_view()
    };
    let summary = view! {
        <div class="stat-title">
            <span>{words(stat.name)} " " <code>{stat.id}</code></span>
            <small hidden=move || !is_idle.get()>{tr!("no effect", "영향 없음")}</small>
            <Total stat />
        </div>
    };
    view! {
        <Details
            summary=summary.into_any()
            open=is_in_use
            lazy=true
            {..}
            class:stat=true
            class:stale=move || cx.answer.is_stale()
            class:idle=is_idle
            data-stat=stat.id
        >
            <Show when=is_browsing>
                <p class="hint">{move || cx.say(&about(stat))}</p>
            </Show>
            <div class="amounts">{amounts()}</div>
        </Details>
    }
}

/// What a stat comes to, and what its cap wastes.
#[component]
fn Total(stat: &'static Entry) -> impl IntoView {
    let cx = use_calculator();
    if stat.sources.is_empty() {
        return view! { <small>{tr!("mobs only", "몹 전용")}</small> }.into_any();
    }
    let figure = move |kind: &'static str| {
        Memo::new(move |_| cx.report()?.figure(&format!("{kind}.{}", stat.id)).cloned())
    };
    let (wasted, total) = (figure("wasted"), figure("stat"));
    let fate =
        if stat.id == "LethalRate" { phrase!("to HpRate", "HpRate로") } else { phrase!("wasted", "낭비") };
    let waste = move || {
        let wasted = wasted.get()?;
        let is_none = wasted.value.to_f64() <= 0.0;
        Some(view! {
            <small class="waste" hidden=is_none>
                <span data-figure=wasted.id.clone()>{wasted.text()}</span> " " {words(fate)}
            </small>
        })
    };
    let value = move || total.get().map(|total| view! { <b data-figure=total.id.clone()>{total.text()}</b> });
    view! { {waste} {value} }.into_any()
}

/// The box for one source of a stat, or for its level.
#[component]
fn Amount(stat: &'static Entry, key: String, label: Text) -> impl IntoView {
    let cx = use_calculator();
    view! {
        <div class="field">
            <label class="label" for=control_id(&key)>
                <span class="spoken">{stat.id}</span> " " {move || cx.say(&label)}
            </label>
            <NumberBox key=key.clone() />
            <FieldError key />
        </div>
    }
}

fn about(stat: &Entry) -> Text {
    let mut facts = vec![t!("Unit: {0}", "단위: {0}", stat.unit)];
    facts.extend(stat.cap.as_ref().map(|cap| t!("cap {0}", "상한 {0}", cap)));
    facts.extend(stat.constant().map(|base| t!("starts at {0}", "기본 {0}", base)));
    facts.extend(
        stat.levels
            .as_ref()
            .map(|levels| t!("+{0} a level, for {1}", "레벨당 +{0}({1} 소모)", levels.each, levels.cost)),
    );
    facts.push(match stat.mob_column {
        "" if stat.id == "AtkAb" => t!("a constant for mobs", "몹은 상수"),
        "" => t!("mobs don't have it", "몹에게는 없음"),
        column => t!("mob column {0}", "몹 컬럼 {0}", column),
    });
    if !stat.retired.is_empty() {
        facts.push(t!("once called {0}", "옛 이름 {0}", stat.retired));
    }
    t!("{0}. {1}", "{0}. {1}", stat.meaning, Text::join(facts, " · "))
}
