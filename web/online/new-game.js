// The dialog that makes a challenge, or starts a game with the engine.

/** @import { Mode } from "../shared/new-game.js" */
/** @import { Catalogue } from "../base/types.js" */
/** @import { Terms } from "./types.js" */

import { html, segments } from "../base/dom.js";
import { clockOptions, readClock } from "../shared/clocks.js";
import { FIRST_LEVEL, NewGameDialog } from "../shared/new-game.js";
import { challenge, pageOf } from "./calls.js";
import { paceText } from "./words.js";

/** @type {Record<string, Mode>} */
const MODES = {
  friend: { label: "Friend", verb: "Get a link", fields: ["side", "stakes", "clock"] },
  anyone: { label: "Anyone", verb: "Post it", fields: ["side", "stakes", "clock"] },
  engine: { label: "Engine", fields: ["side", "level", "clock"] },
};
const DAYS = [1, 2, 3, 7, 14];

/**
 * @param {Catalogue} catalogue
 * @param {boolean} hasAccount
 * @returns {(mode: string) => void} shows the dialog for a friend, anyone or the engine
 */
export function newGameDialog(catalogue, hasAccount) {
  const legend = hasAccount ? "Stakes" : "Sign in for rated games";
  const stakes = segments("stakes", legend, { casual: "Casual", rated: "Rated" });
  stakes.disabled = !hasAccount;
  const slow = DAYS.map((days) => html("option", { value: days }, paceText({ days })));
  const dialog = new NewGameDialog("new-game", catalogue, {
    modes: MODES,
    clocks: [
      html("optgroup", { label: "Live" }, ...clockOptions()),
      html("optgroup", { label: "By correspondence" }, ...slow),
    ],
    field: stakes,
    defaults: { side: "random", clock: "10+5" },
    start: async () => {
      const { id } = await challenge(dialog.picker.name, readTerms(dialog.form));
      dialog.close();
      location.assign(pageOf(id));
    },
  });
  return (mode) => {
    dialog.form.mode.value = mode;
    dialog.show();
  };
}

/** Starts `game` against the engine, with no questions. @param {string} game */
export async function playEngine(game) {
  const pace = { seconds: 600, increment: 5 };
  const terms = { pace, side: null, level: FIRST_LEVEL, isRated: false, isListed: false };
  location.assign(pageOf((await challenge(game, terms)).id));
}

/**
 * @param {HTMLFormElement} form
 * @returns {Terms}
 */
function readTerms({ mode, side, level, stakes, clock }) {
  const isEngine = mode.value === "engine";
  return {
    pace: readClock(clock.value) ?? { days: Number(clock.value) },
    side: side.value === "random" ? null : side.value,
    level: isEngine ? Number(level.value) : null,
    isRated: !isEngine && stakes.value === "rated",
    isListed: mode.value === "anyone",
  };
}
