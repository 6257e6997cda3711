// The link format. It has no field for a campaign, so a link cannot leak a campaign's secrets.

import * as v from "valibot";
import type { Json } from "#package/types";

/** Limits on what an untrusted link can make the page render. */
const MAX_BYTES = 1 << 20;
const MAX_DEPTH = 24;
export const MAX_COMPARED = 40;

function isWithinDepth(value: unknown, maxDepth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return maxDepth > 0 && Object.values(value).every((child) => isWithinDepth(child, maxDepth - 1));
}

const tableSchema = v.record(
  v.string(),
  v.custom<Json | undefined>((value) => isWithinDepth(value, MAX_DEPTH)),
);
/** A script's source, and the id of the draft or gallery script that it came from. */
const scriptEntries = { script: v.optional(v.string()), draft: v.optional(v.string()) };
const comparisonEntrySchema = v.object({
  label: v.string(),
  scenario: tableSchema,
  ...scriptEntries,
});

const workSchema = v.object({
  version: v.literal(1),
  /** The selected ritual. */
  ritual: v.string(),
  /** Each ritual's scenario, once it has been changed from its example. */
  scenarios: v.record(v.string(), tableSchema),
  ...scriptEntries,
  compared: v.pipe(v.array(comparisonEntrySchema), v.maxLength(MAX_COMPARED)),
  /** The options of each screen. */
  options: v.record(v.string(), tableSchema),
});

export type Work = v.InferOutput<typeof workSchema>;
export type ComparisonEntry = v.InferOutput<typeof comparisonEntrySchema>;

export const EMPTY_WORK: Work = {
  version: 1,
  ritual: "runequest",
  scenarios: {},
  compared: [],
  options: {},
};

/** Throws unless `value` is valid work. */
export function parseWork(value: unknown): Work {
  return v.parse(workSchema, value);
}

export async function encodeWork(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  if (json.size > MAX_BYTES) throw new Error("it is too large for a link");
  const compressed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  return bytes.toBase64({ alphabet: "base64url", omitPadding: true });
}

/** Throws if `text` is truncated or corrupted, which deflate's checksum detects. */
export async function decodeWork(text: string): Promise<Work> {
  let byteCount = 0;
  const sizeLimiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      byteCount += chunk.length;
      if (byteCount > MAX_BYTES) throw new Error("too large");
      output.enqueue(chunk);
    },
  });
  const json = new Blob([Uint8Array.fromBase64(text, { alphabet: "base64url" })])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(sizeLimiter);
  return parseWork(await new Response(json).json());
}
