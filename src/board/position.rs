//! A position of any game: thin, over one of the boards.

use super::fairy::{self, State};
use super::{
    All, CastlingRight, CastlingSide, Color, Ending, File, IllegalMove, Man, Move, MoveKind,
    Payoff, Role, Rules, Searchable, Square, chess,
};

/// A position of one game. It is valid by construction, and cheap enough to copy at every move.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Position {
    pub(super) rules: Rules,
    pub(crate) board: Board,
}

/// Every set-up is that of chess, so a game from a file moves to its own board only after it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a position must be `Copy`")]
pub(crate) enum Board {
    Chess(chess::Position),
    Narrow(State<u64>),
    Wide(State<u128>),
}

/// Compiles an expression for each board. In the first form `$it` is a reference to that board's
/// position. The second has an arm for chess, and one for both widths of the general board. In the
/// third that arm gets only the state, which spares looking up the definition.
macro_rules! on_board {
    ($position:expr, $it:ident => $body:expr) => {
        $crate::board::on_board!($position, $it => $body, $it => $body)
    };
    ($position:expr, $chess:pat => $for_chess:expr, $it:ident => $body:expr) => {
        $crate::board::on_board!(state of $position, $chess => $for_chess, state => {
            let game = $position.rules().definition().expect("only such games use this board");
            let $it = &$crate::board::fairy::Position { game: &game, state: *state };
            $body
        })
    };
    (state of $position:expr, $chess:pat => $for_chess:expr, $it:ident => $body:expr) => {
        match &$position.board {
            $crate::board::Board::Chess($chess) => $for_chess,
            $crate::board::Board::Narrow($it) => $body,
            $crate::board::Board::Wide($it) => $body,
        }
    };
}
pub(crate) use on_board;

impl From<fairy::Position<'_, u64>> for Board {
    fn from(position: fairy::Position<u64>) -> Board {
        Board::Narrow(position.state)
    }
}

impl From<fairy::Position<'_, u128>> for Board {
    fn from(position: fairy::Position<u128>) -> Board {
        Board::Wide(position.state)
    }
}

impl Position {
    /// The game that is being played.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The position on the board of chess, if that is where it is.
    #[inline(always)]
    pub(crate) fn as_chess(&self) -> Option<&chess::Position> {
        if let Board::Chess(position) = &self.board { Some(position) } else { None }
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        on_board!(state of self, it => it.turn, it => it.turn)
    }

    /// The man on `square`.
    #[inline]
    #[doc(alias("piece_at"))]
    pub fn man_at(&self, square: Square) -> Option<Man> {
        match &self.board {
            Board::Chess(it) => it.board().at(square.try_into().ok()?).map(Man::from),
            Board::Narrow(it) => it.pieces.at(square).filter(|_| square.to_usize() < 64),
            Board::Wide(it) => it.pieces.at(square),
        }
    }

    /// Every man on the board, from a1, rank by rank.
    #[doc(alias("pieces"))]
    pub fn men(&self) -> impl Iterator<Item = (Square, Man)> {
        let squares: fairy::Bitboard<u128> = on_board!(state of self,
            it => it.occupancy().into_iter().map(Square::from).collect(),
            it => it.pieces.occupied().into_iter().collect());
        squares.into_iter().filter_map(|square| Some((square, self.man_at(square)?)))
    }

    #[cfg(feature = "api")]
    pub(crate) fn king(&self, color: Color) -> Option<Square> {
        self.men()
            .find(|&(_, man)| man == Role::King.of(color).with_jumps(man.jumps()))
            .map(|it| it.0)
    }

    /// The rooks that may still castle.
    pub fn castling_rooks(&self) -> impl DoubleEndedIterator<Item = Square> + use<> {
        let rooks: arrayvec::ArrayVec<Square, 4> = on_board!(state of self,
            it => it.castling_rooks().into_iter().map(Square::from).collect(),
            it => it.castling.into_iter().collect());
        rooks.into_iter()
    }

    /// The pieces in both hands: White's first, each side's in the order of FEN.
    pub fn in_hand(&self) -> Vec<Man> {
        on_board!(self, _ => Vec::new(), it => {
            let roles = || it.game.army.iter().rev().map(|piece| piece.role);
            let held = |color| roles().flat_map(move |role| vec![role.of(color); it.hands.count(color, role)]);
            Color::ALL.into_iter().flat_map(held).collect()
        })
    }

