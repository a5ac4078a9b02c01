// The result and the hovered cell, in words.
import { byId, setText } from "./dom";
import { type Answer, WALL } from "./protocol";
import type { Session } from "./session";

/** A quicker search is not announced, so that the result does not flicker as you draw. */
const SLOW_SEARCH_MS = 250;
const LONGEST_OUTPUT = 60;

let slowTimer: ReturnType<typeof setTimeout> | undefined;

function say(kind: "route" | "none" | "error" | "busy", text: string): void {
  byId("status").dataset.kind = kind;
  setText("status", text);
}

function describe({ summary, output, warnings }: Answer): string {
  const sentences = [summary.charAt(0).toUpperCase() + summary.slice(1)];
  const printed = output?.trim().replaceAll("\n", " / ");
  if (printed !== undefined) {
    const cut = printed.length > LONGEST_OUTPUT ? "…" : "";
    sentences.push(`Judge's answer: ${printed.slice(0, LONGEST_OUTPUT)}${cut}`);
  }
  return [...sentences, ...warnings.map((warning) => `Warning: ${warning}`)].join(". ");
}

export function showResult({ answer, error, isSearching }: Session, hasNews: boolean): void {
  byId("status").ariaBusy = String(isSearching);
  if (hasNews) {
    clearTimeout(slowTimer);
    slowTimer = undefined;
    if (error !== null) say("error", `Error: ${error}`);
    else if (answer) say(answer.found ? "route" : "none", describe(answer));
  }
  if (isSearching) slowTimer ??= setTimeout(() => say("busy", "Searching…"), SLOW_SEARCH_MS);
}

export function describeCell(session: Session, cell: number | null, leg: number): string {
  const { view } = session;
  if (!view) return "";
  if (cell === null) return `${view.rows} × ${view.cols}`;
  const wave = session.wave(leg);
  const distance = wave?.distances[cell];
  let state = view.terrain[cell] === WALL ? ": wall" : "";
  if (distance !== undefined && Number.isFinite(distance)) {
    state = `: ${wave?.unit === "turns" ? "turns" : "distance"} ${Number(distance.toFixed(2))}`;
  } else if (wave) state ||= ": not reached";
  return `Row ${Math.floor(cell / view.cols)}, column ${cell % view.cols}${state}`;
}
