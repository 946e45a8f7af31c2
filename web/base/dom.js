// Building the page. Strings only ever become text, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes left out where they are false or absent
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  onPress(element, action);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {() => void} action not run while `setEnabled` has the element off
 */
export function onPress(element, action) {
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * Radio buttons in a row, with the first chosen.
 * @param {string} name
 * @param {string} legend "" for none
 * @param {Record<string, string>} choices the text of each value
 */
export function segments(name, legend, choices) {
  const labels = Object.entries(choices).map(([value, text], index) =>
    html("label", {}, html("input", { type: "radio", name, value, checked: index === 0 }), text),
  );
  const attributes = { id: `${name}-field`, class: "segments" };
  return html("fieldset", attributes, legend && html("legend", {}, legend), ...labels);
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page lacks #${id}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {Element | string} target an element, or its id
 * @param {string} text
 */
export function setText(target, text) {
  const element = typeof target === "string" ? part(target) : target;
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} text what is due on this screen, in a sentence
 * @param {string} kind "notice", "ending" or "thinking"
 */
export function showStatus(text, kind = "") {
  setText("status", text);
  part("status").className = `status ${kind}`;
}

/**
 * Puts shapes in the page, where `<use href="#id">` finds them.
 * @param {string} source our own SVG, never a user's
 */
export function defineShapes(source) {
  const text = `<svg xmlns="http://www.w3.org/2000/svg"><defs>${source}</defs></svg>`;
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  document.body.append(fill(sheet, { class: "unseen", "aria-hidden": true }, []));
}

/**
 * Runs `change`. If that hides, removes or disables what had the focus, the part around it takes it.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const around = [];
  for (let at = document.activeElement; at && at !== document.body; at = at.parentElement) {
    if (at instanceof HTMLElement) around.push(at);
  }
  change();
  const heir = around.find((element) => element.checkVisibility() && !element.matches(":disabled"));
  const isMoved = ![around[0], document.body, null].some((it) => it === document.activeElement);
  if (!heir || heir === around[0] || isMoved) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/**
 * Fills `element` again only for another `key`, so that its parts keep the focus and their motion.
 * @type {(element: Element, key: unknown, make: () => (Node | string)[]) => void}
 */
export function fillOnce(element, key, make) {
  if (element.getAttribute("data-key") === JSON.stringify(key)) return;
  element.setAttribute("data-key", JSON.stringify(key));
  keepingFocus(() => element.replaceChildren(...make()));
}

/**
 * A button that opens a file, after the hidden input that it works.
 * @type {(id: string, read: (file: File) => Promise<unknown>) => HTMLElement[]}
 */
export function filePicker(id, read) {
  const picker = html("input", { id, type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await read(picker.files[0]);
    picker.value = "";
  });
  return [picker, button({}, () => picker.click(), "Open a file…")];
}

/**
 * A button that is off keeps the focus, as one that is `disabled` would not.
 * @param {HTMLElement} element
 * @param {unknown} isOn
 */
export function setEnabled(element, isOn) {
  element.setAttribute("aria-disabled", String(!isOn));
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
