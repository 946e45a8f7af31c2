// The npm package as it is installed, in the folder that STEEPLECHASE_NPM names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Chess as Peer } from "chess.js";

const folder = process.env.STEEPLECHASE_NPM;
const { Chess, Engine, games } = await import(pathToFileURL(join(folder, "lib/index.js")));
const native = (...args) => execFileSync(process.env.STEEPLECHASE, args, { encoding: "utf8" });

function played(game, moves, fen) {
  const chess = new Chess(fen, { game });
  for (const move of moves.split(" ")) chess.move(move);
  return chess;
}

test("its version is the program's", () => {
  const { version } = JSON.parse(readFileSync(join(folder, "package.json")));
  assert.equal(native("--version"), `steeplechase ${version}\n`);
});

test("it gives the native bench count, position by position", async () => {
  const engine = await Engine.load();
  const rows = [...native("bench", "11").matchAll(/^ *(\d+) {2}(\S+) \| (.*)$/gm)];
  assert(rows.length > 10);
  for (const [row, nodes, game, fen] of rows) {
    engine.clear();
    assert.equal(engine.analyse(new Chess(fen, { game }), { depth: 11 })[0].nodes, +nodes, row);
  }
});

test("in chess it answers as chess.js does", () => {
  const FIELDS = ["color", "from", "to", "piece", "captured", "promotion", "san", "lan", "after"];
  const TESTS = ["isCapture", "isPromotion", "isEnPassant", "isKingsideCastle", "isQueensideCastle"];
  const ofMove = (move) => [FIELDS.map((it) => move[it]), TESTS.map((it) => move[it]())];
  const QUESTIONS = ["fen", "turn", "moveNumber", "isCheck", "isCheckmate", "isDraw", "isGameOver"];
  const state = (chess) => [
    QUESTIONS.map((it) => chess[it]()),
    chess.moves().sort(),
    chess.moves({ square: "e1", verbose: true }).map((move) => move.lan).sort(),
    chess.board().map((rank) => rank.map((it) => it && it.square + it.color + it.type)),
  ];
  const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
  for (let seed = 1; seed <= 8; seed++) {
    const [ours, theirs] = [new Chess(KIWIPETE), new Peer(KIWIPETE)];
    for (let dice = seed, ply = 0; ply < 150 && !theirs.isGameOver(); ply++) {
      const moves = theirs.moves({ verbose: true });
      const { from, to, promotion = "q" } = moves[(dice = (dice * 48271) % 2147483647) % moves.length];
      const [own, other] = [ours, theirs].map((it) => it.move({ from, to, promotion }));
      assert.deepEqual(ofMove(own), ofMove(other));
      assert.deepEqual(state(ours), state(theirs));
    }
    assert.deepEqual(ours.history(), theirs.history());
    assert.deepEqual(ofMove(ours.undo()), ofMove(theirs.undo()));
    assert.deepEqual(state(ours), state(theirs));
  }
});

test("any square, and several draws at once, get chess.js's answers", () => {
  const DRAWS = ["isStalemate", "isInsufficientMaterial", "isThreefoldRepetition", "isDrawByFiftyMoves"];
  const SQUARES = ["a1", "b1", "c7", "C7", "h8", "j9", "a0", "a10", "e2e4"];
  const state = (chess) => [
    DRAWS.map((it) => chess[it]()),
    SQUARES.map((it) => [chess.get(it)?.type, chess.squareColor(it), chess.moves({ square: it }).sort()]),
  ];
  for (const [fen, moves] of [
    ["k7/2K5/8/8/8/8/8/6B1 b - - 0 1", []],
    ["k7/2K5/1Q6/8/8/8/8/8 b - - 100 90", []],
    ["7k/2K5/8/8/8/8/8/8 w - - 95 90", "Kc6 Kh7 Kc7 Kh8 Kc6 Kh7 Kc7 Kh8".split(" ")],
  ]) {
    const both = [new Chess(fen), new Peer(fen)];
    for (const chess of both) for (const move of moves) chess.move(move);
    assert.deepEqual(...both.map(state), fen);
  }
  assert.deepEqual([new Chess().get("constructor"), new Chess().get(null)], [undefined, undefined]);
});

