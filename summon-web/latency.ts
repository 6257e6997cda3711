// Times a change in the Explore form, from the input event until the new odds are laid out.
// Usage, after scripts/build-web target/web/out: node latency.ts

import { resolve } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import config from "./playwright.config.ts";

/** Runs in the page. Returns the latency of each of 20 changes to `input`, in milliseconds. */
async function measureLatencies(input: HTMLInputElement): Promise<number[]> {
  const [initialValue, durationsMs]: [number, number[]] = [Number(input.value), []];
  for (let count = 0; count < 20; count++) {
    const { promise: rendered, resolve: onRendered } = Promise.withResolvers<MutationRecord[]>();
    const observer = new MutationObserver(onRendered);
    observer.observe(document.querySelector(".answer .page") as Node, { childList: true });
    const startTime = performance.now();
    input.value = String(initialValue + 1 + (count % 4));
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await rendered;
    document.body.getBoundingClientRect();
    durationsMs.push(performance.now() - startTime);
    observer.disconnect();
    await new Promise((onTimeout) => setTimeout(onTimeout, 200));
  }
  return durationsMs;
}

const server = await preview({
  root: "workbench",
  build: { outDir: resolve("../target/web/out/site") },
  preview: { host: "127.0.0.1" },
});
const browser = await chromium.launch(config.use?.launchOptions);
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls?.local[0]}#explore`);
for (const game of ["darkcountry", "psy", "tde", "runequest", "stormbringer"]) {
  await page.getByLabel("Game").selectOption(game);
  await page.waitForTimeout(1500);
  const durationsMs = await page
    .locator(".inputs input[inputmode], .inputs input[role=spinbutton]")
    .first()
    .evaluate(measureLatencies);
  const [median, worst] = [10, 19].map((index) =>
    durationsMs.toSorted((a, b) => a - b)[index]?.toFixed(0),
  );
  console.log(`${game}: median ${median} ms, worst ${worst} ms`);
}
await browser.close();
await server.close();
