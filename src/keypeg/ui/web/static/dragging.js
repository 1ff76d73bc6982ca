// Dragging a peg into the row: from the tray, from an earlier row, or from another of its places.
// A peg of the tray that is held still, or clicked with the right button, is crossed out.

import { entry } from "./code-entry.js";
import { around, one } from "./dom.js";
import { dropPress, MILLISECONDS_OF_A_HOLD } from "./presses.js";

const PIXELS_BEFORE_A_DRAG = 8;

export function enhanceDragging() {
  document.addEventListener("pointerdown", (down) => {
    const source = around(down.target, ".hole[data-symbol]");
    const isLoose = source && !source.closest(".keyboard") && one(".peg", source);
    if (entry && down.button === 0 && isLoose) follow(source, down);
    else if (down.button === 2) cross(source);
  });
  document.addEventListener("contextmenu", (event) => {
    if (around(event.target, "#tray")) event.preventDefault();
  });
}

/**
 * @param {HTMLElement | null} source
 * @returns {boolean} Whether it is a peg of the tray.
 */
function cross(source) {
  const symbol = source?.closest("#tray") && source.dataset.symbol;
  if (symbol) entry?.cross(symbol);
  return Boolean(symbol);
}

/**
 * @param {HTMLElement} source
 * @param {PointerEvent} down
 */
function follow(source, down) {
  const ghost = /** @type {HTMLElement} */ (one(".peg", source)?.cloneNode(true));
  const listening = new AbortController();
  const options = { signal: listening.signal };
  ghost.classList.remove("fresh");
  ghost.classList.add("dragged");
  const hold = setTimeout(() => {
    if (!ghost.isConnected && cross(source)) dropPress();
  }, MILLISECONDS_OF_A_HOLD);

  /** @param {PointerEvent} event */
  function move(event) {
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (distance > PIXELS_BEFORE_A_DRAG && !ghost.isConnected) one("#page")?.append(ghost);
    ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  }

  /** @param {PointerEvent} event */
  function end(event) {
    listening.abort();
    clearTimeout(hold);
    const target = around(document.elementFromPoint(event.clientX, event.clientY), ".hole");
    if (ghost.isConnected && event.type === "pointerup" && target !== source) drop(source, target);
    ghost.remove();
  }

  document.addEventListener("pointermove", move, options);
  document.addEventListener("pointerup", end, options);
  document.addEventListener("pointercancel", end, options);
}

/**
 * Two pegs of the row change places, and one that is dragged off the row is taken out.
 * @param {HTMLElement} source
 * @param {HTMLElement | null} target
 */
function drop(source, target) {
  if (!entry || !source.isConnected) return;
  const from = entry.slots.indexOf(source);
  const to = target ? entry.slots.indexOf(target) : -1;
  const [symbol, displaced] = [source.dataset.symbol ?? "", entry.pegs[to]];
  if (from >= 0 && displaced) entry.put(displaced, from);
  else if (from >= 0) entry.erase(from);
  entry.put(symbol, to);
}
