// The page reads a file as the command does.

import { expect, test } from "@playwright/test";
import { buildLink, getAnswer, getEditor, openScreen, readDownload, uploadFile } from "./page.ts";
import { buildScript } from "./support.ts";

for (const [screen, name] of [
  ["explore", "rite.toml"],
  ["write", "pact.rhai"],
  ["campaign", "save.json"],
] as const) {
  test(`${name} is refused if it is Latin-1`, async ({ page }) => {
    await page.goto(`/#${screen}`);
    await uploadFile(page, name, Buffer.from("# Melniboné\n", "latin1"));
    await expect(page.getByRole("status")).toContainText("is not valid UTF-8; save it as UTF-8");
  });
}

test("UTF-16 with a byte order mark is read in either order", async ({ page }) => {
  await page.goto("/#write");
  await uploadFile(page, "little.rhai", Buffer.from("\ufeff// é", "utf16le"));
  await expect(getEditor(page)).toHaveText("// é");
  await uploadFile(page, "big.rhai", Buffer.from("\ufeff// ü", "utf16le").swap16());
  await expect(getEditor(page)).toHaveText("// ü");
});

test("a JSON scenario with a repeated key is refused", async ({ page }) => {
  await page.goto(buildLink("explore", {}));
  const summoner = '{"psy": 1, "psy": 13, "level": 1, "con": 12}';
  const scenario = `{"ritual": "psy", "summoner": ${summoner}, "demon": {"rank": "lesser"}}`;
  await uploadFile(page, "twice.JSON", Buffer.from(scenario));
  await expect(page.getByRole("status")).toContainText("summoner.psy: is given twice");
});

test("a script's downloaded scenario names the script's file, and opens", async ({ page }) => {
  await page.goto("/#write");
  await uploadFile(page, "pact.rhai", Buffer.from(buildScript('end("boon")')));
  await expect(page.getByLabel("Draft name")).toHaveValue("pact");
  await openScreen(page, "Explore");
  const scenario = await readDownload(page, "Save file");
  expect(JSON.parse(String(scenario)).ritual).toBe("pact.rhai");
  await uploadFile(page, "scenario.json", scenario);
  await expect(page.getByRole("status")).toContainText("replaced your scenario");
  await expect(page.getByLabel("Game")).toHaveValue("script.rhai");
  await expect(getAnswer(page)).toContainText("1/1");
});
