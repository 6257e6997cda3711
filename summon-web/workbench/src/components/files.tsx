import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { decodeText } from "../engine/queue.ts";
import { getErrorMessage, notice, showWarning } from "../state/notice.ts";

/** The library's limit on the size of one file. */
const MAX_FILE_BYTES = 16 << 20;

export function downloadFile(name: string, content: Blob | string): void {
  const url = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Rasterizes `svg` at twice its size. */
export async function convertToPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

interface OpenFileProps {
  label: string;
  accept: string;
  onOpen: (text: string, name: string) => Promise<void> | void;
}

export function OpenFile({ label, accept, onOpen }: OpenFileProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const readSelectedFile = async (picker: HTMLInputElement): Promise<void> => {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
    notice.value = undefined;
    try {
      // One byte past the limit is enough for the decoder to refuse the file.
      const bytes = await file.slice(0, MAX_FILE_BYTES + 1).bytes();
      await onOpen(await decodeText(bytes), file.name);
    } catch (error) {
      showWarning(`${file.name} was not opened: ${getErrorMessage(error)}`);
    }
  };
  return (
    <>
      <button type="button" class="small" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={(event) => readSelectedFile(event.currentTarget)}
      />
    </>
  );
}
