// The map at one pixel a cell: walls, costs, the region reached and the wavefront. It is painted
// again only when one of those changes, so that panning and zooming cost one scaled copy.
import { PART_COLOURS, type Palette, pixel } from "./palette";
import { type Answer, type View, WALL, type Wave } from "./protocol";

export interface GroundState {
  view: View;
  answer: Answer | null;
  palette: Palette;
  /** Whether cells are too small for shapes, so that marks are painted here. */
  isFine: boolean;
  /** How many legs of the route to paint here, if it has too many corners to stroke. */
  paintedLegs: number;
  wave: Wave | null;
  /** How far the wave has spread. */
  reach: number;
}

const WAVE_SHADES = 64;

export class Ground {
  private readonly canvas = document.createElement("canvas");
  private image = new ImageData(1, 1);
  private painted: GroundState | null = null;

  picture(state: GroundState): HTMLCanvasElement {
    const names = Object.keys(state) as (keyof GroundState)[];
    if (names.every((name) => state[name] === this.painted?.[name])) return this.canvas;
    this.painted = state;
    const { rows, cols } = state.view;
    if (this.image.width !== cols || this.image.height !== rows) {
      this.image = new ImageData(cols, rows);
      this.canvas.width = cols;
      this.canvas.height = rows;
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    paintTerrain(pixels, state);
    if (state.wave) paintWave(pixels, state, state.wave);
    if (state.isFine) paintMarks(pixels, state.view);
    if (state.answer) paintRoute(pixels, state, state.answer);
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

function ramp(from: string, to: string, length: number): Uint32Array {
  return Uint32Array.from({ length }, (_, at) => pixel(from, to, at / (length - 1)));
}

function paintTerrain(pixels: Uint32Array, state: GroundState): void {
  const { view, answer, palette } = state;
  const shades = ramp(palette.floor, palette.dearest, WALL + 1);
  shades[WALL] = pixel(state.isFine ? palette.fineWall : palette.wall);
  for (let cell = 0; cell < pixels.length; cell++) {
    pixels[cell] = shades[view.terrain[cell] as number] as number;
  }
  if (state.wave || answer?.reached.length !== pixels.length) return;
  const reached = pixel(palette.reached);
  for (let cell = 0; cell < pixels.length; cell++) {
    if (answer.reached[cell] && view.terrain[cell] !== WALL) pixels[cell] = reached;
  }
}

function paintWave(pixels: Uint32Array, { view, palette, reach }: GroundState, wave: Wave): void {
  const [near, far, front] = palette.wave;
  const shades = ramp(near, far, WAVE_SHADES);
  const frontPixel = pixel(front);
  const frontBegins = reach - Math.max(wave.length / 100, Math.min(1, wave.length / 4));
  const perShade = (WAVE_SHADES - 1) / Math.max(wave.length, Number.MIN_VALUE);
  for (let cell = 0; cell < pixels.length; cell++) {
    const distance = wave.distances[cell] as number;
    if (distance > reach || view.terrain[cell] === WALL) continue;
    const shade = shades[Math.floor(distance * perShade)] ?? frontPixel;
    pixels[cell] = distance > frontBegins ? frontPixel : shade;
  }
}

function paintMarks(pixels: Uint32Array, view: View): void {
  for (const { part, cells } of view.marks) {
    const colour = pixel(PART_COLOURS[part]);
    for (const cell of cells) pixels[cell] = colour;
  }
}

function paintRoute(pixels: Uint32Array, state: GroundState, { points, legEnds }: Answer): void {
  let point = 0;
  for (const [leg, end] of legEnds.slice(0, state.paintedLegs).entries()) {
    const colour = pixel(state.palette.legs[leg % state.palette.legs.length] ?? "");
    for (; point < end; point++) {
      const [row, col] = [points[2 * point] as number, points[2 * point + 1] as number];
      const down = (points[2 * point + 2] as number) - row;
      const right = (points[2 * point + 3] as number) - col;
      const steps = Math.max(Math.abs(down), Math.abs(right));
      for (let step = 0; step < steps; step++) {
        const cellRow = Math.round(row + (down * step) / steps);
        pixels[cellRow * state.view.cols + Math.round(col + (right * step) / steps)] = colour;
      }
    }
  }
}
