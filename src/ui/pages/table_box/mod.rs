//! The control for any key that holds a table: paste the cells, or drop or choose a file.

mod carried;
mod file_choices;
mod files;
mod kept;
mod paste;

use crate::{
    build::{Build, Key, key},
    phrase,
    text::Phrase,
    ui::{
        components::{
            FileButton, Show,
            form::{KeyBox, Labelled, Layout},
        },
        context::{CalculatorContext, use_calculator},
        i18n::tr,
    },
};
use carried::CarriedColumns;
use file_choices::FileChoices;
use files::Files;
use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use paste::{MAX_EDITABLE, Paste};
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Event, EventTarget, File, HtmlTextAreaElement};

const ACCEPTED: &str = ".csv,.tsv,.txt,.json,.jsonl,.xlsx,.xlsm,.xlsb,.xls,.ods";
/// The characters shown of a table that is too long to edit.
const SHOWN_OF_LONG: usize = 600;

/// A key that holds a table.
#[derive(Clone, Copy)]
struct TableKey {
    cx: CalculatorContext,
    key: Key<key::Text>,
    text: Memo<Arc<str>>,
    header: Option<Key<key::Number>>,
    on_replace: fn(&mut Build),
}

impl TableKey {
    /// Puts in a whole new table, as one step for Undo.
    fn replace(self, text: &str) {
        self.cx.edit(|build| {
            if text.is_empty() {
                build.remove(&self.key)
            } else {
                build.set(&self.key, text)
            }
            (self.on_replace)(build);
        });
    }

    fn is_long(self) -> bool {
        self.text.read().len() > MAX_EDITABLE
    }
}

#[component]
pub fn TableBox(
    key: Key<key::Text>,
    /// A table to offer while there is none.
    #[prop(optional)]
    example: Option<Phrase>,
    /// The key that names the header's row, if there is one.
    #[prop(optional)]
    header: Option<Key<key::Number>>,
    /// Brings other keys in line with a table that has just taken the old one's place.
    #[prop(default = |_| ())]
    on_replace: fn(&mut Build),
    /// Whether this is the page's main table, which gets a file that is dropped anywhere on it.
    #[prop(optional)]
    main: bool,
    /// Controls for the table's columns.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let cx = use_calculator();
    let table = TableKey { cx, key, text: cx.follow(key.name()), header, on_replace };
    let files = Files::new(table);
    let drop_file = move |event: &DragEvent| {
        if let Some(file) = event.data_transfer().and_then(|dropped| dropped.files()?.get(0)) {
            event.prevent_default();
            files.open(file);
            cx.focus(&key);
        }
    };
    if main {
        catch_drops(cx, drop_file);
    }
    let fill = move |text: &str| {
        files.cancel();
        table.replace(text);
        cx.focus(&key);
    };
    let offered = move || example.filter(|_| table.text.read().is_empty());
    view! {
        <Labelled key=key.name() layout=Layout::Tall>
            <div class="table-box" on:dragover=|event| allow_drop(&event) on:drop=move |event| drop_file(&event)>
                <Cells table files example />
                <div class="chips">
                    <FileButton label=tr!("Open a file…", "파일 열기…") accept=ACCEPTED key=key.name() on_file=Callback::new(move |file| files.open(file)) />
                    <Show when=move || *table.text.get() != *cx.default(&key)>
                        <button on:click=move |_| fill("")>{tr!("Clear", "지우기")}</button>
                    </Show>
                    {move || offered().map(|example| view! {
                        <button on:click=move |_| fill(example.get(cx.lang.get_untracked()))>
                            {tr!("Use a made-up example", "가상의 예시 표 넣기")}
                        </button>
                    })}
                </div>
                <FileChoices files />
                {children.map(|children| children())}
                <CarriedColumns table />
            </div>
        </Labelled>
    }
}

/// The text area, which shows only the top of a long table.
#[component]
fn Cells(table: TableKey, files: Files, example: Option<Phrase>) -> impl IntoView {
    let shown = Signal::derive(move || match table.text.get() {
        text if table.is_long() => text.trim_start().chars().take(SHOWN_OF_LONG).chain(['…']).collect(),
        text => text.to_string(),
    });
    let was_refused = RwSignal::new(false);
    let paste = move |event: ClipboardEvent| {
        let Some(clipboard) = event.clipboard_data() else { return };
        let (pasted, now) = (clipboard.get_data("text").unwrap_or_default(), table.text.get_untracked());
        let is_example = example.is_some_and(|example| [example.en, example.ko].contains(&&*now));
        let is_own = !is_example && *now != *table.cx.default(&table.key) && !is_all_selected(&event);
        let paste = Paste::of(&pasted, &now, is_own);
        was_refused.set(paste == Paste::Refused);
        let file = match paste {
            Paste::AtCaret => clipboard.files().and_then(|files| files.get(0)).filter(|_| pasted.is_empty()),
            Paste::Json => Some(File::clone(gloo_file::File::new("JSON", pasted.as_str()).as_ref())),
            Paste::Table | Paste::Refused => None,
        };
        if paste != Paste::AtCaret || file.is_some() {
            event.prevent_default();
        }
        if let Some(file) = file {
            files.open(file);
        } else if paste == Paste::Table {
            files.cancel();
            table.replace(&pasted);
        }
    };
    let notice = move || {
        table.cx.say(&if was_refused.get() {
            phrase!(
                "That was no whole table, so nothing has changed. Edit a table this long in your spreadsheet, and paste all of it.",
                "붙여 넣은 내용이 표 전체가 아니라서 그대로 두었습니다. 긴 표는 스프레드시트에서 고친 뒤 전체를 붙여 넣어 주세요."
            )
        } else {
            phrase!(
                "Only the top of this long table is shown. Paste or open another to replace it.",
                "표가 길어 앞부분만 보여 줍니다. 바꾸려면 다른 표를 붙여 넣거나 파일을 여세요."
            )
        })
    };
    view! {
        <KeyBox
            key=table.key.name()
            multiline=true
            value=shown
            attr:wrap="off"
            attr:readonly=move || table.is_long()
            on:paste=paste
        />
        <Show when=move || table.is_long()>
            <p class="hint" role="status">{notice}</p>
        </Show>
    }
}

fn is_all_selected(event: &Event) -> bool {
    let area: HtmlTextAreaElement = event_target(event);
    (area.selection_start(), area.selection_end()) == (Ok(Some(0)), Ok(Some(area.text_length())))
}

/// Text that is dragged keeps the browser's own handling.
fn allow_drop(event: &DragEvent) {
    if event.data_transfer().is_some_and(|dragged| dragged.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

/// The browser would leave the page to show a file that misses the box. An embed minds only its own area.
fn catch_drops(cx: CalculatorContext, on_drop: impl Fn(&DragEvent) + Copy + 'static) {
    Effect::new(move |_| {
        let area: EventTarget = if cx.is_embedded() { cx.root.get()?.into() } else { window().into() };
        let listen = |kind, handle: Box<dyn Fn(&DragEvent)>| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&area, kind, options, move |event| {
                if !event.default_prevented() {
                    handle(event.unchecked_ref());
                }
            })
        };
        // The effect keeps its last value, and with it the listeners, until the box is gone.
        Some([listen("dragover", Box::new(allow_drop)), listen("drop", Box::new(on_drop))])
    });
}
