// Back, Undo and repeated clicks, outside a campaign.

import { expect, type Locator, type Page, test } from "@playwright/test";
import {
  buildLink,
  clickButton,
  doubleClickSlowly,
  enterDice,
  expectNextRoll,
  getEditor,
  openScreen,
  uploadFile,
} from "./page.ts";

function getSacrifice(page: Page): Locator {
  return page.getByLabel("CON sacrificed");
}

async function editScenario(page: Page): Promise<void> {
  await getSacrifice(page).fill("7");
  await page.getByText("House rules", { exact: true }).click();
  await page.getByLabel("Calamity from").fill("81");
}

async function expectEdits(page: Page): Promise<void> {
  await expect(page.getByRole("region", { name: "Answer" })).toContainText("calamity_from 81");
  await expect(getSacrifice(page)).toHaveValue("7");
}

test("Back after a reload keeps the scenario and the script", async ({ page }) => {
  await page.goto(buildLink("explore", { script: "// before" }));
  await openScreen(page, "Write");
  await openScreen(page, "Explore");
  await editScenario(page);
  await openScreen(page, "Write");
  await getEditor(page).fill("// after");
  await page.waitForTimeout(500);
  await page.reload();
  await expect(getEditor(page)).toHaveText("// after");
  await page.goBack();
  await page.getByLabel("Game").selectOption("psy");
  await expectEdits(page);
  await page.goBack();
  await expect(getEditor(page)).toHaveText("// after");
});

test("Back from a link returns to the latest work, at every earlier screen", async ({ page }) => {
  await page.goto(buildLink("explore", {}));
  await openScreen(page, "Compare");
  await openScreen(page, "Explore");
  await editScenario(page);
  await page.goto(buildLink("explore", { ritual: "tde" }));
  await expect(page.getByLabel("Game")).toHaveValue("tde");
  await page.evaluate(() => history.go(-3));
  await expectEdits(page);
});

const REPLACEMENTS: Record<string, (page: Page) => Promise<void>> = {
  "Start from": (page) => clickButton(page, "Master"),
  "Open file": (page) => {
    const scenario = 'ritual="psy"\nsummoner={psy=9,level=1,con=9}\ndemon={rank="lesser"}';
    return uploadFile(page, "other.toml", Buffer.from(scenario));
  },
  "a comparison's Explore": async (page) => {
    await openScreen(page, "Compare");
    await clickButton(page, "Explore PSY 1");
  },
};

for (const [name, replaceScenario] of Object.entries(REPLACEMENTS)) {
  test(`${name} is reverted by Undo, and by Back after a reload`, async ({ page }) => {
    await page.goto(buildLink("explore", {}));
    await clickButton(page, "Add to comparison");
    await editScenario(page);
    const revertActions = [
      () => clickButton(page, "Undo"),
      () => page.reload().then(() => page.goBack()),
    ];
    for (const revert of revertActions) {
      await replaceScenario(page);
      await expect(getSacrifice(page)).not.toHaveValue("7");
      await revert();
      await openScreen(page, "Explore");
      await expectEdits(page);
    }
  });
}

test("a double click removes one comparison entry, which Undo restores", async ({ page }) => {
  await page.goto(buildLink("explore", {}));
  await clickButton(page, "Add to comparison");
  await clickButton(page, "Add to comparison");
  await openScreen(page, "Compare");
  await doubleClickSlowly(page, "Remove PSY 1");
  await expect(page.getByLabel(/^Label of scenario/)).toHaveCount(1);
  await clickButton(page, "Undo");
  await expect(page.getByLabel(/^Label of scenario/)).toHaveCount(2);
});

test("a stepper counts both clicks of a double click", async ({ page }) => {
  await page.goto(buildLink("explore", {}));
  await getSacrifice(page).fill("3");
  await getSacrifice(page).locator("..").getByLabel("More").dblclick();
  await expect(getSacrifice(page)).toHaveValue("5");
});

test("Back a step removes one roll of an entry, and New rite can be undone", async ({ page }) => {
  await page.goto(buildLink("roll", { ritual: "tde" }));
  await enterDice(page, "2 3");
  await expectNextRoll(page, "constitution");
  await clickButton(page, "Back a step");
  await expectNextRoll(page, "charisma");
  await clickButton(page, "New rite");
  await expectNextRoll(page, "courage");
  await clickButton(page, "Undo");
  await expectNextRoll(page, "charisma");
});

test("a double click or a held Enter key rolls once", async ({ page }) => {
  await page.goto(buildLink("roll", { ritual: "tde", options: { "roll tde": { seed: "1" } } }));
  await doubleClickSlowly(page, "Roll");
  await expectNextRoll(page, "charisma");
  await page.getByLabel(/^Roll charisma/).focus();
  for (let count = 0; count < 2; count++) {
    await page.keyboard.down("Enter");
    await page.waitForTimeout(500);
  }
  await expectNextRoll(page, "constitution");
});
