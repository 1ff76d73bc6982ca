// A burst of pegs for a win.

import { make, one } from "./dom.js";

const COLORS = ["red", "yellow", "green", "blue", "orange", "pink"];
const PIECES = 60;
const MILLISECONDS_TO_WAIT = 600; // for the key pegs to land, and the shield to start lifting
const MILLISECONDS_IN_THE_AIR = 1800;

/** Only the move that wins is celebrated, and not a later look at the same board. */
export function celebrateWin() {
  const page = one(".triumph[data-just-ended]");
  if (!page || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const sky = make("div", { className: "confetti" });
  page.append(sky);
  const flights = Array.from({ length: PIECES }, (_, index) => {
    const className = `peg ${COLORS[index % COLORS.length]}`;
    return toss(sky.appendChild(make("i", { className })));
  });
  Promise.allSettled(flights).then(() => sky.remove());
}

/** @param {HTMLElement} piece */
function toss(piece) {
  const [across, up] = [(Math.random() - 0.5) * 110, 12 + Math.random() * 34];
  const scale = 0.6 + Math.random() * 0.8;
  const path = [
    { translate: "0 0", scale: 0, easing: "ease-out" },
    { translate: `${across * 0.6}vmin ${-up}vh`, scale, easing: "ease-in", offset: 0.35 },
    { translate: `${across}vmin 60vh`, scale },
  ];
  return piece.animate(path, {
    delay: MILLISECONDS_TO_WAIT + Math.random() * 300,
    duration: MILLISECONDS_IN_THE_AIR * (0.8 + Math.random() * 0.4),
    fill: "both",
  }).finished;
}
