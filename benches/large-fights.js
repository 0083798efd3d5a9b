// The largest fights: on both sides of each limit of the solver, with time and memory. Each has a process of
// its own. An argument picks the fights whose name matches it. They take some minutes in all.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { duration, link, printHead, printRow, rounded, target, watchWasmMemory } from "./measure.js";

const CAP_MS = 600_000;
const HEALS = "hp.left = hp.left + 20";

const wide = (sides, hp) => ({ f: `roll(1, ${sides})`, after: HEALS, hp });
const duel = (hp) => ({
  f: `roll(1, ${hp / 4})`,
  after: "own.left = own.left + chance(50%)",
  mob_f: `roll(1, ${hp / 4})`,
  hp,
  health: hp,
});
const scattered = (hp) => ({
  f: "pick(1000003, 2000029, 3000073, 5000011, 7000003, 11000027)",
  after: HEALS,
  hp,
});
const drags = (hp, sides) => ({ f: `d${sides}`, after: `hp.left = hp.left + ${sides / 2}`, hp });

const share = (part) => ({ f: `roll(0, 900) + ${part}`, hp: 5e6 });
const shield = {
  f: "r = roll(1, 200)\nmax(0, r - Shield)",
  after: "Shield = max(0, Shield - r)",
  "x.Shield": 2000,
  hp: 2000,
};
const twoRolls = { f: "roll(1, 1000) * 2000 + roll(0, 2000)", after: HEALS, hp: 8e6 };
const rolledSquad = { hp: "roll(1, 200000)", count: 2 };
const remembers = { f: "roll(1, 1000) + mod(Sum, 2)", after: "Sum = Sum * 3 + hit.damage", hp: 9000 };

/** From the best to the worst. */
const RESULTS = ["exact", "exact mean", "estimated", "`limit`"];

/** Each has a name, its keys, and the worst result that it may have. */
const FIGHTS = [
  ["5,000,000 HP in 9,600 hits, with healing", wide(1080, 5e6), "exact"],
  ["50,000,000 HP in 96,000 hits", wide(1080, 5e7), "estimated"],
  ["5,000,000 HP, and 2% of what is left", share("floor(hp.left * 2%)"), "exact"],
  ["5,000,000 HP, and at times half of it", share("chance(50%) * floor(hp.left / 2)"), "exact"],
  ["5,000,000 likely healths at once", wide(4e5, 5e6), "exact"],
  ["9,000,000 likely healths at once", wide(4e5, 9e6), "estimated"],
  ["a duel at 2,200 HP a side", duel(2200), "exact"],
  ["a duel at 3,200 HP a side", duel(3200), "estimated"],
  ["a roll of 500,000 values", wide(5e5, 3e6), "exact"],
  ["a roll of 600,000 values", wide(6e5, 3e6), "estimated"],
  ["2,000,000 outcomes of one hit", twoRolls, "estimated"],
  ["200,000 amounts of health", { ...rolledSquad, f: "roll(1, 10000) + mod(hit.number, 2)" }, "exact"],
  ["the same, healing up to each", { ...rolledSquad, f: "roll(1, 10000)", after: HEALS }, "estimated"],
  ["another wide roll at every health", { f: "roll(1, 1000) * (1 + hp.left / 1000)", hp: 3e6 }, "estimated"],
  ["scattered healths, to 60,000,000 HP", scattered(6e7), "exact"],
  ["scattered healths, to 400,000,000 HP", scattered(4e8), "estimated"],
  ["a shield of 2,000", shield, "exact"],
  ["memory of every damage dealt", remembers, "estimated"],
  ["a drag on 100,000 HP", drags(1e5, 60), "exact mean"],
  ["a drag on 450,000 HP", drags(45e4, 14), "exact mean"],
  ["a drag on 600,000 HP", drags(6e5, 14), "estimated"],
  ["10,000 targets of 10¹² HP", { f: "d6", hp: 1e12, count: 1e4, within: 1e15 }, "exact"],
];

async function measure(keys) {
  const wasmMegabytes = watchWasmMemory();
  const { calculate } = await import("../dist/api.js");
  const start = process.cpuUsage();
  let outcome;
  try {
    const { figures, warnings } = calculate(link("damage", keys));
    const isExact = !warnings.some(({ code }) => ["estimated", "no_duel"].includes(code));
    const hasExactMean = !(figures.win ?? figures["hits.mean"]).error;
    outcome = isExact ? "exact" : hasExactMean ? "exact mean" : "estimated";
  } catch ({ code = "crash" }) {
    outcome = `\`${code}\``;
  }
  const { user, system } = process.cpuUsage(start);
  return { ms: (user + system) / 1000, megabytes: wasmMegabytes(), outcome };
}

if (process.argv[2] === "--child") {
  console.log(JSON.stringify(await measure(FIGHTS[process.argv[3]][1])));
} else {
  const only = new RegExp(process.argv[2] ?? "");
  printHead("fight", "result", "processor time", "wasm memory");
  for (const [index, [name, , worst]] of FIGHTS.entries()) {
    if (!only.test(name)) continue;
    const args = [fileURLToPath(import.meta.url), "--child", String(index)];
    const { status, stdout } = spawnSync(process.execPath, args, { timeout: CAP_MS });
    const { ms, megabytes, outcome } =
      status === 0 ? JSON.parse(stdout) : { ms: CAP_MS, megabytes: 0, outcome: "no end" };
    const allowed = RESULTS.slice(0, RESULTS.indexOf(worst) + 1);
    printRow(
      name,
      target(outcome, allowed.includes(outcome)),
      duration(ms),
      target(`${rounded(megabytes)} MB`, megabytes <= 256),
    );
  }
}
