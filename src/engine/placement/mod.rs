//! Placement Chess, as the way to play JockeyChess in Cute Chess.
//!
//! The sides drop one piece at a time on their own back ranks, and then play chess. A jockey set-up
//! fits inside: its eight plies place one piece each, and eight more fill in what they implied.

#[cfg(test)]
mod tests;

use std::fmt;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::board::chess::{self, Bitboard};
use crate::board::{
    CastlingRight, Color, Draft, File, Game, Man, Move, Position, Rank, Role, Rule, Rules, Size,
    Square,
};
use crate::notation::{MoveError, coordinate, excerpt, fen};

/// Its name under `UCI_Variant`.
pub(super) const NAME: &str = "placement";
pub(super) const JOCKEY: Rules = Rules::of(&[Rule::Jockey]);

const ARMY: [(Role, usize); 5] =
    [(Role::King, 1), (Role::Queen, 1), (Role::Rook, 2), (Role::Bishop, 2), (Role::Knight, 2)];

/// How many finished set-ups a drop is judged by.
const SAMPLES: i32 = 32;

/// One ply of the set-up. It is not a [`Move`], since those never place a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ply {
    role: Role,
    square: Square,
}

/// The set-up, at any point of its sixteen plies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// By colour and file.
    ranks: [[Option<Role>; 8]; 2],
    /// Where JockeyChess stands, for as long as every ply has kept to its order.
    jockey: Option<Position>,
}

impl Placement {
    pub(super) fn start() -> Placement {
        Placement { ranks: [[None; 8]; 2], jockey: Some(Position::start(JOCKEY)) }
    }

    /// The set-up in a FEN. That does not show the order of the plies, so only the start counts as
    /// JockeyChess.
    pub(super) fn from_draft(draft: &Draft) -> Result<Placement> {
        let mut setup = Placement::start();
        let is_there = |setup: &Placement, ply: &Ply| {
            draft.men[ply.square.to_usize()] == Some(ply.role.of(setup.turn()))
        };
        while let Some(ply) = setup.plies().into_iter().find(|ply| is_there(&setup, ply)) {
            setup = Placement { jockey: None, ..setup.after(ply) };
        }
        let [mut theirs, mut ours] = [draft.unplaced.clone().unwrap_or_default(), setup.unplaced()];
        [&mut theirs, &mut ours].into_iter().for_each(|men| men.sort_by_key(|man| man.bits()));
        let fits = setup.men().eq(draft.men()) && setup.turn() == draft.turn && ours == theirs;
        ensure!(fits, "no set-up plies of {NAME} lead to this position");
        Ok(setup)
    }

    pub(super) fn jockey(&self) -> Option<&Position> {
        self.jockey.as_ref()
    }

    fn placed(&self) -> usize {
        self.ranks.as_flattened().iter().flatten().count()
    }

    fn turn(&self) -> Color {
        Color::from_white(self.placed().is_multiple_of(2))
    }

    pub(super) fn is_over(&self) -> bool {
        self.placed() == 16
    }

    pub(super) fn man_at(&self, square: Square) -> Option<Man> {
        let color = Color::from_white(square.rank() <= Rank::Fourth);
        match Size::CHESS.relative_rank(color, square.rank()) {
            Rank::First => Some(self.ranks[color as usize][square.file().to_usize()]?.of(color)),
            Rank::Second => Some(Role::Pawn.of(color)),
            _ => None,
        }
    }

    fn men(&self) -> impl Iterator<Item = (Square, Man)> {
        Square::ALL.into_iter().filter_map(|square| Some((square, self.man_at(square)?)))
    }

    fn squares(&self, color: Color, role: Option<Role>) -> Bitboard {
        let files = chess::File::ALL.into_iter().zip(self.ranks[color as usize]);
        let files = files.filter(|&(_, found)| found == role);
        files.map(|(file, _)| chess::Square::from_coords(file, color.backrank())).collect()
    }

    fn unplaced(&self) -> Vec<Man> {
        let of = |color| {
            ARMY.into_iter().flat_map(move |(role, count)| {
                (self.squares(color, Some(role)).count()..count).map(move |_| role.of(color))
            })
        };
        Color::ALL.into_iter().flat_map(of).collect()
    }

    /// The legal plies: those that leave the mover a bishop, or room for one, on either colour.
    pub(super) fn plies(&self) -> Vec<Ply> {
        let us = self.turn();
        let (free, bishops) = (self.squares(us, None), self.squares(us, Some(Role::Bishop)));
        let (mut for_bishops, mut for_others) = (Bitboard::EMPTY, free);
        for shade in [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES] {
            if !bishops.intersects(shade) {
                for_bishops |= free & shade;
                for_others =
                    for_others.without(Bitboard::from_iter((free & shade).single_square()));
            }
        }
        let held =
            ARMY.into_iter().filter(|&(role, all)| self.squares(us, Some(role)).count() < all);
        held.flat_map(|(role, _)| {
            let squares = if role == Role::Bishop { for_bishops } else { for_others };
            squares.into_iter().map(move |square| Ply { role, square: square.into() })
        })
        .collect()
    }

