import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { StartOptions } from "#package/options";
import { campaignQuestions } from "#package/questions";
import type { Schema, Table } from "#package/types";
import { addCampaign, CampaignList } from "../campaign/list.tsx";
import { openCampaignId, viewer } from "../campaign/session.ts";
import { campaigns } from "../campaign/store.ts";
import { CampaignToolbar } from "../campaign/toolbar.tsx";
import { CampaignView } from "../campaign/view.tsx";
import { WithSubject } from "../components/analysis.tsx";
import { ScenarioForm } from "../components/scenario.tsx";
import { useTask } from "../components/use-task.tsx";
import { runJob } from "../engine/queue.ts";
import { Form } from "../form/field.tsx";
import type { Subject } from "../state/subject.ts";
import { SCRIPT_NAME } from "../state/work.ts";

const START_SCHEMA: Schema = {
  type: "object",
  properties: {
    name: { title: "Campaign's name" },
    seed: { description: "If blank, one is drawn. Whoever knows it can foresee the dice." },
  },
};

/** The campaign's name and seed are component state, so they never appear in a link. */
function StartForm({ subject }: { subject: Subject }): JSX.Element {
  const [options, setOptions] = useState<Table>({});
  const { runTask, refusal, errorAlert } = useTask();
  const startCampaign = async (): Promise<void> => {
    const { name = `${subject.about.title.game} campaign`, seed } = options;
    const { ritual, summoner, rulings } = subject.scenario;
    const settings = { seed, rules: rulings, ...subject.scripts } as StartOptions;
    const question = campaignQuestions.start({ ritual, summoner }, settings);
    const { json } = await runJob({ question, formats: ["json"] });
    if (json) await addCampaign(String(name), json.save, "gm");
  };
  return (
    <div class="inputs">
      <div class="asked">
        <Form schema={START_SCHEMA} value={options} onChange={setOptions} refusal={refusal} />
      </div>
      <ScenarioForm
        subject={subject}
        refusal={refusal}
        openSections={["summoner"]}
        hiddenSections={["demon", "plan"]}
      />
      <div class="tools">
        {errorAlert}
        <button type="button" class="primary" onClick={() => runTask(startCampaign)}>
          Start the campaign
        </button>
      </div>
    </div>
  );
}

function NoCampaign(): JSX.Element {
  return <p>A script has no campaign. Choose a game above, or play your script under Roll.</p>;
}

export function Campaigns(): JSX.Element {
  const items = campaigns.items.value;
  const current = items?.find((campaign) => campaign.id === openCampaignId.value);
  if (!items) return <div class="skeleton" />;
  if (current) {
    return (
      <>
        <CampaignToolbar key={current.id} campaign={current} />
        {/* The key drops all that was rendered for the other viewer at once. */}
        <CampaignView key={`${current.id} ${viewer.value}`} campaign={current} />
      </>
    );
  }
  return (
    <div class="bench even">
      <CampaignList items={items} />
      <section class="card" aria-label="A new campaign">
        <h2>A new campaign</h2>
        <WithSubject
          renderScreen={(subject) =>
            subject.ritual !== SCRIPT_NAME ? <StartForm subject={subject} /> : <NoCampaign />
          }
        />
      </section>
    </div>
  );
}
