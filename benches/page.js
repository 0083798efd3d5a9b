// Times the page in Chromium: keystrokes on every example and on fights with state, then large builds, scrolling and memory.
import { deflateRawSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { calculators } from "../dist/api.js";
import { DIST, serveSite } from "../tests/browser/harness.js";

const server = await serveSite(DIST);
const site = server.url;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });

/** @param {number[]} values @param {number} share */
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
/** @param {number[]} times */
const spread = (times) => `${quantile(times, 0.5).toFixed(1)} ms, worst ${quantile(times, 1).toFixed(1)}`;

/** @param {string} link */
async function open(link) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(30_000);
  await page.addInitScript(() => {
    const memories = [];
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...values) => {
      const made = await instantiate(...values);
      memories.push(
        Object.values((made.instance ?? made).exports).find((item) => item instanceof WebAssembly.Memory),
      );
      return made;
    };
    Object.assign(globalThis, { memories, longest: 0 });
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries())
        globalThis.longest = Math.max(globalThis.longest, duration);
    }).observe({ type: "longtask" });
  });
  await page.goto(site + link);
  await page.locator(".summary p").waitFor();
  return page;
}

/**
 * Edits a number field `count` times. `blocked` is the time until the page is laid out and free
 * again, and `answered` the time until the results are current. `late` counts answers that missed
 * the next frame.
 * @param {import("@playwright/test").Page} page @param {number} count
 */
function type(page, count, rest = 30) {
  return page.evaluate(
    async ([count, rest]) => {
      const inputs = [...document.querySelectorAll(".form .number input")];
      const input = inputs.find((input) => input.name !== "places" && input.value > 1) ?? inputs.at(-1);
      const start = Math.floor(Number(input.value)) || 1;
      const isStale = () => document.querySelector(".current[aria-disabled=true]");
      const frame = () => new Promise(requestAnimationFrame);
      // A wait for the next frame would add up to 16 ms to every answer from the worker.
      const changed = () =>
        new Promise((wake) => {
          const observer = new MutationObserver(() => {
            observer.disconnect();
            scheduler.postTask(() => wake(document.body.offsetHeight), { priority: "user-blocking" });
          });
          observer.observe(document.body, { attributes: true, childList: true, subtree: true });
        });
      const times = { blocked: [], answered: [], late: 0 };
      globalThis.longest = 0;
      for (let edit = 1; edit <= count; edit++) {
        if (rest) await frame().then(() => new Promise((wake) => setTimeout(wake, rest)));
        const began = performance.now();
        input.value = String(start + (edit % 7));
        input.dispatchEvent(new Event("input", { bubbles: true }));
        await scheduler.postTask(() => document.body.offsetHeight, { priority: "user-blocking" });
        times.blocked.push(performance.now() - began);
        if (isStale()) times.late++;
        while (isStale() && !document.querySelector("[role=alert]")) await changed();
        times.answered.push(performance.now() - began);
        if (edit % 5 === 0) input.dispatchEvent(new Event("focusout", { bubbles: true }));
      }
      await new Promise((wake) => setTimeout(wake, 500));
      return { ...times, longest: globalThis.longest };
    },
    [count, rest],
  );
}

async function examples() {
  for (const { example, route } of calculators()) {
    const page = await open(example);
    const links = await page.locator(".examples a").evaluateAll((links) => links.map((link) => link.hash));
    const all = { answered: [], late: 0 };
    for (const link of links) {
      await page.goto(site + link);
      await page.waitForTimeout(400);
      const { answered, late } = await type(page, 20);
      all.answered.push(...answered);
      all.late += late;
    }
    console.log(
      `${route}, ${all.answered.length} keystrokes: ${spread(all.answered)}; ${all.late} went to the worker`,
    );
    await page.close();
  }
}

/** @param {string} route @param {Record<string, string>} keys */
function packed(route, keys) {
  const query = Object.entries(keys).map(([key, text]) => `${key}=${encodeURIComponent(text)}`);
  return `#/${route}?z=${deflateRawSync(query.join("&")).toString("base64url")}&v=1`;
}

