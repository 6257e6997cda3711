// The replies, which are the command's JSON. Each may carry more keys than are named here.

export type Json = null | boolean | number | string | readonly Json[] | Table;
export interface Table {
  readonly [key: string]: Json | undefined;
}

/** A reduced fraction, such as `"1713/2000"`. */
export type Fraction = string;
export type Fate = "absent" | "dismissed" | "loose" | "parley" | "serving" | "bound";
export type Harm = "none" | "passing" | "lasting";
export type Provenance = "text" | "parent" | "ours";

/** A partial map, which omits the keys whose probability or count is zero. */
export type By<Key extends string, Value> = Readonly<Partial<Record<Key, Value>>>;
export type Named<Value> = Readonly<Record<string, Value>>;

export type PageFormat = "html" | "svg" | "csv" | "markdown" | "text";
export type Format = PageFormat | "json";

/** One answer, in each requested format that it supports. */
export interface Answered<Reply> extends Partial<Record<PageFormat, string>> {
  json?: Reply;
  /** For a paused run: its log so far, and the next roll or choice, as text. */
  prompt?: { lines: string; question: string | null };
}

export interface Title {
  ritual: string;
  game: string;
  title: string;
  credit: string;
}

export interface Ruling {
  id: string;
  provenance: Provenance;
  rule: string;
  /** The field of `rulings` that changes it. */
  switch: string | null;
  default: Json;
}

