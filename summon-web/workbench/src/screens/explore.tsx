import type { JSX } from "preact";
import { questions } from "#package/questions";
import { AnalysisScreen } from "../components/analysis.tsx";
import { Collapsible } from "../components/collapsible.tsx";
import { InlinePage } from "../components/page.tsx";
import type { Subject } from "../state/subject.ts";
import { odds } from "./analyses.ts";

export function Explore({ subject }: { subject: Subject }): JSX.Element {
  return (
    <AnalysisScreen subject={subject} analysis={odds}>
      <Collapsible class="card section" title="How we read the rules">
        <InlinePage question={questions.rulings(subject.ritual, subject.scripts)} />
      </Collapsible>
    </AnalysisScreen>
  );
}
