import type { JSX } from "preact";
import { campaignQuestions } from "#package/questions";
import { DownloadStatus } from "../components/download-status.tsx";
import { downloadFile } from "../components/files.tsx";
import { useTask } from "../components/use-task.tsx";
import { runJob } from "../engine/queue.ts";
import { showNotice } from "../state/notice.ts";
import { applySteps, closeCampaign, getViewing, openCampaign } from "./session.ts";
import { campaigns, type StoredCampaign } from "./store.ts";

/** The library's `undo` removes a whole action, so one in progress loses its last answer instead. */
async function undoLastStep(campaign: StoredCampaign): Promise<void> {
  const { json } = await runJob({
    question: campaignQuestions.show(campaign.save),
    formats: ["json"],
  });
  const hasAnswer = json?.news.pending?.log.some(({ kind }) => ["roll", "choice"].includes(kind));
  await applySteps(campaign, hasAnswer ? campaignQuestions.back : campaignQuestions.undo);
  showNotice(hasAnswer ? "The last roll or choice is undone." : "The last change is undone.");
}

function downloadSave({ id, name, save }: StoredCampaign): void {
  downloadFile(`${name}.json`, save);
  void campaigns.patchItem(id, { downloaded: Date.now() });
}

export function CampaignToolbar({ campaign }: { campaign: StoredCampaign }): JSX.Element {
  const { player } = getViewing();
  const { runTask, errorAlert } = useTask();
  return (
    <>
      <div class="row subject">
        <button type="button" onClick={closeCampaign}>
          All campaigns
        </button>
        <button
          type="button"
          aria-pressed={player}
          onClick={() => openCampaign(campaign.id, player ? "gm" : "players")}
        >
          Players' view
        </button>
        {!player && (
          <>
            <button type="button" onClick={() => runTask(() => undoLastStep(campaign))}>
              Undo
            </button>
            <button type="button" onClick={() => downloadSave(campaign)}>
              Download save
            </button>
          </>
        )}
        <p>{campaign.name}</p>
        {!player && <DownloadStatus item={campaign} />}
      </div>
      {!player && errorAlert}
    </>
  );
}
