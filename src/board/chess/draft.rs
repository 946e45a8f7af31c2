//! The check that makes a [`Draft`] a position.

use super::attacks::king_is_attacked;
use super::pawns::pawn_step;
use super::{Bitboard, Men, Position, Rank, Square};
use crate::board::draft::MAX_MEN;
use crate::board::{
    CastlingRight, Color, Draft, Man, PositionError, Repair, Role, Rule, RuleSet, Searchable,
};

impl Draft {
    pub(in crate::board) fn check_as_chess(
        &self,
        rules: RuleSet,
    ) -> Result<(Position, Vec<Repair>), PositionError> {
        let mut men = Men::EMPTY;
        for (square, man) in self.skilled_men() {
            if man.role().is_extra() && !rules.has(Rule::Nimble) {
                return Err(PositionError::ExtraJumper(man.role(), square));
            }
            square.try_into().into_iter().for_each(|square| men.put(man.into(), square));
        }
        self.check_pieces(rules, &men)?;
        let (halfmoves, fullmoves) = self.counters();
        let position = Position::from_men(rules, men, self.turn);
        Ok(self.grant_rights(Position { halfmoves, fullmoves, ..position }))
    }

    fn check_pieces(&self, rules: RuleSet, men: &Men) -> Result<(), PositionError> {
        for color in Color::ALL {
            match (men.of(color, Role::King).count(), men.side(color).count()) {
                (1, ..=MAX_MEN) => {}
                (1, all) => return Err(PositionError::TooManyMen(color, all)),
                (kings, _) => return Err(PositionError::Kings(color, kings)),
            }
        }
        if let Some(square) = (men.all(Role::Pawn) & Bitboard::BACKRANKS).first() {
            return Err(PositionError::PawnOnBackRank(square.into()));
        }
        if king_is_attacked(men, rules, !self.turn) {
            return Err(PositionError::OppositeCheck(!self.turn));
        }
        Ok(())
    }

    /// The position of a set-up, if some plies lead to it. Each only adds men, so few are worth
    /// following.
    pub(in crate::board) fn find_setup(&self, rules: RuleSet) -> Option<(Position, Vec<Repair>)> {
        let sorted = |mut men: Vec<Man>| {
            men.sort_by_key(|man| man.bits());
            men
        };
        let unplaced = sorted(self.unplaced.clone()?);
        let is_there =
            |(square, man): (crate::board::Square, Man)| self.men[square.to_usize()] == Some(man);
        let mut open = vec![Position::start(rules)];
        while let Some(position) = open.pop() {
            if position.men().count() == self.men().count()
                && position.men().all(is_there)
                && self.skilled_men().eq(self.men())
                && position.turn == self.turn
                && sorted(position.unplaced()) == unplaced
            {
                let (granted, repairs) = self.grant_rights(position);
                return (granted == position).then_some((position, repairs));
            }
            let children = position.legal_moves().into_iter().map(|mv| position.after(mv));
            open.extend(children.filter(|next| next.in_setup() && next.men().all(is_there)));
        }
        None
    }

    fn grant_rights(&self, mut position: Position) -> (Position, Vec<Repair>) {
        let mut repairs = Vec::new();
        position.castling = self.castling_rooks(&position, &mut repairs);
        for &listed in &self.en_passant {
            match listed.try_into() {
                Ok(square) if follows_double_step(&position, square) => {
                    position.offer_en_passant(square);
                }
                _ => repairs.push(Repair::EnPassant(listed)),
            }
        }
        (position, repairs)
    }

    fn castling_rooks(&self, position: &Position, repairs: &mut Vec<Repair>) -> Bitboard {
        let mut rooks = Bitboard::EMPTY;
        for &(color, right) in &self.castling {
            let king = position.men.king(color);
            let rook = match right {
                CastlingRight::Outermost(side) => position.outermost_rook(color, side),
                CastlingRight::On(file) => {
                    file.try_into().ok().map(|file| Square::from_coords(file, color.backrank()))
                }
            };
            let is_only_rook_on_its_side = |rook: &Square| {
                let rival = |other| other != *rook && (other > king) == (*rook > king);
                king.rank() == color.backrank()
                    && position.men.of(color, Role::Rook).contains(*rook)
                    && !(rooks & color.backrank()).into_iter().any(rival)
            };
            let repair = match rook.filter(is_only_rook_on_its_side) {
                None => Repair::CastlingWithoutRook(color),
                Some(rook) => {
                    rooks.add(rook);
                    continue;
                }
            };
            if !repairs.contains(&repair) {
                repairs.push(repair);
            }
        }
        rooks
    }
}

/// Whether an enemy pawn could just have stepped over `square`.
fn follows_double_step(position: &Position, square: Square) -> bool {
    let (us, step) = (position.turn, pawn_step(position.turn));
    let man_at = |offset| square.offset(offset).and_then(|square| position.men.at(square));
    square.rank() == us.relative_rank(Rank::Sixth)
        && man_at(-step) == Some(Role::Pawn.piece(!us))
        && man_at(0).is_none()
        && man_at(step).is_none()
}
