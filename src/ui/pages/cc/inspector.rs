//! The picked skill's parts, one to a box. They can do all that dragging can.

use super::state::TimelineState;
use crate::{
    build::Range,
    calculators::cc::{
        keys::CASTS,
        skills::{KINDS, Skill},
    },
    error::{Error, Result},
    number::Num,
    phrase, t,
    text::Phrase,
    ui::{
        components::{
            Alert, Select, SelectOption, TextBox,
            form::{Captioned, Layout},
        },
        i18n::{tr, words},
    },
};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Start,
    Duration,
    Interval,
}

impl Part {
    fn label(self) -> Phrase {
        match self {
            Self::Start => phrase!("First at (s)", "첫 시전(초)"),
            Self::Duration => phrase!("Lasts (s)", "지속(초)"),
            Self::Interval => phrase!("Every (s)", "반복 간격(초)"),
        }
    }

    fn of(self, skill: Skill) -> Option<Num> {
        match self {
            Self::Start => Some(skill.time),
            Self::Duration => Some(skill.seconds),
            Self::Interval => skill.every,
        }
    }

    /// The skill with this part as it was typed.
    fn read(self, typed: &str, skill: Skill) -> Result<Skill> {
        Ok(match self {
            Self::Start => Skill { time: read_seconds(typed)?, ..skill },
            Self::Duration => Skill { seconds: read_seconds(typed)?, ..skill },
            Self::Interval if typed.trim().is_empty() => Skill { every: None, ..skill },
            Self::Interval => {
                let every = Range { positive: true, ..Range::default() }.check(read_seconds(typed)?)?;
                Skill { every: Some(every), ..skill }
            }
        })
    }
}

/// Seconds as any number, or minutes and seconds as `1:30`.
fn read_seconds(typed: &str) -> Result<Num> {
    let from_zero = Range { min: Some(Num::ZERO), ..Range::default() };
    let Some((minutes, seconds)) = typed.split_once([':', '：']) else { return from_zero.read(typed) };
    let minute = Num::whole(60);
    match (from_zero.read(minutes), from_zero.read(seconds)) {
        (Ok(minutes), Ok(seconds)) if minutes.is_whole() && seconds < minute => {
            Ok(minutes * minute + seconds)
        }
        _ => {
            let message = t!(
                "Write seconds as 90, or minutes and seconds as 1:30.",
                "90처럼 초로 적거나 1:30처럼 분:초로 적어 주세요."
            );
            Err(Error::bad_value("", message))
        }
    }
}

#[component]
pub fn Inspector(state: TimelineState) -> impl IntoView {
    let cx = state.cx;
    let kinds =
        move || KINDS.iter().map(|kind| SelectOption::new(kind.id, cx.say(&kind.label))).collect::<Vec<_>>();
    let kind = move || state.skill().map(|skill| String::from(KINDS[skill.kind].id)).unwrap_or_default();
    let set_kind = move |id: String| {
        if let Some((skill, kind)) = state.skill().zip(KINDS.iter().position(|kind| kind.id == id)) {
            cx.set_all(&[(&CASTS, &state.casts_with(Some(&Skill { kind, ..skill })))]);
        }
    };
    let label = tr!("Kind", "종류");
    view! {
        <div class="inspector">
            <Captioned label layout=Layout::Tall>
                <Select label options=Signal::derive(kinds) value=Signal::derive(kind) on_change=Callback::new(set_kind) />
            </Captioned>
            <SecondsBox state part=Part::Start />
            <SecondsBox state part=Part::Duration />
            <SecondsBox state part=Part::Interval />
            <button on:click=move |_| state.remove()>{tr!("Remove", "삭제")}</button>
            <p class="hint">
                {tr!(
                    "Drag a bar to move it, its right end to resize it, or a repeat to change the interval. \
                     Hatched time is lost. Double-click a lane to cast there.",
                    "막대를 끌면 옮겨지고, 오른쪽 끝을 끌면 길이가, 반복된 막대를 끌면 간격이 바뀝니다. \
                     빗금은 잃은 시간입니다. 빈 곳을 두 번 누르면 시전이 추가됩니다."
                )}
                <span class="keys">
                    {tr!(
                        " Keys: ↑ ↓ pick, ← → move, + − resize, Enter copies, Delete removes.",
                        " 키: ↑ ↓ 선택, ← → 이동, + − 길이, Enter 복사, Delete 삭제."
                    )}
                </span>
            </p>
        </div>
    }
}

/// What was typed in a box. It shows for as long as the skill and its part are as the typing left them.
#[derive(Clone)]
struct Draft {
    text: String,
    error: Option<Error>,
    left: (usize, Option<Num>),
}

#[component]
fn SecondsBox(state: TimelineState, part: Part) -> impl IntoView {
    let cx = state.cx;
    let now = Memo::new(move |_| (state.picked(), state.skill().and_then(|skill| part.of(skill))));
    let typed = RwSignal::new(None::<Draft>);
    let draft = move || typed.get().filter(|draft| draft.left == *now.read());
    let text = move || match draft() {
        Some(draft) => draft.text,
        None => now.read().1.as_ref().map(Num::written).unwrap_or_default(),
    };
    let error = move || Some(cx.say(&draft()?.error?.message));
    let input = move |text: String| {
        let Some(skill) = state.skill() else { return };
        let error =
            part.read(&text, skill).map(|skill| cx.set(&CASTS, &state.casts_with(Some(&skill)))).err();
        typed.set(Some(Draft { text, error, left: now.get() }));
    };
    let label = words(part.label());
    view! {
        <Captioned label layout=Layout::Tall>
            <TextBox
                value=Signal::derive(text)
                on_input=Callback::new(input)
                {..}
                aria-label=label
                aria-invalid=move || error().is_some().to_string()
                inputmode="decimal"
            />
        </Captioned>
        <Alert message=error />
    }
}
