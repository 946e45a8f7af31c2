// What the server sends. See docs/play.md for the routes.

/** @typedef {"white" | "black"} Color */

/**
 * @typedef {object} Man
 * @property {Color} color
 * @property {string} role
 * @property {string} [letter] in a game from a file, for a role that has no picture
 * @property {{number: number, meaning: string}} [badge] a number that the man wears
 */

/** @typedef {Record<string, Man | null>} Men by square, where null stands for none */

/**
 * @typedef {object} Ply
 * @property {string} uci
 * @property {string} san
 * @property {string} spoken
 * @property {Color} color
 * @property {number} number
 * @property {string | null} from null in a set-up
 * @property {string} to
 * @property {string | null} role what is placed, or promoted to
 * @property {"arc" | "both-ways" | null} shape how it is drawn, if it is no ordinary move
 */

/**
 * @typedef {object} Option a legal move
 * @property {Ply} ply
 * @property {string[]} targets the squares that choose it
 * @property {Men} changes
 */

/**
 * @typedef {object} Objection why a move is forbidden
 * @property {string | null} from null in a set-up
 * @property {string | null} to null for every move of the man that is not legal
 * @property {string} reason
 */

/** @typedef {{result: string, reason: string}} Ending */

/**
 * @typedef {object} Position
 * @property {string} fen
 * @property {Color} turn
 * @property {Men} men
 * @property {Man[]} unplaced not empty in a set-up
 * @property {string | null} check the square of a king in check
 * @property {"forced" | "coin" | null} automatic why no player chooses this ply
 * @property {Option[]} moves
 * @property {Objection[]} objections
 * @property {Ending | null} ending
 * @property {Ending} timeout the ending if the side to move runs out of time
 */

/**
 * @typedef {object} Entry a game that has a name
 * @property {string} name
 * @property {string} title
 * @property {string} sentence
 * @property {string | null} credit its inventor
 * @property {string[]} includes the games whose rules it has, itself among them
 * @property {string[]} clashes the games that it does not combine with
 * @property {boolean} isBasic whether it brings a rule of its own
 * @property {{position: Position, corner: string, focus: string | null}} diagram
 */

/** @typedef {{game: string, title: string, sentence: string}} Offer a game from a file */
/** @typedef {{games: Offer[], refusals: string[]}} Shelf what one file has */

/**
 * @typedef {object} Portrait a piece on an open board, and the squares open to it
 * @property {Man} man
 * @property {string} betza
 * @property {number} worth in centipawns
 * @property {number | null} height
 * @property {boolean} isUsual whether it is the piece of chess
 * @property {string} square
 * @property {string[]} screens pieces to hop over
 * @property {string[]} moves
 * @property {string[]} firstMoves
 * @property {string[]} captures
 */

/** @typedef {Offer & {credit: string | null, departures: string[], pieces: Portrait[]}} Rulebook */
/** @typedef {{games: Entry[], others: Offer[], maxLevel: number}} Catalogue */
/** @typedef {{game: string, title: string, fen: string}} Start */
/** @typedef {{game: string, fen?: string, moves: string[]}} Line */

/**
 * @typedef {object} Score as White sees it
 * @property {string} text
 * @property {number} share of the point, from 0 to 1
 */

/**
 * @typedef {object} Report one line of a search
 * @property {number} rank
 * @property {number} depth
 * @property {number} nodes
 * @property {number} time
 * @property {Score} score
 * @property {number} value the higher, the better for the side to move
 * @property {Ply[]} plies
 */

/** @typedef {{best: Ply | null, score: Score}} Decision */

/**
 * @typedef {object} Wish the limits of a search, with times in milliseconds
 * @property {number} [level]
 * @property {number} [lines]
 * @property {number} [time]
 * @property {{time: number, increment: number}} [clock]
 */

/** @typedef {{games: Record<string, string>[], fault: string | null}} Listing */

/**
 * @typedef {object} Read one game of a file
 * @property {string} game
 * @property {string} title
 * @property {string} fen
 * @property {[string, string][]} tags
 * @property {Ply[]} plies
 * @property {Record<number, string>} comments by the number of plies before each
 * @property {Ending | null} ending if the rules do not give it
 * @property {boolean} isCutShort
 */

/**
 * @typedef {object} Annotated one game of a file, whole
 * @property {string} game
 * @property {string} title
 * @property {string} fen
 * @property {[string, string][]} tags
 * @property {Annotation[]} steps the start, then each move after its parent, continuations first
 * @property {Ending | null} ending
 * @property {string[]} notes what could not be kept as it was
 */

/**
 * @typedef {object} Annotation
 * @property {number | null} parent
 * @property {Ply} [ply] in a question, its text
 * @property {string} [preface]
 * @property {string} [comment]
 * @property {number[]} [nags]
 */

/** @typedef {Record<Color, number>} Clocks the milliseconds left */

/**
 * @typedef {{move: string} | "automatic" | "flag" | {resign: Color} | {offerDraw: Color}
 *   | {acceptDraw: Color}} Happening "automatic" asks for the coin, or for a forced ply
 */

/**
 * @typedef {object} Turn what the referee is told, with times in milliseconds
 * @property {{time: number, increment: number} | null} [clock]
 * @property {Clocks} [left] when this turn began
 * @property {number} [spent] since then
 * @property {Happening[]} events
 */

/**
 * @typedef {object} Ruling
 * @property {Ply[]} played what the events added; a move that came too late is not among them
 * @property {Position} position
 * @property {Clocks | null} clocks
 * @property {Color | null} ticking whose clock runs
 * @property {Ending | null} ending
 */

/**
 * @typedef {object} Fault a move that a review marks
 * @property {number} ply its index
 * @property {"inaccuracy" | "mistake" | "blunder"} verdict
 * @property {number} mark
 * @property {Ply[]} better
 * @property {string | null} point how a new rule came into it
 * @property {string} comment
 */

/**
 * @typedef {object} Review
 * @property {(Score | null)[]} scores at the start, and after each ply
 * @property {Fault[]} faults
 * @property {Record<Color, number | null>} accuracy from 0 to 100
 */

/**
 * @typedef {object} Arrangement a position that need not be legal
 * @property {Record<string, {color: Color, role: string, jumps: number}>} men
 * @property {Color} turn
 * @property {string} castling FEN's letters
 * @property {string | null} enPassant
 * @property {number} halfmoves
 * @property {number} fullmoves
 * @property {[number, number]} [checks] that White and Black have yet to give
 */

/**
 * @typedef {object} Judged
 * @property {string} game
 * @property {Arrangement} arrangement
 * @property {string} fen
 * @property {string | null} fault why the position is refused
 * @property {string[]} notes the rights that it cannot have
 * @property {string[]} enPassants where a pawn could be taken en passant
 * @property {[string, number][]} roles the game's men, and the highest jump count of each
 * @property {Record<string, string>} letters by role
 * @property {boolean} hasCastling
 */

export {};