/** @param {number} rows */
function mobs(rows) {
  const lines = Array.from(
    { length: rows },
    (_, row) => `mob ${row},${500 + ((row * 7919) % 90_000)},${row % 400}`,
  );
  const f = "(Atk + roll(0, 99)) * if(chance(25%), 2, 1) * 100 / (100 + target.Def)";
  return packed("damage", { f, "x.Atk": "300", targets: `Name,Hp,Def\n${lines.join("\n")}` });
}

/** Fights with state, as the menu of effects writes them. */
async function fights() {
  const f = "roll(Atk, Atk + 40) * if(chance(20%), 2, 1)";
  for (const [name, keys] of Object.entries({
    healing: { after: "hp.left = hp.left + floor(hp.full * 2%)" },
    "an execute": { after: "hp.left = if(hp.left <= hp.full * 10%, 0, hp.left)" },
    "a share of what is left": { f: `${f} + hp.left * 3%` },
    stacks: { f: `${f} * (1 + Stacks * 5%)`, after: "Stacks = min(5, Stacks + 1)" },
    "a duel": { mob_f: "roll(80, 130)", health: "2000" },
  })) {
    const page = await open(packed("damage", { f, "x.Atk": "100", hp: "2000", ...keys }));
    await page.waitForTimeout(400);
    const { answered, late } = await type(page, 40);
    console.log(`2,000 HP with ${name}: ${spread(answered)}; ${late} went to the worker`);
    await page.close();
  }
}

async function large() {
  const casts = Array.from(
    { length: 1000 },
    (_, cast) => `${(cast * 0.6).toFixed(1)}:stun:${1 + (cast % 3)}`,
  );
  for (const [name, link] of Object.entries({
    "1,000 casts": packed("cc", { casts: casts.join(), length: "600" }),
    "100,000 casts": packed("cc", { casts: "0:stun:1:2", length: "199990" }),
    "a roll a million wide": packed("damage", { f: "Atk + roll(1, 999999)", "x.Atk": "500", hp: "90000000" }),
    "a 10,000-point sweep":
      "#/durability?max=900&percent=300&sweep=percent&from=1&to=10000&plot=uses.p95&v=1",
    "668 mobs": mobs(668),
    "50,000 mobs": mobs(50_000),
  })) {
    const page = await open(link);
    const { blocked, answered, longest } = await type(page, 4);
    const stall = longest ? `${longest} ms` : "under 50 ms";
    console.log(`${name}: blocked ${spread(blocked)}; answered ${spread(answered)}; longest task ${stall}`);
    if (name === "50,000 mobs") console.log(`  a step of scrolling: ${spread(await scroll(page))}`);
    await page.close();
  }
}

/** @param {import("@playwright/test").Page} page */
function scroll(page) {
  return page.locator(".scroller:has([data-table=targets])").evaluate(async (box) => {
    const times = [];
    for (let step = 1; step <= 100; step++) {
      await new Promise(requestAnimationFrame);
      const began = performance.now();
      box.scrollTop = step * 15_000;
      box.dispatchEvent(new Event("scroll"));
      await scheduler.postTask(() => box.offsetHeight, { priority: "user-blocking" });
      times.push(performance.now() - began);
    }
    return times;
  });
}

/** Three edits a second for an hour, after a warm-up. */
async function memory() {
  const page = await open(calculators()[0].example);
  const session = await page.context().newCDPSession(page);
  for (const edits of [1000, 10_800]) {
    await type(page, edits, 0);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    const { nodes } = await session.send("Memory.getDOMCounters");
    const wasm = await page.evaluate(() => globalThis.memories.findLast(Boolean).buffer.byteLength);
    console.log(
      `after ${edits} edits: wasm ${wasm >> 10} KB, JavaScript ${usedSize >> 10} KB, ${nodes} nodes`,
    );
  }
}

async function start() {
  const times = [];
  for (let visit = 0; visit < 5; visit++) {
    const page = await browser.newPage();
    await page.goto(site + calculators()[0].example, { waitUntil: "commit" });
    times.push(
      await (
        await page.waitForFunction(() => document.querySelector("[data-figure]") && performance.now())
      ).jsonValue(),
    );
    await page.close();
  }
  console.log(`first answer on a first visit, over loopback: ${spread(times)}`);
}

const parts = { start, examples, fights, large, memory };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
await browser.close();
server.close();
