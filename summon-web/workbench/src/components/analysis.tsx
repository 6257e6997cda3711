import type { ComponentChildren, JSX } from "preact";
import type { Look } from "#package/options";
import type { Question } from "#package/questions";
import type { Refusal } from "#package/refusal";
import type { Breakdown, Format, Schema, Table } from "#package/types";
import { useAnswer } from "../engine/use-answer.ts";
import { Form } from "../form/field.tsx";
import { type Subject, useSubject } from "../state/subject.ts";
import { getOptionsState, screen, work } from "../state/work.ts";
import { Html, PAGE_FORMATS, Page, QueryError } from "./page.tsx";
import { RitualPicker, ScenarioForm, ScenarioTools } from "./scenario.tsx";

/** Calls `renderScreen` once the selected ritual's metadata has loaded. */
export function WithSubject({
  renderScreen,
}: {
  renderScreen: (subject: Subject) => JSX.Element;
}): JSX.Element {
  const [subject, query] = useSubject(work.value.ritual);
  return (
    <>
      <div class="row subject">
        <RitualPicker />
        <p>{subject?.about.title.title}</p>
      </div>
      {subject ? renderScreen(subject) : <QueryError query={query} />}
    </>
  );
}

interface ScenarioLayoutProps {
  subject: Subject;
  refusal: Refusal | undefined;
  /** The form for the question's options. */
  optionsForm?: JSX.Element | undefined;
  /** Whether the scenario's form is expanded and precedes `optionsForm`. */
  isScenarioFirst?: boolean | undefined;
  /** A chart that stays visible on a narrow screen. */
  previewSvg?: string | undefined;
  children: ComponentChildren;
}

/** A two-column layout: the forms, and their answer. */
export function ScenarioLayout(props: ScenarioLayoutProps): JSX.Element {
  const { subject, refusal, optionsForm, isScenarioFirst, previewSvg, children } = props;
  const openSections = isScenarioFirst ? ["summoner", "demon", "plan"] : [];
  return (
    <div class="bench">
      <section class="card inputs" aria-label="Inputs">
        {!isScenarioFirst && optionsForm}
        <ScenarioForm subject={subject} refusal={refusal} openSections={openSections} />
        {isScenarioFirst && optionsForm}
        <ScenarioTools subject={subject} />
        {isScenarioFirst && previewSvg && !refusal && (
          <div class="glimpse" aria-hidden="true">
            <Html html={previewSvg} />
          </div>
        )}
      </section>
      <div class="outputs">{children}</div>
    </div>
  );
}

/** One kind of question about a scenario: its options' schema and its question builder. */
export interface Analysis {
  title: string;
  isScenarioFirst?: boolean;
  /** `measures` lists the measures in the last answer, if it has any. */
  buildSchema: (subject: Subject, options: Table, measures: string[]) => Schema;
  /** Fills in options: initially, and then on each change from `previous` to `next`. */
  prefill?: (subject: Subject, next: Table, previous?: Table) => Table;
  /** The keys of the display options, which are not sent with the question. */
  displayKeys: (keyof Look)[];
  buildQuestion: (subject: Subject, options: Table) => Question<unknown>;
}

/** `options`, with the schema's default for each that is not given. */
function withDefaults(schema: Schema, options: Table): Table {
  const fields = Object.entries(schema.properties ?? {});
  return { ...Object.fromEntries(fields.map(([key, field]) => [key, field.default])), ...options };
}

interface AnalysisScreenProps {
  subject: Subject;
  analysis: Analysis;
  children?: ComponentChildren;
}

export function AnalysisScreen({ subject, analysis, children }: AnalysisScreenProps): JSX.Element {
  const [options, setOptions] = getOptionsState(
    `${screen.value} ${subject.ritual}`,
    analysis.prefill?.(subject, {}),
  );
  const changeOptions = (next: Table): void =>
    setOptions(analysis.prefill?.(subject, next, options) ?? next);
  const entries = Object.entries(withDefaults(analysis.buildSchema(subject, options, []), options));
  const pickOptions = (isDisplay: boolean): Table =>
    Object.fromEntries(
      entries.filter(
        ([key]) => analysis.displayKeys.some((displayKey) => displayKey === key) === isDisplay,
      ),
    );
  const formats: Format[] = analysis.displayKeys.includes("plot")
    ? ["json", ...PAGE_FORMATS]
    : PAGE_FORMATS;
  const query = useAnswer(
    analysis.buildQuestion(subject, pickOptions(false)),
    formats,
    pickOptions(true),
  );
  const odds = query.answer?.json as Breakdown | undefined;
  const schema = analysis.buildSchema(subject, options, Object.keys(odds?.measures ?? {}));
  const optionsForm = (
    <div class="asked">
      <h2>{analysis.title}</h2>
      <Form schema={schema} value={options} onChange={changeOptions} refusal={query.refusal} />
    </div>
  );
  return (
    <ScenarioLayout
      subject={subject}
      refusal={query.refusal}
      optionsForm={optionsForm}
      isScenarioFirst={analysis.isScenarioFirst}
      previewSvg={query.answer?.svg}
    >
      <Page query={query} fileStem={`${subject.ritual}-${screen.value}`} />
      {children}
    </ScenarioLayout>
  );
}
