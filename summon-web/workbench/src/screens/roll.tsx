import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Dice, PlayOptions } from "#package/options";
import { type Question, questions } from "#package/questions";
import type { Refusal } from "#package/refusal";
import type { Json, Play, Schema } from "#package/types";
import { ScenarioLayout } from "../components/analysis.tsx";
import { Html, QueryError } from "../components/page.tsx";
import { TurnForm, type TurnInput } from "../components/turn-form.tsx";
import { useTask } from "../components/use-task.tsx";
import { runJob } from "../engine/queue.ts";
import { useAnswer } from "../engine/use-answer.ts";
import { Form } from "../form/field.tsx";
import { isList } from "../form/shape.ts";
import type { Subject } from "../state/subject.ts";
import { getOptionsState, replaceWork, withOptions } from "../state/work.ts";
import { GOAL } from "./analyses.ts";

function generateSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

export function Roll({ subject }: { subject: Subject }): JSX.Element {
  const [initialSeed] = useState(generateSeed);
  const optionsKey = `roll ${subject.ritual}`;
  const [{ dice: storedDice, ...options }, setOptions] = getOptionsState(optionsKey);
  const { runTask, errorAlert } = useTask();
  const dice = isList(storedDice) ? storedDice : [];
  const seed = options.seed ?? initialSeed;
  const schema: Schema = {
    type: "object",
    properties: {
      seed: { description: "The same seed gives the same dice.", default: initialSeed },
      goal: { ...GOAL, description: "If there is one, the best option for it is marked." },
    },
  };
  const buildQuestion = (dice: readonly Json[]): Question<Play> =>
    questions.play(subject.scenario, { ...options, ...subject.scripts, seed, dice } as PlayOptions);
  const query = useAnswer(buildQuestion(dice), ["json", "html"]);
  const { json, html = "", prompt } = query.answer ?? {};
  const storeDice = (dice: readonly Json[]): void => setOptions({ ...options, seed, dice });
  const submitInput = async (input: TurnInput): Promise<void> => {
    const next = [...dice, "dice" in input ? input.dice || "?" : input];
    await runJob({ question: buildQuestion(next), formats: [] });
    storeDice(next);
  };
  // An entry of `dice` is as it was typed, so it may hold several answers.
  const removeLastAnswer = async (): Promise<void> => {
    const question = questions.answers(dice.slice(-1) as Dice);
    // An entry that cannot be parsed is removed whole.
    const { json = [] } = await runJob({ question, formats: ["json"] }).catch((error: Refusal) => {
      if (error.code === "io") throw error;
      return { json: [] };
    });
    storeDice([...dice.slice(0, -1), ...json.slice(0, -1)]);
  };
  const startRite = (): void => {
    const next = { ...options, seed: generateSeed() };
    if (dice.length === 0 || json?.done) setOptions(next);
    else replaceWork(withOptions(optionsKey, next), "The unfinished rite was dropped.");
  };
  const optionsForm = (
    <div class="asked">
      <h2>One rite, die by die</h2>
      <Form
        schema={schema}
        value={options}
        refusal={query.refusal}
        onChange={(changed) => setOptions({ ...changed, dice })}
      />
    </div>
  );
  return (
    <ScenarioLayout subject={subject} refusal={query.refusal} optionsForm={optionsForm}>
      <section class="card answer" aria-label="The rite" aria-busy={!query.isSettled}>
        <h2>{json?.done ? "The rite is over" : "The rite"}</h2>
        <p class="muted">This is the GM's screen: it shows secret rolls.</p>
        <QueryError query={query} />
        <div class={query.refusal ? "stale" : "fresh"} inert={!!query.refusal}>
          {json?.needs && (
            <TurnForm prompt={prompt} need={json.needs.need} onSubmit={submitInput} />
          )}
          <div aria-live="polite">
            <Html html={html} />
          </div>
        </div>
        {errorAlert}
        <div class="row">
          <button
            type="button"
            disabled={dice.length === 0}
            onClick={() => runTask(removeLastAnswer)}
          >
            Back a step
          </button>
          <button type="button" onClick={startRite}>
            New rite
          </button>
        </div>
      </section>
    </ScenarioLayout>
  );
}
