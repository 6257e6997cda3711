// The option schemas of each analysis, for `Form`. The library validates the values.

import type * as O from "#package/options";
import { questions } from "#package/questions";
import type { Named, Schema } from "#package/types";
import type { Analysis } from "../components/analysis.tsx";
import { buildAxisSchemas, listVariableFields, prefillValues, toSweepOptions } from "./axes.ts";

function buildObjectSchema(properties: Named<Schema>, required: string[]): Schema {
  return { type: "object", properties, required };
}

const CONDITIONS = ["comes", "control", "bound", "not loose", "loose or lasting"];

const TITLE: Schema = { description: "For the page and its chart.", examples: [] };
const GIVEN: Schema = {
  description: "Only outcomes that meet this condition count, as in “comes”.",
  examples: CONDITIONS,
};
const TRIES: Schema = {
  type: "integer",
  minimum: 1,
  description: "Adds the chance of each result at least once in so many tries.",
};
export const GOAL: Schema = {
  description: "A weighted sum of conditions and measures, as in “control - 5*loose”.",
  examples: ["control - 5*loose", "control - loose - lasting", "comes"],
};

function buildChartSchemas(measures: string[]): Named<Schema> {
  return {
    plot: { title: "Chart", enum: ["fates", "outcomes", ...measures], default: "fates" },
    view: {
      description: "How the chart shows a measure.",
      enum: ["exactly", "at-least", "at-most"],
      default: "exactly",
    },
    title: TITLE,
  };
}

export const COMPARE_SCHEMA: Schema = buildObjectSchema(
  {
    match: {
      title: "At an equal chance",
      description: "Moves each modifier to come nearest a chance, as in “comes=70%”.",
      examples: ["comes=70%", "comes=50%"],
    },
    specimens: { type: "boolean", description: "Puts our specimens before your scenarios." },
    book: {
      type: "boolean",
      title: "Against the book",
      description: "Shows each scenario with and without its house rules.",
    },
    given: GIVEN,
    tries: TRIES,
    goal: { ...GOAL, title: "Best play for a goal" },
    title: TITLE,
  },
  ["match", "specimens", "book"],
);

export const odds: Analysis = {
  title: "The question",
  isScenarioFirst: true,
  displayKeys: ["plot", "view", "title"],
  buildSchema: (_subject, _options, measures) =>
    buildObjectSchema(
      {
        ...buildChartSchemas(measures),
        given: GIVEN,
        tries: TRIES,
        dice: { description: "Rolls already made, as in “14, 3”.", examples: [] },
        player: { type: "boolean", title: "Players' view", description: "Hides the GM's secrets." },
      },
      ["plot", "view", "given"],
    ),
  buildQuestion: ({ scenario, scripts }, options) =>
    questions.odds(scenario, { ...options, ...scripts }),
};

export const best: Analysis = {
  title: "Make every choice so as to maximise",
  displayKeys: ["plot", "view", "title"],
  buildSchema: (_subject, _options, measures) =>
    buildObjectSchema(
      { goal: { ...GOAL, default: "control - 5*loose" }, ...buildChartSchemas(measures) },
      ["goal"],
    ),
  buildQuestion: ({ scenario, scripts }, options) =>
    questions.best(scenario, { ...options, ...scripts } as O.BestOptions),
};

export const sweep: Analysis = {
  title: "Vary one field or two",
  displayKeys: ["lines", "title"],
  prefill: prefillValues,
  buildSchema: (subject, options) =>
    buildObjectSchema(
      {
        ...buildAxisSchemas(subject, options),
        plot: {
          type: "array",
          items: { examples: CONDITIONS, default: "control" },
          description: "Conditions or goals to draw, in place of the usual chances.",
        },
        lines: { type: "boolean", description: "Draws two fields as lines, not as a heat map." },
        given: GIVEN,
        title: TITLE,
      },
      ["field", "values", "second_field", "second_values", "plot"],
    ),
  buildQuestion: (subject, options) =>
    questions.sweep(subject.scenario, toSweepOptions(subject, options)),
};

export const solve: Analysis = {
  title: "Find the values",
  displayKeys: ["title"],
  buildSchema: (subject, options) =>
    buildObjectSchema(
      {
        ...buildAxisSchemas(subject, options),
        want: {
          description: "As in “control>=80% and loose<3%”. If all three are blank, “control>=70%”.",
          examples: ["control>=70%", "control>=80% and loose<3%"],
        },
        maximise: GOAL,
        minimise: { examples: ["loose", "lasting"] },
        given: GIVEN,
        title: TITLE,
      },
      ["field", "values", "want", "maximise", "minimise"],
    ),
  buildQuestion: (subject, options) => {
    const objective = options.want ?? options.maximise ?? options.minimise;
    const defaults = objective === undefined ? { want: "control>=70%" } : {};
    return questions.solve(subject.scenario, { ...toSweepOptions(subject, options), ...defaults });
  },
};

export const career: Analysis = {
  title: "Play many campaigns",
  displayKeys: ["title"],
  buildSchema: (subject) => {
    const summonerPaths = [...listVariableFields(subject).keys()].filter((path) =>
      path.startsWith("summoner."),
    );
    const buildIntegerSchema = (
      defaultValue: number,
      minimum: number,
      description: string,
    ): Schema => ({
      type: "integer",
      default: defaultValue,
      minimum,
      description,
    });
    return buildObjectSchema(
      {
        rites: buildIntegerSchema(12, 1, "The casts in each campaign."),
        rest_hours: buildIntegerSchema(24, 0, "The time between two casts."),
        runs: buildIntegerSchema(1000, 1, "More campaigns narrow the intervals."),
        release: { type: "boolean", default: true, description: "Lets each demon go at once." },
        restore: {
          type: "array",
          items: { enum: summonerPaths },
          description: "Fields that are set back before each cast.",
        },
        seed: { default: "1", description: "The same seed gives the same answer." },
        title: TITLE,
      },
      [],
    );
  },
  buildQuestion: ({ scenario, scripts }, options) =>
    questions.career(scenario, { ...options, ...scripts } as O.CareerOptions),
};
