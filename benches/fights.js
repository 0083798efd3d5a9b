// Whole `calculate` calls on fights with state: beside scipy's sparse matrices, and on tables of duels.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { inflateRawSync } from "node:zlib";
import { calculate, calculators } from "../dist/api.js";
import { duration, link, median, printHead, printRow, rounded, target } from "./measure.js";

/** Each kind's keys. fights.py has the same fights as matrices. */
const KINDS = {
  bolts: ({ top, cap }) => ({ f: `if(chance(6%), min(${cap}, floor(hp.left / 4)), roll(0, ${top}))` }),
  current_health: ({ low, high }) => ({ f: `roll(${low}, ${high}) + floor(hp.left * 3%)` }),
  healing: ({ low, high, heal }) => ({
    f: `floor(roll(${low}, ${high}) * if(chance(20%), 1.5, 1))`,
    after: `hp.left = hp.left + ${heal}`,
  }),
  ramp: ({ low, high, most }) => ({
    f: `lands = chance(90%)\nif(lands, floor(roll(${low}, ${high}) * (1 + Stacks * 8%)), 0)`,
    after: `Stacks = if(lands, min(Stacks + 1, ${most}), 0)`,
  }),
  lifesteal: ({ hp, low, high }) => ({
    f: `roll(${low}, ${high})`,
    after: "own.left = own.left + floor(hit.damage / 5)",
    mob_f: `roll(${low}, ${high}) + 5`,
    health: hp,
  }),
};

const WORKLOADS = [
  ["bolts", { hp: 1500, top: 60, cap: 110 }],
  ["bolts", { hp: 30_000, top: 500, cap: 2000 }],
  ["current_health", { hp: 5000, low: 60, high: 140 }],
  ["healing", { hp: 2000, low: 70, high: 130, heal: 45 }],
  ["healing", { hp: 40_000, low: 1200, high: 1500, heal: 700 }],
  ["ramp", { hp: 2000, low: 40, high: 70, most: 4 }],
  ["ramp", { hp: 12_000, low: 150, high: 220, most: 6 }],
  ["lifesteal", { hp: 300, low: 12, high: 35 }],
];

let runs = 0;
/** Each run has a formula of its own, so that no cache can answer. @param {Record<string, string | number>} keys */
const solve = (keys) => calculate(link("damage", { ...keys, f: `# ${runs++}\n${keys.f}` }));

function raceScipy() {
  const script = fileURLToPath(new URL("fights.py", import.meta.url));
  printHead("fight", "HP", "hitmath", "scipy", "ratio");
  let product = 1;
  for (const [kind, parameters] of WORKLOADS) {
    const input = JSON.stringify([kind, parameters]);
    const peer = JSON.parse(execFileSync(process.env.PYTHON ?? "python3", [script], { input }));
    const keys = { ...KINDS[kind](parameters), hp: parameters.hp };
    const { figures } = solve(keys);
    const { value } = figures.win ?? figures["hits.mean"];
    if (Math.abs(value / peer.value - 1) > 1e-8) throw new Error(`${kind}: ${value}, not ${peer.value}`);
    const ms = median(() => solve(keys));
    product *= peer.ms / ms;
    const ratio = target(`${rounded(peer.ms / ms)}x`, peer.ms >= 2 * ms);
    printRow(kind, rounded(parameters.hp), duration(ms), duration(peer.ms), ratio);
  }
  const mean = product ** (1 / WORKLOADS.length);
  printRow("geometric mean", "", "", "", target(`${rounded(mean)}x`, mean >= 10));
}

/** Made-up mobs, no two alike. @param {(at: number) => number} hp */
function mobs(hp) {
  const row = (_, at) => `mob ${at},${hp(at)},${(at / 20).toFixed(2)},${8 + (at % 9)},${30 + (at % 19)}`;
  return ["Name,Hp,Def,AtkMin,AtkMax", ...Array.from({ length: 668 }, row)].join("\n");
}

function timeTables() {
  const duel = {
    f: "roll(15, 45) * 100 / (100 + target.Def)",
    mob_f: "roll(target.AtkMin, target.AtkMax)",
    health: 400,
  };
  const lifesteal = { ...duel, after: "own.left = own.left + floor(hit.damage * 10%)", regen: 2 };
  printHead("668 mobs", "time");
  const apart = median(() => solve({ ...duel, targets: mobs((at) => 100 + at) }));
  printRow("duels whose sides don't affect each other", target(duration(apart), apart <= 200));
  const start = performance.now();
  solve({ ...lifesteal, targets: mobs(() => 400) });
  const joint = performance.now() - start;
  printRow("with regeneration and lifesteal, 400 HP a side", target(duration(joint), joint <= 10_000));
}

/** The stat sheet's preset, against its own mobs and against many made-up ones. */
function timeStatSheet() {
  const { example } = calculators().find(({ route }) => route === "stats");
  const row = (_, at) => {
    const [size, attack] = [at % 997, 8 + ((at * 7) % 113)];
    return `mob ${at},${300 + 4 * size},${at % 101},${attack},${attack + 6 + (at % 73)},${at % 23},150`;
  };
  printHead("the stat sheet's preset", "time");
  printRow("its 12 mobs", duration(median(() => calculate(example))));
  const table = ["Name,Hp,Def,AtkMin,AtkMax,CriRate,CriAtk", ...Array.from({ length: 668 }, row)].join("\n");
  const packed = new URLSearchParams(example.split("?")[1]).get("z");
  const keys = new URLSearchParams(inflateRawSync(Buffer.from(packed, "base64url")).toString());
  const start = performance.now();
  calculate(
    link("stats", { ...Object.fromEntries([...keys].filter(([key]) => key !== "v")), targets: table }),
  );
  printRow("668 mobs", duration(performance.now() - start));
}

raceScipy();
timeTables();
timeStatSheet();
