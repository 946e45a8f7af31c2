//! What the search asks of a position. Each board answers in its own way.

use super::keys::Keys;
use super::{Color, Ending, Move, Payoff};

/// Which moves to generate.
pub(crate) trait Selection {
    /// Captures and promotions.
    const NOISY: bool;
    /// All the rest.
    const QUIET: bool;
}

macro_rules! selection {
    ($name:ident, $noisy:literal, $quiet:literal) => {
        pub(crate) struct $name;

        impl Selection for $name {
            const NOISY: bool = $noisy;
            const QUIET: bool = $quiet;
        }
    };
}

selection!(All, true, true);
selection!(Noisy, true, false);
selection!(Quiet, false, true);

/// The kinds of piece of one colour that the search's histories tell apart.
pub(crate) const HISTORY_SLOTS: usize = 8;

/// A move as the histories see it.
#[derive(Clone, Copy)]
pub(crate) struct MoveIndex {
    /// The mover's colour and kind, below twice [`HISTORY_SLOTS`].
    pub(crate) piece: usize,
    /// Below [`Searchable::SQUARES`].
    pub(crate) from: usize,
    pub(crate) to: usize,
}

/// Quick guesses at what a quiet move does. They know nothing of discovered attacks.
#[derive(Clone, Copy)]
pub(crate) struct Promise {
    pub(crate) checks_safely: bool,
    /// 1 if a piece leaves a cheaper man's attack, -1 if it walks into one, and otherwise 0.
    pub(crate) escapes: i32,
}

/// A position in play. Every move that it is given is legal, unless the method says otherwise.
pub(crate) trait Searchable: Copy {
    type Move: Copy + Eq + Into<Move> + TryFrom<Move>;
    /// The squares on which men stand.
    type Occupancy: Copy;
    /// What [`Searchable::promise`] needs, worked out once for all the moves.
    type Hints;
    /// A power of two.
    const SQUARES: usize;

    fn turn(&self) -> Color;
    fn key(&self) -> u64;
    fn partial_keys(&self) -> &Keys;
    fn in_check(&self) -> bool;
    /// Whether the side to move is in check, or about to lose a piece that is as good as a king.
    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.in_check()
    }
    /// Whether it must answer such a threat or make a capture, so that it cannot stand pat.
    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.in_check()
    }
    fn occupancy(&self) -> Self::Occupancy;
    fn piece_count(&self) -> usize;

    // How games end.

    /// The goal that a side has reached before the side to move has a turn.
    fn decided(&self) -> Option<Payoff>;
    /// How the game would end if the side to move had no move.
    fn without_moves(&self) -> (Ending, Payoff);
    /// What the move limit or a lack of material would mean.
    #[inline(always)]
    fn payoff_of_a_draw(&self) -> Payoff {
        Payoff::Draw
    }
    /// What it would mean to go on repeating `cycle`, the keys from this position back to it.
    #[inline(always)]
    fn payoff_of_repetition(&self, _cycle: &[u64]) -> Payoff {
        Payoff::Draw
    }
    fn material_is_insufficient(&self) -> bool;
    fn move_limit_reached(&self) -> bool;
    /// The halfmove clock, on a scale on which the game's move limit is a hundred.
    fn clock(&self) -> u32;
    /// Whether no position before the last move can come again.
    fn follows_irreversible_move(&self) -> bool;
    /// How often a position must arise to end the game.
    fn repetition_limit(&self) -> Option<usize>;

    // Moves.

    fn each_move<S: Selection>(&self, visit: impl FnMut(Self::Move));
    fn count_moves(&self) -> usize;
    /// It takes any move.
    fn is_legal(&self, mv: Self::Move) -> bool;
    fn after(&self, mv: Self::Move) -> Self;
    /// Whether passing is a fair test: the side to move is unlikely to be in zugzwang.
    fn allows_null_move(&self) -> bool;
    /// The side to move must not be in check.
    fn after_null_move(&self) -> Self;
    /// The key after a plain move that changes no right or count. It is quick enough to fetch
    /// memory with, well before the move is made. Any move of an own man will do.
    fn likely_key_after(&self, mv: Self::Move) -> u64;
    /// The one plain move, legal or not, that would leave men on just those squares.
    fn only_move_to(&self, occupancy: Self::Occupancy) -> Option<Self::Move>;
    /// Whether `mv`, which may be another position's, takes up a man of the side to move.
    fn moves_own_man(&self, mv: Self::Move) -> bool;

    // A move in the table's 16 bits, which are never 0.

    fn pack(&self, mv: Self::Move) -> u16;
    /// It takes any bits, and may give a move that is not legal.
    fn unpack(&self, bits: u16) -> Option<Self::Move>;

    // What a move is worth. Material is in hundredths of a pawn.

    /// Whether `mv` captures or promotes.
    fn is_noisy(&self, mv: Self::Move) -> bool;
    /// What it captures, and what it promotes to if no promotion brings more.
    fn gain(&self, mv: Self::Move) -> i32;
    /// What it captures, if it does nothing else.
    fn plain_gain(&self, mv: Self::Move) -> Option<i32>;
    fn underpromotes(&self, mv: Self::Move) -> bool;
    /// Static exchange evaluation: whether `mv` gains at least `threshold` if both sides go on
    /// taking on its square for as long as they like.
    fn see_ge(&self, mv: Self::Move, threshold: i32) -> bool;
    fn index(&self, mv: Self::Move) -> MoveIndex;
    /// The kind of piece that it captures, below [`HISTORY_SLOTS`].
    fn victim_index(&self, mv: Self::Move) -> usize;
    /// Whether the other side attacks its first square, and its last.
    fn attacked_ends(&self, mv: Self::Move) -> [bool; 2];
    fn hints(&self) -> Self::Hints;
    fn promise(&self, hints: &Self::Hints, mv: Self::Move) -> Promise;
    /// Whether the piece that moves then aims at the enemy king.
    fn checks_directly(&self, mv: Self::Move) -> bool;
    /// Whether a quiet move makes a threat by one of the inventors' rules.
    fn threatens_by_rule(&self, mv: Self::Move) -> bool;
    /// The squares beside the king of the side to move that are neither its own nor attacked, and
    /// whether any is attacked.
    fn king_flights(&self) -> (usize, bool);
    /// Where pieces are given away by compulsory captures: the side to move's lead in material, in
    /// 1024ths of all that is left. Elsewhere it is 0.
    fn reserves(&self) -> i32;
}
