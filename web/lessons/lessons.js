// The lessons: the list of them, and the steps of the one that the address names.

/** @import { Outcome } from "../shared/exercise.js" */

import {
  find,
  html,
  keepingFocus,
  onPress,
  part,
  setEnabled,
  setText,
  showStatus,
} from "../base/dom.js";
import { drawMan } from "../board/draw.js";
import { wayOf } from "../board/geometry.js";
import { Exercise } from "../shared/exercise.js";
import { drawIcon, drawIcons } from "../shared/icons.js";
import { linkTo } from "../shared/links.js";
import { showMasthead, warn } from "../shared/masthead.js";
import { StoredItem, noRoomFor } from "../shared/storage.js";
import { GAMES } from "./games.js";
import { JUMPERS } from "./jumpers.js";

/**
 * @typedef {object} LessonStep it is done by the moves of `script`, or by trying the `forbidden` one
 * @property {string} text
 * @property {string} task
 * @property {string} [game] if it is not the lesson's
 * @property {string} [fen]
 * @property {string} [moves] that lead to its position
 * @property {string} [script] see `Setting`
 * @property {boolean} [isSolo]
 * @property {string} [done] what to say afterwards
 * @property {string} [forbidden] in coordinates, or the square of a placement
 */

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} [game] if that is not its name
 * @property {string} title
 * @property {string} about
 * @property {string} credit
 * @property {string} role the piece in its picture
 * @property {string} [start] a FEN from which to play afterwards
 * @property {boolean} [hasPuzzles]
 * @property {boolean} [hasHeights]
 * @property {LessonStep[]} steps
 */

const LESSONS = [...GAMES, ...JUMPERS];
/** The pieces of each height, by the jumps that it takes to clear them. */
const HEIGHTS = {
  0: ["pawn"],
  1: ["knight", "bishop", "alfil", "dabbabah", "cannon", "grasshopper"],
  3: ["rook", "half-duck"],
  7: ["queen", "king"],
};

drawIcons();
showMasthead("Lessons");
const exercise = new Exercise(hear);
const storage = new StoredItem("lessons", 1, { done: /** @type {string[]} */ ([]) });
/** Where this tab stands in a lesson, and which of its steps are done. */
const NOWHERE = { name: "", index: 0, passed: /** @type {number[]} */ ([]) };
const bookmark = new StoredItem("lesson", 1, NOWHERE, "sessionStorage");
/** @type {Set<number>} */
let passed = new Set();
const mark = () => bookmark.save({ name: lesson.name, index, passed: [...passed] });
const learnt = () => storage.load().done;
let [lesson, index, isDone] = [LESSONS[0], 0, false];

/** @type {(outcome: Outcome, reason: string) => void} */
function hear(outcome, reason) {
  const { task, done, forbidden } = lesson.steps[index];
  const objection = exercise.position?.objections.find((it) => (it.from ?? "") + it.to === forbidden);
  if (outcome === "refused" && reason === objection?.reason) return exercise.finish();
  if (outcome === "refused") return showStatus(reason, "notice");
  if (outcome === "wrong") return showStatus(`Not that one. ${task}`, "notice");
  if (outcome !== "done") return showStatus(task);
  isDone = true;
  showStatus(done ?? objection?.reason ?? "", "ending");
  passed.add(index);
  mark();
  if (lesson.steps.every((_, number) => passed.has(number))) {
    const isKept = storage.save({ done: [...new Set([...learnt(), lesson.name])] });
    warn(isKept ? "" : noRoomFor("your progress"));
  }
  showButtons();
  showLists();
}

/** @param {number} number */
function begin(number) {
  [index, isDone] = [number, false];
  mark();
  const { game, fen, moves, script, isSolo, text } = lesson.steps[index];
  const line = { game: game ?? lesson.game ?? lesson.name, fen, moves: moves?.split(" ") ?? [] };
  setText("text", text);
  setText("count", `Step ${index + 1} of ${lesson.steps.length}`);
  showStatus("");
  showButtons();
  exercise.start({ line, script: script?.split(" ") ?? [], isSolo });
}

function showButtons() {
  const isOver = isDone && index + 1 === lesson.steps.length;
  setEnabled(part("back"), index > 0);
  setEnabled(part("show"), !isDone);
  part("next").classList.toggle("due", isDone);
  setText("next-text", index + 1 < lesson.steps.length ? "Next" : "Next lesson");
  keepingFocus(() => (part("onward").hidden = !isOver));
}

function point() {
  const { forbidden = "" } = lesson.steps[index];
  const way = wayOf(forbidden) ?? exercise.expected?.ply;
  if (!way) return;
  exercise.board.show({ arrows: [{ ...way, kind: forbidden ? "red" : "green" }] });
  exercise.board.announce([way.from, way.to].filter(Boolean).join(" to "));
}

function showLists() {
  const done = learnt();
  /** @param {Lesson} other */
  const card = (other) => {
    const { name, role, title, about } = other;
    const isOpen = other === lesson && part("overview").hidden;
    const tick =
      done.includes(name) && html("i", { role: "img", "aria-label": "done" }, drawIcon("done"));
    const texts = html("span", {}, html("b", {}, title), html("small", {}, about));
    const attributes = { class: "card", href: `#${name}`, "aria-current": isOpen && "page" };
    return html("a", attributes, drawMan({ color: "white", role }), texts, tick);
  };
  keepingFocus(() => {
    part("games").replaceChildren(...GAMES.map(card));
    part("jumpers").replaceChildren(...JUMPERS.map(card));
    part("others").replaceChildren(...LESSONS.map(card));
  });
}

/** A version of a game, such as `dynamic-rank4`, has that game's lesson. */
function followAddress() {
  const wanted = location.hash.slice(1).replace("chess4", "queenswap");
  const found = LESSONS.find(({ name }) => wanted === name || wanted.startsWith(`${name}-`));
  [part("overview").hidden, part("lesson").hidden] = [Boolean(found), !found];
  document.title = `${found?.title ?? "Lessons"} · Steeplechase`;
  lesson = found ?? lesson;
  showLists();
  if (!found) {
    bookmark.remove();
    return exercise.task.stop();
  }
  const { name, game = name, title, credit, start, hasHeights, hasPuzzles } = lesson;
  setText("title", title);
  setText("credit", credit);
  part("heights").hidden = !hasHeights;
  part("puzzles").hidden = !hasPuzzles;
  find("puzzles", HTMLAnchorElement).href = `../puzzles/#${game}`;
  find("play", HTMLAnchorElement).href = linkTo({ game, fen: start, play: true });
  find("rules", HTMLAnchorElement).href = `rules.html#${game}`;
  part("title").focus({ preventScroll: true });
  scrollTo(0, 0);
  const place = bookmark.load().name === name ? bookmark.load() : NOWHERE;
  passed = new Set(place.passed);
  begin(lesson.steps[place.index] ? place.index : 0);
}

for (const [jumps, roles] of Object.entries(HEIGHTS)) {
  const pictures = roles.map((role) =>
    html("span", { role: "img", title: role }, drawMan({ color: "white", role })),
  );
  part("heights").append(html("tr", {}, html("th", {}, jumps), html("td", {}, ...pictures)));
}
onPress(part("back"), () => begin(index - 1));
onPress(part("show"), point);
onPress(part("next"), () => {
  if (index + 1 < lesson.steps.length) begin(index + 1);
  else location.hash = LESSONS[LESSONS.indexOf(lesson) + 1]?.name ?? "";
});
window.addEventListener("hashchange", followAddress);
followAddress();
