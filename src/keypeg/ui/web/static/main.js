// Every page works without a script. These modules add pegs to press and drag, keys, and pages
// that change in place.

import { enhanceCodeEntry } from "./code-entry.js";
import { celebrateWin } from "./confetti.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { enhanceDragging } from "./dragging.js";
import { enhanceFields } from "./fields.js";
import { enhanceKeys } from "./keys.js";
import { enhanceNavigation, onEachPage } from "./navigation.js";
import { pollServer } from "./polling.js";
import { enhanceScoreEntry } from "./score-entry.js";
import { enhanceSharing } from "./sharing.js";

ignoreDoubleTaps();
enhanceKeys();
enhanceDragging();
enhanceFields();
enhanceSharing();
onEachPage(enhanceCodeEntry);
onEachPage(enhanceScoreEntry);
onEachPage(celebrateWin);
enhanceNavigation();
pollServer();
