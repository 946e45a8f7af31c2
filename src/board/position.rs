//! A position, and the questions that it answers at once.

use super::attacks::Danger;
use super::keys::Keys;
use super::men::Men;
use super::{
    Bitboard, Color, Ending, Man, Move, MoveKind, Observer, Rank, Role, Rules, Square, chess960,
};

/// The halfmove clock at which the fifty-move rule draws.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// A position of one game. It is valid by construction, and cheap enough to copy at every move.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Position {
    pub(super) men: Men,
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    /// Derived from the rest, for the side to move.
    pub(super) danger: Danger,
    pub(super) keys: Keys,
    pub(super) fullmoves: u32,
    pub(super) halfmoves: u16,
    pub(super) rules: Rules,
    pub(super) turn: Color,
    /// Set only if the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    /// How many set-up plies are still to come.
    pub(super) setup_left: u8,
}

impl Position {
    /// Where a game starts: before its set-up, if it has one. Chess960 starts as chess does.
    pub fn start(rules: Rules) -> Position {
        match rules.setup() {
            Some(setup) => setup.start(rules),
            None => Position::orthodox(rules),
        }
    }

    /// The orthodox array, with any set-up over.
    pub(crate) fn orthodox(rules: Rules) -> Position {
        Position::from_array(rules, chess960::ORTHODOX.map(Some))
    }

    /// The pawns on their ranks and the same array behind both, with every castling right that the
    /// game allows and White to move.
    pub(super) fn from_array(rules: Rules, array: [Option<Role>; 8]) -> Position {
        let mut men = Men::EMPTY;
        for color in Color::ALL {
            for (square, role) in Bitboard::from_rank(color.backrank()).into_iter().zip(array) {
                let pawn_rank = color.relative_rank(Rank::Second);
                men.put(Role::Pawn.of(color), Square::from_coords(square.file(), pawn_rank));
                if let Some(role) = role {
                    men.put(role.of(color), square);
                }
            }
        }
        let mut position = Position::from_men(rules, men, Color::White);
        if rules.has_castling() {
            position.castling = men.all(Role::Rook);
        }
        position
    }

    /// A position with no rights and fresh counters. The caller answers for its soundness.
    pub(super) fn from_men(rules: Rules, men: Men, turn: Color) -> Position {
        let mut keys = Keys::default();
        for (square, man) in men.on(men.occupied()) {
            keys.put(man, square);
        }
        let mut position = Position {
            men,
            castling: Bitboard::EMPTY,
            danger: Danger::NONE,
            keys,
            fullmoves: 1,
            halfmoves: 0,
            rules,
            turn,
            en_passant: None,
            setup_left: 0,
        };
        position.survey();
        position
    }

    /// The game that is being played.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The man on `square`.
    #[inline(always)]
    #[doc(alias("piece_at"))]
    pub fn man_at(&self, square: Square) -> Option<Man> {
        self.men.at(square)
    }

    /// Every man on the board, from a1 to h8.
    #[doc(alias("pieces"))]
    pub fn men(&self) -> impl Iterator<Item = (Square, Man)> {
        self.men.on(self.men.occupied())
    }

    /// The rooks that may still castle.
    pub fn castling_rooks(&self) -> impl DoubleEndedIterator<Item = Square> + use<> {
        self.castling.into_iter()
    }

    /// Whether either side has a castling right.
    pub(crate) fn has_castling_rights(&self) -> bool {
        self.castling.any()
    }

    /// The en passant square, if that capture is legal.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    #[doc(alias("rule50"))]
    pub fn halfmoves(&self) -> u32 {
        u32::from(self.halfmoves)
    }

    /// The move number, from 1.
    pub fn fullmoves(&self) -> u32 {
        self.fullmoves
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.danger.checkers.any()
    }

    /// A hash of all that makes two positions the same. It may differ between releases.
    #[inline(always)]
    #[doc(alias("zobrist", "hash"))]
    pub fn key(&self) -> u64 {
        self.keys.whole(self.turn, self.castling, self.en_passant)
    }

    /// The key after `mv`, if that is a plain move which changes no right or count. It is quick
    /// enough to fetch memory with, well before the move is made.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let (mut keys, man) = (self.keys, self.mover(mv));
        keys.take(man, mv.from());
        keys.put(man, mv.to());
        if let Some(victim) = self.men.at(mv.to()) {
            keys.take(victim, mv.to());
        }
        keys.whole(!self.turn, self.castling, None)
    }

    /// The role that `mv` captures.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        match mv.kind() {
            MoveKind::Normal | MoveKind::Promotion => self.men.at(mv.to()).map(Man::role),
            MoveKind::EnPassant => Some(Role::Pawn),
            _ => None,
        }
    }

    /// Whether `mv` captures or promotes.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        self.captured(mv).is_some() || mv.promotion().is_some()
    }

    /// How the game has ended, if it has. Only a [`Game`](super::Game) can tell repetition.
    pub fn ending(&self) -> Option<Ending> {
        if self.in_setup() {
            None
        } else if self.count_moves() == 0 {
            Some(if self.in_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if self.material_is_insufficient() {
            Some(Ending::InsufficientMaterial)
        } else {
            self.fifty_moves_passed().then_some(Ending::FiftyMoves)
        }
    }

    #[inline(always)]
    pub(crate) fn fifty_moves_passed(&self) -> bool {
        self.halfmoves() >= FIFTY_MOVES
    }

    #[inline(always)]
    pub(crate) fn material_is_insufficient(&self) -> bool {
        let men = &self.men;
        if (men.all(Role::Pawn) | men.straight_sliders() | men.extras()).any() {
            return false;
        }
        let (knights, bishops) = (men.all(Role::Knight), men.all(Role::Bishop));
        if knights.any() {
            !(knights | bishops).more_than_one()
        } else {
            bishops.is_subset(Bitboard::DARK_SQUARES) || bishops.is_subset(Bitboard::LIGHT_SQUARES)
        }
    }

    /// Who wins if the side to move runs out of time: the other, unless that has a bare king.
    pub fn winner_on_time(&self) -> Option<Color> {
        (!self.men.is_bare(!self.turn)).then_some(!self.turn)
    }

    /// Whether the side to move has more than its king and pawns.
    #[inline(always)]
    pub(crate) fn has_pieces(&self) -> bool {
        (self.men.side(self.turn) & !self.men.all(Role::Pawn)).more_than_one()
    }

    /// The same position with the fifty-move count at 0.
    pub(crate) fn with_clock_reset(&self) -> Position {
        Position { halfmoves: 0, ..*self }
    }

    /// The same men with one rule off. That rule must only add moves, or the result may be unsound.
    pub(crate) fn without(&self, rule: super::Rule) -> Position {
        let mut position = Position { rules: self.rules.without(rule), ..*self };
        position.survey();
        position
    }

    /// Where the men stand, as bitboards.
    #[inline(always)]
    pub(crate) fn board(&self) -> &Men {
        &self.men
    }

    #[inline(always)]
    pub(crate) fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The man that `mv`, a legal move in play, takes up.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Man {
        debug_assert!(self.men.at(mv.from()).is_some());
        self.men.at(mv.from()).unwrap_or(Role::Pawn.of(self.turn))
    }

    /// The squares that the side not to move attacks.
    #[inline(always)]
    pub(crate) fn threats(&self) -> Bitboard {
        self.danger.threats
    }
}
