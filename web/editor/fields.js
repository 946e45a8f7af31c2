// The editor's fields: all that a position has besides its pieces.

/** @import { Arrangement, CheckedDraft, Color, Man, PlacedMan } from "../base/types.js" */

import { COLORS } from "../base/color.js";
import { fillOnce, find, html, keepingFocus, part, segments } from "../base/dom.js";
import { drawMan, nameOf } from "../board/draw.js";
import { coordinatesOf } from "../board/geometry.js";

const MOST_HELD = 99;
const passant = find("passant", HTMLSelectElement);
const rights = () => [...part("rights").querySelectorAll("input")].filter(isRight);
const isRight = (/** @type {HTMLInputElement} */ { type }) => type === "checkbox";
part("turn").append(segments("turn", "To move", { white: "White", black: "Black" }));
const turns = [...part("turn").querySelectorAll("input")];

/** @type {(man: Omit<PlacedMan, "jumps">, draft: CheckedDraft) => Man} */
export function drawable({ color, role, was }, { pieces }) {
  return { role, ...pieces.find((it) => it.role === role && it.was?.role === was), color };
}

/**
 * @param {Arrangement} arrangement
 * @param {CheckedDraft} draft the last word on it, or on one just before it
 */
export function showFields({ men, turn, castling, enPassant, hands }, draft) {
  const { roles, hasCastling, enPassants } = draft;
  for (const input of turns) input.checked = input.value === turn;
  showGates(men, draft);
  showHands(hands, draft);
  for (const box of rights()) box.checked = castling.includes(box.value);
  const most = Object.fromEntries(roles);
  const jumpers = Object.entries(men).filter(([, { role }]) => most[role] > 0);
  const squares = [...new Set([...enPassants, enPassant ?? ""])].filter(Boolean);
  keepingFocus(() => {
    part("castling").hidden = !hasCastling;
    part("gates").hidden = !draft.hasGates;
    part("hands").hidden = !hands;
    part("passant-field").hidden = squares.length === 0;
    part("counts").hidden = jumpers.length === 0;
  });
  const options = squares.map((square) => html("option", {}, square));
  passant.replaceChildren(html("option", { value: "-" }, "None"), ...options);
  passant.value = enPassant ?? "-";
  const key = jumpers.map(([square, { color, role }]) => square + color + role);
  fillOnce(part("jumpers"), key, () =>
    jumpers.map(([at, man]) => counter(at, drawable(man, draft), most[man.role])),
  );
  for (const select of part("jumpers").querySelectorAll("select")) {
    select.value = String(men[select.name].jumps);
  }
}

/** A gate is a right, with its file's letter. @type {(men: Arrangement["men"], draft: CheckedDraft) => void} */
function showGates(men, { hasGates, ranks }) {
  const gates = COLORS.flatMap((color) => {
    const isHome = (/** @type {string} */ square) =>
      men[square].color === color && coordinatesOf(square)[1] === (color === "white" ? 0 : ranks - 1);
    return (hasGates ? Object.keys(men).filter(isHome).sort() : []).map((square) => {
      return [square, color === "white" ? square[0].toUpperCase() : square[0]];
    });
  });
  fillOnce(part("gates").children[1], gates, () =>
    gates.map(([square, value]) => {
      const box = html("input", { type: "checkbox", value, "aria-label": `Gate on ${square}` });
      return html("label", {}, box, ` ${square}`);
    }),
  );
}

/** @type {(hands: Arrangement["hands"], draft: CheckedDraft) => void} */
function showHands(hands, { pieces }) {
  const kinds = hands ? pieces.filter(({ was }) => !was) : [];
  const field = (/** @type {Man} */ man) => {
    const attributes = { type: "number", min: 0, max: MOST_HELD, name: man.role, class: man.color };
    const input = html("input", { ...attributes, "aria-label": `${nameOf(man)} in hand` });
    return html("label", { title: nameOf(man) }, drawMan(man), input);
  };
  fillOnce(part("held"), kinds, () =>
    kinds.flatMap((man) => COLORS.map((color) => field({ ...man, color }))),
  );
  for (const input of part("held").querySelectorAll("input")) {
    const count = hands?.[holderOf(input)][input.name] ?? 0;
    // A field that is being typed in may be empty.
    if (input !== document.activeElement || Number(input.value) !== count) input.value = `${count}`;
  }
}

/** @type {(field: Element) => Color} */
const holderOf = (field) => (field.classList.contains("white") ? "white" : "black");

/** @type {(square: string, man: Man, most: number) => HTMLElement} */
function counter(square, man, most) {
  const counts = Array.from({ length: most + 1 }, (_, count) => html("option", {}, String(count)));
  const attributes = { name: square, "aria-label": `Jumps of the ${man.role} on ${square}` };
  return html(
    "label",
    {},
    drawMan(man),
    html("span", {}, square),
    html("select", attributes, ...counts),
  );
}

/**
 * Changes `arrangement` as the user has changed `field`.
 * @param {Arrangement} arrangement
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
export function readField(arrangement, field) {
  if (field === passant) {
    arrangement.enPassant = field.value === "-" ? null : field.value;
  } else if (field instanceof HTMLSelectElement) {
    arrangement.men[field.name].jumps = Number(field.value);
  } else if (arrangement.hands && field.type === "number") {
    const count = Math.max(0, Math.min(MOST_HELD, Math.trunc(Number(field.value))));
    arrangement.hands[holderOf(field)][field.name] = count;
  } else if (turns.includes(field)) {
    [arrangement.turn, arrangement.enPassant] = [field.value === "white" ? "white" : "black", null];
  } else {
    arrangement.castling = rights().flatMap(({ checked, value }) => (checked ? value : [])).join("");
  }
}
