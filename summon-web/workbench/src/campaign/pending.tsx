import type { JSX } from "preact";
import { campaignQuestions, questions } from "#package/questions";
import type { Answered, Need } from "#package/types";
import { InlinePage } from "../components/page.tsx";
import { TurnForm, type TurnInput } from "../components/turn-form.tsx";
import { useTask } from "../components/use-task.tsx";
import { runJob } from "../engine/queue.ts";
import { applySteps, getViewing, type Step } from "./session.ts";
import type { StoredCampaign } from "./store.ts";

interface PendingActionProps {
  campaign: StoredCampaign;
  prompt: Answered<unknown>["prompt"];
  need: Need | null;
}

/** The action in progress. */
export function PendingAction({ campaign, prompt, need }: PendingActionProps): JSX.Element {
  const { runTask, errorAlert } = useTask();
  const submitInput = async (input: TurnInput): Promise<void> => {
    const question = questions.answers("dice" in input ? input.dice || "?" : [input]);
    const { json = [] } = await runJob({ question, formats: ["json"] });
    const steps = json.map(
      (answer): Step =>
        (save, options) =>
          campaignQuestions.answer(save, answer, options),
    );
    await applySteps(campaign, ...steps);
  };
  const { save } = campaign;
  const oddsQuestion =
    need?.kind === "choice"
      ? campaignQuestions.options(save, getViewing())
      : campaignQuestions.odds(save, null, getViewing());
  return (
    <section class="card" aria-label="Action in progress">
      <h2>An action is in progress</h2>
      <TurnForm prompt={prompt} need={need} onSubmit={submitInput} />
      {errorAlert}
      <div class="row">
        <button
          type="button"
          class={need ? "" : "primary"}
          onClick={() => runTask(() => applySteps(campaign, campaignQuestions.finish))}
        >
          {need ? "Roll the rest" : "Finish"}
        </button>
        <button
          type="button"
          onClick={() => runTask(() => applySteps(campaign, campaignQuestions.back))}
        >
          Back a step
        </button>
        <button
          type="button"
          onClick={() => runTask(() => applySteps(campaign, campaignQuestions.cancel))}
        >
          Drop the action
        </button>
      </div>
      {need && <InlinePage question={oddsQuestion} />}
    </section>
  );
}
