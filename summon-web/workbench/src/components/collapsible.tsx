import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface CollapsibleProps {
  title: ComponentChildren;
  defaultOpen?: boolean;
  /** Keeps it expanded, for example while it contains an error. */
  forceOpen?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** `children` are not mounted, and so run no queries, until it is expanded. */
export function Collapsible({
  title,
  defaultOpen = false,
  forceOpen,
  children,
  ...rest
}: CollapsibleProps): JSX.Element {
  const [open, setOpen] = useState(defaultOpen);
  const isExpanded = open || forceOpen === true;
  return (
    <details
      class={rest.class ?? "fold"}
      open={isExpanded}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{title}</summary>
      {isExpanded && children}
    </details>
  );
}
