//! An unchecked description of a position, and the one check that makes it a [`Position`].

use super::attacks::{king_is_attacked, pawn_step};
use super::defined::Definition;
use super::men::Men;
use super::{Bitboard, CastlingSide, Color, File, Man, Position, Rank, Role, Rule, Rules, Square};

/// The most men that one side may have.
const MAX_MEN: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) men: [Option<Man>; 64],
    /// The men in brackets, if there are brackets.
    pub(crate) unplaced: Option<Vec<Man>>,
    pub(crate) turn: Color,
    pub(crate) castling: Vec<(Color, CastlingRight)>,
    pub(crate) en_passant: Option<Square>,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
    pub(crate) jumps: Vec<(Square, u8)>,
    /// In a game from a file: further squares of the en passant field, and by colour the checks
    /// that are left to give.
    pub(crate) passage: Bitboard,
    pub(crate) checks: Option<[u8; 2]>,
}

/// Which rook a castling right is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CastlingRight {
    Outermost(CastlingSide),
    On(File),
}

/// Why men on a board do not make a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// This side has this many kings.
    #[error("{0} has {1} kings, and needs exactly one")]
    Kings(Color, usize),
    /// This side has this many men, which is over sixteen.
    #[error("{0} has {1} pieces, and may have at most {MAX_MEN}")]
    TooManyMen(Color, usize),
    /// A pawn stands on this square of the first or last rank.
    #[error("the pawn on {0} stands on a back rank")]
    PawnOnBackRank(Square),
    /// This side is in check, and is not to move.
    #[error("{0} is in check but is not to move")]
    OppositeCheck(Color),
    /// The game has no such man as the one on this square.
    #[error("the {name} on {1} exists only in the nimble games", name = .0.name())]
    ExtraJumper(Role, Square),
    /// The game counts no jumps.
    #[error("jump counts exist only in the nimble games")]
    JumpsOutsideNimble,
    /// This square has a count but no jumper.
    #[error("{0} has a jump count, but no piece that can jump")]
    JumpsWithoutJumper(Square),
    /// This square's count is over [`Man::MAX_JUMPS`].
    #[error("the jump count on {0} is above {max}", max = Man::MAX_JUMPS)]
    TooManyJumps(Square),
    /// This square has more than one count.
    #[error("{0} has two jump counts")]
    JumpsTwice(Square),
    /// Men are left to place in this game, which has no set-up.
    #[error("brackets belong to a set-up, and {0} has none")]
    NoSetup(Rules),
    /// This game's set-up cannot lead here.
    #[error("no set-up plies of {0} lead to this position")]
    UnreachableSetup(Rules),
    /// This side has this many pieces, which is over the 32 of a game from a file.
    #[error("{0} has {1} pieces, and may have at most 32")]
    Crowded(Color, usize),
}

/// Something harmless that was dropped to make a position valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Repair {
    /// A castling right of this side had no rook or no king at home.
    #[error("dropped a castling right of {0}, which has no rook for it")]
    CastlingWithoutRook(Color),
    /// This game has no castling.
    #[error("dropped the castling rights, as {0} has no castling")]
    NoCastling(Rules),
    /// No pawn can just have stepped over this square.
    #[error("dropped the en passant square {0}, which no double step explains")]
    EnPassant(Square),
}

impl Draft {
    pub(crate) fn check(&self, rules: Rules) -> Result<(Position, Vec<Repair>), PositionError> {
        let men = self.place_men(rules, rules.definition())?;
        let mut position = match &self.unplaced {
            Some(unplaced) if unplaced.is_empty() && rules.is_defined() => {
                self.in_play(rules, men)?
            }
            Some(_) if !rules.has_setup() => return Err(PositionError::NoSetup(rules)),
            Some(unplaced) if !unplaced.is_empty() => self.find_setup(rules, &men, unplaced)?,
            _ => self.in_play(rules, men)?,
        };
        if let Some(game) = rules.definition().filter(|_| !position.in_setup()) {
            let repairs = game.grant(self, &mut position);
            return Ok((position, repairs));
        }
        let mut repairs = Vec::new();
        let castling = self.castling_rooks(&position, &mut repairs);
        if position.in_setup() && castling != position.castling {
            return Err(PositionError::UnreachableSetup(rules));
        }
        position.castling = castling;
        match self.en_passant {
            Some(square) if follows_double_step(&position, square) => {
                position.offer_en_passant(square);
            }
            Some(square) => repairs.push(Repair::EnPassant(square)),
            None => {}
        }
        Ok((position, repairs))
    }

