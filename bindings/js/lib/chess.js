/** @import { Color, Move } from "./move.js" */

import { Board } from "../core/core.js";
import * as check from "./checks.js";
import { moveOf } from "./move.js";

/**
 * @typedef {object} Piece
 * @property {string} square
 * @property {string} type its letter in FEN, in lower case
 * @property {Color} color
 * @property {number} jumps its count in Jack-be-Nimble Chess
 * @property {string} [promotedFrom] the type that it was, where a FEN marks that with `+` or `~`
 */

/**
 * @typedef {object} Squares a move by its parts
 * @property {string} [from]
 * @property {string} to
 * @property {string} [promotion] a type, or `+` to turn over. It counts only where the move is one.
 * @property {string} [drop] in place of `from`, the type that is dropped or placed
 * @property {string} [gated] the type that enters
 * @property {string} [gate] where it does so in castling, if not on `from`
 * @property {string} [lan]
 */

/** @typedef {{square?: string, piece?: string}} Filter only the moves from a square, or of a type */

const MAX_PERFT = 32;
const FILES = "abcdefghijkl";

/** @param {string} lines */
const movesIn = (lines) => (lines ? lines.split("\n").map(moveOf) : []);

/** For the engine, which searches what a `Chess` keeps to itself. @type {(chess: Chess) => Board} */
export let boardOf;

/** A game in progress. A method that throws leaves it as it was. */
export class Chess {
  #board;

  static {
    boardOf = (chess) => chess.#board;
  }

  /**
   * @param {string} [fen] the game's own start, if there is none
   * @param {{game?: string, variants?: string}} [options] its name, such as "filesharing" or
   *   "jockey+nimble", and the text of a file that defines it
   */
  constructor(fen, { game = "chess", variants } = {}) {
    const [file, start] = [check.optional("variants", variants), check.optional("a FEN", fen)];
    this.#board = new Board(check.text("game", game), file, start);
  }

  /** The name of the game whose rules hold. */
  game() {
    return this.#board.name();
  }

  /** Starts again from a position. @param {string} fen */
  load(fen) {
    this.#board.restart(check.text("a FEN", fen));
  }

  /** Starts again from the game's own start. */
  reset() {
    this.#board.restart();
  }

  /**
   * Loads the first game's tags, main line and comments. Its `Variant` tag sets the rules.
   * @param {string} pgn
   */
  loadPgn(pgn) {
    this.#board.readPgn(check.text("a PGN", pgn));
  }

  pgn() {
    return this.#board.pgn();
  }

  fen() {
    return this.#board.fen();
  }

  ascii() {
    return this.#board.diagram();
  }

  /** @returns {Color} */
  turn() {
    return this.#board.isWhitesTurn() ? "w" : "b";
  }

  moveNumber() {
    return this.#board.fullmoves();
  }

  /** @param {string} square @returns {Piece | undefined} */
  get(square) {
    return this.squareColor(square) ? this.#board.pieces()[square] : undefined;
  }

  /** How many pieces of each type a side has in hand. @param {Color} color */
  hand(color) {
    if (color !== "w" && color !== "b") throw new RangeError('a colour is "w" or "b"');
    /** @type {Record<string, number>} */
    const counts = {};
    for (const letter of this.#board.held().match(color === "w" ? /[A-Z]/g : /[a-z]/g) ?? []) {
      counts[letter.toLowerCase()] = (counts[letter.toLowerCase()] ?? 0) + 1;
    }
    return counts;
  }

  /** The ranks from the last to the first. @returns {(Piece | null)[][]} */
  board() {
    const pieces = this.#board.pieces();
    return this.#squares().map((rank) => rank.map((square) => pieces[square] ?? null));
  }

  /** Null for a square that the board does not have. @param {string} square */
  squareColor(square) {
    for (const [index, rank] of this.#squares().reverse().entries()) {
      if (rank.includes(square)) return (index + rank.indexOf(square)) % 2 ? "light" : "dark";
    }
    return null;
  }

