// The buttons' icons, each one stroke on a grid of 24.

import { button, svg } from "../base/dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  first: "M7 6v12M17 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  flip: "M8 19V5L4 9M16 5v14l4-4",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-2",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  resign: "M6 21V4h12l-3 4 3 4H6",
  pause: "M9 6v12M15 6v12",
  promote: "M12 19V5M6 11l6-6 6 6",
  close: "M6 6l12 12M18 6L6 18",
  delete: "M4 7h16M10 4h4M6 7l1 13h10l1-13",
  menu: "M4 7h16M4 12h16M4 17h16",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  mute: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5",
  help: "M12 3a9 9 0 1 0 .01 0zM9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 17v.01",
  draw: "M5 9h14M5 15h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  comment: "M4 5h16v11H10l-4 4v-4H4z",
  review: "M4 4v16h16M8 15l4-5 3 3 5-7",
  done: "M5 13l5 5 9-11",
  again: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  pointer: "M6 3l12 10h-6l-4 7z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 .01 0z",
};

/** @param {string} name */
export function drawIcon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/** @type {(verb: string, subject: string, icon: string, action: () => void) => HTMLElement} */
export const iconButton = (verb, subject, icon, action) =>
  button({ class: "plain", title: verb, "aria-label": `${verb} ${subject}` }, action, drawIcon(icon));

/** Puts its icon in each element that names one in `data-icon`. */
export function drawIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(drawIcon(element.getAttribute("data-icon") ?? ""));
    element.removeAttribute("data-icon");
  }
}
