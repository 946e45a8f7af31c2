// What a front page shows of the games: the inventors' first, and then each family.

/** @import { Catalogue } from "../base/types.js" */

import { button, html } from "../base/dom.js";
import { explain } from "./cards.js";
import { address } from "./links.js";

/**
 * @param {Catalogue} catalogue
 * @param {(game: string) => void} play starts a game against the engine
 * @returns {HTMLElement[]} two sections
 */
export function frontSections({ games, others, families }, play) {
  const featured = games
    .filter(({ isFeatured }) => isFeatured)
    .map((entry) => {
      const attributes = { class: "primary", "aria-label": `Play ${entry.title}` };
      const start = button(attributes, () => play(entry.name), "Play");
      const learn = html("a", { class: "button", href: address(`lessons/#${entry.name}`) }, "Learn");
      return html("div", { class: "card" }, ...explain(entry, true), html("p", {}, start, learn));
    });
  const shelves = families.map((family) => {
    const own = others.filter(({ game }) => family.games.includes(game));
    const cards = own.map(({ game, title, sentence }) => {
      const words = [html("b", {}, title), html("small", {}, sentence)];
      return button({ class: "card", title: "Play the engine" }, () => play(game), ...words);
    });
    const titles = html("small", {}, own.map(({ title }) => title).join(", "));
    const summary = html("summary", {}, html("b", {}, family.title), " ", titles);
    return html("details", {}, summary, html("div", { class: "cards" }, ...cards));
  });
  /** @type {(title: string, id: string, parts: HTMLElement[]) => HTMLElement} */
  const section = (title, id, parts) =>
    html("section", {}, html("h2", {}, title), html("div", { id }, ...parts));
  return [section("Four inventors’ games", "featured", featured), section("More games", "families", shelves)];
}
