import type { JSX } from "preact";
import type { StoredItem } from "../state/list-store.ts";
import { isPersistent } from "../state/persistence.ts";

export function formatTime(time: number): string {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** Whether the browser's storage has the only copy of `item` as it now is. */
export function needsDownload({ changed = 0, downloaded }: StoredItem): boolean {
  return downloaded === undefined || downloaded < changed;
}

/** When `item` was last downloaded. Renders nothing once storage is persistent. */
export function DownloadStatus({ item }: { item: StoredItem }): JSX.Element | null {
  if (isPersistent.value) return null;
  const { downloaded } = item;
  const isStale = needsDownload(item);
  return (
    <span class={isStale ? "at-risk" : undefined}>
      {downloaded === undefined
        ? "Never downloaded"
        : `Last downloaded ${formatTime(downloaded)}${isStale ? ", and changed since" : ""}`}
    </span>
  );
}

export function EvictionWarning(): JSX.Element | null {
  if (isPersistent.value) return null;
  return (
    <p class="muted">
      This browser has not granted persistent storage, so it may delete these. Safari does after
      seven days without a visit. Download what you want to keep.
    </p>
  );
}
