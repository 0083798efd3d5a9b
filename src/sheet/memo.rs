//! Keeps the last few sheets, since every keystroke and every point of a sweep reads them again.

use super::{HeaderRow, Sheet, header::Layout};
use crate::error::Result;
use std::{cell::RefCell, rc::Rc, sync::Arc};

/// A build has up to three tables, and a variant may bring its own.
const KEPT: usize = 4;

struct Entry {
    text: Arc<str>,
    wanted: String,
    header: HeaderRow,
    sheet: Rc<Sheet>,
}

thread_local! {
    /// The one used last is at the end.
    static RECENT: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
}

/// Like [`Sheet::read`], but a text that was read lately gives the same sheet at once.
pub fn open(text: &Arc<str>, wanted: &[&str]) -> Result<Rc<Sheet>> {
    open_at(text, wanted, HeaderRow::Found)
}

/// Like [`Sheet::read_at`], and as quick as [`open`].
pub fn open_at(text: &Arc<str>, wanted: &[&str], header: HeaderRow) -> Result<Rc<Sheet>> {
    let key = wanted.join("\n");
    RECENT.with_borrow_mut(|recent| {
        let found = recent.iter().position(|entry| Arc::ptr_eq(&entry.text, text) || entry.text == *text);
        let sheet = match found.map(|at| &recent[at]) {
            Some(entry) if entry.wanted == key && entry.header == header => entry.sheet.clone(),
            known => {
                let layout = Layout::find(text, wanted, header)?;
                match known.filter(|entry| entry.sheet.layout == layout) {
                    Some(entry) => entry.sheet.clone(),
                    None => Rc::new(Sheet::with_layout(text, layout)?),
                }
            }
        };
        if let Some(at) = found.or((recent.len() == KEPT).then_some(0)) {
            recent.remove(at);
        }
        recent.push(Entry { text: text.clone(), wanted: key, header, sheet: sheet.clone() });
        Ok(sheet)
    })
}
