// A board on the screen: its squares and tiles, a cursor, and typing at that cursor.

import { fill, h } from "./dom.js";
import { tileFace } from "./parts.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const TIMES = { 2: "double", 3: "triple", 4: "quadruple" };

const letterOf = (column) => String.fromCharCode(65 + column);
export const nameOf = (row, column) => letterOf(column) + (row + 1);
export const locate = (square) => [Number(square.slice(1)) - 1, square.charCodeAt(0) - 65];
export const bySquare = (placed = []) => new Map(placed.map((tile) => [tile.square, tile]));

/** A tile as moves and CGP write it, in the form that is right for every alphabet. */
export const symbolOf = ({ tile, blank }) => `[${blank ? "?" : ""}${tile}]`;

/**
 * The `owner` keeps the tiles. It has `put(square, tile, blank)` and `take(square)`, which say
 * whether they did; `fixedAt(square)`, the tile there if it cannot be changed; `enter()` and
 * `escape()`; and if it likes `moved()`, and `tapped(square)`, which says whether it used the tap.
 */
export class Squares {
  cursor = null; // a square's name
  down = false;
  nextIsBlank = false;
  #cells = new Map();
  #trail = []; // the squares typed on since the cursor was set
  #run = null; // the letters of the last tile typed, which further ones may make a longer tile
  #home = null; // where the cursor comes back
  #isAtEdge = false;
  #shift = false;

  constructor(host, owner) {
    this.owner = owner;
    // A real field takes the keys, so that accents and input methods work as they do elsewhere.
    this.input = h("input.typist", {
      inputmode: "none", autocomplete: "off", spellcheck: "false",
      "aria-label": "The board. Arrows move, letters place tiles, Space turns, and ? makes the next tile a blank",
      onkeydown: (event) => this.#key(event),
      onkeyup: (event) => (this.#shift = event.shiftKey),
      oninput: (event) => event.isComposing || this.#flush(),
      oncompositionend: () => this.#flush(),
      onfocus: () => this.cursor || this.moveTo(this.#home),
    });
    this.voice = h("span.unseen-text", { "aria-live": "polite" });
    this.grid = h("div.squares", {
      onmousedown: (event) => event.preventDefault(), // the field keeps the focus
      onclick: (event) => this.#tap(event.target.closest("[data-square]")?.dataset.square),
    });
    fill(host, h("div.frame", {}, this.input, this.grid, this.voice));
  }

  equip({ tiles, layout }) {
    const equipment = JSON.stringify([tiles, layout]);
    if (equipment === this.equipment) return;
    Object.assign(this, { tiles, layout, equipment, cursor: null });
    this.#home = layout.start;
    this.#cells.clear();
    const label = (text) => h("span.label", { "aria-hidden": true }, text);
    const square = (premium, row, column) => {
      const name = nameOf(row, column);
      const kind = premium === "." ? "plain" : premium[1].toLowerCase() + premium[0];
      const cell = h(`div.cell.${kind}`, { "data-square": name, "data-premium": name === layout.start ? "★" : premium === "." ? "" : premium });
      this.#cells.set(name, cell);
      return cell;
    };
    fill(this.grid, label(""), layout.squares[0].map((_, column) => label(letterOf(column))),
      layout.squares.map((premiums, row) => [label(row + 1), premiums.map((premium, column) => square(premium, row, column))]));
    this.grid.parentElement.style.setProperty("--columns", layout.columns);
    this.grid.parentElement.style.setProperty("--rows", layout.rows);
  }

  /** `placed` and `fresh` are tiles by square. `last` and `doubts` are squares to point out. */
  draw({ placed, fresh = new Map(), last = [], doubts = new Map() }) {
    for (const [square, cell] of this.#cells) {
      const lying = fresh.get(square) ?? placed.get(square);
      const symbol = lying ? symbolOf(lying) : "";
      if (cell.dataset.symbol !== symbol) fill(cell, lying && tileFace(this.tiles, lying.tile, lying.blank));
      cell.dataset.symbol = symbol;
      cell.classList.toggle("fresh", fresh.has(square));
      cell.classList.toggle("last", last.includes(square) && placed.has(square));
      cell.classList.toggle("doubt", doubts.has(square));
      cell.title = doubts.get(square) ?? "";
    }
    this.#drawCursor();
  }

  squareAt(x, y) {
    const cell = document.elementFromPoint(x, y)?.closest("[data-square]");
    return this.grid.contains(cell) ? cell.dataset.square : null;
  }

  moveTo(square) {
    this.#home = square ?? this.cursor ?? this.#home;
    this.cursor = square;
    this.#trail = [];
    this.#run = null;
    this.#isAtEdge = this.nextIsBlank = false;
    this.owner.moved?.();
    this.#drawCursor();
  }

  turn() {
    this.down = !this.down;
    this.moveTo(this.cursor);
  }

  toggleBlank() {
    this.nextIsBlank = !this.nextIsBlank;
    this.#run = null;
    this.#drawCursor();
  }

  /** Put a tile on the first square from the cursor that is free, and say whether it went there. */
  place(tile, blank = this.nextIsBlank) {
    let square = this.#isAtEdge ? null : this.cursor;
    while (square && this.owner.fixedAt(square)) square = this.#beside(square, 1);
    if (!square || !this.owner.put(square, tile, blank)) return false;
    this.#trail.push(square);
    this.#run = null;
    this.nextIsBlank = false;
    this.#goPast(square);
    return true;
  }

  /** Take back the tile typed last, or else the one at the cursor or before it. */
  erase() {
    let square = this.#trail.pop() ?? this.cursor;
    if (!square) return;
    if (!this.owner.take(square)) {
      do square = this.#beside(square, -1);
      while (square && this.owner.fixedAt(square));
      if (square) this.owner.take(square);
    }
    this.cursor = square ?? this.cursor;
    this.#run = null;
    this.#isAtEdge = false;
    this.#drawCursor();
  }

  #beside(square, step) {
    const [row, column] = locate(square);
    const next = this.down ? nameOf(row + step, column) : nameOf(row, column + step);
    return this.#cells.has(next) ? next : null;
  }

  #goPast(square) {
    const next = this.#beside(square, 1);
    this.#isAtEdge = !next;
    this.cursor = next ?? square;
    this.#drawCursor();
  }

