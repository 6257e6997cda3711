import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { questions } from "#package/questions";
import { Collapsible } from "../components/collapsible.tsx";
import { Editor } from "../components/editor.tsx";
import { InlinePage, PAGE_FORMATS, Page, QueryError } from "../components/page.tsx";
import { ScenarioForm } from "../components/scenario.tsx";
import {
  type EditSession,
  GALLERY_PREFIX,
  getSession,
  loadScript,
  recordEdit,
} from "../drafts/session.ts";
import { drafts } from "../drafts/store.ts";
import { DraftDownloads, DraftToolbar } from "../drafts/toolbar.tsx";
import { useAnswer } from "../engine/use-answer.ts";
import { useSubject } from "../state/subject.ts";
import { SCRIPT_NAME, work } from "../state/work.ts";

function ScriptWorkspace({ session }: { session: EditSession }): JSX.Element {
  const [subject, about] = useSubject(SCRIPT_NAME);
  const odds = useAnswer(
    subject && questions.odds(subject.scenario, subject.scripts),
    PAGE_FORMATS,
  );
  const query = { ...odds, refusal: about.refusal ?? odds.refusal };
  const [checkedSource, setCheckedSource] = useState<string>();
  const { source } = session.document;
  return (
    <div class="bench even">
      <section class="inputs" aria-label="Editor">
        <Editor
          initial={session.document}
          refusal={query.refusal}
          onEdit={(document) => recordEdit(session, document)}
        />
        {subject && (
          <div class="card">
            <ScenarioForm
              subject={subject}
              refusal={query.refusal}
              openSections={["summoner", "demon"]}
            />
          </div>
        )}
        <DraftDownloads />
      </section>
      <div class="outputs">
        <Page query={query} fileStem="script-odds" />
        <Collapsible class="card section" title="Check it over its fields' ranges">
          {subject && checkedSource === source ? (
            <InlinePage question={questions.check(subject.scenario, subject.scripts)} />
          ) : (
            <button type="button" onClick={() => setCheckedSource(source)}>
              Check
            </button>
          )}
        </Collapsible>
      </div>
    </div>
  );
}

export function Write(): JSX.Element {
  const query = useAnswer(questions.gallery());
  const gallery = query.answer?.json;
  const { script } = work.value;
  useEffect(() => {
    if (!gallery || script !== undefined) return;
    const [name = "", source = ""] = Object.entries(gallery)[0] ?? [];
    loadScript(gallery, GALLERY_PREFIX + name, source);
  }, [gallery, script]);
  if (!gallery || script === undefined || !drafts.items.value) {
    return query.refusal ? <QueryError query={query} /> : <div class="skeleton" />;
  }
  const session = getSession();
  return (
    <>
      <DraftToolbar gallery={gallery} session={session} />
      {/* The key gives each script its own editor, and drops the previous script's odds. */}
      <ScriptWorkspace key={session.key} session={session} />
    </>
  );
}
