// The fields that Sweep and Solve vary, and the values that they try.

import type { SweepOptions } from "#package/options";
import type { Json, Named, Schema, Table } from "#package/types";
import { getShape, isTable, withField } from "../form/shape.ts";
import type { Subject } from "../state/subject.ts";

/** Lists of values, in the syntax of `--vary`. */
interface FieldValues {
  /** Every value that the schema declares. Undefined if the range is unbounded. */
  declared: string | undefined;
  /** The values near the scenario's current value, for a legible chart. */
  nearby: string;
}

/** The options that hold each axis's path and its values. */
const AXES = [
  ["field", "values"],
  ["second_field", "second_values"],
] as const;

function getFieldValues(schema: Schema, value: Json | undefined): FieldValues | undefined {
  const shape = getShape(schema);
  if (shape.kind === "number") {
    const { minimum = -Infinity, maximum = Infinity } = shape;
    const current = Math.min(Math.max(Number(value ?? schema.default) || 0, minimum), maximum);
    const radius = Math.max(10, Math.round(Math.abs(current) / 2));
    return {
      declared: Number.isFinite(maximum - minimum) ? `${minimum}..${maximum}` : undefined,
      nearby: `${Math.max(current - radius, minimum)}..${Math.min(current + radius, maximum)}`,
    };
  }
  const variants =
    shape.kind === "choice" ? shape.variants.flatMap((variant) => variant.literal ?? []) : [];
  const list = shape.kind === "flag" ? "false,true" : variants.join();
  return list ? { declared: list, nearby: list } : undefined;
}

/** Each field that can be varied, by path. */
export function listVariableFields({ about, scenario }: Subject): Map<string, FieldValues> {
  const fields = new Map<string, FieldValues>();
  for (const [section, table] of Object.entries(about.schema.properties ?? {})) {
    const sectionValue = scenario[section];
    for (const [key, schema] of Object.entries(table.properties ?? {})) {
      const values = getFieldValues(schema, isTable(sectionValue) ? sectionValue[key] : undefined);
      if (values) fields.set(`${section}.${key}`, values);
    }
  }
  return fields;
}

/** The values of the field that the option `key` selects. The first axis has a default field. */
function getSelectedValues(subject: Subject, options: Table, key: string): FieldValues | undefined {
  const fields = listVariableFields(subject);
  const defaultPath = key === "field" ? fields.keys().next().value : undefined;
  return fields.get(String(options[key] ?? defaultPath));
}

/** The axes' part of the form. A blank list of values defaults to the declared range. */
export function buildAxisSchemas(subject: Subject, options: Table): Named<Schema> {
  const paths = [...listVariableFields(subject).keys()];
  const buildValuesSchema = (key: string, syntax: string): Schema => {
    const declared = getSelectedValues(subject, options, key)?.declared;
    if (!declared) return { description: syntax, examples: [] };
    const description = `${syntax} If blank, every value: ${declared.replaceAll(",", ", ")}.`;
    return { description, default: declared, examples: [] };
  };
  return {
    field: { enum: paths, default: paths[0] ?? null },
    values: buildValuesSchema("field", "A range such as “1..20”, or a list such as “1,5,10”."),
    second_field: { enum: paths, type: ["string", "null"] },
    second_values: buildValuesSchema("second_field", ""),
  };
}

/** `options` must include their defaults. The library refuses an axis with no values. */
export function toSweepOptions(subject: Subject, options: Table): SweepOptions {
  const { field, values, second_field, second_values, ...rest } = options;
  const vary = AXES.flatMap(([fieldKey, valuesKey]) =>
    options[fieldKey] ? `${options[fieldKey]}=${options[valuesKey] ?? ""}` : [],
  );
  return { ...rest, ...subject.scripts, vary };
}

/** `next`, with the nearby values entered for each newly selected field, unless some were typed. */
export function prefillValues(subject: Subject, next: Table, previous?: Table): Table {
  return AXES.reduce((options, [fieldKey, valuesKey]) => {
    if (previous && previous[fieldKey] === next[fieldKey]) return options;
    const prefilled = previous && getSelectedValues(subject, previous, fieldKey)?.nearby;
    if ((next[valuesKey] ?? prefilled) !== prefilled) return options;
    return withField(options, valuesKey, getSelectedValues(subject, next, fieldKey)?.nearby);
  }, next);
}
