import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answered, Need } from "#package/types";
import { formatLabel } from "../form/shape.ts";
import { useTask } from "./use-task.tsx";

/** The user's input for a roll or a choice. If `dice` is empty, the roll is generated. */
export type TurnInput = { dice: string } | { choice: string };

interface TurnFormProps {
  prompt: Answered<unknown>["prompt"];
  need: Need | null | undefined;
  /** Rejects if the library refuses `input`. */
  onSubmit: (input: TurnInput) => Promise<void>;
}

/** Renders the log so far, and the controls for the next roll or choice. */
export function TurnForm({ prompt, need, onSubmit }: TurnFormProps): JSX.Element {
  const [dice, setDice] = useState("");
  const { runTask, errorAlert } = useTask();
  const [form, hasSubmitted] = [useRef<HTMLFormElement>(null), useRef(false)];
  const submitInput = (input: TurnInput): Promise<void> =>
    runTask(async () => {
      hasSubmitted.current = true;
      await onSubmit(input);
      setDice("");
    });
  // The controls for a roll and for a choice replace each other, so restore the focus.
  useLayoutEffect(() => {
    if (hasSubmitted.current) form.current?.querySelector<HTMLElement>("input, .primary")?.focus();
  }, [need?.kind, form, hasSubmitted]);
  const handleSubmit = (event: Event): void => {
    event.preventDefault();
    void submitInput({ dice: dice.trim() });
  };
  return (
    <form class="turn" ref={form} onSubmit={handleSubmit}>
      <p class="log" aria-live="polite">
        {prompt?.lines}
      </p>
      {need?.kind === "roll" && (
        <div class="row">
          <label>
            Roll {prompt?.question}
            {need.secret && ", in secret"}
            <input
              name="dice"
              autocomplete="off"
              placeholder="Type your dice, or leave blank"
              aria-invalid={!!errorAlert}
              value={dice}
              onInput={(event) => setDice(event.currentTarget.value)}
            />
          </label>
          <button type="submit" class="primary">
            {dice.trim() ? "Use these" : "Roll"}
          </button>
        </div>
      )}
      {need?.kind === "choice" && (
        <fieldset class="row">
          <legend>Choose: {need.what}</legend>
          {need.options.map((choice) => (
            <button
              key={choice}
              type="button"
              class={choice === need.usual ? "primary" : ""}
              onClick={() => submitInput({ choice })}
            >
              {formatLabel(choice)}
            </button>
          ))}
        </fieldset>
      )}
      {errorAlert}
    </form>
  );
}
