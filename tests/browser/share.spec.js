// The Share panel and saved builds.
import { readFileSync } from "node:fs";
import { expect, expectAccessible, field, figure, test } from "./harness.js";

const AXE = "#/durability?percent=500&v=1";
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return file.path();
}

async function save(page, name) {
  await press(page, "Save / open");
  await page.getByPlaceholder("Name this build").fill(name);
  await press(page, "Save this build");
}

test("the Share panel previews and exports a line, a table and a chart", async ({ page, site }) => {
  await page.goto(AXE);
  await press(page, "Share");
  const [panel, preview] = [page.getByRole("dialog"), page.getByLabel("Preview")];
  await expect(preview).toHaveText(site.url + AXE);
  await press(panel, "A line for chat");
  await expect(preview).toContainText(`8,098. ${site.url}${AXE}`);
  await press(panel, "Probability matrix");
  await expect(preview).toContainText('{| class="wikitable');
  await press(panel, "CSV");
  await expectAccessible(page);
  expect(readFileSync(await download(page, "Download CSV"), "utf8")).toMatch(/^\uFEFF[\s\S]*7805/);
  await press(panel, "Uses");
  const svg = readFileSync(await download(page, "Download SVG"), "utf8");
  const title = await page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.firstChild.textContent,
    svg,
  );
  expect(title).toBe("Uses");
  expect(
    readFileSync(await download(page, "Download PNG"))
      .subarray(1, 4)
      .toString(),
  ).toBe("PNG");
  await press(panel, "iframe");
  await expect(preview).toContainText(`${site.url}embed.html#/durability?percent=500&amp;v=1`);
});

test("a link too long for a chat is offered as a file, which opens elsewhere", async ({
  page,
  openFresh,
}) => {
  const casts = Array.from({ length: 900 }, (_, at) => `${at * 9}.${(at * 7919) % 997}:stun:1`);
  await page.goto(`#/cc?rules=none&casts=${casts}&length=9000&v=1`);
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("too long for a chat");
  await press(page, "Share as a file");
  const other = await openFresh("#/durability");
  await press(other, "Save / open");
  await other.getByLabel("Import a file").setInputFiles(await download(page, "Download JSON"));
  await expect(figure(other, "controlled")).toHaveText("900");
});

test("two tabs keep each other's saves, and all of them move as one file", async ({
  page,
  context,
  openFresh,
}) => {
  const second = await context.newPage();
  await page.goto(AXE);
  await second.goto("#/move?slow=30&v=1");
  await save(page, "<b>mine</b>");
  await save(second, "<b>mine</b>");
  await expect(page.locator("[data-open]")).toHaveCount(2);
  await page.getByRole("button", { name: "Delete" }).first().click();
  await expect(second.locator("[data-open]")).toHaveCount(1);
  await press(page, "Put it back");
  await expectAccessible(page);
  const file = await download(page, "Export all");

  const other = await openFresh("#/speed");
  await press(other, "Save / open");
  for (const news of ["2 new builds", "0 new builds"]) {
    await other.getByLabel("Import a file").setInputFiles(file);
    await expect(other.getByRole("dialog").getByRole("status")).toContainText(news);
  }
  await other
    .getByLabel("Import a file")
    .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from("[1") });
  await expect(other.getByRole("alert")).toContainText("not a file of hitmath builds");
  await other.getByRole("button", { name: "<b>mine</b> Durability" }).click();
  await expect(figure(other, "uses.mean")).toHaveText("7,805");
  await expect(other).toHaveURL(/percent=500/);
});

for (const [trouble, cause] of Object.entries({
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("", "SecurityError");
      },
    }),
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
})) {
  test(`when storage is ${trouble}, the user is told and the page works on`, async ({ page }) => {
    await page.addInitScript(cause);
    await page.goto(AXE);
    await save(page, "mine");
    await expect(page.getByRole("alert")).toContainText("Not saved");
    await page.keyboard.press("Escape");
    await field(page, "percent").fill("100");
    await expect(figure(page, "uses.mean")).toHaveText("1,561");
  });
}

