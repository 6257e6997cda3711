// This tab's storage, which survives a reload. A browser may disable it, and it may be full.

export function readSessionItem(key: string): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** If `value` cannot be stored, `key` is left unset rather than stale. */
export function writeSessionItem(key: string, value: string): void {
  try {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, value);
  } catch {
    // Every reader has a fallback for an unset key.
  }
}
