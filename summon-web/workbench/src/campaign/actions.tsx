import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { campaignQuestions } from "#package/questions";
import type { Json, LegalAction, Schema, Table } from "#package/types";
import { Collapsible } from "../components/collapsible.tsx";
import { Html, QueryError } from "../components/page.tsx";
import { useTask } from "../components/use-task.tsx";
import { useAnswer } from "../engine/use-answer.ts";
import { Form } from "../form/field.tsx";
import { formatLabel, isTable } from "../form/shape.ts";
import { applySteps, getViewing, type Step } from "./session.ts";
import type { StoredCampaign } from "./store.ts";

function setAtPath(target: Json | undefined, [key, ...rest]: string[], value: Json): Json {
  if (!key) return value;
  const table = isTable(target) ? target : {};
  return { ...table, [key]: setAtPath(table[key], rest, value) };
}

/** Builds a schema whose keys are the paths of the action's unset fields. */
function buildActionSchema({ fields }: LegalAction): Schema {
  const properties = fields.map(({ path, help, schema }) => {
    const title = formatLabel(path.split(".").at(-1) ?? "");
    return [path, { ...schema, title, description: help || schema.description }];
  });
  const required = fields.filter((field) => field.required).map((field) => field.path);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

interface ActionFormProps {
  campaign: StoredCampaign;
  legalAction: LegalAction;
  onDone: () => void;
}

function ActionForm({ campaign, legalAction, onDone }: ActionFormProps): JSX.Element {
  const [fieldValues, setFieldValues] = useState<Table>({});
  const action = Object.entries(fieldValues).reduce(
    (action, [path, value]) => setAtPath(action, path.split("."), value ?? null),
    legalAction.action,
  );
  const odds = useAnswer(campaignQuestions.odds(campaign.save, action, getViewing()), ["html"]);
  const { runTask, refusal, errorAlert } = useTask();
  // A missing field is not shown as an error until the action is submitted.
  const inputRefusal = odds.refusal?.code === "missing" ? undefined : odds.refusal;
  const renderButton = (label: string, step: Step, className = ""): JSX.Element => (
    <button
      type="button"
      class={className}
      onClick={() => runTask(() => applySteps(campaign, step).then(onDone))}
    >
      {label}
    </button>
  );
  return (
    <div class="chosen">
      <p class="muted">{formatLabel(legalAction.words.replace(`${legalAction.label}: `, ""))}</p>
      <Form
        schema={buildActionSchema(legalAction)}
        value={fieldValues}
        onChange={setFieldValues}
        refusal={inputRefusal ?? refusal}
      />
      {errorAlert ?? (inputRefusal && <QueryError query={odds} />)}
      <div class="row">
        {renderButton(
          "Do it",
          (save, options) => campaignQuestions.act(save, action, options),
          "primary",
        )}
        {renderButton("Die by die", (save, options) =>
          campaignQuestions.begin(save, action, options),
        )}
      </div>
      {!odds.refusal && (
        <Collapsible title="The odds" defaultOpen>
          <Html html={odds.answer?.html ?? ""} />
        </Collapsible>
      )}
    </div>
  );
}

export function ActionList({ campaign }: { campaign: StoredCampaign }): JSX.Element {
  const query = useAnswer(campaignQuestions.actions(campaign.save, getViewing()));
  const [selectedKey, setSelectedKey] = useState<string>();
  const legalActions = query.answer?.json?.news ?? [];
  const getActionKey = (entry: LegalAction): string => JSON.stringify(entry.action);
  const legalAction = legalActions.find((entry) => getActionKey(entry) === selectedKey);
  const getVerb = (entry: LegalAction): string => entry.label.split(" ", 1)[0] ?? "";
  const renderActionButton = (entry: LegalAction, isGrouped: boolean): JSX.Element => {
    const rest = entry.label.slice(getVerb(entry).length);
    const fullLabel = formatLabel(getVerb(entry)) + rest;
    return (
      <button
        key={getActionKey(entry)}
        type="button"
        class="small"
        title={entry.words}
        aria-label={fullLabel}
        aria-pressed={entry === legalAction}
        onClick={() => setSelectedKey(entry === legalAction ? undefined : getActionKey(entry))}
      >
        {isGrouped && rest ? rest : fullLabel}
      </button>
    );
  };
  /** Renders one row for all verbs with a single action, then one row for each other verb. */
  const renderRows = (actions: LegalAction[], heading?: string): JSX.Element[] => {
    const byVerb = Map.groupBy(actions, getVerb);
    const getGroupKey = (entry: LegalAction): string =>
      byVerb.get(getVerb(entry))?.[1] ? getVerb(entry) : "";
    const groups = [...Map.groupBy(actions, getGroupKey)].sort(
      ([a], [b]) => Number(!!a) - Number(!!b),
    );
    return groups.map(([verb, members], index) => (
      <div key={verb} class="row actions">
        {heading && index === 0 && <h3>{heading}</h3>}
        {verb && <span>{formatLabel(verb)}</span>}
        {members.map((entry) => renderActionButton(entry, verb !== ""))}
      </div>
    ));
  };
  return (
    <section class="card" aria-label="Actions" aria-busy={!query.isSettled}>
      <h2>What now?</h2>
      <QueryError query={query} />
      {renderRows(legalActions.filter((entry) => !entry.gm))}
      {renderRows(
        legalActions.filter((entry) => entry.gm),
        "For the GM",
      )}
      {legalAction && (
        <ActionForm
          key={selectedKey}
          campaign={campaign}
          legalAction={legalAction}
          onDone={() => setSelectedKey(undefined)}
        />
      )}
    </section>
  );
}
