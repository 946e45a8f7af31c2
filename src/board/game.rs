//! A game's history, and its end.

use std::fmt;

use super::{Color, IllegalMove, Move, Position};

/// How the rules end a game. All but checkmate are draws, and need no claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Only kings are left, with one knight or with bishops on one colour.
    InsufficientMaterial,
    /// A hundred plies have had no capture and no pawn's move.
    FiftyMoves,
    /// The position has arisen three times.
    Repetition,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::FiftyMoves => "the fifty-move rule",
            Ending::Repetition => "threefold repetition",
        })
    }
}

/// A start and the moves played from it. Play may go on after a draw, as it does in analysis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The keys of the earlier positions that the present one could repeat, oldest first.
    earlier: Vec<u64>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { start, position: start, moves: Vec::new(), earlier: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played, set-up plies included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move played, with the position before it.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        self.start.along(self.moves.iter().copied())
    }

    /// How many of the moves are set-up plies.
    pub(crate) fn setup_plies(&self) -> usize {
        self.moves.iter().take_while(|mv| mv.dropped().is_some()).count()
    }

    /// The game as it stood after `count` plies.
    pub(crate) fn first_plies(&self, count: usize) -> Game {
        let mut game = Game::new(self.start);
        self.moves.iter().take(count).for_each(|&mv| game.advance(mv, game.position.after(mv)));
        game
    }

    /// Plays `mv`. If it is illegal, the game stays as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.advance(mv, self.position.play(mv)?);
        Ok(())
    }

    fn advance(&mut self, mv: Move, next: Position) {
        if next.halfmoves() == 0 {
            self.earlier.clear();
        } else {
            self.earlier.push(self.position.key());
        }
        self.position = next;
        self.moves.push(mv);
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let key = self.position.key();
        let is_threefold = || self.earlier.iter().filter(|&&earlier| earlier == key).count() >= 2;
        self.position.ending().or_else(|| is_threefold().then_some(Ending::Repetition))
    }

    /// The side that has mated.
    pub fn winner(&self) -> Option<Color> {
        (self.position.ending() == Some(Ending::Checkmate)).then(|| !self.position.turn())
    }

    /// The keys of the positions since the last capture or pawn move, without the present one.
    pub(crate) fn earlier_keys(&self) -> &[u64] {
        &self.earlier
    }
}
