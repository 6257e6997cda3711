// This tab's open campaign: its viewer, and the one function that changes its save.

import { batch, effect, signal } from "@preact/signals";
import type { Viewing } from "#package/options";
import type { Question } from "#package/questions";
import type { Changed, Reported, Shown } from "#package/types";
import { runJob } from "../engine/queue.ts";
import { getErrorMessage } from "../state/notice.ts";
import { readSessionItem, writeSessionItem } from "../state/session-storage.ts";
import { campaigns, type StoredCampaign, type Viewer } from "./store.ts";

const ID_KEY = "summon campaign";
const VIEWER_KEY = "summon viewer";

// Both belong to the tab, so neither a reload nor another tab turns a players' screen into the GM's.
export const openCampaignId = signal(readSessionItem(ID_KEY) ?? "");
export const viewer = signal<Viewer>(readSessionItem(VIEWER_KEY) === "gm" ? "gm" : "players");
effect(() => {
  writeSessionItem(VIEWER_KEY, viewer.value);
  writeSessionItem(ID_KEY, openCampaignId.value);
});

/** Shows the campaign with `id` to `nextViewer`, and stores that view as its default. */
export function openCampaign(id: string, nextViewer: Viewer): void {
  batch(() => {
    viewer.value = nextViewer;
    openCampaignId.value = id;
  });
  void campaigns.patchItem(id, { viewer: nextViewer });
}

export function closeCampaign(): void {
  openCampaignId.value = "";
}

export function getViewing(): Required<Viewing> {
  return { player: viewer.value === "players" };
}

/** The last change's report, and the save and viewer for which it is valid. */
export const lastReport = signal<{ html: string; save: string; player: boolean } | undefined>(
  undefined,
);

export type Step = (save: string, options: Viewing) => Question<Changed<Shown | Reported>>;

/** Applies the `steps` in order, and stores the result of all or of none. */
export async function applySteps(campaign: StoredCampaign, ...steps: Step[]): Promise<void> {
  const { player } = getViewing();
  let [save, html] = [campaign.save, ""];
  for (const step of steps) {
    const answer = await runJob({ question: step(save, { player }), formats: ["json", "html"] });
    save = answer.json?.save ?? save;
    html = answer.json && "events" in answer.json.news ? (answer.html ?? "") : "";
  }
  try {
    await campaigns.updateList((items) => {
      const stored = items.find((item) => item.id === campaign.id);
      if (stored?.save !== campaign.save) {
        throw new Error("the campaign has just been changed elsewhere");
      }
      return items.map((item) => (item === stored ? { ...item, save, changed: Date.now() } : item));
    });
  } catch (error) {
    throw new Error(`That was not done, as ${getErrorMessage(error)}. Nothing has been lost.`);
  }
  lastReport.value = { html, save, player };
}
