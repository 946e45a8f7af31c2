//! Writes a game in PGN's export format.

use super::movetext::starts_game;
use super::{DEFINITION_TAG, Node, Record, Tags, Tree, is_tag_letter, variant};
use crate::board::{Color, Move, Position, Rule};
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
const DERIVED: [&str; 6] = ["Result", "Variant", DEFINITION_TAG, "SetUp", "FEN", "Placement"];

/// The PGN of `record`, with a blank line after it, so that games can be joined into a file.
///
/// Set-up plies go into the `Placement` tag, where only the last one can keep its comment. Whatever
/// the tags and comments hold, the result is valid PGN.
pub fn write(record: &Record) -> String {
    write_with(record, san::write)
}

/// As [`write()`], with the moves in another notation.
pub(crate) fn write_with(record: &Record, notation: fn(&Position, Move) -> String) -> String {
    let mut tree = Tree::from(&record.game);
    (tree.tags, tree.outcome) = (record.tags.clone(), record.outcome);
    let plies = record.game.setup_plies()..=record.game.moves().len();
    for (&node, comment) in record.comments.range(plies) {
        tree[node].comments.push(comment.replace('{', "("));
    }
    write_tree_with(&tree, notation)
}

/// As [`write()`], with variations and marks.
///
/// The `Placement` tag takes the set-up as far as the first ply that has a variation, a mark or a
/// comment before it. The rest of the set-up is then written as moves.
pub fn write_tree(tree: &Tree) -> String {
    write_tree_with(tree, san::write)
}

fn write_tree_with(tree: &Tree, notation: fn(&Position, Move) -> String) -> String {
    let is_plain = |&node: &usize| {
        let (node, Some(parent)) = (&tree[node], tree[node].parent()) else { return true };
        let parent = &tree[parent];
        let is_alone = parent.children().len() == 1 && parent.unread().is_empty();
        let is_bare = parent.comments.is_empty() && node.before.is_empty() && node.marks.is_empty();
        parent.position().in_setup() && is_alone && is_bare
    };
    let placed: Vec<usize> = tree.main_line().take_while(is_plain).collect();
    let text = tags(tree, &placed).iter().map(tag_line).collect();
    let mut writer =
        Writer { text, notation, width: 0, opens: false, needs_number: true, has_moves: false };
    writer.movetext(tree, placed[placed.len() - 1]);
    writer.text + "\n\n"
}

/// `placed` is the root, and the nodes of the plies that the `Placement` tag takes.
fn tags(tree: &Tree, placed: &[usize]) -> Tags {
    let (start, array) = (tree[Tree::ROOT].position(), *tree[placed[placed.len() - 1]].position());
    let rules = start.rules();
    let mut tags = Tags::default();
    for (name, unknown) in ROSTER {
        tags.set(name, unknown);
    }
    tags.set("Result", tree.outcome);
    if let Some(given) = tree.tags.get("Variant").filter(|tag| variant::names(tag, rules)) {
        tags.set("Variant", given);
    } else if !rules.play_is_orthodox() || rules.has(Rule::Chess960) || array.in_setup() {
        tags.set("Variant", variant::write(rules));
    }
    if rules.needs_a_file() {
        tags.set(DEFINITION_TAG, rules.portable());
    }
    if array != Position::start(rules) || rules.has_setup() || rules.has(Rule::Chess960) {
        tags.set("SetUp", 1);
        tags.set("FEN", fen::write(&array));
    }
    if start.in_setup() {
        tags.set("Placement", placement(start, placed.iter().filter_map(|&node| tree[node].mv())));
    }
    for (name, value) in tree.tags.iter() {
        let name: String = name.chars().filter(|&letter| is_tag_letter(letter)).collect();
        if !name.is_empty() && !DERIVED.iter().any(|own| own.eq_ignore_ascii_case(&name)) {
            tags.set(&name, value);
        }
    }
    tags
}

