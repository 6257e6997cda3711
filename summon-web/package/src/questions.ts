// Converts each call's arguments into the library's request. Options that are not destructured here
// are forwarded, so the library refuses unknown ones.

import type * as O from "./options.ts";
import type * as T from "./types.ts";

/** A request, as plain data that can be sent to a worker. */
export interface Question<Reply> {
  readonly call: string;
  readonly request: object;
  readonly scripts: Readonly<Record<string, string>>;
  /** A phantom property that carries the reply's type. It is never set. */
  readonly reply?: Reply;
}

function buildQuestion<Reply>(call: string, request: object): Question<Reply> {
  const { scripts = {}, ...rest }: O.WithScripts = request;
  return { call, request: rest, scripts };
}

function toSettings(set: O.Changes["set"] = {}): T.Table[] {
  return Object.entries(set).map(([path, value]) => ({ path, value }));
}

function withSubject(scenario: O.Scenario, options: O.Changes & object): object {
  const { set, rules, ...rest } = options;
  return { subject: { scenario, overrides: { rules, set: toSettings(set) } }, ...rest };
}

function withViewer<Options extends O.Viewing>({ player, ...rest }: Options): object {
  return { viewer: player ? "players" : "gm", ...rest };
}

function withSeed<Options extends { seed?: O.Seed }>(options: Options): Options {
  const [randomSeed] = crypto.getRandomValues(new BigUint64Array(1));
  return { ...options, seed: options.seed ?? String(randomSeed) };
}

function buildRollQuestion(scenario: O.Scenario, options: O.TallyOptions): Question<T.Tally>;
function buildRollQuestion(scenario: O.Scenario, options?: O.RollOptions): Question<T.Roll>;
function buildRollQuestion(
  scenario: O.Scenario,
  { dice, times, ...rest }: O.RollOptions & { times?: number } = {},
): Question<T.Roll | T.Tally> {
  const throws = dice === undefined && times === undefined ? "once" : { typed: dice, times };
  return buildQuestion("roll", { throws, ...withSubject(scenario, withViewer(withSeed(rest))) });
}

function labelScenarios(
  scenarios: readonly O.Scenario[],
  labels: readonly string[] = [],
): object[] {
  return scenarios.map((scenario, index) => ({
    label: labels[index] ?? `scenario ${index + 1}`,
    scenario,
  }));
}

function buildCompareQuestion(
  scenarios: readonly O.Scenario[] = [],
  { labels, set, rules, ...rest }: O.CompareOptions = {},
): Question<readonly T.Compared[]> {
  const subjects = labelScenarios(scenarios, labels);
  const request = { subjects, overrides: { rules, set: toSettings(set) }, ...rest };
  return buildQuestion("compare", request);
}

function buildSweepQuestion(
  scenarios: O.Scenario | readonly O.Scenario[],
  { labels, set, rules, ...rest }: O.SweepOptions,
): Question<readonly T.Swept[]> {
  const overrides = { rules, set: toSettings(set) };
  const labelledScenarios = Array.isArray(scenarios)
    ? labelScenarios(scenarios, labels)
    : [{ scenario: scenarios }];
  const [subject, ...beside] = labelledScenarios.map((entry) => ({ ...entry, overrides }));
  return buildQuestion("sweep", { subject, beside, ...rest });
}

function createRitualQuery<Reply>(
  call: string,
): (ritual: string, options?: O.WithScripts) => Question<Reply> {
  return (ritual, options) => buildQuestion(call, { ritual, ...options });
}

