// Connects the script in this tab's work to a stored draft.
//
// An edit overwrites a draft only if that draft still holds the text that was edited. Otherwise it
// creates a new one: this applies to a gallery script, a link's script, a deleted draft, and a
// draft that another tab has changed.

import { type Signal, signal } from "@preact/signals";
import type { Named } from "#package/types";
import { generateId } from "../state/list-store.ts";
import { getErrorMessage, showWarning } from "../state/notice.ts";
import { replaceWork, SCRIPT_NAME, updateWork, withScenario, work } from "../state/work.ts";
import {
  buildDraft,
  type Draft,
  drafts,
  findDraft,
  inferName,
  type ScriptDocument,
} from "./store.ts";

/** Starts the id of a gallery script, which no stored draft has. */
export const GALLERY_PREFIX = "gallery:";

/** The source of each gallery script, by name. */
export type Gallery = Named<string>;

/** One script, from when it is loaded into the editor until another replaces it. */
export interface EditSession {
  readonly key: string;
  draftId: string | undefined;
  document: ScriptDocument;
  /** The text that the session last read from its draft or wrote to it. */
  readonly baseSource: Signal<string>;
}

let currentSession: EditSession | undefined;
/** Writes run in order, so that each sees the `draftId` that the previous one left. */
let pendingWrites: Promise<void> = Promise.resolve();

function isCurrent({ draftId, document }: EditSession): boolean {
  return draftId === work.value.draft && document.source === work.value.script;
}

/** The session of the script in this tab's work. The drafts must have been read. */
export function getSession(): EditSession {
  if (currentSession && isCurrent(currentSession)) return currentSession;
  const { draft: draftId, script: source = "" } = work.value;
  const draft = findDraft(draftId);
  const editorState = draft?.source === source ? draft.editorState : undefined;
  const document = { source, editorState };
  currentSession = { key: generateId(), draftId, document, baseSource: signal(source) };
  return currentSession;
}

/** The draft that the next edit will overwrite, if there is one. */
export function getSessionDraft({ draftId, baseSource, document }: EditSession): Draft | undefined {
  const draft = findDraft(draftId);
  return draft?.source === baseSource.value || draft?.source === document.source
    ? draft
    : undefined;
}

/** Points `session`, and the comparison's entries of its base text, at the draft with `id`. */
function attachDraft(session: EditSession, id: string): void {
  const { draftId, baseSource } = session;
  const wasCurrent = isCurrent(session);
  session.draftId = id;
  if (!wasCurrent) return;
  const compared = work.value.compared.map((entry) =>
    entry.draft === draftId && entry.script === baseSource.value ? { ...entry, draft: id } : entry,
  );
  updateWork({ draft: id, compared });
}

async function writeSession(session: EditSession, document: ScriptDocument): Promise<void> {
  // A later edit is queued, and includes this one.
  if (document !== session.document) return;
  let createdId: string | undefined;
  await drafts.updateList((items) => {
    const fields = { ...document, changed: Date.now() };
    const previous = items.find((entry) => entry.id === session.draftId);
    if (previous?.source === session.baseSource.value) {
      return items.map((entry) => (entry === previous ? { ...entry, ...fields } : entry));
    }
    const name = previous?.name ?? inferName(document.source || session.baseSource.value);
    const created = buildDraft(name, document.source, items);
    createdId = created.id;
    return [{ ...created, ...fields }, ...items];
  });
  if (createdId) attachDraft(session, createdId);
  session.baseSource.value = document.source;
}

function enqueueWrite(write: () => Promise<void> | void): Promise<void> {
  pendingWrites = pendingWrites
    .then(write)
    .catch((error) =>
      showWarning(
        `This script is not among your drafts: ${getErrorMessage(error)}. Download it to keep it.`,
      ),
    );
  return pendingWrites;
}

export function recordEdit(session: EditSession, document: ScriptDocument): void {
  session.document = document;
  updateWork({ script: document.source, ritual: SCRIPT_NAME });
  void enqueueWrite(() => writeSession(session, document));
}

/** Loads `source` into the editor, with its form at the defaults. */
export function loadScript(gallery: Gallery, id: string, source: string): void {
  const { script, draft, scenarios } = work.value;
  const changes = { ...withScenario(SCRIPT_NAME, {}), script: source, draft: id };
  const isStored = [findDraft(draft)?.source, ...Object.values(gallery)].includes(script);
  if (!isStored) {
    replaceWork(changes, "The previous script was replaced, and is not among your drafts.");
  } else if (Object.keys(scenarios[SCRIPT_NAME] ?? {}).length > 0) {
    replaceWork(changes, "The values in the previous script's form were reset.");
  } else {
    updateWork(changes);
  }
}

/** Waits for pending writes, so that it loads the draft's latest text. */
export function openDraft(gallery: Gallery, id: string): Promise<void> {
  return enqueueWrite(() => {
    const draft = findDraft(id);
    if (draft) loadScript(gallery, id, draft.source);
  });
}

/** Stores `source` as a new draft and loads it. It is loaded even if it cannot be stored. */
export function createDraft(gallery: Gallery, name: string, source: string): Promise<void> {
  return enqueueWrite(async () => {
    const id = generateId();
    try {
      await drafts.updateList((items) => [
        { ...buildDraft(name, source, items), id, changed: Date.now() },
        ...items,
      ]);
    } finally {
      loadScript(gallery, id, source);
    }
  });
}
