//! A position, and the questions that it answers at once.

use super::attacks::Danger;
use super::defined::Counters;
use super::keys::Keys;
use super::men::Men;
use super::{Bitboard, Color, Man, Move, MoveKind, Observer, Rank, Role, Rules, Square, chess960};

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
    pub(super) rules: Rules,
    pub(super) halfmoves: u16,
    pub(super) turn: Color,
    /// Set only if the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    /// How many set-up plies are still to come.
    pub(super) setup_left: u8,
    pub(super) counters: Counters,
}

const _: () = assert!(size_of::<Position>() == 216, "every move copies it");

impl Position {
    /// Where a game starts: before its set-up, if it has one. Chess960 starts as chess does.
    pub fn start(rules: Rules) -> Position {
        match rules.setup() {
            Some(setup) => setup.start(rules),
            None => Position::orthodox(rules),
        }
    }

    /// The game's usual array, with any set-up over.
    pub(crate) fn orthodox(rules: Rules) -> Position {
        match rules.definition() {
            Some(game) => game.start.check(rules).expect("the start was checked with its game").0,
            None => Position::from_array(rules, chess960::ORTHODOX.map(Some)),
        }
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
            counters: rules.definition().map_or(Counters::default(), |game| {
                Counters::new(game.checks_in(&game.start), Bitboard::EMPTY)
            }),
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
        if self.passage().is_empty() || !self.rules.is_defined() {
            return self.en_passant;
        }
        self.legal_moves().into_iter().find(|mv| mv.kind() == MoveKind::EnPassant).map(Move::to)
    }

    /// The checks that `color` has yet to give, in a game that counts them.
    pub fn checks_left(&self, color: Color) -> Option<u8> {
        let counts = self.rules.definition().is_some_and(|game| game.goals.counts_checks);
        counts.then(|| self.checks()[color as usize])
    }

    /// [`Position::checks_left`] by colour, or zeros.
    #[inline(always)]
    pub(crate) fn checks(&self) -> [u8; 2] {
        self.counters.checks()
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
        self.keys.whole(self.turn, self.castling, self.en_passant) ^ self.counters.key()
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
            MoveKind::EnPassant if self.rules.is_defined() => self.role_taken_en_passant(mv),
            MoveKind::EnPassant => Some(Role::Pawn),
            _ => None,
        }
    }

    #[cold]
    fn role_taken_en_passant(&self, mv: Move) -> Option<Role> {
        self.en_passant_victim(mv.to()).map(|(_, man)| man.role())
    }

    /// Whether `mv` captures or promotes.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        self.captured(mv).is_some() || mv.promotion().is_some()
    }

    /// Whether the side to move has more than its king and pawns, and is free to use them.
    #[inline(always)]
    pub(crate) fn allows_null_move(&self) -> bool {
        (self.men.side(self.turn) & !self.men.all(Role::Pawn)).more_than_one()
            && self.rules.definition().is_none_or(|game| !game.must_capture)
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
