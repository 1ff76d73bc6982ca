// A press (a tap, a click, Enter or Space) acts once, and only on the screen that it was meant
// for. One that changes the screen is *spent*: its echo on the same spot is dropped, since that
// would land on something that the person has not yet seen.

import { around, keep, recall } from "./dom.js";

export const MILLISECONDS_OF_A_HOLD = 500;
const PIXELS_OF_A_SPOT = 32;
const MILLISECONDS_AFTER_RELEASE = 500;
const MILLISECONDS_AFTER_ARRIVAL = 300;
// A press may end unheard, as when it opens a menu.
const MILLISECONDS_OF_LONGEST_TAP = 3000;
const KEYBOARD_SPOT = { x: -1000, y: -1000 };

/**
 * @typedef {{x: number, y: number, released?: number, arrived?: number, isOnKeyboard?: boolean}}
 *   Press
 */

/** @type {{began: number, isDropped: boolean} | null} The finger or button that is down. */
let down = null;
/** @type {Press | null} */
let latest = null;
/** @type {Press | null} A link leaves its press for the next page. */
let spent = recall("press");

export function guardPresses() {
  const first = { capture: true };
  addEventListener("pointerdown", beginPress, first);
  addEventListener("mousedown", (event) => down?.isDropped && swallow(event), first);
  addEventListener("click", endPress, first);
  addEventListener("pointercancel", endPress, first);
  addEventListener("keydown", pressKey, first);
  noteArrival();
}

/** Say that the press which is being handled changes the screen. */
export function spendPress() {
  spent = latest;
  keep("press", spent);
}

/** Say that the screen which the spent press asked for is here. */
export function noteArrival() {
  if (spent) spent.arrived = Date.now();
  keep("press", null);
}

/** If a finger is down, nothing is clicked when it lifts. */
export function dropPress() {
  if (down) down.isDropped = true;
}

export function isPressing() {
  return down !== null && Date.now() - down.began < MILLISECONDS_OF_LONGEST_TAP;
}

/** @param {PointerEvent} event */
function beginPress(event) {
  // The keyboard stays where it is after its own Enter, so a quick letter beside that is meant.
  if (spent?.isOnKeyboard && around(event.target, ".keyboard :is(.hole, #erase)")) spent = null;
  down = { began: Date.now(), isDropped: isEcho(event, event) };
  // To cancel this event would only hide the mousedown, which is what gives a field the focus.
  if (down.isDropped) event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function endPress(event) {
  if (event.type === "click" && event.detail === 0) return; // a key or a script made it
  const isOnKeyboard = around(event.target, ".keyboard") !== null;
  if (down?.isDropped) swallow(event);
  else latest = { x: event.x, y: event.y, released: timeOf(event), isOnKeyboard };
  down = null;
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const isHeld = event.repeat && event.key === "Enter" && !around(event.target, "textarea");
  if (event.key !== "Enter" && event.key !== " ") latest = spent = null;
  else if (isHeld || isEcho(KEYBOARD_SPOT, event)) swallow(event);
  else latest = { ...KEYBOARD_SPOT, released: timeOf(event) };
}

/**
 * A press that is no echo shows that the person has moved on, and so lifts the guard.
 * @param {Press} spot
 * @param {Event} event
 */
function isEcho(spot, event) {
  if (!spent) return false;
  const { x, y, released = 0, arrived = 0 } = spent;
  const isSoon =
    Math.abs(timeOf(event) - released) < MILLISECONDS_AFTER_RELEASE ||
    Math.abs(timeOf(event) - arrived) < MILLISECONDS_AFTER_ARRIVAL;
  if (isSoon && Math.hypot(spot.x - x, spot.y - y) < PIXELS_OF_A_SPOT) return true;
  spent = { x, y };
  return false;
}

/** @param {Event} event It is timed by the clock that all pages share. */
function timeOf(event) {
  return Date.now() - performance.now() + event.timeStamp;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
