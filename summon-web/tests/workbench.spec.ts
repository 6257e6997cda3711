// The built page, in Chromium.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import {
  buildLink,
  clickButton,
  getAnswer,
  passTime,
  readDownload,
  startCampaign,
  waitUntilSettled,
} from "./page.ts";
import { buildScript, createTempDirectory, outputDirectory, runCommand } from "./support.ts";

const SCREENS = "compare explore sweep solve best career write roll campaign".split(" ");

test("the home screen loads the five games from one host, in under 1.5 MB", async ({ page }) => {
  const requestedUrls = new Set<string>();
  page.context().on("request", (request) => requestedUrls.add(request.url()));
  await page.goto("/");
  for (const game of ["Dark Country", "PSY", "The Dark Eye", "RuneQuest", "Stormbringer"]) {
    await expect(getAnswer(page).getByRole("cell", { name: `${game}, adept` })).toBeVisible();
  }
  const urls = [...requestedUrls].map((url) => new URL(url));
  expect(new Set(urls.map((url) => url.host))).toEqual(new Set(["127.0.0.1:4179"]));
  const files = urls.map((url) =>
    join(outputDirectory, "site", url.pathname.replace(/\/$/, "index.html")),
  );
  expect(files.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
  expect(files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0)).toBeLessThan(
    1.5e6,
  );
});

test("the form updates the odds, marks an invalid field, and round-trips through a link", async ({
  page,
  browser,
}) => {
  await page.goto("/#explore");
  await page.getByLabel("Game").selectOption("psy");
  const sacrifice = page.getByLabel("CON sacrificed");
  await sacrifice.fill("12");
  await expect(sacrifice).toHaveAttribute("aria-invalid", "true");
  await sacrifice.fill("8");
  await expect(getAnswer(page)).toContainText("17/20");

  await page.getByText("House rules", { exact: true }).click();
  await page.getByLabel("Calamity from").fill("81");
  await expect(page.getByText("From the text").first()).toBeVisible();
  await expect(getAnswer(page)).toContainText("4/5");
  await clickButton(page, "Copy link");
  await expect(page.getByText("Link copied")).toBeVisible();
  const otherPage = await browser.newPage();
  await otherPage.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(getAnswer(otherPage)).toContainText("calamity_from 81");
  await expect(getAnswer(otherPage)).toContainText("4/5");
});

test("a sweep is downloaded as SVG, PNG and CSV", async ({ page }) => {
  await page.goto(
    buildLink("sweep", { options: { "sweep psy": { field: "plan.modifier", values: "0..1" } } }),
  );
  expect(String(await readDownload(page, "CSV"))).toContain("\n1,0.43,0.01,0.56,2,");
  expect(String(await readDownload(page, "SVG"))).toMatch(/^<svg/);
  expect(String((await readDownload(page, "PNG")).subarray(1, 4))).toBe("PNG");
});

test("editing a script updates its form and odds, and marks an error's line", async ({ page }) => {
  await page.goto("/#write");
  const editor = page.getByRole("textbox", { name: "Script" });
  await editor.fill(buildScript('end("bone")'));
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("end");
  await expect(getAnswer(page)).toContainText("Did you mean boon?");
  const stepBody = 'end(if under("x", "1d7", given.summoner.grit) { "boon" } else { "bane" })';
  await editor.fill(
    buildScript(stepBody).replace("endings", "summoner: #{ grit: number(2, 0..=7) }, endings"),
  );
  await expect(getAnswer(page)).toContainText("2/7");
  await page.getByLabel("Grit").fill("3");
  await expect(getAnswer(page)).toContainText("3/7");
});