  #tap(square) {
    if (!square || this.owner.tapped?.(square)) return;
    this.down = square === this.cursor && !this.#trail.length && !this.down;
    this.moveTo(square);
    this.input.focus({ preventScroll: true });
  }

  #key(event) {
    this.#shift = event.shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.key === "Tab") return;
    if (!this.cursor) this.moveTo(this.#home);
    const acts = {
      " ": () => this.turn(),
      Backspace: () => this.erase(),
      Delete: () => this.owner.take(this.cursor),
      Enter: () => this.owner.enter(),
      Escape: () => this.owner.escape(),
    };
    if (ARROWS[event.key]) {
      const [row, column] = locate(this.cursor).map((at, axis) => at + ARROWS[event.key][axis]);
      if (this.#cells.has(nameOf(row, column))) this.moveTo(nameOf(row, column));
    } else if (acts[event.key]) acts[event.key]();
    else return;
    event.preventDefault();
  }

  #flush() {
    const text = this.input.value.normalize("NFC");
    this.input.value = "";
    for (const letter of this.cursor ? text : "") {
      if (letter === "?") this.toggleBlank();
      else this.#type(letter, this.nextIsBlank || (this.#shift && letter !== letter.toLowerCase()));
    }
  }

  /** The tiles that some letters may stand for: first as they are, then completed, as Q is to QU. */
  #tilesFor(text) {
    const bare = text.normalize("NFD").replace(/\p{M}/gu, "");
    const { alphabet } = this.tiles;
    const tests = [
      ({ tile, lower }) => tile === text || lower === text,
      ({ tile }) => tile === text.toUpperCase(),
      ({ tile }) => tile.startsWith(text.toUpperCase()),
      ({ tile }) => tile === bare.toUpperCase(),
    ];
    return tests.map((test) => alphabet.find(test)?.tile).find(Boolean);
  }

  #type(letter, blank) {
    const run = this.#run;
    const longer = run && this.#tilesFor(run.text + letter);
    if (longer) {
      if (run.tile) this.erase();
      else this.cursor = run.from;
      if (this.#write(longer, run.text + letter, run.blank)) return;
      if (run.tile) this.place(run.tile, run.blank);
    }
    const tile = this.#tilesFor(letter);
    if (tile) this.#write(tile, letter, blank);
  }

  /** A word may be typed whole, or without the tiles that it goes through. */
  #write(tile, text, blank) {
    const from = this.cursor;
    const isThrough = !this.#isAtEdge && this.owner.fixedAt(from)?.tile === tile;
    if (isThrough) this.#goPast(from);
    const isPlaced = !isThrough && this.place(tile, blank);
    this.#run = { text, blank, from, tile: isPlaced && tile };
    return isThrough || isPlaced;
  }

  #drawCursor() {
    this.grid.querySelector("[data-cursor]")?.removeAttribute("data-cursor");
    this.grid.classList.toggle("blank-next", this.nextIsBlank);
    const cell = this.#cells.get(this.cursor);
    if (!cell) return;
    const way = this.down ? "down" : "across";
    cell.dataset.cursor = way;
    const [times, what] = cell.dataset.premium;
    const holds = cell.dataset.symbol?.slice(1, -1).replace("?", "blank ") || (what ? `${TIMES[times]} ${what === "W" ? "word" : "letter"}` : "empty");
    this.voice.textContent = [this.cursor, holds, cell.title, way].filter(Boolean).join(", ");
  }
}

