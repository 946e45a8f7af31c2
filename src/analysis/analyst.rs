//! The searches behind reviews and puzzles, and whether a line depends on a game's own rule.

use std::sync::Arc;

use crate::board::{Color, Game, Move, MoveKind, Position, Rules};
use crate::nnue::Network;
use crate::notation::{fen, san};
use crate::search::{Control, Limits, Report, Score, Searcher};

/// The centipawns over which the odds grow by a factor of e. It is far wider than in the engine's
/// own games, as people throw away more.
const SPREAD: f64 = 270.0;
/// By how much a line must be worse in chess, as a share of the point, for a rule to be its point.
const RULE_WORTH: f64 = 0.05;

/// The share of the point that a person can expect with this score.
pub(crate) fn expected_score(score: Score) -> f64 {
    match score {
        Score::Centipawns(score) => 1.0 / (1.0 + (-f64::from(score) / SPREAD).exp()),
        Score::Mate(moves) => f64::from(moves > 0),
    }
}

/// What a search found, for the side to move.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) score: Score,
    pub(crate) line: Vec<Move>,
}

impl Finding {
    /// `None` if `control` stopped the search.
    pub(crate) fn of(
        searcher: &mut Searcher,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Option<Finding> {
        let mut line = Vec::new();
        // An iteration that was cut short may report no more than the start of the last line.
        let keep_line = |report: &Report| {
            if !line.starts_with(&report.moves) {
                line.clone_from(&report.moves);
            }
        };
        let score = searcher.search(game, limits, control, keep_line).score;
        (!control.is_stopped()).then_some(Finding { score, line })
    }
}

/// Where a line depends on a rule that chess lacks.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub(crate) sentence: String,
    /// What the line's side could expect from there in chess.
    pub(crate) share_in_chess: f64,
}

/// Searches under a game's rules and, for comparison, under those of chess.
pub(crate) struct Analyst {
    own: Searcher,
    /// A searcher forgets everything when its game changes, so chess has one of its own.
    orthodox: Option<Searcher>,
    network: Arc<Network>,
    pub(crate) control: Control,
}

impl Analyst {
    pub(crate) fn new(network: Arc<Network>, control: Control) -> Analyst {
        Analyst { own: Searcher::with_network(network.clone()), orthodox: None, network, control }
    }

    /// Makes what follows independent of all that came before.
    pub(crate) fn clear(&mut self) {
        self.own.clear();
        self.orthodox.iter_mut().for_each(Searcher::clear);
    }

    /// The best of `moves`, or of all if there are none. `None` once it is stopped.
    pub(crate) fn search(&mut self, game: &Game, moves: Vec<Move>, nodes: u64) -> Option<Finding> {
        let limits = Limits { nodes: Some(nodes), moves, ..Limits::default() };
        Finding::of(&mut self.own, game, &limits, &self.control)
    }

    /// The first of `line`'s first `plies` at which chess would go another way, and worse for the
    /// side that starts it: that side plays a move that chess lacks, or the other has lost the
    /// answer that it would have in chess.
    pub(crate) fn point(
        &mut self,
        start: &Position,
        finding: &Finding,
        plies: usize,
        nodes: u64,
    ) -> Option<Point> {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        for Departure { position, in_chess, mv } in departures(start, &finding.line, plies) {
            let searcher =
                self.orthodox.get_or_insert_with(|| Searcher::with_network(self.network.clone()));
            let chess = Finding::of(searcher, &Game::new(in_chess), &limits, &self.control)?;
            let is_ours = position.turn() == start.turn();
            let share_in_chess = if is_ours {
                expected_score(chess.score)
            } else {
                1.0 - expected_score(chess.score)
            };
            if expected_score(finding.score) - share_in_chess < RULE_WORTH {
                continue;
            }
            let sentence = match chess.line.first() {
                _ if is_ours => allowed(&position, mv?),
                Some(&answer) if !position.is_legal(answer) => {
                    forbidden(&position, &in_chess, answer)
                }
                _ => continue,
            };
            return Some(Point { sentence, share_in_chess });
        }
        None
    }
}

/// A position on a line at which chess may go another way.
pub(crate) struct Departure {
    position: Position,
    in_chess: Position,
    /// The line's move, unless it has ended.
    mv: Option<Move>,
}

/// The positions before the first `plies` of `line` at which its first side plays a move that chess
/// lacks, or the other side lacks a move that chess has. It takes no search.
pub(crate) fn departures(
    start: &Position,
    line: &[Move],
    plies: usize,
) -> impl Iterator<Item = Departure> {
    let mut position = *start;
    let moves = line.iter().copied().map(Some).chain([None]).take(plies).enumerate();
    moves.filter(|_| !start.rules().play_is_orthodox()).filter_map(move |(ply, mv)| {
        let next = mv.map_or(position, |mv| position.after(mv));
        let position = std::mem::replace(&mut position, next);
        let in_chess = recast(&position, Rules::CHESS)?;
        let departs = match ply % 2 {
            // Chess may see a check from a hobbled knight, and then forbids nearly everything.
            0 => in_chess.in_check() == position.in_check() && !in_chess.is_legal(mv?),
            _ => in_chess.legal_moves().into_iter().any(|mv| !position.is_legal(mv)),
        };
        departs.then_some(Departure { position, in_chess, mv })
    })
}

/// The same pieces in another game, with no jump counts, if they make a position there.
pub(crate) fn recast(position: &Position, rules: Rules) -> Option<Position> {
    // A game from a file has no position of chess to be compared with.
    (position.rules().base() == rules.base()).then_some(())?;
    let mut draft = fen::draft_of(position, rules).ok()?;
    draft.jumps.clear();
    Some(draft.check(rules).ok()?.0)
}

fn allowed(position: &Position, mv: Move) -> String {
    let text = numbered(position, mv);
    match mv.kind() {
        MoveKind::PawnJump => return format!("The point is the pawn jump {text}."),
        MoveKind::PawnSwap => return format!("The point is the pawn swap {text}."),
        _ => {}
    }
    let allows = |rules| recast(position, rules).is_some_and(|it| it.is_legal(mv));
    let part = position.rules().parts().map(|part| part.rules).find(|&rules| allows(rules));
    let title = part.unwrap_or(position.rules()).title();
    format!("The point is {text}, which is no move in chess but is in {title}.")
}

fn forbidden(position: &Position, in_chess: &Position, answer: Move) -> String {
    let squares = (Some(answer.from()), Some(answer.to()));
    let objection = position.objections().into_iter().find(|it| (it.from, it.to) == squares);
    let reason = objection.map(|it| format!(" {}", it.reason)).unwrap_or_default();
    let (answer, title) = (numbered(in_chess, answer), position.rules().title());
    format!("In chess the answer would be {answer}, which {title} forbids.{reason}")
}

/// A move as prose gives it: `12. Nf3` or `12... Nf6`.
pub(crate) fn numbered(position: &Position, mv: Move) -> String {
    let dots = if position.turn() == Color::White { "." } else { "..." };
    format!("{}{dots} {}", position.fullmoves(), san::write(position, mv))
}
