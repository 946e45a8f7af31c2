// The top of each screen: the ways to the others, the sound, help, and any warning.

import { button, html, setText } from "../base/dom.js";
import { connection } from "./api.js";
import { showHelp } from "./help.js";
import { drawIcon } from "./icons.js";
import { attachKeys } from "./keys.js";
import { address } from "./links.js";
import { soundSwitch } from "./sounds.js";

const SCREENS = {
  Board: "index.html",
  Lessons: "lessons/",
  Puzzles: "puzzles/",
  Editor: "editor/",
};

const warning = html("p", { id: "warning", class: "warning", role: "alert" });
let ownWarning = "";

/** Shows `text` above the screen, unless the server is gone, which comes first. */
export function warn(text = ownWarning) {
  ownWarning = text;
  setText(warning, connection.fault ? `${connection.fault} The page then goes on.` : text);
}

/**
 * In a narrow window the links and `actions` fold into a menu.
 * @param {keyof typeof SCREENS | null} current
 * @param {HTMLElement[]} actions the screen's own
 * @param {HTMLElement} [primary] the one that stays in view
 */
export function showMasthead(current, actions = [], primary) {
  const links = Object.entries(SCREENS).map(([name, path]) => {
    const attributes = { class: "button plain", "aria-current": name === current && "page" };
    return html("a", { id: `to-${name.toLowerCase()}`, href: address(path), ...attributes }, name);
  });
  const help = button(
    { class: "plain", "aria-label": "Help", title: "Signs and keys (?)" },
    showHelp,
  );
  help.append(drawIcon("help"));
  const tools = html("span", { class: "tools" }, soundSwitch(), help);
  const gap = html("span", { class: "gap" });
  const menu = html("nav", { id: "menu", popover: "auto" }, ...links, gap, ...actions, tools);
  // The menu closes first, so that a dialog hands the focus back to the menu's button.
  menu.addEventListener("click", () => menu.togglePopover(false), { capture: true });
  const opener = html(
    "button",
    { class: "plain opener", popovertarget: "menu", "aria-label": "Menu" },
    drawIcon("menu"),
  );
  const logo = [
    html("img", { src: address("logo.svg"), alt: "" }),
    html("span", {}, "Steeplechase"),
  ];
  const home = html("h1", {}, html("a", { href: address("./") }, ...logo));
  document.body.prepend(
    html("header", { class: "masthead site" }, home, menu, primary, opener),
    warning,
  );
  connection.addEventListener("change", () => warn());
  attachKeys(["?"], showHelp);
}
