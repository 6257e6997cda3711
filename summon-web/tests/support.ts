import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const outputDirectory = resolve(process.env.SUMMON_WEB_OUT ?? "../target/web/out");
const commandPath = resolve(process.env.CARGO_TARGET_DIR ?? "../target", "debug/summon");

export function createTempDirectory() {
  return mkdtempSync(join(tmpdir(), "summon-"));
}

/** Runs the `summon` command with `args`, and returns its parsed JSON output. */
export function runCommand(...args: string[]) {
  const options = { encoding: "utf8", maxBuffer: 1 << 26 } as const;
  return JSON.parse(execFileSync(commandPath, [...args, "--format", "json"], options));
}

/** Returns the source of a script whose `step` function has `body`. */
export function buildScript(body: string, game = "Test") {
  const about = `#{ game: ${JSON.stringify(game)}, endings: #{ boon: "serving", bane: "loose" } }`;
  return `fn about() { ${about} }\nfn step(given, state) {\n${body}\n}`;
}