test("a move keeps squares of three characters whole", () => {
  const start = "startFen = 11k/P11/12/12/12/12/12/12/12/K11[Q] w - - 0 1";
  const rules = ["maxFile = l", "maxRank = 10", "promotionRegionWhite = *10", "pieceDrops = true"];
  const variants = ["[vast:chess]", ...rules, start].join("\n");
  const parts = (text) => {
    const { from, to, promotion } = new Chess(undefined, { game: "vast", variants }).move(text);
    return [from, to, promotion];
  };
  assert.deepEqual(parts("a9a10q"), ["a9", "a10", "q"]);
  assert.deepEqual(parts("Q@j10"), ["j10", "j10", undefined]);
});

test("every game is played to its end, kept as PGN, and taken back", async () => {
  const engine = await Engine.load({ hash: 1 });
  for (const game of [...games(), "jockey+nimble"]) {
    const [chess, copy] = [new Chess(undefined, { game }), new Chess()];
    while (!chess.isGameOver()) chess.move(engine.play(chess, { nodes: 100, level: 5 }));
    copy.loadPgn(chess.pgn());
    assert.deepEqual([copy.fen(), copy.history()], [chess.fen(), chess.history()], game);
    assert.equal(copy.getHeaders().Result, chess.result());
    while (chess.undo());
    assert.equal(chess.fen(), new Chess(undefined, { game }).fen());
  }
});

test("to take back no move leaves the opening comment", () => {
  const chess = new Chess();
  chess.setComment("hello");
  assert.deepEqual([chess.undo(), chess.getComment()], [null, "hello"]);
});

test("the new moves say what they are", () => {
  assert(played("filesharing", "e4 e5").move("e5/s").isPawnSwap());
  assert.equal(played("nimble", "Nf3").get("f3").jumps, 1);
  const jockey = new Chess(undefined, { game: "jockey" });
  assert.deepEqual([jockey.inSetup(), jockey.perft(8)], [true, 17280]);
  const placed = jockey.move("B@a1");
  assert.deepEqual([placed.isPlacement(), placed.piece, placed.to], [true, "b", "a1"]);
});

test("pieces go to the hand, and are dropped from it", () => {
  const chess = played("crazyhouse", "e4 d5 exd5 Qxd5");
  assert.deepEqual([chess.hand("w"), chess.hand("b"), new Chess().hand("w")], [{ p: 1 }, { p: 1 }, {}]);
  assert.throws(() => chess.move({ drop: "n", to: "e4" }), /n@e4/);
  assert.throws(() => chess.move({ from: "e4", to: "e4" }), /e4e4/);
  assert.throws(() => chess.hand("white"), /"w" or "b"/);
  const drop = chess.move({ drop: "p", to: "e4" });
  assert.deepEqual([drop.lan, drop.piece, drop.to, drop.isDrop(), chess.hand("w")], ["P@e4", "p", "e4", true, {}]);
  chess.load("4k3/P7/8/8/8/8/8/4K3[] w - - 0 1");
  chess.move("a8=Q+");
  assert.equal(chess.get("a8").promotedFrom, "p");
});

test("pieces turn over, are gated and pass", () => {
  const shogi = played("shogi", "c3c4 g7g6");
  assert.equal(shogi.move({ from: "b2", to: "h8" }).promotion, undefined);
  shogi.undo();
  const turned = shogi.move({ from: "b2", to: "h8", promotion: "+" });
  assert.deepEqual([turned.lan, turned.promotion, shogi.get("h8").promotedFrom], ["b2h8+", "h", "b"]);
  const kyoto = new Chess("4k/5/5/5/K4[P] w - - 0 1", { game: "kyotoshogi" });
  const drop = kyoto.move({ drop: "p", to: "c3", promotion: "+" });
  assert.deepEqual([drop.lan, drop.piece, drop.promotion, drop.to], ["+P@c3", "p", "r", "c3"]);
  const seirawan = played("seirawan", "e4 e5 Nf3 Nf6 Be2 Be7");
  assert.throws(() => seirawan.move({ from: "e1", to: "g1", gated: "h", gate: "a1" }), /cannot gate/);
  const castle = seirawan.move({ from: "e1", to: "g1", gated: "h", gate: "h1" });
  assert.deepEqual([castle.lan, castle.from, castle.to, castle.gate], ["h1e1h", "e1", "g1", "h1"]);
  assert.deepEqual([castle.isPromotion(), seirawan.hand("w")], [false, { e: 1 }]);
  assert.equal(seirawan.move({ from: "b8", to: "c6" }).gated, undefined);
  const lazy = new Chess(undefined, { game: "lazy", variants: "[lazy:chess]\npass = true\n" });
  assert(lazy.move({ from: "e1", to: "e1" }).isPass());
});

