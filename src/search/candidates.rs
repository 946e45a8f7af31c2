//! The moves that a search chooses among.

use std::borrow::Cow;
use std::cmp::Reverse;

use crate::board::{Ending, Game, Move, Position, Searchable, on_board};
use crate::tablebase::{Outlook, Tablebases};

/// The legal moves that are `wanted`, or all if none is. The one that the table has `packed` is first.
pub(super) fn candidates(position: &Position, wanted: &[Move], packed: u16) -> Vec<Move> {
    let mut moves = position.legal_moves();
    if moves.iter().any(|mv| wanted.contains(mv)) {
        moves.retain(|mv| wanted.contains(mv));
    }
    let tt_move =
        on_board!(position, it => it.unpack(packed).map(Into::into), it => it.unpack(packed));
    moves.sort_by_key(|&mv| Some(mv) != tt_move);
    moves
}

/// Sorts `moves` by what the endgame tables say, and keeps those that could get one of `lines`.
pub(super) fn rank_by_tables(
    tablebases: &Tablebases,
    game: &Game,
    moves: &mut Vec<Move>,
    lines: usize,
) -> Vec<Outlook> {
    let Some(outlooks) = tablebases.outlooks(game, moves) else { return Vec::new() };
    let mut ranked: Vec<_> = outlooks.into_iter().zip(moves.drain(..)).collect();
    ranked.sort_by_key(|&(outlook, _)| Reverse(outlook));
    let worst = ranked[lines - 1].0;
    ranked.retain(|&(outlook, _)| outlook >= worst);
    moves.extend(ranked.iter().map(|&(_, mv)| mv));
    ranked.into_iter().map(|(outlook, _)| outlook).collect()
}

/// Whoever asks for a move in a game already drawn means to play on, so the draw is forgotten.
pub(super) fn playing_on(game: &Game) -> Cow<'_, Game> {
    match game.ending() {
        Some(Ending::FiftyMoves | Ending::MoveLimit) => {
            Cow::Owned(Game::new(game.position().with_clock_reset()))
        }
        Some(
            Ending::Repetition | Ending::RepetitionLimit | Ending::PerpetualCheck | Ending::Chase,
        ) => Cow::Owned(Game::new(*game.position())),
        _ => Cow::Borrowed(game),
    }
}

/// The search cannot tell a chase from a draw, so this leaves out the moves that lose by one, at once
/// or after the reply.
pub(super) fn avoid_chasing(game: &Game, moves: &mut Vec<Move>) {
    let rules = game.position().rules().definition();
    if !rules.is_some_and(|it| it.goals.repetition.forbids_chasing) {
        return;
    }
    let after =
        |game: &Game, mv| Some(game.clone()).and_then(|mut next| next.play(mv).ok().map(|()| next));
    let is_lost = |next: &Game| {
        next.ending() == Some(Ending::Chase) && next.winner() != Some(game.position().turn())
    };
    let loses = |mv| {
        after(game, mv).is_some_and(|next| {
            let repeats =
                |reply: &Move| next.earlier_keys().contains(&next.position().after(*reply).key());
            let replies = next.position().legal_moves().into_iter().filter(repeats);
            is_lost(&next) || replies.filter_map(|reply| after(&next, reply)).any(|it| is_lost(&it))
        })
    };
    let sound: Vec<Move> = moves.iter().copied().filter(|&mv| !loses(mv)).collect();
    if !sound.is_empty() {
        *moves = sound;
    }
}
