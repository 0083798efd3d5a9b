//! What became of the last file, and the other ways to read it: another sheet, or another encoding.

use super::files::Files;
use crate::{
    phrase, t,
    text::Phrase,
    ui::{
        components::{
            Alert, Select, SelectOption, Show,
            form::{Captioned, Layout},
        },
        context::use_calculator,
        i18n::{tr, words},
    },
};
use leptos::prelude::*;

const ENCODINGS: [(&str, Phrase); 9] = [
    ("EUC-KR", phrase!("Korean", "한국어")),
    ("windows-1252", phrase!("Western European", "서유럽어")),
    ("GBK", phrase!("Simplified Chinese", "중국어 간체")),
    ("Big5", phrase!("Traditional Chinese", "중국어 번체")),
    ("Shift_JIS", phrase!("Japanese", "일본어")),
    ("windows-1250", phrase!("Central European", "중부 유럽어")),
    ("windows-1251", phrase!("Cyrillic", "키릴 문자")),
    ("UTF-8", phrase!("Unicode", "유니코드")),
    ("UTF-16LE", phrase!("Unicode", "유니코드")),
];

#[component]
pub fn FileChoices(files: Files) -> impl IntoView {
    let cx = use_calculator();
    let origin = Memo::new(move |_| files.current().map(|(origin, _)| origin));
    let opened = move || origin.get().map(|origin| origin.opened).unwrap_or_default();
    let is_at_hand = move || files.current().is_some_and(|(_, file)| file.is_some());
    let reopen = move |sheet: String, encoding: String| {
        if let Some((_, Some(file))) = untrack(|| files.current()) {
            files.open_as(file, sheet, encoding);
        }
    };
    let sheets = move || opened().sheets.iter().map(|name| SelectOption::new(name, name)).collect::<Vec<_>>();
    let encodings = move || {
        let option =
            |(id, language): (&str, Phrase)| SelectOption::new(id, format!("{} ({id})", cx.say(&language)));
        let other = opened().encoding.filter(|used| ENCODINGS.iter().all(|(id, _)| id != used));
        ENCODINGS
            .into_iter()
            .map(option)
            .chain(other.map(|id| SelectOption::new(&id, &id)))
            .collect::<Vec<_>>()
    };
    // Text that is valid UTF-8 is all but never anything else.
    let is_encoding_in_doubt =
        move || opened().encoding.is_some_and(|id| id != "UTF-8" || opened().refusal.is_some());
    let status = move || match (files.reading.get(), origin.get()) {
        (Some(name), _) => Some(t!("Reading {0}…", "{0} 읽는 중…", name)),
        (None, Some(origin)) if !is_at_hand() && origin.opened.sheets.len() > 1 => Some(t!(
            "From {0}. Open it again to pick another sheet.",
            "{0}에서 읽었습니다. 다른 시트를 고르려면 파일을 다시 열어 주세요.",
            origin.name
        )),
        (None, Some(origin)) if origin.opened.refusal.is_none() => Some(t!(
            "From {0}, which stays on this device.",
            "{0}에서 읽었습니다. 파일은 전송되지 않습니다.",
            origin.name
        )),
        _ => None,
    };
    let refusal = move || {
        let origin = origin.get().filter(|_| files.reading.read().is_none())?;
        let text = t!(
            "{0}: {1} The table is as it was.",
            "{0}: {1} 표는 그대로 두었습니다.",
            origin.name,
            origin.opened.refusal?
        );
        Some(cx.say(&text))
    };
    view! {
        {move || status().map(|text| view! { <p class="hint" role="status">{cx.say(&text)}</p> })}
        <Alert message=refusal />
        <Show when=move || { opened().sheets.len() > 1 }>
            <Captioned label=tr!("Sheet", "시트") layout=Layout::Wide>
                <Select
                    label=tr!("Sheet", "시트")
                    options=Signal::derive(sheets)
                    value=Signal::derive(move || opened().sheet.unwrap_or_default())
                    on_change=Callback::new(move |sheet| reopen(sheet, untrack(opened).encoding.unwrap_or_default()))
                    attr:disabled=move || !is_at_hand()
                />
            </Captioned>
        </Show>
        <Show when=move || is_encoding_in_doubt() && is_at_hand()>
            <Captioned label=words(ENCODING) layout=Layout::Wide>
                <Select
                    label=words(ENCODING)
                    options=Signal::derive(encodings)
                    value=Signal::derive(move || opened().encoding.unwrap_or_default())
                    on_change=Callback::new(move |encoding| reopen(String::new(), encoding))
                />
            </Captioned>
        </Show>
    }
}

const ENCODING: Phrase = phrase!("Encoding", "인코딩");
