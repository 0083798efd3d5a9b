//! The panel of named builds in this browser, and all of them as one file.

mod shelf;

pub use shelf::Shelf;

use super::navigation::use_navigation;
use crate::{
    build::link,
    calculators, t,
    text::{Lang, Text},
    ui::{
        components::{Button, FileButton, Show, TextBox},
        context::{CalculatorContext, use_calculator},
        i18n::{tr, words},
    },
    web::{
        host::host,
        storage::{self, Stored},
    },
};
use gloo_file::futures::read_as_text;
use leptos::{html, prelude::*, task::spawn_local};
use shelf::Outcome;
use wasm_bindgen::JsValue;
use web_sys::File;

const MAX_FILE_BYTES: f64 = 50e6;

/// What a build is called until its owner names it: its title, or else its main values.
pub fn usual_name(cx: CalculatorContext) -> String {
    let caption = || Some(cx.current_report()?.caption.clone()).filter(|caption| !caption.is_empty());
    cx.title().or_else(caption).unwrap_or_else(|| cx.say(&cx.calculator.about().title))
}

#[component]
pub fn Saves(#[prop(into)] on_opened: Callback<()>) -> impl IntoView {
    let (cx, navigation, shelf) = (use_calculator(), use_navigation(), expect_context::<Shelf>());
    shelf.refresh();
    let (name, outcome) = (RwSignal::new(String::new()), RwSignal::new(None::<Outcome>));
    let save = move || {
        let name = Some(name.read().trim().to_owned()).filter(|name| !name.is_empty());
        outcome.set(Some(shelf.save(name.unwrap_or_else(|| usual_name(cx)), &cx.editor.build.get())));
    };
    let import = move |file: File| {
        spawn_local(async move {
            // A larger file is something else, and reading it could take the page's memory.
            let is_plausible = file.size() <= MAX_FILE_BYTES;
            let text = if is_plausible {
                read_as_text(&file.into()).await.unwrap_or_default()
            } else {
                String::new()
            };
            outcome.try_set(Some(storage::from_file(&text).and_then(|builds| {
                // A file with one build was sent to be opened, even where storage fails.
                if let [only] = &builds[..] {
                    _ = shelf::read(only).and_then(|build| navigation.open(build));
                }
                shelf.import(builds)
            })));
        });
    };
    let export = move |_| {
        let builds = storage::list().into_iter().map(|stored| stored.build).collect();
        host().download("hitmath-builds.json", "application/json", &storage::to_file(builds));
    };
    let said = move || {
        let (role, words) = match outcome.get()? {
            Ok(done) => ("status", done),
            Err(why) => ("alert", why),
        };
        Some(view! { <p role=role>{cx.say(&words)}</p> })
    };
    view! {
        <div class="saves">
            <div class="naming">
                <TextBox
                    value=name
                    on_input=Callback::new(move |text| name.set(text))
                    on_enter=save
                    label=tr!("Name this build", "빌드 이름")
                    attr:data-autofocus=true
                />
                <button class="primary" on:click=move |_| save()>{tr!("Save this build", "이 빌드 저장")}</button>
            </div>
            <Show when=move || shelf.rows().is_empty()>
                <p class="hint">{tr!("Nothing is saved in this browser yet.", "이 브라우저에 저장한 빌드가 아직 없습니다.")}</p>
            </Show>
            <ul class="shelf">
                <For each=move || shelf.rows() key=|stored| stored.key.clone() let:stored>
                    <SavedRow stored outcome on_opened />
                </For>
            </ul>
            <div class="outcome">{said}</div>
            <Show when=shelf.may_be_cleared>
                <div class="warning">
                    <p>
                        {tr!(
                            "This browser may clear saved builds by itself: Safari does after seven days without a \
                             visit. Export them to keep them for good.",
                            "브라우저가 저장한 빌드를 스스로 지울 수 있습니다. 사파리는 7일 동안 방문하지 않으면 지웁니다. \
                             오래 보관하려면 파일로 내보내 두세요."
                        )}
                    </p>
                </div>
            </Show>
            <div class="chips">
                <button on:click=export>{tr!("Export all", "모두 내보내기")}</button>
                <FileButton label=tr!("Import a file", "파일 가져오기") accept=".json,application/json" on_file=Callback::new(import) />
            </div>
        </div>
    }
}

#[component]
fn SavedRow(stored: Stored, outcome: RwSignal<Option<Outcome>>, on_opened: Callback<()>) -> impl IntoView {
    let (cx, navigation, shelf) = (use_calculator(), use_navigation(), expect_context::<Shelf>());
    let (name, time) = (stored.build.name.clone(), stored.build.time);
    let calculator =
        calculators::find(link::route(&stored.build.link)).ok().map(|own| words(own.about().title));
    let stored = StoredValue::new(stored);
    let quoted = move || Text::quote(&stored.read_value().build.name);
    let is_kept = Memo::new(move |_| !shelf.is_deleted(&stored.read_value().key));
    let opener = NodeRef::<html::Button>::new();
    let open = move |_| match shelf::read(&stored.get_value().build).and_then(|build| navigation.open(build))
    {
        Ok(()) => on_opened.run(()),
        Err(error) => outcome.set(Some(Err(error.message.clone()))),
    };
    let delete = move || {
        shelf.delete(&stored.get_value());
        outcome.set(Some(Ok(t!("Deleted {0}.", "{0:을} 삭제했습니다.", quoted()))));
    };
    let put_back = move |_| {
        outcome.set(Some(shelf.put_back(&stored.get_value())));
        _ = opener.get().map(|opener| opener.focus());
    };
    view! {
        <li class:deleted=move || !is_kept.get()>
            <button class="open" node_ref=opener data-open=is_kept on:click=open>
                {name}
                <small>{calculator} " · " {move || time.map(|time| date(time, cx.lang.get()))}</small>
            </button>
            <Show when=move || !is_kept.get()>
                <button on:click=put_back>{tr!("Put it back", "삭제 취소")}</button>
            </Show>
            <Button class="quiet" enabled=is_kept on_press=delete attr:aria-label=tr!("Delete {0}", "{0} 삭제", quoted())>
                "×"
            </Button>
        </li>
    }
}

fn date(milliseconds: u64, lang: Lang) -> String {
    let options = js_sys::Object::new();
    _ = js_sys::Reflect::set(&options, &"dateStyle".into(), &"medium".into());
    js_sys::Date::new(&JsValue::from(milliseconds as f64)).to_locale_date_string(lang.tag(), &options).into()
}
