// Playing by the keyboard alone.

import { entry } from "./code-entry.js";
import { all, around, one } from "./dom.js";
import { onEachPage, openDialog } from "./page.js";
import { spendPress } from "./presses.js";
import { move } from "./requests.js";
import { typeIntoScore } from "./score-entry.js";

/** @type {string[]} Keys that were typed while a move was on its way. */
const typedAhead = [];
let isCrossing = false;

export function enhanceKeys() {
  document.addEventListener("keydown", (event) => {
    const isTyping = around(event.target, "textarea, select, input:not([type=radio])");
    if (isTyping || !one("#move") || openDialog()) return;
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    if ((ctrlKey || metaKey) && key === "z" && !repeat) one("#undo")?.click();
    if (ctrlKey || metaKey || altKey || (repeat && key === "?")) return;
    const isOnControl = key === "Enter" && around(event.target, "button:not(#go), a");
    const isScrolling =
      around(event.target, ".messages, .board:focus, [type=radio]") && /^Arrow/.test(key);
    if (isScrolling || (isOnControl && !typedAhead.length)) return;
    if (type(key)) event.preventDefault();
  });
  // A peg that is tapped while a row is on its way is for the next row, as a typed one is.
  document.addEventListener(
    "click",
    (event) => {
      const symbol = around(event.target, ".tray .hole")?.dataset.symbol;
      if (symbol && mustWait(symbol) && typeAhead(symbol)) event.stopPropagation();
    },
    { capture: true },
  );
  // A peg that is clicked does not take the focus, so that Enter still plays the row.
  document.addEventListener("mousedown", (event) => {
    if (around(event.target, "button.hole, #erase")) {
      event.preventDefault();
      if (matchMedia("(hover: hover)").matches) {
        one("#go")?.focus({ focusVisible: false, preventScroll: true });
      }
    }
  });
  onEachPage(() => {
    isCrossing = false;
  });
}

/**
 * @param {string} key
 * @returns {boolean} Whether it is a key of the game.
 */
export function type(key) {
  return mustWait(key) ? typeAhead(key) : press(key);
}

/** @param {string} key */
function mustWait(key) {
  return move !== null && (!move.isQuestion || key === "Enter" || typedAhead.length > 0);
}

/**
 * @param {string} key
 * @returns {boolean} Whether it is a key of the game.
 */
function typeAhead(key) {
  if (!/^(\S|Enter|Backspace|Delete|Arrow.+)$/u.test(key)) return false;
  if (key === "Enter") {
    spendPress();
    // With nothing typed before it, it would accept a screen that nobody has seen.
    const isBare = typedAhead.length ? typedAhead.at(-1) === key : !move?.isQuestion;
    if (isBare) return true;
  }
  if (typedAhead.push(key) === 1) pressTypedAhead();
  return true;
}

async function pressTypedAhead() {
  while (typedAhead.length) {
    if (!move) press(typedAhead.shift() ?? "");
    else if (!(await move.accepted) || one("#page.over")) typedAhead.length = 0;
  }
}

/**
 * @param {string} key
 * @returns {boolean} Whether the key has a meaning here.
 */
function press(key) {
  if (pressOnCode(key) || typeIntoScore(key)) {
    one("#go")?.focus({ preventScroll: true });
    return true;
  }
  const isKey = (/** @type {HTMLElement} */ button) =>
    button.dataset.key?.toLowerCase() === key.toLowerCase();
  const button = key === "Enter" ? one("#go") : all("[data-key]").find(isKey);
  button?.click();
  return Boolean(button);
}

/** @param {string} key */
function pressOnCode(key) {
  if (!entry) return false;
  const symbol = entry.symbolFor(key);
  const wasCrossing = isCrossing;
  if (key !== "Shift") isCrossing = key === "!" && !symbol;
  if (symbol && wasCrossing) entry.cross(symbol);
  else if (symbol) entry.put(symbol);
  else if (key === "Backspace" || key === "Delete") entry.erase();
  else if (key === "ArrowLeft") entry.moveTo(Math.max(0, entry.cursor) - 1);
  else if (key === "ArrowRight") entry.moveTo(entry.cursor + 1);
  else if (key === "ArrowUp" || key === "ArrowDown") entry.cycle(key === "ArrowUp" ? 1 : -1);
  else return key === "!";
  return true;
}
