// The selected scenario, with its ritual's metadata.

import type { WithScripts } from "#package/options";
import { questions } from "#package/questions";
import type { About, Table } from "#package/types";
import { type QueryState, useAnswer } from "../engine/use-answer.ts";
import { SCRIPT_NAME, work } from "./work.ts";

export interface Subject {
  ritual: string;
  about: About;
  scenario: Table;
  /** The script sources to pass with every question about the scenario. */
  scripts: WithScripts;
}

export function useSubject(ritual: string): [Subject | undefined, QueryState<About>] {
  const { script = "", scenarios } = work.value;
  const scripts = ritual === SCRIPT_NAME ? { scripts: { [SCRIPT_NAME]: script } } : {};
  const query = useAnswer(questions.about(ritual, scripts));
  const about = query.answer?.json;
  if (about?.title.ritual !== ritual) return [undefined, query];
  // A script's unset fields use their defaults, so they follow edits to its source.
  const example = ritual === SCRIPT_NAME ? {} : about.scenario;
  const current = Object.hasOwn(scenarios, ritual) ? scenarios[ritual] : example;
  return [{ ritual, about, scenario: { ...current, ritual }, scripts }, query];
}
