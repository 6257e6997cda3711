// Helpers that drive the built page.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, type Locator, type Page } from "@playwright/test";

export function getAnswer(page: Page): Locator {
  return page.getByRole("region", { name: "Answer" });
}

export function getButton(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function getEditor(page: Page): Locator {
  return page.getByRole("textbox", { name: "Script", exact: true });
}

export function getSheets(page: Page): Locator {
  return page.getByRole("region", { name: "Sheets" });
}

export function clickButton(page: Page, name: string): Promise<void> {
  return getButton(page, name).click();
}

export function openScreen(page: Page, name: string): Promise<void> {
  return page.getByRole("link", { name, exact: true }).click();
}

export function buildLink(screen: string, work: object): string {
  const fullWork = { version: 1, ritual: "psy", scenarios: {}, compared: [], options: {}, ...work };
  return `/#${screen}/${deflateSync(JSON.stringify(fullWork)).toString("base64url")}`;
}

export async function readDownload(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), clickButton(page, button)]);
  return readFileSync(await download.path());
}

export function uploadFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  const file = { name, buffer, mimeType: "application/octet-stream" };
  return page.locator('input[type="file"]').first().setInputFiles(file);
}

export async function waitUntilSettled(page: Page): Promise<void> {
  await expect(page.locator("main .card:visible").first()).toBeVisible();
  await expect(page.locator('[aria-busy="true"], .skeleton, .toast.late')).toHaveCount(0);
}

/** The second click comes after the first has taken effect, as a user's does. */
export async function doubleClickSlowly(page: Page, name: string): Promise<void> {
  await getButton(page, name).hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(500);
    await waitUntilSettled(page);
  }
}

export async function startCampaign(page: Page): Promise<void> {
  await page.goto(buildLink("campaign", { ritual: "tde" }));
  await clickButton(page, "Start the campaign");
  await expect(getSheets(page)).toContainText("AE 40");
}

export async function passTime(page: Page, time: string): Promise<void> {
  await page.getByLabel("Pass time").fill(time);
  await clickButton(page, "Wait");
}

export async function enterDice(page: Page, dice: string): Promise<void> {
  await page.locator('input[name="dice"]').fill(dice);
  await clickButton(page, "Use these");
}

export function expectNextRoll(page: Page, name: string): Promise<void> {
  return expect(page.getByLabel(new RegExp(`^Roll ${name}`))).toBeVisible();
}