test("a larger board has its squares, and an ending its words", () => {
  const xiangqi = played("xiangqi", "b3b10");
  assert.deepEqual([xiangqi.board().length, xiangqi.get("b10").type], [10, "c"]);
  assert.equal(xiangqi.move({ from: "a10", to: "b10" }).captured, "c");
  const atomic = played("atomic", "Nf3 a6 Ne5 a5 Nxf7");
  assert.deepEqual([atomic.result(), atomic.ending()], ["1-0", "blowing up the king"]);
  assert.equal(xiangqi.ending(), undefined);
});

test("a game from a file keeps its rules through a reset and a PGN", () => {
  const variants = "[camels:chess]\ncustomPiece1 = n:C\n[big:chess]\nmaxRank = 10\n";
  assert.deepEqual(games(variants), ["camels"]);
  assert.throws(() => new Chess(undefined, { game: "big", variants }), /line 4/);
  const [chess, copy] = [new Chess(undefined, { game: "camels", variants }), new Chess()];
  chess.reset();
  assert.equal(chess.move("Nc4").piece, "n");
  copy.loadPgn(chess.pgn());
  assert.deepEqual([copy.game(), copy.fen()], ["camels", chess.fen()]);
});

test("headers and comments stay text", () => {
  const [chess, copy] = [played("dynamic", "e4"), new Chess()];
  chess.setHeader("White", 'Zoë "Z"');
  chess.setHeader("Result", "1-0");
  chess.setComment("best by test");
  copy.loadPgn(chess.pgn());
  assert.deepEqual([copy.game(), copy.getComment()], ["dynamic", "best by test"]);
  assert.deepEqual([copy.getHeaders().White, copy.getHeaders().Result], ['Zoë "Z"', "1-0"]);
});

test("an analysis has its lines in order, and a finished game has no move", async () => {
  const [engine, chess] = [await Engine.load(), played("chess", "f3 e5 g4")];
  const lines = engine.analyse(chess, { depth: 5, lines: 3 });
  assert.deepEqual([lines.length, lines[0].score, lines[0].pv], [3, { mate: 1 }, ["d8h4"]]);
  assert(lines[1].score.cp >= lines[2].score.cp);
  chess.move(engine.play(chess, { time: 20 }));
  assert.deepEqual([chess.result(), engine.play(chess, { depth: 1 })], ["0-1", null]);
});

test("bad input names its cause, and changes nothing", async () => {
  const [engine, chess] = [await Engine.load(), played("chess", "Kd1", "7k/P7/8/8/8/8/8/4K3 w - -")];
  chess.move("Kh7");
  const before = chess.pgn();
  for (const [act, cause] of [
    [() => new Chess(undefined, { game: "nonesuch" }), /unknown game "nonesuch"/],
    [() => new Chess({ game: "nimble" }), /a FEN must be a string/],
    [() => chess.load("8/8/8/8/8/8/8/8 w - -"), /0 kings/],
    [() => chess.loadPgn("1. e4 e4"), /e4 is not legal/],
    [() => chess.loadPgn(""), /no game/],
    [() => chess.move("Qh5"), /Qh5 is not legal/],
    [() => chess.move("\ud800💥"), /is not a move/],
    [() => chess.move(null), /must be a string/],
    [() => chess.move({ from: "a7", to: "a8" }), /needs a promotion/],
    [() => chess.move({ from: "j9", to: "a8" }), /"j9" is not a square/],
    [() => chess.perft(-1), /depth must be/],
    [() => chess.setHeader("Result", "won"), /not 1-0/],
    [() => engine.play(chess), /needs a limit/],
    [() => engine.play(chess, { nodes: NaN }), /nodes must be/],
  ]) {
    assert.throws(act, cause);
  }
  assert.equal(chess.pgn(), before);
});

test("the types let no caller make a Move", () => {
  assert.match(readFileSync(join(folder, "lib/move.d.ts"), "utf8"), /private constructor\(/);
});
