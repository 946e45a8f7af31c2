// A finished game, stepped through on this page, once the match and its server have gone.

/** @import { Replay } from "./types.js" */

import { html, setText } from "../base/dom.js";
import { Board } from "../board/board.js";
import { Dialog } from "../shared/dialog.js";
import { MoveList } from "../shared/moves.js";
import { Seat } from "../shared/seat.js";
import { attachSteps, showSteps } from "../shared/steps.js";
import { Step } from "../shared/tree.js";

export class Replayer {
  #board = new Board(html("div"));
  /** The bottom one, and the top. */
  #seats = [new Seat(html("div")), new Seat(html("div"))];
  #download = html("a", { class: "button" }, "Download PGN");
  #cursor = new Step();
  /** @type {Map<Step, Board["view"]["position"]>} */
  #positions = new Map();
  /** @type {Replay | null} */
  #game = null;

  constructor() {
    const moves = html("div", { id: "moves", role: "group", "aria-label": "Moves" });
    const panel = html("div", { class: "panel" }, moves, html("div", { id: "steps", class: "buttons" }));
    const [bottom, top] = this.#seats.map(({ element }) => element);
    const table = html("div", {}, top, this.#board.element, bottom);
    const body = html("div", { class: "body" }, table, html("div", { class: "record" }, panel, this.#download));
    this.dialog = new Dialog("replay", "A finished game", body);
    this.list = new MoveList(moves, (step) => this.#go(step));
    attachSteps({
      cursor: () => this.#cursor,
      go: (step) => this.#go(step),
      flip: () => {
        this.#board.show({ flipped: !this.#board.view.flipped });
        this.#go(this.#cursor);
      },
    });
  }

  /** @param {Replay} game */
  show(game) {
    const { number } = game.summary;
    let [step, position] = [new Step(), game.start];
    this.#positions = new Map([[step, position]]);
    for (const { ply, changes, ...rest } of game.frames) {
      const men = Object.entries({ ...position.men, ...changes }).flatMap(([square, man]) =>
        man ? [[square, man]] : [],
      );
      [step, position] = [step.add({ ply }, true), { ...position, ...rest, men: Object.fromEntries(men) }];
      this.#positions.set(step, position);
    }
    this.#game = game;
    setText("replay-title", `Game ${number}`);
    this.#download.download = `game-${number}.pgn`;
    this.#download.href = `data:application/x-chess-pgn,${encodeURIComponent(game.pgn)}`;
    this.dialog.show();
    this.#go(step);
  }

  /** @param {Step | null} step */
  #go(step) {
    if (!step || !this.#game) return;
    this.#cursor = step;
    this.#board.show({ position: this.#positions.get(step), last: step.facts.ply ?? null });
    const { summary } = this.#game;
    this.#seats.forEach((seat, index) => {
      const color = (index === 0) === this.#board.view.flipped ? "black" : "white";
      seat.show(this.#board, { color, name: summary[color], isDue: false });
    });
    this.list.show(step.path()[0], step, summary);
    showSteps(step);
  }
}
