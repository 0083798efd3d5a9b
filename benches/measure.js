// What the benchmarks share: a clock, a memory gauge, and a table that knows its targets.

/** The median milliseconds of a job, over at least three runs and 0.3 s. */
export function median(job) {
  const runs = [];
  const deadline = performance.now() + 300;
  do {
    const start = performance.now();
    job();
    runs.push(performance.now() - start);
  } while (runs.length < 3 || performance.now() < deadline);
  return Float64Array.from(runs).sort()[runs.length >> 1];
}

/**
 * Gives a function that says how many megabytes the largest wasm memory has. Call this before the API is
 * imported. Wasm memory never shrinks, so its size after a job is that job's peak.
 */
export function watchWasmMemory() {
  const memories = [];
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...parts) {
      super(...parts);
      memories.push(this.exports.memory);
    }
  };
  return () => Math.max(...memories.map((memory) => memory.buffer.byteLength)) / 2 ** 20;
}

export const rounded = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });

export function duration(ms) {
  if (ms < 1) return `${rounded(ms * 1000)} µs`;
  return ms < 1000 ? `${rounded(ms)} ms` : `${rounded(ms / 1000)} s`;
}

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHead(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}

/** A target as a table shows it. A miss fails the run. */
export function target(words, met) {
  if (!met) process.exitCode = 1;
  return met ? words : `**missed:** ${words}`;
}

/** @param {string} route @param {Record<string, string | number>} pairs */
export function link(route, pairs) {
  const query = Object.entries(pairs).map(([key, value]) => `${key}=${encodeURIComponent(value)}&`);
  return `#/${route}?${query.join("")}v=1`;
}
