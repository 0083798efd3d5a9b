// For each limit of docs/links.md, a call of the API that can be made as large as one likes.
import { deflateRawSync } from "node:zlib";
import { link } from "./measure.js";
import { row, xlsx } from "./workbook.js";

/** @typedef {[name: string, ...args: unknown[]]} Call */
/**
 * A size within the limit, one past it, and the error code there if it is not `limit`.
 * @typedef {{ name: string, within: any, past: any, call: (size: any) => Call, code?: string }} Limit
 */

const MB = 2 ** 20;

/** @param {string} name @param {number} max @param {Limit["call"]} call @returns {Limit} */
const upTo = (name, max, call) => ({ name, within: max, past: max + 1, call });
/** @param {string} name @param {unknown[]} sizes @param {Limit["call"]} call @returns {Limit} */
const between = (name, [within, past], call) => ({ name, within, past, call });
/** @template Item @param {number} length @param {(index: number) => Item} item */
const list = (length, item) => Array.from({ length }, (_, index) => item(index));

const calculate = (route, keys) => ["calculate", link(route, keys)];
const damage = (keys) => calculate("damage", keys);
const formula = (f) => damage({ f, hp: 1000 });
const read = (file) => ["readTable", typeof file === "string" ? Buffer.from(file) : file];
const targets = (text, more) => damage({ f: "d6 + 200 - target.Def", targets: text, ...more });

/** Made-up mobs. `name` is that of each, before its number. */
const mobs = (count, name = "mob") =>
  `Name,Hp,Def\n${list(count, (at) => `${name}${at},${500 + ((at * 37) % 9000)},${at % 150}`).join("\n")}`;
const wideTable = (columns) =>
  `Name,Hp,Def,${list(columns - 3, (at) => `c${at}`)}\n${`mob,900,${list(columns - 2, (at) => at)}\n`.repeat(20)}`;
/** 50,000 rows, which a column that nothing reads brings to so many bytes. */
function paddedTable(bytes) {
  const note = "x".repeat(Math.floor((bytes - mobs(50_000).length) / 50_001) - 1);
  return mobs(50_000).replaceAll("\n", `,${note}\n`).concat(",").padEnd(bytes, "x");
}
const TWO_ROWS = row(["Name", "Hp"]) + row(["Newt", 30]);

const LINKS = [
  upTo("a packed link, once inflated", 8 * MB, (bytes) => {
    const packed = deflateRawSync("note=".padEnd(bytes, "a")).toString("base64url");
    return ["calculate", `#/damage?z=${packed}&v=1`];
  }),
  between("a link whose table has 8 MB in use", [151, 153], (size) =>
    targets(mobs(50_000, "m".repeat(size))),
  ),
  upTo("keys", 20_000, (count) =>
    damage({ f: "a0", ...Object.fromEntries(list(count - 1, (at) => [`x.a${at}`, 1])) }),
  ),
  { ...upTo("variants", 5, (number) => damage({ [`vs${number}.x.Atk`]: 5 })), code: "unknown_key" },
];

const FORMULAS = [
  upTo("characters in a formula", 20_000, (size) => formula(`a=1;d6${"+a".repeat(9996)}`.padEnd(size))),
  upTo("nesting", 100, (depth) => formula(`${"(".repeat(depth)}d6${"+1)".repeat(depth)}`)),
  between("tokens, with calls written out", [100, 101], (calls) =>
    formula(`g(a) = a${"+1".repeat(499)}\n${list(calls, (at) => `g(${at})`).join("+")}`),
  ),
  upTo("rolls in a repeat", 1e9, (count) => formula(`repeat(${count}, 2)`)),
  between("work for a pool", ["50, 100, d100", "500, 1000, d1000"], (pool) => formula(`highest(${pool})`)),
  between("outcomes of a pool", [1e4, 1e8], (count) => formula(`repeat(${count}, d100)`)),
  upTo("the sum of dice", 1e15, (sides) => formula(`dice(1, ${sides})`)),
  upTo("bits in a number", 4095, (power) => formula(`2^${power} / 2^4090`)),
  upTo("named lines shown", 20, (count) => {
    const names = list(count, (at) => `a${at}`);
    return damage({
      f: `${names.map((name) => `${name} = d6`).join("\n")}\n${names.join("+")}`,
      lines: names,
    });
  }),
  upTo("choices of an input", 500, (count) =>
    damage({ f: "A", "x.A": 1, "choices.A": list(count, (at) => at) }),
  ),
];

const FIGHTS = [
  upTo("hit points", 1e15, (hp) => damage({ f: "roll(900, 1100) * if(chance(25%), 2, 1)", hp })),
  upTo("your health", 1e15, (health) => damage({ f: "d6", hp: 50, mob_f: "d8", health })),
  upTo("targets in a row", 10_000, (count) => damage({ f: "d6", hp: 20, count })),
  upTo("amounts of a rolled hp", 1e6, (high) => damage({ f: "d6", hp: `roll(1, ${high})` })),
  between("events in a rolled fight", [490_000, 510_000], (hits) =>
    damage({ f: `if(Charge >= ${hits}, 1, 0)`, hp: 1, after: "Charge = Charge + 1" }),
  ),
];

