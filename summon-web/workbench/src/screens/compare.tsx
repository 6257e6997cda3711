import type { JSX } from "preact";
import type { CompareOptions, Look } from "#package/options";
import { type Question, questions } from "#package/questions";
import type { Table } from "#package/types";
import { PAGE_FORMATS, Page } from "../components/page.tsx";
import { findDraft } from "../drafts/store.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { Form } from "../form/field.tsx";
import type { ComparisonEntry } from "../state/link.ts";
import {
  getOptionsState,
  navigateTo,
  replaceWork,
  updateWork,
  withScenario,
  work,
} from "../state/work.ts";
import { COMPARE_SCHEMA } from "./analyses.ts";

/** The current text of the script that `entry` is a snapshot of, if it has changed since. */
function findNewerScript(entry: ComparisonEntry): string | undefined {
  if (entry.script === undefined) return undefined;
  const { draft, script } = work.value;
  // An entry from a link may have no draft id. It is then compared with the editor's script.
  const isInEditor = entry.draft === undefined || entry.draft === draft;
  const versions = [findDraft(entry.draft)?.source, isInEditor ? script : undefined];
  return versions.find((version) => version !== undefined && version !== entry.script);
}

/** Scenarios with the same script source get the same script name, to count as one ritual. */
function buildComparison(entries: ComparisonEntry[], options: Table): Question<unknown> {
  const sources = [...new Set(entries.flatMap((entry) => entry.script ?? []))];
  const getScriptName = (source: string): string => `script-${sources.indexOf(source) + 1}.rhai`;
  const scenarios = entries.map(({ scenario, script }) =>
    script === undefined ? scenario : { ...scenario, ritual: getScriptName(script) },
  );
  const scripts = Object.fromEntries(sources.map((source) => [getScriptName(source), source]));
  const labels = entries.map((entry) =>
    findNewerScript(entry) === undefined ? entry.label : `${entry.label} (earlier script)`,
  );
  return questions.compare(scenarios, { ...options, labels, scripts } as CompareOptions);
}

function ComparisonRow({ entry, index }: { entry: ComparisonEntry; index: number }): JSX.Element {
  const { compared } = work.value;
  const { label, scenario, script, draft } = entry;
  const newerScript = findNewerScript(entry);
  const exploreEntry = (): void => {
    const changes = withScenario(String(scenario.ritual), scenario);
    const scriptChanges = script === undefined ? {} : { script, draft };
    replaceWork({ ...changes, ...scriptChanges }, `“${label}” replaced your scenario.`, "explore");
  };
  const removeEntry = (): void =>
    replaceWork({ compared: compared.toSpliced(index, 1) }, `“${label}” was removed.`);
  const updateScript = (): void =>
    replaceWork(
      { compared: compared.with(index, { ...entry, script: newerScript }) },
      `“${label}” now uses the current script.`,
    );
  return (
    <li>
      <div class="row">
        <input
          aria-label={`Label of scenario ${index + 1}`}
          value={label}
          onInput={({ currentTarget }) =>
            updateWork({ compared: compared.with(index, { ...entry, label: currentTarget.value }) })
          }
        />
        <button type="button" class="small" aria-label={`Explore ${label}`} onClick={exploreEntry}>
          Explore
        </button>
        <button type="button" class="small" aria-label={`Remove ${label}`} onClick={removeEntry}>
          ×
        </button>
      </div>
      {newerScript !== undefined && (
        <div class="row">
          <span class="at-risk">Its script has changed since it was added.</span>
          <button type="button" class="small" aria-label={`Update ${label}`} onClick={updateScript}>
            Update
          </button>
        </div>
      )}
    </li>
  );
}

export function Compare(): JSX.Element {
  const { compared } = work.value;
  const [options, setOptions] = getOptionsState("compare");
  const { title, ...questionOptions } = options;
  const query = useAnswer(buildComparison(compared, questionOptions), PAGE_FORMATS, {
    title,
  } as Look);
  return (
    <div class="bench answer-first">
      <section class="card inputs" aria-label="Inputs">
        <div class="asked">
          <h2>Your scenarios</h2>
          {compared.length === 0 && (
            <p class="muted">
              These are our novice, adept and master of each game. To compare your own, set one up
              and choose “Add to comparison”.
            </p>
          )}
          <ul class="entries">
            {compared.map((entry, index) => (
              <ComparisonRow key={index} entry={entry} index={index} />
            ))}
          </ul>
          <button type="button" class="primary" onClick={() => navigateTo("explore")}>
            Set up a scenario
          </button>
        </div>
        <div class="asked">
          <h2>How to compare</h2>
          <Form
            schema={COMPARE_SCHEMA}
            value={options}
            onChange={setOptions}
            refusal={query.refusal}
          />
        </div>
      </section>
      <div class="outputs">
        <Page query={query} fileStem="comparison" />
      </div>
    </div>
  );
}
