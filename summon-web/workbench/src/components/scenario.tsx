import type { JSX } from "preact";
import { questions } from "#package/questions";
import type { Refusal } from "#package/refusal";
import type { Table } from "#package/types";
import { getScriptFileName } from "../drafts/store.ts";
import { runJob } from "../engine/queue.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { Form } from "../form/field.tsx";
import { CREATURE_KEY } from "../form/groups.tsx";
import { formatLabel, isTable, isWithinPath } from "../form/shape.ts";
import { MAX_COMPARED } from "../state/link.ts";
import { showNotice, showWarning } from "../state/notice.ts";
import type { Subject } from "../state/subject.ts";
import { replaceWork, SCRIPT_NAME, updateWork, withScenario, work } from "../state/work.ts";
import { Collapsible } from "./collapsible.tsx";
import { downloadFile, OpenFile } from "./files.tsx";

const SECTIONS = { summoner: "Summoner", demon: "Demon", plan: "Plan", rulings: "House rules" };

export function RitualPicker(): JSX.Element {
  const titles = useAnswer(questions.list()).answer?.json ?? [];
  const formatRitualName = (ritual: string, game: string): string => {
    const [, kind] = ritual.split("-");
    return kind ? `${game}: ${kind}` : game;
  };
  return (
    <label class="picker">
      Game
      <select
        value={work.value.ritual}
        onChange={(event) => updateWork({ ritual: event.currentTarget.value })}
      >
        {titles.map(({ ritual, game }) => (
          <option key={ritual} value={ritual}>
            {formatRitualName(ritual, game)}
          </option>
        ))}
        {work.value.script !== undefined && <option value={SCRIPT_NAME}>Your script</option>}
      </select>
    </label>
  );
}

interface ScenarioFormProps {
  subject: Subject;
  refusal: Refusal | undefined;
  /** The sections that are initially expanded. */
  openSections?: string[];
  hiddenSections?: string[];
}

export function ScenarioForm(props: ScenarioFormProps): JSX.Element {
  const { subject, refusal, openSections = [], hiddenSections = [] } = props;
  const { ritual, about, scenario } = subject;
  const setSection = (key: string, value: Table): void => {
    const [previous, creature] = [scenario[key], value[CREATURE_KEY]];
    const changes = withScenario(ritual, { ...scenario, [key]: value });
    // Choosing a creature replaces every field of its section.
    if (creature && isTable(previous) && creature !== previous[CREATURE_KEY]) {
      replaceWork(changes, `${formatLabel(String(creature))} replaced your ${key}.`);
    } else {
      updateWork(changes);
    }
  };
  const renderSection = ([key, title]: [string, string]): JSX.Element | false => {
    const schema = about.schema.properties?.[key] ?? {};
    return (
      !hiddenSections.includes(key) &&
      Object.keys(schema.properties ?? {}).length > 0 && (
        <Collapsible
          key={`${ritual} ${key}`}
          class="section"
          title={title}
          defaultOpen={openSections.includes(key)}
          forceOpen={isWithinPath(refusal?.field ?? "", key)}
        >
          <Form
            schema={schema}
            path={key}
            value={scenario[key]}
            refusal={refusal}
            rulings={about.rulings}
            onChange={(value) => setSection(key, value)}
          />
        </Collapsible>
      )
    );
  };
  return <div>{Object.entries(SECTIONS).map(renderSection)}</div>;
}

function addToComparison({ ritual, about, scenario }: Subject): void {
  const { compared, script, draft } = work.value;
  if (compared.length >= MAX_COMPARED) {
    showWarning(`A comparison holds at most ${MAX_COMPARED} scenarios.`);
    return;
  }
  let suffix = 1;
  while (compared.some((entry) => entry.label === `${about.title.game} ${suffix}`)) suffix += 1;
  const label = `${about.title.game} ${suffix}`;
  const scriptFields = ritual === SCRIPT_NAME && script !== undefined ? { script, draft } : {};
  updateWork({ compared: [...compared, { label, scenario, ...scriptFields }] });
  showNotice(`“${label}” is now on the Compare screen.`);
}

/** A scenario may name the editor's script by either of its file names. */
async function openScenario(text: string, fileName: string): Promise<void> {
  const { ritual: currentRitual, script = "" } = work.value;
  const scriptNames = currentRitual === SCRIPT_NAME ? [SCRIPT_NAME, getScriptFileName()] : [];
  const scripts = Object.fromEntries(scriptNames.map((name) => [name, script]));
  const request = /\.json$/i.test(fileName) ? { json: text } : { toml: text };
  const question = { call: "read-file", request, scripts };
  const { json } = await runJob<Table>({ question, formats: ["json"] });
  const ritual = scriptNames.includes(String(json?.ritual)) ? SCRIPT_NAME : String(json?.ritual);
  replaceWork(withScenario(ritual, { ...json, ritual }), `${fileName} replaced your scenario.`);
}

function downloadScenario({ ritual, scenario }: Subject): void {
  const saved = ritual === SCRIPT_NAME ? { ...scenario, ritual: getScriptFileName() } : scenario;
  downloadFile("scenario.json", JSON.stringify(saved, null, 2));
}

function PresetButtons({ ritual, about }: Subject): JSX.Element {
  const specimens = useAnswer(questions.compare()).answer?.json ?? [];
  const example = ritual === SCRIPT_NAME ? {} : (about.scenario ?? {});
  const presets = [{ label: "the example", ritual, scenario: example }, ...specimens];
  return (
    <div class="row">
      <span>Start from</span>
      {presets
        .filter((preset) => preset.ritual === ritual)
        .map(({ label, scenario }) => {
          const name = label.split(" ").at(-1) ?? "";
          const loadScenario = (): void =>
            replaceWork(withScenario(ritual, scenario), `The ${name} replaced your scenario.`);
          return (
            <button key={label} type="button" class="small" onClick={loadScenario}>
              {formatLabel(name)}
            </button>
          );
        })}
    </div>
  );
}

export function ScenarioTools({ subject }: { subject: Subject }): JSX.Element {
  return (
    <div class="tools">
      <PresetButtons {...subject} />
      <div class="row">
        <button type="button" class="small" onClick={() => addToComparison(subject)}>
          Add to comparison
        </button>
        <OpenFile label="Open file" accept=".toml,.json" onOpen={openScenario} />
        <button type="button" class="small" onClick={() => downloadScenario(subject)}>
          Save file
        </button>
      </div>
    </div>
  );
}