    /// The files that the FEN lists for `color` before its castling rights, and after them: that of
    /// the one king of several that may castle, and those of the gates that the rights do not imply.
    pub(crate) fn files_beside_rights(&self, color: Color) -> (Option<File>, Vec<File>) {
        on_board!(self, _ => (None, Vec::new()), it => {
            let (king, is_960) = (it.castlers[color as usize], self.rules.castles_as_in_chess960());
            let gates = (it.gates & it.pieces.side(color) & !it.castling).into_iter();
            let gates = gates.filter(|&gate| is_960 || Some(gate) != king);
            let king = king.filter(|_| is_960 && it.possible_castlers(color).more_than_one());
            (king.map(Square::file), gates.map(Square::file).collect())
        })
    }

    /// Whether the check is one that SAN marks: on a true king.
    pub(crate) fn king_is_in_check(&self) -> bool {
        on_board!(state of self, it => it.in_check(), it => it.king_is_in_check())
    }

    /// The en passant square, if that capture is legal.
    pub fn en_passant(&self) -> Option<Square> {
        on_board!(state of self, it => it.en_passant().map(Square::from), it => {
            it.passage.first()?;
            self.legal_moves().into_iter().find(|mv| mv.is(MoveKind::EnPassant)).map(Move::to)
        })
    }

    /// The squares that the FEN lists for en passant.
    pub(crate) fn passage(&self) -> Vec<Square> {
        on_board!(state of self,
            it => it.en_passant().into_iter().map(Square::from).collect(),
            it => it.passage.into_iter().collect())
    }

    /// The checks that `color` has yet to give, in a game that counts them.
    pub fn checks_left(&self, color: Color) -> Option<u8> {
        let game = self.rules.definition().filter(|game| game.goals.counts_checks)?;
        Some(on_board!(state of self, _ => game.usual_checks(), it => it.checks)[color as usize])
    }

    /// The plies since the last capture or pawn move.
    #[inline]
    #[doc(alias("rule50"))]
    pub fn halfmoves(&self) -> u32 {
        on_board!(state of self, it => it.halfmoves, it => it.halfmoves).into()
    }

    /// The move number, from 1.
    pub fn fullmoves(&self) -> u32 {
        on_board!(state of self, it => it.fullmoves, it => it.fullmoves)
    }

    /// Whether the side to move is in check, on its king or on another piece that is royal.
    #[inline]
    pub fn in_check(&self) -> bool {
        on_board!(state of self, it => it.in_check(), it => it.in_check())
    }

    /// A hash of all that makes two positions the same. It may differ between releases.
    #[inline]
    #[doc(alias("zobrist", "hash"))]
    pub fn key(&self) -> u64 {
        on_board!(state of self, it => it.key(), it => it.key())
    }

