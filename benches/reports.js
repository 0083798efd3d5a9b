// Whole reports through `calculate`. Each runs in a process of its own, so that its memory is its own.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { duration, link, median, printHead, printRow, rounded, target, watchWasmMemory } from "./measure.js";

const damage = (f, hp, more) => link("damage", { f, hp, ...more });
const CRIT = "if(chance(25%), 1.5, 1)";

/** Made-up mobs, whose HP is spread evenly in its logarithm from 10 to `mostHp`. */
function mobs(count, mostHp) {
  const row = (_, at) => {
    const hp = Math.round(10 * (mostHp / 10) ** ((at * 0.618034) % 1));
    return `mob ${at}\t${hp}\t${(((at * 0.414214) % 1) * 300).toFixed(2)}`;
  };
  const targets = ["Name\tHp\tDef", ...Array.from({ length: count }, row)].join("\n");
  return link("damage", { f: `(100 + roll(0, 99)) * ${CRIT} * 100 / (100 + target.Def)`, targets });
}

function sweep(plot) {
  const keys = { "x.Atk": 100, sweep: "x.Atk", from: 1, to: 1000, plot };
  return damage(`(Atk + roll(0, 99)) * ${CRIT}`, 100_000, keys);
}

const under = (limit) => (own) => target(`under ${limit} ms`, own.ms < limit);
const withinTimes = (times, mostMegabytes) => (own, before) => {
  const most = mostMegabytes ?? times * before.megabytes;
  const words = `${times}× the time above, and ${mostMegabytes ? `${most} MB` : "memory"}`;
  return target(words, own.ms <= times * before.ms && own.megabytes <= most);
};
const growth = (name, make) => [
  [`${name}, 10⁶ HP`, () => make(1e6)],
  [`${name}, 10¹² HP`, () => make(1e12), withinTimes(10, 256)],
];
const THREE_ROLLS = `chance(90%) * (roll(1, 100) + roll(1, 100) + roll(1, 100)) * ${CRIT}`;
const ROUTES = ["durability", "cc", "move", "speed", "damage", "stats"];

const CASES = [
  ...ROUTES.map((route) => [`\`#/${route}\` as it opens`, () => `#/${route}`, under(16)]),
  ...growth("900 to 1,100 with a crit", (hp) => damage(`roll(900, 1100) * ${CRIT}`, hp)),
  ...growth("70% to hit, 0 to 50", (hp) => damage("chance(70%) * roll(0, 50)", hp)),
  ...growth("20% to deal 1", (hp) => damage("chance(20%)", hp)),
  ...growth("1,000 or a rare 1", (hp) => damage("if(chance(0.1%), 1, 1000)", hp)),
  ["three rolls of 100, a crit and a miss", () => damage(THREE_ROLLS, 1e6), under(100)],
  ["a roll of 1,000,000, 5 × 10⁷ HP", () => damage("roll(1, 1000000)", 5e7)],
  ["the same with a crit, 10⁷ HP", () => damage(`roll(1, 1000000) * ${CRIT}`, 1e7)],
  ["668 mobs of 10 to 10⁴ HP", () => mobs(668, 1e4), under(100)],
  ["668 mobs of 10 to 10⁸ HP", () => mobs(668, 1e8), under(100)],
  ["6,680 such mobs", () => mobs(6680, 1e8), withinTimes(12)],
  ["50,000 such mobs", () => mobs(50_000, 1e8)],
  ["1,000-point sweep of mean hits", () => sweep("hits.mean"), under(100)],
  ["1,000-point sweep of the 95th percentile", () => sweep("hits.p95"), under(100)],
];

async function measure(address) {
  const wasmMegabytes = watchWasmMemory();
  const { calculate } = await import("../dist/api.js");
  const start = performance.now();
  calculate(address);
  const [first, megabytes] = [performance.now() - start, wasmMegabytes()];
  return { first, megabytes, ms: median(() => calculate(address)) };
}

if (process.argv[2]) {
  console.log(JSON.stringify(await measure(CASES[process.argv[2]][1]())));
} else {
  printHead("report", "time", "first call", "wasm memory", "target");
  let before;
  for (const [at, [name, , judge]] of CASES.entries()) {
    const own = JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), String(at)]));
    const memory = `${rounded(own.megabytes)} MB`;
    printRow(name, duration(own.ms), duration(own.first), memory, judge?.(own, before) ?? "");
    before = own;
  }
}
