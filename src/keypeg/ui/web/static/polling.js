// Looking out for the other player's moves, and for a server that has gone away.

import { one } from "./dom.js";
import { fetchPatiently, sleep } from "./fetching.js";
import { reload } from "./navigation.js";

const MILLISECONDS_IN_A_MATCH = 700;
const MILLISECONDS_OTHERWISE = 3000;

export async function pollServer() {
  for (;;) {
    await sleep(one("[data-watch]") ? MILLISECONDS_IN_A_MATCH : MILLISECONDS_OTHERWISE);
    if (!document.hidden) await poll();
  }
}

async function poll() {
  const watched = one("[data-watch]");
  const url = watched?.dataset.watch ?? `${document.body.dataset.root}/alive`;
  const { response, text } = await fetchPatiently(url);
  if (watched?.isConnected && response.ok && text !== watched.dataset.position) await reload();
}
