#![no_main]

#[allow(dead_code)]
#[path = "../../tests/reader/written.rs"]
mod written;

use hitmath::sheet::file::{Options, read};
use std::{
    io::{Cursor, Write},
    panic,
    sync::LazyLock,
};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

const XLSX: &[u8] = include_bytes!("../../tests/fixtures/libreoffice/mobs.xlsx");
const ODS: &[u8] = include_bytes!("../../tests/fixtures/open.ods");
static XLSB: LazyLock<Vec<u8>> = LazyLock::new(written::xlsb);

/// The workbook, and the path in it, of the part that `bytes` looks like.
///
/// A changed byte in a zip archive only fails its checksum. So the fuzzer changes a bare part, which is
/// then zipped with the rest of a sound workbook.
fn place_of(bytes: &[u8]) -> Option<(&'static [u8], &'static str)> {
    let has = |tag: &str| bytes.windows(tag.len()).take(200).any(|window| window == tag.as_bytes());
    Some(match bytes {
        [0x94, 0x01, ..] => (&XLSB, "xl/worksheets/1.bin"),
        [0x9C, 0x01, ..] => (&XLSB, "xl/workbook.bin"),
        [0xE9, 0x04, ..] => (&XLSB, "xl/styles.bin"),
        _ if has("<worksheet") => (XLSX, "xl/worksheets/sheet1.xml"),
        _ if has("<workbook") => (XLSX, "xl/workbook.xml"),
        _ if has("<styleSheet") => (XLSX, "xl/styles.xml"),
        _ if has("<sst") => (XLSX, "xl/sharedStrings.xml"),
        _ if has("<office:") => (ODS, "content.xml"),
        _ => return None,
    })
}

fn with_part(workbook: &[u8], path: &str, part: &[u8]) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let file = old.by_index_raw(index).unwrap();
        if file.name_raw() != path.as_bytes() {
            new.raw_copy_file(file).unwrap();
        }
    }
    new.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
    new.write_all(part).unwrap();
    new.finish().unwrap().into_inner()
}

/// calamine panics on some damaged workbooks. The wasm hosts then restart the reader and report a damaged
/// file, so such a panic only ends that input. Any other goes to libFuzzer's hook, which aborts.
fn let_calamine_unwind() {
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("calamine-")) {
            abort(panic);
        }
    }));
}

libfuzzer_sys::fuzz_target!(init: let_calamine_unwind(), |bytes: &[u8]| {
    let zipped = place_of(bytes).map(|(workbook, path)| with_part(workbook, path, bytes));
    let _ = panic::catch_unwind(|| read(zipped.as_deref().unwrap_or(bytes), Options::default()));
});
