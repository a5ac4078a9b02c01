// Getting maps in (examples, generators, pasted text, dropped files) and out (copies, pictures).
import { type Doc, problemOf, type Source, textOf } from "./doc";
import { byId, create, isTyping, onClick, toast } from "./dom";
import { Abandoned, type Engine } from "./engine";
import { type Example, PROBLEMS, RULES } from "./examples";
import { toCommand, toHash } from "./share";

/** The largest file that can be dropped. */
const MOST_BYTES = 64 << 20;

export function offerExamples(load: (source: Source) => void): void {
  const button = ({ title, source }: Example): HTMLElement =>
    create("button", { type: "button", onclick: () => load(source) }, title);
  byId("problem-examples").append(...PROBLEMS.map(button));
  byId("rule-examples").append(...RULES.map(button));
}

export function offerGenerators(engine: Engine, load: (source: Source) => void): void {
  for (const family of ["maze", "caves"]) {
    onClick(`generate-${family}`, async () => {
      const size = Number(byId<HTMLSelectElement>("size").value);
      const seed = Math.floor(Math.random() * 2 ** 32);
      // The map on show is about to go, and so is any search on it.
      engine.restart();
      const { text } = await engine.call("generate", { family, size, seed });
      load({ text, problem: null, options: [] });
    });
  }
}

export async function offerImport(engine: Engine, load: (source: Source) => void): Promise<void> {
  const dialog = byId<HTMLDialogElement>("import");
  const [text, readAs] = [
    byId<HTMLTextAreaElement>("import-text"),
    byId<HTMLSelectElement>("read-as"),
  ];
  const loadText = (text: string): void =>
    load({ text, problem: readAs.value || null, options: [] });
  const loadFile = async (file: File): Promise<void> => {
    if (file.size > MOST_BYTES) return toast("That file is too large for the playground.");
    dialog.close();
    loadText(decode(new Uint8Array(await file.arrayBuffer())));
  };

  onClick("open-import", () => dialog.showModal());
  onClick("import-load", () => loadText(text.value));
  addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (pasted && !isTyping(event)) loadText(pasted);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file, dropped] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text")];
    if (!file && (!dropped || isTyping(event))) return;
    event.preventDefault();
    if (file) void loadFile(file);
    else if (dropped) loadText(dropped);
  });

  const { problems } = await engine.call("problems", {});
  readAs.append(...problems.map(({ id, title }) => new Option(`${id}: ${title}`, id)));
  readAs.addEventListener("change", () => {
    text.placeholder = problems.find(({ id }) => id === readAs.value)?.sample ?? "S.#\n..E";
  });
}

/** UTF-16 by its byte-order mark, else UTF-8, else CP949, as the command line reads files. */
function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("euc-kr").decode(bytes);
  }
}

export function offerExport(engine: Engine, present: () => Doc): void {
  onClick("copy-map", () => copy(textOf(present()), problemOf(present()) ? "input" : "map"));
  onClick("copy-command", () => copy(toCommand(present()), "command"));
  onClick("copy-link", () => {
    const hash = toHash(present());
    if (hash === null) return toast("This map is too large for a link. Copy it as text instead.");
    return copy(new URL(hash, location.href).href, "link");
  });
  onClick("save-picture", async () => {
    try {
      const { svg } = await engine.call("picture", {});
      const href = URL.createObjectURL(await painted(svg));
      create("a", { href, download: "route.png" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      if (!(error instanceof Abandoned)) toast(`No picture: ${(error as Error).message}.`);
    }
  });
}

/** An SVG document as a PNG file. As an image, it can run no script and load nothing. */
async function painted(svg: string): Promise<Blob> {
  const image = create("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied the ${what}.`);
  } catch {
    toast("The browser does not let this page use the clipboard.");
  }
}
