// Requests that outlast a server that has gone away.

import { one } from "./dom.js";

const GONE = "The server is not answering. Nothing is lost: I will go on when it is back.";
const MILLISECONDS_BETWEEN_TRIES = 1000;
// A proxy answers with one of these when the server behind it is down.
const PROXY_FAILURES = [502, 504];

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Try until the server answers. A form may be sent twice, because it counts only once.
 * @param {string} url
 * @param {RequestInit} [request]
 * @returns {Promise<{response: Response, text: string}>}
 */
export async function fetchPatiently(url, request = {}) {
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
