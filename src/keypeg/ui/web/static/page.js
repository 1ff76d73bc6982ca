// Changing what is on the screen, so that the person keeps their place in it.

import { all, announce, around, make, one } from "./dom.js";
import { dropPress, noteArrival, spendPress } from "./presses.js";

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Called for this page, and for each that replaces it. */
export function onEachPage(listener) {
  listeners.push(listener);
}

export function presentPage() {
  return /** @type {HTMLElement} */ (one("#page"));
}

export function startPage() {
  for (const listener of listeners) listener();
  (one(".board .current") ?? all(".board .played").at(-1))?.scrollIntoView({ block: "nearest" });
}

/**
 * Load the style sheets that a fetched page needs and this one lacks.
 * @param {Document} fetched
 */
export function loadStyles(fetched) {
  const loads = stylesOnlyIn(fetched, document).map((wanted) => {
    const link = document.head.appendChild(document.importNode(wanted));
    return new Promise((done) => Object.assign(link, { onload: done, onerror: done }));
  });
  return Promise.all(loads);
}

/**
 * @param {Document} page
 * @param {Document} other
 */
function stylesOnlyIn(page, other) {
  return all("link[rel=stylesheet]", page).filter(
    (link) => !one(`link[href="${link.getAttribute("href")}"]`, other),
  );
}

/** @param {HTMLElement} page */
export function replacePage(page) {
  const [focused, dialog] = [document.activeElement, openDialog()];
  const newRows = all(".board .played", page).slice(all(".board .played").length);
  for (const row of newRows) row.classList.add("fresh");
  page.toggleAttribute("data-just-ended", page.matches(".over") && !one("#page.over"));
  page.toggleAttribute("data-was-covered", !one(".lid.lifted"));
  dropPress();
  document.title = page.ownerDocument.title;
  for (const link of stylesOnlyIn(document, page.ownerDocument)) link.remove();
  presentPage().replaceWith(page);
  if (dialog) showDialog(dialog.id);
  if (focused && focused !== document.body) refocus(focused);
  announceNews(newRows);
  startPage();
}

/** @param {Element} before */
function refocus(before) {
  const after = document.getElementById(before.id);
  (after && !after.closest("dialog:not([open])") ? after : one("#go"))?.focus({
    preventScroll: true,
  });
}

/** @param {HTMLElement[]} newRows */
export function announceNews(newRows = []) {
  const rows = [...newRows, ...all(".row.pending")].flatMap((row) => [
    row,
    ...all("[role=img]", row),
  ]);
  const messages = all("p[data-announce], [data-announce] > :not(.quiet, .week)");
  const sentences = [...rows.map((part) => `${part.ariaLabel}.`), ...messages.map(spoken)];
  announce(sentences.join(" "));
}

/**
 * The words of a message, with those that its pegs stand for.
 * @param {HTMLElement} message
 */
function spoken(message) {
  if (!one(".in-text", message)) return message.innerText;
  const copy = /** @type {HTMLElement} */ (message.cloneNode(true));
  for (const pegs of all(".in-text", copy)) pegs.replaceWith(pegs.ariaLabel ?? "");
  return copy.textContent;
}

/**
 * @param {string} text
 * @param {Element | null} [line] That of the field that was refused.
 */
export function showRefusal(text, line) {
  const notice = make("p", { id: "error", className: "notice refusal", textContent: text });
  one("#error")?.remove();
  if (line) line.after(notice);
  else (one(".messages") ?? one("main"))?.prepend(notice);
  announce(text);
}

export function openDialog() {
  return /** @type {HTMLDialogElement | null} */ (one("dialog[open]"));
}

export function enhanceDialogs() {
  document.addEventListener("click", (click) => {
    const opened = around(click.target, "[data-opens]")?.dataset.opens;
    // A click on the backdrop has the dialog itself as its target.
    const closes = click.target === openDialog() || around(click.target, "[data-closes]");
    if (!(opened || closes)) return;
    openDialog()?.close();
    if (opened) showDialog(opened);
    spendPress();
    noteArrival();
  });
}

/** @param {string} id */
function showDialog(id) {
  /** @type {HTMLDialogElement | null} */ (one(`#${id}`))?.showModal();
}
