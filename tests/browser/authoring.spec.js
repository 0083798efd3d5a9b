// An editor turns a formula into a finished calculator, through the controls alone.
import { authorSwordCalculator } from "./author.js";
import { expect, expectAccessible, field, figure, test } from "./harness.js";

test("an authored calculator opens for its reader with its controls, and the formula folded", async ({
  page,
  openFresh,
}) => {
  await authorSwordCalculator(page);
  await expectAccessible(page);
  await expect(page).toHaveURL(/title=/);

  const reader = await openFresh(page.url());
  await expect(reader).toHaveTitle(/^Sword <b>damage<\/b>/);
  await expect(reader.getByRole("heading", { level: 1 })).toHaveText("Sword <b>damage</b>");
  await expect(reader.getByText("Before armour")).toBeVisible();
  await expect(field(reader, "f")).toBeHidden();
  await reader.getByRole("combobox", { name: "Sword" }).selectOption({ label: "Iron" });
  await reader.getByRole("slider", { name: "Sharpness" }).press("End");
  await expect(field(reader, "x.Sharp")).toHaveValue("5");
  await expect(figure(reader, "damage.mean")).toHaveText("16");
  await reader.getByRole("checkbox", { name: "Crit" }).check();
  await expect(figure(reader, "damage.mean")).toHaveText("32");
  await expect(figure(reader, "line.raw.mean")).toHaveText("16");
});

test("a slider writes exact decimals, and reaches an end that lies between steps", async ({ page }) => {
  await page.goto("#/damage?f=Mul&x.Mul=0.2&range.Mul=0:0.45:0.1&round=none&v=1");
  const slider = page.getByRole("slider");
  await slider.press("ArrowRight");
  await expect(field(page, "x.Mul")).toHaveValue("0.3");
  await slider.press("End");
  await expect(figure(page, "damage.mean")).toHaveText("0.45");
});

test("a bad range or list is explained at its field, and what was typed stays", async ({ page }) => {
  await page.goto("#/damage?f=Atk&x.Atk=3&range.Atk=9:1&v=1");
  const panel = page.getByRole("group", { name: "How Atk looks" });
  await expect(panel.getByRole("alert")).toContainText("above the start");
  await panel.getByLabel("To", { exact: true }).fill("20");
  await expect(page.getByRole("alert")).toContainText("from 9 to 20");
  await expect(field(page, "x.Atk")).toHaveValue("3");

  await panel.getByRole("button", { name: "Drop-down" }).click();
  await field(page, "choices.Atk").fill("Big:1,200");
  await expect(panel.getByRole("alert")).toContainText("“200” is not a name and a number");
  await field(page, "choices.Atk").fill("Big:1200");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await panel.getByRole("button", { name: "Done" }).click();
  await expect(panel).toHaveCount(0);
  await expect(figure(page, "damage.mean")).toHaveText("1,200");
});

test("an author's embed starts short, with the fields in view and the main results", async ({ page }) => {
  await page.goto("#/damage?f=Atk%2Bd6&x.Atk=3&hp=40&title=Club&v=1");
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Script element" }).click();
  const live = page.frameLocator("iframe.live");
  await expect(live.locator("[data-figure='damage.mean']")).toHaveText("6.5");
  await expect(live.locator("input")).toHaveCount(2);
  await expect(live.locator(".chart")).toHaveCount(1);
});

test("the inputs of a formula that was replaced go with one press", async ({ page }) => {
  await page.goto("#/damage?f=d6&x.Min=40&x.Max=60&v=1");
  await page.getByRole("button", { name: "Remove them" }).click();
  await expect(page).toHaveURL(/damage\?f=d6&v=1$/);
});
