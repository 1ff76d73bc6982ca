// The keyboard on the screen. A key is typed when its finger lifts: a browser makes no click for
// a tap that slides, that overlaps the other thumb's, or whose page has been replaced meanwhile.

import { entry } from "./code-entry.js";
import { around, one } from "./dom.js";
import { type } from "./keys.js";
import { MILLISECONDS_OF_A_HOLD } from "./presses.js";
import { move } from "./requests.js";

/** @type {Map<number, {key: string, began: number}>} By the finger that is on each. */
const held = new Map();
let isTyped = false;

export function enhanceKeyboard() {
  addEventListener("pointerdown", (down) => {
    const key = down.button === 0 && keyAt(down);
    if (key) held.set(down.pointerId, { key, began: down.timeStamp });
    else held.delete(down.pointerId);
  });
  addEventListener("pointerup", (up) => {
    const { key, began = 0 } = held.get(up.pointerId) ?? {};
    isTyped = held.delete(up.pointerId);
    if (!key) return;
    const isNote = up.timeStamp - began > MILLISECONDS_OF_A_HOLD && !one(".marks");
    if (isNote && entry?.tray.has(key)) entry.cross(key);
    else type(key);
  });
  document.addEventListener("click", takeClick, { capture: true });
}

/**
 * A screen reader clicks with no finger, and Enter must wait for the letters before it.
 * @param {MouseEvent} click
 */
function takeClick(click) {
  const key = move && around(click.target, ".keyboard #go") ? "Enter" : keyAt(click);
  if (!key) return;
  click.preventDefault();
  click.stopPropagation();
  if (!(isTyped && click.detail)) type(key);
  isTyped = false;
}

/** @param {Event} event */
function keyAt({ target }) {
  if (around(target, ".keyboard #erase")) return "Backspace";
  return around(target, ".keyboard .hole")?.dataset.symbol;
}
