//! A picture of how a piece moves.

use super::{Definition, Payoff, Piece, Side};
use crate::board::{Bitboard, Color, FIFTY_MOVES, Rank, Square};

/// One piece on an open board, and where it may go.
pub(crate) struct Portrait {
    /// White, unless only Black starts with the piece.
    pub(crate) color: Color,
    pub(crate) square: Square,
    /// Pieces for a hopper to hop over.
    pub(crate) screens: Bitboard,
    pub(crate) moves: Bitboard,
    /// Further moves, from where it starts.
    pub(crate) first_moves: Bitboard,
    pub(crate) captures: Bitboard,
}

impl Piece {
    /// Whether it moves as the piece of chess that has its name.
    pub(crate) fn is_usual(&self) -> bool {
        let moves_as_named = self.is_pawn || self.betza == self.role.letter().to_string();
        moves_as_named && self.name == self.role.name() && !self.role.is_extra()
    }
}

impl Definition {
    pub(crate) fn portrait(&self, piece: &Piece) -> Portrait {
        let starts_with_it = |color| self.start.men.contains(&Some(piece.role.of(color)));
        let color =
            Color::from_white(starts_with_it(Color::White) || !starts_with_it(Color::Black));
        let square = color.fold_wb(Square::D4, Square::E5);
        let around = [Square::D6, Square::F6, Square::F4, Square::B2, Square::B4];
        let screens = around.into_iter().filter(|_| piece.hops());
        let screens = screens.map(|it| color.fold_wb(it, it.rotate_180())).collect();
        let [moves, mut first_moves, captures] = piece.reach(color, square, screens);
        if piece.is_pawn {
            first_moves = moves.shift(color.fold_wb(8, -8));
        }
        if self.side(color).double_steps.is_empty() {
            first_moves = Bitboard::EMPTY;
        }
        Portrait { color, square, screens, moves, first_moves: first_moves & !moves, captures }
    }

    /// The rules that are no piece's own, in sentences, as far as they differ from chess.
    pub(crate) fn departures(&self) -> Vec<String> {
        let (goals, mut all) = (&self.goals, Vec::new());
        let mut add = |applies: bool, sentence: String| all.extend(applies.then_some(sentence));
        let outcome = |payoff| ["loses", "draws", "wins"][payoff as usize];
        for color in Color::ALL {
            let name = color.fold_wb("White", "Black");
            if let Some(flag) = &goals.flag {
                let bearers: Vec<_> =
                    self.army.iter().filter(|it| flag.bearers[color].has(it.role)).collect();
                let bearer = if let [only] = bearers[..] { &only.name } else { "piece" };
                let pieces = match flag.count {
                    0 | 1 => format!("one {bearer}"),
                    count => format!("{count} {bearer}s"),
                };
                let zone = listed(flag.zones[color]);
                add(
                    flag.zones[color].any(),
                    format!("{name} wins by bringing {pieces} to {zone}."),
                );
            }
            let checks = self.checks_in(&self.start)[color as usize];
            add(goals.counts_checks, format!("{name} wins with check number {checks}."));
            let choices: Vec<&str> =
                self.side(color).promotions.iter().map(|&it| &*self.army[it].name).collect();
            let has_promoters = self.army.iter().any(|piece| self.promotes(piece.role, color));
            let Side { promotion_zone, double_steps, triple_steps, .. } = *self.side(color);
            for (zone, usual, what) in [
                (promotion_zone, Some(Rank::Eighth), "promotes on"),
                (double_steps, Some(Rank::Second), "has a double step from"),
                (triple_steps, None, "has a triple step from"),
            ] {
                let usual = usual.map_or(Bitboard::EMPTY, |rank| color.relative_rank(rank).into());
                let place = if zone.any() { listed(zone) } else { "no square".into() };
                add(has_promoters && zone != usual, format!("{name} {what} {place}."));
            }
            add(!has_promoters, format!("No piece of {name}'s promotes: see pawnTypes."));
            add(
                has_promoters && choices != ["knight", "bishop", "rook", "queen"],
                match choices[..] {
                    [] => format!("{name} has nothing to promote to: see promotionPieceTypes."),
                    _ => format!("{name} promotes to: {}.", choices.join(", ")),
                },
            );
        }
        let flag = goals.flag.as_ref();
        add(flag.is_some_and(|it| it.allows_reply), "The other side gets one more move.".into());
        add(flag.is_some_and(|it| it.must_be_safe), "The piece must be safe there.".into());
        add(
            goals.checkmate != Payoff::Loss,
            format!("The side that is mated {}.", outcome(goals.checkmate)),
        );
        add(
            goals.stalemate != Payoff::Draw,
            format!("The side that is stalemated {}.", outcome(goals.stalemate)),
        );
        add(!self.may_check, "No move may give check.".into());
        add(self.must_capture, "A side that can capture must do so.".into());
        add(self.castling.is_none() || self.start.castling.is_empty(), "Nobody castles.".into());
        add(
            goals.move_limit != Some(FIFTY_MOVES),
            goals.move_limit.map_or("No limit on idle moves ends the game.".into(), |plies| {
                format!("The fifty-move rule is one of {} moves.", plies / 2)
            }),
        );
        add(
            goals.repetitions != Some(3),
            goals.repetitions.map_or("A repetition does not end the game.".into(), |count| {
                format!("A position that occurs {count} times is a draw.")
            }),
        );
        for piece in self.army.iter() {
            let arises = |color| {
                self.start.men.contains(&Some(piece.role.of(color)))
                    || self.side(color).promotions.contains(&piece.role)
            };
            add(
                !Color::ALL.into_iter().any(arises),
                format!("The {} never reaches the board: see startFen.", piece.name),
            );
        }
        for piece in self.army.iter().filter(|piece| piece.is_muddled) {
            add(
                true,
                format!(
                    "As in Fairy-Stockfish, the {} has more moves than {} means: each of its rides and \
                 hops reaches all of its squares on that line.",
                    piece.name, piece.betza
                ),
            );
        }
        all
    }
}

/// Whole ranks by number, and other squares by name.
fn listed(squares: Bitboard) -> String {
    let is_whole = |rank: Rank| Bitboard::from(rank).is_subset(squares);
    let ranks = Rank::ALL.into_iter().filter(|&rank| is_whole(rank)).map(|it| format!("rank {it}"));
    let others = squares.into_iter().filter(|it| !is_whole(it.rank())).map(|it| it.to_string());
    ranks.chain(others).collect::<Vec<_>>().join(" or ")
}