test("an import that fills the storage says how far it got", async ({ page }) => {
  await page.addInitScript(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
      if (this.length >= 2) throw new DOMException("", "QuotaExceededError");
      setItem.call(this, key, text);
    };
  });
  await page.goto("#/move");
  await press(page, "Save / open");
  const builds = ["first", "second", "third"].map((name) => ({ name, link: AXE }));
  const buffer = Buffer.from(JSON.stringify({ hitmath: 1, builds }));
  await page.getByLabel("Import a file").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
  await expect(page.getByRole("alert")).toContainText("after 2 new builds. Keep the file: “third”");
  await expect(page.locator("[data-open]")).toHaveCount(2);
});

test("a file in format 1 opens", async ({ page }) => {
  await page.goto("#/move");
  await press(page, "Save / open");
  const buffer = Buffer.from(`{"hitmath":1,"builds":[{"name":"axe","link":"${AXE}"}]}`);
  await page
    .getByLabel("Import a file")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await expect(figure(page, "uses.mean")).toHaveText("7,805");
});

test("a table is exported as it is sorted and filtered, in a file named after the build", async ({
  page,
}) => {
  await page.goto("#/durability?title=My%20axe&sweep=percent&from=1&to=50&plot=uses.mean&v=1");
  const grid = page.locator(".grid", { has: page.locator("[data-table=sweep]") });
  await grid.locator("thead button").nth(1).dblclick();
  await grid.getByPlaceholder("Filter").fill(">750");
  await expect(grid.locator("tbody tr")).toHaveCount(2);
  const title = await grid.locator("table").getAttribute("aria-label");
  await press(page, "Share");
  await page.getByRole("dialog").getByRole("button", { name: title, exact: true }).last().click();
  await press(page, "CSV");
  await expect(page.getByLabel("Preview")).toContainText(/\n50%,.*\n49%,/s);
  await expect(page.getByLabel("Preview")).not.toContainText("48%");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
  expect(file.suggestedFilename()).toBe("hitmath-My-axe-sweep.csv");
});

test("the timeline is exported with its lanes, in strokes that scale with the image", async ({ page }) => {
  await page.goto("#/cc?casts=0:stun:5,5:freeze:5&length=20&title=Opener&v=1");
  await press(page, "Share");
  await press(page, "Timeline");
  const svg = readFileSync(await download(page, "Download SVG"), "utf8");
  expect(svg).toMatch(/Stun 5 s.*Freeze 5 s.*Under control.*Opener/s);
  expect(svg).not.toContain("non-scaling-stroke");
});

test("the preview stays in sight, and selecting its text doesn't close the panel", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(AXE);
  await press(page, "Share");
  await page.locator(".choices button").last().click();
  await expect(page.getByLabel("Preview")).toBeInViewport();
  await page.getByLabel("Preview").hover();
  await page.mouse.down();
  await page.mouse.move(2, 400);
  await page.mouse.up();
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("Copy link says when the link is too long for a chat", async ({ page }) => {
  const casts = Array.from({ length: 900 }, (_, at) => `${at * 9}.${(at * 7919) % 997}:stun:1`);
  await page.goto(`#/cc?rules=none&casts=${casts}&length=9000&v=1`);
  await expect(figure(page, "controlled")).toHaveText("900");
  await press(page, "Copy link");
  await expect(page.locator(".intro").getByRole("status")).toContainText("too long for a chat");
});

test("an embed's author ticks its fields and results, and tries it live", async ({ page }) => {
  await page.goto(AXE);
  await press(page, "Share");
  await press(page, "Script element");
  const label = await page.locator("label[for=key-percent]").innerText();
  await page.getByRole("checkbox", { name: label, exact: true }).check();
  await page.getByRole("checkbox", { name: "Uses, average" }).check();
  await expect(page.getByLabel("Preview")).toContainText('fields="percent" show="uses.mean"');
  const embed = page.frameLocator("iframe");
  await field(embed, "percent").fill("300");
  await expect(figure(embed, "uses.mean")).toHaveText("4,683");
  await expect(embed.locator("[name=unbreaking], [data-table]")).toHaveCount(0);
  await press(page, "MediaWiki template");
  await expect(page.getByLabel("Preview")).toHaveText(
    `{{Hitmath|link=${AXE}|fields=percent|show=uses.mean}}`,
  );
});
