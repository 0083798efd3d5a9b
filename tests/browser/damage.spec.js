import { expect, expectAccessible, field, figure, test, unpacked } from "./harness.js";

test("the table of policies switches the rounding", async ({ page, openFresh }) => {
  await page.goto("#/damage?round=ceil&v=1");
  await expect(figure(page, "damage.mean")).toHaveText("89");
  await page.locator('[data-table="policies"]').getByText("94", { exact: true }).first().click();
  await expect(figure(page, "damage.mean")).toHaveText("94");
  await expect(page).toHaveURL(/stage=inputs/);
  await expect(figure(await openFresh(page.url()), "damage.mean")).toHaveText("94");
  await expectAccessible(page);
});

test("a new name gets a field, and the old ones keep their values", async ({ page }) => {
  await page.goto("#/damage");
  await field(page, "f").fill("Atk * Mul + Add - 방어");
  await expect(page.getByRole("alert")).toContainText("Type a value for “방어”");
  await field(page, "x.방어").fill("8");
  await expect(figure(page, "damage.mean")).toHaveText("81");
});

test("a preset is a labelled form, and its link holds the formula", async ({ page }) => {
  await page.goto("#/damage");
  await field(page, "preset").selectOption("pokemon");
  await expect(figure(page, "damage.max")).toHaveText("196");
  await expect(field(page, "f")).toBeHidden();
  await page.getByLabel("Type effectiveness", { exact: true }).selectOption({ label: "2×" });
  await expect(figure(page, "damage.max")).toHaveText("98");
  await expect.poll(() => unpacked(page.url())).toMatch(/preset=pokemon&f=.*x\.Effect=2/s);
  await expectAccessible(page);
});

test("an unkillable target is mended in one click", async ({ page }) => {
  await page.goto("#/damage?f=0.3&hp=10&round=floor&v=1");
  await page.getByRole("button", { name: "Deal at least 1" }).click();
  await expect(figure(page, "hits.mean")).toHaveText("10");
});

test("a wide roll's table of policies is filled in after the answer", async ({ page }) => {
  await page.goto("#/damage?f=roll(1,20001)*1.5&v=1");
  await expect(figure(page, "damage.max")).toHaveText("30,002");
  await expect(page.locator('[data-table="policies"]')).toContainText("15,001.5", { timeout: 20_000 });
});

test("the work that goes on after an answer shows its progress", async ({ page }) => {
  // It may end before a test could look, so the page watches for it.
  await page.addInitScript(() => {
    const watch = () => {
      window.sawBoth ||= ["[data-figure]", "progress"].every((part) => document.querySelector(part));
    };
    new MutationObserver(watch).observe(document, { childList: true, subtree: true });
  });
  await page.goto("#/damage?f=roll(1,20001)*1.5&v=1");
  await expect(page.locator('[data-table="policies"]')).toBeVisible({ timeout: 20_000 });
  expect(await page.evaluate(() => window.sawBoth)).toBe(true);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});
