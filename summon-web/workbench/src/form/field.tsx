// A form that is generated from a schema: of a scenario, an action or a question's options.

import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Refusal } from "#package/refusal";
import type { Json, Ruling, Schema, Table } from "#package/types";
import { CheckboxField, SelectField, TextField } from "./controls.tsx";
import { Fields, GroupField, ListField } from "./groups.tsx";
import { getShape, isTable } from "./shape.ts";

export interface FieldProps {
  schema: Schema;
  /** The field's path, in the syntax of `Refusal.field`. */
  path: string;
  label: string;
  value: Json | undefined;
  onChange: (value: Json | undefined) => void;
}

interface FormContextValue {
  refusal?: Refusal | undefined;
  rulings?: readonly Ruling[] | undefined;
}

const FormContext = createContext<FormContextValue>({});

export function useFormContext(): FormContextValue {
  return useContext(FormContext);
}

export function Field(props: FieldProps): JSX.Element {
  const shape = getShape(props.schema);
  switch (shape.kind) {
    case "flag":
      return <CheckboxField {...props} />;
    case "choice":
      return <SelectField {...props} variants={shape.variants} />;
    case "list":
      return <ListField {...props} item={shape.item} isFixedLength={shape.isFixedLength} />;
    case "table":
      return <GroupField {...props} />;
    default:
      return <TextField {...props} isNumeric={shape.kind === "number"} />;
  }
}

interface FormProps extends FormContextValue {
  schema: Schema;
  path?: string;
  value: Json | undefined;
  onChange: (value: Table) => void;
}

export function Form({ refusal, rulings, path = "", value, ...rest }: FormProps): JSX.Element {
  return (
    <FormContext.Provider value={{ refusal, rulings }}>
      <Fields {...rest} path={path} value={isTable(value) ? value : {}} />
    </FormContext.Provider>
  );
}
