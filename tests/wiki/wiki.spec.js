// Needs the wiki that scripts/test-wiki starts.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { calculate, exportTable } from "../../dist/api.js";
import { authorSwordCalculator } from "../browser/author.js";
import { expect, field, figure, test } from "../browser/harness.js";
import { EXAMPLE_SITE, examples } from "../docs.js";
import { LINK, NAMES } from "../names.js";

const { MEDIAWIKI, WIKI_URL } = process.env;

/** Saves a page as an editor would, so that signatures and the like are expanded too. */
function save(title, input) {
  execFileSync("php", [`${MEDIAWIKI}/maintenance/edit.php`, "--user", "Admin", title], { input });
  return `${WIKI_URL}/index.php?title=${title}`;
}

function installGadget(site) {
  const read = (name) =>
    readFileSync(new URL(`../../wiki/${name}`, import.meta.url), "utf8").replaceAll(EXAMPLE_SITE, site.url);
  save("MediaWiki:Gadget-hitmath.js", read("Gadget-hitmath.js"));
  save("MediaWiki:Gadgets-definition", read("Gadgets-definition.wikitext"));
  save("Template:Hitmath", read("Template-Hitmath.wikitext"));
}

test("the template from the docs becomes a calculator, and a bad one harms nothing", async ({
  page,
  site,
}) => {
  installGadget(site);
  const article = save(
    "Axe",
    `{{Hitmath|link=#/durability?percent=5}}\n${examples("wikis.md", "wikitext")[0]}`,
  );
  await page.goto(article);
  const [bad, good] = [0, 1].map((at) => page.locator("hit-math").nth(at));
  await expect(bad.getByRole("alert")).toContainText("cut short");
  await expect(figure(good, "uses.mean")).toContainText("7,805");
  await field(good, "percent").fill("300");
  await expect(figure(good, "uses.mean")).toContainText("4,683");
  await expect(good.getByText("Open this calculator")).toBeHidden();
  expect(page.url()).toBe(article);
});

test("the template has room in a wikitable's cell", async ({ page, site }) => {
  installGadget(site);
  await page.goto(
    save("Cell", '{| class="wikitable"\n| Axe || {{Hitmath|link=#/durability?percent=500&v=1}}\n|}'),
  );
  await expect(figure(page, "uses.mean")).toContainText("7,805");
  expect((await page.locator("hit-math").boundingBox()).width).toBeGreaterThan(600);
});

test("a reader without scripts gets a link that opens the build", async ({ browser, openFresh, site }) => {
  installGadget(site);
  const link = "#/durability?percent=500&v=1";
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(save("Plain", `{{Hitmath|link=${link}}}\n{{Hitmath|link=${site.url}${link}}}`));
  const links = page.getByRole("link", { name: "Open this calculator" });
  await expect(links).toHaveCount(2);
  for (const each of await links.all())
    await expect(figure(await openFresh(await each.getAttribute("href")), "uses.mean")).toContainText(
      "7,805",
    );
  await page.close();
});

test("exported wikitext keeps every name, number and its link", async ({ page }) => {
  await page.goto(save("Mobs", exportTable(LINK, "targets", "wikitext", { base: EXAMPLE_SITE })));
  const { link, tables } = calculate(LINK);
  const rows = page.locator("table.wikitable tr:has(td)");
  await expect(rows.locator("td:first-child")).toHaveText(NAMES);
  await expect(rows.locator("td")).toHaveText(tables.targets.rows.flat().map((cell) => cell.text));
  await expect(rows.locator("td *")).toHaveCount(0);
  await expect(page.locator(".mw-parser-output a.external")).toHaveAttribute("href", EXAMPLE_SITE + link);
});

test("a calculator authored in the page works in the wiki, with its slider and drop-down", async ({
  page,
  site,
}) => {
  installGadget(site);
  await authorSwordCalculator(page);
  await page.getByRole("button", { name: "Share" }).click();
  const share = page.getByRole("dialog");
  await share.getByRole("button", { name: /template/i }).click();
  for (const box of await share.locator("fieldset input").all()) await box.uncheck();
  for (const label of ["Sword", "Sharpness", "Damage per hit, average"])
    await share.getByLabel(label, { exact: true }).check();
  await expect(share.locator("pre")).toContainText("show=damage.mean");

  await page.goto(save("Swords", await share.locator("pre").textContent()));
  const embed = page.locator("hit-math");
  await expect(embed.getByRole("heading", { name: "Sword <b>damage</b>" })).toBeVisible();
  await expect(figure(embed, "damage.mean")).toHaveText("13");
  await embed.getByRole("combobox", { name: "Sword" }).selectOption({ label: "Iron" });
  await embed.getByRole("slider", { name: "Sharpness" }).press("End");
  await expect(figure(embed, "damage.mean")).toHaveText("16");
  await expect(embed.locator('[name="f"], [name="x.Crit"]')).toHaveCount(0);
});
