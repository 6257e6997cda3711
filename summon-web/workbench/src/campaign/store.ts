import { createListStore, type StoredItem } from "../state/list-store.ts";

export type Viewer = "gm" | "players";

export interface StoredCampaign extends StoredItem {
  /** The text of the command's save file. */
  save: string;
  changed: number;
  /** The view that was last chosen for it, in any tab. */
  viewer?: Viewer;
}

/** The stored campaigns, newest first. */
export const campaigns = createListStore<StoredCampaign>("campaigns", (stored) => stored);
