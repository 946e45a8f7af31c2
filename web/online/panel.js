// The panel beside the board: what the game waits for, and what the visitor can do about it.

/** @import { Table } from "./table.js" */
/** @import { State } from "./socket.js" */
/** @import { Action, Kind } from "./types.js" */

import { opponent } from "../base/color.js";
import { button, capitalised, fillOnce, html, part, showStatus } from "../base/dom.js";
import { ask } from "../shared/dialog.js";
import { drawIcon } from "../shared/icons.js";
import { linkTo } from "../shared/links.js";
import { kindOfEnding } from "../shared/seat.js";
import { ROOT, call, pageOf, pgn } from "./calls.js";
import { challengerOf, openSideText, playerText, sentence, termsText } from "./words.js";

/** @typedef {{label: string, icon?: string, isMain?: boolean, run?: () => unknown, href?: string}} Choice */

/** @type {Record<Kind, string>} */
const OFFERS = {
  draw: "offers a draw",
  "take-back": "asks to take back a move",
  rematch: "offers a rematch",
};
/** The status tells of a claim or an abort once it is this near. */
const SHORT_MS = 30_000;

/**
 * Called as time passes too, so it changes only what differs.
 * @param {Table} table
 * @param {State} state
 */
export function showPanel(table, state) {
  const { side, notice } = table;
  const isAsked = side && state.offer && state.offer.by !== side;
  fillOnce(part("terms"), [state.title, termsText(state)], () => [
    html("b", {}, state.title),
    termsText(state),
  ]);
  const kind = state.ending ? kindOfEnding(state.ending, side) : "";
  showStatus(notice || statusOf(table, state), notice ? "notice" : kind);
  part("invitation").hidden = !(state.isOpen && side);
  part("steps").hidden = state.isOpen;
  part("typing").hidden = !(side && table.isPlaying);
  part("offer").hidden = !isAsked;
  fillOnce(part("offer"), [isAsked, state.offer?.kind], () => (isAsked ? answersTo(table, state) : []));
  const choices = choicesOf(table, state);
  fillOnce(
    part("actions"),
    choices.map(({ label }) => label),
    () => choices.map((it) => draw(table, it)),
  );
}

/** @type {(table: Table, choice: Choice) => HTMLElement} */
function draw(table, { label, icon, isMain, run, href }) {
  const [kind, parts] = [isMain ? "primary" : "", [icon && drawIcon(icon), label]];
  if (href) return html("a", { class: `button ${kind}`, href }, ...parts);
  const attempt = () => Promise.resolve(run?.()).catch((error) => table.complain(sentence(error)));
  return button({ class: kind }, attempt, ...parts);
}

/** @type {(table: Table, state: State) => HTMLElement[]} */
function answersTo(table, state) {
  if (!state.offer) return [];
  const { by, kind } = state.offer;
  return [
    html("span", {}, `${state.players[by]?.name ?? "Your opponent"} ${OFFERS[kind]}`),
    draw(table, { label: "Accept", isMain: true, run: () => table.act({ type: "accept", kind }) }),
    draw(table, { label: "Decline", run: () => table.act({ type: "decline", kind }) }),
  ];
}

/** @type {(table: Table, state: State) => string} */
function statusOf(table, state) {
  const { side, position } = table;
  const ownOffer = state.offer?.by === side ? ` · ${state.offer.kind} offered` : "";
  if (state.ending) return state.ending.reason + ownOffer;
  if (state.isOpen && side) {
    const where = state.terms.isListed ? "It is in the lobby, or send" : "Send a friend";
    return `${where} the link.${"days" in state.terms.pace ? "" : " Keep this page open."}`;
  }
  if (state.isOpen) {
    const name = playerText(state, challengerOf(state));
    if (table.isGuest && state.terms.isRated) return `${name} asks for a rated game. Sign in to play.`;
    return isReady(state)
      ? `${name} challenges you: ${openSideText(state)}`
      : `Waiting for ${name} to come back`;
  }
  const claimIn = side && state.claimIn[opponent(side)];
  if (claimIn !== null && table.left(claimIn) < SHORT_MS) {
    const wait = Math.ceil(table.left(claimIn) / 1000);
    return `Your opponent has gone${wait > 0 ? `. You can claim the game in ${wait} s` : ""}`;
  }
  const isPlacing = Boolean(position?.unplaced.length);
  const turn = table.pending && side ? opponent(side) : (position?.turn ?? "white");
  const yours = isPlacing ? "Place a piece on a lit square" : "Your move";
  const due =
    turn === side ? yours : `${capitalised(turn)} to ${isPlacing ? "place a piece" : "move"}`;
  const free = state.freeTime === null ? Infinity : table.left(state.freeTime);
  return due + (free < SHORT_MS ? ", or the game will be aborted" : "") + ownOffer;
}

/** @param {State} state */
const isReady = (state) => "days" in state.terms.pace || state.isHere[challengerOf(state)];

/** @type {(table: Table, state: State) => Choice[]} */
function choicesOf(table, state) {
  const { side, id } = table;
  /** @type {(label: string, icon: string, action: Action) => Choice} */
  const action = (label, icon, action) => ({ label, icon, run: () => table.act(action) });
  if (state.isOpen) {
    const cancel = () => call(`games/${id}/cancel`, {}).then(() => location.assign("/"));
    const accept = () => call(`games/${id}/accept`, {}).then(() => table.socket.connect());
    if (side) return [{ label: "Withdraw the challenge", icon: "close", run: cancel }];
    if (table.isGuest && state.terms.isRated) {
      return [{ label: "Sign in to accept", isMain: true, run: () => part("account").click() }];
    }
    return isReady(state) ? [{ label: "Accept the challenge", isMain: true, run: accept }] : [];
  }
  if (state.ending) {
    /** @param {boolean} review */
    const study = async (review) =>
      location.assign(linkTo({ pgn: await pgn(id), review, flipped: table.side === "black" }));
    const mayAsk = side && !state.rematch && !state.offer && state.isHere[opponent(side)];
    return [
      ...(mayAsk ? [action("Rematch", "again", { type: "offer", kind: "rematch" })] : []),
      ...(state.rematch
        ? [{ label: "Next game", icon: "again", href: pageOf(state.rematch) }]
        : []),
      { label: "Review", icon: "review", run: () => study(true) },
      { label: "Analyse", icon: "eye", run: () => study(false) },
      { label: "PGN", href: `${ROOT}/games/${id}/pgn` },
    ];
  }
  if (!side) return [];
  const takeBack = action("Take back", "undo", { type: "offer", kind: "take-back" });
  if (state.mayAbort) {
    const abort = action("Abort", "close", { type: "abort" });
    return table.root.line().length > 2 ? [takeBack, abort] : [abort];
  }
  const claimIn = state.claimIn[opponent(side)];
  const mayClaim = claimIn !== null && table.left(claimIn) === 0;
  /** @type {(question: string, label: string, icon: string, action: Action) => Choice} */
  const confirmed = (question, label, icon, action) => ({
    label,
    icon,
    run: async () => (await ask(question, [label])) && table.act(action),
  });
  const canDraw = state.terms.level === null;
  return [
    ...(mayClaim ? [{ ...action("Claim the game", "done", { type: "claim" }), isMain: true }] : []),
    takeBack,
    ...(canDraw
      ? [confirmed("Offer a draw?", "Offer a draw", "draw", { type: "offer", kind: "draw" })]
      : []),
    confirmed("Resign this game?", "Resign", "resign", { type: "resign" }),
  ];
}
