import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Refusal } from "#package/refusal";
import { getErrorMessage } from "../state/notice.ts";

export interface TaskRunner {
  /** Runs `task`, unless an earlier one is still running. */
  runTask: (task: () => Promise<void>) => Promise<void>;
  /** The last task's error, if it was a refusal. */
  refusal: Refusal | undefined;
  /** The last task's error, rendered. */
  errorAlert: JSX.Element | undefined;
}

export function useTask(): TaskRunner {
  const [error, setError] = useState<unknown>();
  const isRunning = useRef(false);
  return {
    async runTask(task): Promise<void> {
      if (isRunning.current) return;
      isRunning.current = true;
      setError(undefined);
      await task().catch(setError);
      isRunning.current = false;
    },
    refusal: error instanceof Refusal ? error : undefined,
    errorAlert: error ? (
      <p class="trouble" role="alert">
        {getErrorMessage(error)}
      </p>
    ) : undefined,
  };
}
