// Sending forms in the background, and putting the page that comes back in place of this one.

import { all, announce, around, make, one } from "./dom.js";
import { fetchPatiently } from "./fetching.js";
import { replacePage } from "./replacing.js";

/** @type {(() => void)[]} */
const listeners = [];
let isLoading = false;
/** @type {(() => void) | null} What was asked for while a setting was being saved. */
let afterSaving = null;
let isSaving = false;

/** @param {() => void} listener Called for this page, and for each that replaces it. */
export function onEachPage(listener) {
  listeners.push(listener);
}

export function enhanceNavigation() {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.method === "post") {
      event.preventDefault();
      submit(form, /** @type {HTMLButtonElement | null} */ (event.submitter));
    }
  });
  document.addEventListener("change", (event) => {
    const form = around(event.target, "[data-saves]")?.closest("form");
    if (!form) return;
    // A press on a button ends the typing in a field. It would miss if the page changed under it.
    if (one("button:active, a:active")) {
      addEventListener("mouseup", () => submit(form, null), { once: true });
    } else {
      submit(form, null);
    }
  });
  document.addEventListener("click", (event) => {
    const link = around(event.target, "a[href]");
    if (!(link instanceof HTMLAnchorElement)) return;
    if (isSaving) {
      event.preventDefault();
      afterSaving = () => location.assign(link.href);
    } else if ("stays" in link.dataset) {
      event.preventDefault();
      load(link.href);
    }
  });
  addEventListener("popstate", () => location.reload());
  addEventListener("pageshow", (event) => event.persisted && reload());
  startPage();
}

export function reload() {
  return load(location.href);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
async function submit(form, button) {
  if (isSaving) {
    // The form is about to be replaced, so its later answers are carried over to the new one.
    const later = new FormData(form, button);
    afterSaving = () => post(form.action, later, button);
  } else {
    await post(form.action, new FormData(form, button), button);
  }
}

/**
 * @param {string} action
 * @param {FormData} fields
 * @param {HTMLButtonElement | null} button
 */
async function post(action, fields, button) {
  if (isLoading) return;
  const body = new URLSearchParams();
  for (const [name, value] of fields) body.append(name, String(value));
  const url = button?.hasAttribute("formaction") ? button.formAction : action;
  isSaving = button === null;
  const request = { method: "POST", body, headers: { prefer: "return=representation" } };
  const isAccepted = await load(url, request, "leaves" in (button?.dataset ?? {}));
  const next = afterSaving;
  isSaving = false;
  afterSaving = null;
  if (isAccepted) next?.();
}

/**
 * While one page is on its way no other is asked for, so a double tap plays one move.
 * @param {string} url
 * @param {RequestInit} [request]
 * @param {boolean} [leaves] Whether Back should return to this page.
 * @returns {Promise<boolean>} Whether the server accepted the request.
 */
async function load(url, request = {}, leaves = false) {
  if (isLoading) return false;
  isLoading = true;
  one("#page")?.setAttribute("aria-busy", "true");
  const { response, text } = await fetchPatiently(url, request);
  isLoading = false;
  one("#page")?.removeAttribute("aria-busy");
  const fetched = new DOMParser().parseFromString(text, "text/html");
  const page = one("#page", fetched);
  // A refusal that has no page of its own leaves the present one in place.
  if (!page || (page.dataset.url === document.body.dataset.root && request.method)) {
    showRefusal(one("#error", fetched)?.textContent ?? text);
    return false;
  }
  const address = response.ok && !request.method ? response.url : (page.dataset.url ?? url);
  history[leaves && response.ok ? "pushState" : "replaceState"](null, "", address);
  document.title = fetched.title;
  replacePage(page);
  startPage();
  if (leaves) scrollTo(0, 0);
  return response.ok;
}

/** @param {string} text */
function showRefusal(text) {
  const notice = make("p", { id: "error", className: "notice refusal", textContent: text });
  one("#error")?.remove();
  (one(".messages") ?? one("main"))?.prepend(notice);
  for (const button of all("[data-at-once]")) delete button.dataset.atOnce;
  announce(text);
}

function startPage() {
  for (const listener of listeners) listener();
  (one(".board .current") ?? all(".board .played").at(-1))?.scrollIntoView({ block: "nearest" });
  // The computer's turn is a form too, since a GET changes nothing.
  const button = one("[data-at-once]");
  if (button) setTimeout(() => button.click());
}
