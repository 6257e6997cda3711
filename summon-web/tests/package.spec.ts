// Tests the package after `npm pack` and installation in a temporary project.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { build, preview } from "vite";
import type * as Summon from "../package/src/index.ts";
import { buildScript, createTempDirectory, outputDirectory, runCommand } from "./support.ts";

const projectDirectory = createTempDirectory();
let summon: typeof Summon;

test.beforeAll(async () => {
  const runNpm = (...args: string[]) =>
    execFileSync("npm", args, { cwd: projectDirectory, encoding: "utf8" });
  writeFileSync(join(projectDirectory, "package.json"), '{ "type": "module" }');
  runNpm(
    "install",
    "--offline",
    "--no-audit",
    runNpm("pack", "--silent", join(outputDirectory, "package")).trim(),
  );
  writeFileSync(join(projectDirectory, "all.js"), 'export * from "summon-rules";');
  summon = await import(pathToFileURL(join(projectDirectory, "all.js")).href);
});

function catchRefusal(call: () => unknown) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(summon.Refusal);
    return error as Summon.Refusal;
  }
  throw new Error("expected the call to throw a Refusal, but it returned");
}

test("each ritual's odds and seeded rolls match the command's", () => {
  for (const { ritual } of summon.list()) {
    const scenario = summon.example(ritual);
    const expected = runCommand("odds", ritual);
    for (const form of [scenario, summon.about(ritual).example, ritual]) {
      expect(summon.odds(form)).toEqual(expected);
    }
    for (const seed of ["0", "7", "18446744073709551615"]) {
      expect(summon.roll(scenario, { seed })).toEqual(runCommand("roll", ritual, "--seed", seed));
    }
  }
});

test("each call's reply matches the command's JSON", () => {
  const [rite, vary] = [summon.example("runequest"), "summoner.pow=17..21:2"];
  const pairs: [unknown, string][] = [
    [summon.best(rite, { goal: "bound-5*loose" }), "best runequest --goal bound-5*loose"],
    [summon.roll(rite, { dice: "76 6+6+6 50" }), "roll runequest --dice 76,6+6+6,50"],
    [summon.roll(rite, { times: 99, seed: 1 }), "roll runequest --times 99 --seed 1"],
    [summon.odds(rite, { given: "comes", tries: 3 }), "odds runequest --given comes --tries 3"],
    [summon.odds(rite, { set: { "demon.rank": 3 } }), "odds runequest --set demon.rank=3"],
    [summon.compare([], { match: "comes=70%" }), "compare --match comes=70%"],
    [summon.sweep(rite, { vary }), `sweep runequest --vary ${vary}`],
    [
      summon.solve(rite, { vary, minimise: "loose" }),
      `solve runequest --vary ${vary} --minimise loose`,
    ],
    [
      summon.career(rite, { rites: 3, runs: 50, seed: 1n }),
      "career runequest --rites 3 --runs 50 --seed 1",
    ],
    [
      summon.demon({ rank: 2, wizardry: 76, seed: "5", fighter: true, power: "wings" }),
      "demon --rank 2 --wizardry 76 --seed 5 --fighter --power wings",
    ],
    [summon.bestiary("tde"), "bestiary tde"],
    [summon.rulings("psy"), "rulings psy"],
    [summon.schema("psy"), "schema psy"],
  ];
  for (const [actual, commandLine] of pairs)
    expect(actual, commandLine).toEqual(runCommand(...commandLine.split(" ")));
});

test("a strict validator compiles each schema, and rejects an invalid scenario", () => {
  for (const { ritual } of summon.list()) {
    const { schema, actions, scenario } = summon.about(ritual);
    const ajv = new Ajv2020({ strict: true });
    ajv.compile(actions ?? false);
    const isValid = ajv.compile(schema);
    expect([scenario, { ...scenario, demon: {} }].map((candidate) => isValid(candidate))).toEqual([
      true,
      false,
    ]);
  }
});

test("a script is solved and checked", () => {
  const scripts = {
    "x.rhai": buildScript('end(if roll("x", "2d6") >= 10 { "boon" } else { "bane" })'),
  };
  expect(summon.odds({ ritual: "x.rhai" }, { scripts }).fate.serving).toBe("1/6");
  expect(summon.check({ ritual: "x.rhai" }, { scripts }).failures).toEqual([]);
});

