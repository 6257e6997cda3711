import type { JSX } from "preact";
import { campaignQuestions } from "#package/questions";
import { DownloadStatus, EvictionWarning, formatTime } from "../components/download-status.tsx";
import { OpenFile } from "../components/files.tsx";
import { runJob } from "../engine/queue.ts";
import { generateId } from "../state/list-store.ts";
import { openCampaign } from "./session.ts";
import { campaigns, type StoredCampaign, type Viewer } from "./store.ts";

const VIEWER_NAMES: Record<Viewer, string> = { gm: "the GM", players: "the players" };

/** Stores a new campaign and opens it. */
export async function addCampaign(name: string, save: string, viewer: Viewer): Promise<void> {
  const id = generateId();
  await campaigns.updateList((items) => [
    { id, name, save, viewer, changed: Date.now() },
    ...items,
  ]);
  openCampaign(id, viewer);
}

async function importSave(save: string, fileName: string, viewer: Viewer): Promise<void> {
  // The reason why a save is invalid may be a secret, so it is validated for `viewer`.
  await runJob({
    question: campaignQuestions.show(save, { player: viewer === "players" }),
    formats: [],
  });
  await addCampaign(fileName.replace(/\.json$/, ""), save, viewer);
}

function CampaignEntry({ campaign }: { campaign: StoredCampaign }): JSX.Element {
  // With no stored view, the default is the one that shows no secret.
  const { id, name, changed, viewer = "players" } = campaign;
  const otherViewer: Viewer = viewer === "gm" ? "players" : "gm";
  const deleteCampaign = (): void => {
    const question = `Delete “${name}” from this browser? This cannot be undone.`;
    if (confirm(question)) void campaigns.deleteItem(id);
  };
  return (
    <li class="campaign">
      <div class="row">
        <button type="button" class="name" onClick={() => openCampaign(id, viewer)}>
          {name}
        </button>
        <button type="button" class="small" aria-label={`Delete ${name}`} onClick={deleteCampaign}>
          Delete
        </button>
      </div>
      <div class="row">
        <span>Opens as {VIEWER_NAMES[viewer]}.</span>
        <button type="button" class="small" onClick={() => openCampaign(id, otherViewer)}>
          Open as {VIEWER_NAMES[otherViewer]}
        </button>
      </div>
      <div class="row">
        <span>Changed {formatTime(changed)}.</span>
        <DownloadStatus item={campaign} />
      </div>
    </li>
  );
}

export function CampaignList({ items }: { items: readonly StoredCampaign[] }): JSX.Element {
  return (
    <section class="card" aria-label="Your campaigns">
      <h2>Your campaigns</h2>
      <p class="muted">
        They are kept in this browser, and never go into a link. A downloaded save is the same file
        that the <code>summon</code> command uses.
      </p>
      {items.length > 0 && <EvictionWarning />}
      <ul class="entries">
        {items.map((campaign) => (
          <CampaignEntry key={campaign.id} campaign={campaign} />
        ))}
      </ul>
      <div class="row">
        {(["gm", "players"] as const).map((viewer) => (
          <OpenFile
            key={viewer}
            label={`Open a save as ${VIEWER_NAMES[viewer]}`}
            accept=".json"
            onOpen={(save, fileName) => importSave(save, fileName, viewer)}
          />
        ))}
      </div>
    </section>
  );
}