    /// Where JockeyChess stands after `ply`, if it keeps to the order.
    fn jockey_after(&self, ply: Ply) -> Option<Position> {
        let jockey = self.jockey.as_ref()?;
        if !jockey.in_setup() {
            return (jockey.man_at(ply.square)?.role() == ply.role).then_some(*jockey);
        }
        let fits = |mv: &Move| mv.dropped() == Some(ply.role) && mv.to() == ply.square;
        jockey.legal_moves().into_iter().find(fits).map(|mv| jockey.after(mv))
    }

    pub(super) fn after(&self, ply: Ply) -> Placement {
        let mut ranks = self.ranks;
        ranks[self.turn() as usize][ply.square.file().to_usize()] = Some(ply.role);
        Placement { ranks, jockey: self.jockey_after(ply) }
    }

    pub(super) fn read(&self, text: &str) -> Result<Ply> {
        let ply =
            coordinate::read_drop(Rules::CHESS, text).map(|(role, square)| Ply { role, square });
        let legal = ply.filter(|ply| self.plies().contains(ply));
        legal.context(MoveError::Illegal(excerpt(text)))
    }

    /// The position from which play starts, once the set-up is over. A king on the e-file may
    /// castle with a rook in a corner.
    pub(super) fn array(&self) -> Option<Position> {
        self.array_where(Rules::CHESS, |_| true)
    }

    fn array_where(&self, rules: Rules, may_castle: impl Fn(Color) -> bool) -> Option<Position> {
        let rights = |color: Color| {
            let role = move |file: File| self.ranks[color as usize][file.to_usize()];
            let is_ready = may_castle(color) && role(File::E) == Some(Role::King);
            let corners = [File::A, File::H].into_iter();
            let rooks = corners.filter(move |&file| is_ready && role(file) == Some(Role::Rook));
            rooks.map(move |file| (color, CastlingRight::On(file)))
        };
        let draft = self.is_over().then(|| Draft {
            castling: Color::ALL.into_iter().flat_map(rights).collect(),
            ..Draft::of(self.men())
        });
        Some(draft?.check(rules).ok()?.0)
    }

    /// `game`, which began from this set-up, with only the castling that the engine may count on.
    ///
    /// JockeyChess has none. Placement Chess has, but Cute Chess forgets the rights unless a book
    /// made the last drop, and then castling forfeits. So the opponent must show that it is allowed.
    pub(super) fn for_search(&self, game: &Game) -> Option<Game> {
        let castled = |color| {
            game.plies().any(|(before, mv)| before.turn() == color && mv.castling_side().is_some())
        };
        let (is_jockey, is_allowed) = (self.jockey.is_some(), Color::ALL.into_iter().any(castled));
        let rules = if is_jockey && !is_allowed { JOCKEY } else { Rules::CHESS };
        let may_castle = |color| if is_jockey { castled(color) } else { is_allowed };
        let mut replay = Game::new(self.array_where(rules, may_castle)?);
        game.moves().iter().try_for_each(|&mv| replay.play(mv)).ok()?;
        Some(replay)
    }

    /// The plies that keep to the jockey order or, once it has been left, all.
    pub(super) fn choices(&self) -> Vec<Ply> {
        let mut plies = self.plies();
        plies.retain(|&ply| self.jockey.is_none() || self.jockey_after(ply).is_some());
        plies
    }

    /// What `ply` is worth to its side: the mean of `evaluate` over ways to finish the set-up.
    pub(super) fn rate(&self, ply: Ply, mut evaluate: impl FnMut(&Position) -> i32) -> i32 {
        let next = self.after(ply);
        // Every ply gets the same luck, so that they differ by their merits.
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut sample = || {
            let mut setup = next;
            while let Some(&ply) = setup.plies().choose(&mut rng) {
                setup = setup.after(ply);
            }
            setup.array_where(Rules::CHESS, |_| false).map_or(0, |array| evaluate(&array))
        };
        let for_white = match next.jockey.filter(|jockey| !jockey.in_setup()) {
            Some(array) => evaluate(&array),
            None => (0..SAMPLES).map(|_| sample()).sum::<i32>() / SAMPLES,
        };
        self.turn().fold_wb(for_white, -for_white)
    }

    /// The FEN of a set-up that is not over.
    pub(super) fn fen(&self) -> String {
        let board = fen::write_board(Rules::CHESS, |square| self.man_at(square));
        let unplaced: String = self.unplaced().into_iter().map(Man::letter).collect();
        format!("{board}[{unplaced}] {} - - 0 {}", self.turn().char(), self.placed() / 2 + 1)
    }
}

impl fmt::Display for Ply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.role.letter(), self.square)
    }
}
