// A quick reply can put the next page's button under the second half of a double tap.

import { around } from "./dom.js";

const MILLISECONDS_APART = 300;
const PIXELS_APART = 24;
const ACTIONS = ".actions > :not(#erase), [name=do], .sheet > :is(button, a)";

export function ignoreDoubleTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  document.addEventListener("click", (tap) => {
    const isOnAction = tap.detail > 0 && around(tap.target, ACTIONS) !== null;
    if (isOnAction && first && isSamePress(first, tap)) tap.preventDefault();
    else first = isOnAction ? tap : null;
  });
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isSamePress(first, second) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return distance < PIXELS_APART && second.timeStamp - first.timeStamp < MILLISECONDS_APART;
}
