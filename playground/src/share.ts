// A document as a link, and as a command.
import { type Doc, optionsOf, problemOf, type Source, textOf } from "./doc";
import { isSwitch } from "./options";
import type { Option } from "./protocol";

/** Chromium takes no longer address. */
const LONGEST_LINK = 2_000_000;
/** A larger map is left out of the command, which then reads it from a file. */
const LONGEST_INLINE_MAP = 20_000;

function allOptions(doc: Doc): Option[] {
  const problem = problemOf(doc);
  return problem === null ? optionsOf(doc) : [["problem", problem], ...optionsOf(doc)];
}

/** The address's `#…`, or null if the map is too large for one. */
export function toHash(doc: Doc): string | null {
  if ("codes" in doc && doc.codes.length > LONGEST_LINK) return null;
  const pairs: Option[] = [["map", textOf(doc)], ...allOptions(doc)];
  const hash = `#${new URLSearchParams(pairs).toString().replaceAll("+", "%20")}`;
  return hash.length <= LONGEST_LINK ? hash : null;
}

export function fromHash(hash: string): Source | null {
  const pairs = new URLSearchParams(hash.slice(1));
  const text = pairs.get("map");
  if (text === null) return null;
  const options = [...pairs].filter(([name]) => name !== "map" && name !== "problem");
  return { text, problem: pairs.get("problem"), options };
}

function quoted(word: string): string {
  return /^[\w,.=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command for a POSIX shell that gives the same answer. */
export function toCommand(doc: Doc): string {
  const words = allOptions(doc).flatMap(([name, value]) => {
    const flag = quoted(`--${name}`);
    if (isSwitch(name)) return value === "false" ? [] : [flag];
    return value.startsWith("-") ? [`${flag}=${quoted(value)}`] : [flag, quoted(value)];
  });
  const text = textOf(doc);
  const command = (map: string): string => ["gridway solve", map, ...words, "--show"].join(" ");
  if (text.length > LONGEST_INLINE_MAP) return command("map.txt");
  let end = "MAP";
  while (text.includes(end)) end += "_";
  return `${command("-")} <<'${end}'\n${text.replace(/\n?$/, "\n")}${end}\n`;
}
