// A lesson for each extra jumper of Jack-be-Nimble Chess.

/** @import { Lesson } from "./lessons.js" */

/**
 * @param {string} role
 * @param {string} letter its letter in FEN
 * @param {string} about
 * @param {Lesson["steps"]} steps
 * @returns {Lesson}
 */
function jumper(role, letter, about, steps) {
  const rank = `R${letter}BQKB${letter}R`;
  return {
    name: role,
    game: "nimble",
    title: `The ${role}`,
    about,
    credit: `Written ${letter}. It plays in Jack-be-Nimble Chess`,
    role,
    hasHeights: true,
    start: `${rank.toLowerCase()}/pppppppp/8/8/8/8/PPPPPPPP/${rank} w KQkq - 0 1`,
    steps,
  };
}

export const JUMPERS = [
  jumper("alfil", "A", "Two squares diagonally", [
    {
      fen: "7k/8/8/6p1/8/8/3P4/K1A5 w - -",
      text: "The alfil, or elephant, moves and captures exactly two squares diagonally. It passes over the square between.",
      task: "Take Black’s pawn in two moves.",
      script: "c1e3 h8g8 e3g5",
      done: "Only the first move passed over something, so its count is 1.",
    },
    {
      fen: "7k/8/8/8/8/8/3R4/K1A5 w - -",
      text: "Like a knight, it must learn to clear tall pieces.",
      task: "Try to jump over the rook, to e3.",
      forbidden: "c1e3",
    },
  ]),
  jumper("dabbabah", "D", "Two squares straight", [
    {
      fen: "7k/8/8/3p4/8/8/3P4/K2D4 w - -",
      text: "The dabbabah, a siege engine, moves and captures exactly two squares along a rank or file. It passes over the square between.",
      task: "Take Black’s pawn in two moves.",
      script: "d1d3 h8g8 d3d5",
      done: "The jump over your pawn made its count 1.",
    },
    {
      fen: "7k/8/8/8/8/3r4/3B4/K2D4 w - - 0 1 d1:1",
      text: "With 1 jump made, it clears a bishop.",
      task: "Take the rook.",
      script: "d1d3",
      done: "One more jump, and it will clear rooks.",
    },
  ]),
  jumper("half-duck", "H", "One diagonally, or two or three straight", [
    {
      fen: "7k/8/8/8/4p3/3H4/8/K7 w - -",
      text: "The half-duck steps one square diagonally, or leaps two or three along a rank or file. It captures as it moves.",
      task: "Take the pawn.",
      script: "d3e4",
      done: "A diagonal step is no jump, so its count stays at 0.",
    },
    {
      fen: "7k/8/8/3r4/3p4/3P4/3H4/K7 w - -",
      text: "The long leap passes over two squares, and must clear what stands on both.",
      task: "Take the rook.",
      script: "d2d5",
      done: "Two pawns in one leap count as one jump.",
    },
    {
      fen: "7k/8/8/8/8/3N4/3H4/K7 w - -",
      text: "It stands as tall as a rook, but starts as poor a jumper as any.",
      task: "Try to leap over the knight, to d4.",
      forbidden: "d2d4",
    },
  ]),
  jumper("cannon", "C", "Moves as a rook, captures over a screen", [
    {
      fen: "4r2k/8/8/8/4P3/8/8/KC6 w - -",
      text: "The cannon moves like a rook, but captures only by jumping: over exactly one piece, the screen, on to the first piece behind it.",
      task: "Get behind your pawn, then take the rook.",
      script: "b1e1 h8g8 e1e8",
      done: "The pawn was the screen.",
    },
    {
      fen: "4r2k/8/8/8/4B3/8/8/K3C3 w - -",
      text: "It must be able to clear the screen, which may be of either colour.",
      task: "Try to take the rook.",
      forbidden: "e1e8",
    },
  ]),
  jumper("grasshopper", "G", "Hops over the first piece on a line", [
    {
      fen: "7k/8/8/8/3P4/8/8/K2G4 w - -",
      text: "The grasshopper goes along a queen’s line, over the first piece that it meets, and lands just behind it. With nothing to hop over, it cannot move.",
      task: "Hop over the pawn.",
      script: "d1d5",
      done: "Every move of a grasshopper is a jump, so it learns fast.",
    },
    {
      fen: "7k/8/6r1/5p2/8/8/8/KG6 w - -",
      text: "It captures where it lands. The piece that it hops over stays.",
      task: "Take the rook.",
      script: "b1g6",
      done: "Black’s own pawn let it in.",
    },
  ]),
];
