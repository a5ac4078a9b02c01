// What each tool does to a board, from the press of a pointer to its release.
import { type Board, copyOf } from "./doc";
import { Legend } from "./legend";
import { type Part, type View, WALL } from "./protocol";

export type Tool = keyof typeof BRUSHES | End | "pan";
type End = "start" | "goal";

export interface Brush {
  tool: Tool;
  cost: number;
  /** Which key and door, counted from 0. */
  pair: number;
}

export interface Stroke {
  readonly board: Board;
  /** Takes the stroke to a cell, and says whether that changed the board. */
  reach(cell: number): boolean;
}

const BRUSHES = {
  wall: (legend: Legend): string => legend.place("wall", "#"),
  erase: (legend: Legend): string => legend.floor(),
  cost: (legend: Legend, { cost }: Brush): string => legend.cost(cost),
  stop: (legend: Legend): string => legend.newStop(),
  key: (legend: Legend, { pair }: Brush): string => legend.lock(pair, "key"),
  door: (legend: Legend, { pair }: Brush): string => legend.lock(pair, "door"),
  mirror: (legend: Legend): string => legend.place("turn-at", "!"),
  collect: (legend: Legend): string => legend.place("collect", "$"),
  hazard: (legend: Legend): string => legend.place("hazard", "F"),
};
/** These mark one cell for each press. */
const STAMPS: Tool[] = ["stop", "key", "collect"];
const OPTION_OF: Record<End, string> = { start: "from", goal: "to" };

function cellsOf(view: View, part: Part): number[] {
  return view.marks.filter((mark) => mark.part === part).flatMap((mark) => mark.cells);
}

/** The end of the trip that stands on a cell, and can be dragged from there. */
export function endAt(view: View, cell: number): End | undefined {
  return (["start", "goal"] as const).find((end) => cellsOf(view, end).includes(cell));
}

/** A stroke on a copy of `board`, or null if the tool changes nothing. */
export function beginStroke(board: Board, view: View, brush: Brush, cell: number): Stroke | null {
  const { tool } = brush;
  const held = endAt(view, cell);
  if (held) return drag(copyOf(board), view, held, cell);
  if (tool === "start" || tool === "goal") {
    return drag(copyOf(board), view, tool, cellsOf(view, tool)[0]);
  }
  if (tool === "pan") return null;
  // A stroke that begins on a wall rubs walls out.
  const rubsOut = tool === "wall" && view.terrain[cell] === WALL;
  return paint(copyOf(board), view, rubsOut ? BRUSHES.erase : BRUSHES[tool], brush);
}

function paint(
  board: Board,
  view: View,
  symbolFor: (legend: Legend, brush: Brush) => string,
  brush: Brush,
): Stroke {
  const legend = new Legend(board);
  const code = legend.code(symbolFor(legend, brush));
  const ends = new Set([...cellsOf(view, "start"), ...cellsOf(view, "goal")]);
  let last: number | undefined;
  return {
    board,
    reach(cell) {
      if (last !== undefined && STAMPS.includes(brush.tool)) return false;
      const cells = line(last ?? cell, cell, board.cols);
      const changed = cells.filter((at) => !ends.has(at) && board.codes[at] !== code);
      for (const at of changed) board.codes[at] = code;
      last = cell;
      if (changed.length > 0) legend.dropLostStops();
      return changed.length > 0;
    },
  };
}

/** Moves an end's symbol if it has one of its own, and else names its new cell in the options. */
function drag(board: Board, view: View, end: End, origin: number | undefined): Stroke {
  const legend = new Legend(board);
  const other = end === "start" ? "goal" : "start";
  const valuesOf = (which: End): string[] => legend.all(OPTION_OF[which]).map(({ value }) => value);
  const name = (which: End, cells: number[]): void => {
    board.settings = board.settings.filter((setting) => setting.name !== OPTION_OF[which]);
    for (const cell of cells) {
      legend.add(OPTION_OF[which], `${Math.floor(cell / board.cols)},${cell % board.cols}`);
    }
  };
  const symbol = origin === undefined ? "" : (board.symbols[board.codes[origin] ?? 0] ?? "");
  const isNamedBy = (which: End): boolean =>
    valuesOf(which).some((value) => legend.symbolsIn(value).includes(symbol));
  // Two doors that share a symbol are told apart by their order, which dragging could swap.
  if (isNamedBy(other)) name(other, cellsOf(view, other));
  const movesSymbol =
    isNamedBy(end) &&
    cellsOf(view, other).every((cell) => {
      return board.symbols[board.codes[cell] ?? 0] !== symbol;
    });
  const staying = cellsOf(view, end).filter((cell) => cell !== origin);
  const taken = new Set([other, "stop"].flatMap((part) => cellsOf(view, part as Part)));
  let now = origin;
  let covered = legend.code(legend.floor());
  return {
    board,
    reach(cell) {
      if (cell === now || view.terrain[cell] === WALL || taken.has(cell)) return false;
      if (movesSymbol && now !== undefined) {
        board.codes[now] = covered;
        covered = board.codes[cell] ?? covered;
        board.codes[cell] = legend.code(symbol);
      } else name(end, [...staying, cell]);
      now = cell;
      return true;
    },
  };
}

/** The cells from one to another, with no gaps however fast the pointer moved. */
function line(from: number, to: number, cols: number): number[] {
  const down = Math.floor(to / cols) - Math.floor(from / cols);
  const right = (to % cols) - (from % cols);
  const steps = Math.max(Math.abs(down), Math.abs(right), 1);
  const along = (span: number, step: number): number => Math.round((span * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => {
    return from + along(down, step) * cols + along(right, step);
  });
}