/** The text of the move that puts `fresh` among `placed`. Throws if they are not in one line. */
export function moveText(placed, fresh, preferDown = false) {
  const spots = [...fresh.keys()].map(locate).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const [first, last] = [spots[0], spots.at(-1)];
  const touches = (axis) => [-1, 1].some((step) => placed.has(nameOf(first[0] + step * !axis, first[1] + step * axis)));
  const down = spots.length > 1 ? first[1] === last[1] : touches(0) && (preferDown || !touches(1));
  if (spots.some((spot) => spot[+down] !== first[+down])) throw new Error("Put the tiles in one row or one column.");
  const at = (step) => nameOf(first[0] + step * down, first[1] + step * !down);
  let [start, end] = [0, last[+!down] - first[+!down]];
  while (placed.has(at(start - 1))) start--;
  while (placed.has(at(end + 1))) end++;
  let word = "";
  for (let step = start; step <= end; step++) {
    if (!fresh.has(at(step)) && !placed.has(at(step))) throw new Error(`There is a gap at ${at(step)}.`);
    word += fresh.has(at(step)) ? symbolOf(fresh.get(at(step))) : ".";
  }
  const square = at(start);
  return `${down ? square : square.slice(1) + square[0]} ${word}`;
}

/** The same for a piece of advice, which may also be an exchange or a pass. */
export const playText = (placed, advice) => (advice.move ? moveText(placed, bySquare(advice.move.placed), advice.move.down) : advice.play);

/** What the server made of a move, as a sentence and its tone. */
export function verdictOn({ play, move, invalid_words: invalid }) {
  if (!move) return [play, ""];
  if (invalid.length) return [`${invalid.join(" and ")} ${invalid.length > 1 ? "are" : "is"} not in the lexicon.`, "bad"];
  return [`${play} scores ${move.score}${move.is_bingo ? ", a bingo" : ""}.`, "good"];
}
