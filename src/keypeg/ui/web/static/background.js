// What is fetched while nobody waits: the other player's moves, and text that takes thinking.

import { announce, around, one } from "./dom.js";
import { fetchPatiently, move, refresh, sleep } from "./requests.js";

const MILLISECONDS_IN_A_MATCH = 700;
const MILLISECONDS_OTHERWISE = 3000;
const MILLISECONDS_UNNOTICED = 400;
const MILLISECONDS_BETWEEN_NOTICES = 400;
const THINKING = "Thinking…";
const LINKS_TO_REVIEWS = 'a:is([href*="/play/games/"], [href*="/review"])';

let lateText = new AbortController();

/** Outside a match, this only notices a server that has gone away. */
export async function pollServer() {
  for (;;) {
    await sleep(one("[data-watch]") ? MILLISECONDS_IN_A_MATCH : MILLISECONDS_OTHERWISE);
    if (document.hidden) continue;
    const watched = one("[data-watch]");
    const url = watched?.dataset.watch ?? `${document.body.dataset.root}/alive`;
    const { response, text } = await fetchPatiently(url);
    const isStale = watched?.isConnected && response.ok && text !== watched.dataset.position;
    if (isStale && !move) await refresh();
  }
}

export async function fetchLateText() {
  lateText.abort();
  lateText = new AbortController();
  const place = one("[data-later]");
  if (!place?.dataset.later) return;
  const text = await fetchText(place.dataset.later, lateText.signal);
  place.innerHTML = text.trim();
  if (text) announce(place.innerText);
}

/** While the page says that it is thinking, the server knows how far it has come. */
export async function explainWaits() {
  let shown = THINKING;
  for (;;) {
    await sleep(MILLISECONDS_BETWEEN_NOTICES);
    const place = one('[aria-busy="true"] .thinking') ?? one("#toast");
    const before = place?.textContent;
    if (!place || (before !== THINKING && before !== shown)) continue;
    const notice = await fetchText(`${document.body.dataset.root}/notice`);
    if (place.textContent !== before) continue;
    shown = notice || THINKING;
    place.replaceChildren(shown);
    // A screen reader is spared the ticking of the clock.
    if (shown !== before && !shown.startsWith("Thinking")) announce(shown);
  }
}

/**
 * A page is whole without such a text, so a failure gives an empty one.
 * @param {string} url
 * @param {AbortSignal | null} signal
 */
function fetchText(url, signal = null) {
  return fetch(url, { signal })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
}

/** A review is graded before its page is sent, which takes seconds on a large board. */
export function tellOfSlowReviews() {
  // The person may have stopped waiting. This comes first, as the click may bring another toast.
  addEventListener("click", () => one("#toast")?.replaceChildren(), { capture: true });
  document.addEventListener("click", (click) => {
    const opensElsewhere = click.ctrlKey || click.metaKey || click.shiftKey;
    if (opensElsewhere || click.defaultPrevented || !around(click.target, LINKS_TO_REVIEWS)) return;
    setTimeout(() => {
      one("#toast")?.replaceChildren(THINKING);
      announce(THINKING);
    }, MILLISECONDS_UNNOTICED);
  });
}
