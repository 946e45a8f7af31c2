// The board. It draws the plain data that it is given, and tells which move was chosen.

/** @import { Color, Held, Option, Position, Size } from "../base/types.js" */
/** @import { Way } from "./draw.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Men } from "./men.js" */

import { fillOnce, html, setText, svg } from "../base/dom.js";
import { drawArrow, drawBlast, drawLabel, drawTargets } from "./draw.js";
import { isSlot, pointOf, squareAt } from "./geometry.js";
import { Hand } from "./hand.js";
import { attachInput } from "./input.js";
import { MenLayer, isAlike } from "./men.js";
import { Picker } from "./picker.js";
import { Squares } from "./squares.js";

/** @typedef {Way & {kind: string}} Arrow its kind is a class: a colour, "best" or "hint" */
/** @typedef {{square: string, text: string, kind: string}} Label of kind "rating" or "mark" */

/**
 * @typedef {object} View
 * @property {{men: Men} & Partial<Omit<Position, "men">>} position `men` alone is enough to look
 *   at. With no `files` and `ranks`, the board keeps its size, and with no `hands` those.
 * @property {boolean} flipped whether Black is at the bottom
 * @property {Color | "both" | "free" | null} player whose men the user moves. Out of turn, one side
 *   premoves. "free" carries any man anywhere.
 * @property {Way | null} last the move that led here
 * @property {string[]} lit more squares to light as the last move's are
 * @property {Arrow[]} arrows
 * @property {Label[]} labels
 * @property {Arrow[] | null} sketches the user's drawings. With null the board keeps them itself,
 *   until the next click or position.
 */

/**
 * @typedef {object} Handlers
 * @property {(option: Option) => void} [onMove]
 * @property {(reason: string) => void} [onRefusal] why a move is forbidden; "" takes that back
 * @property {(sketches: Arrow[]) => void} [onSketch]
 * @property {(from: string, to: string | null) => void} [onCarry] in free play; null is off the board
 * @property {(square: string) => boolean} [onSquare] hears a click first, and may say that it is done
 */

export class Board {
  /** @type {View} */
  view = {
    position: { men: {} },
    flipped: false,
    player: null,
    last: null,
    lit: [],
    arrows: [],
    labels: [],
    sketches: null,
  };
  /** @type {string | null} a square, or a hand's slot */
  selected = null;
  /** @type {{from: string, to: string} | null} */
  premove = null;
  /** @type {Arrow[]} */
  #sketches = [];
  /** @type {Size} */
  #size = { files: 8, ranks: 8 };
  /** @type {Held[] | null} */
  #held = null;
  #blast = svg("svg", { class: "blast", "aria-hidden": true });
  #advice = svg("svg", { class: "advice", "aria-hidden": true });
  #signs = svg("svg", { class: "signs", "aria-hidden": true });
  #voice = html("p", { class: "unseen voice", "aria-live": "polite" });

