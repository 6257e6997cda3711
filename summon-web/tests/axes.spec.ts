// The values that Solve and Sweep try.

import { expect, test } from "@playwright/test";
import { buildLink, getAnswer, readDownload, waitUntilSettled } from "./page.ts";

test("Solve with blank values searches the declared range, and shows it", async ({ page }) => {
  const summoner = {
    courage: 14,
    charisma: 13,
    constitution: 15,
    skill_rating: 22,
    arcane_energy: 40,
  };
  const scenarios = { tde: { summoner, demon: { from: "Heshthot" } } };
  const options = { "solve tde": { field: "summoner.skill_rating" } };
  await page.goto(buildLink("solve", { ritual: "tde", scenarios, options }));
  await expect(getAnswer(page).getByRole("cell", { name: "9 to 999", exact: true })).toBeVisible();
  await expect(page.getByText("If blank, every value: 0..999")).toBeVisible();
});

test("a declared range that is too large to search is refused", async ({ page }) => {
  const options = { "solve psy": { field: "plan.modifier", second_field: "summoner.psy" } };
  await page.goto(buildLink("solve", { options }));
  await expect(page.getByRole("alert")).toContainText("100000 points");
});

test("Sweep enters the values that it tries, and a blank is the declared range", async ({
  page,
}) => {
  await page.goto(buildLink("sweep", {}));
  const [field, values] = ["Field", "Values"].map((label) =>
    page.getByLabel(label, { exact: true }),
  );
  await expect(values).toHaveValue("3..23");
  await field.selectOption("rulings.calamity_from");
  await expect(values).toHaveValue("50..101");
  await values.fill("");
  await expect(values).toHaveAttribute("placeholder", "1..101");
  await waitUntilSettled(page);
  const rows = String(await readDownload(page, "CSV"))
    .trim()
    .split("\n")
    .slice(1);
  expect(rows.map((row) => Number.parseInt(row, 10))).toEqual(
    Array.from({ length: 101 }, (_, index) => index + 1),
  );

  await values.fill("4,5");
  await field.selectOption("summoner.level");
  await expect(values).toHaveValue("4,5");
});
