// Passing a result or a link on: by a phone's own dialog if there is one, or else by the clipboard.
// A sheet of puzzles is passed on by printing it.

import { around, make, toast } from "./dom.js";

export function enhanceSharing() {
  document.addEventListener("click", (click) => around(click.target, "[data-prints]") && print());
  document.addEventListener("click", async (event) => {
    const button = around(event.target, "[data-copy]");
    const text = button?.dataset.copy;
    if (!button || !text) return;
    if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ text })) {
      await navigator.share({ text }).catch(() => {}); // the person may change their mind
    } else {
      toast((await copy(text, button)) ? "Copied. Paste it to a friend." : "Cannot copy");
    }
  });
}

/**
 * The clipboard's own interface needs HTTPS, which a server in a household does not have.
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = make("textarea", { value: text });
    button.after(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    button.focus();
    return isCopied;
  }
}