test("a save round-trips through the command", () => {
  const { campaign } = summon;
  const file = join(createTempDirectory(), "save.json");
  const { save } = campaign.start(summon.example("tde"), { seed: "1" });
  expect(campaign.understand(save, "cast irrhalk").news).toMatchObject({
    asks: { field: { path: "cast.demon.horns" } },
  });
  writeFileSync(file, campaign.act(save, "cast heshthot", { dice: [9, 4, 12] }).save);
  const waited = campaign.wait(readFileSync(file, "utf8"), "until sunrise");
  expect(runCommand("campaign", "wait", file, "--until", "sunrise")).toEqual(waited.news);
  const commandSave = readFileSync(file, "utf8");
  const labour = campaign
    .actions(commandSave)
    .news.find((action) => action.label === "order Heshthot labour");
  expect(campaign.act(commandSave, labour?.number ?? 0)).toEqual(
    campaign.act(commandSave, labour?.action ?? 0),
  );
  expect(commandSave.trim()).toBe(waited.save);
  expect(campaign.undo(campaign.undo(commandSave).save).save).toBe(save);
  expect(campaign.actions(commandSave).news).toEqual(runCommand("campaign", "actions", file));
});

test("a campaign accepts the `generate` answer that `answers` returns", () => {
  const { campaign } = summon;
  const { save } = campaign.begin(campaign.start("tde", { seed: "1" }).save, "cast heshthot");
  const [generate] = summon.answers("?");
  expect(campaign.answer(save, generate)).toEqual(campaign.roll(save));
});

test("invalid input throws a Refusal, and the module remains usable", () => {
  const rite = summon.example("psy");
  expect(catchRefusal(() => summon.odds(rite, { set: { "summoner.psy": -1 } }))).toMatchObject({
    code: "out-of-range",
    field: "summoner.psy",
  });
  const cyclic: Record<string, never> = {};
  Object.assign(cyclic, { ring: cyclic });
  const deeplyNested = JSON.parse(`${'{"a":'.repeat(5000)}1${"}".repeat(5000)}`);
  for (const scenario of [cyclic, deeplyNested, null, 7, [], "= ="])
    catchRefusal(() => summon.odds(scenario));
  for (const seed of [-1, 0.5, 2 ** 60, "x", Number.NaN])
    catchRefusal(() => summon.roll(rite, { seed }));
  for (const body of [
    "loop {}",
    "step(given, state)",
    'let s = "x"; loop { s += s; }',
    "again((state ?? 0) + 1)",
    'roll("x", "9999d9999")',
    "let a = []; for i in 0..20000 { a = [a]; }",
  ]) {
    catchRefusal(() =>
      summon.odds({ ritual: "x.rhai" }, { scripts: { "x.rhai": buildScript(body) } }),
    );
  }
  expect(summon.odds(rite).fate.bound).toBe("11/20");
});

test("a Refusal has its message's key and arguments, which survive serialization", () => {
  const refusal = catchRefusal(() => summon.odds("psy", { tries: 10_001 }));
  const deserialized = new summon.Refusal(structuredClone(refusal.toJSON()));
  for (const actual of [refusal, deserialized]) {
    expect([actual.field, actual.key]).toEqual(["tries", "engine.out_of_range"]);
    expect(actual.arguments).toEqual({ min: "1", max: "10000", value: "10001" });
  }
});

test("the manual's example passes the type checker, and runs in Node and under Vite", async ({
  page,
}) => {
  const [, code = ""] = readFileSync("../docs/web.md", "utf8").match(/```js\n(.*?)```/s) ?? [];
  writeFileSync(join(projectDirectory, "main.ts"), code);
  writeFileSync(join(projectDirectory, "main.js"), code);
  const compilerArguments = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "main.ts",
  ];
  execFileSync(resolve("node_modules/.bin/tsc"), compilerArguments, {
    cwd: projectDirectory,
    encoding: "utf8",
  });
  expect(execFileSync("node", ["main.js"], { cwd: projectDirectory, encoding: "utf8" })).toContain(
    "17/20",
  );

  writeFileSync(
    join(projectDirectory, "index.html"),
    '<script type="module" src="./main.js"></script>',
  );
  await build({ root: projectDirectory, logLevel: "silent" });
  const server = await preview({
    root: projectDirectory,
    logLevel: "silent",
    preview: { host: "127.0.0.1" },
  });
  const logged = new Promise((resolve, reject) => {
    page
      .on("console", (message) => message.text() === "17/20" && resolve(message))
      .on("pageerror", reject);
  });
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await logged;
  await server.close();
});
