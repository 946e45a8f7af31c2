// What the home page shows of the games: the inventors' first, and then each family.

/** @import { Catalogue } from "../base/types.js" */

import { button, html, part } from "../base/dom.js";
import { GAMES } from "../lessons/games.js";
import { explain } from "../shared/cards.js";

const FEATURED = GAMES.filter(({ isFeatured }) => isFeatured).map(({ name }) => name);

/**
 * @param {Catalogue} catalogue
 * @param {(game: string) => void} play starts a game against the engine
 */
export function showGames({ games, others, families }, play) {
  const featured = games.filter(({ name }) => FEATURED.includes(name));
  part("featured").replaceChildren(
    ...featured.map((entry) => {
      const attributes = { class: "primary", "aria-label": `Play ${entry.title}` };
      const start = button(attributes, () => play(entry.name), "Play");
      const learn = html("a", { class: "button", href: `/lessons/#${entry.name}` }, "Learn");
      return html("div", { class: "card" }, ...explain(entry), html("p", {}, start, learn));
    }),
  );
  part("families").replaceChildren(
    ...families.map((family) => {
      const own = others.filter(({ game }) => family.games.includes(game));
      const cards = own.map(({ game, title, sentence }) => {
        const words = [html("b", {}, title), html("small", {}, sentence)];
        return button({ class: "card", title: "Play the engine" }, () => play(game), ...words);
      });
      const titles = html("small", {}, own.map(({ title }) => title).join(", "));
      const summary = html("summary", {}, html("b", {}, family.title), " ", titles);
      return html("details", {}, summary, html("div", { class: "cards" }, ...cards));
    }),
  );
}
