// Lists in IndexedDB, shared by all tabs. Each update is one transaction.

import { type ReadonlySignal, signal } from "@preact/signals";
import { createStore, get, update } from "idb-keyval";
import { getErrorMessage, showWarning } from "./notice.ts";
import { requestPersistence } from "./persistence.ts";

const database = createStore("summon", "shelves");

/** Times are as `Date.now` gives them. */
export interface StoredItem {
  id: string;
  name: string;
  /** When its content last changed. Unknown for a draft that was stored as bare text. */
  changed?: number;
  /** When it was last downloaded. */
  downloaded?: number;
}

export interface ListStore<Item extends StoredItem> {
  /** Undefined until the first read. */
  items: ReadonlySignal<readonly Item[] | undefined>;
  /** Applies `transform` to the stored list, atomically. */
  updateList: (transform: (items: Item[]) => Item[]) => Promise<void>;
  /** Sets `fields` on the item with `id`. A failure is reported in a notice. */
  patchItem: (id: string, fields: Partial<Item>) => Promise<void>;
  /** A failure is reported in a notice. */
  deleteItem: (id: string) => Promise<void>;
}

export function generateId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** `migrate` converts a list in an earlier format, and returns any other list itself. */
export function createListStore<Item extends StoredItem, Legacy = never>(
  key: string,
  migrate: (stored: (Item | Legacy)[]) => Item[],
): ListStore<Item> {
  const items = signal<Item[] | undefined>(undefined);
  const channel = new BroadcastChannel(`summon ${key}`);

  const writeList = (transform: (items: Item[]) => Item[]): Promise<void> =>
    update<(Item | Legacy)[]>(key, (stored) => transform(migrate(stored ?? [])), database);

  const readList = async (): Promise<void> => {
    try {
      const stored = (await get<(Item | Legacy)[]>(key, database)) ?? [];
      const migrated = migrate(stored);
      if (migrated !== stored) {
        // A migration generates ids, so it is stored for every tab to read the same ones. If the
        // storage is full, the items are still listed.
        const isStored = await writeList((list) => list).then(
          () => true,
          () => false,
        );
        if (isStored) return readList();
      }
      items.value = migrated;
      if (migrated.length > 0) requestPersistence();
    } catch (error) {
      items.value ??= [];
      showWarning(`This browser's storage cannot be read: ${getErrorMessage(error)}`);
    }
  };

  const updateList = async (transform: (items: Item[]) => Item[]): Promise<void> => {
    try {
      await writeList(transform);
      channel.postMessage("changed");
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw isFull ? new Error("this browser's storage is full") : error;
    } finally {
      await readList();
    }
  };

  const reportFailure = (error: unknown): void =>
    showWarning(`That was not stored: ${getErrorMessage(error)}`);
  channel.onmessage = readList;
  void readList();
  return {
    items,
    updateList,
    patchItem: (id, fields) =>
      updateList((list) =>
        list.map((item) => (item.id === id ? { ...item, ...fields } : item)),
      ).catch(reportFailure),
    deleteItem: (id) =>
      updateList((list) => list.filter((item) => item.id !== id)).catch(reportFailure),
  };
}
