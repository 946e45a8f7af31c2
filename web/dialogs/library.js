// The dialog that lists the games that this browser keeps.

import { button, find, html, part } from "../shared/dom.js";
import { drawIcon } from "../shared/icons.js";
import { Session } from "../game/session.js";
import { playerName, storedGames } from "../game/store.js";

/** @param {(session: Session) => void} open */
export function showLibrary(open) {
  const rows = storedGames().map(({ slot, stored }) => {
    const players = `${playerName(stored, "white")} – ${playerName(stored, "black")}`;
    const state = stored.ending?.reason ?? (stored.terms ? "In play" : "Analysis");
    const when = new Date(stored.saved).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const details = [stored.start.title, state, when].join(" · ");
    const resume = () => {
      const session = Session.restore(slot);
      if (session) open(session);
    };
    const remove = () => {
      if (!confirm(`Delete the game ${players}?`)) return;
      slot.remove();
      showLibrary(open);
    };
    return html(
      "li",
      {},
      button({ class: "open" }, resume, html("b", {}, players), html("small", {}, details)),
      button({ class: "plain", "aria-label": `Delete ${players}` }, remove, drawIcon("delete")),
    );
  });
  part("library-list").replaceChildren(...rows);
  part("library-empty").hidden = rows.length > 0;
  find("library", HTMLDialogElement).showModal();
}
