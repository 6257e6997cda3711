import type { JSX } from "preact";
import type { Provenance } from "#package/types";
import { type FieldProps, useFormContext } from "./field.tsx";
import { formatHelp, isJsonEqual, isWithinPath } from "./shape.ts";

const PROVENANCE_LABELS: Record<Provenance, string> = {
  text: "From the text",
  parent: "From the parent game",
  ours: "Our ruling",
};

/** Returns the refusal's reason if its field is `path` or, if `isLeaf`, is nested in `path`. */
export function useFieldError(path: string, isLeaf: boolean): string | undefined {
  const { refusal } = useFormContext();
  if (!refusal?.field) return undefined;
  const isMatch = isLeaf ? isWithinPath(refusal.field, path) : refusal.field === path;
  return isMatch ? refusal.reason : undefined;
}

interface FieldNotesProps extends FieldProps {
  id: string;
  error: string | undefined;
  /** The description of the selected variant. */
  variantHelp?: string | undefined;
}

/** Renders a control's error, help text and ruling provenance. */
export function FieldNotes(props: FieldNotesProps): JSX.Element {
  const { id, error, variantHelp, schema, path, label, value, onChange } = props;
  const rulings = (useFormContext().rulings ?? []).filter(
    (ruling) => path === `rulings.${ruling.switch}`,
  );
  const isHouseRule =
    /^rulings\.\w+$/.test(path) && !isJsonEqual(value ?? schema.default, schema.default);
  const help = [formatHelp(schema, label), variantHelp].filter(Boolean).join(" ");
  return (
    <div class="notes" id={id}>
      {error && <p class="problem">{error}</p>}
      {help && <p>{help}</p>}
      {rulings.map((ruling) => (
        <details key={ruling.id} class="source">
          <summary class={ruling.provenance}>{PROVENANCE_LABELS[ruling.provenance]}</summary>
          {ruling.rule}
        </details>
      ))}
      {isHouseRule && (
        <button type="button" class="link" onClick={() => onChange(schema.default)}>
          Back to the book
        </button>
      )}
    </div>
  );
}
