import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Json, Schema, Table } from "#package/types";
import { Collapsible } from "../components/collapsible.tsx";
import { Field, type FieldProps, useFormContext } from "./field.tsx";
import { FieldNotes, useFieldError } from "./notes.tsx";
import {
  formatLabel,
  getInitialValue,
  getShape,
  isJsonEqual,
  isList,
  isNullable,
  isTable,
  isWithinPath,
  joinPath,
  withField,
} from "./shape.ts";

/** The number of entries rendered at a time, since a link's lists and tables are unbounded. */
const PAGE_SIZE = 12;
/** The demon field that names a bestiary creature. Setting it replaces the other fields. */
export const CREATURE_KEY = "from";

interface FieldsProps {
  schema: Schema;
  path: string;
  value: Table;
  onChange: (value: Table) => void;
}

/** Renders a table's fields. If over two are optional and unset, those are collapsed. */
export function Fields({ schema, path, value, onChange }: FieldsProps): JSX.Element {
  const { refusal } = useFormContext();
  const [initialValue] = useState(value);
  const shape = getShape(schema);
  const { fields, required } = shape.kind === "table" ? shape : { fields: [], required: [] };
  const optional = fields.filter(
    ([key, fieldSchema]) =>
      ![CREATURE_KEY, ...required].includes(key) &&
      isJsonEqual(initialValue[key] ?? fieldSchema.default, fieldSchema.default),
  );
  const collapsed = required.length > 0 && optional.length > 2 ? optional : [];
  const unknownKeys = Object.keys(value).filter((key) => fields.every(([name]) => name !== key));
  const setField = (key: string, inner: Json | undefined): void => {
    const creature = schema.examples
      ?.filter(isTable)
      .find((example) => example[CREATURE_KEY] === inner);
    onChange((key === CREATURE_KEY && creature) || withField(value, key, inner));
  };
  const renderField = ([key, fieldSchema]: [string, Schema]): JSX.Element => (
    <Field
      key={key}
      schema={key === CREATURE_KEY ? { ...fieldSchema, type: ["string", "null"] } : fieldSchema}
      path={joinPath(path, key)}
      label={fieldSchema.title ?? formatLabel(key)}
      value={Object.hasOwn(value, key) ? value[key] : undefined}
      onChange={(inner) => setField(key, inner)}
    />
  );
  return (
    <div class="fields">
      {fields.filter((entry) => !collapsed.includes(entry)).map(renderField)}
      {unknownKeys.slice(0, PAGE_SIZE).map((key) => (
        <p key={key} class="problem">
          There is no field “{key}” here.{" "}
          <button type="button" class="link" onClick={() => setField(key, undefined)}>
            Remove it
          </button>
        </p>
      ))}
      {collapsed.length > 0 && (
        <Collapsible
          title={`${collapsed.length} more fields`}
          forceOpen={collapsed.some(([key]) =>
            isWithinPath(refusal?.field ?? "", joinPath(path, key)),
          )}
        >
          <div class="fields">{collapsed.map(renderField)}</div>
        </Collapsible>
      )}
    </div>
  );
}

interface FieldsetProps {
  field: FieldProps;
  action?: JSX.Element | false;
  children: ComponentChildren;
}

function Fieldset({ field, action, children }: FieldsetProps): JSX.Element {
  const id = useId();
  return (
    <fieldset class="group" aria-describedby={id}>
      <legend>{field.label}</legend>
      {action}
      <FieldNotes {...field} id={id} error={useFieldError(field.path, false)} />
      {children}
    </fieldset>
  );
}

function renderActionButton(verb: string, label: string, onClick: () => void): JSX.Element {
  return (
    <button type="button" class="small corner" aria-label={`${verb}: ${label}`} onClick={onClick}>
      {verb}
    </button>
  );
}

export function GroupField(field: FieldProps): JSX.Element {
  const { schema, path, label, onChange } = field;
  const value = field.value ?? schema.default;
  const isAbsent = isNullable(schema) && !isTable(value);
  const toggle = renderActionButton(isAbsent ? "Add" : "Remove", label, () =>
    onChange(isAbsent ? {} : undefined),
  );
  return (
    <Fieldset field={field} action={isNullable(schema) && toggle}>
      {!isAbsent && (
        <Fields
          schema={schema}
          path={path}
          value={isTable(value) ? value : {}}
          onChange={onChange}
        />
      )}
    </Fieldset>
  );
}

export function ListField(
  props: FieldProps & { item: Schema; isFixedLength: boolean },
): JSX.Element {
  const { item, isFixedLength, ...field } = props;
  const { schema, path, label, onChange } = field;
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const value = field.value ?? schema.default;
  const items: readonly Json[] = isList(value) ? value : [];
  const addItem = (): void => {
    setVisibleCount(visibleCount + 1);
    onChange([...items, getInitialValue(item)]);
  };
  const canAdd = items.length < (schema.maxItems ?? Infinity);
  return (
    <Fieldset field={field} action={canAdd && renderActionButton("Add", label, addItem)}>
      <div class={isFixedLength ? "items fixed" : "items"}>
        {items.slice(0, visibleCount).map((itemValue, index) => (
          <div key={index} class="item">
            <Field
              schema={item}
              path={`${path}[${index}]`}
              label={item.title ?? `No. ${index + 1}`}
              value={itemValue}
              onChange={(inner) => onChange(items.with(index, inner ?? ""))}
            />
            {items.length > (schema.minItems ?? 0) && (
              <button
                type="button"
                class="small"
                aria-label={`Remove no. ${index + 1} of ${label}`}
                onClick={() => onChange(items.toSpliced(index, 1))}
              >
                ×
              </button>
            )}
          </div>
        ))}
      </div>
      {items.length > visibleCount && (
        <button
          type="button"
          class="link"
          onClick={() => setVisibleCount(visibleCount + PAGE_SIZE)}
        >
          Show more of the {items.length}
        </button>
      )}
    </Fieldset>
  );
}
