// The fields of forms: half-typed text that outlasts its page, and buttons that step a number.

import { all, around } from "./dom.js";
import { onEachPage } from "./navigation.js";
import { keep, recall } from "./storage.js";

const TYPED_SETTING = "input[data-saves]:not([type=radio])";

/** @type {HTMLInputElement | null} A setting that is being typed, and has not been sent. */
let unsent = null;

export function enhanceFields() {
  document.addEventListener("input", (event) => {
    unsent = /** @type {HTMLInputElement | null} */ (around(event.target, TYPED_SETTING));
  });
  onEachPage(carryOverUnsent);
  onEachPage(() => {
    for (const field of draftFields(document)) {
      field.value ||= recall(field.id) ?? "";
      keep(field.id, field.value);
      field.addEventListener("input", () => keep(field.id, field.value));
    }
  });
  document.addEventListener("submit", (event) => {
    dropDrafts(event.target, event.submitter?.getAttribute("value"));
  });
  document.addEventListener("change", (event) => {
    unsent = null;
    dropDrafts(around(event.target, "[data-saves]"));
  });
  document.addEventListener("click", (event) => {
    const button = around(event.target, "[data-step]");
    const field = button?.parentElement?.querySelector("input");
    if (button && field) {
      field.stepUp(Number(button.dataset.step));
      field.dispatchEvent(new Event("change", { bubbles: true }));
    }
  });
}

/** Saving one setting replaces the page, perhaps while the next is being typed. */
function carryOverUnsent() {
  const successor = unsent && document.getElementById(unsent.id);
  if (unsent && successor instanceof HTMLInputElement) successor.value = unsent.value;
}

/** @param {ParentNode} within */
function draftFields(within) {
  return /** @type {(HTMLInputElement | HTMLTextAreaElement)[]} */ (all("[data-draft]", within));
}

/**
 * Sending a form uses up its drafts. One that names a button is used up only by that button.
 * @param {EventTarget | null} partOfForm
 * @param {string | null} [button]
 */
function dropDrafts(partOfForm, button) {
  const form = around(partOfForm, "form");
  for (const field of form ? draftFields(form) : []) {
    if (!field.dataset.draft || field.dataset.draft === button) keep(field.id, "");
  }
}
