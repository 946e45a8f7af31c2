// The editor's fields: all that a position has besides its pieces.

/** @import { Arrangement, CheckedDraft, Man } from "../base/types.js" */

import { find, html, keepingFocus, part, segments } from "../base/dom.js";
import { drawMan } from "../board/draw.js";

const passant = find("passant", HTMLSelectElement);
const rights = [...part("castling").querySelectorAll("input")];
part("turn").append(segments("turn", "To move", { white: "White", black: "Black" }));
const turns = [...part("turn").querySelectorAll("input")];

/**
 * @param {Arrangement} arrangement
 * @param {CheckedDraft} draft the last word on it, or on one just before it
 */
export function showFields({ men, turn, castling, enPassant }, draft) {
  const { roles, letters, hasCastling, enPassants } = draft;
  for (const input of turns) input.checked = input.value === turn;
  for (const box of rights) box.checked = castling.includes(box.value);
  const most = Object.fromEntries(roles);
  const jumpers = Object.entries(men).filter(([, { role }]) => most[role] > 0);
  const squares = [...new Set([...enPassants, enPassant ?? ""])].filter(Boolean);
  keepingFocus(() => {
    part("castling").hidden = !hasCastling;
    part("passant-field").hidden = squares.length === 0;
    part("counts").hidden = jumpers.length === 0;
  });
  const options = squares.map((square) => html("option", {}, square));
  passant.replaceChildren(html("option", { value: "-" }, "None"), ...options);
  passant.value = enPassant ?? "-";
  // The fields stay while their pieces do, so that they keep the focus.
  const key = jumpers.map(([square, { color, role }]) => square + color + role).join();
  if (part("jumpers").dataset.key !== key) {
    part("jumpers").dataset.key = key;
    part("jumpers").replaceChildren(
      ...jumpers.map(([at, man]) => counter(at, { ...man, letter: letters[man.role] }, most[man.role])),
    );
  }
  for (const select of part("jumpers").querySelectorAll("select")) {
    select.value = String(men[select.name].jumps);
  }
}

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
  } else if (turns.includes(field)) {
    [arrangement.turn, arrangement.enPassant] = [field.value === "white" ? "white" : "black", null];
  } else {
    arrangement.castling = rights.flatMap(({ checked, value }) => (checked ? value : [])).join("");
  }
}
