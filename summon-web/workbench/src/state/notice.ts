import { signal } from "@preact/signals";

const TIMEOUT_MS = 5000;

interface Notice {
  text: string;
  isError: boolean;
  /** Reverts the change that `text` reports. */
  undo?: () => void;
}

/** A message for the whole page, which stays until it is closed or replaced. */
export const notice = signal<Notice | undefined>(undefined);

export function showNotice(text: string): void {
  const shown = { text, isError: false };
  notice.value = shown;
  setTimeout(() => {
    if (notice.value === shown) notice.value = undefined;
  }, TIMEOUT_MS);
}

export function showWarning(text: string): void {
  notice.value = { text, isError: true };
}

export function offerUndo(text: string, undo: () => void): void {
  notice.value = { text, isError: false, undo };
}

export function dismissUndo(): void {
  if (notice.value?.undo) notice.value = undefined;
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
