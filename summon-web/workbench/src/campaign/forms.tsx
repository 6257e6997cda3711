import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { campaignQuestions } from "#package/questions";
import { useTask } from "../components/use-task.tsx";
import { applySteps, getViewing } from "./session.ts";
import type { StoredCampaign } from "./store.ts";

const FORMS = {
  wait: { label: "Pass time", example: "8 hours, 2 days, sunrise or 21:30", verb: "Wait" },
  edit: { label: "Change the summoner", example: "FIELD=12, or FIELD+=2", verb: "Change" },
};

interface StepFormProps {
  campaign: StoredCampaign;
  /** The campaign call that takes the typed text. */
  call: keyof typeof FORMS;
}

function StepForm({ campaign, call }: StepFormProps): JSX.Element {
  const { label, example, verb } = FORMS[call];
  const [text, setText] = useState("");
  const { runTask, errorAlert } = useTask();
  const handleSubmit = (event: Event): void => {
    event.preventDefault();
    void runTask(async () => {
      await applySteps(campaign, (save, options) =>
        campaignQuestions[call](save, text.trim(), options),
      );
      setText("");
    });
  };
  return (
    <form class="turn" onSubmit={handleSubmit}>
      <div class="row">
        <label>
          {label}
          <input
            required
            autocomplete="off"
            autocapitalize="off"
            placeholder={example}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <button type="submit">{verb}</button>
      </div>
      {errorAlert}
    </form>
  );
}

export function CampaignForms({ campaign }: { campaign: StoredCampaign }): JSX.Element {
  return (
    <section class="card" aria-label="Time and changes">
      <StepForm campaign={campaign} call="wait" />
      {!getViewing().player && <StepForm campaign={campaign} call="edit" />}
    </section>
  );
}
