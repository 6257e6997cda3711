// The fixture is what the first release of the page wrote to IndexedDB and to its URL.

import { expect, test } from "@playwright/test";
import fixture from "./fixtures/storage-v1.json" with { type: "json" };
import {
  clickButton,
  expectNextRoll,
  getAnswer,
  getEditor,
  getSheets,
  openScreen,
  readDownload,
} from "./page.ts";

function storeFixture({ drafts, campaigns }: typeof fixture): Promise<unknown> {
  return new Promise((resolve) => {
    const openRequest = indexedDB.open("summon");
    openRequest.onupgradeneeded = () => {
      const store = openRequest.result.createObjectStore("shelves");
      store.put(drafts, "drafts");
      store.put(campaigns, "campaigns");
    };
    openRequest.onsuccess = () => resolve(openRequest.result.close());
  });
}

test.beforeEach(async ({ page }) => {
  // A blank document of the page's origin, so that the page first runs with the fixture stored.
  await page.route("/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("/blank");
  await page.evaluate(storeFixture, fixture);
});

test("each draft opens unchanged, and keeps its id across a reload", async ({ page }) => {
  const names = ["Pact", "Pact 2", "Untitled"];
  await page.goto("/#write");
  for (const [index, label] of names.entries()) {
    await page.getByRole("combobox", { name: "Script" }).selectOption({ label });
    await expect(page.getByLabel("Draft name")).toHaveValue(label);
    await page.reload();
    await expect(page.getByLabel("Draft name")).toHaveValue(label);
    expect(String(await readDownload(page, "Save file"))).toBe(fixture.drafts[index]);
  }
  await expect(page.locator('optgroup[label="Your drafts"] option')).toHaveText(names);
});

test("a campaign opens as the players, with its action in progress and its history", async ({
  page,
}) => {
  await page.goto("/#campaign");
  await clickButton(page, "The Dark Eye campaign");
  await expectNextRoll(page, "charisma");
  await expect(getSheets(page)).toContainText("Heshthot");
  await expect(getSheets(page)).not.toContainText(/feign/i);

  await clickButton(page, "Players' view");
  await expect(getSheets(page)).toContainText(/feign/i);
  expect(String(await readDownload(page, "Download save"))).toBe(fixture.campaigns[0].save);
  await clickButton(page, "Undo");
  await expectNextRoll(page, "courage");
  await clickButton(page, "Undo");
  await expect(page.getByText("What now?")).toBeVisible();
  await clickButton(page, "Undo");
  await expect(getSheets(page)).toContainText("AE 40");
});

test("a link opens with its dice, options, house rules, comparison and script", async ({
  page,
}) => {
  await page.goto(`/#roll/${fixture.link}`);
  await expectNextRoll(page, "constitution");
  await clickButton(page, "Back a step");
  await expectNextRoll(page, "charisma");

  await openScreen(page, "Sweep");
  await page.getByLabel("Game").selectOption("psy");
  await expect(page.getByLabel("Values", { exact: true })).toHaveValue("10..12");
  await expect(getAnswer(page)).toContainText("calamity_from 81");

  await openScreen(page, "Compare");
  await expect(getAnswer(page)).toContainText("Pact 1");
  await expect(getAnswer(page)).toContainText("PSY 1");
  await expect(getAnswer(page)).not.toContainText("earlier script");

  await openScreen(page, "Write");
  await expect(getEditor(page)).toContainText("Melniboné 2");
  await expect(getAnswer(page)).toContainText("3/7");
});
