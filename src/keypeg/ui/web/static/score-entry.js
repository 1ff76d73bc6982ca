// The score that is being given. It can be typed, and its key pegs show in the row at once.

import { all, one } from "./dom.js";

let nextDial = 0;

export function enhanceScoreEntry() {
  nextDial = 0;
  one("#dials")?.addEventListener("change", showKeyPegs);
}

/**
 * A score is typed as it is written, with each key setting the next of its parts.
 * @param {string} key
 * @returns {boolean} Whether the key is a value of that part.
 */
export function typeIntoScore(key) {
  const dials = all(".dial");
  const choices = dials.length ? all("input", dials[nextDial]) : [];
  const choice = choices.find((input) => input.getAttribute("value") === key.toUpperCase());
  choice?.click();
  if (choice) nextDial = (nextDial + 1) % dials.length;
  return Boolean(choice);
}

function showKeyPegs() {
  const kinds = all(".dial").flatMap((dial) => {
    const count = Number(one(":checked", dial)?.getAttribute("value")) || 0;
    return Array(count).fill(dial.ariaLabel);
  });
  all(".current .keys .key").forEach((key, place) => {
    key.className = `key ${kinds[place] ?? "absent"}`;
  });
  one(".current .numbers")?.replaceChildren();
}
