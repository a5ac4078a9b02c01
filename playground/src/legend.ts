// Which of a board's symbols stands for what. A part that has none yet is given one, together
// with the option that says so.
import { type Board, isTable, type Setting } from "./doc";
import { declared } from "./options";

const KEYWORDS = ["top-left", "bottom-right", "edge", "anywhere"];
const SPARE_SYMBOLS = "LMNPQRTUVWYZHIJKlmnpqrtuvwyzhijk%&@$^~<>{}()[]?:;/_ΑΒΓΔΘΛΞΠΣΦΨΩ";

export class Legend {
  constructor(private readonly board: Board) {}

  /** The symbols that a place names: none if it is a keyword or a cell. */
  symbolsIn(place: string): string[] {
    if (KEYWORDS.includes(place) || /^\s*-?\d+\s*,\s*-?\d+\s*$/.test(place)) return [];
    if (isTable(this.board)) return [place];
    return [...new Intl.Segmenter().segment(place)].map(({ segment }) => segment);
  }

  code(symbol: string): number {
    const { symbols } = this.board;
    return symbols.includes(symbol) ? symbols.indexOf(symbol) : symbols.push(symbol) - 1;
  }

  floor(): string {
    if (this.isWeighted()) return "1";
    const named = this.namedSymbols();
    const plain = this.board.symbols.filter((symbol) => !named.has(symbol));
    return [".", "O", "0"].find((symbol) => plain.includes(symbol)) ?? plain[0] ?? this.spare(".");
  }

  /** The symbol of an option that takes a place: `wall`, `collect` and so on. */
  place(name: string, preferred: string): string {
    return this.find(
      name,
      (value) => value,
      preferred,
      (symbol) => symbol,
    );
  }

  newStop(): string {
    const symbol = this.spare("L");
    this.add("via", symbol);
    return symbol;
  }

  cost(cost: number): string {
    if (this.isWeighted()) return String(cost);
    const ending = `=${cost}`;
    const place = (value: string): string =>
      value.endsWith(ending) ? value.slice(0, -ending.length) : "";
    return this.find("cost", place, String(cost), (symbol) => symbol + ending);
  }

  /** The key's or the door's symbol of a pair, counted from 0. */
  lock(pair: number, side: "key" | "door"): string {
    while (this.all("key").length <= pair) {
      const letter = "abcdefgh"[this.all("key").length] ?? "a";
      const key = this.spare(letter);
      this.code(key);
      this.add("key", `${key}=${this.spare(letter.toUpperCase())}`);
    }
    const setting = this.all("key")[pair] as Setting;
    setting.on = true;
    const sides = splitLock(setting.value);
    const at = side === "key" ? 0 : 1;
    const [symbol] = this.symbolsIn(sides[at]);
    if (symbol !== undefined) return symbol;
    sides[at] = this.spare(side === "key" ? "k" : "K");
    setting.value = sides.join("=");
    return sides[at];
  }

  /** Drops the stops whose symbols no cell holds. */
  dropLostStops(): void {
    const isHeld = (symbol: string): boolean => this.board.codes.includes(this.code(symbol));
    this.board.settings = this.board.settings.filter(({ name, value }) => {
      const symbols = name === "via" ? this.symbolsIn(value) : [];
      return symbols.length === 0 || symbols.some(isHeld);
    });
  }

  all(name: string): Setting[] {
    return this.board.settings.filter((setting) => setting.name === name);
  }

  add(name: string, value: string): void {
    this.board.settings.push({ name, value, on: true });
  }

  private find(
    name: string,
    placeOf: (value: string) => string,
    preferred: string,
    valueFor: (symbol: string) => string,
  ): string {
    for (const setting of this.all(name)) {
      const [symbol] = this.symbolsIn(placeOf(setting.value));
      if (!symbol) continue;
      setting.on = true;
      return symbol;
    }
    const symbol = this.spare(preferred);
    this.add(name, valueFor(symbol));
    return symbol;
  }

  private spare(preferred: string): string {
    const taken = new Set([...this.board.symbols, ...this.namedSymbols()]);
    let symbol = [preferred, ...SPARE_SYMBOLS].find((candidate) => !taken.has(candidate));
    // Hangul syllables never run out.
    for (let point = 0xac00; symbol === undefined || taken.has(symbol); point++) {
      symbol = String.fromCodePoint(point);
    }
    return symbol;
  }

  private namedSymbols(): Set<string> {
    const places = this.board.settings.flatMap(({ name, value }) => {
      if (name === "key") return splitLock(value);
      if (name === "cost") return [value.slice(0, value.lastIndexOf("="))];
      return declared.get(name)?.isPlace ? [value] : [];
    });
    return new Set(places.flatMap((place) => this.symbolsIn(place)));
  }

  private isWeighted(): boolean {
    return this.all("weighted").some(({ on }) => on);
  }
}

/** Keys and doors, split as the command line does: at the first `=` with something before it. */
function splitLock(value: string): [string, string] {
  const at = value.indexOf("=", 1);
  return [value.slice(0, at), value.slice(at + 1)];
}
