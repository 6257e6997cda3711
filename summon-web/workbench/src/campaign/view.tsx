import type { JSX } from "preact";
import { campaignQuestions } from "#package/questions";
import { Collapsible } from "../components/collapsible.tsx";
import { Html, InlinePage, QueryError } from "../components/page.tsx";
import { useAnswer } from "../engine/use-answer.ts";
import { ActionList } from "./actions.tsx";
import { CampaignForms } from "./forms.tsx";
import { PendingAction } from "./pending.tsx";
import { getViewing, lastReport } from "./session.ts";
import type { StoredCampaign } from "./store.ts";

export function CampaignView({ campaign }: { campaign: StoredCampaign }): JSX.Element {
  const { save } = campaign;
  const query = useAnswer(campaignQuestions.show(save, getViewing()), ["json", "html"]);
  const { json, html = "", prompt } = query.answer ?? {};
  const pending = json?.news.pending;
  const latest = lastReport.value;
  const reportHtml =
    latest?.save === save && latest.player === getViewing().player ? latest.html : "";
  return (
    <div class="bench wide-first" aria-busy={!query.isSettled}>
      <div class="outputs">
        <section
          class="card news"
          aria-label="What happened"
          aria-live="polite"
          hidden={!reportHtml}
        >
          <Html html={reportHtml} />
        </section>
        {pending && <PendingAction campaign={campaign} prompt={prompt} need={pending.need} />}
        {json && !pending && <ActionList campaign={campaign} />}
      </div>
      <div class="outputs">
        <section class="card" aria-label="Sheets">
          <QueryError query={query} />
          <Html html={html} />
        </section>
        {!pending && <CampaignForms campaign={campaign} />}
        <Collapsible class="card section" title="Journal">
          <InlinePage question={campaignQuestions.journal(save, getViewing())} />
        </Collapsible>
      </div>
    </div>
  );
}
