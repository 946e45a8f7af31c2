// The puzzles: the one that the address names, and the list of all with how each went.

/** @import { Outcome } from "../shared/exercise.js" */
/** @import { Puzzle } from "./collection.js" */

import { capitalised, find, html, keepingFocus, messageOf } from "../base/dom.js";
import { onPress, part, setText, showStatus } from "../base/dom.js";
import { wayOf } from "../board/geometry.js";
import * as api from "../shared/api.js";
import { Exercise } from "../shared/exercise.js";
import { drawIcons } from "../shared/icons.js";
import { linkTo } from "../shared/links.js";
import { showMasthead, warn } from "../shared/masthead.js";
import { Task } from "../shared/task.js";
import { SETS, keyOf, progress, puzzlesOf, record } from "./collection.js";

const GRADES = ["Easiest", "Easy", "Middling", "Hard", "Hardest"];

drawIcons();
showMasthead("Puzzles");
const exercise = new Exercise(hear);
const loader = new Task((error) => showStatus(messageOf(error), "notice"));
const { games } = await api.patiently(api.games);
const entryOf = (/** @type {string} */ game) => games.find(({ name }) => name === game) ?? games[0];
/** @type {Puzzle[]} */
let puzzles = [];
/** @type {Puzzle | undefined} */
let puzzle;
/** How this try is going: `isClean` until a wrong move or any help. */
let [isClean, isRevealing] = [true, false];

/** @type {(outcome: Outcome, reason: string) => void} */
function hear(outcome, reason) {
  if (!puzzle) return;
  const side = capitalised(exercise.position?.turn ?? "");
  if (outcome === "asked") showStatus(`${side} to move and ${puzzle.goal}`);
  if (outcome === "refused") showStatus(reason, "notice");
  if (outcome === "right" && isRevealing) reveal();
  else if (outcome === "right") showStatus("That is it. Go on.");
  if (outcome === "wrong") {
    miss();
    showStatus("That is not the move. Try another.", "notice");
  }
  if (outcome !== "done") return;
  if (isClean) record(puzzle, "solved");
  if (isRevealing) showStatus("That was the solution.");
  else showStatus(isClean ? "Solved!" : "Done. Solve it in one go another time.", "ending");
  setText("point", puzzle.point);
  showButtons(true);
  showLists(puzzle);
}

function miss() {
  isClean = false;
  if (!puzzle) return;
  record(puzzle, "missed");
  showLists(puzzle);
}

/** The first hint rings the piece, and the second draws its move. */
function hint() {
  const [ply, { board }] = [exercise.expected?.ply, exercise];
  if (!ply?.from) return;
  const way = board.view.arrows.length > 0 ? ply : { from: ply.from, to: ply.from };
  board.show({ arrows: [{ ...way, kind: "green" }] });
  showStatus(way === ply ? `Hint: ${ply.san}` : `Hint: the piece on ${ply.from}`);
  miss();
}

function reveal() {
  const option = exercise.expected;
  if (!option) return;
  isRevealing = true;
  miss();
  showStatus(option.ply.san);
  exercise.attempt(option);
}

/** @param {boolean} isDone */
function showButtons(isDone) {
  keepingFocus(() => {
    for (const id of ["hint", "answer"]) part(id).hidden = isDone;
    part("analyse").hidden = !isDone;
  });
  part("next").classList.toggle("due", isDone);
}

/** @param {Puzzle} shown */
function showLists(shown) {
  const { results } = progress();
  const solved = Object.keys(results).filter((key) => results[key] === "solved");
  const sets = SETS.map((game) => {
    const count = solved.filter((key) => key.startsWith(`${game}/`)).length;
    const attributes = { class: "card", href: `#${game}`, "aria-current": game === shown.game };
    const score = game === shown.game ? `${count} of ${puzzles.length}` : `${count} solved`;
    return html("a", attributes, html("b", {}, entryOf(game).title), html("small", {}, score));
  });
  /** @param {Puzzle} other */
  const link = (other) => {
    const [number, result] = [String(puzzles.indexOf(other) + 1), results[keyOf(other)]];
    const label = `Puzzle ${number}${result ? `, ${result}` : ""}`;
    const attributes = { class: result, "aria-label": label, "aria-current": other === shown };
    return html("a", { href: `#${keyOf(other)}`, ...attributes }, number);
  };
  const grades = GRADES.flatMap((name, index) => {
    const links = puzzles.filter(({ grade }) => grade === index + 1).map(link);
    return links.length > 0 ? [html("h3", {}, name), html("div", {}, ...links)] : [];
  });
  keepingFocus(() => {
    part("sets").replaceChildren(...sets);
    part("grades").replaceChildren(...grades);
  });
}

/** The first after `index` that is untried, or else missed, or else simply the next. */
function following(/** @type {number} */ index) {
  const { results } = progress();
  const order = [...puzzles.slice(index + 1), ...puzzles.slice(0, index + 1)];
  const first = (/** @type {string | undefined} */ result) =>
    order.find((other) => other !== puzzle && results[keyOf(other)] === result);
  return first(undefined) ?? first("missed") ?? order[0];
}

/** @param {Puzzle} next */
function begin(next) {
  const { game, fen, last, moves, grade } = next;
  [puzzle, isClean, isRevealing] = [next, true, false];
  history.replaceState(null, "", `#${keyOf(next)}`);
  setText("title", `${entryOf(game).title}, puzzle ${puzzles.indexOf(next) + 1}`);
  setText("grade", `Grade ${grade} of ${GRADES.length}: ${GRADES[grade - 1].toLowerCase()}`);
  setText("rule", entryOf(game).sentence);
  setText("point", "");
  find("lesson", HTMLAnchorElement).href = `../lessons/#${game}`;
  const flipped = fen.split(" ")[1] === "b";
  find("analyse", HTMLAnchorElement).href = linkTo({ game, fen, moves, at: 0, flipped });
  showStatus("");
  showButtons(false);
  showLists(next);
  const way = wayOf(last ?? "");
  exercise.start({ line: { game, fen, moves: [] }, script: moves, last: way });
  scrollTo(0, 0);
}

function followAddress() {
  const [named, id] = location.hash.slice(1).split("/");
  const game = [named, progress().game].find((name) => SETS.includes(name)) ?? SETS[0];
  loader.follow({}, async (_, signal) => {
    puzzles = await puzzlesOf(game, signal);
    puzzle = undefined;
    const wanted = puzzles.find((other) => other.id === id && game === named);
    const isUnknown = id ? !wanted : named && named !== game;
    warn(isUnknown ? "There is no such puzzle. Here is another." : "");
    begin(wanted ?? following(-1));
  });
}

onPress(part("hint"), hint);
onPress(part("answer"), reveal);
onPress(part("next"), () => {
  warn("");
  if (puzzle) begin(following(puzzles.indexOf(puzzle)));
});
window.addEventListener("hashchange", followAddress);
followAddress();
