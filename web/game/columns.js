// In a wide window, what would squeeze the list of moves stands in the other column.

import { keepingFocus, part } from "../base/dom.js";

/** Where `layout.css` has the aside beside the board. */
const wide = matchMedia("(min-width: 1181px) and (min-height: 500px)");

function arrange() {
  const [summary, notes, lines] = ["summary", "notes", "lines"].map(part);
  if (wide.matches) return part("title").before(summary, notes, lines);
  part("engine").after(lines);
  part("moves").after(notes);
  part("status").after(summary);
}

export function attachColumns() {
  wide.addEventListener("change", () => keepingFocus(arrange));
  arrange();
}
