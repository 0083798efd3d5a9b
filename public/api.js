// The JavaScript API, for a browser or Node. api.d.ts describes it, and src/bin/engine.rs is its other side.

import * as engine from "./engine.js";
import { compile, restart } from "./wasm.js";

const ENGINE_WASM = new URL("engine_bg.wasm", import.meta.url);
const READER_WASM = new URL("reader_bg.wasm", import.meta.url);
// Where `npx hitmath` serves the page.
const LOCAL_SITE = "http://localhost:8080/";
const WEB_ADDRESS = /^https?:\/\//i;
// Any more might not fit in the wasm's memory.
const MAX_CHANCES = 1e7;

engine.initSync({ module: await compile(ENGINE_WASM) });

/**
 * Runs a job on the engine. An error with a `code` is the engine refusing bad input. Anything else
 * may have left its memory unsound, so the next job gets a fresh instance.
 * @template Result
 * @param {() => Result} job
 */
function guarded(job) {
  try {
    return job();
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) restart(engine);
    throw error;
  }
}

/**
 * Refuses an argument of the wrong type, which would reach the wasm as nonsense.
 * @param {boolean} holds @param {string} key @param {string} expected
 */
function check(holds, key, expected) {
  if (!holds) throw Object.assign(new TypeError(`${key} must be ${expected}.`), { code: "bad_value", key });
}

/** @param {Record<string, unknown>} values */
function checkStrings(values) {
  for (const key in values) check(typeof values[key] === "string", key, "a string");
}

/** @param {string | URL} link */
const textOf = (link) => (link instanceof URL ? link.href : link);

/** @type {typeof import("./api.d.ts").calculate} */
export function calculate(address, { lang = "en", full = false } = {}) {
  const link = textOf(address);
  checkStrings({ link, lang });
  return guarded(() => engine.calculate(link, lang, Boolean(full)));
}

/** @type {typeof import("./api.d.ts").calculators} */
export function calculators({ lang = "en" } = {}) {
  checkStrings({ lang });
  return guarded(() => engine.calculators(lang));
}

/** @type {typeof import("./api.d.ts").presets} */
export function presets({ lang = "en" } = {}) {
  checkStrings({ lang });
  return guarded(() => engine.presets(lang));
}

/** The site that the link is of, or else the one that this module came from. @param {string} link */
function siteOf(link) {
  if (WEB_ADDRESS.test(link)) return link;
  return WEB_ADDRESS.test(import.meta.url) ? import.meta.url.replace(/[^/]*$/, "") : LOCAL_SITE;
}

/** @type {typeof import("./api.d.ts").exportTable} */
export function exportTable(address, table, format, options = {}) {
  const link = textOf(address);
  const { lang = "en", columns = [] } = options;
  const base = textOf(options.base ?? siteOf(link));
  checkStrings({ link, table, format, lang, base });
  check(Array.isArray(columns) && columns.every((id) => typeof id === "string"), "columns", "a list of ids");
  return guarded(() => engine.exportTable(link, table, format, lang, base, [...columns]));
}

/** @param {unknown} list */
const holdsNumbers = (list) =>
  list instanceof Float64Array ||
  (Array.isArray(list) && list.every((chance) => typeof chance === "number")) ||
  (ArrayBuffer.isView(list) && typeof Reflect.get(list, 0) === "number");

/**
 * The engine gives the three figures after the pmf: see src/web/hits.rs.
 * @type {typeof import("./api.d.ts").hitsToKill}
 */
export function hitsToKill(chances, hp, options) {
  const lang = options?.lang;
  check(holdsNumbers(chances), "chances", "an array or a typed array of numbers");
  check(typeof hp === "number", "hp", "a number");
  check(lang === undefined || typeof lang === "string", "lang", "a string");
  if (chances.length > MAX_CHANCES) {
    const message =
      "chances can have at most 10,000,000 entries. Divide the damage and hp by a common factor.";
    throw Object.assign(new RangeError(message), { code: "limit", key: "chances" });
  }
  const numbers = guarded(() => engine.hitsToKill(chances, hp, lang));
  const end = numbers.length - 3;
  return { first: numbers[end], pmf: numbers.subarray(0, end), mean: numbers[end + 1], sd: numbers[end + 2] };
}

/** @type {typeof import("./api.d.ts").readTable} */
export async function readTable(file, { sheet = "", encoding = "", lang = "en" } = {}) {
  checkStrings({ sheet, encoding, lang });
  const isBytes = file instanceof Blob || file instanceof ArrayBuffer || ArrayBuffer.isView(file);
  check(isBytes, "bytes", "a Uint8Array, an ArrayBuffer or a Blob");
  const [reader, module] = await Promise.all([import("./reader.js"), compile(READER_WASM)]);
  reader.initSync({ module });
  // Before any copy of the file is made.
  reader.checkSize(file instanceof Blob ? file.size : file.byteLength, lang);
  const data = file instanceof Blob ? await file.arrayBuffer() : file;
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  try {
    return reader.readTable(bytes, sheet, encoding, lang);
  } catch (error) {
    // calamine panics on some damaged xls files, and in wasm a panic can only be caught out here.
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    const message = /^ko\b/i.test(lang)
      ? "파일이 손상되었습니다. 스프레드시트에서 열어 다시 저장해 주세요."
      : "The file is damaged. Open it in your spreadsheet and save it again.";
    throw Object.assign(new Error(message, { cause: error }), { code: "bad_table", key: "targets" });
  } finally {
    // Wasm memory never shrinks, so a large file's is given back by starting afresh.
    restart(reader);
  }
}
