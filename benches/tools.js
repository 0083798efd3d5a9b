// Grids, best splits, solves and fits through `calculate`. An argument picks the cases whose name matches it.
import { calculate } from "../dist/api.js";
import { duration, link, median, printHead, printRow, target } from "./measure.js";

const CRIT = "if(chance(Crit%), 1 + Bonus%, 1)";
const STATS = { "x.Atk": 20, "x.Crit": 5, "x.Bonus": 50 };
const SHEET = { hp: 2000, "s.Atk.a_pc": 60, "s.AtkMin.item": 30, "s.AtkMax.item": 70, "s.CriRate.charm": 20 };

/** @param {string} f @param {number} hp */
function grid(f, hp) {
  const columns = { by: "x.Def", "by.from": 0, "by.to": 190, "by.step": 10 };
  const rows = { sweep: "x.Level", from: 1, to: 50, plot: "hits.mean" };
  return link("damage", { f, hp, "x.Level": 1, "x.Def": 0, ...rows, ...columns });
}

/** 1,412 points over three keys make 998,991 splits. @param {string} f @param {object} more */
function million(f, more = { maximize: "damage.mean" }) {
  return link("damage", { f, ...STATS, points: 1412, spend: "x.Atk,x.Crit:0.05,x.Bonus:0.5", ...more });
}

/**
 * 25 made-up hits.
 * @param {string} f @param {string} unknown @param {(atk: number, def: number, row: number) => number} damage
 */
function fit(f, unknown, damage) {
  const rows = Array.from({ length: 25 }, (_, row) => {
    const [atk, def] = [50 + ((row * 337) % 850), 10 + ((row * 149) % 390)];
    return `${atk},${def},${damage(atk, def, row)}`;
  });
  return link("fit", { f, unknown, seen: ["Atk,Def,Damage", ...rows].join("\n") });
}

/** @param {string} f @param {string} goal */
function solve(f, goal) {
  return link("damage", {
    f,
    "x.Atk": 20,
    "x.X": 1,
    hp: 500,
    round: "none",
    solve: "x.X",
    from: 1,
    to: 1e6,
    goal,
  });
}

/** @param {number} k */
const armour = (k) => (/** @type {number} */ atk, /** @type {number} */ def) =>
  Math.floor((atk * k) / (k + def));
const ARMOUR = "Atk * K / (K + Def)";

/** Each with its target in milliseconds, if it has one. @type {[string, string, number?][]} */
const CASES = [
  ["50 × 20 grid of mean hits, a d6", grid("(10 + 3 * Level + d6) * 100 / (100 + Def)", 200), 50],
  [
    "the same, a roll of 40 with a crit, 5,000 HP",
    grid("(5 * Level + roll(1, 40)) * if(chance(25%), 1.5, 1) * 100 / (100 + Def)", 5000),
    50,
  ],
  [
    "30 points over three inputs",
    link("damage", {
      f: `(Atk + d6) * ${CRIT}`,
      ...STATS,
      hp: 300,
      minimize: "hits.mean",
      points: 30,
      spend: "x.Atk,x.Crit:3,x.Bonus:10",
    }),
    50,
  ],
  [
    "30 points over three stats of the stat sheet",
    link("stats", {
      ...SHEET,
      minimize: "hits.mean",
      points: 30,
      spend: "lv.Atk,s.CriRate.charm,lv.CriAtkRate:5",
    }),
    50,
  ],
  ["a million splits of a plain formula", million("Atk * (1 + Crit% * Bonus%)"), 3000],
  ["the same with a crit that is rolled", million(`Atk * ${CRIT}`), 3000],
  [
    "the same, for the hits to kill",
    million("Atk * (1 + Crit% * Bonus%)", { hp: 1e6, minimize: "hits.mean" }),
    3000,
  ],
  ["a fit of 25 hits, one unknown of 10,000 values", fit(ARMOUR, "K:1:10000", armour(137)), 200],
  ["the same, where the unknown hardly matters", fit(ARMOUR, "K:1:10000", armour(7000)), 200],
  [
    "the same with a mistyped hit",
    fit(ARMOUR, "K:1:10000", (atk, def, row) => armour(137)(atk, def) + (row === 9 ? 40 : 0)),
    200,
  ],
  [
    "two unknowns of 100 values",
    fit("Atk * M% * (K / (K + Def))", "K:101:200,M:101:200", (atk, def) =>
      Math.floor((atk * 135 * 137) / (100 * (137 + def))),
    ),
    200,
  ],
  [
    "two unknowns, and a roll of 16",
    fit("Atk * M% * K / (K + Def) * roll(85, 100) / 100", "K:101:200,M:101:200", (atk, def, row) =>
      Math.floor((atk * 135 * 137 * (85 + ((row * 7) % 16))) / (10_000 * (137 + def))),
    ),
    200,
  ],
  ["a solve over a million defences", solve("(Atk + d6) * 100 / (100 + X)", "hits.mean>=2000")],
  ["the same where the figure rises and falls", solve("Atk * X / (X + 500) - X / 1e5", "damage.mean>=20")],
  ["a fit over a million combinations", fit("Atk * K / (K + Def) + B", "K:1:1000,B:0:999", armour(137))],
];

const only = new RegExp(process.argv[2] ?? "");
printHead("tool", "time", "target");
for (const [name, address, most] of CASES.filter(([name]) => only.test(name))) {
  const ms = median(() => calculate(address));
  printRow(name, duration(ms), most ? target(`under ${duration(most)}`, ms < most) : "");
}

const slow = million("mod(roll(1, 300) * roll(1, 300), Atk + 900) + Crit + Bonus");
const refusal = median(() => {
  try {
    calculate(slow);
  } catch (error) {
    if (/** @type {{ code?: string }} */ (error).code === "limit") return;
  }
  throw new Error("the slow search was not refused");
});
printRow("refusing a million slow splits", duration(refusal), target("under 1 s", refusal < 1000));
