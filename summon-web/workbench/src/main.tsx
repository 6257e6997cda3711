import { type ComponentType, type JSX, render } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import icon from "../icon.svg";
import { type Analysis, AnalysisScreen, WithSubject } from "./components/analysis.tsx";
import { installRepeatGuard } from "./components/repeat-guard.ts";
import { cancelAll, isBusy } from "./engine/queue.ts";
import { best, career, solve, sweep } from "./screens/analyses.ts";
import { Campaigns } from "./screens/campaigns.tsx";
import { Compare } from "./screens/compare.tsx";
import { Explore } from "./screens/explore.tsx";
import { Roll } from "./screens/roll.tsx";
import { getErrorMessage, notice, showNotice, showWarning } from "./state/notice.ts";
import { buildLink, navigateTo, readUrl, screen } from "./state/work.ts";
import "./styles/base.css";
import "./styles/form.css";
import "./styles/page.css";
import "./styles/play.css";

/** Loads the Write screen lazily, since the editor is most of the page's code. */
function LazyWrite(): JSX.Element {
  const [module, setModule] = useState<{ Write: ComponentType }>();
  useEffect(() => {
    import("./screens/write.tsx").then(setModule, () =>
      showWarning("The editor could not be loaded. Check your connection, and reload the page."),
    );
  }, []);
  return module ? <module.Write /> : <div class="skeleton" />;
}

function renderAnalysis(analysis: Analysis): JSX.Element {
  return (
    <WithSubject
      renderScreen={(subject) => <AnalysisScreen subject={subject} analysis={analysis} />}
    />
  );
}

interface Screen {
  name: string;
  label: string;
  heading: string;
  renderBody: () => JSX.Element;
}

const HOME: Screen = {
  name: "compare",
  label: "Compare",
  heading: "What does it cost to call a demon?",
  renderBody: () => <Compare />,
};

const SCREENS: Screen[] = [
  HOME,
  {
    name: "explore",
    label: "Explore",
    heading: "The exact odds of a rite",
    renderBody: () => <WithSubject renderScreen={(subject) => <Explore subject={subject} />} />,
  },
  {
    name: "sweep",
    label: "Sweep",
    heading: "How the odds move",
    renderBody: () => renderAnalysis(sweep),
  },
  {
    name: "solve",
    label: "Solve",
    heading: "What it would take",
    renderBody: () => renderAnalysis(solve),
  },
  {
    name: "best",
    label: "Best play",
    heading: "When to press on",
    renderBody: () => renderAnalysis(best),
  },
  {
    name: "career",
    label: "Career",
    heading: "Rite after rite",
    renderBody: () => renderAnalysis(career),
  },
  {
    name: "write",
    label: "Write",
    heading: "A system of your own",
    renderBody: () => <LazyWrite />,
  },
  {
    name: "roll",
    label: "Roll",
    heading: "At the table",
    renderBody: () => <WithSubject renderScreen={(subject) => <Roll subject={subject} />} />,
  },
  {
    name: "campaign",
    label: "Campaign",
    heading: "Run a campaign",
    renderBody: () => <Campaigns />,
  },
];

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(await buildLink());
    showNotice("Link copied. It holds your scenarios and script, and nothing of any campaign.");
  } catch (error) {
    showWarning(
      `The link was not copied (${getErrorMessage(error)}). The address of this page is the same link.`,
    );
  }
}

function Header({ current }: { current: Screen }): JSX.Element {
  const handleLinkClick = (event: MouseEvent, name: string): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigateTo(name);
  };
  return (
    <header>
      <button type="button" class="skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip to the content
      </button>
      <p class="brand">
        <img src={icon} alt="" width={28} height={28} />
        Summon
      </p>
      <nav aria-label="Screens">
        {SCREENS.map(({ name, label }) => (
          <a
            key={name}
            href={`#${name}`}
            aria-current={name === current.name ? "page" : undefined}
            onClick={(event) => handleLinkClick(event, name)}
          >
            {label}
          </a>
        ))}
      </nav>
      <button type="button" onClick={copyLink}>
        Copy link
      </button>
    </header>
  );
}

function Toasts(): JSX.Element {
  const closeNotice = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="toasts" role="status">
      {notice.value && (
        <p class={notice.value.isError ? "toast bad" : "toast"}>
          {notice.value.text}
          {notice.value.undo && (
            <button type="button" class="small primary" onClick={notice.value.undo}>
              Undo
            </button>
          )}
          <button type="button" class="small" onClick={closeNotice}>
            Close
          </button>
        </p>
      )}
      {isBusy.value && (
        <p class="toast late">
          Working…
          <button type="button" class="small" onClick={cancelAll}>
            Cancel
          </button>
        </p>
      )}
    </div>
  );
}

function ScreenBody({ current }: { current: Screen }): JSX.Element {
  const [error] = useErrorBoundary();
  return error ? (
    <p class="trouble">This cannot be shown: {getErrorMessage(error)}</p>
  ) : (
    current.renderBody()
  );
}

function App(): JSX.Element {
  const current = SCREENS.find((candidate) => candidate.name === screen.value) ?? HOME;
  useEffect(() => {
    document.title = `${current.label} · Summon`;
  }, [current]);
  return (
    <>
      <Header current={current} />
      <main tabIndex={-1}>
        <h1>{current.heading}</h1>
        <ScreenBody key={current.name} current={current} />
      </main>
      <footer>
        Summon is unofficial, and the games belong to their owners: the In Places Deep blog (Dark
        Country), the Nefarious Nine blog (PSY), Ulisses Spiele (The Dark Eye), Clint Staples
        (RuneQuest wizardry), and Ken St. Andre, Steve Perrin and Chaosium (Stormbringer).
        Everything is worked out in your browser, and nothing leaves it.
      </footer>
      <Toasts />
    </>
  );
}

installRepeatGuard();
addEventListener("popstate", readUrl);
void readUrl().then(() => render(<App />, document.body));