/** The subset of JSON Schema that scenarios and actions use. */
export interface Schema {
  title?: string;
  description?: string;
  type?: string | readonly string[];
  default?: Json;
  examples?: readonly Json[];
  const?: Json;
  enum?: readonly Json[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Named<Schema>;
  required?: readonly string[];
  oneOf?: readonly Schema[];
  anyOf?: readonly Schema[];
}

export interface About {
  title: Title;
  rulings: readonly Ruling[];
  /** A commented scenario in TOML. */
  example: string;
  /** That scenario with every default filled in, unless the rules refuse it. */
  scenario: Table | null;
  schema: Schema;
  /** The schema of its campaign's actions, if it has a campaign. */
  actions: Schema | null;
}

export interface Creature {
  name: string;
  ritual: string;
  demon: Table;
  /** The fields that no source gives. */
  needs: readonly string[];
}

export interface HouseRule {
  field: string;
  value: Json;
  book: Json;
}

export interface Ruled {
  /** The rulings that differ from the book. */
  house_rules: readonly HouseRule[];
}

export interface Breakdown {
  fate: By<Fate, Fraction>;
  harm: By<Harm, Fraction>;
  /** The chance of each value of each measure. */
  measures: Named<Named<Fraction>>;
  outcomes: readonly { result: string; words: string; probability: Fraction }[];
}

export interface Solved extends Breakdown, Ruled {
  statistics: Named<{ mean: Fraction; variance: Fraction }>;
  at_least_once?: { tries: number; fate: By<Fate, Fraction>; harm: By<Harm, Fraction> };
}

export interface Odds extends Solved {
  ritual: string;
  price: string;
  casting_time: string;
  /** For each measure, the chance of each value or more. */
  at_least: Named<Named<Fraction>>;
  at_most: Named<Named<Fraction>>;
  /** The ids of our own rulings on which the odds depend. */
  rests_on: readonly string[];
}

/** A condition on one figure: an inclusive range of numbers, or a category. */
export interface Bound {
  figure: string;
  least: number | null;
  most: number | null;
  /** The chart row, option or text that the figure must equal, or `unset` if it must have no value. */
  equals: string | null;
}

/** One line of a policy. It applies if every bound in `when` holds. */
export interface Maxim {
  /** The option to choose, or null for the standing order. */
  option: string | null;
  when: readonly Bound[];
}

/** The policy for one choice. The first maxim that applies gives the best option. */
export interface Advice {
  choice: string;
  maxims: readonly Maxim[];
  /** Whether some maxim applies in every case. */
  complete: boolean;
}

export interface Best extends Odds {
  goal: string;
  value: Fraction;
  standing_value: Fraction;
  advice: readonly Advice[];
  policy: readonly { choice: string; when: Named<Json>; option: string }[];
}

export type Answer =
  | { total: number }
  | { faces: readonly number[] }
  | { choice: string }
  | { numbered: number }
  | "generate";

export type Line = { key: string; what: string; secret?: boolean } & (
  | { kind: "roll"; dice: string | number; faces: readonly number[]; total: number }
  | { kind: "modifier" | "figure"; value: number }
  | { kind: "choice"; chosen: string }
  | { kind: "remark" }
);

export type Need = { key: string; what: string; secret?: boolean } & (
  | { kind: "roll"; dice: string | number }
  | { kind: "choice"; options: readonly string[]; usual: string }
);

export interface Outcome {
  result: string;
  words: string;
  fate: Fate | null;
  harm: Harm;
  measures: Named<number>;
}

export interface Run extends Pick<Outcome, "fate" | "harm" | "measures"> {
  outcome: Outcome & { detail?: Json };
  log: readonly Line[];
}

export interface Rolled extends Ruled {
  ritual: string;
  /** Null if every die was typed, and absent for players. */
  seed?: string | null;
}

export interface Roll extends Rolled, Run {}

export interface Tally extends Rolled {
  times: number;
  fate: By<Fate, number>;
  harm: By<Harm, number>;
}

export interface Outlook {
  option: string | null;
  odds: Breakdown;
  value: Fraction | null;
}

export type Play =
  | { done: Run; needs?: never }
  | { done?: never; needs: { log: readonly Line[]; need: Need; outlooks: readonly Outlook[] } };

export interface Compared extends Breakdown, Ruled {
  label: string;
  ritual: string;
  scenario: Table;
  price: string;
  casting_time: string;
  headline: Readonly<Record<"comes" | "control" | "loose" | "passing" | "lasting", Fraction>>;
  difference?: Table;
}

export interface Refused {
  refused: string;
  code: string;
  field: string;
}

export type Swept = { inputs: Table } & (Breakdown | Refused);

export interface Solve extends Ruled {
  values: readonly Json[];
  reached: readonly Fraction[];
  refused: readonly Json[];
  refusals: readonly Refused[];
}

/** A career simulation. Every number is a count of runs. */
export interface Career extends Ruled {
  seed: string;
  runs: number;
  ever: By<Fate, number>;
  ever_harm: By<Harm, number>;
  rites: readonly { fate: By<Fate, number>; harm: By<Harm, number>; refused: number }[];
}

export interface Check {
  solved: number;
  refused: number;
  untried: number;
  choices_untried: number;
  never_reached: readonly string[];
  failures: readonly Table[];
}

export interface Demon {
  seed: string;
  rank: number;
  attributes: Named<number>;
  skills: Named<number>;
  hit_points: number;
  powers: readonly { power: string; words: string }[];
  /** The value for a scenario's `demon.build`. */
  build: Table;
  /** The value for a scenario's `demon`, for a wizard with the same Wizardry. */
  demon: Table;
  stat_block: string;
}

export interface Clock {
  now: number;
  sunrise: number;
  sunset: number;
}

export interface Dated<Event> {
  at: Clock;
  event: Event;
}

export interface Sheet {
  name: string;
  stats: readonly { label: string; value: number | boolean | string }[];
}

export interface Shown extends Ruled {
  game: string;
  clock: Clock;
  summoner: Sheet;
  demons: readonly Sheet[];
  /** The action in progress. */
  pending: { log: readonly Line[]; need: Need | null } | null;
}

export interface Reported extends Ruled {
  outcome: Outcome | null;
  /** In minutes. */
  elapsed: number;
  log: readonly Line[];
  /** `data` is the game-specific representation of each event. */
  events: readonly Dated<{ words: string; data: Json; secret?: true }>[];
  clock: Clock;
}

export interface Forecast extends Solved {
  events: readonly { words: string; probability: Fraction }[];
}

export interface Field {
  path: string;
  required: boolean;
  help: string;
  schema: Schema;
}

export interface LegalAction {
  /** The action's 1-based index in the list. */
  number: number;
  action: Json;
  /** A short description, for a button. */
  label: string;
  words: string;
  /** Whether only the GM takes it. */
  gm: boolean;
  /** The required fields that are unset. If it is empty, `action` is valid as it is. */
  needs: readonly string[];
  /** The unset fields, required or optional, each with its path in `action`. */
  fields: readonly Field[];
}

export type Understood =
  | { several: readonly LegalAction[] }
  | { asks: { field: Field; problem: Table | null; so_far: string; bestiary: readonly string[] } }
  | { ready: LegalAction };

export interface Journal {
  entries: readonly {
    at: Clock;
    what: string;
    rolls: readonly string[];
    outcome: string | null;
    events: readonly Dated<string>[];
  }[];
  /** Whether earlier entries have been discarded. */
  abridged: boolean;
}

/** The reply to a call that changes nothing. `news` is the command's JSON. */
export interface Told<News> {
  save: null;
  news: News;
}

export interface Changed<News> {
  /** The new save. It contains the GM's secrets, whichever viewer was requested. */
  save: string;
  news: News;
}
