// A FIFO queue of requests to one worker. The module is stateless, so a running request is
// cancelled by terminating the worker.

import { signal } from "@preact/signals";
import type { EngineResponse, Job } from "#package/engine";
import { Refusal } from "#package/refusal";
import type { Answered } from "#package/types";
import type { WorkerRequest } from "./worker.ts";

/** How long an aborted job may keep running, since that is cheaper than starting a new worker. */
const CANCEL_DELAY_MS = 250;

interface QueueEntry {
  request: WorkerRequest;
  settle: (message: EngineResponse<unknown>) => void;
}

/** The entry at index 0 is running. */
let queue: QueueEntry[] = [];
let worker: Worker | undefined;

export const isBusy = signal(false);

function dispatchNext(): void {
  isBusy.value = queue.length > 0;
  if (!queue[0]) return;
  worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<EngineResponse<unknown>>): void => {
    queue.shift()?.settle(data);
    dispatchNext();
  };
  worker.onerror = (): void =>
    rejectEntries(queue, "The rules could not be loaded. Check your connection.");
  worker.postMessage(queue[0].request);
}

function rejectEntries(entries: QueueEntry[], message: string): void {
  const running = queue[0];
  queue = queue.filter((entry) => !entries.includes(entry));
  for (const { settle } of entries) settle({ refused: { code: "io", message } });
  if (queue[0] === running) return;
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  dispatchNext();
}

export function cancelAll(): void {
  rejectEntries(queue, "Cancelled.");
}

export function runJob<Reply>(
  job: Job<Reply>,
  abortSignal?: AbortSignal,
): Promise<Answered<Reply>> {
  return enqueueRequest(job, abortSignal);
}

/** Decodes a file as the command does, and rejects with the command's refusal. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  return (await enqueueRequest<string>(bytes)).json ?? "";
}

function enqueueRequest<Reply>(
  request: WorkerRequest,
  abortSignal?: AbortSignal,
): Promise<Answered<Reply>> {
  return new Promise((resolve, reject) => {
    const entry: QueueEntry = {
      request,
      settle: (message) =>
        "refused" in message
          ? reject(new Refusal(message.refused))
          : resolve(message.answered as Answered<Reply>),
    };
    abortSignal?.addEventListener("abort", () => {
      const cancel = (): void => rejectEntries([entry], "Cancelled.");
      if (queue[0] === entry) setTimeout(cancel, CANCEL_DELAY_MS);
      else cancel();
    });
    if (queue.push(entry) === 1) dispatchNext();
  });
}
