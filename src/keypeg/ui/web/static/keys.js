// Playing by the keyboard alone.

import { entry } from "./code-entry.js";
import { all, around, one } from "./dom.js";
import { onEachPage } from "./navigation.js";

/** @type {string[]} Keys that were typed while a move was on its way. */
let typedAhead = [];
let nextDial = 0;

export function enhanceKeys() {
  document.addEventListener("keydown", (event) => {
    const isTyping = around(event.target, "textarea, select, input:not([type=radio]), [popover]");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !one("#move")) return;
    const isOnControl = around(event.target, "button, a") && event.key === "Enter";
    const isScrolling = around(event.target, ".messages, [type=radio]") && /^Arrow/.test(event.key);
    if (one("[aria-busy]") && (event.key.length === 1 || /Enter|Backspace/.test(event.key))) {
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
      one("#go")?.focus({ focusVisible: false, preventScroll: true });
    }
  });
  onEachPage(() => {
    nextDial = 0;
    setTimeout(pressTypedAhead);
  });
}

function pressTypedAhead() {
  if (one("#error")) typedAhead = [];
  while (typedAhead.length && !one("[aria-busy], [data-at-once]")) press(typedAhead.shift() ?? "");
}

/**
 * @param {string} key
 * @returns {boolean} Whether the key has a meaning here.
 */
function press(key) {
  if (pressOnCode(key) || pressOnDials(key)) {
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
  if (symbol) entry.put(symbol);
  else if (key === "Backspace" || key === "Delete") entry.erase();
  else if (key === "ArrowLeft") entry.moveTo(Math.max(0, entry.cursor) - 1);
  else if (key === "ArrowRight") entry.moveTo(entry.cursor + 1);
  else if (key === "ArrowUp" || key === "ArrowDown") entry.cycle(key === "ArrowUp" ? 1 : -1);
  else return false;
  return true;
}

/**
 * A score is typed as it is written, with each key setting the next of its parts.
 * @param {string} key
 */
function pressOnDials(key) {
  const dials = all(".dial");
  const choices = dials.length ? all("input", dials[nextDial]) : [];
  const choice = choices.find((input) => input.getAttribute("value") === key.toUpperCase());
  choice?.click();
  if (choice) nextDial = (nextDial + 1) % dials.length;
  return Boolean(choice);
}
