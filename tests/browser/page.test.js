// The page, used in Chromium against the real server. All the tests share one browser.

import "./page/playing.js";
import "./page/outages.js";
import "./page/analysis.js";
import "./page/results.js";
import "./page/files.js";
import "./page/inventing.js";
import "./page/keeping.js";
import "./page/editor.js";
import "./page/learning.js";
import "./page/screens.js";
import "./page/sizes.js";
import "./page/variants.js";
