// Draws one frame: the ground, the route, the marks and the cursor.
import type { Camera } from "./camera";
import { Ground } from "./ground";
import { drawMarks } from "./marks";
import { currentPalette, type Palette } from "./palette";
import type { Answer, Mark, View, Wave } from "./protocol";

export interface Frame {
  view: View | null;
  answer: Answer | null;
  /** The wave on show and how far it has spread, with the legs before it drawn as route. */
  spreading: { leg: number; wave: Wave | null; reach: number } | null;
  cursor: number | null;
}

/** Below so many pixels a cell, marks are single pixels. */
const FINE_SCALE = 5;
const GRID_LINES_SCALE = 12;
/** On a fine map, a route of more points is painted with the ground instead of stroked. */
const MOST_STROKED_POINTS = 4000;

export class Stage {
  private readonly ground = new Ground();
  private readonly pen: CanvasRenderingContext2D;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
  ) {
    this.pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  draw({ view, answer, spreading, cursor }: Frame): void {
    const { canvas, camera, pen } = this;
    const [width, height] = [camera.width, camera.height].map((side) => {
      return Math.round(side * devicePixelRatio);
    }) as [number, number];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    if (!view) return;
    camera.frame(view.rows, view.cols);

    const palette = currentPalette();
    const isFine = camera.scale < FINE_SCALE;
    const legs = spreading?.leg ?? answer?.legEnds.length ?? 0;
    const isPainted = isFine && (answer?.points.length ?? 0) > 2 * MOST_STROKED_POINTS;
    const ground = this.ground.picture({
      view,
      answer,
      palette,
      isFine,
      paintedLegs: isPainted ? legs : 0,
      wave: spreading?.wave ?? null,
      reach: spreading?.reach ?? 0,
    });
    pen.imageSmoothingEnabled = camera.scale * devicePixelRatio < 2;
    pen.drawImage(ground, ...this.mapBox());
    this.drawGridLines(palette);

    pen.lineCap = pen.lineJoin = "round";
    const isLit = view.marks.some(({ part }) => part === "may turn");
    const isUnder = ({ part }: Mark): boolean => part === "may turn";
    const marks = spreading || !answer ? view.marks : withRouteMarks(view, answer);
    drawMarks(pen, marks.filter(isUnder), camera, palette, isFine);
    if (answer && !isPainted) this.drawRoute(answer, legs, palette, isLit);
    drawMarks(
      pen,
      marks.filter((mark) => !isUnder(mark)),
      camera,
      palette,
      isFine,
    );
    if (cursor !== null) this.drawCursor(cursor, palette);
  }

  private mapBox(): [number, number, number, number] {
    const { left, top, rows, cols, scale } = this.camera;
    return [left, top, cols * scale, rows * scale];
  }

  private drawGridLines(palette: Palette): void {
    const { camera, pen } = this;
    const [left, top, width, height] = this.mapBox();
    pen.strokeStyle = pen.fillStyle = palette.gridLine;
    pen.lineWidth = 1;
    pen.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
    if (camera.scale < GRID_LINES_SCALE) return;
    const lines = (edge: number, size: number, room: number): number[] => {
      const first = edge + camera.scale * Math.max(1, Math.floor(-edge / camera.scale));
      const length = Math.ceil((Math.min(edge + size, room) - first) / camera.scale);
      return Array.from({ length }, (_, at) => Math.round(first + at * camera.scale));
    };
    for (const x of lines(left, width, camera.width)) pen.fillRect(x, top, 1, height);
    for (const y of lines(top, height, camera.height)) pen.fillRect(left, y, width, 1);
  }

  /** Later legs are thinner, so that a way out and a way back both show. */
  private drawRoute(
    { points, legEnds, found }: Answer,
    legs: number,
    palette: Palette,
    isLit: boolean,
  ): void {
    const { camera, pen } = this;
    const width = Math.max(camera.scale * (isLit ? 0.14 : 0.3), 2.5);
    const at = (point: number): [number, number] => [
      camera.x(points[2 * point + 1] as number),
      camera.y(points[2 * point] as number),
    ];
    pen.save();
    if (isLit) Object.assign(pen, { shadowColor: palette.beam, shadowBlur: 2 * width });
    if (!found) pen.setLineDash([width / 2, 1.6 * width]);
    for (const [leg, end] of legEnds.slice(0, legs).entries()) {
      pen.beginPath();
      let isDown = false;
      for (let point = legEnds[leg - 1] ?? 0; point < end; point++) {
        const [[x, y], [toX, toY]] = [at(point), at(point + 1)];
        const isInSight = camera.sees(
          nearest(camera.width / 2, x, toX),
          nearest(camera.height / 2, y, toY),
        );
        if (isInSight && !isDown) pen.moveTo(x, y);
        if (isInSight) pen.lineTo(toX, toY);
        isDown = isInSight;
      }
      pen.strokeStyle = isLit ? palette.beam : (palette.legs[leg % palette.legs.length] ?? "");
      pen.lineWidth = Math.max(width * (legEnds.length > 1 ? 1.25 * 0.62 ** (leg % 3) : 1), 2);
      pen.stroke();
    }
    pen.restore();
  }

  private drawCursor(cell: number, palette: Palette): void {
    const [x, y] = this.camera.centre(cell);
    const side = Math.max(this.camera.scale, 8);
    this.pen.strokeStyle = palette.ink;
    this.pen.lineWidth = 2;
    this.pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }
}

/** The number from `a` to `b` that is nearest to `target`. */
function nearest(target: number, a: number, b: number): number {
  return Math.min(Math.max(target, Math.min(a, b)), Math.max(a, b));
}

/** The view's own marks are newer than the answer's; the answer adds those of its route. */
function withRouteMarks(view: View, answer: Answer): Mark[] {
  const has = (wanted: string): boolean => view.marks.some(({ part }) => part === wanted);
  const isShown = ({ part }: Mark): boolean =>
    part === "mirror"
      ? has("may turn")
      : part === "passed wall" || ((part === "start" || part === "goal") && !has(part));
  return [...answer.marks.filter(isShown), ...view.marks];
}