    /// Every legal move. In JockeyChess that includes both results of the coin.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        on_board!(self,
            it => it.each_move::<All>(|mv| moves.push(mv.into())),
            it => it.each_move::<All>(|mv| moves.push(mv)));
        moves
    }

    pub(crate) fn count_moves(&self) -> usize {
        on_board!(self, it => it.count_moves())
    }

    /// Whether `mv` is legal here.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        on_board!(self, it => mv.try_into().is_ok_and(|mv| it.is_legal(mv)), it => it.is_legal(mv))
    }

    /// The position after `mv`.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        if self.is_legal(mv) { Ok(self.after(mv)) } else { Err(IllegalMove) }
    }

    /// The position after `mv`, which must be legal.
    pub(crate) fn after(&self, mv: Move) -> Position {
        on_board!(self,
            it => Position::from_chess(self.rules, mv.try_into().map_or(*it, |mv| it.after(mv))),
            it => Position { rules: self.rules, board: it.after(mv).into() })
    }

    /// Each move of a legal line from here, with the position before it.
    pub(crate) fn along(
        self,
        line: impl IntoIterator<Item = Move>,
    ) -> impl Iterator<Item = (Position, Move)> {
        line.into_iter()
            .scan(self, |position, mv| Some((std::mem::replace(position, position.after(mv)), mv)))
    }

    /// The number of legal sequences of `depth` plies. Draws do not end a sequence.
    pub fn perft(&self, depth: u8) -> u64 {
        match depth.checked_sub(1) {
            Some(below @ 1..) if self.in_setup() => {
                self.legal_moves().into_iter().map(|mv| self.after(mv).perft(below)).sum()
            }
            _ => on_board!(self, it => it.perft(depth)),
        }
    }

    /// The man that `mv`, a legal move in play, takes up.
    pub(crate) fn mover(&self, mv: Move) -> Man {
        on_board!(self, _ => self.man_at(mv.from()).unwrap_or(Role::Pawn.of(self.turn())), it => it.mover(mv))
    }

    /// The role that `mv` captures.
    #[inline]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        on_board!(state of self, it => it.captured(mv.try_into().ok()?), it => it.captured(mv))
    }

    /// Whether `mv` captures or promotes.
    #[cfg(feature = "api")]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        on_board!(self, it => mv.try_into().is_ok_and(|mv| it.is_noisy(mv)), it => it.is_noisy(mv))
    }

    /// Where the piece that makes `mv` ends up: for castling, the king's last square.
    pub fn landing(&self, mv: Move) -> Square {
        let game = mv.castling_side().and_then(|_| self.rules.definition());
        game.map_or(mv.destination(), |game| game.castled(mv.from(), mv.to()).0)
    }

    /// Whether the king could make a move of its own to where `castling` puts it.
    pub(crate) fn could_be_a_step(&self, castling: Move) -> bool {
        on_board!(self,
            _ => castling.from().distance(castling.destination()) <= 1,
            it => it.could_be_a_step(castling))
    }

    /// Whether a FEN writes the right to castle with `partner` as `K` or `Q`, and not as its file.
    pub(crate) fn letter_stands_for(
        &self,
        color: Color,
        side: CastlingSide,
        partner: Square,
    ) -> bool {
        on_board!(self,
            it => it.outermost_rook(color, side).map(Square::from) == Some(partner),
            it => !self.rules.castles_as_in_chess960()
                && side.is_king_side() == (Some(partner) > it.castlers[color as usize])
                && it.partner(color, CastlingRight::Outermost(side)) == Some(partner))
    }

    /// How the game has ended, if it has. Only a [`Game`](super::Game) can tell repetition.
    pub fn ending(&self) -> Option<Ending> {
        self.result().map(|(ending, _)| ending)
    }

    /// The side that has won.
    pub(crate) fn winner(&self) -> Option<Color> {
        self.result()?.1.winner(self.turn())
    }

    /// The ending, and what it means for the side to move.
    pub(crate) fn result(&self) -> Option<(Ending, Payoff)> {
        fn by_the_usual_rules(it: &impl Searchable, rules: Rules) -> Option<(Ending, Payoff)> {
            if it.count_moves() == 0 {
                Some(it.without_moves())
            } else if it.material_is_insufficient() {
                Some((Ending::InsufficientMaterial, it.payoff_of_a_draw()))
            } else {
                it.move_limit_reached()
                    .then(|| (rules.draws().by_move_limit(), it.payoff_of_a_draw()))
            }
        }
        on_board!(self,
            it => by_the_usual_rules(it, self.rules).filter(|_| !it.in_setup()),
            it => it.result.or_else(|| by_the_usual_rules(it, self.rules)))
    }

    /// The set-up ply that only hands the turn back, which nobody need be asked for.
    #[cfg(feature = "api")]
    pub(crate) fn forced_placement(&self) -> Option<Move> {
        let moves = self.in_setup().then(|| self.legal_moves())?;
        if let [only] = moves[..] { Some(only) } else { None }
    }

    /// Who wins if the side to move runs out of time: the other, unless that has a bare king that
    /// could never win.
    pub fn winner_on_time(&self) -> Option<Color> {
        self.can_win_by_default(!self.turn()).then_some(!self.turn())
    }

    pub(crate) fn can_win_by_default(&self, color: Color) -> bool {
        on_board!(self, it => !it.board().is_bare(color), it => it.can_win_on_time(color))
    }

    pub(super) fn follows_irreversible_move(&self) -> bool {
        on_board!(self, it => it.follows_irreversible_move())
    }

    /// The same position with the fifty-move count at 0.
    pub(crate) fn with_clock_reset(mut self) -> Position {
        match &mut self.board {
            Board::Chess(it) => it.halfmoves = 0,
            Board::Narrow(it) => it.halfmoves = 0,
            Board::Wide(it) => it.halfmoves = 0,
        }
        self
    }

    /// The same men with one rule off. That rule must only add moves, or the result may be unsound.
    #[cfg(feature = "api")]
    pub(crate) fn without(&self, rule: super::Rule) -> Position {
        let rules = self.rules.with(self.rules.set.without(rule));
        let board = on_board!(self, it => Board::Chess(it.without(rule)), it => {
            let mut position = *it;
            position.rules = rules.set;
            position.survey();
            position.into()
        });
        Position { rules, board }
    }
}
