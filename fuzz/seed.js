// Fills each fuzz target's corpus from the worked cases, the pinned links and the fixtures.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

/** The keys whose values each target starts from. */
const KEYS = {
  formula: /^(f|after|mob_f|mob_after|hp|count|aps)$/,
  number: /^x\./,
  rules: /^rules$/,
  table: /^(targets|weapons|seen)$/,
};

let count = 0;
/** @param {string} target @param {string} text */
function seed(target, text) {
  mkdirSync(`fuzz/corpus/${target}`, { recursive: true });
  writeFileSync(`fuzz/corpus/${target}/case-${count++}`, text);
}

const groups = readdirSync("tests/cases").filter((name) => name.endsWith(".json"));
const cases = groups.flatMap((name) => JSON.parse(readFileSync(`tests/cases/${name}`, "utf8")));
const pinned = readFileSync("tests/golden/links.txt", "utf8").match(/^#\/\S+/gm) ?? [];
for (const [index, link] of [...cases.map(({ link }) => link), ...pinned].entries()) {
  const [route, query = ""] = link.split("?");
  seed("link", link);
  if (index % 20 === 0) seed("link", `${route}?z=${deflateRawSync(query).toString("base64url")}&v=1`);
  for (const [key, text] of new URLSearchParams(query.replaceAll("+", "%2B")))
    for (const [target, keys] of Object.entries(KEYS)) if (keys.test(key)) seed(target, text);
}
for (const name of ["clipboard.txt", "clipboard-german.txt", "mobs.csv"])
  seed("table", readFileSync(`tests/fixtures/libreoffice/${name}`, "utf8"));
seed("table", readFileSync("src/calculators/fit/example.csv", "utf8"));
cpSync("tests/fixtures", "fuzz/corpus/file", { recursive: true });
cpSync("fuzz/seeds", "fuzz/corpus/file", { recursive: true });
