// The dialog that makes a challenge, or starts a game with the engine.

/** @import { Catalogue } from "../shared/types.js" */
/** @import { Pace } from "./types.js" */

import { Dialog } from "../shared/dialog.js";
import { html, setText } from "../shared/dom.js";
import { GamePicker } from "../shared/game-picker.js";
import { challenge, pageOf } from "./calls.js";
import { paceText } from "./words.js";

/** Minutes, and seconds added for each move. */
const CLOCKS = [
  [1, 0],
  [2, 1],
  [3, 2],
  [5, 0],
  [5, 3],
  [10, 0],
  [10, 5],
  [15, 10],
  [30, 20],
];
const DAYS = [1, 2, 3, 7, 14];
const USUAL_CLOCK = "10 min + 5 s";
/** @type {Record<string, string>} */
const VERBS = { friend: "Get a link", anyone: "Post it", engine: "Start" };

/**
 * @param {string} name
 * @param {string} legend
 * @param {Record<string, string>} labels by their values
 * @param {string} usual
 */
function segments(name, legend, labels, usual) {
  const choices = Object.entries(labels).map(([value, label]) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name, value, checked: value === usual }),
      label,
    ),
  );
  return html("fieldset", { class: "segments" }, html("legend", {}, legend), ...choices);
}

/** @type {(label: string, paces: Pace[]) => HTMLElement} */
function paceGroup(label, paces) {
  const options = paces.map((pace) => {
    const text = paceText(pace);
    return html("option", { value: JSON.stringify(pace), selected: text === USUAL_CLOCK }, text);
  });
  return html("optgroup", { label }, ...options);
}

/**
 * @param {Catalogue} catalogue
 * @param {boolean} hasAccount
 * @returns {(way: string) => void} shows the dialog for a friend, anyone or the engine
 */
export function newGameDialog(catalogue, hasAccount) {
  const { maxLevel } = catalogue;
  const cards = html("div", { role: "group", "aria-label": "Games" });
  const [chosen, submit] = [
    html("b", { "aria-live": "polite" }),
    html("button", { class: "primary", autofocus: true }),
  ];
  const picker = new GamePicker(catalogue, cards, chosen);
  const pace = html(
    "select",
    { name: "pace" },
    paceGroup(
      "Live",
      CLOCKS.map(([minutes, increment]) => ({ seconds: 60 * minutes, increment })),
    ),
    paceGroup(
      "By correspondence",
      DAYS.map((days) => ({ days })),
    ),
  );
  const level = html("input", { type: "range", name: "level", min: 0, max: maxLevel, value: 5 });
  const levelText = html("span");
  const levelField = html("label", { class: "field" }, levelText, level);
  const stakes = segments(
    "stakes",
    hasAccount ? "Stakes" : "Sign in for rated games",
    { casual: "Casual", rated: "Rated" },
    "casual",
  );
  stakes.disabled = !hasAccount;
  const form = html(
    "form",
    {},
    html(
      "div",
      { class: "body" },
      html("p", { class: "quiet" }, "Pick a game, or several to combine their rules."),
      cards,
    ),
    html(
      "div",
      { class: "choices" },
      segments(
        "way",
        "Opponent",
        { friend: "Friend", anyone: "Anyone", engine: "Engine" },
        "friend",
      ),
      segments("side", "Your side", { white: "White", random: "Random", black: "Black" }, "random"),
      html("label", { class: "field" }, html("span", {}, "Time"), pace),
      levelField,
      stakes,
    ),
    html("footer", {}, chosen, submit),
  );
  const dialog = new Dialog("new-game", "New game", form);
  const refresh = () => {
    const isEngine = form.way.value === "engine";
    [levelField.hidden, stakes.hidden] = [!isEngine, isEngine];
    setText(levelText, `Level ${level.value}${level.value === level.max ? ", full strength" : ""}`);
    setText(submit, VERBS[form.way.value]);
  };
  form.addEventListener("input", refresh);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [way, side] = [form.way.value, form.side.value];
    const terms = {
      pace: JSON.parse(pace.value),
      side: side === "random" ? null : side,
      level: way === "engine" ? Number(level.value) : null,
      isRated: way !== "engine" && form.stakes.value === "rated",
      isListed: way === "anyone",
    };
    dialog.attempt(async () => {
      const { id } = await challenge(picker.name, terms);
      dialog.close();
      location.assign(pageOf(id));
    });
  });
  return (way) => {
    form.way.value = way;
    refresh();
    dialog.show();
  };
}
