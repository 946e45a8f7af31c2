//! What is measured only in the games that have a certain rule.

use super::summary::Summary;
use crate::board::{Game, Man, Move, MoveKind, Position, Rank, Rule, Rules, Square};
use crate::notation::fen;
use crate::search::Searcher;
use crate::search::openings::white_score;

pub(super) const WORTH_NODES: u64 = 10_000;

/// The plies after the set-up, each with the position before it.
pub(super) type Plies<'a> = &'a [(Position, Move)];

pub(super) fn measure(summary: &mut Summary, plies: Plies, searchers: &mut [Searcher; 2]) {
    let rules = summary.rules;
    if rules.set.has_pawn_jumps() {
        new_move(summary, "jump", plies, |_, mv| mv.kind() == MoveKind::PawnJump);
    }
    if rules.set.has_pawn_jumps() && !rules.is_defined() {
        worth_of_a_jump(summary, plies, searchers);
    }
    if rules.has(Rule::FileSharing) {
        swaps(summary, plies);
    }
    if rules.has(Rule::Nimble) {
        skill(summary, plies);
    }
    if rules.has(Rule::NimbleDuck) {
        new_move(summary, "move that needs ducking", plies, needs_ducking);
    }
}

fn new_move(
    summary: &mut Summary,
    name: &str,
    plies: Plies,
    is_one: impl Fn(&Position, Move) -> bool,
) {
    let offers =
        |position: &Position| position.legal_moves().into_iter().any(|mv| is_one(position, mv));
    let legal = plies.iter().filter(|(position, _)| offers(position)).count();
    let chosen = plies.iter().filter(|(position, mv)| is_one(position, *mv)).count();
    summary.share(&format!("plies at which a {name} is legal (%)"), legal, plies.len());
    summary.share(&format!("of those, plies at which a {name} is played (%)"), chosen, legal);
    summary.share(&format!("games in which a {name} is played (%)"), chosen > 0, 1);
}

fn swaps(summary: &mut Summary, plies: Plies) {
    let is_swap = |mv: Move| mv.kind() == MoveKind::PawnSwap;
    let own_rank = |position: &Position, mv: Move| {
        position.rules().size().relative_rank(position.turn(), mv.from().rank())
    };
    new_move(summary, "swap", plies, |_, mv| is_swap(mv));
    new_move(summary, "swap from the 4th rank", plies, |position, mv| {
        is_swap(mv) && own_rank(position, mv) == Rank::Fourth
    });
    new_move(summary, "swap from beyond the 4th rank", plies, |position, mv| {
        is_swap(mv) && own_rank(position, mv) > Rank::Fourth
    });
}

/// At the first chance of a jump, by how much a search likes the position better than in chess.
fn worth_of_a_jump(summary: &mut Summary, plies: Plies, [with, without]: &mut [Searcher; 2]) {
    let may_jump = |position: &&Position| {
        position.legal_moves().iter().any(|mv| mv.kind() == MoveKind::PawnJump)
    };
    let gain = plies.iter().map(|(position, _)| position).find(may_jump).and_then(|position| {
        let in_chess = fen::read(Rules::CHESS, &fen::write(position)).ok()?;
        let score = |searcher, position| white_score(searcher, &Game::new(position), WORTH_NODES);
        Some((score(with, *position)? - score(without, in_chess)?) * position.turn().fold_wb(1, -1))
    });
    let measure = "gain over chess for the first side that may jump (centipawns)";
    summary.add(measure, gain.map_or(0.0, f64::from), gain.is_some().into());
}

fn needs_ducking(position: &Position, mv: Move) -> bool {
    position.rules().is_jumper(position.mover(mv).role())
        && !position.without(Rule::NimbleDuck).is_legal(mv)
}

fn skill(summary: &mut Summary, plies: Plies) {
    let rules = summary.rules;
    let is_jumper = |(_, man): &(Square, Man)| rules.is_jumper(man.role());
    let at_start: Vec<_> =
        plies.iter().take(1).flat_map(|(start, _)| start.men().filter(is_jumper)).collect();
    let promoted = plies
        .iter()
        .filter(|(_, mv)| {
            mv.is(MoveKind::Promotion) && mv.promotion().is_some_and(|role| rules.is_jumper(role))
        })
        .count();
    let dropped = plies.iter().filter_map(|(_, mv)| mv.dropped().or(mv.gated()));
    let dropped = dropped.filter(|&role| rules.is_jumper(role)).count();
    for count in [1, 3, Man::MAX_JUMPS] {
        let reaches = |(position, mv): &&(Position, Move)| {
            let arrived = position.after(*mv).man_at(mv.to());
            position.mover(*mv).jumps() < count && arrived.is_some_and(|man| man.jumps() == count)
        };
        let already = at_start.iter().filter(|(_, man)| man.jumps() >= count).count();
        let reached = already + plies.iter().filter(reaches).count();
        summary.share(
            &format!("jumpers whose count reaches {count} (%)"),
            reached,
            at_start.len() + promoted + dropped,
        );
    }
}