test("a rite is played by keyboard alone, with the odds of each option", async ({ page }) => {
  await page.goto("/#roll");
  await page.getByLabel(/^Roll summoning/).focus();
  for (const [dice, next] of [
    ["76", "Roll demon's POW"],
    ["6+6+6", "Roll binding"],
    ["90 3", "press-on: "],
  ] as const) {
    await page.keyboard.type(dice);
    await page.keyboard.press("Enter");
    await expect(page.getByText(next)).toBeVisible();
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The rite is over")).toBeVisible();
});

test("a campaign hides secrets, survives a reload, and round-trips through the command", async ({
  page,
}) => {
  await startCampaign(page);
  await clickButton(page, "Cast");
  await page.getByLabel("From", { exact: true }).selectOption("Heshthot");
  await clickButton(page, "Die by die");
  await page.getByLabel(/^Roll courage/).fill("2");
  await clickButton(page, "Use these");
  await expect(page.getByLabel(/^Roll charisma/)).toBeVisible();
  await clickButton(page, "Back a step");
  await page.getByLabel(/^Roll courage/).fill("20 20 5 16");
  await clickButton(page, "Use these");
  await clickButton(page, "Finish");
  await expect(page.getByRole("button", { name: "Turn Heshthot" })).toBeVisible();

  const file = join(createTempDirectory(), "save.json");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    clickButton(page, "Download save"),
  ]);
  await download.saveAs(file);
  await clickButton(page, "Players' view");
  await page.reload();
  await page.getByText("Journal").click();
  await expect(page.getByText("cast Heshthot")).toBeVisible();
  expect(await page.content()).not.toMatch(/feign|pretend|Turn Heshthot/i);

  await clickButton(page, "Players' view");
  await clickButton(page, "Undo");
  await expect(page.getByRole("region", { name: "Sheets" })).toContainText("AE 40");
  runCommand("campaign", "edit", file, "arcane_energy=99");
  await clickButton(page, "All campaigns");
  await page.locator('input[type="file"]').first().setInputFiles(file);
  await expect(page.getByRole("region", { name: "Sheets" })).toContainText("AE 99");
});

test("two tabs stay in sync, and a quota error loses no data", async ({ page, context }) => {
  await startCampaign(page);
  const otherTab = await context.newPage();
  await otherTab.goto("/#campaign");
  await clickButton(otherTab, "The Dark Eye campaign");
  await passTime(page, "1 hour");
  await expect(otherTab.getByRole("region", { name: "Sheets" })).toContainText("07:00");
  await passTime(otherTab, "2 hours");
  await expect(page.getByRole("region", { name: "Sheets" })).toContainText("09:00");

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await passTime(page, "1 hour");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.reload();
  await expect(page.getByRole("region", { name: "Sheets" })).toContainText("09:00");
});

test("a link's markup is escaped, its job can be cancelled, and truncation is reported", async ({
  page,
}) => {
  const markup = '<img src=x onerror="document.title=1">';
  await page.goto(
    buildLink("explore", { ritual: "script.rhai", script: buildScript('end("boon")', markup) }),
  );
  await expect(getAnswer(page)).toContainText(markup);
  await expect(page.locator("main img")).toHaveCount(0);

  await page.goto(buildLink("career", { options: { "career psy": { rites: 1000, runs: 20000 } } }));
  await clickButton(page, "Cancel");
  await expect(getAnswer(page)).toContainText("Cancelled");

  await page.goto(buildLink("explore", {}).slice(0, -4));
  await expect(page.getByText("This link is damaged")).toBeVisible();
  await expect(getAnswer(page)).toContainText("11/20");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 375],
] as const) {
  test(`each screen is accessible and has no overflow, ${colorScheme} at ${width} px`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const screen of [...SCREENS, "open-campaign"]) {
      await (screen === "open-campaign" ? startCampaign(page) : page.goto(`/#${screen}`));
      await waitUntilSettled(page);
      await expect(page.getByRole("alert"), screen).toHaveCount(0);
      await page.screenshot({ path: test.info().outputPath(`${screen}.png`), fullPage: true });
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth), screen)
        .toBeLessThanOrEqual(width);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect
        .soft(
          violations.flatMap((violation) =>
            violation.nodes.map((node) => `${violation.id}: ${node.html.slice(0, 120)}`),
          ),
          screen,
        )
        .toEqual([]);
    }
  });
}
