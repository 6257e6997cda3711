import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

/** The output directory of `scripts/build-web`. */
const outputDirectory: string = process.env.SUMMON_WEB_OUT ?? "../target/web/out";
const chromiumPath: string =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    baseURL: "http://127.0.0.1:4179",
    launchOptions: { executablePath: chromiumPath },
    permissions: ["clipboard-read", "clipboard-write"],
  },
  webServer: {
    command: `npx vite preview workbench --outDir "$(cd '${outputDirectory}/site' && pwd)" --host 127.0.0.1 --port 4179 --strictPort`,
    port: 4179,
  },
});
