import * as bindings from "../../wasm/whole/summon_web.js";
import wasmDataUrl from "../../wasm/whole/summon_web_bg.wasm?inline";
import { createEngine } from "./engine.ts";
import type { Look, RollOptions, Scenario, TallyOptions } from "./options.ts";
import { campaignQuestions, type Question, questions } from "./questions.ts";
import type { Answered, PageFormat, Roll, Tally } from "./types.ts";

export type * from "./options.ts";
export { campaignQuestions, type Question, questions } from "./questions.ts";
export { type Code, Refusal } from "./refusal.ts";
export type * from "./types.ts";

// The module is inlined, so that no bundler or server needs configuration for it. Chromium
// compiles at most 8 MiB synchronously, and a test enforces that limit.
bindings.initSync({
  module: Uint8Array.fromBase64(wasmDataUrl.slice(wasmDataUrl.indexOf(",") + 1)),
});
const runJob = createEngine(bindings);

/** Answers one of the {@link questions}. */
export function ask<Reply>(question: Question<Reply>): Reply {
  return runJob({ question, formats: ["json"] }).json as Reply;
}

/**
 * Renders the answer to one of the {@link questions} in each of `formats`. `csv` is omitted if the
 * page has no table, and `svg` if it has no chart.
 */
export function page<Format extends PageFormat>(
  question: Question<unknown>,
  formats: readonly Format[],
  look?: Look,
): Pick<Answered<never>, Format> {
  return runJob({ question, formats, look }) as Pick<Answered<never>, Format>;
}

type Calls<Builders> = {
  [Name in keyof Builders]: Builders[Name] extends (...args: infer Args) => Question<infer Reply>
    ? (...args: Args) => Reply
    : never;
};

type QuestionBuilder = (...args: never[]) => Question<unknown>;

function createCalls<Builders extends Record<string, QuestionBuilder>>(
  builders: Builders,
): Calls<Builders> {
  const toCallEntry = ([name, buildQuestion]: [string, QuestionBuilder]): [string, unknown] => [
    name,
    (...args: never[]): unknown => ask(buildQuestion(...args)),
  ];
  return Object.fromEntries(Object.entries(builders).map(toCallEntry)) as Calls<Builders>;
}

export const {
  list,
  about,
  rulings,
  example,
  schema,
  bestiary,
  gallery,
  answers,
  read,
  odds,
  best,
  play,
  compare,
  sweep,
  solve,
  career,
  check,
  demon,
} = createCalls(questions);

// `Calls` infers only a function's last overload, so `roll` declares both of its own.
/** Rolls `scenario` `options.times` times, and counts the results. */
export function roll(scenario: Scenario, options: TallyOptions): Tally;
/** Rolls `scenario` once. */
export function roll(scenario: Scenario, options?: RollOptions): Roll;
export function roll(scenario: Scenario, options?: RollOptions): Roll | Tally {
  return ask(questions.roll(scenario, options));
}

/** Each call takes the text of a save. One that changes the campaign returns the new text. */
export const campaign = createCalls(campaignQuestions);