    pub(super) fn place_men(
        &self,
        rules: Rules,
        game: Option<&Definition>,
    ) -> Result<Men, PositionError> {
        let is_jumper = |man: Man| game.map_or(man.role().is_jumper(), |it| it.army[man].is_jumper);
        let mut squares = self.men;
        let mut counted = Bitboard::EMPTY;
        for &(square, jumps) in &self.jumps {
            squares[square.to_usize()] = match squares[square.to_usize()] {
                _ if !rules.has(Rule::Nimble) => return Err(PositionError::JumpsOutsideNimble),
                _ if jumps > Man::MAX_JUMPS => return Err(PositionError::TooManyJumps(square)),
                _ if !counted.insert(square) => return Err(PositionError::JumpsTwice(square)),
                Some(man) if is_jumper(man) => Some(man.with_jumps(jumps)),
                _ => return Err(PositionError::JumpsWithoutJumper(square)),
            };
        }
        let mut men = Men::EMPTY;
        for (square, man) in Square::ALL.into_iter().zip(squares) {
            let Some(man) = man else { continue };
            if man.role().is_extra() && !rules.has(Rule::Nimble) && game.is_none() {
                return Err(PositionError::ExtraJumper(man.role(), square));
            }
            men.put(man, square);
        }
        Ok(men)
    }

    fn in_play(&self, rules: Rules, men: Men) -> Result<Position, PositionError> {
        match rules.definition() {
            Some(game) => game.check_pieces(rules, &men, self.turn)?,
            None => self.check_pieces(rules, &men)?,
        }
        Ok(Position {
            halfmoves: u16::try_from(self.halfmoves).unwrap_or(u16::MAX),
            fullmoves: self.fullmoves.max(1),
            ..Position::from_men(rules, men, self.turn)
        })
    }

    fn check_pieces(&self, rules: Rules, men: &Men) -> Result<(), PositionError> {
        for color in Color::ALL {
            match (men.of(color, Role::King).count(), men.side(color).count()) {
                (1, ..=MAX_MEN) => {}
                (1, all) => return Err(PositionError::TooManyMen(color, all)),
                (kings, _) => return Err(PositionError::Kings(color, kings)),
            }
        }
        if let Some(square) = (men.all(Role::Pawn) & Bitboard::BACKRANKS).first() {
            return Err(PositionError::PawnOnBackRank(square));
        }
        if king_is_attacked(men, rules, !self.turn) {
            return Err(PositionError::OppositeCheck(!self.turn));
        }
        Ok(())
    }

    /// Looks for plies that lead here. Each ply only adds men, so few are worth following.
    fn find_setup(
        &self,
        rules: Rules,
        men: &Men,
        unplaced: &[Man],
    ) -> Result<Position, PositionError> {
        let sorted = |mut men: Vec<Man>| {
            men.sort_by_key(|man| man.byte());
            men
        };
        let mut open = vec![Position::start(rules)];
        while let Some(position) = open.pop() {
            if position.men == *men
                && position.turn == self.turn
                && sorted(position.unplaced()) == sorted(unplaced.to_vec())
            {
                return Ok(position);
            }
            let fits =
                |next: &Position| next.men().all(|(square, man)| men.at(square) == Some(man));
            let children = position.legal_moves().into_iter().map(|mv| position.after(mv));
            open.extend(children.filter(|next| next.in_setup() && fits(next)));
        }
        Err(PositionError::UnreachableSetup(rules))
    }

    fn castling_rooks(&self, position: &Position, repairs: &mut Vec<Repair>) -> Bitboard {
        let mut rooks = Bitboard::EMPTY;
        for &(color, right) in &self.castling {
            let king = position.men.king(color);
            let rook = match right {
                CastlingRight::Outermost(side) => position.outermost_rook(color, side),
                CastlingRight::On(file) => Some(Square::from_coords(file, color.backrank())),
            };
            let is_only_rook_on_its_side = |rook: &Square| {
                let rival = |other| other != *rook && (other > king) == (*rook > king);
                king.rank() == color.backrank()
                    && position.men.of(color, Role::Rook).contains(*rook)
                    && !(rooks & color.backrank()).into_iter().any(rival)
            };
            let repair = match rook.filter(is_only_rook_on_its_side) {
                _ if !position.rules.has_castling() => Repair::NoCastling(position.rules),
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
        && man_at(-step) == Some(Role::Pawn.of(!us))
        && man_at(0).is_none()
        && man_at(step).is_none()
}
