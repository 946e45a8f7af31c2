// A lesson for each inventor's game.

/** @import { Lesson } from "./lessons.js" */

/** @type {Lesson[]} */
export const GAMES = [
  {
    name: "jockey",
    title: "JockeyChess",
    about: "Place the back ranks, and toss a coin",
    credit: "JockeyChess.com",
    role: "bishop",
    steps: [
      {
        text: "Only the pawns stand on the board. The players fill the back ranks in turns, and each placement is mirrored: the opponent gets the same piece on the same file.",
        task: "Put a bishop on one of the lit squares.",
        script: "*",
        done: "Black’s bishop faces yours.",
      },
      {
        text: "A red cross marks what only a new rule forbids. In any game, try the move and the board tells you why.",
        task: "Try the bishop on c1.",
        forbidden: "c1",
      },
      {
        moves: "B@a1",
        text: "Black chooses the file of the second bishops, which go on the other colour. White’s then follows by itself.",
        task: "Place Black’s second bishop.",
        script: "*",
        isSolo: true,
        done: "Each side has a bishop on each colour.",
      },
      {
        moves: "B@a1 B@f8 B@f1",
        text: "Black places a knight, then White; Black a rook, then White. Two files are left. Nobody chooses between them: a fair coin gives one to the queens, and the kings take the other.",
        task: "Place the knights and the rooks for both sides.",
        script: "* * * *",
        isSolo: true,
        done: "The coin has placed the queens. White moves first, and nobody castles.",
      },
    ],
  },
  {
    name: "queenswap",
    title: "Queen-swap Chess",
    about: "Black picks where the queens start",
    credit: "Mats Winther, 2012",
    role: "queen",
    steps: [
      {
        text: "Before the game Black may swap the queen with a knight or with the king’s bishop, or leave it on d8. The placement is mirrored: White’s pieces do the same.",
        task: "Put Black’s queen on b8, f8 or g8.",
        script: "Q@b8|Q@f8|Q@g8",
        done: "The piece that stood there has gone to the d-file, on both sides.",
      },
      {
        text: "One swap is missing. The red cross shows which.",
        task: "Try the queen on c8.",
        forbidden: "c8",
      },
      {
        moves: "Q@b8 e4 e5 Nf3 Nc6 Bc4 Bc5",
        text: "White moves first, and the rest is chess. Kings and rooks start where they always do.",
        task: "Castle: move the king to g1.",
        script: "e1g1",
        done: "That is all of it. With the pawn jump of Dynamic Chess, the game is called Chess4.",
      },
    ],
  },
  {
    name: "dynamic",
    title: "Dynamic Chess",
    about: "A blocked flank pawn jumps",
    credit: "Mats Winther, 2012",
    role: "pawn",
    hasPuzzles: true,
    steps: [
      {
        moves: "b4 b5",
        text: "A pawn on the a-, b-, g- or h-file that an enemy pawn blocks may jump like a knight: one rank on and two files inward. Pick it up, and a purple sign shows the jump.",
        task: "Jump with the pawn on b4.",
        script: "b4d5",
        done: "The pawn has reached the centre.",
      },
      {
        fen: "4k3/p7/8/1n6/1P6/8/8/4K3 w - -",
        text: "Only a pawn in the way gives the right to jump. The jump also needs an empty square, for it never captures.",
        task: "Try to jump from b4 to d5.",
        forbidden: "b4d5",
      },
      {
        fen: "4k3/8/2n1r3/1p6/1P6/8/8/3R2K1 w - -",
        text: "Once it has landed, the pawn attacks like any other.",
        task: "Fork the knight and the rook.",
        script: "b4d5",
        done: "One of them must fall.",
      },
      {
        fen: "k7/8/7p/7P/8/8/8/K7 w - -",
        text: "A blocked wing is no longer safe. (In two milder versions a pawn may jump only from its own 4th rank onwards, or its 5th.)",
        task: "Make a queen.",
        script: "h5f6 a8b7 f6f7 b7c7 f7f8q",
        done: "One jump made a passed pawn.",
      },
    ],
  },
  {
    name: "filesharing",
    title: "File Sharing Chess",
    about: "Pawns that face each other swap",
    credit: "Jeffrey T. Kubach, 2016",
    role: "pawn",
    hasPuzzles: true,
    steps: [
      {
        moves: "e4 e5 Nf3",
        text: "A pawn may change places with the enemy pawn straight in front of it. Nothing is captured. Pick it up, and a purple sign with two arrows shows the swap.",
        task: "Swap Black’s pawn on e5 with the one on e4.",
        script: "e5e4",
        done: "That is written e4/s, and it attacks the knight.",
      },
      {
        fen: "4k3/8/8/4p3/3NP3/8/8/4K3 w - -",
        text: "There is no swap with a pawn that attacks one of your pieces or pawns, even if that pawn is pinned.",
        task: "Try to swap on e5.",
        forbidden: "e4e5",
      },
      {
        fen: "k7/8/6p1/6P1/8/8/8/K7 w - -",
        text: "A swap frees both pawns, so count before you start the race.",
        task: "Make a queen first.",
        script: "g5g6 g5g4 g6g7 g4g3 g7g8q",
        done: "White queens with check, two moves ahead.",
      },
    ],
  },
  {
    name: "nimble",
    title: "Jack-be-Nimble Chess",
    about: "Knights learn to clear taller pieces",
    credit: "Ralph Betza, 2001",
    role: "knight",
    hasPuzzles: true,
    hasHeights: true,
    steps: [
      {
        text: "A knight goes one square straight, then one diagonally, and must clear whatever stands on that first square. The number on it counts its jumps. At 0 it clears only pawns.",
        task: "Jump over a pawn.",
        script: "g1f3|g1h3|b1c3|b1a3",
        done: "That knight has made 1 jump. A move over an empty square does not count.",
      },
      {
        moves: "e4 e5",
        text: "Pieces have heights, whichever side they are on. The way from g1 to e2 leads over the bishop on f1.",
        task: "Try to move the knight from g1 to e2.",
        forbidden: "g1e2",
      },
      {
        fen: "4k3/p7/8/6r1/5R2/8/6P1/4K1N1 w - - 0 1 g1:2",
        text: "After 1 jump a knight clears bishops and knights, and after 3 it clears rooks. This one has made 2.",
        task: "Make a third jump, then take Black’s rook.",
        script: "g1f3|g1h3 a7a6 f3g5|h3g5",
        done: "The jump over the pawn was its third, so it can now clear a rook.",
      },
      {
        fen: "4k3/p7/8/8/8/8/4r3/3K1QN1 w - - 0 1 g1:7",
        text: "After 7 jumps it clears queens and kings too, and is the knight that you know. The count stops there.",
        task: "Take the rook with the knight.",
        script: "g1e2",
        done: "Nothing is too tall for it now.",
      },
      {
        fen: "4k3/8/8/8/8/5n2/R7/4K3 w - -",
        text: "A knight attacks only where it can jump. So a tall piece can block its check.",
        task: "Stop the check without moving the king.",
        script: "a2f2",
        done: "The knight cannot clear the rook, which is now pinned.",
      },
      {
        game: "nimble-duck",
        fen: "4k3/p7/8/8/8/8/8/4KBN1 w - -",
        text: "There are two gentler versions. With practice, a jump over an empty square counts too. With ducking, as here, your own pieces are one height lower for your knights.",
        task: "Jump over your bishop.",
        script: "g1e2",
        done: "The bishop ducked.",
      },
    ],
  },
];
