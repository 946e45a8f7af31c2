//! The files that describe the map of a set-up.

use super::map::{Map, name};
use super::plot;
use crate::board::{Position, Rules};
use crate::notation::{epd, san};

/// The arrays in each list of extremes.
const LISTED: usize = 10;
/// The share of the arrays, the fairest, that make the book of level ones.
const LEVEL_SHARE: usize = 4;
const SLACKS: [f64; 4] = [0.0, 5.0, 10.0, 20.0];

const ENDINGS: [&str; 4] = ["level.epd", "lopsided.epd", "placements.svg", "setup.md"];

pub(super) fn names(rules: Rules) -> Vec<String> {
    ENDINGS.iter().map(|ending| format!("{rules}-{ending}")).collect()
}

/// Each file's name and text, the report last.
pub(super) fn files(map: &Map, nodes: u64) -> Vec<(String, String)> {
    let (rules, start) = (map.rules, Position::start(map.rules));
    let mut arrays: Vec<_> =
        rules.arrays().into_iter().map(|array| (array, map.value(&array))).collect();
    arrays.sort_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
    let level = &arrays[..arrays.len().div_ceil(LEVEL_SHARE)];
    let lopsided: Vec<_> = arrays.iter().rev().take(LISTED).copied().collect();
    let mut text = [
        heading(map, &arrays, nodes),
        best_line(map, start),
        good_arrays(map, &start),
        list("The fairest arrays", &arrays[..arrays.len().min(LISTED)]),
        list("The most lopsided arrays", &lopsided),
        format!(
            "\n`{rules}-level.epd` is a book of the fairest {}, and `{rules}-lopsided.epd` has the last list.\n",
            level.len()
        ),
    ]
    .concat();
    let picture = first_two_placements(map, &start);
    if picture.is_some() {
        text += &format!("\n![The first two placements]({rules}-placements.svg)\n");
    }
    let texts = [Some(book(level)), Some(book(&lopsided)), picture, Some(text)];
    names(rules).into_iter().zip(texts).filter_map(|(name, text)| Some((name, text?))).collect()
}

fn heading(map: &Map, arrays: &[(Position, f64)], nodes: u64) -> String {
    let (rules, count, best) = (map.rules, arrays.len(), map.value(&Position::start(map.rules)));
    let mean = arrays.iter().map(|(_, value)| value).sum::<f64>() / count as f64;
    format!(
        "# The `{rules}` set-up\n\nEach of the {count} arrays was searched for at least {nodes} nodes. \
         Values are in centipawns for White, who moves first once the set-up is over.\n\nWith the best \
         placements the set-up is worth **{best:+.1}**. The average array is worth {mean:+.1}.\n"
    )
}

fn good_arrays(map: &Map, start: &Position) -> String {
    let row = |slack| format!("| {slack} | {} |\n", map.arrays_within(start, slack).len());
    format!(
        "\n## The arrays that good placements leave\n\n| most given away by any placement | arrays |\n\
         | --- | --- |\n{}",
        SLACKS.map(row).concat()
    )
}

fn best_line(map: &Map, mut position: Position) -> String {
    let mut text = String::from(
        "\n## The best placement at each turn\n\n| side | placements, best first |\n| --- | --- |\n",
    );
    while position.in_setup() {
        let choices = map.choices(&position);
        let cells: Vec<_> = choices
            .iter()
            .map(|&(mv, value)| format!("{} {value:+.1}", san::write(&position, mv)))
            .collect();
        let side = if position.coin_is_due() {
            "the coin"
        } else {
            position.turn().fold_wb("White", "Black")
        };
        text += &format!("| {side} | {} |\n", cells.join(", "));
        position = position.after(choices[0].0);
    }
    text
}

fn list(title: &str, arrays: &[(Position, f64)]) -> String {
    let rows: String = arrays
        .iter()
        .map(|(array, value)| format!("| `{}` | {value:+.0} |\n", name(array)))
        .collect();
    format!("\n## {title}\n\n| array | value |\n| --- | --- |\n{rows}")
}

fn book(arrays: &[(Position, f64)]) -> String {
    arrays.iter().map(|(array, _)| epd::write(array) + "\n").collect()
}

/// `None` for a set-up of one ply.
fn first_two_placements(map: &Map, start: &Position) -> Option<String> {
    let mut cells = Vec::new();
    for first in start.legal_moves() {
        let next = Some(start.after(first)).filter(Position::in_setup)?;
        let cell = |(second, value)| (san::write(start, first), san::write(&next, second), value);
        cells.extend(map.choices(&next).into_iter().map(cell));
    }
    Some(plot::heat_map("Centipawns for White after the first two placements", &cells))
}
