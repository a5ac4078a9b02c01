// Ties the document, its history and the engine's answers to the page.
import { Camera } from "./camera";
import { copyOf, type Doc, isBoard, type Setting, type Source } from "./doc";
import { byId, setText } from "./dom";
import type { Engine } from "./engine";
import type { Hand } from "./gestures";
import { History } from "./history";
import { describeCell, showResult } from "./readout";
import { type Change, RulesPanel } from "./rules";
import { Session } from "./session";
import { toHash } from "./share";
import { Stage } from "./stage";
import { Timeline } from "./timeline";
import { type Brush, beginStroke, endAt, type Stroke, type Tool } from "./tools";

/** How near, in pixels, a pointer must come to a start or goal to take hold of it. */
const GRIP = 9;
/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MS = 120;

export class App implements Hand {
  readonly camera = new Camera();
  private readonly history: History;
  private readonly session: Session;
  private readonly timeline: Timeline;
  private readonly stage: Stage;
  private readonly rules = new RulesPanel((change) => this.changeRules(change));
  private stroke: Stroke | null = null;
  private cursor: number | null = null;
  private isFrameDue = false;
  private addressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    engine: Engine,
    first: Source,
  ) {
    this.history = new History(first);
    this.stage = new Stage(canvas, this.camera);
    this.session = new Session(engine, () => this.refresh());
    this.timeline = new Timeline(this.session, () => this.redraw());
    this.session.show(first);
  }

  get doc(): Doc {
    return this.history.present;
  }

  load(source: Source): void {
    this.history.push(source);
    this.timeline.finish();
    this.camera.fit();
    this.docChanged();
  }

  undo(): void {
    this.stroke = null;
    this.history.undo();
    this.docChanged();
  }

  redo(): void {
    this.history.redo();
    this.docChanged();
  }

  press(cell: number): boolean {
    const { board, view } = this.session;
    const isCurrent = board && view?.rows === board.rows && view.cols === board.cols;
    this.stroke = isCurrent ? beginStroke(board, view, brush(), cell) : null;
    this.move(cell);
    return this.stroke !== null;
  }

  move(cell: number): void {
    if (!this.stroke?.reach(cell)) return;
    // A whole stroke is one step of the history, from its first change on.
    if (this.doc !== this.stroke.board) this.history.push(this.stroke.board);
    this.docChanged();
  }

  release(): void {
    this.stroke = null;
  }

  cancel(): void {
    if (this.doc === this.stroke?.board) this.undo();
    this.release();
  }

  hover(cell: number | null): void {
    if (cell === this.cursor) return;
    this.cursor = cell;
    const { view } = this.session;
    const canGrab = brush().tool === "pan" || (view && cell !== null && endAt(view, cell));
    this.canvas.style.cursor = canGrab ? "grab" : "";
    this.redraw();
  }

  handleNear(x: number, y: number): number | null {
    const ends = this.session.view?.marks.filter(({ part }) => part === "start" || part === "goal");
    const isNear = (cell: number): boolean => {
      const [cellX, cellY] = this.camera.centre(cell);
      return Math.hypot(cellX - x, cellY - y) < GRIP;
    };
    return ends?.flatMap(({ cells }) => cells).find(isNear) ?? null;
  }

  cameraMoved(): void {
    this.redraw();
  }

  redraw(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    requestAnimationFrame(() => {
      this.isFrameDue = false;
      const { view, answer } = this.session;
      const spreading = this.timeline.spreading();
      this.stage.draw({ view, answer, spreading, cursor: this.cursor });
      const hovered = this.stroke ? null : this.cursor;
      setText("cell", describeCell(this.session, hovered, this.timeline.leg));
    });
  }

  /** Text that cannot be read yet has no board, but its options can be mended until it has. */
  private settings(): Setting[] {
    const { doc, session } = this;
    if (session.board) return session.board.settings;
    return isBoard(doc) ? [] : doc.options.map(([name, value]) => ({ name, value, on: true }));
  }

  private changeRules(change: Change): void {
    const settings = structuredClone(this.settings());
    change(settings);
    const { board } = this.session;
    if (board) this.history.push({ ...copyOf(board), settings });
    else if (!isBoard(this.doc)) {
      const options = settings.filter(({ on }) => on);
      this.history.push({ ...this.doc, options: options.map(({ name, value }) => [name, value]) });
    }
    this.docChanged();
  }

  private docChanged(): void {
    this.session.show(this.doc);
    byId<HTMLButtonElement>("undo").disabled = !this.history.canUndo;
    byId<HTMLButtonElement>("redo").disabled = !this.history.canRedo;
    showResult(this.session, false);
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      history.replaceState(null, "", toHash(this.doc) ?? "#");
    }, ADDRESS_DELAY_MS);
  }

  private refresh(): void {
    showResult(this.session, this.session.takeNews());
    if (!this.session.isSearching || this.session.board) this.rules.show(this.settings());
    this.redraw();
  }
}

function brush(): Brush {
  const chosen = document.querySelector<HTMLInputElement>("[name=tool]:checked");
  const number = (id: string): number => Number(byId<HTMLSelectElement>(id).value);
  return { tool: chosen?.value as Tool, cost: number("brush-cost"), pair: number("brush-pair") };
}
