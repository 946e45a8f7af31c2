// The buttons, the keys and the field for typing a move.

/** @import { Color } from "../base/types.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Session } from "./session.js" */

import { COLORS, opponent } from "../base/color.js";
import { capitalised, counted, find, onPress, part } from "../base/dom.js";
import { ask } from "../shared/dialog.js";
import { attachKeys } from "../shared/keys.js";
import { numbered } from "../shared/moves.js";
import { attachSteps } from "../shared/steps.js";
import { attachTyping } from "../shared/typing.js";

/** @type {Record<string, string>} the action of each key; `help.js` lists them for the user */
const KEYS = { c: "write", h: "hint", l: "analyse", v: "variation", z: "undo" };

/** @type {(session: Session, name: keyof Session["view"]) => void} */
function toggle(session, name) {
  session.view[name] = !session.view[name];
  session.changed();
}

/** @type {Record<string, (screen: Screen) => unknown>} most by their button's id */
const ACTIONS = {
  variation: ({ session }) => {
    const others = session.cursor.parent?.children ?? [];
    session.go(others[(others.indexOf(session.cursor) + 1) % others.length]);
  },
  analyse: ({ session }) => toggle(session, "analysing"),
  pause: ({ session }) => toggle(session, "paused"),
  hint: ({ session, game }) => session.mayMove && !game.retry && game.play.hint(),
  undo: ({ session, game }) => game.retry ?? takeBack(session),
  promote: ({ session }) => session.promote(),
  resign,
  draw: offerDraw,
  write: ({ session, notes, game }) => {
    if (session.live || game.retry) return;
    notes.isOpen = !notes.isOpen;
    notes.show(true);
    if (notes.isOpen) part("comment").focus();
  },
  review: ({ game }) => game.reviewer.start(),
  "review-stop": ({ game }) => game.reviewer.stop(),
  "retry-answer": ({ game }) => game.retry?.reveal(),
  "retry-next": ({ game: { retry } }) => retry?.ask(retry.index + 1),
  "retry-stop": ({ session, game }) => {
    game.endRetry();
    session.changed();
  },
};

/** Asks first, unless all that goes is the last turn of a game, or one bare move of analysis. */
async function takeBack(/** @type {Session} */ session) {
  const { retractable: step, live, cursor, front } = session;
  if (!step?.facts.ply) return;
  const all = step.all();
  const hasEnd = all.some(({ facts }) => facts.isEnd);
  const hasNotes = all.some(({ facts }) => facts.comment || facts.preface || facts.nags?.length);
  const isSlight = live ? cursor === front : all.length === 1 && !hasEnd && !hasNotes;
  const more = all.length > 1 ? ` and ${counted(all.length - 1, "move")} after it` : "";
  const detail = hasEnd ? "The result goes too." : "";
  const question = `Delete ${numbered(step.facts.ply, true)}${more}?`;
  if (isSlight || (await ask(question, ["Delete"], { detail }))) session.remove(step);
}

/** Withdraws a question about the game in play if that ends first. */
function whileLive(/** @type {Session} */ session) {
  const control = new AbortController();
  session.addEventListener("change", () => session.live ?? control.abort(), control);
  return control.signal;
}

/** @param {Screen} screen */
async function resign({ session, game }) {
  const people = COLORS.filter((side) => !session.live?.engine.includes(side));
  const answers = people.map((side) => `${capitalised(side)} resigns`);
  const question = people.length > 1 ? "Who resigns?" : `Resign as ${capitalised(people[0])}?`;
  const answer = await ask(question, answers, { signal: whileLive(session) });
  if (answer) await game.play.tell([{ resign: people[answers.indexOf(answer)] }]);
}

/** @param {Screen} screen */
async function offerDraw({ session, game: { play } }) {
  const engine = session.live?.engine[0];
  if (engine) {
    const isTaken = await play.offerDraw(engine, opponent(engine));
    return isTaken || session.complain("Steeplechase declines the draw.");
  }
  const more = { refusal: "Play on", signal: whileLive(session) };
  const answer = await ask("A draw is offered. Do White and Black both agree?", ["Agree"], more);
  if (answer) await play.tell([{ offerDraw: "white" }, { acceptDraw: "black" }]);
}

/** @param {Screen} screen */
export function attachControls(screen) {
  /** @param {string} name */
  const act = async (name) => {
    const { session } = screen;
    try {
      await ACTIONS[name](screen);
    } catch (error) {
      session.complain(error);
    }
  };
  for (const name of Object.keys(ACTIONS)) {
    const element = document.getElementById(name);
    if (element) onPress(element, () => act(name));
  }
  for (const [key, name] of Object.entries(KEYS)) attachKeys([key], () => act(name));
  attachSteps({
    cursor: () => screen.session.cursor,
    go: (step) => screen.session.go(step),
    flip: () => toggle(screen.session, "flipped"),
  });
  attachTyping(find("typed", HTMLInputElement), screen.board, {
    line: async () => {
      const { session } = screen;
      if (!session.cursor.position) await settled(session);
      return session.lineTo(session.cursor);
    },
    onRefusal: (error) => screen.session.complain(error),
  });
}

/** Resolves when the position shown is known, so that a quick typist loses no move. */
function settled(/** @type {Session} */ session) {
  const control = new AbortController();
  return new Promise((done) => {
    const look = () => session.cursor.position && done(control.abort());
    session.addEventListener("change", look, control);
  });
}