const GAMES = [
  upTo("durability", 1e15, (max) => calculate("durability", { max, percent: 500, unbreaking: 3 })),
  upTo("the cost of a use", 1e15, (cost) => calculate("durability", { cost, max: 1e15, percent: 300 })),
  between("a durability percent", [10n ** 18n, 10n ** 18n + 1n], (percent) =>
    calculate("durability", { percent }),
  ),
  upTo("lines of game rules", 5000, (count) =>
    calculate("durability", {
      rules: list(count, (at) => `/gamerule ig:percent_mod_item${at} 300`).join("\n"),
    }),
  ),
  upTo("a list of percents", 100, (count) =>
    calculate("cc", { reduction: list(count, (at) => 0.5 + at / 100) }),
  ),
  upTo("casts on a timeline", 100_000, (count) =>
    calculate("cc", { casts: "0:stun:2:3", length: 3 * count }),
  ),
  upTo("seconds of a timeline", 1e15, (length) => calculate("cc", { casts: "0:stun:2", length })),
  upTo("frames of a skill", 1e15, (frames) => calculate("speed", { frames })),
];

const ATTACK = { f: "Atk + d6 - Def", "x.Atk": 20, "x.Def": 0, hp: 1000 };
const SWEEP = { ...ATTACK, sweep: "x.Atk", from: 1, plot: "hits.mean" };
const SOLVE = { ...ATTACK, solve: "x.Atk", from: 1 };
const SEEN = "Atk,Def,Damage\n64,20,54\n85,45,61\n70,110,36";

const TOOLS = [
  upTo("points in a sweep", 10_000, (to) => damage({ ...SWEEP, to })),
  upTo("cells in a grid", 100, (to) => damage({ ...SWEEP, to, by: "x.Def", "by.from": -99, "by.to": 0 })),
  upTo("values that a solve tries", 1e6, (to) =>
    damage({ ...SOLVE, f: "mod(Atk, 7) - Def", to, goal: "damage.mean>=7" }),
  ),
  between("values that a solve bisects", [10n ** 18n, 10n ** 18n + 1n], (to) =>
    damage({ ...SOLVE, to, goal: "damage.mean>=1e17" }),
  ),
  upTo("points to spend", 1e9, (points) =>
    damage({ ...ATTACK, maximize: "damage.mean", points, spend: "x.Atk,x.Def:-2" }),
  ),
  upTo("keys to spend on", 40, (count) => {
    const names = list(count, (at) => `a${at}`);
    const f = names.map((name) => `(9 + ${name})`).join("*");
    return damage({ f, maximize: "damage.mean", points: 100, spend: names.map((name) => `x.${name}`) });
  }),
  upTo("combinations of a fit", 1e6, (to) => calculate("fit", { seen: SEEN, unknown: `K:1:${to}` })),
  between("ways for a fit's rolls to fall", [2e6, 2e6 + 1], (ways) =>
    calculate("fit", { f: `Atk - Def + roll(1, ${ways})`, seen: SEEN }),
  ),
  between("minutes of a search", [30, 1400], (points) => {
    const f = "mod(roll(1, 300) * roll(1, 300), Atk + 900) + A + B";
    return damage({ f, maximize: "damage.mean", points, spend: "x.Atk,x.A,x.B" });
  }),
];

const TABLES = [
  upTo("rows of a table", 50_000, (count) => targets(mobs(count))),
  upTo("columns of a table", 2000, (count) => targets(wideTable(count))),
  upTo("bytes of a table", 50 * MB, (bytes) => targets(paddedTable(bytes))),
  {
    ...upTo("the header's row", 1000, (header) =>
      targets("note\n".repeat(header - 1) + mobs(50_000), { header }),
    ),
    code: "bad_value",
  },
];

const FILES = [
  upTo("bytes of a file", 50 * MB, (bytes) => read(paddedTable(bytes))),
  between("a file far too large", [MB, 500 * MB], (bytes) => read(new Blob([mobs(9).padEnd(bytes)]))),
  upTo("rows of a CSV file", 50_000, (count) => read(mobs(count))),
  upTo("columns of a CSV file", 2000, (count) => read(wideTable(count))),
  upTo("rows of a JSON file", 50_000, (count) =>
    read(JSON.stringify(list(count, (hp) => ({ name: "a", hp })))),
  ),
  upTo("columns of a JSON file", 2000, (count) => read(JSON.stringify([{ hp: list(count, (at) => at) }]))),
  upTo("rows of a workbook", 50_000, (count) => read(xlsx(TWO_ROWS + row(["Toad", 9]).repeat(count - 1)))),
  upTo("columns of a workbook", 2000, (count) => read(xlsx(TWO_ROWS + row(list(count, (at) => at))))),
  upTo("cells of a workbook", 10_000, (rows) =>
    read(xlsx(row(list(1000, (at) => `c${at}`)) + row(list(1000, () => 1)).repeat(rows - 1))),
  ),
  upTo("the last row of a workbook", 200_000, (line) => read(xlsx(TWO_ROWS + row(["Toad", 9], line)))),
  upTo("a sheet, unpacked", 256 * MB, (sheetBytes) => read(xlsx(TWO_ROWS, { sheetBytes }))),
  upTo("another part, unpacked", 64 * MB, (bookBytes) => read(xlsx(TWO_ROWS, { bookBytes }))),
];

const HITS_TO_KILL = [
  upTo("hp of hitsToKill", 1e15, (hp) => ["hitsToKill", [0, 1], hp]),
  upTo("chances of hitsToKill", 1e7, (count) => [
    "hitsToKill",
    new Float64Array(count).fill(1 / count),
    2.5e7,
  ]),
  between("the pmf of hitsToKill", [4e-6, 2e-6], (chance) => ["hitsToKill", [1 - chance, chance], 1]),
];

/** @type {Limit[]} */
export const LIMITS = [LINKS, FORMULAS, FIGHTS, GAMES, TOOLS, TABLES, FILES, HITS_TO_KILL].flat();