  /**
   * @param {HTMLElement} element which the board fills. Its height follows from its width.
   * @param {Handlers} handlers
   */
  constructor(element, handlers = {}) {
    this.element = element;
    this.handlers = handlers;
    this.squares = new Squares();
    this.men = new MenLayer(html("div", { class: "men" }));
    this.picker = new Picker();
    this.hands = { white: new Hand(this, "white"), black: new Hand(this, "black") };
    element.classList.add("board");
    element.append(this.squares.grid, this.#blast, this.men.layer, this.#advice, this.#signs);
    element.append(this.picker.dialog, this.#voice);
    attachInput(this);
    this.#resize(this.#size);
    this.#draw();
  }

  /**
   * Changes the given parts of the view, and leaves the others.
   * @param {Partial<View>} changes
   */
  show(changes) {
    const [before, picked] = [this.view, this.#manAt(this.selected ?? "")];
    const { position, player, flipped } = (this.view = { ...before, ...changes });
    const { files = this.#size.files, ranks = this.#size.ranks } = position;
    if (files !== this.#size.files || ranks !== this.#size.ranks) this.#resize({ files, ranks });
    const isNew = position.men !== before.position.men;
    if (isNew) this.#sketches = [];
    if (isNew || player !== before.player || flipped !== before.flipped) this.picker.close();
    if (position.hands !== undefined) this.#held = position.hands;
    // A man that is picked up stays so while the opponent moves, unless it is taken.
    const stays = picked && isAlike(picked, this.#manAt(this.selected ?? ""));
    if (!stays || !this.isMovable(this.selected ?? "")) this.selected = null;
    if (player !== before.player) this.premove = null;
    if (this.premove && this.open) queueMicrotask(() => this.#playPremove());
    this.#draw();
  }

  /**
   * As `show`, for what an engine changes several times a second: the squares are left alone.
   * @param {Partial<Pick<View, "arrows" | "labels">>} advice
   */
  advise({ arrows = this.view.arrows, labels = this.view.labels }) {
    this.view = { ...this.view, arrows, labels };
    this.#drawAdvice();
  }

  /** Reads `text` out to a screen reader. */
  announce(/** @type {string} */ text) {
    setText(this.#voice, text);
  }

  /** @returns {Geometry} */
  get geometry() {
    return { ...this.#size, flipped: this.view.flipped };
  }

  /** The position, if the user may move in it now. */
  get open() {
    const { position, player } = this.view;
    return position.moves && (player === "both" || player === position.turn) ? position : undefined;
  }

  /** @param {string} place a square, or a hand's slot */
  #manAt(place) {
    return this.view.position.men[place] ?? this.#held?.find(({ slot }) => slot === place)?.man;
  }

  /** @param {string} place a square, or a hand's slot */
  isMovable(place) {
    const { position, player } = this.view;
    const color = this.#manAt(place)?.color;
    if (!color || position.unplaced?.length) return false;
    return player === "free" || color === player || color === this.open?.turn;
  }

  /**
   * The moves that `square` would choose now.
   * @param {string} square
   */
  optionsTo(square, from = this.selected) {
    const moves = this.open?.moves ?? [];
    return moves.filter(({ ply, targets }) => ply.from === from && targets.includes(square));
  }

  /** @param {string | null} square */
  select(square) {
    this.selected = square;
    this.#draw();
  }

  /** Picks up a man from a hand. @param {string} slot */
  pick(slot) {
    this.premove = null;
    this.select(slot);
    this.handlers.onRefusal?.("");
  }

  /** Puts down the man that is picked up, and forgets the premove. */
  cancel() {
    this.premove = null;
    this.select(null);
  }

  /**
   * Does what a click on `square` means: moves there, says why not, or picks up the man.
   * @param {string} square
   * @param {boolean} isDrop whether a man was dragged there, which never picks another up
   */
  choose(square, isDrop = false) {
    if (!isDrop && this.handlers.onSquare?.(square)) return;
    const [options, from] = [this.optionsTo(square), this.selected];
    if (options.length > 0) return this.offer(options);
    // Out of turn, a second tap on a man that can be taken premoves the recapture.
    const isAttacked = this.view.position.moves?.some(({ targets }) => targets.includes(square));
    const isRecapture = from && !isSlot(from) && !this.open && isAttacked;
    const isPicked = this.isMovable(square) && square !== from && !isDrop && !isRecapture;
    this.premove = null;
    if (from && from !== square && this.view.player === "free") return this.carry(square);
    if (from && from !== square && !this.open && !isPicked) {
      this.premove = { from, to: square };
      this.announce(`Premove ${from} to ${square}`);
    }
    const objection = this.open?.objections?.find(
      (it) => it.from === from && (it.to === square || (!it.to && !this.isMovable(square))),
    );
    this.select(isPicked ? square : null);
    this.handlers.onRefusal?.(objection?.reason ?? "");
  }

  /**
   * Plays the one move, or asks which of several between the same squares.
   * @param {Option[]} options
   */
  offer(options) {
    /** @param {Option | null} option */
    const play = (option) => {
      this.select(null);
      if (option) this.handlers.onMove?.(option);
    };
    if (options.length > 1) this.picker.ask(options, this.geometry, play);
    else play(options[0]);
  }

  /** Lets go of the man that is picked up. Only free play does anything with it. */
  carry(/** @type {string | null} */ to) {
    const from = this.selected;
    this.select(null);
    if (from && this.view.player === "free") this.handlers.onCarry?.(from, to);
  }

  /** Draws `arrow`, or rubs it out if it is there. With null, rubs out what the board keeps. */
  sketch(/** @type {Arrow | null} */ arrow) {
    const all = this.view.sketches ?? this.#sketches;
    const old = all.find(({ from, to }) => from === arrow?.from && to === arrow.to);
    const others = all.filter((other) => other !== old);
    const next = !arrow ? [] : old?.kind === arrow.kind ? others : [...others, arrow];
    if (!this.view.sketches) this.#sketches = next;
    else if (arrow) this.handlers.onSketch?.(next);
    this.#draw();
  }

  #playPremove() {
    if (!this.premove || !this.open) return;
    // The last is the strongest promotion, or else the plain move.
    const option = this.optionsTo(this.premove.to, this.premove.from).at(-1);
    this.premove = null;
    this.#draw();
    if (option) this.handlers.onMove?.(option);
    else this.announce("The premove is not legal here");
  }

  /** @param {Size} size */
  #resize(size) {
    [this.#size, this.selected, this.premove] = [size, null, null];
    this.squares.resize(size);
    for (const layer of [this.#blast, this.#advice, this.#signs]) {
      layer.setAttribute("viewBox", `0 0 ${size.files} ${size.ranks}`);
    }
    // The page's layout reads these too, to give the board its room.
    for (const { style } of [this.element, document.documentElement]) {
      for (const [name, count] of Object.entries(size)) style.setProperty(`--${name}`, `${count}`);
    }
  }

  #draw() {
    const { position } = this.view;
    this.men.show(position.men, this.geometry);
    this.squares.show(this);
    for (const hand of Object.values(this.hands)) hand.show(this.#held);
    this.#drawBlast();
    this.element.classList.toggle("placing", Boolean(this.open?.unplaced?.length));
    this.element.classList.toggle("playable", this.view.player !== null);
    this.#drawAdvice();
    this.#signs.replaceChildren(
      ...(this.open ? drawTargets(position, this.selected, this.geometry) : []),
    );
  }

  /** An explosion flares once, however often the board is drawn, and then leaves its mark. */
  #drawBlast() {
    const { last, flipped } = this.view;
    const draw = () => (last?.blast ?? []).map((it) => drawBlast(it, this.geometry));
    fillOnce(this.#blast, [last?.blast, flipped], draw);
  }

  #drawAdvice() {
    const { arrows, labels, sketches } = this.view;
    // A comment may draw on squares that this board lacks.
    const fits = (/** @type {Arrow} */ { from, to }) =>
      [from ?? to, to].every((it) => isSlot(it) || squareAt(pointOf(it, this.#size), this.#size));
    const all = [...arrows, ...(sketches ?? this.#sketches)].filter(fits);
    this.#advice.replaceChildren(
      ...all.map((arrow) => drawArrow(arrow, this.geometry, arrow.kind)),
      ...labels.map((label) => drawLabel(label, this.geometry)),
    );
  }
}
