import { App } from "./app";
import { byId, isTyping, onClick, setText } from "./dom";
import { Engine } from "./engine";
import { OPENING } from "./examples";
import { followKeys, followPointers } from "./gestures";
import { offerExamples, offerExport, offerGenerators, offerImport } from "./maps";
import { learnOptions } from "./options";
import { darkness } from "./palette";
import { fromHash } from "./share";

const ZOOM_STEP = 1.6;

function wireCamera(app: App, canvas: HTMLCanvasElement): void {
  const { camera } = app;
  followPointers(canvas, camera, app);
  followKeys(canvas, camera, app);
  const moving = (move: () => void) => (): void => {
    move();
    app.redraw();
  };
  onClick(
    "zoom-in",
    moving(() => camera.zoom(ZOOM_STEP)),
  );
  onClick(
    "zoom-out",
    moving(() => camera.zoom(1 / ZOOM_STEP)),
  );
  onClick(
    "zoom-fit",
    moving(() => camera.fit()),
  );
  const resize = moving(() => camera.resize(canvas.clientWidth, canvas.clientHeight));
  new ResizeObserver(resize).observe(canvas);
  resize();
  darkness.addEventListener("change", () => app.redraw());
}

function wireHistory(app: App): void {
  onClick("undo", () => app.undo());
  onClick("redo", () => app.redo());
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) app.redo();
    else app.undo();
  });
  addEventListener("hashchange", () => {
    const source = fromHash(location.hash);
    if (source) app.load(source);
  });
}

async function start(): Promise<void> {
  const engine = await Engine.start();
  await learnOptions(engine);
  const canvas = byId<HTMLCanvasElement>("map");
  const importing = offerImport(engine, (source) => app.load(source));
  const app = new App(canvas, engine, fromHash(location.hash) ?? OPENING.source);
  wireCamera(app, canvas);
  wireHistory(app);
  offerExamples((source) => {
    app.load(source);
    canvas.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  offerGenerators(engine, (source) => app.load(source));
  offerExport(engine, () => app.doc);
  await importing;
}

start().catch((error) => setText("status", `Error: the engine did not start (${error})`));
