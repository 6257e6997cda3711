// A tab's work is in its URL, as #SCREEN/WORK, so tabs cannot overwrite each other.
//
// Each history entry's state is a revision id. Entries that differ only in their screen share one,
// so Back changes the screen and keeps the edits. Opening a link or replacing work starts a new
// revision, so Back reverts that. An entry's URL is stale once the user has left it, so each
// revision's latest work is also in session storage.

import { batch, signal } from "@preact/signals";
import type { Table } from "#package/types";
import { decodeWork, EMPTY_WORK, encodeWork, parseWork, type Work } from "./link.ts";
import { dismissUndo, getErrorMessage, offerUndo, showWarning } from "./notice.ts";
import { readSessionItem, writeSessionItem } from "./session-storage.ts";

/** The name by which scenarios refer to the script in the editor. */
export const SCRIPT_NAME = "script.rhai";

/** Browsers limit how often the URL may change. */
const URL_DEBOUNCE_MS = 150;

export const work = signal<Work>(EMPTY_WORK);
export const screen = signal("");

let revisionId = Math.random();
let debounceTimer: ReturnType<typeof setTimeout> | undefined;

function storeRevision(): void {
  writeSessionItem(`summon work ${revisionId}`, JSON.stringify(work.value));
}

function loadRevision(id: number): Work | undefined {
  try {
    return parseWork(JSON.parse(readSessionItem(`summon work ${id}`) ?? ""));
  } catch {
    return undefined;
  }
}

export async function buildLink(): Promise<string> {
  const data = work.value === EMPTY_WORK ? "" : `/${await encodeWork(work.value)}`;
  return new URL(`#${screen.value}${data}`, location.href).href;
}

async function writeUrl(): Promise<void> {
  const [writtenWork, writtenScreen] = [work.value, screen.value];
  try {
    const url = await buildLink();
    const isCurrent = writtenWork === work.value && writtenScreen === screen.value;
    if (isCurrent && history.state === revisionId) history.replaceState(revisionId, "", url);
  } catch (error) {
    showWarning(
      `This work is not in the page's address: ${getErrorMessage(error)}. Download it to keep it.`,
    );
  }
}

export async function readUrl(): Promise<void> {
  clearTimeout(debounceTimer);
  dismissUndo();
  const [name = "", data] = location.hash.slice(1).split("/");
  const entryId: number = history.state ?? (data === undefined ? revisionId : Math.random());
  let next = entryId === revisionId ? work.value : loadRevision(entryId);
  try {
    next ??= data === undefined ? EMPTY_WORK : await decodeWork(data);
  } catch {
    screen.value = name;
    history.replaceState(revisionId, "");
    return showWarning(
      "This link is damaged, or is from a later version, so it was not opened. " +
        "Check that all of it was copied. Nothing of yours has changed.",
    );
  }
  revisionId = entryId;
  history.replaceState(revisionId, "");
  batch(() => {
    work.value = next;
    screen.value = name;
  });
  await writeUrl();
}

export function navigateTo(name: string): void {
  if (name === screen.value) return;
  dismissUndo();
  history.pushState(revisionId, "", location.href);
  screen.value = name;
  scrollTo(0, 0);
  void writeUrl();
}

/** Edits the current revision. */
export function updateWork(changes: Partial<Work>): void {
  work.value = { ...work.value, ...changes };
  storeRevision();
  clearTimeout(debounceTimer);
  debounceTimer = setTimeout(writeUrl, URL_DEBOUNCE_MS);
}

/**
 * Makes `changes` that discard some work, as a new revision on `nextScreen`. Back reverts them, as
 * does the Undo button beside `message`.
 */
export function replaceWork(
  changes: Partial<Work>,
  message: string,
  nextScreen: string = screen.value,
): void {
  storeRevision();
  revisionId = Math.random();
  history.pushState(revisionId, "", location.href);
  if (nextScreen !== screen.value) scrollTo(0, 0);
  batch(() => {
    updateWork(changes);
    screen.value = nextScreen;
  });
  offerUndo(message, () => history.back());
}

/** The changes that select `ritual` and give it `scenario`. */
export function withScenario(ritual: string, scenario: Table): Partial<Work> {
  return { ritual, scenarios: { ...work.value.scenarios, [ritual]: scenario } };
}

/** The changes that set the `options` of the screen with `key`. */
export function withOptions(key: string, options: Table): Partial<Work> {
  return { options: { ...work.value.options, [key]: options } };
}

/** Returns the options of the screen with `key`, or else `defaults`, and their setter. */
export function getOptionsState(
  key: string,
  defaults: Table = {},
): [Table, (options: Table) => void] {
  return [work.value.options[key] ?? defaults, (options) => updateWork(withOptions(key, options))];
}
