// The dialog that copies or saves the position shown and the main line.

/** @import { Session } from "../game/session.js" */

import * as api from "../shared/api.js";
import { find, html, part, setText } from "../shared/dom.js";

/** @param {Session} session */
export async function showExport(session) {
  const { root, sheet, cursor } = session;
  const comments = Object.fromEntries(
    root.line().map(({ facts }, index) => [index, facts.comment]),
  );
  const details = { tags: sheet.tags, comments, result: sheet.ending?.result };
  const pgn = await api.pgn(session.lineTo(root.last()), details);
  await session.load(cursor);
  for (const [format, text] of Object.entries({ fen: cursor.position?.fen ?? "", pgn })) {
    const field = find(`${format}-text`, HTMLTextAreaElement);
    field.value = text;
    part(`${format}-copy`).onclick = () => copy(field, format.toUpperCase());
    part(`${format}-save`).onclick = () => save(`${sheet.start.game}.${format}`, text);
  }
  setText("export-note", "");
  find("export", HTMLDialogElement).showModal();
}

/** @type {(field: HTMLTextAreaElement, format: string) => Promise<void>} */
async function copy(field, format) {
  try {
    await navigator.clipboard.writeText(field.value);
    setText("export-note", `The ${format} is copied.`);
  } catch {
    field.select();
    setText(
      "export-note",
      "The browser keeps the clipboard shut: copy the selected text yourself.",
    );
  }
}

/** @type {(name: string, text: string) => void} */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text.endsWith("\n") ? text : `${text}\n`]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
