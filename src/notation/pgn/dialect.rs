//! SAN as we write it, and where Cute Chess departs from it.

use super::movetext::{Movetext, is_null_move};
use crate::board::{Move, MoveKind, Position};
use crate::notation::{MoveError, excerpt, san};

#[derive(Clone, Copy)]
pub(super) enum Dialect {
    San,
    /// Cute Chess's for shogi: `Bxh8+` promotes, that piece is then `+B`, and no check is marked.
    Shogi,
}

impl Dialect {
    /// That of a game's moves, which are played from `start`. A plus is legal in both, so
    /// only the whole game can tell.
    pub(super) fn of(movetext: &Movetext, start: &Position) -> Dialect {
        let fits = |dialect: Dialect, is_marked: fn(&Position, &str) -> bool| {
            let mut words =
                movetext.moves().map(|token| token.text).take_while(|text| !is_null_move(text));
            let play = |position: Position, text| {
                let next = position.after(dialect.read(&position, text).ok()?);
                is_marked(&next, text).then_some(next)
            };
            words.try_fold(*start, play).is_some()
        };
        let marks_checks = |next: &Position, text: &str| {
            next.king_is_in_check() == text.trim_end_matches(['!', '?']).ends_with(['+', '#'])
        };
        let has_flips = start.rules().definition().is_some_and(|game| game.flips.is_some());
        match has_flips && !fits(Dialect::San, marks_checks) && fits(Dialect::Shogi, |_, _| true) {
            true => Dialect::Shogi,
            false => Dialect::San,
        }
    }

    pub(super) fn read(self, position: &Position, text: &str) -> Result<Move, MoveError> {
        if matches!(self, Dialect::San) || text.contains('@') {
            return san::read(position, text)
                .or_else(|error| odd_castling(position, text).ok_or(error));
        }
        let bare = text.trim_end_matches(['!', '?']).replace('x', "");
        let mut moves = position.legal_moves();
        moves.retain(|&mv| mv.dropped().is_none() && shogi_forms(position, mv).contains(&bare));
        match moves[..] {
            [mv] => Ok(mv),
            [] => Err(MoveError::Illegal(excerpt(text))),
            _ => Err(MoveError::Ambiguous(excerpt(text))),
        }
    }
}

/// Cute Chess castles by `Ki1` in Janus Chess, and by `O-Q-O` or `O-M-O` in Modern Chess, after the
/// piece that starts on that side of the king.
fn odd_castling(position: &Position, text: &str) -> Option<Move> {
    let (text, us) = (text.trim_end_matches(['+', '#', '!', '?']), position.turn());
    position.rules().is_defined().then_some(())?;
    position.legal_moves().into_iter().find(|&mv| {
        mv.castling_side().is_some_and(|side| match text {
            "O-Q-O" => side.is_king_side() == us.is_white(),
            "O-M-O" => side.is_king_side() != us.is_white(),
            _ => mv.gated().is_none() && text == format!("K{}", position.landing(mv)),
        })
    })
}

/// The texts of a move, with each part of its first square, and no mark of a capture.
fn shogi_forms(position: &Position, mv: Move) -> [String; 4] {
    let (man, from, to) = (position.mover(mv), mv.from(), mv.to());
    let letter = position.rules().role_letter(man.origin().unwrap_or(man.role()));
    let [was, becomes] = [man.origin().is_some(), mv.kind() == MoveKind::PiecePromotion]
        .map(|is_promoted| if is_promoted { "+" } else { "" });
    [String::new(), from.file().to_string(), from.rank().to_string(), from.to_string()]
        .map(|hint| format!("{was}{letter}{hint}{to}{becomes}"))
}
