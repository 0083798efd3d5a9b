// A whole `calculate` beside icepool, on dice pools.
// `node benches/pools.js PATTERN` takes only the pools that match, and waits for icepool however long it takes.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { calculate } from "../dist/api.js";
import { duration, median, printHead, printRow, rounded, target } from "./measure.js";

/** Our formula, and the same in icepool. @type {[string, string][]} */
const POOLS = [
  ["4d6kh3", "d6.highest(4, 3)"],
  ["10d10kh3", "d10.highest(10, 3)"],
  ["20d20kl10", "d20.lowest(20, 10)"],
  ["8d100kh4", "d100.highest(8, 4)"],
  ["repeat(6, 4d6dl1)", "6 @ d6.highest(4, 3)"],
  ["highest(2, 6, explode(d8, 2))", "d8.explode(depth=2).highest(6, 2)"],
  ["highest(5, 10, explode(d10, 3))", "d10.explode(depth=3).highest(10, 5)"],
  ["highest(3, 6, 4d6kh3)", "d6.highest(4, 3).highest(6, 3)"],
  ["repeat(40, reroll(d12, 2))", "40 @ d12.reroll([1, 2], depth=1)"],
  ["repeat(200, d10 >= 7)", "200 @ (d10 >= 7).if_else(1, 0)"],
  ["repeat(4d6, explode(d6, 4))", "(4 @ d6) @ d6.explode(depth=4)"],
  ["highest(50, 100, d100)", "d100.highest(100, 50)"],
];
/** Against less than this, the rest of a report is most of our time. */
const SLOW_MS = 5;

/** icepool takes over a minute on the last pool, so it is stopped once the target is met many times over. */
const PATIENCE_MS = 10_000;
const wanted = process.argv[2];

/** The quickest of a few runs, or null if icepool was stopped. @param {string} expression */
function askIcepool(expression) {
  const script = fileURLToPath(new URL("pools.py", import.meta.url));
  const args = [script, expression, String(wanted ? 0 : PATIENCE_MS / 1000)];
  const run = () => JSON.parse(execFileSync(process.env.PYTHON ?? "python3", args, { encoding: "utf8" }));
  const first = run();
  return !first || first.ms > 2000 ? first : { ...first, ms: Math.min(first.ms, run().ms, run().ms) };
}

let runs = 0;
/** A new comment each time, as a formula remembers its pools. @param {string} formula */
const fresh = (formula) => calculate(`#/damage?f=${encodeURIComponent(`${formula} # ${runs++}`)}&v=1`);

/** @param {string} formula @param {ReturnType<typeof askIcepool>} theirs */
function checkAgreement(formula, theirs) {
  const { figures, series } = fresh(formula);
  const near = (/** @type {number} */ a, /** @type {number} */ b) => Math.abs(a - b) <= 1e-9 * Math.max(1, b);
  const { x, y } = series.damage;
  const chanceOf = new Map(theirs.outcomes.map((outcome, at) => [outcome, theirs.chances[at]]));
  // A chart of very many outcomes has them in bins.
  const sameChances =
    x.length < chanceOf.size || x.every((outcome, at) => near(y[at], chanceOf.get(outcome)));
  const agrees =
    figures["damage.mean"].exact === theirs.exact &&
    near(figures["damage.sd"].value, theirs.sd) &&
    figures["damage.min"].value === theirs.outcomes[0] &&
    figures["damage.max"].value === theirs.outcomes.at(-1);
  if (!agrees || !sameChances) throw new Error(`icepool disagrees on ${formula}`);
}

printHead("pool", "hitmath", "icepool", "times as fast", "target");
for (const [formula, expression] of POOLS.filter(([formula]) => formula.match(wanted ?? ""))) {
  const theirs = askIcepool(expression);
  if (theirs) checkAgreement(formula, theirs);
  const [ms, theirMs, over] = [
    median(() => fresh(formula)),
    theirs?.ms ?? PATIENCE_MS,
    theirs ? "" : "over ",
  ];
  const goal = theirMs > SLOW_MS ? 10 : 2;
  const verdict = target(`${goal}×`, theirMs / ms >= goal) + (theirs ? "" : "; answers not compared");
  printRow(`\`${formula}\``, duration(ms), over + duration(theirMs), over + rounded(theirMs / ms), verdict);
}
