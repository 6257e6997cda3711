// The Write screen's drafts.

import { expect, type Page, test } from "@playwright/test";
import { clickButton, getAnswer, getEditor, openScreen, readDownload, uploadFile } from "./page.ts";
import { buildScript } from "./support.ts";

function expectDraftNames(page: Page, names: string[]): Promise<void> {
  return expect(page.locator('optgroup[label="Your drafts"] option')).toHaveText(names);
}

async function selectDraft(page: Page, label: string): Promise<void> {
  await page.getByRole("combobox", { name: "Script" }).selectOption({ label });
  await expect(page.getByLabel("Draft name")).toHaveValue(label);
}

async function createDraft(page: Page, name: string, source: string): Promise<void> {
  await uploadFile(page, `${name}.rhai`, Buffer.from(source));
  await expect(page.getByLabel("Draft name")).toHaveValue(name);
}

async function appendText(page: Page, text: string): Promise<void> {
  await getEditor(page).press("Control+End");
  await page.keyboard.type(text);
}

/** Polls until the draft list in IndexedDB contains `source`. */
async function waitUntilStored(page: Page, source: string): Promise<void> {
  const readSources = (): Promise<string[]> =>
    new Promise((resolve) => {
      const openRequest = indexedDB.open("summon");
      openRequest.onsuccess = () => {
        const getRequest = openRequest.result
          .transaction("shelves")
          .objectStore("shelves")
          .get("drafts");
        getRequest.onsuccess = () =>
          resolve(getRequest.result.map((draft: { source: string }) => draft.source));
      };
    });
  await expect.poll(() => page.evaluate(readSources)).toContain(source);
}

test.beforeEach(async ({ page }) => {
  await page.goto("/#write");
  await expect(getEditor(page)).toBeVisible();
});

test("New script adds a draft that runs, and preserves the others", async ({ page }) => {
  await getEditor(page).fill("// first");
  await page.getByLabel("Draft name").fill("First");
  await expectDraftNames(page, ["First"]);
  await clickButton(page, "New script");
  await expect(getAnswer(page)).toContainText("1/2");
  await getEditor(page).fill("");
  await expectDraftNames(page, ["Untitled", "First"]);
  await selectDraft(page, "First");
  await expect(getEditor(page)).toHaveText("// first");
});

test("each draft has its own undo history, which survives a reload", async ({ page }) => {
  await createDraft(page, "a", "// a");
  await appendText(page, "1");
  await createDraft(page, "b", "// b");
  await getEditor(page).press("Control+z");
  await appendText(page, "2");
  await waitUntilStored(page, "// b2");

  await page.reload();
  for (const name of ["b", "a"]) {
    await selectDraft(page, name);
    await expect(getEditor(page)).toHaveText(new RegExp(`^// ${name}\\d$`));
    for (let count = 0; count < 3; count++) await getEditor(page).press("Control+z");
    await expect(getEditor(page)).toHaveText(`// ${name}`);
  }
  await getEditor(page).press("Control+y");
  await expect(getEditor(page)).toHaveText("// a1");
  await expectDraftNames(page, ["b", "a"]);
});

test("a duplicate stays separate when its text briefly equals another draft's", async ({
  page,
}) => {
  await createDraft(page, "short", "// 1");
  await clickButton(page, "Duplicate");
  await expect(page.getByLabel("Draft name")).toHaveValue("short 2");
  await appendText(page, "2");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("3");
  await selectDraft(page, "short");
  await expect(getEditor(page)).toHaveText("// 1");
  await selectDraft(page, "short 2");
  await expect(getEditor(page)).toHaveText("// 13");
});

test("two tabs that edit one draft each keep their version", async ({ page, context }) => {
  await createDraft(page, "shared", "// ");
  const otherTab = await context.newPage();
  await otherTab.goto("/#write");
  await selectDraft(otherTab, "shared");
  await appendText(page, "left");
  await waitUntilStored(page, "// left");
  await appendText(otherTab, "right");
  await waitUntilStored(otherTab, "// right");
  await expectDraftNames(page, ["shared 2", "shared"]);
  await selectDraft(otherTab, "shared");
  await expect(getEditor(otherTab)).toHaveText("// left");
});

test("a script that is in no draft can be restored after it is replaced", async ({ page }) => {
  await createDraft(page, "deleted", "// only copy");
  page.on("dialog", (dialog) => dialog.accept());
  await clickButton(page, "Delete draft");
  await expectDraftNames(page, []);
  await clickButton(page, "New script");
  await clickButton(page, "Undo");
  await expect(getEditor(page)).toHaveText("// only copy");
});

test("Compare marks the odds of an earlier script, and updates them", async ({ page }) => {
  const buildTargetScript = (target: number): string =>
    buildScript(`end(if under("x", "1d8", ${target}) { "boon" } else { "bane" })`);
  await getEditor(page).fill(buildTargetScript(1));
  await openScreen(page, "Explore");
  await clickButton(page, "Add to comparison");
  await openScreen(page, "Compare");
  await expect(getAnswer(page)).toContainText("12.5%");
  await expect(getAnswer(page)).not.toContainText("earlier script");

  await openScreen(page, "Write");
  await getEditor(page).fill(buildTargetScript(3));
  await clickButton(page, "New script");
  await expect(getAnswer(page)).toContainText("1/2");
  await openScreen(page, "Compare");
  await expect(getAnswer(page)).toContainText("Test 1 (earlier script)");
  expect(String(await readDownload(page, "CSV"))).toContain("earlier script");
  await clickButton(page, "Update Test 1");
  await expect(getAnswer(page)).toContainText("37.5%");
  await expect(getAnswer(page)).not.toContainText("earlier script");
});

test("a draft shows when it was last downloaded", async ({ page }) => {
  await createDraft(page, "old", "// old");
  await createDraft(page, "new", "// new");
  await expect(page.getByText("Never downloaded")).toBeVisible();
  expect(String(await readDownload(page, "Save file"))).toBe("// new");
  await expect(page.getByText(/^Last downloaded .*[^e]$/)).toBeVisible();
  await page.getByText("Drafts downloaded: 1 of 2").click();
  expect(String(await readDownload(page, "Download old"))).toBe("// old");
  await expect(page.getByText("Drafts downloaded: 2 of 2")).toBeVisible();
  await appendText(page, "er");
  await expect(page.getByText("and changed since")).toHaveCount(2);
});