  /** The names of the squares, as `board` has them. */
  #squares() {
    const [files, length] = [[...FILES.slice(0, this.#board.files())], this.#board.ranks()];
    return Array.from({ length }, (_, index) => files.map((file) => file + (length - index)));
  }

  /**
   * The legal moves, in SAN.
   * @overload
   * @param {Filter & {verbose?: false}} [options]
   * @returns {string[]}
   */
  /**
   * @overload
   * @param {Filter & {verbose: true}} options
   * @returns {Move[]}
   */
  /** @param {Filter & {verbose?: boolean}} options @returns {string[] | Move[]} */
  moves({ square, piece, verbose } = {}) {
    if (!(square || piece || verbose)) {
      const sans = this.#board.sans();
      return sans ? sans.split(" ") : [];
    }
    const [from, type] = [square, piece].map((it) => it && String(it).toLowerCase());
    const moves = movesIn(this.#board.moves()).filter(
      (move) => (!from || move.from === from) && (!type || move.piece === type),
    );
    return verbose ? moves : moves.map((move) => move.san);
  }

  /**
   * Plays a move, or throws an error that says why it cannot.
   * @param {string | Squares} move as text, in SAN or coordinates
   */
  move(move) {
    const text = move && typeof move === "object" ? (move.lan ?? this.#spell(move)) : move;
    return moveOf(this.#board.play(check.text("a move", text)));
  }

  /** @param {Squares} move */
  #spell({ from, to, promotion, drop, gated, gate = from }) {
    for (const square of [check.text("to", to), drop ? to : check.text("from", from)]) {
      if (!this.squareColor(square)) throw new RangeError(`${JSON.stringify(square)} is not a square`);
    }
    const fits = this.moves({ square: drop ? to : from, piece: drop, verbose: true })
      .filter((move) => move.to === to && move.isPlacement() === Boolean(drop))
      .filter((move) => move.gated === gated && (!gated || move.gate === gate));
    const isAsked = (/** @type {Move} */ move) =>
      move.promotion === promotion || move.lan.match(/[+-]/)?.[0] === (promotion ?? "");
    const meant = fits.find(isAsked) ?? fits.find((move) => !move.promotion);
    if (!meant && fits.length > 0) {
      throw new Error(`${from}${to} needs a promotion, such as "${fits.at(-1)?.promotion}"`);
    }
    if (!meant && gated) throw new Error(`${from}${to} cannot gate ${gated} on ${gate}`);
    return meant?.lan ?? (drop ? `${drop}@${to}` : `${from}${to}`);
  }

  /** Takes back the last move, if there is one. */
  undo() {
    const fields = this.#board.undo();
    return fields ? moveOf(fields) : null;
  }

  /**
   * The moves played, in SAN.
   * @overload
   * @param {{verbose?: false}} [options]
   * @returns {string[]}
   */
  /**
   * @overload
   * @param {{verbose: true}} options
   * @returns {Move[]}
   */
  /** @param {{verbose?: boolean}} options @returns {string[] | Move[]} */
  history({ verbose } = {}) {
    const moves = movesIn(this.#board.history());
    return verbose ? moves : moves.map((move) => move.san);
  }

  isCheck() {
    return this.#board.inCheck();
  }

  inCheck() {
    return this.isCheck();
  }

  /** Whether pieces are still to be placed, as in JockeyChess. */
  inSetup() {
    return this.#board.inSetup();
  }

  isGameOver() {
    return this.#board.isOver();
  }

  isCheckmate() {
    return this.#board.hasEndedBy("checkmate");
  }

  isStalemate() {
    return this.#board.hasEndedBy("stalemate");
  }

  isInsufficientMaterial() {
    return this.#board.hasEndedBy("insufficient material");
  }

  isThreefoldRepetition() {
    return this.#board.hasEndedBy("threefold repetition");
  }

  isDrawByFiftyMoves() {
    return this.#board.hasEndedBy("the fifty-move rule");
  }

  isDraw() {
    return this.result() === "1/2-1/2";
  }

  /** Why the rules have ended the game, in words such as "blowing up the king". */
  ending() {
    return this.#board.ending();
  }

  /** By the rules alone. */
  result() {
    return /** @type {"1-0" | "0-1" | "1/2-1/2" | "*"} */ (this.#board.result());
  }

  /** @returns {Record<string, string>} */
  getHeaders() {
    return Object.fromEntries(this.#board.tags());
  }

  /** @param {string} name @param {string} value */
  setHeader(name, value) {
    this.#board.setTag(check.text("a header's name", name), check.text("a header", value));
    return this.getHeaders();
  }

  /** The comment on the present position. */
  getComment() {
    return this.#board.comment();
  }

  /** @param {string} comment */
  setComment(comment) {
    this.#board.setComment(check.text("a comment", comment));
  }

  /** The number of legal sequences of so many plies. @param {number} depth */
  perft(depth) {
    return this.#board.perft(check.whole("depth", depth, 0, MAX_PERFT));
  }
}
