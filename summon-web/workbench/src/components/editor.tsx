import { historyField } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Refusal } from "#package/refusal";
import type { ScriptDocument } from "../drafts/store.ts";
import "../styles/editor.css";

function toWordSet(list: string): Record<string, boolean> {
  return Object.fromEntries(list.split(" ").map((word) => [word, true]));
}

const rhai = clike({
  name: "rhai",
  keywords: toWordSet(
    "fn let const if else switch for in while loop do until break continue return throw try catch",
  ),
  atoms: toWordSet("true false this"),
  builtin: toWordSet(
    "number flag one_of dice refuse end again roll chart under hits sorted choose term figure " +
      "remark secret",
  ),
  hooks: {
    "`": (stream: { match: (pattern: RegExp) => unknown }): string => {
      stream.match(/^[^`]*`?/);
      return "string";
    },
  },
});

const highlightStyle = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.atom], color: "var(--code-number)" },
  { tag: tags.standard(tags.variableName), color: "var(--accent)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const SERIALIZED_FIELDS = { history: historyField };

interface EditorProps {
  /** Read once. To load another script, mount another editor. */
  initial: ScriptDocument;
  refusal: Refusal | undefined;
  onEdit: (document: ScriptDocument) => void;
}

/** Tab is not bound, so that it moves the focus and the editor is no keyboard trap. */
export function Editor({ initial, refusal, onEdit }: EditorProps): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);

  useLayoutEffect(() => {
    const extensions = [
      basicSetup,
      StreamLanguage.define(rhai),
      syntaxHighlighting(highlightStyle),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Script", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        const { doc, selection, history } = state.toJSON(SERIALIZED_FIELDS);
        onEdit({ source: doc, editorState: { selection, history } });
      }),
    ];
    const { source: doc, editorState } = initial;
    view.current = new EditorView({
      parent: container.current as HTMLElement,
      state: editorState
        ? EditorState.fromJSON({ doc, ...editorState }, { extensions }, SERIALIZED_FIELDS)
        : EditorState.create({ doc, extensions }),
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const lineNumber = Number(refusal?.place.match(/\.rhai:(\d+)$/)?.[1]);
    const line = lineNumber <= state.doc.lines && state.doc.line(lineNumber);
    const diagnostics: Diagnostic[] =
      refusal && line
        ? [{ from: line.from, to: line.to, severity: "error", message: refusal.reason }]
        : [];
    view.current.dispatch(setDiagnostics(state, diagnostics));
  }, [refusal]);

  return <div class="editor" ref={container} />;
}
