//! A game's history, and its end.

use super::{Color, Ending, IllegalMove, Move, Position};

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
        self.position.ending().or_else(|| {
            let (ending, limit) = self.position.rules().limits().1?;
            let repeats = self.earlier.iter().filter(|&&earlier| earlier == key).count();
            (repeats + 1 >= limit).then_some(ending)
        })
    }

    /// The side that has won.
    pub fn winner(&self) -> Option<Color> {
        self.position.winner()
    }

    /// The keys of the positions since the last capture or pawn move, without the present one.
    pub(crate) fn earlier_keys(&self) -> &[u64] {
        &self.earlier
    }
}
