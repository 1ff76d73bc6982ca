// Putting a page in place of the present one, so that the person keeps their place in it.

import { all, announce, one } from "./dom.js";

/** @param {HTMLElement} page */
export function replacePage(page) {
  const focused = document.activeElement;
  const newRows = all(".board .played", page).slice(all(".board .played").length);
  for (const row of newRows) row.classList.add("fresh");
  page.toggleAttribute("data-just-ended", page.matches(".over") && !one("#page.over"));
  one("#page")?.replaceWith(page);
  if (focused && focused !== document.body) refocus(focused);
  announceNews(newRows);
}

/** @param {Element} before */
function refocus(before) {
  const after = document.getElementById(before.id);
  (after && !after.closest("[popover]") ? after : one("#go"))?.focus({ preventScroll: true });
}

/** @param {HTMLElement[]} newRows */
function announceNews(newRows) {
  const rows = newRows.flatMap((row) => [row, ...all("[role=img]", row)]);
  const messages = all("p[data-announce], [data-announce] > :not(.quiet, .result)");
  const sentences = [
    ...rows.map((part) => `${part.ariaLabel}.`),
    ...messages.map((message) => message.innerText),
  ];
  announce(sentences.join(" "));
}
