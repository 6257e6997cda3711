import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Collapsible } from "../components/collapsible.tsx";
import { DownloadStatus, EvictionWarning, needsDownload } from "../components/download-status.tsx";
import { downloadFile, OpenFile } from "../components/files.tsx";
import { formatLabel } from "../form/shape.ts";
import { isPersistent } from "../state/persistence.ts";
import {
  createDraft,
  type EditSession,
  GALLERY_PREFIX,
  type Gallery,
  getSessionDraft,
  loadScript,
  openDraft,
} from "./session.ts";
import { type Draft, downloadDraft, drafts, getScriptFileName, inferName } from "./store.ts";

const TEMPLATE = `fn about() {
    #{
        game: "Untitled",
        summoner: #{ skill: number(3, 0..=6, "The demon serves on a d6 of this or less") },
        endings: #{ serves: "serving", escapes: "loose" },
    }
}

fn step(given, state) {
    end(if under("summoning", "1d6", given.summoner.skill) { "serves" } else { "escapes" })
}
`;

interface ToolbarProps {
  gallery: Gallery;
  session: EditSession;
}

function ScriptPicker({ gallery, session }: ToolbarProps): JSX.Element {
  const { draftId = "", document } = session;
  const getGallerySource = (id: string): string | undefined =>
    id.startsWith(GALLERY_PREFIX) ? gallery[id.slice(GALLERY_PREFIX.length)] : undefined;
  const isListed = !!getSessionDraft(session) || getGallerySource(draftId) === document.source;
  const selectScript = (id: string): void => {
    const source = getGallerySource(id);
    if (source === undefined) void openDraft(gallery, id);
    else loadScript(gallery, id, source);
  };
  return (
    <label class="picker">
      Script
      <select
        value={isListed ? draftId : ""}
        onChange={(event) => selectScript(event.currentTarget.value)}
      >
        {!isListed && <option value="">This script (not a draft)</option>}
        <optgroup label="Gallery">
          {Object.keys(gallery).map((name) => (
            <option key={name} value={GALLERY_PREFIX + name}>
              {formatLabel(name)}
            </option>
          ))}
        </optgroup>
        <optgroup label="Your drafts">
          {drafts.items.value?.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      </select>
    </label>
  );
}

/** Each keystroke is stored, except a blank name. */
function NameInput({ draft }: { draft: Draft }): JSX.Element {
  const [typedName, setTypedName] = useState<string>();
  const renameDraft = (name: string): void => {
    setTypedName(name);
    if (name.trim()) void drafts.patchItem(draft.id, { name: name.trim() });
  };
  return (
    <label class="picker">
      Draft name
      <input
        autocomplete="off"
        maxLength={60}
        value={typedName ?? draft.name}
        onInput={(event) => renameDraft(event.currentTarget.value)}
        onBlur={() => setTypedName(undefined)}
      />
    </label>
  );
}

export function DraftToolbar({ gallery, session }: ToolbarProps): JSX.Element {
  const draft = getSessionDraft(session);
  const { source } = session.document;
  const saveFile = (): void =>
    draft ? downloadDraft({ ...draft, source }) : downloadFile(getScriptFileName(), source);
  const deleteDraft = ({ id, name }: Draft): void => {
    const question = `Delete “${name}” from this browser? It stays in the editor.`;
    if (confirm(question)) void drafts.deleteItem(id);
  };
  return (
    <>
      <div class="row subject">
        <ScriptPicker gallery={gallery} session={session} />
        <button
          type="button"
          class="small"
          onClick={() => createDraft(gallery, "Untitled", TEMPLATE)}
        >
          New script
        </button>
        <button
          type="button"
          class="small"
          onClick={() => createDraft(gallery, draft?.name ?? inferName(source), source)}
        >
          Duplicate
        </button>
        <OpenFile
          label="Open file"
          accept=".rhai"
          onOpen={(text, fileName) =>
            createDraft(gallery, fileName.replace(/(?<=.)\.rhai$/i, ""), text)
          }
        />
        <button type="button" class="small" onClick={saveFile}>
          Save file
        </button>
      </div>
      {/* The row is always there, so that the editor does not move at the first keystroke. */}
      <div class="row subject draft">
        {draft ? (
          <>
            <NameInput key={draft.id} draft={draft} />
            <button type="button" class="small" onClick={() => deleteDraft(draft)}>
              Delete draft
            </button>
            <DownloadStatus item={draft} />
          </>
        ) : (
          <span>Your first edit stores this script as a new draft.</span>
        )}
      </div>
    </>
  );
}

/** When each draft was last downloaded, until storage is persistent. */
export function DraftDownloads(): JSX.Element | null {
  const items = drafts.items.value ?? [];
  if (isPersistent.value || items.length === 0) return null;
  const downloadedCount = items.filter((draft) => !needsDownload(draft)).length;
  return (
    <Collapsible
      class="card section"
      title={`Drafts downloaded: ${downloadedCount} of ${items.length}`}
    >
      <EvictionWarning />
      <ul class="entries">
        {items.map((draft) => (
          <li key={draft.id} class="row">
            <b class="name">{draft.name}</b>
            <DownloadStatus item={draft} />
            <button
              type="button"
              class="small"
              aria-label={`Download ${draft.name}`}
              onClick={() => downloadDraft(draft)}
            >
              Download
            </button>
          </li>
        ))}
      </ul>
    </Collapsible>
  );
}
