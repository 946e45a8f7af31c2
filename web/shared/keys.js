/** Whether a key or a paste is for the page as a whole, and not for a dialog or a field of text. */
export function isForPage(/** @type {Event} */ event) {
  const { target } = event;
  const isField = target instanceof Element && target.matches("[type=text], textarea, select");
  const isChord =
    event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey || event.altKey);
  return !isField && !isChord && !document.querySelector("dialog[open]");
}
