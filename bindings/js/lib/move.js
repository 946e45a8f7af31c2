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
    const [san, lan, color, piece, captured, promotion, gated, from, landing, flag, before, after] =
      fields.split("\t");
    const [first, last = first] = lan.match(/[a-z]\d+/g) ?? [from];
    this.color = /** @type {Color} */ (color);
    /** For a drop, a set-up ply or a pass, the same as `to`. */
    this.from = from;
    /** For castling in Chess960, the rook's square. */
    this.to = first === from ? last : landing;
    this.piece = piece;
    this.captured = captured || undefined;
    /** What the piece becomes, whether it promotes, turns over or turns back. */
    this.promotion = promotion || undefined;
    /** The piece that enters from the hand, as in Seirawan Chess. */
    this.gated = gated || undefined;
    /** Where that piece enters. */
    this.gate = gated ? first : undefined;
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

  /** A drop, or a ply of a set-up. */
  isPlacement() {
    return this.lan.includes("@");
  }

  /** A piece comes from the hand. */
  isDrop() {
    return this.#flag === "d";
  }

  isPass() {
    return this.#flag === "-";
  }
}
