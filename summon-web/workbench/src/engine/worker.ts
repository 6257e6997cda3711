import { createEngine, type EngineResponse, type Job } from "#package/engine";
import { Refusal } from "#package/refusal";
import * as light from "#wasm/light/summon_web.js";
import lightUrl from "#wasm/light/summon_web_bg.wasm?url";
import * as whole from "#wasm/whole/summon_web.js";
import wholeUrl from "#wasm/whole/summon_web_bg.wasm?url";

/** The calls that the light module handles, unless the question includes a script. */
const LIGHT_CALLS =
  /^(list|about|rulings|read|read-file|answers|odds|best|compare|sweep|solve|play)$/;

/** A job to answer, or a file's bytes to decode. */
export type WorkerRequest = Job<unknown> | Uint8Array;

function isLightJob({ question: { call, scripts } }: Job<unknown>): boolean {
  return LIGHT_CALLS.test(call) && Object.keys(scripts).length === 0;
}

async function handleRequest(request: WorkerRequest): Promise<EngineResponse<unknown>> {
  const isFile = request instanceof Uint8Array;
  const [bindings, url] = isFile || isLightJob(request) ? [light, lightUrl] : [whole, wholeUrl];
  try {
    await bindings.default({ module_or_path: url });
    if (isFile) return JSON.parse(bindings.decode_text(request));
    return { answered: createEngine(bindings)(request) };
  } catch (error) {
    if (error instanceof Refusal) return { refused: error.toJSON() };
    return { refused: { code: "io", message: `The rules could not be loaded: ${error}` } };
  }
}

self.onmessage = async ({ data }: MessageEvent<WorkerRequest>): Promise<void> =>
  self.postMessage(await handleRequest(data));
