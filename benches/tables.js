// Times whole `calculate` calls on tables of targets, in the release build.
// Each size runs in a process of its own, so that its peak memory is its own.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { duration, printHead, printRow, target } from "./measure.js";

const FORMULA =
  "base = Atk + roll(1, 100); crit = if(chance(25%), 1.5, 1); base * crit * 100 / (100 + target.Def)";
const HERO = "s.Hp.a_pc=5000&s.AtkMin.item=1&s.AtkMax.item=100&s.CriRate.a_pc=25&s.CriAtkRate.a_pc=50";

const JOBS = {
  damage: (attack) => `#/damage?f=${encodeURIComponent(FORMULA)}&x.Atk=${attack}`,
  "stats, both sides": (attack) => `#/stats?${HERO}&s.Atk.a_pc=${attack}`,
};

/** Made-up mobs from 100 to 100,000 hit points. No two share a defence, so no row reuses another's hit. */
function mobs(count) {
  const rows = Array.from({ length: count }, (_, at) => {
    const [hp, defence] = [100 * 1000 ** (at / count), (at * 300) / count];
    return `mob ${at},${Math.round(hp)},${defence.toFixed(3)},${10 + (at % 190)},${60 + (at % 230)},10,150`;
  });
  return ["Name,Hp,Def,AtkMin,AtkMax,CriRate,CriAtk", ...rows].join("\n");
}

async function measure(job, count) {
  const { calculate } = await import("../dist/api.js");
  const table = encodeURIComponent(mobs(count));
  const before = process.resourceUsage().maxRSS;
  const times = Array.from({ length: count > 10_000 ? 1 : 7 }, (_, round) => {
    const start = performance.now();
    const { columns, rows } = calculate(`${JOBS[job](100 + round)}&targets=${table}&v=1`).tables.targets;
    const hits = columns.findIndex(({ id }) => id === "hits");
    if (!rows.every((row) => row[hits].value > 0)) throw new Error("a row has no answer");
    return performance.now() - start;
  });
  const median = times.sort((a, b) => a - b)[times.length >> 1];
  return {
    rows: count,
    ms: median,
    MB: Math.round((process.resourceUsage().maxRSS - before) / 1024),
  };
}

const [job, count] = process.argv.slice(2);
if (job) console.log(JSON.stringify(await measure(job, Number(count))));
else {
  const run = (...args) =>
    JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...args]));
  printHead("job", "rows", "time", "memory", "target");
  for (const job of Object.keys(JOBS)) {
    const [few, more, most] = ["668", "6680", "50000"].map((count) => run(job, count));
    const show = ({ rows, ms, MB }, goal) => printRow(job, rows, duration(ms), `${MB} MB`, goal);
    show(few, target("under 100 ms", few.ms < 100));
    show(more, target("at most 12 times that", more.ms <= 12 * few.ms && more.MB <= 12 * few.MB));
    show(most, "");
  }
}
