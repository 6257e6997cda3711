// A double click or a held Enter key activates a button once. The guard is on the document because
// the second click may land on another button, which has replaced the first.

function cancelEvent(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** A button with `data-repeatable`, such as a stepper, is exempt. */
export function installRepeatGuard(): void {
  const isWithin = ({ target }: Event, selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;
  const buttonSelector = "button:not([data-repeatable])";
  const onClick = (event: MouseEvent): void => {
    if (event.detail > 1 && isWithin(event, buttonSelector)) cancelEvent(event);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isRepeatedEnter = event.repeat && event.key === "Enter";
    if (isRepeatedEnter && isWithin(event, `${buttonSelector}, form input`)) cancelEvent(event);
  };
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("keydown", onKeyDown, { capture: true });
}
