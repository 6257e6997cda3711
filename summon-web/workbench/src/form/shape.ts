// Maps a JSON Schema to the kind of form control that edits it.

import type { Json, Schema, Table } from "#package/types";

export interface Variant {
  name: string;
  help: string;
  /** The value, if the variant has no fields. */
  literal?: Json;
  fields?: Schema;
}

export type Shape =
  | { kind: "flag" | "text" }
  | { kind: "number"; minimum: number | undefined; maximum: number | undefined }
  | { kind: "choice"; variants: Variant[] }
  | { kind: "list"; item: Schema; isFixedLength: boolean }
  | { kind: "table"; fields: [string, Schema][]; required: readonly string[] };

export function isTable(value: Json | undefined): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

/** Whether the schema accepts null. */
export function isNullable({ type, anyOf }: Schema): boolean {
  return [type].flat().includes("null") || (anyOf ?? []).some(isNullable);
}

function listVariants(schema: Schema): Variant[] {
  const help = formatHelp(schema);
  const names = schema.enum ?? (schema.const === undefined ? [] : [schema.const]);
  return [
    ...names.map((literal) => ({ name: String(literal), help, literal })),
    ...Object.entries(schema.properties ?? {}).map(([name, fields]) => ({ name, help, fields })),
  ];
}

export function getShape(schema: Schema): Shape {
  const [firstBranch, ...otherBranches] = (schema.anyOf ?? []).filter(
    (branch) => branch.type !== "null",
  );
  if (firstBranch && otherBranches.length === 0 && !schema.type) return getShape(firstBranch);
  if (schema.oneOf) return { kind: "choice", variants: schema.oneOf.flatMap(listVariants) };
  if (schema.enum) return { kind: "choice", variants: listVariants({ enum: schema.enum }) };
  switch ([schema.type].flat()[0]) {
    case "boolean":
      return isNullable(schema) ? getShape({ enum: [true, false] }) : { kind: "flag" };
    case "integer":
      return { kind: "number", minimum: schema.minimum, maximum: schema.maximum };
    case "array": {
      const isFixedLength = schema.minItems !== undefined && schema.minItems === schema.maxItems;
      return { kind: "list", item: schema.items ?? {}, isFixedLength };
    }
    case "object":
      return {
        kind: "table",
        fields: Object.entries(schema.properties ?? {}),
        required: schema.required ?? firstBranch?.required ?? [],
      };
    default:
      return { kind: "text" };
  }
}

/** Returns the initial value of a new list item or variant. */
export function getInitialValue(schema: Schema): Json {
  if (schema.default !== undefined && schema.default !== null) return schema.default;
  const shape = getShape(schema);
  if (shape.kind === "choice") return shape.variants[0] ? getVariantValue(shape.variants[0]) : "";
  return { flag: false, number: schema.minimum ?? 0, text: "", list: [], table: {} }[shape.kind];
}

export function getVariantValue({ name, literal, fields }: Variant): Json {
  return fields ? { [name]: getInitialValue(fields) } : (literal ?? name);
}

const ABBREVIATIONS = /\b(pow|psy|con|int|cha|str|siz|dex|gm)\b/g;

export function formatLabel(key: string): string {
  const words = key.replace(/[_-]/g, " ").replace(ABBREVIATIONS, (match) => match.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Returns `description` without rustdoc markup, or a first sentence that only repeats `label`. */
export function formatHelp({ description = "" }: Schema, label = ""): string {
  const text = description.replace(/\[`([^`]*)`\]|`([^`]*)`/g, "$1$2").replace(/\s+/g, " ");
  const repeatsLabel = label !== "" && text.toLowerCase().startsWith(`${label.toLowerCase()}.`);
  return repeatsLabel ? text.slice(label.length + 1).trim() : text;
}

export function joinPath(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}

export function isWithinPath(path: string, ancestor: string): boolean {
  return path === ancestor || path.startsWith(`${ancestor}.`) || path.startsWith(`${ancestor}[`);
}

export function isJsonEqual(left: Json | undefined, right: Json | undefined): boolean {
  return JSON.stringify(left ?? null) === JSON.stringify(right ?? null);
}

/** Returns a copy of `table` with `key` set to `value`, or removed if `value` is undefined. */
export function withField(table: Table, key: string, value: Json | undefined): Table {
  const entries = Object.entries({ ...table, [key]: value });
  return Object.fromEntries(entries.filter(([, fieldValue]) => fieldValue !== undefined));
}
