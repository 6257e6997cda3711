import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { Field, type FieldProps } from "./field.tsx";
import { FieldNotes, useFieldError } from "./notes.tsx";
import {
  formatLabel,
  getVariantValue,
  isNullable,
  isTable,
  joinPath,
  type Variant,
} from "./shape.ts";

interface ControlAttributes {
  id: string;
  name: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

interface FieldRowProps {
  field: FieldProps;
  isLeaf?: boolean;
  variantHelp?: string | undefined;
  renderControl: (attributes: ControlAttributes) => JSX.Element;
}

function FieldRow({
  field,
  isLeaf = true,
  variantHelp,
  renderControl,
}: FieldRowProps): JSX.Element {
  const id = useId();
  const error = useFieldError(field.path, isLeaf);
  const notesId = `${id}-notes`;
  return (
    <div class="field">
      <label for={id}>{field.label}</label>
      {renderControl({
        id,
        name: field.path,
        "aria-describedby": notesId,
        "aria-invalid": !!error,
      })}
      <FieldNotes {...field} id={notesId} error={error} variantHelp={variantHelp} />
    </div>
  );
}

export function CheckboxField(field: FieldProps): JSX.Element {
  const renderControl = (attributes: ControlAttributes): JSX.Element => (
    <input
      {...attributes}
      type="checkbox"
      checked={(field.value ?? field.schema.default) === true}
      onChange={(event) => field.onChange(event.currentTarget.checked)}
    />
  );
  return <FieldRow field={field} renderControl={renderControl} />;
}

/** Passes the input on unvalidated, so that errors come from the library and not the browser. */
export function TextField({
  isNumeric,
  ...field
}: FieldProps & { isNumeric: boolean }): JSX.Element {
  const { schema, value, onChange } = field;
  const handleInput = (text: string): void => {
    const isInteger =
      isNumeric && Number.isSafeInteger(Number(text)) && String(Number(text)) === text;
    onChange(text === "" ? undefined : isInteger ? Number(text) : text);
  };
  const stepValue = (delta: number): void => {
    const next = (Number(value ?? schema.default) || 0) + delta;
    onChange(Math.min(Math.max(next, schema.minimum ?? next), schema.maximum ?? Infinity));
  };
  const renderStepper = (delta: number, sign: string, label: string): JSX.Element | false =>
    isNumeric && (
      <button
        type="button"
        tabIndex={-1}
        data-repeatable
        aria-label={label}
        onClick={() => stepValue(delta)}
      >
        {sign}
      </button>
    );
  const handleArrowKey = (event: KeyboardEvent): void => {
    const delta = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!isNumeric || !delta) return;
    event.preventDefault();
    stepValue(delta);
  };
  const renderControl = (attributes: ControlAttributes): JSX.Element => (
    <div class={isNumeric ? "stepped" : schema.examples ? "phrase" : "words"}>
      {renderStepper(-1, "−", "Less")}
      <input
        {...attributes}
        type="text"
        inputMode={isNumeric && (schema.minimum ?? -1) >= 0 ? "numeric" : "text"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        list={schema.examples && `${attributes.id}-examples`}
        value={typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "")}
        placeholder={String(schema.default ?? "")}
        onInput={(event) => handleInput(event.currentTarget.value)}
        onKeyDown={handleArrowKey}
      />
      {renderStepper(1, "+", "More")}
      {schema.examples && (
        <datalist id={`${attributes.id}-examples`}>
          {schema.examples.map((example) => (
            <option key={String(example)} value={String(example)} />
          ))}
        </datalist>
      )}
    </div>
  );
  return <FieldRow field={field} renderControl={renderControl} />;
}

export function SelectField({
  variants,
  ...field
}: FieldProps & { variants: Variant[] }): JSX.Element {
  const value = field.value ?? field.schema.default;
  const name = isTable(value) ? (Object.keys(value)[0] ?? "") : String(value ?? "");
  const variant = variants.find((candidate) => candidate.name === name);
  const selectVariant = (name: string): void => {
    const selected = variants.find((candidate) => candidate.name === name);
    field.onChange(selected && getVariantValue(selected));
  };
  const renderControl = (attributes: ControlAttributes): JSX.Element => (
    <select
      {...attributes}
      value={name}
      onChange={(event) => selectVariant(event.currentTarget.value)}
    >
      {isNullable(field.schema) && <option value="">None</option>}
      {!variant && (name || !isNullable(field.schema)) && (
        <option value={name}>{name || "Choose…"}</option>
      )}
      {variants.map(({ name }) => (
        <option key={name} value={name}>
          {{ true: "Yes", false: "No" }[name] ?? formatLabel(name.replace(".", ": "))}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <FieldRow
        field={field}
        isLeaf={!variant?.fields}
        variantHelp={variant?.help}
        renderControl={renderControl}
      />
      {variant?.fields && (
        <Field
          key={name}
          schema={variant.fields}
          path={joinPath(field.path, name)}
          label={formatLabel(name)}
          value={isTable(value) ? value[name] : undefined}
          onChange={(inner) => field.onChange({ [name]: inner ?? "" })}
        />
      )}
    </>
  );
}
