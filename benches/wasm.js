// The npm package in `target/npm`: random games beside ffish.js and chess.js, and `bench` beside the
// native binary that is the argument. All by CPU time, in interleaved rounds.

import { execFileSync } from "node:child_process";
import { Chess as Peer } from "chess.js";

const [ROUNDS, SECONDS, MAX_PLIES, DEPTH] = [5, 1, 200, 12];

const { Chess, Engine } = await import(new URL("../target/npm/lib/index.js", import.meta.url));
// Where there is a `fetch`, ffish.js tries to read its own file with it.
delete globalThis.fetch;
const { default: ffish } = await import("ffish");
if (!ffish.Board) await new Promise((ready) => (ffish.onRuntimeInitialized = ready));

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const pick = (moves) => moves[Math.floor(Math.random() * moves.length)];

function withChess(chess) {
  let plies = 0;
  for (; plies < MAX_PLIES && !chess.isGameOver(); plies++) chess.move(pick(chess.moves()));
  return plies;
}

/** In coordinates, which is its quickest way. */
function withFfish() {
  let plies = 0;
  const board = new ffish.Board("chess");
  for (; plies < MAX_PLIES && !board.isGameOver(); plies++) {
    board.push(pick(board.legalMoves().split(" ")));
  }
  board.delete();
  return plies;
}

function rate(work) {
  const start = cpuSeconds();
  let count = 0;
  while (cpuSeconds() - start < SECONDS) count += work();
  return count / (cpuSeconds() - start);
}

function compare(unit, measures) {
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(measures).map((it) => it()));
  const median = (at) => rounds.map((it) => it[at]).sort((a, b) => a - b)[ROUNDS >> 1];
  Object.keys(measures).forEach((name, at) => {
    const [own, ratio] = [median(at).toFixed(0), (median(0) / median(at)).toFixed(2)];
    console.log(`${name.padEnd(14)}${own.padStart(10)} ${unit}; ours is ${ratio} times it`);
  });
}

compare("plies a CPU second", {
  steeplechase: () => rate(() => withChess(new Chess())),
  "ffish.js": () => rate(withFfish),
  "chess.js": () => rate(() => withChess(new Peer())),
});

let positions;
function native() {
  const script = `TIMEFORMAT=%U+%S; { time "$0" bench ${DEPTH}; } 2>&1`;
  const text = execFileSync("bash", ["-c", script, process.argv[2]], { encoding: "utf8" });
  positions = [...text.matchAll(/^ *\d+ {2}(\S+) \| (.*)$/gm)];
  const [, nodes, user, system] = text.match(/(\d+) nodes \d+ nps\n(.*)\+(.*)/).map(Number);
  return nodes / (user + system);
}

const engine = await Engine.load();
function bench() {
  let nodes = 0;
  for (const [, game, fen] of positions) {
    engine.clear();
    nodes += engine.analyse(new Chess(fen, { game }), { depth: DEPTH })[0].nodes;
  }
  return nodes;
}

native();
compare("nodes a CPU second", { WebAssembly: () => rate(bench), native });
