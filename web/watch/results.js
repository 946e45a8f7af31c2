// The score of two engines, the path of the LLR, and the crosstable.

/** @import { Row, State } from "./types.js" */

import { html, part, setText, svg } from "../base/dom.js";

const TOO_FEW = "too few games";
/** A crosstable of more engines fits no screen. */
const MAX_COLUMNS = 32;
const PLOT = { left: 48, right: 470, top: 14, bottom: 144 };

/** @type {(figure: number | null, margin: number | null) => string} */
const withMargin = (figure, margin) =>
  figure === null || margin === null ? TOO_FEW : `${figure.toFixed(1)} ± ${margin.toFixed(1)}`;

/** @param {State} state */
export function showResults(state) {
  showDuel(state);
  showTest(state);
  showCrosstable(state.ratings.players);
}

/** @param {State} state */
function showDuel({ names, results }) {
  part("duel").hidden = !results;
  if (!results) return;
  const { wins, draws, losses, elo, elo_margin, los, pairs } = results;
  const figures = [
    ["Won, drawn, lost", `+${wins} =${draws} −${losses}`],
    ["Elo", withMargin(elo, elo_margin || null)],
    ["Likelihood of superiority", los === null || !elo_margin ? TOO_FEW : `${(100 * los).toFixed(1)}%`],
    ...(pairs ? [["Pairs, from 0 to 2 points", pairs.join(" · ")]] : []),
  ];
  setText("duel-title", names.join(" against "));
  part("figures").replaceChildren(
    ...figures.map(([name, text]) => html("div", {}, html("dt", {}, name), html("dd", {}, text))),
  );
}

/** @param {State} state */
function showTest({ test, path }) {
  part("test").hidden = !test;
  if (!test) return;
  const { elo0, elo1, llr, lower, upper, accepted } = test;
  const verdict = accepted ? `: ${accepted} was accepted` : "";
  setText("test-title", `SPRT [${elo0}, ${elo1}], LLR ${llr.toFixed(2)}${verdict}`);

  const values = path.map(([, value]) => value);
  const [low, high] = [Math.min(lower, ...values), Math.max(upper, ...values)];
  const [first, last] = [path[0][0], Math.max(path[0][0] + 10, path[path.length - 1][0])];
  /** @type {(games: number) => number} */
  const x = (games) => PLOT.left + ((PLOT.right - PLOT.left) * (games - first)) / (last - first);
  /** @type {(value: number) => number} */
  const y = (value) => PLOT.top + ((PLOT.bottom - PLOT.top) * (high - value)) / (high - low);
  /** @type {(x: number, y: number, anchor: string, text: string) => Element} */
  const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
  /** @type {(value: number, kind: string) => Element[]} */
  const level = (value, kind) => [
    svg("path", { class: kind, d: `M${PLOT.left} ${y(value)}H${PLOT.right}` }),
    label(PLOT.left - 6, y(value) + 4, "end", value ? value.toFixed(2) : "0"),
  ];
  const points = path.map(([games, value]) => `${x(games).toFixed(1)},${y(value).toFixed(1)}`);
  document
    .getElementById("llr")
    ?.replaceChildren(
      ...[level(upper, "upper"), level(0, "zero"), level(lower, "lower")].flat(),
      label(PLOT.left + 4, y(upper) + 14, "start", "H1"),
      label(PLOT.left + 4, y(lower) - 5, "start", "H0"),
      label(PLOT.left, PLOT.bottom + 18, "start", String(first)),
      label(PLOT.right, PLOT.bottom + 18, "end", `${last} games`),
      svg("polyline", { points: points.join(" ") }),
    );
}

/** @param {Row} player */
function describeRating({ rating, margin, points, games }) {
  if (rating !== null || !games) return withMargin(rating, margin);
  if (points === 0) return "no points";
  return points === games ? "all points" : "no rating";
}

/** @param {Row[]} players */
function showCrosstable(players) {
  const columns = players.length > MAX_COLUMNS ? [] : players;
  /** @type {(player: Row, other: Row) => Element} */
  const cell = (player, other) => {
    const met = player.opponents.find(({ name }) => name === other.name);
    if (!met) return html("td", { class: player === other && "self" });
    const lead = ["behind", "level", "ahead"][Math.sign(met.wins - met.losses) + 1];
    const title = `+${met.wins} =${met.draws} −${met.losses} against ${other.name}`;
    return html("td", { class: lead, title }, `${met.points}/${met.games}`);
  };
  const titles = ["#", "Engine", "Rating", "Points", ...columns.map((_, rank) => `${rank + 1}`)];
  const rows = players.map((player, rank) =>
    html(
      "tr",
      {},
      html("td", {}, `${rank + 1}`),
      html("th", { scope: "row" }, player.name),
      html("td", {}, describeRating(player)),
      html("td", {}, `${player.points}/${player.games}`),
      ...columns.map((other) => cell(player, other)),
    ),
  );
  part("crosstable").replaceChildren(
    html("thead", {}, html("tr", {}, ...titles.map((it) => html("th", { scope: "col" }, it)))),
    html("tbody", {}, ...rows),
  );
}