/// The name of the set-up and all its plies, even those before the game's own start.
fn placement(start: &Position, plies: impl Iterator<Item = Move>) -> String {
    let rules = start.rules();
    let mut position = Position::start(rules);
    let mut words: Vec<String> =
        rules.parts().filter(|part| part.rules.has_setup()).map(|part| part.name.into()).collect();
    let earlier = plies_between(&position, start).unwrap_or_default();
    for mv in earlier.into_iter().chain(plies) {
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

/// What is still to be written.
enum Task<'a> {
    /// A node's move, with what is said about it.
    Move(usize),
    /// All that follows a node.
    Rest(usize),
    Unread(&'a str),
    Open,
    Close,
}

struct Writer {
    text: String,
    notation: fn(&Position, Move) -> String,
    /// The bytes on the last line.
    width: usize,
    /// Whether the next word starts a variation.
    opens: bool,
    /// Whether a move of Black's would need its number.
    needs_number: bool,
    has_moves: bool,
}

impl Writer {
    /// Keeps its own stack, as a tree may be deeper than a thread's.
    fn movetext(&mut self, tree: &Tree, start: usize) {
        self.comments(&tree[start].comments);
        let mut tasks = vec![Task::Rest(start)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Move(node) => self.mv(tree, &tree[node]),
                Task::Rest(node) => plan(&tree[node], &mut tasks),
                Task::Unread(text) => self.word(text),
                Task::Open => (self.opens, self.needs_number) = (true, true),
                Task::Close => {
                    self.text.push(')');
                    (self.width, self.needs_number) = (self.width + 1, true);
                }
            }
        }
        self.word(&tree.outcome.to_string());
    }

    fn mv(&mut self, tree: &Tree, node: &Node) {
        let (Some(parent), Some(mv)) = (node.parent(), node.mv()) else { return };
        self.comments(&node.before);
        let position = tree[parent].position();
        let (number, san) = (position.fullmoves(), (self.notation)(position, mv));
        self.word(&match position.turn() {
            _ if position.in_setup() => san,
            Color::White => format!("{number}. {san}"),
            Color::Black if self.needs_number => format!("{number}... {san}"),
            Color::Black => san,
        });
        (self.needs_number, self.has_moves) = (false, true);
        node.marks.iter().for_each(|mark| self.word(&format!("${mark}")));
        self.comments(&node.comments);
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.word(&braced(comment));
            self.needs_number = true;
        }
    }

    fn word(&mut self, word: &str) {
        let bracket = if std::mem::take(&mut self.opens) { "(" } else { "" };
        let length = bracket.len() + word.len();
        // At the start of a line these would be taken for an escape, or for the next game.
        let clings = word.starts_with(['%', '#']) || self.has_moves && starts_game(word);
        let fits = self.width + 1 + length <= WIDTH || clings && bracket.is_empty();
        let stays = self.width > 0 && fits;
        self.width = if stays { self.width + 1 + length } else { length };
        self.text.extend([if stays { " " } else { "\n" }, bracket, word]);
    }
}

/// Adds what follows `node` to the stack, so the last of it first.
fn plan<'a>(node: &'a Node, tasks: &mut Vec<Task<'a>>) {
    let Some((&next, variations)) = node.children().split_first() else {
        return tasks.extend(node.unread().iter().map(|text| Task::Unread(text)));
    };
    tasks.push(Task::Rest(next));
    for text in node.unread().iter().rev() {
        tasks.extend([Task::Close, Task::Unread(text), Task::Open]);
    }
    for &first in variations.iter().rev() {
        tasks.extend([Task::Close, Task::Rest(first), Task::Move(first), Task::Open]);
    }
    tasks.push(Task::Move(next));
}

/// PGN has no way to escape a closing brace.
pub(super) fn braced(comment: &str) -> String {
    match on_one_line(comment) {
        text if text.contains('}') => format!("{{{}}}", text.replace('{', "(").replace('}', ")")),
        text => format!("{{{text}}}"),
    }
}

fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