/** The question builder of each call, for `ask` and `page`. */
export const questions = {
  list: (options?: O.WithScripts): Question<readonly T.Title[]> =>
    buildQuestion("list", { ...options }),
  about: createRitualQuery<T.About>("about"),
  rulings: createRitualQuery<readonly T.Ruling[]>("rulings"),
  example: createRitualQuery<T.Table>("example"),
  schema: createRitualQuery<T.Schema>("schema"),
  bestiary: (game: string, options?: O.WithScripts): Question<readonly T.Creature[]> =>
    buildQuestion("bestiary", { game, ...options }),
  gallery: (): Question<Readonly<Record<string, string>>> => buildQuestion("gallery", {}),
  answers: (dice: O.Dice): Question<readonly T.Answer[]> => buildQuestion("answers", { dice }),
  read: (scenario: O.Scenario, options: O.Changes = {}): Question<T.Table> =>
    buildQuestion("read", withSubject(scenario, options)),
  odds: (scenario: O.Scenario, options: O.OddsOptions = {}): Question<T.Odds> =>
    buildQuestion("odds", withSubject(scenario, withViewer(options))),
  best: (scenario: O.Scenario, options: O.BestOptions): Question<T.Best> =>
    buildQuestion("best", withSubject(scenario, options)),
  roll: buildRollQuestion,
  play: (scenario: O.Scenario, options: O.PlayOptions = {}): Question<T.Play> =>
    buildQuestion("play", withSubject(scenario, withSeed(options))),
  compare: buildCompareQuestion,
  sweep: buildSweepQuestion,
  solve: (scenario: O.Scenario, options: O.SolveOptions): Question<T.Solve> => {
    const { maximise, minimise, ...rest } = options;
    const aim = (maximise ?? minimise) === undefined ? null : { maximise, minimise };
    return buildQuestion("solve", { aim, ...withSubject(scenario, rest) });
  },
  career: (scenario: O.Scenario, options: O.CareerOptions): Question<T.Career> =>
    buildQuestion("career", withSubject(scenario, withSeed(options))),
  check: (scenario: O.Scenario, options: O.Changes = {}): Question<T.Check> =>
    buildQuestion("check", withSubject(scenario, options)),
  demon: (options: O.DemonOptions): Question<T.Demon> => {
    const { seed, name, fighter, power, ...blueprint } = withSeed(options);
    return buildQuestion("demon", { blueprint, seed, name, wanted: { fighter, power } });
  },
};

function buildCampaignQuestion<Reply>(
  save: string,
  call: T.Json,
  options: O.Viewing = {},
): Question<Reply> {
  return buildQuestion("campaign", { save, call, ...withViewer(options) });
}

function createCampaignQuery<News>(
  name: string,
): (save: string, options?: O.Viewing) => Question<T.Told<News>> {
  return (save, options) => buildCampaignQuestion(save, name, options);
}

function buildUpdateQuestion<News>(
  save: string,
  update: T.Json,
  options?: O.Viewing,
): Question<T.Changed<News>> {
  return buildCampaignQuestion(save, { make: update }, options);
}

type ShownQuestion = Question<T.Changed<T.Shown>>;
type ReportedQuestion = Question<T.Changed<T.Reported>>;

/** The question builder of each `campaign` call. */
export const campaignQuestions = {
  start: (scenario: O.Scenario, options: O.StartOptions = {}): ShownQuestion =>
    buildQuestion("start", withSubject(scenario, withSeed(options))),
  show: createCampaignQuery<T.Shown>("show"),
  actions: createCampaignQuery<readonly T.LegalAction[]>("actions"),
  journal: createCampaignQuery<T.Journal>("journal"),
  options: createCampaignQuery<readonly (readonly [string, T.Forecast])[]>("options"),
  odds: (save: string, action: T.Json = null, options?: O.Viewing): Question<T.Told<T.Forecast>> =>
    buildCampaignQuestion(save, { odds: action }, options),
  understand: (
    save: string,
    words: string,
    { answers, ...rest }: O.UnderstandOptions = {},
  ): Question<T.Told<T.Understood>> =>
    buildCampaignQuestion(save, { understand: { words, answers: toSettings(answers) } }, rest),
  act: (save: string, action: T.Json, { dice, ...rest }: O.ActOptions = {}): ReportedQuestion =>
    buildUpdateQuestion(save, { act: { action, dice: (dice ?? null) as T.Json } }, rest),
  /** A number is in minutes. Text is like `8 hours`, `sunrise` or `21:30`. */
  wait: (save: string, time: number | string, options?: O.Viewing): ReportedQuestion =>
    buildUpdateQuestion(save, { wait: time }, options),
  edit: (save: string, set: T.Named<T.Json> | string, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, { edit: typeof set === "string" ? set : toSettings(set) }, options),
  undo: (save: string, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, "undo", options),
  begin: (save: string, action: T.Json, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, { begin: action }, options),
  answer: (save: string, answer: number | string | T.Answer, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, { answer }, options),
  roll: (save: string, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, "roll", options),
  rollToChoice: (save: string, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, "roll-to-choice", options),
  amend: (save: string, action: T.Json, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, { amend: action }, options),
  back: (save: string, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, "back", options),
  finish: (save: string, options?: O.Viewing): ReportedQuestion =>
    buildUpdateQuestion(save, "finish", options),
  cancel: (save: string, options?: O.Viewing): ShownQuestion =>
    buildUpdateQuestion(save, "cancel", options),
};
