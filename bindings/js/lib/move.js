/** @typedef {"w" | "b"} Color */

/** For `Chess` and `Engine`, which alone make moves. @type {(fields: string) => Move} */
export let moveOf;

/** A legal move, and what it does. Pieces are their letters in FEN, in lower case. */
export class Move {
  #flag;

  static {
    moveOf = (fields) => new Move(fields);
  }

  /**
   * @private
   * @param {string} fields
   */
  constructor(fields) {
    const [san, lan, color, piece, captured, flag, before, after] = fields.split("\t");
    const [, from, to, promotion] = /^(?:.@|([a-z]\d+))([a-z]\d+)(.*)$/.exec(lan) ?? [];
    this.color = /** @type {Color} */ (color);
    /** For a set-up ply, the same as `to`. */
    this.from = from ?? to;
    /** For castling in Chess960, the rook's square. */
    this.to = to;
    this.piece = piece;
    this.captured = captured || undefined;
    this.promotion = promotion || undefined;
    this.san = san;
    /** As UCI writes it. */
    this.lan = lan;
    /** The FEN before the move. */
    this.before = before;
    /** The FEN after the move. */
    this.after = after;
    this.#flag = flag;
  }

  /** As in chess.js, a capture en passant does not count. */
  isCapture() {
    return this.captured !== undefined && !this.isEnPassant();
  }

  isPromotion() {
    return this.promotion !== undefined;
  }

  isEnPassant() {
    return this.#flag === "e";
  }

  isKingsideCastle() {
    return this.#flag === "k";
  }

  isQueensideCastle() {
    return this.#flag === "q";
  }

  /** The jump of Dynamic Chess. */
  isPawnJump() {
    return this.#flag === "j";
  }

  /** The swap of File Sharing Chess. */
  isPawnSwap() {
    return this.#flag === "s";
  }

  /** A ply of a set-up, which places a piece. */
  isPlacement() {
    return this.lan[1] === "@";
  }
}
