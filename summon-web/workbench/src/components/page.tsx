// Components that display a page rendered by the Rust library, whatever its content.

import DOMPurify from "dompurify";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Question } from "#package/questions";
import type { Answered, Format } from "#package/types";
import { type QueryState, useAnswer } from "../engine/use-answer.ts";
import { getErrorMessage, showWarning } from "../state/notice.ts";
import { convertToPng, downloadFile } from "./files.tsx";

/** The layout of longer HTML would block the main thread. */
const MAX_HTML_LENGTH = 600_000;
const TOO_LONG_HTML = "<p>This answer is too long to show. Download it, or ask for less.</p>";

export function Html({ html }: { html: string }): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The library escapes its HTML. It is sanitized too, since a link's text is untrusted.
    const fragment = DOMPurify.sanitize(html.length > MAX_HTML_LENGTH ? TOO_LONG_HTML : html, {
      RETURN_DOM_FRAGMENT: true,
      FORBID_TAGS: ["style"],
    });
    if (!fragment) return;
    for (const heading of fragment.querySelectorAll("h1, h2")) {
      heading.ariaLevel = heading.localName === "h1" ? "2" : "3";
    }
    for (const scrollable of fragment.querySelectorAll<HTMLElement>(".scroll, pre"))
      scrollable.tabIndex = 0;
    container.current?.replaceChildren(fragment);
  }, [html]);
  return <div class="page" ref={container} />;
}

export function QueryError({ query }: { query: QueryState<unknown> }): JSX.Element | null {
  if (!query.refusal) return null;
  return (
    <p class="trouble" role="alert">
      {query.refusal.message}{" "}
      {query.refusal.code === "io" && (
        <button type="button" class="link" onClick={query.retry}>
          Try again
        </button>
      )}
    </p>
  );
}

function Downloads({ name, answer }: { name: string; answer: Answered<unknown> }): JSX.Element {
  const { svg, csv, markdown } = answer;
  const files: [string, string, string | undefined][] = [
    ["SVG", "svg", svg],
    ["PNG", "png", svg],
    ["CSV", "csv", csv],
    ["Markdown", "md", markdown],
  ];
  const downloadAs = async (extension: string, text: string): Promise<void> => {
    try {
      downloadFile(`${name}.${extension}`, extension === "png" ? await convertToPng(text) : text);
    } catch (error) {
      showWarning(`The picture could not be made: ${getErrorMessage(error)}`);
    }
  };
  return (
    <div class="row downloads">
      <span>Download</span>
      {files.map(
        ([label, extension, text]) =>
          text && (
            <button
              key={label}
              type="button"
              class="small"
              onClick={() => downloadAs(extension, text)}
            >
              {label}
            </button>
          ),
      )}
    </div>
  );
}

/** The formats that `Page` displays or offers for download. */
export const PAGE_FORMATS: Format[] = ["html", "svg", "csv", "markdown"];

/** `fileStem` is the name of each download, without its extension. */
export function Page({
  query,
  fileStem,
}: {
  query: QueryState<unknown>;
  fileStem: string;
}): JSX.Element {
  const { answer, refusal, isSettled } = query;
  return (
    <section class="card answer" aria-label="Answer" aria-busy={!isSettled}>
      <QueryError query={query} />
      <div class={refusal ? "stale" : "fresh"} inert={!!refusal}>
        {answer && <Downloads name={fileStem} answer={answer} />}
        {answer?.html ? <Html html={answer.html} /> : !refusal && <div class="skeleton" />}
      </div>
    </section>
  );
}

/** Renders the answer to `question` without a card or download buttons. */
export function InlinePage({ question }: { question: Question<unknown> }): JSX.Element {
  const query = useAnswer(question, ["html"]);
  return query.refusal ? <QueryError query={query} /> : <Html html={query.answer?.html ?? ""} />;
}
