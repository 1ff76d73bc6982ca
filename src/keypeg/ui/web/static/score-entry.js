// The score that is being given. It can be typed, and its key pegs show in the row at once.

import { all, make, one } from "./dom.js";

let nextDial = 0;

export function enhanceScoreEntry() {
  nextDial = 0;
  one("#dials")?.addEventListener("change", showScore);
  // Under marks, a tap on a peg of the row gives it the next better mark.
  all("#move:has(#dials) .current .marked").forEach((peg, place) => {
    peg.addEventListener("click", () => turn(all(".dial")[place]));
  });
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

function showScore() {
  const dials = all(".dial");
  const keys = dials.flatMap((dial) => {
    const chosen = one(":checked", dial)?.ariaLabel;
    return dial.closest(".marks") ? [chosen] : Array(Number(chosen)).fill(dial.ariaLabel);
  });
  all(".current .key").forEach((key, place) => {
    key.className = `key ${keys[place] ?? "absent"}`;
  });
  one(".current .numbers")?.replaceChildren(...dials.map(numberOf));
}

/** @param {HTMLElement} dial */
function numberOf(dial) {
  return make("b", { className: dial.ariaLabel, textContent: one(":checked", dial)?.ariaLabel });
}

/** @param {HTMLElement} dial */
function turn(dial) {
  const choices = all("input", dial);
  choices.at(choices.findIndex((choice) => choice.matches(":checked")) - 1)?.click();
}
