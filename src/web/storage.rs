//! Settings and named builds, kept in this browser.

use crate::{t, text::Text};
use gloo_storage::{LocalStorage, Storage as _};
use js_sys::{Date, Object};
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::JsFuture;

/// Each build has a key of its own, `hitmath.build.TIME.RANDOM`, so two tabs never write over each other.
const BUILD_PREFIX: &str = "hitmath.build.";
const FILE_FORMAT: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub name: String,
    pub link: String,
    /// When it was saved, in milliseconds since 1970. A file may not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<u64>,
}

/// A saved build with the key that it is stored under. The keys sort by time.
#[derive(Clone, PartialEq)]
pub struct Stored {
    pub key: String,
    pub build: Saved,
}

#[derive(Serialize, Deserialize)]
struct File {
    hitmath: u32,
    builds: Vec<Saved>,
}

/// `LocalStorage` throws where storage is blocked, so every use starts here.
fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

pub fn setting(name: &str) -> Option<String> {
    storage()?.get_item(&format!("hitmath.{name}")).ok()?
}

/// Without storage a setting lasts only for the visit.
pub fn set_setting(name: &str, value: &str) {
    _ = storage().map(|storage| storage.set_item(&format!("hitmath.{name}"), value));
}

/// Every saved build, the newest first.
pub fn list() -> Vec<Stored> {
    let Some(storage) = storage() else { return Vec::new() };
    let read = |key: String| {
        let time = key.strip_prefix(BUILD_PREFIX)?.split('.').next()?.parse().ok();
        Some(Stored { build: Saved { time, ..LocalStorage::get(&key).ok()? }, key })
    };
    Object::keys(&storage).sort().reverse().iter().filter_map(|key| read(key.as_string()?)).collect()
}

/// Stores the builds that aren't there yet, to be listed in the order given. Returns how many were new.
pub fn add(builds: &[Saved]) -> Result<usize, Text> {
    let mut known: Vec<Saved> = list().into_iter().map(|stored| stored.build).collect();
    let (mut time, mut added) = (Date::now() as u64 + 1, 0);
    for build in builds {
        if known.iter().any(|known| known.name == build.name && known.link == build.link) {
            continue;
        }
        time = build.time.unwrap_or(u64::MAX).min(time.saturating_sub(1));
        let key = format!("{BUILD_PREFIX}{time:013}.{}", getrandom::u32().unwrap_or_default());
        put(&Stored { key, build: build.clone() }).map_err(|why| match added {
            0 => why,
            _ => t!(
                "This browser's storage filled up after {0:new build|new builds}. Keep the file: {1} and those after it are only there.",
                "새 빌드 {0}개를 가져온 뒤 브라우저 저장 공간이 가득 찼습니다. {1}부터는 파일에만 있으니 파일을 보관해 주세요.",
                added,
                Text::quote(&build.name)
            ),
        })?;
        known.push(build.clone());
        added += 1;
    }
    Ok(added)
}

pub fn put(stored: &Stored) -> Result<(), Text> {
    storage().and_then(|_| LocalStorage::set(&stored.key, &stored.build).ok()).ok_or_else(|| {
        t!(
            "Not saved: this browser's storage is full or blocked. Share the build as a link or a file instead.",
            "저장하지 못했습니다. 브라우저 저장 공간이 가득 찼거나 차단되어 있습니다. 링크나 파일로 보관해 주세요."
        )
    })
}

pub fn remove(key: &str) {
    if storage().is_some() {
        LocalStorage::delete(key);
    }
}

/// Asks the browser never to clear the storage by itself, as Safari does after a week. Says if it agreed.
pub async fn persist() -> bool {
    let Some(Ok(asked)) = web_sys::window().map(|window| window.navigator().storage().persist()) else {
        return false;
    };
    JsFuture::from(asked).await.is_ok_and(|granted| granted.is_truthy())
}

pub fn to_file(builds: Vec<Saved>) -> String {
    serde_json::to_string(&File { hitmath: FILE_FORMAT, builds }).unwrap_or_default()
}

pub fn from_file(text: &str) -> Result<Vec<Saved>, Text> {
    /// All that a file of any format is sure to have.
    #[derive(Deserialize)]
    struct Head {
        hitmath: u32,
    }

    if serde_json::from_str::<Head>(text).is_ok_and(|head| head.hitmath > FILE_FORMAT) {
        return Err(t!(
            "This file is from a newer hitmath. Reload the page to get it.",
            "더 새로운 hitmath에서 만든 파일입니다. 페이지를 새로 고쳐 주세요."
        ));
    }
    serde_json::from_str::<File>(text).map(|file| file.builds).map_err(|_| {
        t!(
            "This is not a file of hitmath builds, or it is damaged. Nothing was imported.",
            "hitmath 빌드 파일이 아니거나 손상된 파일입니다. 아무것도 가져오지 않았습니다."
        )
    })
}
