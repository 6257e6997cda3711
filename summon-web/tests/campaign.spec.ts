// A campaign's views, dice and storage.

import { expect, type Page, test } from "@playwright/test";
import {
  clickButton,
  doubleClickSlowly,
  enterDice,
  expectNextRoll,
  getButton,
  getSheets,
  passTime,
  readDownload,
  startCampaign,
  waitUntilSettled,
} from "./page.ts";

const SECRET = /feign|pretend|Turn Heshthot|For the GM/i;

async function beginCast(page: Page): Promise<void> {
  await startCampaign(page);
  await clickButton(page, "Cast");
  await page.getByLabel("From", { exact: true }).selectOption("Heshthot");
  await clickButton(page, "Die by die");
  await expectNextRoll(page, "courage");
}

async function summonFeigningDemon(page: Page): Promise<void> {
  await beginCast(page);
  await enterDice(page, "20 20 5 16");
  await clickButton(page, "Finish");
  await expect(getSheets(page)).toContainText(SECRET);
}

/** Opens the campaign list in a new tab, and records all markup that the tab ever renders. */
async function openRecordedTab(page: Page): Promise<{ tab: Page; snapshots: string[] }> {
  const [tab, snapshots] = [await page.context().newPage(), [] as string[]];
  await tab.exposeFunction("recordSnapshot", (html: string) => snapshots.push(html));
  await tab.addInitScript(`new MutationObserver(() => recordSnapshot(document.body?.innerHTML ?? ""))
    .observe(document, { childList: true, subtree: true, characterData: true })`);
  await tab.goto("/#campaign");
  return { tab, snapshots };
}

async function expectPlayersView(tab: Page, snapshots: string[]): Promise<void> {
  await expect(getSheets(tab)).toContainText("Heshthot");
  await waitUntilSettled(tab);
  expect(snapshots.some((html) => html.includes("What now?"))).toBe(true);
  expect(snapshots.filter((html) => SECRET.test(html))).toEqual([]);
  for (const name of ["Undo", "Change", "Download save"]) {
    await expect(getButton(tab, name)).toHaveCount(0);
  }
}

test("a new tab opens a campaign as the players, and the next tab defaults to that view", async ({
  page,
}) => {
  await summonFeigningDemon(page);
  for (const button of ["Open as the players", "The Dark Eye campaign"]) {
    const { tab, snapshots } = await openRecordedTab(page);
    await clickButton(tab, button);
    await expectPlayersView(tab, snapshots);
  }
  await page.reload();
  await expect(getSheets(page)).toContainText(SECRET);
});

test("a tab keeps the players' view when another opens the GM's", async ({ page }) => {
  await summonFeigningDemon(page);
  await clickButton(page, "Players' view");
  const { tab, snapshots } = await openRecordedTab(page);
  await clickButton(tab, "The Dark Eye campaign");
  await clickButton(page, "All campaigns");
  await clickButton(page, "Open as the GM");
  await expect(getSheets(page)).toContainText(SECRET);
  await tab.reload();
  await expectPlayersView(tab, snapshots);
});

test("a save file is opened as the players", async ({ page }) => {
  await summonFeigningDemon(page);
  const buffer = await readDownload(page, "Download save");
  const { tab, snapshots } = await openRecordedTab(page);
  const [chooser] = await Promise.all([
    tab.waitForEvent("filechooser"),
    clickButton(tab, "Open a save as the players"),
  ]);
  await chooser.setFiles({ name: "save.json", mimeType: "application/json", buffer });
  await expectPlayersView(tab, snapshots);
});

test("Roll generates one roll, for a click or a double click", async ({ page }) => {
  await beginCast(page);
  await doubleClickSlowly(page, "Roll");
  await expectNextRoll(page, "charisma");
  await enterDice(page, "?");
  await expectNextRoll(page, "constitution");
});

test("Undo during an action removes one roll, and finally the action", async ({ page }) => {
  await beginCast(page);
  await enterDice(page, "2 3");
  await expectNextRoll(page, "constitution");
  for (const roll of ["charisma", "courage"]) {
    await clickButton(page, "Undo");
    await expectNextRoll(page, roll);
  }
  await clickButton(page, "Undo");
  await expect(page.getByText("What now?")).toBeVisible();
});

test("a double click undoes one change", async ({ page }) => {
  await startCampaign(page);
  for (const time of ["07:00", "08:00"]) {
    await passTime(page, "1 hour");
    await expect(getSheets(page)).toContainText(time);
  }
  await doubleClickSlowly(page, "Undo");
  await expect(getSheets(page)).toContainText("07:00");
});

test("a campaign shows its last download until storage is persistent", async ({ page }) => {
  await startCampaign(page);
  await expect(page.getByText("Never downloaded")).toBeVisible();
  await readDownload(page, "Download save");
  await expect(page.getByText(/^Last downloaded .*[^e]$/)).toBeVisible();
  await passTime(page, "1 hour");
  await clickButton(page, "All campaigns");
  await expect(page.getByText("and changed since")).toBeVisible();

  await page.addInitScript("navigator.storage.persist = async () => true");
  await page.reload();
  await expect(getButton(page, "The Dark Eye campaign")).toBeVisible();
  await expect(page.getByText(/Last downloaded|persistent storage/)).toHaveCount(0);
});
