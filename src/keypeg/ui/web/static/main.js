// Every page works without a script. These modules add pegs to press and drag, keys, and pages
// that change in place.

import { enhanceCodeEntry } from "./code-entry.js";
import { watchConnection } from "./connection.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { enhanceDragging } from "./dragging.js";
import { enhanceKeys } from "./keys.js";
import { enhanceNavigation, onEachPage } from "./navigation.js";
import { enhanceSharing } from "./sharing.js";

ignoreDoubleTaps();
enhanceKeys();
enhanceDragging();
enhanceSharing();
onEachPage(enhanceCodeEntry);
enhanceNavigation();
watchConnection();
