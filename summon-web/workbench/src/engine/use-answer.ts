import { useLayoutEffect, useState } from "preact/hooks";
import type { Look } from "#package/options";
import type { Question } from "#package/questions";
import type { Refusal } from "#package/refusal";
import type { Answered, Format } from "#package/types";
import { runJob } from "./queue.ts";

export interface QueryState<Reply> {
  /** The last answer, which is retained while the next question is pending or refused. */
  answer: Answered<Reply> | undefined;
  refusal: Refusal | undefined;
  /** Whether `answer` or `refusal` belongs to the current question. */
  isSettled: boolean;
  retry: () => void;
}

interface QueryResult<Reply> {
  key?: string;
  answer?: Answered<Reply> | undefined;
  refusal?: Refusal;
}

/** Runs `question` whenever it changes, and aborts the previous job. */
export function useAnswer<Reply>(
  question: Question<Reply> | undefined,
  formats: Format[] = ["json"],
  look?: Look,
): QueryState<Reply> {
  const [result, setResult] = useState<QueryResult<Reply>>({});
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([question, formats, look, attempt]);
  useLayoutEffect(() => {
    if (!question) return setResult({});
    const controller = new AbortController();
    runJob({ question, formats, look }, controller.signal).then(
      (answer) => controller.signal.aborted || setResult({ key, answer }),
      (refusal: Refusal) =>
        controller.signal.aborted || setResult(({ answer }) => ({ key, answer, refusal })),
    );
    return () => controller.abort();
  }, [key]);
  const { answer, refusal } = result;
  return { answer, refusal, isSettled: result.key === key, retry: () => setAttempt(attempt + 1) };
}
