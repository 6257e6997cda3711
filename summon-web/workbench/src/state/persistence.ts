// A browser may evict storage that is not persistent, as Safari does after seven days without a visit.

import { signal } from "@preact/signals";

export const isPersistent = signal(false);

let isRequested = false;

/** Asks once per page load, since a browser may prompt the user. */
export function requestPersistence(): void {
  if (isRequested) return;
  isRequested = true;
  // `navigator.storage` is undefined outside a secure context.
  navigator.storage?.persist().then(
    (isGranted) => {
      isPersistent.value = isGranted;
    },
    () => {},
  );
}
