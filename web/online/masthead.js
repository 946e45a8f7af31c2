// What the online pages add to the masthead.

import { html } from "../base/dom.js";
import { showMasthead } from "../shared/masthead.js";

const VIEWS = { play: "Play online", games: "Online history", leaders: "Leaders" };

/** The account's button stays hidden until `attachAccount` knows the visitor. */
export function showOnlineMasthead() {
  const links = Object.entries(VIEWS).map(([view, label]) =>
    html("a", { class: "button plain", href: `/#${view}` }, label),
  );
  showMasthead(null, links, html("button", { id: "account", hidden: true }));
}
