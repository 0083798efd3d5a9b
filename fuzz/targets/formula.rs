#![no_main]

use hitmath_fuzz::check_key;

const POLICIES: [&str; 6] = [
    "hp=1000",
    "hp=77.5&round=none",
    "hp=1e12&round=floor&stage=steps",
    "hp=500&round=chance&stage=inputs&places=1",
    "hp=90&arith=f32&round=even",
    "hp=1e6&arith=f64&places=-1&least=1",
];

/// The other keys that take a formula or an expression, each in a build that reads it.
const OTHER_KEYS: [(&str, &str); 6] = [
    ("mob_f", "#/damage?f=d6&hp=12&health=9"),
    ("mob_after", "#/damage?f=d6&hp=12&health=9&mob_f=d4"),
    ("hp", "#/damage?f=d6"),
    ("count", "#/damage?f=d6&hp=9"),
    ("aps", "#/damage?f=d6&hp=9&mob_f=1&health=9"),
    ("s.Atk.a_pc", "#/stats?hp=100"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let build = |start: &str| format!("{start}&x.a=20.7&x.b=-3&x.c=0&v=1");
    let policy = POLICIES[text.len() % POLICIES.len()];
    let (key, start) = OTHER_KEYS[text.len() % OTHER_KEYS.len()];
    check_key(&build(&format!("#/damage?{policy}")), "f", text);
    check_key(&build("#/damage?f=r%3Dd4;r%2Bc&hp=12"), "after", text);
    check_key(&build(start), key, text);
});
