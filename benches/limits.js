// Tries each limit of docs/links.md from just within it and just past it. Each try has a process of its
// own, with a cap on time and on memory. An argument picks the limits whose name matches it.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { LIMITS } from "./limit-cases.js";
import { duration, printHead, printRow, rounded, target, watchWasmMemory } from "./measure.js";

const CAP_MS = 60_000;
/** 1 GB for each wasm memory, in pages of 64 KB, and 2 GB for JavaScript. */
const MEMORY_CAPS = ["--wasm-max-mem-pages=16384", "--max-old-space-size=2048"];
/** A file's rows or a fight's events must be gone through to be counted, so there a refusal may take as long as an answer. */
const REFUSAL_MS = 1000;

/** Runs in the child. @param {import("./limit-cases.js").Call} call */
async function measure([name, ...args]) {
  const wasmMegabytes = watchWasmMemory();
  const api = await import("../dist/api.js");
  const start = performance.now();
  let refusal;
  try {
    await api[name](...args);
  } catch ({ code = "crash", message }) {
    refusal = { code, message };
  }
  return { ms: performance.now() - start, megabytes: wasmMegabytes(), refusal };
}

/** @param {number} index @param {"within" | "past"} side */
function attempt(index, side) {
  const args = [...MEMORY_CAPS, fileURLToPath(import.meta.url), "--child", String(index), side];
  const { status, error, stdout } = spawnSync(process.execPath, args, { timeout: CAP_MS });
  if (status === 0) return JSON.parse(stdout);
  return { ms: CAP_MS, megabytes: 0, refusal: { code: error ? "out of time" : "crash", message: "" } };
}

const cost = ({ ms, megabytes }) => `${duration(ms)}, ${rounded(megabytes)} MB`;
const outcome = ({ refusal }) => (refusal ? `\`${refusal.code}\` ${refusal.message}` : "an answer");

if (process.argv[2] === "--child") {
  const limit = LIMITS[process.argv[3]];
  console.log(JSON.stringify(await measure(limit.call(limit[process.argv[4]]))));
} else {
  const only = new RegExp(process.argv[2] ?? "");
  printHead("limit", "within it", "outcome", "past it", "outcome");
  for (const [index, { name, code = "limit" }] of LIMITS.entries()) {
    if (!only.test(name)) continue;
    const [within, past] = [attempt(index, "within"), attempt(index, "past")];
    const isQuick = past.ms < Math.max(REFUSAL_MS, within.refusal ? 0 : 1.5 * within.ms);
    printRow(
      name,
      cost(within),
      target(outcome(within), !within.refusal),
      cost(past),
      target(outcome(past), past.refusal?.code === code && isQuick),
    );
  }
}
