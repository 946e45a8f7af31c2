//! Writes a game in PGN's export format.

use super::{Record, Tags, is_tag_letter};
use crate::board::{Color, Game, Move, Position, Rule};
use crate::notation::{fen, san};

/// The longest line of moves, unless one comment is longer.
const WIDTH: usize = 79;

/// The tags that every game starts with, and what they hold when nothing is known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The tags that follow from the game itself.
const DERIVED: [&str; 5] = ["Result", "Variant", "SetUp", "FEN", "Placement"];

/// The PGN of `record`, with a blank line after it, so that games can be joined into a file.
///
/// Set-up plies go into the `Placement` tag, where only the last one can keep its comment. Whatever
/// the tags and comments hold, the result is valid PGN.
pub fn write(record: &Record) -> String {
    let placed = record.game.setup_plies();
    let mut text: String = tags(record, placed).iter().map(tag_line).collect();
    let mut width = 0;
    for word in movetext(record, placed) {
        let fits = width > 0 && width + 1 + word.len() <= WIDTH;
        width = if fits { width + 1 + word.len() } else { word.len() };
        text.extend([if fits { " " } else { "\n" }, &word]);
    }
    text + "\n\n"
}

fn tags(record: &Record, placed: usize) -> Tags {
    let (game, rules) = (&record.game, record.game.start().rules());
    let array = game.plies().nth(placed).map_or(*game.position(), |(position, _)| position);
    let mut tags = Tags::default();
    for (name, unknown) in ROSTER {
        tags.set(name, unknown);
    }
    tags.set("Result", record.outcome);
    if !rules.play_is_orthodox() || rules.has(Rule::Chess960) || array.in_setup() {
        tags.set("Variant", rules);
    }
    if array != Position::start(rules) || rules.has_setup() || rules.has(Rule::Chess960) {
        tags.set("SetUp", 1);
        tags.set("FEN", fen::write(&array));
    }
    if game.start().in_setup() {
        tags.set("Placement", placement(game, placed));
    }
    for (name, value) in record.tags.iter() {
        let name: String = name.chars().filter(|&letter| is_tag_letter(letter)).collect();
        if !name.is_empty() && !DERIVED.iter().any(|own| own.eq_ignore_ascii_case(&name)) {
            tags.set(&name, value);
        }
    }
    tags
}

/// The name of the set-up and all its plies, even those before the game's own start.
fn placement(game: &Game, placed: usize) -> String {
    let rules = game.start().rules();
    let mut position = Position::start(rules);
    let mut words: Vec<String> =
        rules.parts().filter(|part| part.rules.has_setup()).map(|part| part.name.into()).collect();
    let earlier = plies_between(&position, game.start()).unwrap_or_default();
    for &mv in earlier.iter().chain(&game.moves()[..placed]) {
        words.push(san::write(&position, mv));
        position = position.after(mv);
    }
    words.join(" ")
}

/// Some set-up plies that lead from `from` to `to`, a set-up in progress.
fn plies_between(from: &Position, to: &Position) -> Option<Vec<Move>> {
    if from == to {
        return Some(Vec::new());
    } else if !from.in_setup() || from.men().any(|(square, man)| to.man_at(square) != Some(man)) {
        return None;
    }
    let through = |mv| Some([vec![mv], plies_between(&from.after(mv), to)?].concat());
    from.legal_moves().into_iter().find_map(through)
}

pub(crate) fn tag_line((name, value): (&str, &str)) -> String {
    let value = on_one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}

/// The pieces between which a line may break.
fn movetext(record: &Record, placed: usize) -> Vec<String> {
    // PGN has no way to escape a brace.
    let braced =
        |text: &String| format!("{{{}}}", on_one_line(text).replace('{', "(").replace('}', ")"));
    let mut words: Vec<String> = record.comments.get(&placed).map(braced).into_iter().collect();
    for (index, (position, mv)) in record.game.plies().enumerate().skip(placed) {
        let (number, san) = (position.fullmoves(), san::write(&position, mv));
        words.push(match position.turn() {
            Color::White => format!("{number}. {san}"),
            Color::Black if index == placed => format!("{number}... {san}"),
            Color::Black => san,
        });
        words.extend(record.comments.get(&(index + 1)).map(braced));
    }
    words.push(record.outcome.to_string());
    words
}

fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
