// Playing by the keyboard alone.

import { entry } from "./code-entry.js";
import { all, around, one } from "./dom.js";
import { onEachPage } from "./navigation.js";
import { typeIntoScore } from "./score-entry.js";

const BUSY = "[aria-busy], [data-at-once]";

/** @type {string[]} Keys that were typed while a move was on its way. */
let typedAhead = [];
let isCrossing = false;

export function enhanceKeys() {
  document.addEventListener("keydown", (event) => {
    const isTyping = around(event.target, "textarea, select, input:not([type=radio])");
    if (isTyping || !one("#move") || one(":popover-open")) return;
    if ((event.ctrlKey || event.metaKey) && event.key === "z") one("#undo")?.click();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isOnControl = around(event.target, "button, a") && event.key === "Enter";
    const isScrolling =
      around(event.target, ".messages, .board:focus, [type=radio]") && /^Arrow/.test(event.key);
    pressTypedAhead(); // a new page may have come since they were typed, and they go first
    if (one(BUSY) && (event.key.length === 1 || /Enter|Backspace/.test(event.key))) {
      // A held Enter must not play on into the next game.
      if (!event.repeat && (typedAhead.length || event.key !== "Enter")) typedAhead.push(event.key);
      event.preventDefault();
    } else if (!isOnControl && !isScrolling && press(event.key)) {
      event.preventDefault();
    }
  });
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
    setTimeout(pressTypedAhead);
  });
}

function pressTypedAhead() {
  if (one("#error")) typedAhead = [];
  while (typedAhead.length && !one(BUSY)) press(typedAhead.shift() ?? "");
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
