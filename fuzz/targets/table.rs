#![no_main]

use hitmath::sheet::{HeaderRow, Sheet};
use hitmath_fuzz::check_key;

/// Each key that takes a table, in a build that reads it.
const KEYS: [(&str, &str); 6] = [
    ("targets", "#/damage?f=d4%2B50-target.Def&v=1"),
    ("targets", "#/damage?f=50-target.C&x.target.C=0&header=0&hp=target.B&name_column=A&v=1"),
    ("targets", "#/damage?f=50-target.Def&header=2&against=Def&v=1"),
    ("targets", "#/stats?s.Atk.a_pc=50&s.Hp.a_pc=99&v=1"),
    ("weapons", "#/stats?s.Atk.a_pc=50&s.Hp.a_pc=99&v=1"),
    ("seen", "#/fit?f=K*10-Def&unknown=K:1:3&v=1"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for header in [HeaderRow::Found, HeaderRow::Absent] {
        let Ok(sheet) = Sheet::read_at(text, &["Def"], header) else { continue };
        for row in 0..sheet.rows() {
            (0..sheet.columns()).for_each(|column| _ = sheet.value(row, column, false));
        }
        sheet.narrow(sheet.name_column().as_slice(), &[], true);
    }
    // A whole report takes far longer than the reading, so each text gets only one.
    let (key, link) = KEYS[text.len() % KEYS.len()];
    check_key(link, key, text);
});
