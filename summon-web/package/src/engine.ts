import type { Look } from "./options.ts";
import type { Question } from "./questions.ts";
import { Refusal, type RefusalData } from "./refusal.ts";
import type { Answered, Format } from "./types.ts";

export interface Job<Reply> {
  question: Question<Reply>;
  formats: readonly Format[];
  look?: Look | undefined;
}

export type EngineResponse<Reply> = { answered: Answered<Reply> } | { refused: RefusalData };

export type Engine = <Reply>(job: Job<Reply>) => Answered<Reply>;

/** The functions that wasm-bindgen generates for the module. */
export interface WasmBindings {
  answer(job: string): string;
  __wbg_reset_state(): void;
}

/**
 * A `JSON.stringify` replacer. Converts a bigint to a string, and throws a `Refusal` for a value
 * that JSON would silently round, corrupt or turn into null.
 */
function replaceJsonValue(this: { path?: unknown }, key: string, value: unknown): unknown {
  const field = typeof this.path === "string" ? this.path : key;
  if (typeof value === "bigint") return String(value);
  if (typeof value === "string" && !value.isWellFormed()) {
    throw new Refusal({ code: "invalid", field, message: "is not well-formed text" });
  }
  if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
    const message = `must be a number that JavaScript holds exactly, not ${value}`;
    throw new Refusal({ code: "out-of-range", field, message });
  }
  return value;
}

function serializeJob(job: Job<unknown>): string {
  try {
    return JSON.stringify(job, replaceJsonValue);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal({ code: "invalid", message: `the arguments are not plain data: ${error}` });
  }
}

/** Returns a function that runs jobs on `bindings`, whose module must be initialised. */
export function createEngine(bindings: WasmBindings): Engine {
  return <Reply>(job: Job<Reply>): Answered<Reply> => {
    const text = serializeJob(job);
    let message: EngineResponse<Reply>;
    try {
      message = JSON.parse(bindings.answer(text));
    } catch (error) {
      // The host ran out of stack or memory. The module is stateless, so a reset loses nothing.
      bindings.__wbg_reset_state();
      const reason = `it needs more stack or memory than there is here (${error})`;
      throw new Refusal({ code: "over-budget", message: reason });
    }
    if ("refused" in message) throw new Refusal(message.refused);
    return message.answered;
  };
}
