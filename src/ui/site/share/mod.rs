//! The Share panel: the build as a link, a line for chat, a table, an image, an embed or a file.

mod content;
mod embed;

pub use content::too_long_for_chat;

use crate::{
    export::{Format, embed::Kind},
    phrase,
    text::Phrase,
    ui::{
        components::{CopyButton, Show, Toggle},
        context::use_calculator,
        i18n::{tr, words},
    },
    web::host::host,
};
use content::{Content, Item};
use embed::{EmbedChoices, LiveEmbed, first_options};
use leptos::prelude::*;

const PREVIEW_LIMIT: usize = 4000;

#[component]
pub fn Share() -> impl IntoView {
    let cx = use_calculator();
    let (item, format) = (RwSignal::new(Item::Link), RwSignal::new(Format::Wikitext));
    let options = RwSignal::new(untrack(|| first_options(cx)));
    let content = Memo::new(move |_| item.read().content(cx, format.get(), &options.read()));
    let caution = move || match content.get() {
        Ok(content) if matches!(item.get(), Item::Link | Item::ChatLine) => too_long_for_chat(&content.text),
        other => other.err(),
    };
    let actions = move || {
        let (content, stem) = (content.get().ok()?, item.read().file_stem(cx));
        Some(view! { <Actions content stem /> })
    };
    let is_embed = move || matches!(item.get(), Item::Embed(_)) && content.read().is_ok();
    view! {
        <div class="share">
            <Choices item />
            <div class="preview">
                <Show when=move || matches!(item.get(), Item::Table(_))>
                    <Formats format />
                </Show>
                <Show when=is_embed>
                    <EmbedChoices options />
                </Show>
                {move || content.get().ok().map(|content| view! { <Preview content /> })}
                {move || caution().map(|why| cx.say(&why)).map(|why| view! { <Caution why item /> })}
                {actions}
                <div class="hint">{move || advice(&item.get()).map(|advice| cx.say(&advice))}</div>
                <Show when=is_embed>
                    <LiveEmbed options />
                </Show>
            </div>
        </div>
    }
}

#[component]
fn Choices(item: RwSignal<Item>) -> impl IntoView {
    let cx = use_calculator();
    let section = move |title: Phrase, choices: Vec<(Item, String)>| {
        let button = move |(choice, label): (Item, String)| {
            let own = choice.clone();
            view! { <Toggle is_on=move || *item.read() == own on_press=move || item.set(choice.clone())>{label}</Toggle> }
        };
        (!choices.is_empty())
            .then(|| view! { <h3>{cx.say(&title)}</h3> {choices.into_iter().map(button).collect_view()} })
    };
    let named =
        move |choices: [(Item, Phrase); 3]| choices.map(|(item, label)| (item, cx.say(&label))).into();
    let own = [
        (Item::Link, phrase!("Link", "링크")),
        (Item::ChatLine, phrase!("A line for chat", "채팅용 한 줄")),
        (Item::File, phrase!("File", "파일")),
    ];
    let results = move || {
        let report = cx.current_report()?;
        let embeds = [
            (Item::Embed(Kind::Element), phrase!("Script element", "스크립트 요소")),
            (Item::Embed(Kind::Iframe), phrase!("iframe", "iframe")),
            (Item::Embed(Kind::Template), phrase!("MediaWiki template", "미디어위키 틀")),
        ];
        let charts = report.charts().map(|series| {
            let is_timeline = report.timeline.as_ref().is_some_and(|timeline| timeline.curve == series.id);
            let title =
                if is_timeline { cx.say(&phrase!("Timeline", "타임라인")) } else { series.title.clone() };
            (Item::Chart(series.id.clone()), title)
        });
        let tables = report.tables.iter().filter(|table| !table.rows.is_empty());
        Some(vec![
            section(phrase!("The live calculator", "계산기 삽입"), named(embeds)),
            section(phrase!("A chart", "그래프"), charts.collect()),
            section(
                phrase!("A table", "표"),
                tables.map(|table| (Item::Table(table.id.clone()), table.title.clone())).collect(),
            ),
        ])
    };
    view! { <div class="choices">{section(phrase!("This build", "이 빌드"), named(own))} {results}</div> }
}

#[component]
fn Formats(format: RwSignal<Format>) -> impl IntoView {
    let button = move |own: Format| {
        let name = match own {
            Format::Wikitext => phrase!("Wikitext", "위키텍스트"),
            Format::NamuMark => phrase!("NamuMark", "나무위키"),
            Format::Markdown => phrase!("Markdown", "마크다운"),
            Format::Html => phrase!("HTML", "HTML"),
            Format::Csv => phrase!("CSV", "CSV"),
        };
        view! { <Toggle is_on=move || format.get() == own on_press=move || format.set(own)>{words(name)}</Toggle> }
    };
    view! { <div class="segments">{Format::ALL.into_iter().map(button).collect_view()}</div> }
}

#[component]
fn Preview(content: Content) -> impl IntoView {
    let (Content { text, extension }, label) = (content, tr!("Preview", "미리 보기"));
    if extension == Some("svg") {
        return view! { <div class="image" role="img" aria-label=label inner_html=text></div> }.into_any();
    }
    let shown = match text.char_indices().nth(PREVIEW_LIMIT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    };
    view! { <pre tabindex="0" role="group" aria-label=label>{shown}</pre> }.into_any()
}

#[component]
fn Caution(why: String, item: RwSignal<Item>) -> impl IntoView {
    view! {
        <div class="warning">
            <p>{why}</p>
            <Show when=move || *item.read() != Item::File>
                <button on:click=move |_| item.set(Item::File)>{tr!("Share as a file", "파일로 공유")}</button>
            </Show>
        </div>
    }
}

#[component]
fn Actions(content: Content, stem: String) -> impl IntoView {
    let (stem, text) = (StoredValue::new(stem), StoredValue::new(content.text));
    let download = move |extension: &'static str| {
        let save = move |_| {
            let name = format!("{}.{extension}", stem.get_value());
            match extension {
                "png" => host().download_png(&name, &text.read_value()),
                _ => host().download(&name, "application/octet-stream", &text.read_value()),
            }
        };
        view! { <button on:click=save>{tr!("Download {0}", "{0} 내려받기", extension.to_ascii_uppercase())}</button> }
    };
    let extensions = content.extension.into_iter().chain((content.extension == Some("svg")).then_some("png"));
    view! {
        <div class="chips">
            <CopyButton class="primary" text=Callback::new(move |()| Some(text.get_value()))>{tr!("Copy", "복사")}</CopyButton>
            {extensions.map(download).collect_view()}
        </div>
    }
}

fn advice(item: &Item) -> Option<Phrase> {
    Some(match item {
        Item::File => phrase!(
            "To open it: Save / open, then Import a file.",
            "받은 파일은 ‘저장·열기 → 파일 가져오기’로 엽니다."
        ),
        Item::Table(_) => {
            phrase!(
                "Its rows are filtered and sorted as on the page.",
                "행의 필터와 정렬은 화면에 보이는 그대로입니다."
            )
        }
        Item::Embed(Kind::Template) => phrase!(
            "For a wiki that has the hitmath gadget and its template.",
            "hitmath 소도구와 틀이 설치된 위키에서 쓸 수 있습니다."
        ),
        _ => return None,
    })
}
