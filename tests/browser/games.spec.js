import { expect, expectAccessible, field, figure, test } from "./harness.js";

test("Pokémon answers as its players would, with items in a fold that starts closed", async ({ page }) => {
  await page.goto("#/damage");
  await field(page, "preset").selectOption("pokemon");
  await expect(page.getByText("57.8% chance to 2HKO").first()).toBeVisible();
  await expect(field(page, "x.Item")).toBeHidden();
  await page.getByRole("link", { name: "Through Leftovers" }).click();
  await expect(page.getByText("6.3% chance to 2HKO").first()).toBeVisible();
  await expect(field(page, "x.Item")).toBeVisible();
  await expectAccessible(page);

  await field(page, "x.Defence").fill("0");
  await expect(page.locator('[id="error-x.Defence"]')).toHaveText("Use 1 or more.");
});

test("a released link keeps its formula until the library's is asked for", async ({ page }) => {
  await page.goto("#/damage?preset=diablo3&f=(Min%2BMax)/2*Aps&x.Min=10&x.Max=20&x.Aps=2&v=1");
  await expect(figure(page, "damage.mean")).toHaveText("30");
  await page.getByRole("button", { name: "Use the library's" }).click();
  await expect(field(page, "x.Max")).toHaveValue("20");
  await expect(figure(page, "damage.min")).toHaveText("12.8");
});

test("a game's menu of effects leaves out those that its own lines have", async ({ page }) => {
  await page.goto("#/damage");
  const menu = page.getByRole("combobox", { name: "After each hit" });
  await expect(menu).toContainText("Leftovers");
  await field(page, "preset").selectOption("pokemon");
  await page.getByText("Formula and effects").click();
  await expect(menu).toContainText("Lifesteal");
  await expect(menu).not.toContainText("Leftovers");
});

test("a game becomes a duel without its formula, and the answer leads with who wins", async ({ page }) => {
  await page.goto("#/damage");
  await field(page, "preset").selectOption("pokemon");
  await expect(field(page, "x.Level")).toBeVisible();
  await page.getByRole("switch", { name: "It hits back" }).check();
  await expect(page.locator(".summary strong")).toContainText("You win");
  await expect(field(page, "f")).toBeHidden();
});

for (const game of ["minecraft", "warhammer40k"]) {
  test(`each tool opens with an answer on ${game}`, async ({ page }) => {
    await page.goto("#/damage");
    await field(page, "preset").selectOption(game);
    for (const [tool, table] of [
      ["Sweep", "sweep"],
      ["Grid", "grid"],
      ["Best split", "best"],
    ]) {
      await page.getByRole("button", { name: tool, exact: true }).click();
      await expect(page.locator(`[data-table=${table}]`)).toBeVisible();
      await page.getByRole("button", { name: "Remove", exact: true }).click();
    }
  });
}
