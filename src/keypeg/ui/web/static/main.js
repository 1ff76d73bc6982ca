// Every page works without a script. These modules add pegs to press and drag, keys, and pages
// that change in place.

import { explainWaits, fetchLateText, pollServer, tellOfSlowReviews } from "./background.js";
import { enhanceCodeEntry } from "./code-entry.js";
import { celebrateWin } from "./confetti.js";
import { countDown } from "./countdown.js";
import { enhanceDragging } from "./dragging.js";
import { enhanceFields } from "./fields.js";
import { enhanceKeyboard } from "./keyboard.js";
import { enhanceKeys } from "./keys.js";
import { enhanceDialogs, onEachPage, startPage } from "./page.js";
import { guardPresses } from "./presses.js";
import { enhanceRequests, takeComputersTurn } from "./requests.js";
import { enhanceScoreEntry } from "./score-entry.js";
import { enhanceSharing } from "./sharing.js";

guardPresses();
enhanceRequests();
enhanceDialogs();
enhanceKeys();
enhanceKeyboard();
enhanceDragging();
enhanceFields();
enhanceSharing();
tellOfSlowReviews();
onEachPage(enhanceCodeEntry);
onEachPage(enhanceScoreEntry);
onEachPage(celebrateWin);
onEachPage(fetchLateText);
onEachPage(countDown);
onEachPage(takeComputersTurn);
// Until here, the page shows the controls that need no script.
document.documentElement.classList.add("scripted");
startPage();
pollServer();
explainWaits();
