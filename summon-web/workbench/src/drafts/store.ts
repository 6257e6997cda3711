import type { Json } from "#package/types";
import { downloadFile } from "../components/files.tsx";
import { createListStore, generateId, type StoredItem } from "../state/list-store.ts";
import { SCRIPT_NAME, work } from "../state/work.ts";

/** A script's text, with the selection and undo history that belong to exactly that text. */
export interface ScriptDocument {
  source: string;
  /** CodeMirror's serialized state, without `doc`. */
  editorState?: { selection: Json; history: Json } | undefined;
}

export interface Draft extends StoredItem, ScriptDocument {}

/** The `game` that `source` declares. */
export function inferName(source: string): string {
  return source.match(/game:\s*"([^"]{1,40})/)?.[1] ?? "Untitled";
}

/** Builds a draft called `name`, with a numeric suffix if one of `others` has that name. */
export function buildDraft(name: string, source: string, others: readonly Draft[]): Draft {
  let uniqueName = name;
  for (let suffix = 2; others.some((entry) => entry.name === uniqueName); suffix++) {
    uniqueName = `${name} ${suffix}`;
  }
  return { id: generateId(), name: uniqueName, source };
}

/** The first format of a draft was its bare source. */
function migrateDrafts(stored: (Draft | string)[]): Draft[] {
  if (stored.every((entry) => typeof entry !== "string")) return stored;
  const migrated: Draft[] = [];
  const existing = stored.filter((entry) => typeof entry !== "string");
  for (const entry of stored) {
    const isLegacy = typeof entry === "string";
    migrated.push(
      isLegacy ? buildDraft(inferName(entry), entry, [...existing, ...migrated]) : entry,
    );
  }
  return migrated;
}

/** The stored drafts, newest first. */
export const drafts = createListStore<Draft, string>("drafts", migrateDrafts);

export function findDraft(id: string | undefined): Draft | undefined {
  return drafts.items.value?.find((entry) => entry.id === id);
}

function getFileName(draft: Draft | undefined): string {
  const stem = draft?.name.replace(/[^\p{L}\p{N}_-]+/gu, "-").replace(/^-|-$/g, "");
  return stem ? `${stem}.rhai` : SCRIPT_NAME;
}

/** The name under which the script in the editor is downloaded. */
export function getScriptFileName(): string {
  return getFileName(findDraft(work.value.draft));
}

export function downloadDraft(draft: Draft): void {
  downloadFile(getFileName(draft), draft.source);
  void drafts.patchItem(draft.id, { downloaded: Date.now() });
}
