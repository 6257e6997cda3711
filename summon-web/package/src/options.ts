// The options of each call. Their names match the command's options.

import type { Answer, Json, Table } from "./types.ts";

/** A plain object, the text of a TOML file, or a ritual's name for its example. */
export type Scenario = Table | string;

/** From 0 to 2^64 - 1. A `number` must be a safe integer. The default is random. */
export type Seed = string | bigint | number;

/** Rolls and choices, as typed (`"76, 6+6+1, dismiss"`) or as a list. */
export type Dice = string | readonly (number | string | Answer)[];

/** A field and its values: `"summoner.pow=10..20"`, `"demon.rank=1,2,3"`, or an object. */
export type Axis = string | { path: string; values: readonly Json[] };

export interface WithScripts {
  /** The source of each Rhai script, by the name that `ritual` gives it. */
  scripts?: Readonly<Record<string, string>>;
}

export interface Changes extends WithScripts {
  /** Fields to override, by path. */
  set?: Readonly<Record<string, Json>>;
  /** House rules that override the scenario's. */
  rules?: Table | string;
}

export interface Viewing {
  /** Hides what only the GM may see. */
  player?: boolean;
}

export interface Conditioned extends Changes {
  /** Only outcomes that meet these conditions count. */
  given?: string | readonly string[];
}

export interface OddsOptions extends Conditioned, Viewing {
  /** Rolls already made. */
  dice?: Dice;
  /** Adds the chance of each result occurring at least once in this number of tries. */
  tries?: number;
}

export interface BestOptions extends Changes {
  /** The expression to maximise, such as `bound - 5*loose`. */
  goal: string;
}

export interface PlayOptions extends Changes {
  /** Generates each `?` in `dice`. Pass the same seed at every step. */
  seed?: Seed;
  dice?: Dice;
  /** Makes each choice by best play for this goal. */
  goal?: string;
}

export interface RollOptions extends PlayOptions, Viewing {}

export interface TallyOptions extends Omit<RollOptions, "dice"> {
  times: number;
}

export interface CompareOptions extends Conditioned {
  /** The label of each scenario. */
  labels?: readonly string[];
  /** Prepends each game's specimens, which are the default if there are no scenarios. */
  specimens?: boolean;
  /** Compares each scenario with and without its house rules. */
  book?: boolean;
  /** Sets each scenario's `plan.modifier` to come nearest a chance, such as `comes=70%`. */
  match?: string;
  /** Makes each choice by best play for this goal. */
  goal?: string;
  tries?: number;
}

export interface SweepOptions extends Conditioned {
  /** One or two fields. */
  vary: Axis | readonly Axis[];
  /** Goals to evaluate at every point, such as `quality>=3`. */
  plot?: string | readonly string[];
  /** The label of each scenario, if there are several. */
  labels?: readonly string[];
}

export interface SolveOptions extends Conditioned {
  vary: Axis | readonly Axis[];
  /** The constraints to satisfy, such as `control>=80% and loose<3%`. */
  want?: string;
  maximise?: string;
  minimise?: string;
}

export interface CareerOptions extends Changes {
  rites: number;
  runs: number;
  rest_hours?: number;
  seed?: Seed;
  /** Releases each demon immediately. */
  release?: boolean;
  /** Fields that are reset before each cast, such as `summoner.arcane_energy`. */
  restore?: readonly string[];
}

export interface DemonOptions {
  rank: number;
  wizardry: number;
  seed?: Seed;
  /** A number or dice. Rank 5 needs this and `points`. */
  pow?: number | string;
  points?: number | string;
  name?: string;
  fighter?: boolean;
  /** A power that the demon must have. */
  power?: string;
}

export interface StartOptions extends Changes {
  seed?: Seed;
  /** In minutes from the midnight that begins day 1. */
  clock?: { now: number; sunrise: number; sunset: number };
}

export interface ActOptions extends Viewing {
  /** All the action's dice. By default they are generated. */
  dice?: Dice;
}

export interface UnderstandOptions extends Viewing {
  /** The values given so far, by field path. */
  answers?: Readonly<Record<string, string>>;
}

/** Display options. A page ignores those that do not apply to it. */
export interface Look {
  title?: string;
  /** The quantity that an odds chart shows: `fates`, `outcomes` or a measure. */
  plot?: string;
  /** Whether a measure's chart shows exact or cumulative probabilities. */
  view?: "exactly" | "at-least" | "at-most";
  /** Draws a sweep of two fields as lines, and not as a heat map. */
  lines?: boolean;
}
