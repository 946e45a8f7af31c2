//! What the crates in `bindings/` need beyond the library's interface. None of it is promised.

use crate::api::{self, Answer, Input, QUESTIONS, view};
use crate::board::{CATALOGUE, Ending, Game, Man, Move, MoveKind, Position, Repair, Rules, Square};
use crate::notation::pgn::Outcome;
use crate::notation::variants::{Variants, built_in_names};
use crate::notation::{diagram, excerpt, fen};
use crate::search::{Bound, Control, Decision, Limits, Report, Searcher};

/// Answers one of the page's questions, with a call of `send` for each JSON value, or refuses it.
/// `question` is its name, with any query. A search ends early once `wants_stop`.
pub fn ask(
    question: &str,
    body: &[u8],
    wants_stop: fn() -> bool,
    mut send: impl FnMut(String),
) -> Result<(), String> {
    let (name, query) = question.split_once('?').unwrap_or((question, ""));
    let known = QUESTIONS.iter().find(|known| known.name == name);
    let known = known.ok_or_else(|| format!("there is no question {}", excerpt(name)))?;
    match (known.ask)(Input { query, body, rival: None }).map_err(|refusal| refusal.to_string())? {
        Answer::Json(text) => send(text),
        Answer::Search(search) => {
            search.run(&Control::stopping_when(Box::new(wants_stop)), |line| {
                send(api::write_json(&line))
            });
        }
    }
    Ok(())
}

/// Gives the engine its chess network, which it needs before it searches. It calls `fetch` with one
/// of the [`variant_networks`] when it first needs that file, and does without if it gets none.
#[cfg(target_family = "wasm")]
pub fn supply_network(
    file: &[u8],
    fetch: fn(&str) -> Option<Vec<u8>>,
) -> Result<(), crate::search::NetworkError> {
    crate::nnue::Network::from_bytes(file).map(|network| network.embed(fetch))
}

/// The names of the built-in variant networks.
#[cfg(target_family = "wasm")]
pub fn variant_networks() -> Vec<String> {
    crate::nnue::Network::variant_names().map(String::from).collect()
}

/// Runs the command line. The first argument is the path of the script that calls this.
#[cfg(not(target_family = "wasm"))]
pub fn main(arguments: Vec<std::ffi::OsString>) -> std::process::ExitCode {
    crate::program::start_as_script(arguments);
    crate::cli::main()
}

/// Searches, and keeps the last exact report on each line, best first.
pub fn analyse(
    searcher: &mut Searcher,
    game: &Game,
    limits: &Limits,
    control: &Control,
) -> (Decision, Vec<Report>) {
    let mut lines = Vec::<Report>::new();
    let decision = searcher.search(game, limits, control, |report| {
        match lines.get_mut(report.rank as usize - 1) {
            Some(old) if report.bound == Bound::Exact => *old = report.clone(),
            Some(_) => {}
            None => lines.push(report.clone()),
        }
    });
    (decision, lines)
}

/// Each move of a report's line, with the position before it.
pub fn along(start: &Position, report: &Report) -> impl Iterator<Item = (Position, Move)> {
    start.along(report.moves.iter().copied())
}

/// A thread with enough stack to search on.
pub fn search_thread() -> std::thread::Builder {
    crate::search::threads::builder()
}

/// The games of a file that can be played, or else the built-in ones.
pub fn names(file: Option<&Variants>) -> Vec<String> {
    match file {
        Some(file) => {
            file.games().filter(|(_, refusal)| refusal.is_none()).map(|it| it.0.into()).collect()
        }
        None => CATALOGUE
            .iter()
            .map(|entry| entry.name)
            .chain(built_in_names())
            .map(String::from)
            .collect(),
    }
}

/// Undoes the last move of `game`, and returns it.
pub fn take_back(game: &mut Game) -> Option<Move> {
    let last = *game.moves().last()?;
    *game = game.first_plies(game.moves().len() - 1);
    Some(last)
}

/// Whether `game` has ended in this way. Several kinds of draw may hold at once, and
/// [`Game::ending`] names only one of them.
pub fn has_ended_by(game: &Game, ending: Ending) -> bool {
    let Some(named) = game.ending() else { return false };
    ending == named || game.winner().is_none() && game.draws().contains(&Some(ending))
}

/// The square that a pawn has just stepped over, whether or not it can be taken there. `start` is
/// the FEN that the game began with, which may name such a square.
pub fn passed_square(game: &Game, start: Option<&str>) -> Option<Square> {
    let (position, rules) = (game.position(), game.position().rules());
    let in_fen = || {
        let draft = fen::read_draft(rules, start?).ok()?;
        let is_dropped = |it: &_| matches!(it, Repair::EnPassant(_));
        draft
            .en_passant
            .first()
            .copied()
            .filter(|_| draft.check(rules).is_ok_and(|it| !it.1.iter().any(is_dropped)))
    };
    let by_move = |mv: Move| {
        let (from, to) = (mv.from(), mv.to());
        let is_pawn = position.man_at(to).is_some_and(|man| rules.is_pawn(man.role()));
        let is_double =
            from.rank().distance(to.rank()) == 2 && from.file().distance(to.file()) % 2 == 0;
        let middle = from.shifted((to.file() - from.file()) / 2, (to.rank() - from.rank()) / 2);
        middle.filter(|_| mv.kind() == MoveKind::Normal && is_pawn && is_double)
    };
    let listed = || position.passage().into_iter().find(|&it| position.man_at(it).is_none());
    position
        .en_passant()
        .or_else(listed)
        .or_else(|| game.moves().last().map_or_else(in_fen, |&mv| by_move(mv)))
}

/// The square with which `text` starts, and what follows it.
pub fn split_square(text: &str) -> Option<(Square, &str)> {
    Square::split_off(text)
}

/// Reads a `Result` tag.
pub fn read_outcome(text: &str) -> Result<Outcome, String> {
    let refusal = || format!("the result {:?} is not 1-0, 0-1, 1/2-1/2 or *", excerpt(text));
    Outcome::read(text).ok_or_else(refusal)
}

/// Where the piece that makes `mv` ends up.
pub fn landing(position: &Position, mv: Move) -> Square {
    position.landing(mv)
}

/// The board in plain text.
pub fn diagram(position: &Position) -> String {
    diagram::draw(position)
}

/// The piece that `man` has promoted from, where that matters.
pub fn origin(rules: Rules, man: Man) -> Option<Man> {
    view::origin(rules, man).map(|role| role.of(man.color()))
}

/// The name under which the page's art may have a picture for `man`.
pub fn picture(rules: Rules, man: Man) -> &'static str {
    view::stand_in(rules, man.role()).unwrap_or_else(|| rules.piece_name(man.role()))
}

/// The number that a piece wears on the page's board.
pub fn badge(rules: Rules, man: Man) -> Option<u8> {
    rules.badge(man).map(|badge| badge.number)
}
