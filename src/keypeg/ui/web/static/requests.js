// All that is on its way to the server: one move at a time, and saved settings in their order.

import { all, around, one } from "./dom.js";
import { loadStyles, openDialog, presentPage, replacePage, showRefusal } from "./page.js";
import { isPressing, noteArrival, spendPress } from "./presses.js";

const GONE = "The server is not answering. Nothing is lost: I will go on when it is back.";
const MILLISECONDS_BETWEEN_TRIES = 1000;
// A proxy answers with one of these when the server behind it is down.
const PROXY_FAILURES = [502, 504];
const ENTRY = ".row.current, #dials, .actions #erase, [data-fill], .fields";

/**
 * @typedef {object} Reply
 * @property {HTMLElement | null} page Null for a refusal that has no page of its own.
 * @property {string} address
 * @property {string} refusal Empty if the request was accepted.
 */

/** @type {{isQuestion: boolean, accepted: Promise<boolean>} | null} The move on its way. */
export let move = null;
/** @type {Promise<boolean> | null} Whether the saves on their way will all be accepted. */
let saves = null;

export function enhanceRequests() {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!event.submitter?.matches("[data-repeats]")) spendPress();
    if (form.method !== "post") return;
    event.preventDefault();
    // Enter in a setting presses the hidden Save button, but the change has saved itself.
    if (!event.submitter?.matches(".without-script")) send(form, event.submitter);
  });
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => location.reload());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/** The computer's turn is a form too, since a GET changes nothing. */
export function takeComputersTurn() {
  const button = one("[data-at-once]");
  const form = button?.closest("form");
  if (form) send(form, button);
}

/**
 * @param {string} url
 * @param {URLSearchParams} body
 * @param {(reply: Reply) => void} show
 */
export function queueSave(url, body, show) {
  const earlier = saves ?? Promise.resolve(true);
  const queue = earlier.then(async (wereAccepted) => {
    const reply = await fetchPage(url, body);
    if (saves === queue) saves = null;
    show(reply);
    return wereAccepted && !reply.refusal;
  });
  saves = queue;
}

/** Bring the page up to date, unless the person is acting on it. */
export async function refresh() {
  const before = presentPage();
  const { page, refusal } = await fetchPage(location.href);
  if (page && !refusal && before.isConnected && !move && !isPressing()) replacePage(page);
}

/** @param {MouseEvent} click */
async function followLink(click) {
  const link = around(click.target, "a[href]");
  if (!(link instanceof HTMLAnchorElement) || click.ctrlKey || click.metaKey) return;
  spendPress();
  endTyping();
  if ("stays" in link.dataset) {
    click.preventDefault();
    beginMove(link, () => fetchPage(link.href));
  } else if (saves) {
    click.preventDefault();
    if (await finishSaves()) location.assign(link.href);
  }
}

/** A setting is saved when it loses the focus, which a tap in Safari does not take from it. */
function endTyping() {
  one("[data-saves]:focus")?.blur();
}

async function finishSaves() {
  while (saves) if (!(await saves)) return false;
  return true;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function send(form, button) {
  endTyping();
  beginMove(button, () => {
    const fields = /** @type {string[][]} */ ([...new FormData(form, button)]);
    return fetchPage(
      button?.getAttribute("formaction") ?? form.action,
      new URLSearchParams(fields),
    );
  });
}

/**
 * @param {HTMLElement | null} control A question, such as a hint, leaves the entry free meanwhile.
 * @param {() => Promise<Reply>} request
 */
function beginMove(control, request) {
  if (move) return;
  const isQuestion = "asks" in (control?.dataset ?? {});
  const frozen = isQuestion ? [] : all(ENTRY);
  openDialog()?.close();
  if (frozen.some((part) => part.contains(document.activeElement))) control?.focus();
  showBusy(true, frozen);
  const accepted = finishSaves().then(async (areSaved) => {
    const reply = areSaved ? await request() : null;
    move = null;
    showBusy(false, frozen);
    if (reply) showReply(reply, "leaves" in (control?.dataset ?? {}));
    noteArrival();
    return reply?.refusal === "";
  });
  move = { isQuestion, accepted };
}

/**
 * @param {boolean} isBusy
 * @param {HTMLElement[]} frozen
 */
function showBusy(isBusy, frozen) {
  presentPage().ariaBusy = isBusy ? "true" : null;
  for (const part of frozen) part.inert = isBusy;
}

/**
 * @param {Reply} reply
 * @param {boolean} leaves Whether Back should return to the present page.
 */
function showReply({ page, address, refusal }, leaves) {
  if (page) {
    history[leaves && !refusal ? "pushState" : "replaceState"](null, "", address);
    if (leaves) scrollTo(0, 0);
    replacePage(page);
  } else {
    showRefusal(refusal);
    one("[data-at-once]")?.removeAttribute("data-at-once"); // the person may ask again
  }
}

/**
 * @param {string} url
 * @param {URLSearchParams} [body]
 * @returns {Promise<Reply>}
 */
async function fetchPage(url, body) {
  const post = body && { method: "POST", body, headers: { prefer: "return=representation" } };
  const { response, text } = await fetchPatiently(url, post);
  const fetched = new DOMParser().parseFromString(text, "text/html");
  const page = one("#page", fetched);
  const isOwnPage = page !== null && page.dataset.url !== document.body.dataset.root;
  if (isOwnPage) await loadStyles(fetched);
  const reason = one("#error", fetched)?.textContent || text || `Error ${response.status}`;
  return {
    page: isOwnPage ? page : null,
    address: (body && page?.dataset.url) || response.url,
    refusal: response.ok && isOwnPage ? "" : reason,
  };
}

/**
 * Try until the server answers. A form may be sent twice, because it counts only once.
 * @param {string} url
 * @param {RequestInit} [request]
 */
export async function fetchPatiently(url, request) {
  for (;;) {
    try {
      const response = await fetch(url, request);
      const text = await response.text();
      if (!PROXY_FAILURES.includes(response.status)) {
        showConnection(true);
        return { response, text };
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    showConnection(false);
    await sleep(MILLISECONDS_BETWEEN_TRIES);
  }
}

/** @param {boolean} isThere */
function showConnection(isThere) {
  const banner = one("#connection");
  if (banner && banner.hidden !== isThere) {
    banner.hidden = isThere;
    banner.textContent = isThere ? "" : GONE;
  }
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
