// The row that is being filled. It is kept for the tab, so that a reload loses no peg.

import { all, announce, one } from "./dom.js";
import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Draft
 * @property {string} position The board that the pegs were placed on.
 * @property {string[]} guesses The rows of that board.
 * @property {string[]} pegs A symbol for each place, or "" where it is empty.
 * @property {string[]} crossed The colours that the player has crossed out, as a note.
 */

export class CodeEntry {
  /** @param {HTMLElement} form */
  constructor(form) {
    this.form = form;
    this.slots = all("#slots .hole");
    this.tray = new Map(all("#tray .hole").map((button) => [button.dataset.symbol ?? "", button]));
    this.position = `${form.dataset.position} ${location.search}`;
    this.guesses = form.dataset.guesses?.split(" ").filter(Boolean) ?? [];
    // A code that is being hidden is not kept, since its breaker may use this screen next.
    this.isKept = one("#go")?.getAttribute("value") !== "GiveSecret";
    /** @type {Draft | null} */
    const draft = recall("draft");
    const isSameRow = draft?.position === this.position && draft.pegs.length === this.slots.length;
    this.pegs = isSameRow ? draft.pegs : this.slots.map(() => "");
    const isSameGame = isSameRow || areOneMoveApart(draft?.guesses ?? [], this.guesses);
    this.crossed = new Set(isSameGame ? draft?.crossed : []);
    this.cursor = this.pegs.indexOf("");
    this.draw();
  }

  /**
   * The board's own spelling of a typed character, if it is a symbol.
   * @param {string} typed
   */
  symbolFor(typed) {
    return [typed, typed.toLowerCase(), typed.toUpperCase()].find((each) => this.tray.has(each));
  }

  /**
   * @param {string} symbol
   * @param {number} [place] By default, where the cursor is.
   */
  put(symbol, place = this.cursor) {
    if (place < 0 || !this.tray.has(symbol)) return;
    this.pegs[place] = symbol;
    const next = this.pegs.indexOf("", place);
    this.cursor = next < 0 ? this.pegs.indexOf("") : next;
    this.draw();
    one(".peg", this.slots[place])?.classList.add("fresh");
    announce(this.slots[place].ariaLabel ?? "");
  }

  /** @param {number} [place] By default, the peg at the cursor or the one before it. */
  erase(place = this.lastFilled()) {
    if (place < 0) return;
    this.pegs[place] = "";
    this.moveTo(place);
  }

  lastFilled() {
    const upToCursor = this.cursor < 0 ? this.pegs : this.pegs.slice(0, this.cursor + 1);
    const place = upToCursor.findLastIndex(Boolean);
    return place < 0 ? this.pegs.findLastIndex(Boolean) : place;
  }

  /** @param {number} place */
  moveTo(place) {
    this.cursor = (place + this.pegs.length) % this.pegs.length;
    this.draw();
    announce(this.slots[this.cursor].ariaLabel ?? "");
  }

  /** @param {number} step Change the peg at the cursor to the next colour, or the one before. */
  cycle(step) {
    const symbols = [...this.tray.keys()];
    const place = this.cursor < 0 ? this.pegs.length - 1 : this.cursor;
    const now = this.pegs[place] ? symbols.indexOf(this.pegs[place]) : Math.min(0, -step);
    this.pegs[place] = symbols.at((now + step) % symbols.length) ?? "";
    this.moveTo(place);
  }

  /** @param {string} code */
  fill(code) {
    this.pegs = [...code];
    this.cursor = -1;
    this.draw();
    announce(this.pegs.join(" "));
  }

  /** @param {string} symbol */
  cross(symbol) {
    if (!this.crossed.delete(symbol)) this.crossed.add(symbol);
    this.draw();
    announce(`${this.tray.get(symbol)?.ariaLabel} is ${this.crossed.has(symbol) ? "out" : "back"}`);
  }

  /** Show the first empty place, and return whether there is one. */
  pointToGap() {
    const place = this.pegs.indexOf("");
    if (place < 0) return false;
    this.moveTo(place);
    const slot = this.slots[place];
    slot.classList.add("missing");
    slot.onanimationend = () => slot.classList.remove("missing");
    return true;
  }

  draw() {
    this.slots.forEach((slot, place) => {
      const source = this.tray.get(this.pegs[place]);
      slot.replaceChildren(
        ...(source ? [...source.children].map((peg) => peg.cloneNode(true)) : []),
      );
      slot.dataset.symbol = this.pegs[place];
      slot.ariaLabel = `Place ${place + 1}: ${source?.ariaLabel ?? "empty"}`;
      slot.classList.toggle("cursor", place === this.cursor);
    });
    for (const [symbol, button] of this.tray) {
      button.classList.toggle("crossed", this.crossed.has(symbol));
    }
    this.form.classList.toggle("incomplete", this.pegs.includes(""));
    /** @type {HTMLInputElement} */ (one("#code")).value = this.pegs.join("");
    const { position, guesses } = this;
    const pegs = this.isKept ? this.pegs : [];
    keep("draft", { position, guesses, pegs, crossed: [...this.crossed] });
  }
}

/**
 * Whether the guesses are the same but for one that was played or taken back. A board with no
 * guess on it is taken for a new game.
 * @param {string[]} before
 * @param {string[]} now
 */
function areOneMoveApart(before, now) {
  const agree = now.every((guess, row) => guess === (before[row] ?? guess));
  return agree && now.length > 0 && Math.abs(now.length - before.length) <= 1;
}

/** @type {CodeEntry | null} That of the present page, if it takes a code. */
export let entry = null;

export function enhanceCodeEntry() {
  const form = one("#move:has(#slots)");
  entry = form && new CodeEntry(form);
  if (entry) connectButtons(entry);
}

/** @param {CodeEntry} entry */
function connectButtons(entry) {
  for (const [symbol, button] of entry.tray) {
    button.addEventListener("click", () => entry.put(symbol));
  }
  entry.slots.forEach((slot, place) => {
    slot.addEventListener("click", () => entry.erase(place));
  });
  for (const button of all("[data-fill]")) {
    button.addEventListener("click", () => {
      entry.fill(button.dataset.fill ?? "");
      one("#go")?.focus();
    });
  }
  one("#erase")?.addEventListener("click", () => entry.erase());
  one("#go")?.addEventListener("click", (click) => {
    if (entry.pointToGap()) click.preventDefault();
  });
}
