/** Whether a key or a paste is for the page as a whole, and not for a dialog or a field of text. */
export function isForPage(/** @type {Event} */ event) {
  const { target } = event;
  const isField = target instanceof Element && target.matches("[type=text], textarea, select");
  const isChord =
    event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey || event.altKey);
  return !isField && !isChord && !document.querySelector("dialog[open]");
}

/**
 * @param {string[]} keys
 * @param {() => void} action what they do, unless a dialog or a field needs them
 */
export function attachKeys(keys, action) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    // Whoever types moves can step through them without leaving the field.
    const isIdle = target instanceof HTMLInputElement && target.id === "typed" && !target.value;
    if (!keys.includes(key) || !(isForPage(event) || (isIdle && key.startsWith("Arrow")))) return;
    event.preventDefault();
    action();
  });
}
