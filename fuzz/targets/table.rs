#![no_main]

use hitmath_fuzz::check_key;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_key("#/damage?f=d4%2B50-target.Def&v=1", "targets", text);
    check_key("#/damage?f=50-target.C&x.target.C=0&header=0&hp=target.B&name_column=A&v=1", "targets", text);
    check_key("#/damage?f=50-target.Def&header=2&against=Def&v=1", "targets", text);
    check_key("#/stats?s.Atk.a_pc=50&s.Hp.a_pc=99&v=1", ["targets", "weapons"][text.len() % 2], text);
    check_key("#/fit?f=K*10-Def&unknown=K:1:3&v=1", "seen", text);
});
